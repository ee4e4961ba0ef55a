"""What a roll's change brings with it: for the rolls that followed from it, and for the scene."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from faceup.fight.encounter import Blow
from faceup.fight.scene import Pending, Scene, Step
from faceup.table import corrections
from faceup.table.records import Records
from faceup.table.roll import Roll

MOST_PENDING = 20
MOST_LAPSED = 20
TAKEN_BACK = "The roll that this followed from was changed."


def steps_of(roll: Roll | None) -> list[Step]:
    """What it offers, as it now stands."""
    if not roll or not roll.outcome:
        return []
    left = roll.outcome.leaves if roll.who else None
    record = [Step(f"Record {left.name}", roll.who, leaves=left)] if left else []
    return [*record, *roll.steps.get(roll.outcome.key, ())]


def followers(roll: Roll, before: Roll | None, journal: Records) -> Iterator[Roll]:
    """Takes back the rolls whose step it no longer offers, and brings back those that it does."""
    was, now = ({step.check for step in steps_of(each)} for each in (before, roll))
    if was == now or not before:
        return
    children = journal.following(roll.id)
    live = {child.asked for child in children if child.state != "void"}
    for child in reversed(children):
        if child.state != "void" and child.asked not in now:
            new = corrections.voided(child, TAKEN_BACK)
        elif child.change == TAKEN_BACK and child.undoes_to and child.asked in now - was - live:
            new = corrections.restored(child, journal.revisions(child.id)[child.undoes_to - 1])
            if set(journal.holders(new.held).values()) - {child.id}:
                continue
            live.add(child.asked)
        else:
            continue
        yield new
        yield from followers(new, child, journal)


def scene_after(
    scene: Scene, changes: Sequence[tuple[Roll | None, Roll]], journal: Records
) -> Scene:
    """`changes` have each roll as the journal has it, and as it is about to be."""
    latest = {roll.id: roll for _, roll in changes}

    def offer(roll: Roll, steps: Sequence[Step]) -> Scene:
        children = (latest.get(child.id, child) for child in journal.following(roll.id))
        taken = {child.asked for child in children if child.state != "void"}
        return _offering(scene, roll, [step for step in steps if step.check not in taken])

    for before, roll in changes:
        scene = _with_fight(scene, roll, before)
        if steps_of(roll) or steps_of(before):
            scene = _with_conditions(scene, roll)
            kept = [each.step for each in scene.pending if each.roll == roll.id]
            scene = offer(
                roll, [s for s in steps_of(roll) if s in kept or s not in steps_of(before)]
            )
        if roll.follows is None or not (
            parent := latest.get(roll.follows) or journal.roll(roll.follows)
        ):
            continue
        kept = [each.step for each in scene.pending if each.roll == parent.id]
        if roll.state != "void":
            scene = _offering(scene, parent, [s for s in kept if s.check != roll.asked], False)
        elif before and before.state != "void":  # its step can be taken afresh
            scene = offer(
                parent, [s for s in steps_of(parent) if s in kept or s.check == roll.asked]
            )
    return scene


def _offering(scene: Scene, roll: Roll, steps: Sequence[Step], first: bool = True) -> Scene:
    """With just these of the roll's steps on offer, less a condition that is recorded."""
    recorded = any(each.roll == roll.id for each in scene.conditions)
    involved = (roll.who, roll.thrower)
    own = {
        index: Pending(
            roll.id,
            index,
            step,
            roll.chain or roll.id,
            tuple(dict.fromkeys(filter(None, (*involved, step.who)))),
            bool(roll.hidden),
        )
        for index, step in enumerate(steps_of(roll))
        if step in steps and not (step.leaves and recorded)
    }
    others = [each for each in scene.pending if each.roll != roll.id]
    staying = [each for each in scene.pending if each in others or each in own.values()]
    pending = [*own.values(), *others] if first else staying
    return replace(scene, pending=tuple(pending[:MOST_PENDING]))


def _with_conditions(scene: Scene, roll: Roll) -> Scene:
    """A condition that was recorded follows its roll through corrections."""
    left = roll.outcome and roll.outcome.leaves
    conditions = []
    for each in scene.conditions:
        if each.roll == roll.id:
            each = replace(each, name=left.name, modifier=left.value) if left else each
            each = replace(each, lapsed=not left)
        conditions.append(each)
    forgotten = [each for each in conditions if each.lapsed][:-MOST_LAPSED]
    return replace(scene, conditions=tuple(c for c in conditions if c not in forgotten))


def _with_fight(scene: Scene, roll: Roll, before: Roll | None) -> Scene:
    fight, outcome = scene.encounter, roll.outcome
    if roll.aim:
        damage = roll.aim.damage.get(outcome.key, 0) if outcome else 0
        blow = Blow(roll.id, roll.who, roll.aim.target, damage, fight.round, bool(roll.hidden))
        fight = fight.struck(roll.id, None if roll.state == "void" else blow)
    fighter = fight.fighter(roll.who)
    if roll.ranks_by and fighter and (not before or fighter.roll == roll.id):
        initiative = outcome.values.get(roll.ranks_by) if outcome else None
        fight = fight.having(replace(fighter, initiative=initiative, roll=roll.id))
    return replace(scene, encounter=fight)
