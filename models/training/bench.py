"""Times each stage of the reader on one core, and sets it beside template matching."""

import subprocess
import sys
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from statistics import median
from typing import Any, TypeVar

import cv2

from faceup.arrays import Picture
from faceup.dice.standard import DICE_SETS
from faceup.shipped import shipped
from faceup.vision import finding, levelling, numerals, pictures, posing
from faceup.vision.area import Area
from faceup.vision.reader import Reader
from faceup.vision.reading import Dice, Reading
from training import sets, templates
from training.marking import marked

REPEATS = 7
T = TypeVar("T")
Method = Callable[[Picture, Dice], list[Reading]]
# ru_maxrss starts from the parent's size, so a small Python stands between us and the command.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""


def stages(reader: Reader, throws: list[sets.Throw]) -> None:
    times: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, work: Callable[..., T], *given: Any) -> T:
        runs = []
        for _ in range(REPEATS):
            began = time.perf_counter()
            result = work(*given)
            runs.append(1000 * (time.perf_counter() - began))
        times[name].append(median(runs))
        return result

    networks = reader.networks
    for throw in throws:
        timed("cv2.imread", cv2.imread, str(throw.path))
        picture = pictures.load(throw.path)
        spots = timed("find", finding.find, networks["find"], picture)
        poses = timed("pose", posing.pose, networks["pose"], picture, spots)
        lies = timed("level", levelling.level, poses, Area.of(picture))
        tops = [(pose, lie.top) for pose, lie in zip(poses, lies, strict=True) if lie]
        timed("turn and read", numerals.look, networks["turn"], networks["read"], tops)
        timed("whole read", reader.read, picture, DICE_SETS[throw.dice])
    print(f"{len(throws)} trays of six to ten dice at 1280 x 720, in ms: median, slowest")
    for name, each in times.items():
        print(f"  {name:14} {median(each):6.1f} {max(each):6.1f}")
    ratios = [a / b for a, b in zip(times["whole read"], times["cv2.imread"], strict=True)]
    print(f"  {'read / imread':14} {median(ratios):6.1f} {max(ratios):6.1f}")


def compare(reader: Reader, title: str, throws: list[sets.Throw]) -> None:
    def at_our_places(picture: Picture, dice: Dice) -> list[Reading]:
        places = [(each.x, each.y, each.width) for each in reader.read(picture, dice)]
        return templates.read_at(picture, dice, places)

    methods: dict[str, Method] = {
        "faceup": reader.read,
        "templates": templates.read,
        "templates, our finder": at_our_places,
    }
    print(title)
    for name, method in methods.items():
        marks, times = [], []
        for throw in throws:
            picture, began = pictures.load(throw.path), time.perf_counter()
            readings = method(picture, DICE_SETS[throw.dice])
            times.append(1000 * (time.perf_counter() - began))
            marks += marked(throw, readings)
        counts, dice = Counter(mark.verdict for mark in marks), sum(m.readable for m in marks)
        print(
            f"  {name:22} likeliest right {sum(m.likeliest_is_right for m in marks) / dice:6.1%}",
            f"right and sure {counts['right'] / dice:6.1%}",
            f"sure and wrong {counts['wrong']:3}",
            f"{median(times):5.1f} ms",
            sep="  ",
        )


def sizes(throw: sets.Throw) -> None:
    for path in sorted(shipped("models").glob("*.onnx")):
        print(f"{path.name}: {path.stat().st_size / 1e6:.2f} MB")
    command = [sys.executable, "-m", "faceup", "read", str(throw.path), "--dice", throw.dice]
    peak = int(subprocess.check_output([sys.executable, "-c", PEAK, *command]))
    print(f"faceup read peaks at {peak / 1e6:.0f} MB")


def main() -> None:
    cv2.setNumThreads(1)
    print(f"OpenCV {cv2.__version__}, on one thread")
    reader, trays = Reader(), sets.trays(sets.TRAYS)
    stages(reader, [throw for throw in trays if 6 <= len(throw.labels) <= 10])
    compare(reader, "Path-traced trays", trays)
    if sets.PHOTOS.is_dir():
        compare(reader, "Real test photographs", sets.photographs("test"))
    sizes(max(trays, key=lambda throw: len(throw.labels)))


if __name__ == "__main__":
    main()
