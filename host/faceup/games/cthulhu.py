"""Call of Cthulhu, seventh edition: a d100 against a skill, with bonus or penalty tens dice."""

from collections.abc import Sequence
from dataclasses import dataclass

from faceup.games import (
    D10,
    FAILURE,
    SUCCESS,
    TENS,
    UNITS,
    Face,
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
    count,
    distribution,
    either,
)

MOST_EXTRA = 2  # tens dice
CRITICAL = Outcome("critical", "Critical", "good", striking=True)
EXTREME = Outcome("extreme", "Extreme success", "good")
HARD = Outcome("hard", "Hard success", "good")
FUMBLE = Outcome("fumble", "Fumble", "bad", striking=True)
OUTCOMES = (CRITICAL, EXTREME, HARD, SUCCESS, FAILURE, FUMBLE)


@dataclass(frozen=True)
class Skill(Rules):
    value: int
    bonus: int  # dice; penalty dice are negative

    @property
    def title(self) -> str:
        sort = "bonus" if self.bonus > 0 else "penalty"
        extra = f", {count(abs(self.bonus), f'{sort} die', f'{sort} dice')}" if self.bonus else ""
        return f"Skill {self.value}{extra}"

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        return [Pool("tens", [TENS] * (1 + abs(self.bonus))), Pool("units", [UNITS])]

    def outcome(self, thrown: Thrown) -> Outcome:
        totals = [_total(int(tens), int(thrown[1][0])) for tens in thrown[0]]
        result = self._result(total := self._kept(totals))
        shown = f"{either(list(map(str, totals)))}, keeps {total}" if self.bonus else total
        return result.explained(
            f"{shown} against {self.value}. {result.label}.",
            detail=f"{total} vs {self.value}",
            margin=f"with {total}",
            counted=[(0, totals.index(total)), (1, 0)],
            total=total,
        )

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        def adding(so_far: tuple[int, ...], face: Face) -> tuple[int, ...]:
            """The units, and then the total that is kept."""
            if not so_far:
                return (face.worth,)
            return so_far[0], self._kept([*so_far[1:], _total(face.worth, so_far[0])])

        dice, start = [UNITS, *self.pools()[0].dice], tuple[int, ...]()
        return Odds(distribution(dice, start, adding, lambda end: self._result(end[1]), OUTCOMES))

    def typed(self, words: Thrown) -> list[list[str]]:
        """The / may be left out, and a plain d100 may be one number."""
        if len(words) == 1 and len(words[0]) == 2 + abs(self.bonus):
            words = [words[0][:-1], words[0][-1:]]
        elif not self.bonus and len(words) == 1 and (number := "/".join(words[0])) in _NUMBERS:
            words = _NUMBERS[number]
        tens = ["00" if word == "0" else word for word in words[0]]
        return super().typed([tens, *words[1:]])

    def _kept(self, totals: Sequence[int]) -> int:
        return min(totals) if self.bonus > 0 else max(totals)

    def _result(self, total: int) -> Outcome:
        if total >= (96 if self.value < 50 else 100):
            return FUMBLE
        most = {CRITICAL: 1, EXTREME: self.value // 5, HARD: self.value // 2, SUCCESS: self.value}
        return next((outcome for outcome in most if total <= most[outcome]), FAILURE)


def _total(tens: int, units: int) -> int:
    return tens + units or 100


_NUMBERS = {str(_total(int(t), int(u))): [[t], [u]] for t in TENS.faces for u in UNITS.faces}


def _skill(form: Form) -> Skill:
    return Skill(form.number("value"), form.number("bonus"))


def _result_of(dice: Sequence[ThrownDie]) -> ThrowResult | None:
    """No check is offered, as each needs a skill's value."""
    tens = [int(die.face) for die in dice if die.type == TENS]
    units = [int(die.face) % 10 for die in dice if die.type == D10]
    if len(units) != 1 or len(tens) != len(dice) - 1 or not 0 < len(tens) <= 1 + MOST_EXTRA:
        return None
    low, *_, high = sorted(_total(each, units[0]) for each in tens * 2)
    return ThrowResult(str(low) if low == high else f"{low} with a bonus, {high} with a penalty")


FIELDS = (
    Field.number("value", "Skill", limits=(0, 999), usual=(1, 99), start=50, required=True),
    Field.number("bonus", "Bonus dice", limits=(-MOST_EXTRA, MOST_EXTRA), usual=(-2, 2), start=0),
)

GAME = Game(
    "cthulhu",
    "Call of Cthulhu",
    (Kind("skill", "Skill", FIELDS, _skill, modified="bonus"),),
    OUTCOMES,
    result_of=_result_of,
)
