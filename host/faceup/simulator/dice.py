"""A simulated die: its shape, what its faces show, what it is made of, and where it lies."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from faceup.arrays import Array
from faceup.simulator.glyphs import CELL, HEIGHT, Design, Lettering, Pips, glyph, mark_of, stroke
from faceup.simulator.solids import Solid, surface, unit
from faceup.simulator.space import UP, bearing, carrying, turned


@dataclass(frozen=True, eq=False)
class Body:
    colour: Array  # linear blue-green-red, as are the others
    ink: Array
    pattern: str = "plain"  # or marbled, pearl, swirled, speckled, split
    others: tuple[Array, ...] = ()  # the pattern's colours
    strength: float = 1.0  # of the pattern
    grain: float = 1.0  # the pattern's fineness
    clarity: float = 0.0  # 0 is opaque, 1 is glass
    metal: bool = False
    gilt: bool = False  # the ink, and any frame, is of shining metal
    gloss: float = 0.5
    rounding: float = 0.1  # of the edges, as a share of the radius
    ball: float = 1.0  # under 1, the corners are cut off by a ball of this share of their reach
    sheen: float = 0.0  # how far pearly plastic turns white where it faces a lamp
    ornament: float = 0.0  # how much scrollwork surrounds the designs, from 0 to 1
    accent: Array | None = None  # the ink of the first and fourth designs, as on Asian dice
    hollow: float = 0.0  # how far the ink lies in glossy bowls, as drilled pips do
    frame: Array | None = None  # the colour of raised or painted edges
    sticker: Array | None = None  # the colour of a round label on each face
    engraving: float = 0.3
    wear: float = 0.0
    seed: int = 0


@dataclass(frozen=True)
class Layout:
    """How a design is set on its face."""

    height: float = 1.15  # of a digit, against the radius of the room on the face
    aspect: float = 1.0
    slant: float = 0.0
    weight: float = 3.2  # half the thickest stroke, in glyph pixels
    turn: float = 0.0  # degrees from pointing at the face's tip
    shift: float = 0.0  # towards the tip, against the radius of the room
    scatter: float = 0.0  # how carelessly each design is placed, from 0 to 1
    wobble: float = 0.0  # bends the strokes, in glyph pixels
    squeeze: float = 0.5  # how far wide numerals are narrowed to fit, and not made smaller
    outlined: bool = False
    overhang: float = 1.06  # how far a numeral's corners may reach, against the radius of the room
    at_base: bool = False  # a d4 is read along its base, and not at its tip


@dataclass(frozen=True, eq=False)
class Print:
    """All of a die's designs, and the way from a point on the die to a point in them.

    A d4 has three rows for each face, one for each numeral on it.
    """

    sheet: Array  # (faces * CELL, CELL)
    centres: Array  # (faces, 3)
    ups: Array  # (faces, 3): from the centre to the top of the design
    rights: Array  # (faces, 3): from the centre to its side
    to_x: Array  # (faces, 3)
    to_y: Array  # (faces, 3)
    spread: Array  # (faces,): how far the ink is grown beyond the glyph's edge
    cells: Array  # (faces,): which square of the sheet


@dataclass(frozen=True, eq=False)
class Die:
    solid: Solid
    designs: tuple[Design, ...]
    body: Body
    lettering: Lettering = field(default_factory=Lettering)
    layout: Layout = field(default_factory=Layout)
    width: float = 18.5  # millimetres

    @property
    def radius(self) -> float:
        """From the centre to a face."""
        return self.width / self.solid.width

    @property
    def surface(self) -> Array:
        return surface(self.solid, self.body.ball)

    @cached_property
    def print(self) -> Print:
        return self._corner_print() if self.solid.shape == "d4" else self._face_print()

    def _face_print(self) -> Print:
        layout, solid = self.layout, self.solid
        rng = np.random.default_rng(self.body.seed)
        count = len(self.designs)
        cells, sizes = zip(*(glyph(d, self.lettering) for d in self.designs), strict=True)
        pips = np.array([[isinstance(d, Pips)] for d in self.designs])
        tips = unit(solid.tips - solid.centres)
        sides = np.cross(tips, solid.normals)
        loose = rng.uniform(-1, 1, (3, count, 1)) * layout.scatter
        turn = np.radians(np.where(pips, 45, layout.turn + loose[0] * 180 * layout.scatter))
        up = tips * np.cos(turn) + sides * np.sin(turn)
        right = np.cross(up, solid.normals)
        offset = tips * (layout.shift + 0.12 * loose[1]) + sides * 0.12 * loose[2]
        centres = solid.centres + np.where(pips, 0, offset * solid.room)

        tall = layout.height * solid.room / HEIGHT
        half_width = np.array(sizes)[:, None] / 2 * layout.aspect * tall
        reach = np.hypot(half_width, HEIGHT / 2 * tall) / solid.room
        fit = np.minimum(1, layout.overhang / reach)
        numeral = self._numerals
        squeeze = layout.squeeze * numeral[:, None]
        high = tall * fit ** (1 - squeeze)
        wide = tall * np.where(numeral[:, None], layout.aspect, 1) * fit ** (1 + squeeze)
        high, wide = (np.where(pips, 2 * solid.room / CELL, each) for each in (high, wide))
        for face, design in enumerate(self.designs):
            # A mark that fell off its face would teach the reader to guess at 6 and 9.
            if mark := mark_of(design, self.lettering, sizes[face]):
                x, y, length, radius = mark
                for _ in range(8):
                    way = right[face] * wide[face] * (x + radius * bool(x))
                    way = way - up[face] * high[face] * (y + radius)
                    ends = np.outer((-0.35, 0.35), right[face] * wide[face] * length)
                    depth = np.delete(solid.normals, face, 0) @ (centres[face] + way + ends).T
                    if depth.max() < 0.96:
                        break
                    centres[face] -= unit(way) * 0.05 * solid.room
                    high[face] *= 0.96
                    wide[face] *= 0.96
        return Print(
            np.vstack(cells),
            centres,
            up * np.where(pips, 0.7 * solid.room, high * HEIGHT / 2),
            right * np.where(pips, 0.7 * solid.room, wide * np.minimum(sizes, CELL)[:, None] / 2),
            right / wide - np.where(pips, 0, layout.slant) * up / high,
            -up / high,
            self._spread,
            np.arange(count),
        )

    def _corner_print(self) -> Print:
        """A d4's numerals: each stands upright, on three faces, when its corner is on top."""
        layout, solid = self.layout, self.solid
        faces, results = np.nonzero(~np.eye(4, dtype=bool))
        normals = solid.normals[faces]
        up = unit(solid.ups[results] * solid.reach - normals)
        right = np.cross(up, normals)
        place = -0.56 - layout.shift / 2 if layout.at_base else 0.86 + layout.shift
        high = layout.height * solid.room / HEIGHT * (0.5 if layout.at_base else 0.62)
        wide = high * layout.aspect
        return Print(
            np.vstack([glyph(design, self.lettering)[0] for design in self.designs]),
            normals + up * place * solid.room,
            up * high * HEIGHT / 2,
            right * wide * HEIGHT / 3,
            right / wide,
            -up / high,
            self._spread[results],
            results,
        )

    @property
    def _numerals(self) -> Array:
        return np.array([isinstance(d, str) and d.isdecimal() for d in self.designs])

    @property
    def _spread(self) -> Array:
        # Thinning stops early, so that a font's hairlines do not vanish.
        spread = np.clip(self.layout.weight - stroke(self.lettering), -0.6, 1.8)
        return np.where(self._numerals, spread, 0.25 * (self.layout.weight - 2.5))


