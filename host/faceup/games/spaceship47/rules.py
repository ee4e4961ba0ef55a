"""Spaceship 47: its three kinds of check, and the fields of each."""

from functools import partial
from pathlib import Path

from faceup.games import (
    FAILURE,
    STAR,
    SUCCESS,
    Field,
    Form,
    Game,
    Kind,
)
from faceup.games.spaceship47.contests import CRITICAL, WEAPONS, Attack, Contest, Defend
from faceup.games.spaceship47.dice_sets import PAIRS

DIFFICULTY_DICE = {"easy": 1, "medium": 2, "hard": 3}


def _attack(form: Form) -> Attack:
    pair, dice = PAIRS[form["dice"]], form.number("attribute") + form.number("boost")
    if form["vulnerable"] == "yes":
        dice += 1
    star = pair.comes_with_star if form["star"] == "auto" else form["star"] == "yes"
    return Attack(pair, max(dice, 1), form.number("defence"), star, form["weapon"])


def _defend(form: Form) -> Defend:
    attack, defence = form.number("attack"), form.number("attribute")
    return Defend(PAIRS[form["dice"]], attack, max(defence, 1), form["reroll"] == "yes")


def _skill(form: Form) -> Contest:
    dice = form.number("attribute") + form.number("boost")
    return Contest(PAIRS[form["dice"]], max(dice, 1), DIFFICULTY_DICE[form["difficulty"]])


def _with_star_settled(form: Form) -> Form:
    """Own dice that have a star are thrown with it, and `star=` is said only where it differs."""
    if form.kind is not ATTACK:
        return form
    if form["star"] == "auto" and any(STAR in dice.faces for dice in form.own_dice):
        form = form.having(star="yes")
    usual = "yes" if PAIRS[form["dice"]].comes_with_star else "no"
    return form.having(star="auto") if form["star"] == usual else form


def _dice_count(name: str, *, usual: int, start: int) -> Field:
    return Field.number(
        name, name.capitalize(), limits=(1, 20), usual=(1, usual), start=start, required=True
    )


_ATTRIBUTE = _dice_count("attribute", usual=5, start=3)
_ATTACK = _dice_count("attack", usual=3, start=2)
_DEFENCE = _dice_count("defence", usual=5, start=2)
_BOOST = Field.number("boost", "Boost", limits=(0, 20), usual=(0, 3), start=0)
_VULNERABLE = Field.choice("vulnerable", "Vulnerable", ("no", "yes"), start="no", phrase="{name}")
_WEAPON = Field.choice("weapon", "Weapon", ("none", *WEAPONS), start="none", fixed=True)
_REROLL = Field.choice("reroll", "Re-roll", ("no", "yes"), start="no")
_LEVELS = tuple(DIFFICULTY_DICE)
_DIFFICULTY = Field.choice(
    "difficulty",
    "Difficulty",
    _LEVELS,
    start="medium",
    required=True,
    phrase="{value}",
    follows="who",
)
_SETTING = {"setting": True, "rare": True, "fixed": True}
_DICE = Field.choice("dice", "Dice", tuple(PAIRS), start="renumbered", **_SETTING)
# "auto" follows the set, so that a menu which sends every field needn't know the rule.
_STAR = Field.choice("star", "Star die", ("auto", "yes", "no"), start="auto", **_SETTING)

_ATTACKING = (_ATTRIBUTE, _DEFENCE, _BOOST, _VULNERABLE, _WEAPON, _DICE, _STAR)
_kind = partial(Kind, absorbs_penalties=True)  # they take dice away, but never the last
ATTACK = _kind("attack", "Attack", _ATTACKING, _attack, "boost")
DEFEND = _kind("defend", "Defend", (_ATTACK, _ATTRIBUTE, _REROLL, _DICE), _defend, "attribute")
SKILL = _kind("skill", "Skill", (_ATTRIBUTE, _DIFFICULTY, _BOOST, _DICE), _skill, "boost")

GAME = Game(
    "spaceship47",
    "Spaceship 47",
    (ATTACK, DEFEND, SKILL),
    (SUCCESS, CRITICAL, FAILURE),
    dice=tuple(pair.attack for pair in PAIRS.values()),
    dice_sets={pair.attack.set.name: name for name, pair in PAIRS.items()},
    canonical=_with_star_settled,
    sheets="faceup.games.spaceship47.sheets:Spaceship",
    example=Path(__file__).with_name("spaceship-47.toml"),
    place=2,
)
