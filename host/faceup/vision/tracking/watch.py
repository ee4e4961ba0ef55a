"""Frames in; a Rest out when dice have come or gone, or all is still again.

Each die is followed for itself. It counts once it has lain still, whatever moves elsewhere.
"""

from collections.abc import Callable, Sequence

import cv2
import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.advice import advise
from faceup.vision.area import Area, Corners
from faceup.vision.finding import Spot
from faceup.vision.patterns import ALIKE, likeness
from faceup.vision.reader import FAINT, FOUND, Reader
from faceup.vision.rests import LyingDie, Rest
from faceup.vision.search import Focus
from faceup.vision.tracking.arrivals import STAYED, Arrivals, explained
from faceup.vision.tracking.frames import Frame, grown
from faceup.vision.tracking.history import CHANGED, DIE, MIDDLE, History, Scene
from faceup.vision.tracking.motion import Motion
from faceup.vision.tracking.steadying import Landmarks, Shift, bare_view
from faceup.vision.tracking.tracks import Track
from faceup.vision.tracking.unrest import Unrest
from faceup.vision.viewpoint import Viewpoint

# In seconds. Each lies a little before a frame, at 30 a second.
FIRST_LOOK, NEXT_LOOK = 0.06, 0.09  # after a die stops; and between two looks
AT_REST = 0.26  # longer than a die hangs on an edge before it tips
LOOK_ANYWAY = 0.4  # hard shadows and flicker can hide that a die has stopped
FOCUS_WAIT = 1.0
ROLLING, GRABBED = 2.5, 0.4  # the longest wait for a throw's other dice; and once one is taken
PART_OF_TABLE = 1.5  # what has kept still for so long is no hand
BLURRED = 0.4
HELD = 0.45  # the share of a die's surroundings that the hand which holds it fills
USUAL_WIDTH = 12.0  # of a die in a thumbnail, until one has been seen
MOST_GONE = 48


