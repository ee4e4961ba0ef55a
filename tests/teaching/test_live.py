"""Teaching from throws. Frames go through the real watch and reader, as they do in the daemon."""

import shutil
from pathlib import Path

import numpy as np
import pytest

from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.simulator.stage import Stage
from faceup.vision.teaching.live import LiveTeaching
from faceup.vision.tracking.watch import Watch
from tests.support.tray import PLACES, lying, with_symbols

RUNES = {"1": "&", "2": "@", "3": "#", "4": "R", "5": "K"}
RELEASED = Path(__file__).parents[1] / "fixtures/stored/data-1/dice"


class Scene:
    """A camera above a tray, and a lesson that is gathered after each throw, as the page does."""

    def __init__(self, folder, reader):
        self.stage, self.store = Stage(np.random.default_rng(3), width=960), DiceStore(folder)
        self._reader, self._now, self._rest, self._throws = reader, 0, None, 0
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
        return self.lesson

    def throw(self, *faces, dice="d12", symbols=RUNES):
        self._throws += 1
        places = PLACES[self._throws % 2 :]
        spins = [67 * (self._throws + 2 * at) for at in range(len(faces))]
        ends = [lying(f, p, dice, spin=s) for f, p, s in zip(faces, places, spins, strict=False)]
        return self.lay(with_symbols(die, symbols) for die in ends)

    @property
    def lesson(self):
        return self.teaching.describe()["lesson"]

    def name(self, face, worth=""):
        """Names the first group that wants a name."""
        group = next(g for g in self.lesson["groups"] if not g["face"] and not g["plain"])
        self.teaching.name_group(group["id"], face, str(worth))

    def teach(self, numeral, face, **options):
        self.throw(numeral, **options)
        self.name(face, numeral)
        self.throw(numeral, numeral, **options)
        for group in self.lesson["groups"]:
            if group["looks_like"]:
                self.teaching.name_group(group["id"], group["looks_like"], "")

    def saved(self, name):
        dice = self.store.own(name)
        faces = [face for face, _ in dice.taught.views]
        return {face: (dice.worth(face), faces.count(face)) for face in dice.taught.faces}


@pytest.fixture
def scene(tmp_path, reader):
    return Scene(tmp_path, reader)


def sizes(lesson):
    return sorted(len(group["pictures"]) for group in lesson["groups"])


def test_a_handful_is_grouped_by_face_and_no_die_counts_twice(scene):
    scene.throw(5)
    scene.teaching.begin("runes", "d12", False)
    assert sizes(scene.lay(scene.stage.dice)) == []  # it was left over from play
    assert sizes(scene.throw(1, 2, 1, 3, 1, 2)) == [1, 2, 3]
    assert sizes(scene.lay(scene.stage.dice)) == [1, 2, 3]  # a hand passed over
    with pytest.raises(FaceupError, match="has had these dice"):
        scene.teaching.adopt()


def test_a_die_that_is_turned_where_it_lies_is_a_new_picture(scene):
    scene.teaching.begin("runes", "d12", False)
    for face, spin in ((1, 0), (2, 0), (2, 100)):
        lesson = scene.lay([with_symbols(lying(face, (0, 0), "d12", spin=spin), RUNES)])
    assert sizes(lesson) == [1, 2]


def test_a_die_of_another_shape_is_left_out_with_the_reason(scene):
    scene.teaching.begin("runes", "d12", False)
    lesson = scene.throw(7, dice="d10")
    assert lesson["notes"] == ["A die was left out: it looks like a d10, not a d12."]
    assert not lesson["groups"]


def test_the_next_step_names_only_what_is_still_lacking(scene):
    scene.teaching.begin("shop", "d10", False)
    assert scene.lesson["next"][0].startswith("Throw a handful")
    logo = {"dice": "d10", "symbols": {"0": "@", "1": "&"}}
    assert scene.throw(10, 7, 1, **logo)["next"] == ["Name 2 new faces."]
    scene.teaching.abandon()
    scene.teaching.begin("shop", "d10", False)
    scene.teach(10, "logo", **logo)
    scene.throw(1, 2, 3, 4, 5, **logo)
    scene.name("knot", 1)
    assert scene.lesson["next"] == [
        "Still needed: knot (2 more). Throw again, or lay a die that side up.",
        "No face worth 6, 7, 8 or 9 has come up. Plain numerals need not be shown.",
    ]
    assert scene.throw(1, 1, 6, 7, 8, 9, **logo)["next"] == ["That is every face. Save the dice."]
    scene.teaching.finish()
    assert scene.saved("shop") == {"logo": ("10", 3), "knot": ("1", 3)}


