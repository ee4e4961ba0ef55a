"""Rotations and the pinhole camera. The floor is z = 0, z is up, and lengths are millimetres."""

from dataclasses import dataclass

import cv2
import numpy as np

from faceup.arrays import Array
from faceup.simulator.solids import unit

UP = np.array([0.0, 0.0, 1.0])


def turned(axis: Array, degrees: float) -> Array:
    return np.asarray(cv2.Rodrigues(unit(axis) * np.radians(degrees))[0])


def carrying(start: Array, end: Array) -> Array:
    """The least rotation that takes one unit vector to another."""
    axis = np.cross(start, end)
    if np.linalg.norm(axis) < 1e-8:
        if start @ end > 0:
            return np.eye(3)
        axis = np.cross(start, (0.3, 0.5, 0.8))
    return turned(axis, np.degrees(np.arccos(np.clip(start @ end, -1, 1))))


def bearing(degrees: float, tilt: float = 90) -> Array:
    """The unit vector that is `tilt` degrees from straight up, towards a compass bearing."""
    a, t = np.radians(degrees), np.radians(tilt)
    return np.array([np.cos(a) * np.sin(t), np.sin(a) * np.sin(t), np.cos(t)])


@dataclass(frozen=True, eq=False)
class Lens:
    size: tuple[int, int]  # width, height
    focal: float  # in pixels
    position: Array
    axes: Array  # rows: the picture's right, its down, and the line of sight

    @classmethod
    def aimed(cls, size: tuple[int, int], focal: float, position: Array, at: Array) -> "Lens":
        overhead = np.diag([1.0, -1.0, -1.0])
        return cls(size, focal, position, overhead @ carrying(-UP, unit(at - position)).T)

    @property
    def middle(self) -> Array:
        return np.asarray((np.array(self.size) - 1) / 2)

    def project(self, points: Array) -> Array:
        """(..., 3) points to (..., 2) pixels."""
        seen = (points - self.position) @ self.axes.T
        return np.asarray(seen[..., :2] / np.maximum(seen[..., 2:], 1) * self.focal + self.middle)

    def scale(self, point: Array) -> float:
        """Pixels to a millimetre at a point."""
        return float(self.focal / ((point - self.position) @ self.axes[2]))

    def rays(self, rows: slice, columns: slice) -> Array:
        """(3, pixels) unit directions through a window of the picture."""
        rays = np.ones((3, rows.stop - rows.start, columns.stop - columns.start), np.float32)
        rays[0] = (np.arange(columns.start, columns.stop) - self.middle[0]) / self.focal
        rays[1] = (np.arange(rows.start, rows.stop)[:, None] - self.middle[1]) / self.focal
        flat = rays.reshape(3, -1)
        return np.asarray(self.axes.T.astype(np.float32) @ flat / np.sqrt((flat**2).sum(axis=0)))

    def facing(self, point: Array, direction: Array) -> Array:
        """(..., 3) directions as (right, down, towards the camera), along the ray to a point."""
        ray = self.axes @ unit(point - self.position)
        return np.asarray(direction @ (carrying(ray, UP) @ self.axes).T * (1, 1, -1))
