"""Reads TOML as people save it, and finds the line of a mistake."""

import json
import re
import tomllib
from bisect import bisect_left
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from faceup.errors import MistakesError
from faceup.words import quote

Keys = tuple[str | int, ...]  # that lead to a value
Values = Mapping[str, Any]

# A quote closes text only before punctuation. Elsewhere it is a part of the text, as in O’Brien.
_END = r"(?=[^\S\n]*+(?:[,\]}=.#\n]|\Z))"
_DOUBLE, _SINGLE = '"“”„«»', "'\u2018\u2019\u201a"
TEXT_OR_COMMENT = (
    r'#[^\n]*|"""(?s:\\.|.)*?"{3,5}'
    rf"""|'''(?s:.)*?'{{3,5}}|"(?:\\.|[^"\\\n])*+"{_END}|(?<!\w)'[^'\n]*+'{_END}"""
)
_TYPESET = re.compile(
    rf"(?P<plain>{TEXT_OR_COMMENT})"
    rf'|[{_DOUBLE}](?P<double>(?>“[^"“”\n]*+”|\\.|[^"“”\n])*?)[{_DOUBLE}]{_END}'
    rf"|(?<!\w)[{_SINGLE}](?P<single>(?:(?![{_SINGLE}] *+[{_SINGLE}]).)*?)[{_SINGLE}]{_END}"
    r"|(?P<space>[^\S \t\n])|(?P<minus>[−–])|[\ufeff\u200b]"
)
# By the start of tomllib's message. The hints of each sort of file end with one for any other.
_HINTS = {
    "Illegal char": "A closing quote is missing.",
    "Unterminated": "A closing quote is missing.",
    "Duplicate": "Something is given twice here.",
    "Unclosed": "A comma or a closing bracket is missing, here or on the line before.",
    "Invalid initial": "A name is missing here. { and } must be on one line, with no last comma.",
    "Unescaped": "Write a \\ twice.",
    "Expected '='": 'An = is missing, or else a name needs quotes, as in "Two words" = 2.',
}


def straightened(text: str) -> str:
    """Without a word processor's quotes, dashes and spaces, except in text and comments."""

    def plain(found: re.Match[str]) -> str:
        if found["double"] is not None:
            return f'"{found["double"]}"'
        if found["single"] is not None:
            return json.dumps(found["single"], ensure_ascii=False)
        return found["plain"] or (" " if found["space"] else "-" if found["minus"] else "")

    return _TYPESET.sub(plain, text)


def parsed(text: str, name: str, own_hints: Mapping[str, str]) -> dict[str, Any]:
    """`name` is what a message calls the file. `own_hints` have examples from its sort of file."""
    strict, hints = straightened(text), {**_HINTS, **own_hints}
    bare = _bare(strict)
    if dots := re.search(r"(?:\.[^.,\n]*+){20}", bare):  # tomllib's time grows with the square
        line, hint = bare.count("\n", 0, dots.start()) + 1, "A name with dots goes in quotes."
    else:
        try:
            return tomllib.loads(strict)
        except (ValueError, RecursionError) as error:
            found = re.search(r"at line (\d+)", str(error))
            line = int(found[1]) if found else bare.split('"""')[0].rstrip().count("\n") + 1
            hint = next(hints[start] for start in hints if str(error).startswith(start))
    written = quote(text.split("\n")[line - 1].strip())
    raise MistakesError(name, [(line, f"line {line}: Can't read {written}. {hint}")])


def code_lines(strict: str) -> list[str]:
    """The lines without their comments. None inside a long text looks like a heading."""

    def code(found: re.Match[str]) -> str:
        return "" if found[0].startswith("#") else found[0].replace("\n", '\n"')

    return re.sub(TEXT_OR_COMMENT, code, strict).split("\n")


def line_of(text: str, keys: Keys) -> int:
    """In valid TOML, of the value that these lead to, or else of the nearest table round it."""
    strict = straightened(text)
    lines = strict.split("\n")
    bare = _bare(strict, "[{}]").split("\n")  # so that a long text is open until it ends
    depths = accumulate(
        len(re.findall(r"[\[{]", each)) - len(re.findall(r"[\]}]", each)) for each in bare
    )
    ends = [number for number, depth in enumerate(depths, 1) if not depth]  # of each statement

    def followed(end: int) -> tuple[int, Any]:
        """How many of the keys lead somewhere in the lines so far, and to what."""
        value: Any = tomllib.loads("\n".join(lines[:end]))
        for depth, key in enumerate(keys):
            try:
                value = value[key]
            except (LookupError, TypeError):
                return depth, value
        return len(keys), value

    depth, value = followed(len(lines))
    at = bisect_left(ends, depth, key=lambda end: followed(end)[0])
    own, code = range(ends[at - 1] if at else 0, ends[at]), code_lines(strict)
    return next((n for n in own if isinstance(value, str) and f'"{value}"' in code[n]), own[0]) + 1


def _bare(strict: str, around: str = "{}") -> str:
    """Without text and comments, but for their line ends."""
    return re.sub(TEXT_OR_COMMENT, lambda found: around.format("\n" * found[0].count("\n")), strict)
