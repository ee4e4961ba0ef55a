"""The folder of a user's own dice. It is looked at afresh each time, so edits need no restart."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from faceup.dice import declared
from faceup.dice.declared import Declared
from faceup.dice.standard import DICE_SETS, STAR, DiceSet
from faceup.dice.taught_file import TaughtFile
from faceup.errors import FaceupError
from faceup.files import decoded, replace_text
from faceup.words import unknown

RESERVED = (*DICE_SETS, "plain", STAR)
MEANT_AS_DEFAULT = re.compile(r"default\W*(true|yes)", re.IGNORECASE)
COLOURS_APART = 25  # in CIELAB, with lightness halved


@dataclass(frozen=True)
class OwnDice:
    name: str
    declared: Declared
    taught: TaughtFile | None

    @property
    def faces(self) -> tuple[str, ...]:
        """What the dice may show: the declared and taught faces, and the numerals they leave."""
        special = [*self.declared.worths, *(self.taught.faces if self.taught else ())]
        special = list(dict.fromkeys(special))
        dice = self.declared.stands_for
        if len(special) >= int(dice.shape[1:]) and dice.name == dice.shape:
            return tuple(special)
        replaced = set(self.declared.worths.values())
        return tuple(dict.fromkeys([*special, *(f for f in dice.faces if f not in replaced)]))

    def worth(self, face: str) -> str | None:
        plain = {"star": STAR, "0": "10"}.get(face, face)
        standard = plain if plain in (*DICE_SETS[self.declared.like].faces, STAR) else None
        return self.declared.worths.get(face, standard)


class DiceStore:
    def __init__(self, data: Path) -> None:
        self.folder = data / "dice"

    def names(self) -> list[str]:
        return sorted(self._files())

    def own(self, name: str) -> OwnDice:
        files, name = self._files(), declared.word(name, "dice")
        if name not in files:
            raise unknown("set of dice", name, [*DICE_SETS, *files])
        path = files[name].with_suffix(".taught")
        taught = TaughtFile.load(path) if path.exists() else None
        return OwnDice(name, declared.load(files[name]), taught)

    def path(self, name: str) -> Path:
        """Of the declaration, whether or not there is one yet."""
        name = declared.word(name, "dice")
        if name in RESERVED:
            raise FaceupError(f"'{name}' already names standard dice. Choose another name.")
        return self._files().get(name, self.folder / f"{name}.toml")

    def keep(self, name: str, declaration: Declared, taught: TaughtFile) -> OwnDice:
        """A declaration that says the same already is left as its writer made it."""
        path = self.path(name)
        unchanged = path.exists() and declared.load(path) == declaration
        if path.exists() and not unchanged:
            replace_text(path.with_suffix(".old"), decoded(path.read_bytes()))
        replace_text(path.with_suffix(".taught"), taught.text())
        if not unchanged:
            replace_text(path, declaration.text())
        return self.own(name)

    def defaults(self) -> list[str]:
        return [name for name, trouble in self._defaults().items() if not trouble]

    def troubles(self) -> list[str]:
        troubles = filter(None, self._defaults().values())
        return [f"Standard dice stand in for your own. {trouble}" for trouble in troubles]

    def stands_for(self, name: str) -> DiceSet:
        dice = self.own(name)
        worths = {face: dice.worth(face) for face in dice.faces}
        if worthless := [face for face, worth in worths.items() if worth is None]:
            raise FaceupError(
                f"Say what {', '.join(worthless)} is worth, under [faces] in {self.path(name)}."
            )
        with_all = Declared(dice.declared.like, {f: w for f, w in worths.items() if w})
        return with_all.stands_for

    def told_apart(self, first: str, second: str) -> bool:
        a, b = (self.own(name).taught if name else None for name in (first, second))
        return bool(a and b and math.dist(a.colour, b.colour) > COLOURS_APART)

    def _defaults(self) -> dict[str, str]:
        """What is wrong with each, if anything. A broken file must not stop play."""
        found: dict[str, str] = {}
        for name, path in self._files().items():
            with suppress(OSError):
                if path.stat().st_size < declared.LARGEST and MEANT_AS_DEFAULT.search(
                    decoded(path.read_bytes())
                ):
                    try:
                        self.stands_for(name)
                        found |= {name: ""} if self.own(name).declared.default else {}
                    except FaceupError as error:
                        found[name] = str(error)
        return found

    def _files(self) -> dict[str, Path]:
        files = {}
        for path in sorted(self.folder.glob("[!.]*.[tT][oO][mM][lL]")):
            files[declared.tidied(path.stem)] = path
        return {name: path for name, path in files.items() if name not in RESERVED}
