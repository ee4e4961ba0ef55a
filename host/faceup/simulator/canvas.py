"""A picture in the making: linear light, on to which dice and their shadows are drawn."""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from faceup.arrays import Array
from faceup.simulator.dice import Placed
from faceup.simulator.shading import Lighting, shade
from faceup.simulator.solids import unit
from faceup.simulator.space import Lens

NOBODY = -1


class Canvas:
    def __init__(self, lens: Lens, light: Array) -> None:
        self.lens = lens
        self.light = light  # (3, height, width)
        self.owner = np.full(light.shape[1:], NOBODY, np.int8)  # which die each pixel shows
        self.glare = np.zeros(light.shape[1:], np.float32)

    def copy(self) -> "Canvas":
        return Canvas(self.lens, self.light.copy())

    def window(self, points: Array, margin: float) -> tuple[slice, slice] | None:
        """The rows and columns around some (n, 2) points, unless they are out of the picture."""
        left, top = np.maximum(points.min(axis=0) - margin, 0).astype(int)
        right, bottom = np.minimum(points.max(axis=0) + margin + 2, self.lens.size).astype(int)
        if right - left < 2 or bottom - top < 2:
            return None
        return slice(top, bottom), slice(left, right)

    def cover(self, outline: Array, blur: float = 0) -> tuple[slice, slice, Array] | None:
        """A window, and how much of each of its pixels a polygon covers."""
        window = self.window(outline, 2.5 * blur + 1)
        if window is None:
            return None
        rows, columns = window
        size = (columns.stop - columns.start, rows.stop - rows.start)
        # Wide blurs are done small, which is much quicker and looks the same.
        shrink = max(1.0, blur / 1.5)
        small = [max(2, round(side / shrink)) for side in size]
        mask = np.zeros(small[::-1], np.uint8)
        points = (outline - (columns.start, rows.start) + 0.5) * small / size - 0.5
        fixed = (np.clip(points, -2e4, 2e4) * 16).astype(np.int32)
        cv2.fillPoly(mask, [fixed], 255, cv2.LINE_AA, shift=4)
        amount: Array = mask.astype(np.float32) / 255
        if blur:
            amount = cv2.resize(cv2.GaussianBlur(amount, (0, 0), blur / shrink), size)
        return rows, columns, amount

    def darken(self, outline: Array, blur: float, loss: Array) -> None:
        if covered := self.cover(outline, blur):
            rows, columns, amount = covered
            self.light[:, rows, columns] *= 1 - loss.astype(np.float32)[:, None, None] * amount

    def fill(self, outline: Array, colour: Array, blur: float = 0) -> None:
        """Paint a polygon with one colour, or from a whole (3, height, width) sheet."""
        if covered := self.cover(outline, blur):
            rows, columns, amount = covered
            over = colour[:, None, None] if colour.ndim == 1 else colour[:, rows, columns]
            self.paste(rows, columns, over, amount)

    def paste(
        self, rows: slice, columns: slice, colour: Array, amount: Array, owner: int = NOBODY
    ) -> None:
        place = self.light[:, rows, columns]
        place += (colour - place) * amount
        self.owner[rows, columns][amount > 0.5] = owner

    def draw(self, dice: Sequence[Placed], lighting: Lighting) -> None:
        floor = self.light[:, ::16, ::16].mean(axis=(1, 2))
        for placed in dice:
            self._shadow(placed, lighting)
        distances = [np.linalg.norm(each.position - self.lens.position) for each in dice]
        for index in np.argsort(distances)[::-1]:
            if covered := self.cover(outline_of(dice[index], self.lens)):
                rows, columns, amount = covered
                colour, glare = shade(dice[index], self.lens, lighting, floor, rows, columns)
                self.paste(rows, columns, colour, amount * amount, index)
                self.glare[rows, columns] += (glare - self.glare[rows, columns]) * amount

    def _shadow(self, placed: Placed, lighting: Lighting) -> None:
        die = placed.die
        corners = placed.on_table(die.surface * (1 - die.body.rounding / 3))
        pixels = self.lens.scale(placed.position) * die.width
        total = lighting.ambient + sum(lamp.colour * lamp.direction[2] for lamp in lighting.lamps)
        passed = 1 - die.body.clarity * np.sqrt(die.body.colour) * 0.9
        for lamp in lighting.lamps:
            fallen = corners - corners[:, 2:] * lamp.direction / lamp.direction[2]
            loss = lamp.colour * lamp.direction[2] / total * passed
            self.darken(_hull(self.lens.project(fallen)), 0.6 + pixels * lamp.size * 0.35, loss)
        under = _hull(self.lens.project(corners * (1, 1, 0)))
        self.darken(under, pixels * 0.14, 0.5 * lighting.occlusion * passed)
        # The least light reaches the crack around the face that it lies on.
        foot = corners[corners[:, 2] < corners[:, 2].min() + 0.1 * die.width]
        if foot[0, 2] < 0.25 * die.width and len(foot) > 2:
            crack = _hull(self.lens.project(foot * (1, 1, 0)))
            self.darken(crack, pixels * 0.05, 0.75 * lighting.occlusion * passed)


def outline_of(placed: Placed, lens: Lens) -> Array:
    """A die's (n, 2) outline in the picture: a smaller solid, grown by a ball to round it."""
    rounding = placed.die.body.rounding
    core = _hull(lens.project(placed.on_table(placed.die.surface * (1 - rounding))))
    ball = _circle() * rounding * placed.die.radius * lens.scale(placed.position)
    return _hull((core[:, None] + ball).reshape(-1, 2))


def _hull(points: Array) -> Array:
    return cv2.convexHull(points.astype(np.float32))[:, 0]


@cache
def _circle() -> Array:
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    return unit(np.stack([np.cos(turns), np.sin(turns)], axis=1))
