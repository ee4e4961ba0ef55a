"""Tells the reader of a user's own dice, and of the numerals that it may meet beside them."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

from faceup.dice.declared import is_numeral
from faceup.dice.faces import DiceSet
from faceup.dice.store import OwnDice
from faceup.dice.taught_file import TaughtFile
from faceup.vision.reading.kinds import Kind, Kinds
from faceup.vision.reading.readings import ANY, STANDARD_FACES
from faceup.vision.reading.taught import Taught
from faceup.vision.teaching.face_pictures import FacePicture, taught_from


def kind_of(dice: OwnDice) -> Kind:
    shape, file = dice.declared.shape, dice.taught
    taught = _taught(file) if file else None
    numerals = [face for face in dice.faces if is_numeral(face, shape)]
    if dice.declared.set.has_symbols and not taught:  # plain dice of one colour stand in for it
        numerals = list(STANDARD_FACES[shape])
    colour = (file.colour[0], file.colour[1], file.colour[2]) if file else None
    return Kind(dice.name, shape, tuple(numerals), taught, colour)


def expected(dice: OwnDice) -> Kinds:
    """These dice, and no others."""
    kind = kind_of(dice)
    numbered = DiceSet("", kind.shape, kind.numerals or STANDARD_FACES[kind.shape])
    return Kinds(kind.shape, dice.faces, (numbered,), (kind,), plain=False)


def of_shape(shape: str, sets: Sequence[DiceSet], kinds: Sequence[Kind]) -> Kinds:
    """The dice of these sets, which have one shape, among one's own."""
    plain = (STANDARD_FACES[shape] if each.has_symbols else each.faces for each in sets)
    numbered = _numbered(shape, [*plain, *(kind.numerals for kind in kinds)])
    return Kinds(shape, numbered.faces, (numbered,), tuple(kinds))


def of_any_shape(sets: Iterable[DiceSet], kinds: Sequence[Kind]) -> Kinds:
    """Standard dice come first, as each further numeral is one more way to misread them."""
    unusual = [(each.shape, each.faces) for each in sets if not each.has_symbols]
    unusual += [(kind.shape, kind.numerals) for kind in kinds]
    numbered = (
        _numbered(shape, [usual, *(faces for of, faces in unusual if of == shape)])
        for shape, usual in STANDARD_FACES.items()
    )
    further = [each for each in numbered if each.faces != STANDARD_FACES[each.shape]]
    return Kinds(ANY.shape, (), (ANY, *further), tuple(kinds))


def with_lookalikes(kind: Kind, untaught: Iterable[tuple[str, str]]) -> Kind:
    """`untaught` has a shape and a face for each face of its game's dice that has no picture."""
    return replace(kind, lookalikes=frozenset(f for shape, f in untaught if shape == kind.shape))


def _numbered(shape: str, faces: Iterable[Sequence[str]]) -> DiceSet:
    return DiceSet("", shape, tuple(dict.fromkeys(face for each in faces for face in each)))


@lru_cache(maxsize=64)
def _taught(taught: TaughtFile) -> Taught | None:
    if not taught.views:
        return None
    return taught_from([(face, FacePicture.from_png(png)) for face, png in taught.views])
