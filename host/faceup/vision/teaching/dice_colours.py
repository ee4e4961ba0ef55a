"""Which colours of dice belong in a lesson, so that no other die is learnt by mistake."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from faceup.dice.colours import FAR, apart
from faceup.vision.teaching.face_pictures import FacePicture

Shade = tuple[float, ...]


@dataclass(frozen=True)
class DiceColours:
    accepted: tuple[Shade, ...] = ()
    refused: tuple[Shade, ...] = ()
    of_others: tuple[Shade, ...] = ()  # the game's other dice of this shape
    assumed: bool = False  # the one accepted colour is only that of the first throw

    def belongs(self, picture: FacePicture) -> bool | None:
        """None where the user must say."""
        ours = _nearest(picture, self.accepted)
        theirs = _nearest(picture, self.refused + (self.of_others if self.accepted else ()))
        return ours <= theirs if min(ours, theirs) < FAR else None

    def accepting(self, colour: Shade) -> "DiceColours":
        """The user's word outweighs a first throw, and a likeness to the game's other dice."""
        return DiceColours(
            (colour,) if self.assumed else (*self.accepted, colour),
            self.refused,
            tuple(each for each in self.of_others if apart(each, colour) >= FAR),
        )

    def after_throw(self, pictures: Sequence[FacePicture]) -> "DiceColours":
        """A first throw that is all of one new colour is taken to be of the right dice."""
        if self.accepted or not pictures or len(like(pictures[0], pictures)) < len(pictures):
            return self
        if any(_nearest(each, self.refused + self.of_others) < FAR for each in pictures):
            return self
        return replace(self, accepted=(usual(pictures),), assumed=True)


def like(model: FacePicture, pictures: Iterable[FacePicture]) -> list[FacePicture]:
    """Those of its colour."""
    return [each for each in pictures if model.colour and _nearest(each, [model.colour]) < FAR]


def usual(pictures: Iterable[FacePicture]) -> Shade:
    return tuple(np.median([each.colour for each in pictures if each.colour], axis=0).tolist())


def _nearest(picture: FacePicture, colours: Sequence[Shade]) -> float:
    return min((apart(picture.colour, each) for each in colours if picture.colour), default=np.inf)
