"""What happens to dice at a real table, played as frames through the real reader."""

from dataclasses import replace

import numpy as np
import pytest

from faceup.simulator.glyphs import Lettering
from faceup.simulator.noise import paint
from faceup.simulator.sensor import Sensor
from faceup.simulator.shading import Lamp, Lighting
from faceup.simulator.space import bearing
from faceup.vision.tracking.watch import Watch
from tests.support.table import view
from tests.support.tray import Tray, lying

ONE, TWO, THREE = (f"synergy skill level=5 aptitude={a}" for a in ("average", "strong", "superior"))


def faces(roll):
    return [sorted(pool) for pool in roll.faces]


def choice(roll, label):
    return next(choice.key for choice in roll.choices if choice.label == label)


def unmarked_six(place):
    placed = lying(6, place)
    return replace(placed, die=replace(placed.die, lettering=Lettering(mark="none")))


def test_a_zero_is_ten(tray):
    assert tray.ask(THREE).prompt == "Throw 3 d10"
    roll = tray.throw(10, 7, 9)
    assert faces(roll) == [["10", "7", "9"]]
    assert roll.outcome.values["action_value"] == -2
    assert {die.source for die in roll.pools[0]} == {"camera"}
    assert tray.table.journal.photo(roll.photo).startswith(b"\xff\xd8")


def test_numerals_tell_attack_from_defence(tray):
    roll = tray.ask("spaceship47 attack attribute=2 defence=2")
    assert roll.prompt == "Throw 2 attack dice (one with the star) and 2 defence dice"
    roll = tray.throw(9, 6, 23, "*", dice="renumbered")
    assert faces(roll) == [["*", "6"], ["23", "9"]]
    assert roll.outcome.key == "critical"


def test_a_die_on_the_floor_is_asked_for_again(tray):
    tray.ask(THREE)
    assert tray.throw(9, 7).prompt == "Throw 1 more d10"
    assert faces(tray.throw(5)) == [["5", "7", "9"]]


def test_one_die_can_be_thrown_twice_for_a_pool(tray):
    tray.ask(TWO)
    tray.throw(4)
    tray.clear()
    assert tray.throw(4).faces == [["4", "4"]]


def test_too_many_dice_are_never_picked_from(tray):
    tray.ask(TWO)
    roll = tray.throw(2, 7, 8)
    assert (roll.state, roll.faces) == ("asking", [])
    assert faces(tray.answer(choice(roll, "Leave out 2"))) == [["7", "8"]]


def test_a_cocked_die_is_thrown_again_and_the_others_stand(tray):
    tray.ask(THREE)
    roll = tray.throw(7, 8, lying(1, (20, 10), tilt=26))
    assert roll.state == "asking"
    assert "cocked" in roll.prompt
    del tray.stage.dice[-1]
    tray.reach((20, -70), (20, 30), (20, -90))
    tray.wait()
    assert tray.roll.prompt == roll.prompt
    assert faces(tray.throw(3)) == [["3", "7", "8"]]


def test_a_die_in_doubt_can_be_named_though_a_quick_hand_has_taken_it(tray):
    tray.ask(ONE)
    roll = tray.throw(unmarked_six((20, 10)))
    tray.clear()
    assert tray.answer(choice(roll, "6")).faces == [["6"]]


def test_an_unmarked_six_is_asked_about_and_one_answer_settles_it(tray):
    tray.ask(TWO)
    roll = tray.throw(8, unmarked_six((20, 10)))
    assert {"6", "9"} <= {each.label for each in roll.choices}
    roll = tray.answer(choice(roll, "6"))
    assert {die.face: die.source for die in roll.pools[0]} == {"8": "camera", "6": "typed"}


def test_a_doubt_that_cannot_matter_is_not_asked_about(tray):
    tray.ask(TWO)
    roll = tray.throw(2, unmarked_six((20, 10)))
    assert roll.outcome.values["action_value"] == 3
    assert sorted(die.confirmed for die in roll.pools[0]) == [False, True]


