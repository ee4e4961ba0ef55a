import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

from faceup import api
from faceup.dice.declared import Declared
from faceup.dice.standard import die_types
from faceup.dice.store import DiceStore
from faceup.simulator.dice import Placed
from faceup.simulator.game_dice import die_for
from faceup.simulator.noise import paint
from faceup.simulator.sensor import Sensor
from faceup.simulator.stage import BODIES, Stage
from faceup.vision import pictures
from faceup.vision.teaching.lesson import Lesson
from tests.support.daemon import faceup
from tests.support.shapes import resting
from tests.support.tray import PLACES, lying, with_symbols

SYMBOLS = dict(zip(map(str, range(1, 13)), "&@#%?+RKWAEx", strict=True))
POSES = [((-20, 5), 0), ((15, -10), 130), ((0, 20), 250)]
OMENS = """version = 1
[symbols]
luck = {}
doom = { cancels = "luck" }
[dice.bone]
sides = ["blank", "blank", "luck", "luck", "doom", "doom"]
"""


@pytest.fixture(scope="module")
def stage():
    return Stage(np.random.default_rng(5), width=960)


def teach(folder, reader, stage, name, declaration, body="sea", **faces):
    """Each face's name is given the numeral and the character that it replaces."""
    lesson = Lesson(DiceStore(folder), name, declaration)
    for face, (numeral, character) in faces.items():
        for place, spin in POSES:
            die = lying(numeral, place, declaration.like, spin=spin)
            die = with_symbols(die, {numeral: character} if character else {}, body)
            lesson.show(face.strip("_"), reader.sight(stage.frame([die])))
    return lesson.finish()