def test_coming_back_adds_to_the_dice_and_reports_on_them_all(scene):
    scene.teaching.begin("runes", "d12", False)
    scene.teach(1, "knot")
    scene.teach(2, "snail")
    scene.teaching.finish()
    scene.teaching.begin("Runes", "d12", False)
    scene.teach(3, "gate")
    report = scene.teaching.finish()
    assert scene.saved("runes") == {"knot": ("1", 3), "snail": ("2", 3), "gate": ("3", 3)}
    assert report["held_out"]["right"] + report["held_out"]["asked"] == 9
    assert report["held_out"]["right"] >= 7
    with pytest.raises(FaceupError, match="runes are d12s"):
        scene.teaching.begin("runes", "d10", False)


def test_dice_from_the_first_release_are_added_to_with_their_pictures_intact(scene):
    shutil.copytree(RELEASED, scene.store.folder)
    before = scene.store.own("shop").taught.views
    scene.teaching.begin("shop", "d10", False)
    scene.teach(1, "knot", dice="d10", symbols={"1": "&"})
    scene.teaching.finish()
    assert scene.saved("shop") == {"logo": ("10", 3), "knot": ("1", 3)}
    assert scene.store.own("shop").taught.views[:3] == before


def test_what_is_edited_in_the_file_during_a_lesson_is_kept(scene):
    shutil.copytree(RELEASED, scene.store.folder)
    scene.teaching.begin("shop", "d10", False)
    path = scene.store.path("shop")
    path.write_text(path.read_text() + "17 = 2  # a sticker\n")
    scene.teach(1, "knot", dice="d10", symbols={"1": "&"})
    scene.teaching.finish()
    assert scene.store.own("shop").declared.worths == {"logo": "10", "17": "2", "knot": "1"}
    assert "# a sticker" in path.read_text()


def test_a_picture_under_the_wrong_name_shows_in_the_report_and_can_be_taken_out(scene):
    scene.teaching.begin("runes", "d12", False)
    scene.teach(1, "knot")
    scene.teach(2, "snail")
    scene.throw(3)
    scene.name("knot")
    assert "pictures of knot don't all look the same" in scene.teaching.finish()["warnings"][0]
    scene.teaching.begin("runes", "d12", False)
    scene.teaching.take_out(scene.lesson["groups"][0]["pictures"][-1]["id"])
    scene.name("gate", 3)
    scene.teaching.finish()
    assert scene.saved("runes") == {"knot": ("1", 3), "snail": ("2", 3), "gate": ("3", 1)}


def test_two_symbols_of_one_worth_are_warned_of_at_once_and_afterwards(scene):
    scene.teaching.begin("runes", "d12", False)
    for numeral, face in ((1, "knot"), (2, "snail")):
        scene.throw(numeral)
        scene.name(face, 12)
    warning = "knot and snail are each worth 12. Is that meant?"
    assert scene.lesson["warnings"] == [warning]
    assert warning in scene.teaching.finish()["warnings"]
    assert scene.teaching.describe()["own"][0]["warnings"] == [warning]


def test_a_name_or_worth_that_will_not_do_changes_nothing(scene):
    scene.teaching.begin("runes", "d12", False)
    before = scene.throw(1)
    for face, worth, words in (("<b>", 1, "can't name a face"), ("knot", 13, "can't be worth")):
        with pytest.raises(FaceupError, match=words):
            scene.name(face, worth)
    with pytest.raises(FaceupError, match="none has a name"):
        scene.teaching.finish()
    assert (scene.lesson, scene.store.names()) == (before, [])


def test_a_throw_of_plain_numerals_teaches_the_colour_alone(scene):
    scene.teaching.begin("blue", "d10", False)
    scene.throw(3, 7, dice="d10", symbols={})
    assert scene.teaching.finish()["warnings"] == []
    taught = scene.store.own("blue").taught
    assert (taught.views, taught.colour[2] < -10) == ((), True)


def test_a_lesson_survives_a_restart_and_a_second_page(scene):
    shutil.copytree(RELEASED, scene.store.folder)
    scene.teaching.begin("shop", "d10", False)
    scene.throw(1, 2, 7, dice="d10")
    scene.name("knot", 1)
    before, taught = scene.lesson, scene.saved("shop")
    scene.teaching = LiveTeaching(scene.store, scene)
    scene.teaching.begin("Shop", "d10", False)
    with pytest.raises(FaceupError, match="shop are being taught"):
        scene.teaching.begin("runes", "d12", False)
    assert scene.lesson == before
    scene.teaching.finish()
    assert scene.saved("shop") == taught | {"knot": ("1", 1)}
    assert LiveTeaching(scene.store, scene).describe()["lesson"] is None


@pytest.mark.parametrize("text", ["", "[]", '{"version": 1}', '{"version": 2}'])
def test_a_lesson_that_cannot_be_read_stops_nothing(scene, text, caplog):
    scene.store.folder.mkdir()
    (scene.store.folder / "lesson.json").write_text(text)
    assert LiveTeaching(scene.store, scene).describe()["lesson"] is None
    assert "lesson.json" in caplog.text
