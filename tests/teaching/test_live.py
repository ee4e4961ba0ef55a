"""Teaching from throws. Frames go through the real watch and reader, as they do in the daemon."""

import csv
import shutil
from dataclasses import replace
from functools import partial
from operator import methodcaller
from pathlib import Path

import numpy as np
import pytest

from faceup.dice.standard import D8, D10, D12
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError, OutOfDateError
from faceup.simulator.demo_lessons import DemoLessons
from faceup.simulator.game_dice import die_for
from faceup.simulator.glyphs import Symbol
from faceup.simulator.stage import BODIES, Stage
from faceup.vision import pictures
from faceup.vision.teaching.course import Course
from faceup.vision.teaching.face_pictures import FacePicture, apart
from faceup.vision.teaching.live import LiveTeaching
from faceup.vision.tracking.watch import Watch
from tests.support.game_dice import kind as kind_named
from tests.support.teacher import scattered

RUNES = {"1": "&", "2": "@", "3": "#", "4": "R", "5": "K"}
RELEASED = Path(__file__).parents[1] / "fixtures/stored/data-1/dice"
NARRATIVE = Path(__file__).parents[1] / "fixtures/narrative"
SETBACK, BOOST = kind_named("genesys-setback"), kind_named("genesys-boost")
HOPE, FEAR = kind_named("daggerheart-hope"), kind_named("daggerheart-fear")


class Scene:
    """A camera above a tray, and a lesson that is gathered after each throw, as the page does."""

    def __init__(self, folder, reader):
        self.stage, self.store = Stage(np.random.default_rng(3), width=960), DiceStore(folder)
        self._reader, self._now, self._rest = reader, 0, None
        self._watch = Watch(reader, self.stage.frame(), 0)
        self.teaching = LiveTeaching(self.store, self)

    def sight(self):
        return self._reader.sight(self.stage.frame())

    def rest(self):
        return self._rest

    def lay(self, dice):
        self.stage.dice = list(dice)
        for frame in [self.stage.frame(hand=np.zeros(2))] + [self.stage.frame()] * 20:
            self._now += 1 / 30
            self._rest = self._watch.see(frame, self._now) or self._rest
        self.teaching.gather()

    def dice(self, kind, faces, symbols=None, body=None):
        made = die_for(kind)
        pairs = zip(kind.faces, made.designs, strict=True)
        designs = [Symbol(None, symbols[f]) if f in (symbols or {}) else d for f, d in pairs]
        made = replace(made, designs=tuple(designs), body=BODIES.get(body, made.body))
        return scattered(self.stage, kind, faces.split(), made)

    def throw(self, kind, faces, symbols=None, body=None):
        self.lay(self.dice(kind, faces, symbols, body))

    def teach(self, kind, face, symbols=None, said=None):
        self.throw(kind, f"{face} {face} {face}", symbols)
        self.choose(said or face)

    def choose(self, face):
        self.teaching.choose(self.question["id"], face)

    def agree(self, asked, yes):
        assert self.question["asked"] == asked
        self.teaching.agree(self.question["id"], yes)

    def save(self):
        self.teaching.save(self.lesson["name"])
        return self.state["saved"][-1]["warnings"]

    @property
    def state(self):
        return self.teaching.describe()

    @property
    def lesson(self):
        return self.state["lesson"]

    @property
    def question(self):
        return self.lesson["question"]

    @property
    def pictures(self):
        return {face["label"]: len(face["pictures"]) for face in self.lesson["faces"]}

    def group(self, label):
        groups = (*self.lesson["faces"], *self.lesson["numerals"])
        return next(each["id"] for each in groups if each["label"] == label)

    def saved(self, name):
        dice = self.store.own(name)
        faces = [face for face, _ in dice.taught.views]
        return {face: (dice.worth(face), faces.count(face)) for face in dice.taught.faces}


@pytest.fixture
def scene(tmp_path, reader):
    return Scene(tmp_path, reader)


@pytest.fixture
def setback(scene):
    scene.teaching.begin_game("genesys", "genesys-setback")
    return scene


