"""The box's menu: all that can be asked for as a tree of rows, and what a pick from it means."""

import logging
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice

from faceup.box import lettering
from faceup.box.documents import Document
from faceup.campaign.menu import Menu, Saved
from faceup.engine.game import WHO, Field, Game, Kind
from faceup.errors import FaceupError
from faceup.fight.scene import EVERYONE

MOST_PARTS = 150  # which a Pico's heap holds with room to spare
LONGEST_LIST = 1000  # where cutting begins, for a menu with more parts

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Option:
    text: str
    words: str = ""  # what it adds to the check
    who: str = ""
    rows: tuple["Row", ...] = ()  # what choosing it brings in


@dataclass(frozen=True)
class Row:
    title: str
    options: tuple[Option, ...]
    start: int = 0
    role: str = ""
    follows: str = ""  # the title of an earlier row, whose change puts this one back to its start


def rows_of(menu: Menu) -> tuple[Row, ...]:
    top = Row("Game", tuple(_game(game, menu) for game in menu.offered))
    if menu.saved or menu.people:  # a box adds the likely checks to this row
        top = Row("Saved", (Option("none", rows=(top,)), *map(_saved, menu.saved)), role="saved")
    if not menu.people:
        return (top,)
    people = [Option(name, who=name) for name in menu.people]
    group = [Option(EVERYONE, who=EVERYONE)] if menu.players else []
    return Row("Who", (*people, *group, Option("no name")), role="player"), top


def _saved(saved: Saved) -> Option:
    named = saved.who and saved.who.casefold() not in saved.title.casefold()
    return Option(f"{saved.who}: {saved.title}" if named else saved.title, saved.check, saved.who)


def _game(game: Game, menu: Menu) -> Option:
    if len(game.kinds) == 1 and not game.opposed:  # there is no kind of check to choose
        (kind,) = game.kinds
        return replace(_kind(kind, f"{game.name} {kind.name}"), text=game.title)
    rows = [Row("Check", tuple(_kind(kind, kind.name) for kind in game.kinds))]
    if game.opposed:
        opponent = (_opponent(menu),) if game is menu.by_name and menu.words else ()
        rivals = (
            _kind(kind, f"vs {kind.name}", *opponent) for kind in game.kinds if kind.opposable
        )
        rows.append(Row("Against", (Option("nobody"), *rivals)))
    return Option(game.title, game.name, rows=tuple(rows))


def _opponent(menu: Menu) -> Row:
    people = zip(menu.people, menu.words, strict=True)
    options = tuple(Option(name, f"who={word}") for name, word in people)
    return Row("Opponent", options, start=len(options) - 1)


def _kind(kind: Kind, words: str, *first: Row) -> Option:
    titles = {each.name: each.title for each in kind.fields}
    titles[WHO] = first[0].title if first else "Who"
    rows = (replace(_field(f), follows=titles.get(f.reset_by, "")) for f in kind.fields if f.usual)
    return Option(kind.title, words, rows=(*first, *rows))


def _field(field: Field) -> Row:
    texts = dict(zip(field.usual, field.labels or field.usual, strict=True))
    said = {value: Option(text, f"{field.name}={value}") for value, text in texts.items()}
    if field.setting:  # a table can change its default, so the declared one would be a false label
        return Row(field.title, (Option("usual"), *said.values()))
    if field.default is not None:
        unsaid = {field.default: Option(texts.get(field.default, "none"))}
        said = said | unsaid if field.default in said else unsaid | said
    start = list(said).index(field.start) if field.start in said else 0
    return Row(field.title, tuple(said.values()), start)


@dataclass(frozen=True)
class Pick:
    check: str
    who: str
    player: str  # whose box it is; a saved check may be for someone else
    place: int  # of the first row
    key: str  # of an entry of the shortlist, which then stands for the check


