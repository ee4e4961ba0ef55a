"""How one face is shown and spoken. The journal stores this as it is."""

from dataclasses import dataclass

from faceup.dice.faces import LONGEST_SIGN, DieType


@dataclass(frozen=True)
class ShownFace:
    label: str
    sign: str  # drawn on the die, where there is no picture
    picture: str = ""  # the name under which the user may have taught it

    @classmethod
    def plain(cls, face: str) -> "ShownFace":
        return cls(face, face)

    @classmethod
    def of(cls, die: DieType, face: str) -> "ShownFace":
        known = die.face(face)
        short = known.label if known.label.isdecimal() else known.label[:LONGEST_SIGN]
        picture = picture_name(die.set.name, face) if die.set.has_symbols else ""
        return cls(known.label, short if known.sign is None else known.sign, picture)

    def on(self, own_dice: str, shown: str, face: str) -> "ShownFace":
        """As it is on a user's own dice, where something else may stand for it."""
        if not own_dice:
            return self
        label = self.label if shown == face else shown
        sign = shown if label == shown and shown.isdecimal() else self.sign
        return ShownFace(label, sign, picture_name(own_dice, shown))


def picture_name(dice: str, face: str) -> str:
    return f"{dice}/{face}"
