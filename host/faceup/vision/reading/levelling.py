"""Which face of each die is on top, and whether the die lies flat.

The face that looks most squarely at the camera need not be the top one. Under the true camera every
die has a level face, so each die has a say in which camera that is. So have its light and shadow.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import accumulate, compress, pairwise, starmap
from statistics import median

import numpy as np

from faceup.arrays import Array
from faceup.vision.area import Area
from faceup.vision.reading.posing import Pose
from faceup.vision.reading.slant import FOCALS, UPS, Slant

USUAL_DISTANCE = 13.5  # die widths: a camera 25 cm above 18 mm dice
SHORTEST_FOCAL, FOCAL_DOUBT = 0.8, 0.35  # against the picture's longer side; as a logarithm
NORMAL_ERROR = np.radians(3.6)
COCKED = 0.0004  # the likelihood of a die that no camera explains, against a perfect fit
WITNESS = 0.95  # only what is so surely a die has a say
# Light and shadow are learned mostly from rendered dice, and mislead on real ones now and then. So
# they may favour one face over another by no more than e, at this angle between the two; and by
# the square of the angle in that exponent.
SHADING_ANGLE = np.radians(32)


@dataclass(frozen=True, eq=False)
class Tilt:
    """How a die lies. Angles are in degrees."""

    chances: Array  # that each of the pose's faces is the top one, if the die lies flat
    flatness: float  # the logarithm of the odds that it does, by its faces' normals alone
    angle: float  # of the likeliest of them from level
    lead: float  # by how much it is more level than any other
    doubt: float  # about which way is up, without this die's own say
    fits: Array  # (faces, FOCALS, LEANS): the likelihood of each camera, if that face is on top

    @cached_property
    def top(self) -> int:
        return int(self.chances.argmax())

    def likelihood(self, top: int | None = None) -> Array:
        """What this die says of the camera; with `top`, once a person has pointed that out."""
        return np.asarray((self.fits.sum(axis=0) if top is None else self.fits[top]) + COCKED)


def level(poses: Sequence[Pose], area: Area, slant: Slant) -> list[Tilt | None]:
    """None for a die on which no face was made out."""
    faced = [each for each in poses if len(each.normals)]
    if not faced:
        return [None] * len(poses)
    witnesses = [each.presence > WITNESS for each in faced]
    # The dice's size tells roughly how far the camera is.
    widths = [each.spot.width for each in faced]
    width = median(list(compress(widths, witnesses)) or widths)
    usual = max(SHORTEST_FOCAL, width * USUAL_DISTANCE / max(area.size))
    near = np.exp(-(np.log(FOCALS / min(usual, FOCALS[-1])) ** 2) / (2 * FOCAL_DOUBT**2))

    # All the dice's faces go through together, which is much the quicker way.
    counts = [len(each.normals) for each in faced]
    spans = list(starmap(slice, pairwise(accumulate(counts, initial=0))))
    normals = _normals(faced, counts, area)
    shading = np.concatenate([_shading(each) for each in faced])
    fits = _fits(normals, shading)
    says = [np.add.reduce(fits[span]) + np.float32(COCKED) for span in spans]
    together = slant.chances * near.astype(np.float32)[:, None]
    for each in compress(says, witnesses):
        together *= each
        together *= 1 / together.max()
    # A die has no say about its own level, or a cocked one would explain itself.
    tilts = {
        die: _tilt(
            normals[span], fits[span], shading[span], together / own if witness else together
        )
        for die, span, own, witness in zip(faced, spans, says, witnesses, strict=True)
    }
    return [tilts.get(each) for each in poses]


def _normals(poses: Sequence[Pose], counts: Sequence[int], area: Area) -> Array:
    """(faces, FOCALS, 3) in the camera's axes. A pose has them along the ray to its die."""
    places = np.repeat([(each.spot.x, each.spot.y) for each in poses], counts, axis=0)
    back = np.empty((len(places), len(FOCALS), 3))
    back[..., :2] = (np.array(area.size) / 2 - area.origin - places)[:, None]
    back[..., 2] = FOCALS * max(area.size)
    back /= np.linalg.norm(back, axis=2, keepdims=True)
    # The least rotation that takes the camera's axis to the way back along that ray.
    halfway = back + (0, 0, 1)
    normals = np.concatenate([each.normals for each in poses])[:, None]
    along = (normals * halfway).sum(axis=2, keepdims=True) / halfway[..., 2:]
    return np.asarray(normals - along * halfway + 2 * normals[..., 2:] * back, np.float32)


def _shading(pose: Pose) -> Array:
    # Training shows more tops that face the camera than sides that do, which is no evidence.
    shading = (pose.tops + 0.004) / np.maximum(pose.normals[:, 2], 0.4) ** 2
    best = int(shading.argmax())
    apart = np.arccos(np.minimum(pose.normals @ pose.normals[best], 1))
    return np.asarray(np.maximum(shading / shading[best], np.exp(-((apart / SHADING_ANGLE) ** 2))))


def _fits(normals: Array, weights: Array) -> Array:
    """Student's t of the angle to each up, since a real die's normals are now and then far out."""
    steep = np.float32(0.5 / NORMAL_ERROR**2)
    base = normals.reshape(-1, 3) @ (-steep * UPS.T)
    base += steep + 1
    fits = base * base
    fits *= base
    fits = fits.reshape(len(normals), len(FOCALS), -1)
    return np.asarray(np.divide(weights.astype(np.float32)[:, None, None], fits, out=fits))


def _tilt(normals: Array, fits: Array, shading: Array, cameras: Array) -> Tilt:
    leans = np.add.reduce(cameras)
    total = float(np.add.reduce(leans))
    support = (fits.reshape(len(fits), -1) @ cameras.ravel()).astype(float) / total + 1e-30
    up = leans @ UPS / total
    length = min(math.hypot(*up.tolist()), 1)
    cosines = (np.add.reduce(cameras, 1) @ normals @ up / (length * total)).tolist()
    angles = [math.degrees(math.acos(max(-1, min(1, each)))) for each in cosines]
    angle, flat = angles.pop(int(support.argmax())), float(np.add.reduce(support / shading))
    doubt = math.degrees(math.acos(length))
    return Tilt(
        support / np.add.reduce(support),
        math.log(flat / COCKED),
        angle,
        min(angles, default=90) - angle,
        doubt,
        fits,
    )
