"""Blue Planet's checks by name, and what players may not learn from them."""

import pytest

from faceup.errors import FaceupError
from tests.campaign.samples import REEF, changed, opened

HANDGUNS = "campaign skill skill=handguns attribute=dexterity"
SURGERY = "campaign skill skill=surgery attribute=intellect"


@pytest.mark.parametrize(
    ("who", "check", "numbers", "title"),
    [
        (
            "Mara",
            "skill skill=handguns attribute=dexterity difficulty=challenging equipment=scope",
            "skill level=6 attribute=1 aptitude=strong difficulty=challenging modifier=1",
            "Handguns and Dexterity, challenging, Scope +1",
        ),
        (
            "mara",
            "skill skill=handguns attribute=awareness",
            "skill level=6 attribute=2 aptitude=strong",
            "Handguns and Awareness",
        ),
        (
            "Mara",
            "skill skill=climbing attribute=presence",
            "unskilled attribute=-1 aptitude=strong",
            "Climbing (untrained) and Presence",
        ),
        (
            "ZOE",
            "Skill Skill = First Aid attribute=Intellect equipment=medkit, improvised tools "
            "modifier=−1",
            "skill level=7 attribute=2 aptitude=superior modifier=-1",
            "First Aid and Intellect, Medkit +2, Improvised Tools -2, -1",
        ),
        (
            "Teo",
            "skill skill=swimming",
            "skill level=4 attribute=1 aptitude=strong",
            "Swimming and Fitness",
        ),
        ("Teo", "attribute attribute=strength", "attribute score=2", "Strength"),
        ("", "attribute who=teo attribute=will", "attribute score=0", "Will"),
    ],
)
def test_names_become_numbers(reef, who, check, numbers, title):
    (call,) = reef.now().calls(f"campaign {check}", who, False)
    assert (call.check.text, str(call.titles[0])) == (f"synergy {numbers}", title)


@pytest.mark.parametrize(
    ("who", "check", "message"),
    [
        ("Mara", SURGERY, "Mara lacks Surgery: it can't be tried untrained"),
        ("Teo", f"{HANDGUNS} equipment=scope", "Teo has no Scope"),
        ("", HANDGUNS, "Say who rolls. Choose from Mara, Teo, Zoë or everyone"),
        ("Marra", HANDGUNS, "Did you mean 'Mara'"),
        ("Teo", f"{HANDGUNS} who=mara", "for 'Teo', but the check names Mara"),
        ("Mara", "campaign skill skill=handgun attribute=will", "Did you mean 'Handguns'"),
        ("Mara", "campaign attribute", "needs 'attribute'"),
        ("Mara", f"{HANDGUNS} vs attribute attribute=will", "Say who opposes"),
        ("Mara", "campain skill skill=handguns", "Did you mean 'campaign'"),
        ("", "mara shots", "Did you mean 'Mara shoots'"),
        ("Teo", "mara shoots", "is saved for Mara"),
    ],
)
def test_a_bad_check_is_refused_with_its_cause(reef, who, check, message):
    with pytest.raises(FaceupError, match=message):
        reef.now().calls(check, who, False)


def test_a_skill_with_no_attribute_of_its_own_is_given_none_unasked():
    campaign = opened(changed(REEF, 'attribute = "Presence"', ""))
    with pytest.raises(FaceupError, match="Choose an attribute for Persuasion"):
        campaign.calls("campaign skill skill=persuasion", "Zoë", False)


def test_a_player_throws_against_someone_hiding(reef):
    (call,) = reef.now().calls("Spot the Sniper", "", True)
    assert (
        call.check.text == "synergy attribute score=2 vs skill level=5 attribute=2 aptitude=strong"
    )
    assert (call.who, str(call.titles[0]), call.hidden) == ("Mara", "Awareness", "opponent")
    assert (call.opponent, str(call.titles[1])) == ("Sniper", "Stealth and Dexterity")


