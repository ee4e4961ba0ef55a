"""Which face of each die is on top, and whether the die lies flat.

The face that looks most squarely at the camera need not be the top one. Under the true camera every
die has a level face, so each die has a say in which camera that is. So have its light and shadow.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from faceup.arrays import Array
from faceup.vision.area import Area
from faceup.vision.posing import Pose
from faceup.vision.slant import FOCALS, UPS, Slant

USUAL_DISTANCE = 13.5  # die widths: a camera 25 cm above 18 mm dice
SHORTEST_FOCAL, FOCAL_DOUBT = 0.8, 0.35  # against the picture's longer side; as a logarithm
NORMAL_ERROR = np.radians(3.6)
COCKED = 0.0004  # the likelihood of a die that no camera explains, against a perfect fit
WITNESS = 0.95  # only what is so surely a die has a say
SHADING_SAY = 0.8  # the network has seen few real dice from the side


@dataclass(frozen=True, eq=False)
class Lie:
    """How a die lies. Angles are in degrees."""

    chances: Array  # that each of the pose's faces is the top one, if the die lies flat
    flatness: float  # the logarithm of the odds that it does
    tilt: float  # of the likeliest of them from level
    lead: float  # by how much it is more level than any other
    doubt: float  # about which way is up, without this die's own say
    fits: Array  # (faces, FOCALS, LEANS): the likelihood of each camera, if that face is on top

    @property
    def top(self) -> int:
        return int(self.chances.argmax())

    def likelihood(self, top: int | None = None) -> Array:
        """What this die says of the camera; with `top`, once a person has pointed that out."""
        return np.asarray((self.fits.sum(axis=0) if top is None else self.fits[top]) + COCKED)


def level(poses: Sequence[Pose], area: Area, slant: Slant) -> list[Lie | None]:
    """None for a die on which no face was made out."""
    faced = [each for each in poses if len(each.normals)]
    if not faced:
        return [None] * len(poses)
    witnesses = [each for each in faced if each.presence > WITNESS]
    # The dice's size tells roughly how far the camera is.
    width = np.median([each.spot.width for each in witnesses or faced])
    usual = max(SHORTEST_FOCAL, width * USUAL_DISTANCE / max(area.size))
    near = np.exp(-(np.log(FOCALS / min(usual, FOCALS[-1])) ** 2) / (2 * FOCAL_DOUBT**2))
    normals = {each: _normals(each, area) for each in faced}
    fits = {each: _fits(each, normals[each]) for each in faced}
    says = {each: fits[each].sum(axis=0) + np.float32(COCKED) for each in witnesses}
    together = slant.chances * near[:, None]
    for each in says.values():
        together *= each
        together /= together.max()
    # A die has no say about its own level, or a cocked one would explain itself.
    lies = {each: _lie(normals[each], fits[each], together / says.get(each, 1)) for each in faced}
    return [lies.get(each) for each in poses]


def _normals(pose: Pose, area: Area) -> Array:
    """(faces, FOCALS, 3) in the camera's axes. The pose has them along the ray to the die."""
    x, y = (area.origin + (pose.spot.x, pose.spot.y)) - np.array(area.size) / 2
    back = np.column_stack([np.tile((-x, -y), (len(FOCALS), 1)), FOCALS * max(area.size)])
    back /= np.linalg.norm(back, axis=1, keepdims=True)
    # The least rotation that takes the camera's axis to the way back along that ray.
    halfway = back + (0, 0, 1)
    normals = pose.normals[:, None]
    along = (normals * halfway).sum(axis=2, keepdims=True) / halfway[:, 2:]
    return np.asarray(normals - along * halfway + 2 * normals[..., 2:] * back, np.float32)


def _fits(pose: Pose, normals: Array) -> Array:
    # Student's t, since a real die's normals are now and then far out.
    off = 1 - (normals.reshape(-1, 3) @ UPS.T).reshape(len(normals), len(FOCALS), -1)
    near = 1 / (1 + np.maximum(off, 0) * np.float32(0.5 / NORMAL_ERROR**2))
    # Training shows more tops that face the camera than sides that do, which is no evidence.
    shading = (pose.tops + 0.004) / np.maximum(pose.normals[:, 2], 0.4) ** 2
    weights = (shading / shading.max()) ** SHADING_SAY
    return np.asarray(near * near * near * weights.astype(np.float32)[:, None, None])


def _lie(normals: Array, fits: Array, cameras: Array) -> Lie:
    cameras = (cameras / cameras.sum()).astype(np.float32)
    support = fits.reshape(len(fits), -1) @ cameras.ravel() + np.float64(1e-30)
    up = cameras.sum(axis=0) @ UPS
    length = min(float(np.linalg.norm(up)), 1)
    cosines = cameras.sum(axis=1) @ normals @ up / length
    tilts, top = np.degrees(np.arccos(np.clip(cosines, -1, 1))), int(support.argmax())
    return Lie(
        support / support.sum(),
        float(np.log(support.sum() / COCKED)),
        float(tilts[top]),
        float(np.delete(tilts, top).min(initial=90) - tilts[top]),
        float(np.degrees(np.arccos(length))),
        fits,
    )
