"""The tray as it was at its last rest, against which hands and dice stand out."""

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


@dataclass(frozen=True, eq=False)
class Scene:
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
        things = _closed(things, 1)
        count, labels, stats, _ = cv2.connectedComponentsWithStats(things)
        sizes = stats[:, cv2.CC_STAT_AREA] / width**2
        at_rim = np.bincount(labels[self.rim], minlength=count) > 0
        hands = sizes > np.where(at_rim, FINGER, HAND)
        others = ~hands & (sizes > DIE)
        hands[0] = others[0] = False
        parts = np.asarray(labels, np.intp)
        return hands.view(np.uint8).take(parts), others.view(np.uint8).take(parts)

    def loose(self, things: Array, width: float) -> Array:
        """Those things that are joined to no arm that reaches in over the rim."""
        labels = cv2.connectedComponents(_closed(things, 0.3 * width))[1]
        arms = np.flatnonzero(np.bincount(labels.ravel()) > HAND * width**2)
        return np.asarray(things & ~np.isin(labels, np.intersect1d(arms, labels[self.rim])))

    def hand(self, small: Thumbnail, dice: Sequence[Track], width: float) -> Array:
        """A mask of what has reached in, if anything has."""
        # The shadow of a die may be large, but ends near it.
        things = self.new(small) & (1 - self.discs(dice, 0.7))
        if np.count_nonzero(things) < FINGER * width**2 / 2:
            return np.zeros_like(self.inside)
        # Of a hand of the floor's own colour, only the outlines of the fingers show.
        things = _closed(things, 0.3 * width)
        far = self.parted(things & (1 - self.discs(dice, 1.5)), 0.8 * width)[0]
        labels = cv2.connectedComponents(things)[1]
        return np.asarray(np.isin(labels, labels[far > 0]) & (labels > 0)).view(np.uint8)

    def after(
        self, end: Thumbnail, unsettled: Array, lying: list[Track], gone: list[Track], thrown: bool
    ) -> "Scene":
        """The scene at a new rest. Only a throw shows that what has come to stay is no hand."""
        bared = self.discs([each for each in gone if not each.die.landed], 1.5)
        hidden = unsettled | self.discs(lying, 1.5) | (0 if thrown else 1 - bared)
        return Scene(self.inside, end.over(self.before, unsettled), end.over(self.floor, hidden))


def _closed(things: Array, reach: float) -> Array:
    side = 2 * max(1, round(reach)) + 1
    return cv2.morphologyEx(things, cv2.MORPH_CLOSE, np.ones((side, side), np.uint8))
