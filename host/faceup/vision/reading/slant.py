"""Which way is up, as a chance for each camera of a grid.

A camera is its focal length, and the table's up in its axes: right, down and towards the camera.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from faceup.arrays import Array
from faceup.errors import FaceupError
from faceup.vision.area import Area

STEEPEST = 55  # degrees at which dice are still read well
KNOWN = 9  # degrees of doubt within which it is known which way is up
FOCALS = np.array([0.65, 0.85, 1.1, 1.55, 2.6])  # against the picture's longer side
STEP, REACH = 3.5, 66  # of the grid, in degrees
# How often a camera is fixed over the table, held over it, propped upright, or turned any way.
OVERHEAD, HELD, PROPPED, TURNED = 0.52, 0.16, 0.27, 0.05
MISLEADING = 0.02  # the odds that a tray's corners are simply wrong
SENSOR_WRONG = 0.005  # the chance that a sensor or a memory is
MOVED = 0.0005  # the chance that the camera has moved unnoticed between two throws


def _grid() -> Array:
    steps = np.arange(-19, 20) * STEP
    leans = np.stack(np.meshgrid(steps, steps), axis=-1).reshape(-1, 2)
    return np.asarray(leans[np.hypot(*leans.T) <= REACH])


LEANS = _grid()  # (cameras, 2) degrees by which up leans to the picture's right and bottom


def up_of(leans: Array) -> Array:
    """(..., 3) unit vectors, from (..., 2) degrees."""
    angle = np.radians(np.linalg.norm(leans, axis=-1, keepdims=True))
    return np.concatenate([np.radians(leans) * np.sinc(angle / np.pi), np.cos(angle)], axis=-1)


UPS = up_of(LEANS).astype(np.float32)


@dataclass(frozen=True, eq=False)
class Slant:
    """What is known of one camera. Every way to learn something gives a new one."""

    chances: Array  # (FOCALS, LEANS), adding up to 1

    @classmethod
    @cache
    def unknown(cls) -> "Slant":
        x, y = LEANS.T
        slant, bearing = np.hypot(x, y) + 1, np.degrees(np.arctan2(x, -y))
        steep = 1 / (1 + np.exp((slant - STEEPEST - 2) / 2.5)) / np.maximum(slant, 15)
        parts = (
            (OVERHEAD, _around((0, 0), 7)),
            (HELD, _around((0, -10), 13)),
            (PROPPED, steep * (slant > 15) * np.exp(-(bearing**2) / (2 * 14**2))),
            (TURNED, steep),
        )
        leans = np.sum([share * part / part.sum() for share, part in parts], axis=0)
        return cls(_normal(np.tile(leans, (len(FOCALS), 1))))

    @classmethod
    def given(cls, degrees: float | None) -> "Slant | None":
        """A user's word for it, with the table's far side at the top of the picture."""
        if degrees is None:
            return None
        if isinstance(degrees, bool) or not isinstance(degrees, int | float):
            raise FaceupError(f"The slant must be a number, not {type(degrees).__name__}.")
        if not 0 <= degrees <= 60:
            raise FaceupError("The slant is from 0 degrees, which is straight down, to 60.")
        x, y = LEANS.T
        leans = np.exp(-((x / (4 + degrees / 6)) ** 2 + ((y + degrees) / 4) ** 2) / 2)
        return cls(_normal(np.tile(leans, (len(FOCALS), 1))))

    @property
    def lean(self) -> tuple[float, float]:
        x, y = self.chances.sum(axis=0) @ LEANS
        return float(x), float(y)

    @property
    def doubt(self) -> float:
        """In degrees."""
        return float(np.sqrt(self.chances.sum(axis=0) @ ((LEANS - self.lean) ** 2).sum(axis=1)))

    def near(self, lean: Sequence[float], doubt: float = 3) -> "Slant":
        """With what a gravity sensor says, or what was remembered."""
        told = _normal(np.tile(_around(lean, doubt) + 1e-12, (len(FOCALS), 1)))
        # However seldom a camera stands so, this one does. Other evidence narrows it further.
        agreed = _normal(told * (self.chances / self.unknown().chances + MISLEADING))
        return Slant((1 - SENSOR_WRONG) * agreed + SENSOR_WRONG * self.chances)

    def with_tray(self, area: Area, misleading: float = MISLEADING) -> "Slant":
        """With what the corners of a rectangular tray say, if there are any."""
        if not area.corners:
            return self
        focals = FOCALS * max(area.size)
        ups = area.up(focals) * (1, 1, -1)
        says = np.exp((ups @ UPS.T - 1) / np.radians(4) ** 2)
        if area.focal:
            says *= np.exp(-(np.log(focals / area.focal) ** 2) / (2 * 0.3**2))[:, None]
        return Slant(_normal(self.chances * (says / (says.mean() + 1e-30) + misleading)))

    def with_dice(self, likelihood: Array) -> "Slant":
        known = _normal(self.chances * likelihood)
        return Slant((1 - MOVED) * known + MOVED * self.unknown().chances)


def _around(lean: Sequence[float], doubt: float) -> Array:
    return np.asarray(np.exp(-((LEANS - lean) ** 2).sum(axis=1) / (2 * doubt**2)))


def _normal(chances: Array) -> Array:
    return np.asarray(chances / chances.sum(), np.float32)
