"""A lesson: the pictures of one set of dice, a group for each face, until they are saved."""

from collections.abc import Callable, Sequence
from copy import copy
from dataclasses import dataclass, replace

import numpy as np

from faceup.dice import declared
from faceup.dice.declared import Declared
from faceup.dice.store import DiceStore, OwnDice
from faceup.dice.taught_file import TaughtFile
from faceup.errors import FaceupError
from faceup.vision.reading.sighting import Sighting
from faceup.vision.teaching.face_pictures import FacePicture, HeldOut, held_out, only_die
from faceup.vision.teaching.groups import Group

MOST_FACES = 26  # an attack die, a defence die, the star, and one to spare
MOST_VIEWS = 48  # of one face
USUAL_VIEWS = 3
Label = Callable[[str], str]  # what a message calls a face


@dataclass(frozen=True)
class Report:
    """What was saved, and how well its faces are told apart."""

    faces: list[str]
    held_out: HeldOut
    warnings: list[str]

    @property
    def summary(self) -> str:
        right, asked, wrong = self.held_out.right, self.held_out.asked, self.held_out.wrong
        if not (tried := right + asked + wrong):
            return "No face has pictures to spare, so none was held out as a test."
        return (
            f"Of {tried} pictures, each held out of the lesson in turn: "
            f"{right} read right and sure, {asked} asked about, {wrong} wrong."
        )


