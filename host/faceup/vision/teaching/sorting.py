"""Sorts thrown dice into a lesson, and asks one question at a time about the rest."""

from collections.abc import Iterator, Sequence
from copy import copy
from dataclasses import dataclass, replace
from itertools import combinations
from typing import Literal

from faceup.dice import declared
from faceup.errors import FaceupError, OutOfDateError
from faceup.vision.reading.taught import SAME, STRANGER
from faceup.vision.teaching import dice_colours
from faceup.vision.teaching.dice_colours import DiceColours
from faceup.vision.teaching.face_pictures import FacePicture
from faceup.vision.teaching.groups import PLENTY, Group, Likeness
from faceup.vision.teaching.lesson import MOST_VIEWS, Label, Lesson, Report

MOST_UNNAMED = 60  # groups, and pictures of another colour; beyond that the newest are dropped

Asked = Literal[
    "colour",  # are dice of this colour among those that are being taught?
    "numbered",  # do plain numbered dice stand in for these?
    "face",  # which face is it?
    "guess",  # is it the other one's face?
    "claim",  # it was said to be the other one's face, but looks different: is it?
    "twins",  # two faces look the same: are they?
]


@dataclass(frozen=True)
class Question:
    asked: Asked
    group: Group
    other: Group | None = None

    @property
    def id(self) -> str:
        return f"{self.asked}-{self.group.id}-{self.other.id if self.other else ''}"


