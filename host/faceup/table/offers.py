"""The checks that a throw is likeliest to have been meant for."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from faceup.dice.standard import TENS
from faceup.fight.scene import Pending
from faceup.table.characters import request_of, steps_for
from faceup.table.records import Search
from faceup.table.request import Request
from faceup.table.roll import Roll
from faceup.table.secrecy import Rights
from faceup.table.table import Table
from faceup.table.throws import Throw
from faceup.table.views import title_of

RECENT, MOST_SAVED, MOST_OFFERS = 30, 30, 6


@dataclass(frozen=True)
class Offer:
    check: str
    who: str
    title: str
    step: tuple[int, int] | None = None  # its roll and index, where it is a step on offer


def offers(table: Table, throw: Throw, rights: Rights) -> list[Offer]:
    """Those that this person may ask for, and that want just these dice."""
    found: dict[tuple[str, str], Offer] = {}
    for pending in fitting_steps(table, throw, rights, steps_for(table, rights))[
        : MOST_OFFERS // 2
    ]:
        step, place = pending.step, (pending.roll, pending.index)
        found[str(place), ""] = Offer(step.check, step.who, step.label, place)
    for check, who in dict.fromkeys(_candidates(table, throw, rights)):
        if roll := table.fitting(Request(check, who, rights=rights, throw=throw.id)):
            title = title_of(roll.check, roll.titles, roll.opponent)
            found.setdefault((roll.who, title), Offer(check, roll.who, title))
        if len(found) == MOST_OFFERS:
            break
    return list(found.values())


def fitting_steps(
    table: Table, throw: Throw, rights: Rights, steps: Sequence[Pending]
) -> list[Pending]:
    rolled = ((each, request_of(table, each, rights)) for each in steps if each.step.check)
    return [p for p, asked in rolled if table.fitting(replace(asked, source=None, throw=throw.id))]


def recent(table: Table, who: str | None = None) -> Iterator[tuple[str, Roll]]:
    """Open rolls that might be wanted again, newest first, each with the words to ask for it."""
    for roll in table.journal.newest(Search(RECENT, who=who)):
        alone = roll.group is None and roll.follows is None
        if roll.asked and not roll.hidden and alone and roll.state != "void":
            # A label says what one roll was for, and would be untrue of the next.
            words, _, label = roll.asked.rpartition("#")
            yield words if words and label.strip() == roll.check.label else roll.asked, roll


def _candidates(table: Table, throw: Throw, rights: Rights) -> Iterator[tuple[str, str]]:
    """The checks of whoever's turn it is, recent checks, saved ones, and the dice's plain sum."""
    scene = table.scenes.seen(rights.game_master)
    for likely in table.sheets.now().likely(rights.game_master, scene)[: MOST_OFFERS // 2]:
        yield likely.check, likely.who
    for words, roll in recent(table, rights.player):
        yield words, roll.who
    for saved in table.scenes.menu(rights.game_master).saved[:MOST_SAVED]:
        yield saved.check, saved.who
    shapes = Counter(die.shape for die in throw.dice)
    shapes["d10"] -= shapes[TENS.shape]  # each is a d100's units
    if None not in shapes:
        yield "+".join(f"{times}{shape}" for shape, times in (+shapes).items()), ""
