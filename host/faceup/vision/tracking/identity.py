"""Whether two pictures show the same thing at a die's place, whatever the light and focus."""

import cv2
import numpy as np

from faceup.arrays import Array, Picture

PATCH = 20  # pixels across a die's place
ALIKE = 0.8  # two patterns that correlate so well are of the same thing


def pattern(picture: Picture, x: float, y: float, width: float) -> Array:
    """A unit vector of the details, of about a numeral's size, that are at a place."""
    side = max(2, round(1.1 * width))
    patch = cv2.getRectSubPix(picture, (side, side), (float(x), float(y)))
    small = cv2.resize(patch, (PATCH, PATCH), interpolation=cv2.INTER_AREA).astype(np.float32)
    small = np.log(small + 32)  # so that a shadow adds to it, and does not scale it
    details = (cv2.GaussianBlur(small, (0, 0), 1) - cv2.GaussianBlur(small, (0, 0), 3)).ravel()
    return np.asarray(details / (np.linalg.norm(details) + 1e-6))


def likeness(now: Picture, before: Picture, x: float, y: float, width: float) -> float:
    return float(pattern(now, x, y, width) @ pattern(before, x, y, width))
