"""Who may act on a roll, and what others than the game master may know of it."""

from dataclasses import dataclass, replace

from faceup.campaign.menu import Title
from faceup.errors import NotAllowedError, UnknownRollError
from faceup.table.events import UNTOLD
from faceup.table.roll import Roll

SECRET_DICE = "Against secret dice: the game master knows who won."
UNDECIDED = "undecided"  # the public result of such a roll


@dataclass(frozen=True)
class Rights:
    """Without either of these, they are the table's: any roll that is not hidden."""

    game_master: bool = False
    player: str | None = None

    def sides(self, roll: Roll) -> list[int]:
        """Those that this person may throw for."""
        names = (roll.who, roll.opponent)[: len(roll.sources)]
        return [
            side
            for side, name in enumerate(names)
            if self.game_master or not (roll.hidden and side)
            if self.player is None
            or self.player.casefold() in (name.casefold(), roll.thrower.casefold() or None)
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


def open_side(roll: Roll) -> Roll:
    """The player's side of a roll against a hidden opponent, as a roll of its own.

    It has no label, which might tell what is hiding.
    """
    return replace(
        roll,
        check=roll.check.side(0),
        sources=roll.sources[:1],
        pools=roll.pools[:1] if any(roll.pools[:1]) else (),
        opponent="",
        titles=(roll.titles[0], Title()),
        effects={},
        conditions=roll.conditions[:1],
        steps={},
        aim=None,
        outcome=None,
        shown=roll.side_shown,
        side_shown={},
        side_outcome=None,
        change="",
        undoes_to=None,
        revision=roll.public_revision,
        event=UNTOLD,
    )


def public(roll: Roll) -> Roll | None:
    """All that anyone but the game master learns of a roll comes from here."""
    if roll.hidden != "opponent":
        return None if roll.hidden else roll
    side = open_side(roll)
    if roll.state == "void":
        return side
    side = replace(side, notes=(*roll.notes, SECRET_DICE))
    if not roll.side_outcome:
        return side
    return replace(side.closed(), state="resolved", outcome=roll.side_outcome)


def seen(roll: Roll, game_master: bool) -> Roll:
    """A hidden roll is refused just as one that does not exist."""
    if known := roll if game_master else public(roll):
        return known
    raise UnknownRollError(roll.id)


def result_of(roll: Roll) -> str:
    """One word for a roll as someone sees it. A player's side alone has won nothing yet."""
    if not roll.outcome:
        return "open" if roll.open else "void"
    return UNDECIDED if roll.hidden == "opponent" and len(roll.sources) == 1 else roll.outcome.key


def numbered(roll: Roll, before: Roll | None) -> Roll:
    """Sets the public revision: a change to the secret side must not show even as a new one."""
    same = before and roll.hidden == before.hidden == "opponent" and _gist(roll) == _gist(before)
    return replace(
        roll, public_revision=before.public_revision if before and same else roll.revision
    )


def is_news(roll: Roll) -> bool:
    """Whether the public is told of this revision."""
    return roll.hidden is not True and roll.public_revision == roll.revision


def _gist(roll: Roll) -> Roll | None:
    return public(replace(roll, public_revision=0, place=0, opened=0, resolved=None))
