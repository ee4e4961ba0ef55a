"""Characters and campaigns keep their ids, whatever is done to their names and their files."""

import json
import os
import shutil
from itertools import count
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceup.campaign import store
from faceup.campaign.roster import Likeness, answered, followed, roster_of
from faceup.campaign.store import CampaignStore
from faceup.errors import FaceupError, OutOfDateError, StorageError
from tests.campaign.samples import REEF, SHIP, changed
from tests.support.daemon import faceup

RELEASES = Path(__file__).parents[1] / "fixtures/releases"
PARTY = REEF[: REEF.index("# Saved checks")]  # no saved check needs anyone
TEO = PARTY[PARTY.index('[[character]]\nname = "Teo"') : PARTY.index('[[character]]\nname = "Zoë"')]
STRANGERS = changed(PARTY, TEO, '[[character]]\nname = "Ana"\n[[character]]\nname = "Bo"\n')
LOOSE = changed(changed(REEF, '"First Aid" = 2', "First Aid = 2"), "player = false", "player = No")


def renamed(text, **names):
    for old, new in names.items():
        text = changed(text, f'name = "{old}"', f'name = "{new}"')
    return text


@pytest.fixture
def party(campaigns):
    campaigns.save("reef", PARTY)
    campaigns.use("reef")
    return campaigns


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "campaigns"


@pytest.fixture(params=["on the page", "in an editor", "while stopped"])
def edit(request, party, folder):
    """Saves a text, and gives the store that then runs."""

    def edit(text):
        if request.param == "on the page":
            party.save("reef", text)
        else:
            (folder / "reef.toml").write_text(text, "utf-8")
        return CampaignStore(folder.parent) if request.param == "while stopped" else party

    return edit


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        (renamed(PARTY, Mara="Vey"), {"Vey": "Mara"}),
        (
            renamed(PARTY, Mara="Vey", Teo="Tom", Thug="Goon"),
            {"Vey": "Mara", "Tom": "Teo", "Goon": "Thug"},
        ),
        (renamed(changed(PARTY, "Mechanics = 7", "Mechanics = 8"), Teo="Tom"), {"Tom": "Teo"}),
        (changed(PARTY, TEO, "") + renamed(TEO, Teo="Tom"), {"Tom": "Teo"}),
        (changed(PARTY, TEO, '[[character]]\nname = "Teo"\n'), {"Teo": "Teo"}),
        (changed(PARTY, '"Teo"', '"Teo"\nplayer = false'), {"Teo": "Teo"}),
        (renamed(PARTY, Mara="Vey", Sniper="Mara"), {"Vey": "Mara", "Mara": "Sniper"}),
    ],
    ids=["one", "three", "edited too", "moved too", "emptied", "retired", "name passed on"],
)
def test_a_sheet_keeps_its_id(edit, text, ids):
    campaigns = edit(text)
    roster = campaigns.now().roster
    assert {name: roster.id(name) for name in ids} == ids
    assert (len(roster.names), roster.deleted, campaigns.troubles()) == (5, set(), [])


def test_a_form_keeps_the_id_however_much_it_changes(party):
    before, teo = party.now(), party.forms("reef")["sections"][0]["sheets"][1]
    party.fill_in("reef", "character", teo, {"name": "Tom", "player": False})
    assert party.now().roster.name("Teo") == "Tom"
    assert before.roster.name("Teo") == "Teo" and "Teo" in before.menu(True).people


def test_a_creature_keeps_its_id(ship):
    ship.save("ship", renamed(SHIP, Warden="Keeper"))
    assert ship.now().roster.id("Keeper") == "Warden"


def test_a_new_sheet_under_a_former_name_has_an_id_of_its_own(edit):
    edit(text := renamed(PARTY, Teo="Tom")).now()
    roster = edit(text + TEO).now().roster
    assert (roster.id("Tom"), roster.id("Teo"), roster.name("Teo\n")) == ("Teo", "Teo\n", "Teo")


