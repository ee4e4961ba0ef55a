"""Frames in; a Rest out when dice have come or gone, or all is still again.

Each die is followed for itself. It counts once it has lain still, whatever moves elsewhere.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from faceup.arrays import Array, Picture
from faceup.vision.advice import advise
from faceup.vision.area import Area, Corners
from faceup.vision.reading.reader import Reader
from faceup.vision.reading.search import MOST_DICE, TOO_MANY
from faceup.vision.tracking.arrivals import Arrivals, explained
from faceup.vision.tracking.disturbance import Disturbance
from faceup.vision.tracking.frames import Frame, grown
from faceup.vision.tracking.history import History
from faceup.vision.tracking.motion import Motion
from faceup.vision.tracking.rests import Rest
from faceup.vision.tracking.scene import DIE, Scene
from faceup.vision.tracking.steadying import Landmarks, Shift, bare_view
from faceup.vision.tracking.tracker import Tracker
from faceup.vision.tracking.tracks import AT_REST, FIRST_LOOK, NEXT_LOOK, Track
from faceup.vision.tracking.viewpoint import Viewpoint

# In seconds.
LOOK_ANYWAY = 0.4  # hard shadows and flicker can hide that a die has stopped
ROLLING, GRABBED = 2.5, 0.4  # the longest wait for a throw's other dice; and once one is taken
PART_OF_TABLE = 1.5  # what has kept still for so long is no hand
VANISHED = "No new die is in view. If one lies behind another, or out of sight, throw it again."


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
        self.area, self.viewpoint = Area.of(first, corners), viewpoint or Viewpoint()
        self._dice, self._disturbance = (
            Tracker(reader, self.area, self.viewpoint),
            Disturbance(time),
        )
        self._glimpsed, self._shown = glimpsed, list[Track]()
        self._carried = -math.inf  # when the camera was last on the move
        self._begin(frame := Frame(first, time, self.area))
        self.viewpoint.begin(bare_view(frame.small, 1 - self._scene.inside))

    @property
    def settled(self) -> bool:
        return self._rested >= self._motion.last and not (self._dice.arrived or self._hand_stays)

    @property
    def trouble(self) -> str:
        """Why the tray does not come to rest, if it has not for a long time."""
        return self._disturbance.why

    def see(self, picture: Picture, time: float) -> Rest | None:
        frame, dice = Frame(picture, time, self.area), self._dice
        if self.settled:
            self._looked = time - NEXT_LOOK  # nothing has happened since the last look
        moved = self._moved_in(frame)
        dice.follow(frame, moved, self._scene)
        if not all(each.visible and each in dice.arrived for each in self._shown):
            self._shown = []
            self._glimpsed(Rest(time, frame.picture, []))
        if time - self._motion.last > AT_REST:
            self._disturbance.calm(time)
        if self.settled:
            return None
        if self._worth_a_look(frame):
            self._looked = time
            if dice.look(frame, self._motion, self._scene):
                self._glimpse(frame)
            self._motion.read(frame, time - FIRST_LOOK)
        if all(each.visible for each in dice.arrived):
            self._clear = frame
        return self._rest(time) if self._done(frame) else None

    def end(self) -> Rest | None:
        """There are no more frames, so dice that have been seen to stop are not waited for."""
        return self._rest(self._clear.time) if self._dice.arrived else None

    def _begin(self, frame: Frame) -> None:
        """Takes this as the view from which the tray is watched."""
        self._shift: Shift = (0, 0)
        frame.steady(self._shift)
        inside = 1 - self.area.outside(frame.unsteadied.shape)
        self._scene, self._motion = Scene(inside, frame.small, frame.small), Motion(frame, inside)
        self._landmarks = Landmarks(frame.small, inside, np.zeros_like(inside))
        self._clear = frame  # the last in which all that had arrived was in view
        self._looked = frame.time - LOOK_ANYWAY + FIRST_LOOK
        self._rested, self._hand_stays = -math.inf, False
        self._last_rest, self._hand_came = frame, frame.time
        self._dice.lose()

    def _moved_in(self, frame: Frame) -> Array | None:
        """A mask of what has moved in the tray, if anything has, and not just the camera."""
        frame.steady(self._shift)
        if (moved := self._motion.in_frame(frame)) is None:
            self._landmarks.vet(frame.unsteadied)
            return None
        shift = self._landmarks.shift(frame.unsteadied, self._shift)
        if shift == "moved" or (shift != self._shift and frame.time - self._carried < AT_REST):
            self._carried = frame.time
            self._disturbance.shaken(frame.time)
            self.viewpoint.moved()
            self._begin(frame)
            return None
        if shift != self._shift:
            frame.steady(shift)
            self._shift, moved = shift, self._motion.in_frame(frame)
        if moved is not None:
            self._disturbance.moved(moved, frame.time)
            self._motion.note(frame, moved)
        return moved

    def _worth_a_look(self, frame: Frame) -> bool:
        waited = frame.time - self._looked
        return waited >= NEXT_LOOK and (
            any(each.needs_a_look(frame.time) for each in self._dice.arrived)
            or (waited > LOOK_ANYWAY and self._motion.last > self._looked - FIRST_LOOK)
            or self._motion.unread(frame, frame.time - FIRST_LOOK)
        )

    def _glimpse(self, frame: Frame) -> None:
        free = [each for each in self._dice.arrived if each.free]
        if free and not self._rolling(frame, FIRST_LOOK):
            hand = self._dice.hand(frame, self._scene)
            if thrown := self._explained(free, frame, hand).thrown:
                self._shown = free
                self._glimpsed(Rest(frame.time, frame.picture, thrown, thrown))

    def _rolling(self, frame: Frame, seconds: float) -> bool:
        """Whether anything of a die's size has moved of late, away from any hand."""
        if frame.time - self._motion.last >= seconds:
            return False
        moved, width = self._motion.since(frame.time - seconds), self._dice.width
        new = self._scene.new(frame.small)
        rolled = np.count_nonzero(self._scene.loose(new, width) & moved)
        return bool(rolled > DIE * width**2 / 2)

    def _done(self, frame: Frame) -> bool:
        """Whether there is no more to wait for."""
        now, still = frame.time, frame.time - self._motion.last
        free = [each for each in self._dice.arrived if each.free and each.plain]
        if still >= AT_REST and not any(each.needs_a_look(now) for each in self._dice.arrived):
            return (
                self._rested < self._motion.last
                or still > PART_OF_TABLE
                or bool(self._dice.arrived)
            )
        if not free:
            return False
        waiting = [e for e in free if now - e.stopped < AT_REST or e.needs_a_look(now)]
        if any(now - each.found > ROLLING for each in free if each not in waiting):
            return True
        grabbed = any(each.grabbed and now - each.seen > GRABBED for each in free)
        return not waiting and (grabbed or not self._rolling(frame, AT_REST))

    def _explained(self, arrived: Sequence[Track], end: Frame, hand: Array) -> Arrivals:
        moments = [each for each in self._motion.moments if each.time <= end.time]
        history = History(self._scene, moments, end.small, hand, self._dice.width)
        missing = [each for each in self._dice.lying if each.seen < end.time]
        return explained(arrived, missing, self._dice.gone, history)

    def _rest(self, now: float) -> Rest:
        end, dice, still = self._clear, self._dice, now - self._motion.last
        in_view = [each for each in dice.arrived if each.found <= end.time]
        arrived = [
            each
            for each in in_view
            if still >= AT_REST or (each.lain and (each.free or each.numbered))
        ]
        hand = dice.hand(end, self._scene)
        hand = np.zeros_like(hand) if now - self._since(hand, end) > PART_OF_TABLE else hand
        found = self._explained(arrived, end, hand)
        gone = dice.settle(arrived, found, end, hand, self._scene)
        self._rested = now if still >= AT_REST else -math.inf
        self._hand_stays, self._shown = bool(hand.any()), []
        unsettled = grown(hand, 3) | self._scene.discs(dice.arrived, 1.5)
        unsettled |= grown(self._motion.since(end.time - AT_REST), 3)
        self._scene = self._scene.after(end.small, unsettled, dice.lying, gone, bool(found.thrown))
        if not (self._hand_stays or dice.arrived):
            self._motion.forget(end.time - AT_REST)
            self._keep_landmarks(end, self._scene.discs(dice.lying, 1.5) | unsettled)

        sightings = [each.die.sightings[0] for each in found.dice or dice.lying]
        slant = self.viewpoint.slant(end.picture, self.area)
        complaints = [
            a.text for a in advise(end.picture, sightings, self.area, slant) if not a.fine
        ]
        complaints += [VANISHED] if found.vanished else []
        complaints += [TOO_MANY] if len(dice.lying) > MOST_DICE else []
        time = max((die.landed for die in found.thrown), default=self._motion.last)
        lying = [each.die for each in dice.lying]
        moves = found.thrown, found.tipped, found.knocked
        return Rest(time, end.picture, lying, *moves, complaints, whole=bool(self.area.corners))

    def _since(self, hand: Array, end: Frame) -> float:
        """When this hand came to where it is. A change of light may pass for one, rest by rest."""
        if not self._hand_stays or (
            np.count_nonzero(hand & end.small.differs(self._last_rest.small))
            > np.count_nonzero(hand) / 2
        ):
            self._hand_came = self._motion.last
        self._last_rest = end
        return self._hand_came

    def _keep_landmarks(self, end: Frame, not_table: Array) -> None:
        if self._shift == (0, 0):
            self._landmarks = Landmarks(end.small, self._scene.inside, not_table)
            self.viewpoint.keep(bare_view(end.small, not_table | (1 - self._scene.inside)))
