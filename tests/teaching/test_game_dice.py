"""The path-traced Genesys dice, taught and read with the commands."""

import json

import pytest

from faceup import api
from faceup.vision import pictures
from tests.support.daemon import faceup
from training import symbol_sets


@pytest.fixture(scope="module")
def narrative(tmp_path_factory):
    dice, folder = symbol_sets.narrative(), tmp_path_factory.mktemp("narrative")
    for at, (name, face, picture) in enumerate(dice.shown):
        (folder / name / face).mkdir(parents=True, exist_ok=True)
        (folder / name / face / f"{at}.jpg").write_bytes(pictures.jpeg(picture))
    for name in {name for name, _, _ in dice.shown}:
        taught = faceup("teach", name, folder / name, "--data", folder / "data")
        assert taught.returncode == 0, taught.stderr
    files = [folder / f"throw-{at}.jpg" for at in range(len(dice.throws))]
    for file, (_, picture) in zip(files, dice.throws, strict=True):
        file.write_bytes(pictures.jpeg(picture, longest=max(picture.shape)))
    return folder / "data", dict(zip(files, (labels for labels, _ in dice.throws), strict=True))


def test_mixed_throws_are_read_in_kind_and_face(narrative):
    data, throws = narrative
    lines = faceup("read", *throws, "--dice", "genesys", "--data", data, "--json").stdout
    right = 0
    for line, labels in zip(lines.splitlines(), throws.values(), strict=True):
        for die in (each for each in json.loads(line)["dice"] if each["sure"]):
            label = min(
                labels, key=lambda each: abs(complex(*each.place) - die["x"] - die["y"] * 1j)
            )
            assert (f"genesys-{die['die']}", die["face"]) == (label.die, label.face)
            right += 1
    assert right >= 0.92 * sum(map(len, throws.values()))


def test_a_picture_of_a_pool_is_a_roll(narrative):
    data, throws = narrative
    file, labels = next(iter(throws.items()))
    kinds = [label.die.removeprefix("genesys-") for label in labels]
    check = " ".join(f"{kind}={kinds.count(kind)}" for kind in set(kinds))
    rolled = api.roll(f"genesys check {check}", image=file, data=data)
    assert rolled.state == "resolved"
    assert sorted(die.face for die in rolled.dice) == sorted(label.face for label in labels)


def test_fairness_counts_each_kind_against_its_own_sides(narrative):
    data, throws = narrative
    found = json.loads(faceup("fairness", *throws, "--data", data, "--json").stdout)["dice"]
    ability = next(each for each in found if each["dice"] == "ability die")
    sides = {each["face"]: each["sides"] for each in ability["counts"]}
    assert sides == {"blank": 1, "s": 2, "ss": 1, "a": 2, "sa": 1, "aa": 1}
    thrown = sum(label.die == "genesys-ability" for labels in throws.values() for label in labels)
    assert ability["total"] + ability["unconfirmed"] == thrown


def test_untaught_dice_are_refused_with_the_cure_and_are_never_read_surely(narrative, tmp_path):
    file = next(iter(narrative[1]))
    refused = faceup("read", file, "--dice", "genesys", "--data", tmp_path)
    assert (refused.returncode, "faceup teach genesys-" in refused.stderr) == (2, True)
    assert not any(die.sure for die in api.read(file, data=tmp_path))
