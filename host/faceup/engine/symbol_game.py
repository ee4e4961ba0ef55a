"""Makes a game from a file that declares symbol dice: what is left of a throw, and its odds."""

import operator
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache, partial
from itertools import groupby
from pathlib import Path
from typing import TypeVar, cast

from faceup.dice import game_file
from faceup.dice.faces import DieType, Face
from faceup.dice.game_file import MOST_OF_A_KIND, GameFile
from faceup.engine.distribution import distribution
from faceup.engine.game import Field, Form, Game, Kind, ThrownDie, ThrowResult
from faceup.engine.rules import ROLLED, Odds, Outcome, Pool, Rules, Thrown, Tone
from faceup.errors import FaceupError

KIND = "check"
USUAL_DICE, USUAL_NUMBERS = 6, 20  # that a menu offers

Result = TypeVar("Result")


def symbol_game(path: Path) -> Game:
    """The game that a package's TOML file declares, named as the file is."""
    file = game_file.read(path.stem, path.read_text("utf-8"), str(path))
    return replace(game_from(file), definition="")


@lru_cache(maxsize=128)
def game_from(file: GameFile) -> Game:
    """Its checks carry its definition, so they need no file afterwards."""
    fields = tuple(_field(file, name) for name in file.numbers)
    rules = partial(_check, file)
    kind = Kind(KIND, "Check", fields, rules, file.modified, absorbs_penalties=True)
    return Game(
        file.name,
        file.title,
        (kind,),
        tuple(_outcomes(file).values()) or (ROLLED,),
        dice=tuple(file.dice.values()),
        result_of=partial(_result_of, file),
        definition=file.definition,
    )


@dataclass(frozen=True)
class SymbolCheck(Rules):
    file: GameFile
    numbers: Mapping[str, int]  # how many of each die, and the game's other numbers

    @property
    def title(self) -> str:
        dice = [f"{len(pool.dice)} {pool.name}" for pool in self.pools()]
        others = (each for each in self.numbers.items() if each[0] not in self.file.dice)
        return ", ".join([*dice, *(f"{name} {number}" for name, number in others)])

    def pools(self, thrown: Thrown = ()) -> Sequence[Pool]:
        dice = ((name, [die] * self.numbers[name]) for name, die in self.file.dice.items())
        return [Pool(name, each) for name, each in dice if each]

    def outcome(self, thrown: Thrown) -> Outcome:
        faces = self.faces(thrown)
        left = _cancelled(self.file, _symbols(self.file, faces.values()))
        values, words = _values(self.file, left), _in_words(self.file, left)
        outcome, text = self._outcome(values), words[0].upper() + words[1:]
        if self._is_test:
            text, margin = (
                f"{outcome.label}: {words}",
                f"with {words}" if any(left.values()) else "",
            )
        else:
            outcome, margin = replace(outcome, label=words), ""
        counted = [place for place, face in faces.items() if face.values]
        pools = groupby(faces, key=lambda place: place[0])
        shown = " / ".join(", ".join(faces[at].label for at in pool) for _, pool in pools)
        explained = outcome.explained(
            f"{text}. Dice: {shown}.", detail=words, margin=margin, counted=counted
        )
        total = {"total": self._total(values)} if self.file.total else {}
        return replace(explained, values=values | total)

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        file, dice = self.file, [die for pool in self.pools() for die in pool.dice]
        totals = {}
        if file.total:
            totals = _distribution(file, dice, _behind(file, file.total.names), self._total)
        if self._is_test:
            return Odds(_distribution(file, dice, _deciding(file), self._outcome, outcomes), totals)
        only = self._outcome(_values(file, _cancelled(file, {})))
        return Odds({} if totals else {only: Fraction(1)}, totals)

    @cached_property
    def _is_test(self) -> bool:
        """Not where no die has a symbol that decides, as with Force dice alone."""
        sides = (side for pool in self.pools() for side in pool.dice[0].sides)
        return not _deciding(self.file).isdisjoint(_symbols(self.file, sides))

    def _outcome(self, values: Mapping[str, int]) -> Outcome:
        known, declared = {**self.numbers, **values}, self.file.outcomes
        key = next((key for key in declared if declared[key].when.holds(known)), ROLLED.key)
        return _outcomes(self.file)[key] if self._is_test else replace(ROLLED, key=key)

    def _total(self, values: Mapping[str, int]) -> int:
        return self.file.total.value({**self.numbers, **values}) if self.file.total else 0


def _check(file: GameFile, form: Form) -> SymbolCheck:
    numbers = {name: max(form.number(name), each.least) for name, each in file.numbers.items()}
    if not any(numbers[name] for name in file.dice):
        raise FaceupError(f"The check has no dice. Give some, as in {next(iter(file.dice))}=2.")
    return SymbolCheck(file, numbers)


