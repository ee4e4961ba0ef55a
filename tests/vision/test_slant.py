"""Which face is on top, from wherever the camera stands."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from faceup.camera import slant_file
from faceup.errors import FaceupError
from faceup.simulator.dice import Placed
from faceup.simulator.stage import Stage
from faceup.vision.area import Area
from faceup.vision.reading.judging import judge
from faceup.vision.reading.reader import scene_slant
from faceup.vision.reading.readings import ANY, STANDARD_FACES
from faceup.vision.reading.slant import KNOWN, LEANS, Slant
from faceup.vision.tracking.viewpoint import Viewpoint
from faceup.vision.tracking.watch import Watch
from tests.support.camera import Camera, faces
from tests.support.shapes import GRID, one_of_each, resting
from tests.support.tray import Tray
from training.sets import FIXTURES

FELT = np.full((3, 540, 960), 0.12, np.float32)
BARE = {"ground": FELT, "walls": False, "azimuth": -90}  # nothing but the dice tells the slant


def side_on(shape, face, place=(0, 0), body="ivory"):
    """A die that turns one of its side faces straight to the table's near side."""
    die = resting(shape, face, place, 0, body)
    normals = die.die.solid.normals @ die.rotation.T
    x, y, _ = normals[np.argsort(-normals[:, 2])[1]]
    top = STANDARD_FACES[shape].index(face)
    return Placed.resting(die.die, top, *place, -90 - np.degrees(np.arctan2(y, x)))


def picture(dice, **stage):
    return Stage(np.random.default_rng(0), 960, **BARE | stage).frame(dice)


def slant_of(camera):
    return camera.watch.viewpoint.slant(camera.stage.frame(), camera.watch.area)


@pytest.mark.parametrize("slant", [25, 40, 55])
@pytest.mark.parametrize("shape", ["d6", "d8", "d10", "d12", "d20"])
def test_a_lone_die_is_never_surely_its_side_and_is_read_once_the_slant_is_given(
    reader, shape, slant
):
    seen = picture([side_on(shape, "4")], slant=slant)
    (untold,), (told,) = reader.read(seen, ANY), reader.read(seen, ANY, Slant.given(slant))
    assert untold.likely == ("4",) if untold.sure else "4" in untold.likely
    assert (told.face, told.sure) == ("4", True)


@pytest.mark.parametrize("azimuth", [-90, 0, 90])
def test_several_dice_tell_which_way_is_up_however_the_camera_is_turned(reader, azimuth):
    dice, truth = one_of_each("ivory")
    readings = reader.read(picture(dice, slant=42, azimuth=azimuth), ANY)
    assert sorted((each.shape, each.face) for each in readings) == truth
    assert sum(each.sure for each in readings) >= len(dice) - 1


def test_the_edges_of_a_sheet_of_paper_tell_the_slant():
    stage = Stage(np.random.default_rng(0), 960, slant=42, **BARE)
    corners = stage.lens.project(np.array([(-80, -55, 0), (80, -55, 0), (80, 55, 0), (-80, 55, 0)]))
    picture = cv2.fillConvexPoly(stage.frame(), corners.astype(np.int32), (230,) * 3)
    slant = scene_slant(picture, Area.of(picture))
    gain = (slant.chances / Slant.unknown().chances).max(axis=0)
    at, overhead = (np.hypot(*(LEANS - lean).T).argmin() for lean in ((0, -42), (0, 0)))
    assert gain[at] > 4 * gain[overhead]
    assert scene_slant(stage.frame(), Area.of(picture)) is Slant.unknown()


@pytest.mark.parametrize("degrees", [-1, 61, float("nan"), "40", True])
def test_a_slant_that_is_none_is_refused(degrees):
    with pytest.raises(FaceupError, match="slant"):
        Slant.given(degrees)


def test_earlier_throws_teach_the_slant(reader):
    camera = Camera(reader, slant=42, **BARE)
    for at in range(3):
        camera.throw([resting("d20", "4", GRID[6 + at], 50 * at, "ivory")])
    assert slant_of(camera).lean == pytest.approx((0, -42), abs=5)
    assert faces(camera.throw([side_on("d20", "17", (30, 30))])[0].thrown) == ["17"]


