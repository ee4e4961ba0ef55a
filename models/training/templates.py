"""The hobby readers' method, as a baseline: find blobs, then match templates at every rotation.

It is given a fair chance: plain sans-serif templates at three sizes and 24 turns, both marks for 6
and 9, both ink polarities, and room to slide for parallax. Like our reader, it has never seen the
dice that it reads; the hobby readers mostly cut their templates from the user's own.
"""

from collections.abc import Sequence
from functools import cache

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.simulator.glyphs import HEIGHT, Lettering, glyph
from faceup.vision.reading import views
from faceup.vision.reading.readings import ExpectedDice, Reading, Reason

TURNS = 24
DIE = 56  # pixels across a die, when it is matched
TEMPLATE, SLACK = 32, 8
SIZES = (0.24, 0.29, 0.34)  # of a digit's height, in die widths
SURE = 0.75


def blobs(picture: Picture) -> list[tuple[float, float, float]]:
    """The x, y and width of round things that differ from the felt; touching ones are split."""
    scale = 480 / max(picture.shape[:2])
    small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    colours = cv2.cvtColor(cv2.GaussianBlur(small, (3, 3), 0), cv2.COLOR_BGR2Lab).astype(np.float32)
    height, width = colours.shape[:2]
    felt = np.median(colours[height // 8 : -height // 8, width // 6 : -width // 6], axis=(0, 1))
    # Lightness counts for less, and darkness for less again, so that shadows drop out.
    offset = colours - felt
    offset[..., 0] *= np.where(offset[..., 0] > 0, 0.5, 0.2)
    mask = (np.linalg.norm(offset, axis=2) > 13).astype(np.uint8)
    mask = cv2.morphologyEx(mask, cv2.MORPH_CLOSE, np.ones((3, 3), np.uint8))
    for contour in cv2.findContours(mask, cv2.RETR_LIST, cv2.CHAIN_APPROX_SIMPLE)[0]:
        if cv2.contourArea(contour) < mask.size / 20:
            cv2.fillPoly(mask, [contour], 1)
    depth = cv2.distanceTransform(mask, cv2.DIST_L2, 5)
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    found = []
    for _ in range(60):
        _, radius, _, (x, y) = cv2.minMaxLoc(depth)
        if radius < 9:
            break
        cv2.circle(depth, (x, y), round(radius * 1.5), 0, -1)
        columns = np.clip(x + 1.5 * radius * np.cos(turns), 0, width - 1).astype(int)
        rows = np.clip(y + 1.5 * radius * np.sin(turns), 0, height - 1).astype(int)
        edge = min(x, y, width - x, height - y)
        if mask[rows, columns].mean() < 0.55 and edge > 1.2 * radius:
            found.append((x / scale, y / scale, 2.2 * radius / scale))
    return found


def read(picture: Picture, dice: ExpectedDice) -> list[Reading]:
    return read_at(picture, dice, blobs(picture))


def read_at(
    picture: Picture, dice: ExpectedDice, places: Sequence[tuple[float, float, float]]
) -> list[Reading]:
    designs = (*dice.faces, "0") if dice.shape == "d10" else tuple(dice.faces)
    names, templates = _templates(designs)
    readings = []
    for x, y, width in places:
        close_up, centre, shrink = views.close_up(picture, x, y, width)
        grey, axes = cv2.cvtColor(close_up, cv2.COLOR_BGR2GRAY), np.eye(2) * width / shrink / DIE
        view = views.square_view(grey, centre, axes, TEMPLATE + 2 * SLACK)
        windows = np.lib.stride_tricks.sliding_window_view(view, (TEMPLATE, TEMPLATE))
        # Normalised correlation with every template at every shift, as one product.
        scores = np.abs(_normalised(windows[..., _disc()].reshape(-1, _disc().sum())) @ templates.T)
        best = scores.max(axis=0)
        face, score = names[int(best.argmax())], float(best.max())
        reason = None if score > SURE else Reason.UNCLEAR
        readings.append(Reading(x, y, width, ("10" if face == "0" else face,), score, reason))
    return readings


@cache
def _disc() -> Array:
    y, x = np.mgrid[:TEMPLATE, :TEMPLATE] - (TEMPLATE - 1) / 2
    return np.asarray(np.hypot(x, y) < 13)


@cache
def _templates(designs: tuple[str, ...]) -> tuple[list[str], Array]:
    names, rows = [], []
    for design in designs:
        for mark in ("line", "dot") if design in ("6", "9") else ("line",):
            field, _ = glyph(design, Lettering(mark=mark))
            ink = cv2.GaussianBlur((field > 118).astype(np.float32), (0, 0), 1.8)
            middle = np.full(2, (len(ink) - 1) / 2)
            for size in SIZES:
                for turn in np.arange(TURNS) * 2 * np.pi / TURNS:
                    axes = views.rotation(turn) * HEIGHT / (size * DIE)
                    rows.append(views.square_view(ink, middle, axes, TEMPLATE)[_disc()])
                    names.append(design)
    return names, _normalised(np.array(rows))


def _normalised(rows: Array) -> Array:
    rows = rows.astype(np.float32) - rows.mean(axis=1, keepdims=True, dtype=np.float32)
    return np.asarray(rows / (np.linalg.norm(rows, axis=1, keepdims=True) + 1e-3))
