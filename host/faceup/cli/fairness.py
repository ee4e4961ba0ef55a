"""`faceup fairness`."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from faceup import data_folder
from faceup.cli.dice import AnyDice, dice_named
from faceup.cli.output import AsJson, Data, SlantDegrees, say
from faceup.dice.declared import tidied
from faceup.dice.faces import DieType
from faceup.dice.standard import die_types, shape_name
from faceup.dice.store import OwnDice
from faceup.errors import FaceupError
from faceup.fairness import Report, Tally, reports
from faceup.vision.reading.readings import ANY, STANDARD_FACES, ExpectedDice, Reading
from faceup.vision.teaching.own_dice_reader import OwnDiceReader
from faceup.words import count

SOURCES_HELP = "Videos, pictures of one throw each, folders of either, or a camera."
VIDEOS = (".mp4", ".m4v", ".mov", ".avi", ".mkv", ".webm", ".mpg", ".mts", ".wmv", ".3gp")


def fairness(
    sources: Annotated[list[str], typer.Argument(metavar="SOURCE...", help=SOURCES_HELP)],
    dice: AnyDice = "any",
    slant: SlantDegrees = None,
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Test whether the dice in videos or pictures fall evenly. Ctrl-C ends a camera's throws."""
    expected, throws = dice_named(dice, data), []
    with suppress(KeyboardInterrupt):
        names = list(dict.fromkeys(_each_source(sources)))
        for readings in _throws(names, expected, slant, data):
            throws.append([each for each in readings if not each.foreign])
    store = OwnDiceReader(data_folder.located(data))
    own = store.usable()
    symbols = {name: list(each.declared.worths) for name, each in own.items()}
    found = reports(_tallies(throws, expected, tidied(dice), own, die_types(store.data)), symbols)
    mixed = expected.shape == ANY.shape
    unnamed = sum(not each.shape for dice in throws for each in dice) if mixed else 0
    lines = [f"{count(len(throws), 'throw', 'throws')}.", *map(_in_words, found)]
    if unnamed:
        lines.append(f"Left out: {count(unnamed, 'die', 'dice')} of doubtful shape.")
    say(json, {"throws": len(throws), "dice": found, "left_out": unnamed}, "\n".join(lines))


def _each_source(names: Sequence[str]) -> Iterator[str]:
    """Files have their whole paths, so that one that is named twice counts once."""
    from faceup.vision.pictures import is_picture

    for name in names:
        path = Path(name)
        if path.is_dir():
            files = sorted(
                each for each in path.iterdir() if is_picture(each) or each.suffix.lower() in VIDEOS
            )
            if not files:
                raise FaceupError(f"{name} holds no pictures or videos.")
            # A recording has a picture and a video of each throw.
            pictured = {each.stem for each in files if is_picture(each)}
            yield from (
                str(each.resolve())
                for each in files
                if is_picture(each) or each.stem not in pictured
            )
        else:
            yield str(path.resolve()) if path.is_file() else name


def _throws(
    names: Sequence[str], dice: ExpectedDice, slant: float | None, data: Path | None
) -> Iterator[Sequence[Reading]]:
    from tqdm import tqdm

    from faceup.camera import watching
    from faceup.vision import pictures
    from faceup.vision.reading.reader import Reader
    from faceup.vision.reading.slant import Slant

    reader, given = Reader(), Slant.given(slant)
    for name in tqdm(names, unit="file", **watching.BAR) if len(names) > 1 else names:
        if pictures.is_picture(Path(name)):
            yield reader.read(pictures.load(Path(name)), dice, given)
        else:
            seen = watching.final_throws(name, dice, reader, slant, data)
            yield from (each.dice for each in seen)


def _tallies(
    throws: Sequence[Sequence[Reading]],
    dice: ExpectedDice,
    name: str,
    own: Mapping[str, OwnDice],
    types: Sequence[DieType],
) -> Iterator[Tally]:
    """In a mixture, own dice count with their shape, as only colour would tell them from it."""
    times, at_once, sides = Counter[tuple[str, str | None]](), Counter[str](), {}
    for readings in throws:
        kinds = []
        for each in readings:
            mine = own.get(f"{name}-{each.kind}") or own.get(each.kind or name)
            kind, sides[kind], face = _counted_as(each, dice, mine, types)
            times[kind, face if each.sure else None] += 1
            kinds.append(kind)
        at_once |= Counter(kinds)
    for kind, face in sorted(times, key=lambda each: (len(sides[each[0]]), each[0])):
        if kind:
            yield Tally("", kind, " ".join(sides[kind]), face, times[kind, face], at_once[kind])


def _counted_as(
    reading: Reading, dice: ExpectedDice, own: OwnDice | None, types: Sequence[DieType]
) -> tuple[str, Sequence[str], str | None]:
    """The name of its die, the face on each side of that, and its own face."""
    face = reading.face
    if own and own.of_game:
        die = next(each for each in types if each.set.name == own.name)
        return die.name, die.faces, face and die.face_read(face)
    if dice.shape != ANY.shape:
        name = f"{shape_name(dice.shape)} ({own.name})" if own else shape_name(dice.shape)
        return name, list(dict.fromkeys(dice.faces)), face
    usual = STANDARD_FACES.get(reading.shape or "", ())
    worth = own.worth(face) if own and face else face
    return shape_name(reading.shape or ""), usual, worth if worth in usual else None


def _in_words(report: Report) -> str:
    counts = ", ".join(f"{each['face']}: {each['times']}" for each in report["counts"])
    unread = f", unread: {report['unconfirmed']}" if report["unconfirmed"] else ""
    return f"{report['dice']}: {report['text']}\n  {counts}{unread}"
