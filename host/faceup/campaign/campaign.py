"""A campaign's file, read and vetted whole. This is a stored format: see docs/campaigns.md."""

import pkgutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from copy import deepcopy
from functools import lru_cache
from typing import Annotated, Any

from pydantic import ValidationError

from faceup.campaign import sheets
from faceup.campaign.checks import Checks, SavedCheck
from faceup.campaign.menu import EVERYONE, Call, Initiative, Likely, Menu
from faceup.campaign.names import Names, folded, slug
from faceup.campaign.plain import Play
from faceup.campaign.rulebook import NamesOnly, Rulebook
from faceup.campaign.sheets import Reading, Sheet, UnableError, WantedError
from faceup.campaign.toml_reader import LISTS, Document, Mistake, Path, setting
from faceup.engine.game import Game
from faceup.engine.notation import OwnDice, parse_check, settings_for, side_of
from faceup.engine.registry import blaming, games, installed
from faceup.errors import FaceupError, MistakesError
from faceup.fight.encounter import Fighter
from faceup.fight.scene import Condition, Scene
from faceup.words import LONGEST_TEXT, either, quote, tidy

MOST_PLAYERS = 40
MOST_TOLD = 50  # mistakes
REPAIRS = 3  # a faulty value goes, then the sheet that needed it, then what named that sheet


class SavedSheet(Sheet, frozen=True):
    name: Annotated[str, sheets.new_name("saved check")]
    check: Annotated[str, sheets.text(LONGEST_TEXT)] = sheets.about(
        hint="Such as 2d6+1. It is easier to build one on the game master's page, and save it there"
    )
    who: sheets.Phrase = sheets.about(hint="With nobody, it is for whoever asks", default="")
    hidden: Annotated[Any, sheets.choice({"no": False, "yes": True, "opponent": "opponent"})] = (
        False
    )


class Campaign(Play):
    """Raises MistakesError with all that is wrong in the text. `name` is what it calls the file."""

    def __init__(self, text: str, name: str, own_dice: OwnDice | None) -> None:
        super().__init__(own_dice)
        file = _File(Document(text), name)
        self.game = file.game()
        self.rules = file.rulebook(self.game)
        self.names = file.names  # of each sort of thing
        self.title = self.rules.title or "Campaign"
        self.settings = _settings(self.game, self.rules)
        with file.blaming(("dice",)):
            settings, self.settings = self.settings, {}
            _try_settings(self.game, settings, own_dice)
            self.settings = settings
        self._saved = dict[bool, Names[SavedCheck]]()
        self._checks = lru_cache(maxsize=6)(self._new_checks)
        whole, public = self._checks(True, ()), self._checks(False, ())
        with file.blaming(("initiative",)):
            if getattr(self.rules, "initiative", "") and isinstance(self.rules, NamesOnly):
                parse_check(self.rules.initiative_of("").check, own_dice)
        with file.blaming(("character", MOST_PLAYERS)):
            if len(whole.players) > MOST_PLAYERS:
                raise FaceupError(
                    f"There are over {MOST_PLAYERS} players, which is the limit. "
                    "The game master's characters take player = false."
                )
        self.saved = list(file.saved_checks(self.rules.saved, whole))
        file.refuse_mistakes()
        shown = [saved for saved in self.saved if _is_public(saved, whole, public)]
        # Public ones get their words first, so that no word betrays a hidden one.
        whole.saved = Names("saved check", sorted(self.saved, key=lambda s: s not in shown))
        public.saved = whole.saved.only(shown)
        self._saved = {True: whole.saved, False: public.saved}

    def checks(self, game_master: bool, fighters: Sequence[Fighter] = ()) -> Checks:
        return self._checks(game_master, tuple(Fighter(f.name, f.sheet) for f in fighters))

    def calls(
        self, check: str, who: str, game_master: bool, scene: Scene | None = None
    ) -> Sequence[Call]:
        scene = scene or Scene()
        return self.checks(game_master, scene.encounter.fighters).during(scene).calls(check, who)

    def menu(self, game_master: bool, fighters: Sequence[Fighter] = ()) -> Menu:
        return self.checks(game_master, fighters).menu

    def spelling(
        self, who: str, game_master: bool = False, fighters: Sequence[Fighter] = ()
    ) -> str:
        return self.checks(game_master, fighters).spelling(who)

    def in_force(self, conditions: Sequence[Condition]) -> Sequence[Condition]:
        return self.rules.in_force(conditions)

    def initiative(self, sheet: str) -> Initiative:
        return self.rules.initiative_of(sheet)

    def likely(self, game_master: bool, scene: Scene) -> Sequence[Likely]:
        return self.checks(game_master, scene.encounter.fighters).during(scene).likely()

    def _new_checks(self, game_master: bool, fighters: tuple[Fighter, ...]) -> Checks:
        checks = Checks(
            self.game, self.title, self.rules, self.settings, self.own_dice, game_master, fighters
        )
        checks.saved = self._saved.get(game_master, checks.saved)
        return checks


