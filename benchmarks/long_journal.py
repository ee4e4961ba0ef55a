"""Times start-up, a roll and pages of history, with a short journal and with a long one.

Each roll in the journal has a throw and a post to Discord, and each tenth a change of conditions.
"""

import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from pathlib import Path
from statistics import median
from typing import Any

from faceup.campaign.plain import Play
from faceup.data_folder import JOURNAL
from faceup.engine.check import Modifier
from faceup.fight.scene import Scene
from faceup.journal.journal import Journal
from faceup.outputs.discord import Discord as Webhook
from faceup.outputs.outbox import Post, digest
from faceup.table.ask import Ask, Moment
from faceup.table.record import EventIds, Record
from faceup.table.scenes import Scenes
from faceup.table.throws import Throw
from faceup.vision.teaching.own_dice_reader import OwnDiceReader
from faceup.vision.tracking.layout import Layout, SeenDie
from tests.support.daemon import serve
from tests.support.discord import Discord

SIZES = (1_000, 100_000)
CHECKS = ("synergy skill level=5 aptitude=strong", "spaceship47 attack attribute=3 defence=2")
FACES = ("3,8", "1,4,6/23,9")  # a success and a failure
CAMPAIGN = "blue-planet"
STARTS, REPEATS = 5, 20
PAGES = {
    "the newest page": "rolls",
    "the oldest page": "rolls?before=51",
    "one player's failures": "rolls?who=Player 3&result=failure",
    "a label that none has": "rolls?label=dragon",
    "all since a date": "rolls?since=2000-01-01",
    "all until a date": "rolls?until=2100-01-01",
    "the newest throws": "throws",
}


def fill(data: Path, size: int, webhook: str) -> None:
    requests = [Ask(CHECKS[n % 2], f"Player {n % 5}", faces=FACES[n % 2]) for n in range(10)]
    now = Moment(0, Play(None), OwnDiceReader(data), Scene(), "none")
    made = [Record.of(each.rolls(0, now)[0]) for each in requests]
    first, channel = time.time() - 60 * size, f"discord {digest(Webhook(webhook).channel)}"
    scene = Scene().with_condition("Mara", Modifier("prone", -1), guest=False)
    with closing(Journal(data / JOURNAL)) as journal:
        for start in range(1, size, len(made)):
            rolls, throws, kept = [], [], dict[str, object]({Scenes.name(CAMPAIGN): scene})
            for n, record in enumerate(made, start):
                when, dice = first + 60 * n, (SeenDie(f"die{n}", "d10", "7", True, 50, 50, 40),)
                throws.append(Throw(n, when, dice, EventIds(2 * n - 1, 2 * n - 1)))
                request = replace(record.roll.request, id=n, key=str(n), time=when)
                roll = replace(record.roll, request=request, revision=1)
                rolls.append(
                    replace(record, roll=roll, event=EventIds(2 * n, 2 * n), resolved=when)
                )
                kept[f"{channel} {n}"] = Post(message=str(n))
            journal.keep_tray(Layout((640, 480), dice), throws)
            journal.append(rolls, {}, kept)
            if start % 1000 == 1:
                print(f"Writing {start - 1} of {size} rolls", end="\r", file=sys.stderr)
    with serve(data) as daemon:
        daemon.start_campaign(CAMPAIGN)


def measure(data: Path, discord: Any, times: dict[str, list[float]]) -> None:
    @contextmanager
    def timing(name: str) -> Iterator[None]:
        began = time.perf_counter()
        yield
        times[name].append(time.perf_counter() - began)

    with ExitStack() as stack:
        with timing("start-up"):
            daemon = stack.enter_context(serve(data, "none", "none", "--discord", discord.address))
            daemon.wait_for_status(camera="none")
        for _ in range(REPEATS):
            posts = len(discord.messages)
            with timing("a roll, and its post"):
                with timing("a roll"):
                    roll = daemon.ask(CHECKS[0], who="Mara", key=str(time.time()))
                while len(discord.messages) == posts:
                    time.sleep(0.0005)
            if not roll["modifiers"]:
                sys.exit("The roll took no condition from the journal.")
            for name, query in PAGES.items():
                with timing(name):
                    daemon.anyone.get(f"/api/{query}").raise_for_status()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, Discord() as discord:
        times = {Path(folder, str(size)): defaultdict[str, list[float]](list) for size in SIZES}
        for data, size in zip(times, SIZES, strict=True):
            data.mkdir()
            fill(data, size, discord.address)
        for _ in range(STARTS):  # in turn, so that a busy moment is shared out
            for data in times:
                measure(data, discord, times[data])
    print(f"\n{'Median ms':24}{SIZES[0]:>9,}{SIZES[1]:>9,}{'ratio':>7}")
    short, long = times.values()
    for name in short:
        few, many = 1000 * median(short[name]), 1000 * median(long[name])
        print(f"{name:24}{few:9.1f}{many:9.1f}{many / few:7.2f}")


if __name__ == "__main__":
    main()
