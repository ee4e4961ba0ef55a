"""A campaign's id, and an id for each of its characters that outlives their name."""

from collections import Counter
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from faceup.errors import OutOfDateError


@dataclass(frozen=True)
class Roster:
    """An id is the name that its character first had, with line breaks added to make it unique.

    So a guest needs no entry, and whatever an earlier release stored by name is stored by id.
    """

    campaign: str = ""  # its id
    names: Mapping[str, str] = field(default_factory=dict)  # by id, of deleted sheets too
    deleted: frozenset[str] = frozenset()  # the ids whose sheets are known to be gone

    def name(self, id: str) -> str:
        return self.names.get(id) or id.rstrip("\n")

    def id(self, name: str) -> str:
        if known := [id for id, each in self.names.items() if each == name]:
            return known[0]
        return unique(name, self.names)


@dataclass(frozen=True)
class Likeness:
    """What a sheet is known again by."""

    kind: str  # its section, and whether it is a player's
    name: str
    values: frozenset[str] | None = None  # all else that it holds, if that is known


@dataclass(frozen=True)
class Member:
    """The bearer of an id. A lost one may now be any of `others`; a merged one is the first."""

    kind: str
    name: str
    state: Literal["present", "merged", "lost", "deleted"] = "present"
    others: tuple[str, ...] = ()


Members = dict[str, Member]  # by id


def unique(id: str, taken: Container[str]) -> str:
    while id in taken:
        id += "\n"
    return id


def roster_of(campaign: str, members: Members) -> Roster:
    def bearer(member: Member) -> Member:
        return bearer(members[member.others[0]]) if member.state == "merged" else member

    # Of several ids with one name, Roster.id gives the first.
    ids = sorted(members, key=lambda id: members[id].state != "present")
    deleted = frozenset(id for id in ids if bearer(members[id]).state == "deleted")
    return Roster(campaign, {id: bearer(members[id]).name for id in ids}, deleted)


def followed(
    members: Members, before: Sequence[Likeness], after: Sequence[Likeness], in_order: bool = False
) -> Members:
    """Who is who once the sheets have changed. A form's change leaves them `in_order`."""
    known, new = dict(members), list(after)
    earlier = {(sheet.kind, sheet.name): sheet for sheet in before}
    old = {
        id: earlier.get((each.kind, each.name), Likeness(each.kind, each.name))
        for id, each in members.items()
    }

    def match(state: str, same: Callable[[Likeness, Likeness], bool]) -> None:
        """Pairs those that are the same as each other, and as no third."""
        ids = [id for id in old if members[id].state == state]
        pairs = [(id, sheet) for id in ids for sheet in new if same(old[id], sheet)]
        times = Counter(each for pair in pairs for each in pair)
        for id, sheet in pairs:
            if times[id] == times[sheet] == 1:
                known[id] = Member(sheet.kind, sheet.name)
                new.remove(sheet)
                del old[id]

    if in_order:
        became = dict(zip(before, after, strict=True))
        match("present", lambda a, b: became.get(a) is b)
    match("present", _namesakes)
    match("lost", _namesakes)
    match("present", lambda a, b: a.kind == b.kind and a.values == b.values)
    match("present", lambda a, b: a.kind == b.kind and _alike(a, b))
    match("present", lambda a, b: a.name == b.name and _alike(a, b))  # its `player` was changed
    match("deleted", _namesakes)
    for sheet in new:
        known[unique(sheet.name, known)] = Member(sheet.kind, sheet.name)
    come = [id for id in known if id not in members or members[id].state == "deleted"]
    for id in (id for id in old if members[id].state == "present"):
        others = (other for other in come if known[other].kind == members[id].kind)
        known[id] = replace(members[id], state="lost", others=tuple(others))
    return _settled(known)


def answered(members: Members, lost: str, now: str | None) -> Members:
    """With the game master's word that a lost id's sheet has the id `now`, or is gone."""
    asked = members.get(lost)
    if not asked or asked.state != "lost" or now not in (None, *asked.others):
        raise OutOfDateError("That question has been answered, or the campaign has changed.")
    if now is None:
        return {**members, lost: replace(asked, state="deleted", others=())}
    merged = replace(members[now], state="merged", others=(lost,))
    return _settled({**members, lost: members[now], now: merged})


def _settled(members: Members) -> Members:
    """Whoever is lost is deleted once nobody is left that they could be."""
    for id, each in members.items():
        if each.state == "lost":
            others = tuple(other for other in each.others if members[other].state == "present")
            members[id] = replace(each, state="lost" if others else "deleted", others=others)
    return members


def _namesakes(a: Likeness, b: Likeness) -> bool:
    return a.name == b.name and a.kind == b.kind


def _alike(a: Likeness, b: Likeness) -> bool:
    """Two thirds of their values are the same."""
    if a.values is None or b.values is None:
        return False
    return 3 * len(a.values & b.values) >= len(a.values) + len(b.values)
