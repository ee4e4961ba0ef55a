"""What someone asks the table for, vetted and made into new rolls before anything changes."""

from dataclasses import dataclass, replace
from typing import get_args

from faceup.campaign.menu import Call, Hidden
from faceup.campaign.plain import Play
from faceup.dice.standard import SHAPES
from faceup.engine.check import Modifier
from faceup.engine.faces import parse_faces
from faceup.engine.notation import rules_of, takes_conditions, with_modifiers
from faceup.errors import FaceupError, NotAllowedError
from faceup.fight.scene import Scene
from faceup.table import pools, typed_dice
from faceup.table.roll import Roll, Source
from faceup.table.secrecy import TABLE, Rights
from faceup.table.thrown_dice import advanced
from faceup.table.tray import OwnDiceSource
from faceup.words import either, one_line, showable

LONGEST_KEY = 200
SOURCES: dict[str, Source] = {name: name for name in get_args(Source)}
WHY_NO_CAMERA = {"none": "There is no camera", "lost": "The camera is lost"}


@dataclass(frozen=True)
class Request:
    check: str
    who: str = ""
    source: str | None = None
    faces: str | None = None
    hidden: Hidden | None = None  # unless it is said, a roll is as hidden as its fighter
    key: str | None = None
    rights: Rights = TABLE
    throw: int | None = None  # one that was made before the request
    # These are as in a roll.
    follows: int | None = None
    chain: int | None = None
    thrower: str = ""
    ranks_by: str = ""

    @property
    def vetted_key(self) -> str | None:
        # No key holds a line break, so players' keys can't meet each other's or anyone else's.
        whose = "" if self.rights.player is None else f"{self.rights.player}\n"
        return whose + showable(self.key, "key", LONGEST_KEY) if self.key else None

    def rolls(
        self,
        first: int,
        time: float,
        camera: str,
        own_dice: OwnDiceSource,
        sheets: Play,
        scene: Scene | None = None,
    ) -> list[Roll]:
        """New rolls, numbered from `first`, each taken as far as it goes without the tray."""
        who = one_line(self.who or self.rights.player or "")
        scene = (scene or Scene()).following(self.follows)
        calls = sheets.calls(self.check, who, self.rights.game_master, scene)
        if self.faces is not None and len(calls) > 1:
            raise FaceupError(f"That is {len(calls)} rolls, so type the faces of each afterwards.")
        rolls: list[Roll] = []
        for number, call in enumerate(calls, first):
            if self.hidden is None and scene.encounter.hides(call.who):
                call = replace(call, hidden=True)
            roll = _afflicted(self._roll(call, number, time, camera, own_dice), scene, sheets)
            if len(calls) > 1:
                roll = replace(roll, group=first, shares=len(roll.sources) > 1)
            rolls.append(
                self._begun(
                    pools.with_opponent_of(roll, rolls[0]) if rolls and roll.shares else roll
                )
            )
        if self.throw is not None and rolls[0].sources[0] != "camera":
            raise FaceupError("A throw in the tray can't be typed, hidden or left to software.")
        return [replace(rolls[0], key=self.vetted_key), *rolls[1:]]

    def _roll(
        self, call: Call, number: int, time: float, camera: str, own_dice: OwnDiceSource
    ) -> Roll:
        check, hidden = call.check, call.hidden is True or self.hidden or call.hidden
        if hidden and not self.rights.game_master:
            raise NotAllowedError("Only the game master may ask for a hidden roll.")
        if hidden == "opponent" and len(check.sides) == 1:
            raise FaceupError("Only an opposed roll has an opponent to hide.")
        unreal = [each.name for each in rules_of(check).dice_sets() if each.shape not in SHAPES]
        why_not = f"The camera reads no {unreal[0]}" if unreal else WHY_NO_CAMERA.get(camera, "")
        if self.throw is not None and not unreal:
            why_not = ""
        sources = self._sources(len(check.sides), bool(why_not), hidden)
        if self.rights.player is not None and call.opponent and sources[1] == "rng" and not why_not:
            sources = (sources[0], "camera")  # the other player chooses for their own dice
        if "camera" in sources and (unreal or camera == "none"):
            cure = "" if unreal else ", or choose a camera"
            raise FaceupError(f"{why_not}. Use rng or typed dice{cure}.")
        notes = [call.note, *(own_dice.troubles() if "camera" in sources else ())]
        if self.source is None and sources[0] == "rng" and hidden is not True:
            notes.append(f"{why_not}, so software dice stood in.")
        own = dict(pair for side in check.sides for pair in side.own_dice)
        two_of_a_kind = len(own) == 2 and len(set(own.values())) == 1
        return Roll(
            number,
            time,
            check,
            sources,
            who=one_line(call.who),
            opponent=call.opponent,
            titles=call.titles,
            effects=dict(call.effects),
            asked=self.check,
            hidden=hidden,
            by_colour=two_of_a_kind and set(sources) == {"camera"} and own_dice.told_apart(*own),
            notes=tuple(filter(None, notes)),
            steps=call.steps,
            aim=call.aim,
            follows=self.follows,
            chain=self.chain,
            thrower=self.thrower,
            ranks_by=self.ranks_by,
        )

    def _begun(self, roll: Roll) -> Roll:
        sources = roll.sources
        self.rights.require(roll, 0)
        if self.faces is None:
            return advanced(roll)
        if set(sources) == {"typed"} and len(self.rights.sides(roll)) == len(sources):
            return typed_dice.whole(roll, parse_faces(self.faces))
        self.rights.require(roll, sources.index("typed"))
        return typed_dice.one_side(roll, sources.index("typed"), parse_faces(self.faces))

    def _sources(self, sides: int, no_camera: bool, hidden: Hidden) -> tuple[Source, ...]:
        usual = "rng" if no_camera or hidden is True else "camera"
        usual += "/rng" if hidden == "opponent" else ""
        names = (self.source or (usual if self.faces is None else "typed")).lower().split("/")
        if not all(each.strip() in SOURCES for each in names):
            raise FaceupError("The source must be camera, rng or typed.")
        if len(names) not in (1, sides):
            raise FaceupError("Only an opposed roll has a source for each side, and it has two.")
        sources = tuple(SOURCES[each.strip()] for each in names) * (sides // len(names))
        if self.faces is not None and "typed" not in sources:
            raise FaceupError("Faces were given, so the source must be typed.")
        if hidden and "camera" in sources[hidden == "opponent" :]:
            raise FaceupError("Everyone can see the tray, so hidden dice must be rng or typed.")
        return sources


def _afflicted(roll: Roll, scene: Scene, sheets: Play) -> Roll:
    """The roll with each side's conditions among its modifiers."""
    check, sentences = roll.check, ["", ""]
    for side, name in enumerate((roll.who, roll.opponent)[: len(check.sides)]):
        if (borne := scene.conditions_of(name)) and takes_conditions(check, side):
            modifiers = [Modifier(each.name, each.modifier) for each in sheets.in_force(borne)]
            check = with_modifiers(check, side, modifiers)
            if modifiers and not check.expression:  # an expression spells them out itself
                sentences[side] = f"{name} has {either(list(map(str, modifiers)), 'and')}."
    return replace(roll, check=check, conditions=tuple(sentences))


@dataclass(frozen=True)
class Standing:
    """A check that each throw that fits is a roll of. The journal stores it as it is."""

    request: Request
    who: str
    title: str
