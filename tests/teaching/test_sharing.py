import base64
import json
import shutil
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceup.dice.declared import Declared
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.simulator.demo_lessons import DemoLessons
from faceup.vision.teaching import sharing
from tests.support.daemon import faceup
from tests.support.game_dice import kind as kind_named

RELEASED = Path(__file__).parents[1] / "fixtures/stored/data-1"
LESSON = sharing.exported(DiceStore(RELEASED), "shop")
LARGE = base64.b64encode(cv2.imencode(".png", np.zeros((2000, 64, 3), np.uint8))[1]).decode()
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=4), inner),
    max_leaves=4,
)
PLACES = [
    "version",
    "dice",
    "dice.0",
    *(f"dice.0.{key}" for key in ("name", "game", "like", "faces", "faces.logo", "taught")),
    *(f"dice.0.taught.{key}" for key in ("version", "colour", "colour.0", "faces", "faces.0")),
    *(f"dice.0.taught.views{key}" for key in ("", ".0", ".0.face", ".0.png")),
]


def changed(place, value):
    inner = stored = json.loads(LESSON)
    *way, last = (int(key) if key.isdecimal() else key for key in place.split("."))
    for key in way:
        inner = inner[key]
    inner[last] = value
    return json.dumps(stored).encode()


def test_all_of_a_games_dice_go_to_another_table_in_one_file(tmp_path, reader):
    club, home = DiceStore(tmp_path / "club"), DiceStore(tmp_path / "home")
    DemoLessons(club, reader).teach([kind_named("genesys-setback"), kind_named("genesys-force")])
    export = ("lesson", "export", "genesys", "--data", club.data)
    assert faceup(*export, cwd=tmp_path).stdout == "Wrote genesys.faceup-lesson\n"
    assert "exists already" in faceup(*export, cwd=tmp_path).stderr
    for words in ("Imported genesys-setback.", "You had genesys-setback already."):
        said = faceup("lesson", "import", tmp_path / "genesys.faceup-lesson", "--data", home.data)
        assert words in said.stdout
    assert list(map(home.own, home.names())) == list(map(club.own, club.names()))
    assert not (home.folder / "deleted").exists()


def test_dice_that_had_the_name_are_kept_and_stay_the_default(tmp_path):
    store = DiceStore(tmp_path)
    shutil.copytree(RELEASED / "dice", store.folder)
    store.declare("shop", Declared("d10", {"logo": "1"}, default=True))
    before = store.own("shop")
    (said,) = sharing.keep(store, sharing.read(store, LESSON))
    assert store.own("shop").declared == replace(before.declared, worths={"logo": "10"})
    assert str(store.folder / "deleted") in said
    shutil.copytree(store.folder / "deleted", store.folder, dirs_exist_ok=True)
    assert store.own("shop") == before


def test_a_released_lesson_is_imported_whole(tmp_path):
    store, content = (
        DiceStore(tmp_path),
        (RELEASED.parent / "lesson-1/shop.faceup-lesson").read_bytes(),
    )
    sharing.keep(store, sharing.read(store, content))
    assert store.own("shop").taught == DiceStore(RELEASED).own("shop").taught
    assert store.own("shop").declared == Declared("d10", {"logo": "10"})


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"", "not a lesson"),
        (b"\xff\xd8\xff\xe0", "not a lesson"),
        (b"[" * 100_000, "not a lesson"),
        ((RELEASED / "dice/shop.taught").read_bytes(), "not a lesson"),
        (LESSON[:2000], "damaged"),
        (LESSON + b" " * sharing.LARGEST, "20 MB"),
        (changed("version", 2), "newer faceup"),
        (changed("dice.0.taught.version", 2), "newer faceup"),
        (changed("dice", json.loads(LESSON)["dice"] * 2), "damaged"),
        (changed("dice", json.loads(LESSON)["dice"] * 21), "over 20 sets"),
        (changed("dice.0.like", "omens-bone"), "not installed"),
        (changed("dice.0.name", "../shop"), "can't name dice"),
        (changed("dice.0.name", "genesys-boost"), "names other dice"),
        (changed("dice.0.faces.logo", 11), "can't be worth"),
        (changed("dice.0.taught.colour.1", float("nan")), "damaged"),
        (changed("dice.0.taught.views.0.face", "knot"), "not listed"),
        (changed("dice.0.taught.views.0.png", LARGE), "damaged"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_will_not_do_is_refused_with_the_reason(tmp_path, content, words):
    with pytest.raises(FaceupError, match=words):
        sharing.read(DiceStore(tmp_path), content)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.sampled_from(PLACES), VALUES)
def test_any_file_is_refused_or_gives_dice_that_are_stored_whole(tmp_path_factory, place, value):
    store = DiceStore(tmp_path_factory.mktemp("data"))
    try:
        (dice,) = sharing.read(store, changed(place, value))
    except FaceupError:
        return
    sharing.keep(store, [dice])
    assert store.own(dice.name) == dice
