"""Attack dice against defence dice: the highest single die decides."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from faceup.games import (
    FAILURE,
    STAR,
    SUCCESS,
    FaceupError,
    Odds,
    Outcome,
    Pool,
    Rules,
    Thrown,
    count,
    either,
)
from faceup.games.spaceship47.dice_sets import Pair

CRITICAL = Outcome("critical", "Critical", "good", striking=True, part_of="success")
# The effect of each outcome. A critical's replaces the success's.
WEAPONS = {
    "pulse-wave": {"success": "1 damage, pushed 1 hex", "critical": "4 damage, pushed 3 hexes"}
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
            self.pair.pool("attack", self.attack_dice),
            self.pair.pool("defence", self.defence_dice),
        ]

    def outcome(self, thrown: Thrown) -> Outcome:
        loser, winner = sorted(self._best(thrown), key=_worth)
        if winner.face == loser.face:  # only plain dice share numerals
            side = "attack" if winner.place[0] == 0 else "defence"
            reason, detail = f"the {side} wins a tie on {winner.face}", f"tie on {winner.face}"
        else:
            reason = detail = f"{winner.face} beats {loser.face}"
        result, verdict = self._verdict(winner.place[0] == 0)
        text = f"{_recount(thrown)}: {reason}. {verdict}."
        return result.explained(text, detail=detail, counted=[winner.place])

    def early_outcome(self, thrown: Thrown) -> Outcome | None:
        thrown = [*thrown, (), ()][:2]
        if not any(thrown) or _filled(self.pools(), thrown):
            return None
        (least, most), (weakest, strongest) = (self._reach(thrown, side) for side in (0, 1))
        if least < max(strongest, self._best_reroll) and most > weakest:
            return None
        side = int(most < weakest)
        result, verdict = self._verdict(side == 0)
        best = sorted(self._showing(thrown, side), key=_worth)[-1:]
        text = f"{_recount(thrown)}: the dice that are left can't change it. {verdict}."
        return result.explained(text, detail="no more dice", counted=[die.place for die in best])

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        success = self._attack_chance()
        return Odds({SUCCESS: success, FAILURE: 1 - success})

    def accept_pool(self, pool: Pool, faces: Sequence[str]) -> None:
        super().accept_pool(pool, faces)
        for kind in self.pair.kinds(defence=pool.name != "attack") if pool.one_set else ():
            room = [die for die in pool.dice if die.worths == kind.worths]
            shown = [face for face in faces if any(face in die.faces for die in room)]
            if len(shown) > len(room):
                raise FaceupError(
                    f"{either(shown, 'and')} are all on the die that goes up to {kind.faces[-1]}, "
                    f"which this check takes {count(len(room), 'time', 'times')}."
                )

    def why_no_face(self, pool: Pool, face: str) -> str:
        if face == STAR:
            return "Only the special die of a player's attack has a star."
        for die in (*self.pair.kinds(defence=False), *self.pair.kinds(defence=True)):
            if face in die.faces and die.colour != pool.dice[-1].colour:
                return (
                    f"{face} is a face of the {die.name}, not of the {pool.dice[-1].name}. "
                    "Attack dice come first, then / and the defence dice."
                )
        return super().why_no_face(pool, face)

    @property
    def _best_reroll(self) -> int:
        return 0

    def _verdict(self, attack_wins: bool) -> tuple[Outcome, str]:
        result = SUCCESS if attack_wins else FAILURE
        return result, result.label

    def _showing(self, thrown: Thrown, pool: int) -> list[Showing]:
        kinds = self.pair.kinds(defence=pool > 0)
        return [
            Showing(die.worth(face), face, (pool, at))
            for at, face in enumerate(thrown[pool])
            for die in kinds
            if face in die.faces
        ]

    def _best(self, thrown: Thrown) -> tuple[Showing, Showing]:
        """The highest attack die and the highest defence die."""
        attack, defence = self._showing(thrown, 0), self._showing(thrown, 1)
        if len(thrown) > 2:
            defence.remove(min(defence, key=_worth))
            defence += self._showing(thrown, 2)
        return max(attack, key=_worth), max(defence, key=_worth)

    def _reach(self, thrown: Thrown, side: int) -> tuple[int, int]:
        """The least and the most that a side's highest die may end up worth."""
        shown = [die.worth for die in self._showing(thrown, side)]
        left = [die.worths for die in self.pools()[side].lacking(thrown[side])]
        return max([*shown, *map(min, left)]), max([*shown, *map(max, left)])

    def _attack_chance(self, more_defence: int = 0) -> Fraction:
        """The chance that an attack die is highest."""
        import icepool

        def highest(pool: Pool) -> Any:
            kinds = Counter(die.worths for die in pool.dice)
            return icepool.highest([icepool.Die(each).highest(n) for each, n in kinds.items()])

        attack = self.pair.pool("attack", self.attack_dice)
        defence = self.pair.pool("defence", self.defence_dice + more_defence)
        return Fraction((highest(attack) > highest(defence)).probability(True))


