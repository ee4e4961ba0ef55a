"""Blue Planet's Synergy System: roll low on one to three d10."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from math import comb
from pathlib import Path
from typing import Any

from faceup.games import (
    D10,
    FAILURE,
    SUCCESS,
    UNDECIDED,
    Field,
    Form,
    Game,
    Kind,
    Modifier,
    Odds,
    Outcome,
    Pool,
    Rules,
    Thrown,
    count,
)

DRAW = Outcome("draw", "Draw", "neutral")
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

WOUND_DICE = 3
# By the number of successes.
WOUNDS = (
    Outcome("negligible", "Negligible", "neutral"),
    Outcome("minor", "Minor", "mixed", leaves=Modifier("minor wound", -1)),
    Outcome("serious", "Serious", "bad", leaves=Modifier("serious wound", -2)),
    Outcome("critical", "Critical", "bad", leaves=Modifier("critical wound", -3)),
)
SAVES = {"serious": ("Will",), "critical": ("Fitness", "Will")}  # each at the wound's penalty
COLLAPSE = -5  # a save's action value, at or under which its stake is lost
STAKES = {"will": "unconscious", "fitness": "dead"}


@dataclass(frozen=True)
class Task(Rules):
    name: str
    dice: int
    target: int

    @property
    def title(self) -> str:
        return f"{self.name}, target {self.target}"

    @property
    def values(self) -> Mapping[str, Any]:
        return {"target": self.target}

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        return [Pool("", [D10] * self.dice)]

    def outcome(self, thrown: Thrown) -> Outcome:
        value = self.action_value(thrown[0])
        result, by = SUCCESS if value >= 0 else FAILURE, f"by {abs(value)}"
        return result.explained(
            f"{self.recount(thrown[0])}. {result.label} {by}.",
            detail=by,
            margin=by if value else "",
            counted=[(0, _kept(thrown[0]))],
            target=self.target,
            action_value=value,
        )

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        success = self.action_values().probability(">=", 0)
        return Odds({SUCCESS: success, FAILURE: 1 - success})

    def against_secret_dice(self, thrown: Thrown) -> Outcome:
        value = self.action_value(thrown[0])
        return replace(UNDECIDED, label=f"Value {value:+}").explained(
            f"{self.recount(thrown[0])} ({value:+}).",
            counted=[(0, _kept(thrown[0]))],
            target=self.target,
            action_value=value,
        )

    def action_value(self, faces: Sequence[str]) -> int:
        """How far the best die came in under the target; negative is a failure."""
        return self.target - int(faces[_kept(faces)])

    def action_values(self) -> Any:
        """Their distribution, as an icepool die."""
        import icepool

        return self.target - icepool.d(10).lowest(self.dice)

    def recount(self, faces: Sequence[str]) -> str:
        keeps = f": keeps {faces[_kept(faces)]}" if len(faces) > 1 else ""
        return f"{', '.join(faces)}{keeps} against {self.target}"


@dataclass(frozen=True)
class Save(Task):
    stake: str

    def outcome(self, thrown: Thrown) -> Outcome:
        outcome = super().outcome(thrown)
        if self.action_value(thrown[0]) > COLLAPSE:
            return outcome
        return replace(outcome.with_effect(self.stake), leaves=Modifier(self.stake, 0))


@dataclass(frozen=True)
class Wound(Rules):
    """Here every die counts: each one at or under the target is a success."""

    inflicted = True
    target: int

    @property
    def title(self) -> str:
        return f"Wound, target {self.target}"

    @property
    def values(self) -> Mapping[str, Any]:
        return {"target": self.target}

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        return [Pool("", [D10] * WOUND_DICE)]

    def outcome(self, thrown: Thrown) -> Outcome:
        counted = [(0, at) for at, face in enumerate(thrown[0]) if int(face) <= self.target]
        wound, successes = WOUNDS[len(counted)], count(len(counted), "success", "successes")
        penalty = wound.leaves.value if wound.leaves else 0
        text = f"{', '.join(thrown[0])} against {self.target}: {successes}. {wound.label} wound"
        text += f", {penalty} on later checks." if penalty else "."
        if saves := SAVES.get(wound.key):
            text += f" Save with {' and with '.join(saves)} at {penalty}."
        return wound.explained(
            text,
            detail=f"wound, {penalty}" if penalty else "no wound",
            margin="wound",
            counted=counted,
            target=self.target,
            successes=len(counted),
            penalty=penalty,
        )

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        one = Fraction(min(max(self.target, 0), 10), 10)
        return Odds(
            {
                wound: comb(WOUND_DICE, hits) * one**hits * (1 - one) ** (WOUND_DICE - hits)
                for hits, wound in enumerate(WOUNDS)
            }
        )


@dataclass(frozen=True)
class Opposed(Rules):
    first: Task
    second: Task
    names: tuple[str, str]

    @property
    def title(self) -> str:
        return f"Opposed, {self.first.target} v {self.second.target}"

    @property
    def values(self) -> Mapping[str, Any]:
        return {"sides": [self.first.values, self.second.values]}

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        return [
            Pool("first side", [D10] * self.first.dice, owner=self.names[0]),
            Pool("second side", [D10] * self.second.dice, side=1, owner=self.names[1]),
        ]

    def outcome(self, thrown: Thrown) -> Outcome:
        ours, theirs = self.first.action_value(thrown[0]), self.second.action_value(thrown[1])
        lead = _lead(ours, theirs)
        if lead:
            result, detail = SUCCESS if lead > 0 else FAILURE, f"by {abs(lead)}"
            winner = self.names[lead < 0] or f"The {'first' if lead > 0 else 'second'} side"
            verdict = f"{winner} wins {detail}"
        else:
            result, detail = DRAW, "both fail" if ours < 0 else f"both {ours:+}"
            verdict = "Both fail: a draw" if ours < 0 else "Equal action values: a draw"
        first, second = self.names[0] or "First side", self.names[1] or "Second side"
        return result.explained(
            f"{first} {self.first.recount(thrown[0])} ({ours:+}). "
            f"{second} {self.second.recount(thrown[1])} ({theirs:+}). {verdict}.",
            detail=detail,
            margin=detail if lead else "",
            counted=[(pool, _kept(faces)) for pool, faces in enumerate(thrown)],
            action_value=lead,
            sides=[
                {"target": self.first.target, "action_value": ours},
                {"target": self.second.target, "action_value": theirs},
            ],
        )

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        lead = self.first.action_values().map(_lead, self.second.action_values())
        chances = {SUCCESS: lead.probability(">", 0), FAILURE: lead.probability("<", 0)}
        return Odds(chances | {DRAW: draw} if (draw := lead.probability(0)) else chances)


def _task(form: Form) -> Task:
    if form.kind is ATTRIBUTE:
        dice, target = ATTRIBUTE_DICE, ATTRIBUTE_BASE + form.number("score")
    else:
        level = form.number("level") if form.kind is SKILL else 0
        dice, target = APTITUDE_DICE[form["aptitude"]], level + form.number("attribute")
    target += DIFFICULTIES[form["difficulty"]] + form.number("modifier")
    return Task(form.kind.title, dice, target)


def _save(form: Form) -> Save:
    target = ATTRIBUTE_BASE + form.number("score") + form.number("modifier")
    return Save(f"{form['of'].capitalize()} save", ATTRIBUTE_DICE, target, STAKES[form["of"]])


def _wound(form: Form) -> Wound:
    return Wound(form.number("damage") - form.number("toughness") - form.number("armour"))


def _kept(faces: Sequence[str]) -> int:
    """The index of the lowest die."""
    return faces.index(min(faces, key=int))


def _lead(ours: int, theirs: int) -> int:
    """The first side's lead in action value. Two failures are a draw."""
    return 0 if max(ours, theirs) < 0 else ours - theirs


