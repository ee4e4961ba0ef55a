"""Every role, action and kind of roll: who may do what."""

from dataclasses import replace

import pytest

from faceup.errors import FaceupError, NotAllowedError, OutOfDateError
from faceup.table.ask import Ask
from faceup.table.corrections import CORRECTED
from faceup.table.rights import GAME_MASTER, TABLE, Rights
from faceup.table.table import UNDO_GRACE
from tests.table.test_corrections import with_faces

OWN = "campaign attribute attribute=build"
OPPOSED = f"{OWN} vs attribute who=teo attribute=build"
# Mara asks. Teo has the second side, and Zoë has no part in it.
ROLES = {"G": GAME_MASTER, "T": TABLE, "1": Rights(player="Mara"), "2": Rights(player="Teo")}
ROLES["0"] = Rights(player="Zoë")
KINDS = {
    "plain": (OWN, {}),
    "opposed": (OPPOSED, {}),
    "secret opponent": (OPPOSED, {"hidden": "opponent"}),
    "hidden": (OWN, {"hidden": True, "source": "typed"}),
}
# For each kind in turn, the roles that may do it. A dash is where it can't arise.
MAY = {
    "ask": ("GT1", "GT1", "G", "G"),
    "type the first side": ("GT1", "GT1", "GT1", "G"),
    "type the second side": ("-", "GT2", "G", "-"),
    "type the missing die": ("GT1", "GT1", "GT1", "-"),
    "type over a read die": ("G", "G", "G", "-"),
    "software for the first side": ("GT1", "GT1", "GT1", "G"),
    "software for the second side": ("-", "GT2", "-", "-"),
    "adopt for the first side": ("GT1", "GT1", "GT1", "-"),
    "adopt for the second side": ("-", "GT2", "-", "-"),
    "answer a doubt": ("GT1", "GT1", "GT1", "-"),
    "cancel": ("GT1", "GT", "GT", "G"),
    "undo": ("GT1", "GT", "", ""),
    "stand": ("GT1", "GT1", "G", ""),
}


@pytest.fixture
def top(top):
    top.play("blue-planet")
    top.with_camera()
    return top


def prepared(top, action, kind):
    """Takes a roll to where the action can be tried, and gives the action."""
    table, (check, fields) = top.table, KINDS[kind]
    if action in ("ask", "stand"):
        asked = Ask(check, "Mara", **fields)
        if action == "ask":
            return lambda rights: table.ask(replace(asked, rights=rights))
        return lambda rights: table.stand(replace(asked, rights=rights), rights)
    number = top.ask(check, "Mara", **fields).id
    if "second" in action and kind == "opposed":
        top.throw(2, 3)
    if action.startswith("adopt"):
        top.lay(4, 5)
    if action in ("type the missing die", "type over a read die"):
        top.throw(9)
    if action == "answer a doubt":
        top.throw(8, (6, 9))
    if action == "undo":
        table.type_faces(number, "2,3/4,5" if "vs" in check else "2,3", GAME_MASTER)
        return lambda rights: table.undo(number, rights)
    if action.startswith("type"):
        faces = "/4,5" if "second" in action else "4" if "missing" in action else "1,2"
        faces += "/" if "vs" in check and "second" not in action else ""
        return lambda rights: table.type_faces(number, faces, rights)
    choice = "face:6" if "doubt" in action else action.split()[0]
    return lambda rights: table.answer(number, choice, None, rights)


@pytest.mark.parametrize(
    ("action", "kind", "allowed"),
    [
        (a, k, roles)
        for a, row in MAY.items()
        for k, roles in zip(KINDS, row, strict=True)
        if roles != "-"
    ],
)
def test_who_may(top, action, kind, allowed):
    did = ""
    for role, rights in ROLES.items():
        act = prepared(top, action, kind)
        before = top.rolls, top.table.status
        try:
            act(rights)
            did += role
        except FaceupError:
            assert (top.rolls, top.table.status) == before
        top.table.stand(None)
        for number in list(top.table.queue.rolls):
            top.table.answer(number, "cancel", None, GAME_MASTER)
        top.lay()
    assert did == allowed


def test_a_players_software_dice_are_for_their_own_side(top):
    roll = top.table.ask(Ask(OPPOSED, source="rng", rights=ROLES["1"]))
    assert (roll.sources, roll.prompt) == (("rng", "camera"), "Throw 2 d10 for Teo")


@pytest.mark.parametrize("thrown", [(9,), (9, (6, 9)), (9, 8, 7)])
def test_faces_typed_over_the_cameras_show_as_a_correction(top, thrown):
    number = top.ask(OWN, "Mara").id
    top.throw(*thrown)
    with pytest.raises(NotAllowedError, match="game master"):
        top.table.type_faces(number, "1,2")
    roll = top.table.type_faces(number, "1,2", GAME_MASTER)
    assert CORRECTED in roll.notes
    assert roll.change.startswith("Faces corrected from 9")


@pytest.mark.parametrize("thrown", [(9,), (9, (6, 9)), (9, 8, 7)])
def test_faces_that_agree_with_the_cameras_are_no_correction(top, thrown):
    number = top.ask(OWN, "Mara").id
    top.throw(*thrown)
    roll = top.table.type_faces(number, "7,9")
    assert (roll.state, roll.notes, roll.change) == ("resolved", (), "")


def test_a_player_cannot_undo_long_after_another_has_rolled(tray):
    own = tray.ask("2d6", who="Mara", source="rng")
    tray.now += 2 * UNDO_GRACE
    assert tray.table.undoable("Mara").roll == own
    tray.ask("2d6", who="Teo", source="rng")
    with pytest.raises(OutOfDateError, match="game master"):
        tray.table.undo(own.id, Rights(player="Mara"))


def test_a_player_cannot_undo_what_the_game_master_corrected(top):
    with_faces(top.table, top.ask(OWN, "Mara", faces="1,2"), "9,9")
    assert top.table.undoable("Mara") is None


def test_a_player_cannot_end_anothers_standing_check(top):
    top.table.stand(Ask(OWN, rights=ROLES["1"]), ROLES["1"])
    with pytest.raises(NotAllowedError):
        top.table.stand(None, ROLES["2"])
    top.table.stand(None, ROLES["1"])
    assert top.table.status.standing is None


def test_the_box_is_not_told_that_a_side_alone_has_won(top):
    top.ask(OPPOSED, "Mara", hidden="opponent")
    top.throw(1, 2)
    assert top.access.showing().outcome == "undecided"
