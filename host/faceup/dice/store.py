"""The folder of a user's own dice. It is looked at afresh each time, so edits need no restart."""

import re
import shutil
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, count
from pathlib import Path

from faceup.dice import declared
from faceup.dice.declared import Declared
from faceup.dice.faces import STAR, DiceSet
from faceup.dice.standard import dice_sets
from faceup.dice.taught_file import TaughtFile
from faceup.errors import FaceupError, StorageError
from faceup.files import decoded, replace_text
from faceup.words import unknown

RESERVED = ("any", "plain", STAR)  # beside the names of the sets
MEANT_AS_DEFAULT = re.compile(r"default\W*(true|yes|on|[ty1])\b", re.IGNORECASE)
BESIDE = (".taught", ".old")  # the files that go with a declaration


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
        if dice.name == dice.shape and len(special) >= len(self.declared.set.faces):
            return tuple(special)
        replaced = set(self.declared.worths.values())
        return tuple(dict.fromkeys([*special, *(f for f in dice.faces if f not in replaced)]))

    def worth(self, face: str) -> str | None:
        like = self.declared.set
        ten = declared.standard_face("10", like) if face == "0" else None
        return self.declared.worths.get(face) or declared.standard_face(face, like) or ten

    @property
    def of_game(self) -> bool:
        """Whether this is a game's die, taught under its own name."""
        return self.name == self.declared.like and declared.is_game_die(self.declared.set)

    def showing(self, worth: str) -> list[str]:
        """The faces that are worth this."""
        return [face for face in self.faces if self.worth(face) == worth]