_SIGNED = (-99, 99)
_LEVEL = Field.number("level", "Level", limits=(0, 99), usual=(1, 10), start=5, required=True)
_SCORE = Field.number("score", "Score", limits=_SIGNED, usual=(-3, 5), start=0, required=True)
_ATTRIBUTE = Field.number("attribute", "Attribute", limits=_SIGNED, usual=(-3, 5), start=0)
_APTITUDE = Field.choice("aptitude", "Aptitude", tuple(APTITUDE_DICE), start="average")
_SITUATION = (
    Field.choice(
        "difficulty", "Difficulty", tuple(DIFFICULTIES), start="average", phrase="{value}"
    ),
    Field.number("modifier", "Modifier", limits=_SIGNED, usual=(-5, 5), start=0, rare=True),
)

SKILL = Kind("skill", "Skill", (_LEVEL, _ATTRIBUTE, _APTITUDE, *_SITUATION), _task, "modifier")
UNSKILLED = Kind("unskilled", "Unskilled", (_ATTRIBUTE, _APTITUDE, *_SITUATION), _task, "modifier")
ATTRIBUTE = Kind("attribute", "Attribute", (_SCORE, *_SITUATION), _task, "modifier")
_HARM = (
    Field.number("damage", "Damage", limits=(0, 99), usual=(1, 15), start=6, required=True),
    Field.number("toughness", "Toughness", limits=_SIGNED, usual=(-2, 4), start=0),
    Field.number("armour", "Armour", limits=(0, 99), usual=(0, 8), start=0),
)
WOUND = Kind(
    "wound",
    "Wound",
    _HARM,
    _wound,
    "damage",
    absorbs_penalties=True,
    conditions=False,
    opposable=False,
)
_OF = Field.choice("of", "Save of", tuple(STAKES), start="will", required=True, fixed=True)
SAVE = Kind("save", "Save", (_OF, _SCORE, _SITUATION[-1]), _save, "modifier", opposable=False)

GAME = Game(
    "synergy",
    "Blue Planet",
    (SKILL, UNSKILLED, ATTRIBUTE, WOUND, SAVE),
    (SUCCESS, FAILURE, DRAW, *WOUNDS),
    opposed=Opposed,
    sheets="faceup.games.synergy.sheets:BluePlanet",
    example=Path(__file__).with_name("blue-planet.toml"),
    place=1,
)
