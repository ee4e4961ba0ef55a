from dataclasses import replace

import cv2
import numpy as np
import pytest

from faceup.dice.standard import dice_sets
from faceup.errors import FaceupError
from faceup.simulator.glyphs import Lettering, Pair, Pips, Symbol
from faceup.simulator.sensor import Sensor
from faceup.simulator.stage import Stage
from faceup.vision.reading.reader import Reader
from faceup.vision.reading.readings import ANY
from faceup.vision.reading.slant import Slant
from tests.support.tray import lying

D10, RENUMBERED = dice_sets()["d10"], dice_sets()["renumbered"]


@pytest.fixture(scope="module")
def photograph():
    stage = Stage(np.random.default_rng(4))

    def photograph(*dice, **camera):
        stage.sensor = Sensor(**camera)
        return stage.frame(dice)

    return photograph


def remade(placed, **changes):
    return replace(placed, die=replace(placed.die, **changes))


@pytest.mark.parametrize("mark", ["line", "dot"])
@pytest.mark.parametrize("dice", ["d10", "renumbered"])
@pytest.mark.parametrize("face", ["6", "9"])
def test_a_marked_six_or_nine_is_read_at_any_turn(reader, photograph, face, dice, mark):
    places = [(x, y) for x in (-75, -25, 25, 75) for y in (-25, 25)]
    turned = [lying(face, place, dice, spin=45 * at) for at, place in enumerate(places)]
    picture = photograph(*(remade(die, lettering=Lettering(mark=mark)) for die in turned))
    readings = reader.read(picture, dice_sets()[dice])
    assert [(each.face, each.sure) for each in readings] == [(face, True)] * 8


@pytest.mark.parametrize(
    ("size", "width"),
    [((640, 480), 50), ((640, 480), 240), ((4000, 3000), 50), ((4000, 3000), 1500)],
)
def test_a_die_is_read_at_any_size_in_any_picture(reader, photograph, size, width):
    part = photograph(lying(7, (0, 0)))[260:460, 540:740]
    part = cv2.resize(part, None, fx=width / 105, fy=width / 105, interpolation=cv2.INTER_AREA)
    left, top = (size[0] - len(part)) // 2, (size[1] - len(part)) // 2
    picture = np.full((size[1], size[0], 3), np.median(part[0], axis=0), np.uint8)
    picture[top : top + len(part), left : left + len(part)] = part
    (reading,) = reader.read(picture, D10)
    assert (reading.face, reading.sure) == ("7", True)
    assert abs(reading.x - size[0] / 2) < width / 4


@pytest.mark.parametrize(
    ("die", "camera", "reason"),
    [
        (lying(3, (0, 0), tilt=26), {}, "cocked"),
        (lying(3, (0, 0)), {"blur": 8}, "blurred"),
        (lying(3, (0, 0), "d8"), {}, "wrong shape"),
        (lying(17, (0, 0), "d10"), {}, "not a face of these dice"),
        (remade(lying(3, (0, 0)), designs=(Pips(4),) * 10), {}, "wrong shape"),
        (remade(lying(6, (0, 0)), lettering=Lettering(mark="none")), {}, "6 or 9"),
    ],
)
def test_an_unsure_reading_has_its_reason(reader, photograph, die, camera, reason):
    (reading,) = reader.read(photograph(die, **camera), D10, Slant.given(0))
    assert reading.reason == reason


@pytest.mark.parametrize("gap", [21, 24, 30])
@pytest.mark.parametrize("width", [1000, 1280])
def test_no_die_of_a_crowd_is_lost(reader, gap, width):
    places = [(gap * (x - 1.5), gap * (y - 1)) for x in range(4) for y in range(3)]
    dice = [lying(at + 1, place, "d12", spin=77 * at) for at, place in enumerate(places)]
    readings = reader.read(Stage(np.random.default_rng(gap), width).frame(dice), dice_sets()["d12"])
    assert sorted(int(each.face) for each in readings) == list(range(1, 13))


def test_a_die_at_the_edge_of_the_picture_is_cut_off(reader, photograph):
    (reading,) = reader.read(photograph(lying(14, (0, 0), "renumbered"))[:, :655], RENUMBERED)
    assert reading.reason == "cut off"


def test_a_die_is_cocked_if_it_leans_where_the_others_do_not(reader, photograph):
    flat = [
        lying(14, place, "renumbered") for place in ((-60, 20), (50, 25), (-30, -30), (60, -25))
    ]
    readings = reader.read(photograph(*flat, lying(5, (0, 0), "renumbered", tilt=22)), RENUMBERED)
    assert [each.reason for each in readings] == [None] * 4 + ["cocked"]


@pytest.mark.parametrize("shape", [(1, 1), (20, 3000), (80, 80), (720, 1280)])
def test_noise_and_odd_sizes_hold_no_sure_dice(reader, shape):
    noise = np.random.default_rng(0).integers(0, 256, (*shape, 3), np.uint8)
    assert not any(each.sure for each in reader.read(noise, D10))


def test_a_blank_face_and_one_with_two_symbols_are_found_and_are_no_numerals(reader, photograph):
    star, hash_ = Symbol(None, "&"), Symbol(None, "#")
    dice = [
        remade(lying(3, (x, 0), "d8"), designs=(design,) * 8)
        for x, design in ((-50, ""), (0, Pair(star, star)), (50, Pair(star, hash_)))
    ]
    seen = sorted(reader.sight(photograph(*dice)), key=lambda each: each.pose.spot.x)
    assert [each.looks.clearest[0] for each in seen] == ["blank", "symbol", "symbol"]


@pytest.mark.parametrize("letter", "IBSZ")
def test_a_letter_among_letters_is_no_numeral(reader, photograph, letter):
    designs = tuple(Symbol(None, each) for each in letter + "ACDEFHKMNPR")
    dice = [remade(lying(1, (x, 0), "d12", spin=x), designs=designs) for x in (-60, -20, 20, 60)]
    assert [each.sure for each in reader.read(photograph(*dice), ANY)] == [False] * 4


@pytest.mark.parametrize("flag", [0.3, 0.38, 0.45])
def test_a_one_with_a_long_flag_is_never_a_sure_seven(reader, photograph, flag):
    places = [(x, y) for x in (-75, -25, 25, 75) for y in (-25, 25)]
    dice = [lying(1, place, spin=47 * at) for at, place in enumerate(places)]
    picture = photograph(*(remade(die, lettering=Lettering(flag=flag)) for die in dice))
    assert {each.face for each in reader.read(picture, D10) if each.sure} <= {"1"}


def test_a_missing_model_is_named(tmp_path):
    with pytest.raises(FaceupError, match=r"find\.onnx"):
        Reader(tmp_path)
