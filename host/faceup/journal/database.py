"""The journal's SQLite file, and a copy in memory that takes its place while its disk fails.

A disk that is unplugged or damaged can no longer be copied, so the copy always has what play needs.
It gets the rest when the failure comes, if that can still be read. Each change then also goes to a
spare journal, from which the next start takes it.
"""

import logging
import os
import sqlite3
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from itertools import islice
from pathlib import Path
from typing import Any

from faceup.errors import DamagedError, FaceupError, StorageError
from faceup.journal import file, spare
from faceup.journal.file import Change
from faceup.table.numbering import SECRET_IDS

RECENT = 100  # rolls and throws that are always in memory, beside the open rolls
MOST_UNSAVED = 20_000
MOST_PHOTOS = 30  # of a journal that has no file
CHANGES_AT_ONCE = 50
UNSAVED = (
    "Rolls are not being saved in any other folder either, and will be gone when faceup stops."
)
OTHER_JOURNAL = (
    "%s has rolls that could not be saved, whose numbers other rolls now have. To see them, put "
    "it in an empty folder as journal.sqlite, and run faceup serve with that folder as --data."
)
_IN_PLAY = f"""IN (
    SELECT id FROM rolls WHERE serial > (SELECT max(serial) FROM rolls) - :recent
    UNION SELECT id FROM rolls WHERE result = 'open'
    UNION SELECT max(id) FROM rolls WHERE id < {SECRET_IDS.start}
)"""
# The rows of each table that play needs. An output has a state for each roll, which it does not.
NEEDED = {
    "rolls": f"id {_IN_PLAY}",
    "entries": f"roll {_IN_PLAY}",
    "faces": f"roll {_IN_PLAY}",
    "ledger": f"roll {_IN_PLAY}",
    "throws": "id > (SELECT max(id) FROM throws) - :recent",
    "states": """id > (SELECT max(id) FROM states) - 5 * :recent
        OR id IN (SELECT max(id) FROM states WHERE name GLOB 'scene *' GROUP BY name)
        OR id = (SELECT max(id) FROM states WHERE name = 'standing')""",
    "people": "TRUE",
    "tray": "TRUE",
}
LAST_IDS = """SELECT
    (SELECT max(serial) FROM rolls), (SELECT max(id) FROM throws), (SELECT max(id) FROM states)"""

log = logging.getLogger(__name__)


