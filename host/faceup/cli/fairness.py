"""`faceup fairness`."""

from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Annotated

import typer

from faceup.cli.dice import AnyDice, dice_named
from faceup.cli.output import AsJson, Data, SlantDegrees, say
from faceup.dice.standard import TENS
from faceup.errors import FaceupError
from faceup.fairness import Report, Tally, reports
from faceup.vision.reading.readings import ANY, STANDARD_FACES, ExpectedDice, Reading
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
    found = reports(_tallies(throws, expected))
    unnamed = sum(not each.shape for dice in throws for each in dice) if expected is ANY else 0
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


def _tallies(throws: Sequence[Sequence[Reading]], dice: ExpectedDice) -> Iterator[Tally]:
    times, at_once = Counter[tuple[str, str | None]](), Counter[str]()
    for readings in throws:
        shapes = [each.shape or "" if dice is ANY else dice.shape for each in readings]
        times.update((s, r.face if r.sure else None) for s, r in zip(shapes, readings, strict=True))
        at_once |= Counter(shapes)
    for (shape, face), number in sorted(times.items(), key=lambda each: int(each[0][0][1:] or 0)):
        if shape:
            sides = " ".join(dict.fromkeys(dice.faces or STANDARD_FACES[shape]))
            name = TENS.name if shape == TENS.shape else shape
            yield Tally("", name, sides, face, number, at_once[shape])


def _in_words(report: Report) -> str:
    counts = ", ".join(f"{each['face']}: {each['times']}" for each in report["counts"])
    unread = f", unread: {report['unconfirmed']}" if report["unconfirmed"] else ""
    return f"{report['dice']}: {report['text']}\n  {counts}{unread}"
