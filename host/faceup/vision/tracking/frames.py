"""One frame of the tray, with the thumbnails by which frames are compared.

Light multiplies, so its logarithm is used. A change of exposure, a soft shadow and a lamp's bands
then leave a thumbnail's detail and hue nearly as they were.
"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.area import Area

PIXELS = 192 * 108  # in a thumbnail
UNIT = 110  # stored values to 1 of the logarithm
DETAIL, HUE = 10, 13  # the least differences that count
BURNT = 250
NOISE = 5  # how many times the usual difference is still noise
MOST_NOISE = 20  # a greater usual difference is of something that fills the picture
BLUR = (9, 9)  # about a die's width
_LOGARITHM = np.round(UNIT * np.log(np.arange(256) / 32 + 1)).astype(np.uint8)
_SLOPE = ((np.arange(256) + 32) // 2).astype(np.uint8)
_QUARTER = (np.abs(np.arange(256) - 128) // 4).astype(np.uint8)
_SQUARE = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Thumbnail:
    level: Picture  # the logarithm of the light
    detail: Picture  # that less its surroundings, about 128
    colour: Picture  # as the camera gave it

    @classmethod
    def of(cls, small: Picture) -> "Thumbnail":
        level = cv2.LUT(small, _LOGARITHM)
        return cls(level, cv2.addWeighted(level, 1, cv2.blur(level, BLUR), -1, 128), small)

    @cached_property
    def hue(self) -> Picture:
        """Each colour's share of the light."""
        lit = cv2.add(self.colour, (12, 12, 12, 0), dtype=cv2.CV_32F)
        whole = cv2.transform(lit, np.ones((3, 3)))
        return cv2.divide(lit, whole, scale=255, dtype=cv2.CV_8U)

    def moved(self, before: "Thumbnail") -> Array:
        """A 0/1 mask of the details that differ by more than the camera's noise."""
        apart = cv2.absdiff(self.detail, before.detail)
        # Noise is even in the light itself, so it is greater in the logarithm of dim light.
        light = cv2.multiply(apart, cv2.LUT(self.colour, _SLOPE), scale=1 / 16)
        some = light[::5, ::5].ravel()
        noise = min(int(np.partition(some, len(some) * 2 // 3)[len(some) * 2 // 3]), MOST_NOISE)
        beyond = cv2.bitwise_and(apart, np.asarray(light > NOISE * noise + 2).view(np.uint8) * 255)
        mask = np.asarray(_largest(cv2.subtract(beyond, before._slack)) > DETAIL).view(np.uint8)
        if cv2.countNonZero(mask):
            # Detail also changes beside a thing, where the light itself does not.
            mask &= _beyond_usual(self.level, before.level) > DETAIL // 2
        return mask

    def differs(self, before: "Thumbnail") -> Array:
        """A 0/1 mask of what is something else, as a hand is and its shadow is not."""
        apart = _beyond_usual(self.hue, before.hue)
        some = apart[::5, ::5].ravel()
        noise = np.partition(some, len(some) // 3)[len(some) // 3]  # a black floor has no hue
        # Where a colour burns out, the hue changes with the exposure.
        least = max(HUE, 4 * noise) + np.int16(HUE) * (self._burnt | before._burnt)
        return np.asarray(self.moved(before) | (apart > least))

    def shaded(self, before: "Thumbnail") -> Array:
        """A 0/1 mask of what is lighter or darker, be it a thing or its shadow."""
        return np.asarray(_beyond_usual(self.level, before.level) > DETAIL).view(np.uint8)

    def over(self, other: "Thumbnail", but: Array) -> "Thumbnail":
        """This one, but the other where a mask says so."""
        lighter = (*_usual(cv2.subtract(self.level, other.level, dtype=cv2.CV_16S)), 0)
        level = cv2.add(other.level, lighter)
        pairs = ((self.level, level), (self.detail, other.detail), (self.colour, other.colour))
        return Thumbnail(*(cv2.copyTo(theirs, but, mine.copy()) for mine, theirs in pairs))

    @cached_property
    def _burnt(self) -> Array:
        return np.asarray(_largest(self.colour) > BURNT).view(np.uint8)

    @cached_property
    def _slack(self) -> Picture:
        """Exposure and focus change a strong detail by more than a faint one."""
        return cv2.LUT(self.detail, _QUARTER)


class Frame:
    """`shift` is how far the camera has been jogged, in a thumbnail's pixels. It is undone."""

    def __init__(self, whole: Picture, time: float, area: Area) -> None:
        self.time, self._whole, self._area = time, whole, area
        boxed = area.boxed(whole)
        self.scale = min(1, (PIXELS / boxed.shape[0] / boxed.shape[1]) ** 0.5)
        self.unsteadied = shrunk(boxed, self.scale)
        self.steady((0, 0))

    def steady(self, shift: tuple[float, float]) -> None:
        self._shift = np.array(shift)
        for name in ("small", "picture"):
            self.__dict__.pop(name, None)

    @cached_property
    def small(self) -> Thumbnail:
        return Thumbnail.of(_shifted(self.unsteadied, self._shift))

    @cached_property
    def picture(self) -> Picture:
        return self._area.cut(_shifted(self._whole, self._shift / self.scale))


def shrunk(picture: Picture, scale: float) -> Picture:
    width, height = (max(2, round(side * scale)) for side in picture.shape[1::-1])
    # Averaging every pixel would cost more than all the rest of an idle frame.
    sampled = cv2.resize(picture, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(sampled, (width, height), interpolation=cv2.INTER_AREA)


def grown(mask: Array, pixels: float) -> Array:
    return cv2.dilate(mask, _SQUARE, iterations=round(pixels))


def _shifted(picture: Picture, shift: Array) -> Picture:
    if not shift.any():
        return picture
    matrix = np.column_stack([np.eye(2), -shift])
    return cv2.warpAffine(picture, matrix, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)


def _largest(colours: Picture) -> Array:
    blue, green, red = cv2.split(colours)
    return cv2.max(cv2.max(blue, green), red)


def _beyond_usual(now: Picture, before: Picture) -> Array:
    """How much each pixel differs, less what the whole picture does."""
    apart = cv2.subtract(now, before, dtype=cv2.CV_16S)
    return _largest(cv2.absdiff(apart, (*_usual(apart), 0)))  # type: ignore[call-overload]


def _usual(differences: Array) -> list[int]:
    """The median of each colour."""
    some = differences[::8, ::8].reshape(-1, 3)
    return list(np.partition(some, len(some) // 2, axis=0)[len(some) // 2].tolist())
