"""Characters and campaigns keep what they have in play, whatever they come to be called."""

import json

import pytest

from faceup.table import corrections, steps
from faceup.table.ask import Ask
from faceup.table.rights import GAME_MASTER, Rights
from faceup.web.fights import shown
from faceup.web.roles import Keys
from tests.campaign.samples import REEF
from tests.support.table import add_condition, change_fighter, join, pass_turn

SHOT = "campaign attack weapon=pistol target=teo"


@pytest.fixture
def top(top):
    """Teo is prone, and has a wound roll coming from a thug."""
    top.play("blue-planet")
    for sheet, copies in (("everyone", 1), ("thug", 2)):
        join(top.table, sheet, copies)
    steps.roll_initiative(top.table, "rng")
    pass_turn(top.table, GAME_MASTER)
    add_condition(top.table, "Teo", "prone", -1)
    top.ask(SHOT, "Thug 1", faces="1")
    return top


def edit(top, text):
    """As an editor does."""
    top.campaigns.folder.find("ours").write_text(text, "utf-8")
    top.table.tick()


def renamed(text, **names):
    for old, new in names.items():
        text = text.replace(f'"{old}"', f'"{new}"')
    return text


def fight(top):
    return json.dumps(shown(top.table) | {"likely": None})


def keys(top):
    return Keys("token", "table", lambda: "secret", top.campaigns.now)


def holder(top, key):
    return keys(top).asker(key).player


@pytest.mark.parametrize(
    "names", [{"Teo": "Theo"}, {"Teo": "Theo", "Mara": "Teo 2", "Thug": "Goon"}]
)
@pytest.mark.parametrize("stopped", [False, True])
def test_new_names_keep_conditions_steps_order_and_links(top, names, stopped):
    before, key = fight(top), keys(top).player_key("Teo")
    if stopped:
        top.campaigns.folder.find("ours").write_text(renamed(REEF, **names), "utf-8")
        top.restart()
    else:
        edit(top, renamed(REEF, **names))
    assert (fight(top), holder(top, key)) == (renamed(before, **names), "Theo")
    wound = steps.take(top.table, top.count, 0, Rights(player="Theo"), faces="1,2,9")
    assert (wound.call.who, wound.outcome.key) == ("Theo", "serious")
    assert len(steps.roll_initiative(top.table, "rng")) == 5


def test_a_waiting_roll_a_standing_check_and_an_old_rolls_steps_follow_the_name(top):
    shot = top.count
    top.with_camera()
    waiting = top.ask("campaign attribute attribute=will", "Teo")
    top.table.stand(Ask("d6", rights=Rights(player="Teo")))
    edit(top, renamed(REEF, Teo="Theo"))
    assert top.table.view(waiting.id)["who"] == top.table.status.standing.who == "Theo"
    assert top.table.type_faces(waiting.id, "1,2", Rights(player="Theo")).outcome
    for faces in ("10", "2"):
        top.table.correct(shot, lambda roll, faces=faces: corrections.with_faces(roll, [[faces]]))
    assert [step["who"] for step in shown(top.table)["steps"]] == ["Theo"]


def test_someone_new_with_the_old_name_gets_nothing_of_the_first(top):
    old_key = keys(top).player_key("Teo")
    edit(top, text := renamed(REEF, Teo="Theo"))
    edit(top, f'{text}\n[[character]]\nname = "Teo"\n')
    new_key, their_key = (keys(top).player_key(name) for name in ("Teo", "Theo"))
    assert [holder(top, key) for key in (old_key, new_key, their_key)] == ["Theo", "Teo", "Theo"]
    assert top.table.fight().scene.conditions_of("Teo") == []
    top.campaigns.save("other", text)
    top.campaigns.use("other")
    assert [holder(top, key) for key in (new_key, their_key)] == ["Teo", "Theo"]


def test_until_the_game_master_says_who_is_who_the_fight_goes_on(top):
    start, end = REEF.index('name = "Teo"'), REEF.index('[[character]]\nname = "Zoë"')
    edit(top, f'{REEF[:start]}name = "Theo"\n\n[[character]]\nname = "Ida"\n\n{REEF[end:]}')
    assert "Teo is no longer in the campaign" in top.campaigns.troubles()[0]
    assert len(steps.roll_initiative(top.table, "rng")) == 4
    add_condition(top.table, "Theo", "blind", -4)
    top.campaigns.answer("Teo", "Theo")
    (theo,) = (each for each in shown(top.table)["fighters"] if each["name"] == "Theo")
    assert sorted(each["name"] for each in theo["conditions"]) == ["blind", "prone"]
    assert len({each["id"] for each in theo["conditions"]}) == 2


def test_a_deleted_sheet_leaves_the_order_with_its_copies_and_its_turn(top):
    while shown(top.table)["turn"] != "Thug 1":
        pass_turn(top.table, GAME_MASTER)
    start, end = REEF.index('[[character]]\nname = "Thug"'), REEF.index("[[saved]]")
    edit(top, REEF[:start] + REEF[end:])
    now = shown(top.table)
    assert now["turn"] in (names := sorted(each["name"] for each in now["fighters"]))
    assert names == ["Mara", "Teo", "Zoë"]


def test_a_campaign_keeps_its_fight_through_a_new_name_and_the_bin(top):
    before = fight(top)
    top.campaigns.rename("ours", "reef")
    top.restart()
    assert fight(top) == before
    top.campaigns.delete("reef")
    top.play("blue-planet")
    assert shown(top.table)["fighters"] == []
    top.campaigns.use(top.campaigns.restore("reef"))
    assert fight(top) == before


def test_a_roll_changes_the_fight_of_its_own_campaign_alone(top):
    shot = top.count
    top.campaigns.save("other", REEF)
    top.campaigns.use("other")
    for faces in ("10", "2", "10"):
        top.table.correct(shot, lambda roll, faces=faces: corrections.with_faces(roll, [[faces]]))
        assert shown(top.table)["steps"] == []
    top.campaigns.use("ours")
    assert shown(top.table)["steps"] == []


def test_a_roll_is_undone_by_its_own_player_under_any_name(top):
    roll = top.ask("d6", "Teo")
    edit(top, text := renamed(REEF, Teo="Theo"))
    edit(top, f'{text}\n[[character]]\nname = "Teo"\n')
    assert top.table.undoable("Teo") is None
    assert top.table.undo(rights=Rights(player="Theo")).id == roll.id


def test_a_foes_new_name_does_not_show_on_its_old_rolls(top):
    roll = top.ask("d6", "Sniper")
    edit(top, renamed(REEF, Sniper="Traitor"))
    top.table.undo()
    assert top.table.view(roll.id)["who"] == "Sniper"
    assert "Traitor" not in top.table.journal.people()


def test_a_player_with_the_name_of_one_of_a_gang_is_someone_else(top):
    change_fighter(top.table, "Thug 2", hidden=True)
    add_condition(top.table, "Thug 2", "lurking", 1)
    edit(top, renamed(REEF, Teo="Thug 2"))
    assert len(shown(top.table)["fighters"]) == 5
    public = shown(top.table, game_master=False)
    assert "prone" in str(public) and "lurking" not in str(public)


def test_a_standing_check_ends_when_its_target_is_hidden(top):
    top.with_camera()
    top.table.stand(Ask("campaign attack weapon=pistol target=thug-2", "Mara"))
    change_fighter(top.table, "Thug 2", hidden=True)
    assert top.table.status.standing is None
    top.restart()
    assert top.table.status.standing is None
