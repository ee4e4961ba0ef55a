"""What a roll's change brings with it: for its group, the rolls that followed it, and the scene.

Everyone is known here by their id.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile

from faceup.fight.encounter import Blow
from faceup.fight.scene import Pending, Scene, Step
from faceup.table import corrections, pools
from faceup.table.assignment import advanced
from faceup.table.record import Record
from faceup.table.roll import Roll
from faceup.table.scenes import Scenes
from faceup.table.storage import Search, Storage

CHANGED = "The opponent's roll was changed."
TAKEN_BACK = "The roll that this followed from was changed."


def spread(earlier: Sequence[Roll | None], rolls: Sequence[Roll], journal: Storage) -> list[Roll]:
    """With the other rolls that these change."""
    every = {roll.id: roll for roll in rolls}
    for before, roll in zip(earlier, rolls, strict=True):
        for bring in (_sharers, _followers):
            for other in bring(roll, before, journal) if before else ():
                every.setdefault(other.id, other)
    return list(every.values())


def group_of(roll: Roll, journal: Storage) -> list[Record]:
    """Nothing, for a roll that came alone."""
    if (first := roll.request.group) is None:
        return []
    later = map(journal.record, takewhile(lambda n: journal.has_any(range(n, n + 1)), count(first)))
    return list(takewhile(lambda each: each.roll.request.group == first, later))


def caught_up(roll: Roll, journal: Storage) -> Roll:
    """A roll that comes back from void takes the opponent's side as the others now have it."""
    others = (each for each in _others(roll, journal) if _opponent(each) != _opponent(roll))
    return next((_sharing(roll, other) for other in others), roll)


def scenes_after(
    changes: Sequence[tuple[Roll | None, Roll]], scenes: Scenes, in_use: str, journal: Storage
) -> dict[str, Scene]:
    """Those that change. `changes` have each roll as the journal has it, and as it is to be."""
    latest, after = {roll.id: roll for _, roll in changes}, dict[str, Scene]()

    def offer(scene: Scene, roll: Roll, new: Sequence[Step]) -> Scene:
        """With these steps on offer too, unless they are taken or no longer the roll's."""
        children = (latest.get(each.id, each) for each in (*_children(roll, journal), *coming))
        taken = {c.request.words for c in children if c.state != "void" and _follows(c, roll)}
        kept = [each.step for each in scene.pending if each.roll == roll.id]
        people = (roll.request.people[0], roll.request.people[2])
        chain, hidden = roll.request.chain or roll.id, bool(roll.hidden)
        own = [
            Pending(roll.id, at, step, chain, _distinct(*people, step.who), hidden)
            for at, step in enumerate(_steps_of(roll))
            if step in (*kept, *new) and step.check not in taken
        ]
        return scene.offering(roll.id, own, first=bool(new) or roll.id in latest)

    coming = [roll for before, roll in changes if not before]
    for before, roll in changes:
        name = Scenes.name(in_use if roll.request.campaign is None else roll.request.campaign)
        scene = _with_fight(after.get(name) or scenes[name], roll, before)
        if _steps_of(roll) or _steps_of(before):
            scene = scene.with_cause_changed(roll.id, roll.outcome.leaves if roll.outcome else None)
            scene = offer(scene, roll, [s for s in _steps_of(roll) if s not in _steps_of(before)])
        if (follows := roll.request.follows) is not None:
            parent = latest.get(follows) or journal.record(follows).roll
            freed = roll.state == "void" and before and before.state != "void"
            again = [s for s in _steps_of(parent) if freed and s.check == roll.request.words]
            scene = offer(scene, parent, again)
        after[name] = scene
    return {name: scene for name, scene in after.items() if scene != scenes[name]}


def _distinct(*people: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, people)))


def _follows(child: Roll, parent: Roll) -> bool:
    return child.request.follows == parent.id


def _others(roll: Roll, journal: Storage) -> list[Roll]:
    """The live rolls that share its opponent."""
    group = [each.roll for each in group_of(roll, journal)] if roll.shares else []
    return [each for each in group if each.id != roll.id and each.state != "void"]


def _sharers(roll: Roll, before: Roll, journal: Storage) -> list[Roll]:
    # One that is being restored may have missed a change, and has none to pass on.
    if not roll.shares or "void" in (roll.state, before.state):
        return []
    changed = _opponent(roll) != _opponent(before)
    return [_sharing(other, roll) for other in _others(roll, journal)] if changed else []


def _sharing(roll: Roll, lender: Roll) -> Roll:
    notes = roll.notes
    if roll.state == "resolved" and not roll.hidden and CHANGED not in notes:
        notes += (CHANGED,)
    # The doubt was about a die of the opponent's, which is settled now.
    loose = () if roll.loose and pools.side_now(roll) == 1 else roll.loose
    return advanced(replace(pools.with_opponent_of(roll, lender), notes=notes, loose=loose))


def _opponent(roll: Roll) -> object:
    return roll.check.sides[1], [face for pool in roll.faces[1:] for face in pool]


def _steps_of(roll: Roll | None) -> list[Step]:
    """What it offers, as it now stands."""
    if not roll or not roll.outcome:
        return []
    who, left = roll.request.people[0], roll.outcome.leaves
    record = [Step(f"Record {left.name}", who, leaves=left)] if left and who else []
    return [*record, *roll.call.steps.get(roll.outcome.key, ())]


def _children(roll: Roll, journal: Storage) -> list[Roll]:
    return [each.roll for each in journal.newest(Search(-1, True, follows=roll.id))]


def _followers(roll: Roll, before: Roll, journal: Storage) -> Iterator[Roll]:
    """Takes back the rolls whose step it no longer offers, and brings back those that it does."""
    was, now = ({step.check for step in _steps_of(each)} for each in (before, roll))
    children = _children(roll, journal) if was != now else []
    live = {child.request.words for child in children if child.state != "void"}
    for child in children:
        step = child.request.words
        if child.state != "void" and step not in now:
            new = corrections.voided(child, TAKEN_BACK)
        elif child.change == TAKEN_BACK and child.undoes_to and step in now - was - live:
            new = corrections.restored(child, journal)
            if set(journal.holders(new.held).values()) - {child.id}:
                continue
            live.add(step)
        else:
            continue
        yield new
        yield from _followers(new, child, journal)


def _with_fight(scene: Scene, roll: Roll, before: Roll | None) -> Scene:
    fight, outcome, who = scene.encounter, roll.outcome, roll.request.people[0]
    if aim := roll.call.aim:
        damage = aim.damage.get(outcome.key, 0) if outcome else 0
        blow = Blow(roll.serial, who, aim.target, damage, fight.round, bool(roll.hidden))
        fight = fight.struck(roll.serial, None if roll.state == "void" else blow)
    ranks_by, fighter = roll.request.ranks_by, fight.fighter(who)
    if ranks_by and fighter and (not before or fighter.roll == roll.id):
        initiative = outcome.values.get(ranks_by) if outcome else None
        fight = fight.having(replace(fighter, initiative=initiative, roll=roll.id))
    return replace(scene, encounter=fight)