def test_a_symbol_die_is_taught_from_a_folder_and_read_in_other_conditions(tmp_path, stage):
    for face in SYMBOLS:
        (folder := tmp_path / "pictures" / f"Rune {face}").mkdir(parents=True)
        for at, (place, spin) in enumerate(POSES):
            frame = stage.frame([with_symbols(lying(face, place, "d12", spin=spin), SYMBOLS)])
            (folder / f"{at}.JPG").write_bytes(pictures.jpeg(frame))
    data = ("--data", tmp_path / "data")
    taught = faceup("teach", "Runes", tmp_path / "pictures", "--shape", "d12", *data)
    assert taught.returncode == 0, taught.stderr
    assert "not yet rolled" in taught.stderr

    other = Stage(np.random.default_rng(6), felt_colour=paint(0.98, 0.7, 0.5))
    other.sensor = Sensor(exposure=0.6, cast=(0.8, 1, 1.2), blur=1)
    places = [(x, y) for x in (-75, -25, 25, 75) for y in (-34, 0, 34)]
    dice = [lying(face, places[at], "d12", spin=47 * at) for at, face in enumerate(SYMBOLS)]
    dice = [with_symbols(die, SYMBOLS | {"12": "Y"}) for die in dice]
    (tmp_path / "tray.jpg").write_bytes(pictures.jpeg(other.frame(dice)))
    read = json.loads(
        faceup("read", tmp_path / "tray.jpg", "--dice", "runes", *data, "--json").stdout
    )
    in_order = sorted(read["dice"], key=lambda die: (die["x"] // 320, -die["y"]))
    assert [die["sure"] and die["face"] for die in in_order] == [
        *(f"rune-{face}" for face in range(1, 12)),
        False,  # its symbol was never shown
    ]


def test_a_logo_in_place_of_the_ten_is_asked_about_until_it_is_taught(
    tray, tmp_path, reader, stage
):
    logo = with_symbols(lying(10, (20, 10)), {"10": "@"})
    for _ in range(2):  # an answer in play teaches nothing
        tray.ask("synergy skill level=5")
        assert tray.throw(logo).state == "asking"
        tray.answer("face:10")
        tray.clear()
    lesson = Lesson(DiceStore(tmp_path), "shop", Declared("d10", {"logo": "10"}, default=True))
    for place, spin in POSES:
        lesson.show(
            "logo",
            reader.sight(stage.frame([with_symbols(lying(10, place, spin=spin), {"10": "@"})])),
        )
    assert lesson.finish() == []
    tray.ask("synergy skill level=5 aptitude=strong")
    assert sorted(tray.throw(logo, 7).faces[0]) == ["10", "7"]


def test_a_faint_find_is_a_die_in_any_still_picture_only_if_it_shows_a_taught_face(
    tmp_path, reader, stage, monkeypatch
):
    teach(tmp_path, reader, stage, "shop", Declared("d10", {"logo": "10"}), logo=("10", "@"))
    picture = stage.frame([with_symbols(lying(10, (30, 10)), {"10": "@"}), lying(7, (-30, 0))])
    monkeypatch.setattr("faceup.vision.reading.reader.FOUND", 1000)  # every find is faint
    assert [die.face for die in api.read(picture, "shop", data=tmp_path)] == ["logo"]
    assert api.read(picture, "d10", data=tmp_path) == []
    rolled = api.roll("synergy skill level=5 dice=shop", image=picture, data=tmp_path)
    assert [die.face for die in rolled.dice] == ["10"]


def test_stickers_may_change_what_a_numeral_is_worth_without_teaching(tray, tmp_path):
    (tmp_path / "dice").mkdir()
    (tmp_path / "dice/odd.toml").write_text('shape = "d10"\n[faces]\n17 = 1')
    tray.ask("synergy skill level=5 dice=odd")
    assert tray.throw(17).faces == [["1"]]


def test_faces_that_look_alike_are_warned_of(tmp_path, reader, stage):
    faces = {"up": ("1", "+"), "down": ("2", "+"), "rune": ("3", "R")}
    warnings = teach(tmp_path, reader, stage, "twins", Declared("d12"), **faces)
    assert warnings == ["The faces down and up look alike, and may be asked about."]


def test_two_sides_of_different_colours_throw_at_once(tray, tmp_path, reader, stage):
    for name, body in (("blue", "sea"), ("red", "flame"), ("navy", "sea")):
        teach(tmp_path, reader, stage, name, Declared("d10"), body, _7=("7", None))
    in_turn = tray.ask("synergy skill level=5 dice=blue vs skill level=5 dice=navy")
    assert in_turn.prompt == "Throw 1 d10 (blue) for the first side"
    tray.answer("cancel")

    check = "synergy skill level=5 dice=red vs skill level=5 aptitude=strong dice=blue"
    assert tray.ask(check).prompt == "Throw 1 d10 (red) and 2 d10 (blue)"
    neither = lying(8, (50, 0))
    between = replace(BODIES["sea"], colour=paint(0.97, 0.35, 0.65))
    neither = replace(neither, die=replace(neither.die, body=between))
    roll = tray.throw(lying(2, (-40, 0)), neither)
    assert [choice.label for choice in roll.choices][:2] == ["red", "blue"]
    tray.answer("pool:1")
    roll = tray.throw(lying(4, (0, 0), body="flame"))
    assert [sorted(pool) for pool in roll.faces] == [["4"], ["2", "8"]]


def test_a_folder_that_will_not_do_is_named_and_nothing_is_kept(tmp_path, stage):
    (tmp_path / "pictures/skull").mkdir(parents=True)
    (tmp_path / "pictures/skull/a.jpg").write_bytes(pictures.jpeg(stage.frame()))
    done = faceup("teach", "x", tmp_path / "pictures", "--shape", "d12", "--data", tmp_path)
    assert (done.returncode, "no picture of skull" in done.stderr) == (2, True)
    assert DiceStore(tmp_path).names() == []


def test_teaching_from_a_folder_again_adds_unless_it_is_told_to_replace(tmp_path, stage):
    def taught(face, character, *options):
        (folder := tmp_path / face / face).mkdir(parents=True, exist_ok=True)
        for at, (place, spin) in enumerate(POSES):
            if not (file := folder / f"{at}.jpg").exists():
                die = with_symbols(lying(1, place, spin=spin), {"1": character})
                file.write_bytes(pictures.jpeg(stage.frame([die])))
        words = ("shop", folder.parent, "--shape", "d10", "--data", tmp_path, "--json", *options)
        said = json.loads(faceup("teach", *words).stdout)
        return said, [face for face, _ in DiceStore(tmp_path).own("shop").taught.views]

    taught("knot", "&", "--add")
    said, views = taught("snail", "@")
    assert (said["faces"], views) == (["knot", "snail"], ["knot"] * 3 + ["snail"] * 3)
    assert (sum(said["held_out"].values()), said["held_out"]["wrong"]) == (6, 0)
    assert taught("snail", "@") == (said, views)
    assert not (tmp_path / "dice/deleted").exists()
    before = DiceStore(tmp_path).own("shop")
    assert taught("knot", "&", "--replace")[1] == ["knot"] * 3
    shutil.copytree(tmp_path / "dice/deleted", tmp_path / "dice", dirs_exist_ok=True)
    assert DiceStore(tmp_path).own("shop") == before


def test_every_picture_of_a_face_is_taught_or_the_folder_is_refused(tmp_path, stage):
    (folder := tmp_path / "pictures/knot").mkdir(parents=True)
    for at in range(15):
        die = with_symbols(lying(1, (at, 0), spin=23 * at), {"1": "&"})
        (folder / f"{at}.jpg").write_bytes(pictures.jpeg(stage.frame([die])))
    words = ("teach", "shop", folder.parent, "--shape", "d10", "--data", tmp_path)
    faceup(*words)
    assert len(DiceStore(tmp_path).own("shop").taught.views) == 15
    for at in range(15, 49):
        shutil.copy(folder / "0.jpg", folder / f"{at}.jpg")
    assert "49 pictures, and the limit is 48" in faceup(*words).stderr


def test_a_d6_with_symbols_is_taught_and_decides_a_roll_beside_a_standard_die(
    tray, tmp_path, reader, stage
):
    symbols = dict(zip("123456", "&@#R?K", strict=True))
    worths = {f"sign-{face}": face for face in symbols}
    lesson = Lesson(DiceStore(tmp_path), "signs", Declared("d6", worths, default=True))
    for name, face in worths.items():
        for place, spin in POSES:
            die = with_symbols(resting("d6", face, place, spin), symbols)
            lesson.show(name, reader.sight(stage.frame([die])))
    lesson.finish()
    assert tray.ask("2d6+1d20").prompt == "Throw 2 d6 (signs) and 1 d20"
    dice = [
        with_symbols(resting("d6", f, at, 75), symbols) for f, at in zip("26", PLACES, strict=False)
    ]
    roll = tray.throw(*dice, resting("d20", "17", PLACES[2]))
    assert (roll.check.text, roll.outcome.values["total"]) == ("2d6+1d20 dice=signs", 25)


@pytest.mark.parametrize(
    ("shape", "shows", "worth", "check", "total"),
    [
        ("d4", "3", "1", "d4", 1),
        ("d8", "7", "2", "d8", 2),
        ("d20", "17", "20", "d20", 20),
        ("d100", "70", "00", "d100", 4),
    ],
)
def test_declared_dice_of_any_shape_decide_a_roll(
    tray, tmp_path, shape, shows, worth, check, total
):
    DiceStore(tmp_path).declare("odd", Declared(shape, {shows: worth}))
    tray.ask(f"{check} dice=odd")
    units = [resting("d10", "4", PLACES[1])] if shape == "d100" else []
    assert tray.throw(resting(shape, shows, PLACES[0]), *units).outcome.values["total"] == total


@pytest.mark.parametrize(
    ("name", "faces"), [("genesys-setback", "f t"), ("omens-bone", "doom luck")]
)
def test_a_games_die_is_taught_from_folders_named_for_its_faces(tmp_path, stage, name, faces):
    (tmp_path / "games").mkdir()
    (tmp_path / "games/omens.toml").write_text(OMENS)
    kind = next(die for die in die_types(tmp_path) if die.set.name == name)
    for face in faces.split():
        (folder := tmp_path / "pictures" / face.upper()).mkdir(parents=True)
        for at, (place, spin) in enumerate(POSES):
            die = Placed.resting(die_for(kind), kind.faces.index(face), *place, spin)
            (folder / f"{at}.jpg").write_bytes(pictures.jpeg(stage.frame([die])))
    words = ("teach", name, tmp_path / "pictures", "--data", tmp_path)

    shutil.copytree(folder, stray := folder.with_name("skull"))
    refusal = faceup(*words).stderr
    assert "has no face 'skull'. Name each folder blank, " in refusal
    assert DiceStore(tmp_path).names() == []

    shutil.rmtree(stray)
    assert "not shown, and will be asked about: blank." in faceup(*words).stderr
    dice = DiceStore(tmp_path).own(name)
    assert sorted(map(dice.worth, dice.taught.faces)) == faces.split()
    assert DiceStore(tmp_path).stands_for(name) == kind.set
