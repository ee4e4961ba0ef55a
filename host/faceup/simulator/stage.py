"""A tray under a webcam, in which throws and hands can be played out frame by frame."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

import cv2
import numpy as np

from faceup.arrays import Array, Picture, Random
from faceup.simulator import clutter
from faceup.simulator.canvas import Canvas
from faceup.simulator.dice import Body, Die, Layout, Placed
from faceup.simulator.glyphs import Lettering, Pips
from faceup.simulator.noise import field, paint
from faceup.simulator.sensor import Sensor
from faceup.simulator.shading import Lamp, Lighting
from faceup.simulator.solids import solid
from faceup.simulator.space import Lens, bearing, turned
from faceup.simulator.surfaces import draw_tray

HALF = np.array([100.0, 54.0])  # of the tray's floor, in millimetres
HEIGHT, WALL = 270.0, 20.0
LIGHTING = Lighting((Lamp(bearing(125, 38), np.full(3, 0.6, np.float32), 0.25),), 0.5)
GREEN = paint(0.42, 0.6, 0.38)
WHITE, BLACK = paint(0.12, 0.06, 0.96), paint(0, 0, 0.1)
BODIES = {
    "sea": Body(paint(0.57, 0.75, 0.75), WHITE, "pearl", strength=0.45, rounding=0.14),
    "flame": Body(paint(0.04, 0.85, 0.85), WHITE, "pearl", strength=0.35, rounding=0.14),
    "gold": Body(paint(0.13, 0.75, 0.95), BLACK, rounding=0.14),
    "ivory": Body(paint(0.12, 0.12, 0.92), BLACK, rounding=0.14),
    "leaf": Body(paint(0.33, 0.75, 0.72), BLACK, rounding=0.14),
    "plum": Body(paint(0.77, 0.7, 0.6), WHITE, rounding=0.14),
    "coal": Body(paint(0.6, 0.1, 0.14), WHITE, rounding=0.14),
}
# Each shape's layout, and its width in millimetres.
MAKES = {
    "d4": (Layout(height=1.3, weight=3.4), 17.0),
    "d6": (Layout(height=1.15, weight=3.4, turn=45), 18.0),
    "d8": (Layout(height=1.35, weight=3.4), 18.0),
    "d10": (Layout(height=1.3, weight=3.4), 19.5),
    "d100": (Layout(height=1.3, weight=3.4, turn=90, overhang=1.15), 19.5),
    "d12": (Layout(height=1.15, weight=3.4), 19.5),
    "d20": (Layout(height=1.35, weight=3.4, overhang=1.15), 22.0),
}


def die_of(shape: str, faces: Sequence[str], body: str = "sea", pips: bool = False) -> Die:
    """A die as a shop would sell it, with a 0 for a d10's ten. The tens die's shape is d100."""
    if pips:
        plastic = replace(BODIES[body], ball=0.86, hollow=0.7)
        return Die(solid("d6"), tuple(Pips(int(face)) for face in faces), plastic, width=18)
    designs = tuple("0" if (shape, face) == ("d10", "10") else face for face in faces)
    layout, width = MAKES[shape]
    form = solid("d10" if shape == "d100" else shape)
    return Die(form, designs, BODIES[body], Lettering(), layout, width)


class Stage:
    def __init__(
        self,
        rng: Random,
        width: int = 1280,
        lighting: Lighting = LIGHTING,
        felt_colour: Array = GREEN,
        slant: float = 2,
        ground: Array | None = None,
        walls: bool = True,
        azimuth: float = -65,
    ) -> None:
        """`ground` is a sheet of light in place of the felt. Without walls it is a bare table."""
        self.rng, self.lighting = rng, lighting
        self.dice: list[Placed] = []
        self.sensor = Sensor(noise=1.2)
        size, self.scale = (width, width * 9 // 16), width / 246
        self.lens = Lens.aimed(
            size, self.scale * HEIGHT, HEIGHT * bearing(azimuth, slant), np.zeros(3)
        )

        def sheet(colour: Array, zoom: float, stretch: float, depth: float) -> Array:
            grain = field(rng, "rough", size, zoom, stretch, 0)
            return np.asarray(colour[:, None, None] * np.exp(depth * grain))

        self._empty = Canvas(self.lens, sheet(paint(0.07, 0.5, 0.3), 2, 25, 0.2))
        corners = HALF * np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)])
        felt, wood = (
            sheet(felt_colour, 1, 1, 0.07),
            sheet(paint(0.08, 0.55, 0.62), 2, 20, 0.13),
        )
        floor = felt if ground is None else ground
        if walls:
            draw_tray(self._empty, lighting, corners, WALL, floor, wood)
        else:
            self._empty = Canvas(self.lens, floor)

    @property
    def corners(self) -> list[list[float]]:
        """Of the tray's rim, as a user would mark them."""
        rim = np.array([(x, y, WALL) for x in (-HALF[0], HALF[0]) for y in (-HALF[1], HALF[1])])
        return list(np.clip(self.lens.project(rim) / self.lens.size, 0, 1).tolist())

    def frame(self, moving: Sequence[Placed] = (), hand: Array | None = None) -> Picture:
        """The dice that lie here, with others on the move, and a hand that reaches to a point."""
        canvas = self._empty.copy()
        canvas.draw([*self.dice, *moving], self.lighting)
        if hand is not None:
            tip = self.lens.project(np.append(hand[:2], 10))
            clutter.hand(canvas, np.random.default_rng(1), tip, self.scale, -np.pi / 2)
        return self.sensor.capture(canvas.light, self.rng)

    def landing(self, die: Die, top: int, others: Sequence[Placed] = ()) -> Placed:
        """A free place for a die; in a tray that is too full for that, any place."""
        for _ in range(200):
            x, y = self.rng.uniform(-HALF + 14, HALF - 14)
            placed = Placed.resting(die, top, x, y, self.rng.uniform(0, 360))
            if not any(placed.overlaps(other) for other in (*self.dice, *others)):
                break
        return placed

    def throw(
        self, ends: Sequence[Placed], frames: int = 12, hand: bool = False
    ) -> Iterator[Picture]:
        """Dice tumble in from the left, and end as given. The hand may be seen as it withdraws."""
        starts = [np.array([-HALF[0], self.rng.uniform(-30, 30), 0]) for _ in ends]
        spins = [self.rng.uniform(400, 700) for _ in ends]
        for frame in range(frames):
            left = (1 - frame / frames) ** 2
            moving = []
            for end, start, spin in zip(ends, starts, spins, strict=True):
                way = (start - end.position) * (1, 1, 0)
                rotation = turned(np.cross((0, 0, 1), way), spin * left) @ end.rotation
                hop = (0, 0, 25 * left * abs(np.sin(left * 9)))
                moving.append(Placed(end.die, rotation, end.position + way * left + hop))
            yield self.frame(moving, np.array([-70, 90 * left - 80]) if hand else None)
        self.dice += ends
        yield self.frame()

    def reach(self, *points: Sequence[float], carrying: Placed | None = None) -> Iterator[Picture]:
        """A hand moves through points of the floor, perhaps with a die at its fingertips."""
        for start, end in pairwise(points):
            for point in np.linspace(start, end, 4):
                moved = [carrying.moved(np.append(point - points[0], 0))] if carrying else []
                yield self.frame(moved, point)

    def nudge(self, index: int, by: float) -> Iterator[Picture]:
        """A hand comes from the near side, and pushes one die so many millimetres away."""
        x, y, _ = self.dice[index].position
        yield from self.reach((x, -70), (x, y - 9))
        die = self.dice.pop(index)
        yield from self.reach((x, y - 9), (x, y - 9 + by), carrying=die)
        self.dice.insert(index, die.moved(np.array([0, by, 0])))
        yield from self.reach((x, y - 9 + by), (x, -95))

    def grab(self, frames: int) -> Iterator[Picture]:
        """A hand's shadow crosses the dice for so many frames, and then the hand takes them."""
        x = self.rng.uniform(-60, 60)
        for y in np.linspace(-HALF[1], HALF[1], frames):
            hand = np.array([x, y - 2 * HALF[1] + 10]) if y > 0 else None
            yield self._shaded(self.frame(hand=hand), np.array([x, y, 0]))
        yield from self.clear()

    def _shaded(self, picture: Picture, tip: Array) -> Picture:
        ends = self.lens.project(np.array([tip, tip - (0, 120, 0)])) / 16
        light = np.full((*(np.array(picture.shape[:2]) // 16), 3), 255, np.uint8)
        start, end = ends.astype(int).tolist()
        cv2.line(light, start, end, (150, 150, 150), round(4.5 * self.scale))
        soft = cv2.resize(cv2.GaussianBlur(light, (0, 0), self.scale / 4), self.lens.size)
        return cv2.multiply(picture, soft, scale=1 / 255)

    def clear(self) -> Iterator[Picture]:
        """A hand reaches in, and sweeps up the dice from left to right."""
        x = 0
        self.dice.sort(key=lambda die: die.position[0])
        while self.dice:
            x, y, _ = self.dice[0].position
            yield self.frame(hand=np.array([x, y + 20]))
            del self.dice[0]
        yield self.frame(hand=np.array([x, -50]))
        yield self.frame()
