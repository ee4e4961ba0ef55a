"""Frames in; a Rest out each time the tray has been disturbed and is still again."""

from dataclasses import replace

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision import motion
from faceup.vision.advice import advise
from faceup.vision.area import Area, Corners
from faceup.vision.following import Aftermath, disc, uncovered
from faceup.vision.judging import Sighting
from faceup.vision.reader import Reader
from faceup.vision.rests import LyingDie, Rest, dice_in
from faceup.vision.traces import Traces

# In seconds since the last movement.
FIRST_LOOK = 0.1
AT_REST = 0.3  # longer than a die hangs on an edge before it tips
FOCUS_WAIT = 1.0
FURNITURE = 15.0  # what reaches in and keeps still for this long is no hand
MOST_HIDDEN = 32
BLURRED = 0.7  # of the sharpness that the tray had before


class Watch:
    """Watches one unbroken run of frames. What lies in the first of them was not thrown."""

    def __init__(
        self, reader: Reader, first: Picture, time: float, corners: Corners | None = None
    ) -> None:
        self._reader = reader
        self.area = Area.of(first, corners)
        self._anchor = self.area.thumbnail(first)
        outside = np.pad(self.area.outside(self._anchor.shape), 1, constant_values=1)
        self._rim = motion.grown(outside, 2)[1:-1, 1:-1] > 0
        self._hand: Array = np.zeros(self._anchor.shape[:2], np.uint8)
        self._traces = Traces(self._anchor, self._rim)
        self._moved = time
        self._settled = False
        self._first_look: list[Sighting] | None = None
        self._detail: Array = np.zeros(self._anchor.shape[:2], np.float32)
        self._dice: list[LyingDie] = []
        self._maybe_hidden: list[LyingDie] = []

    @property
    def settled(self) -> bool:
        return self._settled

    def see(self, frame: Picture, time: float) -> Rest | None:
        small = self.area.thumbnail(frame)
        if self._moving(small, time):
            self._anchor, self._moved = small, time
            self._settled, self._first_look = False, None
            return None
        still = time - self._moved
        if self._settled:
            if still > FURNITURE and self._hand.any():
                self._traces = Traces(small, self._rim)
                return self._rest(self.area.cut(frame), small)
            return None
        if still < AT_REST:
            if still >= FIRST_LOOK and self._first_look is None:
                self._first_look = self._reader.sight(self.area.cut(frame), self.area)
            return None
        frame = self.area.cut(frame)
        if still < FOCUS_WAIT and self._out_of_focus(frame, small):
            return None  # autofocus is hunting
        return self._rest(frame, small)

    def _out_of_focus(self, frame: Picture, small: Picture) -> bool:
        change = motion.changed(small, self._traces.start)
        return motion.sharpness(motion.detail(frame, small.shape), self._detail, change) < BLURRED

    def _moving(self, small: Picture, time: float) -> bool:
        change = motion.changed(small, self._anchor)
        if cv2.countNonZero(change) < motion.LEAST_PIXELS:
            return False
        hand = motion.hands(small, self._traces.start, self._rim)
        # A resting hand trembles, and must not hold up the dice beside it.
        change[(motion.grown(hand, 2) & motion.grown(self._hand, 2)) > 0] = 0
        if cv2.countNonZero(change) < motion.LEAST_PIXELS:
            return False
        self._traces.add(small, hand)
        self._hand = hand
        return True

    def _rest(self, frame: Picture, small: Picture) -> Rest:
        frames = [self._reader.sight(frame, self.area), self._first_look or []]
        seen = dice_in(frames, self._reader.calibration)
        known = uncovered(self._dice, self._maybe_hidden, seen)
        # A hand that looks like the tray goes unnoticed, and the dice under it seem to have gone.
        around = [disc(die, frame, 1.1) for die in (*seen, *known)]
        unsure = motion.more_than_dice(small, self._traces.start, around)
        self._maybe_hidden = [*self._maybe_hidden, *known][-MOST_HIDDEN:] if unsure else []
        discs = [disc(die, frame, 0.6) for die in (*seen, *known)]
        self._hand = motion.hands(small, self._traces.start, self._rim, discs)
        rest = Aftermath(self._moved, frame, small, self._hand, self._traces).follow(known, seen)
        self._dice, self._settled, self._first_look = list(rest.dice), True, None
        if not self._hand.any():  # what happened under a hand is judged when the hand has gone
            self._traces = Traces(small, self._rim)
            self._detail = motion.detail(frame, small.shape)
        advice = advise(frame, frames[0], self.area)
        return replace(rest, complaints=[each.text for each in advice if not each.fine])