class _File:
    """Collects a file's mistakes, and reads on past each as far as it can."""

    def __init__(self, document: Document, name: str) -> None:
        self._document, self._name = document, name
        self._mistakes = list(document.mistakes)
        self._top: list[str] = []
        self.names: dict[str, list[str]] = {}
        self._dropped: list[str] = []  # the names on sheets that were too faulty to keep

    def refuse_mistakes(self) -> None:
        if mistakes := sorted(set(self._mistakes)):
            told = [(each.line, str(each)) for each in mistakes[:MOST_TOLD]]
            raise MistakesError(self._name, told, len(mistakes) - len(told))

    @contextmanager
    def blaming(self, path: Path) -> Iterator[None]:
        try:
            yield
        except (FaceupError, WantedError) as error:
            follows = any(name in slug(str(error)) for name in self._dropped)
            if not follows and not (isinstance(error, UnableError) and self._mistakes):
                self._note(path, str(error))

    def game(self) -> Game:
        titles = {game.title: game for game in games()} | {game.name: game for game in games()}
        with self.blaming(("game",)):
            if not isinstance(given := _inside(self._document.table, "game"), str | int):
                choices = either([f'"{game.title}"' for game in games()])
                raise FaceupError(f"The file must begin with game = {choices}.")
            try:
                return sheets.chosen(given, titles, "game")
            except FaceupError as error:
                raise FaceupError(" ".join([str(error), *installed().troubles])) from error
        self.refuse_mistakes()
        raise AssertionError("A mistake has just been noted.")

    def rulebook(self, game: Game) -> Rulebook:
        with blaming(game.name):
            model: type[Rulebook] = pkgutil.resolve_name(game.sheets) if game.sheets else NamesOnly
        self._top = ["version", "game", "title", *_setting_names(game)]
        self._top += [name for name, f in model.model_fields.items() if f.annotation in (str, bool)]
        table = self._document.table
        for attempt in range(REPAIRS + 1):
            try:
                rules = model.model_validate(table, context=(reading := Reading(self._top)))
                self.names = {
                    sort: [t.name for t in each.values()] for sort, each in reading.names.items()
                }
                return rules
            except ValidationError as error:
                if not attempt:
                    self._note_all((), error)
                table = deepcopy(table)
                for fault in reversed(error.errors()):
                    self._dropped += _drop(table, fault["loc"])
        self.refuse_mistakes()
        raise AssertionError("A mistake has just been noted.")

    def saved_checks(self, tables: Sequence[object], checks: Checks) -> Iterator[SavedCheck]:
        reading = Reading(self._top)
        for index, table in enumerate(tables):
            try:
                sheet = SavedSheet.model_validate(table, context=reading)
            except ValidationError as error:
                self._note_all(("saved", index), error)
                continue
            who = EVERYONE if folded(sheet.who) == EVERYONE else ""
            with self.blaming(("saved", index, "who")):
                who = who or (sheet.who and checks.people.find(sheet.who).name)
            saved = SavedCheck(sheet.name, sheet.check, who, sheet.hidden)
            with self.blaming(("saved", index, "check")):
                if len(checks.tried(saved).check.sides) == 1 and saved.hidden == "opponent":
                    cause = "This check has no opponent to hide. Use hidden = true."
                    self._note(("saved", index, "hidden"), cause)
            yield saved

    def _note_all(self, under: Path, error: ValidationError) -> None:
        for fault in error.errors():
            path = (*under, *(key for key in fault["loc"] if key != "[key]"))
            cause, value = fault.get("ctx", {}).get("error", fault["msg"]), fault["input"]
            if fault["type"] == "extra_forbidden":
                cause = value
            elif isinstance(cause, WantedError):
                key = next((key for key in reversed(path) if isinstance(key, str)), "")
                cause = sheets.why_wanted(key, cause, value)
            self._note(path, str(cause), value)

    def _note(self, path: Path, cause: str, value: object = None) -> None:
        line, owner = self._document.line(path, value), ""
        if len(path) > 1 and path[0] in LISTS:
            name = _inside(self._document.table, *path[:2], "name")
            owner = f"{path[0]} {quote(name)}" if isinstance(name, str) else str(path[0])
        if line not in self._document.guessed:
            self._mistakes.append(Mistake(line, cause, owner))


def _place(inside: object, key: str | int) -> Any:
    """The key or index that a model's `key` has in the file, if it is there."""
    if isinstance(inside, list) and isinstance(key, int):
        return key if key < len(inside) else None
    if isinstance(inside, dict) and isinstance(key, str):
        return (
            key if key in inside else next((k for k in inside if setting(k) == setting(key)), None)
        )
    return None


def _inside(value: Any, *path: str | int) -> object:
    for key in path:
        value = None if (place := _place(value, key)) is None else value[place]
    return value


def _drop(table: dict[str, Any], path: Path) -> list[str]:
    """Removes the value that is nearest to `path`, and gives the name on it, if it was a sheet."""
    for depth in range(len(path), 0, -1):
        parent: Any = _inside(table, *path[: depth - 1])
        if (place := _place(parent, path[depth - 1])) is not None:
            name = _inside(parent.pop(place), "name")
            return [slug(name)] if isinstance(name, str) else []
    return []


def _setting_names(game: Game) -> list[str]:
    declared = (field.name for kind in game.kinds for field in kind.fields if field.setting)
    return list(dict.fromkeys(["dice", *declared]))


def _settings(game: Game, rules: Rulebook) -> dict[str, str]:
    """The values that hold for each check of this game that leaves them out."""
    values = {name: getattr(rules, name, "") for name in _setting_names(game)}
    return {name: tidy(value, name).replace(" ", "-") for name, value in values.items() if value}


def _try_settings(game: Game, settings: dict[str, str], own_dice: OwnDice | None) -> None:
    kind = game.kinds[0]
    needed = {field.name: field.start for field in kind.fields if field.default is None}
    if game.notation and settings:
        raise FaceupError("For dice of any shape, put default = true in your own dice's file.")
    side_of(game, kind, needed | settings_for(kind, settings), own=own_dice)


def _is_public(saved: SavedCheck, whole: Checks, public: Checks) -> bool:
    """Not if it is hidden, or needs anything that only the game master knows."""
    secret = set(whole.people.names) - set(public.people.names)
    if not saved.hidden and saved.who not in secret:
        with suppress(FaceupError):
            return public.tried(saved) == whole.tried(saved)
    return False
