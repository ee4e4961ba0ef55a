"""Groups of pictures that each show one face, and how like each other they are."""

import secrets
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from faceup.vision.reading.taught import likenesses
from faceup.vision.teaching.face_pictures import FacePicture

PLENTY = 8  # throws add no more pictures to a face, which leaves room for some from play


@dataclass(eq=False)
class Group:
    pictures: list[FacePicture]
    face: str = ""  # until the user has said
    id: str = field(default_factory=lambda: secrets.token_hex(6))
    by_hand: bool = False  # the user doubted it, so only the user may say what it shows
    former_name: str = ""  # which it takes again, whatever it is then said to be worth
    claimed: str = ""  # the face that the user chose, though that looks different
    unlike: tuple[str, ...] = ()  # the groups that the user has said it is not

    @property
    def numeral(self) -> str | None:
        """What the reader takes most of its pictures for without teaching, if anything."""
        read = Counter(picture.numeral for picture in self.pictures).most_common(1)
        return read[0][0] if read and 2 * read[0][1] >= len(self.pictures) else None

    def copy(self) -> "Group":
        return replace(self, pictures=list(self.pictures))

    def take_in(self, other: "Group") -> None:
        self.pictures += other.pictures[: max(0, PLENTY - len(self.pictures))]


class Likeness:
    """Compares groups by their newest pictures, also once those have moved between them."""

    def __init__(self, groups: Sequence[Group]) -> None:
        pictures = [picture for group in groups for picture in group.pictures[-PLENTY:]]
        self._rows = {picture: row for row, picture in enumerate(pictures)}
        self._table = likenesses([picture.view for picture in pictures])

    def between(self, first: Group, second: Group) -> float:
        """Of their two likest pictures."""
        rows = (
            [self._rows[each] for each in group.pictures[-PLENTY:]] for group in (first, second)
        )
        return float(self._table[np.ix_(*rows)].max(initial=-1))
