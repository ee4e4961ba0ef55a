"""Takes the dice that a camera saw into a roll, and asks where it must. It never guesses."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import product
from math import prod

from faceup.errors import FaceupError
from faceup.table import first_die
from faceup.table.desk import Choice
from faceup.table.pools import Need, added, needs, next_throw, resolved, with_software_dice
from faceup.table.roll import LooseDie, Mark, Roll, RolledDie
from faceup.table.tray import OwnDiceSource, Reading, Rest, TrayDie

MOST_COMBINATIONS = 256
THROW_AGAIN = Choice("again", "Throw it again")
NOT_OURS = Choice("ignore", "Not one of the dice")
QUESTIONS = {
    "cocked": "One die is cocked. Throw it again, or say which face is on top.",
    "cut off": "One die is partly out of the picture. Throw it again, or say what it shows.",
    "blurred": "One die is blurred. What does it show?",
    "glare": "Glare hides one die's face. What does it show?",
    "wrong shape": "One die may be the wrong shape. What does it show?",
    "not a face of these dice": "One face does not look like these dice's. What does it show?",
    "6 or 9": "Is this die a 6 or a 9?",
}
UNCLEAR = "One die is hard to read. What does it show?"
NOT_NEEDED = "not needed"
WHY_IGNORED = {
    "wrong shape": "A die of the wrong shape was not counted.",
    "not a face of these dice": "A die with a face that these dice don't have was not counted.",
    NOT_NEEDED: "A die that was not asked for was not counted.",
}


def seen(
    roll: Roll, rest: Rest, dice: Sequence[TrayDie], photo: str, dice_store: OwnDiceSource
) -> Roll:
    """The roll with these dice thrown for it."""
    lying = {die.id for die in rest.dice}
    # A die that was read stands even if it is picked up, unless there are too many of them.
    too_many = any(choice.key == "clear" for choice in roll.choices)
    loose = [die for die in roll.loose if die.mark.die in lying or not (die.reason or too_many)]
    loose = [die for die in loose if all(die.mark.die != new.id for new in dice)]
    ignored: list[LooseDie] = []
    for die in dice:
        reading, pool = _read(roll, die, dice_store)
        width, height = rest.size
        mark = Mark(die.id, photo, reading.x / width, reading.y / height, reading.width / width)
        reason = reading.reason and str(reading.reason)
        new = LooseDie(mark, reading.likely, reason, reading.narrowed, pool=pool)
        (ignored if reading.foreign else loose).append(new)
    if dice:
        roll = replace(roll, photo=photo, ignored=tuple(ignored))
    return advanced(replace(roll, loose=tuple(loose)))


def answered(roll: Roll, choice: str) -> Roll:
    verb, _, value = choice.partition(":")
    loose = list(roll.loose)
    if verb == "clear":
        loose, roll = [], replace(roll, jumbled=roll.jumbled and any(roll.pools[:1]))
    elif verb == "without":
        del loose[int(value)]
    elif verb == "pool":
        loose = [replace(die, pool=int(value)) if die.mark == roll.about else die for die in loose]
    elif verb == "first":
        return resolved(first_die.put_first(roll, int(value)))
    else:
        at = next(at for at, die in enumerate(loose) if die.mark == roll.about)
        loose[at : at + 1] = (
            [LooseDie(loose[at].mark, (value,), source="typed", pool=loose[at].pool)]
            if value
            else []
        )
    return advanced(replace(roll, loose=tuple(loose)))


def advanced(roll: Roll) -> Roll:
    """Takes the roll as far as it can go without a person."""
    roll = replace(roll, state="waiting", about=None, choices=(), outcome=None)
    if roll.loose:
        roll = _collected(roll)
    if roll.state == "waiting":
        roll = with_software_dice(roll)
        if not needs(roll):
            return first_die.question(roll) or resolved(roll)
    return roll


def possible_faces(roll: Roll) -> list[str]:
    """All that a doubtful die might be said to show."""
    wanted = {face for need in next_throw(roll) for face in need.pool.faces}
    return [face for face in roll.rules.dice_set.faces if face in wanted]


def sayable_faces(roll: Roll) -> list[str]:
    """The faces that a person may answer with, which are none unless a die is in doubt."""
    return possible_faces(roll) if any(die.reason for die in roll.loose) else []


def _read(roll: Roll, die: TrayDie, dice_store: OwnDiceSource) -> tuple[Reading, int | None]:
    """A die's reading, and its pool where colour tells that."""
    if roll.by_colour:
        reading, side = dice_store.read(die, roll.own_dice)
        last = len(roll.rules.pools(roll.faces)) - 1  # the defence, or else its re-roll
        return reading, side and last
    pool = next((need.index for need in next_throw(roll)), 0)
    if own := roll.own_dice_of(pool):
        return dice_store.read(die, [own])[0], None
    return die.read(roll.rules.dice_set), None


