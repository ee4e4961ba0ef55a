"""The fonts that dice are lettered in. Run as a program, it names their Debian packages."""

import re
import subprocess
import sys
import tomllib
import unicodedata
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from faceup.arrays import Array, Random
from faceup.simulator.glyphs import Symbol

PARTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text())
# Hairline weights can't be engraved, and the rest hold no plain digits.
UNFIT = re.compile(r"thin|hair|(extra|ultra)-?light|math|D050|Symbols|Initials|_[IK]\.|ding", re.I)
# Icons that a player would take for a star or a numeral are neither refused nor read.
LOOKALIKES = re.compile(
    r"star|asterisk|sun|snow|numeric|number|certificate|decagram|octagram|hexagram|dice|alpha"
    r"|circle|flare|creation|roman|counter|brightness|format|math|info|exclam|minus|multiplic"
    r"|game die|keycap|input symbol|hundred|isaz"
)


@dataclass(frozen=True, eq=False)
class Fonts:
    families: tuple[tuple[str, ...], ...]
    symbols: tuple[Symbol, ...]

    @cached_property
    def numbers(self) -> dict[Symbol, int]:
        """Each symbol's place in the list."""
        return {symbol: number for number, symbol in enumerate(self.symbols)}

    def any(self, rng: Random) -> str:
        """A font file. A large family counts for a little more than a small one."""
        files, shares = self._shares
        return files[min(int(np.searchsorted(shares, rng.random())), len(files) - 1)]

    @cached_property
    def _shares(self) -> tuple[list[str], Array]:
        weights = []
        for family in self.families:
            each = np.array([0.25 if re.search("ital|obli", f, re.I) else 1 for f in family])
            weights += list(each / each.sum() * len(family) ** 0.4)
        files = [file for family in self.families for file in family]
        return files, np.cumsum(weights) / sum(weights)


def packages(part: str) -> list[str]:
    names = PARTS[part]["numerals"].split() + [entry[0] for entry in PARTS[part]["symbols"]]
    return [f"fonts-{name}" for name in names]


@cache
def fonts(part: str) -> Fonts:
    families = [
        tuple(file for file in _files(name) if not UNFIT.search(Path(file).name))
        for name in PARTS[part]["numerals"].split()
    ]
    symbols = [symbol for entry in PARTS[part]["symbols"] for symbol in _symbols(*entry)]
    return Fonts(tuple(families), tuple(symbols))


def _symbols(package: str, file: str, ranges: str) -> list[Symbol]:
    from fontTools.ttLib import TTFont

    font = next(each for each in _files(package) if file in Path(each).name)
    spans = [[int(end, 16) for end in each.split("-")] for each in ranges.split()]
    return [
        Symbol(font, chr(code))
        for code, name in sorted(TTFont(font).getBestCmap().items())
        if any(low <= code <= high for low, high in spans)
        and not LOOKALIKES.search(unicodedata.name(chr(code), name).lower())
    ]


def _files(name: str) -> list[str]:
    package = f"fonts-{name}"
    listing = subprocess.run(["dpkg", "-L", package], capture_output=True, text=True, check=False)
    if listing.returncode:
        sys.exit(f"The font package {package} is missing. `make fonts` installs it.")
    return sorted(line for line in listing.stdout.splitlines() if line.endswith((".ttf", ".otf")))


if __name__ == "__main__":
    print(*{name for part in sys.argv[1:] for name in packages(part)})
