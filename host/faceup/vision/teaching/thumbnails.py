"""The user's own picture of each taught face, for pages to draw on a die."""

import base64
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache

from faceup.dice.shown import picture_name
from faceup.dice.store import OwnDice
from faceup.errors import FaceupError
from faceup.vision import pictures
from faceup.vision.teaching.face_pictures import FacePicture

MARGIN = 12  # of a view, which shows the neighbouring faces too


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
    view = FacePicture.from_png(png).view[MARGIN:-MARGIN, MARGIN:-MARGIN]
    return base64.b64encode(pictures.jpeg(view)).decode()
