"""Spaceship 47's sheets (characters, creatures and weapons), and its checks by name."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Self

from pydantic import model_validator

from faceup.games import FaceupError, Field, Form, Kind, Modifier
from faceup.games.sheets import (
    ALL,
    EVERYONE,
    LONGEST_NAME,
    NONE,
    Aim,
    Attempt,
    Cast,
    Initiative,
    Items,
    Names,
    Offer,
    Person,
    Phrase,
    Rulebook,
    Scene,
    Sheet,
    Shortcut,
    Title,
    about,
    borrowed,
    choice,
    new_name,
    number,
    text,
)
from faceup.games.spaceship47.rules import ATTACK, DEFEND, SKILL

# A player has no defences, and uses the attribute in the same position.
ATTRIBUTES = ("Physique", "Vision", "Intelligence")
DEFENCES = ("Fortitude", "Reflex", "Will")
AS_ATTRIBUTE = dict(zip(ATTRIBUTES + DEFENCES, ATTRIBUTES * 2, strict=True))
REROLLS = {
    "Human": "Intelligence",
    "Android": "Intelligence",
    "Chimpanzee": "Vision",
    "Small-bot": "Vision",
    "Stishak": "Physique",
    "Muscle-bot": "Physique",
}
# Two defences, and the odd one.
TIERS = {"weakest": (1, 1), "ordinary": (2, 3), "strong": (3, 4), "boss": (4, 3)}
MOST_TARGETS = 40
USUAL, VULNERABLE = "usual", "vulnerable"

DiceCount = Annotated[int, number(1, 20)]
OtherNumber = Annotated[int | None, number(-99, 999)]


class Character(Person, frozen=True):
    species: Annotated[str, choice(list(REROLLS))]
    physique: DiceCount
    vision: DiceCount
    intelligence: DiceCount
    speed: OtherNumber = None
    initiative: OtherNumber = None
    confidence: OtherNumber = None

    @property
    def numbers(self) -> dict[str, int]:
        return {name.capitalize(): value for name, value in self if type(value) is int}

    def __str__(self) -> str:
        return f"{self.species}; {_listed(self.numbers)}"


class Creature(Sheet, frozen=True):
    name: Annotated[str, new_name("creature")]
    attack: DiceCount
    against: Annotated[str, choice(AS_ATTRIBUTE)] = about(
        hint="What it usually attacks", default=""
    )
    hit: Phrase = about(hint="What a failed defence costs, such as: 2 damage", default="")
    initiative: OtherNumber = None
    tier: Annotated[str, choice(list(TIERS))] = about(hint="Or give its three defences", default="")
    odd: Annotated[str, choice(DEFENCES)] = about(
        hint="The defence that has the tier's odd number", default="Will"
    )
    fortitude: DiceCount = 0
    reflex: DiceCount = 0
    will: DiceCount = 0

    @model_validator(mode="after")
    def _has_defences(self) -> Self:
        if not self.tier and not (self.fortitude and self.reflex and self.will):
            raise ValueError(
                'Give it a tier, such as tier = "ordinary", or all of fortitude, reflex and will.'
            )
        return self

    @property
    def defences(self) -> dict[str, int]:
        own = zip(DEFENCES, (self.fortitude, self.reflex, self.will), strict=True)
        return {name: dice or TIERS[self.tier][name == self.odd] for name, dice in own}

    def __str__(self) -> str:
        attack = f"attack {self.attack}" + (f" against {self.against}" if self.against else "")
        return "; ".join(filter(None, (_listed(self.defences), attack, self.hit)))


class Weapon(Sheet, frozen=True):
    name: Annotated[str, new_name("weapon")]
    keywords: Items[Annotated[str, text(LONGEST_NAME)]] = []
    area: Phrase = about(hint="Such as: cone 3. With none, it has one target", default="")
    attribute: Annotated[str, choice(ATTRIBUTES)]
    defence: Annotated[str, choice(DEFENCES)]
    success: Annotated[str, text()] = about(hint="Such as: 1 damage, pushed 1 hex")
    critical: Phrase = ""

    @property
    def effects(self) -> dict[str, str]:
        return {"success": self.success, "critical": self.critical or self.success}

    def __str__(self) -> str:
        parts = (", ".join(self.keywords), self.area, f"{self.attribute} against {self.defence}")
        critical = f"critical: {self.effects['critical']}"
        return "; ".join(filter(None, (*parts, self.success, critical)))


class Spaceship(Rulebook, frozen=True):
    FIGHTING = ("character", "creature")
    CONDITIONS = (Modifier(VULNERABLE, 0), Modifier("defeated", 0))
    SPELLINGS = {
        "defense": "defence",
        "max-confidence": "confidence",
        "maximum-confidence": "confidence",
        "maximum-confidence-points": "confidence",
    }

    star: Annotated[str, choice(ATTACK.field("star").choices)] = about(
        "Star die", "Whether the table has one", default=""
    )
    character: Items[Character] = []
    creature: Items[Creature] = []
    weapon: Items[Weapon] = []

    @cached_property
    def creatures(self) -> Names[Creature]:
        return Names("creature", self.creature)

    @cached_property
    def weapons(self) -> Names[Weapon]:
        return Names("weapon", self.weapon)

    def offer(self, cast: Cast) -> Offer:
        boost, kinds = borrowed(SKILL, "boost"), []
        words = tuple(map(str.lower, ATTRIBUTES))
        if self.creatures and self.weapons:
            vulnerable = self.creatures.field(
                "vulnerable", "Vulnerable", extra=[NONE, ALL], usual=cast.fighters
            )
            fields = (
                self.weapons.field("weapon", "Weapon"),
                self.creatures.field("targets", "Targets", many=True, usual=cast.fighters),
                replace(vulnerable, many=True, choices=(*vulnerable.choices, "yes", "no")),
            )
            kinds.append(Kind("attack", "Attack", (*fields, boost), modified="boost"))
        if self.creatures:
            against = replace(
                Field.choice("against", "Against", (USUAL, *words), start=USUAL),
                choices=(USUAL, *map(str.lower, AS_ATTRIBUTE)),
                labels=("As usual", *ATTRIBUTES),
                start=USUAL if self.creature[0].against else words[0],
            )
            creature = self.creatures.field("creature", "Creature", usual=cast.fighters)
            kinds.append(Kind("defend", "Defend", (creature, against), modified=DEFEND.modified))
        attribute = Field.choice(
            "attribute", "Attribute", words, start=words[0], required=True, labels=ATTRIBUTES
        )
        difficulty = borrowed(SKILL, "difficulty")
        kinds.append(Kind("skill", "Skill", (attribute, difficulty, boost), modified="boost"))
        creatures = dict.fromkeys(("targets", "vulnerable", "creature"), self.creatures)
        return Offer(tuple(kinds), {"weapon": self.weapons, **creatures})

    def attempts(
        self, form: Form, person: Character, in_group: bool, scene: Scene
    ) -> list[Attempt]:
        if form.kind.name == "attack":
            return self._attacks(form, person, scene)
        if form.kind.name == "defend":
            return [self._defence(form, person, scene)]
        attribute, difficulty = form["attribute"].capitalize(), form["difficulty"]
        values = {"attribute": person.numbers[attribute], "difficulty": difficulty}
        title = Title(attribute, (("difficulty", difficulty), *_boosted(form)))
        return [Attempt(SKILL, values | {"boost": form["boost"]}, title)]

    def shortcuts(self, person: Character) -> list[Shortcut]:
        return [Shortcut(name, "skill", {"attribute": name.lower()}) for name in ATTRIBUTES]

    def likely(self, name: str, foes: Sequence[str]) -> list[tuple[str, Shortcut]]:
        if name in self.creatures.names:  # the players throw for it
            values = {"creature": self.creatures.word_of(name)}
            defences = [(who, Shortcut(f"{who} defends", "defend", values)) for who in foes]
            return [*defences, (EVERYONE, Shortcut("Everyone defends", "defend", values))]
        numbers = self.characters.find(name).numbers
        return [
            (name, Shortcut(f"{weapon.name} at {foe}", "attack", values))
            for weapon in sorted(self.weapons, key=lambda each: -numbers[each.attribute])
            for foe in foes
            if foe in self.creatures.names
            for values in [
                {
                    "weapon": self.weapons.word_of(weapon.name),
                    "targets": self.creatures.word_of(foe),
                }
            ]
        ]

    def initiative_of(self, sheet: str) -> Initiative:
        found = self.combatants.get(sheet)
        return Initiative((found and found.initiative) or 0)

    def summary(self) -> dict[str, dict[str, str]]:
        return {
            f"{names.what}s": {item.name: str(item) for item in names}
            for names in (self.characters, self.creatures, self.weapons)
        }

    def _attacks(self, form: Form, person: Character, scene: Scene) -> list[Attempt]:
        weapon, targets = self.weapons[form["weapon"]], form["targets"].split(",")
        if len(targets) > 1 and not weapon.area:
            raise FaceupError(f"{weapon.name} has no area, so it takes one target.")
        if len(targets) > MOST_TARGETS:
            raise FaceupError(f"An attack may have up to {MOST_TARGETS} targets.")
        vulnerable, attempts = self._vulnerable(form, targets), []
        for index, word in enumerate(targets):
            creature, nth = self.creatures[word], targets[: index + 1].count(word)
            target = f"{creature.name} {nth}" if targets.count(word) > 1 else creature.name
            exposed = nth <= vulnerable[word] or target in scene.bearing([VULNERABLE])
            defence, changes = _changed(creature.defences[weapon.defence], "defence", target, scene)
            values = {
                "attribute": person.numbers[weapon.attribute],
                "defence": defence,
                "boost": form["boost"],
                "vulnerable": "yes" if exposed else "no",
            }
            details = (("vulnerable", "vulnerable"),) if exposed else ()
            title = Title(f"{weapon.name} at {target}", (*details, *changes, *_boosted(form)))
            aim = _aim(target, weapon.effects)
            attempts.append(Attempt(ATTACK, values, title, weapon.effects, aim=aim))
        return attempts

    def _vulnerable(self, form: Form, targets: list[str]) -> Counter[str]:
        """How many of each creature are. Those come first among their kind."""
        words = [word for word in form["vulnerable"].split(",") if word not in (NONE, "no")]
        if {ALL, "yes"} & set(words):
            return Counter(targets)
        for word in Counter(words) - Counter(targets):
            name = self.creatures[word].name
            raise FaceupError(f"{name} is named as vulnerable more often than as a target.")
        return Counter(words)

    def _defence(self, form: Form, person: Character, scene: Scene) -> Attempt:
        creature = self.creatures[form["creature"]]
        attribute = AS_ATTRIBUTE.get(form["against"].capitalize(), creature.against)
        if not attribute:
            raise FaceupError(f"Say what {creature.name} attacks, as in against=physique.")
        attack, changes = _changed(creature.attack, "attack", creature.name, scene)
        values = {
            "attack": attack,
            "attribute": person.numbers[attribute],
            "reroll": "yes" if REROLLS[person.species] == attribute else "no",
        }
        effects = {"failure": creature.hit} if creature.hit else {}
        title = Title(f"{attribute} against {creature.name}", changes)
        return Attempt(DEFEND, values, title, effects, aim=_aim(person.name, effects))


def _aim(target: str, effects: Mapping[str, str]) -> Aim:
    """The damage of each effect is what it says, as in "2 damage, pushed 1 hex"."""
    said = {key: re.findall(r"(?i)\b([0-9]{1,3}) damage", text) for key, text in effects.items()}
    return Aim(target, {key: int(found[0]) for key, found in said.items() if found})


def _changed(
    dice: int, field: str, creature: str, scene: Scene
) -> tuple[int, tuple[tuple[str, str], ...]]:
    """A creature's dice with its conditions, and what a title says of those."""
    borne = [each for each in scene.conditions_of(creature) if each.modifier]
    details = tuple((field, f"its {each.name} {each.modifier:+}") for each in borne)
    return min(max(dice + sum(each.modifier for each in borne), 1), 20), details


def _boosted(form: Form) -> tuple[tuple[str, str], ...]:
    return (("boost", f"boost +{form['boost']}"),) if int(form["boost"]) else ()


def _listed(numbers: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in numbers.items())
