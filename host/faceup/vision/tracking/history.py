"""What passed through the tray between two rests: hands, dice in flight, or nothing at all."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from faceup.arrays import Array
from faceup.vision.tracking.frames import Thumbnail, grown
from faceup.vision.tracking.tracks import Track

# In squares of a die's width: the least of a hand, of a finger that reaches in, and of a die.
HAND, FINGER, DIE = 5.5, 1.6, 0.25
MIDDLE, BESIDE = 0.3, 0.95  # from a die's centre, in its widths
CHANGED = 0.3  # the share of a die's middle that changes when it comes or goes
FLIGHT = 1.5  # seconds for which a die may roll
_CLOSING = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Moment:
    """A frame in which something moved."""

    time: float
    small: Thumbnail
    moved: Array


@dataclass(frozen=True, eq=False)
class Scene:
    """The tray as it was at its last rest."""

    inside: Array  # a mask of the tray
    before: Thumbnail
    floor: Thumbnail  # with no dice on it, as far as it has been seen so

    @cached_property
    def rim(self) -> Array:
        outside = np.pad(1 - self.inside, 1, constant_values=1)
        return np.asarray(grown(outside, 2)[1:-1, 1:-1] > 0)

    def new(self, small: Thumbnail) -> Array:
        """A mask of what is neither as it was nor the bare floor."""
        return np.asarray(small.differs(self.before) & small.differs(self.floor) & self.inside)

    def discs(self, dice: Iterable[Track], widths: float) -> Array:
        mask = np.zeros_like(self.inside)
        for each in dice:
            each.paint(mask, widths)
        return mask

    def parted(self, things: Array, width: float) -> tuple[Array, Array]:
        """Masks of the hands among some things, and of whatever else is as large as a die."""
        things = cv2.morphologyEx(things, cv2.MORPH_CLOSE, _CLOSING)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(things)
        sizes = stats[:, cv2.CC_STAT_AREA] / width**2
        at_rim = np.bincount(labels[self.rim], minlength=count) > 0
        hands = sizes > np.where(at_rim, FINGER, HAND)
        others = ~hands & (sizes > DIE)
        hands[0] = others[0] = False
        return hands[labels].view(np.uint8), others[labels].view(np.uint8)

    def hand(self, small: Thumbnail, dice: Sequence[Track], width: float) -> Array:
        """A mask of what has reached in, if anything has."""
        # The shadow of a die may be large, but ends near it.
        things = self.new(small) & (1 - self.discs(dice, 0.7))
        far = self.parted(things & (1 - self.discs(dice, 1.5)), 0.8 * width)[0]
        labels = cv2.connectedComponents(cv2.morphologyEx(things, cv2.MORPH_CLOSE, _CLOSING))[1]
        return np.asarray(np.isin(labels, labels[far > 0]) & (labels > 0)).view(np.uint8)


class History:
    """Each frame is looked into only if a question needs it."""

    def __init__(
        self, scene: Scene, moments: Sequence[Moment], end: Thumbnail, hand: Array, width: float
    ) -> None:
        """`hand` is the one that is still there at the end."""
        self._scene, self._moments, self._end = scene, moments, end
        self._hand, self._width = hand, width
        self._known: dict[Moment, tuple[Array, Array, Array]] = {}

    def touches(self, die: Track, frames: int) -> list[bool]:
        """Whether a hand was at a die's place in the frame in which it stopped, and those before."""
        upto = [each for each in self._moments if each.time <= die.stopped]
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
            free = self._masks(moment)[2] & moment.moved & (1 - grown(hands, 0.5 * self._width))
            if cv2.countNonZero(free) > DIE * self._width**2:
                return True
        return False

    def left(self, old: Track, new: Track, far: bool) -> bool:
        """Whether a die was ever in neither place, nor between them; if `far`, nor anywhere."""
        way = self._scene.inside.copy() if far else np.zeros_like(self._hand)
        ends = (tuple(each.centre.round().astype(int).tolist()) for each in (old, new))
        cv2.line(way, next(ends), next(ends), 1, round(1.5 * self._width))
        # Where both places overlap, the floor may never have been seen.
        way &= 1 - (self._scene.discs([old], 0.75) & self._scene.discs([new], 0.75))
        lying = next((m.small for m in reversed(self._moments) if m.time <= old.seen), None)
        for moment in (each for each in self._moments if old.seen < each.time < new.stopped):
            _, hand, others = self._masks(moment)
            if (
                cv2.countNonZero((hand | others) & way) < DIE * self._width**2 / 2
                and old.share(moment.small.differs(lying or self._scene.before), MIDDLE) > CHANGED
                and new.share(moment.small.differs(self._end), MIDDLE) > CHANGED
            ):
                return True
        return False

    def _masks(self, moment: Moment) -> tuple[Array, Array, Array]:
        """What was only passing through; of that, the hands; and the other things."""
        if moment not in self._known:
            passing = self._scene.new(moment.small) & (moment.small.differs(self._end) | self._hand)
            self._known[moment] = (passing, *self._scene.parted(passing, self._width))
        return self._known[moment]
