"""Plays simulated evenings, frame by frame, through the real reader, table and journal."""

import argparse
import tempfile
import time
from collections import Counter
from collections.abc import Iterable
from contextlib import closing
from dataclasses import replace
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from faceup.arrays import Picture, Random
from faceup.dice.standard import DieType
from faceup.journal.journal import Journal
from faceup.simulator import dice
from faceup.simulator.noise import any_colour
from faceup.simulator.stage import HALF, Stage
from faceup.table.request import Request
from faceup.table.roll import Roll
from faceup.table.table import Table
from faceup.teaching.own_dice_reader import OwnDiceReader
from faceup.vision.reader import Reader
from faceup.vision.throws import Watch
from training.fonts import Fonts, fonts
from training.random_dice import any_plain_die
from training.scenes import any_lighting, any_sensor

RATE = 30
EVENING = 10  # throws with one tray, light and set of dice
WIDTH = 1280
CHECKS = [
    *(f"synergy skill level=6 aptitude={each}" for each in ("average", "strong", "superior")),
    "spaceship47 attack attribute=3 defence=2",
    "spaceship47 defend attack=2 attribute=2",
    "spaceship47 skill attribute=2 difficulty=hard dice=gofirst",
]


class Evening:
    def __init__(self, rng: Random, lettering: Fonts, reader: Reader, table: Table) -> None:
        self.rng, self.lettering, self.table = rng, lettering, table
        self.stage = Stage(rng, WIDTH, any_lighting(rng), any_colour(rng), abs(rng.normal(0, 4)))
        self.stage.sensor = self.sensor = any_sensor(rng, 19 * self.stage.scale, rough=0)
        self.makes: dict[DieType, dice.Die] = {}
        self.watch = Watch(reader, self.stage.frame(), Clock.now)
        self.delay: float | None = None
        self.asked = ""
        self.wait()

    def play(self, frames: Iterable[Picture]) -> None:
        """The clock is the camera's, but the time that faceup spends on a frame is real."""
        start, behind, self.delay = Clock.now, 0.0, None
        for frame in frames:
            Clock.now += 1 / RATE
            began = time.perf_counter()
            if rest := self.watch.see(frame, Clock.now):
                self.table.saw(rest)
            behind = max(0, behind - 1 / RATE) + time.perf_counter() - began
            if rest and self.delay is None:
                self.delay = Clock.now - start + behind

    def wait(self) -> None:
        self.play([self.stage.frame(), self.stage.frame()] * round(0.6 * RATE))

    def disturb(self) -> None:
        """Whatever may happen between a press and its throw."""
        rng, stage = self.rng, self.stage
        if stage.dice and (len(stage.dice) > 6 or rng.random() < 0.4):
            self.play(stage.clear())
        elif stage.dice and rng.random() < 0.3:
            index, by = int(rng.integers(len(stage.dice))), rng.uniform(4, 14)
            end = stage.dice[index].moved(np.array([0, by, 0]))
            others = stage.dice[:index] + stage.dice[index + 1 :]
            if end.position[1] < HALF[1] - 12 and not any(map(end.overlaps, others)):
                self.play(stage.nudge(index, by))
        elif rng.random() < 0.3:
            x, y = rng.uniform(-80, 80), rng.uniform(-20, 40)
            self.play(stage.reach((x, -75), (x, y)))
            self.play([stage.frame(hand=np.array([x, y]))] * int(rng.integers(1, RATE)))
            self.play(stage.reach((x, y), (x + 30, -95)))
        if rng.random() < 0.25:
            stage.sensor = replace(
                self.sensor, exposure=self.sensor.exposure * rng.uniform(0.6, 1.4)
            )
        if rng.random() < 0.1:
            sharp, stage.sensor = stage.sensor, replace(stage.sensor, blur=rng.uniform(2, 5))
            self.play([stage.frame()] * int(rng.integers(3, 15)))
            stage.sensor = sharp
        if rng.random() < 0.7:
            self.wait()

    def throw(self, roll: Roll) -> tuple[list[list[str]], list[dice.Placed]]:
        faces, ends = [], list[dice.Placed]()
        for pool in roll.rules.pools():
            faces.append([str(self.rng.choice(die.faces)) for die in pool.dice])
            for die, face in zip(pool.dice, faces[-1], strict=True):
                if die not in self.makes:
                    self.makes[die] = any_plain_die(self.rng, self.lettering, die.shape, die.faces)
                make = self.makes[die]
                ends.append(self.stage.landing(make, make.designs.index(face), ends))
        split = int(self.rng.integers(len(ends))) if self.rng.random() < 0.15 else 0
        for part in filter(None, (ends[:split], ends[split:])):
            self.play(self.stage.throw(part, frames=6, hand=self.rng.random() < 0.5))
            self.wait()
        return faces, ends

    def turn(self) -> str:
        """One press and its throw, and how they ended."""
        roll = self.table.ask(Request(CHECKS[self.rng.integers(len(CHECKS))]))
        self.disturb()
        before = self.table.roll(roll.id)
        faces, ends = self.throw(roll)
        roll = self.table.roll(roll.id)
        if roll.open:
            self.table.answer(roll.id, "cancel")
        if before.photo:
            return "phantom"
        thrown = self.stage.lens.project(np.array([end.position for end in ends]))
        marks = [die.mark for pool in roll.pools for die in pool if die.mark]
        marks += [die.mark for die in roll.loose]
        places = [np.array([mark.x, mark.y]) * self.stage.lens.size for mark in marks]
        if any(np.hypot(*(thrown - at).T).min() > 12 * self.stage.scale for at in places):
            return "double"  # it took up a die that had been thrown for an earlier roll
        if roll.outcome is None:
            self.asked = roll.prompt
            return "asked" if roll.photo else "lost"
        truth = roll.rules.resolve(faces)
        same = (roll.outcome.key, roll.outcome.values) == (truth.key, truth.values)
        return "resolved" if same else "wrong outcome"


