"""A campaign's file, read and vetted whole. This is a stored format: see docs/campaigns.md."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress

from faceup.campaign.blue_planet import BluePlanet
from faceup.campaign.defaults import Defaults
from faceup.campaign.entries import Entry
from faceup.campaign.names import EVERYONE, Names, folded
from faceup.campaign.rulebook import Rulebook
from faceup.campaign.source import MistakeError, Source
from faceup.campaign.spaceship import Spaceship
from faceup.campaign.view import SavedCheck, View
from faceup.engine import OwnSets, parse_own
from faceup.errors import FaceupError
from faceup.table.calls import Call, Hidden, Menu
from faceup.words import LONGEST_TEXT, tidy

VERSION = 1
LARGEST = 500_000  # bytes
MOST_PLAYERS = 40
RULEBOOKS: tuple[type[Rulebook], ...] = (BluePlanet, Spaceship)
HIDDEN: dict[str, Hidden] = {"no": False, "yes": True, "opponent": "opponent"}


class Campaign:
    def __init__(self, text: str, dice: OwnSets) -> None:
        source = Source(text)
        file = Entry(source.table, source)
        file.setting("version").number(1, VERSION, VERSION)
        rulebook = _rulebook(file.setting("game"))
        top = file.settings("version", "game", "title", "dice", "star", *rulebook.sections, "saved")
        self.rules = rulebook(top)
        self.title = top["title"].text("") or "Campaign"
        self.defaults = _defaults(top, self.rules, dice)
        self._views = {gm: View(self.title, self.rules, self.defaults, gm) for gm in (True, False)}
        whole, public = self._views[True], self._views[False]
        if len(whole.players) > MOST_PLAYERS:
            raise top["character"].mistake(
                f"There are over {MOST_PLAYERS} players, which is the limit. "
                "The game master's characters take player = false."
            )
        sheets = top["saved"].sheets("check", "who", "hidden")
        self.saved = [_saved(name, sheet, whole, dice) for name, sheet in sheets]
        shown = [saved for saved in self.saved if _is_public(saved, whole, public)]
        # Public ones get their words first, so that no word betrays a hidden one.
        whole.saved = Names("saved check", sorted(self.saved, key=lambda s: s not in shown))
        public.saved = whole.saved.only(shown)
        self._menus = {gm: view.menu() for gm, view in self._views.items()}

    def calls(self, check: str, who: str, game_master: bool) -> Sequence[Call]:
        return self._views[game_master].calls(check, who)

    def menu(self, game_master: bool) -> Menu:
        return self._menus[game_master]


def read(text: str, name: str, dice: OwnSets) -> Campaign:
    """`name` is what a message calls the file."""
    refuse_larger(len(text.encode(errors="replace")), name)
    refuse_newer(text, name)
    try:
        return Campaign(text, dice)
    except MistakeError as error:
        raise MistakeError(f"In {name}, {error.place}", error.cause) from error


def refuse_larger(size: int, name: str) -> None:
    if size > LARGEST:
        raise FaceupError(f"{name} is over {LARGEST // 1000} kB, which is the limit.")


def refuse_newer(text: str, name: str) -> None:
    """Told from the text, as this faceup may not be able to parse the rest of it."""
    found = re.search(r"(?im)^[^\w#\n]{0,40}version\W{1,40}?([0-9]{1,9})", text)
    if found and int(found[1]) > VERSION and not re.search(r"(?m)^ *\[", text[: found.start()]):
        raise FaceupError(
            f"{name} has version {found[1]}, and this faceup reads version {VERSION}. "
            "A newer faceup is needed; the file is left as it is."
        )


def _rulebook(game: Entry) -> type[Rulebook]:
    if not game.given:
        raise game.mistake('The file must begin with game = "Blue Planet" or "Spaceship 47".')
    names = {rulebook.game.title: rulebook.game.name for rulebook in RULEBOOKS}
    name = game.choice(names | {"Synergy": BluePlanet.game.name})
    return next(rulebook for rulebook in RULEBOOKS if rulebook.game.name == name)


def _defaults(top: Mapping[str, Entry], rules: Rulebook, dice: OwnSets) -> Defaults:
    values = {
        "dice": tidy(top["dice"].text(""), "name").replace(" ", "-"),
        "star": top["star"].choice(("auto", "yes", "no"), ""),
    }
    if values["star"] and rules.game is not Spaceship.game:
        raise top["star"].mistake(f"{rules.game.title} has no star die. Remove this line.")
    defaults = Defaults(rules.game, {name: value for name, value in values.items() if value})
    kind = rules.game.kinds[0]
    needed = [f"{field.name}={field.start}" for field in kind.fields if field.default is None]
    with top["dice"].blamed():
        parse_own(defaults.applied(" ".join([rules.game.name, kind.name, *needed])), dice)
    return defaults


def _saved(name: str, sheet: Mapping[str, Entry], view: View, dice: OwnSets) -> SavedCheck:
    check, who = sheet["check"].text(longest=LONGEST_TEXT), sheet["who"].text("")
    if who:
        who = EVERYONE if folded(who) == EVERYONE else sheet["who"].among(view.people).name
    saved = SavedCheck(name, check, who, HIDDEN[sheet["hidden"].choice(list(HIDDEN), "no")])
    with sheet["check"].blamed():
        sides = len(parse_own(view.tried(saved).check, dice).rules.sides)
    if saved.hidden == "opponent" and sides == 1:
        raise sheet["hidden"].mistake("This check has no opponent to hide. Use hidden = true.")
    return saved


def _is_public(saved: SavedCheck, whole: View, public: View) -> bool:
    """Not if it is hidden, or needs anything that only the game master knows."""
    secret = set(whole.people.names) - set(public.people.names)
    if not saved.hidden and saved.who not in secret:
        with suppress(FaceupError):
            return public.tried(saved) == whole.tried(saved)
    return False
