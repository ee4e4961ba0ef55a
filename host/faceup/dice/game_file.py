"""The file that declares a game of symbol dice. This is a stored format: see docs/symbol-games.md.

It is checked without pydantic, as each command reads such files before it does anything else.
"""

import json
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import permutations
from typing import Any, TypeVar

from faceup.dice.faces import COLOURS, LONGEST_SIGN, DieType, Face
from faceup.dice.game_formulas import Condition, Sum, read_condition, read_sum
from faceup.errors import FaceupError, MistakesError
from faceup.toml_reading import Keys, line_of, parsed
from faceup.words import count, either, one_line, quote, tidy, unknown

MOST = {"symbols": 16, "faces": 100, "dice": 12, "numbers": 6, "outcomes": 12}
MOST_OF_A_KIND = 20  # dice in a check
MOST_ON_A_FACE = 20  # of one symbol
LARGEST_NUMBER = 99
LONGEST_TITLE = 40
SIDES = (4, 6, 8, 10, 12, 20)
TONES = ("good", "mixed", "bad", "neutral")
BLANK = Face("blank", "blank", sign="", spellings=("0", "-"))

# These mean something else in a check, in a formula or in a roll's JSON.
_TAKEN = ("and", "or", "vs", "v", "versus", "dice", "who", "sides", "total", "effect")
_HINTS = {
    "Invalid value": 'Text goes in quotes, as in colour = "red". Numbers, true and false do not.',
    "Cannot": "This is given twice. Is a heading missing?",
    "Expected ']": "A heading looks like [dice.red], and its name is one word.",
    "": 'Each line is like colour = "red" or start = 2, and a comment begins with #.',
}

Read = TypeVar("Read")


@dataclass(frozen=True)
class Symbol:
    name: str
    plural: str
    sign: str
    cancels: tuple[str, ...]  # one for one, the first of these first
    also: tuple[str, ...]  # it counts as one of each of these too

    @property
    def key(self) -> str:
        """In formulas, and in a roll's JSON."""
        return "_".join(re.findall(r"\w+", self.plural.lower()))

    def counted(self, number: int) -> str:
        return count(number, self.name, self.plural)


@dataclass(frozen=True)
class Number:
    """One `name=value` of the game's check: how many of a die, or a number such as a difficulty."""

    title: str
    least: int
    most: int
    start: int


@dataclass(frozen=True)
class Result:
    label: str
    tone: str
    striking: bool
    when: Condition


@dataclass(frozen=True, eq=False)
class GameFile:
    name: str
    title: str
    symbols: Mapping[str, Symbol]
    dice: Mapping[str, DieType]  # a face's values are its symbols
    numbers: Mapping[str, Number]  # the dice's come first
    outcomes: Mapping[str, Result]  # the first whose condition holds is the one
    total: Sum | None
    modified: str
    definition: str = field(repr=False)  # all of it, from which `defined` makes it again


def read(name: str, text: str, where: str) -> GameFile:
    """`where` is what a message calls the file."""
    text = re.sub(r"(?m)^ *```\w* *$", "", text)  # it may be copied from the manual or a chat
    values = parsed(text, where, _HINTS)
    try:
        return _game(name, values)
    except _MistakeError as error:
        line = line_of(text, error.keys)
        raise MistakesError(where, [(line, f"line {line}: {error}")]) from error


@lru_cache(maxsize=64)
def defined(name: str, definition: str) -> GameFile:
    return _game(name, json.loads(definition))


class _MistakeError(FaceupError):
    def __init__(self, keys: Keys, words: object) -> None:
        super().__init__(str(words))
        self.keys = keys


