"""What a game declares its campaigns' sheets with. They are pydantic models, lenient in spelling.

Sections are read in the order of their fields, so a later one can refer to an earlier one's names.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from difflib import get_close_matches
from typing import Annotated, Any, ClassVar, TypeVar, get_args

import pydantic
from pydantic import BaseModel, BeforeValidator, ValidationInfo, model_validator
from pydantic.fields import FieldInfo

from faceup.campaign.names import Names, folded, setting, slug
from faceup.errors import FaceupError
from faceup.fight.scene import EVERYONE
from faceup.words import LONGEST_NAME, one_line, quote, unknown

LONGEST_PHRASE = 200
MOST_ENTRIES = 500  # in any one list

Key = TypeVar("Key")
Value = TypeVar("Value")


class WantedError(ValueError):
    """A value is missing, or of the wrong sort. Whoever reports it adds the setting's name."""


class UnableError(FaceupError):
    """This character can't try the check, though another may."""


@dataclass(frozen=True)
class Trait:
    name: str


@dataclass
class FileSoFar:
    """What has been read of one file so far."""

    top: Sequence[str]  # the settings that belong above the first heading
    setting: Callable[[str], str]  # the same for each of this game's spellings of a setting
    names: defaultdict[str, dict[str, Trait]] = field(default_factory=lambda: defaultdict(dict))
    known: dict[str, Names[Trait]] = field(default_factory=dict)
    in_table: set[str] = field(default_factory=set)


@dataclass(frozen=True)
class Entry(BeforeValidator):
    """Reads a value, and says how a form asks for it."""

    control: Mapping[str, Any] = field(default_factory=dict, hash=False)


def about(title: str = "", hint: str = "", **more: Any) -> Any:
    """What a form calls a setting, where its key would not do, and what it says beside it."""
    return pydantic.Field(title=title or None, description=hint or None, **more)


def _validator(read: Callable[[Any, Any], Any], **control: Any) -> BeforeValidator:
    def validate(value: object, info: ValidationInfo) -> Any:
        try:
            return read(value, info)
        except FaceupError as error:
            raise ValueError(str(error)) from error

    return Entry(validate, control=control)


def text(longest: int = LONGEST_PHRASE, *, empty: bool = False) -> BeforeValidator:
    return _validator(lambda value, _: _text(value, longest, empty), kind="text", longest=longest)


def number(low: int, high: int) -> BeforeValidator:
    def read(value: object, _: object) -> int:
        written = _printed(value).strip().replace("−", "-").removesuffix(".0")
        if not re.fullmatch("[+-]?[0-9]{1,9}", written) or not low <= int(written) <= high:
            raise WantedError(f"a whole number from {low} to {high}")
        return int(written)

    return _validator(read, kind="number", low=low, high=high)


def choice(choices: Sequence[str] | Mapping[str, Any]) -> BeforeValidator:
    """A mapping gives the meaning of each word. True and false are yes and no."""
    meanings = choices if isinstance(choices, Mapping) else {word: word for word in choices}
    words = {meaning: word for word, meaning in reversed(list(meanings.items()))}
    options = [[meaning, words[meaning]] for meaning in dict.fromkeys(meanings.values())]
    return _validator(
        lambda value, info: chosen(value, meanings, info.field_name), kind="choice", options=options
    )


def chosen(value: object, meanings: Mapping[str, Value], what: str) -> Value:
    typed = ("no", "yes")[value] if isinstance(value, bool) else _text(value)
    wanted = _squeezed({"true": "yes", "false": "no"}.get(typed.lower(), typed))
    for word, meaning in meanings.items():
        if wanted in (_squeezed(word), _squeezed(word) + "s"):
            return meaning
    raise unknown(f"{what} value", typed, list(meanings))


def new_name(sort: str, *, shared: bool = False) -> BeforeValidator:
    """Gives a thing of this sort its name. A `shared` one may be named again in another table."""

    def read(value: object, info: Any) -> str:
        name, names = _text(value, LONGEST_NAME), info.context.names[sort]
        if folded(name) in (info.context.in_table if shared else names):
            raise FaceupError(f"{quote(name)} is given twice. Each needs a name of its own.")
        if sort == "character" and folded(name) == EVERYONE:
            raise FaceupError("'everyone' calls on all the players. Choose another name.")
        if folded(name) not in names and len(names) == MOST_ENTRIES:
            raise FaceupError(f"A campaign may have up to {MOST_ENTRIES} of these.")
        names.setdefault(folded(name), Trait(name))
        info.context.in_table.add(folded(name))
        return name

    return _validator(read, kind="text", longest=LONGEST_NAME, names=sort)


