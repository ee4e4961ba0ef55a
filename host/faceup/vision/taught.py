"""Faces that a user has taught, recognised by aligning a view with the views that were shown.

No network is trained. The shipped ones find the face and undo its slant; what is left between two
views of one face is a turn, a small warp and the light.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, cached_property

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision import views
from faceup.vision.network import softmax

VIEW = 64  # pixels a side, at the scale of views.FACE_VIEW
RADIUS = 18.5  # of the part that is compared: about the circle that fits on a face
TURNS = 40
SHIFTS = [(x, y) for x in (-2, 0, 2) for y in (-2, 0, 2)]
ALIGNED = 5  # the best faces by a rough look are aligned exactly
STRANGER = 0.84  # a likeness that a face of some other die can reach
SHARPNESS = 9.0  # turns ratios of unlikeness into odds
_MIDDLE = np.full(2, (VIEW - 1) / 2)


@dataclass(frozen=True, eq=False)
class Taught:
    faces: tuple[str, ...]  # one for each view
    views: Array  # (n, VIEW, VIEW, 3)

    def chances(self, view: Picture) -> dict[str, float]:
        """The chance of each taught face. What they leave over is the chance of none of them."""
        likeness = self.likeness(view)
        unlike = 1.02 - np.array([*likeness.values(), STRANGER])
        return dict(zip(likeness, softmax(-SHARPNESS * np.log(unlike)).tolist(), strict=False))

    def likeness(self, view: Picture, without: int | None = None) -> dict[str, float]:
        """Each face's best correlation with a view, from -1 to 1."""
        ink = self._ink(view)
        turns = [views.rotation(turn * 2 * np.pi / TURNS) for turn in range(TURNS)]
        turned = _rows([views.square_view(ink, _MIDDLE, axes, VIEW) for axes in turns])
        rough = (self._shifted @ turned.T).reshape(len(self.faces), -1)
        best: dict[str, float] = {}
        tries: list[str] = []
        for index in np.argsort(-rough.max(axis=1)):
            face, score = self.faces[index], float(rough[index].max())
            if index == without:
                continue
            if tries.count(face) < 2 and len({*tries, face}) <= ALIGNED:
                tries.append(face)
                shift, turn = divmod(int(rough[index].argmax()), TURNS)
                start = _MIDDLE - turns[turn] @ (_MIDDLE + SHIFTS[shift])
                score = max(score, _aligned(self._inks[index], ink, turns[turn], start))
            best[face] = max(score, best.get(face, -1))
        return best

    def _ink(self, view: Picture) -> Array:
        """The design alone: colour along the line from body to ink, without the light's slopes."""
        ink = _levels(view) @ self._axis
        return np.asarray(cv2.GaussianBlur(ink, (0, 0), 0.8) - cv2.GaussianBlur(ink, (0, 0), 6))

    @cached_property
    def _axis(self) -> Array:
        pixels = _levels(self.views)[:, _disc()]
        pixels = (pixels - pixels.mean(axis=1, keepdims=True)).reshape(-1, 3)
        return np.asarray(np.linalg.eigh(pixels.T @ pixels)[1][:, -1], np.float32)

    @cached_property
    def _inks(self) -> list[Array]:
        return [self._ink(view) for view in self.views]

    @cached_property
    def _shifted(self) -> Array:
        return _rows([np.roll(ink, (-y, -x), (0, 1)) for ink in self._inks for x, y in SHIFTS])


def _levels(view: Array) -> Array:
    # Logarithms, so that brighter or warmer light only adds a constant.
    return np.asarray(np.log(view + np.float32(40)))


def _aligned(taught: Array, seen: Array, axes: Array, start: Array) -> float:
    warp = np.column_stack([axes, start]).astype(np.float32)
    # The taught view is the one that is masked and warped, so the map runs from the seen one.
    inverse = cv2.invertAffineTransform(warp)
    with suppress(cv2.error):  # views that are nothing alike don't converge
        stop = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 2e-3)
        mask = _disc().view(np.uint8)
        score, found = cv2.findTransformECC(seen, taught, inverse, cv2.MOTION_AFFINE, stop, mask, 1)
        stretch = np.linalg.svd(found[:, :2], compute_uv=False)
        if stretch[0] < 1.22 and stretch[1] > 0.82:
            return float(score)
    return -1


def _rows(inks: Sequence[Array]) -> Array:
    rows = np.array(inks)[:, _disc()]
    rows -= rows.mean(axis=1, keepdims=True)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-6))


@cache
def _disc() -> Array:
    y, x = np.mgrid[:VIEW, :VIEW] - (VIEW - 1) / 2
    return np.asarray(np.hypot(x, y) < RADIUS)


SAME = 0.88  # a likeness above which two views are surely of one face


def likenesses(face_views: Array) -> Array:
    """The (n, n) likeness of each view to each other."""
    each = Taught(tuple(map(str, range(len(face_views)))), face_views)
    rows = [each.likeness(view) for view in face_views]
    table = np.array([[row[name] for name in each.faces] for row in rows])
    return np.asarray(np.maximum(table, table.T))
