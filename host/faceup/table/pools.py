"""Fills a roll's pools: what is still to be thrown, and software and typed dice."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from faceup.engine import Die, Pool
from faceup.table.roll import Roll, RolledDie, Source
from faceup.words import count


@dataclass(frozen=True)
class Need:
    """The dice that one pool lacks."""

    index: int
    pool: Pool
    dice: tuple[Die, ...]

    @property
    def begun(self) -> bool:
        return len(self.dice) < len(self.pool.dice)


def needs(roll: Roll) -> list[Need]:
    faces = roll.faces
    found = []
    for index, pool in enumerate(roll.rules.pools(faces)):
        have = faces[index] if index < len(faces) else []
        if len(have) < len(pool.dice):
            found.append(Need(index, pool, _lacking(pool, have)))
    return found


def source_now(roll: Roll) -> Source:
    """Where the next dice come from. The tray goes first, since others may be waiting for it."""
    sources = [roll.sources[need.pool.side] for need in needs(roll)]
    order: tuple[Source, ...] = ("camera", "typed")
    return next((source for source in order if source in sources), "rng")


def wants_tray(roll: Roll) -> bool:
    return roll.state == "asking" or (roll.open and source_now(roll) == "camera")


def next_throw(roll: Roll) -> list[Need]:
    """The needs that one throw can meet. Pools that can't be told apart are thrown in turn."""
    together: list[Need] = []
    source = source_now(roll)
    for need in needs(roll):
        if roll.sources[need.pool.side] != source:
            continue
        shared = any(set(need.pool.faces) & set(other.pool.faces) for other in together)
        different = together and len(set(roll.own_dice)) > 1
        if (shared or different) and not roll.by_colour:
            break
        together.append(need)
    return together


def side_now(roll: Roll) -> int:
    return next((need.pool.side for need in next_throw(roll)), 0)


def dice_to_throw(roll: Roll) -> list[Die]:
    first, *others = next_throw(roll)
    if _first_alone(first):
        return [first.dice[0]]
    return [die for need in (first, *others) for die in need.dice]


def what_to_throw(roll: Roll) -> str:
    wanted = next_throw(roll)
    first = wanted[0]
    if _first_alone(first):
        return f"Throw the first {first.pool.name} die on its own"
    parts = []
    for need in wanted:
        name = need.dice[-1].name
        plural = name.removesuffix("die") + "dice" if name.endswith("die") else name
        more = "more " if need.begun else ""
        part = count(len(need.dice), more + name, more + plural)
        special = not need.begun and need.dice[0] != need.dice[-1]
        if own := roll.own_dice_of(need.index):
            part += f" ({own})"
        parts.append(f"{part} (one with the star)" if special else part)
    text = "Throw " + " and ".join(parts)
    if first.pool.optional or (len(roll.sources) > len(wanted) and not _alone(roll, first)):
        return f"{text} for {first.pool.owner or 'the ' + first.pool.name}"
    return text


def added(roll: Roll, index: int, dice: Sequence[RolledDie]) -> Roll:
    pools = [*roll.pools, *[()] * (index + 1 - len(roll.pools))]
    pools[index] += tuple(dice)
    return replace(roll, pools=tuple(pools))


def with_software_dice(roll: Roll) -> Roll:
    """Throws for each side whose source is software. A re-roll can't hurt, so it is taken."""
    while wanted := needs(roll):
        need = wanted[0]
        if roll.sources[need.pool.side] != "rng":
            break
        dice = [RolledDie(secrets.choice(die.faces), "rng") for die in need.dice]
        roll = added(roll, need.index, dice)
    return roll


def left_to_software(roll: Roll, sides: Sequence[int]) -> Roll:
    """For these sides, software takes over from the source that the roll is waiting for."""
    now = source_now(roll)
    taken = [side in sides and each == now for side, each in enumerate(roll.sources)]
    return replace(
        roll, sources=tuple("rng" if t else s for t, s in zip(taken, roll.sources, strict=True))
    )


def resolved(roll: Roll) -> Roll:
    outcome = roll.rules.resolve(roll.faces)
    if effect := roll.effects.get(outcome.result):
        outcome = outcome.with_effect(effect)
    return replace(closed(roll), state="resolved", outcome=outcome)


def closed(roll: Roll) -> Roll:
    return replace(roll, state="void", loose=(), prompt="", choices=(), about=None)


def _alone(roll: Roll, need: Need) -> bool:
    return roll.hidden == "opponent" and need.pool.side == 0


def _first_alone(need: Need) -> bool:
    return need.pool.first_apart and not need.begun and len(need.dice) > 1


def _lacking(pool: Pool, have: Sequence[str]) -> tuple[Die, ...]:
    """A special die is told only by its star, so it counts as the first die that could be it."""
    special = pool.dice[0]
    if any(face in special.faces for face in have):
        return pool.dice[len(have) :]
    return (special, *pool.dice[len(have) + 1 :])
