"""A check as a value. It can be stored, compared and written down without its game."""

from dataclasses import dataclass, field, replace


@dataclass(frozen=True)
class Modifier:
    """A bonus or a penalty with its reason, written `+2[scope]`."""

    name: str
    value: int

    def __str__(self) -> str:
        return f"{self.name} {self.value:+}"


@dataclass(frozen=True)
class Side:
    """A whole check, or one side of an opposed one."""

    kind: str  # in a game with a notation of its own, the whole expression
    values: tuple[tuple[str, str], ...] = ()  # in their declared order, without the defaults
    modifiers: tuple[Modifier, ...] = ()
    dice: str = ""  # the `dice=` value, wherever a user's own dice have a say in it
    own_dice: tuple[tuple[str, str], ...] = ()  # the name of each, and the set that it stands for

    @property
    def text(self) -> str:
        values = [pair for pair in self.values if pair[0] != "dice" or not self.dice]
        if self.dice:
            values.append(("dice", self.dice))
        modifiers = (f"{each.value:+}[{each.name}]" for each in self.modifiers)
        return " ".join([self.kind, *map("=".join, values), *modifiers])


@dataclass(frozen=True)
class Check:
    game: str
    sides: tuple[Side, ...]
    label: str = ""
    expression: bool = False  # written in the game's own notation, which needs no name before it
    # Of a game in a user's file, so that the check keeps its meaning when the file changes or goes.
    definition: str = field(default="", repr=False)

    @property
    def text(self) -> str:
        """The canonical notation, which parses back to an equal check."""
        text = " vs ".join(side.text for side in self.sides)
        text = text if self.expression else f"{self.game} {text}"
        return f"{text} # {self.label}" if self.label else text

    def side(self, index: int) -> "Check":
        """One side as a check of its own, without the label."""
        return replace(self, sides=(self.sides[index],), label="")
