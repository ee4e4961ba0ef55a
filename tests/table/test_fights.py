"""From shot to wound, conditions, encounters and many against one, on a real table and journal."""

import json
from dataclasses import replace
from itertools import product

import pytest

from faceup.errors import FaceupError, NotFoundError, OutOfDateError
from faceup.fight.fight import Fight
from faceup.table import corrections
from faceup.table.ask import Ask
from faceup.table.offers import offers
from faceup.table.rights import GAME_MASTER, TABLE, Rights
from faceup.table.steps import decline, roll_initiative
from faceup.table.steps import take as take_step
from faceup.web.fights import shown
from tests.campaign.samples import REEF, STORED, changed
from tests.support.table import add_condition, change_fighter, join, pass_turn, view
from tests.table.test_corrections import with_faces, with_values

SHOT = "campaign attack weapon=pistol target=thug-1"
WILL = "campaign attribute attribute=will"
SNEAK = "campaign attribute attribute=agility vs attribute who=thug attribute=awareness"


@pytest.fixture
def top(top):
    top.play("blue-planet")
    return top


@pytest.fixture
def table(top):
    join(top.table, "everyone")
    join(top.table, "thug", 2)
    return top.table


def fight(table, game_master=True):
    return shown(table, game_master)


def steps(table):
    return [step["label"] for step in fight(table)["steps"]]


def take(table, label, faces=None, rights=GAME_MASTER):
    step = next(each for each in fight(table)["steps"] if each["label"] == label)
    return take_step(table, step["roll"], step["index"], rights, faces=faces)


def borne(table, who):
    return [(each.name, each.modifier) for each in table.fight().seen(True).conditions_of(who)]


def void(table, roll):
    table.correct(roll.id, lambda roll: corrections.voided(roll, "Void."))


def restore(table, roll):
    table.correct(roll.id, lambda roll: corrections.restored(roll, table.journal))


def target(roll):
    return view(roll, game_master=True)["target"]


def test_a_hit_offers_its_wound_and_the_wound_its_penalty_and_saves(top, table):
    top.ask(SHOT, "Mara", faces="9,8")
    assert steps(table) == []
    assert target(top.ask(f"{SHOT} range=medium cover=1", "Mara", faces="1,8")) == 7 - 2 - 1 - 1
    wound = take(table, "Wound roll", "1,2,4")
    assert (wound.call.who, target(wound), wound.outcome.key) == ("Thug 1", 6 - 1 - 1, "critical")
    assert steps(table) == ["Record critical wound", "Fitness save", "Will save"]
    take(table, "Record critical wound")
    assert (borne(table, "Thug 1"), borne(table, "Thug 2")) == ([("critical wound", -3)], [])
    assert target(take(table, "Will save", "6,9")) == 5 - 1 - 3
    take(table, "Record unconscious")
    decline(table, wound.id, 1, TABLE)
    assert steps(table) == []
    assert [each["name"] for each in fight(table)["fighters"] if each["out"]] == ["Thug 1"]
    with pytest.raises(OutOfDateError):
        take_step(table, wound.id, 0, TABLE)


def test_undo_takes_back_what_followed_and_restoring_brings_it_back(top, table):
    shot = top.ask(SHOT, "Mara", faces="1,8")
    wound = take(table, "Wound roll", "1,2,9")
    take(table, "Record serious wound")
    take(table, "Will save", "9,9")
    take(table, "Record unconscious")
    whole = borne(table, "Thug 1")
    void(table, shot)
    assert ({roll.state for roll in top.rolls}, borne(table, "Thug 1"), steps(table)) == (
        {"void"},
        [],
        [],
    )
    top.restart()
    restore(table := top.table, shot)
    assert ({roll.state for roll in top.rolls}, borne(table, "Thug 1"), steps(table)) == (
        {"resolved"},
        whole,
        [],
    )

    with_faces(table, wound, "1,8,9")
    assert (borne(table, "Thug 1"), top.rolls[2].state) == ([("minor wound", -1)], "void")
    void(table, wound)
    assert (borne(table, "Thug 1"), steps(table)) == ([], ["Wound roll"])
    with_values(table, shot, 0, modifier="-9")
    assert steps(table) == []


