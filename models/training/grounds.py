"""Any ground that dice are thrown on, and the things that lie on it and are no dice."""

from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from faceup.arrays import Array, Picture, Random
from faceup.simulator import clutter
from faceup.simulator.canvas import Canvas
from faceup.simulator.glyphs import CELL, HEIGHT, Design, Lettering, Pips, Symbol, glyph
from faceup.simulator.noise import any_colour, between, paint
from faceup.simulator.sensor import compressed
from faceup.simulator.surfaces import Size, felt, patterned, wood
from training import photographs, printed
from training.fonts import Fonts, fonts
from training.pictures import PARTS, decoded, pictures

SHEETS = 900


@dataclass(frozen=True, eq=False)
class World:
    """The fonts and pictures of one part: training, validation or testing."""

    part: str

    @property
    def fonts(self) -> Fonts:
        return fonts(self.part)

    @cached_property
    def photographs(self) -> list[list[bytes]]:
        """By package, so that a large package does not drown a small one."""
        return self._by_package("grounds")

    @cached_property
    def tables(self) -> list[bytes]:
        """Real tables and trays, some with cards on them. Only training has any."""
        if self.part != "train":
            return []
        cards = [path.read_bytes() for path in photographs.cards(self.part)]
        return 2 * cards + [compressed(each, 95) for each in photographs.grounds(self.part)]

    @cached_property
    def things(self) -> list[list[bytes]]:
        return self._by_package("things")

    def photograph(self, rng: Random) -> Picture:
        real = self.tables and rng.random() < 0.3
        return decoded(_any(rng, [self.tables] if real else self.photographs))

    def sheet(self, rng: Random) -> Picture:
        first = SHEETS * ("train", "validation", "test").index(self.part)
        return printed.sheet(first + int(rng.integers(SHEETS)), self.fonts)

    def _by_package(self, use: str) -> list[list[bytes]]:
        groups: dict[str, list[bytes]] = {}
        for name, data in pictures(self.part, use).items() if use in PARTS[self.part] else ():
            groups.setdefault(name.partition("/")[0], []).append(data)
        return list(groups.values())


@cache
def world(part: str) -> World:
    return World(part)


def any_ground(rng: Random, world: World, size: Size, scale: float) -> Array:
    """(3, height, width) light, at `scale` pixels to a millimetre."""
    roll = rng.random()
    if roll < 0.27 and world.photographs:
        return _light(rng, part_of(rng, world.photograph(rng), size, between(rng, 0.6, 2.2)))
    if roll < 0.52:
        return _light(rng, part_of(rng, world.sheet(rng), size, scale * between(rng, 0.2, 0.45)))
    if roll < 0.6:
        return felt(rng, size, scale, paint(rng.random(), rng.uniform(0, 0.1), rng.uniform(0.7, 1)))
    return (felt, wood, patterned)[rng.choice(3, p=[0.52, 0.36, 0.12])](rng, size, scale)


def part_of(rng: Random, picture: Picture, size: Size, zoom: float) -> Picture:
    """Any part of a picture, enlarged by `zoom`, turned and a little slanted."""
    while zoom < 0.6:
        picture, zoom = cv2.pyrDown(picture), zoom * 2
    angle = rng.uniform(0, 360) if rng.random() < 0.6 else 90 * rng.integers(4) + rng.normal(0, 3)
    matrix: Array = cv2.getRotationMatrix2D((0, 0), angle, 1 / zoom)
    matrix[:, 1] *= between(rng, 0.95, 1.25)
    middle = rng.uniform(0.25, 0.75, 2) * picture.shape[1::-1]
    matrix[:, 2] = middle - matrix[:, :2] @ size / 2
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, matrix, size, None, flags, cv2.BORDER_REFLECT)


def any_thing(canvas: Canvas, rng: Random, world: World, at: Array, scale: float) -> None:
    """Something of about a die's size, or a pencil, a cable or a hand, at a pixel."""
    roll = rng.random()
    if roll < 0.3 and world.things:
        _cut_out(canvas, rng, decoded(_any(rng, world.things)), at, scale * between(rng, 14, 45))
    elif roll < 0.45:
        _game_piece(canvas, rng, world.fonts, at, scale)
    elif roll < 0.68:
        _counter(canvas, rng, world.fonts, at, scale)
    elif roll < 0.76:
        clutter.blemish(canvas, rng, at, scale * between(rng, 0.6, 1.3))
    else:
        clutter.anything(canvas, rng, at, scale * between(rng, 0.7, 1.3))


def _any(rng: Random, groups: list[list[bytes]]) -> bytes:
    weights = np.sqrt([len(group) for group in groups])
    group = groups[rng.choice(len(groups), p=weights / weights.sum())]
    return group[rng.integers(len(group))]


def _light(rng: Random, picture: Picture) -> Array:
    light = np.square(picture.transpose(2, 0, 1).astype(np.float32, order="C") / 255)
    if rng.random() < 0.3:
        light = light[rng.permutation(3)]
    return np.asarray(light * np.float32(between(rng, 0.6, 1.15)) + np.float32(0.004))


def _pasted(canvas: Canvas, picture: Array, matrix: Array, at: Array, reach: float) -> Array | None:
    """A picture warped into a window round a pixel; the matrix puts its middle at the origin."""
    window = canvas.window(at[None], reach)
    if window is None:
        return None
    rows, columns = window
    moved = matrix + np.column_stack([np.zeros((2, 2)), at - (columns.start, rows.start)])
    return cv2.warpAffine(picture, moved, (columns.stop - columns.start, rows.stop - rows.start))


