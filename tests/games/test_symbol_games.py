"""Games that users declare in the data folder."""

import re
import subprocess
import sys
from collections import Counter
from contextlib import closing
from fractions import Fraction
from itertools import product
from pathlib import Path

import pytest
import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

import faceup
from faceup.campaign.store import example_of
from faceup.dice import game_file
from faceup.dice.game_formulas import read_condition
from faceup.dice.standard import dice_sets
from faceup.engine.check import Side
from faceup.engine.notation import odds_of, rules_of
from faceup.engine.registry import game_named, games, troubles
from faceup.engine.symbol_game import game_from
from faceup.errors import FaceupError, MistakesError
from faceup.table import corrections
from faceup.table.ask import Ask
from faceup.table.rights import GAME_MASTER
from tests.support.daemon import faceup as command
from tests.support.symbol_games import MANUAL, SKIRMISH, declare
from tests.support.table import make_table

quick = settings(derandomize=True, database=None, deadline=None, max_examples=150)
CHECK = "skirmish check attack=2 defence=2"
GENESYS = Path(faceup.__file__).parent / "games/genesys.toml"


@pytest.mark.parametrize(
    ("faces", "outcome", "hits", "crits"),
    [
        ("hh,crit/blank,block", "critical", 1, 1),
        ("hit,crit/block,blank", "miss", 0, 1),
        ("hh,hit/block,blank", "wound", 2, 0),
        ("hit,crit/block,block", "miss", 0, 0),
        ("blank,crit/block,block", "miss", -1, 0),
        ("5,6/1,8", "critical", 1, 1),
    ],
)
def test_symbols_cancel_in_the_order_that_the_file_gives(tmp_path, faces, outcome, hits, crits):
    declare(tmp_path)
    roll = faceup.roll(CHECK, faces, data=tmp_path)
    assert (roll.outcome, roll.hits, roll.crits, roll.total) == (outcome, hits, crits, hits + crits)


def test_each_data_folder_has_its_own_games_and_an_edit_counts_at_once(tmp_path):
    ours, theirs, check = tmp_path / "ours", tmp_path / "theirs", "skirmish check attack=1"
    declare(ours)
    declare(theirs, SKIRMISH.replace("start = 1", "start = 0"))
    assert [faceup.odds(check, data=data).miss for data in (ours, theirs)] == [
        Fraction(5, 6),
        Fraction(1, 3),
    ]
    assert "skirmish-attack" in dice_sets(ours).keys() - dice_sets(tmp_path).keys()
    with pytest.raises(FaceupError, match="Unknown game 'skirmish'"):
        faceup.roll(check, data=tmp_path)
    declare(ours, SKIRMISH.replace("hit = 2", "hit = 1"))
    assert faceup.odds(check, data=ours).miss == 1


def test_a_copy_of_genesys_plays_as_genesys_does(tmp_path):
    declare(tmp_path, GENESYS.read_bytes(), "Our Genesys")
    dice = "check proficiency=2 difficulty=2"
    assert faceup.odds(f"our-genesys {dice}", data=tmp_path) == faceup.odds(f"genesys {dice}")
    assert games(tmp_path)[-1].title == "Genesys (our-genesys)"


def test_a_roll_keeps_its_rules_when_the_file_has_gone(tmp_path):
    path, table = declare(tmp_path), make_table(tmp_path)
    table.ask(Ask(CHECK, faces="hh,blank/blank,blank", rights=GAME_MASTER))
    table.journal.close()
    path.unlink()
    with closing((table := make_table(tmp_path)).journal):
        assert table.roll(1).outcome.key == "wound"
        table.correct(1, lambda roll: corrections.with_values(roll, 0, {"armour": "2"}))
        assert table.roll(1).outcome.key == "miss"


