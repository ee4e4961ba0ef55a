"""Spaceship 47: attack dice against defence dice, and the highest single die decides."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path
from typing import NamedTuple

from faceup.dice.standard import DICE_SETS, GOFIRST, RENUMBERED, STAR, numerals
from faceup.errors import FaceupError
from faceup.games import (
    D12,
    FAILURE,
    SUCCESS,
    DieType,
    Field,
    Form,
    Game,
    Kind,
    Odds,
    Outcome,
    Pool,
    Rules,
    Thrown,
)

CRITICAL = Outcome("critical", "Critical", "good", striking=True, part_of="success")
DIFFICULTY_DICE = {"easy": 1, "medium": 2, "hard": 3}
# The effect of each outcome. A critical's replaces the success's.
WEAPONS = {
    "pulse-wave": {"success": "1 damage, pushed 1 hex", "critical": "4 damage, pushed 3 hexes"}
}


class Pair(NamedTuple):
    """The attack die and the defence die of one set."""

    attack: DieType
    defence: DieType
    comes_with_star: bool


def _pair(name: str, attack: Sequence[int], defence: Sequence[int], star: bool = False) -> Pair:
    # All three sets interleave alike, so the renumbered faces rank any of them.
    return Pair(
        DieType("attack die", DICE_SETS[name], numerals(attack), RENUMBERED[0], "red"),
        DieType("defence die", DICE_SETS[name], numerals(defence), RENUMBERED[1], "blue"),
        star,
    )


PAIRS = {
    "renumbered": _pair("renumbered", *RENUMBERED, star=True),
    "gofirst": _pair("gofirst", *GOFIRST),
    "plain": _pair("d12", D12.worths, D12.worths),
}


class Showing(NamedTuple):
    """One die as it lies."""

    worth: int
    face: str
    place: tuple[int, int]  # pool and index


@dataclass(frozen=True)
class Contest(Rules):
    """What the three kinds share. By itself it is a skill check."""

    pair: Pair
    attack_dice: int
    defence_dice: int

    @property
    def title(self) -> str:
        return f"Skill {self.attack_dice} v {self.defence_dice}"

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        return [
            Pool("attack", [self.pair.attack] * self.attack_dice),
            Pool("defence", [self.pair.defence] * self.defence_dice),
        ]

    def outcome(self, thrown: Thrown) -> Outcome:
        result = SUCCESS if self._attack_wins(thrown) else FAILURE
        return self._explain(thrown, result, result.label)

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        success = _attack_chance(self.attack_dice, self.defence_dice)
        return Odds({SUCCESS: success, FAILURE: 1 - success})

    def why_no_face(self, pool: Pool, face: str) -> str:
        if face == STAR:
            return "Only the special die of a player's attack has a star."
        for die in (self.pair.attack, self.pair.defence):
            if face in die.faces:
                return (
                    f"{face} is a face of the {die.name}, not of the {pool.dice[-1].name}. "
                    "Attack dice come first, then / and the defence dice."
                )
        return super().why_no_face(pool, face)

    def _best(self, thrown: Thrown) -> tuple[Showing, Showing]:
        """The highest attack die and the highest defence die."""
        attack = _showing(thrown, 0, self.pair.attack)
        defence = _showing(thrown, 1, self.pair.defence)
        if len(thrown) > 2:
            defence.remove(min(defence, key=_worth))
            defence += _showing(thrown, 2, self.pair.defence)
        return max(attack, key=_worth), max(defence, key=_worth)

    def _attack_wins(self, thrown: Thrown) -> bool:
        attack, defence = self._best(thrown)
        return attack.worth > defence.worth

    def _explain(self, thrown: Thrown, result: Outcome, verdict: str) -> Outcome:
        loser, winner = sorted(self._best(thrown), key=_worth)
        if winner.face == loser.face:  # only plain dice share numerals
            side = "attack" if winner.place[0] == 0 else "defence"
            reason, detail = f"the {side} wins a tie on {winner.face}", f"tie on {winner.face}"
        else:
            reason = detail = f"{winner.face} beats {loser.face}"
        text = f"{_recount(thrown)}: {reason}. {verdict}."
        return result.explained(text, detail=detail, counted=[winner.place])


@dataclass(frozen=True)
class Attack(Contest):
    star: bool
    weapon: str

    @property
    def title(self) -> str:
        return f"Attack {self.attack_dice} v {self.defence_dice}"

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        attack, defence = super().pools()
        special = replace(self.pair.attack, name="special attack die")
        dice = [special.starred() if self.star else special, *attack.dice[1:]]
        return [replace(attack, dice=dice, first_apart=not self.star), defence]

    def outcome(self, thrown: Thrown) -> Outcome:
        attack = thrown[0]
        if STAR in attack:
            outcome = _critical(thrown, attack.index(STAR), "the star always hits")
        elif not self.star and attack[0] == self._top:
            outcome = _critical(thrown, 0, f"the first die's {self._top} counts as the star")
        elif self._attack_wins(thrown):
            outcome = self._explain(thrown, SUCCESS, "Hit")
        else:
            outcome = self._explain(thrown, FAILURE, "Miss")
        effect = WEAPONS.get(self.weapon, {}).get(outcome.key)
        return outcome.with_effect(effect) if effect else outcome

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        # The star takes the place of a face that always won, so the chance to hit is unchanged.
        hit, star = _attack_chance(self.attack_dice, self.defence_dice), Fraction(1, 12)
        return Odds({SUCCESS: hit - star, FAILURE: 1 - hit, CRITICAL: star})

    def accept_pool(self, pool: Pool, faces: Sequence[str]) -> None:
        # The faces come in any order, so all that matters is that one of them fits the star die.
        if STAR in pool.faces:
            if faces.count(STAR) > 1:
                raise FaceupError("Only one attack die has a star.")
            if faces.count(self._top) == len(faces) == len(pool.dice):
                raise FaceupError(
                    f"The special attack die has a star in place of its {self._top}, so not every "
                    f"attack die can show {self._top}. With no star die, add star=no."
                )
        super().accept_pool(pool, faces)

    def why_no_face(self, pool: Pool, face: str) -> str:
        if face == STAR and pool.first_apart:
            return (
                f"This attack has no star die: a {self._top} on the first die counts as the star. "
                "With a star die, use star=yes."
            )
        return super().why_no_face(pool, face)

    @property
    def _top(self) -> str:
        return self.pair.attack.faces[-1]


@dataclass(frozen=True)
class Defend(Contest):
    reroll: bool

    @property
    def title(self) -> str:
        return f"Defend {self.defence_dice} v {self.attack_dice}"

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        pools = super().pools()
        if self.reroll and _filled(pools, thrown) and self._attack_wins(thrown[:2]):
            return [*pools, Pool("re-roll", [self.pair.defence], optional=True)]
        return pools

    def outcome(self, thrown: Thrown) -> Outcome:
        if self._attack_wins(thrown):
            return self._explain(thrown, FAILURE, "The attack hits")
        return self._explain(thrown, SUCCESS, "The defence holds")

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        # The die that a re-roll replaces had lost anyway, so it is as good as one more die.
        failure = _attack_chance(self.attack_dice, self.defence_dice + self.reroll)
        return Odds({SUCCESS: 1 - failure, FAILURE: failure})

    def why_no_more_pools(self, thrown: Thrown) -> str:
        if len(thrown) != 3:
            return super().why_no_more_pools(thrown)
        if not self.reroll:
            return "This defence has no re-roll. If the species has one, add reroll=yes."
        return "A re-roll is offered only after all the dice are thrown and the defence has failed."


def _attack(form: Form) -> Attack:
    pair, dice = PAIRS[form["dice"]], form.number("attribute") + form.number("boost")
    if form["vulnerable"] == "yes":
        dice += 1
    star = pair.comes_with_star if form["star"] == "auto" else form["star"] == "yes"
    return Attack(pair, dice, form.number("defence"), star, form["weapon"])


def _defend(form: Form) -> Defend:
    attack, defence = form.number("attack"), form.number("attribute")
    return Defend(PAIRS[form["dice"]], attack, defence, form["reroll"] == "yes")


def _skill(form: Form) -> Contest:
    dice = form.number("attribute") + form.number("boost")
    return Contest(PAIRS[form["dice"]], dice, DIFFICULTY_DICE[form["difficulty"]])


def _with_star_settled(form: Form) -> Form:
    """Own dice that have a star are thrown with it, and `star=` is said only where it differs."""
    if form.kind is not ATTACK:
        return form
    if form["star"] == "auto" and any(STAR in dice.faces for dice in form.own_dice):
        form = form.having(star="yes")
    usual = "yes" if PAIRS[form["dice"]].comes_with_star else "no"
    return form.having(star="auto") if form["star"] == usual else form


def _critical(thrown: Thrown, index: int, reason: str) -> Outcome:
    text = f"{_recount(thrown)}: {reason}. Critical hit."
    return CRITICAL.explained(text, detail="the star", counted=[(0, index)])


def _showing(thrown: Thrown, pool: int, die: DieType) -> list[Showing]:
    return [Showing(die.worth(face), face, (pool, at)) for at, face in enumerate(thrown[pool])]


def _worth(die: Showing) -> int:
    return die.worth


def _filled(pools: Sequence[Pool], thrown: Thrown) -> bool:
    """Whether each of these pools has all of its faces, and real ones."""
    return len(thrown) >= len(pools) and all(
        len(faces) == len(pool.dice) and set(faces) <= set(pool.faces)
        for pool, faces in zip(pools, thrown, strict=False)
    )


def _recount(thrown: Thrown) -> str:
    names = ("Attack", "defence", "re-roll")
    return "; ".join(f"{names[pool]} {', '.join(faces)}" for pool, faces in enumerate(thrown))


def _attack_chance(attack_dice: int, defence_dice: int) -> Fraction:
    """The chance that an attack die is highest."""
    import icepool

    attack, defence = map(icepool.Die, RENUMBERED)
    return Fraction((attack.highest(attack_dice) > defence.highest(defence_dice)).probability(True))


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
    "difficulty", "Difficulty", _LEVELS, start="medium", required=True, phrase="{value}"
)
_SETTING = {"setting": True, "rare": True, "fixed": True}
_DICE = Field.choice("dice", "Dice", tuple(PAIRS), start="renumbered", **_SETTING)
# "auto" follows the set, so that a menu which sends every field needn't know the rule.
_STAR = Field.choice("star", "Star die", ("auto", "yes", "no"), start="auto", **_SETTING)

_ATTACKING = (_ATTRIBUTE, _DEFENCE, _BOOST, _VULNERABLE, _WEAPON, _DICE, _STAR)
ATTACK = Kind("attack", "Attack", _ATTACKING, _attack, "boost")
DEFEND = Kind("defend", "Defend", (_ATTACK, _ATTRIBUTE, _REROLL, _DICE), _defend, "attribute")
SKILL = Kind("skill", "Skill", (_ATTRIBUTE, _DIFFICULTY, _BOOST, _DICE), _skill, "boost")

GAME = Game(
    "spaceship47",
    "Spaceship 47",
    (ATTACK, DEFEND, SKILL),
    (SUCCESS, CRITICAL, FAILURE),
    dice_sets={pair.attack.set.name: name for name, pair in PAIRS.items()},
    canonical=_with_star_settled,
    sheets="faceup.games.spaceship47.sheets:Spaceship",
    example=Path(__file__).with_name("spaceship-47.toml"),
    place=2,
)
