"""The public Python interface."""

import subprocess
import sys
from fractions import Fraction

import cv2
import pytest

import faceup
from faceup import games
from training.sets import TRAYS


def test_the_public_names():
    assert faceup.__all__ == ["Error", "Result", "odds", "read", "roll", "watch"]
    assert all(hasattr(games, name) for name in games.__all__)


def test_importing_loads_neither_opencv_nor_the_server():
    code = "import sys, faceup; faceup.roll('2d6'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "faceup.api" in loaded and not {"cv2", "numpy", "fastapi", "uvicorn"} & set(loaded)


def test_a_roll_has_the_fields_of_its_json():
    roll = faceup.roll("2d20kh1+5 # the mast", faces="3,17")
    assert (roll.total, roll.outcome, roll.label) == (22, "rolled", "the mast")
    assert [(die.shape, die.counted) for die in roll.dice] == [("d20", False), ("d20", True)]
    assert faceup.roll("2d6+1").dice[0].source == "rng"


def test_odds_are_fractions():
    found = faceup.odds("d20 vs 11")
    assert found.outcomes["success"] == found.success == Fraction(1, 2)
    assert (found.totals[20], found.mean) == (Fraction(1, 20), Fraction(21, 2))
    assert faceup.odds("synergy unskilled").mean is None


def test_a_picture_is_a_path_or_an_array():
    path = TRAYS / "tray-000.jpg"
    readings = faceup.read(str(path), dice="d10")
    assert [(each.sure, each.reason) for each in readings] == [(True, None)] * 6
    assert {each.shape for each in faceup.read(path)} == {"d10"}
    for flag in (cv2.IMREAD_COLOR, cv2.IMREAD_GRAYSCALE):
        again = faceup.read(cv2.imread(str(path), flag), dice="d10")
        assert sorted(each.face for each in again) == sorted(each.face for each in readings)
    assert faceup.roll("6d10", image=path).total == sum(int(each.face) for each in readings)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: faceup.roll("2d"), "number of sides"),
        (lambda: faceup.roll("2d6", faces=""), "No faces"),
        (lambda: faceup.roll("2d6", faces=[3, 4]), "must be a str"),
        (lambda: faceup.odds(None), "must be a str"),
        (lambda: faceup.odds("200d1000"), "past the limit"),
        (lambda: faceup.read("missing.jpg", "d10"), "missing.jpg"),
        (lambda: faceup.read([[0]], "d10"), "array of uint8"),
        (lambda: faceup.read(TRAYS / "tray-000.jpg", "d7"), "Unknown set of dice"),
    ],
)
def test_bad_input_raises_one_error(call, cause):
    with pytest.raises(faceup.Error, match=cause):
        call()
