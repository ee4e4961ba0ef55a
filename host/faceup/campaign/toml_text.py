"""A campaign's text: its values, the line of each, and changes to one sheet that keep the rest."""

import re
from collections import Counter
from collections.abc import Callable, MutableMapping
from functools import cached_property
from typing import Any

import tomlkit
from tomlkit.items import InlineTable

from faceup.campaign.names import folded, setting, slug
from faceup.errors import FaceupError
from faceup.toml_reading import Keys, Values, code_lines, parsed, straightened

_HINTS = {
    "Invalid value": 'Text goes in quotes, as in name = "Mara". Numbers, true and false do not.',
    "Cannot": "This is given twice. Is a heading missing, or does it need double [[brackets]]?",
    "Expected ']": "A heading looks like [[character]], with the name on the next line.",
    "": 'Each line is like name = "Mara" or player = false, and a comment begins with #.',
}


class Document:
    def __init__(self, text: str, name: str = "") -> None:
        """`name` is what a message calls the file."""
        self._name, self._lines, self._strict = name, text.split("\n"), straightened(text)

    def values(self) -> dict[str, Any]:
        return parsed("\n".join(self._lines), self._name, _HINTS)

    def top(self) -> dict[str, Any]:
        """The values above the first heading."""
        return Document("\n".join(self._lines[: len(self._sheets[()])]), self._name).values()

    def appended(self, section: str, values: Values) -> str:
        """With one more sheet at its very end, and without that sheet's empty values."""
        given = tomlkit.dumps({key: value for key, value in values.items() if value})
        return "\n".join([*self._lines, self._heading(section), given])

    def line(self, keys: Keys) -> int:
        """Of the value that these lead to, or as near to it as can be found."""
        own, inner = self._place(keys)
        for key in (setting(key) for key in inner if isinstance(key, str)):
            names = (re.split(r'["=,.{\[\]]', self._code[number]) for number in own)
            own = own[next((at for at, each in enumerate(names) if key in map(setting, each)), 0) :]
        return own[0] + 1 if own else 1

    def edited(
        self, keys: Keys, old: Values, new: Values | None, same: Callable[[str], str] | None
    ) -> str:
        """With a sheet changed from `old` to `new`, added if it is not there, or deleted.

        `same` tells which spellings are one setting. Without it, the keys are the user's own names.
        """
        lines, (own, inner) = [f"{line}\n" for line in self._lines], self._place(keys)
        if inner and setting(section := str(keys[0])) in map(setting, self.top()):
            if len(keys) > 1:
                raise FaceupError(f"This file has no [[{section}]] headings, so edit it as text.")
            return self.edited((), {section: old}, {section: new} if new else {}, setting)
        if inner:
            kin = [max(n) for k, n in self._sheets.items() if k[:1] == (setting(section),)]
            own = [max(kin or [max(each) for each in self._sheets.values()]) + 1]
            heading = self._heading(section) if len(keys) > 1 else f"[{section}]"
            lines.insert(own[0], f"\n{heading}\n")
        document = tomlkit.parse(straightened("".join(lines[number] for number in own)))
        table: Any = next(iter(document.values())) if keys else document
        _update(table[0] if isinstance(table, list) else table, old, new or {}, same)
        gap = [own[-1] + 1] if new is None and lines[own[-1] + 1 : own[-1] + 2] == ["\n"] else []
        for number in (*own, *gap):
            lines[number] = ""
        lines[own[0]] = "" if new is None else tomlkit.dumps(document).rstrip("\n") + "\n"
        return "".join(lines).rstrip("\n") + "\n"

    def _heading(self, section: str) -> str:
        """For one more sheet in a section, spelt as the others are."""
        first = self._sheets.get((setting(section), 0))
        return self._code[first[0]].strip() if first else f"[[{section}]]"

    def _place(self, keys: Keys) -> tuple[list[int], Keys]:
        """The lines of the sheet that `keys` lead into, or else of the top, and the keys left."""
        listed = len(keys) > 1 and isinstance(keys[1], int)
        own = keys and self._sheets.get((setting(str(keys[0])), keys[1] if listed else 0))
        return (list(own), keys[2 if listed else 1 :]) if own else (self._sheets[()], keys)

    @cached_property
    def _code(self) -> list[str]:
        return code_lines(self._strict)

    @cached_property
    def _sheets(self) -> dict[Keys, list[int]]:
        """The lines of each. Comments after its last value introduce the next, and are left out."""
        sheets: dict[Keys, list[int]] = {(): []}
        own, start, seen = sheets[()], 0, Counter[str]()
        for number, line in enumerate(self._code):
            if heading := re.match(r"\s*\[([^.]*)(\.?)", line):
                seen[section := setting(heading[1])] += not heading[2]
                before, own = own, sheets.setdefault((section, seen[section] - 1), [])
                start = start if own is before else number
            if line.strip():
                own += range(start, start := number + 1)
        return sheets


def _update(
    table: MutableMapping[str, Any], old: Values, new: Values, same: Callable[[str], str] | None
) -> None:
    for key in [*new, *(key for key in old if key not in new)]:
        if old.get(key) == new.get(key):
            continue
        # A new name may look like an old one, as Zoe does like Zoë.
        word = same or (_name if key in old else str)
        spelt = (each for each in table if word(each) == word(key))
        written = key if key in table else next(spelt, key)
        there = table.get(written)
        if key not in new:
            table.pop(written, None)
        elif not isinstance(new[key], dict):
            table[written] = new[key]
        elif isinstance(there, MutableMapping) and not isinstance(there, InlineTable):
            _update(there, old.get(key, {}), new[key], None)
        else:
            pairs = (tomlkit.dumps({name: value}).strip() for name, value in new[key].items())
            table[written] = tomlkit.value(f"{{ {', '.join(pairs)} }}")


def _name(key: str) -> str:
    return slug(key) or folded(key)
