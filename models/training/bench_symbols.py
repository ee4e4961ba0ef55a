"""Teaches a symbol game's dice, and reads mixed throws of them as the table does."""

import argparse
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path

import cv2

from faceup.dice.declared import Declared
from faceup.dice.standard import die_types
from faceup.errors import FaceupError
from faceup.vision.reading.reader import Reader
from faceup.vision.teaching.lesson import Lesson
from faceup.vision.teaching.own_dice_reader import OwnDiceReader
from training import symbol_sets
from training.marking import Marked, marked
from training.sets import Throw
from training.symbol_sets import PLAIN, UNTAUGHT, SymbolSet

TAUGHT, NO_DIE = "taught", "no die"


def run(reader: Reader, dice: SymbolSet) -> Counter[tuple[str, str]]:
    """How many of each sort of die had each verdict."""
    counts = Counter[tuple[str, str]]()
    with tempfile.TemporaryDirectory() as data:
        store = OwnDiceReader(Path(data))
        for name in dict.fromkeys(name for name, _, _ in dice.shown):
            lesson = Lesson(store, name, Declared.of(store.sets()[name]))
            for face, picture in (each[1:] for each in dice.shown if each[0] == name):
                try:
                    lesson.show(face, reader.sight(picture))
                except FaceupError:
                    counts["pictures", "refused"] += 1
            lesson.save()
        expected = store.known().at_table()
    for labels, picture in dice.throws:
        marks = marked(Throw(Path(), "any", labels), reader.read(picture, expected))
        counts.update(map(_verdict, marks))
    return counts


def _verdict(mark: Marked) -> tuple[str, str]:
    """Right is right in both kind and face."""
    if not (label := mark.label):
        return NO_DIE, mark.verdict
    sort = label.die if label.die in (PLAIN, UNTAUGHT) else TAUGHT
    if not mark.reading:
        return sort, "missed"
    if (mark.reading.kind or PLAIN) != label.die:
        mark = replace(mark, label=replace(label, face=""))
    return sort, mark.verdict


def _line(counts: Counter[tuple[str, str]]) -> str:
    sorts = sorted({sort for sort, _ in counts})
    return "; ".join(
        f"{sort}: " + ", ".join(f"{n} {v}" for (s, v), n in sorted(counts.items()) if s == sort)
        for sort in sorts
    )


def share(counts: Counter[tuple[str, str]]) -> float:
    return counts[TAUGHT, "right"] / sum(n for (sort, _), n in counts.items() if sort == TAUGHT)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sets", type=int, default=20, help="how many to render")
    parser.add_argument("--validation", action="store_true", help="other symbols and grounds")
    given = parser.parse_args()
    cv2.setNumThreads(1)
    reader, part = Reader(), "validation" if given.validation else "test"
    kinds = [d for d in die_types() if d.set.name.startswith("genesys") and "blank" in d.faces]
    groups = {
        **({} if given.validation else {"path-traced": iter([symbol_sets.narrative()])}),
        "rendered": symbol_sets.rendered(part, range(given.sets), kinds),
    }
    for name, every in groups.items():
        results = []
        for dice in every:
            results.append(run(reader, dice))
            print(f"  {dice.name}: {_line(results[-1])}", flush=True)
        total, worst = sum(results, Counter[tuple[str, str]]()), min(map(share, results))
        print(f"{name}: right and sure {share(total):.1%}, the worst set {worst:.1%}")
        print(f"  {_line(total)}")


if __name__ == "__main__":
    main()
