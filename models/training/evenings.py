"""One simulated evening at a table: presses, throws, hands and changes of light, frame by frame."""

import time
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from faceup.arrays import Array, Picture, Random
from faceup.dice.faces import DieType
from faceup.simulator import dice
from faceup.simulator.glyphs import Pips
from faceup.simulator.noise import any_colour
from faceup.simulator.stage import HALF
from faceup.table.ask import Ask
from faceup.table.assignment import QUESTIONS
from faceup.table.record import Record
from faceup.table.roll import Roll
from faceup.table.state import News
from faceup.table.status import Status
from faceup.table.table import Table
from faceup.table.throws import Throw
from faceup.vision.reading.reader import Reader
from faceup.vision.reading.readings import STANDARD_FACES
from faceup.vision.reading.slant import STEEPEST
from faceup.vision.tracking.watch import Watch
from training.fonts import Fonts
from training.grounds import any_ground, world
from training.quick_stage import QuickStage
from training.random_dice import any_plain_die, standard_designs
from training.scenes import any_lighting, any_sensor

RATE = 30
WAIT = 1.2  # seconds after a throw
QUICK_HANDS = 0.3  # the share of throws that are picked up within a second
SIZE = (1280, 720)
ONE_DIE = [
    "synergy skill level=6",
    "synergy skill level=4",
    "d20+5 vs 15",
    "d20",
    "d12",
    "d8",
    "d6",
    "d4",
]
MORE_DICE = [
    *(f"synergy skill level=6 aptitude={each}" for each in ("strong", "superior")),
    "spaceship47 attack attribute=3 defence=2",
    "spaceship47 defend attack=2 attribute=2",
    "spaceship47 skill attribute=2 difficulty=hard dice=gofirst",
    *("2d20kh1+5", "d100", "2d6", "4d6kh3", "d8+2d4", "d20+d4", "d12+d8+d6"),
]


@dataclass(frozen=True)
class Turn:
    """How one press and its throw ended. Delays are in seconds from when the dice stopped."""

    check: str
    ending: str
    why: str
    slant: float
    taps: int  # on the face that is up
    faces: list[float] | None  # by each of the `timers`
    result: list[float] | None


def timers() -> Array:
    """The wall's, and this process's, which leaves out waiting for a busy machine or its disk."""
    return np.array([time.perf_counter(), time.process_time()])


class Clock:
    def __init__(self) -> None:
        self.now = 0.0

    def __call__(self) -> float:
        return self.now


