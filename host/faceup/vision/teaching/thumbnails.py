"""The user's own picture of each taught face, for pages to draw on a die."""

import base64
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

import cv2
import numpy as np

from faceup.arrays import Picture
from faceup.dice.shown import picture_name
from faceup.dice.store import OwnDice
from faceup.errors import FaceupError
from faceup.vision import pictures
from faceup.vision.reading import views
from faceup.vision.reading.taught import VIEW
from faceup.vision.teaching.face_pictures import FacePicture

SIDE = 40  # a view shows the neighbouring faces too
_INNER = np.hypot(*(np.mgrid[:VIEW, :VIEW] - (VIEW - 1) / 2)) < 14


def thumbnails(own: Iterable[OwnDice]) -> dict[str, str]:
    """JPEGs in base 64, by `picture_name`."""
    found: dict[str, str] = {}
    for dice in own:
        for face, png in dict(reversed(dice.taught.views) if dice.taught else ()).items():
            with suppress(FaceupError):
                found[picture_name(dice.name, face)] = _thumbnail(png)
    return found


@lru_cache(maxsize=1024)
def _thumbnail(png: bytes) -> str:
    return base64.b64encode(pictures.jpeg(_squared(FacePicture.from_png(png).view))).decode()


def _squared(view: Picture) -> Picture:
    """Its middle, turned so that its strokes lie level: a plus must not look like a cross."""
    grey = cv2.GaussianBlur(view.mean(axis=2), (0, 0), 1)
    down, across = (np.asarray(each)[_INNER] for each in np.gradient(grey))
    angles, weights = np.arctan2(down, across), down**2 + across**2
    turn = float(np.angle(weights @ np.exp(4j * angles))) / 4
    if weights @ np.cos(2 * (angles - turn)) > 0:  # its longest strokes would stand upright
        turn += np.pi / 2
    return views.square_view(view, np.full(2, (VIEW - 1) / 2), views.rotation(turn), SIDE)
