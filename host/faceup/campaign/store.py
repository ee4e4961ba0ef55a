"""A data folder's campaigns: follows the one in use as it is edited, and saves changes to any."""

import json
import threading
import time
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from faceup.campaign.folder import Folder, refuse_larger, refuse_newer, stamp_of, text_of
from faceup.campaign.menu import SAVED, Hidden
from faceup.campaign.names import slug
from faceup.campaign.plain import NONE_IN_USE, Play
from faceup.campaign.roster import Roster
from faceup.engine.notation import OwnDice
from faceup.engine.registry import games, installed
from faceup.errors import FaceupError, MistakesError, OutOfDateError
from faceup.files import replace_text, verbatim
from faceup.words import quote, unknown

if TYPE_CHECKING:
    from faceup.campaign.campaign import Campaign

# Some disks keep times to two seconds, so a fresh file may change again and look the same.
SETTLED = 3.0
BLANK = """\
# A campaign holds your players' names, and the checks that you save. Text goes in quotes.

version = 1
game = {game}
title = "Our campaign"

[[character]]
name = "First player"

# Saved checks are one tap on the page and the box.
[[saved]]
name = "Coin toss"
check = "d2"
"""


def read(text: str, name: str, own_dice: OwnDice | None = None) -> "Campaign":
    """`name` is what a message calls the file."""
    from faceup.campaign.campaign import Campaign  # a roll with no campaign starts faster without

    refuse_larger(len(text.encode(errors="replace")), name)
    refuse_newer(text, name)
    return Campaign(text, name, own_dice)


def example_of(name: str) -> tuple[str, str]:
    """The name and text of a campaign to start from: a game's example, or else a blank one."""
    for game in games():
        stem = game.example.stem if game.example else game.name
        if slug(name) in (stem, game.name, slug(game.title)):
            blank = BLANK.format(game=json.dumps(game.title, ensure_ascii=False))
            return stem, text_of(game.example) if game.example else blank
    raise unknown("example", name, [g.example.stem if g.example else g.name for g in games()])