class Sorting:
    def __init__(self, lesson: Lesson, colours: DiceColours) -> None:
        self.lesson, self.colours = lesson, colours
        self.unnamed: list[Group] = []
        self.odd: list[FacePicture] = []  # of a colour that is neither accepted nor refused
        self.numbered = False  # plain dice stand in for a game's, so their colour is all there is
        self.answered = False  # there is work to lose
        self.began_complete = self._has_enough
        self._questions: list[Question] = []
        for group in [each for each in lesson.groups if not lesson.worth(each.face)]:
            self._unname(group)
        self.settle()

    def copy(self) -> "Sorting":
        twin = copy(self)
        twin.lesson, twin.odd = self.lesson.copy(), list(self.odd)
        twin.unnamed = [group.copy() for group in self.unnamed]
        return twin

    @property
    def question(self) -> Question | None:
        return next(iter(self._questions), None)

    @property
    def complete(self) -> bool:
        return self.numbered or (self._has_enough and not self._questions)

    @property
    def can_be_saved(self) -> bool:
        return self._has_named or bool(self._plain_pictures() or self.lesson.began_with)

    @property
    def missing(self) -> list[str]:
        """The faces of which there is no picture. Of a game's die, numerals need none."""
        lesson, dice = self.lesson, self.lesson.declaration.stands_for
        seen = {lesson.worth(group.face) for group in lesson.groups if group.pictures}
        if lesson.of_game:
            return [f for f in dice.faces if not (f in seen or declared.is_numeral(f, dice.shape))]
        seen |= set(map(self.plain_numeral, self.unnamed))
        return [face for face in dice.faces if face not in seen]

    def plain_numeral(self, group: Group) -> str | None:
        """What a group is worth that shows a numeral of these dice, and so needs no teaching."""
        lesson, numeral = self.lesson, group.numeral
        worth = lesson.worth(numeral) if numeral and not group.by_hand else None
        if not worth or not declared.is_numeral(worth, lesson.declaration.shape):
            return None
        rivals = [each for each in lesson.groups if lesson.worth(each.face) == worth]
        return None if any(each.pictures or each.face != numeral for each in rivals) else worth

    def add(self, pictures: Sequence[FacePicture]) -> int:
        """Takes the pictures of one throw. Gives how many were kept out for their colour."""
        self.colours = self.colours.after_throw(pictures)
        self.odd += [each for each in pictures if not self.lesson.has(each)]
        self.settle()
        return sum(not self.colours.belongs(each) for each in pictures)

    def choose(self, question: str, worth: str) -> None:
        """Says which face the question's pictures show."""
        group, lesson = self._open(question, "face").group, self.lesson
        worth = declared.checked_worth("That face", worth, lesson.declaration.set)
        other = lesson.standing_for(worth)
        if other and other.pictures and not self._fits(group, other):
            group.claimed = other.face
        else:
            self._name(group, other.face if other else group.former_name or worth, worth)
        self._answered()

    def agree(self, question: str, yes: bool) -> None:
        now = self._open(question, "colour", "numbered", "guess", "claim", "twins")
        group, other = now.group, now.other
        if now.asked == "colour":
            self._judge_colour(group, yes)
        elif other is None:
            self.numbered, group.by_hand = yes, not yes
        elif not yes:
            group.unlike += (other.id,)
            if now.asked == "claim":  # one of the two answers was wrong
                group.claimed, group.by_hand = "", True
                self._unname(other)
        elif now.asked == "twins":
            other.pictures = (other.pictures + group.pictures)[:MOST_VIEWS]
            self.lesson.forget(group)
            self._unname(other)
        else:
            self._name(group, other.face, self.lesson.worth(other.face) or other.face)
        self._answered()

    def leave_out(self, question: str) -> None:
        self.unnamed.remove(self._open(question, "face").group)
        self._answered()

    def split(self, question: str) -> None:
        """The question's pictures show different faces, so each is asked about."""
        group = self._open(question, "face").group
        at = self.unnamed.index(group)
        self.unnamed[at : at + 1] = [Group([each], by_hand=True) for each in group.pictures]
        self._answered()

    def ask_again(self, group: str) -> None:
        """About a face that was named, or that was taken for a plain numeral."""
        doubted = self._group(group)
        if doubted.face:
            self._unname(doubted)
        doubted.by_hand = True
        self._questions = [Question("face", doubted)]
        self._answered()

    def call(self, group: str, name: str) -> None:
        """Gives a face of one's own dice a name."""
        self.lesson.rename(self._group(group), name)
        self._answered()

    def save(self, label: Label) -> Report:
        return self.lesson.save(self._plain_pictures(), label)

    def settle(self) -> None:
        """Places what needs no question, and lists the questions. One that is on show stays."""
        belongs = {picture: self.colours.belongs(picture) for picture in self.odd}
        self.unnamed += [Group([picture]) for picture in belongs if belongs[picture]]
        self.odd = [picture for picture in belongs if belongs[picture] is None][:MOST_UNNAMED]
        likeness = Likeness([*self.lesson.groups, *self.unnamed])
        while any(self._joined(group, likeness) for group in self.unnamed):
            pass
        del self.unnamed[MOST_UNNAMED:]
        on_show = self.question and self.question.id
        # What is on show may be of the wrong dice, so their colour is settled first.
        self._questions = sorted(
            self._doubts(likeness), key=lambda each: (each.asked != "colour", each.id != on_show)
        )

    def _joined(self, group: Group, likeness: Likeness) -> bool:
        """Moves its pictures to the one group that surely shows the same face, if there is one."""
        if group.by_hand or group.claimed:
            return False

        def same(other: Group) -> bool:
            # A 6 and a 9 are alike at some turn, and only the reader knows them apart.
            if {group.numeral, other.numeral or other.face} == {"6", "9"}:
                return False
            if self.plain_numeral(group) and not other.face and self.plain_numeral(other):
                return group.numeral == other.numeral
            return other.id not in group.unlike and likeness.between(group, other) > SAME

        earlier = (each for each in self.unnamed[: self.unnamed.index(group)] if not each.claimed)
        homes = list(filter(same, self.lesson.groups)) or list(filter(same, earlier))[:1]
        if len(homes) == 1:
            homes[0].take_in(group)
            self.unnamed.remove(group)
        return len(homes) == 1

    def _doubts(self, likeness: Likeness) -> Iterator[Question]:
        lesson = self.lesson
        for group in self.unnamed:
            if claimed := lesson.named(group.claimed):
                yield Question("claim", group, claimed)
        for first, second in combinations(lesson.groups, 2):
            told = first.id in second.unlike or second.id in first.unlike
            if not told and likeness.between(first, second) > SAME:
                yield Question("twins", second, first)
        for picture in self.odd:
            alike = dice_colours.like(picture, self.odd)
            if len(alike) > 1 or not self.colours.accepted:  # a lone stray is not worth a question
                yield Question("colour", Group(alike[:PLENTY], id=picture.id))
                break
        for group in sorted(self.unnamed, key=lambda each: not each.by_hand):
            if not lesson.named(group.claimed) and (question := self._about(group, likeness)):
                yield question

    def _about(self, group: Group, likeness: Likeness) -> Question | None:
        """None while an answer would add nothing, or while more throws may well give it."""
        lesson = self.lesson
        if group.by_hand:
            return Question("face", group)
        if self.plain_numeral(group):
            return None
        if lesson.of_game and not self._has_named and (group.numeral or "").isdecimal():
            return Question("numbered", group)
        others = [each for each in lesson.groups if each.id not in group.unlike]
        guess = max(others, key=lambda each: likeness.between(group, each), default=None)
        repeated, missing = len(group.pictures) > 1, bool(self.missing)
        if guess and not group.unlike and likeness.between(group, guess) > STRANGER:
            question = Question("guess", group, guess)
            useful = repeated if missing else lesson.needs_pictures(guess) > 0
        else:
            question, useful = Question("face", group), missing or repeated or bool(group.unlike)
        # Someone who comes back to dice that were complete has come for the difficult pictures.
        return question if useful or self.began_complete else None

    def _fits(self, group: Group, face: Group) -> bool:
        alike = Likeness([group, face]).between(group, face) > STRANGER
        return alike and face.id not in group.unlike

    def _name(self, group: Group, face: str, worth: str) -> None:
        self.lesson.learn(face, worth, group)
        self.unnamed.remove(group)
        self.colours = replace(self.colours, assumed=False)

    def _unname(self, group: Group) -> None:
        named = group.face != self.lesson.worth(group.face)
        self.lesson.forget(group)
        group.former_name, group.face, group.by_hand = group.face if named else "", "", True
        if group.pictures:
            self.unnamed.append(group)

    def _judge_colour(self, group: Group, belongs: bool) -> None:
        colours, colour = self.colours, dice_colours.usual(group.pictures)
        if not belongs:
            self.colours = replace(colours, refused=(*colours.refused, colour))
            return
        if colours.assumed:  # the first throw may have been of the wrong dice
            self.odd += [picture for each in self.unnamed for picture in each.pictures]
            self.unnamed = []
        self.colours = colours.accepting(colour)

    def _answered(self) -> None:
        self.answered = True
        self.settle()

    def _open(self, identity: str, *fitting: Asked) -> Question:
        question = next((each for each in self._questions if each.id == identity), None)
        if question is None:
            raise OutOfDateError("That question has been settled meanwhile.")
        if question.asked not in fitting:
            raise FaceupError("That does not answer this question.")
        return question

    def _group(self, identity: str) -> Group:
        for group in (*self.lesson.groups, *self.unnamed):
            if group.id == identity:
                return group
        raise OutOfDateError("Those pictures have been moved meanwhile. Look again.")

    def _plain_pictures(self) -> list[FacePicture]:
        """Those that tell the dice's colour, though no face needs them."""
        no_symbols = self.numbered or (self.lesson.of_game and not self.missing)
        plain = (group for group in self.unnamed if no_symbols or self.plain_numeral(group))
        return [picture for group in plain for picture in group.pictures]

    @property
    def _has_named(self) -> bool:
        return any(group.pictures for group in self.lesson.groups)

    @property
    def _has_enough(self) -> bool:
        short = any(map(self.lesson.needs_pictures, self.lesson.groups))
        return self.can_be_saved and not (self.missing or short)
