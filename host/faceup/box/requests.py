"""Carries out one box's requests, and keeps the documents that the box should hold."""

import logging

from faceup.box import documents
from faceup.box.documents import Document
from faceup.box.menu import BoxMenu
from faceup.box.shown_roll import RollChooser
from faceup.box.table_access import Summary, TableAccess
from faceup.errors import FaceupError

log = logging.getLogger(__name__)


class Requests:
    """Serves one run of one box, from the box's start to its next."""

    def __init__(self, table: TableAccess, name: str, boot: str) -> None:
        self.name, self.boot = name, boot
        self._table = table
        self._menu = BoxMenu(table.menu())
        self._chooser = RollChooser(table)
        self._odds: Document | None = None
        self._undoable: Summary | None = None
        self._request = 0
        self._refusal = ""

    def documents(self, now: float) -> dict[str, Document]:
        self._chooser.tick(now)
        answered = f"{self.boot}.{self._request}" if self._request else ""
        shown, name = self._chooser.shown, self._menu.name
        table = documents.table(
            answered, self._refusal, shown, self._undoable, name, self._table.unasked()
        )
        odds = {"odds": self._odds} if self._odds else {}
        return {"menu": self._menu.document, **odds, "table": table}

    def look_again(self, shared: bool) -> None:
        """Catch up with what changes without notice: the campaign's file, and the other boxes."""
        if (menu := self._table.menu()) != self._menu.source:
            self._menu = BoxMenu(menu)
        self._chooser.shared = shared
        self._find_undoable()

    def hear(self, rolls: list[Summary], now: float) -> None:
        for roll in rolls:
            self._chooser.changed(roll, now)
        if rolls:
            self._find_undoable()

    def preview(self, stamp: str, places: str) -> None:
        try:
            pick = self._menu.read(stamp, places)
        except FaceupError:
            return  # the box is about to get the present menu
        if pick.player != self._chooser.player:
            self._chooser.player = pick.player
            self._find_undoable()
        try:
            preview = self._table.preview(pick.check, pick.who)
            self._odds = documents.odds(f"{stamp} {places}", *preview)
        except FaceupError as error:
            self._odds = documents.problem(f"{stamp} {places}", str(error))

    def answer(self, number: int, verb: str, arguments: list[str], now: float) -> None:
        """Carry a request out, unless it is a repeat."""
        if number <= self._request:
            return
        self._request, self._refusal = number, ""
        try:
            self._chooser.adopt(
                self._carry_out(verb, arguments), now, asked=verb in ("roll", "take")
            )
        except FaceupError as error:
            log.warning("Refused a request from box %s: %s", self.name, error)
            self._refusal = str(error)

    def _carry_out(self, verb: str, arguments: list[str]) -> Summary:
        match verb, arguments:
            case "roll", [stamp, places, *_]:
                return self._roll(stamp, places)
            case "take", [stamp, places, throw, *_]:
                return self._roll(stamp, places, _number(throw))
            case "choose", [roll, revision, index, *_]:
                return self._choose(_number(roll), _number(revision), _number(index))
            case "undo", [roll, *_]:
                return self._table.undo(_number(roll), self._undoer)
        raise _unknown()

    def _roll(self, stamp: str, places: str, throw: int | None = None) -> Summary:
        key = f"box:{self.name}:{self.boot}.{self._request}"
        # The roll may have been made before a restart, from a menu that has since changed.
        if earlier := self._table.earlier(key):
            return earlier
        pick = self._menu.read(stamp, places)
        return self._table.request(pick.check, key, pick.who, throw)

    def _choose(self, number: int, revision: int, index: int) -> Summary:
        shown = self._chooser.shown
        if not shown or (shown.roll.id, shown.roll.revision) != (number, revision):
            raise FaceupError("That roll has moved on.")
        if index >= len(shown.roll.choices):
            raise FaceupError("That roll has no such choice.")
        return self._table.choose(number, revision, shown.roll.choices[index].key)

    @property
    def _undoer(self) -> str | None:
        """Where each player has a box, it undoes that player's rolls only."""
        return None if self._chooser.shared else self._chooser.player or None

    def _find_undoable(self) -> None:
        self._undoable = self._table.undoable(self._undoer)


def _number(word: str) -> int:
    if not word.isdigit() or len(word) > 15:
        raise _unknown()
    return int(word)


def _unknown() -> FaceupError:
    return FaceupError("This faceup does not know that request.")
