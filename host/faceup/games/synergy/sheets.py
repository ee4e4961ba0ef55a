"""Blue Planet's sheets (attributes, aptitudes, skills and equipment), and its checks by name."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from faceup.campaign.names import NONE, Names, folded
from faceup.campaign.sheets import (
    Attempt,
    Items,
    Offer,
    Person,
    Rulebook,
    Sheet,
    Table,
    Trait,
    UnableError,
    borrowed,
    choice,
    known_name,
    new_name,
    number,
)
from faceup.campaign.toml_reader import setting
from faceup.games import Form, Kind
from faceup.games.synergy.rules import APTITUDE_DICE, ATTRIBUTE, SKILL, UNSKILLED
from faceup.table.roll import Title

Signed = Annotated[int, number(-99, 99)]
Equipment = Table[Annotated[str, new_name("equipment", shared=True)], Signed]


class Attributes(Sheet, frozen=True):
    primary: Items[Annotated[str, new_name("attribute")]] = []
    derived: Items[Annotated[str, new_name("attribute")]] = []

    @model_validator(mode="after")
    def _some(self) -> Self:
        if not self.primary and not self.derived:
            raise ValueError('Name the attributes under [attributes]: primary = ["Dexterity"]')
        return self


class Aptitude(Sheet, frozen=True):
    name: Annotated[str, new_name("aptitude")]
    skills: Items[Annotated[str, new_name("skill")]] = []
    trained_only: Items[Annotated[str, new_name("skill")]] = []

    @model_validator(mode="before")
    @classmethod
    def _once_each(cls, given: Any) -> Any:
        """A skill that needs training may be listed among the others too."""
        if not isinstance(given, dict):
            return given
        lists = {key: each if isinstance(each, list) else [each] for key, each in given.items()}
        trained = chain(*(names for key, names in lists.items() if setting(key) == "trained_only"))
        barred = {folded(name) for name in trained if isinstance(name, str)}
        return given | {
            key: [name for name in names if not isinstance(name, str) or folded(name) not in barred]
            for key, names in lists.items()
            if setting(key) == "skills"
        }


class Character(Person, frozen=True):
    attributes: Table[Annotated[str, known_name("attribute")], Signed] = {}
    aptitudes: Table[
        Annotated[str, known_name("aptitude")], Annotated[str, choice(list(APTITUDE_DICE))]
    ] = {}
    skills: Table[Annotated[str, known_name("skill")], Annotated[int, number(0, 99)]] = {}
    equipment: Equipment = {}


@dataclass(frozen=True)
class Skill:
    name: str
    aptitude: str
    trained_only: bool


class BluePlanet(Rulebook, frozen=True):
    attributes: Attributes = Field(default={}, validate_default=True)
    aptitude: Items[Aptitude] = []
    equipment: Equipment = {}
    character: Items[Character] = []

    @cached_property
    def attribute_names(self) -> Names[Trait]:
        return Names("attribute", map(Trait, [*self.attributes.primary, *self.attributes.derived]))

    @cached_property
    def skills(self) -> Names[Skill]:
        skills = (
            Skill(name, aptitude.name, name in aptitude.trained_only)
            for aptitude in self.aptitude
            for name in (*aptitude.skills, *aptitude.trained_only)
        )
        return Names("skill", skills)

    @cached_property
    def things(self) -> Names[Trait]:
        """All equipment, spelt as it first was. The players' comes before the game master's."""
        things: dict[str, Trait] = {}
        for name in chain(self.equipment, *(person.equipment for person in self.characters)):
            things.setdefault(folded(name), Trait(name))
        return Names("equipment", things.values())

    def offer(self, game_master: bool) -> Offer:
        people = [person for person in self.characters if game_master or person.player]
        known = chain(self.equipment, *(person.equipment for person in people))
        equipment = self.things.only(map(self.things.find, known))
        shared = (
            self.attribute_names.field("attribute", "Attribute"),
            borrowed(SKILL, "difficulty"),
            equipment.field("equipment", "Equipment", extra=[NONE], many=True),
            borrowed(SKILL, "modifier"),
        )
        kinds = [Kind("attribute", "Attribute", shared, modified="modifier")]
        if self.skills:
            skill = self.skills.field("skill", "Skill")
            start = min(skill.usual, key=lambda word: self.skills[word].trained_only)
            fields = (replace(skill, start=start), *shared)
            kinds.insert(0, Kind("skill", "Skill", fields, modified="modifier"))
        names: dict[str, Names[Any]] = {"skill": self.skills, "attribute": self.attribute_names}
        return Offer(tuple(kinds), names | {"equipment": equipment})

    def attempts(self, form: Form, person: Character, in_group: bool) -> list[Attempt]:
        attribute = self.attribute_names[form["attribute"]].name
        score = person.attributes.get(attribute, 0)
        kind, subject, values = ATTRIBUTE, attribute, dict[str, object](score=score)
        if form.kind.name == "skill":
            skill = self.skills[form["skill"]]
            level = person.skills.get(skill.name, 0)
            if skill.trained_only and not level:
                raise UnableError(f"{person.name} lacks {skill.name}: it can't be tried untrained.")
            kind, values = (SKILL, {"level": level}) if level else (UNSKILLED, {})
            grade = person.aptitudes.get(skill.aptitude, "average")
            values |= {"attribute": score, "aptitude": grade}
            subject = f"{skill.name}{'' if level else ' (untrained)'} and {attribute}"
        used, difficulty = self._used(form, person, in_group), form["difficulty"]
        modifier = int(form["modifier"])
        details = [] if difficulty == "average" else [("difficulty", difficulty)]
        details += [("modifier", f"{name} {bonus:+}") for name, bonus in used.items()]
        details += [("modifier", f"{modifier:+}")] if modifier else []
        values |= {"difficulty": difficulty, "modifier": modifier + sum(used.values())}
        return [Attempt(kind, values, Title(subject, tuple(details)))]

    def summary(self) -> dict[str, dict[str, str]]:
        def line(person: Character) -> str:
            parts = (
                [f"{name} {score:+}" for name, score in person.attributes.items()],
                [f"{name} {grade}" for name, grade in person.aptitudes.items()],
                [f"{name} {level}" for name, level in person.skills.items()],
                [f"{self.things.find(n).name} {bonus:+}" for n, bonus in person.equipment.items()],
            )
            return "; ".join(", ".join(part) for part in parts if part)

        return {
            "characters": {person.name: line(person) for person in self.characters},
            "skills": {
                skill.name: skill.aptitude + (", trained only" if skill.trained_only else "")
                for skill in self.skills
            },
            "equipment": {name: f"{bonus:+}" for name, bonus in self.equipment.items()},
        }

    def _used(self, form: Form, person: Character, in_group: bool) -> dict[str, int]:
        """In a group check, those who lack a thing roll without it."""
        owned = {folded(name): n for name, n in (self.equipment | person.equipment).items()}
        used = {}
        for word in form["equipment"].split(","):
            if word != NONE:
                name = self.things[word].name
                if folded(name) in owned:
                    used[name] = owned[folded(name)]
                elif not in_group:
                    raise UnableError(f"{person.name} has no {name}.")
        return used