def _field(file: GameFile, name: str) -> Field:
    number, is_die = file.numbers[name], name in file.dice
    reach = USUAL_DICE if is_die else USUAL_NUMBERS
    usual = max(number.least, number.start - reach), min(number.most, number.start + reach)
    limits = (number.least, number.most)
    field = Field.number(name, number.title, limits=limits, usual=usual, start=number.start)
    return replace(field, default="0") if is_die else field


@lru_cache(maxsize=128)
def _outcomes(file: GameFile) -> dict[str, Outcome]:
    return {
        key: Outcome(key, each.label, cast(Tone, each.tone), each.striking)
        for key, each in file.outcomes.items()
    }


def _result_of(file: GameFile, dice: Sequence[ThrownDie]) -> ThrowResult | None:
    """A plain die could stand in for any die of its shape, so a throw with one has no result."""
    counts = Counter(die.type for die in dice)
    if not dice or counts.keys() - file.dice.values():
        return None
    left = _cancelled(file, _symbols(file, (die.type.face(die.face) for die in dice)))
    wanted = [f"{name}={counts[die]}" for name, die in file.dice.items() if counts[die]]
    check = " ".join([file.name, KIND, *wanted]) if max(counts.values()) <= MOST_OF_A_KIND else ""
    return ThrowResult(_in_words(file, left), check)


def _symbols(file: GameFile, faces: Iterable[Face]) -> Counter[str]:
    symbols: Counter[str] = Counter()
    for name, number in (each for face in faces for each in face.values.items()):
        for counted in (name, *file.symbols[name].also):
            symbols[counted] += number
    return symbols


def _cancellations(file: GameFile) -> list[tuple[str, str]]:
    """Each symbol that cancels and what it cancels, in the order in which that is done."""
    return [(name, other) for name, symbol in file.symbols.items() for other in symbol.cancels]


def _cancelled(file: GameFile, symbols: Mapping[str, int]) -> dict[str, int]:
    left = {name: symbols.get(name, 0) for name in file.symbols}
    for name, other in _cancellations(file):
        pairs = min(left[name], left[other])
        left[name] -= pairs
        left[other] -= pairs
    return left


def _values(file: GameFile, left: Mapping[str, int]) -> dict[str, int]:
    """What is left over of a symbol counts against the first one that it cancels."""
    net = dict(left)
    for name, symbol in file.symbols.items():
        for other in symbol.cancels[:1]:
            net[other] -= left[name]
    return {symbol.key: net[name] for name, symbol in file.symbols.items()}


def _in_words(file: GameFile, left: Mapping[str, int]) -> str:
    return (
        ", ".join(file.symbols[name].counted(n) for name, n in left.items() if n) or "nothing left"
    )


def _deciding(file: GameFile) -> set[str]:
    return _behind(file, {name for each in file.outcomes.values() for name in each.when.names})


def _behind(file: GameFile, names: set[str]) -> set[str]:
    """The symbols on which these values of a formula depend."""
    symbols = {name for name, symbol in file.symbols.items() if symbol.key in names}
    while linked := [pair for pair in map(set, _cancellations(file)) if len(pair & symbols) == 1]:
        symbols.update(*linked)
    return symbols


def _distribution(
    file: GameFile,
    dice: Sequence[DieType],
    wanted: set[str],
    result: Callable[[dict[str, int]], Result],
    listed: Iterable[Result] = (),
) -> dict[Result, Fraction]:
    """Only the `wanted` symbols are followed. `result` gets the values that are left of those."""
    # Two symbols that cancel before either meets a third are followed as one signed number.
    opposite: dict[str, str] = {}
    met: set[str] = set()
    for name, other in _cancellations(file):
        if met.isdisjoint((name, other)):
            opposite[other] = name
        met |= {name, other}
    axes = [name for name in file.symbols if name in wanted and name not in opposite.values()]
    shown = {side.id: _symbols(file, [side]) for die in dice for side in die.sides}
    moves = {id: [s[a] - s[opposite.get(a, "")] for a in axes] for id, s in shown.items()}

    def adding(sums: tuple[int, ...], face: Face) -> tuple[int, ...]:
        return tuple(map(operator.add, sums, moves[face.id]))

    def ending(sums: tuple[int, ...]) -> Result:
        symbols = {a if n >= 0 else opposite[a]: abs(n) for a, n in zip(axes, sums, strict=True)}
        return result(_values(file, _cancelled(file, symbols)))

    return distribution(dice, (0,) * len(axes), adding, ending, listed)
