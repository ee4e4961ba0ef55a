"""Puts conditions on characters and takes them off, and takes or declines what a roll offers."""

from dataclasses import replace

from faceup.campaign.menu import EVERYONE
from faceup.engine.notation import named_modifier
from faceup.errors import FaceupError, NotAllowedError, NotFoundError, OutOfDateError
from faceup.fight.scene import LARGEST_MODIFIER, Pending
from faceup.table.request import Request
from faceup.table.roll import Roll
from faceup.table.secrecy import Rights
from faceup.table.table import Table
from faceup.words import one_line, quote, unknown


def found(table: Table, typed: str, rights: Rights) -> str:
    """A name as it is spelt. A hidden character is refused just as one that does not exist."""
    scene, people = table.scenes.seen(rights.game_master), _with_sheets(table, rights)
    name = table.sheets.now().spelling(
        one_line(typed), rights.game_master, scene.encounter.fighters
    )
    guests = [rights.player or "", *(c.who for c in scene.conditions), *table.journal.people()]
    known = next((each for each in (*people, *guests) if each.casefold() == name.casefold()), "")
    if not name or name.casefold() == EVERYONE:
        raise NotFoundError("Give one character's name.")
    if people and not known:
        raise NotFoundError(str(unknown("character", typed, people)))
    return known or name


def add_condition(table: Table, who: str, name: str, modifier: int, rights: Rights) -> str:
    if not name.strip():
        raise FaceupError("A condition needs a name, such as prone.")
    if abs(modifier) > LARGEST_MODIFIER:
        raise FaceupError(f"A condition's modifier is {LARGEST_MODIFIER} at most, up or down.")
    with table.still():
        who, what = _own(table, who, rights), named_modifier(name, modifier)
        guest = who not in _with_sheets(table, rights)
        table.set_scene(table.scenes.whole.afflicted(who, what, guest))
        return who


def remove_condition(table: Table, who: str, number: int, rights: Rights) -> str:
    with table.still():
        who, scene = _own(table, who, rights), table.scenes.whole
        shown = table.scenes.seen(rights.game_master).conditions_of(who)
        if not (gone := [each for each in shown if each.id == number]):
            raise NotFoundError(f"{who} has no condition {number}.")
        kept = tuple(each for each in scene.conditions if each not in gone)
        table.set_scene(replace(scene, conditions=kept))
        return who


def steps_for(table: Table, rights: Rights) -> list[Pending]:
    """Those that this person may take or decline."""
    player, pending = rights.player, table.scenes.seen(rights.game_master).pending
    return [
        p for p in pending if player is None or player.casefold() in map(str.casefold, p.people)
    ]


def request_of(table: Table, pending: Pending, rights: Rights) -> Request:
    """A step's roll is anyone's who had a part in the roll before, and as secret as that was."""
    parent = table.roll(pending.roll)
    request = Request(
        pending.step.check,
        pending.step.who,
        hidden=pending.hidden,
        rights=Rights(rights.game_master),
        follows=parent.id,
        chain=pending.chain,
        thrower="" if pending.hidden else parent.thrower or parent.who,
    )
    # A table that types its dice goes on doing so.
    return replace(request, source="typed") if parent.sources[0] == "typed" else request


def take_step(
    table: Table,
    roll: int,
    index: int,
    rights: Rights,
    *,
    source: str | None = None,
    faces: str | None = None,
    throw: int | None = None,
    key: str | None = None,
) -> Roll | None:
    """Gives the roll that it makes, unless all it does is record a condition."""
    with table.still():
        pending, scene = _pending(table, roll, index, rights), table.scenes.whole
        if left := pending.step.leaves:
            guest = pending.step.who not in _with_sheets(table, Rights(game_master=True))
            scene = replace(scene, pending=tuple(p for p in scene.pending if p != pending))
            table.set_scene(scene.afflicted(pending.step.who, left, guest, roll))
            return None
        if rights.player is not None and throw not in (None, table.ledger.last_id):
            raise NotAllowedError("A player may use only the last throw.")
        request = request_of(table, pending, rights)
        if source or faces is not None or throw is not None:
            request = replace(request, source=source, faces=faces, throw=throw)
        return table.ask(replace(request, key=key))


def decline_step(table: Table, roll: int, index: int, rights: Rights) -> None:
    with table.still():
        pending, scene = _pending(table, roll, index, rights), table.scenes.whole
        table.set_scene(replace(scene, pending=tuple(p for p in scene.pending if p != pending)))


def _pending(table: Table, roll: int, index: int, rights: Rights) -> Pending:
    for each in table.scenes.seen(rights.game_master).pending:
        if (each.roll, each.index) == (roll, index):
            if each not in steps_for(table, rights):
                raise NotAllowedError(f"{quote(each.step.label)} is not {rights.player}'s to take.")
            return each
    raise OutOfDateError("That step is not on offer. It may have been taken or declined already.")


def _with_sheets(table: Table, rights: Rights) -> list[str]:
    fighters = table.scenes.seen(rights.game_master).encounter.fighters
    people = table.scenes.menu(rights.game_master).people
    return list(dict.fromkeys((*people, *(each.name for each in fighters))))


def _own(table: Table, typed: str, rights: Rights) -> str:
    who = found(table, typed, rights)
    if rights.player is not None and rights.player.casefold() != who.casefold():
        raise NotAllowedError(f"This link is for {rights.player}'s own conditions only.")
    return who
