"""The box in a fight, and how few turns and presses a check takes."""

import pytest

from faceup.table.rights import TABLE
from tests.box.tabletop import large_campaign
from tests.campaign.samples import STORED
from tests.support.pico_menu import to_skill
from tests.support.table import change_fighter, join, pass_turn


@pytest.fixture
def fight(bench, top):
    top.play("blue-planet")
    top.with_camera()
    for sheet, copies in (("everyone", 1), ("Thug", 2)):
        join(top.table, sheet, copies)
    for at, name in enumerate(("Mara", "Thug 1", "Teo", "Zoë", "Thug 2")):
        change_fighter(top.table, name, initiative=-at)
    bench.wait(1)


def thrown(bench, top, *faces):
    top.throw(*faces)
    bench.wait(1.1)


def test_a_shot_its_wound_and_its_save_are_a_press_each(bench, top, fight):
    assert "> Pistol at Thug 1" in bench.lines()
    bench.act("roll")
    thrown(bench, top, 2, 9)
    assert bench.lines()[-1] == "Push: Wound roll"
    bench.act("push")
    thrown(bench, top, 1, 2, 9)
    assert "SERIOUS" in bench.lines()
    bench.act("push")
    assert [c.name for c in top.table.fight().scene.conditions_of("Thug 1")] == ["serious wound"]
    thrown(bench, top, 1, 5)  # before the press, this time
    assert "Thug 1: Will save" in bench.screen
    bench.act("push")
    assert (top.rolls[-1].call.titles[0].subject, top.rolls[-1].state) == ("Will save", "resolved")

    bench.wait(4)
    bench.act("left", "left")
    assert "> Next turn" in bench.lines()
    bench.act("push")
    assert "> Pistol at Mara" in bench.lines()
    bench.act("roll")
    assert (top.rolls[-1].call.who, top.rolls[-1].rules.target) == ("Thug 1", 4 - 2)


def test_a_step_is_declined(bench, top, fight):
    bench.act("roll")
    thrown(bench, top, 2, 9)
    bench.act("left", "left", "left")
    assert "> Skip: Wound roll" in bench.lines()
    bench.act("push")
    assert (top.table.fight().scene.pending, top.count, "Push:" in bench.screen) == ((), 1, False)


def test_a_new_turn_leaves_a_check_that_is_being_dialled(bench, top, fight):
    bench.dial(("Who", "Zoe"), ("Saved", "none"), ("Skill", "Surgery"))
    pass_turn(top.table, TABLE)
    bench.wait(1)
    bench.act("roll")
    assert top.rolls[0].call.titles[0].subject.startswith("Surgery")


def test_an_outcome_that_was_waiting_its_turn_gives_way_to_the_new_turn(bench, top, fight):
    first = top.ask("d6", "Teo", source="camera")
    bench.wait(0.1)
    top.table.type_faces(first.id, "2")
    bench.wait(0.1)
    top.ask("d20", "Teo", faces="17")
    pass_turn(top.table, TABLE)
    bench.wait(4)
    assert "17" in bench.lines()
    bench.wait(3)
    assert "> Pistol at Mara" in bench.lines()


def test_an_outcome_that_offers_a_step_stays_for_the_rest_of_its_turn(bench, top, fight):
    top.ask("campaign attack weapon=pistol target=thug-1", "Mara", faces="2,9")
    bench.wait(10)
    assert bench.lines()[-1] == "Push: Wound roll"


def test_a_box_among_others_follows_only_its_own_players_turn(bench, top, fight):
    bench.shared = False
    bench.dial(("Who", "Teo"), ("Saved", "none"))
    bench.wait(6)
    screens = []
    for _ in range(2):
        pass_turn(top.table, TABLE)
        bench.wait(1)
        screens.append("> Pistol at Thug 1" in bench.lines() or "> Pistol at Mara" in bench.lines())
    assert screens == [False, True]


def test_recent_checks_come_before_saved_ones(bench, top):
    top.play("blue-planet")
    top.ask("campaign skill skill=climbing attribute=strength difficulty=easy", "Teo")
    bench.wait(1)
    bench.act("right", "right", "roll")
    first, again = top.rolls
    assert (again.call.who, again.check) == ("Teo", first.check)


def party():
    """Six players, each with twenty skills."""
    skills = ", ".join(f'"Remote Operation {number}" = 3' for number in range(20))
    sheets = (f'\n[[character]]\nname = "Diver {n}"\nskills = {{ {skills} }}' for n in range(6))
    return large_campaign(players=0, skills=20, equipment=0, saved=5) + "".join(sheets)


@pytest.mark.parametrize(
    "campaign", ["blue-planet", "spaceship-47", party()], ids=lambda text: text[:12]
)
def test_any_characters_skill_takes_at_most_twelve_turns_and_presses(bench, top, campaign):
    top.play(campaign)
    bench.wait(1)
    menu, most = top.access.menu(), 0
    # The last player is followed by the farthest one in the list.
    for who in [menu.people[-1], *menu.people[2::-2], *menu.people[1::2]]:
        own = [each.title for each in menu.shortcuts[who] if each.kind == "skill"]
        for skill in own if len(own) < 9 or who == "Diver 5" else own[9:12]:
            most = max(
                most,
                to_skill(
                    bench,
                    [*menu.people, "everyone", "no name"],
                    who,
                    [s.title for s in menu.shortcuts[who]],
                    skill,
                ),
            )
            roll = top.rolls[-1]
            assert roll.call.who == who and f"{roll.call.titles[0].subject} ".startswith(
                f"{skill} "
            )
            bench.wait(1)
    assert most <= 12


def test_a_skill_with_no_usual_attribute_keeps_the_one_that_it_last_had(bench, top):
    top.play((STORED / "blue-planet.toml").read_text())
    top.ask("campaign skill skill=handguns attribute=dexterity", "Teo")
    bench.wait(1)
    bench.act("right", "back", "push", "roll")
    assert (top.rolls[1].call.who, top.rolls[1].call.titles[0].subject) == (
        "Mara",
        "Handguns and Dexterity",
    )


def test_a_named_weapon_shows_its_effect(bench, top):
    top.ask("spaceship47 attack attribute=1 defence=1 weapon=pulse-wave", faces="*/2")
    bench.wait(1)
    assert "4 damage, pushed 3 hexes" in bench.screen


def test_a_late_list_of_skills_takes_away_the_row_that_is_being_dialled(bench, top):
    top.play("blue-planet")
    top.ask("d20", faces="7")
    bench.wait(1)
    bench.cut()
    bench.act("right", "back", "right", "push", "push", "right", "push")
    assert "> The Sunken Relay" in bench.lines()
    bench.mend()
    bench.wait(2)
    assert "Saved" in bench.screen and "> The Sunken Relay" not in bench.lines()
    bench.act("right", "roll")
    assert top.rolls[-1].call.who == "Teo"
