"""Blue Planet's sheets (attributes, aptitudes, skills and equipment), and its checks by name."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from typing import Annotated, Any, Self

from pydantic import model_validator

from faceup.games import Field, Form, Kind, Modifier
from faceup.games.sheets import (
    NONE,
    Aim,
    Attempt,
    Cast,
    Condition,
    Initiative,
    Items,
    Names,
    Offer,
    Person,
    Rulebook,
    Scene,
    Sheet,
    Shortcut,
    Step,
    Table,
    Title,
    Trait,
    UnableError,
    YesOrNo,
    about,
    borrowed,
    choice,
    folded,
    known_name,
    new_name,
    number,
    setting,
)
from faceup.games.synergy.rules import (
    APTITUDE_DICE,
    ATTRIBUTE,
    SAVE,
    SAVES,
    SKILL,
    STAKES,
    UNSKILLED,
    WOUND,
    WOUNDS,
)

RANGES = {"point-blank": 2, "short": 0, "medium": -2, "long": -4}
PENALTIES = {wound.key: wound.leaves for wound in WOUNDS if wound.leaves}
NEXT = "next"
ITS_OWN = "its_own"  # no name gives this word
RANGE = Field.choice(
    "range",
    "Range",
    tuple(RANGES),
    start="short",
    labels=tuple(
        f"{name.capitalize()} {bonus:+}" if bonus else "Short" for name, bonus in RANGES.items()
    ),
)
COVER = Field.number(
    "cover", "Cover", limits=(0, 20), usual=(0, 4), start=0, labels=("None", "−1", "−2", "−3", "−4")
)
SHOT = Field.choice("shot", "Shot no.", (NEXT, *"123456789"), start=NEXT, rare=True)
MODIFIER = replace(SKILL.field("modifier"), usual=tuple(map(str, range(-10, 11))))

Signed = Annotated[int, number(-99, 99)]
Attribute = Annotated[str, known_name("attribute", key=False)]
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
    trained_only: Items[Annotated[str, new_name("skill")]] = about(
        hint="Skills that can't be tried untrained", default=[]
    )
    attribute: Attribute = about(hint="What its skills are usually rolled with", default="")

    @model_validator(mode="before")
    @classmethod
    def _once_each(cls, given: Any) -> Any:
        """A skill that needs training may be listed among the others too."""
        if not isinstance(given, dict):
            return given
        lists = {key: each if isinstance(each, list) else [each] for key, each in given.items()}
        trained = chain(*(names for key, names in lists.items() if setting(key) == "trained-only"))
        barred = {folded(name) for name in trained if isinstance(name, str)}
        return given | {
            key: [name for name in names if not isinstance(name, str) or folded(name) not in barred]
            for key, names in lists.items()
            if setting(key) == "skill"
        }


class Weapon(Sheet, frozen=True):
    name: Annotated[str, new_name("weapon")]
    skill: Annotated[str, known_name("skill", key=False)]
    attribute: Attribute = about(hint="If it is not that of the skill's aptitude", default="")
    damage: Annotated[int, number(0, 99)]
    recoil: Annotated[int, number(0, 9)] = about(
        hint="The penalty for each earlier shot in the round", default=0
    )


class Character(Person, frozen=True):
    attributes: Table[Annotated[str, known_name("attribute")], Signed] = {}
    aptitudes: Table[
        Annotated[str, known_name("aptitude")], Annotated[str, choice(list(APTITUDE_DICE))]
    ] = {}
    skills: Table[Annotated[str, known_name("skill")], Annotated[int, number(0, 99)]] = {}
    equipment: Equipment = about(hint="Modifiers that only this character may use", default={})
    weapons: Items[Annotated[str, known_name("weapon", key=False)]] = []
    armour: Annotated[int, number(0, 99)] = 0


@dataclass(frozen=True)
class Skill:
    name: str
    aptitude: str
    trained_only: bool
    attribute: str


class BluePlanet(Rulebook, frozen=True):
    CONDITIONS = (*PENALTIES.values(), *(Modifier(name, 0) for name in STAKES.values()))
    OUT = tuple(STAKES.values())
    SPELLINGS = {"armor": "armour"}

    attributes: Attributes = about(default={}, validate_default=True)
    initiative: Attribute = about(
        hint="The attribute that is rolled for it. Otherwise Reflexes", default=""
    )
    wounds: Annotated[str, choice(["add", "worst"])] = about(
        hint="Whether their penalties add up, or only the worst counts", default="add"
    )
    saves_take_their_wound: YesOrNo = about(
        hint="Whether a save also takes the penalty of the wound that caused it", default=False
    )
    aptitude: Items[Aptitude] = []
    equipment: Equipment = about(hint="Modifiers that anyone may use", default={})
    weapon: Items[Weapon] = []
    character: Items[Character] = []

    @cached_property
    def attribute_names(self) -> Names[Trait]:
        return Names("attribute", map(Trait, [*self.attributes.primary, *self.attributes.derived]))

    @cached_property
    def skills(self) -> Names[Skill]:
        skills = (
            Skill(name, aptitude.name, name in aptitude.trained_only, aptitude.attribute)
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

    @cached_property
    def weapons(self) -> Names[Weapon]:
        return Names("weapon", self.weapon)

    def offer(self, cast: Cast) -> Offer:
        people = [person for person in self.characters if cast.game_master or person.player]
        known = chain(self.equipment, *(person.equipment for person in people))
        equipment = self.things.only(map(self.things.find, known))
        gear = equipment.field("equipment", "Equipment", extra=[NONE], many=True)
        attribute = self.attribute_names.field("attribute", "Attribute")
        shared = (attribute, borrowed(SKILL, "difficulty"), gear, MODIFIER)
        kinds = [Kind("attribute", "Attribute", shared, modified="modifier")]
        if self.skills:
            skill = self.skills.field("skill", "Skill")
            start = min(skill.usual, key=lambda word: self.skills[word].trained_only)
            own = self.attribute_names.field("attribute", "Attribute", extra=[ITS_OWN])
            own = replace(own, labels=("Its own", *own.labels[1:]), follows="skill")
            fields = (replace(skill, start=start), own, *shared[1:])
            kinds.insert(0, Kind("skill", "Skill", fields, modified="modifier"))
        if self.weapons:
            weapon = self.weapons.field("weapon", "Weapon")
            target = cast.people.field("target", "Target", extra=[NONE], usual=cast.fighters)
            aiming = (weapon, target, RANGE, COVER, gear, SHOT, MODIFIER)
            kinds.append(Kind("attack", "Attack", aiming, modified="modifier", opposable=False))
        kinds += [
            replace(WOUND, fields=(WOUND.field("damage"),), rules=None),
            replace(SAVE, fields=(borrowed(SAVE, "of"), MODIFIER), rules=None),
        ]
        names: dict[str, Names[Any]] = {"skill": self.skills, "attribute": self.attribute_names}
        names |= {"equipment": equipment, "weapon": self.weapons, "target": cast.people}
        return Offer(tuple(kinds), names)

    def attempts(
        self, form: Form, person: Character, in_group: bool, scene: Scene
    ) -> list[Attempt]:
        if form.kind.name == "wound":
            return [self._wound(form, person)]
        if form.kind.name == "save":
            return [self._save(form, person)]
        bonuses = [*self._used(form, person, in_group)]
        if form.kind.name == "attack":
            return [self._attack(form, person, bonuses, scene)]
        skill = self.skills[form["skill"]] if form.kind.name == "skill" else None
        if not skill or form["attribute"] != ITS_OWN:
            attribute = self.attribute_names[form["attribute"]].name
        elif not (attribute := skill.attribute):
            raise UnableError(
                f"Choose an attribute for {skill.name}, or give the aptitude {skill.aptitude} one."
            )
        return [_task(person, skill, attribute, form["difficulty"], bonuses, form)]

    def shortcuts(self, person: Character) -> list[Shortcut]:
        found = []
        for skill in (self.skills.find(name) for name, level in person.skills.items() if level):
            values = {"skill": self.skills.word_of(skill.name)}
            if skill.attribute:
                values["attribute"] = self.attribute_names.word_of(skill.attribute)
            found.append(Shortcut(skill.name, "skill", values, left_open=("attribute",)))
        weapons = dict.fromkeys(person.weapons)
        return found + [Shortcut(w, "attack", {"weapon": self.weapons.word_of(w)}) for w in weapons]

    def likely(self, name: str, foes: Sequence[str]) -> list[tuple[str, Shortcut]]:
        own = self.shortcuts(self.characters.find(name))
        attacks = [
            Shortcut(
                f"{s.title} at {foe}", s.kind, {**s.values, "target": self.characters.word_of(foe)}
            )
            for s in own
            if s.kind == "attack"
            for foe in foes
        ]
        return [(name, each) for each in attacks or [s for s in own if "attribute" in s.values]]

    def in_force(self, conditions: Sequence[Condition]) -> list[Condition]:
        names = {each.name for each in PENALTIES.values()}
        borne = [each for each in conditions if self.saves_take_their_wound or not each.cause]
        wounds = [each for each in borne if each.name.casefold() in names]
        if self.wounds == "worst" and wounds:
            wounds.remove(min(wounds, key=lambda each: each.modifier))
            return [each for each in borne if each not in wounds]
        return borne

    def initiative_of(self, sheet: str) -> Initiative:
        if not (attribute := self.attribute_names.get(self.initiative or "Reflexes")):
            return Initiative()
        check = Shortcut(
            "", "attribute", {"attribute": self.attribute_names.word_of(attribute.name)}
        )
        return Initiative(check=f"{check.check} # Initiative", value="action_value")

    def summary(self) -> dict[str, dict[str, str]]:
        def line(person: Character) -> str:
            parts = (
                [f"{name} {score:+}" for name, score in person.attributes.items()],
                [f"{name} {grade}" for name, grade in person.aptitudes.items()],
                [f"{name} {level}" for name, level in person.skills.items()],
                [f"{self.things.find(n).name} {bonus:+}" for n, bonus in person.equipment.items()],
                [*person.weapons, *([f"armour {person.armour}"] if person.armour else [])],
            )
            return "; ".join(", ".join(part) for part in parts if part)

        return {
            "characters": {person.name: line(person) for person in self.characters},
            "skills": {
                skill.name: skill.aptitude + (", trained only" if skill.trained_only else "")
                for skill in self.skills
            },
            "equipment": {name: f"{bonus:+}" for name, bonus in self.equipment.items()},
            "weapons": {
                w.name: f"{w.skill}; damage {w.damage}; recoil {w.recoil}" for w in self.weapon
            },
        }

    def _attack(
        self, form: Form, person: Character, bonuses: list[Modifier], scene: Scene
    ) -> Attempt:
        weapon, fight = self.weapons[form["weapon"]], scene.encounter
        skill = self.skills.find(weapon.skill)
        if not (attribute := weapon.attribute or skill.attribute):
            raise UnableError(
                f"Give {weapon.name}, or the aptitude {skill.aptitude}, an attribute."
            )
        fired = sum((blow.by, blow.round) == (person.name, fight.round) for blow in fight.blows)
        earlier = fired if form["shot"] == NEXT else int(form["shot"]) - 1
        situation = [
            Modifier(f"{form['range']} range", RANGES[form["range"]]),
            Modifier("cover", -int(form["cover"])),
            Modifier("recoil", -weapon.recoil * earlier),
        ]
        bonuses = [*(each for each in situation if each.value), *bonuses]
        task = _task(person, skill, attribute, "average", bonuses, form)
        target = "" if form["target"] == NONE else self.characters[form["target"]].name
        subject = f"{weapon.name} at {target}" if target else weapon.name
        subject += "" if person.skills.get(skill.name) else " (untrained)"
        wound = f"{'campaign' if target else 'synergy'} wound damage={weapon.damage}"
        return replace(
            task,
            title=replace(task.title, subject=subject),
            steps={"success": (Step("Wound roll", target, wound),)},
            aim=Aim(target) if target else None,
        )

    def _wound(self, form: Form, person: Character) -> Attempt:
        toughness, note = self._score(person, "Toughness")
        values = {"damage": int(form["damage"]), "toughness": toughness, "armour": person.armour}
        details = tuple((name, f"{name} {value}") for name, value in values.items() if value)
        steps = {
            key: tuple(
                Step(
                    f"{name} save",
                    person.name,
                    f"campaign save of={name} modifier={PENALTIES[key].value}",
                )
                for name in names
            )
            for key, names in SAVES.items()
        }
        return Attempt(WOUND, values, Title("Wound", details), steps=steps, note=note)

    def _save(self, form: Form, person: Character) -> Attempt:
        name, modifier = form["of"].capitalize(), int(form["modifier"])
        score, note = self._score(person, name)
        title = Title(f"{name} save", (("modifier", f"{modifier:+}"),) if modifier else ())
        return Attempt(
            SAVE, {"of": form["of"], "score": score, "modifier": modifier}, title, note=note
        )

    def _score(self, person: Character, name: str) -> tuple[int, str]:
        """In an attribute that the rules name, and a note if the campaign lacks it."""
        if attribute := self.attribute_names.get(name):
            return person.attributes.get(attribute.name, 0), ""
        return 0, f"This campaign has no attribute called {name}, so it counts as 0."

    def _used(self, form: Form, person: Character, in_group: bool) -> Iterator[Modifier]:
        """In a group check, those who lack a thing roll without it."""
        owned = {folded(name): n for name, n in (self.equipment | person.equipment).items()}
        for word in form["equipment"].split(","):
            if word != NONE:
                name = self.things[word].name
                if folded(name) in owned:
                    yield Modifier(name, owned[folded(name)])
                elif not in_group:
                    raise UnableError(f"{person.name} has no {name}.")


def _task(
    person: Character,
    skill: Skill | None,
    attribute: str,
    difficulty: str,
    bonuses: Sequence[Modifier],
    form: Form,
) -> Attempt:
    score, modifier = person.attributes.get(attribute, 0), int(form["modifier"])
    kind, subject, values = ATTRIBUTE, attribute, dict[str, object](score=score)
    if skill:
        level = person.skills.get(skill.name, 0)
        if skill.trained_only and not level:
            raise UnableError(f"{person.name} lacks {skill.name}: it can't be tried untrained.")
        kind, values = (SKILL, {"level": level}) if level else (UNSKILLED, {})
        values |= {"attribute": score, "aptitude": person.aptitudes.get(skill.aptitude, "average")}
        subject = f"{skill.name}{'' if level else ' (untrained)'} and {attribute}"
    details = [] if difficulty == "average" else [("difficulty", difficulty)]
    details += [("modifier", str(each)) for each in bonuses]
    details += [("modifier", f"{modifier:+}")] if modifier else []
    values |= {"difficulty": difficulty, "modifier": modifier + sum(b.value for b in bonuses)}
    return Attempt(kind, values, Title(subject, tuple(details)))
