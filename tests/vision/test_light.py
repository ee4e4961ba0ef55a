"""Lamps that flicker, mirrors, and whatever else keeps a tray from being read."""

import cv2
import numpy as np
import pytest

from faceup.simulator.noise import paint
from faceup.simulator.stage import Stage
from faceup.vision.reading.outline import proposed
from faceup.vision.reading.readings import ANY
from faceup.vision.tracking import disturbance
from faceup.vision.tracking.viewpoint import Viewpoint
from faceup.vision.tracking.watch import Watch
from tests.support.tray import lying

RATE = 30


def rests(reader, frames):
    watch = Watch(reader, next(frames := iter(frames)), 0)
    seen = [watch.see(frame, tick / RATE) for tick, frame in enumerate(frames, 1)]
    return list(filter(None, seen)), watch


def read(dice):
    return sorted((die.read(ANY).face, die.read(ANY).sure) for die in dice)


def banded(frames, depth, cycles, axis):
    for tick, frame in enumerate(frames):
        along = np.linspace(0, 1, frame.shape[axis], dtype=np.float32)
        gains = 1 + depth * np.sin(2 * np.pi * (3 * along + cycles * tick))
        yield cv2.convertScaleAbs(frame * np.expand_dims(gains, (1 - axis, 2)))


@pytest.mark.parametrize(
    ("depth", "cycles", "axis", "floor"),
    [(0.05, 1 / 3, 0, 0.9), (0.2, 1 / 3, 0, 0.38), (0.2, 0.05, 0, 0.95), (0.2, 1 / 3, 1, 0.1)],
)
def test_a_throw_and_no_more_is_read_through_a_lamps_bands(reader, depth, cycles, axis, floor):
    stage = Stage(np.random.default_rng(1), 640, felt_colour=paint(0.42, 0.3, floor))
    dice = [lying(7, (10, 0), body="ivory"), lying(4, (-40, 20))]
    frames = [*[stage.frame()] * 20, *stage.throw(dice, frames=4, hand=True)]
    frames += [*[stage.frame()] * 15, *stage.nudge(0, 12), *[stage.frame()] * 15]
    found, _ = rests(reader, banded(frames, depth, cycles, axis))
    assert [read(rest.thrown) for rest in found if rest.thrown] == [[("4", True), ("7", True)]]


def shaking(frame, tick):
    return np.roll(frame, 24 * (tick % 2), axis=0)


def fanned(frame, tick):
    return cv2.circle(frame.copy(), (560 + 30 * (tick % 2), 50), 20, (255, 255, 255), -1)


def half_lit(frame, tick):
    slope = np.add.outer(np.linspace(0, 1, 360), np.linspace(0, 1, 640)) > 1
    return cv2.convertScaleAbs(frame * (1 + 0.5 * (tick % 2) * slope[..., None]))


def striped(frame, tick):
    stripes = np.arange(360)[:, None, None] // 45 % 2
    return cv2.convertScaleAbs(frame * (1 + 0.35 * (tick % 2) * stripes))


def grainy(frame, tick):
    noise = np.random.default_rng(tick).normal(0, 7, (90, 160, 1)).repeat(4, 0).repeat(4, 1)
    return cv2.convertScaleAbs(frame + noise)


@pytest.mark.parametrize(
    ("spoilt", "cause"),
    [
        (shaking, "camera keeps moving"),
        (fanned, "top right"),
        (half_lit, "keeps moving"),
        (striped, "flickers"),
    ],
)
def test_a_tray_that_never_rests_says_why(reader, spoilt, cause):
    frame = Stage(np.random.default_rng(1), 640).frame([lying(7, (0, 0))])
    both = spoilt(frame, 0), spoilt(frame, 1)
    found, watch = rests(reader, both * round((disturbance.PATIENCE + 0.5) * RATE / 2))
    assert cause in watch.trouble
    assert not any(rest.thrown for rest in found)


@pytest.mark.parametrize("spoilt", [fanned, grainy])
def test_a_throw_is_read_though_the_tray_never_rests(reader, spoilt):
    stage = Stage(np.random.default_rng(1), 640)
    frames = [*[stage.frame()] * 20, *stage.throw([lying(7, (0, 0), body="ivory")], frames=4)]
    found, _ = rests(
        reader, (spoilt(each, at) for at, each in enumerate(frames + frames[-1:] * 90))
    )
    assert [[die.read(ANY).face for die in rest.thrown] for rest in found if rest.thrown] == [["7"]]


@pytest.mark.parametrize("face", [2, 5])
def test_one_mirrored_die_is_never_surely_its_twin(reader, face):
    stage = Stage(np.random.default_rng(1), 960)
    frames = [*[stage.frame()] * 10, *stage.throw([lying(face, (0, 0))], frames=2)]
    found, _ = rests(reader, (cv2.flip(frame, 1) for frame in frames + frames[-1:] * 10))
    (reading,) = [die.read(ANY) for die in found[-1].thrown]
    assert reading.likely == (str(face),) if reading.sure else str(face) in reading.likely


def test_one_face_that_looks_mirrored_does_not_flip_the_picture_however_often_it_comes(reader):
    picture = cv2.flip(Stage(np.random.default_rng(1), 960).frame([lying(7, (0, 0))]), 1)
    viewpoint, (seen,) = Viewpoint(), reader.sight(picture)
    viewpoint.learn([seen] * 3)
    assert seen.looks.for_mirror > 3
    assert not viewpoint.mirrored


@pytest.mark.parametrize("slant", [2, 18])
def test_a_trays_corners_are_proposed_and_a_bare_tables_are_not(slant):
    dice = [lying(7, (-88, 0)), lying(3, (20, 42))]
    stage = Stage(np.random.default_rng(1), 640, slant=slant)
    picture = cv2.copyMakeBorder(stage.frame(dice), 90, 90, 160, 160, cv2.BORDER_REPLICATE)
    rim = np.array(stage.corners) * (640, 360) + (160, 90)
    found = np.array(proposed(picture)) * (960, 540)
    assert max(np.hypot(*(found - corner).T).min() for corner in rim) < 60
    assert proposed(Stage(np.random.default_rng(1), 640, walls=False).frame(dice)) is None