@pytest.mark.parametrize(
    ("wounds", "own", "later", "save"),
    [
        ("add", "false", -3, -1),
        ("worst", "false", -2, -1),
        ("add", "true", -3, -3),
        ("worst", "true", -2, -2),
    ],
)
@pytest.mark.parametrize("recorded_first", [True, False])
def test_the_campaign_rules_how_wounds_count(top, wounds, own, later, save, recorded_first):
    top.play(
        changed(
            changed(REEF, 'wounds = "add"', f'wounds = "{wounds}"'),
            "wound = false",
            f"wound = {own}",
        )
    )
    add_condition(table := top.table, "Teo", "minor wound", -1)
    top.ask("campaign wound damage=7", "Teo", faces="1,2,9")
    if recorded_first:
        take(table, "Record serious wound")
    assert target(take(table, "Will save", "1,1")) == 5 - 2 + save
    if not recorded_first:
        take(table, "Record serious wound")
    assert target(top.ask(WILL, "Teo")) == 5 + later


def test_conditions_enter_each_check_by_name_and_outlast_a_restart(top):
    add_condition(top.table, "mara", "prone", -1)
    add_condition(top.table, "Mara", "prone", -1)
    top.restart()
    roll = top.ask("mara shoots -2[cover] +1[aim]", faces="1,9")
    assert (target(roll), roll.outcome.text[-31:]) == (4 - 2 - 1, "Mara has prone -1 and prone -1.")
    sides = top.ask(f"{WILL} vs attribute who=mara attribute=will", "Teo").outcome.values["sides"]
    assert [side["target"] for side in sides] == [5, 4]
    checks = ["synergy wound damage=5", "2d6", "d20 vs 9", "d100 under 40"]
    assert [top.ask(check, "Mara").check.text for check in checks] == [
        "synergy wound damage=5",
        "2d6",
        "1d20-1[prone]-1[prone] vs 9",
        "1d100+1[prone]+1[prone] under 40",
    ]
    top.table.change(lambda fight: fight.remove_condition("Mara", 1, False))
    assert target(top.ask(WILL, "Mara")) == 5
    top.campaigns.save("other", REEF)
    top.campaigns.use("other")
    assert target(top.ask(WILL, "Mara")) == 6


def test_equipment_counts_each_time_that_it_is_named(top):
    assert target(top.ask(f"{WILL} equipment=improvised-tools,improvised-tools", "Mara")) == 6 - 4


@pytest.mark.parametrize(
    ("who", "name", "modifier", "message"),
    [
        ("Marra", "x", 0, "Did you mean 'Mara'"),
        ("Mara", " ", 0, "needs a name"),
        ("Mara", "a]", 0, "brackets"),
        ("Mara", "x", 21, "20 at most"),
        ("everyone", "x", 0, "one character"),
    ],
)
def test_a_bad_condition_is_refused(top, who, name, modifier, message):
    with pytest.raises(FaceupError, match=message):
        add_condition(top.table, who, name, modifier)


def test_initiative_turns_and_recoil(top, table):
    top.with_camera()
    rolls = roll_initiative(table)
    assert [roll.sources[0] for roll in rolls] == ["camera"] * 3 + ["rng"] * 2
    with pytest.raises(OutOfDateError, match="being rolled"):
        roll_initiative(table)
    for roll, faces in zip(rolls[3:], ("4,9", "10,10"), strict=True):
        with_faces(table, roll, faces)
    for faces in ((3, 9), (9, 9), (1, 9)):
        assert fight(table)["turn"] is None
        top.throw(*faces)
    order = [(each["name"], each["initiative"]) for each in fight(table)["fighters"]]
    assert order == [("Zoë", 4), ("Mara", 3), ("Thug 1", 1), ("Teo", -4), ("Thug 2", -5)]

    add_condition(table, "Thug 1", "Dead", 0)
    turns, targets = [], []
    for _ in range(6):
        turns.append((fight(table)["round"], fight(table)["turn"]))
        if turns[-1][1] == "Mara":
            likely = fight(table)["likely"][0]
            assert likely["title"] == "Pistol at Thug 2"
            targets += [target(top.ask(likely["check"], "Mara", source="rng")) for _ in range(3)]
        pass_turn(table, TABLE, after=turns[-1][1])
    assert turns == [(1, "Zoë"), (1, "Mara"), (1, "Teo"), (1, "Thug 2"), (2, "Zoë"), (2, "Mara")]
    assert targets == [7, 6, 5] * 2
    with pytest.raises(OutOfDateError):
        pass_turn(table, TABLE, after="Mara")
    table.change(lambda fight: fight.leave("Teo"))
    pass_turn(table, TABLE, -1)
    assert fight(table)["turn"] == "Mara"


