"""A photograph of a throw that was made away from the tray, read for one roll."""

import hashlib
import threading
from functools import lru_cache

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
from faceup.vision.tracking.copies import Patch, also_in, copied
from faceup.vision.tracking.identity import Place
from faceup.vision.tracking.rests import LyingDie, Rest, dice_in

LONGEST_SIDE = 1920
MOST_WAITING = 8
RECENT = 500  # rolls, among whose photos a copy is looked for


class Photographs:
    def __init__(self, table: Table, reader: Reader, own_dice: OwnDiceReader) -> None:
        self._table, self._reader, self._own_dice = table, reader, own_dice
        self._waiting = threading.BoundedSemaphore(MOST_WAITING)
        self._reading = threading.Lock()  # a large picture takes much memory
        self._patches: dict[Mark, Patch] = {}

    def use(self, number: int, data: bytes, rights: Rights) -> Roll:
        if not self._waiting.acquire(blocking=False):
            raise TooOftenError(f"{MOST_WAITING} photographs are being read. Try again.")
        try:
            with self._reading:
                return self._table.photographed(number, lambda: self._read(data), rights)
        finally:
            self._waiting.release()

    def _read(self, data: bytes) -> Rest:
        picture = pictures.within_size(pictures.from_bytes(data, "That file").picture, LONGEST_SIDE)
        found = dice_in(picture, self._reader, self._own_dice.known().at_table())
        if not found:
            cures = [each.text for each in advise(picture, [], Area.of(picture)) if not each.fine]
            said = "No dice were found in that picture. Take it from above, and from nearer."
            raise FaceupError(" ".join([said, *cures]))
        name, known = hashlib.sha256(data).hexdigest()[:16], self._known(found, picture)
        dice = [
            die.known_as(known.get(at, f"{PHOTOGRAPHED}{name}-{at}"))
            for at, die in enumerate(found)
        ]
        return Rest(0, picture, dice, dice)

    def _known(self, dice: list[LyingDie], picture: Picture) -> dict[int, str]:
        """For each die that an earlier photo shows just so, the id of a die that counts there."""
        patches, earlier = [Patch.of(picture, die.place) for die in dice], self._earlier()
        marks, known = list(earlier), dict[int, str]()
        for at, which, axes in copied(patches, list(earlier.values())):
            known[at] = (mark := marks[which]).die
            if len(known) < len(dice) and (old := self._photo(mark.photo)) is not None:
                anchor = _place(mark, old), dice[at].place, axes
                for other, (die, patch) in enumerate(zip(dice, patches, strict=True)):
                    if other not in known and also_in(old, *anchor, die.place, patch):
                        known[other] = mark.die
        return known

    def _earlier(self) -> dict[Mark, Patch]:
        """Of each die that a camera saw for a recent roll."""
        rolls = (each.roll for each in self._table.journal.newest(Search(RECENT, game_master=True)))
        photo, kept, self._patches = lru_cache(1)(self._photo), self._patches, {}
        for mark in (mark for roll in rolls if roll.state != "void" for mark in roll.marks):
            if mark in kept:
                self._patches[mark] = kept[mark]
            elif (old := photo(mark.photo)) is not None:
                self._patches[mark] = Patch.of(old, _place(mark, old))
        return self._patches

    def _photo(self, name: str) -> Picture | None:
        jpeg = self._table.journal.photo(name)
        return pictures.from_bytes(jpeg, "An earlier photo").picture if jpeg else None


def _place(mark: Mark, photo: Picture) -> Place:
    height, width = photo.shape[:2]
    return mark.x * width, mark.y * height, mark.width * width
