"""Ordinary dice at the table: thrown before the real reader, typed, or left to software."""

import pytest

from faceup.engine.faces import parse_faces
from faceup.errors import FaceupError
from faceup.table import corrections
from faceup.table.records import Search
from faceup.table.request import Request
from faceup.table.secrecy import GAME_MASTER
from faceup.table.views import as_json
from tests.support.table import make_table
from tests.support.tray import PLACES, lying


@pytest.fixture
def table(tmp_path):
    return make_table(tmp_path)


def throw(tray, *dice):
    """Each die is its shape and its face."""
    first = len(tray.stage.dice)
    return tray.throw(
        *(lying(face, PLACES[at], shape) for at, (shape, face) in enumerate(dice, first))
    )


def test_a_throw_of_mixed_shapes_sorts_itself_into_its_terms(tray):
    assert tray.ask("1d12-2d10+1").prompt == "Throw 1 d12 and 2 d10"
    roll = throw(tray, ("d10", 3), ("d12", 7), ("d10", 3))
    assert (roll.faces, roll.outcome.values["total"]) == ([["7"], ["3", "3"]], 2)
    assert [die["shape"] for die in as_json(roll)["dice"]] == ["d12", "d10", "d10"]


def test_two_terms_of_one_shape_are_asked_for_in_turn(tray):
    assert tray.ask("2d10kh1-1d10").prompt == "Throw 2 d10 for the 2d10kh1"
    assert throw(tray, ("d10", 8), ("d10", 2)).prompt == "Throw 1 d10 for the 1d10"
    assert throw(tray, ("d10", 5)).outcome.values["total"] == 3


def test_an_explosion_asks_for_one_more_die(tray):
    tray.ask("2d10!")
    assert throw(tray, ("d10", 10), ("d10", 4)).prompt == "Throw 1 more d10"
    assert throw(tray, ("d10", 7)).outcome.values["total"] == 21


def test_a_size_that_no_die_has_is_for_software_or_typed_dice(tray):
    assert tray.ask("d7").notes == ("The camera reads no d7, so software dice stood in.",)
    with pytest.raises(FaceupError, match="reads no d7"):
        tray.ask("d7", source="camera")


def test_what_explodes_may_be_typed_afterwards(table):
    roll = table.ask(Request("2d6!+1d4", source="typed"))
    assert table.type_faces(roll.id, "6,3/4").prompt == "Throw 1 more d6, and type the faces"
    assert table.type_faces(roll.id, "2").outcome.values["total"] == 15


@pytest.mark.parametrize("check", ["3d2!", "2d100r<50", "20d4r1!!k3", "200d1000"])
def test_software_throws_all_that_is_added(table, check):
    roll = table.ask(Request(check))
    assert roll.outcome == roll.rules.resolve(roll.faces)


def test_a_correction_asks_for_the_die_that_now_explodes_and_drops_one_that_does_not(table):
    def corrected(faces):
        return table.correct(1, lambda roll: corrections.with_faces(roll, parse_faces(faces)))

    table.ask(Request("2d6!", faces="6,3,2"))
    assert corrected("5,3,2").outcome.values["total"] == 8
    assert corrected("5,6").prompt.startswith("Throw 1 more d6")


def test_a_corrected_expression_keeps_its_label_and_the_dice_that_fit(table):
    def corrected(check):
        return table.correct(1, lambda roll: corrections.with_values(roll, 0, {"check": check}))

    table.ask(Request("d20+1 vs 15 # the mast", faces="12"))
    roll = corrected("d20+3 vs 15")
    assert (roll.check.text, roll.outcome.key) == ("1d20+3 vs 15 # the mast", "success")
    assert corrected("d12+3 vs 15").prompt.startswith("Throw 1 d12")


def test_labels_are_found_by_any_part_unless_they_are_secret(table):
    table.ask(Request("d6 # Climbing the MAST"))
    table.ask(Request("d6 # 100% ÉTÉ"))
    table.ask(Request("d6 # the mast falls", hidden=True, rights=GAME_MASTER))
    secret = "synergy unskilled vs unskilled # sniper on the mast"
    table.ask(Request(secret, hidden="opponent", rights=GAME_MASTER))

    def found(words, game_master=False):
        return [roll.id for roll in table.journal.newest(Search(9, game_master, label=words))]

    assert (found("mast"), found("mast", game_master=True)) == ([1], [4, 3, 1])
    assert found("%") == found("été") == [2]
    assert "sniper" not in str(as_json(table.roll(4)))
