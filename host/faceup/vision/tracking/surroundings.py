"""Hides what lies round the dice where no tray is marked, as that may be someone's notes."""

from collections.abc import Sequence

import cv2
import numpy as np

from faceup.arrays import Picture
from faceup.vision.tracking.identity import Place

Window = tuple[int, int, int, int]  # left, top, width and height
COVERED, CLEAR, FADED = 0.65, 0.85, 1.1  # from a die's centre, in its widths
MARGIN = 1.5  # of a window, which leaves room for the dice's labels
SHAPES = (1.0, 16 / 9)  # its narrowest and widest, so that it suits a screen
BLOBS = 16  # across a blurred picture
WHY = "Blurred for privacy, until the tray is marked under Set-up"  # or it looks out of focus


def window(size: tuple[int, int], places: Sequence[Place]) -> Window:
    """The part of a picture that has the dice."""
    if not places:
        return (0, 0, *size)
    dice = np.array(places)
    centres, reach = dice[:, :2], MARGIN * dice[:, 2:]
    low, high = (centres - reach).min(axis=0), (centres + reach).max(axis=0)
    width, height = high - low
    sides = np.minimum((max(width, height * SHAPES[0]), max(height, width / SHAPES[1])), size)
    left, top = np.clip((low + high - sides) / 2, 0, size - sides).astype(int).tolist()
    return left, top, int(sides[0]), int(sides[1])


def painted(picture: Picture, places: Sequence[Place]) -> Picture:
    """The dice on one flat colour, which is that of the ground beside them."""
    return _over(picture, _ground(picture, places), places)


def covered(picture: Picture, places: Sequence[Place]) -> Picture:
    """All but these dice."""
    if not places:
        return picture
    return cv2.copyTo(_ground(picture, places), _discs(picture, places, COVERED), picture.copy())


def blurred(picture: Picture, places: Sequence[Place]) -> Picture:
    """The dice on blobs of colour, in which a hand can still be seen to move."""
    height, width = picture.shape[:2]
    blobs = (BLOBS, max(1, BLOBS * height // width))
    small = cv2.resize(picture, blobs, interpolation=cv2.INTER_AREA)
    backdrop = cv2.resize(small, (width, height), interpolation=cv2.INTER_CUBIC)
    cv2.rectangle(backdrop, (0, height - width // 18), (width, height), (30, 30, 30), -1)
    at, white = (width // 6, height - width // 55), (255, 255, 255)
    cv2.putText(backdrop, WHY, at, 0, width / 1200, white, max(1, width // 640), cv2.LINE_AA)
    return _over(picture, backdrop, places)


def _ground(picture: Picture, places: Sequence[Place]) -> Picture:
    beside = _discs(picture, places, FADED) & ~_discs(picture, places, CLEAR)
    return np.full_like(picture, np.median(picture[beside > 0], axis=0) if beside.any() else 128)


def _discs(picture: Picture, places: Sequence[Place], widths: float) -> Picture:
    mask = np.zeros(picture.shape[:2], np.uint8)
    for x, y, width in places:
        cv2.circle(mask, (round(x), round(y)), round(widths * width), 255, -1)
    return mask


def _over(picture: Picture, backdrop: Picture, places: Sequence[Place]) -> Picture:
    share = np.zeros(picture.shape[:2], np.float32)
    for weight, widths in zip(np.linspace(0, 1, 12), np.linspace(FADED, CLEAR, 12), strict=True):
        for x, y, width in places:
            cv2.circle(share, (round(x), round(y)), round(widths * width), float(weight), -1)
    return cv2.blendLinear(picture, backdrop, share, 1 - share)