@dataclass(frozen=True)
class Attack(Contest):
    star: bool
    weapon: str

    @property
    def title(self) -> str:
        return f"Attack {self.attack_dice} v {self.defence_dice}"

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        attack, defence = super().pools()
        dice = [self.pair.special(self.star), *attack.dice[1:]]
        # In a whole set, the numerals tell which die is the first.
        return [replace(attack, dice=dice, first_alone=not (self.star or attack.one_set)), defence]

    def outcome(self, thrown: Thrown) -> Outcome:
        return self._armed(self._critical(thrown) or super().outcome(thrown))

    def early_outcome(self, thrown: Thrown) -> Outcome | None:
        if not any(thrown[:1]) or _filled(self.pools(), thrown):
            return None
        # A die with a star looks like the others until the star is up.
        star_to_come = (
            len(thrown[0]) < self.attack_dice if self.star else self._first(thrown) is None
        )
        outcome = self._critical(thrown) or (
            None if star_to_come else super().early_outcome(thrown)
        )
        return outcome and self._armed(outcome)

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        # The star takes the place of a face that always won, so the chance to hit is unchanged.
        hit, star = self._attack_chance(), Fraction(1, 12)
        return Odds({SUCCESS: hit - star, FAILURE: 1 - hit, CRITICAL: star})

    def accept_pool(self, pool: Pool, faces: Sequence[str]) -> None:
        # The faces come in any order, so all that matters is that one of them fits the star die.
        if STAR in pool.faces:
            if faces.count(STAR) > 1:
                raise FaceupError("Only one attack die has a star.")
            plain = sum(self._top in die.faces for die in pool.dice)
            if faces.count(self._top) > plain and len(faces) <= len(pool.dice):
                raise FaceupError(
                    f"The special attack die has a star in place of its {self._top}, so not every "
                    f"attack die can show {self._top}. With no star die, add star=no."
                )
        super().accept_pool(pool, faces)

    def why_no_face(self, pool: Pool, face: str) -> str:
        if face == STAR and pool.name == "attack":
            return (
                f"This attack has no star die: a {self._top} on the first die counts as the star. "
                "With a star die, use star=yes."
            )
        return super().why_no_face(pool, face)

    @property
    def _top(self) -> str:
        return self.pair.attack.faces[-1]

    def _verdict(self, attack_wins: bool) -> tuple[Outcome, str]:
        return (SUCCESS, "Hit") if attack_wins else (FAILURE, "Miss")

    def _first(self, thrown: Thrown) -> int | None:
        """Where the first throw of the first attack die is."""
        faces = self.pair.attack.faces
        return next((at for at, face in enumerate(thrown[0]) if face in faces), None)

    def _critical(self, thrown: Thrown) -> Outcome | None:
        attack, index = thrown[0], self._first(thrown)
        if STAR in attack:
            index, reason = attack.index(STAR), "the star always hits"
        elif not self.star and index is not None and attack[index] == self._top:
            reason = f"the first die's {self._top} counts as the star"
        else:
            return None
        text = f"{_recount(thrown)}: {reason}. Critical hit."
        return CRITICAL.explained(text, detail="the star", counted=[(0, index)])

    def _armed(self, outcome: Outcome) -> Outcome:
        effect = WEAPONS.get(self.weapon, {}).get(outcome.key)
        return outcome.with_effect(effect) if effect else outcome


@dataclass(frozen=True)
class Defend(Contest):
    reroll: bool

    @property
    def title(self) -> str:
        return f"Defend {self.defence_dice} v {self.attack_dice}"

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        pools = super().pools()
        if self.reroll and _filled(pools, thrown):
            attack, defence = self._best(thrown[:2])
            return [*pools, self._reroll] if attack.worth > defence.worth else pools
        return pools

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        # The die that a re-roll replaces had lost anyway, so it is as good as one more die.
        failure = self._attack_chance(more_defence=self.reroll)
        return Odds({SUCCESS: 1 - failure, FAILURE: failure})

    def why_no_more_pools(self, thrown: Thrown) -> str:
        if len(thrown) != 3:
            return super().why_no_more_pools(thrown)
        if not self.reroll:
            return "This defence has no re-roll. If the species has one, add reroll=yes."
        return "A re-roll is offered only after all the dice are thrown and the defence has failed."

    @property
    def _reroll(self) -> Pool:
        return replace(self.pair.pool("re-roll", 1, after=self.defence_dice), optional=True)

    @property
    def _best_reroll(self) -> int:
        return max(self._reroll.dice[0].worths) if self.reroll else 0

    def _verdict(self, attack_wins: bool) -> tuple[Outcome, str]:
        return (FAILURE, "The attack hits") if attack_wins else (SUCCESS, "The defence holds")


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
    parts = (f"{names[pool]} {', '.join(faces)}" for pool, faces in enumerate(thrown) if faces)
    return "; ".join(parts).capitalize()
