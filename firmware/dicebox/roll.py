"""A roll as the host describes it, and which of its choices the encoder is on."""

from .document import get, strings

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LIGHTS = ("waiting", "asking", "success", "critical", "failure", "draw")


class Roll:
    def __init__(self, described: "Any") -> None:
        self.id = get(described, "id", 0)
        self.revision = get(described, "revision", 0)
        self.state = get(described, "state", "")
        self.own = get(described, "own", False)
        self.aside = get(described, "aside", False)
        self.asked = get(described, "asked", False)
        self.queued = get(described, "queued", 0)
        self.more = get(described, "more", 0)
        self.who = get(described, "who", "")
        self.title = get(described, "title", "")
        self.chance = get(described, "chance", "")
        self.prompt = get(described, "prompt", "")
        self.choices = strings(described, "choices")
        self.label = get(described, "label", "")
        self._light = get(described, "light", "")
        self.faces = get(described, "faces", "")
        self.detail = get(described, "detail", "")
        self.effect = get(described, "effect", "")
        self.software = get(described, "software", False)

        self.open = self.state in ("waiting", "asking")
        # Only a question opens its choices unbidden, so that a stray push cannot cancel a roll.
        self.choosing = self.state == "asking" and bool(self.choices) and not self.aside
        self.cursor = 0

    @property
    def light(self) -> str:
        word = self._light if self.state == "resolved" else self.state
        return word if word in LIGHTS and not self.aside else "off"

    def replace(self, old: "Roll") -> None:
        """Take the screen from `old`, so that a push that was meant for it picks nothing else."""
        same = (self.id, self.prompt, self.choices[:1]) == (old.id, old.prompt, old.choices[:1])
        if old.choosing:
            self.choosing = same and old.choices[old.cursor] in self.choices
            self.cursor = self.choices.index(old.choices[old.cursor]) if self.choosing else 0