class DiceStore:
    def __init__(self, data: Path) -> None:
        self.data, self.folder = data, data / "dice"

    def sets(self) -> dict[str, DiceSet]:
        """Those that one's own dice may be like, by name."""
        return dice_sets(self.data)

    def names(self) -> list[str]:
        return sorted(self._files())

    def own(self, name: str) -> OwnDice:
        path = self._existing(name := declared.word(name, "dice"))
        beside = path.with_suffix(".taught")
        taught = TaughtFile.load(beside) if beside.exists() else None
        return OwnDice(name, declared.load(path, self.sets()), taught)

    def usable(self) -> dict[str, OwnDice]:
        """A set whose file is broken is left out, as it is refused wherever it is named."""
        found = {}
        for name in self.names():
            with suppress(FaceupError):
                found[name] = self.own(name)
        return found

    def path(self, name: str, like: str = "") -> Path:
        """Of the declaration, whether or not there is one yet. A game's die is `like` its name."""
        name = declared.word(name, "dice")
        itself = name == like and declared.is_game_die(self.sets().get(name))
        # A game may have been installed later, so dice that already have such a name keep it.
        if name in (*RESERVED, *self.sets()) and not itself and name not in self._files():
            raise FaceupError(f"'{name}' already names standard dice. Choose another name.")
        return self._files().get(name, self.folder / f"{name}.toml")

    def keep(self, name: str, declaration: Declared, taught: TaughtFile) -> OwnDice:
        """Pictures that this would drop are first copied to where deleted dice go."""
        path = self.path(name, declaration.like)
        if (beside := path.with_suffix(".taught")).exists() and not taught.has_all_of(beside):
            self._copy(path, self._free_among_deleted(path), (path.suffix, *BESIDE))
        replace_text(beside, taught.text())
        self.declare(name, declaration)
        return self.own(name)

    def declare(self, name: str, declaration: Declared) -> None:
        path = self.path(name, declaration.like)
        before = declared.load(path, self.sets()) if path.exists() else None
        if before != declaration:
            earlier = decoded(path.read_bytes()) if before else None
            if earlier:
                replace_text(path.with_suffix(".old"), earlier)
            replace_text(path, declaration.text(earlier))

    def contents(self, name: str) -> dict[Path, bytes]:
        """Of the dice's files, for `put_back`."""
        try:
            return {path: path.read_bytes() for path in self._paths(name) if path.exists()}
        except OSError as error:
            raise StorageError(f"Can't read {error.filename}: {error.strerror}.") from error

    def put_back(self, name: str, contents: Mapping[Path, bytes]) -> None:
        try:
            for path in self._paths(name):
                if path in contents:
                    replace_text(path, contents[path])
                else:
                    path.unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"Can't remove {error.filename}: {error.strerror}.") from error

    def rename(self, name: str, new_name: str) -> None:
        old, new = self._existing(declared.tidied(name)), self.path(new_name)
        if new == old:
            return
        if new.exists():
            raise FaceupError(f"There are dice called {declared.tidied(new_name)} already.")
        self._move(old, new)

    def delete(self, name: str) -> Path:
        """Moves the dice's files to a folder from which they can be put back, and gives that."""
        old = self._existing(declared.tidied(name))
        self._move(old, new := self._free_among_deleted(old))
        return new.parent

    def defaults(self) -> list[str]:
        """At most one for each shape."""
        by_shape: dict[str, str] = {}
        for name, declaration in self._marked_default()[0].items():
            by_shape.setdefault(declaration.shape, name)
        return list(by_shape.values())

    def troubles(self) -> list[str]:
        """Why dice that are marked as the default are not used."""
        broken = self._marked_default()[1]
        return [f"Standard dice stand in for your own. {why}" for why in broken] + self.rivals()

    def rivals(self) -> list[str]:
        """Files may mark two sets of one shape as the default."""
        marked = self._marked_default()[0]
        return [
            f"{first} and {name} are both marked as the default, and {first} is used. "
            "Take default = true out of one of their files."
            for name in marked
            if (first := next(n for n in marked if marked[n].shape == marked[name].shape)) != name
        ]

    def stands_for(self, name: str) -> DiceSet:
        dice = self.own(name)
        worths = {face: dice.worth(face) for face in dice.faces}
        if worthless := [face for face, worth in worths.items() if worth is None]:
            raise FaceupError(
                f"Say what {', '.join(worthless)} is worth: on the page Your dice, "
                f"or under [faces] in {self.path(name)}."
            )
        with_all = replace(dice.declared, worths={f: w for f, w in worths.items() if w})
        return with_all.stands_for

    def _marked_default(self) -> tuple[dict[str, Declared], list[str]]:
        """Those that can be rolled, and what is wrong with the rest, which must not stop play."""
        sound, broken = {}, []
        for name, path in self._files().items():
            with suppress(OSError):
                if path.stat().st_size < declared.LARGEST and MEANT_AS_DEFAULT.search(
                    decoded(path.read_bytes())
                ):
                    try:
                        self.stands_for(name)
                        if (declaration := declared.load(path, self.sets())).default:
                            sound[name] = declaration
                    except FaceupError as error:
                        broken.append(str(error))
        return sound, broken

    def _free_among_deleted(self, path: Path) -> Path:
        """Dice that were deleted earlier under the same name are left as they are."""
        deleted = self.folder / "deleted"
        folders = chain([deleted], (deleted / str(number) for number in count(2)))
        places = (folder / path.name for folder in folders)
        return next(p for p in places if not (p.exists() or p.with_suffix(".taught").exists()))

    def _copy(self, old: Path, new: Path, suffixes: Sequence[str]) -> None:
        try:
            new.parent.mkdir(parents=True, exist_ok=True)
            for suffix in suffixes:
                new.with_suffix(suffix).unlink(missing_ok=True)
                if old.with_suffix(suffix).exists():
                    shutil.copy(old.with_suffix(suffix), new.with_suffix(suffix))
        except OSError as error:
            raise StorageError(f"Can't copy {old}: {error.strerror}.") from error

    def _move(self, old: Path, new: Path) -> None:
        # The declaration moves in one step, with its pictures beside it before and after.
        self._copy(old, new, BESIDE)
        try:
            old.replace(new)
            for suffix in BESIDE:
                old.with_suffix(suffix).unlink(missing_ok=True)
        except OSError as error:
            raise StorageError(f"Can't move {old}: {error.strerror}.") from error

    def _paths(self, name: str) -> list[Path]:
        path = self.path(name, like=name)
        return [path, *map(path.with_suffix, BESIDE)]

    def _existing(self, name: str) -> Path:
        if name not in (files := self._files()):
            raise unknown("set of dice", name, [*self.sets(), *files])
        return files[name]

    def _files(self) -> dict[str, Path]:
        files = {}
        for path in sorted(self.folder.glob("[!.]*.[tT][oO][mM][lL]")):
            files[declared.tidied(path.stem)] = path
        return {name: path for name, path in files.items() if name not in ("d10", "d12", STAR)}