@pytest.mark.parametrize(
    "game", ["skirmish", "genesys", "fate", "vampire", "onering", "daggerheart", "cthulhu"]
)
def test_a_campaign_of_each_game_saves_its_checks(tmp_path, game):
    declare(tmp_path)
    kind = next(each for each in games(tmp_path) if each.name == game).kinds[0]
    check = " ".join([game, kind.name, *(f"{each.name}={each.start}" for each in kind.fields)])
    with closing((table := make_table(tmp_path)).journal):
        table.campaigns.save("ours", example_of(game, tmp_path)[1])
        table.campaigns.use("ours")
        table.campaigns.remember("The usual", check)
        assert table.menu(True).games[0].name == game
    assert faceup.roll("the usual", data=tmp_path).game == game


def test_american_names_stay_as_they_were_written(tmp_path):
    declare(tmp_path, SKIRMISH.replace("armour", "armor").replace("defence", "defense"))
    with closing((table := make_table(tmp_path)).journal):
        roll = table.ask(Ask("skirmish attack=1 defense=1 armour=0", faces="hit/blank"))
        assert roll.check.text == "skirmish check attack=1 defense=1 armor=0"
        table.correct(1, lambda roll: corrections.with_values(roll, 0, {"armor": "2"}))
        assert (roll.outcome.key, table.roll(1).outcome.key) == ("wound", "miss")


def test_named_modifiers_add_dice_and_a_game_needs_no_outcomes(tmp_path):
    declare(tmp_path, 'modified = "attack"\n' + SKIRMISH.partition("[outcomes")[0])
    roll = faceup.roll("skirmish check attack=1 +1[aim]", "hh,crit", data=tmp_path)
    assert (roll.outcome, roll.verdict["label"]) == ("rolled", "2 hits, 1 crit")
    assert faceup.odds("skirmish check attack=1", data=tmp_path).mean == Fraction(5, 6)


@pytest.mark.parametrize(
    "saved",
    [
        ("\ufeff" + SKIRMISH.replace("\n", "\r\n")).encode(),
        SKIRMISH.encode("utf-16"),
        f"```toml\n{SKIRMISH}```".encode(),
        re.sub('"(.*?)"', r"“\1”", SKIRMISH).replace(" = ", "\u00a0= ").encode("cp1252"),
        SKIRMISH.upper().replace("TRUE", '"Yes"').replace("COLOUR", "Color").encode(),
        re.sub(r" = (\d)", r' = "\1"', SKIRMISH).replace(">=", "≥").encode(),
    ],
    ids=["notepad", "utf-16", "chat", "word processor", "capitals", "quoted numbers"],
)
def test_a_file_is_read_however_it_was_saved(tmp_path, saved):
    declare(tmp_path)
    declare(tmp_path, saved, "other")
    check = CHECK.replace("skirmish", "other")
    assert faceup.odds(check, data=tmp_path) == faceup.odds(CHECK, data=tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("version = 1", "version = 2", "newer faceup"),
        ("version = 1", "# none", "must begin with version = 1"),
        ('title = "Skirmish"', "title = Skirmish", "Text goes in quotes"),
        ('title = "Skirmish"', 'titel = "Skirmish"', "Did you mean 'title'"),
        ('"hits + crits"', '"hits + crit"', "Did you mean 'crits'"),
        ('"hits + crits"', '"hits / 2"', "A sum is like"),
        ('sign = "H!"', 'sign = "CRIT"', "over 3 characters"),
        ('sign = "H!"', 'plural = "hits"', "is taken"),
        ('sign = "H!"', 'plural = "sides"', "is taken"),
        ('cancels = ["hit"', 'cancels = ["block"', "Unknown symbol 'block'"),
        ("hit = 2", "hits = 2", "Did you mean 'hit'"),
        ("hit = 2", "hit = 2.5", "whole number from 0 to 20"),
        ("{ hit = 2 }", '"hit hit"', "written like hh = { hit = 2 }"),
        ("[dice.attack]", '[dice."big attack"]', "can't be a name"),
        ('"red"', '"crimson"', "Unknown colour 'crimson'"),
        ('"hh", "crit"]', '"hh"]', "has 5 sides"),
        ('"hh", "crit"]', '"hh", "cirt"]', "Did you mean 'crit'"),
        ("[numbers.armour]", "[numbers.attack]", "is taken"),
        ("start = 1", "start = 21", "from 0 to 20"),
        ("crits >= 1", "crits", "must be one comparison"),
        ("armour and", "__import__('os') and", "A sum is like"),
        ("striking = true", 'striking = "very"', "Unknown truth"),
        ('tone = "bad"', 'when = "hits < 1"', "The last has none"),
    ],
)
def test_a_mistake_is_told_at_its_line(old, new, words):
    line = SKIRMISH[: SKIRMISH.index(old)].count("\n") + 1
    with pytest.raises(MistakesError, match=f"In it, line {line}: .*{re.escape(words)}"):
        game_file.read("skirmish", SKIRMISH.replace(old, new, 1), "it")


