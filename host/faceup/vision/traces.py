"""What has happened in the tray since it last lay still with no hand in it, in thumbnails."""

from collections import deque
from collections.abc import Sequence

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.motion import Disc, changed, grown, within

MOST_FRAMES = 300
DIFFERENT = 0.2  # the share of a die's middle that changes when it comes or goes


class Traces:
    def __init__(self, start: Picture, rim: Array) -> None:
        self.start, self.rim = start, rim
        self.handled: Array = np.zeros(start.shape[:2], np.uint8)
        self._frames: deque[tuple[Picture, Array]] = deque(maxlen=MOST_FRAMES)

    def add(self, frame: Picture, hand: Array) -> None:
        self.handled |= hand
        self._frames.append((frame, hand))

    def let_go(self, old: Disc, new: Disc, end: Picture) -> bool:
        """Whether a die that went from one place to another was ever at neither, and in no hand."""
        for frame, hand in self._frames:
            to_come = changed(frame, end)
            if within(to_come, new).mean() < DIFFERENT and not within(hand, new).any():
                return False  # it has arrived
            change = changed(frame, self.start)
            # One finger is too small to be taken for a hand.
            reaching = hand | (change & to_come & self._joined_to_rim(change & to_come))
            held = any(within(reaching, (x, y, 3 * radius)).any() for x, y, radius in (old, new))
            if not held and within(change, old).mean() > DIFFERENT:
                return True
        return False

    def anything_flew(self, end: Picture, least_pixels: float) -> bool:
        """Whether something was ever on its way, and not joined to an arm that reached in."""
        for frame, _ in self._frames:
            new = changed(frame, self.start)
            free = ~self._joined_to_rim(new)
            if np.count_nonzero(new & changed(frame, end) & free) > least_pixels:
                return True
        return False

    def emptied(self, middles: Sequence[Disc], places: Sequence[Disc]) -> bool:
        """Whether these dice were ever all gone, with nothing new outside their places."""
        least = middles[0][2] ** 2
        for frame, _ in self._frames:
            change = changed(frame, self.start)
            if all(within(change, middle).mean() > DIFFERENT for middle in middles):
                for x, y, radius in places:
                    cv2.circle(change, (round(x), round(y)), round(radius), 0, -1)
                if cv2.countNonZero(change) <= least:
                    return True
        return False

    def _joined_to_rim(self, change: Array) -> Array:
        labels = cv2.connectedComponents(grown(change, 1))[1]
        return np.isin(labels, labels[self.rim])
