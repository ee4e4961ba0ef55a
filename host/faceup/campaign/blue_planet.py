"""Blue Planet's sheets: attributes, aptitudes, skills and equipment."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from itertools import chain
from typing import Any, ClassVar, TypeVar

from faceup.campaign.entries import MOST_ENTRIES, Entry
from faceup.campaign.names import NONE, Item, Names, folded
from faceup.campaign.rulebook import Attempt, Offer, Person, UnableError, borrowed, cast, is_player
from faceup.engine import Game, Kind, synergy
from faceup.engine.declarations import Form
from faceup.words import quote

Value = TypeVar("Value")


@dataclass(frozen=True)
class Trait:
    name: str


@dataclass(frozen=True)
class Skill:
    name: str
    aptitude: str
    trained_only: bool


@dataclass(frozen=True)
class Character(Person):
    attributes: Mapping[str, int]
    aptitudes: Mapping[str, str]
    skills: Mapping[str, int]
    equipment: Mapping[str, int]  # by folded name


class BluePlanet:
    game: ClassVar[Game] = synergy.GAME
    sections: ClassVar[tuple[str, ...]] = ("attributes", "aptitude", "equipment", "character")

    def __init__(self, sections: Mapping[str, Entry]) -> None:
        self.attributes = _attributes(sections["attributes"])
        self.aptitudes, self.skills = _skills(sections["aptitude"])
        self._items: dict[str, Trait] = {}
        self.shared = self._equipment(sections["equipment"])
        keys = ("player", "attributes", "aptitudes", "skills", "equipment")
        self.characters = cast(
            [self._character(*sheet) for sheet in sections["character"].sheets(*keys)]
        )
        carried = dict.fromkeys(chain(self.shared, *(p.equipment for p in self.characters)))
        self.equipment = Names("equipment", (self._items[key] for key in carried))

    def offer(self, game_master: bool) -> Offer:
        people = [person for person in self.characters if game_master or person.player]
        known = chain(self.shared, *(person.equipment for person in people))
        equipment = self.equipment.only(self._items[key] for key in known)
        shared = (
            self.attributes.field("attribute", "Attribute"),
            borrowed(synergy.SKILL, "difficulty"),
            equipment.field("equipment", "Equipment", extra=[NONE], many=True),
            borrowed(synergy.SKILL, "modifier"),
        )
        kinds = [Kind("attribute", "Attribute", shared)]
        if self.skills:
            skill = self.skills.field("skill", "Skill")
            start = min(skill.usual, key=lambda word: self.skills[word].trained_only)
            kinds.insert(0, Kind("skill", "Skill", (replace(skill, start=start), *shared)))
        names: dict[str, Names[Any]] = {"skill": self.skills, "attribute": self.attributes}
        return Offer(tuple(kinds), names | {"equipment": equipment})

    def attempts(self, form: Form, person: Character, in_group: bool) -> list[Attempt]:
        attribute = self.attributes[form["attribute"]].name
        score, title = person.attributes.get(attribute, 0), attribute
        check = f"attribute score={score}"
        if form.kind.name == "skill":
            skill = self.skills[form["skill"]]
            level = person.skills.get(skill.name, 0)
            if skill.trained_only and not level:
                raise UnableError(f"{person.name} lacks {skill.name}: it can't be tried untrained.")
            check = f"skill level={level}" if level else "unskilled"
            grade = person.aptitudes.get(skill.aptitude, "average")
            check += f" attribute={score} aptitude={grade}"
            title = f"{skill.name}{'' if level else ' (untrained)'} and {attribute}"
        used, modifier = self._used(form, person, in_group), form.number("modifier")
        parts = [title, *[form["difficulty"]] * (form["difficulty"] != "average")]
        parts += [f"{name} {bonus:+}" for name, bonus in used.items()]
        parts += [f"{modifier:+}"] * bool(modifier)
        check += f" difficulty={form['difficulty']} modifier={modifier + sum(used.values())}"
        return [Attempt(check, ", ".join(parts))]

    def summary(self) -> dict[str, dict[str, str]]:
        def line(person: Character) -> str:
            parts = (
                [f"{name} {score:+}" for name, score in person.attributes.items()],
                [f"{name} {grade}" for name, grade in person.aptitudes.items()],
                [f"{name} {level}" for name, level in person.skills.items()],
                [f"{self._items[key].name} {bonus:+}" for key, bonus in person.equipment.items()],
            )
            return "; ".join(", ".join(part) for part in parts if part)

        return {
            "characters": {person.name: line(person) for person in self.characters},
            "skills": {s.name: s.aptitude + ", trained only" * s.trained_only for s in self.skills},
            "equipment": {self._items[key].name: f"{n:+}" for key, n in self.shared.items()},
        }

    def _character(self, name: str, sheet: Mapping[str, Entry]) -> Character:
        grades = list(synergy.APTITUDE_DICE)
        return Character(
            name,
            is_player(sheet),
            _rated(sheet["attributes"], self.attributes, _signed),
            _rated(sheet["aptitudes"], self.aptitudes, lambda entry: entry.choice(grades)),
            _rated(sheet["skills"], self.skills, lambda entry: entry.number(0, 99)),
            self._equipment(sheet["equipment"]),
        )

    def _equipment(self, table: Entry) -> dict[str, int]:
        seen: set[str] = set()
        bonuses = {name.new_name(seen): _signed(bonus) for name, bonus in table.pairs()}
        for name in bonuses:
            self._items.setdefault(folded(name), Trait(name))
        if len(self._items) > MOST_ENTRIES:
            raise table.mistake(f"There may be up to {MOST_ENTRIES} pieces of equipment.")
        return {folded(name): bonus for name, bonus in bonuses.items()}

    def _used(self, form: Form, person: Character, in_group: bool) -> dict[str, int]:
        """In a group check, those who lack a thing roll without it."""
        owned, used = {**self.shared, **person.equipment}, {}
        for word in form["equipment"].split(","):
            if word != NONE:
                name = self.equipment[word].name
                if folded(name) in owned:
                    used[name] = owned[folded(name)]
                elif not in_group:
                    raise UnableError(f"{person.name} has no {name}.")
        return used


def _attributes(section: Entry) -> Names[Trait]:
    lists, seen = section.settings("primary", "derived").values(), set[str]()
    names = [entry.new_name(seen) for entries in lists for entry in entries.items()]
    if not names:
        raise section.mistake('Name the attributes under [attributes]: primary = ["Dexterity"]')
    return Names("attribute", map(Trait, names))


def _skills(section: Entry) -> tuple[Names[Trait], Names[Skill]]:
    aptitudes, skills, seen = [], [], set[str]()
    for aptitude, sheet in section.sheets("skills", "trained_only"):
        aptitudes.append(Trait(aptitude))
        barred = {folded(entry.name()): entry for entry in sheet["trained_only"].items()}
        free = [entry for entry in sheet["skills"].items() if folded(entry.name()) not in barred]
        skills += [Skill(entry.new_name(seen), aptitude, False) for entry in free]
        skills += [Skill(entry.new_name(seen), aptitude, True) for entry in barred.values()]
        if len(skills) > MOST_ENTRIES:
            raise sheet["name"].mistake(f"There may be up to {MOST_ENTRIES} skills.")
    return Names("aptitude", aptitudes), Names("skill", skills)


def _rated(table: Entry, names: Names[Item], read: Callable[[Entry], Value]) -> dict[str, Value]:
    rated: dict[str, Value] = {}
    for key, value in table.pairs():
        if (name := key.among(names).name) in rated:
            raise key.mistake(f"{quote(name)} is given twice.")
        rated[name] = read(value)
    return rated


def _signed(entry: Entry) -> int:
    return entry.number(-99, 99)
