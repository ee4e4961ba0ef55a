"""Spaceship 47: attack dice against defence dice, and the highest single die decides."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from faceup.dice.standard import DICE_SETS, STAR, DiceSet
from faceup.engine.check import Check
from faceup.engine.declarations import Field, Form, Game, Kind
from faceup.engine.dice import (
    GOFIRST_ATTACK,
    GOFIRST_DEFENCE,
    RENUMBERED_ATTACK,
    RENUMBERED_DEFENCE,
    Die,
    Pool,
    Thrown,
    numerals,
)
from faceup.engine.outcome import Odds, Outcome, Result
from faceup.errors import FaceupError


@dataclass(frozen=True)
class Weapon:
    success: str
    critical: str  # replaces the success effect


@dataclass(frozen=True)
class Pair:
    """The attack die and the defence die of one set."""

    dice_set: DiceSet
    attack: Die
    defence: Die
    comes_with_star: bool = False


def _dice(attack: Iterable[int], defence: Iterable[int]) -> tuple[Die, Die]:
    return Die("attack die", "d12", numerals(attack)), Die("defence die", "d12", numerals(defence))


PAIRS = {
    "renumbered": Pair(
        DICE_SETS["renumbered"], *_dice(RENUMBERED_ATTACK, RENUMBERED_DEFENCE), comes_with_star=True
    ),
    "gofirst": Pair(DICE_SETS["gofirst"], *_dice(GOFIRST_ATTACK, GOFIRST_DEFENCE)),
    "plain": Pair(DICE_SETS["d12"], *_dice(range(1, 13), range(1, 13))),
}
WEAPONS = {"pulse-wave": Weapon("1 damage, pushed 1 hex", "4 damage, pushed 3 hexes")}
DIFFICULTY_DICE = {"easy": 1, "medium": 2, "hard": 3}


def _dice_count(name: str, *, usual: int, start: int) -> Field:
    return Field.number(
        name, name.capitalize(), limits=(1, 20), usual=(1, usual), start=start, required=True
    )


_ATTRIBUTE = _dice_count("attribute", usual=5, start=3)
_ATTACK = _dice_count("attack", usual=3, start=2)
_DEFENCE = _dice_count("defence", usual=5, start=2)
_BOOST = Field.number("boost", "Boost", limits=(0, 20), usual=(0, 3), start=0)
_VULNERABLE = Field.choice("vulnerable", "Vulnerable", ("no", "yes"), start="no")
_WEAPON = Field.choice("weapon", "Weapon", ("none", *WEAPONS), start="none")
_REROLL = Field.choice("reroll", "Re-roll", ("no", "yes"), start="no")
_DIFFICULTY = Field.choice(
    "difficulty", "Difficulty", tuple(DIFFICULTY_DICE), start="medium", required=True
)
_DICE = Field.choice("dice", "Dice", tuple(PAIRS), start="renumbered")
# "auto" follows the set, so that a menu which sends every field needn't know the rule.
_STAR = Field.choice("star", "Star die", ("auto", "yes", "no"), start="auto")

ATTACK = Kind(
    "attack", "Attack", (_ATTRIBUTE, _DEFENCE, _BOOST, _VULNERABLE, _WEAPON, _DICE, _STAR)
)
DEFEND = Kind("defend", "Defend", (_ATTACK, _ATTRIBUTE, _REROLL, _DICE))
SKILL = Kind("skill", "Skill", (_ATTRIBUTE, _DIFFICULTY, _BOOST, _DICE))

GAME = Game(
    "spaceship47",
    "Spaceship 47",
    (ATTACK, DEFEND, SKILL),
    dice=tuple((pair.dice_set.name, name) for name, pair in PAIRS.items()),
)


class Showing(NamedTuple):
    """One die as it lies."""

    # Its renumbered face. All three sets interleave alike, so this ranks any of them.
    worth: int
    face: str
    place: tuple[int, int]  # pool and index


@dataclass(frozen=True)
class Contest(Check):
    """What the three kinds share. By itself it is a skill check."""

    pair: Pair
    attack_dice: int
    defence_dice: int

    @property
    def dice_set(self) -> DiceSet:
        return self.pair.dice_set

    def pools(self, thrown: Thrown = ()) -> tuple[Pool, ...]:
        return (
            Pool("attack", (self.pair.attack,) * self.attack_dice),
            Pool("defence", (self.pair.defence,) * self.defence_dice),
        )

    def odds(self) -> Odds:
        success = _attack_chance(self.attack_dice, self.defence_dice)
        return Odds(success, 1 - success)

    def _outcome(self, thrown: Thrown) -> Outcome:
        if self._attack_wins(thrown):
            return self._explain(thrown, "success", "Success")
        return self._explain(thrown, "failure", "Failure")

    def _best(self, thrown: Thrown) -> tuple[Showing, Showing]:
        """The highest attack die and the highest defence die."""
        attack = _showing(thrown, 0, self.pair.attack, RENUMBERED_ATTACK)
        defence = _showing(thrown, 1, self.pair.defence, RENUMBERED_DEFENCE)
        if len(thrown) > 2:
            defence.remove(min(defence, key=_worth))
            defence += _showing(thrown, 2, self.pair.defence, RENUMBERED_DEFENCE)
        return max(attack, key=_worth), max(defence, key=_worth)

    def _attack_wins(self, thrown: Thrown) -> bool:
        attack, defence = self._best(thrown)
        return attack.worth > defence.worth

    def _explain(self, thrown: Thrown, result: Result, verdict: str) -> Outcome:
        loser, winner = sorted(self._best(thrown), key=_worth)
        if winner.face == loser.face:  # only plain dice share numerals
            side = "attack" if winner.place[0] == 0 else "defence"
            reason, detail = f"the {side} wins a tie on {winner.face}", f"tie on {winner.face}"
        else:
            reason = detail = f"{winner.face} beats {loser.face}"
        text = f"{_recount(thrown)}: {reason}. {verdict}."
        return Outcome(result, text, detail, frozenset({winner.place}), {})

    def _why_no_face(self, pool: Pool, face: str) -> str:
        if face == STAR:
            return "Only the special die of a player's attack has a star."
        for die in (self.pair.attack, self.pair.defence):
            if face in die.faces:
                return (
                    f"{face} is a face of the {die.name}, not of the {pool.dice[-1].name}. "
                    "Attack dice come first, then / and the defence dice."
                )
        return super()._why_no_face(pool, face)


@dataclass(frozen=True)
class Attack(Contest):
    star: bool
    weapon: Weapon | None

    @property
    def dice_set(self) -> DiceSet:
        dice = self.pair.dice_set
        if self.star and STAR not in dice.faces:
            return replace(dice, faces=(*dice.faces, STAR))
        return dice

    def pools(self, thrown: Thrown = ()) -> tuple[Pool, ...]:
        attack, defence = super().pools()
        special = replace(self.pair.attack, name="special attack die")
        dice = (special.starred() if self.star else special, *attack.dice[1:])
        return replace(attack, dice=dice, first_apart=not self.star), defence

    def odds(self) -> Odds:
        # The star takes the place of a face that always won, so the chance to hit is unchanged.
        return replace(super().odds(), critical=Fraction(1, len(self.pair.attack.faces)))

    def _outcome(self, thrown: Thrown) -> Outcome:
        attack = thrown[0]
        if STAR in attack:
            return self._critical(thrown, attack.index(STAR), "the star always hits")
        if not self.star and attack[0] == self._top:
            return self._critical(thrown, 0, f"the first die's {self._top} counts as the star")
        if not self._attack_wins(thrown):
            return self._explain(thrown, "failure", "Miss")
        return self._with_effect(self._explain(thrown, "success", "Hit"))

    def _critical(self, thrown: Thrown, index: int, reason: str) -> Outcome:
        text = f"{_recount(thrown)}: {reason}. Critical hit."
        return self._with_effect(Outcome("critical", text, "the star", frozenset({(0, index)}), {}))

    def _with_effect(self, hit: Outcome) -> Outcome:
        if self.weapon is None:
            return hit
        effect = self.weapon.critical if hit.result == "critical" else self.weapon.success
        return hit.with_effect(effect)

    @property
    def _top(self) -> str:
        return self.pair.attack.faces[-1]

    def _accept_pool(self, pool: Pool, faces: Sequence[str]) -> None:
        # The faces come in any order, so all that matters is that one of them fits the star die.
        if STAR in pool.faces:
            if faces.count(STAR) > 1:
                raise FaceupError("Only one attack die has a star.")
            if faces.count(self._top) == len(faces) == len(pool.dice):
                raise FaceupError(
                    f"The special attack die has a star in place of its {self._top}, so not every "
                    f"attack die can show {self._top}. With no star die, add star=no."
                )
        super()._accept_pool(pool, faces)

    def _why_no_face(self, pool: Pool, face: str) -> str:
        if face == STAR and pool.first_apart:
            return (
                f"This attack has no star die: a {self._top} on the first die counts as the star. "
                "With a star die, use star=yes."
            )
        return super()._why_no_face(pool, face)


@dataclass(frozen=True)
class Defend(Contest):
    reroll: bool

    def pools(self, thrown: Thrown = ()) -> tuple[Pool, ...]:
        pools = super().pools()
        if self.reroll and _filled(pools, thrown) and self._attack_wins(thrown[:2]):
            return (*pools, Pool("re-roll", (self.pair.defence,), optional=True))
        return pools

    def odds(self) -> Odds:
        # The die that a re-roll replaces had lost anyway, so it is as good as one more die.
        failure = _attack_chance(self.attack_dice, self.defence_dice + self.reroll)
        return Odds(1 - failure, failure)

    def _outcome(self, thrown: Thrown) -> Outcome:
        if self._attack_wins(thrown):
            return self._explain(thrown, "failure", "The attack hits")
        return self._explain(thrown, "success", "The defence holds")

    def _why_no_more_pools(self, thrown: Thrown) -> str:
        if len(thrown) != 3:
            return super()._why_no_more_pools(thrown)
        if not self.reroll:
            return "This defence has no re-roll. If the species has one, add reroll=yes."
        return "A re-roll is offered only after all the dice are thrown and the defence has failed."


def build(forms: Sequence[Form]) -> Check:
    (form,) = forms
    pair, attribute = PAIRS[form["dice"]], form.number("attribute")

    def named(form: Form, ours: int, theirs: int) -> tuple[str, str]:
        return f"{GAME.name} {form.text}", f"{form.kind.title} {ours} v {theirs}"

    if form.kind is DEFEND:
        attack, reroll = form.number("attack"), form["reroll"] == "yes"
        return Defend(*named(form, attribute, attack), pair, attack, attribute, reroll)
    attack = attribute + form.number("boost")
    if form.kind is SKILL:
        defence = DIFFICULTY_DICE[form["difficulty"]]
        return Contest(*named(form, attack, defence), pair, attack, defence)
    attack += form["vulnerable"] == "yes"
    defence, weapon = form.number("defence"), WEAPONS.get(form["weapon"])
    star = pair.comes_with_star if form["star"] == "auto" else form["star"] == "yes"
    if star == pair.comes_with_star:
        form = form.having(star="auto")
    return Attack(*named(form, attack, defence), pair, attack, defence, star, weapon)


def _showing(thrown: Thrown, pool: int, die: Die, worths: Sequence[int]) -> list[Showing]:
    return [
        Showing(worths[die.faces.index(face)], face, (pool, index))
        for index, face in enumerate(thrown[pool])
    ]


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
    wins = 0
    for lower, worth in enumerate(RENUMBERED_ATTACK):
        ways_to_be_best = (lower + 1) ** attack_dice - lower**attack_dice
        beaten = sum(other < worth for other in RENUMBERED_DEFENCE)
        wins += ways_to_be_best * beaten**defence_dice
    return Fraction(wins, len(RENUMBERED_ATTACK) ** (attack_dice + defence_dice))