class Watch:
    """Watches one unbroken run of frames. What lies in the first of them was not thrown.

    `glimpsed` is told what the first look makes of dice that have stopped, which may yet change.
    """

    def __init__(
        self,
        reader: Reader,
        first: Picture,
        time: float,
        corners: Corners | None = None,
        glimpsed: Callable[[Rest], None] = lambda _: None,
        viewpoint: Viewpoint | None = None,
    ) -> None:
        self._reader, self._glimpsed = reader, glimpsed
        self.area = Area.of(first, corners)
        self.viewpoint = viewpoint or Viewpoint()
        self._lying: list[Track] = []
        self._arrived: list[Track] = []  # since the last rest
        self._gone: list[Track] = []  # a hand may only be hiding them
        self._carried = -np.inf  # when the camera was last on the move
        self._shown: list[Track] = []  # as a glimpse
        self._width, self._unrest = USUAL_WIDTH, Unrest(time)
        self._begin(frame := Frame(first, time, self.area))
        self.viewpoint.begin(bare_view(frame.small, 1 - self._scene.inside))

    @property
    def settled(self) -> bool:
        return self._rested >= self._motion.last and not self._arrived and not self._hand_stays

    @property
    def unrest(self) -> str:
        """Why the tray does not come to rest, if it has not for a long time."""
        return self._unrest.why

    def see(self, picture: Picture, time: float) -> Rest | None:
        frame = Frame(picture, time, self.area)
        if self.settled:
            self._looked = time - NEXT_LOOK  # nothing has happened since the last look
        self._follow(frame, self._moved_in(frame))
        if time - self._motion.last > AT_REST:
            self._unrest.calm(time)
        if self.settled:
            return None
        if self._worth_a_look(frame):
            self._look(frame)
        if all(each.visible for each in self._arrived):
            self._clear = frame
        return self._rest(frame) if self._done(frame) else None

    def end(self) -> Rest | None:
        """There are no more frames, so dice that have been seen to stop are not waited for."""
        stopped = any(each.seen - each.stopped >= AT_REST - NEXT_LOOK for each in self._arrived)
        return self._rest(self._clear) if stopped else None

    def _begin(self, frame: Frame) -> None:
        """Takes this as the view from which the tray is watched."""
        self._shift: Shift = (0, 0)
        frame.steady(self._shift)
        inside = 1 - self.area.outside(frame.unsteadied.shape)
        self._scene = Scene(inside, frame.small, frame.small)
        self._motion = Motion(frame, inside)
        self._landmarks = Landmarks(frame.small, inside, np.zeros_like(inside))
        self._clear, self._rested, self._looked = (
            frame,
            -np.inf,
            frame.time - LOOK_ANYWAY + FIRST_LOOK,
        )
        self._gone = [*self._gone, *self._lying][-MOST_GONE:]
        self._lying, self._arrived, self._hand_stays = [], [], False

    def _moved_in(self, frame: Frame) -> Array | None:
        frame.steady(self._shift)
        if (moved := self._motion.in_frame(frame)) is None:
            return None
        shift = self._landmarks.shift(frame.unsteadied, self._shift)
        if shift == "moved" or (shift != self._shift and frame.time - self._carried < AT_REST):
            self._carried = frame.time
            self._unrest.shaken(frame.time)
            self.viewpoint.moved()
            self._begin(frame)
            return None
        if shift != self._shift:
            frame.steady(shift)
            self._shift, moved = shift, self._motion.in_frame(frame)
        if moved is not None:
            self._unrest.moved(moved, frame.time)
            self._motion.note(frame, moved)
        return moved

    def _follow(self, frame: Frame, moved: Array | None) -> None:
        """Sees which dice still lie where they did."""
        for each in (*self._lying, *self._arrived):
            stirred = moved is not None and each.share(moved, 0.6)
            if stirred or (each in self._arrived and each.visible):
                each.visible = each.shown_by(frame)
            if each.visible:
                each.seen = frame.time
        hidden = [each for each in self._arrived if not each.visible]
        if hidden:
            hand = self._hand(frame)
            # What has lain for long enough counts, though a hand has come for it already.
            moved_on = [
                each
                for each in hidden
                if each.seen - each.stopped < AT_REST - NEXT_LOOK
                or (frame.time - each.seen < NEXT_LOOK * 1.5 and not each.share(hand, 1.1))
            ]
            self._arrived = [each for each in self._arrived if each not in moved_on]
        if self._shown and not all(each.visible and each in self._arrived for each in self._shown):
            self._shown = []
            self._glimpsed(Rest(frame.time, frame.picture, []))

    def _worth_a_look(self, frame: Frame) -> bool:
        waited = frame.time - self._looked
        if waited < NEXT_LOOK:
            return False
        if any(self._needs_a_look(each, frame) for each in self._arrived):
            return True
        if self._motion.last > self._looked - FIRST_LOOK and waited > LOOK_ANYWAY:
            return True
        return self._motion.unread(frame, frame.time - FIRST_LOOK)

    def _needs_a_look(self, track: Track, frame: Frame) -> bool:
        sightings = track.die.sightings
        hunting = sightings[0].blur > BLURRED and frame.time - track.stopped < FOCUS_WAIT
        return track.visible and (len(sightings) < 2 or hunting)

    def _look(self, frame: Frame) -> None:
        still_since, self._looked = frame.time - FIRST_LOOK, frame.time
        again = [each for each in self._arrived if self._needs_a_look(each, frame)]
        known = [e for e in (*self._lying, *self._arrived) if e.visible and e not in again]

        def stopped(spot: Spot) -> float:
            return self._motion.stopped(*np.array([spot.x, spot.y, spot.width]) * frame.scale)

        landed = self._landed(frame, still_since)
        focus = Focus(
            [each.die.sightings[0].pose for each in known],
            [each.die.sightings[0].pose.spot for each in again] + landed,
            lambda spot: stopped(spot) < frame.time,
        )
        viewpoint = self.viewpoint
        slant = viewpoint.slant(frame.picture, self.area)
        for seen in self._reader.finds(
            frame.picture, self.area, slant, focus, viewpoint.mirror_odds
        ):
            die = LyingDie((seen,), self._reader.confidence, viewpoint)
            if track := next((each for each in again if each.die.apart(die) < 0.4), None):
                track.look(seen, frame)
            elif all(each.die.apart(die) > 0.5 for each in self._arrived) and (
                seen.presence > FAINT or any(seen.pose.spot.apart(spot) < 0.5 for spot in landed)
            ):
                self._arrived.append(Track.of(die, frame, stopped(seen.pose.spot)))
        for each in again:
            if each.looked < frame.time:  # it is as it was, so it is not looked for again
                each.look(each.die.sightings[0], frame)
        self._motion.read(frame, still_since)
        if dice := [each for each in (*self._lying, *self._arrived) if each.presence > FOUND]:
            self._width = float(np.median([each.width for each in dice]))
        if any(each.looked == frame.time for each in self._arrived if each not in again):
            self._glimpse(frame)

    def _landed(self, frame: Frame, still_since: float) -> list[Spot]:
        """Things of a die's size that lie where no die is known. The finder may overlook them."""
        known = self._scene.discs([e for e in (*self._lying, *self._arrived) if e.visible], 0.7)
        things = self._scene.new(frame.small) & (1 - known)
        things = self._scene.parted(things, self._width)[1]
        _, labels, stats, centres = cv2.connectedComponentsWithStats(things)
        moving = {0, *labels[self._motion.since(still_since) > 0].tolist()}
        return [
            Spot(*((centre + 0.5) / frame.scale - 0.5), self._width / frame.scale, 0.3)
            for at, centre in enumerate(centres)
            if at not in moving and 0.35 < stats[at, cv2.CC_STAT_AREA] / self._width**2 < 2.5
        ]

    def _glimpse(self, frame: Frame) -> None:
        hand = self._hand(frame)
        if not self._rolling(frame, hand, FIRST_LOOK):
            arrived = [each for each in self._arrived if not self._held(each, hand, frame.time)]
            if thrown := self._explained(arrived, frame, hand).thrown:
                self._shown = arrived
                self._glimpsed(Rest(frame.time, frame.picture, thrown, thrown))

    def _hand(self, frame: Frame) -> Array:
        dice = [each for each in (*self._lying, *self._arrived) if each.presence > FAINT]
        return self._scene.hand(frame.small, dice, self._width)

    def _held(self, track: Track, hand: Array, now: float) -> bool:
        """A knuckle beside a die may pass for another, but shows no numeral."""
        around = track.share(hand, 1.2) / 0.73  # the die itself fills the rest of that square
        numbered = (track.die.design() or "")[:1].isdigit()
        moving = now - self._motion.last < PART_OF_TABLE
        return moving and track.visible and around > (HELD if numbered else 0.05)

    def _rolling(self, frame: Frame, hand: Array, seconds: float) -> bool:
        """Whether anything of a die's size has moved of late, away from any hand."""
        if frame.time - self._motion.last >= seconds:
            return False
        moved = self._motion.since(frame.time - seconds)
        wide = self._scene.parted(grown(moved, 1), 2 * self._width)[0]
        free = moved & (1 - grown(hand | wide, 0.5 * self._width)) & self._scene.new(frame.small)
        return cv2.countNonZero(free) > DIE * self._width**2 / 2

    def _done(self, frame: Frame) -> bool:
        """Whether there is no more to wait for."""
        now, calm = frame.time, frame.time - self._motion.last >= AT_REST
        if self._hand_stays and now - self._motion.last > PART_OF_TABLE:
            return True
        if not self._arrived:
            return calm and self._rested < self._motion.last
        hand = self._hand(frame)
        if not (arrived := [each for each in self._arrived if not self._held(each, hand, now)]):
            return calm and self._rested < self._motion.last
        waiting = [
            each
            for each in arrived
            if now - each.stopped < AT_REST or self._needs_a_look(each, frame)
        ]
        if len(waiting) == len(arrived):
            return False
        overdue = now - min(each.stopped for each in arrived) > ROLLING
        if overdue or now - self._clear.time > GRABBED:
            return True
        return not waiting and not self._rolling(frame, hand, AT_REST)

    def _explained(self, arrived: Sequence[Track], end: Frame, hand: Array) -> Arrivals:
        moments = [each for each in self._motion.moments if each.time <= end.time]
        history = History(self._scene, moments, end.small, hand, self._width)
        changed, new, there = end.small.differs(self._scene.before), [], {}
        for each in arrived:
            if old := self._uncovered(each, history):
                there[each] = old.die
            elif self._is_new(each, end, changed):
                if each.presence > FAINT or self._alone_in_flight(each, end, history):
                    new.append(each)
            elif each.presence > FOUND:
                there[each] = each.die
        missing = [each for each in self._lying if each.seen < end.time]
        found = explained(missing, new, history)
        found.dice |= there
        return found

    def _uncovered(self, track: Track, history: History) -> Track | None:
        """The die that lay just so before it was lost from view. No throw does that."""
        for old in reversed(self._gone):
            same = old.die.apart(track.die) < STAYED and old.die.only_slid(track.die)
            if same and (any(history.touches(track, 3)) or not history.flew(track.stopped)):
                return old
        return None

    def _alone_in_flight(self, track: Track, end: Frame, history: History) -> bool:
        """What flew in and lies there is asked about, unless it may be a shadow or a knuckle."""
        dice = [each for each in self._arrived if each.presence > FAINT]
        vacated = [each for each in (*self._lying, *self._gone) if not each.visible]
        near = self._scene.discs(dice, 2.2) | self._scene.discs(vacated, 1.2)
        others = self._scene.new(end.small) & (1 - (near | self._scene.discs([track], 2)))
        return (
            not track.share(near, 0)
            and cv2.countNonZero(others) < self._width**2
            and not any(history.touches(track, 1))
            and history.flew(track.stopped)
        )

    def _is_new(self, track: Track, end: Frame, changed: Array) -> bool:
        """A figure on the cloth may pass for a die, but is not thrown by being bared or lit."""
        replaced = any(not old.visible and old.die.apart(track.die) < 0.5 for old in self._lying)
        views = (self._scene.floor,) if replaced else (self._scene.floor, self._scene.before)
        place = (*track.centre, 1.2 * track.width)
        alike = max(likeness(end.small.colour, each.colour, *place) for each in views)
        return alike < ALIKE + 0.1 and (
            replaced or track.share(changed, MIDDLE + 0.2) > CHANGED / 3
        )

    def _rest(self, frame: Frame) -> Rest:
        end = self._clear
        hand = self._hand(end)
        arrived = [
            each
            for each in self._arrived
            if not self._held(each, hand, frame.time)
            and each.seen - each.stopped >= AT_REST - NEXT_LOOK
        ]
        found = self._explained(arrived, end, hand)
        if frame.time - self._motion.last > PART_OF_TABLE:
            hand = np.zeros_like(hand)
        self._hand_stays = bool(hand.any())
        fresh = [die for track, die in found.dice.items() if die.sightings is track.die.sightings]
        self.viewpoint.learn([die.sightings[0] for die in fresh])
        for track, die in found.dice.items():
            track.die = die
        ids = {die.id for die in found.dice.values()}
        stay = [
            each for each in self._lying if each not in found.followed and each.die.id not in ids
        ]
        gone = [e for e in stay if e.seen < end.time and not e.share(hand, 1.5)]
        self._gone = [e for e in (*self._gone, *gone) if e.die.id not in ids][-MOST_GONE:]
        self._lying = [each for each in stay if each not in gone] + list(found.dice)
        self._arrived = [each for each in self._arrived if each not in arrived]

        dice = [each.die for each in self._lying]
        time = max((die.landed for die in found.thrown), default=self._motion.last)
        sightings = [each.die.sightings[0] for each in found.dice or self._lying]
        advice = advise(
            end.picture, sightings, self.area, self.viewpoint.slant(end.picture, self.area)
        )
        complaints = [each.text for each in advice if not each.fine]
        self._rested, self._shown = frame.time, []
        self._keep(end, hand, gone, bool(found.thrown))
        return Rest(time, end.picture, dice, found.thrown, found.tipped, found.knocked, complaints)

    def _keep(self, end: Frame, hand: Array, gone: Sequence[Track], thrown: bool) -> None:
        """Takes the tray as it now is for what later frames are compared with."""
        scene, hand = self._scene, grown(hand, 3)
        dice = scene.discs(self._lying, 1.5)
        # Only a throw shows that what has come to stay is no hand.
        bare = (
            np.ones_like(dice)
            if thrown
            else scene.discs([e for e in gone if not e.die.landed], 1.5)
        )
        floor = end.small.over(scene.floor, dice | hand | (1 - bare))
        self._scene = Scene(scene.inside, end.small.over(scene.before, hand), floor)
        if not hand.any() and not self._arrived:
            moments = self._motion.moments
            while moments and moments[0].time <= end.time:
                moments.popleft()
            if self._shift == (0, 0):
                self._landmarks = Landmarks(end.small, scene.inside, dice)
                self.viewpoint.keep(bare_view(end.small, dice | (1 - scene.inside)))