def test_a_mistake_in_a_long_list_is_told_at_its_own_line():
    text = GENESYS.read_text().replace('"light2", "light2",', '"light2", "lihgt2",')
    line = text[: text.index("lihgt2")].count("\n") + 1
    with pytest.raises(MistakesError, match=f"line {line}: Unknown face 'lihgt2'"):
        game_file.read("ours", text, "it")


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("genesys", SKIRMISH, "already names a game"),
        ("d20", SKIRMISH, "already names a game or some dice"),
        ("épée", SKIRMISH, "Rename games/épée.toml"),
        ("big", SKIRMISH + "#" * 20_000, "over 20 kB"),
        ("empty", "", "must begin with version"),
        ("binary", bytes(range(256)), "line 1"),
        ("deep", "a = " + "[" * 9000, "Can't read"),
        ("many", SKIRMISH + "".join(f"[numbers.n{n}]\n" for n in range(6)), "up to 6 numbers"),
    ],
    ids=lambda each: each[:8] if isinstance(each, str) else "",
)
def test_a_file_that_cannot_be_used_stops_nothing_else(tmp_path, name, text, words):
    declare(tmp_path)
    declare(tmp_path, text, name)
    (trouble,) = troubles(tmp_path)
    assert words in trouble
    assert faceup.roll(CHECK, data=tmp_path).state == "resolved"
    assert game_named("genesys") in games(tmp_path)


def test_a_file_with_an_editors_ending_is_pointed_out(tmp_path):
    declare(tmp_path).rename(tmp_path / "games/ours.toml.txt")
    (trouble,) = troubles(tmp_path)
    assert trouble == "Save games/ours.toml.txt as plain text, named ours.toml."


def test_the_commands_and_the_doctor_name_the_line_as_the_manual_shows(tmp_path):
    declare(tmp_path, SKIRMISH.replace('"hit", "hh"', '"hti", "hh"'))
    shown = re.search(r"```text\n(.*)\n", MANUAL)[1]
    rolled, refused = (command("roll", check, "--data", tmp_path) for check in ("d6", CHECK))
    assert (rolled.returncode, refused.returncode) == (0, 2)
    assert shown in rolled.stderr and refused.stderr.count(shown) == 1
    assert (
        shown in command("doctor", "--data", tmp_path, "--camera", "none", "--box", "none").stdout
    )


def test_odds_with_too_many_cases_are_refused_and_the_check_still_rolls(tmp_path):
    every = "successes + advantages + triumphs + despairs + light points + dark points"
    declare(tmp_path, GENESYS.read_text().replace("successes >=", f"{every} >="), "wide")
    check = "wide check proficiency=20 challenge=20 force=20"
    with pytest.raises(FaceupError, match="past the limit"):
        faceup.odds(check, data=tmp_path)
    assert len(faceup.roll(check, data=tmp_path).dice) == 60


def test_a_plain_roll_loads_no_more_than_it_needs(tmp_path):
    declare(tmp_path)
    code = f"import faceup, sys; faceup.roll('2d6', data={str(tmp_path)!r}); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pydantic", "tomlkit", "faceup.games.genesys"} & set(loaded)


