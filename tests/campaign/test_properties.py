"""What holds for whatever a menu offers, and for any text at all."""

import tomlkit
from hypothesis import given, settings
from hypothesis import strategies as st

from faceup.campaign.migration import converted
from faceup.campaign.sheets import UnableError
from faceup.campaign.toml_text import Document
from faceup.engine.notation import parse_check
from faceup.errors import FaceupError
from faceup.toml_reading import straightened
from tests.campaign.samples import REEF, SHIP, opened

quick = settings(derandomize=True, database=None, deadline=None, max_examples=120)

CAMPAIGNS = [opened(REEF), opened(SHIP)]
NOISE = st.text(max_size=5) | st.sampled_from(
    [
        *"=,.\"'“”[]{}#\\",
        "vs",
        "who=",
        "none",
        "true",
        "[]",
        "{}",
        "1e999",
        "0x" + "f" * 5000,
        '"""',
    ]
)


def is_plain(error):
    return all(line.isprintable() and len(line) < 500 for line in str(error).split("\n"))


def written(game, kind, values):
    """As the page and the box write a check."""
    given = [f"{f.name}={values[f.name]}" for f in kind.fields if values[f.name] != f.default]
    return " ".join([game.name, kind.name, *given])


@st.composite
def asked(draw):
    campaign = draw(st.sampled_from(CAMPAIGNS))
    menu = campaign.menu(True)
    game, sides = menu.by_name, []
    opposed = bool(game.opposed) and draw(st.booleans())
    for _ in range(1 + opposed):
        kind = draw(st.sampled_from([kind for kind in game.kinds if kind.opposable or not opposed]))
        values = {field.name: draw(st.sampled_from(field.usual)) for field in kind.fields}
        if values.get("vulnerable", "none") not in ("none", "all"):
            values["targets"] = values["vulnerable"]
        sides.append(written(game, kind, values))
    check = " vs ".join(sides) + f" who={draw(st.sampled_from(menu.words))}" * (len(sides) - 1)
    return campaign, check, draw(st.sampled_from([*menu.people, "everyone"]))


def test_a_fresh_menu_is_a_check_for_anybody():
    for campaign in CAMPAIGNS:
        menu = campaign.menu(True)
        assert menu.by_name.name == "campaign"
        for game, kind in [(each, kind) for each in menu.offered for kind in each.kinds]:
            for field in kind.fields:
                assert field.start in field.usual and "".join(field.usual).isascii()
                assert len(field.labels) in (0, len(field.usual))
            check = written(game, kind, {field.name: field.start for field in kind.fields})
            for who in menu.people:
                made = campaign.calls(check, who, True)[0].check
                assert parse_check(made.text) == made


@quick
@given(asked())
def test_whatever_a_menu_offers_is_a_check_or_beyond_that_character(ask):
    campaign, check, who = ask
    try:
        calls = campaign.calls(check, who, True)
    except UnableError as error:
        assert "untrained" in str(error) or "has no" in str(error)
    else:
        assert calls == campaign.calls(check.upper().replace("=", " = "), who.upper(), True)
        assert all(len(c.check.sides) == 1 + bool(c.opponent) for c in calls)


@quick
@given(asked(), NOISE, st.integers(0, 120), st.integers(0, 6))
def test_a_garbled_check_is_read_or_plainly_refused(ask, noise, place, lost):
    campaign, check, who = ask
    try:
        assert campaign.calls(check[:place] + noise + check[place + lost :], who, False)
    except FaceupError as error:
        assert is_plain(error)


@quick
@given(st.sampled_from([REEF, SHIP]), st.data(), NOISE, st.booleans())
def test_a_garbled_file_is_read_or_refused_with_a_line(text, data, noise, as_value):
    lines = [line for line in text.split("\n") if line and not line.startswith("#")]
    at = data.draw(st.integers(1, len(lines) - 1))
    cut = lines[at].find("=") + 1 if as_value else data.draw(st.integers(0, len(lines[at])))
    lines[at] = lines[at][:cut] + noise + lines[at][cut:] * (not as_value)
    try:
        assert opened("\n".join(lines)).menu(True).people
    except FaceupError as error:
        assert is_plain(error) and str(error).startswith("In ours.toml, line ")
        assert converted("\n".join(lines)).count("\n") == len(lines) - 1


WORDS = st.text("aZë =#.,[]{}'\"“”’\\\n\u00a0−", max_size=8) | st.sampled_from(["No", "[[saved]]"])


@quick
@given(st.dictionaries(WORDS, WORDS | st.lists(WORDS, max_size=2) | st.integers(-9, 9), max_size=4))
def test_sound_toml_is_never_changed(values):
    text = 'game = "dice"\n' + tomlkit.dumps(values)
    assert straightened(text) == converted(text) == text
    assert Document(text).values() == {"game": "dice", **values}
