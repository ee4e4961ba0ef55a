"""When each part of the tray last moved, and which parts have changed since they were read."""

from collections import deque

import cv2
import numpy as np

from faceup.arrays import Array
from faceup.vision.tracking.frames import Frame, grown
from faceup.vision.tracking.history import Moment
from faceup.vision.tracking.tracks import within

LEAST_PIXELS = 3
MOST_MOMENTS = 150


class Motion:
    def __init__(self, first: Frame, inside: Array) -> None:
        self._inside = inside
        self._anchor = self._read = first.small  # each pixel as it last moved, and as it was read
        self._times = np.full(inside.shape, first.time, float)
        self.last = first.time  # when anything did
        self.moments: deque[Moment] = deque(maxlen=MOST_MOMENTS)

    def in_frame(self, frame: Frame) -> Array | None:
        """A mask of what has moved, if anything has."""
        moved = frame.small.moved(self._anchor) & self._inside
        return moved if np.count_nonzero(moved) >= LEAST_PIXELS else None

    def note(self, frame: Frame, moved: Array) -> None:
        self._anchor = frame.small
        self._times[moved > 0] = self.last = frame.time
        self.moments.append(Moment(frame.time, frame.small, moved))

    def forget(self, time: float) -> None:
        """The moments up to a rest, which are explained."""
        while self.moments and self.moments[0].time <= time:
            self.moments.popleft()

    def since(self, time: float) -> Array:
        """A mask of what has moved after a time."""
        return np.asarray(self._times > time).view(np.uint8)

    def stopped(self, x: float, y: float, width: float) -> float:
        """When the middle of a die's place last moved, but for a pixel or two."""
        return float(np.quantile(within(self._times, x, y, 0.4 * width), 0.93, method="lower"))

    def unread(self, frame: Frame, still_since: float) -> bool:
        """Whether something new has lain still since that time."""
        changed = frame.small.moved(self._read) & self._inside
        return cv2.countNonZero(changed & (1 - grown(self.since(still_since), 3))) >= LEAST_PIXELS

    def read(self, frame: Frame, still_since: float) -> None:
        self._read = frame.small.over(self._read, grown(self.since(still_since), 3))
