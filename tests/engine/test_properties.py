"""What holds for every check, every throw and any text at all."""

import json
import re
from contextlib import suppress

from hypothesis import given, reject, settings
from hypothesis import strategies as st

from faceup.engine.faces import parse_faces, write_faces
from faceup.engine.notation import odds_of, parse_check, rules_of
from faceup.engine.registry import games
from faceup.errors import FaceupError

quick = settings(derandomize=True, database=None, deadline=None, max_examples=60)

GAMES = [game for game in games() if not game.notation]
NAMES = st.text("aZ é#=1,", min_size=1).filter(str.strip)
FIELDS = [field for game in GAMES for kind in game.kinds for field in kind.fields]
FACES = st.sampled_from(["*", *map(str, range(1, 25))])
THROWS = st.lists(st.lists(FACES, max_size=3), max_size=4)
WORDS = st.sampled_from(["vs", "=", "=1", "=yes", "-", *sorted({field.name for field in FIELDS})])


@st.composite
def sides(draw, game, opposed):
    kind = draw(st.sampled_from([kind for kind in game.kinds if kind.opposable or not opposed]))
    words = [kind.name]
    for field in kind.fields:
        if field.default is None or draw(st.booleans()):
            limits = () if field.choices else (field.low, field.high)
            words.append(f"{field.name}={draw(st.sampled_from(field.usual + limits))}")
    return " ".join(words)


@st.composite
def checks(draw):
    game = draw(st.sampled_from(GAMES))
    opposed = bool(game.opposed) and draw(st.booleans())
    both = [draw(sides(game, opposed)) for _ in range(1 + opposed)]
    text = f"{game.name} {' vs '.join(both)}"
    with suppress(FaceupError):  # a modifier may take a field past its limit
        return parse_check(f"{text} {draw(st.integers(-2, 2)):+}[{draw(NAMES)}] # {draw(NAMES)}")
    with suppress(FaceupError):  # fields may not fit together, as when they leave no dice
        return parse_check(text)
    return reject()


@st.composite
def rolls(draw):
    check, thrown = draw(checks()), []
    while len(thrown) < len(pools := rules_of(check).pools(thrown)):
        thrown.append([draw(st.sampled_from(die.faces)) for die in pools[len(thrown)].dice])
    return check, thrown


def is_plain(error):
    return str(error).isprintable() and len(str(error)) < 400


@quick
@given(checks())
def test_canonical_text_parses_back_however_it_is_spaced(check):
    assert parse_check(check.text) == check
    bare = parse_check(re.split(r" [+-]\d\[| #", check.text)[0])
    assert parse_check(bare.text.upper().replace("=", " = ")) == bare


@quick
@given(checks())
def test_the_odds_add_up(check):
    chances = (odds_of(check).chances or odds_of(check).totals).values()
    assert sum(chances) == 1 and min(chances) >= 0


@quick
@given(rolls())
def test_every_real_throw_resolves(roll):
    check, thrown = roll
    outcome = rules_of(check).resolve(rules_of(check).typed(parse_faces(write_faces(thrown))))
    if odds_of(check).chances:
        assert odds_of(check).outcomes[outcome.key] > 0
    else:
        assert odds_of(check).totals[outcome.values.get("total", outcome.values.get("successes"))]
    assert outcome.detail.isascii() and outcome.detail
    if check.game != "genesys":  # whose symbols the box wraps
        assert len(outcome.detail) <= 16
    if check.game in ("synergy", "spaceship47"):
        assert len(outcome.counted) == outcome.values.get("successes", len(check.sides))
    assert all(index < len(thrown[pool]) for pool, index in outcome.counted)
    assert json.loads(json.dumps(outcome.values)) == outcome.values
    known = {face for dice in rules_of(check).dice_sets() for face in dice.faces}
    assert {face for faces in thrown for face in faces} <= known


@quick
@given(rolls())
def test_order_in_a_pool_matters_only_for_a_die_thrown_apart(roll):
    check, thrown = roll
    turned = [
        faces
        if pool.one_set and len(faces) > 2
        else faces[: pool.first_alone] + faces[pool.first_alone :][::-1]
        for pool, faces in zip(rules_of(check).pools(thrown), thrown, strict=True)
    ]
    before, after = rules_of(check).resolve(thrown), rules_of(check).resolve(turned)
    assert (after.key, after.values) == (before.key, before.values)


@quick
@given(checks(), THROWS)
def test_any_faces_are_resolved_or_plainly_refused(check, thrown):
    try:
        assert rules_of(check).resolve(thrown).text.endswith(".")
    except FaceupError as error:
        assert is_plain(error)


@quick
@given(checks(), st.lists(WORDS | st.text(), max_size=3), st.integers(0, 8))
def test_a_garbled_check_is_parsed_or_plainly_refused(check, noise, place):
    words = check.text.split()
    try:
        garbled = parse_check(" ".join(words[:place] + noise + words[place + 1 :]))
    except FaceupError as error:
        assert is_plain(error)
    else:
        assert parse_check(garbled.text) == garbled


@quick
@given(st.text("0123456789*,/ ") | st.text())
def test_any_text_is_faces_or_plainly_refused(text):
    try:
        thrown = parse_faces(text)
    except FaceupError as error:
        assert is_plain(error)
    else:
        assert parse_faces(write_faces(thrown)) == thrown