@pytest.mark.parametrize("check", [HANDGUNS, "keep watch", "synergy skill level=3"])
def test_everyone_is_each_player(reef, check):
    assert [call.who for call in reef.now().calls(check, "Everyone", True)] == [
        "Mara",
        "Teo",
        "Zoë",
    ]


def test_a_group_goes_on_without_those_who_cannot_try(reef):
    (call,) = reef.now().calls(SURGERY, "everyone", False)
    assert call.who == "Zoë"
    assert "Mara lacks Surgery" in call.note and "Teo lacks Surgery" in call.note
    with pytest.raises(FaceupError, match="No player can try"):
        opened(changed(REEF, "Surgery = 5, ", "")).calls(SURGERY, "everyone", False)


def test_in_a_group_equipment_helps_only_its_owner(reef):
    calls = reef.now().calls(f"{HANDGUNS} equipment=scope", "everyone", False)
    assert ["modifier=1" in call.check.text for call in calls] == [True, False, False]


def test_a_player_is_not_called_on_to_oppose_herself(reef):
    calls = reef.now().calls(f"{HANDGUNS} vs attribute who=zoe attribute=will", "everyone", False)
    assert [(call.who, call.opponent) for call in calls] == [("Mara", "Zoë"), ("Teo", "Zoë")]


@pytest.mark.parametrize(
    ("check", "who"),
    [
        (HANDGUNS, "Sniper"),
        (HANDGUNS, "Snipe"),
        (HANDGUNS, ""),
        (f"{HANDGUNS} who=sniper", ""),
        (f"{HANDGUNS} vs attribute who=sniper attribute=will", "Mara"),
        (f"{HANDGUNS} equipment=chameleon-suit", "Mara"),
        ("sniper fires", ""),
        ("saved sniper-fires", ""),
        ("spot the snipe", "Mara"),
        ("aim", ""),
        ("synergy unskilled", "sniper"),
    ],
)
def test_to_players_the_game_masters_secrets_do_not_exist(check, who):
    def answer(text):
        campaign = opened(text)
        try:
            return campaign.menu(False), campaign.calls(check, who, False)
        except FaceupError as error:
            return campaign.menu(False), str(error)

    def without(text, start, end):
        return text[: text.index(start)] + text[text.index(end) :]

    unmarked = f'[[saved]]\nname = "Aim"\ncheck = "{HANDGUNS} equipment=chameleon-suit"\n'
    bare = without(REEF, "# The game master's own", "# Saved checks")
    bare = bare[: bare.index('[[saved]]\nname = "Spot the sniper"')]
    assert answer(REEF + unmarked) == answer(bare)


@pytest.mark.parametrize(
    "name",
    ["<b>Zoë</b>", "=1+1", "Smith, John", "vs", "Spy vs Spy", "李雷", "Ольга", "🐬", "?", "None"],
)
def test_any_name_works(name):
    text = REEF.replace('"Teo"', f'"{name}"').replace("Toolkit", f'"{name}"')
    campaign = opened(text)
    menu = campaign.menu(False)
    word = menu.words[menu.people.index(name)]
    tools = menu.by_name.kinds[0].fields[3]
    tool = tools.usual[tools.labels.index(name, 1)]
    check = f"{HANDGUNS} equipment={tool} vs attribute who={word} attribute=build"
    assert check.isascii()
    (call,) = campaign.calls(check, name, False)
    assert (call.who, call.opponent, str(call.titles[0])[-len(name) - 3 :]) == (
        name,
        name,
        f"{name} +2",
    )


def test_names_that_differ_by_an_accent_stay_apart():
    campaign = opened(REEF.replace('"Teo"', '"Zoe"'))
    for typed, meant in [("zoe", "Zoe"), ("Zoe\u0308", "Zoë")]:
        assert campaign.calls(HANDGUNS, typed, False)[0].who == meant
    assert len(set(campaign.menu(False).words)) == 3