class CampaignStore:
    """While the file in use has a mistake, its last good text stays in use."""

    def __init__(self, data: Path, own_dice: OwnDice | None = None) -> None:
        self.own_dice = own_dice
        self.folder = Folder(data / "campaigns")
        self.deleted = Folder(self.folder.path / "deleted")
        self._lock = threading.RLock()
        self._seen: object = None
        self._path: Path | None = None
        self._campaign: Campaign | None = None
        self._text: str | None = None  # what that was read from
        self._trouble = ""

    def in_use(self) -> "Campaign | None":
        with self._lock:
            self._refresh()
            return self._campaign

    def now(self) -> Play:
        """What is played by, with a campaign or without."""
        with self._lock:
            self._refresh()
            play = self._campaign or Play(self.own_dice, trouble=self._trouble)
            play.roster = Roster(self._path.stem if self._path else "")
            return play

    def troubles(self) -> Sequence[str]:
        """Why the campaign's file, or a game, is not in use. For the game master's eyes."""
        with self._lock:
            self._refresh()
            return [*filter(None, [self._trouble]), *installed().troubles]

    def describe(self) -> dict[str, Any]:
        with self._lock:
            troubles = self.troubles()
            return {
                "names": self.folder.names(),
                "deleted": self.deleted.names(),
                "in_use": self._path and self._path.stem,
                "examples": [game.example.stem for game in games() if game.example],
                "blanks": [game.name for game in games() if not game.example],
                "troubles": troubles,
            }

    def file(self, name: str) -> dict[str, str]:
        """A campaign's `name` as it is spelt, its `text`, and the `stamp` to save it with."""
        text = text_of(path := self.folder.find(name))
        return {"name": path.stem, "text": text, "stamp": stamp_of(text)}

    def vetted(self, path: Path) -> "Campaign":
        return read(text_of(path), path.name, self.own_dice)

    def save(self, name: str, text: str, stamp: str | None = None) -> None:
        """With the `stamp` from when the text was fetched, nobody else's edit is overwritten.

        An empty one is for a new campaign.
        """
        with self._lock:
            path = self.folder.place(name)
            text = verbatim(text.encode(errors="replace")) + "\n"
            before = text_of(path) if path.exists() else None
            if stamp == "" and before is not None:
                raise FaceupError(f"There is a campaign called {quote(path.stem)} already.")
            if stamp and before not in (None, text):
                text += _added_since(stamp, before or "", path.name)
            read(text, path.name, self.own_dice)
            if before not in (None, text):
                refuse_newer(before or "", path.name)
                replace_text(path.with_suffix(".old"), before or "")
            if before != text:
                replace_text(path, text)
            self._refresh()

    def forms(self, name: str) -> dict[str, Any]:
        """With the `earlier` text, from before faceup last saved it."""
        from faceup.campaign import forms

        path, dice = self.folder.find(name), self.own_dice.names() if self.own_dice else ()
        old = path.with_suffix(".old")
        sections = list(map(asdict, forms.sections(self.vetted(path), dice)))
        return {"sections": sections, "earlier": text_of(old) if old.exists() else None}

    def fill_in(
        self, name: str, section: str, was: dict[str, Any] | None, new: dict[str, Any] | None
    ) -> str:
        """Changes, adds or deletes one sheet. Gives a note of what else had to change."""
        from faceup.campaign import forms

        with self._lock:
            path = self.folder.find(name)
            vetted = partial(read, name=path.name, own_dice=self.own_dice)
            text, note = forms.filled_in(text_of(path), vetted, section, was, new)
            self.save(path.stem, text)
            return note

    def rename(self, name: str, to: str) -> tuple[str, str]:
        """This and the next two give the campaign's place in the folder, before and after."""
        with self._lock:
            path = self.folder.find(name)
            new = self.folder.place(to, respelling=path)
            if new.exists() and not new.samefile(path):
                raise FaceupError(f"There is a campaign called {quote(new.stem)} already.")
            return self._move(path, new, chosen=new)

    def delete(self, name: str) -> tuple[str, str]:
        with self._lock:
            path = self.folder.find(name)
            return self._move(path, self.deleted.free_place(path.stem), chosen=None)

    def restore(self, name: str) -> tuple[str, str]:
        with self._lock:
            path = self.deleted.find(name)
            return self._move(path, self.folder.free_place(path.stem), chosen=None)

    def _move(self, path: Path, to: Path, chosen: Path | None) -> tuple[str, str]:
        in_use = path == self.folder.chosen()
        self.folder.move(path, to)
        if in_use:
            self.folder.choose(chosen)
        before, after = (each.relative_to(self.folder.path).with_suffix("") for each in (path, to))
        return before.as_posix(), after.as_posix()

    def use(self, name: str | None) -> None:
        with self._lock:
            path = None if name is None else self.folder.find(name)
            if path:
                self.vetted(path)
            self.folder.choose(path)
            self._refresh()

    def remember(self, title: str, check: str, who: str = "", hidden: Hidden = False) -> None:
        """Adds a saved check to the end of the file in use."""
        import tomlkit

        values = {"name": title} | {
            key: value
            for key, value in (("check", check), ("who", who), ("hidden", hidden))
            if value
        }
        with self._lock:
            self._refresh()
            if not (path := self._path):
                raise FaceupError(NONE_IN_USE)
            self.vetted(path)
            text = text_of(path)
            try:
                self.save(path.stem, f"{text}\n{tomlkit.dumps({SAVED: [values]})}", stamp_of(text))
            except MistakesError as error:  # the line that it names was never written
                raise FaceupError(error.mistakes[0][1].partition("': ")[2] or str(error)) from error

    def _refresh(self) -> None:
        seen = self._signs()
        if seen is not None and seen == self._seen:
            return
        self._seen, self._trouble = seen, ""
        try:
            if (path := self.folder.chosen()) != self._path:
                self._path, self._campaign, self._text, self._seen = path, None, None, None
            if path and (text := text_of(path)) != self._text:
                self._campaign, self._text = read(text, path.name, self.own_dice), text
                good = path.with_suffix(".good")
                with suppress(FaceupError):  # play goes on, on a full or read-only disk
                    if not good.exists() or text_of(good) != text:
                        replace_text(good, text)
        except FaceupError as error:
            if self._path and not self._campaign:
                with suppress(FaceupError):
                    text = text_of(self._path.with_suffix(".good"))
                    self._campaign, self._text = read(text, self._path.name, self.own_dice), text
            first, *others = str(error).splitlines()
            more = "faceup campaign check lists the other mistakes. " if others else ""
            after = "The last good campaign stays in use." if self._campaign else "None is in use."
            self._trouble = f"{first} {more}{after}"

    def _signs(self) -> object:
        """What changes with the files, or None where that can't be trusted yet."""
        # The mistake may be dice that the user has yet to declare.
        signs: list[object] = [*self.own_dice.names()] if self._trouble and self.own_dice else []
        for path in filter(None, (self.folder.choice, self._path)):
            try:
                stat = path.stat()
            except OSError:
                signs.append(None)
                continue
            if abs(time.time() - stat.st_mtime) < SETTLED:
                return None
            signs.append((stat.st_mtime_ns, stat.st_ctime_ns, stat.st_size, stat.st_ino))
        return signs


def _added_since(stamp: str, text: str, name: str) -> str:
    """The saved checks that have been put at the end of a file since it had this stamp."""
    length = int(digits) if (digits := stamp.partition("-")[0][:9]).isdecimal() else 0
    added = text[length:]
    if stamp_of(text[:length]) != stamp or (added and not added.startswith("\n[[saved]]")):
        raise OutOfDateError(f"{name} has changed since you opened it.")
    return added
