"""What a game says about its campaigns: their sections, their checks by name, and their fights."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Annotated, Any, ClassVar, Self

from faceup.campaign.folder import VERSION
from faceup.campaign.menu import Initiative, Shortcut, Title
from faceup.campaign.names import Names, folded
from faceup.campaign.sheets import Items, Phrase, Sheet, Table, YesOrNo, about, new_name, number
from faceup.engine.check import Modifier
from faceup.engine.game import Field, Form, Kind
from faceup.fight.encounter import Fighter
from faceup.fight.scene import LARGEST_MODIFIER, Aim, Condition, Scene, Step


class Person(Sheet, frozen=True):
    name: Annotated[str, new_name("character")]
    player: YesOrNo = about(hint="No, for one that only the game master knows", default=True)


@dataclass(frozen=True)
class Cast:
    """Who there is, as far as the one who asks may know."""

    game_master: bool
    people: Names[Any]
    fighters: tuple[str, ...]


@dataclass(frozen=True)
class Offer:
    """The kinds of check by name, and the names that each of their fields takes."""

    kinds: tuple[Kind, ...] = ()
    names: Mapping[str, Names[Any]] = field(default_factory=dict)


@dataclass(frozen=True)
class Attempt:
    """One character's side of one roll, in the game's own kinds and fields."""

    kind: Kind
    values: Mapping[str, object]
    title: Title
    effects: Mapping[str, str] = field(default_factory=dict)
    steps: Mapping[str, tuple[Step, ...]] = field(default_factory=dict)
    aim: Aim | None = None
    note: str = ""


class Rulebook(Sheet, frozen=True):
    """A whole file. A game adds its sections, among them `character`, and its checks by name."""

    FIGHTING: ClassVar[tuple[str, ...]] = ("character",)  # the sections that fighters come from
    CONDITIONS: ClassVar[tuple[Modifier, ...]] = ()  # that every campaign of the game has
    OUT: ClassVar[tuple[str, ...]] = ("defeated",)  # whoever has one of these takes no turns

    version: Annotated[int, number(1, VERSION)] = VERSION
    game: Any
    title: Phrase = ""
    dice: Phrase = about(hint="The table's dice, for checks that name none", default="")
    conditions: Table[
        Annotated[str, new_name("condition")],
        Annotated[int, number(-LARGEST_MODIFIER, LARGEST_MODIFIER)],
    ] = about(hint="Each is one tap to put on a character, with its modifier", default={})
    saved: Items[Any] = []  # read last, and one by one

    @cached_property
    def characters(self) -> Names[Any]:
        # Players get their words first, so that no word betrays a character of the game master's.
        people: Sequence[Person] = dict(self)["character"]
        return Names("character", sorted(people, key=lambda person: not person.player))

    @cached_property
    def combatants(self) -> Names[Any]:
        """Every sheet that can be put in a fight."""
        others = (sheet for name in self.FIGHTING[1:] for sheet in getattr(self, name))
        return Names("character", [*self.characters, *others])

    def with_copies(self, fighters: Sequence[Fighter]) -> Self:
        """With a sheet of their own for the fighters who share one."""
        values = {name: getattr(self, name) for name in type(self).model_fields}
        taken = set(map(folded, self.combatants.names))
        for each in fighters:
            for section in self.FIGHTING:
                sheet = next((s for s in getattr(self, section) if s.name == each.sheet), None)
                if sheet and folded(each.name) not in taken:
                    taken.add(folded(each.name))
                    own = {"name": each.name} | (
                        {"player": False} if isinstance(sheet, Person) else {}
                    )
                    values[section] = [*values[section], sheet.model_copy(update=own)]
        return self.model_construct(**values)

    def offer(self, cast: Cast) -> Offer:
        return Offer()

    def attempts(self, form: Form, person: Any, in_group: bool, scene: Scene) -> Sequence[Attempt]:
        """The rolls that a check from `offer` makes."""
        return []

    def shortcuts(self, person: Any) -> Sequence[Shortcut]:
        """The checks that this character is likeliest to make."""
        return []

    def likely(self, name: str, foes: Sequence[str]) -> Sequence[tuple[str, Shortcut]]:
        """Who may well roll what on this one's turn. `foes` come likeliest first."""
        return []

    def in_force(self, conditions: Sequence[Condition]) -> Sequence[Condition]:
        return conditions

    def initiative_of(self, sheet: str) -> Initiative:
        return Initiative(0)

    def summary(self) -> dict[str, dict[str, str]]:
        """A line about each thing in the campaign, by its sort and its name."""
        return {"characters": dict.fromkeys(self.characters.names, "")}


class NamesOnly(Rulebook, frozen=True):
    """For a game with no sheets: the players' names, and saved checks."""

    initiative: Phrase = about(hint="Dice whose total gives the order of a fight", default="d20")
    character: Items[Person] = []

    def initiative_of(self, sheet: str) -> Initiative:
        return Initiative(check=f"{self.initiative or 'd20'} # Initiative", value="total")


def borrowed(kind: Kind, name: str) -> Field:
    """A field of the game's own notation, which means the same by name."""
    return replace(kind.field(name), labels=tuple(map(str.capitalize, kind.field(name).choices)))
