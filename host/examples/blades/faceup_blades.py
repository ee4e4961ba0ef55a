"""Blades in the Dark's action roll: throw some d6, and the highest decides.

The rule is from the Blades in the Dark reference document (bladesinthedark.com), by John Harper,
which is under the Creative Commons Attribution 3.0 Unported licence.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from faceup.games import D6, FAILURE, SUCCESS, Field, Form, Game, Kind, Outcome, Pool, Rules, Thrown

PARTIAL = Outcome("partial", "Partial", "mixed")
CRITICAL = Outcome("critical", "Critical", "good", striking=True)


@dataclass(frozen=True)
class Action(Rules):
    pool: int

    @property
    def title(self) -> str:
        return f"Action, {self.pool}d"

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        return [Pool("", [D6] * (self.pool or 2))]

    def outcome(self, thrown: Thrown) -> Outcome:
        dice, shown = [int(face) for face in thrown[0]], ", ".join(thrown[0])
        sixes = [(0, index) for index, die in enumerate(dice) if die == 6]
        if self.pool and len(sixes) > 1:
            detail = f"{len(sixes)} sixes"
            return CRITICAL.explained(f"{shown}: {detail}. Critical.", detail=detail, counted=sixes)
        kept = max(dice) if self.pool else min(dice)
        result = SUCCESS if kept == 6 else PARTIAL if kept >= 4 else FAILURE
        return result.explained(
            f"{shown}: keeps {kept}. {result.label}.",
            detail=f"keeps {kept}",
            counted=[(0, dice.index(kept))],
        )


def action(form: Form) -> Action:
    return Action(form.number("pool"))


POOL = Field.number("pool", "Dice", limits=(0, 10), usual=(0, 6), start=2, required=True)

GAME = Game(
    name="blades",
    title="Blades in the Dark",
    kinds=(Kind("action", "Action", (POOL,), action, modified="pool"),),
    outcomes=(CRITICAL, SUCCESS, PARTIAL, FAILURE),
)
