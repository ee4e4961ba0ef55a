"""Spaceship 47's rules, by example."""

import pytest

from faceup.dice.standard import dice_sets
from faceup.engine.faces import parse_faces
from faceup.errors import FaceupError
from tests.support.checks import resolved, rules

ATTACK = "attack attribute=2 defence=1"
DEFEND = "defend attack=2 attribute=2"
REROLL = f"{DEFEND} reroll=yes"
SKILL = "skill attribute=2 difficulty=easy"


def check_for(words):
    return rules(f"spaceship47 {words}")


def roll(words, faces):
    return resolved(f"spaceship47 {words}", faces)


@pytest.mark.parametrize(
    ("check", "faces", "result", "counted", "detail"),
    [
        (ATTACK, "7,14/9", "success", (0, 1), "14 beats 9"),
        (ATTACK, "7,6/9", "failure", (1, 0), "9 beats 7"),
        (ATTACK, "24,*/23", "critical", (0, 1), "the star"),
        (ATTACK, "24,4/23", "success", (0, 0), "24 beats 23"),
        (f"{ATTACK} star=no", "24,4/23", "critical", (0, 0), "the star"),
        (f"{ATTACK} star=no", "4,24/23", "success", (0, 1), "24 beats 23"),
        (f"{ATTACK} dice=gofirst", "48,1/47", "critical", (0, 0), "the star"),
        (f"{ATTACK} dice=gofirst star=yes", "48,1/47", "success", (0, 0), "48 beats 47"),
        (f"{ATTACK} dice=gofirst star=yes", "1,*/47", "critical", (0, 1), "the star"),
        (f"{ATTACK} dice=plain", "12,1/12", "critical", (0, 0), "the star"),
        (f"{ATTACK} dice=plain star=yes", "12,1/12", "success", (0, 0), "tie on 12"),
        (f"{ATTACK} dice=plain", "1,8/8", "failure", (1, 0), "tie on 8"),
        (SKILL, "24,24/23", "success", (0, 0), "24 beats 23"),
        (SKILL, "1,1/2", "failure", (1, 0), "2 beats 1"),
        (DEFEND, "14,7/9,16", "success", (1, 1), "16 beats 14"),
        (DEFEND, "24,7/9,16", "failure", (0, 0), "24 beats 16"),
        (REROLL, "14,7/9,5/20", "success", (2, 0), "20 beats 14"),
        (REROLL, "14,7/9,5/2", "failure", (0, 0), "14 beats 9"),
        (REROLL, "14,7/9,5", "failure", (0, 0), "14 beats 9"),
        (REROLL, "14,7/9,5/", "failure", (0, 0), "14 beats 9"),
        ("defend attack=1 attribute=1 reroll=yes", "14/9/2", "failure", (0, 0), "14 beats 2"),
    ],
)
def test_the_highest_die_decides(check, faces, result, counted, detail):
    outcome = roll(check, faces)
    assert (outcome.key, outcome.counted, outcome.detail) == (result, (counted,), detail)


@pytest.mark.parametrize(
    ("check", "title", "sizes"),
    [
        ("attack attribute=3 defence=2", "Attack 3 v 2", [3, 2]),
        ("attack attribute=3 defence=2 boost=1 vulnerable=yes", "Attack 5 v 2", [5, 2]),
        ("defend attack=2 attribute=3", "Defend 3 v 2", [2, 3]),
        ("skill attribute=2 difficulty=medium boost=1", "Skill 3 v 2", [3, 2]),
        ("skill attribute=1 difficulty=hard", "Skill 1 v 3", [1, 3]),
    ],
)
def test_the_size_of_the_pools(check, title, sizes):
    assert check_for(check).title == title
    assert [len(pool.dice) for pool in check_for(check).pools()] == sizes


@pytest.mark.parametrize(
    ("options", "tops", "apart", "name"),
    [
        ("", ["*", "24"], False, "renumbered"),
        ("star=no", ["24", "24"], True, "renumbered"),
        ("dice=gofirst", ["48", "48"], True, "gofirst"),
        ("dice=gofirst star=yes", ["*", "48"], False, "gofirst"),
        ("dice=plain", ["12", "12"], True, "d12"),
        ("dice=plain star=yes", ["*", "12"], False, "d12"),
    ],
)
def test_the_special_die_comes_first(options, tops, apart, name):
    check = check_for(f"{ATTACK} {options}")
    attack, _ = check.pools()
    assert [die.name for die in attack.dice] == ["special attack die", "attack die"]
    assert [die.faces[-1] for die in attack.dice] == tops
    assert attack.first_alone == apart
    assert check.dice_sets()[0].name == name


