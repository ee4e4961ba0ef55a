"""What a box can see and do at the table. It has the table's role, so it learns no secret."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from faceup.box.lettering import percent
from faceup.campaign.menu import Likely, Menu
from faceup.engine.faces import write_faces
from faceup.engine.rules import Outcome
from faceup.fight.scene import Pending, Scene
from faceup.table import characters, fights, offers
from faceup.table.request import Request
from faceup.table.roll import Choice, Roll, State
from faceup.table.secrecy import TABLE, is_news, result_of, seen
from faceup.table.table import News, Table
from faceup.table.throws import Throw


@dataclass(frozen=True)
class Summary:
    """A roll in a few short lines."""

    id: int
    revision: int
    state: State
    who: str
    title: str
    chance: str  # "70%", or "mean 7" where there is only a total
    prompt: str  # what to throw, or the question; empty once the roll is over
    choices: tuple[Choice, ...]  # likeliest first
    outcome: Outcome | None
    faces: str  # as typed: "9,5" or "*,14/23"
    effect: str  # what the outcome does, where a game or a campaign says
    software: bool  # whether software dice stood in
    group: int  # the first of the rolls that its request made, which may be itself
    chain: int  # the first of the rolls that led to it, likewise
    key: str  # of the request that made it, if that had one

    @property
    def open(self) -> bool:
        return self.state in ("waiting", "asking")


@dataclass(frozen=True)
class Outlook:
    """What is likely to be asked for next."""

    steps: Sequence[Pending]
    round: int
    turn: str
    likely: Sequence[Likely]
    recent: Sequence[tuple[str, str, str]]  # each check, who it was for, and its title


class TableAccess:
    """Safe to call from any thread. Bad input raises FaceupError and changes nothing."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._recent: tuple[int, list[tuple[str, Roll]]] = (0, [])  # until there is a new roll

    def menu(self) -> Menu:
        """It changes with the campaign's file, and is cheap to ask for."""
        return self._table.scenes.menu(game_master=False)

    def outlook(self) -> Outlook:
        with self._table.still():
            scene, menu = self._table.scenes.seen(game_master=False), self.menu()
            likely = self._table.sheets.now().likely(False, scene)
            # A box without a campaign has no list to show them in.
            if menu.people and self._recent[0] != (number := self._table.journal.next_id()):
                self._recent = number, list(offers.recent(self._table))
            recent = [
                (words, roll.who, roll.titles[0].subject or roll.shown["title"])
                for words, roll in self._recent[1]
                if roll.who in ("", *menu.people) and roll.opponent in ("", *menu.people)
            ]
        return Outlook(scene.pending, scene.encounter.round, scene.encounter.turn, likely, recent)

    def step_for(self, throw: Throw, steps: Sequence[Pending]) -> Pending | None:
        """The first of these that wants just those dice."""
        return next(iter(offers.fitting_steps(self._table, throw, TABLE, steps)), None)

    def take_step(self, roll: int, index: int, key: str, throw: int | None) -> Summary | None:
        made = characters.take_step(self._table, roll, index, TABLE, throw=throw, key=key)
        return _summary(made) if made else None

    def decline_step(self, roll: int, index: int) -> None:
        characters.decline_step(self._table, roll, index, TABLE)

    def pass_turn(self, after: str) -> None:
        fights.pass_turn(self._table, TABLE, after=after)

    def preview(self, check: str, who: str = "") -> tuple[str, str]:
        """The title and the chance of what a request would roll."""
        rolls = self._table.preview(Request(check, who))
        title = _title(rolls[0])
        return title if len(rolls) == 1 else f"{len(rolls)} rolls: {title}", _chance(*rolls)

    def request(self, check: str, key: str, who: str = "", throw: int | None = None) -> Summary:
        """Gives the first of the rolls. The same key gives it again, also after a restart."""
        return _summary(self._table.ask(Request(check, who, key=key, throw=throw)))

    def earlier(self, key: str) -> Summary | None:
        """The roll that was asked for with this key."""
        return _summary(roll) if (roll := self._table.journal.keyed(key)) else None

    def choose(self, roll: int, revision: int, choice: str) -> Summary:
        return _summary(self._table.answer(roll, choice, revision))

    def undoable(self, who: str | None = None) -> Summary | None:
        return _summary(roll) if (roll := self._table.undoable(who)) else None

    def undo(self, roll: int, who: str | None = None) -> Summary:
        """Voids the roll that `undoable` gave. Asking again changes nothing."""
        before = _summary(self._table.roll(roll))
        return before if before.state == "void" else _summary(self._table.undo(roll, who))

    def showing(self) -> Summary | None:
        """The roll that owns the tray, or else the one that changed last."""
        return _summary(roll) if (roll := self._table.at_tray() or self._table.latest) else None

    def unasked(self) -> Throw | None:
        """The throw to show. A roll that waits for the tray offers its dice by itself."""
        return None if self._table.queue.owner else self._table.unasked

    def follow(
        self, listener: Callable[[Summary], None], otherwise: Callable[[], None] = lambda: None
    ) -> Callable[[], None]:
        """Tells of each public change until the returned function is called, on any thread.

        `otherwise` is called for a throw, and for a change of the scene.
        """

        def hear(news: News) -> None:
            if isinstance(news, Roll) and is_news(news):
                listener(_summary(news))
            elif isinstance(news, Throw | Scene):
                otherwise()

        return self._table.listen(hear)

    def box_changed(self, name: str, connected: bool) -> None:
        self._table.box_changed(name, connected)


def _summary(whole: Roll) -> Summary:
    roll = seen(whole, game_master=False)
    return Summary(
        id=roll.id,
        revision=roll.revision,
        state=roll.state,
        who=roll.who,
        title=_title(roll),
        chance=_chance(roll),
        prompt=roll.prompt,
        choices=_choices(roll),
        outcome=roll.outcome and replace(roll.outcome, key=result_of(roll)),
        faces=write_faces(roll.faces),
        effect=_effect(roll),
        software=roll.software,
        group=roll.group or roll.id,
        chain=roll.chain or roll.id,
        key=whole.key or "",
    )


def _title(roll: Roll) -> str:
    return ": ".join(filter(None, (roll.check.label, roll.shown["title"])))


def _chance(*rolls: Roll) -> str:
    if (now := rolls[0].shown.get("chance_now")) is not None:
        return percent(now)
    if chances := [roll.shown["chance"] for roll in rolls if roll.shown["chance"] is not None]:
        return percent(*chances)
    chart, outcomes = rolls[0].shown["chart"], rolls[0].shown["chances"]
    if (
        outcomes and not chart
    ):  # none is good, as in a wound roll: the chance that anything comes of it
        return percent(1 - sum(each["chance"] for each in outcomes if each["tone"] == "neutral"))
    return f"mean {round(chart['mean'], 1):g}" if chart else "?"


def _choices(roll: Roll) -> tuple[Choice, ...]:
    """A doubtful die may show a face that the reader thought unlikely, and a box has no keys."""
    if not roll.about:
        return roll.choices
    offered = {choice.key for choice in roll.choices}
    faces = (Choice(f"face:{face}", label) for face, label in roll.shown["question"].items())
    return (*roll.choices, *(choice for choice in faces if choice.key not in offered))


def _effect(roll: Roll) -> str:
    if not roll.outcome:
        return ""
    # Against secret dice the outcome is the player's side alone, and must not pass for a win.
    if roll.hidden:
        return "The game master knows who won"
    return str(roll.outcome.values.get("effect", ""))