def test_a_deleted_sheet_gets_its_id_back(edit):
    edit(text := renamed(PARTY, Teo="Tom")).now()
    roster = edit(changed(PARTY, TEO, "")).now().roster
    assert (roster.deleted, roster.name("Teo")) == ({"Teo"}, "Tom")
    roster = edit(text).now().roster
    assert (roster.deleted, roster.id("Tom")) == (set(), "Teo")


@pytest.mark.parametrize(
    "new",
    [
        changed(TEO, '"Teo"', '"Eel"\nplayer = false'),
        '[[character]]\nname = "Teo"\nplayer = false\n',
    ],
)
def test_a_game_masters_sheet_is_never_taken_for_a_players(edit, new):
    roster = edit(changed(PARTY, TEO, new)).now().roster
    assert roster.deleted == {"Teo"} and len(roster.names) == 6
    assert roster.id("Eel" if "Eel" in new else "Teo") != "Teo"


def test_the_game_master_is_asked_when_it_cannot_be_told(edit, tmp_path):
    edit(STRANGERS).now()
    campaigns = CampaignStore(tmp_path)
    (question,) = campaigns.describe()["questions"]
    assert question == {"id": "Teo", "name": "Teo", "among": {"Ana": "Ana", "Bo": "Bo"}}
    assert campaigns.troubles()[0].startswith("Teo is no longer in the campaign.")
    assert (campaigns.now().roster.deleted, campaigns.now().roster.id("Bo")) == (set(), "Bo")
    with pytest.raises(OutOfDateError):
        campaigns.answer("Teo", "Sniper")
    campaigns.answer("Teo", "Bo")
    with pytest.raises(OutOfDateError):
        campaigns.answer("Teo", "Ana")
    campaigns.save("reef", renamed(STRANGERS, Bo="Bob"))
    roster = CampaignStore(tmp_path).now().roster
    assert (roster.id("Bob"), roster.name("Bo"), campaigns.troubles()) == ("Teo", "Bob", [])


def test_twins_are_not_guessed(edit):
    edit(PARTY + renamed(TEO, Teo="Tom")).now()
    campaigns = edit(renamed(PARTY, Teo="Al") + renamed(TEO, Teo="Bo"))
    assert [each["name"] for each in campaigns.describe()["questions"]] == ["Teo", "Tom"]


def test_a_question_is_ended_by_nobody_or_by_undoing_the_edit(party):
    party.save("reef", STRANGERS)
    party.save("reef", PARTY)
    assert (party.troubles(), party.now().roster.deleted) == ([], {"Ana", "Bo"})
    party.save("reef", STRANGERS)
    party.answer("Teo", None)
    assert (party.troubles(), party.now().roster.deleted) == ([], {"Teo"})


def test_a_command_and_the_daemon_agree(party, folder):
    (folder / "reef.toml").write_text(renamed(PARTY, Teo="Tom"), "utf-8")
    assert faceup("roll", "d6", "--data", folder.parent).returncode == 0
    assert "Tom" in (folder / "reef.good").read_text("utf-8")
    assert (
        party.now().roster.id("Tom") == CampaignStore(folder.parent).now().roster.id("Tom") == "Teo"
    )


SHEETS = st.lists(
    st.builds(
        Likeness,
        st.sampled_from("pg"),
        st.sampled_from("ABCDE"),
        st.frozensets(st.sampled_from("wxyz")),
    ),
    unique_by=lambda sheet: sheet.name,
)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.lists(st.tuples(SHEETS, st.booleans()), max_size=6))
def test_each_sheet_has_one_id_and_no_id_is_forgotten(saves):
    members, before = {}, []
    for sheets, answering in saves:
        earlier, members = members, followed(members, before, sheets)
        lost = next((id for id, each in members.items() if each.state == "lost"), None)
        if lost and answering:
            members = answered(members, lost, members[lost].others[0])
        roster, before = roster_of("", members), sheets
        ids = {roster.id(sheet.name) for sheet in sheets}
        assert ids == {id for id, each in members.items() if each.state == "present"}
        assert len(ids) == len(sheets) and not ids & roster.deleted
        assert earlier.keys() <= members.keys() and followed(members, sheets, sheets) == members


def id_of(campaigns, name):
    campaigns.use(name)
    return campaigns.now().roster.campaign


