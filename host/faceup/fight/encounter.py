"""Who is in a fight, in what order, whose turn it is, and the damage that each has been dealt.

The journal stores these classes as they are, so a change to one needs a new version of its records.
"""

from collections.abc import Callable, Collection
from dataclasses import dataclass, replace

MOST_BLOWS = 200  # older ones are added to their targets' damage for good


@dataclass(frozen=True)
class Fighter:
    name: str
    sheet: str  # five thugs have one
    hidden: bool = False
    initiative: int | None = None
    roll: int | None = None  # that decides its initiative
    damage: int = 0  # beside that of the blows


@dataclass(frozen=True)
class Blow:
    """A live roll that was aimed at a fighter, hit or miss."""

    roll: int  # its serial
    by: str
    target: str
    damage: int
    round: int
    hidden: bool


@dataclass(frozen=True)
class Encounter:
    """With no fighters, there is no fight."""

    fighters: tuple[Fighter, ...] = ()  # as they joined
    round: int = 1
    turn: str = ""  # nobody's, until the order is known
    begun: bool = False  # until then, the turn follows the top of the order
    blows: tuple[Blow, ...] = ()
    first_roll: int = 0  # a serial; the rolls before it are no part of this fight
    earlier: "Encounter | None" = None  # as it was before initiative was rolled anew

    @property
    def order(self) -> list[Fighter]:
        """The highest initiative first. In a tie, whoever joined first."""
        return sorted(self.fighters, key=lambda f: (f.initiative is None, -(f.initiative or 0)))

    def fighter(self, name: str) -> Fighter | None:
        return next((each for each in self.fighters if each.name == name), None)

    def damage_of(self, fighter: Fighter) -> int:
        dealt = sum(blow.damage for blow in self.blows if blow.target == fighter.name)
        return max(0, fighter.damage + dealt)

    def having(self, fighter: Fighter) -> "Encounter":
        """With this fighter in place of the one of that name."""
        fighters = tuple(fighter if each.name == fighter.name else each for each in self.fighters)
        return replace(self, fighters=fighters).ordered()

    def ordered(self) -> "Encounter":
        """Gives the first turn, once all that the table can see have their initiative."""
        if self.begun:
            return self
        known = all(each.initiative is not None or each.hidden for each in self.fighters)
        return replace(self, turn=self.order[0].name if known and self.fighters else "")

    def rolled_anew(self, before: "Encounter") -> "Encounter":
        """From the top. Of several presses with no turn between, the way back is to the first."""
        earlier = None if before.begun else before.earlier
        earlier = earlier or replace(before, blows=(), earlier=None)
        return replace(self, begun=False, earlier=earlier).ordered()

    def in_earlier_order(self) -> "Encounter":
        """The turn goes back too, unless its round is over. Newcomers keep their initiative."""
        was = self.earlier or self
        fighters = tuple(
            replace(each, initiative=old.initiative, roll=old.roll) if old else each
            for each in self.fighters
            for old in [was.fighter(each.name)]
        )
        back = replace(self, fighters=fighters, earlier=None)
        if was.round == self.round and self.fighter(was.turn):
            back = replace(back, turn=was.turn, begun=was.begun)
        return back.ordered()

    def moved(self, step: int, skipped: Collection[str]) -> "Encounter":
        """On by one turn, or back by one, past those that are skipped."""
        names = [each.name for each in self.order]
        now = names.index(self.turn) if self.turn in names else -1
        places = (now + step * far for far in range(1, len(names) + 1))
        place = next((at for at in places if names[at % len(names)] not in skipped), None)
        if place is None or (number := self.round + place // len(names)) < 1:
            return self
        return replace(self, turn=names[place % len(names)], round=number, begun=True)

    def without(self, name: str, skipped: Collection[str]) -> "Encounter":
        rest = self.moved(1, {name, *skipped}) if self.begun and self.turn == name else self
        fighters = tuple(each for each in self.fighters if each.name != name)
        blows = tuple(blow for blow in self.blows if blow.target != name)
        turn = "" if rest.turn == name else rest.turn
        left = replace(rest, fighters=fighters, blows=blows, turn=turn).ordered()
        return left if fighters else Encounter()

    def struck(self, roll: int, blow: Blow | None) -> "Encounter":
        """With this as the roll's blow, or with none."""
        earlier = next((each for each in self.blows if each.roll == roll), None)
        blows = [each for each in self.blows if each is not earlier]
        if blow and roll >= self.first_roll and self.fighter(blow.target):
            blows.append(replace(blow, round=(earlier or blow).round))
        blows.sort(key=lambda each: each.roll)
        if len(blows) <= MOST_BLOWS:
            return replace(self, blows=tuple(blows))
        old, *blows = blows
        fighters = tuple(
            replace(each, damage=each.damage + old.damage) if each.name == old.target else each
            for each in self.fighters
        )
        return replace(self, fighters=fighters, blows=tuple(blows), first_roll=old.roll + 1)

    def renamed(self, name: Callable[[str], str]) -> "Encounter":
        """Of two who turn out to be one, the first to join stays."""
        fighters: dict[str, Fighter] = {}
        for each in self.fighters:
            new = replace(each, name=name(each.name), sheet=name(each.sheet))
            fighters.setdefault(new.name, new)
        blows = tuple(replace(b, by=name(b.by), target=name(b.target)) for b in self.blows)
        parts = replace(self, blows=blows, earlier=self.earlier and self.earlier.renamed(name))
        return replace(parts, fighters=tuple(fighters.values()), turn=name(self.turn))

    def hides(self, name: str) -> bool:
        return any(each.hidden and each.name == name for each in self.fighters)

    def public(self, skipped: Collection[str]) -> "Encounter":
        """On a hidden fighter's turn, the table is told that it is the next one's."""
        hidden = {each.name for each in self.fighters if each.hidden}
        shown = self.moved(1, {*hidden, *skipped}) if self.turn in hidden else self
        if not (fighters := tuple(each for each in self.fighters if not each.hidden)):
            return Encounter()
        blows = tuple(b for b in self.blows if not b.hidden and b.target not in hidden)
        turn = "" if shown.turn in hidden else shown.turn
        return Encounter(fighters, shown.round, turn, blows=blows)
