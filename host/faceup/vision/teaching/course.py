"""Takes a user through a game's kinds of dice, or through one set of their own, and undoes taps."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count
from pathlib import Path

from faceup.dice import declared
from faceup.dice.declared import Declared
from faceup.dice.faces import STAR, DieType
from faceup.dice.store import DiceStore, OwnDice
from faceup.engine.game import Game
from faceup.engine.registry import games
from faceup.errors import FaceupError, OutOfDateError
from faceup.vision.teaching.dice_colours import DiceColours
from faceup.vision.teaching.face_pictures import FacePicture
from faceup.vision.teaching.lesson import Lesson, Report
from faceup.vision.teaching.sorting import Sorting

MOST_STEPS = 50  # that can be undone


@dataclass
class Step:
    """A tap, with all that is needed to take it back."""

    label: str
    sorting: Sorting  # as it was before
    reports: dict[str, Report]
    throws: list[Sequence[FacePicture]] = field(default_factory=list)  # of its dice, since then
    files: tuple[dict[Path, bytes], dict[Path, bytes]] | None = None  # before and after its saving


class Course:
    def __init__(self, store: DiceStore, game: Game | None, sorting: Sorting | None) -> None:
        self._store, self.game, self.sorting = store, game, sorting  # None once it is over
        self.reports: dict[str, Report] = {}  # of the dice that it has saved, by name
        self._steps: list[Step] = []

    @classmethod
    def of_game(cls, store: DiceStore, name: str, kind: str = "") -> "Course":
        """It begins with that kind of die, or else with the first that is still to be taught."""
        course = cls(store, game := teachable_game(store, name), None)
        first = course._untaught(kinds_of(game)) or kinds_of(game)[0]
        course.sorting = course._sorting_for(kind or first.set.name)
        return course

    @classmethod
    def of_own_dice(cls, store: DiceStore, name: str, like: str) -> "Course":
        """Dice that have this name already are added to. New ones need no name."""
        if name and store.path(name).exists():
            lesson = Lesson.adding_to(store, name)
        else:
            declaration = declared.from_table({"like": like}, store.sets())
            names = chain([f"my-{like}"], (f"my-{like}-{number}" for number in count(2)))
            name = name or next(each for each in names if each not in store.names())
            lesson = Lesson(store, name, declaration)
        return cls(store, None, Sorting(lesson, _colours(lesson, [])))

    @property
    def kind(self) -> DieType | None:
        """The game's die that is being taught."""
        name = self.sorting and self.sorting.lesson.name
        return next((die for die in self._kinds if die.set.name == name), None)

    @property
    def last_step(self) -> str | None:
        return self._steps[-1].label if self._steps else None

    @property
    def now(self) -> Sorting:
        if self.sorting is None:
            raise OutOfDateError("That lesson is over.")
        return self.sorting

    def label(self, face: str) -> str:
        """Of a face of the dice that are being taught."""
        return face_label(face, self.now.lesson.worth(face), self.kind)

    def add(self, pictures: Sequence[FacePicture]) -> int:
        """Takes the pictures of one throw. Gives how many were kept out for their colour."""
        sorting, before = self.now, self._step("the last throw")
        kept_out = sorting.add(pictures)
        if self._steps and self._steps[-1].sorting.lesson.name == sorting.lesson.name:
            self._steps[-1].throws.append(pictures)
        elif sorting.complete and not sorting.began_complete:
            self._steps.append(before)
        self._save_if_complete()
        return kept_out

    def tap(self, label: str, change: Callable[[Sorting], object]) -> None:
        """`label` names the change, for the button that undoes it."""
        step = self._step(label)
        change(self.now)
        self._steps = [*self._steps, step][-MOST_STEPS:]
        self._save_if_complete()

    def save(self) -> None:
        self._steps.append(self._step("Save"))
        try:
            self._save()
        except FaceupError:
            self._steps.pop()
            raise

    def leave(self, label: str, to: str | None) -> None:
        """Goes on without saving: to the kind that is named, to the next (""), or to the end."""
        step = self._step(label)
        self.sorting = None if to is None else self._sorting_for(to) if to else self._next()
        self._steps.append(step)

    def undo(self) -> None:
        """The dice that were thrown since are kept, unless they were of a later kind."""
        if not self._steps:
            raise OutOfDateError("There is nothing to undo.")
        step = self._steps[-1]
        if step.files:
            name, (before, after) = step.sorting.lesson.name, step.files
            if self._store.contents(name) != after:
                raise OutOfDateError(f"{name} have been changed since, so this can't be undone.")
            self._store.put_back(name, before)
        self._steps.pop()
        self.sorting, self.reports = step.sorting, step.reports
        self.sorting.settle()
        for pictures in step.throws:
            self.sorting.add(pictures)
        if self._steps and self._steps[-1].sorting.lesson.name == step.sorting.lesson.name:
            self._steps[-1].throws += step.throws

    def _step(self, label: str) -> Step:
        return Step(label, self.now.copy(), dict(self.reports))

    def _save_if_complete(self) -> None:
        if self.now.complete and not self.now.began_complete:
            self._save()

    def _save(self) -> None:
        name = self.now.lesson.name
        before = self._store.contents(name)
        self.reports[name] = self.now.save(self.label)
        self._steps[-1].files = before, self._store.contents(name)
        self.sorting = self._next()

    @property
    def _kinds(self) -> list[DieType]:
        return kinds_of(self.game) if self.game else []

    def _next(self) -> Sorting | None:
        later = self._kinds[self._kinds.index(self.kind) + 1 :] if self.kind else []
        for die in later:
            with suppress(FaceupError):  # its trouble is told in the list of dice
                if self._untaught([die]):
                    return self._sorting_for(die.set.name)
        return None

    def _untaught(self, kinds: Sequence[DieType]) -> DieType | None:
        return next((die for die in kinds if not is_taught(taught_as(self._store, die))), None)

    def _sorting_for(self, name: str) -> Sorting:
        die = next((each for each in self._kinds if each.set.name == name), None)
        if die is None:
            raise FaceupError("This game has no such die.")
        if name not in self._store.names():
            lesson = Lesson(self._store, name, Declared.of(die.set))
        elif not (lesson := Lesson.adding_to(self._store, name)).of_game:
            raise FaceupError(f"You have dice of your own called {name}. Rename them first.")
        others = [each for each in self._kinds if each.shape == die.shape and each != die]
        return Sorting(lesson, _colours(lesson, [taught_as(self._store, each) for each in others]))


