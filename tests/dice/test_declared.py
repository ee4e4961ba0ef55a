import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from faceup.dice import declared
from faceup.dice.declared import Declared
from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.table.ask import Ask
from tests.support.checks import rules
from tests.support.table import make_table

CLEAN = 'shape = "d12"\nlike = "gofirst"\n\n[faces]\n"crâne" = "*"\n'


def declare(folder, **files):
    (folder / "dice").mkdir(exist_ok=True)
    for name, text in files.items():
        (folder / f"dice/{name}.toml").write_bytes(
            text if isinstance(text, bytes) else text.encode()
        )


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace("\n", "\r").encode("cp1252"),
        CLEAN.encode("utf-16"),
        CLEAN.upper(),
        CLEAN.replace('"*"', "“star”").replace("â", "a\u0302"),
        CLEAN.replace('shape = "d12"\n', ""),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, saved):
    declare(tmp_path, Bones=saved)
    assert DiceStore(tmp_path).own("bones").declared == Declared("gofirst", {"crâne": "*"})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("shape = d10", "line 1"),
        ('shap = "d10"', "shape"),
        ('shape = "d7"', "d10"),
        ('shape = "d6"\n[faces]\nskull = "*"', "can't be worth"),
        ('shape = "d10"\ndefault = "perhaps"', "true or false"),
        ('shape = "d10"\nfaces = 3', "one to a line"),
        ('shape = "d10"\nlike = "gofirst"', "can't be like"),
        ('shape = "d10"\n[faces]\nlogo = 11', "can't be worth"),
        ('shape = "d10"\n[faces]\nlogo = 1\nLogo = 2', "twice"),
        ('shape = "d10"\nversion = 2', "newer"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, text, words):
    declare(tmp_path, mine=text)
    table = make_table(tmp_path)
    with pytest.raises(FaceupError, match=rf"mine\.toml.*{words}"):
        table.ask(Ask("synergy skill level=5 dice=mine"))
    assert table.ask(Ask("synergy skill level=5")).state == "resolved"


@settings(derandomize=True, max_examples=150, deadline=None)
@given(st.dictionaries(st.text(max_size=6), st.sampled_from(["1", "12", "*", "13", ""])))
def test_a_declaration_is_refused_or_reads_back_from_its_own_text(tmp_path_factory, faces):
    try:
        made = declared.from_table({"shape": "d12", "faces": faces})
    except FaceupError:
        return
    path = tmp_path_factory.getbasetemp() / "made.toml"
    path.write_text(made.text(), encoding="utf-8")
    assert declared.load(path) == made


@pytest.mark.parametrize(
    ("check", "written", "plain"),
    [
        (
            "synergy skill DICE=Logo level=5",
            "synergy skill level=5 dice=logo",
            "synergy skill level=5",
        ),
        (
            "synergy unskilled dice=d10 vs unskilled dice=logo",
            "synergy unskilled dice=d10 vs unskilled dice=logo",
            "synergy unskilled vs unskilled",
        ),
        ("synergy skill level=5 dice=d10", "synergy skill level=5", "synergy skill level=5"),
        (
            "spaceship47 attack attribute=2 defence=1",
            "spaceship47 attack attribute=2 defence=1 star=yes dice=bones",
            "spaceship47 attack attribute=2 defence=1 dice=gofirst star=yes",
        ),
        (
            "spaceship47 defend attack=1 attribute=1 dice=plain",
            "spaceship47 defend attack=1 attribute=1 dice=plain",
            "spaceship47 defend attack=1 attribute=1 dice=plain",
        ),
    ],
)
def test_a_check_may_name_own_dice_or_get_the_tables_default(tmp_path, check, written, plain):
    declare(tmp_path, logo='shape = "d10"\n[faces]\nlogo = 10', bones="default = true\n" + CLEAN)
    table = make_table(tmp_path)
    roll = table.ask(Ask(check))
    assert (roll.check.text, roll.rules) == (written, rules(plain))
    for path in (tmp_path / "dice").iterdir():
        path.unlink()
    assert table.roll(roll.id).rules == roll.rules


@pytest.mark.parametrize(
    ("check", "words"),
    [
        ("synergy skill level=5 dice=lgo", "logo"),
        ("synergy skill level=5 dice=bones", "does not use"),
        ("synergy skill level=5 dice=logo/logo", "than there are pools"),
        ("spaceship47 defend attack=1 attribute=1 dice=gofrist", "gofirst"),
    ],
)
def test_dice_that_do_not_suit_a_check_are_refused(tmp_path, check, words):
    declare(tmp_path, logo='shape = "d10"', bones=CLEAN)
    with pytest.raises(FaceupError, match=words):
        make_table(tmp_path).ask(Ask(check))


@pytest.mark.parametrize(
    ("name", "text"), [("mine", 'shape = "d10"\n[faces]\nskull = ten'), ("Bob's", 'shape = "d10"')]
)
def test_broken_default_dice_are_announced_and_play_goes_on(tmp_path, name, text):
    declare(tmp_path, **{name: "default = true\n" + text})
    table = make_table(tmp_path)
    table.camera_changed("ok")
    assert "Standard dice stand in" in table.ask(Ask("synergy skill level=5")).notes[0]


def test_a_throw_that_cannot_be_read_for_want_of_its_file_says_so(tray, tmp_path):
    declare(tmp_path, mine='shape = "d10"')
    tray.ask("synergy skill level=5 dice=mine")
    (tmp_path / "dice/mine.toml").unlink()
    assert "could not be read" in tray.throw(3).notes[0]
