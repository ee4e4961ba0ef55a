"""The shapes of the API's answers, for its OpenAPI description.

Their docstrings are served with it, and say what docs/http.md does not. The routes don't build
these: the tests hold their real answers to them.
"""

from datetime import datetime
from typing import Any, Literal

from pydantic import BaseModel

from faceup.campaign.menu import Hidden, Likely
from faceup.engine.check import Modifier
from faceup.engine.rules import Tone
from faceup.table.roll import Choice, Source, State
from faceup.table.table import Link
from faceup.web.roles import Role


class Refusal(BaseModel):
    error: str


class Me(BaseModel):
    role: Role
    who: str | None


class StandingCheck(BaseModel):
    who: str
    title: str


class Standing(BaseModel):
    standing: StandingCheck | None


class Status(BaseModel):
    """The camera and the box.

    `unsaved` is there while the journal can't be written, `simulated` in the demo, and `standing`
    while a check stands.
    """

    camera: Link
    box: Link
    simulated: bool = False
    unsaved: bool = False
    standing: StandingCheck | None = None


class Mark(BaseModel):
    """Where a die was seen: `x`, `y` and `width` are shares of that photo's size."""

    photo: str
    x: float
    y: float
    width: float


class Die(BaseModel):
    """A die of a roll.

    It is `counted` if it decides the outcome. `confirmed` is false for a doubtful die that could
    not matter, and it has a `mark` if it was seen.
    """

    pool: int
    shape: str
    face: str
    source: Source
    counted: bool
    confirmed: bool
    mark: Mark | None = None


class LooseDie(BaseModel):
    likely: list[str]
    reason: str | None
    mark: Mark


class Question(BaseModel):
    """The die in question, and the `faces` that it may be given, with their `labels`."""

    mark: Mark
    faces: list[str]
    labels: list[str]


class Verdict(BaseModel):
    """How to show an outcome."""

    label: str
    tone: Tone
    striking: bool
    margin: str


class Chance(BaseModel):
    key: str
    label: str
    tone: Tone
    chance: float


class Chart(BaseModel):
    """The odds of a total. Each of the `bars` is its lowest total, its highest, and its chance."""

    mean: float
    bars: list[tuple[int, int, float]]


class Side(BaseModel):
    who: str
    target: int | None = None
    action_value: int | None = None


class Preview(BaseModel):
    """A check and its odds.

    `odds` has exact fractions, as `faceup odds` gives them. It is empty where they are too costly,
    and leaves out `totals` of over 8,000 characters. `chance` (of a good outcome), `chances` and
    `chart` are the same in plain numbers. An opposed roll has `sides`.
    """

    who: str
    check: str
    title: str
    label: str
    modifiers: list[Modifier]
    hidden: Hidden
    odds: dict[str, Any]
    chance: float | None
    chances: list[Chance]
    chart: Chart | None
    target: int | None = None
    sides: list[Side] = []


class Roll(Preview):
    """A check on its way to an outcome. A plug-in's game, or a later release, may add fields.

    - `time` is when it was asked for, in UTC. `game` is `dice` for ordinary dice.
    - `outcome` is the player's, or the first side's. An opposed roll's `action_value` is the first
      side's minus the second's.
    - `successes` and `penalty` are a wound's. `effect` is what a weapon or a creature does.
    - `chance_now` is the chance of a good outcome, given the dice that a waiting roll has. It is
      null before any, or with over 500 endings left.
    - `shape` is that of its first die, and `set` is every face that such dice have.
    - `pools`, `colours`, `lacking` and `awaited` give, for each pool, its name, a colour to draw it
      in, how many dice it still needs, and their shapes.
    - `loose` dice wait for an answer, and `ignored` ones do not count.
    - `photo` names its latest photo. It is `photographed` if it was read from a player's
      photograph, and `simulated` if the practice tray threw it.
    - `notes` are sentences that the table should see. `change` is the last correction in words.
    - `group` is the id of the first roll that the same request made, or null if it made one.
    - For a step, `follows` is the roll that offered it, `chain` the first of those that led to it,
      and `thrower` who began them.
    """

    id: int
    revision: int
    time: datetime
    state: State
    game: str
    outcome: str | None
    verdict: Verdict | None
    text: str
    total: int | None = None
    action_value: int | None = None
    successes: int | None = None
    penalty: int | None = None
    effect: str | None = None
    chance_now: float | None
    shape: str
    set: list[str]
    pools: list[str]
    colours: list[str]
    lacking: list[int]
    awaited: list[list[str]]
    dice: list[Die]
    loose: list[LooseDie]
    ignored: list[LooseDie]
    photo: str | None
    photographed: bool
    choices: list[Choice]
    question: Question | None
    notes: list[str]
    change: str
    group: int | None
    follows: int | None
    chain: int | None
    thrower: str
    simulated: bool


class Previews(BaseModel):
    rolls: list[Preview]


class Rolls(BaseModel):
    rolls: list[Roll]


class Revisions(BaseModel):
    revisions: list[Roll]


class Reading(BaseModel):
    shape: str | None
    face: str | None
    sure: bool


class Throw(BaseModel):
    """One cast into the tray.

    `total` is null unless every die surely shows a number. `roll` is the id of the roll that has
    its dice, or null.
    """

    id: int
    time: datetime
    dice: list[Reading]
    total: int | None
    roll: int | None


class Throws(BaseModel):
    throws: list[Throw]


class People(BaseModel):
    people: list[str]


class Results(BaseModel):
    results: dict[str, str]


class FaceCount(BaseModel):
    face: str
    times: int


class FairnessReport(BaseModel):
    """How evenly one player's dice of one kind have fallen.

    Void rolls and an opponent's dice are left out. `least_bias` is how many times its share a face
    must come up for that to show.
    """

    who: str
    dice: str
    counts: list[FaceCount]
    total: int
    unconfirmed: int
    pooled: bool
    verdict: Literal["too few rolls", "unclear", "even", "uneven"]
    p: float | None
    least_bias: float | None
    text: str


class Fairness(BaseModel):
    dice: list[FairnessReport]


class Condition(BaseModel):
    id: int
    name: str
    modifier: int


class Character(BaseModel):
    name: str
    conditions: list[Condition]


class Fighter(Character):
    initiative: int | None
    damage: int
    player: bool
    out: bool
    hidden: bool


class Step(BaseModel):
    roll: int
    index: int
    label: str
    who: str
    modifier: int | None
    chain: int
    people: list[str]
    hidden: bool


class StepTaken(BaseModel):
    roll: Roll | None


class Fight(BaseModel):
    """The fight.

    `fighters` are in their order, and `others` have conditions but are not in it. `steps` are those
    on offer, and `likely` the checks that may come next.
    """

    round: int | None
    turn: str | None
    fighters: list[Fighter]
    others: list[Character]
    steps: list[Step]
    likely: list[Likely]
    ended: bool
