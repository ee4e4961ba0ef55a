"""The shipped models keep the accuracy that they have reached on the recorded sets."""

import tomllib

import pytest

from training.score import FLOORS, TESTS, score, shortfalls


def test_each_floor_has_its_set_and_each_set_its_floor():
    assert tomllib.loads(FLOORS.read_text()).keys() == TESTS.keys()


@pytest.mark.parametrize(
    "name",
    [
        "photos",
        "photos-other-dice",
        "photos-mixed-tray",
        "photos-pips",
        "photos-throws",
        "photos-dome",
    ],
)
def test_real_photographs(reader, photos, name):
    marks = score(reader, TESTS[name]())
    assert marks
    assert shortfalls(name, marks) == []


@pytest.mark.parametrize(
    ("name", "dice"),
    [
        ("trays", 207),
        ("mixed", 111),
        ("tables", 166),
        ("slanted", 138),
        ("lone", 16),
        ("lone-told", 16),
        ("mirrored", 111),
    ],
)
def test_path_traced_pictures(reader, name, dice):
    marks = score(reader, TESTS[f"path-traced-{name}"]())
    assert sum(mark.label is not None for mark in marks) == dice
    assert shortfalls(f"path-traced-{name}", marks) == []