class Evening:
    """One camera, ground, light and set of dice. Half are on plain felt, and half on any ground."""

    def __init__(
        self, rng: Random, lettering: Fonts, reader: Reader, table: Table, clock: Clock
    ) -> None:
        self.rng, self.lettering, self.table, self.clock = rng, lettering, table, clock
        ground = any_ground(rng, world("validation"), SIZE, 5.2) if rng.random() < 0.5 else None
        walls, self.slant = rng.random() < 0.7, rng.uniform(0, STEEPEST)
        azimuth = rng.normal(-90, 12) if rng.random() < 0.95 else rng.uniform(0, 360)
        self.stage = stage = QuickStage(
            rng, SIZE[0], any_lighting(rng), any_colour(rng), self.slant, ground, walls, azimuth
        )
        stage.sensor = self.sensor = any_sensor(rng, 19 * stage.scale, rough=0)
        self.makes: dict[DieType, dice.Die] = {}
        self.watch = Watch(reader, self.first_frame(), clock.now, None, table.glimpsed)
        self._free = np.zeros(2)  # when faceup will have done with the frames so far
        self._began, self._stopped = timers(), 0.0
        self._told: dict[type, list[float]] = {}
        self._tapped: set[str] = set()
        self._places: dict[str, tuple[float, float]] = {}  # where each die landed
        self._last: Roll | None = None  # no die tips here, so nothing may amend it
        table.listen(self._hear)
        table.camera_changed("ok")
        self.wait()

    def first_frame(self) -> Picture:
        return self.stage.frame()

    def play(self, frames: Iterable[Picture]) -> None:
        for frame in frames:
            self.clock.now += 1 / RATE
            self.show(frame, self.clock.now, self.clock.now)

    def show(self, frame: Picture, taken: float, arrived: float | Array) -> None:
        """The clock is the camera's, but the time that faceup spends on a frame is real."""
        self._free, self._began = np.maximum(self._free, arrived), timers()
        if rest := self.watch.see(frame, taken):
            self._places |= {die.id: die.place[:2] for die in (*rest.thrown, *rest.tipped)}
            self.table.saw(rest)
        self._free += timers() - self._began

    def _hear(self, news: News) -> None:
        roll = news.roll if isinstance(news, Record) else None
        if roll and roll.about and roll.prompt == QUESTIONS["slant"]:
            self._tapped.add(roll.about.die)
        shows_dice = news.glimpse if isinstance(news, Status) else isinstance(news, Throw)
        if shows_dice or (roll and roll.outcome):
            delay = self._free + timers() - self._began - self._stopped
            self._told.setdefault(Roll if roll else Throw, delay.tolist())

    def wait(self) -> None:
        """A watch that has settled on a still tray, noise and all, is spared more of the same."""
        end = self.clock.now + WAIT
        self.play(self.stage.frame() for _ in range(RATE // 2))
        while self.clock.now < end and not self.watch.settled:
            self.play(self.stage.frame() for _ in range(3))
        self.clock.now = max(self.clock.now, end)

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
            self.play([stage.held(np.array([x, y]))] * int(rng.integers(1, RATE)))
            self.play(stage.reach((x, y), (x + 30, -95)))
        if rng.random() < 0.25:
            stage.sensor = replace(
                self.sensor, exposure=self.sensor.exposure * rng.uniform(0.6, 1.4)
            )
        if rng.random() < 0.1:
            sharp, stage.sensor = stage.sensor, replace(stage.sensor, blur=rng.uniform(2, 5))
            self.play(stage.frame() for _ in range(rng.integers(3, 15)))
            stage.sensor = sharp
        if rng.random() < 0.7:
            self.wait()

    def landing(self, die: DieType, face: str, others: list[dice.Placed]) -> dice.Placed:
        """Standard dice are printed as shops print them: with pips, and with 0 or 10."""
        standard = die.set.name == die.shape and die.set.faces == STANDARD_FACES[die.shape]
        if die not in self.makes:
            designs = standard_designs(self.rng, die.shape) if standard else list(die.faces)
            self.makes[die] = any_plain_die(self.rng, self.lettering, die.shape, designs)
        make = self.makes[die]
        shown = [die.face_for(str(d.count if isinstance(d, Pips) else d)) for d in make.designs]
        return self.stage.landing(make, shown.index(face), others)

    def throw(self, roll: Roll) -> tuple[list[list[str]], list[dice.Placed]]:
        faces, ends = [], list[dice.Placed]()
        for pool in roll.rules.pools():
            faces.append([str(self.rng.choice(die.faces)) for die in pool.dice])
            for die, face in zip(pool.dice, faces[-1], strict=True):
                ends.append(self.landing(die, face, ends))
        split = int(self.rng.integers(len(ends))) if self.rng.random() < 0.15 else 0
        for part in filter(None, (ends[:split], ends[split:])):
            self.play(self.stage.throw(part, frames=6, hand=self.rng.random() < 0.5))
            self._stopped, self._told = self.clock.now, {}
            if part[-1] is ends[-1] and self.rng.random() < QUICK_HANDS:
                self.play(self.stage.grab(int(self.rng.integers(12, 28))))
            self.wait()
        return faces, ends

    def tap(self, roll: Roll, faces: list[str], ends: list[dice.Placed]) -> None:
        """Answers each question about which face is up, as a player would."""
        while roll.state == "asking" and roll.prompt == QUESTIONS["slant"] and roll.about:
            thrown = self.stage.lens.project(np.array([end.position for end in ends]))
            off = thrown - self._places[roll.about.die]
            roll = self.table.answer(roll.id, f"face:{faces[int(np.hypot(*off.T).argmin())]}")

    def turn(self) -> Turn:
        checks, self._tapped = ONE_DIE if self.rng.random() < 0.5 else MORE_DICE, set()
        check = checks[self.rng.integers(len(checks))]
        roll = self.table.ask(Ask(check))
        self.disturb()
        before = self.table.roll(roll.id)
        faces, ends = self.throw(roll)
        roll = self.table.roll(roll.id)
        told = dict(self._told)
        self.tap(roll, [face for pool in faces for face in pool], ends)
        if self.table.roll(roll.id).open:
            self.table.answer(roll.id, "cancel")
        amended = self._last and self.table.roll(self._last.id).revision != self._last.revision
        if self._last and self.table.roll(self._last.id).open:
            self.table.answer(self._last.id, "cancel")
        self._last = self.table.roll(roll.id)
        ending = "phantom" if before.photo or amended else self._ending(roll, faces, ends)
        return Turn(
            check,
            ending,
            roll.prompt,
            self.slant,
            len(self._tapped),
            told.get(Throw),
            told.get(Roll),
        )

    def _ending(self, roll: Roll, faces: list[list[str]], ends: list[dice.Placed]) -> str:
        thrown = self.stage.lens.project(np.array([end.position for end in ends]))
        marks = [die.mark for pool in roll.pools for die in pool if die.mark]
        marks += [die.mark for die in roll.loose]
        places = [self._places[mark.die] for mark in marks]
        if any(np.hypot(*(thrown - at).T).min() > 12 * self.stage.scale for at in places):
            return "double"  # it took up a die that had been thrown for an earlier roll
        if roll.outcome is None:
            return "asked" if roll.photo else "lost"
        truth = roll.rules.resolve(faces)
        same = (roll.outcome.key, roll.outcome.values) == (truth.key, truth.values)
        return "resolved" if same else "wrong outcome"
