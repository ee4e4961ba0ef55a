"""Follows the throws in a video or from a camera, with no table."""

import threading
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
from tqdm import tqdm

from faceup.arrays import Picture
from faceup.camera import sources
from faceup.camera.browser import BrowserSource
from faceup.camera.certificates import Certificates
from faceup.camera.feed import OPENING, Source, large_enough
from faceup.camera.framing import FramedWatch, Framing
from faceup.errors import FaceupError
from faceup.vision.reading.reader import Reader
from faceup.vision.reading.readings import ExpectedDice, Reading
from faceup.vision.reading.slant import Slant
from faceup.vision.tracking.rests import LyingDie, Rest
from faceup.vision.tracking.viewpoint import Viewpoint

# A progress bar shows on a terminal alone, and only once the work has taken a while.
BAR: dict[str, Any] = {"delay": 1.5, "disable": None, "leave": False}
tqdm.set_lock(threading.RLock())  # its own is for processes, and is reported as leaked at exit
Timed = tuple[Picture, float, int]  # with its time, and the unbroken run that it is of


@dataclass(frozen=True)
class WatchedThrow:
    time: float  # when its last die stopped, in seconds from the first frame
    dice: Sequence[Reading]  # from left to right
    amended: bool = False  # it takes the place of the throw before it, since a die has tipped

    def as_json(self) -> dict[str, Any]:
        dice = [each.as_json() for each in self.dice]
        amended = {"amended": True} if self.amended else {}
        return {"time": round(self.time, 2), "dice": dice, **amended}


def throws(
    name: str, dice: ExpectedDice, reader: Reader, slant: float | None, data: Path | None
) -> Iterator[WatchedThrow]:
    """A camera's come at once, and may be amended. The name and the slant are vetted at once."""
    source = sources.choose(name, Certificates(data))
    seen = _throws(_rests(_frames(source), reader, Viewpoint(Slant.given(slant))), dice)
    return _final(seen) if source.file else seen


def final_throws(
    name: str, dice: ExpectedDice, reader: Reader, slant: float | None, data: Path | None
) -> Iterator[WatchedThrow]:
    """None is amended, even from a camera."""
    frames = _frames(sources.choose(name, Certificates(data)))
    return _final(_throws(_rests(frames, reader, Viewpoint(Slant.given(slant))), dice))


def _final(throws: Iterator[WatchedThrow]) -> Iterator[WatchedThrow]:
    """Each throw once, as it ended up. So each is known only when the next one comes."""
    last = None
    try:
        for throw in throws:
            if last and not throw.amended:
                yield last
            last = WatchedThrow(throw.time, throw.dice)
    except (FaceupError, KeyboardInterrupt):
        yield from filter(None, [last])
        raise
    yield from filter(None, [last])


def _throws(rests: Iterator[Rest], dice: ExpectedDice) -> Iterator[WatchedThrow]:
    def readings(thrown: dict[str, LyingDie]) -> list[Reading]:
        return sorted((die.read(dice) for die in thrown.values()), key=lambda each: each.x)

    time, last = 0.0, dict[str, LyingDie]()
    for rest in rests:
        if tipped := {die.id: die for die in rest.tipped if die.id in last}:
            last |= tipped
            yield WatchedThrow(time, readings(last), amended=True)
        if rest.thrown:
            time, last = rest.time, {die.id: die for die in rest.thrown}
            yield WatchedThrow(time, readings(last))


def _rests(frames: Iterator[Timed], reader: Reader, viewpoint: Viewpoint) -> Iterator[Rest]:
    framed = FramedWatch(reader, viewpoint)
    yield from filter(None, (framed.see(*each, Framing()) for each in frames))
    if framed.watch and (rest := framed.watch.end()):
        yield rest


def _frames(source: Source) -> Iterator[Timed]:
    if isinstance(source, BrowserSource):
        raise FaceupError("A browser can be the camera only of faceup serve.")
    return _recorded(source.file) if source.file else _live(source)


def _recorded(path: Path) -> Iterator[Timed]:
    video = cv2.VideoCapture(str(path))
    count = max(0, round(video.get(cv2.CAP_PROP_FRAME_COUNT))) or None
    for frame, time in tqdm(sources.timed_frames(video), path.name, count, unit="frame", **BAR):
        yield large_enough(frame), time, 0


def _live(source: Source) -> Iterator[Timed]:
    began = None
    with closing(source.open()) as feed:
        while got := feed.next(OPENING):
            began = began or got[1]
            yield got[0], got[1] - began, feed.run
    raise FaceupError(source.no_picture(feed.trouble))
