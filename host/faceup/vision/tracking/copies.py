"""Knows dice again in a copy of a picture, be that shrunk, turned, cropped or mirrored."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.reading import views
from faceup.vision.tracking.identity import Place

DIE, SIDE = 32, 64  # a die's width and a patch's side, in pixels
RINGS, TURNS = 12, 72
WORTH_FITTING, MOST_FITS = 0.6, 12
# Correlations once two patches are aligned: of a die alone; and of one that lies just where it
# should beside such a die. New throws of one face, with their other shadows, reach about 0.91.
COPIED, BESIDE = 0.93, 0.7
NOISE = 0.3  # of 255
_MIDDLE = np.full(2, (SIDE - 1) / 2)
_DISC = cv2.circle(np.zeros((SIDE, SIDE), np.uint8), (SIDE // 2,) * 2, round(0.8 * DIE), 255, -1)
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 30, 1e-4)


@dataclass(frozen=True, eq=False)
class Patch:
    """The fine details of a die and the ground beside it, at one scale."""

    details: Array
    spectrum: Array  # of its rings, by which it is compared at every turn at once

    @classmethod
    def of(cls, picture: Picture, place: Place) -> "Patch":
        close_up, centre, shrink = views.close_up(picture, *place)
        axes = np.eye(2) * place[2] / shrink / (2 * DIE)
        large = cv2.cvtColor(
            views.square_view(close_up, centre, axes, 2 * SIDE), cv2.COLOR_BGR2GRAY
        )
        grey = cv2.resize(large, (SIDE, SIDE), interpolation=cv2.INTER_AREA).astype(np.float32)
        details = cv2.GaussianBlur(grey, (0, 0), 0.8) - cv2.GaussianBlur(grey, (0, 0), 2.5)
        soft = cv2.GaussianBlur(details, (0, 0), 1)
        rings = cv2.warpPolar(soft, (RINGS, TURNS), tuple(_MIDDLE), 0.7 * DIE, cv2.INTER_LINEAR)
        rings = (rings - rings.mean(axis=0)) * np.sqrt(np.arange(RINGS, dtype=np.float32))
        return cls(details, np.fft.rfft(rings / (np.linalg.norm(rings) + 1e-6), axis=0))

    def fit(self, other: "Patch", axes: Array, least: float) -> Array | None:
        """The axes of this patch in the other, refined, if the two are then so alike."""
        warp = np.column_stack([axes, _MIDDLE - axes @ _MIDDLE]).astype(np.float32)
        with suppress(cv2.error):  # they are too unlike to be aligned
            _, found = cv2.findTransformECC(
                self.details, other.details, warp, cv2.MOTION_AFFINE, _STOP, _DISC, 1
            )
            flags = cv2.INTER_CUBIC | cv2.WARP_INVERSE_MAP
            aligned = cv2.warpAffine(other.details, found, (SIDE, SIDE), flags=flags)
            if _evened(self.details) @ _evened(aligned) > least:
                return np.asarray(found[:, :2], float)
        return None


def _evened(details: Array) -> Array:
    """A unit vector in which the ground's faint grain counts as much as a numeral does."""
    evened = (details / (np.sqrt(cv2.GaussianBlur(details**2, (0, 0), 2)) + NOISE))[_DISC > 0]
    return np.asarray(evened / (np.linalg.norm(evened) + 1e-6))


def copied(new: Sequence[Patch], old: Sequence[Patch]) -> Iterator[tuple[int, int, Array]]:
    """Each new patch that is a copy of an old one, which that is, and its axes in that."""
    spectra = np.array([each.spectrum for each in old])
    for at, patch in enumerate(new if old else ()):
        both = np.array([patch.spectrum.conj(), patch.spectrum])  # as it is, and mirrored
        scores = np.fft.irfft(np.einsum("otr,mtr->omt", spectra, both), TURNS)
        best = scores.max(axis=2)
        for flat in np.argsort(-best, axis=None)[:MOST_FITS].tolist():
            which, mirrored = divmod(flat, 2)
            turn = scores[which, mirrored].argmax() * 2 * np.pi / TURNS
            axes = views.rotation(turn) @ np.diag([1, -1 if mirrored else 1])
            worth = best[which, mirrored] > WORTH_FITTING
            if worth and (fitted := patch.fit(old[which], axes, COPIED)) is not None:
                yield at, which, fitted
                break


def also_in(old: Picture, there: Place, here: Place, axes: Array, die: Place, patch: Patch) -> bool:
    """Whether the old picture shows a die too, given another that is `here`, and was `there`."""
    zoom = there[2] / here[2]
    x, y = np.add(there[:2], axes @ np.subtract(die[:2], here[:2]) * zoom).tolist()
    if not (0 < x < old.shape[1] and 0 < y < old.shape[0]):
        return False
    return patch.fit(Patch.of(old, (x, y, die[2] * zoom)), axes, BESIDE) is not None
