"""Draws a design on the view of a blank face: far cheaper than rendering a die for each symbol."""

from functools import cache

import cv2
import numpy as np

from faceup.arrays import Array, Picture, Random
from faceup.simulator.glyphs import CELL, HEIGHT, STEPS, Design, Lettering, glyph
from faceup.vision.reading import views

# The radius of the room on each shape's face, in the pixels of its view.
ROOM = {"d6": 20.0, "d8": 17.0, "d10": 15.0, "d12": 18.0, "d20": 14.5}
_MIDDLE = np.full(2, CELL / 2)


def inked(
    rng: Random,
    view: Picture,
    design: Design,
    lettering: Lettering,
    turn: float,
    shape: str,
    width: float,
) -> Picture:
    """`width` is the die's in its own picture, which tells how sharp the ink may be."""
    cell, wide = _cell(design, lettering)
    zoom = ROOM[shape] * rng.uniform(1.55, 2.2) / np.hypot(max(wide, 30), HEIGHT * 1.1)
    axes = views.rotation(turn) @ (np.eye(2) + rng.normal(0, 0.03, (2, 2))) / zoom
    matrix = np.column_stack([axes, _MIDDLE - axes @ (rng.normal(23.5, 1, 2))])
    depth = cv2.warpAffine(
        cell, matrix, view.shape[:2], flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    )
    grown = rng.uniform(-0.3, 0.9)
    ink: Array = np.clip(
        (depth - np.float32(128 - grown * STEPS)) * np.float32(zoom / STEPS) + 0.5, 0, 1
    )
    soft = np.hypot(rng.uniform(0.2, 0.7), 0.5 * views.FACE_VIEW_DIE / width - 0.25)
    ink = cv2.GaussianBlur(ink, (5, 5), soft)
    x, y = rng.normal(0, 0.15, 2)
    relief = cv2.filter2D(ink, -1, np.array([[0, -y, 0], [-x, 0, x], [0, y, 0]], np.float32))
    painted = view + (_colour(rng, view) - view) * ink[..., None] * np.float32(rng.uniform(0.8, 1))
    painted *= 1 + relief[..., None]
    return np.asarray(cv2.convertScaleAbs(painted))


@cache
def _cell(design: Design, lettering: Lettering) -> tuple[Array, float]:
    return glyph(design, lettering)


def _colour(rng: Random, view: Picture) -> Array:
    """An ink that stands out from the middle of the face."""
    ground, least = np.array(cv2.mean(view[14:34, 14:34])[:3]), rng.uniform(40, 85)
    while True:
        tint = rng.uniform(0, 1, 3) if rng.random() < 0.4 else (rng.uniform(0.2, 1), 0.9, 1)
        colour = np.array(tint) * rng.uniform(5, 255)
        if np.sqrt((colour - ground) ** 2 @ (0.15, 0.55, 0.3)) > least:
            return np.asarray(colour, np.float32)