@pytest.fixture
def shop(scene):
    """The first release's dice, with a logo for the ten, which are the default."""
    shutil.copytree(RELEASED, scene.store.folder)
    scene.store.declare("shop", replace(scene.store.own("shop").declared, default=True))
    scene.teaching.begin(name="Shop")
    return scene


def shown(scene):
    return [len(group["pictures"]) for group in scene.question["groups"]]


def test_a_handful_is_grouped_by_face_and_no_die_counts_twice(scene):
    scene.throw(D12, "5", RUNES)
    scene.teaching.begin("d12")
    scene.lay(scene.stage.dice)  # it was left over from play
    assert scene.question is None
    scene.throw(D12, "1 2 1 3 1 2", RUNES)
    scene.lay(scene.stage.dice)  # a hand passed over
    with pytest.raises(FaceupError, match="has had these dice"):
        scene.teaching.adopt()
    for number in "123":
        scene.choose(number)
    assert (sorted(scene.pictures.values()), scene.question) == ([1, 2, 3], None)


def test_a_kind_is_saved_once_it_is_complete_and_undo_takes_even_that_back(setback):
    setback.teach(SETBACK, "f")
    setback.teach(SETBACK, "t")
    assert setback.pictures == {"failure": 3, "threat": 3, "blank": 0}
    setback.throw(SETBACK, "blank blank")
    setback.choose("blank")
    setback.throw(SETBACK, "blank blank t")
    assert (setback.lesson["name"], setback.store.names()) == ("genesys-force", ["genesys-setback"])
    assert setback.saved("genesys-setback")["t"] == ("t", 4)

    assert setback.state["undo"] == "blank"
    setback.teaching.undo()
    assert [path.name for path in setback.store.folder.iterdir()] == ["lesson.json"]
    assert (setback.pictures["threat"], shown(setback)) == (4, [4])  # no throw is lost
    setback.choose("blank")
    setback.teaching.skip("genesys-force")
    assert setback.lesson is None
    assert [each["warnings"] for each in setback.state["saved"]] == [[]]


def test_dice_that_were_complete_ask_about_any_new_picture_and_wait_to_be_saved(scene, reader):
    DemoLessons(scene.store, reader).teach([SETBACK])
    scene.teaching.begin_game("genesys", "genesys-setback")
    scene.throw(SETBACK, "t f", {"f": "K"})
    scene.teaching.leave_out(scene.question["id"])
    assert scene.saved("genesys-setback")["t"] == ("t", 3)
    scene.save()
    assert scene.saved("genesys-setback")["t"] == ("t", 4)


def test_one_answer_for_two_designs_is_doubted_and_a_no_asks_about_both(setback):
    setback.teach(SETBACK, "f", said="t")
    setback.teach(SETBACK, "t")
    assert setback.pictures["threat"] == 3
    setback.agree("claim", False)
    assert not any(setback.pictures.values())
    setback.choose("t")
    setback.choose("f")
    setback.throw(SETBACK, "f")
    assert setback.pictures == {"failure": 4, "threat": 3, "blank": 0}


def test_two_answers_for_one_design_are_doubted(setback):
    setback.throw(SETBACK, "f f")
    setback.teaching.split(setback.question["id"])
    setback.choose("f")
    setback.choose("t")
    setback.agree("twins", True)
    assert (setback.question["asked"], shown(setback)) == ("face", [2])
    setback.teaching.undo()
    setback.agree("twins", False)
    assert (setback.question, setback.pictures["threat"]) == (None, 1)


def test_a_face_that_is_like_a_known_one_is_guessed_and_may_be_denied(scene):
    scene.teaching.begin("d12")
    symbols = {"1": "E", "2": "F"}
    scene.teach(D12, "1", symbols)
    scene.throw(D12, "2 2 2", symbols)
    scene.agree("guess", False)
    scene.choose("2")
    assert (scene.pictures, scene.question) == ({"1": 3, "2": 3}, None)


