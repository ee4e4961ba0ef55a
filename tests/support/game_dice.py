"""The games' own dice, rendered, and taught as a user would from a few pictures."""

from dataclasses import replace

from faceup.dice.standard import die_types
from faceup.dice.store import DiceStore
from faceup.simulator.demo_lessons import DemoLessons
from faceup.simulator.dice import Placed
from faceup.simulator.game_dice import die_for
from faceup.simulator.stage import BODIES
from tests.support.tray import PLACES


def kind(name):
    return next(die for die in die_types() if die.set.name == name)


def showing(name, face, place, spin=40, body=None):
    """A game's die or a standard one, perhaps in another plastic."""
    die = die_for(kind(name))
    die = replace(die, body=BODIES[body]) if body else die
    return Placed.resting(die, kind(name).faces.index(str(face)), *place, spin)


def laid(*dice):
    """Each is a set's name and a face, and perhaps a plastic."""
    return [
        showing(name, face, PLACES[at], 40 + 67 * at, *body)
        for at, (name, face, *body) in enumerate(dice)
    ]


def teach(folder, reader, *names):
    DemoLessons(DiceStore(folder), reader).teach(list(map(kind, names)))
