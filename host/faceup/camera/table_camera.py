"""The table's camera: which one it is, where the tray is in its picture, and what it sees now."""

import threading
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from faceup.arrays import Picture
from faceup.camera import sources
from faceup.camera.sources import Source
from faceup.camera.watcher import Watcher
from faceup.errors import FaceupError
from faceup.table.table import Table
from faceup.vision import pictures
from faceup.vision.advice import advise
from faceup.vision.area import Area, Corners, ordered
from faceup.vision.judging import Sighting
from faceup.vision.reader import Reader
from faceup.vision.rests import Rest


class TableCamera:
    def __init__(
        self,
        table: Table,
        reader: Reader,
        source: Source | None,
        corners: Corners | None,
        remember: Callable[[str, Corners | None], None],
    ) -> None:
        self._table, self._reader, self._remember = table, reader, remember
        self._source = source
        self._watcher = self._watching(ordered(corners) if corners else None)
        self._lock = threading.Lock()

    def start(self) -> None:
        if self._watcher:
            self._watcher.start()
        else:
            self._table.camera_changed("none")  # rolls from an earlier run may be waiting for one

    def stop(self) -> None:
        if self._watcher:
            self._watcher.stop()

    def describe(self) -> dict[str, Any]:
        """Lists the webcams without opening any."""
        return {
            "webcams": list(sources.webcams()),
            "camera": self._source and self._source.name,
            "corners": self._watcher and self._watcher.corners,
        }

    def choose(self, name: str) -> None:
        if self._table.status.simulated:
            raise FaceupError("The demo has its practice tray. For a camera, run: faceup serve")
        source = None if name == "none" else sources.choose(name.strip(), files=False)
        with self._lock:
            same = source and self._source and source.remembered == self._source.remembered
            corners = self._watcher.corners if same and self._watcher else None
            self._remember((source and source.remembered) or "none", corners)
            self.stop()
            self._source = source
            self._watcher = self._watching(corners)
            self._table.camera_changed("none")
            self.start()

    def mark(self, corners: Corners | None) -> None:
        corners = None if corners is None else ordered(corners)
        with self._lock:
            if not self._source or not self._watcher:
                raise FaceupError("Choose a camera before you mark the tray.")
            if self._source.remembered:
                self._remember(self._source.remembered, corners)
            self._watcher.corners = corners

    def live(self, whole: bool = False) -> bytes | None:
        """The newest frame as a JPEG. Only marking the tray needs it whole."""
        if not (newest := self._newest()):
            return None
        frame, area = newest
        return pictures.jpeg(frame if whole else area.cut(frame), 1280)

    def sight(self) -> list[Sighting]:
        return self._look()[2]

    def rest(self) -> Rest | None:
        return self._watcher.rest if self._watcher else None

    def advice(self) -> dict[str, Any]:
        tray, area, sightings = self._look()
        advice = [asdict(each) for each in advise(tray, sightings, area)]
        return {"dice": len(sightings), "advice": advice}

    def _watching(self, corners: Corners | None) -> Watcher | None:
        return Watcher(self._table, self._reader, self._source, corners) if self._source else None

    def _look(self) -> tuple[Picture, Area, list[Sighting]]:
        if not (newest := self._newest()):
            raise FaceupError("The camera has no picture. Choose one under Set-up.")
        frame, area = newest
        tray = area.cut(frame)
        return tray, area, self._reader.sight(tray, area)

    def _newest(self) -> tuple[Picture, Area] | None:
        watcher = self._watcher
        if watcher is None or (frame := watcher.frame) is None:
            return None
        return frame, Area.of(frame, watcher.corners)
