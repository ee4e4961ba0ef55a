"""Gathers pictures of a die's faces, and puts what is learnt from them in the dice folder."""

from collections.abc import Sequence

import cv2

from faceup.dice import declared
from faceup.dice.declared import Declared
from faceup.dice.store import DiceStore
from faceup.dice.taught_file import TaughtFile
from faceup.errors import FaceupError
from faceup.vision.judging import Sighting
from faceup.vision.teaching import learn, only_die

MOST_FACES = 26  # an attack die, a defence die, the star, and one to spare
MOST_VIEWS = 12  # of one face


class Lesson:
    def __init__(self, dice_store: DiceStore, name: str, declaration: Declared) -> None:
        dice_store.path(name)  # refuses a bad name before any work is done
        self._dice_store, self.name, self.declaration = dice_store, name, declaration
        self.shown: dict[str, list[Sighting]] = {}

    def show(self, face: str, sightings: Sequence[Sighting]) -> Sighting:
        face = declared.word(face, "a face")
        if len(self.shown.get(face, ())) >= MOST_VIEWS:
            raise FaceupError(f"{face} has {MOST_VIEWS} pictures already, which is the limit.")
        if len({*self.shown, face}) > MOST_FACES:
            raise FaceupError(f"One set of dice may have {MOST_FACES} faces at most.")
        seen = only_die(sightings, self.declaration.shape)
        self.shown.setdefault(face, []).append(seen)
        return seen

    def finish(self) -> list[str]:
        """Keeps the dice, and gives warnings about them."""
        if not self.shown:
            raise FaceupError("No face has been shown yet.")
        learnt = learn(self.shown)
        pairs = zip(learnt.taught.faces, learnt.taught.views, strict=True) if learnt.taught else ()
        views = tuple((face, cv2.imencode(".png", view)[1].tobytes()) for face, view in pairs)
        taught = TaughtFile(learnt.colour, tuple(self.shown), views)
        dice = self._dice_store.keep(self.name, self.declaration, taught)
        untaught = [
            f"{face} was not shown, so it will be asked about."
            for face in dice.declared.worths
            if face not in self.shown and not face.isdecimal() and face != "*"
        ]
        return learnt.warnings + untaught
