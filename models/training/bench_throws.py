"""Plays simulated evenings, frame by frame, through the real reader, table and journal."""

import argparse
import json
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import asdict
from itertools import pairwise
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from faceup.arrays import Picture
from faceup.campaign.store import CampaignStore
from faceup.journal.journal import Journal
from faceup.simulator.sensor import compressed
from faceup.simulator.stage import Stage, die_of
from faceup.table.table import Table
from faceup.vision.reading.reader import Reader
from faceup.vision.reading.readings import STANDARD_FACES
from faceup.vision.teaching.own_dice_reader import OwnDiceReader
from faceup.vision.tracking.rests import Rest
from faceup.vision.tracking.watch import Watch
from training.evenings import RATE, Clock, Evening
from training.fonts import fonts
from training.phone_evenings import PhoneEvening

EVENING = 10  # throws with one tray, light and set of dice
ENDINGS = ("resolved", "asked", "wrong outcome", "phantom", "double", "lost")
TILE, ACROSS = (320, 180), 6


@contextmanager
def evening(given: argparse.Namespace, reader: Reader, first: int) -> Iterator[Evening]:
    """Each has a seed and a journal of its own, so it can be played without those before it."""
    with tempfile.TemporaryDirectory() as data, closing(Journal(Path(data, "journal"))) as journal:
        clock, rng = Clock(), np.random.default_rng([given.seed, first])
        table = Table(journal, OwnDiceReader(Path(data)), CampaignStore(Path(data)), clock)
        yield (PhoneEvening if given.phone else Evening)(
            rng, fonts(given.fonts), reader, table, clock
        )


def run(given: argparse.Namespace, reader: Reader) -> list[dict[str, Any]]:
    logged = given.log.read_text().splitlines() if given.log and given.log.exists() else []
    turns = list(map(json.loads, logged))
    done = {turn["throw"] for turn in turns if turn["seed"] == given.seed}
    for first in range(0, given.throws, EVENING):
        if first in done:
            continue
        with evening(given, reader, first) as played:
            numbers = range(first, first + EVENING)
            new = [{"seed": given.seed, "throw": n, **asdict(played.turn())} for n in numbers]
        for turn in new:
            if turn["ending"] != "resolved":
                why = turn["why"] if turn["ending"] == "asked" else turn["ending"].upper()
                print(f"  throw {turn['throw']}, {turn['check']}: {why}", flush=True)
        if given.log:
            with given.log.open("a") as log:
                log.write("".join(json.dumps(turn) + "\n" for turn in new))
        turns += new
    return turns


def replay(given: argparse.Namespace, reader: Reader) -> None:
    """Draws each frame of one throw in which something moved, and each rest with its dice."""
    tiles: list[Picture] = []
    with evening(given, reader, given.replay - given.replay % EVENING) as played:
        for _ in range(given.replay % EVENING):
            played.turn()
        watch, see = played.watch, played.watch.see
        last: list[Picture] = [np.zeros((*TILE[::-1], 3), np.uint8)]

        def drawn(frame: Picture, when: float) -> Rest | None:
            rest = see(frame, when)
            tile = cv2.resize(watch.area.cut(frame), TILE, interpolation=cv2.INTER_AREA)
            if rest or cv2.absdiff(tile, last[0]).max() > 25:
                last[0] = tile.copy()
                tiles.append(_marked(tile, rest) if rest else tile)
            return rest

        watch.see = drawn  # type: ignore[method-assign,assignment]
        print(played.turn())
    tiles += [np.zeros_like(tiles[0])] * (-len(tiles) % ACROSS)
    sheet = np.vstack([np.hstack(tiles[at : at + ACROSS]) for at in range(0, len(tiles), ACROSS)])
    cv2.imwrite(str(given.sheet), sheet)
    print(f"Its frames are in {given.sheet}. At a rest, thrown dice are ringed in red.")


def _marked(tile: Picture, rest: Rest) -> Picture:
    for die in rest.dice:
        x, y = (np.array(die.place[:2]) * TILE / rest.size).astype(int).tolist()
        cv2.circle(tile, (x, y), 17, (0, 0, 255) if die in rest.thrown else (0, 255, 0), 1)
    return cv2.rectangle(tile, (0, 0), TILE, (0, 255, 255), 3)


def idle(reader: Reader) -> None:
    """A still tray at 720p, from JPEGs as a webcam, a stream and a phone all send them."""
    stage = Stage(np.random.default_rng(0))
    stage.dice = [stage.landing(die_of("d10", STANDARD_FACES["d10"]), 0)]
    jpegs = [np.frombuffer(compressed(stage.frame(), 80), np.uint8) for _ in range(3)]
    for corners in (None, stage.corners):
        watch, spent = Watch(reader, stage.frame(), 0, corners), []
        for tick in range(12 * RATE):
            began = time.process_time()
            frame = np.asarray(cv2.imdecode(jpegs[tick % len(jpegs)], cv2.IMREAD_COLOR), np.uint8)
            decoded = time.process_time()
            watch.see(frame, tick / RATE)
            spent.append((decoded - began, time.process_time() - began))
        decoding, whole = 1000 * np.mean(spent[2 * RATE :], axis=0)
        tray = "marked" if corners else "unmarked"
        print(f"A still tray, {tray}: {whole:.2f} ms, or {whole / decoding:.2f} times its decoding")


def report(turns: list[dict[str, Any]]) -> None:
    endings = Counter(turn["ending"] for turn in turns)
    for ending in ENDINGS:
        print(f"{ending:14} {endings[ending]:4} {endings[ending] / len(turns):7.1%}")
    for why, count in Counter(t["why"] for t in turns if t["ending"] == "asked").most_common(6):
        print(f"  {count:4} {why}")
    for low, high in pairwise((0, 20, 40, 55)):
        within = [turn["ending"] == "resolved" for turn in turns if low <= turn["slant"] < high]
        print(f"From {low}° to {high}°: {sum(within)} of {len(within)} resolved")
    taps = Counter[tuple[int, int]]()
    for turn in turns:
        taps[turn["seed"], turn["throw"] // EVENING] += turn["taps"]
    print(f"Cameras by their questions of slant: {sorted(Counter(taps.values()).items())}")
    for what in ("faces", "result"):
        delays = [turn[what] for turn in turns if turn[what] is not None]
        for timer, times in zip(("wall", "processor"), np.transpose(delays), strict=True):
            middle, late = np.percentile(times, [50, 95])
            print(f"Rest to {what}, in {timer} time: median {middle:.3f} s, 95% in {late:.2f} s")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=500, help=f"in evenings of {EVENING}")
    parser.add_argument("--fonts", choices=("test", "validation"), default="test")
    parser.add_argument("--phone", action="store_true", help="10 JPEGs a second, late or lost")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument(
        "--log",
        type=Path,
        help="keeps each throw, and skips those that it has; the report covers all of its seeds",
    )
    parser.add_argument("--replay", type=int, metavar="THROW", help="plays one throw, and draws it")
    parser.add_argument("--sheet", type=Path, default=Path("build/throw.png"), help="for --replay")
    given = parser.parse_args()
    cv2.setNumThreads(1)
    reader = Reader()
    if given.replay is not None:
        replay(given, reader)
    else:
        report(run(given, reader))
        idle(reader)


if __name__ == "__main__":
    main()
