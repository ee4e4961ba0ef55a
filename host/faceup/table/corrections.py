"""What the game master may change about a roll afterwards. The journal keeps what it was."""

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from faceup.engine import Field, Thrown, parse_check, parse_own, write_faces
from faceup.engine.notation import sides_of
from faceup.errors import FaceupError
from faceup.table import pools, typed
from faceup.table.collecting import advanced
from faceup.table.roll import Roll, RolledDie
from faceup.table.tray import OwnDiceSource
from faceup.words import tidy, unknown

CORRECTED = "The game master corrected this roll."
# These say what was thrown, which can't change afterwards.
FIXED = ("dice", "star", "weapon")


def adjustable(roll: Roll) -> list[dict[Field, str]]:
    """For each side, the fields that can be changed, and their values."""
    game, sides = sides_of(roll.plain_check)
    kinds = {kind.name: kind for kind in game.kinds}
    forms = []
    for kind, *words in sides:
        given = dict(word.split("=") for word in words)
        fields = [field for field in kinds[kind].fields if field.name not in FIXED]
        forms.append({field: given.get(field.name, field.default or "") for field in fields})
    return forms


def with_faces(roll: Roll, faces: Thrown) -> Roll:
    if roll.state != "resolved":
        raise FaceupError(f"Roll {roll.id} is {roll.state}, so it has no dice to correct.")
    # A re-roll goes, if the corrected dice would not have been offered one.
    offered = max(len(roll.rules.pools(faces)), len(faces) * (len(faces) > len(roll.pools)))
    changed = typed.whole(roll, faces[:offered])
    if changed.faces == roll.faces:
        return roll
    change = f"Faces corrected from {write_faces(roll.faces)} to {write_faces(changed.faces)}."
    return _marked(roll, _worked_out(roll, changed), change)


def with_values(
    roll: Roll, side: int, values: Mapping[str, str], dice_store: OwnDiceSource
) -> Roll:
    if roll.state == "void":
        raise FaceupError(f"Roll {roll.id} is void, so there is nothing to change.")
    if not 0 <= side < len(roll.sources):
        raise FaceupError(f"Roll {roll.id} has no side {side}. The first side is 0.")
    before = {field.name: value for field, value in adjustable(roll)[side].items()}
    values = {tidy(key, "field").replace("defense", "defence"): values[key] for key in values}
    for key, value in values.items():
        if key not in before:
            raise unknown("field", key, list(before))
        if len(tidy(value, "value").split()) != 1:
            raise FaceupError(f"'{key}' needs one value.")
    game, sides = sides_of(roll.check)
    sides[side] = [word for word in sides[side] if word.partition("=")[0] not in values]
    sides[side] += [f"{key}={value}" for key, value in values.items()]
    text = f"{game.name} " + " vs ".join(" ".join(words) for words in sides)
    own = parse_own(text, dice_store) if roll.own_dice else None
    rules = own.rules if own else parse_check(text)
    changed = replace(roll, check=own.text if own else rules.text, plain_check=rules.text)
    after = {field.name: value for field, value in adjustable(changed)[side].items()}
    if after == before:
        return roll
    change = " ".join(
        f"{key.capitalize()} changed from {before[key]} to {value}."
        for key, value in after.items()
        if value != before[key]
    )
    changed = _retitled(changed, side, before, after)
    return _marked(roll, _worked_out(roll, _trimmed(changed)), change)


def voided(roll: Roll, note: str) -> Roll:
    if roll.state == "void":
        raise FaceupError(f"Roll {roll.id} is void already.")
    return replace(pools.closed(roll), outcome=None, notes=(note,), **_undoable(roll, note))


def revealed(roll: Roll) -> Roll:
    if not roll.hidden:
        raise FaceupError(f"Roll {roll.id} is not hidden.")
    note = "The game master revealed this roll."
    return replace(roll, hidden=False, notes=(*roll.notes, note), change="Revealed.")


def restored(roll: Roll, earlier: Roll) -> Roll:
    """What was revealed stays revealed."""
    return replace(earlier, revision=roll.revision, hidden=roll.hidden, change="Change undone.")


def _marked(roll: Roll, changed: Roll, change: str) -> Roll:
    # That the secret side was changed is itself a secret.
    same = [(each.faces[:1], each.rules.sides[0]) for each in (roll, changed)]
    quiet = (roll.hidden == "opponent" and same[0] == same[1]) or CORRECTED in changed.notes
    notes = changed.notes if quiet else (*changed.notes, CORRECTED)
    return replace(changed, notes=notes, **_undoable(roll, change))


def _undoable(roll: Roll, change: str) -> dict[str, Any]:
    return {
        "change": change,
        "undoes_to": roll.revision if roll.state == "resolved" else roll.undoes_to,
    }


def _worked_out(roll: Roll, changed: Roll) -> Roll:
    """Dice that are now lacking are asked for, but a re-roll that was declined stays so."""
    lacking = pools.needs(changed)
    declined = roll.state == "resolved" and pools.needs(roll)
    if declined and all(need.pool.optional for need in lacking):
        return pools.resolved(changed)
    return advanced(changed)


def _trimmed(roll: Roll) -> Roll:
    """Nobody may pick which real dice count, so a pool that has too many is thrown again."""
    kept: list[tuple[RolledDie, ...]] = []
    for index, dice in enumerate(roll.pools):
        wanted = roll.rules.pools([[die.face for die in pool] for pool in kept])[index:]
        if not wanted:
            break
        size, software = len(wanted[0].dice), all(die.source == "rng" for die in dice)
        kept.append(dice[:size] if software or len(dice) <= size else ())
    return replace(roll, pools=tuple(kept), jumbled=roll.jumbled and any(kept[:1]))


def _retitled(roll: Roll, side: int, before: Mapping[str, str], after: Mapping[str, str]) -> Roll:
    """A campaign's title ends with the check's circumstances, so those that changed must go."""
    titles = [roll.title, roll.opponent_title]
    if titles[side]:
        name, *parts = titles[side].split(", ")
        for key in (key for key in after if after[key] != before[key]):
            stale = {"modifier": r"(.* )?[+-]\d+", "vulnerable": key, "difficulty": before[key]}
            parts = [
                part for part in parts if not re.fullmatch(f"{stale.get(key, key)}|{key} .*", part)
            ]
            said = {"difficulty": after[key], "vulnerable": "vulnerable"}.get(
                key, f"{key} {after[key]}"
            )
            parts += [said] * (after[key] not in ("no", "0") and said != "average")
        titles[side] = ", ".join([name, *parts])
    return replace(roll, title=titles[0], opponent_title=titles[1])