def _fitting(roll: Roll, die: LooseDie, face: str) -> list[Need]:
    """The pools of this throw that a die may belong to."""
    return [n for n in next_throw(roll) if face in n.pool.faces and die.pool in (None, n.index)]


def _collected(roll: Roll) -> Roll:
    possible = possible_faces(roll)
    spare = [die for die in roll.loose if not die.reason and not _fitting(roll, die, die.likely[0])]
    roll = replace(
        roll,
        loose=tuple(die for die in roll.loose if die not in spare),
        ignored=(*roll.ignored, *(replace(die, reason=NOT_NEEDED) for die in spare)),
    )
    first = roll.rules.pools()[0].faces
    if (
        not any(roll.pools[:1])
        and sum(bool(d.reason) or d.likely[0] in first for d in roll.loose) > 1
    ):
        roll = replace(roll, jumbled=True)
    doubtful = [die for die in roll.loose if die.reason]
    if doubtful and not _harmless(roll):
        die = doubtful[0]
        faces = [Choice(f"face:{face}", face) for face in die.likely if face in possible]
        choices = [THROW_AGAIN, *faces] if die.reason == "cocked" else [*faces, THROW_AGAIN]
        prompt = QUESTIONS.get(die.reason or "", UNCLEAR)
        return _asking(roll, prompt, [*choices, NOT_OURS], die.mark)
    for die in roll.loose:
        if len(fitting := _fitting(roll, die, die.likely[0])) > 1:
            sides = [Choice(f"pool:{need.index}", roll.own_dice[need.index]) for need in fitting]
            return _asking(roll, "Which dice is this one from?", sides, die.mark)
    try:
        return _placed(roll, [die.likely[0] for die in roll.loose])
    except FaceupError as error:
        choices = [
            Choice(f"without:{at}", f"Leave out {die.likely[0]}")
            for at, die in enumerate(roll.loose)
        ]
        prompt = f"{error} Which one does not count?"
        return _asking(roll, prompt, [*choices, Choice("clear", "Throw them all again")])


def _asking(roll: Roll, prompt: str, choices: Sequence[Choice], about: Mark | None = None) -> Roll:
    return replace(roll, state="asking", prompt=prompt, choices=tuple(choices), about=about)


def _placed(roll: Roll, faces: Sequence[str]) -> Roll:
    """The roll with its loose dice in their pools, showing these faces."""
    dice = [
        (RolledDie(face, die.source, not die.reason, die.mark), _fitting(roll, die, face))
        for die, face in zip(roll.loose, faces, strict=True)
    ]
    for need in next_throw(roll):
        own = [die for die, fitting in dice if fitting == [need]]
        if len(own) > len(need.dice):
            kind = f"{need.pool.name} dice" if need.pool.name in ("attack", "defence") else "dice"
            raise FaceupError(f"Too many {kind}: {len(own)} for {len(need.dice)}.")
        roll = added(roll, need.index, own)
    roll.rules.accept(roll.faces)
    return replace(roll, loose=())


def _harmless(roll: Roll) -> bool:
    """Whether the roll ends the same way whichever likely face each doubtful die shows."""
    if any(die.reason and not die.narrowed for die in roll.loose):
        return False
    if prod(len(die.likely) for die in roll.loose) > MOST_COMBINATIONS:
        return False
    endings = []
    with suppress(FaceupError):
        for faces in product(*(die.likely for die in roll.loose)):
            placed = _placed(roll, faces)
            if (
                needs(placed)
                or _count(placed) != _count(roll) + len(faces)
                or first_die.question(placed)
            ):
                return False
            outcome = roll.rules.resolve(placed.faces)
            endings.append((outcome.result, outcome.numbers))
        return all(ending == endings[0] for ending in endings)
    return False


def _count(roll: Roll) -> int:
    return sum(map(len, roll.pools))