def face_label(face: str, worth: str | None, die: DieType | None) -> str:
    """`die` is the game's, if it is one."""
    if die and worth in die.faces:
        return die.face(worth).label
    number = "star" if worth == STAR else worth
    return f"{face} ({number})" if worth and worth != face else number or face


def kinds_of(game: Game) -> list[DieType]:
    """Those of its dice that are taught under their own names."""
    return list({die.set: die for die in game.dice if declared.is_game_die(die.set)}.values())


def teachable_games(store: DiceStore) -> list[Game]:
    """A notation's dice, as Fate dice are, are taught with the game that they come from."""
    return [game for game in games(store.data) if kinds_of(game) and not game.notation]


def teachable_game(store: DiceStore, name: str) -> Game:
    for game in teachable_games(store):
        if game.name == name:
            return game
    raise FaceupError(f"No game called '{name}' has dice to teach.")


def taught_as(store: DiceStore, die: DieType) -> OwnDice | None:
    """What has been taught of a game's die, if that can be read."""
    with suppress(FaceupError):
        if die.set.name in store.names() and (dice := store.own(die.set.name)).of_game:
            return dice
    return None


def is_taught(dice: OwnDice | None) -> bool:
    """Whether each symbol has a picture, or else plain dice of a known colour stand in."""
    if not dice or not dice.taught:
        return False
    symbols = {f for f in dice.faces if not declared.is_numeral(f, dice.declared.shape)}
    return not dice.taught.views or symbols <= dice.taught.pictured


def _colours(lesson: Lesson, others: Sequence[OwnDice | None]) -> DiceColours:
    def of(sets: Sequence[OwnDice | None]) -> tuple[tuple[float, ...], ...]:
        return tuple(dice.taught.colour for dice in sets if dice and dice.taught)

    return DiceColours(accepted=of([lesson.began_with]), of_others=of(others))
