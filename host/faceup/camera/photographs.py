"""A photograph of a throw that was made away from the tray, read for one roll."""

import hashlib
import threading
from collections.abc import Iterator

import cv2

from faceup.arrays import Picture
from faceup.errors import FaceupError, TooOftenError
from faceup.table.records import Search
from faceup.table.roll import PHOTOGRAPHED, Mark, Roll
from faceup.table.secrecy import Rights
from faceup.table.table import Table
from faceup.vision import pictures
from faceup.vision.advice import advise
from faceup.vision.area import Area
from faceup.vision.reading.reader import Reader
from faceup.vision.tracking.identity import likeness
from faceup.vision.tracking.rests import LyingDie, Rest, dice_in

LONGEST_SIDE = 1920
MOST_WAITING = 8
RECENT = 200  # rolls, among whose photographs a copy is looked for
SAME_PLACE, SAME_PATTERN = 0.25, 0.9


class Photographs:
    def __init__(self, table: Table, reader: Reader) -> None:
        self._table, self._reader = table, reader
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
        found = dice_in(picture, self._reader)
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
        for roll in self._table.journal.newest(Search(RECENT, game_master=True)):
            if roll.state != "void":
                yield from (mark for mark in roll.marks if mark.die.startswith(PHOTOGRAPHED))

    def _known(self, die: LyingDie, picture: Picture, earlier: list[Mark]) -> str | None:
        """The id that a die has from another copy of this picture, be that smaller or coarser."""
        (x, y, width), size = die.place, (picture.shape[1], picture.shape[0])
        for mark in earlier:
            near = max(abs(mark.x * size[0] - x), abs(mark.y * size[1] - y)) < SAME_PLACE * width
            if near and (photo := self._table.journal.photo(mark.photo)):
                old = pictures.from_bytes(photo, "An earlier photograph")
                old = cv2.resize(old, size, interpolation=cv2.INTER_AREA)
                # Its outline, and its face.
                if min(likeness(picture, old, x, y, w) for w in (width, width / 2)) > SAME_PATTERN:
                    return mark.die
        return None
