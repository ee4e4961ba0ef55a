"""Runs an encounter: who joins and leaves, initiative, and turns."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count, islice

from faceup.campaign.menu import EVERYONE
from faceup.errors import FaceupError, NotAllowedError, NotFoundError, OutOfDateError
from faceup.fight.encounter import Encounter, Fighter
from faceup.table.request import Request
from faceup.table.roll import Roll
from faceup.table.secrecy import GAME_MASTER, Rights
from faceup.table.table import Table
from faceup.words import LONGEST_NAME, one_line, unknown

MOST_FIGHTERS = 60
NO_FIGHT = "There is no fight. The game master starts one by adding someone to it."


def join(table: Table, sheet: str, copies: int = 1, hidden: bool = False) -> None:
    """One of a sheet has the sheet's name. More are numbered, and each has its own conditions."""
    with table.still():
        scene, menu = table.scenes.whole, table.sheets.now().menu(game_master=True)
        fight = scene.encounter if scene.encounter.fighters else _fresh(table)
        if not (sheets := (*menu.people, *menu.creatures)):
            raise FaceupError("A fight needs a campaign with characters.")
        if sheet.casefold() == EVERYONE:
            joining = [(name, name) for name in menu.players if not fight.fighter(name)]
        elif (
            name := table.sheets.now().spelling(one_line(sheet), game_master=True)
        ) in menu.players:
            if copies > 1 or fight.fighter(name):
                raise FaceupError(f"{name} is a player, and can be in the fight only once.")
            joining = [(name, name)]
        elif name in sheets:
            joining = [(each, name) for each in _names(name, copies, fight, sheets)]
        else:
            raise unknown("character or creature", sheet, sheets)
        if hidden and any(name in menu.players for name, _ in joining):
            raise FaceupError("A player can't be hidden.")
        if len(fight.fighters) + len(joining) > MOST_FIGHTERS:
            raise FaceupError(f"A fight may have up to {MOST_FIGHTERS} in it.")
        new = [Fighter(n, s, hidden, table.sheets.now().initiative(s).number) for n, s in joining]
        # A named character keeps their wounds. The next Thug 1 is another man.
        scene = scene.cleared({each.name for each in new} - set(menu.people))
        fight = replace(fight, fighters=(*fight.fighters, *new)).ordered()
        table.set_scene(replace(scene, encounter=fight))


def change(
    table: Table,
    name: str,
    hidden: bool | None = None,
    initiative: int | None = None,
    damage: int | None = None,
) -> None:
    with table.still():
        fight, fighter = table.scenes.whole.encounter, _fighter(table, name)
        if hidden and fighter.name in table.scenes.menu(game_master=True).players:
            raise FaceupError("A player can't be hidden.")
        if hidden is not None:
            fighter = replace(fighter, hidden=hidden)
        if initiative is not None:
            fighter = replace(fighter, initiative=initiative, roll=None)
        if damage is not None:
            dealt = fight.damage_of(replace(fighter, damage=0))
            fighter = replace(fighter, damage=damage - dealt)
        _set(table, fight.having(fighter))


def leave(table: Table, name: str) -> None:
    with table.still():
        scene, name = table.scenes.whole, _fighter(table, name).name
        scene = scene.cleared({name} - set(table.sheets.now().menu(game_master=True).people))
        table.set_scene(replace(scene, encounter=scene.encounter.without(name, _out(table))))


def roll_initiative(table: Table, source: str | None = None) -> list[Roll]:
    """For those who have none, or else for all anew. Only the players throw real dice."""
    with table.still():
        fight, players = _fight(table, True), table.scenes.menu(game_master=True).players
        if any(each.roll in table.queue.rolls for each in fight.fighters):
            raise OutOfDateError("Initiative is being rolled. Finish or cancel those rolls first.")
        able = [each for each in fight.fighters if each.name not in _out(table)]
        lacking = [each for each in able if each.initiative is None]
        requests = []
        # Hidden rolls come last, so that they leave no gap among the others.
        for each in sorted(lacking or able, key=lambda f: (f.hidden, f.name not in players)):
            way = table.sheets.now().initiative(each.sheet)
            if way.number is None and not way.check:
                raise FaceupError(
                    "Choose the attribute for initiative, in the campaign's settings."
                )
            if way.number is None:
                own = source if each.name in players else "rng"
                request = Request(way.check, each.name, own, hidden=each.hidden, rights=GAME_MASTER)
                requests.append(replace(request, ranks_by=way.value))
        if not requests:
            raise FaceupError("Nobody has initiative to roll. In some games it is on the sheet.")
        rolls = table.ask_together(requests)
        if not lacking:
            _set(table, replace(table.scenes.whole.encounter, begun=False).ordered())
        return rolls


def pass_turn(table: Table, rights: Rights, step: int = 1, after: str | None = None) -> None:
    """With `after`, only if it is still that one's turn, so that two presses pass one turn."""
    with table.still():
        seen = _fight(table, rights.game_master)
        if after not in (None, seen.turn):
            raise OutOfDateError(f"It is {seen.turn or 'nobody'}'s turn by now.")
        if rights.player is not None and (rights.player != seen.turn or step < 0):
            raise NotAllowedError("A player may only end their own turn.")
        fight, skipped = table.scenes.whole.encounter, _out(table)
        if step < 0 and not rights.game_master:
            skipped |= {each.name for each in fight.fighters if each.hidden}
        _set(table, replace(fight, turn=seen.turn, round=seen.round).moved(step, skipped))


def end(table: Table) -> None:
    with table.still():
        scene, fight = table.scenes.whole, _fight(table, True)
        gone = {f.name for f in scene.ended.fighters} - {f.name for f in fight.fighters}
        scene = scene.cleared(gone - set(table.sheets.now().menu(game_master=True).people))
        names = {f.name for f in fight.fighters if f.name != f.sheet}
        pending = tuple(each for each in scene.pending if each.step.who not in names)
        table.set_scene(replace(scene, encounter=Encounter(), ended=fight, pending=pending))


def resume(table: Table) -> None:
    with table.still():
        scene = table.scenes.whole
        if scene.encounter.fighters or not scene.ended.fighters:
            raise OutOfDateError("There is no ended fight to bring back.")
        table.set_scene(replace(scene, encounter=scene.ended, ended=Encounter()))


def _fresh(table: Table) -> Encounter:
    return Encounter(first_roll=table.journal.next_id())


def _names(sheet: str, copies: int, fight: Encounter, sheets: Sequence[str]) -> list[str]:
    if copies == 1 and all(each.sheet != sheet for each in fight.fighters):
        return [sheet]
    taken = {name.casefold() for name in (*sheets, *(each.name for each in fight.fighters))}
    names = (f"{sheet[: LONGEST_NAME - 4]} {n}" for n in count(2 if fight.fighter(sheet) else 1))
    return list(islice((name for name in names if name.casefold() not in taken), copies))


def _fight(table: Table, game_master: bool) -> Encounter:
    if not (fight := table.scenes.seen(game_master).encounter).fighters:
        raise OutOfDateError(NO_FIGHT)
    return fight


def _fighter(table: Table, typed: str) -> Fighter:
    fight = _fight(table, True)
    if found := fight.fighter(table.sheets.now().spelling(one_line(typed), True, fight.fighters)):
        return found
    raise NotFoundError(str(unknown("fighter", typed, [each.name for each in fight.fighters])))


def _out(table: Table) -> set[str]:
    return table.scenes.whole.bearing(table.scenes.menu(game_master=True).out)


def _set(table: Table, fight: Encounter) -> None:
    table.set_scene(replace(table.scenes.whole, encounter=fight))
