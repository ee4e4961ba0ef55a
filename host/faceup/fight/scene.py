"""What play has left behind in one campaign: conditions, steps on offer, and the fight.

The journal stores these classes as they are, so a change to one needs a new version of its records.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import count

from faceup.engine.check import Modifier
from faceup.errors import FaceupError
from faceup.fight.encounter import Encounter

EVERYONE = "everyone"  # in place of a name, it calls on each player
MOST_PENDING = 240  # four for each fighter; the game master is told well before
MOST_LAPSED = 20
MOST_CONDITIONS = 12  # on one character
MOST_OF_GUESTS = 600  # in all, since guests need no sheet
LARGEST_MODIFIER = 20


@dataclass(frozen=True)
class Step:
    """What an outcome offers to do next: to roll a check, or to record a condition."""

    label: str
    who: str
    check: str = ""
    leaves: Modifier | None = None

    def renamed(self, name: Callable[[str], str]) -> "Step":
        return replace(self, who=name(self.who))


@dataclass(frozen=True)
class Aim:
    target: str
    damage: Mapping[str, int] = field(default_factory=dict)  # by the outcome's key


@dataclass(frozen=True)
class Condition:
    id: int  # each character's are numbered apart, so that a hidden one's leave no gap
    who: str
    name: str
    modifier: int
    guest: bool = False  # its bearer has no sheet
    roll: int | None = None  # that it came from
    lapsed: bool = False  # that roll no longer gives it, but may again
    cause: bool = False  # of the check that is being asked for, such as the wound of a save


@dataclass(frozen=True)
class Pending:
    """A step that a roll offers, until it is taken or declined."""

    roll: int
    index: int  # among that roll's steps
    step: Step
    chain: int  # the roll that it all began with
    people: tuple[str, ...]  # who have a part in it
    hidden: bool


@dataclass(frozen=True)
class Scene:
    conditions: tuple[Condition, ...] = ()
    pending: tuple[Pending, ...] = ()  # the likeliest first
    encounter: Encounter = field(default_factory=Encounter)
    ended: Encounter = field(default_factory=Encounter)  # the last one, which can be brought back
    issued: Mapping[str, int] = field(default_factory=dict)  # the last id of each one's conditions

    @property
    def warning(self) -> str:
        if len(self.pending) < MOST_PENDING * 3 // 4:
            return ""
        return (
            f"{len(self.pending)} steps are waiting. Take or decline some, "
            f"since the oldest are dropped past {MOST_PENDING}."
        )

    def conditions_of(self, who: str) -> list[Condition]:
        return [c for c in self.conditions if c.who.casefold() == who.casefold() and not c.lapsed]

    def bearing(self, names: Collection[str]) -> set[str]:
        """Those who have a condition of one of these names."""
        return {c.who for c in self.conditions if c.name.casefold() in names and not c.lapsed}

    def with_condition(
        self, who: str, what: Modifier, guest: bool, roll: int | None = None
    ) -> "Scene":
        if len(self.conditions_of(who)) >= MOST_CONDITIONS:
            raise FaceupError(f"{who} has {MOST_CONDITIONS} conditions, which is the limit.")
        if guest and sum(each.guest for each in self.conditions) >= MOST_OF_GUESTS:
            raise FaceupError(f"Guests have {MOST_OF_GUESTS} conditions, which is the limit.")
        number = 1 + max(
            [self.issued.get(who.casefold(), 0), *(c.id for c in self.conditions if c.who == who)]
        )
        new = Condition(number, who, what.name, what.value, guest, roll)
        issued = {**self.issued, who.casefold(): number}
        return replace(self, conditions=(*self.conditions, new), issued=issued)

    def cleared(self, names: Collection[str]) -> "Scene":
        """Without the conditions of these, or any step that falls on them."""
        conditions = tuple(each for each in self.conditions if each.who not in names)
        pending = tuple(each for each in self.pending if each.step.who not in names)
        return replace(self, conditions=conditions, pending=pending)

    def following(self, roll: int | None) -> "Scene":
        """For a check that follows from a roll: with what that roll leaves, recorded yet or not."""
        if roll is None:
            return self
        coming = [
            Condition(0, each.step.who, left.name, left.value, roll=roll)
            for each in self.pending
            if each.roll == roll and (left := each.step.leaves)
        ]
        every = (*self.conditions, *coming)
        return replace(self, conditions=tuple(replace(c, cause=c.roll == roll) for c in every))

    def offering(self, roll: int, steps: Sequence[Pending], first: bool) -> "Scene":
        """With just these of a roll's steps on offer, less a condition that is recorded."""
        recorded = any(each.roll == roll for each in self.conditions)
        own = [each for each in steps if not (each.step.leaves and recorded)]
        others = [each for each in self.pending if each.roll != roll]
        pending = own + others if first else [p for p in self.pending if p in own + others]
        return replace(self, pending=tuple(pending[:MOST_PENDING]))

    def with_cause_changed(self, roll: int, leaves: Modifier | None) -> "Scene":
        """A condition that was recorded follows its roll through corrections."""
        conditions = []
        for each in self.conditions:
            if each.roll == roll:
                each = replace(each, name=leaves.name, modifier=leaves.value) if leaves else each
                each = replace(each, lapsed=not leaves)
            conditions.append(each)
        forgotten = [each for each in conditions if each.lapsed][:-MOST_LAPSED]
        return replace(self, conditions=tuple(c for c in conditions if c not in forgotten))

    def without_sheets(self, deleted: Collection[str], out: Collection[str]) -> "Scene":
        """They and their copies leave the fight. Conditions stay, in case a sheet comes back."""
        fight = self.encounter
        gone = [each.name for each in fight.fighters if each.sheet in deleted]
        for name in gone:
            fight = fight.without(name, {*gone, *self.bearing(out)})
        pending = (p for p in self.pending if p.step.who not in gone and p.step.who not in deleted)
        return replace(self, encounter=fight, pending=tuple(pending))

    def renamed(self, name: Callable[[str], str]) -> "Scene":
        """From ids to names, or back."""
        conditions: dict[tuple[str, int], Condition] = {}
        for each in self.conditions:  # of two who turn out to be one, no two share an id
            who = name(each.who)
            number = next(n for n in count(each.id) if (who, n) not in conditions)
            conditions[who, number] = replace(each, who=who, id=number)
        return replace(
            self,
            conditions=tuple(conditions.values()),
            pending=tuple(
                replace(each, step=each.step.renamed(name), people=tuple(map(name, each.people)))
                for each in self.pending
            ),
            encounter=self.encounter.renamed(name),
            ended=self.ended.renamed(name),
        )
