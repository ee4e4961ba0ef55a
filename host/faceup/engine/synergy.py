"""Blue Planet's Synergy System: roll low on one to three d10."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from typing import Any

from faceup.dice.standard import DICE_SETS, DiceSet
from faceup.engine.check import Check
from faceup.engine.declarations import Field, Form, Game, Kind
from faceup.engine.dice import D10, Pool, Thrown
from faceup.engine.outcome import Odds, Outcome, Result

APTITUDE_DICE = {"average": 1, "strong": 2, "superior": 3}
DIFFICULTIES = {
    "foolproof": 5,
    "routine": 3,
    "easy": 1,
    "average": 0,
    "complicated": -1,
    "challenging": -3,
    "formidable": -5,
}
ATTRIBUTE_DICE = 2
ATTRIBUTE_BASE = 5

_SIGNED = (-99, 99)
_LEVEL = Field.number("level", "Level", limits=(0, 99), usual=(1, 10), start=5, required=True)
_SCORE = Field.number("score", "Score", limits=_SIGNED, usual=(-3, 5), start=0, required=True)
_ATTRIBUTE = Field.number("attribute", "Attribute", limits=_SIGNED, usual=(-3, 5), start=0)
_APTITUDE = Field.choice("aptitude", "Aptitude", tuple(APTITUDE_DICE), start="average")
_DIFFICULTY = Field.choice("difficulty", "Difficulty", tuple(DIFFICULTIES), start="average")
_MODIFIER = Field.number("modifier", "Modifier", limits=_SIGNED, usual=(-5, 5), start=0)

SKILL = Kind("skill", "Skill", (_LEVEL, _ATTRIBUTE, _APTITUDE, _DIFFICULTY, _MODIFIER))
UNSKILLED = Kind("unskilled", "Unskilled", (_ATTRIBUTE, _APTITUDE, _DIFFICULTY, _MODIFIER))
ATTRIBUTE = Kind("attribute", "Attribute", (_SCORE, _DIFFICULTY, _MODIFIER))

GAME = Game(
    "synergy", "Blue Planet", (SKILL, UNSKILLED, ATTRIBUTE), opposable=True, dice=(("d10", ""),)
)


@dataclass(frozen=True)
class Task(Check):
    dice: int
    target: int

    @property
    def dice_set(self) -> DiceSet:
        return DICE_SETS["d10"]

    @property
    def numbers(self) -> dict[str, Any]:
        return {"target": self.target}

    @property
    def pool(self) -> Pool:
        return Pool("", (D10,) * self.dice)

    def pools(self, thrown: Thrown = ()) -> tuple[Pool, ...]:
        return (self.pool,)

    def action_value(self, faces: Sequence[str]) -> int:
        """How far the best die came in under the target; negative is a failure."""
        return self.target - int(faces[_kept(faces)])

    def chances(self) -> dict[int, Fraction]:
        """The chance of each action value."""

        def none_under(face: int) -> Fraction:
            return Fraction(11 - face, 10) ** self.dice

        return {
            self.target - face: none_under(face) - none_under(face + 1) for face in range(1, 11)
        }

    def odds(self) -> Odds:
        success = sum((p for value, p in self.chances().items() if value >= 0), Fraction(0))
        return Odds(success, 1 - success)

    def recount(self, faces: Sequence[str]) -> str:
        keeps = f": keeps {faces[_kept(faces)]}" if len(faces) > 1 else ""
        return f"{', '.join(faces)}{keeps} against {self.target}"

    def _outcome(self, thrown: Thrown) -> Outcome:
        (faces,) = thrown
        value = self.action_value(faces)
        result: Result = "success" if value >= 0 else "failure"
        return Outcome(
            result,
            text=f"{self.recount(faces)}. {result.capitalize()} by {abs(value)}.",
            detail=f"by {abs(value)}",
            counted=frozenset({(0, _kept(faces))}),
            numbers={"target": self.target, "action_value": value},
        )


@dataclass(frozen=True)
class Opposed(Check):
    first: Task
    second: Task
    names: tuple[str, str] = ("", "")

    def between(self, first: str, second: str) -> Check:
        return replace(self, names=(first, second)) if first and second else self

    @property
    def dice_set(self) -> DiceSet:
        return self.first.dice_set

    @property
    def numbers(self) -> dict[str, Any]:
        return {"sides": [side.numbers for side in self.sides]}

    @property
    def sides(self) -> tuple[Task, Task]:
        return (self.first, self.second)

    def pools(self, thrown: Thrown = ()) -> tuple[Pool, ...]:
        return (
            replace(self.first.pool, name="first side", owner=self.names[0]),
            replace(self.second.pool, name="second side", side=1, owner=self.names[1]),
        )

    def odds(self) -> Odds:
        total: defaultdict[Result, Fraction] = defaultdict(Fraction)
        pairs = product(self.first.chances().items(), self.second.chances().items())
        for (ours, our_chance), (theirs, their_chance) in pairs:
            total[_contest(ours, theirs)] += our_chance * their_chance
        return Odds(total["success"], total["failure"], draw=total["draw"])

    def _outcome(self, thrown: Thrown) -> Outcome:
        ours, theirs = self.first.action_value(thrown[0]), self.second.action_value(thrown[1])
        result = _contest(ours, theirs)
        margin = 0 if result == "draw" else ours - theirs
        if margin:
            detail = f"by {abs(margin)}"
            winner = self.names[margin < 0] or f"The {'first' if margin > 0 else 'second'} side"
            verdict = f"{winner} wins {detail}"
        else:
            detail = "both fail" if ours < 0 else f"both {ours:+}"
            verdict = "Both fail: a draw" if ours < 0 else "Equal action values: a draw"
        first, second = self.names[0] or "First side", self.names[1] or "Second side"
        return Outcome(
            result,
            text=(
                f"{first} {self.first.recount(thrown[0])} ({ours:+}). "
                f"{second} {self.second.recount(thrown[1])} ({theirs:+}). {verdict}."
            ),
            detail=detail,
            counted=frozenset((pool, _kept(faces)) for pool, faces in enumerate(thrown)),
            numbers={
                "action_value": margin,
                "sides": [
                    {"target": self.first.target, "action_value": ours},
                    {"target": self.second.target, "action_value": theirs},
                ],
            },
        )


def build(forms: Sequence[Form]) -> Check:
    if len(forms) == 1:
        return _task(forms[0])
    first, second = map(_task, forms)
    title = f"Opposed, {first.target} v {second.target}"
    return Opposed(f"{first.text} vs {forms[1].text}", title, first, second)


def _task(form: Form) -> Task:
    if form.kind is ATTRIBUTE:
        dice, target = ATTRIBUTE_DICE, ATTRIBUTE_BASE + form.number("score")
    else:
        level = form.number("level") if form.kind is SKILL else 0
        dice, target = APTITUDE_DICE[form["aptitude"]], level + form.number("attribute")
    target += DIFFICULTIES[form["difficulty"]] + form.number("modifier")
    return Task(f"{GAME.name} {form.text}", f"{form.kind.title}, target {target}", dice, target)


def _kept(faces: Sequence[str]) -> int:
    """The index of the lowest die."""
    return faces.index(min(faces, key=int))


def _contest(ours: int, theirs: int) -> Result:
    if ours == theirs or max(ours, theirs) < 0:
        return "draw"
    return "success" if ours > theirs else "failure"
