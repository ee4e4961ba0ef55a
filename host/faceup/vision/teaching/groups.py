"""Sorts pictures of thrown dice into groups that each show one face. In doubt, it splits."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from faceup.vision.reading.taught import SAME, likenesses
from faceup.vision.teaching.face_pictures import FacePicture, taught_from

PLENTY = 8  # throws add no more pictures to a group, which leaves room for some from play
MOST_GROUPS = 60
LIKELY = 0.5


@dataclass(eq=False)
class Group:
    pictures: list[FacePicture]
    face: str | None = None  # the name that the user gave it
    looks_like: str | None = None  # a named face that it may be; only the user joins the two
    taken_out: bool = False  # of another group by the user, so no face is suggested for it
    id: str = field(default_factory=lambda: secrets.token_hex(6))

    @property
    def numeral(self) -> str | None:
        """What the reader takes most of its pictures for without teaching, if anything."""
        read = Counter(picture.numeral for picture in self.pictures).most_common(1)
        return read[0][0] if read and 2 * read[0][1] >= len(self.pictures) else None


def sort_into(groups: list[Group], pictures: Sequence[FacePicture]) -> int:
    """Puts each picture in the group that surely shows its face, or else in a new one.

    Gives the number for which there was no room.
    """
    every = [*(picture for group in groups for picture in group.pictures), *pictures]
    row = {picture: at for at, picture in enumerate(every)}
    table, unplaced = likenesses(np.array([picture.view for picture in every])), 0
    for picture in pictures:
        likeness = {
            group: float(table[row[picture], [row[each] for each in group.pictures]].max())
            for group in groups
            if group.pictures
        }
        if home := _home(picture, likeness):
            if len(home.pictures) < PLENTY:
                home.pictures.append(picture)
        elif len(groups) < MOST_GROUPS:
            groups.append(Group([picture]))
        else:
            unplaced += 1
    return unplaced


def suggest_faces(groups: Sequence[Group]) -> None:
    """Marks each unnamed group with the named face that it probably shows."""
    named = [(group.face, picture) for group in groups if group.face for picture in group.pictures]
    taught = taught_from(named) if named else None
    for group in groups:
        group.looks_like = None
        if taught and not (group.face or group.taken_out or group.numeral):
            chances = [taught.chances(picture.view) for picture in group.pictures]
            mean = {face: np.mean([each[face] for each in chances]) for face in chances[0]}
            group.looks_like = next((face for face in mean if mean[face] > LIKELY), None)


def _home(picture: FacePicture, likeness: dict[Group, float]) -> Group | None:
    same = [group for group in likeness if likeness[group] > SAME]
    if picture.numeral:  # a 6 and a 9 are alike at some turn, and only the reader knows them apart
        same = [group for group in same if group.numeral in (None, picture.numeral)]
        same = same or [group for group in likeness if group.numeral == picture.numeral]
    named = [group for group in same if group.face]
    if len(named) == 1:
        return named[0]
    unnamed = [group for group in same if not group.face]
    return max(unnamed, key=likeness.__getitem__, default=None)
