"""Campaigns and tables of odds on the real command line."""

import json
import sys

import pytest

from tests.campaign.samples import REEF, changed
from tests.support.daemon import faceup


@pytest.fixture
def answers(tmp_path):
    def answers(*words):
        done = faceup(*words, "--data", tmp_path, "--json")
        assert (done.returncode, done.stderr) == (0, "")
        return [json.loads(line) for line in done.stdout.splitlines()]

    return answers


def test_a_campaign_is_started_and_played(answers, tmp_path):
    assert faceup("campaign", "--data", tmp_path, "start", "Spaceship 47", "ours").returncode == 0
    assert answers("campaign")[0]["in_use"] == "ours"
    assert answers("campaign", "saved")[0]["saved"][0]["name"] == "Mara clears the deck"
    faces = ("--faces", "*,1,4/2", "--faces", "1,4,6/2", "--faces", "1,1,1/2,3")
    assert [roll.get("effect") for roll in answers("roll", "mara clears the deck", *faces)] == [
        "4 damage, pushed 3 hexes",
        "1 damage, pushed 1 hex",
        None,
    ]
    again = faceup("campaign", "start", "blue-planet", "ours", "--data", tmp_path)
    assert (again.returncode, "already" in again.stderr) == (2, True)
    assert answers("campaign", "use", "none")[0]["in_use"] is None


def test_a_mistake_is_told_and_play_goes_on(reef, tmp_path):
    (tmp_path / "campaigns/reef.toml").write_text(changed(REEF, "Will = 1", "Wil = 1"), "utf-8")
    done = faceup("roll", "mara shoots", "--faces", "4,9", "--data", tmp_path)
    assert done.returncode == 0 and "Did you mean 'Will'" in done.stderr
    assert done.stdout.startswith("Mara: Handguns and Dexterity, challenging\n4, 9")
    checked = faceup("campaign", "check", "--data", tmp_path)
    assert (checked.returncode, checked.stdout, checked.stderr.count("\n")) == (2, "", 1)


def test_odds_by_name(reef, answers):
    assert answers("odds", "mara shoots") == [{"success": "16/25", "failure": "9/25"}]
    group = answers("odds", "keep watch")
    assert [(each["who"], each["success"]) for each in group][:2] == [
        ("Mara", "91/100"),
        ("Teo", "3/4"),
    ]
    check = "campaign attribute attribute=build difficulty=easy..complicated"
    (table,) = answers("odds", check, "--who", "teo")
    assert (table["who"], table["title"]) == ("Teo", "Build")
    assert [row[0]["success"] for row in table["odds"]] == ["24/25", "91/100", "21/25"]


def test_a_table_of_attack_against_defence(tmp_path):
    done = faceup("odds", "spaceship47 attack attribute=1..2 defence=1..3", "--data", tmp_path)
    assert done.stdout.splitlines() == [
        "Chance of success",
        "attribute \\ defence       1       2       3",
        "1                    50.00%  33.33%  25.00%",
        "2                    66.44%  49.77%  39.96%",
    ]


def test_a_table_of_totals_gives_their_means(tmp_path):
    done = faceup("odds", "dice total count=1..2", "--data", tmp_path)
    assert done.stdout.splitlines() == ["Mean total", "count  mean", "1      3.50", "2      7.00"]


def test_a_plain_roll_loads_no_campaign_libraries(campaigns, tmp_path):
    campaigns.save("reef", REEF)
    program = (sys.executable, "-X", "importtime", "-m", "faceup")
    done = faceup("roll", "2d6", "--data", tmp_path, program=program)
    assert done.returncode == 0 and "faceup.campaign.store" in done.stderr
    assert not any(name in done.stderr for name in ("faceup.campaign.sheets", "tomlkit"))
    # typer loads pydantic for itself, so the store is tried alone.
    script = "import faceup.campaign.store as s, sys; s.CampaignStore(s.Path(sys.argv[1])).now()"
    done = faceup(tmp_path, program=(sys.executable, "-X", "importtime", "-c", script))
    assert done.returncode == 0 and "pydantic" not in done.stderr


def test_rolling_by_name_loads_neither_opencv_nor_the_server(reef, tmp_path):
    program = (sys.executable, "-X", "importtime", "-m", "faceup")
    done = faceup("roll", "keep watch", "--data", tmp_path, program=program)
    assert done.stdout.count("Awareness") == 3
    assert not any(name in done.stderr for name in ("cv2", "numpy", "fastapi"))
