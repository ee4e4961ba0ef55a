"""A check's canonical text, at a table whose own dice are the default."""

import pytest

from faceup.dice.standard import DICE_SETS
from faceup.engine import parse_check, parse_own


class Sets:
    def names(self):
        return ["bone", "red"]

    defaults = names

    def stands_for(self, name):
        return DICE_SETS["d10" if name == "bone" else "gofirst"]


@pytest.mark.parametrize(
    ("check", "names"),
    [
        ("synergy unskilled", ("bone", "bone")),
        ("synergy unskilled dice=d10", ()),
        ("synergy unskilled dice=d10 vs unskilled", ("", "bone")),
        ("spaceship47 defend attack=1 attribute=1 dice=renumbered", ()),
        ("spaceship47 attack attribute=1 defence=1 dice=plain star=yes", ()),
    ],
)
def test_the_text_asks_for_the_same_dice_again(check, names):
    first = parse_own(check, Sets())
    assert first.names == names
    assert parse_own(first.text, Sets()) == first
    assert names or parse_check(first.text) == first.rules
