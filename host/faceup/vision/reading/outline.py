"""Proposes a tray's corners: the largest four-sided figure whose sides all follow edges."""

from functools import cache
from itertools import combinations

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.area import Corners, ordered

SIDE = 400  # pixels along the longer side, as it is searched
EDGE = 2.0  # the least slope of one, in levels of 255 a pixel
MOST_LINES = 28
ALONG, OPPOSITE, SQUARE = np.cos(np.radians([18, 42, 52]))
FOLLOWED = 0.8  # the share of each side, as dice and fingers may lie across it
LEAST_SHARE = 0.2
MARGIN = 1.04  # the top of a die that leans on the wall is seen beyond the floor


def proposed(picture: Picture) -> Corners | None:
    """None where no tray stands out, as on a bare table."""
    scale = SIDE / max(picture.shape[:2])
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    size = np.array(small.shape[1::-1])
    slopes = _slopes(small)
    lines = _lines(slopes)
    pairs = [
        (a, b) for a, b in combinations(range(len(lines)), 2) if _cosine(lines, a, b) > OPPOSITE
    ]
    sides = np.array(
        [(a, c, b, d) for (a, b), (c, d) in combinations(pairs, 2) if _cosine(lines, a, c) < SQUARE]
    )
    if not len(sides):
        return None
    meetings = np.cross(lines[sides], lines[np.roll(sides, 1, axis=1)])
    corners = meetings[..., :2] / (meetings[..., 2:] + 1e-9)
    (x, y), (u, v) = ((corners[:, at] - corners[:, at + 2]).T for at in (0, 1))
    shares = np.abs(x * v - y * u) / 2 / size.prod()
    corners /= size
    inside = (np.abs(corners - 0.5) < 0.5).all(axis=(1, 2))

    @cache
    def followed(before: int, line: int, after: int) -> bool:
        ends = np.cross(lines[[before, after]], lines[line])
        return _followed(slopes, *(ends[:, :2] / ends[:, 2:]))

    for at in np.argsort(-shares * inside)[: np.count_nonzero(inside & (shares > LEAST_SHARE))]:
        a, b, c, d = sides[at].tolist()
        whole = all(followed(*each) for each in ((d, a, b), (a, b, c), (b, c, d), (c, d, a)))
        if whole and cv2.isContourConvex(corners[at].astype(np.float32)):
            return ordered(_grown(corners[at]).tolist())
    return None


def _grown(corners: Array) -> Array:
    """As far as the picture allows, and evenly, since the corners also tell the camera's slant."""
    middle = corners.mean(axis=0)
    room = np.abs((corners > middle) - middle) / (np.abs(corners - middle) + 1e-9)
    return np.asarray(np.clip(middle + min(MARGIN, room.min()) * (corners - middle), 0, 1))


def _cosine(lines: Array, first: int, second: int) -> float:
    return float(abs(lines[first, :2] @ lines[second, :2]))


def _slopes(small: Picture) -> Array:
    """(height, width, 2): at each pixel, the slope of the colour that is steepest there."""
    smooth = cv2.GaussianBlur(cv2.medianBlur(small, 5), (0, 0), 1)
    both = np.stack(
        [cv2.Sobel(smooth, cv2.CV_32F, *way, scale=1 / 8) for way in ((1, 0), (0, 1))], 3
    )
    steepest = np.square(both).sum(axis=3).argmax(axis=2)
    return np.take_along_axis(both, steepest[..., None, None], 2)[:, :, 0]


def _lines(slopes: Array) -> Array:
    """(n, 3) lines of a x + b y + c = 0, the longest first. A pixel votes only along its edge."""
    x, y = (np.asarray(16 * slopes[..., axis], np.int16) for axis in (0, 1))
    rows, columns = np.nonzero(cv2.Canny(x, y, 16 * EDGE, 16 * EDGE, L2gradient=True))
    bearings = np.degrees(np.arctan2(y[rows, columns], x[rows, columns]))
    halves = (np.round(2 * bearings)[:, None] + np.arange(-12, 13)).astype(int) % 360
    angles = np.radians(halves / 2)
    reach = 2 * SIDE
    distances = np.round(columns[:, None] * np.cos(angles) + rows[:, None] * np.sin(angles)) + reach
    cells = (halves * 2 * reach + distances.astype(int)).ravel()
    counts = np.bincount(cells, minlength=720 * reach).reshape(360, -1).astype(np.float32)
    votes = cv2.blur(counts, (2, 1), anchor=(0, 0))
    peaks = np.argwhere(
        (votes == cv2.dilate(votes, np.ones((11, 7), np.uint8))) & (votes > SIDE / 25)
    )
    half, distance = peaks[np.argsort(-votes[tuple(peaks.T)])[:MOST_LINES]].T
    angle = np.radians(half / 2)
    return np.column_stack([np.cos(angle), np.sin(angle), reach - distance - 0.5])


def _followed(slopes: Array, start: Array, end: Array) -> bool:
    way = (end - start) / np.linalg.norm(end - start)
    across = np.array([-way[1], way[0]])
    points = np.linspace(start, end, 60)[:, None] + np.array([[-1], [0], [1]]) * across
    x, y = np.clip(points.round(), 0, np.array(slopes.shape[1::-1]) - 1).astype(int).T
    steep = np.abs(slopes[y, x] @ across)
    edge = (steep > EDGE) & (steep > ALONG * np.linalg.norm(slopes[y, x], axis=2))
    return bool(edge.any(axis=0).mean() > FOLLOWED)
