"""Blue Planet's rules, by example."""

import pytest

from faceup.errors import FaceupError
from tests.support.checks import resolved, rules


def roll(check, faces):
    return resolved(f"synergy {check}", faces)


@pytest.mark.parametrize(
    ("check", "faces", "result", "target", "action_value", "kept"),
    [
        ("skill level=6 attribute=1", "6", "success", 7, 1, 0),
        ("skill level=6 attribute=1", "7", "success", 7, 0, 0),
        ("skill level=6 attribute=1", "8", "failure", 7, -1, 0),
        ("skill level=6 attribute=1 aptitude=superior", "9,7,5", "success", 7, 2, 2),
        ("skill level=4 attribute=1 aptitude=superior", "0,7,9", "failure", 5, -2, 1),
        ("attribute score=2", "8,7", "success", 7, 0, 1),
        ("attribute score=-1 modifier=2", "3,3", "success", 6, 3, 0),
        ("unskilled attribute=2", "3", "failure", 2, -1, 0),
        ("unskilled attribute=2 aptitude=strong", "3,2", "success", 2, 0, 1),
        ("skill level=10", "0", "success", 10, 0, 0),
        ("unskilled", "1", "failure", 0, -1, 0),
    ],
)
def test_the_lowest_die_is_set_against_the_target(check, faces, result, target, action_value, kept):
    outcome = roll(check, faces)
    assert outcome.key == result
    assert outcome.values == {"target": target, "action_value": action_value}
    assert outcome.counted == ((0, kept),)


@pytest.mark.parametrize(
    ("difficulty", "target"),
    [
        ("foolproof", 10),
        ("routine", 8),
        ("easy", 6),
        ("average", 5),
        ("complicated", 4),
        ("challenging", 2),
        ("formidable", 0),
    ],
)
def test_difficulty_moves_the_target(difficulty, target):
    check = rules(f"synergy skill level=5 difficulty={difficulty}")
    assert check.values == {"target": target}
    assert check.title == f"Skill, target {target}"


@pytest.mark.parametrize(
    ("faces", "result", "action_value", "detail", "ending"),
    [
        ("1,9/2,8", "success", 2, "by 2", "The first side wins by 2."),
        ("5,9/2,8", "failure", -2, "by 2", "The second side wins by 2."),
        ("6,9/6,8", "success", 1, "by 1", "The first side wins by 1."),
        ("0,9/5,8", "failure", -3, "by 3", "The second side wins by 3."),
        ("3,9/2,8", "draw", 0, "both +3", "Equal action values: a draw."),
        ("7,9/0,9", "draw", 0, "both fail", "Both fail: a draw."),
    ],
)
def test_an_opposed_roll_compares_action_values(faces, result, action_value, detail, ending):
    outcome = roll("attribute score=1 vs skill level=5 aptitude=strong", faces)
    assert (outcome.key, outcome.detail) == (result, detail)
    assert outcome.values["action_value"] == action_value
    assert outcome.text.endswith(ending)


def test_an_opposed_roll_keeps_its_sides_apart():
    check = rules("synergy attribute score=1 vs skill level=5")
    assert (check.first, check.second) == (
        rules("synergy attribute score=1"),
        rules("synergy skill level=5"),
    )
    assert [(pool.name, pool.side, len(pool.dice)) for pool in check.pools()] == [
        ("first side", 0, 2),
        ("second side", 1, 1),
    ]
    assert check.values == {"sides": [{"target": 6}, {"target": 5}]}
    outcome = check.resolve([["9", "1"], ["2"]])
    assert outcome.counted == ((0, 1), (1, 0))
    assert outcome.values["sides"] == [
        {"target": 6, "action_value": 5},
        {"target": 5, "action_value": 3},
    ]


@pytest.mark.parametrize(
    ("check", "faces", "text"),
    [
        ("skill level=7 aptitude=strong", "9,5", "9, 5: keeps 5 against 7. Success by 2."),
        ("skill level=7", "0", "10 against 7. Failure by 3."),
    ],
)
def test_the_outcome_is_explained(check, faces, text):
    assert roll(check, faces).text == text


@pytest.mark.parametrize(
    ("check", "faces", "message"),
    [
        ("skill level=5", "11", "d10 has no face '11'"),
        ("skill level=5", "*", "d10 has no face"),
        ("skill level=5", "1,2", "needs 1 die, but 2 faces were given"),
        ("attribute score=0", "1", "needs 2 dice, but 1 face was given"),
        ("attribute score=0", "1/2", "takes 1 pool of dice, not 2"),
        ("unskilled vs unskilled", "1", "second side needs 1 die"),
    ],
)
def test_a_wrong_throw_is_refused(check, faces, message):
    with pytest.raises(FaceupError, match=message):
        roll(check, faces)