SYMBOLS = ("ant", "bee", "cat", "dog")


@st.composite
def files(draw):
    def others(name):
        return draw(st.lists(st.sampled_from([s for s in SYMBOLS if s != name]), max_size=2))

    face = st.dictionaries(st.sampled_from(SYMBOLS), st.integers(0, 2))
    sides = st.lists(st.sampled_from(["blank", "x", "y", *SYMBOLS]), min_size=4, max_size=4)
    plural = st.sampled_from([f"{name}s" for name in SYMBOLS])
    sign = st.sampled_from([">=", "<", "="])
    return {
        "version": 1,
        "total": f"{draw(plural)} - 2 * {draw(plural)}",
        "symbols": {name: {"cancels": others(name), "also": others(name)} for name in SYMBOLS},
        "faces": {"x": draw(face), "y": draw(face)},
        "dice": {"red": {"sides": draw(sides)}, "blue": {"sides": draw(sides)}},
        "outcomes": {"won": {"when": f"{draw(plural)} {draw(sign)} 1"}, "lost": {}},
    }


@quick
@given(files())
def test_the_odds_of_any_game_are_those_of_every_throw_in_turn(values):
    game = game_from(game_file.read("any", tomlkit.dumps(values), "it"))
    check = game.check(Side("check", (("red", "2"), ("blue", "1"))))
    red, blue = (die.faces for die in game.dice)
    thrown = [rules_of(check).resolve([[a, b], [c]]) for a, b, c in product(red, red, blue)]
    found = odds_of(check)
    totals = Counter(each.values["total"] for each in thrown)
    assert {total: 64 * chance for total, chance in found.totals.items()} == totals
    if found.chances:
        keys = Counter({key: 64 * chance for key, chance in found.outcomes.items()})
        assert keys == Counter(each.key for each in thrown)


PIECES = re.findall(r'"[^"]*"|\w+|\s+|.', SKIRMISH)
NOISE = st.sampled_from([*PIECES, "[[", '"""', "{}", "[]", "2020-01-01", "nan", '""', "-1"])


@settings(quick, max_examples=600)
@given(st.lists(st.tuples(st.integers(0, len(PIECES) - 1), NOISE | st.text()), max_size=2))
def test_a_garbled_file_is_a_game_or_is_refused_at_a_line(changes):
    text = "".join(dict(changes).get(at, piece) for at, piece in enumerate(PIECES))
    try:
        game = game_from(game_file.read("any", text, "it"))
    except MistakesError as error:
        assert 1 <= error.mistakes[0][0] <= text.count("\n") + 1
    else:
        values = tuple((each.name, each.start) for each in game.kinds[0].fields)
        found = odds_of(game.check(Side("check", values)))
        assert sum((found.chances or found.totals).values()) == 1


TERMS = st.sampled_from(["a", "b", "3", "2 * a", "0"])
SUMS = st.builds("{}{}{}".format, TERMS, st.sampled_from(["+", " - "]), TERMS) | TERMS
COMPARED = st.builds("{} {} {}".format, SUMS, st.sampled_from([">=", "<", "==", "!="]), SUMS)


@quick
@given(st.lists(COMPARED, min_size=3, max_size=3), st.data())
def test_a_condition_means_what_it_would_in_python(parts, data):
    first, second = (data.draw(st.sampled_from(["and", "or"])) for _ in range(2))
    text = f"{parts[0]} {first} {parts[1]} {second} {parts[2]}"
    values = {name: data.draw(st.integers(-3, 3)) for name in "ab"}
    assert read_condition(text, {"a": "a", "b": "b"}).holds(values) == eval(text, {}, values)


def test_a_symbol_called_star_can_be_typed(tmp_path):
    declare(tmp_path, SKIRMISH.replace("crit", "star"))
    roll = faceup.roll("skirmish attack=2", "star,*", data=tmp_path)
    assert (roll.stars, [die.face for die in roll.dice]) == (2, ["star", "star"])
