"""A person who teaches dice: they know a face when they see its picture."""

import base64

import numpy as np

from faceup.simulator.dice import Placed
from faceup.simulator.game_dice import die_for
from faceup.simulator.stage import Stage
from faceup.vision.teaching.face_pictures import FacePicture, apart, taught_from

SPOTS = [(x, y) for x in (-66, -22, 22, 66) for y in (-30, 0, 30)]


def scattered(stage, kind, faces, made=None):
    """Dice of a kind, each at a free place and a turn of its own."""
    made, spots = made or die_for(kind), stage.rng.permutation(SPOTS)
    spots = spots + stage.rng.uniform(-3, 3, spots.shape)
    return [
        Placed.resting(made, kind.faces.index(face), *spot, stage.rng.uniform(0, 360))
        for face, spot in zip(faces, spots, strict=False)
    ]


class Eyes:
    """They have seen each face once, in a tray of their own."""

    def __init__(self, reader, kind, made=None):
        stage, faces = Stage(np.random.default_rng(0), width=960), list(dict.fromkeys(kind.faces))
        dice = scattered(stage, kind, faces, made)
        sightings = reader.sight(stage.frame(dice))
        places = [stage.lens.project(die.position) for die in dice]
        seen = [min(sightings, key=lambda each: apart(each, *place)) for place in places]
        self._known = taught_from(list(zip(faces, map(FacePicture.of, seen), strict=True)))

    def face(self, pngs):
        """The one face that these pictures show, in base 64."""
        views = [FacePicture.from_png(base64.b64decode(png)).view for png in pngs]
        (face,) = {max(each, key=each.get) for each in map(self._known.likeness, views)}
        return face
