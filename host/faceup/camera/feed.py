"""One opening of a camera. Only its newest frame is kept, so that no frame is ever old."""

import logging
import threading
import time
from collections.abc import Callable, Generator
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path

import cv2

from faceup.arrays import Picture
from faceup.camera import jpegs
from faceup.errors import FaceupError

Frames = Generator[Picture, None, None]
STALE_FRAMES = 5  # a driver may hold four old ones, and hands them over first
GAP = 1.5  # seconds
# Seconds to wait for the first frame, and for each later one.
OPENING, STALLED = 10.0, 3.0
SHORTEST_SIDE = 32  # pixels; no die fits in less
MOST_FAILURES = 50  # in a row; the end of a file or a stream fails at once, and for ever
WAKING = 6.0  # seconds; on macOS a read gives up after one, and a webcam may need longer

log = logging.getLogger(__name__)


def large_enough(frame: Picture) -> Picture:
    height, width = frame.shape[:2]
    if min(height, width) < SHORTEST_SIDE:
        least = f"Each side needs at least {SHORTEST_SIDE} pixels."
        raise FaceupError(f"A picture of {width} × {height} is too small. {least}")
    return frame


class Feed:
    """Frames are put in on one thread, and taken out on another."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._newest: tuple[Picture, float] | None = None
        self._over = False
        self.run = 0  # rises after each gap, across which dice can't be followed
        self.gravity: tuple[float, float] | None = None  # which way is up, if it can tell
        self.trouble = ""  # why it ended, if that is known

    @property
    def released(self) -> bool:
        return True

    def put(self, frame: Picture, taken: float) -> None:
        with self._changed:
            self._newest = (frame, taken)
            self._changed.notify_all()

    def next(self, patience: float) -> tuple[Picture, float] | None:
        """The newest frame and its time; None when the feed has ended or has stalled."""
        with self._changed:
            self._changed.wait_for(lambda: self._newest is not None or self._over, patience)
            newest, self._newest = self._newest, None
            return newest

    def close(self, patience: float = 0) -> None:
        with self._changed:
            self._over = True
            self._changed.notify_all()


class DrainedFeed(Feed):
    """Of a camera that must be asked for each frame, which a thread of its own does."""

    def __init__(self, frames: Frames) -> None:
        super().__init__()
        self._thread = threading.Thread(target=self._drain, args=(frames,), daemon=True)
        self._thread.start()

    @property
    def released(self) -> bool:
        """False while a read still blocks, which it may do for ever."""
        return not self._thread.is_alive()

    def close(self, patience: float = 0) -> None:
        super().close()
        if patience:
            self._thread.join(patience)

    def _drain(self, frames: Frames) -> None:
        try:
            with closing(frames):
                stale, last = STALE_FRAMES, time.monotonic()
                for frame in frames:
                    if self._over:
                        return
                    if time.monotonic() - last > GAP:
                        stale, self.run = STALE_FRAMES, self.run + 1
                    stale, last = stale - 1, time.monotonic()
                    if stale < 0:
                        self.put(large_enough(frame), time.time())
        except FaceupError as error:
            self.trouble = str(error)
        except (cv2.error, OSError) as error:
            log.debug("A camera failed: %s", error)
        finally:
            self.close()


def captured(capture: cv2.VideoCapture) -> Frames:
    """A damaged frame is skipped. The frames end when no good one has come for a while."""
    failures, deadline = 0, time.monotonic() + WAKING
    try:
        while capture.isOpened() and failures < MOST_FAILURES and time.monotonic() < deadline:
            # On DirectShow, `read` would pass off a time-out as a good black frame.
            got, frame = capture.retrieve() if capture.grab() else (False, None)
            if got and frame is not None and frame.ndim < 3:  # as the webcam sent it
                frame = jpegs.decoded(frame.tobytes())
            failures += 1
            if got and frame is not None:
                yield frame
                failures, deadline = 0, time.monotonic() + STALLED
    finally:
        capture.release()


def drained(frames: Callable[[], Frames]) -> Callable[[], Feed]:
    """`frames` opens a camera, and they end when it fails."""
    return lambda: DrainedFeed(frames())


@dataclass(frozen=True)
class Source:
    name: str  # for people
    open: Callable[[], Feed]
    remembered: str | None = None  # what finds the same camera another day
    cure: str = ""  # what to try when no picture comes, and no cause is known
    file: Path | None = None  # if it is a video

    def no_picture(self, trouble: str) -> str:
        return f"No picture from {self.name}. {trouble or self.cure}".strip()
