"""The journal as the table sees it."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from typing import Protocol, TypeVar

from faceup.table.record import EventIds, Record
from faceup.table.throws import Throw
from faceup.vision.tracking.layout import Layout

T = TypeVar("T")


@dataclass(frozen=True)
class Search:
    """Unless the game master asks, rolls are sought by what the public knows of them."""

    limit: int
    game_master: bool = False
    before: int | None = None  # a roll's id
    who: str | None = None
    result: str | None = None  # an outcome, "void" or "open"
    since: float | None = None
    until: float | None = None
    label: str | None = None  # any part of it, in any case
    involving: str | None = None  # on either side
    key: str | None = None
    follows: int | None = None


class Storage(Protocol):
    """`Journal` says what each of these does."""

    @property
    def trouble(self) -> str: ...
    def append(
        self,
        records: Sequence[Record] = ...,
        photos: Mapping[str, bytes] = ...,
        states: Mapping[str, object] = ...,
    ) -> None: ...
    def keep_tray(self, layout: Layout, throws: Sequence[Throw]) -> None: ...
    def state(self, name: str, kind: type[T]) -> T | None: ...
    def last_event(self) -> EventIds: ...
    def events(self, after: int, game_master: bool, limit: int) -> list[Record | Throw]: ...
    def holders(self, dice: Collection[str]) -> dict[str, int]: ...
    def throws(self, limit: int) -> list[Throw]: ...
    def layout(self) -> Layout | None: ...
    def next_id(self) -> int: ...
    def record(self, number: int, revision: int | None = None) -> Record: ...
    def revisions(self, number: int) -> list[Record]: ...
    def newest(self, search: Search) -> list[Record]: ...
    def last_resolved(self, who: str | None) -> Record | None: ...
    def people(self) -> list[str]: ...
    def photo(self, name: str) -> bytes | None: ...
