"""Where the tray is in a camera's picture and whether that is mirrored; and a watch to suit."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import cv2

from faceup.arrays import Picture
from faceup.vision.area import Corners, ordered
from faceup.vision.reading.reader import Reader
from faceup.vision.tracking.rests import Rest
from faceup.vision.tracking.viewpoint import Viewpoint
from faceup.vision.tracking.watch import Watch

SAME_SHAPE = 0.01
SET_ASIDE = (
    "The camera's picture has been turned or has changed shape, so all of it is read. "
    "Turn it back, or mark the tray again under Set-up."
)


@dataclass(frozen=True)
class Framing:
    corners: Corners | None = None  # in the picture as it is once it has been put right
    size: tuple[int, int] | None = None  # of the picture in which they were marked
    mirrored: bool = False

    def of(self, frame: Picture) -> "Framing":
        """Corners that were stored without their picture's size are for the first that comes."""
        return self.marked(self.corners, frame) if self.corners and not self.size else self

    def marked(self, corners: Corners | None, frame: Picture | None) -> "Framing":
        size = (frame.shape[1], frame.shape[0]) if corners and frame is not None else None
        return replace(self, corners=None if corners is None else ordered(corners), size=size)

    def corners_in(self, frame: Picture) -> Corners | None:
        """They are never stretched over a picture of another shape."""
        width, height = self.size or frame.shape[1::-1]
        stretch = width / height * frame.shape[0] / frame.shape[1]
        return self.corners if abs(stretch - 1) < SAME_SHAPE else None

    def complaints(self, frame: Picture) -> list[str]:
        return [SET_ASIDE] if self.corners and not self.corners_in(frame) else []

    def flipped(self) -> "Framing":
        corners = self.corners and ordered([(1 - x, y) for x, y in self.corners])
        return replace(self, corners=corners, mirrored=not self.mirrored)

    def put_right(self, frame: Picture) -> Picture:
        return cv2.flip(frame, 1) if self.mirrored else frame


class FramedWatch:
    """Begins afresh after a gap in the frames, and when their size or their framing changes.

    `began` is told the first frame of each new watch, and its time.
    """

    def __init__(
        self,
        reader: Reader,
        viewpoint: Viewpoint | None = None,
        glimpsed: Callable[[Rest], None] = lambda _: None,
        began: Callable[[Picture, float], None] = lambda *_: None,
    ) -> None:
        self._reader, self._viewpoint = reader, viewpoint or Viewpoint()
        self._glimpsed, self._began = glimpsed, began
        self._watching: object = None
        self.watch: Watch | None = None

    def see(self, frame: Picture, time: float, run: int, framing: Framing) -> Rest | None:
        """The frame has been put right. `run` rises with each gap."""
        if self.watch and self._watching == (frame.shape, run, framing):
            return self.watch.see(frame, time)
        self._watching, corners = (frame.shape, run, framing), framing.corners_in(frame)
        self.watch = Watch(self._reader, frame, time, corners, self._glimpsed, self._viewpoint)
        self._began(frame, time)
        return None
