import random

import pytest

from faceup.fairness import Tally, chance_of_worse, least_bias, reports
from faceup.table import corrections

SIDES = " ".join(map(str, range(1, 11)))


def report(counts, unconfirmed=0, at_once=1):
    faces = [*zip(SIDES.split(), counts, strict=True), (None, unconfirmed)]
    return reports(Tally("A", "d10", SIDES, face, times, at_once) for face, times in faces)[0]


@pytest.mark.parametrize(
    ("counts", "chance"),
    [  # chi-squared is 16.92 with 9 degrees of freedom, 24.72 with 11, and 6 with 2
        ([192, 8] + [100] * 8, 0),
        ([1092, 908] + [1000] * 8, 0.0499),
        ([10352, 9648] + [10000] * 10, 0.0098),
        ([0, 3, 6], 0.0498),
        ([7] * 10, 1),
    ],
)
def test_the_chance_agrees_with_the_tables(counts, chance):
    assert chance_of_worse(counts, [1] * len(counts)) == pytest.approx(chance, abs=1e-4)


def test_fair_dice_are_rarely_accused_and_loaded_ones_mostly():
    rng = random.Random(1)

    def accused(weights):
        throws = (rng.choices(range(10), weights, k=300) for _ in range(500))
        verdicts = [report([each.count(n) for n in range(10)])["verdict"] for each in throws]
        return verdicts.count("uneven")

    assert accused([1] * 10) <= 12
    assert accused([3] + [1] * 9) >= 490


def test_a_face_is_counted_against_the_sides_that_bear_it():
    def threats(*counts):
        faces = zip(("blank", "f", "t"), counts, strict=True)
        return reports(Tally("A", "die", "blank f f t t t", *each, 1) for each in faces)[0]

    fair = threats(100, 200, 300)
    assert (fair["p"], [each["sides"] for each in fair["counts"]]) == (1, [1, 2, 3])
    assert threats(200, 200, 200)["verdict"] == "uneven"
    assert threats(5, 9, 15)["text"] == "Too few rolls: 29 faces of the 30 needed."
    # Chi-squared with 2 degrees of freedom passes 9.21 once in a hundred: 128 of 600 gives 9.41.
    assert fair["least_bias"] == 1.28


@pytest.mark.parametrize(
    ("symbols", "counts", "verdict"),
    [
        ("1 1 2 3 3 3", (100, 50, 150), "even"),
        ("1 1 2 3 3 3", (100, 100, 100), "uneven"),
        ("1 2 3", (100, 100, 100), "unclear"),
        ("1", (100, 50, 50, 50, 50), "unclear"),
        ("1", (100, 50, 50, 50, 50, 50), "uneven"),
        ("", (100, 100, 100), "uneven"),
    ],
)
def test_own_dice_are_not_accused_for_a_symbol_on_several_sides(symbols, counts, verdict):
    faces = enumerate(counts, 1)
    tallies = (Tally("A", "d6 (bone)", "1 2 3 4 5 6", str(face), n, 1) for face, n in faces)
    assert reports(tallies, {"bone": symbols.split()})[0]["verdict"] == verdict


def test_no_verdict_is_given_on_too_little():
    assert report([49] + [0] * 9)["verdict"] == "too few rolls"
    assert report([10] * 10, unconfirmed=6)["verdict"] == "unclear"
    assert "pools 3" in report([10] * 10, at_once=3)["text"]


def test_only_faces_that_lay_in_the_tray_and_still_stand_are_counted(tray):
    tray.ask("spaceship47 attack attribute=2 defence=1", who="Mara")
    roll = tray.throw("*", 14, 5, dice="renumbered")
    for source in ({"source": "rng"}, {"faces": "1,4/2"}):
        tray.ask(roll.check.text, who="Mara", **source)
    counted = {
        each["dice"]: [count["face"] for count in each["counts"] if count["times"]]
        for each in reports(tray.table.journal.tallies())
    }
    assert counted == {"attack die (renumbered)": ["14", "24"], "defence die (renumbered)": ["5"]}
    tray.table.correct(roll.id, lambda roll: corrections.voided(roll, ""))
    assert tray.table.journal.tallies() == []


def test_fate_dice_in_the_tray_are_counted_by_their_own_faces(tray):
    tray.ask("fate action", who="Mara")
    tray.throw(6, 1, 5, 3, dice="d6")
    (found,) = reports(tray.table.journal.tallies())
    counts = [tuple(each.values()) for each in found["counts"]]
    assert (found["dice"], counts) == ("Fate die", [("-", 2, 1), ("0", 2, 1), ("+", 2, 2)])


def test_the_least_bias_that_would_show_is_just_enough_to_be_called_uneven():
    # Chi-squared with 5 degrees of freedom passes 15.09 once in a hundred: 22 of 60 gives 17.3.
    assert least_bias(60, [1] * 6) == 2.2
    assert least_bias(6000, [1] * 6) < 1.12