@dataclass(frozen=True)
class _Value:
    """A value with its place in the file. One that is not there is None."""

    raw: Any
    keys: Keys = ()

    def mistake(self, words: object) -> _MistakeError:
        return _MistakeError(self.keys, words)

    def read(self, reader: Callable[[str], Read], otherwise: str = "") -> Read:
        """From text, or from a number that stands for its digits."""
        if isinstance(self.raw, dict | list):
            raise self.mistake(f"{self._name} takes one value.")
        try:
            return reader(otherwise if self.raw is None else str(self.raw))
        except FaceupError as error:
            raise self.mistake(error) from error

    def text(self, otherwise: str, longest: int = LONGEST_TITLE) -> str:
        return self.read(lambda text: one_line(text, self._name, longest)) or otherwise

    def choice(self, what: str, known: Sequence[str], otherwise: str = "") -> str:
        word = self.read(_word)
        if word and word not in known:
            raise self.mistake(unknown(what, word, known))
        return word or otherwise

    def number(self, least: int, most: int, otherwise: int) -> int:
        text = self.read(_word, str(otherwise))
        if not re.fullmatch("[+-]?[0-9]{1,4}", text) or not least <= int(text) <= most:
            raise self.mistake(f"{self._name} must be a whole number from {least} to {most}.")
        return int(text)

    def items(self) -> list["_Value"]:
        """Of a list. One value by itself is a list of one."""
        if isinstance(self.raw, list):
            return [_Value(each, (*self.keys, at)) for at, each in enumerate(self.raw)]
        return [] if self.raw is None else [self]

    def entries(self, like: str, most: int = 100) -> dict[str, "_Value"]:
        """Of a table, by their names in lower case. `like` shows how one is written."""
        if not isinstance(self.raw, dict | None):
            raise self.mistake(f"{self._name} must be written like {like}")
        found: dict[str, _Value] = {}
        for key, raw in (self.raw or {}).items():
            entry = _Value(raw, (*self.keys, key))
            if (name := _Value(key, entry.keys).read(_word)) in found:
                raise entry.mistake(f"{quote(key)} is given twice.")
            if len(found) == most:
                raise entry.mistake(f"There may be up to {most} {self._name}.")
            found[name] = entry
        return found

    def settings(self, like: str, *known: str) -> dict[str, "_Value"]:
        given = {name.replace("color", "colour"): v for name, v in self.entries(like).items()}
        for name, entry in given.items():
            if name not in known:
                raise entry.mistake(unknown("setting", name, known))
        return {name: given.get(name, _Value(None, (*self.keys, name))) for name in known}

    def named(self, like: str) -> Iterator[tuple[str, "_Value"]]:
        """The entries of a section, whose names are typed in checks and formulas."""
        section = self._name.lower().strip()
        pattern = "[a-z][a-z0-9]*" if section != "outcomes" else "[a-z][a-z0-9-]*"
        for name, entry in self.entries(like, MOST[section]).items():
            if not re.fullmatch("[0-9]*" * (section == "faces") + pattern, name) or len(name) > 16:
                raise entry.mistake(
                    f"{quote(name)} can't be a name. Use one word of up to 16 letters from a to z."
                )
            yield name, entry

    @property
    def _name(self) -> str:
        return next(key for key in reversed(self.keys) if isinstance(key, str))


def _word(text: str) -> str:
    return tidy(text, "word")


def _game(name: str, values: Mapping[str, Any]) -> GameFile:
    whole = _Value(values)
    # A newer file is told as that, and not by a setting that is unknown here.
    version = whole.entries("").get("version", whole)
    if version is whole or version.read(_word) not in ("1", "1.0"):
        raise version.mistake(
            "The file must begin with version = 1."
            if version is whole
            else "The version is not 1. A newer faceup may be needed."
        )
    top = whole.settings("", "version", "title", "total", "modified", *MOST)
    symbols = _symbols(top["symbols"])
    dice, numbers = _dice(name, top["dice"], _faces(top["faces"], symbols))
    numbers |= _numbers(top["numbers"], [*dice, *_spellings(symbols)])
    names = {name: name for name in numbers} | _spellings(symbols)
    total = top["total"].read(lambda text: read_sum(text, names) if text else None)
    return GameFile(
        name,
        top["title"].text(name.replace("-", " ").capitalize()),
        symbols,
        dice,
        numbers,
        _outcomes(top["outcomes"], names),
        total,
        top["modified"].choice("die or number", list(numbers)),
        json.dumps(values, separators=(",", ":"), default=str),
    )


def _spellings(symbols: Mapping[str, Symbol]) -> dict[str, str]:
    """A formula may have a symbol's plural in words, too."""
    keys = [symbol.key for symbol in symbols.values()]
    return {spelling: key for key in keys for spelling in (key, key.replace("_", " "))}


def _symbols(section: _Value) -> dict[str, Symbol]:
    entries = dict(section.named('[symbols] with a line for each: hit = { sign = "H" }'))
    symbols: dict[str, Symbol] = {}
    if not entries:
        raise section.mistake(
            'The game needs [symbols], with a line for each: hit = { sign = "H" }'
        )
    for word, entry in entries.items():
        given = entry.settings(
            f'{word} = {{ sign = "X" }}', "name", "plural", "sign", "cancels", "also"
        )
        others = [each for each in entries if each != word]
        cancels, also = (
            tuple(dict.fromkeys(each.choice("symbol", others, "?") for each in given[key].items()))
            for key in ("cancels", "also")
        )
        name = given["name"].text(word)
        plural = given["plural"].text(name + ("es" if re.search("(s|x|ch|sh)$", name) else "s"))
        sign = given["sign"].text(word[0].upper(), LONGEST_SIGN)
        symbol = Symbol(name, plural, sign, cancels, also)
        if "?" in cancels + also:
            raise entry.mistake("A symbol's name is missing between the quotes.")
        if symbol.key in ("", *_TAKEN, *_spellings(symbols)) or word == BLANK.id:
            raise entry.mistake(f"The name {quote(word)} or its plural is taken. Choose another.")
        symbols[word] = symbol
    return symbols


