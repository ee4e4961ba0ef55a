"""Faces that a user has taught, recognised by the read network's embedding of their design.

The embedding ignores plastic, light and slant, but not the turn: that would cost it much of what
tells symbols apart. So each taught view is embedded at many turns, and the best turn counts.
"""

import math
import threading
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from faceup.arrays import Array, Picture
from faceup.shipped import shipped
from faceup.vision.reading import outputs, views
from faceup.vision.reading.network import Network, logit, softmax

VIEW = 64  # pixels a side, at the scale of views.FACE_VIEW
TURNS = 24
SEEN_TURNS = 8  # of those, for a face that is being read; their likenesses are averaged
STRANGER = 0.745  # a likeness that another symbol can reach
# Less is asked of a face whose own pictures are less alike than clear ones are, down to a limit.
CLEAR, MURKY, ALLOWANCE = 0.95, 0.75, 0.7
SAME = 0.85  # above this, two views are surely of one face
SHARPNESS = 50.0  # turns a lead in likeness into the logarithm of the odds
# Blanks have no design to be alike in, so the network's own odds of a bare face count too.
BLANK_BAR, BLANK_SHARPNESS, BARE = 0.52, 12.0, 0.5
_MIDDLE = np.full(2, (VIEW - 1) / 2)
# For each turn between two views, the turns of one that go with the SEEN_TURNS of the other.
_PAIRED = (np.arange(TURNS)[:, None] + np.arange(0, TURNS, TURNS // SEEN_TURNS)) % TURNS
_LOCK = threading.Lock()


@dataclass(frozen=True, eq=False)
class Taught:
    faces: tuple[str, ...]  # one for each view
    views: Array  # (n, VIEW, VIEW, 3)

    def odds(self, view: Picture) -> dict[str, float]:
        """Of each taught face, against a design that was never taught."""
        likeness = self.likeness(view)
        bar = self._bars[max(likeness, key=likeness.__getitem__)]
        odds = {face: math.exp(SHARPNESS * (likeness[face] - bar)) for face in likeness}
        bare = logit(_answers(view.tobytes(), SEEN_TURNS).blank, 8)
        for face in self.blanks:
            odds[face] += math.exp(BLANK_SHARPNESS * (likeness[face] - BLANK_BAR) + BARE * bare)
        return odds

    def chances(self, view: Picture) -> dict[str, float]:
        """The chance of each taught face. What they leave over is the chance of none of them."""
        odds = self.odds(view)
        return {face: each / (1 + sum(odds.values())) for face, each in odds.items()}

    @cached_property
    def blanks(self) -> frozenset[str]:
        """The faces that have no design."""
        bare = np.array([_answers(view.tobytes(), TURNS).blank for view in self.views])
        faces = np.array(self.faces)
        return frozenset(f for f in self.faces if np.median(bare[faces == f]) > 0.5)

    def likeness(self, view: Picture, without: int | None = None) -> dict[str, float]:
        """How like a view each face is, from -1 to 1."""
        scores = (self._turned @ _answers(view.tobytes(), SEEN_TURNS).vectors.ravel()).max(axis=1)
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
    embedded = np.array([_answers(view.tobytes(), TURNS).vectors for view in pictures])
    return embedded[:, _PAIRED].reshape(len(pictures), TURNS, -1)


class _Answers(NamedTuple):
    vectors: Array  # (turns, size), each of unit length
    blank: float  # the chance that the view has no design


@lru_cache(maxsize=4096)
def _answers(pixels: bytes, turns: int) -> _Answers:
    """Teaching compares the same views again and again."""
    view = np.frombuffer(pixels, np.uint8).reshape(VIEW, VIEW, 3)
    axes = [views.rotation(turn * 2 * np.pi / turns) for turn in range(turns)]
    batch = views.standardised([views.square_view(view, _MIDDLE, a, views.FACE_VIEW) for a in axes])
    with _LOCK:
        answers = _network()(batch)
    vectors = answers[:, outputs.READ_EMBEDDING]
    blank = softmax(answers[:, outputs.READ_SHOWS])[:, outputs.SHOWS.index("blank")].mean()
    unit = np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True), np.float32)
    return _Answers(unit, float(blank))


@cache
def _network() -> Network:
    return Network(shipped("models") / "read.onnx")
