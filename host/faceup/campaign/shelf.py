"""A data folder's campaigns: the table's `Sheets`, and what pages and commands do to them."""

import json
import threading
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from faceup.campaign.asking import CAMPAIGN
from faceup.campaign.campaign import Campaign, read, refuse_newer
from faceup.campaign.folder import Folder, stamp_of, text_of
from faceup.campaign.names import EVERYONE, folded
from faceup.campaign.source import MistakeError
from faceup.campaign.view import SAVED
from faceup.campaign.watching import Watch
from faceup.dice.standard import DiceSet
from faceup.engine import OwnSets
from faceup.errors import FaceupError
from faceup.files import replace_text, verbatim
from faceup.table.calls import Call, Hidden, Menu
from faceup.words import quote, tidy

EXAMPLES = Folder(Path(__file__).parent / "examples")
NONE_IN_USE = "No campaign is in use. Start one on the game master's page, or with faceup campaign."


class NoOwnDice:
    def names(self) -> Sequence[str]:
        return ()

    def defaults(self) -> Sequence[str]:
        return ()

    def stands_for(self, name: str) -> DiceSet:
        raise KeyError(name)


class Shelf:
    def __init__(self, data: Path, dice: OwnSets | None = None) -> None:
        """`dice` are the user's own, which a campaign may name."""
        self.folder, self._dice = Folder(data / "campaigns"), dice or NoOwnDice()
        self._watch = Watch(self.folder, self._dice)
        self._lock = threading.RLock()

    def in_use(self) -> Campaign | None:
        with self._lock:
            self._watch.refresh()
            return self._watch.campaign

    def calls(self, check: str, who: str, game_master: bool) -> Sequence[Call]:
        if campaign := self.in_use():
            return campaign.calls(check, who, game_master)
        if tidy(check, "check").partition(" ")[0] in (CAMPAIGN, SAVED) or folded(who) == EVERYONE:
            troubles = self.troubles() if game_master else []
            raise FaceupError(troubles[0] if troubles else NONE_IN_USE)
        return [Call(check, who)]

    def menu(self, game_master: bool) -> Menu:
        return campaign.menu(game_master) if (campaign := self.in_use()) else Menu()

    def troubles(self) -> Sequence[str]:
        with self._lock:
            self._watch.refresh()
            return [self._watch.trouble] if self._watch.trouble else []

    def describe(self) -> dict[str, Any]:
        with self._lock:
            troubles = self.troubles()
            return {
                "names": self.folder.names(),
                "in_use": self._watch.path and self._watch.path.stem,
                "examples": EXAMPLES.names(),
                "troubles": troubles,
            }

    def example(self, name: str) -> str:
        return text_of(EXAMPLES.find(name))

    def text(self, name: str) -> str:
        return text_of(self.folder.find(name))

    def stamp(self, name: str) -> str:
        """Empty for a campaign that is not there yet."""
        return stamp_of(self.folder.place(name))

    def vetted(self, path: Path) -> Campaign:
        return read(text_of(path), path.name, self._dice)

    def save(self, name: str, text: str, stamp: str | None = None) -> None:
        """With the `stamp` from when the text was fetched, nobody else's edit is overwritten."""
        with self._lock:
            path = self.folder.place(name)
            text = verbatim(text.encode(errors="replace")) + "\n"
            read(text, path.name, self._dice)
            if stamp == "" and path.exists():
                raise FaceupError(f"There is a campaign called {quote(path.stem)} already.")
            if stamp is not None and stamp != stamp_of(path):
                raise FaceupError(
                    f"{path.name} has changed since you opened it. "
                    "Copy your changes, and open it again."
                )
            if path.exists():
                if (before := text_of(path)) == text:
                    return
                refuse_newer(before, path.name)
                replace_text(path.with_suffix(".old"), before)
            replace_text(path, text)
            self._watch.refresh()

    def use(self, name: str | None) -> None:
        with self._lock:
            path = None if name is None else self.folder.find(name)
            if path:
                self.vetted(path)
            self.folder.choose(path)
            self._watch.refresh()

    def remember(self, title: str, check: str, who: str = "", hidden: Hidden = False) -> None:
        """Adds a saved check to the end of the file in use."""
        values = {"name": title, "check": check, "who": who, "hidden": hidden}
        lines = [
            f"{key} = {json.dumps(value, ensure_ascii=False)}\n"
            for key, value in values.items()
            if value or key == "name"
        ]
        with self._lock:
            self._watch.refresh()
            if not (path := self._watch.path):
                raise FaceupError(NONE_IN_USE)
            stamp = stamp_of(path)
            self.vetted(path)
            try:
                self.save(path.stem, f"{text_of(path)}\n[[saved]]\n{''.join(lines)}", stamp)
            except MistakeError as error:  # the line that it names was never written
                raise FaceupError(str(error.cause)) from error
