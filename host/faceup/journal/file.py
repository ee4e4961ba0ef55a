"""Opens the journal's file, and brings one from an earlier release up to date."""

import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from importlib.resources import files
from pathlib import Path

from faceup.errors import DamagedError, NewerDataError, StorageError
from faceup.words import contained

# What takes a journal to each version from the one before. Entries stay as they were written.
MIGRATIONS = tuple(
    files(__package__).joinpath(name).read_text()
    for name in ("schema.sql", "version-2.sql", "version-3.sql")
)
VERSION = len(MIGRATIONS)
DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
VAGUE = (sqlite3.SQLITE_IOERR, sqlite3.SQLITE_CANTOPEN)

Statement = tuple[str, Sequence[object]]
Change = Sequence[Statement]  # they are kept together or not at all


def in_memory(source: sqlite3.Connection | None = None) -> sqlite3.Connection:
    db = _connect(":memory:")
    if source:
        source.backup(db)
    _migrate(db)
    return db


def opened(path: Path) -> sqlite3.Connection:
    with named_errors(path), ExitStack() as on_error:
        db = on_error.enter_context(closing(_connect(path)))
        if 0 < (version := _version(db, path)) < VERSION:
            _keep_copy(db, path, path.with_stem(f"{path.stem}-version-{version}"))
        db.execute("PRAGMA journal_mode = WAL")
        _sync_each_commit(db)
        _migrate(db)
        on_error.pop_all()
        return db


def opened_alone(path: Path) -> sqlite3.Connection:
    """From its first write until it is closed, no other connection can read it."""
    with named_errors(path), ExitStack() as on_error:
        db = on_error.enter_context(closing(_connect(path)))
        db.execute("PRAGMA locking_mode = EXCLUSIVE")
        _version(db, path)
        _sync_each_commit(db)
        on_error.pop_all()
        return db


def opened_to_read(path: Path) -> sqlite3.Connection:
    """Needs no room on the disk, not even for the index of the write-ahead log."""
    uri, wal = path.absolute().as_uri(), path.with_name(f"{path.name}-wal")
    with named_errors(path), ExitStack() as on_error:
        logged = wal.exists() and wal.stat().st_size
        db = _connect(f"{uri}?mode=rw" if logged else f"{uri}?mode=ro&immutable=1", uri=True)
        on_error.callback(db.close)
        db.execute("PRAGMA locking_mode = EXCLUSIVE")  # which keeps that index in memory
        _version(db, path)
        on_error.pop_all()
        return db


def up_to_date(db: sqlite3.Connection) -> sqlite3.Connection:
    """Of a journal that could not be migrated where it lies, a copy that is."""
    return db if _version(db) == VERSION else in_memory(db)


def apply(db: sqlite3.Connection, change: Change, path: Path | None) -> None:
    with named_errors(path), db:
        for statement, values in change:
            db.execute(statement, values)


def newest_photos(count: int) -> Statement:
    """It deletes the others."""
    return "DELETE FROM photos WHERE rowid <= (SELECT max(rowid) FROM photos) - ?", [count]


@contextmanager
def named_errors(path: Path | None) -> Iterator[None]:
    try:
        yield
    except (sqlite3.Error, OSError) as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        hint = " Its disk may be full, read-only or unplugged." if code in VAGUE else ""
        kind = DamagedError if code in DAMAGE else StorageError
        raise kind(f"The journal {path} can't be used: {error}.{hint}") from error


def _connect(name: Path | str, uri: bool = False) -> sqlite3.Connection:
    db = sqlite3.connect(name, timeout=1, check_same_thread=False, uri=uri)
    # Damaged text then fails as one entry, and not as a whole query.
    db.text_factory = lambda stored: stored.decode(errors="replace")
    return db


def _sync_each_commit(db: sqlite3.Connection) -> None:
    db.execute("PRAGMA synchronous = FULL")
    # Without this, macOS leaves a commit in the drive's cache.
    db.execute("PRAGMA fullfsync = ON")


def _version(db: sqlite3.Connection, path: Path | None = None) -> int:
    (version,) = db.execute("PRAGMA user_version").fetchone()
    if version > VERSION:
        raise NewerDataError(path)
    if version < 1 and db.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise StorageError(f"{path} is some other program's database.")
    return max(int(version), 0)


def _keep_copy(db: sqlite3.Connection, path: Path, copy: Path) -> None:
    """For the release that wrote it, which can't open it once it is migrated."""
    draft, size = copy.with_suffix(".part"), path.stat().st_size
    if shutil.disk_usage(copy.parent).free < size:
        raise StorageError(
            f"{path} is copied before it is upgraded. Free {size // 10**6 + 1} MB for that."
        )
    try:
        with closing(_connect(draft)) as target:
            db.backup(target)
        draft.replace(copy)
    finally:
        draft.unlink(missing_ok=True)


def _migrate(db: sqlite3.Connection) -> None:
    if (version := _version(db)) < VERSION:
        db.create_function("casefold", 1, lambda name: (name or "").casefold())
        db.create_function("contained", 1, lambda name: contained(name or ""))
        steps = "\n".join(MIGRATIONS[version:])
        db.executescript(f"BEGIN; {steps} PRAGMA user_version = {VERSION}; COMMIT;")
