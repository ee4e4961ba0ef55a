"""A photograph of a throw that was made away from the tray, read for one roll."""

import hashlib
import threading
from collections.abc import Iterator

import cv2

from faceup.arrays import Picture
from faceup.errors import FaceupError, TooOftenError
from faceup.table.rights import Rights
from faceup.table.roll import PHOTOGRAPHED, Mark, Roll
from faceup.table.storage import Search
from faceup.table.table import Table
from faceup.vision import pictures
from faceup.vision.advice import advise
from faceup.vision.area import Area
from faceup.vision.reading.reader import Reader
from faceup.vision.teaching.own_dice_reader import OwnDiceReader
from faceup.vision.tracking.identity import Appearance, near
from faceup.vision.tracking.rests import LyingDie, Rest, dice_in

LONGEST_SIDE = 1920
MOST_WAITING = 8
RECENT = 200  # rolls, among whose photographs a copy is looked for


class Photographs:
    def __init__(self, table: Table, reader: Reader, own_dice: OwnDiceReader) -> None:
        self._table, self._reader, self._own_dice = table, reader, own_dice
        self._waiting = threading.BoundedSemaphore(MOST_WAITING)
        self._reading = threading.Lock()  # a large picture takes much memory

    def use(self, number: int, data: bytes, rights: Rights) -> Roll:
        if not self._waiting.acquire(blocking=False):
            raise TooOftenError(f"{MOST_WAITING} photographs are being read. Try again.")
        try:
            with self._reading:
                return self._table.photographed(number, lambda: self._read(data), rights)
        finally:
            self._waiting.release()

    def _read(self, data: bytes) -> Rest:
        picture = pictures.within_size(pictures.from_bytes(data, "That file"), LONGEST_SIDE)
        found = dice_in(picture, self._reader, self._own_dice.every_set())
        if not found:
            cures = [each.text for each in advise(picture, [], Area.of(picture)) if not each.fine]
            said = "No dice were found in that picture. Take it from above, and from nearer."
            raise FaceupError(" ".join([said, *cures]))
        name, earlier = hashlib.sha256(data).hexdigest()[:16], list(self._recent_marks())
        dice = [
            die.known_as(self._known(die, picture, earlier) or f"{PHOTOGRAPHED}{name}-{at}")
            for at, die in enumerate(found)
        ]
        return Rest(0, picture, dice, dice)

    def _recent_marks(self) -> Iterator[Mark]:
        for record in self._table.journal.newest(Search(RECENT, game_master=True)):
            if (roll := record.roll).state != "void":
                yield from (mark for mark in roll.marks if mark.die.startswith(PHOTOGRAPHED))

    def _known(self, die: LyingDie, picture: Picture, earlier: list[Mark]) -> str | None:
        """The id that a die has from another copy of this picture, be that smaller or coarser."""
        size, looks = (picture.shape[1], picture.shape[0]), Appearance(picture, die.place)
        for mark in earlier:
            there = near(die.place, mark.x * size[0], mark.y * size[1])
            if there and (photo := self._table.journal.photo(mark.photo)):
                old = pictures.from_bytes(photo, "An earlier photograph")
                if looks.is_in(cv2.resize(old, size, interpolation=cv2.INTER_AREA)):
                    return mark.die
        return None
