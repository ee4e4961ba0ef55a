"""Makes TOML of the looser text that releases up to 0.2.0 read, line for line."""

import re
from contextlib import suppress
from functools import lru_cache

from faceup.campaign.campaign import game_of, rulebook_of
from faceup.campaign.names import setting
from faceup.campaign.sheets import listed_sheet
from faceup.campaign.toml_text import Document
from faceup.errors import FaceupError
from faceup.toml_reading import TEXT_OR_COMMENT, straightened

_HEADING = (
    r'(?P<indent>^[ \t]*)\[\[?[ \t"]*(?P<section>[A-Za-z]+)[ \t"]*(?P<inner>\.[\w" \t]+)?\]\]?'
)
_BARE = r"(?P<bare>\w[\w\u0300-\u036f'’/&()+ -]*+)(?P<key>(?=\s*=))?"
_TRUTHS = {"true": "true", "yes": "true", "false": "false", "no": "false"}


@lru_cache(maxsize=4)
def converted(text: str) -> str:
    """With bare names in quotes, Yes and No as true and false, and each heading spelt one way."""
    lists: list[str] = ["saved"]

    def word(found: re.Match[str]) -> str:
        bare = (found["bare"] or "").rstrip()
        if found["key"] is None:
            return _TRUTHS.get(bare.lower(), bare) + found[0][len(bare) :]
        return found[0] if re.fullmatch("[A-Za-z0-9_-]+", bare) else f'"{bare}" '

    def heading(found: re.Match[str]) -> str:
        if not (section := (found["section"] or "").lower()):
            return found[0]
        listed = next((each for each in lists if setting(each) == setting(section)), "")
        inner = (found["inner"] or "").lower()
        words = f"[{listed}]" if listed and not inner else f"{listed or section}{inner}"
        return f"{found['indent']}[{words}]"

    new = re.sub(f"{TEXT_OR_COMMENT}|{_BARE}", word, old := straightened(text))
    with suppress(FaceupError):  # whoever reads the result is told of the mistake
        fields = rulebook_of(game_of(Document(new).top())).model_fields
        lists += [key for key, field in fields.items() if listed_sheet(field)]
        new = re.sub(f"(?m){TEXT_OR_COMMENT}|{_HEADING}", heading, new)
    return text if new == old else new
