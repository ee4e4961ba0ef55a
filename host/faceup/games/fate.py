"""Fate: four dice of plus, blank and minus are added to a skill, against the opposition."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from faceup.games import (
    D6,
    FAILURE,
    FATE,
    ROLLED,
    SUCCESS,
    Field,
    Form,
    Game,
    Kind,
    Odds,
    Outcome,
    Pool,
    Rules,
    Thrown,
    ThrownDie,
    ThrowResult,
    distribution,
)

DICE = (FATE,) * 4
TIE = Outcome("tie", "Tie", "mixed")
STYLE = Outcome("style", "Success with style", "good", striking=True)
OUTCOMES = (STYLE, SUCCESS, TIE, FAILURE)


@dataclass(frozen=True)
class Action(Rules):
    skill: int
    opposition: int | None

    @property
    def title(self) -> str:
        return f"Skill {self.skill:+}{self._against}"

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        return [Pool("", DICE)]

    def outcome(self, thrown: Thrown) -> Outcome:
        faces = [FATE.face(each) for each in thrown[0]]
        total = self.skill + sum(face.worth for face in faces)
        shown = ", ".join(face.label for face in faces)
        text = f"{shown} and skill {self.skill:+}: {total:+}{self._against}."
        counted = [(0, at) for at, face in enumerate(faces) if face.worth]
        if self.opposition is None:
            rolled = replace(ROLLED, label=f"{total:+}")
            return rolled.explained(text, detail=f"total {total:+}", counted=counted, total=total)
        result, shifts = self._result(total), total - self.opposition
        return result.explained(
            f"{text} {result.label}.",
            detail=f"{total:+} vs {self.opposition:+}",
            margin=f"by {abs(shifts)}" if shifts else "",
            counted=counted,
            total=total,
            shifts=shifts,
        )

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        if self.opposition is None:
            return Odds(totals=distribution(DICE, self.skill, lambda n, f: n + f.worth, int))
        return Odds(
            distribution(DICE, self.skill, lambda n, f: n + f.worth, self._result, OUTCOMES)
        )

    def _result(self, total: int) -> Outcome:
        shifts = total - (self.opposition or 0)
        return STYLE if shifts >= 3 else SUCCESS if shifts > 0 else FAILURE if shifts else TIE

    @property
    def _against(self) -> str:
        return "" if self.opposition is None else f" against {self.opposition:+}"


def _action(form: Form) -> Action:
    return Action(form.number("skill"), form.number_or_none("opposition"))


def _result_of(dice: Sequence[ThrownDie]) -> ThrowResult | None:
    kinds, check = {die.type for die in dice}, f"{len(dice)}dF"
    if len(dice) == len(DICE):
        check = "fate action"
    if kinds == {FATE}:
        return ThrowResult(f"{sum(FATE.worth(die.face) for die in dice):+}", check)
    if kinds == {D6} and len(dice) == len(DICE):
        total = sum(FATE.worths[D6.faces.index(die.face)] for die in dice)
        return ThrowResult(f"{total:+} as Fate dice", check)
    return None


FIELDS = (
    Field.number("skill", "Skill", limits=(-99, 99), usual=(-2, 8), start=0),
    Field.number("opposition", "Opposition", limits=(-99, 99), usual=(-2, 8), start=2).or_none(),
)

GAME = Game(
    "fate",
    "Fate",
    (Kind("action", "Action", FIELDS, _action, modified="skill"),),
    (*OUTCOMES, ROLLED),
    dice=(FATE,),
    result_of=_result_of,
)
