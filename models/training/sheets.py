"""Draws a sheet of the dice that were asked about or misread."""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np

from faceup.arrays import Picture
from faceup.vision import pictures
from faceup.vision.reading import views
from training.marking import Marked

COLUMNS, MOST, SIDE = 12, 72, 128


def draw_misses(marks: Sequence[Marked], path: Path) -> None:
    misses = [mark for mark in marks if mark.verdict == "wrong"]
    misses += [mark for mark in marks if mark.false_find and mark.verdict != "wrong"][: MOST // 4]
    asked = [mark for mark in marks if mark.verdict == "asked"]
    misses += asked[:: len(asked) // MOST + 1]
    path.unlink(missing_ok=True)
    if misses:
        tiles = [_tile(mark) for mark in misses[:MOST]]
        tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % COLUMNS)
        rows = [np.hstack(tiles[at : at + COLUMNS]) for at in range(0, len(tiles), COLUMNS)]
        path.parent.mkdir(parents=True, exist_ok=True)
        cv2.imwrite(str(path), np.vstack(rows))


def _tile(mark: Marked) -> Picture:
    picture, reading, label = pictures.load(mark.throw.path), mark.reading, mark.label
    if reading:
        tile = _around(picture, reading.x, reading.y, reading.width)
        lines = [f"{reading.face} at {reading.confidence:.2f}"]
        lines.append(f"{reading.shape} {reading.reason or 'SURE'}")
    else:
        height, width = picture.shape[:2]
        x, y = label.place if label and label.place else (width / 2, height / 2)
        tile, lines = _around(picture, x, y, height / 5), ["", "missed"]
    lines[0] = f"{label.face if label else 'no die'}: {lines[0]}"
    tile = cv2.copyMakeBorder(tile, 0, 42, 0, 2, cv2.BORDER_CONSTANT)
    colour = (80, 80, 255) if mark.verdict == "wrong" else (255, 255, 255)
    for row, line in enumerate([*lines, mark.throw.path.stem]):
        cv2.putText(tile, line, (2, SIDE + 12 + 13 * row), 0, 0.4, colour, 1, cv2.LINE_AA)
    return tile


def _around(picture: Picture, x: float, y: float, width: float) -> Picture:
    close_up, centre, shrink = views.close_up(picture, x, y, width)
    return views.square_view(close_up, centre, np.eye(2) * 1.45 * width / shrink / SIDE, SIDE)
