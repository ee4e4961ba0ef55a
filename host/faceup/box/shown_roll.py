"""Chooses the roll that one box shows."""

from dataclasses import dataclass

from faceup.box.summary import Summary
from faceup.box.table_access import TableAccess

LINGER_SECONDS = 3.0


@dataclass(frozen=True)
class Shown:
    roll: Summary
    own: bool  # the box asked for it or had a say in it, or it is its player's
    asked: bool  # the box's last press of Roll made it
    aside: bool  # it is for another box to signal
    queued: bool  # a roll of the box's own waits behind it
    more: int  # outcomes still to be shown


class RollChooser:
    """Each of the box's own outcomes in turn, for long enough to be read; else the tray's roll."""

    def __init__(self, table: TableAccess) -> None:
        self.player = ""
        self.shared = True  # whether this is the table's only box
        self._table = table
        self._roll: Summary | None = None
        self._own = False
        self._asked: int | None = None  # the group
        self._open: dict[int, Summary] = {}  # of its own
        self._outcomes: dict[int, Summary] = {}  # of its own, not yet shown
        self._news: Summary | None = None  # of others
        self._linger_until = float("-inf")
        self._behind = True

    @property
    def shown(self) -> Shown | None:
        if not (roll := self._roll):
            return None
        own, queued = self._own or self._is_own(roll), bool(self._open)
        asked, aside = roll.group == self._asked, not own and not self.shared
        return Shown(roll, own, asked, aside, queued and not own, len(self._outcomes))

    def adopt(self, roll: Summary, now: float, asked: bool) -> None:
        """The box has just asked for this roll, or has changed it."""
        if asked:
            self._asked = roll.group
        if asked or not roll.open:
            self._outcomes.clear()
        self._note_own(roll)
        self._show(roll, own=True)
        self._linger_until, self._behind = now + LINGER_SECONDS, True

    def changed(self, roll: Summary, now: float) -> None:
        self._behind = True
        if self._roll and self._roll.id == roll.id:
            # News from other threads can arrive out of order.
            if roll.revision > self._roll.revision:
                self._update(roll, now)
        elif self._is_own(roll):
            self._note_own(roll)
            self._news = None
            # Outcomes wait their turn within one group only: older ones are no longer news.
            self._outcomes = {k: v for k, v in self._outcomes.items() if v.group == roll.group}
            if not roll.open:
                self._outcomes[roll.id] = roll
        elif not roll.open:
            self._news = roll

    def tick(self, now: float) -> None:
        if now < self._linger_until or not self._behind:
            return
        if self._outcomes:
            self._show(self._outcomes.pop(next(iter(self._outcomes))), own=True)
            self._linger_until = now + LINGER_SECONDS
            return
        # An outcome from before the box connected is not news.
        showing = self._table.showing()
        roll = showing if showing and showing.open else next(iter(self._open.values()), self._news)
        self._news, self._behind = None, False
        if roll:
            self._show(roll, self._is_own(roll))

    def _update(self, roll: Summary, now: float) -> None:
        self._roll, self._own = roll, self._own or self._is_own(roll)
        if self._own:
            self._note_own(roll)
        if not roll.open:
            self._news = None
            if self._own or self.shared:
                self._linger_until = now + LINGER_SECONDS

    def _is_own(self, roll: Summary) -> bool:
        players = bool(self.player) and roll.who.casefold() == self.player.casefold()
        return players or roll.group == self._asked or roll.id in self._open

    def _note_own(self, roll: Summary) -> None:
        if roll.open:
            self._open[roll.id] = roll
        else:
            self._open.pop(roll.id, None)

    def _show(self, roll: Summary, own: bool) -> None:
        if not self._roll or self._roll.id != roll.id or self._roll.revision < roll.revision:
            self._roll = roll
        self._own = own
