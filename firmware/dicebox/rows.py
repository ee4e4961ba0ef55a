"""A row of the menu: a choice among labels. Only the host knows what they mean."""

from .document import get
from .labels import Labels

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


class Row:
    def __init__(self, declared: "Any", labels: Labels, earlier: "list[Row]") -> None:
        self.title = get(declared, "title", "")
        self.role = get(declared, "role", "")
        self.listed = get(declared, "listed", False)
        self.count = max(1, get(declared, "count", 1))
        self.index = self.start = step(get(declared, "start", 0), 0, self.count)
        self.first = get(declared, "first", 0)
        # It is in view while its parent is, and is on the label at `when`.
        number = get(declared, "parent", 0)
        self.parent = earlier[number - 1] if 0 < number <= len(earlier) else None
        self.when = get(declared, "when", 0)
        # A change of the row with this number puts this one back to its start.
        self.follows = get(declared, "follows", 0)
        self._labels = labels

    @property
    def label(self) -> str:
        return self.label_at(self.index)

    @property
    def position(self) -> int:
        """Among the labels that the menu gave it."""
        return self.index

    @property
    def place(self) -> str:
        """What it can be known by in another version of the menu."""
        parent = self.parent
        return f"{parent.title}/{parent.label}/{self.title}" if parent else self.title

    def label_at(self, index: int) -> str:
        return self._labels.get(self.first + index)

    def dial(self, label: str) -> None:
        if label and (index := self._labels.find(label, self.first, self.count)) >= 0:
            self.index = index


class SavedRow(Row):
    """The saved checks, with the host's likely ones before them. Or else one character's own."""

    def __init__(self, declared: "Any", labels: Labels, earlier: "list[Row]") -> None:
        super().__init__(declared, labels, earlier)
        self.own = False
        self._entries: list[str] = []  # each is a key, a space and a label
        self._saved = self.count

    @property
    def key(self) -> str:
        """Of the entry that it is on, unless that is a saved check."""
        on_entry = 0 < self.index <= len(self._entries)
        return self._entries[self.index - 1].split(" ")[0] if on_entry else ""

    @property
    def position(self) -> int:
        return max(0, self.index - len(self._entries))

    def label_at(self, index: int) -> str:
        if 0 < index <= len(self._entries):
            return self._entries[index - 1].split(" ", 1)[-1]
        return super().label_at(max(0, index - len(self._entries)))

    def offer(self, entries: list[str], key: str) -> None:
        """It goes to the entry with that key, or else stays on its saved check."""
        position = 0 if self.own else self.position
        self._entries = entries
        self.count = len(entries) + (1 if self.own else self._saved)
        self.index = position + len(entries) if position else 0
        for index, entry in enumerate(entries):
            if entry.split(" ")[0] == key:
                self.index = index + 1


def step(index: int, clicks: int, count: int) -> int:
    """Along a list, stopping at its ends."""
    return max(0, min(count - 1, index + clicks))
