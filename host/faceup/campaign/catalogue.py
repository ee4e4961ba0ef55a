"""`ids.json`, a stored format: the id of each campaign in the folder, and of its characters.

A move is noted first, and then is one rename of the campaign's file. All else follows from those
two, whenever the catalogue is next opened, so a kill or a full disk can come at any point.
"""

import hashlib
import json
import sqlite3
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from pydantic import BaseModel, TypeAdapter

from faceup.campaign.folder import Folder, bytes_of, refuse_newer, rename, text_of
from faceup.campaign.migration import converted
from faceup.campaign.roster import Member, unique
from faceup.campaign.toml_text import Document
from faceup.errors import DamagedError, FaceupError, MistakesError, NewerDataError, StorageError
from faceup.files import replace_text

VERSION = 1


class Listing(BaseModel):
    file: str  # within the folder; empty once another campaign has taken the place of a lost file
    former: str = ""  # where it was, until its earlier texts and the choice of it have followed
    digest: str = ""  # by which it is known again after a file manager has renamed it
    converted: bool = False
    changed_to: str = ""  # the stamp of the text that took the place of NAME.old
    members: dict[str, Member] = {}


_LISTINGS = TypeAdapter(dict[str, Listing])


class Catalogue:
    """What can't be written is held in memory. A damaged or newer file is left as it is."""

    def __init__(self, folder: Folder) -> None:
        self._folder, self._path = folder, folder.path / "ids.json"
        self.listings: dict[str, Listing] = {}  # by id; none is ever removed
        self.unsaved, self.trouble = False, ""

    @contextmanager
    def opened(self) -> Iterator[None]:
        """Up to date with the files, and closed to other commands meanwhile."""
        with ExitStack() as stack:
            with suppress(sqlite3.Error):  # a read-only folder needs no lock
                lock = stack.enter_context(closing(sqlite3.connect(self._folder.path / ".lock")))
                lock.execute("BEGIN EXCLUSIVE")
            self.listings, self.trouble = self._read()
            stack.callback(self._catch_up)
            self._catch_up()
            yield

    def id(self, path: Path) -> str:
        """A campaign's place in the folder when it was first seen, as 0.2.0 knew it by that."""
        file = self._file(path)
        return next((k for k, v in self.listings.items() if v.file == file), "") or self.add(path)

    def add(self, path: Path, converted: bool = False) -> str:
        id = unique(self._file(path.with_suffix("")), self.listings)
        self.listings[id] = Listing(file=self._claim(path), converted=converted)
        return id

    def chosen(self) -> Path | None:
        if not (path := self._folder.chosen()):
            return None
        file = next((v.file for v in self.listings.values() if v.former == path.name), path.name)
        return None if "/" in file else self._folder.path / file

    def text(self, path: Path, suffix: str = "") -> str:
        """As TOML, whether or not the file has been converted yet."""
        text = text_of(path.with_suffix(suffix or path.suffix))
        listings = list(self._read()[0].values())
        done = (self._folder.path / each.file for each in listings if each.converted)
        return text if path in done else converted(text)

    def move(self, path: Path, to: Path) -> str:
        self.finish_moves()
        listing = self.listings[self.id(path)]
        listing.former, listing.file = listing.file, self._claim(to)
        self.write()
        rename(path, to)
        return to.stem

    def finish_moves(self) -> None:
        for listing in (each for each in self.listings.values() if each.former):
            old, new = self._folder.path / listing.former, self._folder.path / listing.file
            with suppress(DamagedError):
                if self._folder.chosen() == old:
                    self._folder.choose(self.chosen())
            for suffix in (".old", ".good"):
                if old.with_suffix(suffix).exists():
                    rename(old.with_suffix(suffix), new.with_suffix(suffix))
            listing.former = ""

    def write(self) -> None:
        if self.trouble:
            raise StorageError(self.trouble)
        self.unsaved, listings = True, _LISTINGS.dump_python(self.listings, exclude_defaults=True)
        text = json.dumps({"version": VERSION, "campaigns": listings}) + "\n"
        if listings and text.encode() != bytes_of(self._path, -1):
            replace_text(self._path, text)
        self.unsaved = False

    def _read(self) -> tuple[dict[str, Listing], str]:
        """The listings, and what is wrong with their file."""
        try:
            if (stored := json.loads(self._path.read_bytes()))["version"] > VERSION:
                return self.listings, str(NewerDataError(self._path))
            listings = _LISTINGS.validate_python(stored["campaigns"])
            return self.listings if self.unsaved else listings, ""
        except (FileNotFoundError, NotADirectoryError):
            return self.listings, ""
        except (OSError, ValueError, LookupError, TypeError, RecursionError):
            return self.listings, f"Can't read {self._path}. Put back a backup, or move it away."

    def _catch_up(self) -> None:
        paths = [*self._folder.files(), *Folder(self._folder.path / "deleted").files()]
        digests = {self._file(path): _digest(path) for path in paths}
        for listing in (each for each in self.listings.values() if each.file not in digests):
            unlisted = digests.keys() - {each.file for each in self.listings.values()}
            same = [file for file in unlisted if digests[file] == listing.digest]
            if listing.former in unlisted:  # its move did not happen
                listing.file, listing.former = listing.former, ""
            elif listing.file and len(same) == 1:
                listing.file, listing.former = same[0], listing.former or listing.file
        with suppress(FaceupError):
            self.finish_moves()
        for path in paths:
            listing = self.listings[self.id(path)]
            with suppress(FaceupError):
                listing.converted = listing.converted or self._convert(path)
            listing.digest = _digest(path) or listing.digest
        with suppress(StorageError):
            self.write()

    def _convert(self, path: Path) -> bool:
        """With its earlier texts. One that still can't be read is left as it is."""
        sound = False
        for each in filter(
            Path.exists, (path.with_suffix(".old"), path.with_suffix(".good"), path)
        ):
            refuse_newer(text := text_of(each), each.name)
            with suppress(MistakesError):
                if (new := converted(text)) != text:
                    Document(new).values()
                    kept = f"originals/{each.stem}-{_digest(each)}{each.suffix}"
                    replace_text(self._folder.path / kept, bytes_of(each))
                    replace_text(each, new)
                sound = each == path
        return sound

    def _claim(self, path: Path) -> str:
        for listing in self.listings.values():
            if listing.file == self._file(path):
                listing.file = listing.former = ""
        return self._file(path)

    def _file(self, path: Path) -> str:
        return path.relative_to(self._folder.path).as_posix()


def _digest(path: Path) -> str:
    return hashlib.sha256(data).hexdigest()[:12] if (data := bytes_of(path)) else ""
