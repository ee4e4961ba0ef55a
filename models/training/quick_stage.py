"""A stage for long benchmarks. Still frames are drawn whole, and once; what moves is drawn small.

A real camera smears what moves, and the reader never looks at such a frame.
"""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property, lru_cache

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.simulator import clutter
from faceup.simulator.canvas import Canvas
from faceup.simulator.dice import Placed
from faceup.simulator.sensor import Sensor
from faceup.simulator.shading import Lighting
from faceup.simulator.stage import Stage

SHRINK = 4
FAINT = 2  # of 255; so faint a change is not drawn


class Layer:
    """The tray with the dice that lie in it. When dice are added, only they are drawn."""

    def __init__(self, empty: Canvas, lighting: Lighting) -> None:
        self._empty, self._lighting = empty, lighting
        self.dice: list[Placed] = []
        self.canvas = empty

    def lay(self, dice: Sequence[Placed]) -> bool:
        """Whether that changed anything."""
        new = [die for die in dice if all(die is not old for old in self.dice)]
        if len(dice) - len(new) < len(self.dice) or any(map(self._may_be_hidden, new)):
            self.canvas, new = self._empty, list(dice)
        elif not new:
            return False
        self.canvas, self.dice = self.canvas.copy(), list(dice)
        self.canvas.draw(new, self._lighting)
        return True

    def _may_be_hidden(self, die: Placed) -> bool:
        camera = self._empty.lens.position
        return any(
            math.dist(old.position, die.position) < old.die.width + die.die.width
            and math.dist(old.position, camera) < math.dist(die.position, camera)
            for old in self.dice
        )


class QuickStage(Stage):
    filmed = True  # False for a frame that nobody will see, which is then not drawn
    _sensor: Sensor | None = None  # that took `_stills`
    _stills: list[Picture]
    _small_still: Picture

    def frame(self, moving: Sequence[Placed] = (), hand: Array | None = None) -> Picture:
        still = not moving and hand is None
        if self.filmed and ((still and self._whole.lay(self.dice)) or self.sensor != self._sensor):
            self._capture()
        self._stills.reverse()  # two take turns, so that there is noise between frames
        if still or not self.filmed:
            return self._stills[0]
        small = self._small_frame(self.dice, moving, hand)
        differs = cv2.cvtColor(cv2.absdiff(small, self._small_still), cv2.COLOR_BGR2GRAY) > FAINT
        mask = cv2.dilate(differs.view(np.uint8), np.ones((3, 3), np.uint8))
        mask = cv2.resize(mask, self.lens.size, interpolation=cv2.INTER_NEAREST)
        return cv2.copyTo(cv2.resize(small, self.lens.size), mask, self._stills[0].copy())

    def held(self, hand: Array) -> Picture:
        """A hand that keeps still is read like any other rest, so it is drawn whole."""
        filmed, self.filmed = self.filmed, True
        self.frame()
        self.filmed = filmed
        return self.sensor.capture(self._with_hand(self._whole.canvas.copy(), hand), self._grain)

    @cached_property
    def _grain(self) -> np.random.Generator:
        """Apart from `rng`, so that what happens does not depend on which frames are drawn."""
        return np.random.default_rng(0)

    @cached_property
    def _whole(self) -> Layer:
        return Layer(self._empty, self.lighting)

    @cached_property
    def _small(self) -> Layer:
        size = (self.lens.size[0] // SHRINK, self.lens.size[1] // SHRINK)
        planes = [cv2.resize(p, size, interpolation=cv2.INTER_AREA) for p in self._empty.light]
        lens = replace(self.lens, size=size, focal=self.lens.focal / SHRINK)
        return Layer(Canvas(lens, np.array(planes)), self.lighting)

    def _capture(self) -> None:
        sensor = self._sensor = self.sensor
        clean = replace(sensor, noise=0).capture(self._whole.canvas.light, self._grain)
        strength = sensor.noise * (1 + sensor.sharpening)
        self._stills = [
            cv2.add(clean, noise, dtype=cv2.CV_8U) for noise in _noises(clean.shape, strength)
        ]
        self._small_still = self._small_frame(self._whole.dice, (), None)

    def _small_frame(
        self, lying: Sequence[Placed], moving: Sequence[Placed], hand: Array | None
    ) -> Picture:
        self._small.lay(lying)
        canvas = self._small.canvas.copy()
        canvas.draw(moving, self.lighting)
        plain = replace(self.sensor, blur=self.sensor.blur / SHRINK, noise=0, sharpening=0)
        return plain.capture(self._with_hand(canvas, hand), self._grain)

    def _with_hand(self, canvas: Canvas, hand: Array | None) -> Array:
        if hand is not None:
            tip = canvas.lens.project(np.append(hand[:2], 10))
            scale = self.scale * canvas.lens.focal / self.lens.focal
            clutter.hand(canvas, np.random.default_rng(1), tip, scale, -np.pi / 2)
        return canvas.light


@lru_cache(maxsize=1)
def _noises(shape: tuple[int, ...], strength: float) -> Array:
    noise = np.random.default_rng(0).standard_normal((2, *shape), np.float32)
    return np.asarray((noise * strength).round(), np.int8)
