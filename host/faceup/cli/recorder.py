"""Watches for throws, asks at the terminal what they show, and saves them."""

import re
from collections import deque
from collections.abc import Sequence
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path

from faceup.arrays import Picture
from faceup.camera.feed import OPENING, Feed, Source
from faceup.camera.framing import FramedWatch, Framing
from faceup.cli.dice import in_words
from faceup.cli.output import show
from faceup.errors import FaceupError
from faceup.vision import pictures, recordings
from faceup.vision.reading.reader import Reader
from faceup.vision.reading.readings import ExpectedDice, Reading
from faceup.vision.recordings import COCKED, FOREIGN, Row
from faceup.vision.tracking.rests import Rest

MOST_FRAMES = 60  # of one throw
READY = "Throw when you are ready. Ctrl-C stops."


class Recorder:
    def __init__(self, folder: Path, name: str, dice: ExpectedDice) -> None:
        self._folder, self._name, self._dice = folder, name, dice
        self._reader = Reader()

    def run(self, source: Source, framing: Framing, count: int | None) -> None:
        saved = 0
        with closing(source.open()) as feed, suppress(KeyboardInterrupt, EOFError):
            while saved != count:
                rest, frames = self._next_throw(feed, framing, source.name)
                readings = sorted((die.read(self._dice) for die in rest.dice), key=lambda r: r.x)
                if faces := self._confirmed(readings):
                    file = f"throw-{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.jpg"
                    labels = [
                        Row(file, self._name, self._dice.shape, face, round(r.x), round(r.y))
                        for r, face in zip(readings, faces, strict=True)
                    ]
                    photo = pictures.jpeg(rest.picture, longest=max(rest.size))
                    show(f"Saved {recordings.save(self._folder, photo, labels, frames)}")
                    saved += 1

    def _next_throw(self, feed: Feed, framing: Framing, name: str) -> tuple[Rest, list[Picture]]:
        framed = FramedWatch(self._reader, began=lambda *_: print(READY, flush=True))
        before: list[Picture] = []  # the last frame in which all was still
        moving: deque[Picture] = deque(maxlen=MOST_FRAMES)
        while got := feed.next(OPENING):
            frame, earlier = framing.put_right(got[0]), framed.watch
            rest, watch = framed.see(frame, got[1], feed.run, framing), framed.watch
            assert watch
            if rest and rest.thrown:
                return rest, [watch.area.cut(each) for each in (*before, *moving, frame)]
            if watch.settled or watch is not earlier:
                before = [frame]
                moving.clear()
            else:
                moving.append(frame)
        raise FaceupError(f"There are no more pictures from {name}. {feed.trouble}".strip())

    def _confirmed(self, readings: Sequence[Reading]) -> list[str] | None:
        zero = {"d10": "10", "d100": "00"}.get(self._dice.shape, "0")
        allowed = (*self._dice.faces, COCKED, FOREIGN)
        show(f"From left to right: {in_words(readings)}")
        while True:
            said = input("Press Enter if that is right, type all the faces if not, or s to skip: ")
            if said.strip().lower() == "s":
                return None
            typed = [zero if face == "0" else face for face in re.findall(r"[^,\s]+", said.lower())]
            faces = typed or [each.face or FOREIGN for each in readings]
            if len(faces) == len(readings) and all(face in allowed for face in faces):
                return faces
            show(f"Give {len(readings)} of these: {', '.join(allowed)}.")