@pytest.mark.parametrize("release", ["0.1.0", "0.2.0"])
def test_what_a_release_stored_is_known_by_its_place_and_its_names(campaigns, folder, release):
    shutil.copytree(RELEASES / release / "data/campaigns", folder)
    (folder / "deleted").mkdir()
    shutil.copy(folder / "reef.toml", folder / "deleted")
    text = (folder / "reef.toml").read_text("utf-8")
    (folder / "reef.toml").write_text(renamed(text, Teo="Tom"), "utf-8")
    assert (id_of(campaigns, "reef"), campaigns.now().roster.id("Tom")) == ("reef", "Teo")
    assert (id_of(campaigns, "ship"), campaigns.troubles()) == ("ship", [])
    assert id_of(campaigns, campaigns.restore("reef")) == "deleted/reef"
    assert not (folder / "originals").exists()


def test_no_two_campaigns_share_an_id(party, folder):
    party.rename("reef", "bay")
    party.save("reef", PARTY)
    shutil.copy(folder / "bay.toml", folder / "copy.toml")
    ids = [id_of(party, name) for name in ("bay", "reef", "copy")]
    (folder / "reef.toml").unlink()
    party.save("reef", SHIP, "")
    assert ids[0] == "reef" and len({*ids, id_of(party, "reef")}) == 4
    assert party.troubles() == []


@pytest.mark.parametrize("stopped", [False, True])
def test_a_file_manager_may_rename_a_campaign(party, folder, stopped):
    party.save("reef", renamed(PARTY, Teo="Tom"))
    (folder / "reef.toml").rename(folder / "bay.toml")
    campaigns = CampaignStore(folder.parent) if stopped else party
    roster = campaigns.now().roster
    assert (roster.campaign, roster.id("Tom"), campaigns.troubles()) == ("reef", "Teo", [])
    assert (campaigns.describe()["in_use"], campaigns.earlier("bay")["text"]) == ("bay", PARTY)


class Killed(BaseException):
    pass


def fail(patch, error, after=0):
    """Every file step fails once `after` have passed. Gives a list of those that failed."""
    real, steps, failed = os.replace, count(), []

    def replace(path, to):
        if next(steps) < after:
            return real(path, to)
        failed.append(to)
        raise error

    patch.setattr(os, "replace", replace)
    return failed


FULL = OSError(28, "No space left on device")


@pytest.mark.parametrize("error", [FULL, Killed()], ids=["full disk", "kill"])
@pytest.mark.parametrize(
    "move", [("rename", "reef", "bay"), ("delete", "reef"), ("restore", "reef")]
)
def test_a_move_may_fail_at_any_step(tmp_path, monkeypatch, move, error):
    for step in count():
        campaigns = CampaignStore(data := tmp_path / str(step))
        campaigns.save("first", PARTY)
        campaigns.save("first", renamed(PARTY, Teo="Tom"))
        campaigns.use(campaigns.rename("first", "reef"))
        if move[0] == "restore":
            campaigns.delete("reef")
        with monkeypatch.context() as patch:
            failed = fail(patch, error, after=step)
            try:
                getattr(campaigns, move[0])(*move[1:])
            except (StorageError, Killed) as caught:
                assert isinstance(caught, Killed) or "No space left" in str(caught)
            for each in (campaigns, CampaignStore(data)) if error is FULL else ():
                in_use = move[0] != "restore" and each.folder.names()
                assert each.now().roster.campaign == ("first" if in_use else "")
        campaigns = CampaignStore(data)
        if move[0] == "restore" or not campaigns.folder.names():
            assert (campaigns.describe()["in_use"], campaigns.troubles()) == (None, [])
            campaigns.use(campaigns.restore("reef") if campaigns.deleted.names() else "reef")
        roster, (name,) = campaigns.now().roster, campaigns.folder.names()
        assert (roster.campaign, roster.id("Tom"), campaigns.troubles()) == ("first", "Teo", [])
        assert campaigns.earlier(name)["text"] == PARTY
        if not failed:
            break
    assert step >= 5


