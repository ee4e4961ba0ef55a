"""What someone asks the table for, vetted before anything changes."""

import unicodedata
from dataclasses import dataclass, replace
from typing import get_args

from faceup.engine import parse_faces, parse_own
from faceup.errors import FaceupError, NotAllowedError
from faceup.table import typed
from faceup.table.calls import Call, Hidden, Sheets
from faceup.table.collecting import advanced
from faceup.table.rights import TABLE, Rights
from faceup.table.roll import Roll, Source
from faceup.table.tray import OwnDiceSource

LONGEST_NAME = 80
LONGEST_KEY = 200
SOURCES: dict[str, Source] = {name: name for name in get_args(Source)}
STAND_INS = {
    "none": "There is no camera, so software dice stood in.",
    "lost": "The camera is lost, so software dice stood in.",
}


@dataclass(frozen=True)
class Request:
    check: str
    who: str = ""
    source: str | None = None
    faces: str | None = None
    hidden: Hidden = False
    key: str | None = None
    rights: Rights = TABLE

    @property
    def vetted_key(self) -> str | None:
        # No key holds a line break, so players' keys can't meet each other's or anyone else's.
        whose = "" if self.rights.player is None else f"{self.rights.player}\n"
        return whose + _text(self.key, "key", LONGEST_KEY) if self.key else None

    def rolls(
        self, first: int, time: float, camera: str, dice_store: OwnDiceSource, sheets: Sheets
    ) -> list[Roll]:
        """New rolls, numbered from `first`, each taken as far as it goes without the tray."""
        calls = sheets.calls(
            self.check, name(self.who or self.rights.player or ""), self.rights.game_master
        )
        if self.faces is not None and len(calls) > 1:
            raise FaceupError(f"That is {len(calls)} rolls, so type the faces of each afterwards.")
        rolls = [
            self._roll(call, first + at, time, camera, dice_store) for at, call in enumerate(calls)
        ]
        if len(rolls) > 1:
            rolls = [replace(roll, group=first) for roll in rolls]
        return [replace(rolls[0], key=self.vetted_key), *rolls[1:]]

    def _roll(
        self, call: Call, number: int, time: float, camera: str, dice_store: OwnDiceSource
    ) -> Roll:
        check = parse_own(call.check, dice_store)
        hidden = call.hidden is True or self.hidden or call.hidden
        rules = check.rules
        if hidden and not self.rights.game_master:
            raise NotAllowedError("Only the game master may ask for a hidden roll.")
        if hidden == "opponent" and len(rules.sides) == 1:
            raise FaceupError("Only an opposed roll has an opponent to hide.")
        sources = self._sources(len(rules.sides), camera, hidden)
        stood_in = self.source is None and sources[0] == "rng" and hidden is not True
        troubles = dice_store.troubles() if "camera" in sources else ()
        notes = [STAND_INS[camera]] if stood_in else troubles
        roll = Roll(
            number,
            check.text,
            rules.text,
            sources,
            time,
            who=name(call.who),
            title=call.title,
            opponent=call.opponent,
            opponent_title=call.opponent_title,
            effects=dict(call.effects),
            hidden=hidden,
            own_dice=check.names,
            by_colour=bool(check.names)
            and set(sources) == {"camera"}
            and dice_store.told_apart(*check.names),
            notes=tuple(filter(None, [call.note, *notes])),
        )
        self.rights.require(roll, 0)
        if self.faces is None:
            return advanced(roll)
        faces = parse_faces(self.faces, rules.dice_set)
        if set(sources) == {"typed"} and len(self.rights.sides(roll)) == len(sources):
            return typed.whole(roll, faces)
        self.rights.require(roll, sources.index("typed"))
        return typed.one_side(roll, sources.index("typed"), faces)

    def _sources(self, sides: int, camera: str, hidden: Hidden) -> tuple[Source, ...]:
        usual = "camera" if camera == "ok" and hidden is not True else "rng"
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
        if "camera" in sources and camera == "none":
            raise FaceupError("There is no camera. Use rng or typed dice, or choose a camera.")
        return sources


def name(text: str) -> str:
    return _text(unicodedata.normalize("NFC", " ".join(text.split())), "name", LONGEST_NAME)


def _text(text: str, what: str, longest: int) -> str:
    if len(text) > longest:
        raise FaceupError(f"The {what} is longer than {longest} characters, which is the limit.")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
        raise FaceupError(f"The {what} holds a character that can't be shown.")
    return text
