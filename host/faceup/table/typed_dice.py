"""Takes the faces that a person types into a roll. A die that agrees keeps its source."""

from collections.abc import Sequence
from dataclasses import replace

from faceup.engine.notation import rules_of
from faceup.engine.registry import blaming
from faceup.engine.rules import Thrown
from faceup.errors import FaceupError
from faceup.table import pools
from faceup.table.assignment import Assignment, advanced
from faceup.table.rights import Rights
from faceup.table.roll import Roll, RolledDie


def later(roll: Roll, words: Thrown, rights: Rights) -> Roll:
    """For an open roll: all its faces, one side's, or just those that it still lacks."""
    roll = Assignment(roll).of_sure_dice()
    own, given = rights.sides(roll), [side for side, pool in enumerate(words) if pool]
    lacking = pools.needs(roll)
    if len(roll.sources) == 2 and (len(own) < 2 or given in ([0], [1])):
        waiting = [need.index for need in pools.next_throw(roll) + lacking if need.index in own]
        side = given[-1] if len(words) > 1 else next(iter(waiting), 0)
        rights.require(roll, side)
        if side not in waiting and not rights.game_master:
            raise FaceupError("Those dice have been thrown already.")
        said = words[side if len(words) > 1 else 0]
        if any(need.index == side and len(need.dice) == len(said) for need in lacking):
            have = roll.faces[side] if side < len(roll.pools) else []
            words = [[*have, *each] if each is said else each for each in words]
        return one_side(roll, side, words)
    rights.require(roll, 0)
    if any(need.pool.optional for need in lacking):
        return whole(roll, [*roll.faces, *words] if len(words) == 1 else words)
    if any(roll.pools) and _are_the_lacking_dice(lacking, words):
        more = {need.index: said for need, said in zip(lacking, words, strict=True)}
        so_far = pools.added(roll, lacking[-1].index, ()).faces
        words = [[*faces, *more.get(index, ())] for index, faces in enumerate(so_far)]
    faces = roll.rules.typed(words)
    roll.rules.accept(faces)
    # What explodes may be typed afterwards, but the first dice come together, if there are enough.
    wanted = [pool for pool in roll.rules.pools(faces) if not pool.optional and not pool.one_set]
    padded = zip(wanted, [*faces, *[[]] * len(wanted)], strict=False)
    short = any(len(have) < len(pool.dice) - pool.added for pool, have in padded)
    if short and not roll.rules.early_outcome(faces):
        roll.rules.resolve(faces)  # which says what is missing
    return advanced(replace(with_faces(roll, faces), loose=()))


def whole(roll: Roll, words: Thrown) -> Roll:
    """Resolves the roll with these faces, which must be all that it needs."""
    faces = roll.rules.typed(words)
    with blaming(roll.check.game):
        roll.rules.resolve(faces)  # which says what is missing
    return pools.resolved(with_faces(roll, faces))


def one_side(roll: Roll, side: int, words: Thrown) -> Roll:
    if any(pool for index, pool in enumerate(words) if len(words) > 1 and index != side):
        raise FaceupError("Only one side's dice are typed, so give only that side's faces.")
    rules = rules_of(roll.check.side(side))
    own = rules.typed([words[side if len(words) > 1 else 0]])
    rules.resolve(own)
    # Dice in doubt belong to the side that was being thrown, which may be the other one.
    doubted = bool(roll.loose) and pools.side_now(roll) != side
    return advanced(replace(_with_pool(roll, side, own[0]), loose=roll.loose if doubted else ()))


def with_faces(roll: Roll, faces: Thrown) -> Roll:
    for index, pool in enumerate(faces):
        roll = _with_pool(roll, index, pool)
    return replace(roll, pools=roll.pools[: len(faces)])


def _are_the_lacking_dice(lacking: Sequence[pools.Need], words: Thrown) -> bool:
    return len(lacking) == len(words) and all(
        len(said) == len(need.dice)
        or (
            0 < len(said) < len(need.dice)
            and (len(need.dice) <= need.pool.added or need.pool.one_set)
        )
        for need, said in zip(lacking, words, strict=True)
    )


def _with_pool(roll: Roll, index: int, faces: Sequence[str]) -> Roll:
    every = list(pools.added(roll, index, ()).pools)
    had = list(every[index])
    kept: dict[int, RolledDie] = {}
    # A die that stays in its place comes first, so that a correction changes only its own die.
    for in_place in (True, False):
        for at, face in enumerate(faces):
            candidates = every[index][at : at + 1] if in_place else had
            same = next((die for die in candidates if die.face == face and die in had), None)
            if at not in kept and same:
                kept[at] = same
                had.remove(same)
    # Where just one die was put right, it is plain which one that is in the photo.
    mark = had[0].mark if len(had) == 1 == len(faces) - len(kept) else None
    every[index] = tuple(
        kept.get(at) or RolledDie(face, "typed", mark=mark) for at, face in enumerate(faces)
    )
    return replace(roll, pools=tuple(every))
