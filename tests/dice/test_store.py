import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from faceup.dice.declared import Declared
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.table.ask import Ask
from faceup.vision.teaching.own_dice_reader import OwnDiceReader
from tests.support.daemon import faceup
from tests.support.table import make_table

RELEASED = Path(__file__).parents[1] / "fixtures/stored/data-1/dice"


@pytest.fixture
def store(tmp_path):
    shutil.copytree(RELEASED, tmp_path / "dice")
    return DiceStore(tmp_path)


def test_two_defaults_and_a_shared_worth_written_by_hand_are_pointed_out(store, tmp_path):
    for name in ("red", "blue"):
        store.path(name).write_text('shape = "d10"\ndefault = true\n[faces]\nsun = 1\nmoon = 1')
    assert store.defaults() == ["blue"]
    assert store.troubles()[0].startswith("blue and red are both marked as the default")
    said = faceup("doctor", "--data", tmp_path, "--camera", "none", "--box", "none").stdout
    assert "both marked as the default" in said
    assert "sun and moon are each worth 1" in said


@pytest.mark.parametrize(
    "text",
    [
        '# mine\nSHAPE = "d10"\n\n[Faces]\nLogo = 10\nSun = 1',
        '# mine\nshape = "d10"\nfaces = {logo = 10, sun = 1}\n',
        '# mine\nshape = "d10"\nfaces.logo = 10\nfaces.sun = 1\n',
        '# mine\nlike = "d10"',
    ],
)
def test_a_changed_declaration_keeps_its_comments(store, text):
    store.path("mine").write_text(text)
    wanted = Declared("d10", {"logo": "9", "crâne": "2"}, default=True)
    store.declare("mine", wanted)
    assert store.own("mine").declared == wanted
    assert store.path("mine").read_text(encoding="utf-8").startswith("# mine")
    assert store.path("mine").with_suffix(".old").read_text() == text.strip()


def test_renamed_dice_keep_all_that_was_taught_and_take_no_others_name(store):
    before = store.own("shop")
    store.declare("red", Declared("d10"))
    for name, words in (("Red", "already"), ("d6", "standard dice"), ("a/b", "can't name")):
        with pytest.raises(FaceupError, match=words):
            store.rename("shop", name)
    store.rename("shop", "Game Shop")
    assert store.names() == ["game-shop", "red"]
    assert store.own("game-shop") == replace(before, name="game-shop")


def test_deleted_dice_can_be_put_back_and_broken_ones_can_be_deleted(store):
    before = store.own("shop")
    (store.folder / "Bob's.toml").write_text("shape =")
    store.delete("bob's")
    folder = store.delete("shop")
    assert [path.name for path in store.folder.iterdir()] == ["deleted"]
    shutil.copytree(folder, store.folder, dirs_exist_ok=True)
    assert store.own("shop") == before


def test_deleting_dice_leaves_earlier_ones_of_that_name(store):
    before, first = store.own("shop"), store.delete("shop")
    (store.folder / "shop.toml").write_text('shape = "d6"')
    second = store.delete("shop")
    assert "d6" in (second / "shop.toml").read_text()
    shutil.copytree(first, store.folder, dirs_exist_ok=True)
    assert store.own("shop") == before


@pytest.mark.parametrize(
    ("shape", "given", "worth", "faces"),
    [
        ("d4", 4, "4", 4),
        ("d6", 6, "6", 6),
        ("d8", 1, "1", 8),
        ("d100", 0, "00", 10),
        ("d20", 20, "20", 20),
    ],
)
def test_any_standard_shape_can_be_declared(store, shape, given, worth, faces):
    store.path("mine").write_text(f'shape = "{shape}"\n[faces]\nskull = {given}')
    dice = store.own("mine")
    assert (dice.showing(worth), len(dice.faces)) == (["skull"], faces)
    assert store.stands_for("mine").name == shape


@pytest.mark.parametrize("name", ["d6", "d20", "any"])
def test_dice_that_were_named_before_their_name_became_standard_keep_it(tmp_path, name):
    released = Path(__file__).parents[1] / "fixtures/releases/0.1.0/data/dice"
    (tmp_path / "dice").mkdir()
    with pytest.raises(FaceupError, match="already names standard dice"):
        DiceStore(tmp_path).path(name)
    for suffix in (".toml", ".taught"):
        shutil.copy(released / f"shop{suffix}", tmp_path / f"dice/{name}{suffix}")
    store = OwnDiceReader(tmp_path)
    assert store.expected(name).own[0].taught and store.expected(name).shape == "d10"
    store.declare(name, replace(store.own(name).declared, default=True))
    table = make_table(tmp_path)
    for check in ("synergy unskilled", f"synergy unskilled dice={name}", "1d6+1d20+1d10"):
        made = table.ask(Ask(check)).check
        assert made.sides[0].own_dice == ((name, "d10"),)
        assert table.ask(Ask(made.text)).check == made
    store.rename(name, "shop")
    assert store.names() == ["shop"]