def known_name(sort: str, *, key: bool = True) -> BeforeValidator:
    """Names a thing from an earlier section. A table's `key` may not be repeated."""

    def read(value: object, info: Any) -> str:
        reading: FileSoFar = info.context
        if sort not in reading.known:
            reading.known[sort] = Names(sort, reading.names[sort].values())
        name = reading.known[sort].find(_text(value, LONGEST_NAME)).name
        if key and name in reading.in_table:
            raise FaceupError(f"{quote(name)} is given twice.")
        reading.in_table.add(name)
        return name

    return _validator(read, kind="choice", among=sort)


def _items(value: object, _: object) -> object:
    """One value stands for a list of one."""
    return _few(value) if isinstance(value, list) else [value]


def _table(value: object, info: Any) -> object:
    if not isinstance(value, dict):
        raise WantedError("names with their values, as in { Name = 1 }")
    info.context.in_table.clear()
    return _few(value)


Items = Annotated[list[Value], _validator(_items, kind="list")]
Table = Annotated[dict[Key, Value], _validator(_table, kind="table")]
Phrase = Annotated[str, text(empty=True)]
YesOrNo = Annotated[bool, choice({"yes": True, "no": False})]


class Sheet(BaseModel, frozen=True, extra="forbid"):
    """The settings under one heading."""

    # Other words for settings, such as {"color": "colour"}. A rulebook's hold for all its sheets.
    SPELLINGS: ClassVar[Mapping[str, str]] = {}

    @classmethod
    def setting(cls, key: str) -> str:
        return setting(cls.SPELLINGS.get(slug(key), key))

    @model_validator(mode="before")
    @classmethod
    def _respelt(cls, given: object, info: Any) -> dict[str, object]:
        """An unknown setting is given its refusal for a value, which pydantic then reports."""
        fields = cls.model_fields
        if not isinstance(given, dict):
            raise WantedError("settings under a heading of their own")
        spellings = {setting(name): name for name in fields}
        values: dict[str, object] = {}
        slips: dict[str, object] = {}
        for key, value in _few(given).items():
            name = key if key in fields else spellings.get(info.context.setting(key))
            if name and name not in values:
                values[name] = value
            elif name:
                values[f"{key} "] = f"{quote(name)} is given twice, in two spellings."
            elif setting(key) in map(setting, info.context.top):
                values[key] = f"{quote(key)} belongs at the top, above the first [heading]."
            else:
                values[key] = str(unknown("setting", key, list(fields)))
                # A misspelt setting is one mistake, so the one that was meant is not missing too.
                slips |= dict.fromkeys(get_close_matches(slug(key), fields, n=1), value)
        return {name: None for name, each in fields.items() if each.is_required()} | slips | values


def listed_sheet(field: FieldInfo) -> type[Sheet] | None:
    """The sort of sheet that a section has any number of, each under a heading in [[brackets]]."""
    inner = next(iter(get_args(field.annotation)), None)
    return inner if isinstance(inner, type) and issubclass(inner, Sheet) else None


def why_wanted(key: str, error: WantedError, value: object) -> str:
    if value is None:
        return f"{quote(key)} is missing. Add it, with {error}."
    return f"{quote(key)} must be {error}, not {quote(_printed(value))}."


def _text(value: object, longest: int = LONGEST_PHRASE, empty: bool = False) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise WantedError("text in quotes")
    written = one_line(_printed(value), f"text {quote(_printed(value))}", longest)
    if not written and not empty:
        raise WantedError("some text")
    return written


def _printed(value: object) -> str:
    """Python refuses to print a huge number, or a list that is nested too deep."""
    if isinstance(value, int) and abs(value) > 10**LONGEST_PHRASE:
        return "so large a number"
    if isinstance(value, list | dict):
        return "[...]" if isinstance(value, list) else "{...}"
    return str(value)


def _few(values: Any) -> Any:
    if len(values) > MOST_ENTRIES:
        raise ValueError(f"There are over {MOST_ENTRIES} of these, which is the limit.")
    return values


def _squeezed(words: str) -> str:
    return slug(words).replace("-", "")
