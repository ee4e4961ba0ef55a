"""Dice that change face after they were read."""

from dataclasses import replace

from faceup.table import collecting
from faceup.table.pools import needs, resolved
from faceup.table.roll import Roll
from faceup.table.tray import OwnDiceSource, Rest


def amended(roll: Roll, rest: Rest, photo: str, dice_store: OwnDiceSource) -> Roll:
    """A die that tips over by itself counts as it ends up, even after the outcome was shown."""
    before = {die.mark.die: die.face for pool in roll.pools for die in pool if die.mark}
    loose = {die.mark.die for die in roll.loose}
    tipped = [die for die in rest.tipped if die.id in before or die.id in loose]
    if not tipped or roll.state == "void" or "camera" not in roll.sources:
        return roll
    ids = {die.id for die in tipped}
    stay = [[d for d in pool if not d.mark or d.mark.die not in ids] for pool in roll.pools]
    reopened = replace(roll, pools=tuple(map(tuple, stay)), outcome=None)
    changed = collecting.seen(reopened, rest, tipped, photo, dice_store)
    if roll.pools and stay[0] and stay[0][0] != roll.pools[0][0]:
        changed = _with_first_die(roll, changed)
    declined = roll.state == "resolved" and needs(roll)
    if declined and changed.state == "waiting" and needs(changed)[0].pool.optional:
        changed = resolved(changed)
    after = {die.mark.die: die.face for pool in changed.pools for die in pool if die.mark}
    if after == before and changed.state == roll.state == "resolved":
        return roll  # it only slid
    return replace(changed, notes=(*roll.notes, "A die tipped over, and its final face counts."))


def _with_first_die(roll: Roll, changed: Roll) -> Roll:
    """The first die was the one that tipped: it goes back to the front, or its place is unknown."""
    first = roll.pools[0][0].mark
    dice = sorted(
        changed.pools[0], key=lambda d: not (d.mark and first and d.mark.die == first.die)
    )
    back = len(dice) == len(roll.pools[0])
    pools = (tuple(dice), *changed.pools[1:])
    return collecting.advanced(replace(changed, pools=pools, jumbled=roll.jumbled or not back))


def with_knocks(roll: Roll, rest: Rest) -> Roll:
    ids = {die.id for die in rest.knocked}
    read = [(die.mark, die.face) for pool in roll.pools for die in pool]
    read += [(die.mark, die.likely[0]) for die in roll.loose if not die.reason]
    notes = [
        f"The {face} was knocked over, and keeps its value."
        for mark, face in read
        if mark and mark.die in ids
    ]
    return replace(roll, notes=tuple(dict.fromkeys((*roll.notes, *notes))))
