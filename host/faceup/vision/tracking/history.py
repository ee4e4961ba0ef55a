"""What passed through the tray between two rests: hands, dice in flight, or nothing at all."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from faceup.arrays import Array
from faceup.vision.reading.reader import FOUND
from faceup.vision.tracking.frames import Thumbnail, grown
from faceup.vision.tracking.identity import likeness
from faceup.vision.tracking.scene import DIE, Scene
from faceup.vision.tracking.tracks import Track

BESIDE = 0.95  # from a die's centre, in its widths
CHANGED = 0.1  # the least share of a die's place that changes when it comes
# How alike a place is that only the light has changed, and one that still shows the same die.
UNCHANGED, SHOWN = 0.9, 0.68
FLIGHT, THROWING = 1.5, 0.25  # seconds for which a die may roll, and its thrower's hand be seen


@dataclass(frozen=True, eq=False)
class Moment:
    """A frame in which something moved."""

    time: float
    small: Thumbnail
    moved: Array


class History:
    """Each frame is looked into only if a question needs it."""

    def __init__(
        self, scene: Scene, moments: Sequence[Moment], end: Thumbnail, hand: Array, width: float
    ) -> None:
        """`hand` is the one that is still there at the end."""
        self._scene, self._moments, self._end = scene, moments, end
        self._hand, self.width = hand, width
        self._known: dict[Moment, tuple[Array, Array, Array]] = {}

    def came(self, die: Track, replacing: bool) -> bool:
        """Whether it is new to its place. A figure on the cloth is not, once it is bared or lit."""
        scene, (x, y) = self._scene, die.centre
        views = (scene.floor,) if replacing else (scene.floor, scene.before)
        # Its middle alone shows that, where a die has landed on its rim.
        if any(
            likeness(self._end.colour, each.colour, x, y, part * die.width) > UNCHANGED
            for each in views
            for part in (1.2, 0.6)
        ):
            return False
        return replacing or self.changed(die, 0.5) > CHANGED

    def changed(self, die: Track, widths: float = 0.3) -> float:
        """The share of a die's middle that is not as it was."""
        return die.share(self._end.differs(self._scene.before), widths)

    def alone(self, die: Track, vacated: Sequence[Track]) -> bool:
        """Whether nothing else has changed, but where dice have left."""
        left, others = self._scene.discs(vacated, 1.2), self._scene.new(self._end)
        if die.presence < FOUND:  # it may be a part of a hand that looks like a shadow
            others |= self._end.shaded(self._scene.before)
        others &= self._scene.inside & (1 - (left | self._scene.discs([die], 2)))
        return not die.share(left, 0) and cv2.countNonZero(others) < 2 * self.width**2

    def touches(self, die: Track, frames: int) -> list[bool]:
        """Whether a hand was at a die's place when it first showed there, and in frames before."""
        upto = [each for each in self._moments if each.time <= die.stopped]
        # A shadow or a change of focus may have stirred its place since.
        while len(upto) > 1 and _shows(upto[-2].small, self._end, die):
            upto.pop()
        return [bool(die.share(self._masks(each)[1], BESIDE)) for each in upto[::-1][:frames]]

    def hand_took(self, die: Track) -> bool:
        """Whether one came to a die's place before that was seen without it."""
        for moment in (each for each in self._moments if each.time >= die.seen):
            passing, hand, _ = self._masks(moment)
            if die.share(hand, BESIDE):
                return True
            if moment.time > die.seen and not die.share(passing, BESIDE):
                break
        return False

    def hand_time(self, until: float) -> float:
        """For how many seconds a hand had been in view by then, without a break."""
        times = [until + FLIGHT] if self._hand.any() else []  # it has stayed
        for moment in reversed([each for each in self._moments if each.time <= until + 0.25]):
            if self._masks(moment)[1].any():
                times.append(moment.time)
            elif moment.time < until:
                break
            if times and times[0] - times[-1] > 0.5:
                break
        return times[0] - times[-1] if times else 0

    def flew(self, until: float) -> bool:
        """Whether anything like a die was on the move before then, away from any hand."""
        moments = [each for each in self._moments if until - FLIGHT < each.time <= until]
        for at, moment in reversed(list(enumerate(moments[:-1]))):
            # Fingertips, and a die that they carry, are in view a little longer than the hand is.
            hands = np.maximum.reduce([self._masks(m)[1] for m in moments[max(0, at - 1) : at + 2]])
            hands |= self._hand
            free = self._masks(moment)[2] & moment.moved & (1 - grown(hands, 0.5 * self.width))
            if cv2.countNonZero(free) > DIE * self.width**2:
                return True
        return False

    def rolled(self) -> bool:
        """Whether one thing like a die went some way, with no hand but the one that threw it."""
        if self._hand.any():
            return False
        hands = [each.time for each in self._moments if self._masks(each)[1].any()]
        if hands and hands[-1] - hands[0] > THROWING:
            return False
        masks = (self._masks(each)[2] & each.moved for each in self._moments)
        things = (np.argwhere(each) for each in masks if not each[self._scene.rim].any())
        one = [t.mean(axis=0) for t in things if len(t) and t.std(axis=0).max() < self.width]
        return len(one) > 2 and math.dist(one[0], one[-1]) > self.width

    def left(self, old: Track, new: Track, far: bool) -> bool:
        """Whether a die was ever in neither place, nor between them; if `far`, nor anywhere."""
        way = self._scene.inside.copy() if far else np.zeros_like(self._hand)
        ends = (tuple(each.centre.round().astype(int).tolist()) for each in (old, new))
        cv2.line(way, next(ends), next(ends), 1, round(2.4 * self.width))
        if not old.die.landed:  # the floor under it has never been seen
            way &= 1 - (self._scene.discs([old], 0.75) & self._scene.discs([new], 0.75))
        lying = self._as_it_lay(old)
        for moment in (each for each in self._moments if old.seen < each.time < new.stopped):
            _, hand, others = self._masks(moment)
            if (
                np.count_nonzero((hand | others) & way) < DIE * self.width**2 / 2
                and not _shows(moment.small, lying, old)
                and not _shows(moment.small, self._end, new)
                and (far or new.share(moment.small.shaded(self._scene.floor), 0.4) < 0.5)
            ):
                return True
        return False

    def hides(self, new: Track, old: Track) -> bool:
        """Whether a die has landed in front of another, of which a part still shows."""
        part = self._scene.discs([old], 0.42) & (1 - self._scene.discs([new], 0.65))
        changed = cv2.countNonZero(part & self._end.differs(self._as_it_lay(old)))
        return changed < 0.3 * (cv2.countNonZero(part) - 0.05 * self.width**2)

    def confined(self, old: Track, new: Track) -> bool:
        """Whether nothing came from further off while a die went from one place to the other."""
        away = 1 - self._scene.discs([old, new], 2)
        return all(
            cv2.countNonZero(self._masks(each)[2] & each.moved & away) < DIE * self.width**2
            for each in self._moments
            if old.seen - 0.25 < each.time < new.stopped
        )

    def _as_it_lay(self, die: Track) -> Thumbnail:
        earlier = (each.small for each in reversed(self._moments) if each.time <= die.seen)
        return next(earlier, self._scene.before)

    def _masks(self, moment: Moment) -> tuple[Array, Array, Array]:
        """What was only passing through; of that, the hands; and the other things."""
        if moment not in self._known:
            passing = self._scene.new(moment.small) & (moment.small.differs(self._end) | self._hand)
            self._known[moment] = (passing, *self._scene.parted(passing, self.width))
        return self._known[moment]


def _shows(small: Thumbnail, like: Thumbnail, die: Track) -> bool:
    """Whether a die's place is as it is in another thumbnail, however blurred or lit."""
    x, y = die.centre
    return likeness(small.colour, like.colour, x, y, die.width) > SHOWN
