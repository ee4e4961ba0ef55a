"""Is this the same die, lying as it did? Frames and lessons both ask it here."""

import math

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.reading.sighting import Sighting

Place = tuple[float, float, float]  # a die's x, y and width
SAME_PLACE = 0.25  # in die widths
PATCH = 20  # pixels across a die's place
PARTS = (1, 0.65)  # of its width: with its outline, and its face alone
# Correlations: of a die that has not been lost from view; and of one that may have a twin.
FOLLOWED, SAME = 0.8, 0.94


class Appearance:
    """How a die looks where it lies, whatever the light and focus."""

    def __init__(self, picture: Picture, place: Place) -> None:
        self._place = place
        self._patterns = self._in(picture)

    def is_in(self, picture: Picture, least: float = SAME) -> bool:
        """Whether another picture from the same camera shows it just so."""
        return self.matches(Appearance(picture, self._place), least)

    def matches(self, other: "Appearance", least: float = SAME) -> bool:
        return all(a @ b > least for a, b in zip(self._patterns, other._patterns, strict=True))

    def _in(self, picture: Picture) -> list[Array]:
        x, y, width = self._place
        return [_pattern(picture, x, y, width * part) for part in PARTS]


def unmoved(seen: Sighting, earlier: Sighting) -> bool:
    """A die that was turned where it lay has moved."""
    spot = earlier.pose.spot
    place = (spot.x, spot.y, spot.width)
    if math.dist(place[:2], (seen.pose.spot.x, seen.pose.spot.y)) >= SAME_PLACE * spot.width:
        return False
    return _in_close_up(seen, place).matches(_in_close_up(earlier, place))


def likeness(now: Picture, before: Picture, x: float, y: float, width: float) -> float:
    """Of one place in two pictures, from -1 to 1."""
    return float(_pattern(now, x, y, width) @ _pattern(before, x, y, width))


def _in_close_up(seen: Sighting, place: Place) -> Appearance:
    pose = seen.pose
    zoom = pose.width / pose.spot.width
    x, y = pose.centre + np.subtract(place[:2], (pose.spot.x, pose.spot.y)) * zoom
    return Appearance(pose.close_up, (x, y, place[2] * zoom))


def _pattern(picture: Picture, x: float, y: float, width: float) -> Array:
    """A unit vector of the details, of about a numeral's size, that are at a place."""
    side = max(2, round(1.1 * width))
    patch = cv2.getRectSubPix(picture, (side, side), (float(x), float(y)))
    small = cv2.resize(patch, (PATCH, PATCH), interpolation=cv2.INTER_AREA).astype(np.float32)
    small = np.log(small + 32)  # so that a shadow adds to it, and does not scale it
    details = (cv2.GaussianBlur(small, (0, 0), 1) - cv2.GaussianBlur(small, (0, 0), 3)).ravel()
    return np.asarray(details / (np.linalg.norm(details) + 1e-6))