def _faces(section: _Value, symbols: Mapping[str, Symbol]) -> dict[str, Face]:
    """A blank, and each symbol by itself, need not be declared."""
    faces = {BLANK.id: BLANK} | {word: _face(word, {word: 1}, symbols) for word in symbols}
    for word, entry in section.named("[faces] with a line for each: hh = { hit = 2 }"):
        shown = entry.entries(f"{word} = {{ {next(iter(symbols))} = 2 }}")
        for symbol in (each for each in shown if each not in symbols):
            raise entry.mistake(unknown("symbol", symbol, list(symbols)))
        counts = {name: each.number(0, MOST_ON_A_FACE, 0) for name, each in shown.items()}
        faces[word] = _face(word, {name: n for name, n in counts.items() if n}, symbols)
    return {word: replace(face, spellings=_typed_as(face, faces)) for word, face in faces.items()}


def _typed_as(face: Face, faces: Mapping[str, Face]) -> tuple[str, ...]:
    """The names of the faces that show the same, and its own letters in another order."""
    same = [each for each in faces.values() if each.values == face.values]
    orders = (
        map("".join, permutations(face.id)) if len(face.values) > 1 and len(face.id) < 5 else ()
    )
    others = (word for each in same for word in (each.id, *each.spellings))
    return (*others, *(each for each in orders if each not in faces))


def _face(word: str, counts: Mapping[str, int], symbols: Mapping[str, Symbol]) -> Face:
    shown = [(symbols[name], number) for name, number in counts.items()]
    words = [symbol.name if n == 1 else symbol.counted(n) for symbol, n in shown]
    signs = (
        "".join(symbol.sign * n for symbol, n in shown),
        "".join(symbol.sign if n == 1 else f"{n}{symbol.sign}" for symbol, n in shown),
        word[:LONGEST_SIGN].upper(),
    )
    sign = next(each for each in signs if len(each) <= LONGEST_SIGN)
    return Face(word, either(words, "and") if words else BLANK.label, counts, sign)


def _dice(
    game: str, section: _Value, faces: Mapping[str, Face]
) -> tuple[dict[str, DieType], dict[str, Number]]:
    dice, numbers = {}, {}
    like = '[dice.red], with sides = ["hit", "blank", …] on the next line'
    for word, entry in section.named(like):
        given = entry.settings(like, "title", "colour", "sides", "start")
        if word in _TAKEN:
            raise entry.mistake(f"The name {quote(word)} is taken. Choose another.")
        if (number := len(given["sides"].items())) not in SIDES:
            raise given["sides"].mistake(
                f"The die {quote(word)} has {count(number, 'side', 'sides')}. "
                f'List {either(list(map(str, SIDES)))}, as in sides = ["blank", "blank", …]'
            )
        sides = [side.choice("face", list(faces), BLANK.id) for side in given["sides"].items()]
        colour = given["colour"].choice("colour", COLOURS)
        dice[word] = DieType.of(
            f"{word} die", map(faces.__getitem__, sides), taught_as=f"{game}-{word}", colour=colour
        )
        start = given["start"].number(0, MOST_OF_A_KIND, 0)
        numbers[word] = Number(given["title"].text(word.capitalize()), 0, MOST_OF_A_KIND, start)
    if not dice:
        raise section.mistake(f"The game needs a die, such as {like}.")
    if not any(each.start for each in numbers.values()):  # a fresh form must have a die to roll
        first = next(iter(numbers))
        numbers[first] = replace(numbers[first], start=1)
    return dice, numbers


def _numbers(section: _Value, taken: Sequence[str]) -> dict[str, Number]:
    numbers = {}
    like = "[numbers.difficulty], with start = 2 on the next line"
    for word, entry in section.named(like):
        given = entry.settings(like, "title", "least", "most", "start")
        if word in (*_TAKEN, *taken):
            raise entry.mistake(f"The name {quote(word)} is taken. Choose another.")
        least = given["least"].number(-LARGEST_NUMBER, LARGEST_NUMBER, 0)
        most = given["most"].number(least, LARGEST_NUMBER, max(least, 20))
        start = given["start"].number(least, most, min(max(least, 0), most))
        numbers[word] = Number(given["title"].text(word.capitalize()), least, most, start)
    return numbers


def _outcomes(section: _Value, names: Mapping[str, str]) -> dict[str, Result]:
    outcomes = {}
    like = '[outcomes.success], with when = "hits >= 1" on the next line'
    entries = dict(section.named(like))
    for word, entry in entries.items():
        given = entry.settings(like, "label", "when", "tone", "striking")
        if word in ("void", "open", "undecided", "totals", "mean", "outcomes"):
            raise entry.mistake(f"The name {quote(word)} is taken. Choose another.")
        if (given["when"].raw is None) != (word == list(entries)[-1]):
            raise given["when"].mistake(
                'Each outcome but the last needs a condition, as in when = "hits >= 1". '
                "The last has none, as it is what happens otherwise."
            )
        when = given["when"]
        usual = {"success": "good", "failure": "bad"}.get(word, "neutral")
        outcomes[word] = Result(
            given["label"].text(word.replace("-", " ").capitalize()),
            given["tone"].choice("tone", TONES, usual),
            given["striking"].choice("truth", ("true", "false", "yes", "no")) in ("true", "yes"),
            Condition() if when.raw is None else when.read(lambda t: read_condition(t, names)),
        )
    return outcomes
