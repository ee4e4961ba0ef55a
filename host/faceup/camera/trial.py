"""A test throw: what was read of it, and why not."""

from typing import Any

from faceup.dice.standard import shape_name
from faceup.table.throws import shown_face
from faceup.table.unasked import TableDice
from faceup.vision.reading.readings import Reason
from faceup.vision.tracking.rests import Rest
from faceup.words import either

OWN_DICE = "If it has symbols or odd numerals, teach it under Your dice."
WHY = {
    Reason.COCKED: "seems not to lie flat. Throw it again.",
    Reason.SLANT: "does not show which way is up. Throw a few dice together, and faceup learns it.",
    Reason.BLURRED: "is blurred. Raise the camera a little, or add light.",
    Reason.GLARE: "has glare on its face. Move the lamp to the side.",
    Reason.CUT_OFF: "is partly out of the picture, or of the marked tray.",
    Reason.SIX_OR_NINE: "is a 6 or a 9, with no clear mark. In play you would be asked which.",
    Reason.NOT_A_FACE: f"shows no face that faceup knows. {OWN_DICE}",
}
UNCLEAR = f"is hard to read. Bring the camera nearer, or add light. {OWN_DICE}"
NO_DICE = "Something moved, but no dice were found. Throw them where the picture shows."
NOT_THROWN = "No new dice were seen to roll. Dice that are set down or pushed don't count."


def verdict(rest: Rest | None, known: TableDice) -> dict[str, Any]:
    """`lines` are sentences, each with whether it is good news."""
    if rest is None:
        return {"time": None, "thrown": False, "lines": []}
    dice = sorted(rest.thrown, key=lambda die: die.place[0])
    seen = known.seen(dice)
    lines = [] if dice else [(False, NOT_THROWN if rest.dice else NO_DICE)]
    if read := [f"{shown_face(die).label} on a {_name(die.shape)}" for die in seen if die.sure]:
        ready = " If your dice show that, you are ready to play." if len(read) == len(dice) else ""
        lines.append((True, f"It read {either(read, 'and')}.{ready}"))
    for die, as_seen in zip(dice, seen, strict=True):
        if not as_seen.sure:
            why = WHY.get(die.read(known.expected).reason or Reason.UNCLEAR, UNCLEAR)
            lines.append((False, f"One {_name(as_seen.shape)} {why}"))
    return {"time": rest.time, "thrown": bool(dice), "lines": lines}


def _name(shape: str | None) -> str:
    return shape_name(shape or "die")
