"""Takes the dice that a camera saw into a roll, and asks where it must. It never guesses."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from math import prod

from faceup.dice.standard import TENS
from faceup.errors import FaceupError
from faceup.table.pools import (
    Need,
    added,
    declined_reroll,
    dice_to_throw,
    early_outcome,
    needs,
    next_throw,
    outcome_of,
    resolved,
    with_software_dice,
)
from faceup.table.roll import Choice, LooseDie, Mark, Roll, RolledDie
from faceup.table.tray import OwnDiceSource, Reading, Rest, TrayDie

MOST_COMBINATIONS = 256
THROW_AGAIN = Choice("again", "Throw it again")
NOT_OURS = Choice("ignore", "Not one of the dice")
WRONG_SHAPE, NOT_NEEDED = "wrong shape", "not needed"
QUESTIONS = {
    "cocked": "One die is cocked. Throw it again, or say which face is on top.",
    "slant": "Which face of this die is on top? If it is cocked, throw it again.",
    "cut off": "One die is partly out of the picture. Throw it again, or say what it shows.",
    "blurred": "One die is blurred. What does it show?",
    "glare": "Glare hides one die's face. What does it show?",
    WRONG_SHAPE: "One die may be the wrong shape. What does it show?",
    "not a face of these dice": "One face does not look like these dice's. What does it show?",
    "6 or 9": "Is this die a 6 or a 9?",
}
UNCLEAR = "One die is hard to read. What does it show?"
WHY_IGNORED = {
    WRONG_SHAPE: "A die of the wrong shape was not counted.",
    "not a face of these dice": "A die with a face that these dice don't have was not counted.",
    NOT_NEEDED: "A die that was not asked for was not counted.",
}


def seen(
    roll: Roll,
    rest: Rest,
    dice: Sequence[TrayDie],
    photo: str,
    own_dice: OwnDiceSource,
    declined: bool = False,
) -> Roll:
    """The roll with these dice thrown for it."""
    lying = {die.id for die in rest.dice}
    # A die that was read stands even if it is picked up, unless there are too many of them.
    too_many = any(choice.key == "clear" for choice in roll.choices)
    loose = [
        die
        for die in roll.loose
        if die.mark.die in lying or die.recalled or not (die.reason or too_many)
    ]
    loose = [die for die in loose if all(die.mark.die != new.id for new in dice)]
    ignored: list[LooseDie] = []
    for die in dice:
        new, foreign = _read(roll, die, rest, photo, own_dice)
        (ignored if foreign else loose).append(new)
    if dice:
        taken = tuple(dict.fromkeys((*roll.taken, *(die.id for die in dice))))
        roll = replace(roll, photo=photo, ignored=tuple(ignored), taken=taken)
    return advanced(replace(roll, loose=tuple(loose)), declined)


def answered(roll: Roll, choice: str) -> Roll:
    verb, _, value = choice.partition(":")
    if verb == "first":
        dice = list(roll.pools[0])
        dice.insert(0, dice.pop(int(value)))
        return resolved(replace(roll, pools=(tuple(dice), *roll.pools[1:])))
    loose = list(roll.loose)
    if verb == "clear":
        loose, roll = [], replace(roll, jumbled=roll.jumbled and any(roll.pools[:1]))
    elif verb == "without":
        del loose[int(value)]
    else:
        at, die = next(each for each in enumerate(loose) if each[1].mark == roll.about)
        if verb == "pool":
            loose[at] = replace(die, own_dice=_own_dice(roll, int(value), die.shape))
        elif verb == "shape":
            loose[at] = replace(die, shape=value)
        elif verb == "face":
            loose[at] = replace(die, likely=(value,), reason=None, narrowed=False, source="typed")
        else:
            del loose[at]
    return advanced(replace(roll, loose=tuple(loose)))


def advanced(roll: Roll, declined: bool = False, early: bool = True) -> Roll:
    """Takes the roll as far as it can go without a person. A `declined` re-roll stays so.

    It may end `early`, where the dice that it lacks could not change it.
    """
    roll = replace(roll, state="waiting", about=None, choices=(), outcome=None)
    if roll.loose:
        roll = _collected(roll)
    if roll.state == "waiting":
        if not (declined and all(need.pool.optional for need in needs(roll))):
            roll = with_software_dice(roll)
        complete = all(declined and need.pool.optional for need in needs(roll))
        if complete or (early and early_outcome(roll)):
            return _first_die_question(roll) or resolved(roll)
    return roll


def sayable_faces(roll: Roll) -> dict[str, str]:
    """The faces that a person may answer with, and their labels. None unless a die is in doubt."""
    if not (die := next((die for die in roll.loose if die.reason), None)):
        return {}
    shown = [face for s in roll.rules.dice_sets() if s.shape == die.shape for face in s.faces]
    pools = [need.pool for need in next_throw(roll)]
    faces = filter(None, (pool.face_for(face, die.shape) for face in shown for pool in pools))
    return {
        face: f"{die.symbols[face]} ({face})" if face in die.symbols else face for face in faces
    }


def with_tipped_dice(roll: Roll, rest: Rest, photo: str, own_dice: OwnDiceSource) -> Roll:
    """A die that tips over by itself counts as it ends up, even after the outcome was shown."""
    before = _seen_faces(roll)
    known = {*before, *(die.mark.die for die in roll.loose)}
    tipped = [die for die in rest.tipped if die.id in known]
    if not tipped or roll.state == "void" or "camera" not in roll.sources:
        return roll
    ids, declined = {die.id for die in tipped}, declined_reroll(roll)
    stay = [tuple(d for d in pool if not d.mark or d.mark.die not in ids) for pool in roll.pools]
    reopened = replace(roll, pools=tuple(stay), outcome=None)
    for index, pool in enumerate(reopened.wanted[: len(stay)]):
        if len(stay[index]) < len(roll.pools[index]):  # a die that it had added goes with it
            stay[index] = stay[index][: len(pool.dice) - 1]
    changed = seen(replace(reopened, pools=tuple(stay)), rest, tipped, photo, own_dice, declined)
    changed = _in_their_places(roll, changed, declined)
    if _seen_faces(changed) == before and changed.state == roll.state == "resolved":
        return roll  # it only slid
    return replace(changed, notes=(*roll.notes, "A die tipped over, and its final face counts."))


def with_doubts_weighed(roll: Roll, declined: bool, early: bool) -> Roll:
    """After a correction, asks about any unconfirmed die that may now change the result."""
    doubts = [
        LooseDie(
            die.mark,
            kind.shape,
            die.likely or (die.face,),
            "unclear",
            bool(die.likely),
            own_dice=own,
            recalled=True,
        )
        for _, die, kind, own in roll.placed()
        if die.mark and not die.confirmed
    ]
    if not doubts:
        return advanced(roll, declined, early)
    sure = tuple(tuple(die for die in pool if die.confirmed or not die.mark) for pool in roll.pools)
    jumbled = roll.jumbled or any(not die.confirmed for die in roll.pools[0][:1])
    doubted = replace(roll, pools=sure, loose=(*roll.loose, *doubts), jumbled=jumbled)
    return advanced(roll if _harmless(doubted) else doubted, declined, early)


def with_sure_dice(roll: Roll) -> Roll:
    """Puts the dice that wait beside a doubtful one in their pools, unless there are too many."""
    wanted = next_throw(roll)
    sure = [
        d for d in roll.loose if not d.reason and len(_fitting(roll, wanted, d, d.likely[0])) == 1
    ]
    try:
        placed = _placed(replace(roll, loose=tuple(sure)), [die.likely[0] for die in sure])
    except FaceupError:
        return roll
    return replace(placed, loose=tuple(die for die in roll.loose if die not in sure))


def fits(roll: Roll, after: Roll, thrown: int) -> bool:
    """Whether so many dice, which took a new roll to `after`, were just what it wanted."""
    at_once = sum(len(need.dice) for need in next_throw(roll))
    too_many = any(choice.key == "clear" for choice in after.choices)
    return thrown in (at_once, len(dice_to_throw(roll))) and not after.ignored and not too_many


def with_knocks(roll: Roll, rest: Rest) -> Roll:
    """Notes each die that was read and then knocked on to another face."""
    ids = {die.id for die in rest.knocked}
    read = _seen_faces(roll) | {d.mark.die: d.likely[0] for d in roll.loose if not d.reason}
    notes = [
        f"The {read[die]} was knocked over, and keeps its value." for die in read if die in ids
    ]
    return replace(roll, notes=tuple(dict.fromkeys((*roll.notes, *notes))))


def _seen_faces(roll: Roll) -> dict[str, str]:
    return {die.mark.die: die.face for pool in roll.pools for die in pool if die.mark}


def _in_their_places(roll: Roll, changed: Roll, declined: bool) -> Roll:
    """Puts tipped dice back where they were in their pools, since order can matter."""
    order = {die: at for at, die in enumerate(_seen_faces(roll))}
    pools = list(changed.pools)
    for index, dice in enumerate(pools):
        if all(die.mark for die in dice):
            places = [order.get(die.mark.die, len(order)) for die in dice if die.mark]
            pools[index] = tuple(
                dice[at] for at in sorted(range(len(dice)), key=places.__getitem__)
            )
    # While the first die is in doubt, nobody can say that it will come back as the first.
    first_is_out = any(roll.pools[:1]) and len(pools[0]) < len(roll.pools[0])
    jumbled = roll.jumbled or (first_is_out and roll.pools[0][0] not in pools[0])
    return advanced(replace(changed, pools=tuple(pools), jumbled=jumbled), declined)


def _read(
    roll: Roll, die: TrayDie, rest: Rest, photo: str, own_dice: OwnDiceSource
) -> tuple[LooseDie, bool]:
    """Reads a die as each shape that is wanted. Also tells whether it is surely none of them."""
    wanted = next_throw(roll) or [Need(0, roll.wanted[0], ())]
    sets = {each.name: each for each in roll.rules.dice_sets()}
    readings: dict[str, tuple[Reading, str, str]] = {}
    for need in wanted:
        for kind in need.pool.dice:
            if kind.shape in readings:
                continue
            if not (own := roll.own_dice_of(need.index, kind)):
                readings[kind.shape] = die.read(sets.get(kind.set.name, kind.set)), "", ""
                continue
            every = (pair for side in roll.check.sides for pair in side.own_dice)
            names = [name for name, of in every if of == kind.set.name] if roll.by_colour else [own]
            reading, which = own_dice.read(die, names)
            told = "" if which is None else names[which]
            readings[kind.shape] = reading, told or own, told
    possible = [shape for shape, (each, *_) in readings.items() if not each.foreign]
    # A sure reading is sure of the shape too.
    possible = [shape for shape in possible if not readings[shape][0].reason] or possible
    shape = min(possible or readings, key=lambda each: readings[each][0].reason == WRONG_SHAPE)
    (reading, own, told), (width, height) = readings[shape], rest.size
    mark = Mark(die.id, photo, reading.x / width, reading.y / height, reading.width / width)
    reason = reading.reason and str(reading.reason)
    if len(possible) > 1:
        return LooseDie(mark, "", (), reason or WRONG_SHAPE), False
    likely = tuple(_pools_face(wanted, face, shape) for face in reading.likely)
    symbols = own_dice.symbols(own) if own and reason else {}
    loose = LooseDie(mark, shape, likely, reason, reading.narrowed, "camera", told, symbols)
    return loose, not possible


def _pools_face(wanted: Sequence[Need], face: str, shape: str) -> str:
    return next(filter(None, (need.pool.face_for(face, shape) for need in wanted)), face)


def _own_dice(roll: Roll, pool: int, shape: str) -> str:
    return roll.own_dice_of(pool, next(d for d in roll.wanted[pool].dice if d.shape == shape))


def _fitting(roll: Roll, wanted: Sequence[Need], die: LooseDie, face: str) -> list[Need]:
    """The pools of this throw that a die may belong to."""
    return [
        need
        for need in wanted
        if need.pool.face_for(face, die.shape)
        and (not need.pool.one_set or any(face in each.faces for each in need.dice))
        and die.own_dice in ("", _own_dice(roll, need.index, die.shape))
    ]


def _collected(roll: Roll) -> Roll:
    wanted = next_throw(roll)
    spare = [d for d in roll.loose if not d.reason and not _fitting(roll, wanted, d, d.likely[0])]
    roll = replace(
        roll,
        loose=tuple(die for die in roll.loose if die not in spare),
        ignored=(*roll.ignored, *(replace(die, reason=NOT_NEEDED) for die in spare)),
    )
    first = roll.wanted[0].faces
    may_be_first = sum(bool(die.reason) or die.likely[0] in first for die in roll.loose)
    if not any(roll.pools[:1]) and may_be_first > 1:
        roll = replace(roll, jumbled=True)
    doubtful = [die for die in roll.loose if die.reason]
    if doubtful and not _harmless(roll):
        return _doubt_question(roll, wanted, doubtful[0])
    for die in roll.loose:
        if len(fitting := _fitting(roll, wanted, die, die.likely[0])) > 1:
            sets = [Choice(f"pool:{n.index}", _own_dice(roll, n.index, die.shape)) for n in fitting]
            return _asking(roll, "Which dice is this one from?", sets, die.mark)
    try:
        return _placed(roll, [die.likely[0] for die in roll.loose])
    except FaceupError as error:
        mixed = len({die.shape for die in roll.loose}) > 1
        choices = [
            Choice(f"without:{at}", f"Leave out {die.likely[0]}{_on(die.shape) if mixed else ''}")
            for at, die in enumerate(roll.loose)
        ]
        prompt = f"{error} Which one does not count?"
        return _asking(roll, prompt, [*choices, Choice("clear", "Throw them all again")])


def _on(shape: str) -> str:
    return f" on the {_shape_name(shape)}"


def _shape_name(shape: str) -> str:
    return TENS.name if shape == TENS.shape else shape


def _doubt_question(roll: Roll, wanted: Sequence[Need], die: LooseDie) -> Roll:
    if die.shape:
        labels, prompt = sayable_faces(roll), QUESTIONS.get(die.reason or "", UNCLEAR)
        answers = [Choice(f"face:{face}", labels[face]) for face in die.likely if face in labels]
    else:
        shapes = dict.fromkeys(kind.shape for need in wanted for kind in need.dice)
        answers = [Choice(f"shape:{shape}", _shape_name(shape)) for shape in shapes]
        prompt = "One die is hard to make out. Which is it?"
    choices = [THROW_AGAIN, *answers] if die.reason == "cocked" else [*answers, THROW_AGAIN]
    return _asking(roll, prompt, [*choices, NOT_OURS], die.mark)


def _first_die_question(roll: Roll) -> Roll | None:
    """Where a die should have been thrown on its own: which it was, if that matters."""
    pool = roll.wanted[0]
    if not (pool.first_apart and roll.jumbled):
        return None
    top, dice = pool.dice[0].faces[-1], roll.pools[0]
    tops = [at for at, die in enumerate(dice) if die.face == top]
    others = [at for at, die in enumerate(dice) if die.face != top]
    if not tops or not others:
        return None
    choices = (Choice(f"first:{tops[0]}", "Yes"), Choice(f"first:{others[0]}", "No"))
    return _asking(roll, f"Does the first {pool.name} die show {top}?", choices, dice[tops[0]].mark)


def _asking(roll: Roll, prompt: str, choices: Sequence[Choice], about: Mark | None = None) -> Roll:
    return replace(roll, state="asking", prompt=prompt, choices=tuple(choices), about=about)


def _placed(roll: Roll, faces: Sequence[str]) -> Roll:
    """The roll with its loose dice in their pools, showing these faces."""
    wanted, dice = next_throw(roll), list(zip(roll.loose, faces, strict=True))
    placed = replace(roll, loose=())
    for need in wanted:
        own = [(die, face) for die, face in dice if _fitting(roll, wanted, die, face) == [need]]
        for shape in dict.fromkeys(die.shape for die, _ in own):
            have = sum(die.shape == shape for die, _ in own)
            room = sum(die.shape == shape for die in need.dice)
            if have > room:
                name = next(d.name for d in reversed(need.pool.dice) if d.shape == shape)
                name = name.replace(" die", " dice") if len(roll.wanted) > len(roll.sources) else ""
                raise FaceupError(f"Too many {name or 'dice'}: {have} for {room}.")
        rolled = [
            RolledDie(face, die.source, not die.reason, die.mark, die.likely if die.reason else ())
            for die, face in own
        ]
        placed = added(placed, need.index, rolled)
    roll.rules.accept(placed.faces)
    return placed


def _harmless(roll: Roll) -> bool:
    """Whether the roll ends the same way whichever likely face each doubtful die shows."""
    if any(die.reason and not die.narrowed for die in roll.loose):
        return False
    if prod(len(die.likely) for die in roll.loose) > MOST_COMBINATIONS:
        return False
    endings = []
    for faces in product(*(die.likely for die in roll.loose)):
        try:
            placed = _placed(roll, faces)
        except FaceupError:
            return False
        all_placed = sum(map(len, placed.pools)) == sum(map(len, roll.pools)) + len(faces)
        if needs(placed) or not all_placed or _first_die_question(placed):
            return False
        outcome = outcome_of(placed)
        endings.append((outcome.key, outcome.values))
    return all(ending == endings[0] for ending in endings)
