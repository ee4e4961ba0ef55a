"""JSON that the host sends in numbered parts."""

import json

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, TypeVar

    T = TypeVar("T")


class Document:
    def __init__(self, most_parts: int) -> None:
        """`most_parts` bounds the memory that it can take."""
        self.stamp = "-"
        self.count = 0
        self._most_parts = most_parts
        self._parts: list[str] = []

    def add(self, stamp: str, index: int, total: int, text: str) -> list[str]:
        """All the parts, if this one is the last."""
        if stamp != self.stamp:
            self.stamp, self.count, self._parts = stamp, 0, []
        if not self.count == index < total <= self._most_parts:
            return []
        self.count += 1
        self._parts.append(text)
        if self.count < total:
            return []
        whole, self._parts = self._parts, []
        return whole


def parsed(*parts: str) -> "Any":
    """None for what is no JSON, or is too large for the heap."""
    try:
        return json.loads("".join(parts))
    except (ValueError, MemoryError):
        return None


def get(content: "Any", key: str, absent: "T") -> "T":
    """A key's value. One that is left out, or is of another type than `absent`, is `absent`."""
    value = content.get(key) if isinstance(content, dict) else None
    return value if isinstance(value, type(absent)) else absent


def strings(content: "Any", key: str) -> list[str]:
    absent: list[Any] = []
    return [item for item in get(content, key, absent) if isinstance(item, str)]
