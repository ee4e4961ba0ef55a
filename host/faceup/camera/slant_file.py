"""The camera's slant, kept between runs. This is a stored format: see docs/data.md."""

import base64
import json
import logging
from pathlib import Path

import cv2
import numpy as np

from faceup.errors import StorageError
from faceup.files import replace_text
from faceup.vision.tracking.viewpoint import Remembered

VERSION = 1

log = logging.getLogger(__name__)


def load(path: Path) -> Remembered | None:
    """Without a sound file, the slant is learned again from the next throws."""
    try:
        stored = json.loads(path.read_bytes())
        png = np.frombuffer(base64.b64decode(stored["view"]), np.uint8)
        x, y = map(float, stored["lean"])
        view = cv2.imdecode(png, cv2.IMREAD_GRAYSCALE)
        sound = stored["version"] == VERSION and view is not None and np.hypot(x, y) < 90
    except (OSError, ValueError, TypeError, KeyError, cv2.error):
        return None
    return Remembered((x, y), np.asarray(view)) if sound else None


def save(path: Path, remembered: Remembered) -> None:
    view = base64.b64encode(cv2.imencode(".png", remembered.view)[1].tobytes()).decode()
    lean = [round(degrees, 1) for degrees in remembered.lean]
    try:
        replace_text(path, json.dumps({"version": VERSION, "lean": lean, "view": view}), 0o600)
    except StorageError as error:
        log.error("%s The camera's slant will be learned again.", error)