def test_ids_are_right_on_a_full_disk_and_written_when_there_is_room(party, folder, monkeypatch):
    with monkeypatch.context() as patch:
        fail(patch, FULL)
        (folder / "reef.toml").write_text(renamed(STRANGERS, Mara="Vey"), "utf-8")
        assert party.now().roster.id("Vey") == "Mara"
        party.answer("Teo", "Bo")
        assert party.now().roster.id("Bo") == "Teo"
    monkeypatch.setattr(store, "RETRY", 1e-9)
    party.now()
    assert CampaignStore(folder.parent).now().roster == party.now().roster
    assert party.now().roster.id("Bo") == "Teo"


@pytest.mark.parametrize(
    ("text", "said"), [("{", "Can't read"), ('{"version": 2}', "newer faceup")]
)
def test_ids_that_cannot_be_read_are_left_and_play_goes_on(party, folder, text, said):
    party.save("reef", renamed(PARTY, Teo="Tom"))
    backup = (ids := folder / "ids.json").read_text()
    ids.write_text(text)
    campaigns = CampaignStore(folder.parent)
    assert "Tom" in campaigns.now().menu(False).people and said in campaigns.troubles()[0]
    with pytest.raises(FaceupError, match=said):
        campaigns.rename("reef", "bay")
    assert (ids.read_text(), campaigns.folder.names()) == (text, ["reef"])
    ids.write_text(backup)
    assert (campaigns.now().roster.id("Tom"), campaigns.troubles()) == ("Teo", [])


def test_the_first_format_of_ids_still_opens(campaigns, folder):
    shutil.copytree(RELEASES.parent / "stored/ids-1", folder)
    roster = campaigns.now().roster
    assert (roster.campaign, roster.id("Vey"), roster.deleted) == ("ours", "Mara", {"Al"})
    assert (roster.id("Bo"), roster.name("Bo")) == ("Teo", "Bo")
    assert campaigns.describe()["questions"] == [
        {"id": "Zoë", "name": "Zoë", "among": {"Cy": "Cy"}}
    ]


@pytest.fixture
def loose(folder):
    """A folder as 0.2.0 left it, with files that are not TOML."""
    (folder / "deleted").mkdir(parents=True)
    (folder / "in-use.json").write_text(json.dumps({"version": 1, "file": "reef.toml"}))
    paths = [folder / name for name in ("reef.toml", "reef.good", "reef.old", "deleted/bay.toml")]
    for path in paths:
        path.write_bytes(LOOSE.encode("cp1252"))
    return paths


def test_loose_files_are_converted_once_with_a_copy_kept(campaigns, folder, loose):
    assert campaigns.troubles() == []
    assert [path.read_text("utf-8") for path in loose] == [REEF] * 4
    assert [p.read_bytes() for p in (folder / "originals").iterdir()] == [
        LOOSE.encode("cp1252")
    ] * 4
    loose[0].write_text(LOOSE, "utf-8")
    assert "needs quotes" in campaigns.troubles()[0] and loose[0].read_text("utf-8") == LOOSE


def test_a_file_that_cannot_be_converted_is_left_until_it_is_mended(campaigns, loose):
    loose[0].write_text(broken := changed(LOOSE, '"Thug"', '"Thug'), "utf-8")
    assert (
        "closing quote" in campaigns.troubles()[0] and "Thug" in campaigns.now().menu(True).people
    )
    assert loose[0].read_text("utf-8") == broken
    loose[0].write_text(LOOSE, "utf-8")
    assert (campaigns.troubles(), loose[0].read_text("utf-8")) == ([], REEF)


@pytest.mark.parametrize("step", range(10))
def test_a_conversion_on_a_full_disk_loses_nothing(campaigns, folder, loose, monkeypatch, step):
    with monkeypatch.context() as patch:
        fail(patch, FULL, after=step)
        assert (campaigns.troubles(), campaigns.file("reef")["text"]) == ([], REEF)
    kept = [*loose, *folder.glob("originals/[!.]*")]
    assert sum(path.read_bytes() == LOOSE.encode("cp1252") for path in kept) >= 4
    assert (CampaignStore(folder.parent).troubles(), loose[0].read_text("utf-8")) == ([], REEF)