@dataclass(frozen=True, eq=False)
class Placed:
    die: Die
    rotation: Array  # from the die's own axes to the table's
    position: Array

    @classmethod
    def resting(
        cls, die: Die, top: int, x: float, y: float, spin: float, tilt: float = 0, lean: float = 0
    ) -> "Placed":
        """A die with face `top` up, then tipped by `tilt` degrees towards the bearing `lean`."""
        normal = die.solid.ups[top]
        rotation = carrying(UP, bearing(lean, tilt)) @ turned(UP, spin) @ carrying(normal, UP)
        height = -(die.solid.corners @ rotation[2]).min() * die.radius
        return cls(die, rotation, np.array([x, y, height]))

    @property
    def top(self) -> int:
        return int(np.argmax(self.die.solid.ups @ self.rotation[2]))

    @property
    def tilt(self) -> float:
        """Degrees from lying flat."""
        level = (self.die.solid.ups @ self.rotation[2]).max()
        return float(np.degrees(np.arccos(min(1.0, level))))

    def moved(self, by: Array) -> "Placed":
        return replace(self, position=self.position + by)

    def on_table(self, points: Array) -> Array:
        return np.asarray(points @ self.rotation.T * self.die.radius + self.position)

    def overlaps(self, other: "Placed") -> bool:
        apart = other.position - self.position
        if np.linalg.norm(apart) > 0.8 * (self.die.width + other.die.width):
            return False
        axes = np.vstack([each.die.solid.normals @ each.rotation.T for each in (self, other)])
        axes = np.vstack([axes, unit(apart + 1e-9)])
        mine, theirs = (each.on_table(each.die.surface) @ axes.T for each in (self, other))
        return not ((mine.max(0) < theirs.min(0)) | (theirs.max(0) < mine.min(0))).any()
