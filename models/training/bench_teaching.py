"""Teaches rendered symbol dice from three pictures a face, and reads them in other conditions."""

import argparse
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2
import numpy as np

from faceup.arrays import Picture, Random
from faceup.dice.declared import Declared
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.simulator.canvas import Canvas
from faceup.simulator.dice import Die, Placed
from faceup.simulator.sensor import compressed
from faceup.simulator.space import Lens, bearing
from faceup.simulator.surfaces import felt
from faceup.teaching.lesson import Lesson
from faceup.teaching.recognising import expected
from faceup.vision.reader import Reader
from training.fonts import fonts
from training.random_dice import any_plain_die, symbols
from training.scenes import any_lighting, any_sensor

SIDE = 240
SHOWN, READ, STRANGERS = 3, 48, 12


def portrait(rng: Random, die: Die, top: int, room: int) -> Picture:
    """A die in a place and at a turn of its own. `room` seeds the light, felt and camera."""
    conditions = np.random.default_rng(room)
    scale = conditions.uniform(3.5, 6)
    position = 270 * bearing(rng.uniform(0, 360), rng.uniform(0, 17))
    canvas = Canvas(
        Lens.aimed((SIDE, SIDE), scale * 270, position, np.zeros(3)),
        felt(conditions, (SIDE, SIDE), scale),
    )
    canvas.draw([Placed.resting(die, top, 0, 0, rng.uniform(0, 360))], any_lighting(conditions))
    picture = any_sensor(conditions, 19 * scale, rough=0).capture(canvas.light, rng)
    return np.asarray(cv2.imdecode(np.frombuffer(compressed(picture, 85), np.uint8), 1))


def trial(rng: Random, part: str, reader: Reader, dice_store: DiceStore) -> Counter[str]:
    designs = symbols(rng, fonts(part), 24, letters=0)
    die = any_plain_die(rng, fonts(part), "d12", designs[:12])
    room, counts = int(rng.integers(1 << 30)), Counter[str]()
    pictures = [(top, portrait(rng, die, top, room)) for top in range(12) for _ in range(SHOWN)]
    began, lesson = time.perf_counter(), Lesson(dice_store, "symbols", Declared("d12"))
    for top, picture in pictures:
        try:
            lesson.show(f"face-{top}", reader.sight(picture))
        except FaceupError:
            counts["pictures refused"] += 1
    counts["warnings"] = len(lesson.finish())
    counts["ms to teach"] = round(1000 * (time.perf_counter() - began))
    dice = expected(dice_store.own("symbols"))
    # The strangers are made like the taught die, and differ in their symbols alone.
    stranger = Die(die.solid, tuple(designs[12:]), die.body, die.lettering, die.layout)
    for number in range(READ + STRANGERS):
        own, top = number < READ, number % 12
        picture = portrait(rng, die if own else stranger, top, room + 1 + number)
        sure = [each.face for each in reader.read(picture, dice) if each.sure]
        if own:
            counts["asked" if not sure else "right" if sure == [f"face-{top}"] else "wrong"] += 1
        else:
            counts["strangers taken"] += bool(sure)
    return counts


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--dice", type=int, default=20)
    parser.add_argument("--fonts", choices=("test", "validation"), default="test")
    given = parser.parse_args()
    cv2.setNumThreads(1)
    reader, total = Reader(), Counter[str]()
    for number in range(given.dice):
        rng = np.random.default_rng([number, *given.fonts.encode()])
        with tempfile.TemporaryDirectory() as data:
            counts = trial(rng, given.fonts, reader, DiceStore(Path(data)))
        print(f"die {number:2}:", ", ".join(f"{n} {name}" for name, n in sorted((+counts).items())))
        total += counts
    read = given.dice * READ
    print(f"Of {read} readings: right and sure {total['right'] / read:.1%},", end=" ")
    print(f"asked {total['asked']}, sure and wrong {total['wrong']}")
    print(f"Of {given.dice * STRANGERS} untaught symbols: read surely {total['strangers taken']}")
    print(f"Teaching a die took {total['ms to teach'] / given.dice / 1000:.1f} s on average")


if __name__ == "__main__":
    main()
