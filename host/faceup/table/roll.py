"""A roll's state: a check on its way to an outcome. Each change makes a new value.

The journal stores these classes as they are, so a change to one needs a new version of its records.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any, Literal, NamedTuple

from faceup.campaign.menu import Hidden, Title
from faceup.dice.standard import DieType
from faceup.engine.check import Check
from faceup.engine.notation import rules_of
from faceup.engine.registry import blaming
from faceup.engine.rules import Outcome, Pool, Rules
from faceup.errors import FaceupError
from faceup.fight.scene import Aim, Step
from faceup.table.events import UNTOLD, EventIds

Source = Literal["camera", "rng", "typed"]
State = Literal["waiting", "asking", "resolved", "void"]
PHOTOGRAPHED = "photo-"  # begins the id of a die that is from a photograph, and not from the tray


@dataclass(frozen=True)
class Choice:
    """Something that a person can say about a roll, such as a doubtful die's face."""

    key: str
    label: str


@dataclass(frozen=True)
class Mark:
    """Where a die was seen. Places are shares of the photo's width and height."""

    die: str  # its identity in the tray
    photo: str
    x: float
    y: float
    width: float


@dataclass(frozen=True)
class RolledDie:
    face: str
    source: Source
    confirmed: bool = True
    mark: Mark | None = None
    likely: tuple[str, ...] = ()  # what it may show, while it is not confirmed


@dataclass(frozen=True)
class LooseDie:
    """A die that was thrown for a roll, and is not in one of its pools."""

    mark: Mark
    shape: str  # empty while that is in doubt
    likely: tuple[str, ...]
    reason: str | None = None  # why it is doubtful, or why it does not count
    narrowed: bool = False  # it surely shows one of the likely faces
    source: Source = "camera"
    own_dice: str = ""  # which of two sets it is from, where its colour tells
    # What its faces are called, where they are symbols.
    symbols: Mapping[str, str] = field(default_factory=dict)
    recalled: bool = False  # it is asked about from its photo, and need not lie in the tray


class PlacedDie(NamedTuple):
    pool: int
    die: RolledDie
    type: DieType
    own_dice: str  # empty for a standard die


@dataclass(frozen=True)
class Roll:
    # What was asked for.
    id: int
    time: float
    check: Check
    sources: tuple[Source, ...]  # one for each side
    who: str = ""
    opponent: str = ""  # who has the second side of an opposed roll
    titles: tuple[Title, Title] = (Title(), Title())  # of each side, where a campaign gives them
    effects: Mapping[str, str] = field(default_factory=dict)  # by the outcome's key
    group: int | None = None  # the first of the rolls that one request made
    asked: str = ""  # the request's own words
    key: str | None = None
    hidden: Hidden = False
    simulated: bool = False
    by_colour: bool = False  # two sets of own dice differ in colour, and are thrown at once
    shares: bool = False  # its group has one opponent, who rolls once

    # Its part in a fight.
    conditions: tuple[str, ...] = ("", "")  # a sentence for each side, on those that it took
    steps: Mapping[str, tuple[Step, ...]] = field(default_factory=dict)  # by the outcome's key
    aim: Aim | None = None
    follows: int | None = None  # the roll that offered it
    chain: int | None = None  # the first of the rolls that led to it
    thrower: str = ""  # who began that, and may throw for it too
    ranks_by: str = ""  # for initiative: the value of its outcome that gives the order

    # How far it has come.
    state: State = "waiting"
    pools: tuple[tuple[RolledDie, ...], ...] = ()
    jumbled: bool = False  # the first pool's first die did not come on its own
    loose: tuple[LooseDie, ...] = ()  # waiting for an answer
    ignored: tuple[LooseDie, ...] = ()
    taken: tuple[str, ...] = ()  # each die of the tray that it has had, counted or not
    photo: str | None = None
    prompt: str = ""
    choices: tuple[Choice, ...] = ()
    about: Mark | None = None  # the die that the prompt asks about
    notes: tuple[str, ...] = ()
    outcome: Outcome | None = None

    # What its game said of it, so that it can be shown without the game. See `views.described`.
    shown: Mapping[str, Any] = field(default_factory=dict)
    side_shown: Mapping[str, Any] = field(default_factory=dict)  # while the opponent is hidden
    side_outcome: Outcome | None = None

    # Its place in the queue and the journal.
    revision: int = 0
    public_revision: int = 0  # the last that changed anything for those with no secrets
    event: EventIds = UNTOLD
    place: int = 0  # the lowest is first
    opened: float = 0  # when it last began to wait
    resolved: float | None = None  # when it first had an outcome
    change: str = ""  # the last correction, in words
    undoes_to: int | None = None  # the revision from before that correction

    @cached_property
    def rules(self) -> Rules:
        names = (self.who, self.opponent) if self.who and self.opponent else ("", "")
        return rules_of(self.check, names)

    @property
    def playable(self) -> bool:
        """False once its game is uninstalled, or no longer knows its check."""
        try:
            return bool(self.rules)
        except FaceupError:
            return False

    @cached_property
    def wanted(self) -> Sequence[Pool]:
        """The pools that its rules ask for, given its faces so far."""
        with blaming(self.check.game):
            return self.rules.limited_pools(self.faces)

    @property
    def open(self) -> bool:
        return self.state in ("waiting", "asking")

    @property
    def faces(self) -> list[list[str]]:
        return [[die.face for die in pool] for pool in self.pools]

    @property
    def software(self) -> bool:
        return any(die.source == "rng" for pool in self.pools for die in pool)

    @property
    def held(self) -> set[str]:
        """Its entry in the ledger: the dice of the tray that no other roll may have."""
        if self.state == "void":  # the opponent's dice still count for the rest of its group
            lent = self.pools[1:] if self.shares else ()
            return {die.mark.die for pool in lent for die in pool if die.mark}
        return {*self.taken, *(mark.die for mark in self.marks)}

    @property
    def marks(self) -> list[Mark]:
        marks = [die.mark for pool in self.pools for die in pool] + [d.mark for d in self.loose]
        return [mark for mark in marks if mark]

    @property
    def photographed(self) -> bool:
        """Whether someone's photograph gave it dice, which nobody saw thrown."""
        return any(die.startswith(PHOTOGRAPHED) for die in self.taken)

    def placed(self) -> Iterator[PlacedDie]:
        """Each die in its pools, with what kind of die it is."""
        for index, (pool, dice) in enumerate(zip(self.wanted, self.pools, strict=False)):
            for die in dice:
                kind = pool.die_showing(die.face) or pool.dice[-1]
                yield PlacedDie(index, die, kind, self.own_dice_of(index, kind))

    def own_dice_of(self, pool: int, die: DieType) -> str:
        """The name of the user's own dice for this die of a pool, or nothing for standard ones."""
        side = self.wanted[pool].side
        names = [name for name, of in self.check.sides[side].own_dice if of == die.set.name]
        if not names:
            return ""
        earlier = sum(
            each.side == side and die.set in (other.set for other in each.dice)
            for each in self.wanted[:pool]
        )
        return names[min(earlier, len(names) - 1)]

    def closed(self) -> "Roll":
        """The roll as void, with nothing left to answer."""
        return replace(self, state="void", loose=(), prompt="", choices=(), about=None)

    def stamped(self, now: float, was_open: bool) -> "Roll":
        opened = now if self.open and not was_open else self.opened
        resolved = now if self.outcome and self.resolved is None else self.resolved
        return replace(self, opened=opened, resolved=resolved)
