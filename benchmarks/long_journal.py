"""Times start-up, a roll and pages of history, with a short journal and with a long one."""

import sys
import tempfile
import time
from collections import defaultdict
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median

from faceup.journal.folder import JOURNAL
from faceup.journal.journal import Journal
from faceup.table.menu import NoSheets
from faceup.table.request import Request
from faceup.table.views import described
from faceup.teaching.own_dice_reader import OwnDiceReader
from tests.support.daemon import serve

SIZES = (1_000, 100_000)
CHECKS = ("synergy skill level=5 aptitude=strong", "spaceship47 attack attribute=3 defence=2")
STARTS, REPEATS = 5, 20
PAGES = {
    "the newest page": "",
    "the oldest page": "before=51",
    "one player's failures": "who=Player 3&result=failure",
    "all since a date": "since=2000-01-01",
    "all until a date": "until=2100-01-01",
}


def fill(data: Path, size: int) -> None:
    requests = [Request(CHECKS[n % 2], f"Player {n % 5}") for n in range(1000)]
    made = [each.rolls(0, 0, "none", OwnDiceReader(data), NoSheets())[0] for each in requests]
    made = list(map(described, made))
    first = time.time() - 60 * size
    with closing(Journal(data / JOURNAL)) as journal:
        for start in range(1, size, len(made)):
            rolls = [
                replace(roll, id=n, revision=1, key=str(n), time=first + 60 * n)
                for n, roll in enumerate(made, start)
            ]
            journal.append([roll.stamped(roll.time, False) for roll in rolls], {})
            print(f"Writing {start + len(made) - 1} of {size} rolls", end="\r", file=sys.stderr)


def measure(data: Path, times: dict[str, list[float]]) -> None:
    began = time.perf_counter()
    with serve(data) as daemon:
        daemon.wait_for_status(camera="none")
        times["start-up"].append(time.perf_counter() - began)
        for _ in range(REPEATS):
            began = time.perf_counter()
            daemon.ask(CHECKS[0], key=str(began))
            times["a roll"].append(time.perf_counter() - began)
            for name, query in PAGES.items():
                began = time.perf_counter()
                daemon.anyone.get(f"/api/rolls?{query}").raise_for_status()
                times[name].append(time.perf_counter() - began)


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        times = {Path(folder, str(size)): defaultdict[str, list[float]](list) for size in SIZES}
        for data, size in zip(times, SIZES, strict=True):
            data.mkdir()
            fill(data, size)
        for _ in range(STARTS):  # in turn, so that a busy moment is shared out
            for data in times:
                measure(data, times[data])
    print(f"\n{'Median ms':24}{SIZES[0]:>9,}{SIZES[1]:>9,}{'ratio':>7}")
    short, long = times.values()
    for name in short:
        few, many = 1000 * median(short[name]), 1000 * median(long[name])
        print(f"{name:24}{few:9.1f}{many:9.1f}{many / few:7.2f}")


if __name__ == "__main__":
    main()
