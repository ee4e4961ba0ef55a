"""The part of the picture that is the tray, and the camera's pose as its corners tell it."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.errors import FaceupError

Corners = Sequence[Sequence[float]]  # four of x and y, as shares of the picture's size
LEAST_SHARE = 0.02
FOCAL_RANGE = (0.55, 2.5)


def ordered(corners: Corners) -> tuple[tuple[float, float], ...]:
    """Corners that were marked in any order, in order around the tray."""
    try:
        points = np.array(corners, np.float32).reshape(4, 2)
    except (TypeError, ValueError) as error:
        raise FaceupError("A tray has four corners, each with an x and a y.") from error
    if not ((points >= 0) & (points <= 1)).all():
        raise FaceupError("Each corner of the tray must be inside the picture.")
    hull = cv2.convexHull(points)[:, 0]
    if len(hull) < 4 or cv2.contourArea(hull) < LEAST_SHARE:
        raise FaceupError("Those four points don't outline a tray. Put one on each of its corners.")
    return tuple((round(float(x), 4), round(float(y), 4)) for x, y in hull)


@dataclass(frozen=True)
class Area:
    size: tuple[int, int]  # of the whole picture: width, height
    corners: tuple[tuple[float, float], ...] | None = None  # None takes the whole picture

    @classmethod
    def of(cls, picture: Picture, corners: Corners | None = None) -> "Area":
        return cls((picture.shape[1], picture.shape[0]), ordered(corners) if corners else None)

    @cached_property
    def outline(self) -> Array:
        return np.asarray(np.array(self.corners or ((0, 0), (1, 0), (1, 1), (0, 1))) * self.size)

    @cached_property
    def origin(self) -> Array:
        """Where the cut picture starts in the whole one."""
        return np.asarray(self.outline.min(axis=0), int)

    def cut(self, picture: Picture) -> Picture:
        """The tray alone. All else is painted over, so that it is never read, shown or stored."""
        return self._blanked(self.boxed(picture).copy()) if self.corners else picture

    def outside(self, shape: tuple[int, ...]) -> Array:
        """A 0/1 mask for the cut picture, at any scale."""
        mask = np.full(shape[:2], int(bool(self.corners)), np.uint8)
        scale = shape[1] / np.ptp(self.outline[:, 0])
        cv2.fillConvexPoly(mask, ((self.outline - self.origin) * scale).round().astype(np.int32), 0)
        return mask

    def to_edge(self, x: float, y: float) -> float:
        """From a pixel of the cut picture."""
        outline = (self.outline - self.origin).astype(np.float32)
        return float(cv2.pointPolygonTest(outline, (x, y), True))

    @cached_property
    def focal(self) -> float | None:
        """In pixels. A rectangle gives it away only when both pairs of its sides converge."""
        across, down = self._vanishing_points
        if min(abs(across[2]), abs(down[2])) * max(self.size) < 0.12:
            return None
        square = -(across[:2] @ down[:2]) / (across[2] * down[2])
        low, high = np.array(FOCAL_RANGE) * max(self.size)
        return float(np.sqrt(square)) if low**2 < square < high**2 else None

    def up(self, focals: Array) -> Array:
        """The table's (n, 3) upward direction in the camera's axes, for each focal length."""
        horizon = np.cross(*self._vanishing_points)
        ups = np.column_stack([horizon[:2] * focals[:, None], np.full(len(focals), horizon[2])])
        return np.asarray(-np.sign(horizon[2]) * ups / np.linalg.norm(ups, axis=1, keepdims=True))

    @cached_property
    def _vanishing_points(self) -> tuple[Array, Array]:
        a, b, c, d = np.column_stack([self.outline - np.array(self.size) / 2, np.ones(4)])
        points = np.cross(np.cross(a, b), np.cross(d, c)), np.cross(np.cross(a, d), np.cross(b, c))
        across, down = (point / np.linalg.norm(point[:2]) for point in points)
        return across, down

    def boxed(self, picture: Picture) -> Picture:
        (left, top), (right, bottom) = self.origin, self.outline.max(axis=0).astype(int)
        return picture[top : max(bottom, top + 1), left : max(right, left + 1)]

    def _blanked(self, picture: Picture) -> Picture:
        # With the tray's own mean colour, which follows the exposure as the tray does.
        outside = self.outside(picture.shape)
        colour = cv2.mean(picture, 1 - outside)[:3]
        flat = cv2.rectangle(np.empty_like(picture), (0, 0), picture.shape[1::-1], colour, -1)
        return cv2.copyTo(flat, outside, picture)