class BoxMenu:
    """A box knows only labels and sends only their places, so names reach the table unchanged."""

    def __init__(self, menu: Menu) -> None:
        self.source = menu
        self._rows, longest = rows_of(menu), LONGEST_LIST
        self.document = _document(self._rows)
        # The campaign's own lists matter more than other games do. Its game is the first.
        others = [game for game in menu.games[1:] if not game.notation]
        while len(self.document.parts) > MOST_PARTS and others:
            left_out = others.pop()
            menu = replace(menu, games=tuple(game for game in menu.games if game is not left_out))
            self._rows = rows_of(menu)
            self.document = _document(self._rows)
        if menu.games != self.source.games:
            log.warning("A box has room for only %d games in its menu.", len(menu.games))
        while len(self.document.parts) > MOST_PARTS and longest > 1:
            longest = longest * 9 // 10
            self._rows = _cut(self._rows, longest)
            self.document = _document(self._rows)
        if longest < LONGEST_LIST:
            log.warning("A box has room for only the first %d of each list in its menu.", longest)
        names = [option.who for row in self._rows if row.role == "player" for option in row.options]
        self._names = dict(zip(names, lettering.labels(names), strict=True))

    def name(self, who: str) -> str:
        """Someone's name, as the menu has it."""
        return who and self._names.get(who, lettering.label(who))

    def read(self, stamp: str, places: str) -> Pick:
        if stamp != self.document.stamp:
            raise FaceupError("The menu has just changed. Look at it, and roll again.")
        places, _, key = places.partition("+")
        if not re.fullmatch(r"\d+(\.\d+)*", places):
            raise _unknown()
        indexes = map(int, places.split("."))
        chosen = list(islice(_walk(self._rows, indexes), 1 if key else None))
        if not key and next(indexes, None) is not None:
            raise _unknown()
        check = " ".join(option.words for _, option in chosen if option.words)
        who = next((option.who for _, option in reversed(chosen) if option.who), "")
        player = next((option.who for row, option in chosen if row.role == "player"), "")
        place = int(places.partition(".")[0]) if self.source.people else 0
        return Pick(check, who, player if player in self.source.people else "", place, key)


def _walk(rows: tuple[Row, ...], indexes: Iterator[int]) -> Iterator[tuple[Row, Option]]:
    for row in rows:
        index = next(indexes, len(row.options))
        if index >= len(row.options):
            raise _unknown()
        yield row, row.options[index]
        yield from _walk(row.options[index].rows, indexes)


def _unknown() -> FaceupError:
    return FaceupError("The menu has no such check.")


def _document(top: tuple[Row, ...]) -> Document:
    labels: list[str] = []
    firsts: dict[tuple[str, ...], int] = {}  # rows with the same labels share them
    described: list[dict[str, object]] = []
    numbers: dict[str, int] = {}  # of the last row with each title

    def describe(row: Row, parent: int, when: int) -> None:
        title, own = lettering.label(row.title), lettering.labels(o.text for o in row.options)
        if (first := firsts.setdefault(tuple(own), len(labels))) == len(labels):
            labels.extend(own)
        crowded = len(f">{title} [{max(own, key=len)}]") > lettering.COLUMNS
        described.append(
            {"title": title, "first": first, "count": len(own), "start": row.start}
            | {"parent": parent, "when": when, "role": row.role}
            | {"listed": crowded or bool(row.role), "follows": numbers.get(row.follows, 0)}
        )
        number = numbers[row.title] = len(described)
        for index, option in enumerate(row.options):
            for below in option.rows:
                describe(below, number, index)

    for row in top:
        describe(row, 0, 0)
    return Document.of_items([*described, *labels])


def _cut(rows: tuple[Row, ...], longest: int) -> tuple[Row, ...]:
    return tuple(
        replace(
            row,
            options=tuple(replace(o, rows=_cut(o.rows, longest)) for o in row.options[:longest]),
            start=min(row.start, longest - 1),
        )
        for row in rows
    )
