"""Says why a tray does not come to rest."""

from collections import Counter, deque

import cv2
import numpy as np

from faceup.arrays import Array

PATIENCE = 5.0  # seconds; a throw is over well before
VOTES = 15
WIDESPREAD = 0.25  # the share of the picture's blocks in which something changes
BLOCKS = (12, 8)
SHAKE = "The camera keeps moving, so nothing can be read. Stand it on something steadier."
FLICKER = (
    "The whole picture is restless, which slows the reading. "
    "If the light flickers or is dim, try another lamp."
)


class Disturbance:
    def __init__(self, time: float) -> None:
        self._calm = time
        self._causes: deque[str] = deque(maxlen=VOTES)
        self.why = ""

    def calm(self, time: float) -> None:
        self._calm, self.why = time, ""
        self._causes.clear()

    def shaken(self, time: float) -> None:
        if time - self._calm > PATIENCE:
            self._vote(SHAKE)

    def moved(self, change: Array, time: float) -> None:
        if time - self._calm > PATIENCE:
            self._vote(_cause(change))

    def _vote(self, cause: str) -> None:
        self._causes.append(cause)
        cause, votes = Counter(self._causes).most_common(1)[0]
        if votes > VOTES // 2 or not self.why:  # so that the words don't keep changing
            self.why = cause


def _cause(change: Array) -> str:
    blocks = cv2.resize(change.astype(np.float32), BLOCKS, interpolation=cv2.INTER_AREA) > 0
    if blocks.mean() > WIDESPREAD:
        return FLICKER
    row, column = (np.median(np.argwhere(change), axis=0) * 3 // change.shape).astype(int)
    where = " ".join(filter(None, [("top", "", "bottom")[row], ("left", "", "right")[column]]))
    return (
        f"Something keeps moving at the {where or 'middle'} of the picture, which slows the "
        "reading. Take it away, or mark the tray so that it is left out."
    )