@pytest.mark.parametrize(
    ("check", "dice", "stranger", "why"),
    [
        (ONE, [lying(4, (-30, 0))], lying(3, (20, 10), "d20"), "wrong shape"),
        (
            "spaceship47 skill attribute=1 difficulty=easy",
            [lying(14, (-30, 0), "renumbered"), lying(5, (-50, 25), "renumbered")],
            lying(48, (20, 10), "gofirst"),
            "these dice don't have",
        ),
    ],
)
def test_a_foreign_die_is_not_counted_and_the_roll_says_why(tray, check, dice, stranger, why):
    tray.ask(check)
    roll = view(tray.throw(*dice, stranger))
    assert (roll["state"], len(roll["dice"])) == ("resolved", len(dice))
    assert why in roll["notes"][0]


def test_leftovers_do_not_count_but_dice_thrown_beside_them_do(tray):
    tray.ask(ONE)
    tray.throw(3)
    tray.ask(ONE)
    tray.wait()
    assert tray.roll.state == "waiting"
    assert "adopt" not in [each.key for each in tray.roll.choices]
    assert tray.throw(3).faces == [["3"]]
    assert tray.table.journal.next_id() == 3


def test_a_throw_before_the_press_counts_only_when_adopted(tray):
    tray.throw(4)
    tray.ask(ONE)
    tray.wait()
    assert tray.roll.state == "waiting"
    assert tray.answer("adopt").faces == [["4"]]


def test_a_throw_that_had_only_just_stopped_is_still_before_the_press(tray):
    tray.throw(4, wait=0.15)
    tray.ask(ONE)
    tray.wait()
    assert tray.roll.state == "waiting"
    assert tray.answer("adopt").faces == [["4"]]


def test_a_hand_that_passes_or_rests_makes_no_roll(tray):
    tray.throw(lying(4, (0, 0)))
    tray.ask(ONE)
    tray.reach((0, -70), (0, 25))
    tray.wait(hand=np.array([0, 25]))
    tray.reach((0, 25), (40, -90))
    tray.wait()
    assert tray.roll.state == "waiting"


def test_a_hand_of_the_rims_own_colour_hides_no_die_into_a_throw(tray):
    tray.throw(lying(7, (30, 0)))
    tray.ask(ONE)
    clear = tray.stage.frame()
    for top in (400, 300, *[200] * 30, 300, 400):
        frame = clear.copy()
        frame[top:480, 480:760] = clear[520, 600]
        tray.play([frame])
    tray.wait()
    assert tray.roll.faces == []


def test_a_hand_that_looks_like_the_floor_hides_no_die_into_a_throw(tray):
    tray.throw(lying(7, (30, 0)))
    tray.ask(ONE)
    hidden = tray.stage.frame()
    hidden[180:440, 480:760] = hidden[270, 300] + 14
    tray.play([hidden] * 30)
    tray.wait()
    assert tray.roll.faces == []


def test_a_change_of_exposure_over_a_black_floor_is_no_hand(tmp_path, reader):
    tray = Tray(tmp_path, reader, felt_colour=paint(0, 0, 0.08))
    tray.ask(TWO)
    for exposure in (0.7, 1.3):
        tray.stage.sensor = Sensor(exposure=exposure, contrast=1.15)
        tray.wait()
    assert faces(tray.throw(lying(3, (-85, 35)), lying(8, (85, -35)))) == [["3", "8"]]


def test_a_die_that_is_held_still_makes_no_roll(tray):
    tray.ask(ONE)
    tray.reach((0, -60), (0, 10), carrying=lying(4, (0, -53)))
    tray.wait(2, moving=[lying(4, (0, 17))], hand=np.array([0, 10]))
    assert tray.roll.state == "waiting"


