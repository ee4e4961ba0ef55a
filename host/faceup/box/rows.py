"""All that can be asked for, as a tree of rows that a box can turn through."""

from dataclasses import dataclass

from faceup.engine.game import Field, Game, Kind
from faceup.table.menu import EVERYONE, Menu, Saved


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


def rows_of(menu: Menu) -> tuple[Row, ...]:
    top = Row("Game", tuple(_game(game, menu) for game in menu.offered))
    if menu.saved:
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
    rows = [Row("Check", tuple(_kind(kind, kind.name) for kind in game.kinds))]
    if game.opposed:
        opponent = (_opponent(menu),) if game is menu.by_name and menu.words else ()
        rivals = (_kind(kind, f"vs {kind.name}", *opponent) for kind in game.kinds)
        rows.append(Row("Against", (Option("nobody"), *rivals)))
    return Option(game.title, game.name, rows=tuple(rows))


def _opponent(menu: Menu) -> Row:
    people = zip(menu.people, menu.words, strict=True)
    options = tuple(Option(name, f"who={word}") for name, word in people)
    return Row("Opponent", options, start=len(options) - 1)


def _kind(kind: Kind, words: str, *first: Row) -> Option:
    return Option(kind.title, words, rows=(*first, *(_field(f) for f in kind.fields if f.usual)))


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
