"""A test throw: what was read of it, and why not."""

from typing import Any

from faceup.dice.standard import TENS, dice_sets
from faceup.vision.reading.readings import ANY, Reason
from faceup.vision.tracking.layout import SeenDie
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
    Reason.NOT_A_FACE: f"shows no face that a standard die has. {OWN_DICE}",
}
UNCLEAR = f"is hard to read. Bring the camera nearer, or add light. {OWN_DICE}"
NO_DICE = "Something moved, but no dice were found. Throw them where the picture shows."
NOT_THROWN = "No new dice were seen to roll. Dice that are set down or pushed don't count."


def verdict(rest: Rest | None) -> dict[str, Any]:
    """`lines` are sentences, each with whether it is good news."""
    if rest is None:
        return {"time": None, "thrown": False, "lines": []}
    dice = sorted(rest.thrown, key=lambda die: die.place[0])
    seen = [SeenDie.of(die, list(dice_sets().values())) for die in dice]
    lines = [] if dice else [(False, NOT_THROWN if rest.dice else NO_DICE)]
    if read := [f"{die.face} on a {_name(die.shape)}" for die in seen if die.sure]:
        ready = " If your dice show that, you are ready to play." if len(read) == len(dice) else ""
        lines.append((True, f"It read {either(read, 'and')}.{ready}"))
    for die, known in zip(dice, seen, strict=True):
        if not known.sure:
            why = WHY.get(die.read(ANY).reason or Reason.UNCLEAR, UNCLEAR)
            lines.append((False, f"One {_name(known.shape)} {why}"))
    return {"time": rest.time, "thrown": bool(dice), "lines": lines}


def _name(shape: str | None) -> str:
    return TENS.name if shape == TENS.shape else shape or "die"