def test_a_nudged_die_makes_no_roll(tray):
    tray.throw(lying(4, (0, 0)))
    tray.wait(2)
    tray.ask(ONE)
    tray.play(tray.stage.nudge(0, 15))
    tray.wait()
    assert tray.roll.state == "waiting"


def test_a_die_that_hangs_for_a_moment_counts_as_it_falls(tray):
    asked = tray.ask(ONE)
    tray.throw(lying(8, (0, 0)), wait=0.2)
    tray.stage.dice = [lying(2, (9, 4))]
    tray.wait()
    assert (tray.roll.faces, tray.roll.revision) == ([["2"]], asked.revision + 1)


def test_a_die_that_tips_after_the_outcome_amends_it_openly(tray):
    tray.ask(ONE)
    assert tray.throw(lying(8, (0, 0)), wait=0.6).outcome.key == "failure"
    tray.stage.dice = [lying(2, (9, 4))]
    tray.wait()
    assert tray.roll.outcome.key == "success"
    assert "tipped over" in tray.roll.notes[0]


def test_a_knocked_die_keeps_its_first_value(tray):
    tray.ask(TWO)
    tray.throw(lying(8, (0, 0)))
    tray.stage.dice = [lying(1, (12, 5))]
    roll = tray.throw(lying(7, (-25, 0)))
    assert roll.faces == [["8", "7"]]
    assert roll.notes == ("The 8 was knocked over, and keeps its value.",)


def test_changes_of_exposure_and_focus_make_no_roll_and_no_endless_wait(tray):
    tray.throw(4)
    tray.ask(ONE)
    for sensor in (Sensor(exposure=1.4), Sensor(blur=5), Sensor(), Sensor(exposure=0.6)):
        tray.stage.sensor = sensor
        tray.wait(0.6)
    assert tray.roll.state == "waiting"
    tray.throw(7, wait=0)
    flicker = []
    for exposure in (0.55, 0.6, 0.68):
        tray.stage.sensor = Sensor(exposure=exposure)
        flicker.append(tray.stage.frame())
    tray.play(flicker * 12)
    assert tray.roll.faces == [["7"]]


def test_the_sides_of_an_opposed_roll_throw_in_turn(tray):
    roll = tray.ask("synergy attribute score=1 vs skill level=5")
    assert roll.prompt == "Throw 2 d10 for the first side"
    assert tray.throw(1, 9).prompt == "Throw 1 d10 for the second side"
    assert tray.throw(2).outcome.values["action_value"] == 2


def test_without_a_star_the_first_die_is_thrown_alone(tray):
    roll = tray.ask("spaceship47 attack attribute=2 defence=1 dice=gofirst")
    assert roll.prompt == "Throw the first attack die on its own"
    assert tray.throw(41, dice="gofirst").prompt == "Throw 1 more attack die and 1 defence die"
    assert tray.throw(48, 47, dice="gofirst").outcome.key == "success"
    tray.ask("spaceship47 attack attribute=2 defence=1 dice=gofirst")
    assert tray.throw(48, dice="gofirst").outcome.key == "critical"


def test_one_set_of_go_first_dice_is_thrown_again_until_nothing_could_change(tray):
    roll = tray.ask("spaceship47 attack attribute=3 defence=5 dice=gofirst4")
    assert roll.prompt == "Throw 2 attack dice and 2 defence dice"
    roll = tray.throw(11, 12, 10, 20, dice="gofirst4")
    assert roll.prompt == "Throw 1 more attack die (up to 48) and 2 more defence dice"
    tray.clear()
    roll = tray.throw(48, 13, 15, 21, dice="gofirst4")  # all four will always do
    assert (roll.outcome.key, list(map(len, roll.pools))) == ("success", [3, 4])


@pytest.mark.parametrize(("said", "result"), [("48", "critical"), ("11", "success")])
def test_a_first_die_thrown_with_the_rest_is_asked_for_if_it_matters(tray, said, result):
    tray.ask("spaceship47 attack attribute=2 defence=1 dice=gofirst")
    roll = tray.throw(48, 11, 47, dice="gofirst")
    assert tray.answer(choice(roll, said)).outcome.key == result


