"""What a face shows, as a field of distances to the ink's edge, so that any weight can be cut."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np
from PIL import Image, ImageDraw, ImageFont

from faceup.arrays import Array
from faceup.simulator.emblems import EMBLEMS

CELL = 112  # side of a glyph's square, in its own pixels
HEIGHT = 44  # of a digit in that square
STEPS = 16  # stored values to a pixel of distance; the ink's edge is at 128
MARGIN = 8
DRAWN = 3  # glyphs are drawn this many times larger, for exact edges
PAIRED = 0.66  # the size of each of two symbols, against one alone

STARS = ("five", "outline", "asterisk", "burst", "sparkle")
MARKS = ("line", "dot", "dot below", "none")


@dataclass(frozen=True)
class Symbol:
    """One character of a font, shown in place of a numeral."""

    font: str | None
    character: str


@dataclass(frozen=True)
class Emblem:
    """A symbol that needs no font."""

    name: str  # one of EMBLEMS


@dataclass(frozen=True)
class Pips:
    """Spots in the usual pattern. Lengths are shares of the distance from the middle to an edge."""

    count: int
    radius: float = 0.19
    spread: float = 0.52
    narrow: float = 1.0  # how much nearer together the two rows of a six stand


@dataclass(frozen=True)
class Pair:
    """Two small symbols on one face."""

    first: Symbol | Emblem
    second: Symbol | Emblem
    bearing: int = 45  # degrees from the first to the second


Design = str | Symbol | Emblem | Pair | Pips  # a string is a numeral, "*", or "" for a blank


@dataclass(frozen=True)
class Lettering:
    font: str | None = None  # None is the font that comes with Pillow
    spacing: int = 4
    mark: str = "line"  # what tells 6 from 9
    mark_size: float = 3.0
    mark_gap: int = 4
    mark_length: float = 1.0
    marked: tuple[str, ...] = ("6", "9")
    flag: float = 0.0  # if not 0, the 1 has a flag of this share of its height, whatever the font
    star: str = "five"
    star_seed: int = 0


@lru_cache(maxsize=4096)
def glyph(design: Design, lettering: Lettering) -> tuple[Array, float]:
    """A (CELL, CELL) field with the design in its middle, and the design's width."""
    if isinstance(design, Pips):
        return _pips(design), CELL
    if isinstance(design, Pair):
        return _pair(design), 1.3 * HEIGHT
    if isinstance(design, Symbol | Emblem):
        pieces = [_symbol(design)]
    elif design == "*":
        pieces = [_star(lettering.star, lettering.star_seed)]
    else:
        pieces = [_digit(digit, lettering) for digit in design]
    cell = np.zeros((CELL, CELL), np.uint8)
    widths = [piece.shape[1] - 2 * MARGIN for piece in pieces]
    width = sum(widths) + lettering.spacing * (len(pieces) - 1)
    x = (CELL - width) / 2
    for piece, each in zip(pieces, widths, strict=True):
        _stamp(cell, piece, x + each / 2, CELL / 2)
        x += each + lettering.spacing
    if mark := mark_of(design, lettering, width):
        x, y, length, radius = mark
        _stamp(cell, _bar(round(length), round(radius, 1)), CELL / 2 + x, CELL / 2 + y)
    return cell, max(width, 1)


def stroke(lettering: Lettering) -> float:
    """Half the width of the font's thickest stroke."""
    return (int(_character(lettering.font, "0", False).max()) - 128) / STEPS


def mark_of(
    design: Design, lettering: Lettering, width: float
) -> tuple[float, float, float, float] | None:
    """The line or dot that a design has: its x and y from the middle, its length and radius."""
    if design not in lettering.marked or lettering.mark == "none":
        return None
    size, gap, foot = lettering.mark_size, lettering.mark_gap, HEIGHT / 2
    if lettering.mark == "line":
        return 0, foot + gap + size * 0.8, width * lettering.mark_length, size * 0.8
    if lettering.mark == "dot":
        return width / 2 + gap * 0.7 + size, foot - size * lettering.mark_length, 0, size * 1.2
    return 0, foot + gap + size * 1.2, 0, size * 1.2


def _stamp(cell: Array, piece: Array, x: float, y: float) -> None:
    top, left = round(y - piece.shape[0] / 2), round(x - piece.shape[1] / 2)
    piece = piece[max(0, -top) : CELL - top, max(0, -left) : CELL - left]
    top, left = max(0, top), max(0, left)
    place = cell[top : top + piece.shape[0], left : left + piece.shape[1]]
    np.maximum(place, piece, out=place)


def _distances(ink: Array, shrink: float = DRAWN) -> Array:
    x, y, width, height = cv2.boundingRect(ink)
    ink = np.pad(ink[y : y + height, x : x + width], round(MARGIN * shrink))
    inside = cv2.distanceTransform(ink, cv2.DIST_L2, 5)
    outside = cv2.distanceTransform(1 - ink, cv2.DIST_L2, 5)
    small = cv2.resize((inside - outside) / shrink, None, fx=1 / shrink, fy=1 / shrink)
    return np.asarray(np.clip(128 + small * STEPS, 0, 255), np.uint8)


