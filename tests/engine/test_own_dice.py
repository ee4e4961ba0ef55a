"""A check's canonical text, at a table whose own dice are the default."""

import pytest

from faceup.dice.standard import dice_sets
from faceup.engine.notation import parse_check, rules_of


class Sets:
    data = None

    def names(self):
        return ["bone", "red"]

    defaults = names

    def stands_for(self, name):
        return dice_sets()["d10" if name == "bone" else "gofirst"]


@pytest.mark.parametrize(
    ("check", "names"),
    [
        ("synergy unskilled", ("bone",)),
        ("synergy unskilled dice=d10", ()),
        ("synergy unskilled dice=d10 vs unskilled", ("bone",)),
        ("spaceship47 defend attack=1 attribute=1 dice=renumbered", ()),
        ("spaceship47 attack attribute=1 defence=1 dice=plain star=yes", ()),
        ("2d10+1d6", ("bone",)),
        ("2d10 dice=d10", ()),
        ("2d6", ()),
    ],
)
def test_the_text_asks_for_the_same_dice_again(check, names):
    first = parse_check(check, Sets())
    assert [name for side in first.sides for name, _ in side.own_dice] == list(names)
    assert parse_check(first.text, Sets()) == first
    assert names or rules_of(parse_check(first.text)) == rules_of(first)
