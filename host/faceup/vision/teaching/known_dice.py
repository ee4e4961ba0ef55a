"""The dice that a table has at one moment, and which of them the reader is to look for."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from faceup.dice.declared import is_numeral
from faceup.dice.faces import STAR, DiceSet
from faceup.dice.store import DiceStore, OwnDice
from faceup.engine.game import Game
from faceup.engine.registry import games
from faceup.errors import FaceupError
from faceup.vision.reading.kinds import Kind, Kinds
from faceup.vision.reading.readings import STANDARD_FACES
from faceup.vision.teaching import recognising


class KnownDice:
    """Each kind that a reading names is in `own`, whatever has become of its file since."""

    def __init__(self, store: DiceStore) -> None:
        self._store, self.own, self._games = store, store.usable(), games(store.data)

    def at_table(self, in_play: Collection[Game] = ()) -> Kinds:
        """All dice together. A star is expected if its game is in play, or may be."""
        with_symbols = any(dice.taught and dice.taught.views for dice in self.own.values())
        return self.mixed(in_play, in_play or (() if with_symbols else self._games))

    def for_roll(
        self, shape: str, sets: Sequence[DiceSet], named: Sequence[str], told_apart: Collection[str]
    ) -> Kinds:
        """For a roll that wants dice of these sets, all of one shape, and `named` own dice."""
        for name in named:  # a broken file is passed over, unless the roll names it
            recognising.kind_of(self._store.own(name))
        wanted, kinds = [each.name for each in sets], []
        for dice, kind in self._kinds:
            like = dice.declared.like
            asked_for = dice.name in named or (like in wanted and like in told_apart)
            by_looks = like in wanted and dice.taught is not None and not dice.of_game
            if kind.shape == shape:
                kinds.append(_in_use(dice, kind, asked_for, by_looks))
        return recognising.of_shape(shape, sets, kinds)

    def prepare(self) -> None:
        """Does now the work on the taught pictures that the first throw would wait for."""
        for _, kind in self._kinds:
            if kind.taught:
                kind.taught.odds(kind.taught.views[0])

    def mixed(self, in_play: Collection[Game] = (), with_stars: Collection[Game] = ()) -> Kinds:
        """While other games are in play, the colours of a game's dice mean nothing."""
        playing = {die.set.name for game in in_play for die in game.dice}
        defaults, kinds = self._store.defaults(), []
        for dice, kind in self._kinds:
            idle = dice.of_game and in_play and dice.name not in playing
            by_looks = dice.taught is not None and not idle
            kinds.append(_in_use(dice, kind, asked_for=dice.name in defaults, by_looks=by_looks))
        # Many a symbol is like a star, and few are like a numeral.
        starred = {die.set.name for game in with_stars for die in game.dice}
        sets = (
            replace(each, faces=tuple(f for f in each.faces if f != STAR or name in starred))
            for name, each in self._store.sets().items()
        )
        return recognising.of_any_shape(sets, kinds)

    def of_game(self, game: Game) -> Kinds:
        """Its kinds are named as in its checks."""
        sets = {die.set.name: die.set for die in game.dice}
        kinds = [
            replace(kind, name=dice.name.removeprefix(f"{game.name}-"), asked_for=True)
            for dice, kind in self._kinds
            if dice.of_game and dice.name in sets
        ]
        plain = any(is_numeral(face, each.shape) for each in sets.values() for face in each.faces)
        return replace(recognising.of_any_shape(sets.values(), kinds), plain=plain)

    @cached_property
    def _kinds(self) -> list[tuple[OwnDice, Kind]]:
        own, found = self.own.values(), []
        pictured = {(d.declared.like, face) for d in own if d.taught for face in d.taught.pictured}
        kin = {die.set.name: game.dice for game in self._games for die in game.dice}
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
