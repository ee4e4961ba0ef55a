"""Tells the dice that were thrown from those that were pushed, knocked, tipped or set down.

Dice don't vanish: one that has left its place has been picked up, or is one of those that arrived.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from faceup.vision.rests import LyingDie
from faceup.vision.tracking.history import History
from faceup.vision.tracking.tracks import Track

STAYED, NEAR = 0.15, 1.5  # in die widths
TIPS_WITHIN = 2.0  # seconds of landing
SETTING_DOWN = 0.12  # seconds; a hand that is seen for less has only thrown


@dataclass
class Arrivals:
    dice: dict[Track, LyingDie] = field(default_factory=dict)  # each with the id that it is to have
    thrown: list[LyingDie] = field(default_factory=list)
    tipped: list[LyingDie] = field(default_factory=list)
    knocked: list[LyingDie] = field(default_factory=list)
    followed: list[Track] = field(default_factory=list)  # the old places of those that only moved


def explained(missing: Sequence[Track], arrived: Sequence[Track], history: History) -> Arrivals:
    found, by_hand = Arrivals(), {old for old in missing if history.hand_took(old)}

    def slid(old: Track, new: Track) -> bool:
        """A push or a blow can slide a die any distance, but then it keeps its face."""
        apart = old.die.apart(new.die)
        if new.stopped < old.seen:
            return False
        if old.die.differs(new.die):  # in a blur it may seem to
            return apart < STAYED and old not in by_hand and not history.left(old, new, far=False)
        if apart > NEAR and old in by_hand and not any(history.touches(new, 2)):
            return False
        return apart < STAYED or not history.left(old, new, far=apart > NEAR and old not in by_hand)

    def rolled(old: Track, new: Track) -> bool:
        near = old.die.apart(new.die) < NEAR
        if new.stopped < old.seen or not old.die.landed:  # it may have been a figure on the cloth
            return False
        if old in by_hand:
            pushed = near and any(history.touches(new, 2))
            return pushed and not history.left(old, new, far=False)
        return (near or struck) and not history.left(old, new, far=True)

    pairs = _pairs(missing, arrived, slid)
    lost = [old for old in missing if old not in pairs.values()]
    come = [new for new in arrived if new not in pairs]
    # More came than left by themselves, so one of them may have struck another.
    struck = len(come) > sum(old not in by_hand for old in lost)
    if struck or len(come) == 1 or all(old in by_hand for old in lost):
        pairs |= _pairs(lost, come, rolled)
    come = [new for new in arrived if new not in pairs]

    for new, old in pairs.items():
        die = found.dice[new] = replace(new.die, id=old.die.id, landed=old.die.landed)
        found.followed.append(old)
        alone = not come and old not in by_hand and new.stopped - die.landed <= TIPS_WITHIN
        if old.die.apart(die) < STAYED and not (old in by_hand and old.die.differs(die)):
            found.dice[new] = old.die
        elif alone and not old.die.only_slid(die):
            found.tipped.append(die)
        elif old.die.differs(die):
            found.knocked.append(die)

    # Dice that stop together were thrown together, though a hand may be beside one of them.
    free = [new.stopped for new in come if not _set_down(new, history)]
    for new in come:
        thrown = bool(free) and new.stopped > min(free) - SETTING_DOWN
        found.dice[new] = replace(new.die, landed=new.stopped) if thrown else new.die
        if thrown:
            found.thrown.append(found.dice[new])
    return found


def _set_down(new: Track, history: History) -> bool:
    """One frame with a hand over its place may be all that a slow camera saw of a throw."""
    touches = history.touches(new, 3)
    return (
        (any(touches[:1]) or sum(touches) > 1)
        and history.hand_time(new.stopped) > SETTING_DOWN
        and not history.flew(new.stopped)
    )


def _pairs(
    missing: Sequence[Track], arrived: Sequence[Track], may_be: Callable[[Track, Track], bool]
) -> dict[Track, Track]:
    """From new places to old ones: each at most once, and the nearest first."""
    pairs: dict[Track, Track] = {}
    possible = [(old, new) for old in missing for new in arrived]
    for old, new in sorted(possible, key=lambda pair: pair[0].die.apart(pair[1].die)):
        if new not in pairs and old not in pairs.values() and may_be(old, new):
            pairs[new] = old
    return pairs
