"""A campaign's id, and an id for each of its characters that outlives their name."""

from collections.abc import Mapping
from dataclasses import dataclass, field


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
        while name in self.names:
            name += "\n"
        return name
