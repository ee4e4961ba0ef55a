"""A campaign as the game master knows it, or as everyone else does.

The public view is built from the public parts alone, so no menu or message of its can give the
rest away.
"""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from faceup.campaign.asking import CAMPAIGN, Side, read_sides
from faceup.campaign.defaults import Defaults
from faceup.campaign.names import EVERYONE, Names, folded
from faceup.campaign.rulebook import Attempt, Person, Rulebook, UnableError
from faceup.engine import GAMES, Game, parse_check
from faceup.errors import FaceupError
from faceup.table.calls import Call, Hidden, Menu, Saved
from faceup.words import choose_from, quote, tidy, unknown

SAVED = "saved"
GAME_WORDS = (CAMPAIGN, *(game.name for game in GAMES))
MOST_CALLS = 100


class NobodyError(FaceupError):
    """The check needs a character, and none was named."""


@dataclass(frozen=True)
class SavedCheck:
    name: str
    check: str
    who: str  # a character's name, "everyone", or empty for whoever asks
    hidden: Hidden


class View:
    def __init__(self, title: str, rules: Rulebook, defaults: Defaults, game_master: bool) -> None:
        self._rules, self._defaults, self._offer = rules, defaults, rules.offer(game_master)
        self._game = Game(CAMPAIGN, title, self._offer.kinds, rules.game.opposable)
        self.players: list[Person] = [person for person in rules.characters if person.player]
        self.people: Names[Person] = rules.characters.only(
            rules.characters if game_master else self.players
        )
        self.saved = Names[SavedCheck]("saved check", ())

    def menu(self) -> Menu:
        # A field with nothing to choose but its default would only be in the way.
        kinds = tuple(
            replace(kind, fields=tuple(f for f in kind.fields if f.usual != (f.default,)))
            for kind in self._game.kinds
        )
        by_name = (replace(self._game, kinds=kinds),) if self.people else ()
        return Menu(
            games=(*by_name, *self._defaults.games()),
            people=self.people.names,
            players=tuple(player.name for player in self.players),
            saved=tuple(
                Saved(saved.name, f"{SAVED} {word}", group=True)
                if saved.who == EVERYONE
                else Saved(saved.name, f"{SAVED} {word}", saved.who)
                for word, saved in zip(self.saved.words, self.saved, strict=True)
            ),
            words=self.people.words,
        )

    def calls(self, check: str, who: str) -> list[Call]:
        first, _, rest = (typed := tidy(check, "check")).partition(" ")
        if first == SAVED and rest in self.saved.words:
            return self.recalled(self.saved[rest], who)
        if not (first in GAME_WORDS and "=" in rest) and (saved := self.saved.get(typed)):
            return self.recalled(saved, who)
        if first == SAVED:
            return self.recalled(self.saved.find(rest), who)
        if first and first not in GAME_WORDS and "=" not in rest:
            raise unknown("game or saved check", typed, [*self.saved.names, *GAME_WORDS])
        return self._written_out(typed, who)

    def recalled(self, saved: SavedCheck, who: str) -> list[Call]:
        if saved.who not in ("", EVERYONE) and who.strip() and self._name(who) != saved.who:
            raise FaceupError(f"{quote(saved.name)} is saved for {saved.who}.")
        # The open side's title is public, and the saved name may tell what is hiding.
        title = "" if saved.hidden == "opponent" else saved.name
        return [
            replace(call, hidden=saved.hidden, title=call.title or title)
            for call in self._written_out(tidy(saved.check, "check"), saved.who or who)
        ]

    def tried(self, saved: SavedCheck) -> Call:
        """A saved check for whoever asks is sound if anybody can make it."""
        with suppress(NobodyError):
            return self.recalled(saved, "")[0]
        side, *second = read_sides(saved.check, self._game, self._offer)
        against = self._opponent(*second) if second else None
        for person in self.people:
            with suppress(UnableError):
                return self._calls(side, person, against, in_group=False)[0]
        raise FaceupError("No character has what this check needs.")

    def _written_out(self, check: str, who: str) -> list[Call]:
        if (first := check.partition(" ")[0]) and first not in GAME_WORDS:
            raise unknown("game", first, GAME_WORDS)
        if first == CAMPAIGN:
            return self._by_name(read_sides(check, self._game, self._offer), who)
        names = [p.name for p in self._group()] if folded(who) == EVERYONE else [self._name(who)]
        return [Call(self._defaults.applied(check), name) for name in names]

    def _by_name(self, sides: Sequence[Side], who: str) -> list[Call]:
        if named := sides[0].asides.get("who"):
            named = named if named == EVERYONE else self._person(named).name
            if who.strip() and folded(self._name(who)) != folded(named):
                raise FaceupError(f"This roll is for {quote(who)}, but the check names {named}.")
        if not (who := named or who.strip()):
            raise NobodyError(f"Say who rolls. {choose_from([*self.people.names, EVERYONE])}")
        against = self._opponent(sides[1]) if len(sides) > 1 else None
        if folded(who) != EVERYONE:
            return self._calls(sides[0], self.people.find(who), against, in_group=False)
        calls, reasons = [], []
        for player in self._group():
            try:
                if not against or against.who != player.name:
                    calls += self._calls(sides[0], player, against, in_group=True)
            except UnableError as error:
                reasons.append(str(error))
        if not calls:
            raise UnableError(" ".join(["No player can try this.", *reasons[:1]]))
        if len(calls) > MOST_CALLS:
            raise FaceupError(f"That makes {len(calls)} rolls. The limit is {MOST_CALLS} at once.")
        return [replace(calls[0], note=" ".join(reasons)), *calls[1:]]

    def _opponent(self, side: Side) -> Call:
        if "who" not in side.asides:
            raise FaceupError(f"Say who opposes, as in 'vs {side.form.kind.name} who=NAME'.")
        (call,) = self._calls(side, self._person(side.asides["who"]), None, in_group=False)
        return call

    def _calls(
        self, side: Side, person: Person, against: Call | None, *, in_group: bool
    ) -> list[Call]:
        calls = [
            Call(self._in_numbers(each, side), person.name, each.title, effects=each.effects)
            for each in self._rules.attempts(side.form, person, in_group)
        ]
        if not against:
            return calls
        second = f" vs {against.check.partition(' ')[2]}"
        return [
            replace(c, check=c.check + second, opponent=against.who, opponent_title=against.title)
            for c in calls
        ]

    def _in_numbers(self, attempt: Attempt, side: Side) -> str:
        check = parse_check(f"{self._rules.game.name} {attempt.check}").text
        dice = [f"{name}={value}" for name, value in side.asides.items() if name != "who"]
        return self._defaults.applied(" ".join([check, *dice]))

    def _group(self) -> list[Person]:
        if not self.players:
            raise FaceupError("This campaign has no players to call on.")
        return self.players

    def _person(self, typed: str) -> Person:
        return self.people[self.people.word(typed)]

    def _name(self, who: str) -> str:
        """A check with numbers may be for a guest, who has no sheet."""
        person = self.people.get(who)
        return person.name if person else who
