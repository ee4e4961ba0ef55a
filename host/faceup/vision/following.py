"""Tells the dice that were just thrown from those that stayed, were moved, or were knocked."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from faceup.arrays import Array, Picture
from faceup.vision.motion import THUMBNAIL, Disc, changed, within
from faceup.vision.rests import LyingDie, Rest
from faceup.vision.traces import Traces

# Distances are in die widths.
EXACTLY = 0.1
STAYED = 0.2
NUDGED = 1.5
MIDDLE = 0.35
TIPS_WITHIN = 2.0  # seconds of landing

Pair = tuple[LyingDie, LyingDie]  # one die, before and after


def disc(die: LyingDie, picture: Picture, widths: float) -> Disc:
    x, y, width = (each * THUMBNAIL / max(picture.shape[:2]) for each in die.place)
    return x, y, width * widths


def uncovered(
    known: Sequence[LyingDie], hidden: Sequence[LyingDie], seen: Sequence[LyingDie]
) -> list[LyingDie]:
    """The known dice, with those that are back just as they were. No throw does that."""

    def same(old: LyingDie, new: LyingDie) -> bool:
        return old.apart(new) < EXACTLY and not old.differs(new)

    strangers = [die for die in seen if not any(same(old, die) for old in known)]
    back = [old for old, _ in _pairs(hidden, strangers, same)]
    return back + [die for die in known if all(die.apart(old) > 0.5 for old in back)]


@dataclass(frozen=True, eq=False)
class Aftermath:
    """The tray as it is now, and how it came to be so."""

    time: float
    picture: Picture
    small: Picture
    hand: Array
    traces: Traces

    def follow(self, known: Sequence[LyingDie], seen: Sequence[LyingDie]) -> Rest:
        dice, gone, come = self._unchanged(known, seen)
        pairs = self._displaced(gone, come)
        others_came = len(come) > len(pairs)
        alone = not others_came and not self.traces.handled.any()
        tipped, knocked = [], []
        for old, new in pairs:
            tips = alone and self.time - old.landed <= TIPS_WITHIN
            if self._handled(old):
                if self.traces.let_go(self._middle(old), self._middle(new), self.small):
                    continue
            elif old.differs(new) and not others_came and not tips:
                continue  # nothing can have knocked it
            come.remove(new)
            dice.append(_kept(old, new))
            if tips:
                tipped.append(dice[-1])
            elif old.differs(new):
                knocked.append(dice[-1])
        if come and all(map(self._handled, come)):
            least = self._middle(come[0])[2] ** 2
            if not self.traces.anything_flew(self.small, least):  # they were set down
                dice, come = dice + come, []
        thrown = [replace(die, landed=self.time) for die in come]
        return Rest(self.time, self.picture, dice + thrown, thrown, tipped, knocked)

    def _unchanged(
        self, known: Sequence[LyingDie], seen: Sequence[LyingDie]
    ) -> tuple[list[LyingDie], list[LyingDie], list[LyingDie]]:
        """The dice that are as they were, those that have gone, and those that have come."""
        # Until a hand lets go, neither a die under it nor one in it has changed.
        dice = [die for die in known if self._covered(die)]
        gone = [die for die in known if die not in dice]
        come = [d for d in seen if not self._covered(d) and all(d.apart(k) > 0.5 for k in dice)]
        for old, new in _pairs(gone, come, lambda old, new: old.apart(new) < STAYED):
            if not old.differs(new) or not self._changed_at(new):
                gone.remove(old)
                come.remove(new)
                dice.append(_kept(old, new))
        # Where the picture is as it was, the reader has blinked; no die came or went.
        dice += [replace(die, missed=True) for die in gone if not self._changed_at(die)]
        dice += [die for die in come if not self._changed_at(die)]
        # One that was missed last time too may have gone long ago, so nothing is taken for it.
        gone = [die for die in gone if self._changed_at(die) and not die.missed]
        return dice, gone, [die for die in come if die not in dice]

    def _displaced(self, gone: Sequence[LyingDie], come: Sequence[LyingDie]) -> list[Pair]:
        def may_be(old: LyingDie, new: LyingDie) -> bool:
            # A push or a blow can slide a die any distance, but then it keeps its face.
            slid = self._handled(new) if self._handled(old) else len(come) > 1
            return old.apart(new) < NUDGED or (slid and not old.differs(new))

        pairs = _pairs(gone, come, may_be)
        if any(old.apart(new) >= NUDGED for old, new in pairs) and self._all_left(gone):
            return []
        # Dice don't vanish without a hand. If some did, frames were lost, and none can be followed.
        followed = [old for old, _ in pairs]
        return pairs if all(self._handled(d) for d in gone if d not in followed) else []

    def _all_left(self, gone: Sequence[LyingDie]) -> bool:
        """Dice that were out of the picture for a moment did not slide to where they are."""
        places = [disc(die, self.picture, 1.1) for die in gone]
        return self.traces.emptied([self._middle(die) for die in gone], places)

    @cached_property
    def _change(self) -> Array:
        return changed(self.small, self.traces.start)

    def _middle(self, die: LyingDie) -> Disc:
        return disc(die, self.picture, MIDDLE)

    def _changed_at(self, die: LyingDie) -> bool:
        return bool(within(self._change, self._middle(die)).sum() > 1)

    def _handled(self, die: LyingDie) -> bool:
        return bool(within(self.traces.handled, disc(die, self.picture, 0.8)).any())

    def _covered(self, die: LyingDie) -> bool:
        return bool(within(self.hand, disc(die, self.picture, 0.85)).any())


def _kept(old: LyingDie, new: LyingDie) -> LyingDie:
    return replace(new, id=old.id, landed=old.landed)


def _pairs(
    gone: Sequence[LyingDie], come: Sequence[LyingDie], may_be: Callable[[LyingDie, LyingDie], bool]
) -> list[Pair]:
    """Each die at most once: those that show the same face first, and then the nearest."""
    possible = [(old, new) for old in gone for new in come if may_be(old, new)]
    pairs: list[Pair] = []
    for old, new in sorted(possible, key=lambda p: (p[0].differs(p[1]), p[0].apart(p[1]))):
        if all(old is not a and new is not b for a, b in pairs):
            pairs.append((old, new))
    return pairs
