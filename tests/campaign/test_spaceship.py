"""Spaceship 47's checks by name, and the table's own dice."""

import pytest

from faceup.errors import FaceupError
from tests.campaign.samples import SHIP, changed, opened

WAVE = "campaign attack weapon=pulse-wave targets="
GOFIRST = changed(changed(SHIP, '# dice = "', 'dice = "'), "# star = false", "star = true")


def test_an_area_attack_is_one_roll_for_each_target(ship):
    calls = ship.now().calls(f"{WAVE}drone,queen,drone vulnerable=drone boost=1", "Mara", False)
    assert [(str(call.titles[0]), call.check.text.split(" ", 2)[2]) for call in calls] == [
        (
            "Pulse Wave at Drone 1, vulnerable, boost +1",
            "attribute=3 defence=1 boost=1 vulnerable=yes",
        ),
        ("Pulse Wave at Queen, boost +1", "attribute=3 defence=4 boost=1"),
        ("Pulse Wave at Drone 2, boost +1", "attribute=3 defence=1 boost=1"),
    ]
    assert calls[1].effects == {
        "success": "1 damage, pushed 1 hex",
        "critical": "4 damage, pushed 3 hexes",
    }


@pytest.mark.parametrize(
    ("given", "exposed"),
    [
        ("none", "---"),
        ("all", "+++"),
        ("yes", "+++"),
        ("drone,drone", "+-+"),
        ("Hull Leech", "-+-"),
    ],
)
def test_any_of_the_targets_may_be_vulnerable(ship, given, exposed):
    calls = ship.now().calls(f"{WAVE}drone,hull-leech,drone vulnerable={given}", "Mara", False)
    assert "".join("-+"["vulnerable=yes" in call.check.text] for call in calls) == exposed


@pytest.mark.parametrize(
    ("creature", "defences"),
    [
        ("drone", "111"),
        ("stalker", "232"),
        ("warden", "334"),
        ("queen", "443"),
        ("hull-leech", "312"),
    ],
)
def test_a_weapon_meets_its_defence(ship, creature, defences):
    weapons = ("pulse-wave", "needle-beam", "logic-spike")
    for weapon, attribute, defence in zip(weapons, "231", defences, strict=True):
        (call,) = ship.now().calls(
            f"campaign attack weapon={weapon} targets={creature}", "Bongo", False
        )
        assert call.check.text == f"spaceship47 attack attribute={attribute} defence={defence}"


@pytest.mark.parametrize(
    ("species", "attribute"),
    [
        ("Humans", "intelligence"),
        ("android", "intelligence"),
        ("Chimpanzee", "vision"),
        ("small bot", "vision"),
        ("Stishak", "physique"),
        ("MuscleBots", "physique"),
    ],
)
def test_each_species_re_rolls_one_attribute(species, attribute):
    campaign = opened(changed(SHIP, '"Human"', f'"{species}"'))
    attacks = [("physique", "fortitude", 3), ("vision", "reflex", 2), ("intelligence", "will", 1)]
    for *words, dice in attacks:
        for word in words:
            (call,) = campaign.calls(f"campaign defend creature=queen against={word}", "Mara", True)
            reroll = " reroll=yes" * (attribute in words)
            assert call.check.text == f"spaceship47 defend attack=3 attribute={dice}{reroll}"


@pytest.mark.parametrize(
    ("name", "targets", "rolls"), [("Drone Queen", "drone,queen", 2), ("Drone, Jr", "drone, jr", 1)]
)
def test_a_comma_separates_targets_unless_it_is_in_a_name(name, targets, rolls):
    campaign = opened(changed(SHIP, "Warden", name))
    assert len(campaign.calls(WAVE + targets, "Mara", False)) == rolls


def test_a_creature_has_its_usual_attack(ship):
    (call,) = ship.now().calls("dodge the stalker", "Bongo", False)
    assert call.check.text == "spaceship47 defend attack=2 attribute=3 reroll=yes"
    assert (str(call.titles[0]), call.effects) == (
        "Vision against Stalker",
        {"failure": "2 damage"},
    )


def test_a_skill_takes_a_boost(ship):
    (call,) = ship.now().calls(
        "campaign skill attribute=vision difficulty=hard boost=1", "Krell", False
    )
    assert call.check.text == "spaceship47 skill attribute=1 difficulty=hard boost=1"


@pytest.mark.parametrize(
    ("check", "message"),
    [
        ("campaign attack weapon=needle-beam targets=drone,drone", "no area"),
        (f"{WAVE}drone vulnerable=queen", "Queen is named as vulnerable more often"),
        (f"{WAVE}drone,qeen", "Did you mean 'Queen'"),
        (WAVE + ",".join(["drone"] * 41), "up to 40 targets"),
        ("campaign defend creature=drone", "Say what Drone attacks"),
        (f"{WAVE}drone vs skill who=mara", "no opposed rolls"),
    ],
)
def test_a_bad_check_is_refused_with_its_cause(check, message):
    with pytest.raises(FaceupError, match=message):
        opened(changed(SHIP, 'against = "Physique"', "")).calls(check, "Mara", False)


@pytest.mark.parametrize(
    ("check", "ending"),
    [
        (f"{WAVE}drone", "defence=1 dice=gofirst star=yes"),
        (f"{WAVE}drone dice=plain star=no", "defence=1 dice=plain"),
        ("spaceship47 attack attribute=1 defense=1", "defence=1 dice=gofirst star=yes"),
        (
            "spaceship47 attack attribute=1 defence=1 DICE = renumbered",
            "attribute=1 defence=1",
        ),
        ("spaceship47 defend attack=1 attribute=1", "attribute=1 dice=gofirst"),
        ("synergy skill level=1", "level=1"),
    ],
)
def test_the_tables_dice_are_for_checks_that_name_none(check, ending):
    assert opened(GOFIRST).calls(check, "Mara", False)[0].check.text.endswith(ending)


def test_a_menu_knows_the_tables_dice_as_the_default():
    (game,) = (game for game in opened(GOFIRST).menu(False).games if game.name == "spaceship47")
    defaults = {field.name: (field.default, field.start) for field in game.kinds[0].fields}
    assert (defaults["dice"], defaults["star"]) == (("gofirst",) * 2, ("yes",) * 2)
