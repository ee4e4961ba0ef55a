"""What a box offers before its menu: steps on offer, the turn's checks, recent ones, and skills."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from zlib import crc32

from faceup.box import lettering
from faceup.box.documents import Document
from faceup.box.table_access import Outlook
from faceup.campaign.menu import Menu, Shortcut
from faceup.fight.scene import EVERYONE, Pending

MOST_STEPS, MOST_OF_A_TURN, MOST_RECENT, MOST_OWN = 3, 15, 6, 60  # which fit in 20 parts


@dataclass(frozen=True)
class Entry:
    text: str
    verb: str  # "ask", "step", "decline" or "pass"
    who: str = ""
    check: str = ""
    place: tuple[int, int] = (0, 0)  # a step's roll and index, or the round of a turn to pass

    @property
    def key(self) -> str:
        """The same for as long as it means the same. A `!` marks what is done with a push."""
        meaning = (self.verb, self.who, self.check, self.place, self.verb != "ask" and self.text)
        return f"{'' if self.verb == 'ask' else '!'}{crc32(repr(meaning).encode()):08x}"


def step_entry(pending: Pending) -> Entry:
    step = pending.step
    return Entry(step.label, "step", step.who, place=(pending.roll, pending.index))


class Shortlist:
    def __init__(self, outlook: Outlook, menu: Menu, player: str, place: int, shared: bool) -> None:
        """`place` is where the box's Who row is. A box among others offers only its player's."""

        def mine(*people: str) -> bool:
            return shared or not player or player in people

        self.steps = [each for each in outlook.steps if mine(*each.people)]
        steps = list(map(step_entry, self.steps[:MOST_STEPS]))
        first = [
            entry
            for e in steps
            for entry in (e, Entry(f"Skip: {e.text}", "decline", e.who, place=e.place))
        ]
        if outlook.turn and mine(outlook.turn):
            first.append(Entry("Next turn", "pass", outlook.turn, place=(outlook.round, 0)))
        likely = [Entry(e.title, "ask", e.who, e.check) for e in outlook.likely if mine(e.who)]
        recent = (
            Entry(title if who in ("", player) else f"{who}: {title}", "ask", who, check)
            for check, who, title in outlook.recent
            if mine(who)
        )
        checks = _distinct([*first, *likely[:MOST_OF_A_TURN], *_distinct(recent, MOST_RECENT)])
        own = _distinct(_own(menu, player, [check for check, _, _ in outlook.recent]), MOST_OWN)
        self.entries = {e.key: e for e in (*own, *checks, *map(step_entry, self.steps))}
        turn = (
            {"turn": f"{outlook.round} {lettering.label(outlook.turn)}", "lead": likely[0].key}
            if likely
            else {}
        )
        self.document = Document.of(
            {"checks": _listed(checks), "own": _listed(own), "of": place} | turn
        )


def _own(menu: Menu, player: str, recent: Sequence[str]) -> Iterator[Entry]:
    for shortcut in menu.shortcuts.get(player, ()) if player != EVERYONE else ():
        yield Entry(shortcut.title, "ask", player, _completed(shortcut, menu, recent))


def _completed(shortcut: Shortcut, menu: Menu, recent: Sequence[str]) -> str:
    """What a sheet leaves open, such as a skill's attribute, is as it last was with that skill."""
    kinds = menu.by_name.kinds if menu.by_name else ()
    fields = [f for kind in kinds if kind.name == shortcut.kind for f in kind.fields]
    words = shortcut.check.split()
    last = next((each.split() for each in recent if set(words) <= set(each.split())), [])
    for field in fields:
        wanted = field.default is None or field.name in shortcut.left_open
        if wanted and field.name not in shortcut.values:
            said = (word for word in last if word.startswith(f"{field.name}="))
            words.append(next(said, f"{field.name}={field.start}"))
    return " ".join(words)


def _distinct(entries: Iterable[Entry], most: int | None = None) -> list[Entry]:
    found: dict[str, Entry] = {}
    for entry in entries:
        found.setdefault(entry.key, entry)
    return list(islice(found.values(), most))


def _listed(entries: Sequence[Entry]) -> list[str]:
    return [f"{entry.key} {lettering.label(entry.text)}" for entry in entries]
