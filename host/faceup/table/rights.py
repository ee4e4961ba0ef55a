"""Who may act on a roll."""

from dataclasses import dataclass

from faceup.errors import NotAllowedError
from faceup.table.roll import Roll


@dataclass(frozen=True)
class Rights:
    """Without either of these, they are the table's: any roll that is not hidden."""

    game_master: bool = False
    player: str | None = None

    def acts_for(self, *names: str) -> bool:
        return self.player is None or self.player.casefold() in map(str.casefold, names)

    def knows(self, roll: Roll) -> bool:
        """Whether this person may see the whole of it, even while it is hidden."""
        own = roll.request.private and self.player is not None and self.acts_for(roll.call.who)
        return self.game_master or own

    def sides(self, roll: Roll) -> list[int]:
        """Those that this person may throw for."""
        names = (roll.call.who, roll.call.opponent)[: len(roll.sources)]
        return [
            side
            for side, name in enumerate(names)
            if self.game_master or not (roll.hidden and side)
            if self.acts_for(name, roll.call.thrower)
        ]

    def require(self, roll: Roll, side: int) -> None:
        if side not in self.sides(roll):
            raise NotAllowedError(f"This link is for {self.player or 'the table'}'s own dice only.")

    def require_whole(self, roll: Roll) -> None:
        """To end a roll is to end all its sides."""
        self.require(roll, 0)
        if self.player is not None and len(roll.sources) > 1:
            raise NotAllowedError("An opposed roll is not one player's. Ask the game master.")


TABLE = Rights()
GAME_MASTER = Rights(game_master=True)