def test_a_failed_defence_is_offered_its_re_roll(tray):
    tray.ask("spaceship47 defend attack=1 attribute=1 reroll=yes")
    assert tray.throw(14, 5, dice="renumbered").prompt == "Throw 1 defence die for the re-roll"
    assert tray.throw(20, dice="renumbered").outcome.key == "success"
    tray.ask("spaceship47 defend attack=1 attribute=1 reroll=yes")
    tray.throw(14, 5, dice="renumbered")
    assert tray.answer("decline").outcome.key == "failure"


def test_a_leftover_that_is_struck_far_is_not_taken_for_the_throw(tray):
    tray.throw(lying(1, (0, 0)))
    tray.ask(ONE)
    tray.stage.dice = [lying(1, (36, 0))]
    assert tray.throw(lying(9, (-14, 0))).faces == [["9"]]


def test_a_die_that_is_pushed_aside_is_not_counted_again(tray):
    tray.ask(TWO)
    tray.throw(lying(4, (0, -10)))
    tray.play(tray.stage.nudge(0, 38))
    tray.wait()
    assert tray.roll.faces == [["4"]]


def test_a_die_that_a_fingertip_pushes_just_before_a_throw_is_not_counted_again(tray):
    tray.throw(lying(4, (0, -36)))
    tray.ask(TWO)
    tray.play(tray.stage.nudge(0, 10))
    assert faces(tray.throw(lying(7, (-50, 20)), lying(2, (50, 20)))) == [["2", "7"]]


def test_a_die_that_is_set_down_is_no_throw_but_can_be_adopted(tray):
    tray.ask(ONE)
    tray.reach((0, -60), (0, 10), carrying=lying(1, (0, -53)))
    tray.stage.dice = [lying(1, (0, 17))]
    tray.reach((0, 10), (0, -95))
    tray.wait()
    assert tray.roll.state == "waiting"
    assert tray.answer("adopt").faces == [["1"]]


def test_a_die_that_is_picked_up_and_lands_where_it_was_is_a_new_throw(tray):
    tray.throw(lying(4, (0, 0)))
    tray.ask(ONE)
    tray.play(tray.stage.clear())
    assert tray.throw(lying(4, (8, 5))).faces == [["4"]]


def test_taking_out_a_die_too_many_answers_the_question(tray):
    tray.ask(TWO)
    tray.throw(7, 8, lying(2, (40, 0)))
    del tray.stage.dice[-1]
    tray.reach((40, -70), (40, 20), (40, -95))
    tray.wait()
    assert faces(tray.roll) == [["7", "8"]]


def test_a_camera_that_lost_track_does_not_offer_a_counted_die_again(tray, reader):
    tray.ask(TWO)
    tray.throw(9)
    tray.table.camera_changed("ok")
    tray.watch = Watch(reader, tray.stage.frame(), tray.now)
    tray.wait()
    assert "adopt" not in [each.key for each in tray.roll.choices]


@pytest.mark.parametrize(("tips", "to", "result"), [(0, 48, "critical"), (1, 48, "success")])
def test_a_die_that_tips_keeps_its_place_among_the_attack_dice(tray, tips, to, result):
    tray.ask("spaceship47 attack attribute=2 defence=1 dice=gofirst")
    tray.throw(11, dice="gofirst", wait=0.5)
    tray.throw(14, 47, dice="gofirst", wait=0.5)
    tray.stage.dice[tips] = lying(to, tray.stage.dice[tips].position[:2] + 6, "gofirst")
    tray.wait()
    assert tray.roll.outcome.key == result