def test_an_ended_fight_can_be_brought_back_and_the_next_thugs_are_fresh(top, table):
    for who in ("Thug 1", "Mara"):
        add_condition(table, who, "minor wound", -1)
    before = fight(table)
    table.change(Fight.end)
    assert [each["name"] for each in fight(table)["others"]] == ["Mara"]
    table.change(Fight.resume)
    assert fight(table) == before
    table.change(Fight.end)
    join(table, "Thug", 2)
    join(table, "Thug")
    assert [each["name"] for each in fight(table)["fighters"]] == ["Thug 1", "Thug 2", "Thug 3"]
    assert (borne(table, "Thug 1"), len(borne(table, "Mara"))) == ([], 1)


def test_a_hidden_fighter_leaves_no_trace(top, table):
    for at, each in enumerate(fight(table)["fighters"]):
        change_fighter(table, each["name"], initiative=-at)
    pass_turn(table, TABLE)
    before = fight(table, False), top.access.menu(), top.access.outlook()
    join(table, "Sniper", hidden=True)
    join(table, "Thug", hidden=True)
    change_fighter(table, "Sniper", initiative=0)
    pass_turn(table, GAME_MASTER, -1)
    assert fight(table)["turn"] == "Sniper"
    add_condition(table, "Sniper", "prone", -1)
    add_condition(table, "Thug 3", "prone", -1)
    top.ask("campaign attack weapon=rifle target=mara", "Sniper", faces="1,1,1", hidden=True)
    wound = take(table, "Wound roll", "1,1,9")
    assert wound.hidden and len(steps(table)) == 2
    assert (fight(table, False), top.access.menu(), top.access.outlook()) == before
    for name in ("Sniper", "Thug 3"):
        with pytest.raises(NotFoundError) as refusal:
            table.fight().find(name, False)
        assert str(refusal.value).count(name) == 1
        assert table.ask(Ask("synergy skill level=5", name)).check.sides[0].modifiers == ()
    table.correct(wound.id, corrections.revealed)
    told = [fight(table, False)["steps"], view(table.roll(wound.id))]
    assert len(told[0]) == 2 and "Sniper" not in json.dumps(told)


def test_a_hidden_fighter_is_not_the_likely_target(top):
    join(table := top.table, "everyone")
    join(table, "Thug", hidden=True)

    def likely():
        while fight(table)["turn"] != "Mara":
            pass_turn(table, GAME_MASTER)
        return " ".join(each.title for each in table.likely(True))

    for at, each in enumerate(fight(table)["fighters"]):
        change_fighter(table, each["name"], initiative=-at)
    assert "Thug" not in likely()
    change_fighter(table, "Thug", hidden=False)
    assert "Thug" in likely()


def test_a_hidden_fighters_roll_is_hidden_unless_the_game_master_says_otherwise(top):
    join(table := top.table, "Thug", hidden=True)
    assert table.ask(Ask("2d6", "thug", rights=GAME_MASTER)).hidden is True
    assert table.ask(Ask("2d10", "thug", hidden=False, rights=GAME_MASTER)).hidden is False
    top.with_camera()
    top.throw(2, 9)
    assert "Thug" not in [each.who for each in offers(table, table.unasked, GAME_MASTER)]


