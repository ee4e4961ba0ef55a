"""Every standard die, read without being told which to expect."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest
from PIL import ImageFont

from faceup.dice.standard import dice_sets
from faceup.simulator.canvas import Canvas
from faceup.simulator.glyphs import Lettering
from faceup.simulator.noise import paint
from faceup.simulator.sensor import Sensor
from faceup.simulator.stage import LIGHTING, Stage
from faceup.vision.reading.readings import ANY, STANDARD_FACES
from tests.support.daemon import faceup
from tests.support.shapes import GRID, KINDS, one_of_each, resting, touching
from training import printed
from training.fonts import Fonts


def sure(readings):
    assert [each.reason for each in readings] == [None] * len(readings)
    return sorted((each.shape, each.face) for each in readings)


@pytest.fixture(scope="module")
def stage():
    return Stage(np.random.default_rng(4))


def test_the_reader_and_the_engine_agree_on_the_standard_faces():
    assert {shape: dice_sets()[shape].faces for shape in STANDARD_FACES} == STANDARD_FACES


@pytest.mark.parametrize("kind", KINDS)
def test_every_face_of_every_shape_is_read(reader, stage, kind):
    shape = kind.replace("pips", "d6")
    faces = STANDARD_FACES[shape]
    picture = stage.frame([resting(kind, face, GRID[at], 47 * at) for at, face in enumerate(faces)])
    for dice in (ANY, dice_sets()[shape]):
        readings = reader.read(picture, dice)
        assert sorted((r.shape, r.face) for r in readings) == sorted((shape, f) for f in faces)
        # This font's 1 has a flag, which leaves a little doubt against a 7.
        assert {each.face for each in readings if not each.sure} <= {"1"}


def test_a_d4_may_be_numbered_along_its_base(reader, stage):
    dice = [resting("d4", face, GRID[at], 31 * at) for at, face in enumerate("1234")]
    layout = replace(dice[0].die.layout, at_base=True)
    picture = stage.frame([replace(each, die=replace(each.die, layout=layout)) for each in dice])
    readings = sorted(reader.read(picture, ANY), key=lambda each: each.x)
    assert [(each.face, each.sure) for each in readings] == [(face, True) for face in "1234"]


@pytest.mark.parametrize(("shape", "reason"), [("d6", None), ("d8", None), ("d20", "6 or 9")])
def test_a_six_needs_its_mark_only_where_there_is_a_nine(reader, stage, shape, reason):
    six = resting(shape, "6", (0, 0))
    bare = replace(six, die=replace(six.die, lettering=Lettering(mark="none")))
    (reading,) = reader.read(stage.frame([bare]), ANY)
    assert (reading.shape, reading.reason) == (shape, reason)


@pytest.mark.parametrize("shape", STANDARD_FACES)
def test_told_one_shape_it_sets_the_others_aside(reader, stage, shape):
    dice, truth = one_of_each()
    readings = reader.read(stage.frame(dice), dice_sets()[shape])
    assert sure([each for each in readings if not each.foreign]) == [
        t for t in truth if t[0] == shape
    ]


@pytest.mark.parametrize("kinds", [("d10", "d10"), ("d12", "d10"), ("pips", "pips"), ("d20", "d8")])
def test_the_gap_between_dice_that_touch_is_no_die(reader, stage, kinds):
    places = [(-75, -25), (-10, -25), (50, -25), (-60, 25), (20, 25)]
    dice = [die for at, place in enumerate(places) for die in touching(kinds, place, 61 * at)]
    shapes = [kind.replace("pips", "d6") for kind in kinds]
    assert sure(reader.read(stage.frame(dice), ANY)) == sorted((s, "3") for s in shapes * 5)


@pytest.mark.parametrize(
    "make", [printed.form, printed.numbered_map, printed.page, printed.lace, printed.keyboard]
)
def test_print_is_no_die_and_hides_none(reader, stage, make, tmp_path):
    """Small dice, on a ground in a font that the reader has not seen."""
    rng, font = np.random.default_rng(5), tmp_path / "pillow.ttf"
    font.write_bytes(ImageFont.load_default(10).font_bytes)
    sheet = cv2.resize(make(rng, Fonts(((str(font),),), ())), (1280, 1280))[:720]
    canvas = Canvas(stage.lens, np.square(sheet.transpose(2, 0, 1) / np.float32(255)))
    dice, truth = one_of_each("flame")
    canvas.draw(dice, LIGHTING)
    picture = cv2.resize(
        Sensor().capture(canvas.light, rng), (640, 360), interpolation=cv2.INTER_AREA
    )
    readings = reader.read(picture, ANY)
    places = stage.lens.project(np.array([die.position for die in dice])) / 2
    apart = np.linalg.norm(places[:, None] - [(each.x, each.y) for each in readings], axis=2)
    assert apart.min(axis=1).max() < 15
    strays = [each for each, far in zip(readings, apart.min(axis=0), strict=True) if far > 15]
    assert [each.sure for each in strays] in ([], [False])  # a form's box may be asked about
    read = [(each.shape, each.face) for each in readings if each.sure]
    assert set(read) <= set(truth)
    assert len(read) >= len(dice) - 2  # the d4 and the d20 are barely legible at this size


def test_a_die_too_ornate_to_read_is_found_and_asked_about(reader, stage):
    plain = resting("d12", "5", (0, 0))
    body = replace(plain.die.body, ornament=1.0, wear=1.0, ink=paint(0.57, 0.6, 0.9))
    ornate = replace(plain.die, body=body, designs=("",) * 12)
    (reading,) = reader.read(stage.frame([replace(plain, die=ornate)]), ANY)
    assert not reading.sure
    assert not reading.foreign


def test_the_command_gives_each_die_its_shape(stage, tmp_path):
    dice, truth = one_of_each()
    cv2.imwrite(str(tmp_path / "a.jpg"), stage.frame(dice))
    answer = json.loads(faceup("read", tmp_path / "a.jpg", "--dice", "Any", "--json").stdout)
    assert sorted((die["shape"], die["face"]) for die in answer["dice"] if die["sure"]) == truth
    assert "d100 70" in faceup("read", tmp_path / "a.jpg", "--dice", "any").stdout
