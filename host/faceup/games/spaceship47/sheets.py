"""Spaceship 47's sheets (characters, creatures and weapons), and its checks by name."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import Annotated, Self

from pydantic import model_validator

from faceup.campaign.names import ALL, NONE, Names
from faceup.campaign.sheets import (
    Attempt,
    Items,
    Offer,
    Person,
    Phrase,
    Rulebook,
    Sheet,
    borrowed,
    choice,
    new_name,
    number,
    text,
)
from faceup.errors import FaceupError
from faceup.games import Field, Form, Kind
from faceup.games.spaceship47.rules import ATTACK, DEFEND, SKILL
from faceup.table.roll import Title
from faceup.words import LONGEST_NAME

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
USUAL = "usual"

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
    against: Annotated[str, choice(AS_ATTRIBUTE)] = ""  # what it usually attacks
    hit: Phrase = ""
    tier: Annotated[str, choice(list(TIERS))] = ""
    odd: Annotated[str, choice(DEFENCES)] = "Will"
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
    area: Phrase = ""  # empty when it has one target
    attribute: Annotated[str, choice(ATTRIBUTES)]
    defence: Annotated[str, choice(DEFENCES)]
    success: Annotated[str, text()]
    critical: Phrase = ""

    @property
    def effects(self) -> dict[str, str]:
        return {"success": self.success, "critical": self.critical or self.success}

    def __str__(self) -> str:
        parts = (", ".join(self.keywords), self.area, f"{self.attribute} against {self.defence}")
        critical = f"critical: {self.effects['critical']}"
        return "; ".join(filter(None, (*parts, self.success, critical)))


class Spaceship(Rulebook, frozen=True):
    star: Annotated[str, choice(ATTACK.field("star").choices)] = ""
    character: Items[Character] = []
    creature: Items[Creature] = []
    weapon: Items[Weapon] = []

    @cached_property
    def creatures(self) -> Names[Creature]:
        return Names("creature", self.creature)

    @cached_property
    def weapons(self) -> Names[Weapon]:
        return Names("weapon", self.weapon)

    def offer(self, game_master: bool) -> Offer:
        boost, kinds = borrowed(SKILL, "boost"), []
        words = tuple(map(str.lower, ATTRIBUTES))
        if self.creatures and self.weapons:
            vulnerable = self.creatures.field("vulnerable", "Vulnerable", extra=[NONE, ALL])
            fields = (
                self.weapons.field("weapon", "Weapon"),
                self.creatures.field("targets", "Targets", many=True),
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
            creature = self.creatures.field("creature", "Creature")
            kinds.append(Kind("defend", "Defend", (creature, against), modified=DEFEND.modified))
        attribute = Field.choice(
            "attribute", "Attribute", words, start=words[0], required=True, labels=ATTRIBUTES
        )
        difficulty = borrowed(SKILL, "difficulty")
        kinds.append(Kind("skill", "Skill", (attribute, difficulty, boost), modified="boost"))
        creatures = dict.fromkeys(("targets", "vulnerable", "creature"), self.creatures)
        return Offer(tuple(kinds), {"weapon": self.weapons, **creatures})

    def attempts(self, form: Form, person: Character, in_group: bool) -> list[Attempt]:
        if form.kind.name == "attack":
            return self._attacks(form, person)
        if form.kind.name == "defend":
            return [self._defence(form, person)]
        attribute, difficulty = form["attribute"].capitalize(), form["difficulty"]
        values = {"attribute": person.numbers[attribute], "difficulty": difficulty}
        title = Title(attribute, (("difficulty", difficulty), *_boosted(form)))
        return [Attempt(SKILL, values | {"boost": form["boost"]}, title)]

    def summary(self) -> dict[str, dict[str, str]]:
        return {
            f"{names.what}s": {item.name: str(item) for item in names}
            for names in (self.characters, self.creatures, self.weapons)
        }

    def _attacks(self, form: Form, person: Character) -> list[Attempt]:
        weapon, targets = self.weapons[form["weapon"]], form["targets"].split(",")
        if len(targets) > 1 and not weapon.area:
            raise FaceupError(f"{weapon.name} has no area, so it takes one target.")
        if len(targets) > MOST_TARGETS:
            raise FaceupError(f"An attack may have up to {MOST_TARGETS} targets.")
        vulnerable, attempts = self._vulnerable(form, targets), []
        for index, word in enumerate(targets):
            creature, nth = self.creatures[word], targets[: index + 1].count(word)
            exposed = nth <= vulnerable[word]
            values = {
                "attribute": person.numbers[weapon.attribute],
                "defence": creature.defences[weapon.defence],
                "boost": form["boost"],
                "vulnerable": "yes" if exposed else "no",
            }
            target = f"{creature.name} {nth}" if targets.count(word) > 1 else creature.name
            details = (("vulnerable", "vulnerable"),) if exposed else ()
            title = Title(f"{weapon.name} at {target}", (*details, *_boosted(form)))
            attempts.append(Attempt(ATTACK, values, title, weapon.effects))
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

    def _defence(self, form: Form, person: Character) -> Attempt:
        creature = self.creatures[form["creature"]]
        attribute = AS_ATTRIBUTE.get(form["against"].capitalize(), creature.against)
        if not attribute:
            raise FaceupError(f"Say what {creature.name} attacks, as in against=physique.")
        values = {
            "attack": creature.attack,
            "attribute": person.numbers[attribute],
            "reroll": "yes" if REROLLS[person.species] == attribute else "no",
        }
        effects = {"failure": creature.hit} if creature.hit else {}
        return Attempt(DEFEND, values, Title(f"{attribute} against {creature.name}"), effects)


def _boosted(form: Form) -> tuple[tuple[str, str], ...]:
    return (("boost", f"boost +{form['boost']}"),) if int(form["boost"]) else ()


def _listed(numbers: Mapping[str, int]) -> str:
    return ", ".join(f"{name} {value}" for name, value in numbers.items())
