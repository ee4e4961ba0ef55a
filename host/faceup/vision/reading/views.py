"""The small pictures that the networks see. Training and reading cut them with the same code."""

import math
from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from faceup.arrays import Array, Picture

CLOSE_UP = 1.9  # die widths a side
WIDEST_DIE = 112  # in a close-up
DIE_VIEW = 64
DIE_VIEW_DIE = 47
FACE_VIEW = 48
FACE_VIEW_DIE = 70
# These shapes have far larger or smaller faces than the rest, for their width.
FACE_ZOOM = {"d6": 0.68, "d20": 1.3}
# A side of a d4 in its view: its height and base in pixels, and where the middle is on its height.
D4_HEIGHT, D4_BASE, D4_MIDDLE = 57, 66, 0.41
D4_TIP, D4_TIP_ZOOM = 12, 0.6  # from there up to the design at its tip, and that design's scale
LEAST_D4_SIDE = 0.05  # of the die's width squared; a thinner side can't be read
RINGS, SPOKES = 20, 96
MIRROR = np.diag([-1.0, 1.0])


def close_up(picture: Picture, x: float, y: float, width: float) -> tuple[Picture, Array, int]:
    """A die and its surroundings; the pixel (x, y) in that; and by how much it was shrunk."""
    # Averaging whole pixels is many times quicker than any other way down.
    shrink, reach = int(width / WIDEST_DIE) + 1, width * CLOSE_UP / 2
    spans = []
    for place, size in zip((x, y), picture.shape[1::-1], strict=True):
        start = int(min(max(place - reach, 0), max(size - shrink, 0)))
        spans.append((start, max(int(min(size, place + reach + 1) - start) // shrink, 1)))
    (left, columns), (top, rows) = spans
    part = picture[top : top + rows * shrink, left : left + columns * shrink]
    part = cv2.resize(part, (columns, rows), interpolation=cv2.INTER_AREA)
    return part, (np.array([x - left, y - top]) - (shrink - 1) / 2) / shrink, shrink


def rotation(radians: float) -> Array:
    """Clockwise, as pictures have y downwards."""
    c, s = math.cos(radians), math.sin(radians)
    return np.array([[c, -s], [s, c]])


def die_axes(width: float, turn: float) -> Array:
    """The (2, 2) map from a die's view to its close-up."""
    return rotation(turn) * (width / DIE_VIEW_DIE)


def face_axes(width: float, normal: Array, shape: str) -> Array:
    """The (2, 2) map from a face, seen square on, to the close-up in which it slants."""
    (x, y, z), scale = normal.tolist(), width / FACE_VIEW_DIE / FACE_ZOOM.get(shape, 1)
    slant = np.array([[1 + z - x * x, -x * y], [-x * y, 1 + z - y * y]])
    return np.asarray(slant * (scale / (1 + z)))


def d4_sides(tip: Array, others: Array, width: float) -> list[tuple[Array, Array]]:
    """The centre and axes of each side of a d4 that faces the camera, upright, the largest first.

    `others` are the (n, 2) corners that can be seen besides the tip.
    """
    ways = others - tip
    ways = ways[np.argsort(np.arctan2(ways[:, 1], ways[:, 0]))]
    sides = []
    for right, left in zip(ways, np.roll(ways, -1, axis=0), strict=True):
        area = (right[0] * left[1] - right[1] * left[0]) / 2
        if area > LEAST_D4_SIDE * width**2:
            down = (left + right) / 2
            axes = np.column_stack([(right - left) / D4_BASE, down / D4_HEIGHT])
            sides.append((area, (tip + down * (1 - D4_MIDDLE), axes)))
    return [side for _, side in sorted(sides, key=lambda each: -each[0])]


def square_view(picture: Picture, centre: Array, axes: Array, side: int) -> Picture:
    ((a, b), (c, d)), (x, y), middle = axes.tolist(), centre.tolist(), (side - 1) / 2
    if abs(a * d - b * c) > 2.6:  # it would skip pixels
        across, down = (abs(a) + abs(b)) * middle + 3, (abs(c) + abs(d)) * middle + 3
        height, width = picture.shape[:2]
        left, top = int(min(max(x - across, 0), width - 1)), int(min(max(y - down, 0), height - 1))
        part = picture[top : max(int(y + down), top + 1), left : max(int(x + across), left + 1)]
        picture, x, y = cv2.GaussianBlur(part, (3, 3), 0), x - left, y - top
    matrix = np.array([[a, b, x - (a + b) * middle], [c, d, y - (c + d) * middle]])
    flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    return cv2.warpAffine(picture, matrix, (side, side), None, flags, cv2.BORDER_REPLICATE)


def ring_view(picture: Picture, centre: Array, axes: Array) -> Picture:
    """A face unrolled about its centre, so that turning the face only slides the view sideways."""
    where = cv2.transform(_rings(), np.column_stack([axes, centre]))
    return cv2.remap(picture, where, None, cv2.INTER_LINEAR, None, cv2.BORDER_REPLICATE)


def standardised(views: Sequence[Picture]) -> Array:
    """A (views, 3, height, width) batch, each view freed of its mean colour and its contrast."""
    batch = np.stack(views).transpose(0, 3, 1, 2).astype(np.float32, order="C")
    flat = batch.reshape(len(views), 3, -1)
    flat -= np.add.reduce(flat, 2, keepdims=True) / flat.shape[2]
    pixels = batch.reshape(len(views), -1)
    pixels /= np.sqrt(np.vecdot(pixels, pixels) / pixels.shape[1])[:, None] + 4
    return batch


def levelled(pictures: Sequence[Picture]) -> Array:
    """A batch for the finder, which must treat a part of a picture as it treats the whole."""
    batch = np.stack(pictures).transpose(0, 3, 1, 2).astype(np.float32, order="C")
    batch -= 110
    batch *= 1 / 64
    return batch


@cache
def _rings() -> Array:
    radius = np.linspace(1.5, 23, RINGS)[:, None]
    turn = np.arange(SPOKES) * 2 * np.pi / SPOKES
    return np.dstack([radius * np.sin(turn), -radius * np.cos(turn)]).astype(np.float32)
