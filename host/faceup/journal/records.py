"""A roll as the text of a journal entry, and back. This is a stored format: see docs/data.md."""

import json
import re
from dataclasses import replace
from typing import Any

from pydantic import TypeAdapter

from faceup.campaign.menu import Title
from faceup.engine.check import Check, Side
from faceup.engine.notation import adjustable, parse_check
from faceup.table.roll import Roll
from faceup.table.throws import Layout, Throw
from faceup.table.views import described

VERSION = 2
_ROLL = TypeAdapter(Roll)
THROW, LAYOUT = TypeAdapter(Throw), TypeAdapter(Layout)


def written(roll: Roll) -> str:
    record = {"version": VERSION, **_ROLL.dump_python(roll, mode="json")}
    return json.dumps(record, separators=(",", ":"))


def parsed(text: str) -> Roll:
    record = json.loads(text)
    return _ROLL.validate_python(record) if "version" in record else _from_version_1(record)


def _from_version_1(old: dict[str, Any]) -> Roll:
    """Those records held checks and titles as text, and only checks that faceup itself has."""
    own, said = old["own_dice"], old["check"].split(" vs ")
    check = parse_check(old["plain_check"])
    bare = Roll(0, 0, check, ())
    (dice,) = bare.rules.dice_sets()
    sides = [_with_own_dice(*each, dice.name, own) for each in zip(check.sides, said, strict=True)]
    check = replace(check, sides=tuple(sides))
    titles = [_title(old[name], check, at) for at, name in enumerate(("title", "opponent_title"))]
    new = {"check": check, "titles": titles, "outcome": None}
    for name in ("loose", "ignored"):
        new[name] = [
            die | {"shape": dice.shape, "own_dice": "" if at is None else own[min(at, 1)]}
            for die in old[name]
            for at in [die["pool"]]
        ]
    roll = _ROLL.validate_python(old | new)
    if said := old["outcome"]:
        # Its label and tone are new. Its words stay as they were announced.
        kept = {"text": said["text"], "detail": said["detail"], "values": said["numbers"]}
        roll = replace(roll, outcome=replace(roll.rules.resolve(roll.faces), **kept))
    return described(roll)


def _with_own_dice(side: Side, text: str, set_name: str, own: list[str]) -> Side:
    if text.endswith(side.text) or not (said := re.search(r" dice=(\S+)", text)):
        return side
    names = [name for name in said[1].split("/") if name in own]
    return replace(side, dice=said[1], own_dice=tuple((name, set_name) for name in names))


def _title(text: str, check: Check, side: int) -> Title:
    """Finds the field that each of a title's last parts is about. Names may have commas too."""
    if not text:
        return Title()
    values, parts = adjustable(check, side), text.split(", ")
    details: list[tuple[str, str]] = []
    while len(parts) > 1:
        part = parts[-1]
        about = [
            f.name for f, value in values.items() if value == part or f.name == part.split()[0]
        ]
        about += ["modifier"] if re.fullmatch(r"(.* )?[+-]\d+", part) else []
        if not about:
            break
        details.insert(0, (about[0], parts.pop()))
    return Title(", ".join(parts), tuple(details))