def _digit(digit: str, lettering: Lettering) -> Array:
    if digit != "1" or not lettering.flag:
        return _character(lettering.font, digit, False)
    thick, ink = max(2, round(2 * DRAWN * stroke(lettering))), np.zeros((240, 240), np.uint8)
    height = DRAWN * HEIGHT - thick
    reach = lettering.flag * height
    points = np.array([(-reach, 0.75 * reach), (0, 0), (0, height)]) + (160, 40)
    return _distances(cv2.polylines(ink, [points.astype(np.int32)], False, 1, thick))


@lru_cache(maxsize=16384)
def _character(font: str | None, character: str, fit: bool) -> Array:
    face = ImageFont.truetype(font, 180) if font else ImageFont.load_default(180)

    def drawn(text: str) -> Array:
        sheet = Image.new("L", (360, 360))
        ImageDraw.Draw(sheet).text((180, 180), text, 255, face, anchor="mm")
        return (np.asarray(sheet) > 127).astype(np.uint8)

    ink = drawn(character)
    if not ink.any():
        return _bar(20, 3)
    width, height = cv2.boundingRect(ink)[2:]
    if fit:
        return _distances(ink, max(width, height, 60) / (HEIGHT * 1.2))
    # Old-style figures are short; they are brought most of the way to full height.
    return _distances(ink, max(height, 0.85 * cv2.boundingRect(drawn("8"))[3]) / HEIGHT)


@lru_cache(maxsize=4096)
def _bar(length: int, radius: float) -> Array:
    half_x, half_y = int(max(length / 2, radius)) + MARGIN, int(radius) + MARGIN
    y, x = np.mgrid[-half_y : half_y + 1, -half_x : half_x + 1]
    distance = radius - np.hypot(np.maximum(np.abs(x) - max(length / 2 - radius, 0), 0), y)
    return np.asarray(np.clip(128 + distance * STEPS, 0, 255), np.uint8)


def _symbol(symbol: Symbol | Emblem) -> Array:
    if isinstance(symbol, Emblem):
        return _distances(EMBLEMS[symbol.name]())
    return _character(symbol.font, symbol.character, True)


def _pair(pair: Pair) -> Array:
    cell, angle = np.zeros((CELL, CELL), np.uint8), np.radians(pair.bearing)
    way = np.array([np.cos(angle), np.sin(angle)]) * PAIRED * HEIGHT * 0.64
    for symbol, place in ((pair.first, CELL / 2 - way), (pair.second, CELL / 2 + way)):
        _stamp(cell, cv2.resize(_symbol(symbol), None, fx=PAIRED, fy=PAIRED), *place)
    return cell


def _pips(pips: Pips) -> Array:
    spots = [(0.0, 0.0)] if pips.count % 2 else []
    side = pips.narrow if pips.count == 6 else 1.0
    for x, y in ((side, 1.0), (side, -1.0), (side, 0.0))[: pips.count // 2]:
        spots += [(x, y), (-x, -y)]
    cell = np.zeros((CELL, CELL), np.uint8)
    for x, y in np.array(spots) * pips.spread * CELL / 2 + CELL / 2:
        _stamp(cell, _bar(0, round(pips.radius * CELL / 2, 1)), x, y)
    return cell


@lru_cache(maxsize=1024)
def _star(form: str, seed: int) -> Array:
    rng = np.random.default_rng(seed)
    ink = np.zeros((240, 240), np.uint8)
    points, waist = {
        "five": (5, rng.uniform(0.36, 0.54)),
        "outline": (5, rng.uniform(0.38, 0.52)),
        "asterisk": (int(rng.choice([5, 6, 6, 8])), 0.0),
        "burst": (int(rng.choice([6, 7, 8, 8, 10, 12])), rng.uniform(0.3, 0.62)),
        "sparkle": (4, rng.uniform(0.25, 0.4)),
    }[form]
    turns = np.arange(2 * points) * np.pi / points
    radii = np.tile([1, waist], points) * 78
    if form == "burst" and points % 2 == 0 and points > 6 and rng.random() < 0.3:
        radii[2::4] *= 0.75
    outline = (120 + radii[:, None] * np.stack([np.sin(turns), -np.cos(turns)], 1)).astype(np.int32)
    if form == "asterisk":
        hub, end = rng.uniform(3, 11), rng.uniform(7, 90 / points)
        round_ends = rng.random() < 0.5
        for x, y in (outline[::2] - 120) / 78:
            along, across = np.array([x, y]) * 70, np.array([-y, x])
            arm = [across * hub, along + across * end, along - across * end, -across * hub]
            cv2.fillConvexPoly(ink, (120 + np.array(arm)).astype(np.int32), 1)
            if round_ends:
                cv2.circle(ink, (int(120 + along[0]), int(120 + along[1])), int(end), 1, -1)
    elif form == "outline":
        cv2.polylines(ink, [outline], True, 1, int(rng.integers(9, 16)))
    else:
        cv2.fillPoly(ink, [outline], 1)
    return _distances(ink)
