"""A user's own game: the one that the manual shows."""

import re
from pathlib import Path

MANUAL = (Path(__file__).parents[2] / "docs/symbol-games.md").read_text()
SKIRMISH = re.search(r"```toml\n(.*?)```", MANUAL, re.S)[1]


def declare(data, text=SKIRMISH, name="skirmish"):
    (data / "games").mkdir(parents=True, exist_ok=True)
    path = data / f"games/{name}.toml"
    path.write_bytes(text.encode() if isinstance(text, str) else text)
    return path
