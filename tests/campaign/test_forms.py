"""Forms write the same file as an editor does, and keep its comments."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceup.campaign.forms import filled_in, sections
from faceup.errors import FaceupError, OutOfDateError
from tests.campaign.samples import REEF, SHIP, STORED, changed, opened

LENIENT = changed(
    changed(REEF, 'name = "Teo"', "Name = “Teo”  # the diver"), '"First Aid" = 2', "“first aid” = 2"
)
OLD = [(STORED / f"{name}.toml").read_text() for name in ("blue-planet", "spaceship-47")]


def sheet(text, key, name=None):
    (section,) = (each for each in sections(opened(text)) if each.key == key)
    return next((each for each in section.sheets if each.get("name") == name), None)


def edit(text, key, called=None, **changes):
    was = sheet(text, key, called)
    new = {k: v for k, v in {**(was or {}), **changes}.items() if v is not None}
    return filled_in(text, opened, key, was, new)[0]


def comments(text):
    return re.findall("#.*", text)


def test_one_value_changes_one_line():
    mara = sheet(REEF, "character", "Mara")
    text = edit(REEF, "character", "Mara", attributes=mara["attributes"] | {"Will": 3})
    assert text == changed(REEF, "Will = 1", "Will = 3")
    text = edit(REEF, "character", "Mara", equipment={"Scope": 2})
    assert text == changed(REEF, "Scope = 1", "Scope = 2")
    assert edit(REEF, "", wounds="worst") == changed(REEF, 'wounds = "add"', 'wounds = "worst"')


def test_a_new_sheet_goes_after_its_kind_and_deleting_it_leaves_the_file_as_it_was():
    text = edit(SHIP, "creature", "Rat", name='Rat "#1"', attack=1, tier="weakest")
    assert text.index("Hull Leech") < text.index("Rat") < text.index("[[weapon]]")
    assert filled_in(text, opened, "creature", sheet(text, "creature", 'Rat "#1"'), None) == (
        SHIP,
        "",
    )


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.sampled_from([REEF, SHIP, LENIENT, *OLD]), st.data())
def test_whatever_a_form_saves_is_read_back_and_no_comment_is_lost(text, data):
    def value(control):
        if control["kind"] == "table":
            return st.dictionaries(*map(value, control["of"]), min_size=1, max_size=1)
        if control["kind"] == "list":
            return st.lists(value(control["of"][0]), min_size=1, max_size=1)
        if control["kind"] == "number":
            return st.integers(control["low"], control["high"])
        options = [each for each, _ in control.get("options", ())]
        return st.sampled_from(options or ["O’Brien", 'a "b" \\ c', "x = [1]", "Зоя"])

    before = sections(opened(text))
    section = data.draw(st.sampled_from([each for each in before if each.sheets]))
    index = data.draw(st.integers(0, len(section.sheets) - 1))
    field, was = data.draw(st.sampled_from(section.fields)), section.sheets[index]
    new = {
        **was,
        **({field["key"]: data.draw(value(field))} if field["key"] else data.draw(value(field))),
    }
    try:
        written, _ = filled_in(text, opened, section.key, was, new)
    except FaceupError as error:
        assert not re.search(r"Can't read|line \d", str(error))
        return
    (after,) = (each for each in sections(opened(written)) if each.key == section.key)
    assert after.sheets[index] == {k: v for k, v in new.items() if v or section.key != "saved"}
    assert comments(written) == comments(text)


def test_a_sheet_that_was_typed_loosely_can_be_changed():
    text = edit(edit(LENIENT, "character", "Teo", armour=None), "character", "Mara", player=True)
    assert "# the diver" in text and opened(text).rules.characters.find("Teo").armour == 0


@pytest.mark.parametrize(
    ("key", "name", "changes", "check", "title"),
    [
        ("character", "Sniper", {"name": "The Eel"}, "spot the sniper", "Stealth and Dexterity"),
        ("character", "Mara", {"name": "Mara Vey"}, "mara shoots", "Handguns and Dexterity"),
        ("aptitude", "Firearms", {"skills": ["Side Arms", "Longarms"]}, "mara shoots", "Side Arms"),
        ("weapon", "Pistol", {"name": "Gat"}, "campaign attack who=mara weapon=gat", "Gat"),
        ("saved", "Mara shoots", {"name": "Bang"}, "bang", "Handguns"),
    ],
)
def test_a_new_name_is_taken_up_everywhere(key, name, changes, check, title):
    (call,) = opened(edit(REEF, key, name, **changes)).calls(check, "", True)
    assert title in " ".join(map(str, call.titles)) and "untrained" not in str(call.titles[0])


def test_a_creatures_new_name_is_taken_up_in_saved_checks():
    text = edit(SHIP, "creature", "Stalker", name="Night Thing")
    assert "creature=night-thing" in text and "=stalker" not in text and ",stalker" not in text


def test_a_form_keeps_the_files_own_spellings():
    text = REEF.replace("[character", "[Characters").replace("armour", "Armor")
    assert edit(text, "character", "Teo", armour=5) == changed(text, "Armor = 1", "Armor = 5")
    assert '[[Characters]]\nname = "Al"' in edit(text, "character", "Al", name="Al")


def test_a_section_is_added_or_changed_where_the_file_has_it():
    bare = changed(REEF, "[conditions]\nProne = -1\nStimulant = 1\n", "")
    inline = changed(bare, "wounds =", "conditions = { Prone = -1 }\nwounds =")
    assert edit(bare, "conditions", Wet=1) == bare + "\n[conditions]\nWet = 1\n"
    assert edit(inline, "conditions", Prone=-2) == changed(inline, "Prone = -1", "Prone = -2")


def test_a_deleted_character_takes_the_saved_checks_that_need_them():
    text, note = filled_in(REEF, opened, "character", sheet(REEF, "character", "Sniper"), None)
    assert "'Spot the sniper' and 'Sniper fires'" in note
    assert [each.name for each in opened(text).saved] == [
        "Mara shoots",
        "Swim for it",
        "Keep watch",
    ]


@pytest.mark.parametrize(
    ("key", "was", "new", "message"),
    [
        ("character", None, {"name": "mara"}, "^Character 'mara': 'mara' is given twice"),
        (
            "weapon",
            sheet(REEF, "weapon", "Rifle"),
            None,
            "^Character 'Mara': Unknown weapon 'Rifle'",
        ),
        ("character", None, {"name": "Al", "armour": 100}, "from 0 to 99"),
        ("attributes", None, {}, "not added or deleted"),
        ("nothing", None, {}, "no section"),
    ],
)
def test_a_mistake_is_refused_by_its_sheet_and_not_by_a_line(key, was, new, message):
    with pytest.raises(FaceupError, match=message):
        filled_in(REEF, opened, key, was, new)


def test_a_sheet_that_was_changed_elsewhere_is_not_overwritten():
    was = sheet(REEF, "character", "Teo")
    with pytest.raises(OutOfDateError):
        filled_in(changed(REEF, "Mechanics = 7", "Mechanics = 8"), opened, "character", was, was)


def test_a_campaign_is_renamed_deleted_and_brought_back(reef):
    reef.save("other", SHIP)
    with pytest.raises(FaceupError, match="already"):
        reef.rename("reef", "Other")
    assert (reef.rename("reef", "Reef"), reef.describe()["in_use"]) == ("Reef", "Reef")
    assert (reef.delete("reef"), reef.describe()["in_use"]) == ("Reef", None)
    reef.save("Reef", SHIP)
    assert reef.restore("Reef") == "Reef 2"
    assert (reef.file("Reef 2")["text"], reef.describe()["deleted"]) == (REEF, [])
