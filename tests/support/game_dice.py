"""The games' own dice, rendered, and taught as a user would from a few pictures."""

from dataclasses import replace

import numpy as np

from faceup.dice.declared import from_table, is_numeral
from faceup.dice.standard import die_types
from faceup.dice.store import DiceStore
from faceup.simulator.dice import Placed
from faceup.simulator.game_dice import die_for
from faceup.simulator.stage import BODIES, Stage
from faceup.vision.teaching.face_pictures import FacePicture, apart
from faceup.vision.teaching.lesson import Lesson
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
    """Each symbol from three pictures, and numerals from one."""
    store, stage = DiceStore(folder), Stage(np.random.default_rng(7), width=960)
    for name in names:
        lesson, die = Lesson(store, name, from_table({"like": name}, store.sets())), kind(name)
        faces = [face for face in die.set.faces if not is_numeral(face, die.shape)] * 3
        faces = faces or die.faces[:3]
        for first in range(0, len(faces), len(PLACES)):
            some = list(enumerate(faces[first : first + len(PLACES)]))
            dice = [showing(name, face, PLACES[at], 53 * (first + at)) for at, face in some]
            sightings = reader.sight(stage.frame(dice))
            for (_, face), placed in zip(some, dice, strict=True):
                x, y = stage.lens.project(placed.position[None])[0]
                lesson.add(face, FacePicture.of(min(sightings, key=lambda s: apart(s, x, y))))
        lesson.save()
