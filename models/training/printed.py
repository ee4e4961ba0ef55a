"""Printed and woven grounds that can pass for dice: pages, forms, numbered maps, lace and plaid."""

from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from faceup.arrays import Array, Picture, Random
from faceup.simulator.noise import any_colour, between, field, paint, step
from training.fonts import Fonts

SIDE = 512  # pixels, of which a die would cover about 60
LETTERS = list("eeettaaooiinnsshrdlcumwfgypbvkEATS")


@lru_cache(maxsize=2048)
def sheet(seed: int, fonts: Fonts) -> Picture:
    rng = np.random.default_rng([seed, 1])
    if seed % 16 == 15:
        return keyboard(rng, fonts)
    makers = (page, form, numbered_map, lace, plaid, repeated_motif, granite)
    maker = makers[rng.choice(len(makers), p=[0.14, 0.17, 0.22, 0.16, 0.08, 0.14, 0.09])]
    return maker(rng, fonts)


def screen(colour: Array) -> tuple[int, ...]:
    """Linear light as the three bytes of a picture."""
    return tuple(int(each) for each in np.sqrt(np.clip(colour, 0, 1)) * 255)


def _colours(rng: Random) -> tuple[tuple[int, ...], tuple[int, ...]]:
    """Of paper, and of an ink that shows on it."""
    pale = screen(paint(rng.uniform(0.05, 0.2), rng.uniform(0, 0.3), rng.uniform(0.65, 1)))
    dark = screen(paint(rng.random(), rng.uniform(0, 0.8), rng.uniform(0.05, 0.4)))
    return (pale, dark) if rng.random() < 0.8 else (dark, pale)


def _paper(rng: Random) -> tuple[Image.Image, tuple[int, ...]]:
    paper, ink = _colours(rng)
    return Image.new("RGB", (SIDE, SIDE), paper), ink


def _number(rng: Random) -> str:
    return str(rng.integers(0, rng.choice([10, 10, 21, 21, 100])))


def _words(rng: Random, count: int) -> str:
    return " ".join(
        _number(rng) if rng.random() < 0.15 else "".join(rng.choice(LETTERS, rng.integers(2, 8)))
        for _ in range(count)
    )


def keyboard(rng: Random, fonts: Fonts) -> Picture:
    """Rows of keys or tiles, each of which is much like a d6 from straight above."""
    cap, ink = _colours(rng)
    board = Image.new("RGB", (SIDE, SIDE), screen(any_colour(rng)))
    draw, pitch, gap = ImageDraw.Draw(board), between(rng, 36, 90), rng.uniform(0.06, 0.22)
    corners = [(0.3, 0.3), (0.65, 0.65), (0.3, 0.65)][: rng.integers(4)]
    font = ImageFont.truetype(fonts.any(rng), pitch * rng.uniform(0.2, 0.35 if corners else 0.6))
    stagger, radius, size = rng.choice([0, 0.3]), pitch * rng.uniform(0, 0.2), pitch * (1 - gap)
    for row, y in enumerate(np.arange(0, SIDE, pitch)):
        for x in np.arange(-pitch * (row * stagger % 1), SIDE, pitch):
            draw.rounded_rectangle((x, y, x + size, y + size), radius, cap)
            for u, v in corners or [(0.5, 0.5)]:
                text = str(rng.choice([*LETTERS, *"0123456789oOQ@*"]))
                draw.text((x + u * size, y + v * size), text, ink, font, "mm")
    return np.array(board)


def page(rng: Random, fonts: Fonts) -> Picture:
    image, ink = _paper(rng)
    draw, y, name = ImageDraw.Draw(image), 0.0, fonts.any(rng)
    usual = between(rng, 9, 26)
    while y < SIDE:
        size = usual * (between(rng, 1.3, 3) if rng.random() < 0.15 else 1)
        draw.text((rng.uniform(-30, 40), y), _words(rng, 16), ink, ImageFont.truetype(name, size))
        y += size * rng.uniform(1.1, 1.8)
        if rng.random() < 0.2:
            draw.line((0, y, SIDE, y), ink, int(rng.integers(1, 4)))
    return np.array(image)


def form(rng: Random, fonts: Fonts) -> Picture:
    """A character sheet or score pad: boxes of a die's size, with numbers in them."""
    image, ink = _paper(rng)
    draw, name = ImageDraw.Draw(image), fonts.any(rng)
    side, line = between(rng, 30, 85), int(rng.integers(1, 6))
    large = ImageFont.truetype(name, side * rng.uniform(0.4, 0.8))
    small = ImageFont.truetype(name, between(rng, 9, 22))
    across, down = side * rng.choice([1, 1.2, 2.5, 3.5]), side * rng.uniform(1, 1.5)
    corner = side * rng.choice([0, 0.1, 0.2, 0.5])
    fill = screen(any_colour(rng)) if rng.random() < 0.25 else None
    for y in np.arange(0, SIDE, down):
        for x in np.arange(0, SIDE, across):
            draw.rounded_rectangle((x, y, x + side, y + side), corner, fill, ink, line)
            if rng.random() < 0.75:
                draw.text((x + side / 2, y + side / 2), _number(rng), ink, large, "mm")
            if across > 2 * side:
                draw.text((x + side * 1.15, y + side / 2), _words(rng, 2), ink, small, "lm")
    return np.array(image)