def test_dice_of_another_colour_or_shape_are_kept_out(setback):
    setback.teach(SETBACK, "f")
    setback.throw(SETBACK, "f", body="flame")
    assert setback.state["notes"] == ["A die was left out: it has another colour than these dice."]
    setback.throw(SETBACK, "f t", body="flame")
    setback.agree("colour", False)
    setback.throw(D8, "7", body="coal")
    assert setback.state["notes"] == ["A die was left out: it looks like a d8, not a d6."]
    assert (setback.pictures["failure"], setback.question) == (3, None)


def test_a_first_throw_of_the_wrong_dice_gives_way_to_the_right_ones(setback):
    setback.throw(BOOST, "blank s")
    setback.throw(SETBACK, "f f")
    setback.agree("colour", True)
    setback.agree("colour", False)
    setback.choose("f")
    assert (setback.pictures, setback.question) == ({"failure": 2, "blank": 0, "threat": 0}, None)


def test_dice_with_numerals_need_one_throw_each_and_must_differ_in_colour(scene):
    scene.teaching.begin_game("daggerheart")
    scene.throw(HOPE, "3")
    assert scene.lesson["name"] == "daggerheart-fear"
    scene.throw(HOPE, "7")
    assert scene.question["asked"] == "colour"
    scene.throw(FEAR, "5")
    hope, fear = (scene.store.own(die.set.name).taught for die in (HOPE, FEAR))
    assert (scene.lesson, hope.views, fear.views) == (None, (), ())
    assert hope.colour != pytest.approx(fear.colour, abs=20)


def test_plain_numbered_dice_may_stand_in_for_a_games_symbol_dice(scene):
    scene.teaching.begin_game("vampire", "vampire-hunger")
    scene.throw(D10, "3 7", body="flame")
    scene.agree("numbered", True)
    assert scene.saved("vampire-hunger") == {}
    assert scene.state["saved"] == [{"name": "vampire-hunger", "warnings": []}]


def test_numerals_need_no_taps_beside_a_games_symbols(scene):
    feat = kind_named("onering-feat")
    scene.teaching.begin_game("onering")
    scene.throw(feat, "2 7 10")
    assert (scene.question, len(scene.lesson["numerals"])) == (None, 3)
    scene.teach(feat, "eye")
    scene.teach(feat, "gandalf")
    assert scene.saved("onering-feat") == {"eye": ("eye", 3), "gandalf": ("gandalf", 3)}


def test_a_logo_needs_no_name_and_may_be_given_one(scene):
    scene.teaching.begin("d10")
    with pytest.raises(FaceupError, match="Nothing has been taught"):
        scene.save()
    scene.throw(D10, "10 10 7 10", {"10": "@"})
    question = scene.question["id"]
    with pytest.raises(FaceupError, match="can't be worth"):
        scene.choose("11")
    scene.choose("10")
    with pytest.raises(OutOfDateError):
        scene.teaching.choose(question, "9")  # from a second page
    assert (scene.save(), scene.saved("my-d10")) == ([], {"10": ("10", 3)})

    scene.teaching.begin(name="my-d10")
    for name, words in (("<b>", "can't name a face"), ("7", "another face called 7")):
        with pytest.raises(FaceupError, match=words):
            scene.teaching.call(scene.group("10"), name)
    scene.teaching.call(scene.group("10"), "Logo")
    scene.save()
    assert scene.saved("my-d10") == {"logo": ("10", 3)}
    scene.teaching.begin("d10")
    assert scene.lesson["name"] == "my-d10-2"


def test_a_symbol_said_to_replace_a_numeral_that_came_up_is_doubted(scene):
    scene.teaching.begin("d10")
    scene.throw(D10, "10 7", {"10": "@"})
    scene.choose("7")
    scene.choose("7")  # the plain 7, which is now asked about
    assert scene.question["asked"] == "claim"


def test_a_throw_of_plain_numerals_teaches_the_colour_alone(scene):
    scene.teaching.begin("d10")
    scene.throw(D10, "3 7")
    assert scene.save() == []
    taught = scene.store.own("my-d10").taught
    assert (taught.views, taught.colour[2] < -10) == ((), True)


