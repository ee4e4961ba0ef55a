"""TOML as people type it: made strict for the parser, with the line of every value kept."""

import json
import re
import tomllib
from collections import Counter
from collections.abc import Iterator
from typing import Any

from faceup.errors import FaceupError
from faceup.words import quote, tidy

Path = tuple[str | int, ...]  # the keys and indices that lead to a value

# Headings that may be repeated. Each spelling must mean the same list, or a [character.skills]
# would go to the wrong character.
LISTS = ("character", "creature", "weapon", "aptitude", "saved")

# A quote closes text only before punctuation. Elsewhere it is a part of the text, as in O’Brien.
_END = r"(?=[^\S\n]*+(?:[,\]}=.#\n]|\Z))"
_DOUBLE, _SINGLE = '"“”„«»', "'\u2018\u2019\u201a"
_TOKEN = re.compile(
    "|".join(
        (
            r'(?P<strict>#[^\n]*|"""(?s:\\.|.)*?(?:"{3,5}|\Z)' + r"|'''(?s:.)*?(?:'{3,5}|\Z)",
            rf""""(?:\\.|[^"\\\n])*+"{_END}|'[^'\n]*+'{_END})""",
            rf'[{_DOUBLE}](?P<double>(?>“[^"“”\n]*+”|\\.|[^"“”\n])*?)[{_DOUBLE}]{_END}',
            rf"[{_SINGLE}](?P<single>(?:(?![{_SINGLE}] *+[{_SINGLE}]).)*?)[{_SINGLE}]{_END}",
            rf"(?P<unclosed>[{_DOUBLE}{_SINGLE}].*)",
            r"(?P<bare>\w[\w\u0300-\u036f'’/&()+ -]*+)(?P<key>[^\S\n]*+=)?",
            r"(?s:.)",
        )
    )
)
_HEADING = re.compile(r' *\[\[? *"?([A-Za-z]{1,20})"? *(\.[\w" ]{1,40})?\]\]?')
_MOST_DOTS = 8  # the parser's time grows with their square
_SIGNS = {"−": "-", "–": "-", "\ufeff": "", "\u200b": ""}
_TRUTHS = {"true": "true", "yes": "true", "false": "false", "no": "false"}
_HINTS = {
    "Invalid value": 'Text goes in quotes, as in name = "Mara", and a number has only digits.',
    "Cannot overwrite": "This is given twice. Is a heading such as [[character]] missing above?",
    "Cannot declare": "This heading is given twice. Only one like [[character]] may be repeated.",
    "Duplicate inline": "Something is given twice here.",
    "Illegal character": "A closing quote seems to be missing.",
    "Unterminated": "A closing quote seems to be missing.",
    "Unclosed array": "A comma or a closing ] is missing, here or on the line before.",
    "Unclosed inline": "A comma or a closing } is missing. { and } must be on one line.",
    "Invalid initial": "A name is missing here. { and } must be on one line, with no last comma.",
    "Unescaped": "Write a \\ twice.",
    "Expected ']": "A heading looks like [[character]], with the name on the next line.",
}
_OTHERWISE = 'Each line is like name = "Mara" or vision = 2, and a comment begins with #.'


class MistakeError(FaceupError):
    """A mistake in the file, with its place."""

    def __init__(self, place: str, cause: object) -> None:
        super().__init__(f"{place}: {cause}")
        self.place, self.cause = place, cause


class Source:
    def __init__(self, text: str) -> None:
        self._statements = list(_statements(text))
        try:
            strict = "".join(statement for _, statement in self._statements)
            self.table: dict[str, Any] = tomllib.loads(strict)
        except (ValueError, RecursionError) as error:
            found = re.search(r"at line (\d+)", str(error))
            line = int(found[1]) if found else self._first_unreadable()
            hint = next((h for start, h in _HINTS.items() if str(error).startswith(start)), None)
            written = [*text.split("\n"), ""][line - 1].strip()
            raise MistakeError(
                f"line {line}", f"Can't read {quote(written)}. {hint or _OTHERWISE}"
            ) from error

    def line(self, path: Path, text: str = "") -> int:
        """Of the statement that comes nearest to `path`; within it, of `text`."""
        best, line, statement = 0, 1, ""
        for start, written, leads_to in self._paths():
            if len(leads_to) > best and path[: len(leads_to)] == leads_to:
                best, line, statement = len(leads_to), start, written
        return line + statement.count("\n", 0, max(statement.find(f'"{text}"'), 0))

    def _paths(self) -> Iterator[tuple[int, str, Path]]:
        heading: Path = ()
        seen = Counter[Path]()
        for line, statement in self._statements:
            keys = _keys(tomllib.loads(statement))
            if statement.lstrip().startswith("["):
                heading = ()
                for depth, key in enumerate(keys, 1):
                    heading += (key,)
                    seen[heading] += depth == len(keys) and statement.lstrip().startswith("[[")
                    heading += (seen[heading] - 1,) if seen[heading] else ()
                yield line, statement, heading
            elif keys:
                yield line, statement, (*heading, keys[0])
                yield line, statement, (*heading, *keys)

    def _first_unreadable(self) -> int:
        """The parser names no line when it is the end of the file that surprises it."""
        for line, statement in self._statements:
            try:
                tomllib.loads(statement)
            except (ValueError, RecursionError):
                return line
        return self._statements[-1][0]


def _keys(value: object) -> list[str]:
    keys = []
    while isinstance(value, dict) and value:
        key, value = next(iter(value.items()))
        keys.append(key)
    return keys


def _statements(text: str) -> Iterator[tuple[int, str]]:
    """Each heading or `key = value`, with the line that it begins on."""
    line, depth, dots, tokens = 1, 0, 0, []
    for match in _TOKEN.finditer(text + "\n"):
        tokens.append(token := _strict(match))
        depth += (token in ("[", "{")) - (token in ("]", "}"))
        dots = 0 if token in (",", "\n") else dots + (token == ".")
        if dots > _MOST_DOTS:
            raise MistakeError(f"line {line}", "A name with dots in it goes in quotes.")
        if (token == "\n" and depth <= 0) or match.end() > len(text):
            yield line, _with_usual_heading(statement := "".join(tokens))
            line, depth, tokens = line + statement.count("\n"), 0, []


def _strict(match: re.Match[str]) -> str:
    token, bare = match[0], (match["bare"] or "").strip()
    if match["double"] is not None:
        return f'"{match["double"]}"'
    if match["single"] is not None:
        return json.dumps(match["single"], ensure_ascii=False)
    if match["key"]:  # TOML wants quotes around First Aid and Zoë
        return f'"{bare}" ='
    if bare:
        return _TRUTHS.get(bare.lower(), token)
    return " " if token.isspace() and token != "\n" else _SIGNS.get(token, token)


def _with_usual_heading(statement: str) -> str:
    if not (found := _HEADING.match(statement)):
        return statement
    name, rest = found[1].lower(), statement[found.end() :]
    listed = name.removesuffix("s") in LISTS
    name = name.removesuffix("s") if listed else name
    if found[2]:
        return f"[{name}{tidy(found[2], 'heading')}]{rest}"
    return f"[[{name}]]{rest}" if listed else f"[{name}]{rest}"
