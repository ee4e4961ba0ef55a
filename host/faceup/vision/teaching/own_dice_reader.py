"""Which dice the reader is to look for. OpenCV is loaded only once that is asked."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import combinations
from typing import TYPE_CHECKING

from faceup.dice import colours
from faceup.dice.declared import is_numeral, tidied, word
from faceup.dice.faces import SHAPES, STAR, DiceSet
from faceup.dice.store import DiceStore, OwnDice
from faceup.engine.game import Game
from faceup.engine.registry import games
from faceup.errors import FaceupError
from faceup.vision.reading.readings import ANY, STANDARD_FACES, ExpectedDice
from faceup.words import unknown

if TYPE_CHECKING:
    from faceup.vision.reading.kinds import Kind, Kinds


class OwnDiceReader(DiceStore):
    def expected(self, name: str) -> ExpectedDice:
        """For `--dice`. A user's own dice come before a standard name, and that before a game's."""
        from faceup.vision.teaching import recognising

        name, own, sets = tidied(name), self.names(), self.sets()
        with_dice = {game.name: game for game in games(self.data) if game.dice}
        if name in own:
            return recognising.expected(self.own(name))
        if name == ANY.shape:
            return self._mixed(())
        if name in sets and not sets[name].has_symbols:
            return sets[name]
        if name in with_dice:
            return self._of_game(with_dice[name])
        if name in sets:
            raise _untaught(name, name)
        raise unknown("set of dice", word(name, "dice"), [*sets, ANY.shape, *with_dice, *own])

    def at_table(self, in_play: Collection[Game] = ()) -> Kinds:
        """All dice together. A star is expected if its game is in play, or may be."""
        with_symbols = any(dice.taught and dice.taught.views for dice in self.usable().values())
        return self._mixed(in_play, in_play or (() if with_symbols else games(self.data)))

    def for_roll(
        self, shape: str, sets: Sequence[DiceSet], named: Sequence[str], told_apart: Collection[str]
    ) -> Kinds:
        """For a roll that wants dice of these sets, all of one shape, and `named` own dice."""
        from faceup.vision.teaching import recognising

        for name in named:  # a broken file is passed over, unless the roll names it
            recognising.kind_of(self.own(name))
        wanted, kinds = [each.name for each in sets], []
        for dice, kind in self._kinds():
            like = dice.declared.like
            asked_for = dice.name in named or (like in wanted and like in told_apart)
            by_looks = like in wanted and dice.taught is not None and not dice.of_game
            if kind.shape == shape:
                kinds.append(_in_use(dice, kind, asked_for, by_looks))
        return recognising.of_shape(shape, sets, kinds)

    def usable(self) -> dict[str, OwnDice]:
        """A set whose file is broken is left out, as it is refused wherever it is named."""
        found = {}
        for name in self.names():
            with suppress(FaceupError):
                found[name] = self.own(name)
        return found

    def differ_in_colour(self, first: str, second: str) -> bool:
        a, b = self.own(first).taught, self.own(second).taught
        return bool(a and b and colours.apart(a.colour, b.colour) > colours.FAR)

    def told_apart(self, sets: Iterable[DiceSet]) -> tuple[str, ...]:
        """Those of a game's sets that were taught, and that no other of them looks like."""
        wanted = {each.name for each in sets} - set(SHAPES)
        own = self.usable().values() if len(wanted) > 1 else ()
        taught = [d for d in own if d.taught and d.of_game and d.name in wanted]
        alike = {
            dice.name
            for pair in combinations(taught, 2)
            if pair[0].declared.shape == pair[1].declared.shape
            if not _differ_in_faces(*pair) and not self.differ_in_colour(*(d.name for d in pair))
            for dice in pair
        }
        return tuple(dice.name for dice in taught if dice.name not in alike)

    def prepare(self) -> None:
        """Does now the work on the taught pictures that the first throw would wait for."""
        for _, kind in self._kinds():
            if kind.taught:
                kind.taught.odds(kind.taught.views[0])

    def _mixed(self, in_play: Collection[Game], with_stars: Collection[Game] = ()) -> Kinds:
        """While other games are in play, the colours of a game's dice mean nothing."""
        from faceup.vision.teaching import recognising

        playing = {die.set.name for game in in_play for die in game.dice}
        defaults, kinds = self.defaults(), []
        for dice, kind in self._kinds():
            idle = dice.of_game and in_play and dice.name not in playing
            by_looks = dice.taught is not None and not idle
            kinds.append(_in_use(dice, kind, asked_for=dice.name in defaults, by_looks=by_looks))
        # Many a symbol is like a star, and few are like a numeral.
        starred = {die.set.name for game in with_stars for die in game.dice}
        sets = (
            replace(each, faces=tuple(f for f in each.faces if f != STAR or name in starred))
            for name, each in self.sets().items()
        )
        return recognising.of_any_shape(sets, kinds)

    def _of_game(self, game: Game) -> Kinds:
        """Its kinds are named as in its checks."""
        from faceup.vision.teaching import recognising

        sets = {die.set.name: die.set for die in game.dice}
        kinds = [
            replace(kind, name=dice.name.removeprefix(f"{game.name}-"), asked_for=True)
            for dice, kind in self._kinds()
            if dice.of_game and dice.name in sets
        ]
        if not kinds and all(each.has_symbols for each in sets.values()):
            raise _untaught(game.title, next(iter(sets)))
        plain = any(is_numeral(face, each.shape) for each in sets.values() for face in each.faces)
        return replace(recognising.of_any_shape(sets.values(), kinds), plain=plain)

    def _kinds(self) -> list[tuple[OwnDice, Kind]]:
        from faceup.vision.teaching import recognising

        own, found = self.usable().values(), []
        pictured = {(d.declared.like, face) for d in own if d.taught for face, _ in d.taught.views}
        kin = {die.set.name: game.dice for game in games(self.data) for die in game.dice}
        for dice in own:
            untaught = (
                (die.shape, face)
                for die in kin.get(dice.declared.like, ())
                for face in die.faces
                if die.set.has_symbols and (die.set.name, face) not in pictured
            )
            with suppress(FaceupError):
                found.append(
                    (dice, recognising.with_lookalikes(recognising.kind_of(dice), untaught))
                )
        return found


def _in_use(dice: OwnDice, kind: Kind, asked_for: bool, by_looks: bool) -> Kind:
    """A numeral is put down to dice only if they are asked for, or their colour may tell."""
    untold = {*(kind.taught.faces if kind.taught else ()), *_revalued(dice)}
    numerals = tuple(n for n in kind.numerals if asked_for or (by_looks and n not in untold))
    return replace(kind, numerals=numerals, asked_for=asked_for)


def _revalued(dice: OwnDice) -> set[str]:
    """The numerals that are worth something else on a plain die, which may be of their colour."""
    like = dice.declared.set
    plain = {*like.faces, *(() if like.has_symbols else STANDARD_FACES[like.shape])}
    return {face for face, worth in dice.declared.worths.items() if face != worth} & plain


def _differ_in_faces(first: OwnDice, second: OwnDice) -> bool:
    """Whether they have symbols, of which at most one, such as a blank, is on both."""
    a, b = ({face for face, _ in each.taught.views} for each in (first, second) if each.taught)
    return bool(a and b) and len(a & b) <= 1


def _untaught(what: str, die: str) -> FaceupError:
    return FaceupError(
        f"The dice of {what} have symbols, and have not been taught. "
        f"Teach them under Your dice, or with faceup teach {die} FOLDER."
    )