def test_a_first_die_that_may_have_been_thrown_again_is_asked_for(tray):
    tray.ask("spaceship47 attack attribute=2 defence=1 dice=gofirst")
    tray.throw(48, 47, lying(11, (20, 10), "gofirst", tilt=31), dice="gofirst")
    tray.answer("again")
    assert tray.throw(14, dice="gofirst").prompt == "What does the first attack die show?"


def test_a_roll_that_a_tip_reopens_gets_the_tray_back(tray):
    first = tray.ask(ONE)
    tray.ask(ONE)
    tray.throw(lying(8, (0, 0)), wait=0.6)
    tray.stage.dice = [lying(8, (7, 3), tilt=26)]
    tray.wait()
    assert (tray.table.queue.owner.id, tray.table.queue.owner.state) == (first.id, "asking")


def test_a_die_that_does_not_count_may_tip_as_it_likes(tray):
    tray.ask("spaceship47 skill attribute=1 difficulty=easy")
    tray.throw(4, dice="renumbered")
    roll = tray.throw(9, lying(7, (40, 0), "renumbered"), dice="renumbered", wait=0.6)
    tray.stage.dice[-1] = lying(21, (48, 4), "renumbered")
    tray.wait()
    assert tray.roll == roll


def test_faces_show_at_the_first_look_and_count_only_at_rest(tray):
    tray.ask(ONE)
    tray.throw(4, wait=0.1)
    assert [(die.face, die.sure) for die in tray.table.status.glimpse] == [("4", True)]
    assert (tray.roll.faces, tray.table.journal.throws(1)) == ([], [])
    tray.wait(0.2)
    assert (tray.roll.faces, tray.table.status.glimpse) == ([["4"]], ())


def test_faces_that_were_shown_go_when_the_die_moves_on(tray):
    tray.throw(lying(8, (0, 0)), wait=0.1)
    tray.stage.dice = []
    tray.play([tray.stage.frame([lying(2, (30, 0))])])
    assert tray.table.status.glimpse == ()


def test_a_doubtful_die_that_slides_is_not_asked_about_again(tray):
    tray.ask(ONE)
    tray.throw(unmarked_six((0, 0)), wait=0.4)
    answered = tray.answer("face:6")
    tray.stage.dice = [tray.stage.dice[0].moved(np.array([0, 8, 0]))]
    tray.wait(0.4)
    assert tray.roll == answered


def test_a_long_shadow_that_reaches_the_rim_is_no_hand(tmp_path, reader):
    low = Lighting((Lamp(bearing(180, 62), np.full(3, 1.3, np.float32), 0.04),), 0.2)
    tray = Tray(tmp_path, reader, marked=True, lighting=low, felt_colour=paint(0.42, 0.9, 0.8))
    tray.ask(ONE)
    assert tray.throw(lying(7, (68, 0)), wait=0.4).faces == [["7"]]


def test_a_die_that_rolls_along_the_rim_was_not_set_down(tmp_path, reader):
    tray = Tray(tmp_path, reader, marked=True)
    tray.ask(ONE)
    tray.play(tray.stage.throw([lying(7, (-86, 40))], frames=6, hand=True))
    tray.wait(0.4)
    assert tray.roll.faces == [["7"]]


def test_a_die_that_lands_where_one_was_taken_from_unseen_counts(tray):
    tray.throw(lying(1, (0, 0)), wait=0.4)
    tray.ask(TWO)
    tray.stage.dice = []
    tray.wait(0.03)
    assert faces(tray.throw(lying(7, (10, 12)), lying(3, (-50, -20)), wait=0.4)) == [["3", "7"]]


def test_a_nudged_die_that_a_throw_flies_over_is_not_counted_again(tray):
    tray.throw(lying(4, (0, -10)), wait=0.4)
    tray.ask(ONE)
    *_, pushing, _, _, _ = tray.stage.nudge(0, 14)
    tray.play([pushing, tray.stage.frame([lying(9, (3, 6), body="flame")])])
    assert tray.throw(lying(7, (60, 20)), wait=0.4).faces == [["7"]]
