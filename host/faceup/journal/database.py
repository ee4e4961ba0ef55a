"""The journal's SQLite file, and a copy in memory that takes its place while its disk fails.

A disk that is unplugged or damaged can no longer be copied, so the copy always has what play needs.
It gets the rest when the failure comes, if that can still be read.
"""

import logging
import os
import sqlite3
import threading
from collections import deque
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import Any

from faceup.errors import DamagedError, FaceupError, StorageError
from faceup.journal import file

Change = Sequence[tuple[str, Sequence[object]]]  # statements that are kept together or not at all

RECENT = 100  # rolls and throws that are always in memory, beside the open rolls
MOST_UNSAVED, MOST_UNSAVED_PHOTOS = 20_000, 30
CHANGES_AT_ONCE = 50
UNSAVED = "Rolls are not being saved, and will be gone when faceup stops."
_IN_PLAY = """IN (
    SELECT id FROM rolls WHERE id > (SELECT max(id) FROM rolls) - :recent
    UNION SELECT id FROM rolls WHERE result = 'open'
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
LAST_IDS = "SELECT " + ", ".join(
    f"(SELECT max(id) FROM {t})" for t in ("rolls", "throws", "states")
)

log = logging.getLogger(__name__)


class Database:
    def __init__(self, path: Path | None) -> None:
        """Without a path, nothing outlasts the program."""
        self.trouble = ""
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
        with self._lock, suppress(sqlite3.Error):
            if not (rows := self.rows(query, name)) and self._disk:
                rows = self._disk.execute(query, (name,)).fetchall()
            return rows[0][0] if rows else None
        return None

    def write(self, change: Change, photos: Sequence[tuple[str, float, bytes]] = ()) -> None:
        inserts = [("INSERT INTO photos VALUES (?, ?, ?)", each) for each in photos]
        with self._lock:
            if self._disk and not self.trouble:
                try:
                    self._apply(self._disk, [*change, *inserts])
                except StorageError as error:
                    self._fail(error)
            if len(self._unsaved) >= MOST_UNSAVED:
                raise StorageError(f"{self.trouble} No more fit in memory.")
            if self._disk and not self.trouble:
                self._apply(self._memory, change)
            else:
                old = "DELETE FROM photos WHERE rowid <= (SELECT max(rowid) FROM photos) - ?"
                self._apply(self._memory, [*change, *inserts, (old, [MOST_UNSAVED_PHOTOS])])
                self._unsaved.extend([change] if self._path else [])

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

    def _catch_up(self) -> bool:
        """Whether more is waiting."""
        if not self._path or (self._damaged and not self._moved()):
            return False
        if not self.trouble and self._moved():
            self._fail(StorageError(f"The journal {self._path} was moved or deleted."))
        if not self.trouble:
            if self._memory.total_changes > self._copied_at + 20 * RECENT:
                self._copy(NEEDED)
            return False
        # Afresh, as its disk may have been unplugged.
        self._close_disk()
        self._damaged, self._inode = False, None
        with file.named_errors(self._path):
            self._disk, self._inode = (disk := file.opened(self._path)), self._path.stat()
            if not any(ids := disk.execute(LAST_IDS).fetchone()):
                self._memory.backup(disk)
                self._unsaved.clear()
            elif ids != self._saved_ids:  # two rolls would have one id
                self._close_disk()
                self._complain(f"{self._path} is not the journal that faceup began with. {UNSAVED}")
                return False
            oldest = list(islice(self._unsaved, CHANGES_AT_ONCE))
            self._apply(disk, [statement for change in oldest for statement in change])
            for _ in oldest:
                self._unsaved.popleft()
            self._saved_ids = disk.execute(LAST_IDS).fetchone()
            if self._unsaved:
                return True
            photos = self._memory.execute("SELECT * FROM photos")
            self._apply(disk, [("REPLACE INTO photos VALUES (?, ?, ?)", row) for row in photos])
        self._copy(NEEDED)
        self.trouble = ""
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
        cure = "They are saved as soon as that is put right."
        if self._damaged:
            cure = "The file is left as it is. Move it away, and they go into a new one."
        self._complain(f"{error} {UNSAVED} {cure}")

    def _copy(self, tables: Mapping[str, str]) -> None:
        """From the disk to memory. SQLite's own backup would take every photo too."""
        if not self._disk:
            return
        with file.named_errors(self._path), file.in_memory() as memory:
            disk = file.up_to_date(self._disk)
            for table, wanted in tables.items():
                rows = disk.execute(f"SELECT * FROM {table} WHERE {wanted}", {"recent": RECENT})
                places = ", ".join("?" * len(rows.description))
                memory.executemany(f"INSERT INTO {table} VALUES ({places})", rows)
        self._memory.close()
        self._memory, self._copied_at = memory, memory.total_changes

    def _apply(self, db: sqlite3.Connection, change: Change) -> None:
        with file.named_errors(self._path), db:
            for statement, values in change:
                db.execute(statement, values)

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

    def _complain(self, trouble: str) -> None:
        if trouble != self.trouble:
            log.error("%s", trouble)
        self.trouble = trouble