class Lesson:
    """It replaces what was taught before, unless it is made by `adding_to`."""

    def __init__(self, store: DiceStore, name: str, declaration: Declared) -> None:
        store.path(name, declaration.like)  # refuses a bad name before any work is done
        self._store, self.name, self.declaration = store, declared.tidied(name), declaration
        self.groups: list[Group] = []
        self.began_with: OwnDice | None = None

    @classmethod
    def adding_to(cls, store: DiceStore, name: str) -> "Lesson":
        dice = store.own(name)
        lesson = cls(store, name, dice.declared)
        lesson.began_with = replace(dice, taught=None)
        lesson.groups = [Group([], face) for face in dice.declared.worths]
        lesson._catch_up()
        return lesson

    @property
    def of_game(self) -> bool:
        return OwnDice(self.name, self.declaration, None).of_game

    def copy(self) -> "Lesson":
        twin = copy(self)
        twin.groups = [group.copy() for group in self.groups]
        return twin

    def worth(self, face: str) -> str | None:
        return OwnDice(self.name, self.declaration, None).worth(face)

    def named(self, face: str) -> Group | None:
        return next((group for group in self.groups if group.face == face), None)

    def standing_for(self, worth: str) -> Group | None:
        """The face that has this worth, unless that is a numeral with another worth."""
        shape = self.declaration.shape
        for group in self.groups:
            revalued = group.face != worth and declared.is_numeral(group.face, shape)
            if self.worth(group.face) == worth and (group.pictures or not revalued):
                return group
        return None

    def needs_pictures(self, group: Group) -> int:
        """How many more a named face should have."""
        if self._reads_untaught(group):
            return 0
        return max(0, USUAL_VIEWS - len(group.pictures))

    def show(self, face: str, sightings: Sequence[Sighting]) -> None:
        """The one die among these shows this face."""
        face = declared.face_name(face)
        picture = FacePicture.of(only_die(sightings, self.declaration.shape))
        if self.began_with and self.has(picture):
            raise FaceupError("The lesson has that picture already.")
        self.add(face, picture)

    def add(self, face: str, picture: FacePicture) -> None:
        group = self.named(face)
        check_views(face, len(group.pictures) + 1 if group else 1)
        if not group:
            self._check_room()
            self.groups.append(group := Group([], face))
        group.pictures.append(picture)

    def has(self, picture: FacePicture) -> bool:
        return any(picture.id == each.id for group in self.groups for each in group.pictures)

    def set_worth(self, face: str, worth: str | None) -> None:
        """None takes the face out of the declaration."""
        worths = dict(self.declaration.worths)
        if worth is None:
            worths.pop(face, None)
        else:
            worths[face] = declared.checked_worth(face, worth, self.declaration.set)
        self.declaration = replace(self.declaration, worths=worths)

    def learn(self, face: str, worth: str, group: Group) -> None:
        """The group's pictures show this face."""
        if known := self.named(face):
            check_views(face, len(known.pictures) + len(group.pictures))
            known.pictures += group.pictures
        else:
            self._check_room()
            self.groups.append(Group(group.pictures, face, group.id, unlike=group.unlike))
        if self.worth(face) != worth:
            self.set_worth(face, worth)

    def rename(self, group: Group, name: str) -> None:
        name, worth = declared.face_name(name), self.worth(group.face)
        if self.of_game or not worth:
            raise FaceupError("Only a symbol on dice of your own can be given a name.")
        if name not in (group.face, worth) and self.worth(name):
            raise FaceupError(f"These dice have another face called {name}.")
        self.set_worth(group.face, None)
        self.set_worth(name, None if name == worth else worth)
        group.face = name

    def forget(self, group: Group) -> None:
        self.groups.remove(group)
        self.set_worth(group.face, None)

    def finish(self) -> list[str]:
        """Saves the dice, and gives the warnings about them."""
        return self.save().warnings

    def save(self, plain: Sequence[FacePicture] = (), label: Label = str) -> Report:
        """`plain` are pictures that tell the dice's colour, should no face have any."""
        self._catch_up()
        named = {group.face: group for group in self.groups if group.pictures}
        earlier = self.began_with.taught if self.began_with else None
        shown = [picture for group in named.values() for picture in group.pictures] or plain
        colour = _usual_colour([picture.colour for picture in shown], earlier)
        # If any face needs its views, all keep them: a taught face is best told from its own kin.
        kept = {} if all(map(self._reads_untaught, named.values())) else named
        pictures = [(face, picture) for face in kept for picture in kept[face].pictures]
        unpictured = [f for f in (earlier.faces if earlier else ()) if self.named(f)]
        faces = tuple(dict.fromkeys([*unpictured, *named]))
        test = held_out(pictures)
        views = tuple((face, picture.png) for face, picture in pictures)
        dice = self._store.keep(self.name, self.declaration, TaughtFile(colour, faces, views))
        self.began_with = dice
        return Report(list(faces), test, self._warnings(dice, test, label))

    def _catch_up(self) -> None:
        """Takes in what has been saved since the lesson began: from play, or in the file."""
        if not (before := self.began_with) or self.name not in self._store.names():
            return
        now = self.began_with = self._store.own(self.name)
        for face in {**before.declared.worths, **now.declared.worths}:
            if (worth := now.declared.worths.get(face)) != before.declared.worths.get(face):
                self.set_worth(face, worth)
        if now.declared.default != before.declared.default:
            self.declaration = replace(self.declaration, default=now.declared.default)
        known = before.taught or TaughtFile((), (), ())
        for face in now.taught.faces if now.taught else ():
            if face not in known.faces and not self.named(face):
                self.groups.append(Group([], face))
        for face, png in now.taught.views if now.taught else ():
            if (face, png) not in known.views and (group := self.named(face)):
                group.pictures.append(FacePicture.from_png(png))

    def _check_room(self) -> None:
        if len(self.groups) >= MOST_FACES:
            raise FaceupError(f"One set of dice may have {MOST_FACES} faces at most.")

    def _reads_untaught(self, group: Group) -> bool:
        """Whether it is named for a numeral or star, and the reader needs no help with that."""
        if not declared.is_numeral(group.face, self.declaration.shape):
            return False
        face = {"0": "10"}.get(group.face, group.face)
        read = [{"0": "10"}.get(each.numeral or "", each.numeral) for each in group.pictures]
        return all(each == face for each in read)

    def _warnings(self, dice: OwnDice, test: HeldOut, label: Label) -> list[str]:
        warnings = [
            f"The faces {label(a)} and {label(b)} look alike, and may be asked about."
            for a, b in test.alike
        ]
        warnings += [
            f"The pictures of {label(face)} don't all look the same. Check them."
            for face in test.mixed
        ]
        # Without any pictures, a game's die is a plain one of its colour.
        faces = dice.faces if self.groups or not self.of_game else ()
        short = list(filter(self.needs_pictures, (self.named(f) or Group([], f) for f in faces)))
        if missing := ", ".join(label(group.face) for group in short if not group.pictures):
            warnings.append(f"These faces were not shown, and will be asked about: {missing}.")
        if few := ", ".join(label(group.face) for group in short if group.pictures):
            warnings.append(
                f"These have fewer than {USUAL_VIEWS} pictures, and may be asked about: {few}."
            )
        return warnings + dice.declared.warnings


def check_views(face: str, pictures: int) -> None:
    if pictures > MOST_VIEWS:
        raise FaceupError(f"{face} would have {pictures} pictures, and the limit is {MOST_VIEWS}.")


def _usual_colour(
    colours: Sequence[tuple[float, ...] | None], earlier: TaughtFile | None
) -> tuple[float, ...]:
    """Each picture from the file counts as the colour that was saved with it."""
    known = [colour or (earlier and earlier.colour) for colour in colours or [None]]
    if not any(known):
        raise FaceupError("Nothing has been taught yet. Throw the dice first.")
    return tuple(np.median([each for each in known if each], axis=0).round(1).tolist())
