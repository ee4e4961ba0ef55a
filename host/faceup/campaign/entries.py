"""The values in a campaign's file. Each knows its place, so that a mistake can name it."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Any

from faceup.campaign.names import Item, Names, folded, slug
from faceup.campaign.source import LISTS, MistakeError, Path, Source
from faceup.errors import FaceupError
from faceup.words import quote, unknown

LONGEST_NAME = 80
LONGEST_PHRASE = 200
MOST_ENTRIES = 500  # in any one list

_SPELLINGS = {
    "defense": "defence",
    "maximum-confidence-points": "confidence",
    "maximum-confidence": "confidence",
    "max-confidence": "confidence",
}


@dataclass(frozen=True)
class Entry:
    value: Any  # None where the file leaves it out
    source: Source
    path: Path = ()
    key: str = ""
    owner: str = ""  # such as "character 'Mara'"

    @property
    def given(self) -> bool:
        return self.value is not None

    def mistake(self, cause: object) -> MistakeError:
        line = self.source.line(self.path, self.value if isinstance(self.value, str) else "")
        return MistakeError(f"line {line}{', ' * bool(self.owner)}{self.owner}", cause)

    @contextmanager
    def blamed(self) -> Iterator[None]:
        try:
            yield
        except MistakeError:
            raise
        except FaceupError as error:
            raise self.mistake(error) from error

    def text(self, default: str | None = None, longest: int = LONGEST_PHRASE) -> str:
        if not self.given and default is not None:
            return default
        if isinstance(self.value, bool) or not isinstance(self.value, str | int):
            raise self._wanted("text in quotes")
        text = " ".join(unicodedata.normalize("NFC", str(self._small())).split())
        if not text and default is None:
            raise self.mistake(f"{quote(self.key)} is empty.")
        if len(text) > longest:
            raise self.mistake(f"{quote(text)} is over {longest} characters, which is the limit.")
        if any(unicodedata.category(character) in ("Cc", "Cs") for character in text):
            raise self.mistake(f"{quote(text)} holds a character that can't be shown.")
        return text

    def name(self) -> str:
        return self.text(longest=LONGEST_NAME)

    def number(self, low: int, high: int, default: int | None = None) -> int:
        if not self.given and default is not None:
            return default
        written = str(self._small()).strip().replace("−", "-").removesuffix(".0")
        if not re.fullmatch("[+-]?[0-9]{1,9}", written) or not low <= int(written) <= high:
            raise self._wanted(f"a whole number from {low} to {high}")
        return int(written)

    def choice(self, choices: Sequence[str] | Mapping[str, str], default: str | None = None) -> str:
        """A mapping gives the meaning of each word. True and false are yes and no."""
        if not self.given and default is not None:
            return default
        typed = ("no", "yes")[self.value] if isinstance(self.value, bool) else self.text()
        meanings = choices if isinstance(choices, Mapping) else {word: word for word in choices}
        wanted = _squeezed({"true": "yes", "false": "no"}.get(typed.lower(), typed))
        for word, meaning in meanings.items():
            if wanted in (_squeezed(word), _squeezed(word) + "s"):
                return meaning
        raise self.mistake(unknown(f"{self.key} value", typed, list(meanings)))

    def among(self, names: Names[Item]) -> Item:
        with self.blamed():
            return names.find(self.name())

    def items(self) -> list["Entry"]:
        """Of a list. One value stands for a list of one."""
        if not isinstance(self.value, list):
            return [self] if self.given else []
        self._few()
        return [replace(self, value=v, path=(*self.path, i)) for i, v in enumerate(self.value)]

    def pairs(self) -> list[tuple["Entry", "Entry"]]:
        """The names and values of a table."""
        if not self.given:
            return []
        if not isinstance(self.value, dict):
            raise self._wanted("names with their values, as in { Name = 1 }")
        self._few()
        return [
            (replace(entry, value=key), entry)
            for key, value in self.value.items()
            for entry in [replace(self, value=value, path=(*self.path, key), key=key)]
        ]

    def setting(self, key: str) -> "Entry":
        found = [value for name, value in self.pairs() if _setting(name.value, [key]) == key]
        if len(found) > 1:
            raise found[1].mistake(f"{quote(key)} is given twice.")
        return replace(found[0] if found else replace(self, value=None), key=key)

    def settings(self, *keys: str) -> dict[str, "Entry"]:
        """Every one of `keys`, given or not. Any other is a mistake."""
        for name, _ in self.pairs():
            if _setting(name.value, keys) not in keys:
                error = str(unknown("setting", name.value, keys))
                if self.path and slug(name.value) in ("version", "game", "title", "dice", "star"):
                    error = f"{quote(name.value)} belongs at the top, above the first [heading]."
                raise name.mistake(error)
        return {key: self.setting(key) for key in keys}

    def sheets(self, *keys: str) -> Iterator[tuple[str, dict[str, "Entry"]]]:
        """The name and settings under each [[heading]] of one kind."""
        seen: set[str] = set()
        for item in self.items():
            item = replace(item, owner=self.key)
            if not item.setting("name").given:
                item.settings("name", *keys)  # a misspelt `name` is better told as that
            name = item.setting("name").new_name(seen)
            yield name, replace(item, owner=f"{self.key} {quote(name)}").settings("name", *keys)

    def new_name(self, seen: set[str]) -> str:
        if folded(name := self.name()) in seen:
            raise self.mistake(f"{quote(name)} is given twice. Each needs a name of its own.")
        seen.add(folded(name))
        return name

    def _wanted(self, what: str) -> MistakeError:
        if not self.given:
            return self.mistake(f"{quote(self.key)} is missing. Add it, with {what}.")
        return self.mistake(f"{quote(self.key)} must be {what}, not {quote(str(self._small()))}.")

    def _small(self) -> object:
        """Python refuses to print a huge number, or a list that is nested too deep."""
        if isinstance(self.value, int) and abs(self.value) > 10**LONGEST_PHRASE:
            return "so large a number"
        if isinstance(self.value, list | dict):
            return "[...]" if isinstance(self.value, list) else "{...}"
        return self.value

    def _few(self) -> None:
        if len(self.value) > MOST_ENTRIES:
            raise self.mistake(f"There are over {MOST_ENTRIES} of these, which is the limit.")


def _squeezed(text: str) -> str:
    return slug(text).replace("-", "")


def _setting(written: str, keys: Sequence[str]) -> str:
    word = _SPELLINGS.get(slug(written), slug(written)).replace("-", "_")
    singular = word.removesuffix("s")
    return singular if singular in keys and singular in LISTS else word
