"""Symbols of our own, for the practice tray's dice. No two are one drawing turned."""

from collections.abc import Callable
from functools import partial

import cv2
import numpy as np

from faceup.arrays import Array

SIDE, REACH = 240, 80  # of the sheet, and from its middle to a symbol's edge
Stroke = Callable[[Array, int], object]  # draws on a sheet with ink (1), or rubs out (0)


def _star(points: int, waist: float, size: float = 1) -> Stroke:
    turns = np.arange(2 * points) * np.pi / points
    radii = np.tile([1, waist], points) * size
    return _polygon(*zip(radii * np.sin(turns), -radii * np.cos(turns), strict=True))


def _regular(corners: int, size: float = 1) -> Stroke:
    return _star(corners, np.cos(np.pi / corners), size)


def _polygon(*corners: tuple[float, float]) -> Stroke:
    outline = (SIDE / 2 + REACH * np.array(corners)).astype(np.int32)
    return lambda sheet, ink: cv2.fillPoly(sheet, [outline], ink)


def _disc(size: float, x: float = 0) -> Stroke:
    centre = round(SIDE / 2 + REACH * x), SIDE // 2
    return lambda sheet, ink: cv2.circle(sheet, centre, round(REACH * size), ink, -1)


def _bar(across: float, high: float) -> Stroke:
    return _polygon((-across, -high), (across, -high), (across, high), (-across, high))


def _drawn(*strokes: Stroke, out: tuple[Stroke, ...] = (), over: tuple[Stroke, ...] = ()) -> Array:
    sheet = np.zeros((SIDE, SIDE), np.uint8)
    for ink, group in ((1, strokes), (0, out), (1, over)):
        for stroke in group:
            stroke(sheet, ink)
    return sheet


# Each gives a sheet with 1 for ink. The first are the plainest.
EMBLEMS: dict[str, Callable[[], Array]] = {
    "sun": partial(_drawn, _star(8, 0.55)),
    "arrowhead": partial(_drawn, _polygon((0, -0.95), (0.9, 0.85), (0, 0.35), (-0.9, 0.85))),
    "compass": partial(_drawn, _disc(1), out=(_disc(0.78),), over=(_star(4, 0.35, 0.9),)),
    "plus": partial(_drawn, _bar(0.95, 0.24), _bar(0.24, 0.95)),
    "hexagon": partial(_drawn, _regular(6), out=(_regular(6, 0.45),)),
    "seal": partial(_drawn, _disc(1), out=(_regular(3, 0.8),)),
    "moon": partial(_drawn, _disc(0.95), out=(_disc(0.8, 0.5),)),
    "drop": partial(_drawn, _disc(0.6, -0.35), _polygon((-0.1, -0.54), (1, 0), (-0.1, 0.54))),
    "hourglass": partial(_drawn, _polygon((-0.7, -0.9), (0.7, -0.9), (-0.7, 0.9), (0.7, 0.9))),
    "frame": partial(_drawn, _bar(0.8, 0.8), out=(_bar(0.5, 0.5),)),
    "target": partial(_drawn, _disc(1), out=(_disc(0.7),), over=(_disc(0.35),)),
    "minus": partial(_drawn, _bar(0.95, 0.24)),
}
