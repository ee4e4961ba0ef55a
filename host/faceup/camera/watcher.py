"""Keeps a camera open, and tells the table of each rest of the dice."""

import logging
import threading

from faceup.arrays import Picture
from faceup.camera.feed import Feed
from faceup.camera.sources import Source
from faceup.errors import FaceupError
from faceup.table.table import Link, Table
from faceup.vision.area import Corners
from faceup.vision.reader import Reader
from faceup.vision.rests import Rest
from faceup.vision.throws import Watch

log = logging.getLogger(__name__)

# In seconds.
OPENING = 10.0
STALLED = 3.0
RETRY = 1.0
MOST_STUCK_FEEDS = 8


class Watcher:
    def __init__(
        self, table: Table, reader: Reader, source: Source, corners: Corners | None = None
    ) -> None:
        self._table, self._reader, self._source = table, reader, source
        self._stopping = threading.Event()
        self._tried = threading.Event()
        self._feeds: list[Feed] = []
        self.frame: Picture | None = None  # the newest, whole
        self.rest: Rest | None = None  # the last
        self.corners = corners  # of the tray; may be changed at any time
        self._thread = threading.Thread(target=self._run, name="camera", daemon=True)

    def start(self) -> None:
        """Returns once it is known whether the camera works."""
        self._table.camera_changed("lost")
        self._thread.start()
        self._tried.wait(OPENING + 1)

    def stop(self) -> None:
        self._stopping.set()
        for feed in self._feeds:
            feed.close(patience=1)
        self._thread.join(STALLED)

    def _run(self) -> None:
        while not self._stopping.is_set():
            self._feeds = [feed for feed in self._feeds if not feed.released]
            if len(self._feeds) < MOST_STUCK_FEEDS:
                feed = Feed(self._source)
                self._feeds.append(feed)
                try:
                    self._watch(feed)
                except Exception:  # play goes on, so no fault may end the watching
                    log.exception("The camera is being opened again after a fault.")
                feed.close()
                self.frame = None
            if not self._stopping.is_set():
                self._say("lost")
            self._stopping.wait(RETRY)

    def _watch(self, feed: Feed) -> None:
        watch, watching = None, None
        while not self._stopping.is_set() and (got := feed.next(STALLED if watch else OPENING)):
            frame, time = got
            self.frame = frame
            if watch is None or watching != (frame.shape, feed.run, self.corners):
                watching = (frame.shape, feed.run, self.corners)
                watch = Watch(self._reader, frame, time, watching[2])
                self._say("ok")
            elif (rest := watch.see(frame, time)) and not self._stopping.is_set():
                self.rest = rest
                try:
                    self._table.saw(rest)
                except FaceupError as error:
                    log.error("%s", error)

    def _say(self, state: Link) -> None:
        if self._tried.is_set() and state != self._table.status.camera:
            log.warning("The camera is %s.", "back" if state == "ok" else "lost; trying again")
        try:
            self._table.camera_changed(state)
        except FaceupError as error:
            log.error("%s", error)
        self._tried.set()
