"""Conditions, who joins and leaves the fight, and turns. Each change gives a new scene."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count, islice

from faceup.engine.notation import named_modifier
from faceup.errors import FaceupError, NotAllowedError, NotFoundError, OutOfDateError
from faceup.fight.encounter import Encounter, Fighter
from faceup.fight.scene import EVERYONE, LARGEST_MODIFIER, Scene
from faceup.words import LONGEST_NAME, one_line, unknown

MOST_FIGHTERS = 60
NO_FIGHT = "There is no fight. The game master starts one by adding someone to it."


@dataclass(frozen=True)
class Sheets:
    """The names on a campaign's sheets, and what a fight asks about them."""

    people: Sequence[str]
    players: Sequence[str]  # those people who are no secret
    creatures: Sequence[str]
    out: Sequence[str]  # the conditions whose bearers take no turns
    spelling: Callable[[str, bool, Sequence[Fighter]], str]
    initiative: Callable[[str], int | None]  # of a sheet, unless it is rolled

    @property
    def names(self) -> list[str]:
        return [*self.people, *self.creatures]


@dataclass(frozen=True)
class Fight:
    scene: Scene
    sheets: Sheets

    @property
    def out(self) -> set[str]:
        return self.scene.bearing(self.sheets.out)

    def known(self, game_master: bool) -> list[str]:
        """Those with a sheet, or a copy of one, whom this audience may know of."""
        fighters = (f.name for f in self.scene.encounter.fighters if game_master or not f.hidden)
        people = self.sheets.people if game_master else self.sheets.players
        return list(dict.fromkeys((*people, *fighters)))

    def seen(self, game_master: bool) -> Scene:
        """All that anyone but the game master learns of the scene comes from here."""
        scene, known = self.scene, set(self.known(game_master))
        conditions = tuple(each for each in scene.conditions if each.guest or each.who in known)
        if game_master:
            return replace(scene, conditions=conditions)
        secret = set(self.known(game_master=True)) - known
        pending = (
            replace(each, people=tuple(name for name in each.people if name not in secret))
            for each in scene.pending
            if not each.hidden and each.step.who not in secret
        )
        return Scene(conditions, tuple(pending), scene.encounter.public(self.out))

    def find(self, typed: str, game_master: bool, guests: Collection[str] = ()) -> str:
        """A name as it is spelt. A hidden character is refused just as one that does not exist."""
        scene, people = self.seen(game_master), self.known(game_master)
        name = self.sheets.spelling(one_line(typed), game_master, scene.encounter.fighters)
        names = (*people, *(each.who for each in scene.conditions), *guests)
        known = next((each for each in names if each.casefold() == name.casefold()), "")
        if not name or name.casefold() == EVERYONE:
            raise NotFoundError("Give one character's name.")
        if people and not known:
            raise NotFoundError(str(unknown("character", typed, people)))
        return known or name

    def add_condition(self, who: str, name: str, modifier: int, game_master: bool) -> Scene:
        if not name.strip():
            raise FaceupError("A condition needs a name, such as prone.")
        if abs(modifier) > LARGEST_MODIFIER:
            raise FaceupError(f"A condition's modifier is {LARGEST_MODIFIER} at most, up or down.")
        guest = who not in self.known(game_master)
        return self.scene.with_condition(who, named_modifier(name, modifier), guest)

    def remove_condition(self, who: str, number: int, game_master: bool) -> Scene:
        if not (gone := [c for c in self.seen(game_master).conditions_of(who) if c.id == number]):
            raise NotFoundError(f"{who} has no condition {number}.")
        return replace(
            self.scene, conditions=tuple(c for c in self.scene.conditions if c not in gone)
        )

    def join(self, sheet: str, copies: int, hidden: bool, next_roll: int) -> Scene:
        """One of a sheet has its name. More are numbered, and each has its own conditions."""
        sheets, fight = self.sheets, self.scene.encounter
        fight = fight if fight.fighters else Encounter(first_roll=next_roll)
        if not sheets.names:
            raise FaceupError("A fight needs a campaign with characters.")
        if sheet.casefold() == EVERYONE:
            joining = [(name, name) for name in sheets.players if not fight.fighter(name)]
        elif (name := sheets.spelling(one_line(sheet), True, ())) not in sheets.names:
            raise unknown("character or creature", sheet, sheets.names)
        elif name in sheets.players and (copies > 1 or fight.fighter(name)):
            raise FaceupError(f"{name} is a player, and can be in the fight only once.")
        else:
            joining = [(each, name) for each in self._names(name, copies)]
        if len(fight.fighters) + len(joining) > MOST_FIGHTERS:
            raise FaceupError(f"A fight may have up to {MOST_FIGHTERS} in it.")
        new = [self._vetted(Fighter(n, s, hidden, sheets.initiative(s))) for n, s in joining]
        fight = replace(fight, fighters=(*fight.fighters, *new)).ordered()
        return replace(self._cleared({each.name for each in new}), encounter=fight)

    def change(
        self, name: str, hidden: bool | None, initiative: int | None, damage: int | None
    ) -> Scene:
        fight, fighter = self.scene.encounter, self._fighter(name)
        if hidden is not None:
            fighter = self._vetted(replace(fighter, hidden=hidden))
        if initiative is not None:
            fighter = replace(fighter, initiative=initiative, roll=None)
        if damage is not None:
            fighter = replace(fighter, damage=damage - fight.damage_of(replace(fighter, damage=0)))
        return replace(self.scene, encounter=fight.having(fighter))

    def leave(self, typed: str) -> Scene:
        name = self._fighter(typed).name
        return replace(self._cleared({name}), encounter=self.encounter().without(name, self.out))

    def pass_turn(
        self, game_master: bool, player: str | None, step: int, after: str | None
    ) -> Scene:
        """With `after`, only if it is still that one's turn, so that two presses pass one turn."""
        seen, fight, skipped = self.encounter(game_master), self.scene.encounter, self.out
        if after not in (None, seen.turn):
            raise OutOfDateError(f"It is {seen.turn or 'nobody'}'s turn by now.")
        if player is not None and (player != seen.turn or step < 0):
            raise NotAllowedError("A player may only end their own turn.")
        if step < 0 and not game_master:
            skipped |= {each.name for each in fight.fighters if each.hidden}
        fight = replace(fight, turn=seen.turn, round=seen.round).moved(step, skipped)
        return replace(self.scene, encounter=fight)

    def end(self) -> Scene:
        fight = self.encounter()
        earlier = {f.name for f in self.scene.ended.fighters} - {f.name for f in fight.fighters}
        scene, copies = (
            self._cleared(earlier),
            {f.name for f in fight.fighters if f.name != f.sheet},
        )
        pending = tuple(each for each in scene.pending if each.step.who not in copies)
        return replace(scene, encounter=Encounter(), ended=fight, pending=pending)

    def resume(self) -> Scene:
        if self.scene.encounter.fighters or not self.scene.ended.fighters:
            raise OutOfDateError("There is no ended fight to bring back.")
        return replace(self.scene, encounter=self.scene.ended, ended=Encounter())

    def encounter(self, game_master: bool = True) -> Encounter:
        if not (fight := self.seen(game_master).encounter).fighters:
            raise OutOfDateError(NO_FIGHT)
        return fight

    def _cleared(self, names: set[str]) -> Scene:
        """A named character keeps their wounds. The next Thug 1 is another man."""
        return self.scene.cleared(names - set(self.sheets.people))

    def _vetted(self, fighter: Fighter) -> Fighter:
        if fighter.hidden and fighter.name in self.sheets.players:
            raise FaceupError("A player can't be hidden.")
        return fighter

    def _names(self, sheet: str, copies: int) -> list[str]:
        fight = self.scene.encounter
        if copies == 1 and all(each.sheet != sheet for each in fight.fighters):
            return [sheet]
        taken = {name.casefold() for name in (*self.sheets.names, *self.known(game_master=True))}
        names = (
            f"{sheet[: LONGEST_NAME - 4]} {n}" for n in count(2 if fight.fighter(sheet) else 1)
        )
        return list(islice((name for name in names if name.casefold() not in taken), copies))

    def _fighter(self, typed: str) -> Fighter:
        fight = self.encounter()
        if found := fight.fighter(self.sheets.spelling(one_line(typed), True, fight.fighters)):
            return found
        raise NotFoundError(str(unknown("fighter", typed, [each.name for each in fight.fighters])))
