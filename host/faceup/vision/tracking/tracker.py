"""The dice in the tray: those of the last rest, and those that have stopped since."""

from collections.abc import Sequence

import cv2
import numpy as np

from faceup.arrays import Array
from faceup.vision.area import Area
from faceup.vision.reading.finding import Spot
from faceup.vision.reading.reader import FAINT, FOUND, Reader
from faceup.vision.reading.search import ONE_DIE, Focus
from faceup.vision.tracking.arrivals import Arrivals
from faceup.vision.tracking.frames import Frame
from faceup.vision.tracking.motion import Motion
from faceup.vision.tracking.rests import LyingDie
from faceup.vision.tracking.scene import Scene
from faceup.vision.tracking.tracks import FIRST_LOOK, PLAINLY, Track
from faceup.vision.tracking.viewpoint import Viewpoint

USUAL_WIDTH = 12.0  # of a die in a thumbnail, until one has been seen
LANDED = (0.35, 3.5)  # the least and most that a die and its shadow cover, in squares of its width
HINT_SCORE = 0.3
LESS_PLAIN = 5.0  # in the logarithm of the odds that it is a die
MOST_GONE = 48


class Tracker:
    def __init__(self, reader: Reader, area: Area, viewpoint: Viewpoint) -> None:
        self._reader, self._area, self._viewpoint = reader, area, viewpoint
        self.lying: list[Track] = []
        self.arrived: list[Track] = []
        self.gone: list[Track] = []  # a hand may only be hiding them
        self.width = USUAL_WIDTH

    def lose(self) -> None:
        """The camera has moved."""
        self.gone = [*self.gone, *self.lying][-MOST_GONE:]
        self.lying, self.arrived = [], []

    def hand(self, frame: Frame, scene: Scene) -> Array:
        dice = [each for each in (*self.lying, *self.arrived) if each.presence > FAINT]
        return scene.hand(frame.small, dice, self.width)

    def follow(self, frame: Frame, moved: Array | None, scene: Scene) -> None:
        """Sees which dice still lie where they did."""
        for each in self.lying:
            each.follow(frame, moved is not None and bool(each.share(moved, 0.6)))
        if not self.arrived:
            return
        hand, lost = self.hand(frame, scene), []
        for each in self.arrived:
            was_visible = each.visible
            each.follow(frame, was_visible or moved is not None)
            each.free |= each.visible and not each.held_by(hand)
            lost += [each] if was_visible and not each.visible else []
        if lost and moved is not None:  # a hand of the floor's colour shows only by its moving
            hand = hand | scene.parted(moved, 1.2 * self.width)[0]
        for each in lost:
            each.grabbed = bool(each.share(hand, 1.1))
        self.arrived = [each for each in self.arrived if self._counts(each, moved is None)]

    def _counts(self, track: Track, still: bool) -> bool:
        """What has lain for long enough counts though it has gone, unless it only rolled on."""
        if any(each.visible and each.die.apart(track.die) < ONE_DIE for each in self.lying):
            return False  # it was that die, half hidden
        if track.visible:
            return still or track.presence > FAINT
        rolled_on = any(each.plain and each.stopped > track.seen for each in self.arrived)
        return track.free and track.lain and track.plain and (track.grabbed or not rolled_on)

    def look(self, frame: Frame, motion: Motion, scene: Scene) -> bool:
        """Reads what has stopped, but for the dice that are known. Tells whether any is new."""
        again = [each for each in self.arrived if each.needs_a_look(frame.time)]
        known = [each for each in (*self.lying, *self.arrived) if each.visible]

        def stopped(spot: Spot) -> float:
            x, y, width = (each * frame.scale for each in (spot.x, spot.y, spot.width))
            return motion.stopped(x, y, width)

        changed = scene.new(frame.small)
        things = changed & (1 - scene.discs([each for each in known if each not in again], 0.7))
        unknown = things & (1 - scene.discs(again, 0.7))
        landed = self._landed(frame, scene.parted(unknown, self.width)[1], motion)
        focus = Focus(
            [each.die.sightings[0].pose for each in known if each not in again],
            [each.die.sightings[0].pose.spot for each in again] + landed,
            lambda spot: stopped(spot) < frame.time,
        )
        viewpoint, new = self._viewpoint, []
        slant = viewpoint.slant(frame.picture, self._area)
        finds = self._reader.finds(frame.picture, self._area, slant, focus, viewpoint.mirror_odds)
        for seen in finds:
            die, spot = LyingDie((seen,), self._reader.confidence, viewpoint), seen.pose.spot
            if track := next((each for each in again if each.die.apart(die) < 0.4), None):
                track.look(seen, frame)
            elif all(each.die.apart(die) > ONE_DIE for each in self.arrived):
                track = Track.of(die, frame, stopped(spot))
                hinted = any(spot.apart(each) < 0.5 for each in landed)
                if hinted or seen.presence > (FAINT if track.share(things, 0.4) else FOUND):
                    new.append(track)
        for each in again:
            if each.looked < frame.time:  # it is as it was, so it is not looked for again
                each.look(each.die.sightings[0], frame)
        self.arrived += new
        self._measure(changed)
        hand = self.hand(frame, scene) if new else None
        for each in new:
            each.free = hand is not None and not each.held_by(hand)
        return bool(new)

    def settle(
        self, arrived: Sequence[Track], found: Arrivals, end: Frame, hand: Array, scene: Scene
    ) -> list[Track]:
        """Takes arrivals for what they were found to be. Gives the dice that have gone."""
        # A die that lies as it did before has had its say.
        known = {each.die.id for each in (*self.lying, *self.gone)}
        fresh = [die for t, die in found.dice.items() if die.landed or t.numbered]
        self._viewpoint.learn([die.sightings[0] for die in fresh if die.id not in known])
        for track, die in found.dice.items():
            track.die = die
        ids = {die.id for die in found.dice.values()}
        stay = [each for each in self.lying if each.die.id not in ids]
        gone = [each for each in stay if each.seen < end.time and not each.share(hand, 1.5)]
        for each in gone:
            each.covered = (
                bool(each.die.landed) and each.share(end.small.shaded(scene.floor), 0.5) > 0.5
            )
        self.gone = [each for each in (*self.gone, *gone) if each.die.id not in ids][-MOST_GONE:]
        self.lying = [each for each in stay if each not in gone] + list(found.dice)
        self.arrived = [each for each in self.arrived if each not in arrived]
        return gone

    def _measure(self, changed: Array) -> None:
        """By the plainest dice that have come. A cloth's squares may pass for many small ones."""
        come = [each for each in self.lying if each.die.landed]
        come += [e for e in self.arrived if e.presence > 2 * PLAINLY and e.share(changed, 0.4)]
        least = max([FOUND, *(each.presence - LESS_PLAIN for each in come)])
        if widths := [each.width for each in come if each.presence > least]:
            self.width = float(np.median(widths))

    def _landed(self, frame: Frame, things: Array, motion: Motion) -> list[Spot]:
        """Those things that have a die's size and lie still. The finder may overlook them."""
        if motion.last == frame.time:  # they may be the edges of a shadow
            return []
        _, labels, stats, centres = cv2.connectedComponentsWithStats(things)
        left_out = {0, *labels[motion.since(frame.time - FIRST_LOOK) > 0].tolist()}
        sizes = stats[:, cv2.CC_STAT_AREA] / self.width**2
        return [
            Spot(x, y, self.width / frame.scale, HINT_SCORE)
            for at, (x, y) in enumerate(((centres + 0.5) / frame.scale - 0.5).tolist())
            if at not in left_out and LANDED[0] < sizes[at] < LANDED[1]
        ]
