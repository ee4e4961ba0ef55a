"""Cheap looks at thumbnails of the tray: what moved, and whether a hand is in it."""

from collections.abc import Iterable

import cv2
import numpy as np

from faceup.arrays import Array, Picture

THUMBNAIL = 160  # pixels along the longer side
CHANGE = 20  # of 255, in any colour
LEAST_PIXELS = 3
HAND_SHARE = 0.015  # of the picture, at least
PALM = 17  # pixels across, at least; more than a die or its shadow
BEND = 1.35  # how far the change in the highlights may differ from that in the rest
RIM_WIDTH = 0.14  # of the shorter side
HAND_EDGE = 9  # how much sharper its outline is than what lay there before
HAND_HUE = 0.45  # how differently it changes the three colours, as a logarithm
_SQUARE = np.ones((3, 3), np.uint8)

Disc = tuple[float, float, float]  # x, y and radius in a thumbnail


def thumbnail(picture: Picture) -> Picture:
    scale = THUMBNAIL / max(picture.shape[:2])
    width, height = (max(1, round(side * scale)) for side in picture.shape[1::-1])
    # Averaging every pixel would cost more than all the rest of an idle frame.
    sampled = cv2.resize(picture, (2 * width, 2 * height), interpolation=cv2.INTER_LINEAR)
    return cv2.resize(sampled, (width, height), interpolation=cv2.INTER_AREA)


def changed(now: Picture, before: Picture, least: int = CHANGE) -> Array:
    """A 0/1 mask of what differs, once a change of exposure or of lamplight is allowed for."""
    after, earlier = (each[::6, ::6].reshape(-1, 3) + np.float32(2) for each in (now, before))
    ratios, light = after / earlier, earlier.sum(axis=1)
    gains = np.median(ratios, axis=0)
    mask = _differing(now, before, gains, least)
    if cv2.countNonZero(mask) > HAND_SHARE * mask.size:
        # A camera's curve is not straight, so a black floor tells little about a bright rim.
        bright = np.median(ratios[light >= np.quantile(light, 0.75)], axis=0)
        mask &= _differing(now, before, np.clip(bright, gains / BEND, gains * BEND), least)
    return mask


def _differing(now: Picture, before: Picture, gains: Array, least: int) -> Array:
    # The brighter one is the reference, since what it has clipped can't be brought back.
    if gains.mean() > 1:
        before = cv2.transform(before, np.diag(gains))
    else:
        now = cv2.transform(now, np.diag(1 / gains))
    blue, green, red = cv2.split(cv2.absdiff(now, before))
    return np.asarray(cv2.max(cv2.max(blue, green), red) > least).view(np.uint8)


def hands(now: Picture, empty: Picture, rim: Array, dice: Iterable[Disc] = ()) -> Array:
    """A 0/1 mask of large things that reach in over the tray's rim, which is a mask too."""
    mask = changed(now, empty)
    found = np.zeros_like(mask)
    if cv2.countNonZero(mask) < HAND_SHARE * mask.size:
        return found
    mask = cv2.morphologyEx(
        cv2.morphologyEx(mask, cv2.MORPH_CLOSE, _SQUARE), cv2.MORPH_OPEN, _SQUARE
    )
    for x, y, radius in dice:
        cv2.circle(mask, (round(x), round(y)), round(radius), 0, -1)
    count, labels, stats, _ = cv2.connectedComponentsWithStats(mask)
    for label in range(1, count):
        if HAND_SHARE < stats[label, cv2.CC_STAT_AREA] / mask.size < 0.6:
            part = (labels == label).view(np.uint8)
            if _reaches_in(part, rim) and _no_shadow(now, empty, part):
                found |= part
    return found


def more_than_dice(now: Picture, before: Picture, dice: Iterable[Disc]) -> bool:
    """Whether something large has come or gone, however faint, and whatever it may be."""
    mask = cv2.morphologyEx(changed(now, before, CHANGE // 2), cv2.MORPH_OPEN, _SQUARE)
    for x, y, radius in dice:
        cv2.circle(mask, (round(x), round(y)), round(radius), 0, -1)
    return cv2.countNonZero(mask) > HAND_SHARE * mask.size


def grown(mask: Array, pixels: int) -> Array:
    return cv2.dilate(mask, _SQUARE, iterations=pixels)


def within(values: Array, disc: Disc) -> Array:
    """The values in the square around a disc; never none."""
    x, y, radius = disc
    height, width = values.shape
    left, top = (
        min(max(0, round(x - radius)), width - 1),
        min(max(0, round(y - radius)), height - 1),
    )
    return values[top : max(top, round(y + radius)) + 1, left : max(left, round(x + radius)) + 1]


def detail(picture: Picture, shape: tuple[int, ...]) -> Array:
    """The fine detail under each pixel of a thumbnail of this shape, whatever the exposure."""
    step = max(1, max(picture.shape[:2]) // 400)
    green = np.ascontiguousarray(picture[::step, ::step, 1])
    fine = cv2.Laplacian(green, cv2.CV_32F, scale=1 / (cv2.mean(green)[0] + 5))
    return cv2.resize(fine * fine, (shape[1], shape[0]), interpolation=cv2.INTER_AREA)


def sharpness(now: Array, before: Array, change: Array) -> float:
    """The share of its detail that a scene has kept, leaving out what has come or gone."""
    same = grown(change, 2) == 0
    return float(np.sqrt((now[same].sum() + 1e-6) / (before[same].sum() + 1e-6)))


def _reaches_in(part: Array, rim: Array) -> bool:
    """An arm of the rim's own colour shows only beyond the rim, but then a palm is there too."""
    if part[rim].any():
        return True
    near = grown(rim.view(np.uint8), round(RIM_WIDTH * min(rim.shape))) > 0
    return bool(part[near].any() and cv2.erode(part, _SQUARE, iterations=PALM // 2).any())


def _no_shadow(now: Picture, empty: Picture, part: Array) -> bool:
    """A shadow has a soft outline, and leaves the colour as it was."""
    outline = cv2.morphologyEx(part, cv2.MORPH_GRADIENT, _SQUARE)
    shift = np.log((now[part > 0] + np.float32(10)) / (empty[part > 0] + np.float32(10)))
    recoloured = np.median(np.ptp(shift, axis=1)) > HAND_HUE
    return bool(recoloured or _edge(now, outline) > _edge(empty, outline) + HAND_EDGE)


def _edge(picture: Picture, where: Array) -> float:
    return float(max(cv2.mean(cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _SQUARE), where)))
