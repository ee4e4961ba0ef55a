"""The two notations, for checks and for faces, as people type and mistype them."""

import pytest

from faceup.engine.faces import parse_faces
from faceup.engine.notation import parse_check
from faceup.engine.registry import games
from faceup.errors import FaceupError
from tests.support.checks import faces_for, resolved, rules


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("  SYNERGY  Skill\tLevel = 6\n", "synergy skill level=6"),
        ("\ufeffsynergy\u00a0skill level\u00a0=\u202f06", "synergy skill level=6"),
        ("synergy unskilled modifier=−1 attribute=+2", "synergy unskilled attribute=2 modifier=-1"),
        ("synergy skill level=6 attribute=-0 aptitude=average", "synergy skill level=6"),
        (
            "synergy attribute score=0 VS synergy unskilled",
            "synergy attribute score=0 vs unskilled",
        ),
        (
            "spaceship47 attack defense=2 attribute=3 star=yes dice=renumbered weapon=none",
            "spaceship47 attack attribute=3 defence=2",
        ),
        (
            "spaceship47 attack attribute=3 defence=2 star=yes dice=plain",
            "spaceship47 attack attribute=3 defence=2 dice=plain star=yes",
        ),
        ("synergy unskilled#Up the  MAST, #2 ", "synergy unskilled # Up the MAST, #2"),
        ("synergy unskilled #", "synergy unskilled"),
        (
            "synergy skill + 2 [Scope #1] level=6 −1[cover] vs unskilled +1[vs]",
            "synergy skill level=6 +2[Scope #1] -1[cover] vs unskilled +1[vs]",
        ),
    ],
)
def test_a_check_has_one_canonical_text(typed, canonical):
    assert parse_check(typed).text == canonical


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        (" ", "empty"),
        ("synergy skill level=" + "9" * 5000, "too long"),
        ("sinergy skill level=5", "Did you mean 'synergy'"),
        ("chess", "Unknown game 'chess'. Choose from synergy, spaceship47, dice"),
        ("synergy", "kind of synergy check is missing"),
        ("synergy level=5", "kind of synergy check is missing"),
        ("synergy skil level=5", "Did you mean 'skill'"),
        ("synergy skill levle=5", "Did you mean 'level'"),
        ("synergy skill level=5 mod=1", "Did you mean 'modifier'"),
        ("synergy skill level=5 aptitude=stong", "Did you mean 'strong'"),
        ("synergy skill level=5 difficulty=-3", "Choose from foolproof"),
        ("synergy attribute score=1 aptitude=strong", "Unknown attribute field 'aptitude'"),
        ("synergy skill attribute=1", "needs 'level'"),
        ("synergy skill level 5", "'level' needs one value"),
        ("synergy skill level= attribute=1", "'level' needs one value"),
        ("synergy skill level=5 level=5", "given twice"),
        ("synergy skill level=\u0665", "digits 0 to 9"),
        ("synergy skill level=1_0", "whole number"),
        ("synergy skill level=1.5", "whole number"),
        ("synergy skill level=-1", "from 0 to 99"),
        ("synergy skill level=5 +2", r"as in \+2\[scope\]"),
        ("synergy skill level=5 +2[ ]", "name goes between"),
        ("synergy skill level=5 +99[a] +1[b]", "from -99 to 99"),
        ("synergy skill level=5" + " +1[a]" * 21, "up to 20 named modifiers"),
        ("spaceship47 skill attribute=1 difficulty=easy +21[dark]", "from 0 to 20"),
        ("synergy unskilled # " + "a" * 121, "over 120 characters"),
        ("synergy skill level=5 vs", "each side"),
        ("synergy vs skill level=5", "each side"),
        ("synergy unskilled vs unskilled vs unskilled", "only once"),
        ("spaceship47 attack attribute=1 defence=1 defense=2", "'defence' is given twice"),
        ("spaceship47 attack attribute=0 defence=1", "from 1 to 20"),
        ("spaceship47 attack attribute=1 defence=1 weapon=pulse", "Did you mean 'pulse-wave'"),
        ("spaceship47 defend attack=1 attribute=1 star=no", "Unknown defend field 'star'"),
        ("spaceship47 defend attack=1 attribute=1 vs skill", "no opposed rolls"),
    ],
    ids=lambda text: text[:48],
)
def test_a_bad_check_is_refused_with_its_cause(typed, message):
    with pytest.raises(FaceupError, match=message):
        parse_check(typed)


def test_named_modifiers_add_up_even_under_one_name():
    assert rules("synergy skill level=6 modifier=1 -1[recoil] -1[recoil] +3[aim]").target == 8


def test_whatever_a_menu_offers_is_a_check():
    for game in games():
        for kind in game.kinds:
            fresh = {field.name: field.start for field in kind.fields}
            for field in kind.fields:
                assert field.start in field.usual
                for value in field.usual:
                    words = [f"{k}={v}" for k, v in (fresh | {field.name: value}).items()]
                    check = parse_check(" ".join([game.name, kind.name, *words]))
                    assert (check.game, parse_check(check.text)) == (game.name, check)


@pytest.mark.parametrize(
    ("typed", "thrown"),
    [
        ("0,7,10", [["0", "7", "10"]]),
        (" *, 14 ,7 / 23 9 ", [["*", "14", "7"], ["23", "9"]]),
        ("Star,07/9/20", [["*", "7"], ["9"], ["20"]]),
        ("/2,8", [[], ["2", "8"]]),
    ],
)
def test_faces_are_read(typed, thrown):
    assert parse_faces(typed) == thrown


def test_zero_is_ten_only_on_a_d10():
    assert faces_for("synergy unskilled", "0") == [["10"]]
    with pytest.raises(FaceupError, match="no face '0'"):
        resolved("spaceship47 attack attribute=1 defence=1", "0/9")


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("", "No faces"),
        (" / ", "No faces"),
        ("9,,7", "missing"),
        ("9,", "missing"),
        ("--", "not a face"),
        ("9;7", "not a face"),
        ("97531", "not a face"),
        ("\u0665", "not a face"),
        ("1," * 5000, "too long"),
    ],
    ids=lambda text: text[:12],
)
def test_bad_faces_are_refused_with_their_cause(typed, message):
    with pytest.raises(FaceupError, match=message):
        parse_faces(typed)