def numbered_map(rng: Random, fonts: Fonts) -> Picture:
    """Hexes or squares, coloured or not, with numbers that stand bare or on discs."""
    paper, ink = _paper(rng)
    ground = np.array(paper)
    if rng.random() < 0.6:
        tints = [field(rng, "clouds", (SIDE, SIDE), between(rng, 1, 8)) for _ in range(3)]
        ground = cv2.convertScaleAbs(np.dstack(tints) * rng.uniform(10, 45) + rng.uniform(80, 190))
    image = Image.fromarray(ground)
    draw = ImageDraw.Draw(image)
    pitch, sides, line = between(rng, 40, 190), int(rng.choice([4, 6, 6])), int(rng.integers(1, 7))
    disc = min(pitch * 0.42, between(rng, 16, 45)) if rng.random() < 0.6 else 0
    font = ImageFont.truetype(fonts.any(rng), (disc or min(pitch / 3, 35)) * rng.uniform(0.8, 1.4))
    counter = screen(any_colour(rng) if rng.random() < 0.4 else paint(0.12, 0.2, 0.9))
    coloured, numbered = rng.random() < 0.35, rng.uniform(0.3, 1)
    for row in range(int(SIDE / pitch / 0.86) + 2):
        for column in range(int(SIDE / pitch) + 2):
            u, v = (column + row % 2 / 2, row * 0.866) if sides == 6 else (column, row)
            x, y, reach = u * pitch, v * pitch, pitch * (0.577 if sides == 6 else 0.707)
            fill = screen(any_colour(rng)) if coloured else None
            draw.regular_polygon((x, y, reach), sides, 30 if sides == 6 else 0, fill, ink, line)
            if rng.random() < numbered:
                if disc:
                    draw.circle((x, y), disc, counter)
                draw.text((x, y), _number(rng), ink, font, "mm")
    return np.array(image)


def _two_tone(rng: Random, amount: Array) -> Picture:
    under, over = any_colour(rng), paint(0.12, rng.uniform(0, 0.3), rng.uniform(0.65, 1))
    weave = np.exp(rng.uniform(0, 0.12) * field(rng, "grain", (SIDE, SIDE), 0.8))[..., None]
    shade = np.sqrt((under + (over - under) * amount[..., None]) * weave)
    return np.asarray(cv2.convertScaleAbs(shade * 255))


def lace(rng: Random, _: Fonts) -> Picture:
    """Rosettes: noise folded about a centre, and repeated."""
    pitch, folds = int(between(rng, 40, 260)), int(rng.choice([4, 6, 8, 12]))
    y, x = np.mgrid[:pitch, :pitch] - (pitch - 1) / 2
    radius, turn = np.hypot(x, y), np.abs(np.arctan2(y, x) % (2 * np.pi / folds) - np.pi / folds)
    noise = field(rng, "blobs", (256, 256), between(rng, 0.5, 2))
    u, v = ((radius * way(turn)).astype(np.float32) for way in (np.cos, np.sin))
    rosette = cv2.remap(noise, u, v, cv2.INTER_LINEAR)
    rosette = np.sin(rosette * 2.5) if rng.random() < 0.5 else rosette + rng.uniform(-0.3, 0.9)
    repeats = SIDE // pitch + 1
    return _two_tone(rng, np.tile(step(rosette * 2.5), (repeats, repeats))[:SIDE, :SIDE])


def plaid(rng: Random, _: Fonts) -> Picture:
    colours = [np.sqrt(any_colour(rng)) for _ in range(rng.integers(2, 5))]
    widths = [int(between(rng, 3, 70)) for _ in colours]
    stripes = np.resize(np.repeat(colours, widths, axis=0), (SIDE, 3))
    share = rng.choice([0.5, 0.5, 1])
    return np.asarray(cv2.convertScaleAbs((stripes[:, None] * share + stripes * (1 - share)) * 255))


def repeated_motif(rng: Random, fonts: Fonts) -> Picture:
    """A cloth printed with spots, or with one motif."""
    image = Image.new("L", (SIDE, SIDE))
    draw, pitch = ImageDraw.Draw(image), between(rng, 14, 110)
    symbol = fonts.symbols[rng.integers(len(fonts.symbols))]
    font = ImageFont.truetype(str(symbol.font), pitch * rng.uniform(0.5, 1))
    spot, stagger = (pitch * rng.uniform(0.12, 0.4) if rng.random() < 0.5 else 0), rng.integers(2)
    for row, y in enumerate(np.arange(0, SIDE + pitch, pitch)):
        for x in np.arange(0, SIDE + pitch, pitch) + row % 2 * stagger * pitch / 2:
            if spot:
                draw.circle((x, y), spot, 255)
            else:
                draw.text((x, y), symbol.character, 255, font, "mm")
    amount = cv2.GaussianBlur(np.array(image), (3, 3), 0) / np.float32(255)
    return _two_tone(rng, amount if rng.random() < 0.5 else 1 - amount)


def granite(rng: Random, _: Fonts) -> Picture:
    stone = np.zeros((SIDE, SIDE, 3), np.float32)
    for layer in range(rng.integers(3, 6)):
        grains = field(rng, "rough", (SIDE, SIDE), between(rng, 1.2, 7)) - rng.uniform(0, 1)
        colour = paint(rng.uniform(0, 0.15), rng.uniform(0, 0.45), rng.uniform(0.05, 1))
        stone += (colour - stone) * (step(grains * 2)[..., None] if layer else 1)
    return cv2.convertScaleAbs(np.sqrt(stone) * 255)
