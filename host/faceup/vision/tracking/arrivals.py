"""Tells the dice that were thrown from those that were pushed, knocked, tipped or set down.

Dice don't vanish: one that has left its place has been picked up, or is one of those that arrived.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from faceup.vision.reading.reader import FAINT, FOUND
from faceup.vision.tracking.history import THROWING, History
from faceup.vision.tracking.rests import LyingDie
from faceup.vision.tracking.tracks import PLAINLY, Track

STAYED, NEAR = 0.15, 1.5  # in die widths
UNCLEAR = 2.5  # the logarithm of the odds of a die, which a hard shadow seldom reaches
TIPS_WITHIN = 2.0  # seconds of landing
SETTING_DOWN = 0.12  # seconds; a hand that is seen for less has only thrown


@dataclass
class Arrivals:
    dice: dict[Track, LyingDie] = field(default_factory=dict)  # each with the id that it is to have
    thrown: list[LyingDie] = field(default_factory=list)
    tipped: list[LyingDie] = field(default_factory=list)
    knocked: list[LyingDie] = field(default_factory=list)
    vanished: bool = False  # something rolled, and no die has come or been taken


def explained(
    arrived: Sequence[Track], missing: Sequence[Track], gone: Sequence[Track], history: History
) -> Arrivals:
    """The `missing` have left since the last rest, and the `gone` before it."""
    found, new = Arrivals(), []
    for each in arrived:
        if old := _uncovered(each, gone, history):
            found.dice[each] = _kept(old, each)
        elif _came(each, missing, history):
            new.append(each)
        elif each.presence > FOUND:
            found.dice[each] = each.die

    by_hand = {old for old in missing if history.hand_took(old)}
    pairs = _followed(missing, [each for each in new if each.presence > FAINT], by_hand, history)
    come = [each for each in new if each not in pairs]
    pushed = [old for old in pairs.values() if old in by_hand]
    for each in [each for each in come if _parted(each, pushed, history)]:
        come.remove(each)
        if each.presence > FOUND:
            found.dice[each] = each.die
    for each, old in pairs.items():
        die = found.dice[each] = _kept(old, each)
        alone = not come and old not in by_hand and each.stopped - die.landed <= TIPS_WITHIN
        if old.die.apart(die) < STAYED and (old not in by_hand or _crowded(each, new)):
            found.dice[each] = old.die if each.blurred or old.die.differs(die) else die
        elif alone and each.presence > FOUND and not old.die.only_slid(die):
            found.tipped.append(die)
        elif old.die.differs(die):
            found.knocked.append(die)

    # Dice that stop together were thrown together, though one is unclear or has a hand beside it.
    vacated = [*missing, *(each for each in gone if not each.die.landed)]
    plain = [each for each in come if each.plain]
    thrown = [each for each in plain or come if _thrown(each, vacated, history)]
    first = min((each.stopped for each in thrown), default=math.inf)
    for each in come:
        if each in thrown or (each.stopped > first - SETTING_DOWN and _joins(each, plain, history)):
            found.dice[each] = replace(each.die, landed=each.stopped)
            found.thrown.append(found.dice[each])
        elif each.presence > FOUND:
            found.dice[each] = each.die
    taken = by_hand.difference(pairs.values())
    found.vanished = (
        not (found.thrown or found.tipped or found.knocked or taken) and history.rolled()
    )
    return found


def _came(new: Track, missing: Sequence[Track], history: History) -> bool:
    """A tray's edge may outweigh a pale die that lands on it, so that its place seems as it was."""
    if history.came(new, any(old.die.apart(new.die) < 0.5 for old in missing)):
        return True
    return new.unmistakable and not missing and history.changed(new) > 0.3 and history.rolled()


def _kept(old: Track, new: Track) -> LyingDie:
    return replace(new.die, id=old.die.id, landed=old.die.landed)


