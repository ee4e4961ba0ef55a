"""Whatever is done in whatever order, no die counts for two live rolls, and none is lost.

The table and its journal are real. The test says what the camera reads, and knows which die is
which by its place: each cast lands somewhere new, and a gap gives every die a new id.
"""

import itertools
import shutil
import tempfile
import time
from collections import Counter
from contextlib import suppress
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from faceup.errors import FaceupError
from faceup.table import corrections
from faceup.table.ask import Ask
from tests.box.tabletop import Die, Rest, Tabletop

APTITUDES = st.sampled_from(["average", "strong", "superior"])
CHECKS = APTITUDES.map("synergy skill level=5 aptitude={}".format)
FACES = st.lists(st.sampled_from([("2",), ("7",), ("6", "9")]), min_size=1, max_size=3)
PICK = st.integers(0, 5)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = Path(tempfile.mkdtemp())
        self.top = Tabletop(self.folder)
        self.top.with_camera()
        self.lying, self.counter = [], itertools.count(1)

    def teardown(self):
        self.top.close()
        shutil.rmtree(self.folder)

    def cast(self, faces):
        numbers = zip(faces, self.counter, strict=False)
        dice = [Die(f, "6 or 9" if f[1:] else None, f"die{n}", 200 * n) for f, n in numbers]
        self.lying += dice
        return dice

    def look(self, thrown=()):
        self.top.table.saw(Rest(list(self.lying), list(thrown), time.time()))

    def change(self, pick, change):
        with suppress(FaceupError):
            self.top.table.correct(self.top.count - pick % self.top.count, change)

    @rule(check=CHECKS, adopt=st.booleans())
    def ask(self, check, adopt):
        roll = self.top.ask(check)
        if adopt and any(choice.key == "adopt" for choice in roll.choices):
            self.top.table.answer(roll.id, "adopt")

    @rule(faces=FACES)
    def throw(self, faces):
        self.look(self.cast(faces))

    @rule()
    def clear(self):
        self.lying = []
        self.look()

    @rule(check=CHECKS, pick=PICK)
    def use_a_throw(self, check, pick):
        with suppress(FaceupError):
            self.top.ask(check, throw=self.top.table.ledger.last_id - pick % 2)

    @rule(check=st.none() | CHECKS)
    def stand(self, check):
        self.top.table.stand(check and Ask(check))

    @precondition(lambda self: self.top.table.queue.owner)
    @rule(pick=PICK)
    def answer(self, pick):
        roll = self.top.table.queue.owner
        self.top.table.answer(roll.id, roll.choices[pick % len(roll.choices)].key)

    @precondition(lambda self: self.top.count)
    @rule(pick=PICK, aptitude=APTITUDES)
    def correct(self, pick, aptitude):
        self.change(pick, lambda roll: corrections.with_values(roll, 0, {"aptitude": aptitude}))

    @precondition(lambda self: self.top.table.undoable())
    @rule(then=st.none() | CHECKS)
    def undo(self, then):
        self.top.table.undo()
        if then:
            self.ask(then, adopt=True)

    @precondition(lambda self: any(roll.undoes_to for roll in self.top.rolls))
    @rule(pick=PICK)
    def restore(self, pick):
        rolls = [roll for roll in self.top.rolls if roll.undoes_to]
        roll = rolls[pick % len(rolls)]
        self.change(
            self.top.count - roll.id,
            lambda roll: corrections.restored(roll, self.top.table.journal),
        )

    @rule(restart=st.booleans(), meanwhile=st.none() | FACES)
    def gap(self, restart, meanwhile):
        self.top.table.camera_changed("lost")
        if restart:
            self.top.restart()
        self.lying = [die.known_as(f"die{next(self.counter)}") for die in self.lying]
        unseen = self.cast(meanwhile or [])
        self.top.table.camera_changed("ok")
        self.look()
        assert {die.x for die in unseen} <= {die.x for die in self.top.table.ledger.free()}

    @invariant()
    def no_die_counts_twice(self):
        live = [roll for roll in self.top.rolls if roll.state != "void"]
        dice = [die for roll in live for pool in (*roll.pools, roll.loose) for die in pool]
        places = Counter(round(die.mark.x * Rest.size[0]) for die in dice if die.mark)
        assert max(places.values(), default=1) == 1
        assert not places.keys() & {die.x for die in self.top.table.ledger.free()}


TestEvening = Evening.TestCase
TestEvening.settings = settings(
    max_examples=40,
    derandomize=True,
    stateful_step_count=40,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