def test_a_gravity_sensor_tells_the_slant_of_a_phone_that_is_upside_down(reader):
    (viewpoint := Viewpoint()).sense((0, 42))
    upside_down = cv2.rotate(picture([side_on("d20", "17")], slant=42), cv2.ROTATE_180)
    watch = Watch(reader, upside_down, 0, viewpoint=viewpoint)
    watch.see(upside_down, 0.1)
    assert faces(watch.see(upside_down, 1).dice) == ["17"]


def test_a_sensor_that_is_wrong_is_overruled_by_the_dice(reader):
    (viewpoint := Viewpoint()).sense((40, 0))
    camera, (dice, truth) = Camera(reader, viewpoint, slant=35, **BARE), one_of_each("ivory")
    thrown = camera.throw(dice)[0].thrown
    assert sorted((die.read(ANY).shape, die.read(ANY).face) for die in thrown) == truth


def test_one_tap_on_the_face_that_is_up_teaches_the_slant(tmp_path, reader, monkeypatch):
    monkeypatch.setattr("faceup.vision.reading.levelling.SHADING_ANGLE", 99)  # as under flat light
    tray = Tray(tmp_path, reader, slant=42, **BARE)
    tray.ask("d20")
    roll = tray.throw(side_on("d20", "17"))
    assert (roll.state, "on top" in roll.prompt) == ("asking", True)
    assert "face:17" in [choice.key for choice in roll.choices]
    tray.answer("face:17")
    tray.clear()
    tray.ask("d20")
    assert tray.throw(side_on("d20", "4", (10, 5))).faces == [["4"]]


def test_the_slant_is_remembered_for_a_camera_that_has_not_moved(tmp_path, reader):
    weave = cv2.resize(np.random.default_rng(0).uniform(0.05, 0.4, (27, 48)), (960, 540))
    cloth = BARE | {"ground": np.array([weave] * 3, np.float32), "slant": 42}
    camera = Camera(reader, **cloth)
    camera.throw(one_of_each("ivory")[0])
    slant_file.save(tmp_path / "slant.json", camera.watch.viewpoint.remembered)

    def restarted(**changes):
        remembered = slant_file.load(tmp_path / "slant.json")
        return slant_of(Camera(reader, Viewpoint(remembered=remembered), **cloth | changes))

    assert restarted().lean == pytest.approx((0, -42), abs=5)
    assert restarted(ground=np.roll(cloth["ground"], 60, axis=2)).doubt > 2 * KNOWN
    frame = camera.stage.frame()
    camera.play([np.roll(frame, 12 * at, axis=0) for at in range(6)])
    assert slant_of(camera).doubt > 2 * KNOWN


@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 1, "lean": [1], "view": ""}', '{"version": 9}']
)
def test_a_damaged_memory_of_the_slant_is_none(tmp_path, text):
    (tmp_path / "slant.json").write_text(text)
    assert slant_file.load(tmp_path / "slant.json") is None


def test_the_first_version_of_the_slants_file_opens():
    remembered = slant_file.load(FIXTURES / "stored/slant-1/slant.json")
    assert (remembered.lean, remembered.view[2].tolist()) == ((3, -41.5), [160, 180, 200, 220])


def test_a_live_camera_that_does_not_know_its_slant_asks_sooner_than_a_photograph(reader):
    (seen,) = reader.sight(
        Stage(np.random.default_rng(1), 960).frame([resting("d12", "11", (0, 0))])
    )
    chances = np.where(np.arange(len(seen.tilt.chances)) == seen.tilt.top, 0.994, 0.001)

    def reason(doubt, thrown):
        tilt = replace(seen.tilt, chances=chances, doubt=doubt)
        return judge(replace(seen, tilt=tilt), ANY, reader.confidence, thrown).reason

    assert [reason(20, False), reason(20, True), reason(4, True)] == [None, "slant", None]
