"""Keeps play going when the journal can't be written, and catches up once it can."""

import logging
import threading
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from faceup.errors import DamagedError, StorageError
from faceup.journal.fairness import Tally
from faceup.journal.journal import Journal
from faceup.table.records import Search
from faceup.table.roll import Roll
from faceup.table.throws import Layout, Throw

MOST_UNSAVED = 20_000  # revisions
MOST_UNSAVED_PHOTOS = 30
UNSAVED = "Rolls are not being saved, and will be gone when faceup stops."

T = TypeVar("T")
log = logging.getLogger(__name__)


class BufferedJournal:
    """The journal on disk, behind one in memory that holds whatever the disk has refused."""

    def __init__(self, path: Path) -> None:
        self.trouble = ""
        self._lock = threading.RLock()
        self._memory = Journal()
        self._unsaved: list[Roll] = []
        self._photos: dict[str, bytes] = {}
        self._layout: Layout | None = None  # until it is saved
        self._throws: dict[int, Throw] = {}  # likewise
        self._disk: Journal | None = None
        self._next_id = 1
        try:
            self._disk = Journal(path)
            self._next_id = self._disk.next_id()
            self._disk.still_open(), self._disk.newest(Search(50, game_master=True))
            self._disk.layout(), self._disk.throws(1)
        except StorageError as error:
            self._abandon(error)

    def append(self, rolls: Sequence[Roll], photos: Mapping[str, bytes]) -> None:
        with self._lock:
            if not self._save([*self._unsaved, *rolls], {**self._photos, **photos}):
                if len(self._unsaved) >= MOST_UNSAVED:
                    raise StorageError(f"{self.trouble} No more fit in memory.")
                self._memory.append(rolls, {})
                self._unsaved += rolls
                self._photos = dict([*self._photos.items(), *photos.items()][-MOST_UNSAVED_PHOTOS:])
            self._next_id = max(self._next_id, *(roll.id + 1 for roll in rolls))

    def catch_up(self) -> None:
        with self._lock:
            if self._unsaved:
                self._save(self._unsaved, self._photos)
            self._save_tray()

    def keep_tray(self, layout: Layout, throws: Sequence[Throw]) -> None:
        with self._lock:
            unsaved = self._throws | {throw.id: throw for throw in throws}
            self._layout, self._throws = layout, dict([*unsaved.items()][-MOST_UNSAVED:])
            self._save_tray()

    def layout(self) -> Layout | None:
        return self._layout or self._both(Journal.layout)[-1]

    def throws(self, limit: int) -> list[Throw]:
        with self._lock:
            stored = self._both(lambda journal: journal.throws(limit))[-1]
            every = {throw.id: throw for throw in stored} | self._throws
        return sorted(every.values(), key=lambda throw: -throw.id)[:limit]

    def holders(self, dice: Collection[str]) -> dict[str, int]:
        with self._lock:
            fresh, *stored = self._both(lambda journal: journal.holders(dice))
            superseded = {roll.id for roll in self._unsaved}
        older = (pair for part in stored for pair in part.items())
        return {die: roll for die, roll in older if roll not in superseded} | fresh

    def next_id(self) -> int:
        return self._next_id

    def roll(self, number: int) -> Roll | None:
        return next(filter(None, self._both(lambda journal: journal.roll(number))), None)

    def keyed(self, key: str) -> Roll | None:
        return next(filter(None, self._both(lambda journal: journal.keyed(key))), None)

    def revisions(self, number: int) -> list[Roll]:
        parts = self._both(lambda journal: journal.revisions(number))
        return [roll for part in reversed(parts) for roll in part]

    def still_open(self) -> list[Roll]:
        return self._merged(Journal.still_open)

    def newest(self, search: Search) -> list[Roll]:
        return self._merged(lambda journal: journal.newest(search))[::-1][: search.limit]

    def last_resolved(self, who: str | None) -> Roll | None:
        found = filter(None, self._both(lambda journal: journal.last_resolved(who)))
        return max(found, key=lambda roll: (roll.resolved, roll.id), default=None)

    def people(self) -> list[str]:
        names = {name for part in self._both(Journal.people) for name in part}
        return sorted(names, key=str.casefold)

    def results(self, game_master: bool) -> list[str]:
        parts = self._both(lambda journal: journal.results(game_master))
        return sorted({result for part in parts for result in part})

    def tallies(self) -> list[Tally]:
        return self._both(Journal.tallies)[-1]

    def photo(self, name: str) -> bytes | None:
        return self._photos.get(name) or self._both(lambda journal: journal.photo(name))[-1]

    def forget_photos(self, before: float) -> None:
        with suppress(StorageError):  # they will go another time
            self._both(lambda journal: journal.forget_photos(before))

    def close(self) -> None:
        self.catch_up()
        self._both(Journal.close)

    def _save(self, rolls: Sequence[Roll], photos: Mapping[str, bytes]) -> bool:
        if not self._disk:
            return False
        try:
            self._disk.append(rolls, photos)
        except DamagedError as error:
            self._abandon(error)
            return False
        except StorageError as error:
            self._complain(f"{error} {UNSAVED} They are saved as soon as that is put right.")
            return False
        if self._unsaved:
            log.warning("The journal can be written again, and has every roll.")
            self._memory.close()
            self._memory, self._unsaved, self._photos = Journal(), [], {}
        self.trouble = ""
        return True

    def _save_tray(self) -> None:
        if self._disk and self._layout:
            with suppress(StorageError):  # the next roll will meet the same trouble, and name it
                self._disk.keep_tray(self._layout, list(self._throws.values()))
                self._layout, self._throws = None, {}

    def _both(self, read: Callable[[Journal], T]) -> list[T]:
        """Memory's answer, and then the disk's if it has one."""
        with self._lock:
            answers = [read(self._memory)]
            try:
                answers += [read(self._disk)] if self._disk else []
            except DamagedError as error:
                self._abandon(error)
            return answers

    def _merged(self, read: Callable[[Journal], list[Roll]]) -> list[Roll]:
        with self._lock:
            fresh, *stored = self._both(read)
            superseded = {roll.id for roll in self._unsaved}
        older = [roll for part in stored for roll in part if roll.id not in superseded]
        return sorted(fresh + older, key=lambda roll: roll.id)

    def _abandon(self, error: StorageError) -> None:
        """Writing to a damaged file could spoil what might still be saved from it."""
        self._disk = None
        self._complain(f"{error} It is left as it is. {UNSAVED} Mend it, or move it away.")

    def _complain(self, trouble: str) -> None:
        if trouble != self.trouble:
            log.error("%s", trouble)
        self.trouble = trouble