def _turned(rng: Random, picture: Array, zoom: float) -> Array:
    middle = np.array(picture.shape[1::-1]) / 2
    matrix = cv2.getRotationMatrix2D(middle.tolist(), rng.uniform(0, 360), zoom)
    matrix[:, 2] -= middle
    return np.asarray(matrix)


def _cut_out(canvas: Canvas, rng: Random, picture: Array, at: Array, length: float) -> None:
    """A photograph or drawing of an object, with a shadow."""
    matrix = _turned(rng, picture, length / max(picture.shape))
    warped, window = _pasted(canvas, picture, matrix, at, length), canvas.window(at[None], length)
    if warped is None or window is None:
        return
    rows, columns = window
    layers = warped.transpose(2, 0, 1).astype(np.float32) / 255
    soft = max(2, int(length * between(rng, 0.03, 0.2)))
    shadow = cv2.blur(layers[3], (soft, soft), anchor=rng.integers(soft, size=2).tolist())
    canvas.light[:, rows, columns] *= 1 - rng.uniform(0.2, 0.8) * shadow
    canvas.paste(rows, columns, layers[:3] ** 2 * rng.uniform(0.6, 1), layers[3])


def _game_piece(canvas: Canvas, rng: Random, fonts: Fonts, at: Array, scale: float) -> None:
    """A domino, or a small playing card, whose marks stand as pips do."""
    domino, ground, ink = (
        rng.random() < 0.55,
        np.full(3, rng.uniform(215, 255)),
        rng.uniform(0, 50, 3),
    )
    if domino:
        spread = round(rng.uniform(0.45, 0.6), 2)
        halves = (Pips(int(n), 0.17, spread) if n else "" for n in rng.integers(0, 7, 2))
        marks = np.vstack([glyph(half, Lettering())[0] for half in halves]) > 128
        marks[CELL - 2 : CELL + 2, 10:-10] = True
        ground, ink = (ink, ground) if rng.random() < 0.35 else (ground, ink)
    else:
        suit = glyph(fonts.symbols[rng.integers(len(fonts.symbols))], Lettering())[0][
            24:-24, 24:-24
        ]
        index = glyph(Symbol(fonts.any(rng), rng.choice(list("23456789AJQK"))), Lettering())[0]
        marks = np.kron(rng.random((4, 3)) < (0.8, 0.3, 0.8), suit > 128)
        marks = np.pad(marks, ((40, 40), (56, 56)))
        marks[:64, :64] |= index[24:-24, 24:-24] > 128
        ink = np.array([30, 30, 200]) if rng.random() < 0.5 else ink
    piece = np.full((*marks.shape, 4), 255, np.uint8)
    piece[..., :3] = np.where(marks[..., None], ink, ground)
    length = scale * (between(rng, 30, 50) if domino else between(rng, 40, 85))
    if domino and rng.random() < 0.7:  # one half lies at the pixel, as it is what passes for a d6
        piece, length = np.pad(piece, ((CELL, 0), (0, 0), (0, 0))), length * 1.5
    zoom = length / len(piece)
    _cut_out(
        canvas,
        rng,
        cv2.resize(piece, None, fx=zoom, fy=zoom, interpolation=cv2.INTER_AREA),
        at,
        length,
    )


def _counter(canvas: Canvas, rng: Random, fonts: Fonts, at: Array, scale: float) -> None:
    """A flat counter, chip, button or tile, with a number, a letter, a symbol or holes."""
    radius, sides = rng.uniform(6.5, 14) * scale, int(rng.choice([32, 32, 32, 32, 4, 6, 6, 3, 8]))
    turns = np.arange(sides) * 2 * np.pi / sides + rng.uniform(0, 7)
    ring = np.column_stack([np.cos(turns), np.sin(turns) * rng.uniform(0.8, 1)]) * radius
    colour, ink, rise = any_colour(rng), any_colour(rng), rng.normal(0, 0.45 * scale, 2)
    loss = np.full(3, rng.uniform(0.2, 0.7))
    canvas.darken(at + ring + rng.normal(0, 0.5 * scale, 2), 0.6 + scale * rng.random() / 2, loss)
    canvas.fill(at + ring + rise, colour * between(rng, 0.3, 1.2))
    canvas.fill(at + ring, colour)
    if rng.random() < 0.5:
        inner = rng.uniform(0.7, 0.92)
        canvas.fill(at + ring * inner, ink if rng.random() < 0.6 else colour * 0.6)
        canvas.fill(at + ring * inner * rng.uniform(0.85, 0.95), colour)
    roll = rng.random()
    if roll < 0.15 and sides == 32:
        for hole in ring[:: rng.choice([8, 16])] * rng.uniform(0.25, 0.4):
            canvas.fill(at + hole + ring * 0.1, colour * 0.1)
        return
    design: Design = str(rng.integers(0, 25))
    if roll < 0.35 or sides == 4:  # a square with a numeral is a d6, seen from straight above
        design = fonts.symbols[rng.integers(len(fonts.symbols))] if roll < 0.2 else ""
    cell = glyph(design, Lettering(fonts.any(rng), mark="none"))[0]
    zoom = radius * rng.uniform(0.6, 1.1) / HEIGHT * (0.6 if sides == 3 else 1)
    reach = zoom * CELL / 2
    depth = _pasted(canvas, cell, _turned(rng, cell, zoom), at, reach)
    if depth is not None and (window := canvas.window(at[None], reach)):
        amount = np.clip((depth.astype(np.float32) - 124) / 16 * zoom + 0.5, 0, 1) * (depth > 0)
        canvas.paste(*window, ink[:, None, None], amount)
