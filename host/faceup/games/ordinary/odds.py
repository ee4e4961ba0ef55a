"""The distribution of an expression's total, where it can be had within a second.

It is exact, unless dice explode. Those are followed until what is left could change no digit shown.
"""

from collections import Counter, defaultdict
from fractions import Fraction
from math import ceil, log
from typing import Any

import icepool

from faceup.games import FaceupError
from faceup.games.ordinary.expression import OPERATORS, Dice, Node, evaluate, terms

# Explosions of one die that are followed. The last die that they add explodes no more.
LEAST_DEPTH, MOST_DEPTH = 9, 400
CHANCE_ERROR, MEAN_ERROR = 1e-7, 1e-4  # at most
# Estimated before each step, and not timed, so that every computer refuses the same checks.
MOST_WORK = 1_200_000
MOST_TOTALS = 5000
MOST_RANKED = 200  # values of one die, where dice are kept or dropped: icepool recurses on them
MOST_BITS = 12_000  # of a fraction's parts; Python prints no more than 4,300 digits


def totals(node: Node) -> dict[int, Fraction]:
    exploding = sum(dice.count for dice in terms(node) if dice.explode)
    size = evaluate(node, _size, lambda sign, a, b: a * b if sign == "*" else a + b)
    work = _Work(min(CHANCE_ERROR, MEAN_ERROR / max(size, 1)) / max(exploding, 1))
    die = evaluate(node, work.term, work.combine)
    if len(die) > MOST_TOTALS or die.denominator().bit_length() > MOST_BITS:
        work.spend(MOST_WORK)
    return {total: Fraction(ways, die.denominator()) for total, ways in die.items() if ways}


def _size(dice: Dice) -> int:
    """About the most that a term's mean can be."""
    ending = [w for w in dice.worths if not (dice.explode and dice.explode(w))]
    return dice.count * max(dice.worths) * len(dice.worths) // len(ending)


class _Work:
    def __init__(self, left_out: float) -> None:
        """`left_out` is the chance with which one die may explode beyond what is followed."""
        self._spent, self._left_out = 1, left_out

    def spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent > MOST_WORK:
            raise FaceupError(
                "These odds are past the limit of what is worked out: too many dice, sides or "
                "totals. The check can still be rolled."
            )

    def combine(self, sign: str, left: Any, right: Any) -> Any:
        sizes = [1 if isinstance(each, int) else len(each) for each in (left, right)]
        self.spend((10 if sign == "*" else 2) * sizes[0] * sizes[1])
        return OPERATORS[sign](left, right)

    def term(self, dice: Dice) -> Any:
        self.spend(30 * len(dice.worths))
        die: Any = icepool.Die(dice.worths)
        again = [worth for worth in die if dice.reroll and dice.reroll(worth)]
        if 0 < len(again) < len(die):  # to throw every face once more changes no odds
            die = die.reroll(again, depth=1 if dice.once else "inf")
        if dice.explode and dice.compound:
            die = self._exploded(die, dice, counting=False)
        if dice.keep:
            return self._kept(die, dice, *dice.keep)
        if dice.explode and not dice.compound:
            die = self._exploded(die, dice, counting=bool(dice.passing))
        elif passes := dice.passing:
            die = die.map(lambda worth: int(passes(worth)))
        self.spend(dice.count * (dice.count - 1) * _span(die) * len(die) // 2)
        return dice.count @ die

    def _exploded(self, die: Any, dice: Dice, counting: bool) -> Any:
        """The sum of one die and all that it adds, or the number of them that pass."""
        assert dice.explode
        score = {w: int(dice.passing(w)) if counting and dice.passing else w for w in die}
        faces = Counter[tuple[int, bool]]()
        for worth, ways in die.items():
            faces[score[worth], dice.explode(worth)] += ways
        going, ended = {0: 1}, Counter[int]()
        for left in range(self._depth(die, dice), -1, -1):
            self.spend(len(going) * len(faces))
            onward, scale = defaultdict[int, int](int), die.denominator() ** left
            for (value, explodes), times in faces.items():
                into, weight = (onward, times) if explodes and left else (ended, times * scale)
                for total, ways in going.items():
                    into[total + value] += ways * weight
            going = onward
        return icepool.Die(ended)

    def _depth(self, die: Any, dice: Dice) -> int:
        exploding = sum(ways for w, ways in die.items() if dice.explode and dice.explode(w))
        chance = exploding / die.denominator()
        depth = ceil(log(self._left_out, chance)) - 1 if 0 < chance < 1 else 0
        self.spend(MOST_WORK if depth > MOST_DEPTH or chance == 1 else 0)
        return max(depth, LEAST_DEPTH)

    def _kept(self, die: Any, dice: Dice, word: str, number: int) -> Any:
        count, grows = dice.count, dice.explode and not dice.compound
        exploding = [w for w in die if dice.explode(w)] if dice.explode and grows else []
        depth = self._depth(die, dice) if exploding else 0
        most = count * (depth + 1)
        sums = min(most, number if word[0] == "k" else most - number)
        sums *= 1 if dice.passing else _span(die)
        self.spend(MOST_WORK if len(die) > MOST_RANKED else len(die) * count**2 * (sums + 5) // 6)
        # With explosions there is a pool for each number of dice that may have been added.
        pools = count**3 * len(exploding) * depth**2 // LEAST_DEPTH**2
        self.spend(150 * pools * (len(die) + 4))
        pool = die.explode_to_pool(count, exploding, depth=depth) if exploding else die.pool(count)
        end = pool.highest if word[1] == "h" else pool.lowest
        kept = end(number) if word[0] == "k" else end(drop=number)
        if dice.passing:
            return kept.keep_outcomes([worth for worth in die if dice.passing(worth)]).size()
        return kept.sum()


def _span(die: Any) -> int:
    return int(die.max_outcome() - die.min_outcome() + 1)
