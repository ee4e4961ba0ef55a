"""Picks a face of a rendered die, and places it with errors like those of the pose network."""

from dataclasses import dataclass

import numpy as np

from faceup.arrays import Array, Random
from faceup.simulator.glyphs import Pips
from faceup.vision.reading import views
from training.recipes.recipe import one_of, stretch
from training.rendering import CENTRE, GLARE, HIDDEN, NORMAL, UP, Example, Shown

HANDED = set("245679")  # in a mirror, the other digits are themselves, or are upside down
LEAST_SEEN = 11  # pixels; a smaller or steeper face is seldom legible


@dataclass(frozen=True)
class Face:
    index: int  # among the example's faces
    shows: Shown
    centre: Array
    axes: Array
    upright: float  # the turn at which the design stands upright
    hidden: bool
    glare: float
    mirrored: bool


def any_face(rng: Random, example: Example, blank: bool = False, mirror: float = 0) -> Face | None:
    """`mirror` is the chance that a numeral is seen in a mirror, if that changes it."""
    facing, width = example.faces[:, NORMAL][:, 2], example.dice[0, 2]
    indexes = [
        index
        for index, shows in enumerate(example.shows)
        if facing[index] > 0.34 and (shows == "" if blank else shows is not None)
    ]
    if not indexes or example.kind == "d4":
        return None
    roll = rng.random()
    index = one_of(rng, indexes) if roll < 0.3 else max(indexes, key=facing.__getitem__)
    if roll > 0.6 and example.top is not None and example.top in indexes:
        index = example.top
    if facing[index] ** 2 * width < LEAST_SEEN and rng.random() < 0.8:
        return None
    row, shows, errors = example.faces[index], example.shows[index], rng.standard_normal(9)
    width *= np.exp(0.055 * errors[0])
    slant = row[NORMAL][:2] + (0.015 + 0.035 * facing[index]) * errors[1:3]
    normal = np.append(slant, max(0.1, 1 - float(slant @ slant)) ** 0.5)
    axes = views.face_axes(width, normal, example.kind)
    axes = axes @ (np.eye(2) + 0.022 * errors[3:7].reshape(2, 2))
    axes = stretch(rng, example) @ axes
    mirrored = isinstance(shows, str) and shows.isdigit() and bool(HANDED & set(shows))
    mirrored &= rng.random() < mirror
    if mirrored or (isinstance(shows, Pips) and rng.random() < 0.5):
        axes = axes @ views.MIRROR
    x, y = np.linalg.solve(axes, row[UP])
    centre = row[CENTRE] + errors[7:] * width * (0.014 if rng.random() < 0.8 else 0.03)
    upright = float(np.arctan2(x, -y))
    return Face(index, shows, centre, axes, upright, row[HIDDEN] > 0.1, row[GLARE], mirrored)