class Clock:
    now = 0.0


def idle(reader: Reader) -> None:
    stage = Stage(np.random.default_rng(0))
    frames = [stage.frame() for _ in range(RATE)]
    for corners in (None, [(0.1, 0.1), (0.9, 0.12), (0.92, 0.9), (0.08, 0.88)]):
        watch = Watch(reader, frames[0], 0, corners)
        for tick in range(22 * RATE):
            if tick == 2 * RATE:
                began = time.process_time()
            watch.see(frames[tick % RATE], tick / RATE)
        share, tray = (time.process_time() - began) / 20, "marked" if corners else "unmarked"
        print(f"An idle 720p tray, {tray}, at {RATE} frames a second: {share:.1%} of a core")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--throws", type=int, default=500)
    parser.add_argument("--fonts", choices=("test", "validation"), default="test")
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    cv2.setNumThreads(1)
    reader, endings, delays = Reader(), Counter[str](), []
    idle(reader)
    with tempfile.TemporaryDirectory() as data, closing(Journal(Path(data, "journal"))) as journal:
        table = Table(journal, OwnDiceReader(Path(data)), lambda: Clock.now)
        for number in range(given.throws):
            if number % EVENING == 0:
                table.camera_changed("ok")
                rng = np.random.default_rng([given.seed, number])
                evening = Evening(rng, fonts(given.fonts), reader, table)
            endings[ending := evening.turn()] += 1
            delays += [evening.delay] if ending == "resolved" and evening.delay else []
            if ending != "resolved":
                why = evening.asked if ending == "asked" else ending.upper()
                print(f"  throw {number}: {why}", flush=True)
    for ending in ("resolved", "asked", "wrong outcome", "phantom", "double", "lost"):
        print(f"{ending:14} {endings[ending]:4} {endings[ending] / given.throws:7.1%}")
    print(f"From rest to result: median {median(delays):.2f} s, slowest {max(delays):.2f} s")


if __name__ == "__main__":
    main()
