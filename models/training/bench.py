"""Times the reader on one core: by stage, beside an earlier commit, and beside templates."""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from importlib.metadata import version
from pathlib import Path
from statistics import median
from typing import Any, TypeVar

import cv2

from faceup.arrays import Picture
from faceup.dice.standard import dice_sets
from faceup.shipped import shipped
from faceup.vision import pictures
from faceup.vision.area import Area
from faceup.vision.reading import finding, levelling, numerals, search
from faceup.vision.reading.reader import Reader
from faceup.vision.reading.readings import ExpectedDice, Reading
from faceup.vision.reading.slant import Slant
from training import sets, templates
from training.marking import marked

REPEATS = 7
T = TypeVar("T")
Method = Callable[[Picture, ExpectedDice], list[Reading]]
# ru_maxrss starts from the parent's size, so a small Python stands between us and the command.
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
print(peak if sys.platform == "darwin" else peak * 1024)
"""
# Answers each line of a set and a path with the milliseconds that reading takes. It keeps to the
# public interface, which every release has.
TIMER = """
import statistics, sys, time, timeit, cv2, faceup
cv2.setNumThreads(1)
for line in sys.stdin:
    name, path = line.strip().split(" ", 1)
    picture = cv2.imread(path)
    read = lambda: faceup.read(picture, name)
    runs = timeit.repeat(read, timer=time.process_time, repeat=int(sys.argv[1]), number=1)
    print(1000 * statistics.median(runs), flush=True)
"""


def stages(reader: Reader, throws: list[sets.Throw]) -> None:
    times: dict[str, list[float]] = defaultdict(list)

    def timed(name: str, work: Callable[..., T], *given: Any) -> T:
        runs = []
        for _ in range(REPEATS):
            began = time.process_time()
            result = work(*given)
            runs.append(1000 * (time.process_time() - began))
        times[name].append(median(runs))
        return result

    networks = reader.networks
    for throw in throws:
        timed("cv2.imread", cv2.imread, str(throw.path))
        picture = pictures.load(throw.path)
        timed(
            "first find",
            finding.find,
            networks["find"],
            finding.Pyramid(picture),
            search.first_scales(picture),
        )
        poses = timed(
            "find and pose",
            search.search,
            networks["find"],
            networks["pose"],
            picture,
            search.Focus(),
        )
        tilts = timed("level", levelling.level, poses, Area.of(picture), Slant.unknown())
        tops = [(pose, tilt.top) for pose, tilt in zip(poses, tilts, strict=True) if tilt]
        timed("turn and read", numerals.look, networks, tops)
        timed("whole read", reader.read, picture, dice_sets()[throw.dice])
    print(f"{len(throws)} trays of six to ten dice at 1280 x 720, in ms: median, slowest")
    for name, each in times.items():
        print(f"  {name:14} {median(each):6.1f} {max(each):6.1f}")


def side_by_side(commit: str, throws: list[sets.Throw]) -> None:
    """The two take turns, picture by picture, so that a busy machine slows both alike."""
    with tempfile.TemporaryDirectory() as earlier:
        archive = subprocess.check_output(
            ["git", "archive", commit, "host", "models"], cwd=sets.ROOT
        )
        subprocess.run(["tar", "-x", "-C", earlier], input=archive, check=True)
        with _timer(Path(earlier)) as then, _timer(sets.ROOT) as now:
            times = [[_time(timer, throw) for timer in (then, now)] for throw in throws]
    before, after = (median(each) for each in zip(*times, strict=True))
    ratios = [b / a for a, b in times]
    print(f"A tray takes {after:.1f} ms now, and {before:.1f} ms with {commit}:", end=" ")
    print(f"{median(ratios):.2f} times as long, and at most {max(ratios):.2f}")


def _timer(root: Path) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, "-c", TIMER, str(REPEATS)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env=os.environ | {"PYTHONPATH": str(root / "host")},
        text=True,
    )


def _time(timer: subprocess.Popen[str], throw: sets.Throw) -> float:
    assert timer.stdin and timer.stdout
    print(throw.dice, throw.path, file=timer.stdin, flush=True)
    return float(timer.stdout.readline())


def compare(reader: Reader, title: str, throws: list[sets.Throw]) -> None:
    def at_our_places(picture: Picture, dice: ExpectedDice) -> list[Reading]:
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
            picture, began = pictures.load(throw.path), time.process_time()
            readings = method(picture, dice_sets()[throw.dice])
            times.append(1000 * (time.process_time() - began))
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
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", metavar="COMMIT", help="only time it beside this commit")
    against = parser.parse_args().against
    cv2.setNumThreads(1)
    print(f"ONNX Runtime {version('onnxruntime')} and OpenCV {cv2.__version__}, on one thread")
    reader, trays = Reader(), sets.trays(sets.TRAYS)
    full = [throw for throw in trays if 6 <= len(throw.labels) <= 10]
    if against:
        side_by_side(against, full)
        return
    stages(reader, full)
    compare(reader, "Path-traced trays", trays)
    if sets.PHOTOS.is_dir():
        told = sets.photographs("test", told=True)
        compare(reader, "Real test photographs", [t for t in told if t.dice in ("d10", "d12")])
    sizes(max(trays, key=lambda throw: len(throw.labels)))


if __name__ == "__main__":
    main()
