"""Teaches one die from three pictures a face, and reads other pictures of it."""

import argparse
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path

import cv2
import numpy as np

from faceup.arrays import Picture
from faceup.dice.declared import Declared
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.vision import pictures
from faceup.vision.reading.reader import Reader
from faceup.vision.reading.slant import Slant
from faceup.vision.teaching.lesson import Lesson
from faceup.vision.teaching.recognising import expected
from training import sets
from training.fonts import fonts
from training.marking import marked
from training.portraits import SHOWN, cut_out, distinct_symbols, portrait
from training.random_dice import any_plain_die
from training.sets import Label, Throw

READ, STRANGERS = 48, 12
SHAPES = ("d12", "d10", "d6", "d12", "d10", "d8", "d12", "d6", "d10", "d20")
UNTAUGHT = "untaught"
RELIC_TRAYS = 6


@dataclass
class Trial:
    name: str
    shape: str
    shown: list[tuple[str, Picture]] = field(default_factory=list)
    tests: list[tuple[tuple[Label, ...], Picture, Slant | None]] = field(default_factory=list)


def rendered(part: str, count: int, sensor: bool = False) -> Iterator[Trial]:
    """Symbol dice, taught in one room and read in others, with symbols that were never taught."""
    for number in range(count):
        rng, shape = np.random.default_rng([number, *part.encode()]), SHAPES[number % len(SHAPES)]
        sides, room = int(shape[1:]), int(rng.integers(1 << 30))
        designs = distinct_symbols(rng, fonts(part), 2 * sides)
        die = any_plain_die(rng, fonts(part), shape, designs[:sides])
        # The strangers are made like the taught die, and differ in their symbols alone.
        stranger, trial = (
            replace(die, designs=tuple(designs[sides:])),
            Trial(f"die {number}", shape),
        )
        for top in list(range(sides)) * SHOWN:
            trial.shown.append((f"face-{top}", portrait(rng, die, top, room)[0]))
        for test in range(READ + STRANGERS):
            own, top = test < READ, test % sides
            picture, slant = portrait(rng, die if own else stranger, top, room + 1 + test)
            label = Label(f"face-{top}" if own else UNTAUGHT)
            trial.tests.append(((label,), picture, slant if sensor else None))
        yield trial


def relics() -> Iterator[Trial]:
    """The path-traced symbol die, taught from each die of its first trays, cut out."""
    trial, throws = Trial("relics", "d12"), sets.trays(sets.FIXTURES / "relics")
    for number, throw in enumerate(throws):
        picture = pictures.load(throw.path)
        if number >= RELIC_TRAYS:
            trial.tests.append((throw.labels, picture, None))
            continue
        trial.shown += [(label.face, cut_out(picture, label)) for label in throw.labels]
    yield trial


def photographs(split: str) -> Iterator[Trial]:
    """Real dice, with names for their numerals that the numeral reader can make nothing of."""
    dice: dict[str, dict[str, list[Throw]]] = defaultdict(lambda: defaultdict(list))
    for throw in sets.photographs(split, told=True):
        if throw.path.parent.name == "lurig":
            dice[throw.clip.split()[0]][f"mark-{throw.labels[0].face}"].append(throw)
    for name, faces in dice.items():
        trial = Trial(name, name.partition("-")[0])
        for face, throws in faces.items():
            shown = np.linspace(0, len(throws) - 1, SHOWN).round()
            for number, throw in enumerate(throws):
                if number in shown:
                    trial.shown.append((face, pictures.load(throw.path)))
                else:
                    trial.tests.append(((Label(face),), pictures.load(throw.path), None))
        yield trial


def run(reader: Reader, trial: Trial) -> Counter[str]:
    counts = Counter[str]()
    with tempfile.TemporaryDirectory() as data:
        store, began = DiceStore(Path(data)), time.process_time()
        lesson = Lesson(store, "taught", Declared(trial.shape))
        for face, picture in trial.shown:
            try:
                lesson.show(face, reader.sight(picture))
            except FaceupError:
                counts["pictures refused"] += 1
        counts["warnings"] = len(lesson.finish())
        counts["ms to teach"] = round(1000 * (time.process_time() - began))
        dice = expected(store.own("taught"))
    # Only some of a real die's faces are taught, and its numerals must be no help.
    dice = replace(dice, own=tuple(replace(kind, numerals=()) for kind in dice.own))
    for labels, picture, slant in trial.tests:
        for mark in marked(Throw(Path(), "taught", labels), reader.read(picture, dice, slant)):
            if mark.label and mark.label.face == UNTAUGHT:
                counts.update({"strangers": 1, "strangers taken": mark.verdict == "wrong"})
            elif mark.verdict != "refused":
                counts.update({"readings": 1, mark.verdict: 1})
    return counts


def _line(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {name}" for name, count in sorted((+counts).items()))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sets", nargs="*", help="rendered, slant-known, relics or photographs")
    parser.add_argument("--dice", type=int, default=50, help="how many to render")
    parser.add_argument("--validation", action="store_true", help="other fonts and photographs")
    given = parser.parse_args()
    part, split = ("validation", "train") if given.validation else ("test", "test")
    trials: dict[str, Callable[[], Iterator[Trial]]] = {
        "rendered": lambda: rendered(part, given.dice),
        "slant-known": lambda: rendered(part, given.dice, sensor=True),
        "photographs": lambda: photographs(split),
        **({} if given.validation else {"relics": relics}),
    }
    cv2.setNumThreads(1)
    reader = Reader()
    for name in given.sets or trials:
        every = []
        for trial in trials[name]():
            every.append(run(reader, trial))
            print(f"  {trial.name} ({trial.shape}): {_line(every[-1])}", flush=True)
        total = sum(every, Counter[str]())
        worst = min(counts["right"] / counts["readings"] for counts in every)
        total["ms to teach"] //= len(every)
        print(f"{name}: right and sure {total['right'] / total['readings']:.1%},", end=" ")
        print(f"the worst die {worst:.1%}; {_line(total)}")


if __name__ == "__main__":
    main()
