"""Makes a game from a file that declares symbol dice: what is left of a throw, and its odds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache, partial
from pathlib import Path
from typing import cast

from faceup.dice import game_file
from faceup.dice.faces import DieType, Face
from faceup.dice.game_file import MOST_OF_A_KIND, GameFile
from faceup.engine.game import Field, Form, Game, Kind, ThrownDie, ThrowResult
from faceup.engine.rules import Odds, Outcome, Pool, Rules, Thrown, Tone
from faceup.errors import FaceupError

KIND = "check"
MOST_SUMS = 50_000  # different sums of symbols, in a check's odds
MOST_STEPS = 2_000_000  # and times that a face is added to one
USUAL_DICE, USUAL_NUMBERS = 6, 20  # that a menu offers
LONGEST_DETAIL = 16
RESULT = Outcome("result", "Result", "neutral")  # of a game that declares no outcomes


def symbol_game(path: Path) -> Game:
    """The game that a package's TOML file declares, named as the file is."""
    return game_from(game_file.read(path.stem, path.read_text("utf-8"), str(path)))


@lru_cache(maxsize=128)
def game_from(file: GameFile) -> Game:
    fields = tuple(_field(file, name) for name in file.numbers)
    rules = partial(_check, file)
    kind = Kind(KIND, "Check", fields, rules, file.modified, absorbs_penalties=True)
    return Game(
        file.name,
        file.title,
        (kind,),
        tuple(_outcomes(file).values()) or (RESULT,),
        dice=tuple(file.dice.values()),
        result_of=partial(_result_of, file),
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
        pools = zip(self.pools(), thrown, strict=True)
        faces = {
            (index, at): pool.dice[0].face(face)
            for index, (pool, shown) in enumerate(pools)
            for at, face in enumerate(shown)
        }
        left = _cancelled(self.file, _symbols(self.file, faces.values()))
        values = _values(self.file, left)
        outcome = self._outcome(values)
        words = _in_words(self.file, left)
        if self.file.total:
            values["total"] = self.file.total.value({**self.numbers, **values})
        shown = " / ".join(", ".join(pool) for pool in thrown)
        said = "" if outcome.label == RESULT.label else f" {outcome.label}."
        explained = outcome.explained(
            f"{shown}: {words}.{said}",
            detail=_in_brief(self.file, left, words),
            counted=[place for place, face in faces.items() if face.values],
        )
        return replace(explained, values=values)

    def odds(self, outcomes: Sequence[Outcome]) -> Odds:
        file, dice = self.file, [die for pool in self.pools() for die in pool.dice]
        chances: defaultdict[Outcome, int] = defaultdict(int)
        totals: defaultdict[int, int] = defaultdict(int)
        sums = _sums(file, dice, _deciding(file, with_total=True))
        for symbols, ways in sums:
            values = _values(file, _cancelled(file, symbols))
            chances[self._outcome(values)] += ways
            if file.total:
                totals[file.total.value({**self.numbers, **values})] += ways
        every = sum(chances.values())
        listed = _outcomes(file).values() if self._is_test else () if totals else chances
        return Odds(
            {outcome: Fraction(chances[outcome], every) for outcome in listed},
            {total: Fraction(totals[total], every) for total in sorted(totals)},
        )

    @property
    def _is_test(self) -> bool:
        """Not where no die has a symbol that decides, as with Force dice alone."""
        return _is_test(self.file, tuple(name for name in self.file.dice if self.numbers[name]))

    def _outcome(self, values: Mapping[str, int]) -> Outcome:
        known, declared = {**self.numbers, **values}, self.file.outcomes
        key = next((key for key in declared if declared[key].when.holds(known)), RESULT.key)
        return _outcomes(self.file)[key] if self._is_test else replace(RESULT, key=key)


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
    return ", ".join(file.symbols[name].counted(n) for name, n in left.items() if n) or "nothing"


def _in_brief(file: GameFile, left: Mapping[str, int], words: str) -> str:
    """For the box's screen."""
    shown = [(n, file.symbols[name].name) for name, n in left.items() if n]
    ways = [words, *(" ".join(f"{n}{name[:size]}" for n, name in shown) for size in (3, 2))]
    return next((each for each in ways if len(each) <= LONGEST_DETAIL), ways[-1])


def _deciding(file: GameFile, with_total: bool = False) -> set[str]:
    """The symbols on which the outcome depends."""
    names = {name for each in file.outcomes.values() for name in each.when.names}
    names |= file.total.names if with_total and file.total else set()
    deciding = {name for name, symbol in file.symbols.items() if symbol.key in names}
    while linked := [p for p in map(set, _cancellations(file)) if len(p & deciding) == 1]:
        deciding.update(*linked)
    return deciding


@lru_cache(maxsize=128)
def _is_test(file: GameFile, dice: tuple[str, ...]) -> bool:
    sides = (side for name in dice for side in file.dice[name].sides)
    return not _deciding(file).isdisjoint(_symbols(file, sides))


def _sums(
    file: GameFile, dice: Sequence[DieType], wanted: set[str]
) -> list[tuple[dict[str, int], int]]:
    """Each sum of the wanted symbols that the dice can show, and in how many ways."""
    # Two symbols that cancel before either meets a third are kept as one signed number.
    opposite: dict[str, str] = {}
    met: set[str] = set()
    for name, other in _cancellations(file):
        if met.isdisjoint((name, other)):
            opposite[other] = name
        met |= {name, other}
    axes = [name for name in file.symbols if name in wanted and name not in opposite.values()]
    sums, steps = {(0,) * len(axes): 1}, 0
    for die in dice:
        shown = (_symbols(file, [side]) for side in die.sides)
        sides = Counter(tuple(s[a] - s[opposite.get(a, "")] for a in axes) for s in shown)
        steps += len(sums) * len(sides)
        longer: defaultdict[tuple[int, ...], int] = defaultdict(int)
        for side, repeats in sides.items():
            if steps > MOST_STEPS or len(longer) > MOST_SUMS:
                raise FaceupError(f"These odds have over {MOST_SUMS:,} cases, which is the limit.")
            for before, ways in sums.items():
                longer[tuple(map(int.__add__, before, side))] += ways * repeats
        sums = longer
    return [
        ({a if n >= 0 else opposite[a]: abs(n) for a, n in zip(axes, each, strict=True)}, ways)
        for each, ways in sums.items()
    ]
