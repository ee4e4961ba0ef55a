"""`faceup roll`. It stands alone, and never touches the daemon's journal."""

import time
from dataclasses import replace
from pathlib import Path
from typing import Annotated, Any

import typer

from faceup.cli.output import AsJson, Data, say
from faceup.cli.roll_options import CheckWords, Who, heading, own_files
from faceup.engine import parse_faces
from faceup.errors import FaceupError
from faceup.table import collecting, pools, typed
from faceup.table.published import as_json
from faceup.table.request import Request
from faceup.table.rights import GAME_MASTER
from faceup.table.roll import Roll
from faceup.teaching.own_dice_reader import OwnDiceReader
from faceup.words import count

Faces = Annotated[
    list[str] | None,
    typer.Option(help="What you threw, such as 9,7,5 or *,14/23. Give it once for each roll."),
]


def roll(
    check: CheckWords,
    who: Who = "",
    faces: Faces = None,
    image: Annotated[Path | None, typer.Option(help="A picture of the dice, from above.")] = None,
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Resolve a check. The dice are software, unless faces or a picture are given."""
    if faces and image:
        raise FaceupError("Give --faces or --image, not both.")
    source = "camera" if image else "typed" if faces else "rng"
    with own_files(data) as (dice_store, shelf):
        request = Request(" ".join(check), who, source, rights=GAME_MASTER)
        rolls = request.rolls(1, time.time(), "ok", dice_store, shelf)
        if faces:
            rolls = _from_faces(rolls, faces)
        elif image and len(rolls) > 1:
            raise FaceupError(f"That is {len(rolls)} rolls, and a picture holds one.")
        elif image:
            rolls = [_from_picture(rolls[0], image, dice_store)]
    for made in rolls:
        answer = as_json(replace(made, revision=1), game_master=True)
        above = [heading(made.who, answer["title"])] if made.who or made.title else []
        below = ["(Software dice.)"] if source == "rng" and made is rolls[-1] else []
        say(json, answer, "\n".join([*above, *_told(answer), *below]))


def _from_faces(waiting: list[Roll], faces: list[str]) -> list[Roll]:
    if len(faces) != len(waiting):
        raise FaceupError(
            f"That is {count(len(waiting), 'roll', 'rolls')}. Give --faces once for each roll."
        )
    return [
        typed.whole(each, parse_faces(text, each.rules.dice_set))
        for each, text in zip(waiting, faces, strict=True)
    ]


def _told(answer: dict[str, Any]) -> list[str]:
    lines = [answer["text"], *answer["notes"]]
    if answer["state"] == "asking":
        seen = [die["face"] for die in answer["dice"]]
        seen += [_likely(die["likely"], die["reason"]) for die in answer["loose"]]
        lines.append(f"Seen: {', '.join(seen) or 'no dice'}. To settle it, give --faces.")
    return lines


def _likely(faces: list[str], reason: str | None) -> str:
    return (" or ".join(faces) or "a die") + (f" ({reason})" if reason else "")


def _from_picture(waiting: Roll, image: Path, dice_store: OwnDiceReader) -> Roll:
    from faceup.vision import pictures
    from faceup.vision.reader import Reader
    from faceup.vision.rests import Rest, dice_in

    picture, reader = pictures.load(image), Reader()
    dice = dice_in([reader.sight(picture)], reader.calibration)
    seen = collecting.seen(waiting, Rest(waiting.time, picture, dice), dice, str(image), dice_store)
    if seen.state == "waiting":  # a picture holds no second throw, so a person must step in
        return replace(seen, state="asking", prompt=f"{pools.what_to_throw(seen)}.")
    return seen
