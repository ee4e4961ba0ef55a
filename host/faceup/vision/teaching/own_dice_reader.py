"""A user's own dice as the reader needs them. OpenCV is loaded only once there is a picture."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import combinations
from typing import TYPE_CHECKING

from faceup.dice import colours
from faceup.dice.declared import tidied, word
from faceup.dice.faces import SHAPES, DiceSet
from faceup.dice.store import DiceStore, OwnDice
from faceup.engine.registry import games
from faceup.errors import FaceupError
from faceup.vision.reading.readings import ANY, ExpectedDice
from faceup.words import unknown

if TYPE_CHECKING:
    from faceup.vision.teaching.known_dice import KnownDice


class OwnDiceReader(DiceStore):
    def expected(self, name: str) -> ExpectedDice:
        """For `--dice`. A user's own dice come before a standard name, and that before a game's."""
        from faceup.vision.teaching import recognising

        name, own, sets = tidied(name), self.names(), self.sets()
        with_dice = {game.name: game for game in games(self.data) if game.dice}
        if name in own:
            return recognising.expected(self.own(name))
        if name == ANY.shape:
            return self.known().mixed()
        if name in sets and not sets[name].has_symbols:
            return sets[name]
        if name in with_dice:
            game, kinds = with_dice[name], self.known().of_game(with_dice[name])
            if not kinds.own and all(die.set.has_symbols for die in game.dice):
                raise _untaught(game.title, game.dice[0].set.name)
            return kinds
        if name in sets:
            raise _untaught(name, name)
        raise unknown("set of dice", word(name, "dice"), [*sets, ANY.shape, *with_dice, *own])

    def known(self) -> KnownDice:
        from faceup.vision.teaching.known_dice import KnownDice

        return KnownDice(self)

    def differ_in_colour(self, first: str, second: str) -> bool:
        return _differ_in_colour(self.own(first), self.own(second))

    def told_apart(self, sets: Iterable[DiceSet]) -> tuple[str, ...]:
        """Those of a game's sets that were taught, and that no other of them looks like."""
        wanted = {each.name for each in sets} - set(SHAPES)
        own = self.usable().values() if len(wanted) > 1 else ()
        taught = [d for d in own if d.taught and d.of_game and d.name in wanted]
        alike = {
            dice.name
            for pair in combinations(taught, 2)
            if pair[0].declared.shape == pair[1].declared.shape
            if not _differ_in_faces(*pair) and not _differ_in_colour(*pair)
            for dice in pair
        }
        return tuple(dice.name for dice in taught if dice.name not in alike)


def _differ_in_colour(first: OwnDice, second: OwnDice) -> bool:
    a, b = first.taught, second.taught
    return bool(a and b and colours.apart(a.colour, b.colour) > colours.FAR)


def _differ_in_faces(first: OwnDice, second: OwnDice) -> bool:
    """Whether they have symbols, of which at most one, such as a blank, is on both."""
    a, b = (each.taught.pictured for each in (first, second) if each.taught)
    return bool(a and b) and len(a & b) <= 1


def _untaught(what: str, die: str) -> FaceupError:
    return FaceupError(
        f"The dice of {what} have symbols, and have not been taught. "
        f"Teach them under Your dice, or with faceup teach {die} FOLDER."
    )
