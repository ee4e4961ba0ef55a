"""Gives new rolls their ids. Hidden ones have ids by chance, so that they leave no gap."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count
from secrets import choice

from faceup.table.roll import Roll
from faceup.table.storage import Storage

SECRET_IDS = range(1_000_000_000, 2_000_000_000)  # which fit in 32 bits


def numbered(rolls: Sequence[Roll], journal: Storage) -> list[Roll]:
    """Rolls that were asked for together are a group, whose ids are consecutive.

    The hidden ones among them are a group apart, of which the others say nothing.
    """
    hidden = [roll.hidden is True for roll in rolls]
    first = {
        False: journal.next_id(),
        True: next(_free(sum(hidden), journal)) if any(hidden) else 0,
    }
    new = []
    for at, (roll, serial) in enumerate(zip(rolls, count(journal.next_serial()))):
        start, before = first[hidden[at]], hidden[:at].count(hidden[at])
        group = start if hidden.count(hidden[at]) > 1 else None
        request = replace(roll.request, id=start + before, serial=serial, group=group)
        new.append(replace(roll, request=request))
    return new


def _free(many: int, journal: Storage) -> Iterator[int]:
    starts = (choice(SECRET_IDS) for _ in count())
    return (start for start in starts if not journal.has_any(range(start, start + many)))