def test_plain_dice_have_a_star_only_when_the_table_has_one():
    assert check_for(f"{ATTACK} dice=plain").dice_sets()[0] == dice_sets()["d12"]
    assert "*" not in dice_sets()["d12"].faces
    assert "*" in check_for(f"{ATTACK} dice=plain star=yes").dice_sets()[0].faces


def test_plain_dice_tie_as_the_renumbered_faces_would():
    skill = "skill attribute=1 difficulty=easy dice=plain"
    won = [face for face in range(1, 13) if roll(skill, f"{face}/{face}").key == "success"]
    assert won == [2, 3, 5, 7, 9, 12]


@pytest.mark.parametrize(
    ("faces", "text", "numbers"),
    [
        (
            "14,7/9",
            "Attack 14, 7; defence 9: 14 beats 9. Hit: 1 damage, pushed 1 hex.",
            {"effect": "1 damage, pushed 1 hex"},
        ),
        (
            "*,7/9",
            "Attack *, 7; defence 9: the star always hits. Critical hit: 4 damage, pushed 3 hexes.",
            {"effect": "4 damage, pushed 3 hexes"},
        ),
        ("1,7/9", "Attack 1, 7; defence 9: 9 beats 7. Miss.", {}),
    ],
)
def test_a_weapon_has_its_effect_on_a_hit(faces, text, numbers):
    outcome = roll(f"{ATTACK} weapon=pulse-wave", faces)
    assert (outcome.text, outcome.values) == (text, numbers)


@pytest.mark.parametrize(
    ("check", "faces", "offered"),
    [
        (REROLL, "14,7/9,5", True),
        (REROLL, "14,7/9,5/20", True),
        (REROLL, "14,7/9,16", False),
        (REROLL, "14,7/9", False),
        (REROLL, "14/9,5", False),
        (DEFEND, "14,7/9,5", False),
    ],
)
def test_a_reroll_is_offered_only_once_the_defence_has_failed(check, faces, offered):
    extra = check_for(check).pools(parse_faces(faces))[2:]
    assert [(pool.name, pool.optional, len(pool.dice)) for pool in extra] == (
        [("re-roll", True, 1)] if offered else []
    )


@pytest.mark.parametrize(
    ("check", "faces", "message"),
    [
        (ATTACK, "*,*", "Only one attack die has a star"),
        (ATTACK, "24,24", "not every attack die can show 24"),
        ("attack attribute=1 defence=1", "24", "star in place of its 24"),
        (f"{ATTACK} dice=gofirst star=yes", "48,48", "can show 48"),
        (f"{ATTACK} dice=plain star=yes", "12,12", "can show 12"),
        (f"{ATTACK} star=no", "*", "no star die"),
        (ATTACK, "1,4/*", "Only the special die"),
        (SKILL, "*", "Only the special die"),
        (DEFEND, "*", "Only the special die"),
        (ATTACK, "9", "9 is a face of the defence die"),
        (ATTACK, "1,4/6", "6 is a face of the attack die"),
        (ATTACK, "25", "attack die has no face '25'"),
        (f"{ATTACK} dice=plain", "1,2/13", "defence die has no face '13'"),
        (ATTACK, "1,4,6", "attack needs 2 dice, but 3"),
        (ATTACK, "1,4/2/3", "takes 2 pools"),
        (DEFEND, "14,7/9,5/20", "add reroll=yes"),
        (REROLL, "14,7/9,16/20", "defence has failed"),
        (REROLL, "14,7/9/20", "after all the dice are thrown"),
        (REROLL, "14,7/9,99/20", "no face '99'"),
        (REROLL, "14,7/9,5/21", "21 is a face of the attack die"),
        (REROLL, "14,7/9,5/2,3", "re-roll needs 1 die"),
        (REROLL, "14,7/9,5/2/3", "takes 3 pools"),
    ],
)
def test_an_impossible_throw_is_refused(check, faces, message):
    with pytest.raises(FaceupError, match=message):
        check_for(check).accept(parse_faces(faces))


@pytest.mark.parametrize("faces", ["24", "/9", "24,*"])
def test_part_of_a_throw_is_accepted_but_not_resolved(faces):
    check_for(ATTACK).accept(parse_faces(faces))
    with pytest.raises(FaceupError, match="needs"):
        roll(ATTACK, faces)
