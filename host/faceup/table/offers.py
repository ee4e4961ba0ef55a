"""The checks that a throw is likeliest to have been meant for."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from faceup.dice.standard import TENS
from faceup.table.records import Search
from faceup.table.request import Request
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


def offers(table: Table, throw: Throw, rights: Rights) -> list[Offer]:
    """Those that this person may ask for, and that want just these dice."""
    found: dict[tuple[str, str], Offer] = {}
    for check, who in dict.fromkeys(_candidates(table, throw, rights)):
        if roll := table.fitting(Request(check, who, rights=rights, throw=throw.id)):
            title = title_of(roll.check, roll.titles, roll.opponent)
            found.setdefault((roll.who, title), Offer(check, roll.who, title))
        if len(found) == MOST_OFFERS:
            break
    return list(found.values())


def _candidates(table: Table, throw: Throw, rights: Rights) -> Iterator[tuple[str, str]]:
    """Recent checks, then saved ones, and last the dice's plain sum."""
    for roll in table.journal.newest(Search(RECENT, who=rights.player)):
        if roll.asked and not roll.hidden and roll.group is None and roll.state != "void":
            # A label says what one roll was for, and would be untrue of the next.
            words, _, label = roll.asked.rpartition("#")
            yield words if words and label.strip() == roll.check.label else roll.asked, roll.who
    for saved in table.sheets.menu(rights.game_master).saved[:MOST_SAVED]:
        yield saved.check, saved.who
    shapes = Counter(die.shape for die in throw.dice)
    shapes["d10"] -= shapes[TENS.shape]  # each is a d100's units
    if None not in shapes:
        yield "+".join(f"{times}{shape}" for shape, times in (+shapes).items()), ""
