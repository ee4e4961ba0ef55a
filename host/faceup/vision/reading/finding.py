"""Finds whatever may be a die, in ever smaller copies of the picture."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.reading import outputs, views
from faceup.vision.reading.network import Network, agreed, sigmoid
from faceup.vision.reading.outputs import STRIDE

SMALLEST_LEVEL = 24
BEST_WIDTH = 27
LEAST_SCORE = 0.12  # generous, since a closer look throws out what is no die


@dataclass(frozen=True)
class Spot:
    x: float
    y: float
    width: float
    score: float

    def apart(self, other: "Spot") -> float:
        """In widths of the larger one."""
        return math.hypot(self.x - other.x, self.y - other.y) / max(self.width, other.width)


class Pyramid:
    """A picture's smaller copies. Halving is many times quicker than any other way down."""

    def __init__(self, picture: Picture) -> None:
        self._halves = [picture]

    @property
    def shortest(self) -> int:
        return int(min(self._halves[0].shape[:2]))

    def __getitem__(self, scale: float) -> Picture:
        times = int(np.log2(scale) + 1e-9)
        while len(self._halves) <= times:
            height, width = (side // 2 for side in self._halves[-1].shape[:2])
            even = self._halves[-1][: 2 * height, : 2 * width]
            self._halves.append(cv2.resize(even, (width, height), interpolation=cv2.INTER_AREA))
        zoom = 2**times / scale
        return (
            self._halves[times]
            if zoom == 1
            else cv2.resize(self._halves[times], None, fx=zoom, fy=zoom)
        )


def find(
    network: Network, pyramid: Pyramid, scales: Iterable[float], least: float = LEAST_SCORE
) -> list[Spot]:
    """The likeliest dice first. At each scale it sees dice of 12 to 44 times that in width."""
    side = pyramid.shortest
    levels = [_votes(network, pyramid[at], at) for at in scales if side >= at * SMALLEST_LEVEL]
    votes = np.concatenate([np.zeros((0, 4)), *levels])
    merged = agreed(votes[:, 0], votes[:, 1:], votes[:, 3] * 0.42, least)
    return [Spot(*row) for row in merged.tolist()]


def _votes(network: Network, level: Picture, scale: float) -> Array:
    """(n, 4) rows of score, x, y and width, in the whole picture."""
    answer = network(views.levelled([level]))[0]
    rows, columns = np.nonzero(answer[0] > -3.5)
    die, x, y, size = answer[:, rows, columns]
    width = outputs.FIND_WIDTH * np.exp(size)
    # Near the ends of its range a level is least exact, so another level's vote comes first.
    score = sigmoid(die) * np.clip(1.25 - 0.7 * np.abs(np.log(width / BEST_WIDTH)), 0, 1)
    votes = np.column_stack([score, (columns + x) * STRIDE, (rows + y) * STRIDE, width])
    votes = votes[width < outputs.FIND_LARGEST]
    return np.asarray(votes * (1, scale, scale, scale) + (0, (scale - 1) / 2, (scale - 1) / 2, 0))
