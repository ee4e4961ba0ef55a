"""A marked tray, the pose that it gives, and advice on the picture."""

from dataclasses import replace

import numpy as np
import pytest

from faceup.errors import FaceupError
from faceup.simulator.sensor import Sensor
from faceup.simulator.shading import Lamp, Lighting
from faceup.simulator.space import UP
from faceup.simulator.stage import Stage
from faceup.vision.advice import advise
from faceup.vision.area import Area, ordered
from faceup.vision.reading.slant import Slant
from tests.support.tray import Tray, lying


def marked(stage):
    floor = np.array([(x, y, 0) for x in (-80, 80) for y in (-45, 45)])
    return Area(stage.lens.size, ordered(stage.lens.project(floor) / stage.lens.size))


@pytest.mark.parametrize("slant", [0, 12, 25, 40])
def test_the_corners_give_the_cameras_slant(slant):
    area = marked(Stage(np.random.default_rng(0), 640, slant=slant))
    assert np.hypot(*Slant.unknown().with_tray(area).lean) == pytest.approx(slant, abs=6)


@pytest.mark.parametrize(
    "corners",
    [[(0, 0)] * 4, [(0, 0), (1, 0), (0, 1), (0.2, 0.2)], [(0, 0), (2, 0), (2, 1), (0, 1)], [1]],
)
def test_corners_that_outline_no_tray_are_refused(corners):
    with pytest.raises(FaceupError, match="corner"):
        ordered(corners)


def test_a_slanted_camera_reads_the_top_faces_once_the_tray_is_marked(tmp_path, reader):
    tray = Tray(tmp_path, reader, marked=True, slant=24)
    for spin in (0, 100, 200, 300):
        tray.ask("synergy skill level=5")
        assert tray.throw(lying(3, (spin / 4 - 40, 12), spin=spin)).faces == [["3"]]
        tray.clear()


def test_nothing_outside_the_tray_is_read_or_kept(reader):
    stage = Stage(np.random.default_rng(0))
    picture = stage.frame([lying(3, (0, 0)), lying(7, (-68, 36))])
    area = Area.of(picture, [(0.5, 0.05), (0.85, 0.5), (0.5, 0.95), (0.15, 0.5)])
    cut = area.cut(picture)
    assert len(reader.sight(cut, area)) == 1
    assert len(np.unique(cut[:170, :170].reshape(-1, 3), axis=0)) == 1


def test_a_hand_is_known_by_reaching_over_the_marked_rim(tmp_path, reader):
    tray = Tray(tmp_path, reader, marked=True, slant=10)
    tray.ask("synergy skill level=5")
    tray.reach((0, -60), (0, 10), carrying=lying(4, (0, -53)))
    tray.wait(2, moving=[lying(4, (0, 17))], hand=np.array([0, 10]))
    assert tray.roll.state == "waiting"


OVERHEAD = Lighting((Lamp(UP, np.full(3, 1.0, np.float32), 0.08),), 0.3)


@pytest.mark.parametrize(
    ("stage", "sensor", "topic", "words"),
    [
        ({}, Sensor(), None, None),
        ({}, Sensor(exposure=0.03), "light", "lamp"),
        ({}, Sensor(blur=3.5), "focus", "Focus"),
        ({"lighting": OVERHEAD}, Sensor(), "glare", "to the side"),
        ({"width": 540}, Sensor(blur=0.3), "size", "nearer"),
        ({"slant": 50}, Sensor(), None, None),
    ],
)
def test_advice_names_the_fault_and_the_cure(reader, stage, sensor, topic, words):
    stage = Stage(np.random.default_rng(0), **stage)
    stage.sensor, area, die = sensor, marked(stage), lying(3, (0, 0))
    glossy = replace(die, die=replace(die.die, body=replace(die.die.body, gloss=0.9)))
    tray = area.cut(stage.frame([glossy]))
    poor = {
        each.topic: each.text
        for each in advise(tray, reader.sight(tray, area), area)
        if not each.fine
    }
    assert words in poor[topic] if topic else poor == {}


@pytest.mark.parametrize(("slant", "fine"), [(None, []), (50, [True]), (60, [False])])
def test_a_slant_is_advised_on_once_it_is_known(slant, fine):
    tray = Stage(np.random.default_rng(0), 320).frame()
    advice = advise(tray, [], Area.of(tray), Slant.given(slant))
    assert [each.fine for each in advice if each.topic == "angle"] == fine


def test_the_table_is_told_of_a_poor_picture_until_it_is_mended(tray):
    tray.stage.sensor = Sensor(exposure=0.03, noise=0.5)
    tray.throw(4)
    assert "dark" in tray.table.status.complaints[0]
    tray.stage.sensor = Sensor()
    tray.throw(5)
    assert tray.table.status.complaints == ()
