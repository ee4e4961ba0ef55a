"""Pictures of one die alone, to teach its faces from, and symbols to put on it."""

import cv2
import numpy as np

from faceup.arrays import Array, Picture, Random
from faceup.simulator.canvas import Canvas
from faceup.simulator.dice import Die, Placed
from faceup.simulator.glyphs import CELL, Lettering, Symbol, glyph
from faceup.simulator.sensor import compressed
from faceup.simulator.space import Lens, bearing
from faceup.simulator.surfaces import felt
from faceup.vision.reading.slant import Slant
from training.fonts import Fonts
from training.pictures import decoded
from training.scenes import any_lighting, any_sensor
from training.sets import Label

SIDE, CROP = 240, 85
SHOWN = 3  # pictures of each face
ONE_DRAWING = 0.85  # the share of their ink that two symbols have in common


def portrait(rng: Random, die: Die, top: int, room: int) -> tuple[Picture, Slant]:
    """A die at a turn of its own, and what a gravity sensor would say of the camera.

    `room` seeds the light, felt and camera.
    """
    conditions = np.random.default_rng(room)
    scale = conditions.uniform(3.5, 6)
    # In a whole picture the die's place tells its slant, which a d20 needs; here it can't.
    slant = rng.uniform(0, 12 if die.solid.shape == "d20" else 17)
    canvas = Canvas(
        Lens.aimed(
            (SIDE, SIDE), scale * 270, 270 * bearing(rng.uniform(0, 360), slant), np.zeros(3)
        ),
        felt(conditions, (SIDE, SIDE), scale),
    )
    canvas.draw([Placed.resting(die, top, 0, 0, rng.uniform(0, 360))], any_lighting(conditions))
    picture = any_sensor(conditions, 19 * scale, rough=0).capture(canvas.light, rng)
    lean = canvas.lens.axes[:2, 2] / np.sinc(slant / 180)
    return decoded(compressed(picture, 85)), Slant.unknown().near(np.degrees(lean).tolist())


def distinct_symbols(rng: Random, source: Fonts, count: int) -> list[Symbol]:
    """No two are one drawing turned, as an icon font's arrows are: a thrown die has no up."""
    chosen: dict[Symbol, Array] = {}
    middle = ((CELL - 1) / 2,) * 2
    turns = [cv2.getRotationMatrix2D(middle, angle, 1) for angle in range(0, 360, 15)]
    while len(chosen) < count:
        design = source.symbols[rng.choice(len(source.symbols), 1, replace=False)[0]]
        cell = glyph(design, Lettering())[0]
        inks = np.array([cv2.warpAffine(cell, turn, cell.shape) > 128 for turn in turns])
        shared = ((inks & ink).sum((1, 2)) / (inks | ink).sum((1, 2)) for ink in chosen.values())
        if all(each.max() < ONE_DRAWING for each in shared):
            chosen[design] = inks[0]
    return list(chosen)


def cut_out(picture: Picture, label: Label) -> Picture:
    left, top = np.maximum(np.array(label.place, int) - CROP, 0)
    return picture[top:, left:][: 2 * CROP, : 2 * CROP]
