"""The shapes of dice, as convex solids whose faces are all one unit from the centre."""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, product

import numpy as np

from faceup.arrays import Array

GOLDEN = (1 + 5**0.5) / 2
# A d10's faces lean this far towards its poles, which sets neighbours 52° apart.
USUAL_D10_LEAN = 42


@dataclass(frozen=True, eq=False)
class Solid:
    shape: str
    normals: Array  # (faces, 3)
    corners: Array  # (corners, 3)
    tips: Array  # (faces, 3): the corner of each face that its numeral usually points at
    centres: Array  # (faces, 3): where a numeral usually sits
    room: float  # radius of the circle that fits on a face
    width: float  # diameter of a disc as large as the outline seen from above

    @property
    def ups(self) -> Array:
        """The direction that points up for each result. A d4's result is a corner, not a face."""
        return -self.normals if self.shape == "d4" else self.normals

    @property
    def reach(self) -> float:
        """From the centre to the farthest corner."""
        return float(np.linalg.norm(self.corners, axis=1).max())


def unit(vectors: Array) -> Array:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=-1, keepdims=True))


@cache
def solid(shape: str, lean: int = USUAL_D10_LEAN) -> Solid:
    normals = unit(_normals(shape, lean))
    corners = _corners(normals)
    tips, centres, area = [], [], 0.0
    for normal in normals:
        ring = corners[np.abs(corners @ normal - 1) < 1e-4]
        tip = ring[np.argmax(np.abs(ring[:, 2]))]  # on a d10, the pole
        across = np.cross(normal, unit(tip - normal))
        ring = ring[np.argsort(np.arctan2(ring @ across, (ring - normal) @ unit(tip - normal)))]
        face_area = abs(np.cross(ring, np.roll(ring, 1, axis=0)).sum(axis=0) @ normal) / 2
        area += face_area * max(0.0, normal @ normals[0])
        blunt = ring[np.argmin(ring @ (tip - normal))]
        tips.append(tip)
        centres.append(blunt + 0.36 * (tip - blunt) if shape == "d10" else normal)
    cosines = np.clip(normals[1:] @ normals[0], -0.999, 0.999)
    room = np.min((1 - normals[1:] @ centres[0]) / np.sqrt(1 - cosines**2))
    if shape == "d4":
        area = face_area
    width = 2 * (area / np.pi) ** 0.5
    return Solid(shape, normals, corners, np.array(tips), np.array(centres), room, width)


@cache
def surface(shape: Solid, ball: float) -> Array:
    """Points that outline a solid whose corners are cut off by a ball, `ball` of its reach."""
    if ball >= 1:
        return shape.corners
    steps = np.arange(700)
    z, turn = 1 - (2 * steps + 1) / len(steps), steps * 2 * np.pi / GOLDEN
    ways = np.column_stack([np.cos(turn), np.sin(turn), z / np.sqrt(1 - z * z)])
    pairs = np.array(list(combinations(shape.corners, 2)))
    along = np.linspace(0, 1, 24)[:, None, None]
    edges = (pairs[:, 0] * along + pairs[:, 1] * (1 - along)).reshape(-1, 3)
    ways = unit(np.vstack([ways, edges]))
    lengths, radius = 1 / (ways @ shape.normals.T).max(axis=1), ball * shape.reach
    outer = lengths > 0.9 * radius
    uncut = shape.corners[np.linalg.norm(shape.corners, axis=1) <= radius]  # a d10's blunt ones
    return np.vstack([ways[outer] * np.minimum(lengths[outer], radius)[:, None], uncut])


def _normals(shape: str, lean: int) -> Array:
    cube = np.array(list(product((1.0, -1.0), repeat=3)))

    def cyclic(a: float, b: float) -> Array:
        signs = product((1, -1), repeat=2)
        return np.array([np.roll((0, s * a, t * b), k) for s, t in signs for k in range(3)])

    if shape == "d10":
        turn, rise = np.radians(36 * np.arange(10)), np.radians(lean) * (-1) ** np.arange(10)
        return np.stack([np.cos(turn) * np.cos(rise), np.sin(turn) * np.cos(rise), np.sin(rise)], 1)
    others: dict[str, Array] = {
        "d4": cube[cube.prod(axis=1) > 0],
        "d6": np.vstack([np.eye(3), -np.eye(3)]),
        "d8": cube,
        "d12": cyclic(1, GOLDEN),
        "d20": np.vstack([cube, cyclic(1 / GOLDEN, GOLDEN)]),
    }
    return others[shape]


def _corners(normals: Array) -> Array:
    triples = normals[np.array(list(combinations(range(len(normals)), 3)))]
    triples = triples[np.abs(np.linalg.det(triples)) > 1e-6]
    points = np.linalg.solve(triples, np.ones((len(triples), 3, 1)))[..., 0]
    points = points[(points @ normals.T).max(axis=1) < 1 + 1e-6]
    return np.unique(points.round(6) + 0.0, axis=0)