def _uncovered(new: Track, gone: Sequence[Track], history: History) -> Track | None:
    """The die that lay just so before it was lost from view. No throw does that."""
    for old in reversed(gone):
        same = old.die.apart(new.die) < STAYED and old.die.only_slid(new.die)
        if same and (old.covered or any(history.touches(new, 3)) or not history.flew(new.stopped)):
            return old
    return None


def _crowded(die: Track, others: Sequence[Track]) -> bool:
    return any(each is not die and each.plain and each.die.apart(die.die) < 1 for each in others)


def _parted(new: Track, pushed: Sequence[Track], history: History) -> bool:
    """Whether a hand has drawn it out of a heap, which had passed for one die fewer."""
    beside = any(old.die.apart(new.die) < NEAR for old in pushed)
    held = beside and sum(history.touches(new, 3)) > 1
    return held and history.hand_time(new.stopped) > THROWING


def _joins(new: Track, plain: Sequence[Track], history: History) -> bool:
    """What is unclear may be a knuckle, or the shadow of a die beside it."""
    apart = all(each.die.apart(new.die) > 1 for each in plain)
    least = FOUND if new.die.design() == "blank" else UNCLEAR  # a blank has little to show
    return new.plain or (new.presence > least and apart and not any(history.touches(new, 1)))


def _thrown(new: Track, vacated: Sequence[Track], history: History) -> bool:
    touches = history.touches(new, 3)
    if not new.plain:
        return not any(touches[:1]) and history.alone(new, vacated) and history.flew(new.stopped)
    if new.width < history.width / 2:  # a figure on the cloth, which a die or a hand has bared
        return history.flew(new.stopped) and not any(touches)
    # One frame with a hand over its place may be all that a slow camera saw of a throw.
    held = (any(touches[:1]) or sum(touches) > 1) and history.hand_time(new.stopped) > SETTING_DOWN
    return not held or ((new.numbered or new.presence > 2 * PLAINLY) and history.flew(new.stopped))


def _followed(
    missing: Sequence[Track], arrived: Sequence[Track], by_hand: set[Track], history: History
) -> dict[Track, Track]:
    """From new places to the old ones, of the dice that have only moved."""

    def slid(old: Track, new: Track) -> bool:
        """A push or a blow can slide a die any distance, but then it keeps its face."""
        apart = old.die.apart(new.die)
        if apart < STAYED and not old.die.landed and new.presence < PLAINLY:
            return True  # a figure on the cloth is read otherwise each time
        if not (old.die.landed or old.plain) and new.unmistakable:
            return apart < NEAR and not history.flew(new.stopped)  # or a die has landed on one
        if old.die.differs(new.die):  # it may seem to in a blur, or behind another die
            stayed = apart < STAYED and (old not in by_hand or _crowded(new, arrived))
            return stayed and not history.left(old, new, far=False)
        if apart > STAYED and (new.stopped < old.seen or history.hides(new, old)):
            return False
        # What was never seen to land may be a figure on the cloth, which the new die covers.
        if apart > (NEAR if old.die.landed else STAYED) and not old.die.only_slid(new.die):
            return False
        if apart > NEAR and old in by_hand and not any(history.touches(new, 2)):
            return False
        return apart < STAYED or not history.left(old, new, far=apart > NEAR and old not in by_hand)

    def rolled(old: Track, new: Track) -> bool:
        near = old.die.apart(new.die) < NEAR
        if new.stopped < old.seen or not old.die.landed or history.hides(new, old):
            return False
        if old in by_hand:
            pushed = near and (any(history.touches(new, 2)) or not history.flew(new.stopped))
            return pushed and not history.left(old, new, far=False)
        tips = near and history.confined(old, new)
        return (tips or struck) and not history.left(old, new, far=True)

    pairs = _pairs(missing, arrived, slid)
    lost = [old for old in missing if old not in pairs.values()]
    come = [new for new in arrived if new not in pairs]
    # More came than left by themselves, so one of them may have struck another.
    struck = len(come) > sum(old not in by_hand for old in lost)
    if struck or len(come) == 1 or all(old in by_hand for old in lost):
        pairs |= _pairs(lost, come, rolled)
    return pairs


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