def test_dice_from_the_first_release_are_added_to_with_all_that_they_had(shop):
    before, path = shop.store.own("shop").taught.views, shop.store.path("shop")
    path.write_text(path.read_text() + "\n17 = 2  # a sticker\n")
    shop.teach(D10, "1", RUNES)
    shop.teaching.ask_again(shop.group("logo (10)"))
    shop.choose("9")
    shop.save()
    assert shop.saved("shop") == {"logo": ("9", 3), "1": ("1", 3)}
    dice = shop.store.own("shop")
    assert set(before) < set(dice.taught.views)
    assert (dice.declared.default, dice.declared.worths) == (True, {"logo": "9", "17": "2"})
    assert "# a sticker" in path.read_text()


def test_a_face_that_was_taught_with_no_worth_is_asked_about_and_keeps_its_name(scene):
    shutil.copytree(RELEASED, scene.store.folder)
    scene.store.path("shop").write_text('shape = "d10"')
    scene.teaching.begin(name="shop")
    scene.choose("1")
    scene.save()
    assert scene.saved("shop") == {"logo": ("1", 3)}


def test_own_dice_that_had_a_games_name_first_are_left_alone(scene):
    scene.store.folder.mkdir()
    (scene.store.folder / "fate.toml").write_text('shape = "d6"\n[faces]\nplus = 6')
    with pytest.raises(FaceupError, match="of your own called fate"):
        scene.teaching.begin_game("fate")
    scene.teaching.rename("fate", "old-fate")
    scene.teaching.begin_game("fate")
    assert list(scene.pictures) == ["\N{MINUS SIGN}", "blank", "+"]


def test_a_lesson_survives_a_restart_and_a_second_page(setback):
    setback.teach(SETBACK, "f")
    setback.teach(SETBACK, "t", said="f")
    before = setback.lesson
    setback.teaching = LiveTeaching(setback.store, setback)
    with pytest.raises(OutOfDateError, match="Other dice are being taught"):
        setback.teaching.begin("d12")
    assert setback.lesson == before
    setback.agree("claim", True)
    assert setback.pictures["failure"] == 6
    setback.teaching.stop()
    assert LiveTeaching(setback.store, setback).describe()["lesson"] is None


def test_path_traced_genesys_dice_take_little_more_than_a_tap_a_face(tmp_path, reader):
    store, taps, truth = DiceStore(tmp_path), 0, {}
    rows = list(csv.DictReader((NARRATIVE / "labels.csv").read_text().splitlines()))
    trays = sorted({row["file"] for row in rows})[:12]
    for kind in ("ability", "difficulty", "proficiency", "challenge"):
        course = Course.of_game(store, "genesys", f"genesys-{kind}")
        for tray in trays:
            if not (dice := [row for row in rows if (row["file"], row["die"]) == (tray, kind)]):
                continue
            sightings, thrown = reader.sight(pictures.load(NARRATIVE / tray)), {}
            for row in dice:
                seen = min(sightings, key=partial(apart, x=float(row["x"]), y=float(row["y"])))
                thrown[FacePicture.of(seen)] = row["face"]
            truth |= thrown
            course.add(list(thrown))
            while not course.reports and (question := course.now.question):
                (face,) = {truth[picture] for picture in question.group.pictures}
                if question.other:
                    answer = methodcaller("agree", question.id, question.other.face == face)
                else:
                    answer = methodcaller("choose", question.id, face)
                course.tap("", answer)
                taps += 1
        assert [report.warnings for report in course.reports.values()] == [[]]
    faces = {picture.png: face for picture, face in truth.items()}
    views = [view for name in store.names() for view in store.own(name).taught.views]
    assert [faces[png] for _, png in views] == [face for face, _ in views]
    print(f"{taps} taps")
    assert taps <= 34  # which leaves six of forty for finding the way


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1}', '{"version": 2}'])
def test_a_lesson_that_cannot_be_read_stops_nothing(scene, text, caplog):
    scene.store.folder.mkdir()
    (scene.store.folder / "lesson.json").write_text(text)
    assert LiveTeaching(scene.store, scene).describe()["lesson"] is None
    assert "lesson.json" in caplog.text
