"""Scores the reader on each test set, draws its misses, and fails if it has got worse."""

import argparse
import os
import sys
import tomllib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

import cv2

from faceup.cli.dice import dice_named
from faceup.vision import pictures
from faceup.vision.reading.reader import Reader
from faceup.vision.reading.slant import Slant
from training import sets
from training.marking import Marked, marked
from training.rendered_sets import RECIPES, rendered
from training.sets import Throw
from training.sheets import draw_misses

NO_OWN_DICE = sets.ROOT / "build/empty"
FLOORS = Path(__file__).with_name("floors.toml")
MOST_CORES = 4
SHEETS = sets.ROOT / "build/misses"
TESTS: dict[str, Callable[[], list[Throw]]] = {
    "photos": partial(sets.photographs, "test"),
    "photos-told": partial(sets.photographs, "test", told=True),
    "photos-shrunk": partial(sets.shrunk_photographs, "test"),
    "photos-other-dice": sets.other_dice,
    "photos-mixed-tray": sets.mixed_tray,
    "photos-pips": partial(sets.pips, "test"),
    "photos-throws": sets.whole_throws,
    "photos-dome": sets.dome,
    "photos-cards": partial(sets.cards, "test"),
    "photos-mirrored": lambda: sets.mirrored(sets.photographs("test")),
    "no-dice": partial(sets.no_dice, "test"),
    **{
        f"path-traced-{name}": partial(sets.trays, sets.FIXTURES / name)
        for name in ("trays", "mixed", "tables", "slanted", "lone")
    },
    "path-traced-lone-told": lambda: sets.with_slants(sets.trays(sets.FIXTURES / "lone")),
    "path-traced-mirrored": lambda: sets.mirrored(sets.trays(sets.FIXTURES / "mixed")),
    **{name: partial(rendered, name) for name in RECIPES if not name.startswith("validation")},
}
VALIDATION: dict[str, Callable[[], list[Throw]]] = {
    "validation-photos": lambda: (
        sets.photographs("validation") + sets.shrunk_photographs("validation")
    ),
    "validation-photos-pips": partial(sets.pips, "validation"),
    "validation-photos-cards": partial(sets.cards, "validation"),
    "validation-no-dice": partial(sets.no_dice, "validation"),
    **{name: partial(rendered, name) for name in RECIPES if name.startswith("validation")},
}


def score(reader: Reader, throws: Iterable[Throw]) -> list[Marked]:
    return [
        mark
        for throw in throws
        for mark in marked(
            throw,
            reader.read(
                pictures.load(throw.path),
                dice_named(throw.dice, NO_OWN_DICE),
                Slant.given(throw.slant),
            ),
        )
    ]


def shortfalls(name: str, marks: Sequence[Marked]) -> list[str]:
    floor = tomllib.loads(FLOORS.read_text())[name]
    counts = Counter(mark.verdict for mark in marks)
    found = []
    if counts["right"] < floor["right"]:
        found.append(f"{name}: {counts['right']} right and sure, under {floor['right']}")
    if counts["wrong"] > floor["wrong"]:
        found.append(f"{name}: {counts['wrong']} sure and wrong, over {floor['wrong']}")
    if (false := sum(mark.false_find for mark in marks)) > floor["false"]:
        found.append(f"{name}: {false} false finds, over {floor['false']}")
    return found


def report(name: str, marks: Sequence[Marked], count: int) -> None:
    print(name)
    readable = [mark for mark in marks if mark.readable]
    _line("by die", [[mark] for mark in marks if mark.verdict != "refused"])
    _line("by throw", _grouped(marks, lambda mark: mark.throw))
    if any(mark.throw.clip for mark in marks):
        _line("by clip", _grouped(marks, lambda mark: mark.throw.clip))
    for group in sorted(_grouped(readable, _die), key=lambda group: _die(group[0])):
        _line(f"  {_die(group[0])}", [[mark] for mark in group])
    if readable:
        right = sum(mark.likeliest_is_right for mark in readable)
        found = sum(mark.reading is not None for mark in readable)
        print(
            f"  of {len(readable)} dice: found {found}; likeliest face right, sure or not {right}"
        )
    if refusable := [mark for mark in marks if mark.label and not mark.readable]:
        refused = sum(mark.verdict == "refused" for mark in refusable)
        print(f"  cocked or foreign dice not read surely: {refused} of {len(refusable)}")
    false = [mark.throw for mark in marks if mark.false_find]
    print(f"  false finds: {len(false)}, in {len(set(false))} of {count} pictures", flush=True)


def _die(mark: Marked) -> str:
    return mark.label.die if mark.label else ""


def _grouped(marks: Iterable[Marked], key: Callable[[Marked], object]) -> list[list[Marked]]:
    groups = defaultdict(list)
    for mark in marks:
        groups[key(mark)].append(mark)
    return list(groups.values())


def _line(title: str, groups: Sequence[Sequence[Marked]]) -> None:
    """A group is as bad as its worst die."""
    verdicts = [{mark.verdict for mark in group} for group in groups]
    wrong = sum("wrong" in each for each in verdicts)
    asked = sum("asked" in each and "wrong" not in each for each in verdicts)
    right = len(groups) - wrong - asked
    if groups:
        share = f"{right / len(groups):7.2%}"
        print(
            f"  {title:20} right and sure {right:5} {share}",
            f"asked {asked:4}",
            f"sure and wrong {wrong}",
            sep="  ",
        )


def _scored(models: Path | None, name: str) -> tuple[list[Marked], int]:
    """A set's marks, and the number of its pictures. Its misses are drawn."""
    cv2.setNumThreads(1)
    throws = (TESTS | VALIDATION).get(name, partial(sets.trays, Path(name)))()
    marks = score(Reader(models), throws)
    draw_misses(marks, SHEETS / f"{Path(name).name}.png")
    return marks, len(throws)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "sets", nargs="*", help=f"folders of recordings, or {', '.join(TESTS | VALIDATION)}"
    )
    parser.add_argument("--models", type=Path, help="a folder, in place of the shipped models")
    given = parser.parse_args()
    names, failures = given.sets or list(TESTS), []
    for name in names:
        if name not in TESTS | VALIDATION and not Path(name).is_dir():
            parser.error(f"there is no set {name}")
        if "photos" in name and not sets.PHOTOS.is_dir():
            parser.error(f"there are no photographs in {sets.PHOTOS}; set FACEUP_PHOTOS")
    with ProcessPoolExecutor(min(os.cpu_count() or 1, MOST_CORES)) as pool:
        scored = pool.map(partial(_scored, given.models), names)
        for name, (marks, count) in zip(names, scored, strict=True):
            report(name, marks, count)
            failures += shortfalls(name, marks) if name in TESTS else []
    print(f"The misses are drawn in {SHEETS.relative_to(sets.ROOT)}.")
    sys.exit("\n".join(failures) or 0)


if __name__ == "__main__":
    main()