def test_damage_is_tallied_and_follows_corrections(top):
    top.play("spaceship-47")
    for sheet, copies in (("everyone", 1), ("drone", 2), ("stalker", 1)):
        join(table := top.table, sheet, copies)

    def damage(game_master=True):
        return {
            f["name"]: f["damage"] for f in fight(table, game_master)["fighters"] if f["damage"]
        }

    order = [each["name"] for each in fight(table)["fighters"]]
    assert order == ["Stalker", "Bongo", "Mara", "Zoë", "Drone 1", "Drone 2", "Krell"]
    beam = "campaign attack weapon=needle-beam targets=drone-2"
    hit = top.ask(beam, "Mara", faces="21,4/2")
    top.ask(beam, "Mara", faces="*,4/2", hidden=True)
    top.ask("campaign defend creature=stalker", "Krell", faces="24,4/2")
    assert (damage(), damage(False)) == ({"Drone 2": 7, "Krell": 2}, {"Drone 2": 2, "Krell": 2})
    with_faces(table, hit, "1,4/23")
    change_fighter(table, "Krell", damage=0)
    assert damage() == {"Drone 2": 5}
    add_condition(table, "Drone 2", "vulnerable", 0)
    add_condition(table, "Drone 2", "shielded", 2)
    assert top.ask(beam, "Mara").rules.title == "Attack 3 v 3"


def guards(rolls):
    return {tuple(roll.faces[1]) for roll in rolls if roll.state != "void"}


@pytest.mark.parametrize("hidden", [False, "opponent"])
def test_one_guard_rolls_once_with_software_dice(top, hidden):
    for _ in range(3):
        top.ask(SNEAK, "everyone", hidden=hidden)
        assert len(guards(top.rolls[-3:])) == 1
    with_values(top.table, top.rolls[-1], 1, difficulty="easy")
    assert len({roll.check.sides[1] for roll in top.rolls[-3:]}) == 1


def test_one_guard_throws_once_and_his_dice_count_for_no_other_roll(top):
    top.with_camera()
    first = top.ask(SNEAK, "everyone")
    for faces in ((2, 9), (4, 8)):
        top.throw(*faces)
    throw = top.table.ledger.last_id
    assert top.table.queue.owner.prompt == "Throw 2 d10 for Teo"
    for faces in ((3, 9), (7, 9)):
        top.throw(*faces)
    assert [roll.outcome.values["action_value"] for roll in top.rolls] == [3, 1, -3]
    void(top.table, first)
    with pytest.raises(OutOfDateError):
        top.ask(WILL, "Teo", throw=throw)
    with_faces(top.table, top.rolls[2], "7,9/1,8")
    restore(top.table, first)
    assert guards(top.rolls) == {("1", "8")}
    assert [roll.outcome.values["action_value"] for roll in top.rolls] == [0, -2, -6]


def test_dice_thrown_first_are_offered_to_the_step_that_wants_them(top, table):
    top.with_camera()
    top.ask(SHOT, "Mara", faces="1,8")
    top.throw(1, 2, 9)
    first, *_ = offers(table, table.unasked, Rights(player="Mara"))
    roll = take_step(table, *first.step, Rights(player="Mara"), throw=table.unasked.id)
    assert (first.title, roll.outcome.key) == ("Wound roll", "serious")


def test_a_campaign_of_the_last_release_can_fight(top):
    top.play((STORED / "blue-planet.toml").read_text())
    join(top.table, "Sniper", 2)
    assert len(roll_initiative(top.table)) == 2
    top.ask("campaign wound damage=5", "Sniper 2", faces="1,2,9")
    assert steps(top.table) == ["Record serious wound", "Will save"]


def test_a_campaign_of_ordinary_dice_rolls_a_d20_for_initiative(top):
    top.play("dice")
    join(top.table, "everyone")
    (roll,) = roll_initiative(top.table)
    assert fight(top.table)["fighters"][0]["initiative"] == int(roll.faces[0][0])


def test_the_game_master_is_warned_long_before_any_step_is_dropped(top, table):
    for _ in range(180):
        assert table.fight().scene.warning == ""
        top.ask(f"{SHOT} shot=1", "Mara", faces="1,1")
    assert table.fight().scene.warning.startswith("180 steps are waiting.")


def test_sixty_fighters_can_have_twelve_conditions_each(top):
    def cursed(fight):
        scene = fight.scene
        for fighter, number in product(scene.encounter.fighters, range(12)):
            scene = replace(fight, scene=scene).add_condition(
                fighter.name, f"curse {number}", 0, True
            )
        return scene

    join(top.table, "thug", 60)
    top.table.change(cursed)
    top.restart()
    assert [len(each["conditions"]) for each in fight(top.table)["fighters"]] == [12] * 60
