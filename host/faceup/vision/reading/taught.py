"""Faces that a user has taught, recognised by the read network's embedding of their design.

The embedding ignores plastic, light and slant, but not the turn: that would cost it much of what
tells symbols apart. So each taught view is embedded at many turns, and the best turn counts.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache

import numpy as np

from faceup.arrays import Array, Picture
from faceup.shipped import shipped
from faceup.vision.reading import outputs, views
from faceup.vision.reading.network import Network, softmax

VIEW = 64  # pixels a side, at the scale of views.FACE_VIEW
TURNS = 24
SEEN_TURNS = 8  # of those, for a face that is being read; their likenesses are averaged
STRANGER = 0.745  # a likeness that another symbol can reach
# Less is asked of a face whose own pictures are less alike than clear ones are, down to a limit.
CLEAR, MURKY, ALLOWANCE = 0.95, 0.8, 0.7
SAME = 0.85  # above this, two views are surely of one face
SHARPNESS = 60.0  # turns a lead in likeness into the logarithm of the odds
_MIDDLE = np.full(2, (VIEW - 1) / 2)
# For each turn between two views, the turns of one that go with the SEEN_TURNS of the other.
_PAIRED = (np.arange(TURNS)[:, None] + np.arange(0, TURNS, TURNS // SEEN_TURNS)) % TURNS
_LOCK = threading.Lock()


@dataclass(frozen=True, eq=False)
class Taught:
    faces: tuple[str, ...]  # one for each view
    views: Array  # (n, VIEW, VIEW, 3)

    def chances(self, view: Picture) -> dict[str, float]:
        """The chance of each taught face. What they leave over is the chance of none of them."""
        likeness = self.likeness(view)
        best = max(likeness, key=likeness.__getitem__)
        odds = SHARPNESS * np.array([*likeness.values(), self._bars[best]])
        return dict(zip(likeness, softmax(odds).tolist(), strict=False))

    def likeness(self, view: Picture, without: int | None = None) -> dict[str, float]:
        """How like a view each face is, from -1 to 1."""
        scores = (self._turned @ _embedded(view.tobytes(), SEEN_TURNS).ravel()).max(axis=1)
        each: dict[str, list[float]] = {}
        for index, (face, score) in enumerate(zip(self.faces, scores / SEEN_TURNS, strict=True)):
            if index != without:
                each.setdefault(face, []).append(float(score))
        # The best two, so that one odd picture neither makes a match nor spoils one.
        return {face: float(np.mean(sorted(found)[-2:])) for face, found in each.items()}

    @cached_property
    def _bars(self) -> dict[str, float]:
        """For each face, the likeness at which a view is as likely a stranger."""
        bars = {}
        for face in set(self.faces):
            table = likenesses(self.views[np.array(self.faces) == face])
            alike = np.median(table[np.triu_indices(len(table), 1)]) if len(table) > 1 else CLEAR
            bars[face] = STRANGER - ALLOWANCE * (CLEAR - max(float(alike), MURKY))
        return bars

    @cached_property
    def _turned(self) -> Array:
        return _turned(list(self.views))


def likenesses(pictures: Sequence[Picture] | Array) -> Array:
    """(n, n): how like each other views are."""
    if not len(pictures):
        return np.zeros((0, 0))
    turned = _turned(list(pictures))
    scores = (turned @ turned[:, 0].T).max(axis=1) / SEEN_TURNS
    return np.asarray((scores + scores.T) / 2)


def _turned(pictures: Sequence[Picture]) -> Array:
    """(views, TURNS, SEEN_TURNS * size)."""
    embedded = np.array([_embedded(view.tobytes(), TURNS) for view in pictures])
    return embedded[:, _PAIRED].reshape(len(pictures), TURNS, -1)


@lru_cache(maxsize=4096)
def _embedded(pixels: bytes, turns: int) -> Array:
    """(turns, size) unit vectors. Teaching compares the same views again and again."""
    view = np.frombuffer(pixels, np.uint8).reshape(VIEW, VIEW, 3)
    axes = [views.rotation(turn * 2 * np.pi / turns) for turn in range(turns)]
    batch = views.standardised([views.square_view(view, _MIDDLE, a, views.FACE_VIEW) for a in axes])
    with _LOCK:
        vectors = _network()(batch)[:, outputs.READ_EMBEDDING]
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)


@cache
def _network() -> Network:
    return Network(shipped("models") / "read.onnx")
