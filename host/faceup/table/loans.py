"""Lends the tray to a page whose throws are not for play. A page that has gone stops asking."""

from dataclasses import dataclass

LOAN = 3  # seconds


@dataclass(frozen=True)
class Use:
    words: str  # that follow "The tray is in use for"
    gives_way: bool  # to a roll or a standing check that is asked for later


TEACHING = Use("teaching dice", gives_way=False)
CAMERA_TEST = Use("the camera's test", gives_way=True)  # its page may be left open all evening


class Loans:
    def __init__(self) -> None:
        self._until: dict[Use, float] = {}
        self._overtaken: set[Use] = set()

    def renew(self, use: Use, now: float) -> None:
        if now >= self._until.get(use, now):
            self._overtaken.discard(use)
        self._until[use] = now + LOAN

    def end(self, use: Use) -> None:
        self._until.pop(use, None)

    def give_way(self) -> None:
        self._overtaken = {use for use in self._until if use.gives_way}

    def in_force(self, now: float) -> list[Use]:
        return [use for use, end in self._until.items() if now < end and use not in self._overtaken]
