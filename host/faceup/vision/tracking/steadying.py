"""Tells whether the camera stands still, has been jogged, or has been moved."""

from typing import Literal

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.tracking.frames import Thumbnail, grown

# In a thumbnail's pixels: what is no shift at all, and the most that is undone.
STILL, JOGGED = 0.12, 3.0
MOST_CORNERS, FEWEST_CORNERS, MANY_CORNERS = 60, 6, 20
FAINTEST = 2e-4  # of a corner; fainter ones are noise
MISMATCH = 0.5  # against a corner's own contrast
WINDOW = (11, 11)
SPREAD = 0.08  # the least share of the picture that corners must span to speak for all of it
VETTINGS = 3  # frames; a camera may send one twice
Shift = tuple[float, float]


class Landmarks:
    """The corners in one view of the tray, by which later views are placed."""

    def __init__(self, small: Thumbnail, inside: Array, dice: Array) -> None:
        self._view = _grey(small.detail)
        strength = cv2.cornerMinEigenVal(self._view, 5)
        usable = np.asarray(strength > FAINTEST).view(np.uint8) & ~grown(1 - inside, 4)
        found = cv2.goodFeaturesToTrack(self._view, MOST_CORNERS, 0.01, 5, None, usable, 5)
        self._corners: Array = (
            np.zeros((0, 2), np.float32) if found is None else found.reshape(-1, 2)
        )
        columns, rows = self._corners.astype(int).T
        contrast = cv2.blur(cv2.absdiff(self._view, np.full_like(self._view, 128)), WINDOW)
        self._contrast, self._on_table = contrast[rows, columns] + 1.0, dice[rows, columns] == 0
        self._vetted = 0

    def vet(self, still: Picture) -> None:
        """Drops the corners that a later view of the still tray lacks, as they were only noise."""
        self._vetted += 1
        if self._vetted <= VETTINGS and len(self._corners):
            kept = self._found(still, (0, 0))[0]
            self._corners, self._contrast = self._corners[kept], self._contrast[kept]
            self._on_table = self._on_table[kept]

    def shift(self, small: Picture, last: Shift) -> Shift | Literal["moved"]:
        """Of a view that has not been steadied. Where too little tells, it is as it was."""
        corners = self._corners
        if len(corners) < FEWEST_CORNERS:
            return last
        found, ways = self._found(small, last)
        table = found[self._on_table]
        if len(table) >= MANY_CORNERS and self._spans(self._on_table) > 0.4 and table.mean() < 0.1:
            return "moved"
        # A hand hides corners, and dice roll, but neither moves most of them alike.
        if found.sum() < max(FEWEST_CORNERS, 0.35 * len(corners)) or self._spans(found) < SPREAD:
            return last
        if np.quantile(np.hypot(*ways.T), 0.2) > JOGGED:
            return "moved"
        shift = np.median(ways, axis=0)
        if np.quantile(np.hypot(*(ways - shift).T), 0.6) > 0.3 + 0.5 * np.hypot(*shift):
            return last
        if np.hypot(*shift) < STILL:
            return 0, 0
        return last if np.hypot(*(shift - last)) < STILL else (float(shift[0]), float(shift[1]))

    def _found(self, small: Picture, last: Shift) -> tuple[Array, Array]:
        """Which corners a view has, and the way that each of those has gone."""
        corners = self._corners
        places, status, error = cv2.calcOpticalFlowPyrLK(
            self._view,
            _grey(Thumbnail.of(small).detail),
            corners,
            corners + np.array(last, np.float32),
            winSize=WINDOW,
            maxLevel=3,
            flags=cv2.OPTFLOW_USE_INITIAL_FLOW,
        )
        found = status.ravel() > 0  # the others have no error to give
        found[found] = error.ravel()[found] < MISMATCH * self._contrast[found]
        return found, (places - corners)[found]

    def _spans(self, which: Array) -> float:
        return float(cv2.contourArea(cv2.convexHull(self._corners[which])) / self._view.size)


def bare_view(small: Thumbnail, hidden: Array) -> Array:
    """The details by which a place is known again, without what a mask hides."""
    return np.where(hidden, np.uint8(128), _grey(small.detail))


def _grey(detail: Picture) -> Picture:
    return cv2.cvtColor(detail, cv2.COLOR_BGR2GRAY)