class Database:
    def __init__(self, path: Path | None) -> None:
        """Without a path, nothing outlasts the program."""
        self._cause = self._cure = self._told = ""
        self._spare: spare.Spare | None = None  # for as long as there is trouble
        self._path, self._lock = path, threading.RLock()
        self._memory, self._disk = file.in_memory(), None
        self._unsaved: deque[Change] = deque()
        self._damaged, self._inode, self._copied_at = False, None, 0
        self._saved_ids: object = None  # tells this journal from another in its place
        try:
            if path:
                self._disk, self._inode = file.opened(path), path.stat()
                self._copy(NEEDED)
        except StorageError as error:
            self._fail(error)
        for left in spare.left_behind(path) if path else ():
            self._take_back(left)

    @property
    def trouble(self) -> str:
        if not (kept := self._spare):
            return ""
        fate = f"Meanwhile, rolls are kept in {kept.path.parent}." if kept.path else UNSAVED
        return f"{self._cause} {fate} {self._cure}".strip()

    def rows(self, query: str, *values: object) -> list[Any]:
        with self._lock:
            if self._disk and not self.trouble:
                try:
                    with file.named_errors(self._path):
                        return self._disk.execute(query, values).fetchall()
                except StorageError as error:
                    self._fail(error)
            return self._memory.execute(query, values).fetchall()

    def photo(self, name: str) -> bytes | None:
        """Those from before a failure are not copied."""
        query = "SELECT jpeg FROM photos WHERE name = ?"
        with self._lock:
            rows = self.rows(query, name)
            for db in filter(None, [self._spare.db, self._disk] if self._spare else []):
                with suppress(sqlite3.Error):
                    rows = rows or db.execute(query, (name,)).fetchall()
            return rows[0][0] if rows else None

    def write(self, change: Change, photos: Sequence[tuple[str, float, bytes]] = ()) -> None:
        inserts = [("REPLACE INTO photos VALUES (?, ?, ?)", each) for each in photos]
        with self._lock:
            if self._disk and not self.trouble:
                try:
                    self._apply(self._disk, [*change, *inserts])
                except StorageError as error:
                    self._fail(error)
            if len(self._unsaved) >= MOST_UNSAVED:
                raise StorageError(f"{self.trouble} No more fit in memory.")
            if not self._path:
                self._apply(self._memory, [*change, *inserts, file.newest_photos(MOST_PHOTOS)])
                return
            if self._spare:
                self._spare.write([*change, *inserts])
                self._unsaved.append(change)
            self._apply(self._memory, change)

    def catch_up(self) -> None:
        """Call now and then. It lets rolls be made between its writes."""
        more = True
        while more:
            with self._lock:
                try:
                    more = self._catch_up()
                except FaceupError as error:
                    self._fail(error)
                    return

    def close(self) -> None:
        self.catch_up()
        with self._lock:
            self._close_disk()
            if not self._spare:
                return
            if self._spare.written or (self._damaged and self.rows("SELECT 1 FROM rolls LIMIT 1")):
                self._spare.db.close()
            else:
                self._spare.discard()

    def _take_back(self, left: Path) -> None:
        """What an earlier run could not save."""
        assert self._path
        try:
            with file.named_errors(left), closing(file.opened_alone(left)) as db:
                now = file.up_to_date(db)
                change = spare.missing(now, self.rows)
                photos = now.execute("SELECT * FROM photos").fetchall()
        except StorageError as error:
            log.error("%s It may hold rolls that could not be saved, and is left alone.", error)
        except spare.OtherJournalError:
            aside = left.with_stem(left.stem.replace("-spare-", "-other-"))
            with suppress(OSError):
                left = left.rename(aside)
            log.error(OTHER_JOURNAL, left)
        else:
            self.write(change, photos)
            if not self._spare or self._spare.path:
                spare.discard(self._path, left)

    def _catch_up(self) -> bool:
        """Whether more is waiting."""
        if self._spare:
            self._spare.place()
        if not self._path or (self._damaged and not self._moved()):
            return False
        if not self.trouble and self._moved():
            self._fail(StorageError(f"The journal {self._path} was moved or deleted."))
        if not self._spare:
            if self._memory.total_changes > self._copied_at + 20 * RECENT:
                self._copy(NEEDED)
            return False
        # Afresh, as its disk may have been unplugged.
        self._close_disk()
        self._damaged, self._inode = False, None
        with file.named_errors(self._path):
            self._disk, self._inode = (disk := file.opened(self._path)), self._path.stat()
            if not any(ids := disk.execute(LAST_IDS).fetchone()):
                disk.executescript("BEGIN IMMEDIATE; ROLLBACK")  # `backup` would wait for ever
                self._memory.backup(disk)
                self._unsaved.clear()
            elif ids != self._saved_ids:  # two rolls would have one id
                self._close_disk()
                self._complain(f"{self._path} is not the journal that faceup began with.", "")
                return False
            oldest = list(islice(self._unsaved, CHANGES_AT_ONCE))
            self._apply(disk, [statement for change in oldest for statement in change])
            for _ in oldest:
                self._unsaved.popleft()
            self._saved_ids = disk.execute(LAST_IDS).fetchone()
            if self._unsaved:
                return True
            photos = []
            with suppress(sqlite3.Error):  # the spare's disk may be gone
                photos = self._spare.db.execute("SELECT * FROM photos").fetchall()
            self._apply(disk, [("REPLACE INTO photos VALUES (?, ?, ?)", row) for row in photos])
        self._copy(NEEDED)
        self._spare.discard()
        self._spare, self._told = None, ""
        log.warning("The journal can be written again, and no roll is left unsaved.")
        return False

    def _fail(self, error: FaceupError) -> None:
        assert self._path
        if isinstance(error, DamagedError):
            # Writing to a damaged file could spoil what might still be saved from it.
            self._close_disk()
            self._damaged = True
            with suppress(OSError):
                self._inode = self._path.stat()
        elif not self._disk:
            with suppress(FaceupError):
                self._disk = file.opened_to_read(self._path)
        if not self.trouble:
            with suppress(StorageError):
                self._copy(dict.fromkeys(NEEDED, "TRUE"))
            self._saved_ids = self._memory.execute(LAST_IDS).fetchone()
            self._spare = spare.Spare(
                self._path, _copied(self._memory, NEEDED), lambda: self._memory
            )
        cure = "They go into the journal as soon as that is put right."
        if self._damaged:
            cure = "The file is left as it is. Move it away, and they go into a new one."
        self._complain(str(error), cure)

    def _copy(self, tables: Mapping[str, str]) -> None:
        """From the disk to memory. SQLite's own backup would take every photo too."""
        if not self._disk:
            return
        with file.named_errors(self._path):
            memory = _copied(file.up_to_date(self._disk), tables)
        self._memory.close()
        self._memory, self._copied_at = memory, memory.total_changes

    def _apply(self, db: sqlite3.Connection, change: Change) -> None:
        file.apply(db, change, self._path)

    def _moved(self) -> bool:
        """Whether its path has ceased to lead to it. Linux would let it be written all the same."""
        with suppress(OSError):
            return not (
                self._path and self._inode and os.path.samestat(self._inode, self._path.stat())
            )
        return True

    def _close_disk(self) -> None:
        if self._disk:
            if self._moved():  # SQLite would leave its last commits behind, in the log
                with suppress(sqlite3.Error):
                    self._disk.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._disk.close()
        self._disk = None

    def _complain(self, cause: str, cure: str) -> None:
        self._cause, self._cure = cause, cure
        if self.trouble != self._told:
            log.error("%s", self.trouble)
        self._told = self.trouble


def _copied(source: sqlite3.Connection, tables: Mapping[str, str]) -> sqlite3.Connection:
    with file.in_memory() as memory:
        for table, wanted in tables.items():
            rows = source.execute(f"SELECT * FROM {table} WHERE {wanted}", {"recent": RECENT})
            places = ", ".join("?" * len(rows.description))
            memory.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
    return memory
