"""A small journal that takes each change while the real one can't, and gives them back later.

It has the journal's own format, so a later release upgrades it in the same way.
"""

import os
import secrets
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from faceup import data_folder
from faceup.errors import FaceupError, StorageError
from faceup.journal import file
from faceup.journal.file import Change

MOST_PHOTOS_IN_MEMORY = 300


class OtherJournalError(FaceupError):
    """Two different rolls would have one id."""


class Spare:
    """It is in the first folder that takes it, and in memory while none does."""

    def __init__(
        self, journal: Path, start: sqlite3.Connection, whole: Callable[[], sqlite3.Connection]
    ) -> None:
        """It starts with what play needs. `whole` gives the journal in memory, with each change."""
        self._journal, self.db, self._whole = journal, start, whole
        self.path: Path | None = None
        self.written = False
        self.place()

    def place(self) -> None:
        """Call now and then, since a folder may have gone or may have room again."""
        if self.path and not os.path.isfile(self.path):  # noqa: PTH113 (it never raises)
            self._to_memory()
        if not self.path:
            name = f"{self._journal.stem}-spare-{secrets.token_hex(4)}.sqlite"
            self.path = data_folder.keep_anywhere(self._journal.parent, name, self._to_file)

    def write(self, change: Change) -> None:
        self.written = True
        if last := self.path:
            with suppress(StorageError):
                return file.apply(self.db, change, last)
            self._to_memory()
        file.apply(self.db, [*change, file.newest_photos(MOST_PHOTOS_IN_MEMORY)], None)
        if last:
            self.place()
            if self.path:  # or else the last file stays, since it has the earlier rolls
                discard(self._journal, last)
        return None

    def discard(self) -> None:
        self.db.close()
        if self.path:
            discard(self._journal, self.path)

    def _to_memory(self) -> None:
        with closing(self.db):
            try:
                self.db, self.path = file.in_memory(self.db), None
            except sqlite3.Error:  # its own disk is gone too, with the photos
                self.db, self.path = file.in_memory(self._whole()), None

    def _to_file(self, path: Path) -> None:
        with file.named_errors(path), ExitStack() as on_error:
            on_error.callback(discard, self._journal, path)
            db = on_error.enter_context(closing(file.opened_alone(path)))
            self.db.backup(db)
            on_error.pop_all()
        self.db.close()
        self.db = db


def left_behind(journal: Path) -> list[Path]:
    return data_folder.kept_anywhere(journal.parent, f"{journal.stem}-spare-*.sqlite")


def discard(journal: Path, path: Path) -> None:
    for each in (path.with_name(f"{path.name}-journal"), path):
        data_folder.discard(journal.parent, each)


def missing(spare: sqlite3.Connection, rows: Callable[..., list[Any]]) -> Change:
    """What a spare has and the journal lacks. `rows` asks the journal."""

    def new(table: str, key: str) -> Iterator[Any]:
        """The keys of rows that never change, and that the journal does not have."""
        for entry, *values in spare.execute(f"SELECT entry, {key} FROM {table}").fetchall():
            query = f"SELECT entry FROM {table} WHERE ({key}) = ({_places(values)})"
            if not (found := rows(query, *values)):
                yield values[0]
            elif found != [(entry,)]:
                raise OtherJournalError

    def copies(verb: str, table: str, where: str = "TRUE", *values: object) -> Change:
        found = spare.execute(f"SELECT * FROM {table} WHERE {where}", values)
        return [(f"{verb} INTO {table} VALUES ({_places(row)})", row) for row in found]

    change: list[Any] = []
    for roll in dict.fromkeys(new("entries", "roll, revision")):
        change += copies("INSERT OR IGNORE", "entries", "roll = ?", roll)
        change += copies("REPLACE", "rolls", "id = ?", roll)
        for table in ("faces", "ledger"):
            change += [(f"DELETE FROM {table} WHERE roll = ?", [roll])]
            change += copies("REPLACE", table, "roll = ?", roll)
    for state in new("states", "id"):
        change += copies("INSERT", "states", "id = ?", state)
    ((seen,),) = rows("SELECT coalesce(max(event), 0) FROM throws")
    change += copies("REPLACE", "throws", "event > ?", seen)
    if change:
        change += [*copies("REPLACE", "tray"), *copies("INSERT OR IGNORE", "people")]
    return change


def _places(values: Any) -> str:
    return ", ".join("?" * len(values))
