import pytest

from faceup.engine.faces import parse_faces
from faceup.errors import FaceupError
from faceup.table import corrections
from faceup.table.ask import Ask
from faceup.table.rights import GAME_MASTER
from tests.campaign.samples import REEF, SHIP
from tests.support.table import make_table, view

SKILL = "synergy skill level=5 aptitude=strong"
DEFEND = "spaceship47 defend attack=1 attribute=2 reroll=yes"
GUNS = "skill skill=handguns attribute=dexterity"
TASK = "spaceship47 skill attribute=1 difficulty=hard"


@pytest.fixture
def table(tmp_path):
    return make_table(tmp_path)


def with_faces(table, roll, faces):
    return table.correct(roll.id, lambda roll: corrections.with_faces(roll, parse_faces(faces)))


def with_values(table, roll, side=0, **values):
    return table.correct(roll.id, lambda roll: corrections.with_values(roll, side, values))


def test_a_corrected_die_keeps_its_place_in_the_photo_and_the_original_stays(tray):
    tray.ask(SKILL)
    roll = tray.throw(7, 8)
    kept, wrong = roll.pools[0]
    corrected = with_faces(tray.table, roll, f"{kept.face},2")
    assert corrected.pools[0][0] == kept
    assert (corrected.pools[0][1].source, corrected.pools[0][1].mark) == ("typed", wrong.mark)
    assert (roll.outcome.key, corrected.outcome.key) == ("failure", "success")
    assert [each.roll for each in tray.table.journal.revisions(roll.id)[-2:]] == [roll, corrected]


def test_the_dice_of_an_undone_roll_can_be_adopted_by_the_right_one(tray):
    tray.ask(SKILL)
    tray.throw(7, 8)
    assert tray.table.undo().outcome is None
    tray.ask("synergy attribute score=2")
    assert tray.answer("adopt").outcome.values["action_value"] == 0


def test_secret_dice_may_be_typed_before_the_player_throws(tray):
    check, secret = f"{SKILL} vs skill level=9", {"hidden": "opponent", "rights": GAME_MASTER}
    assert tray.ask(check, source="camera/typed", faces="1", **secret).prompt == "Throw 2 d10"
    roll = tray.throw(4, 8)
    assert (roll.outcome.key, view(roll)["outcome"]) == ("failure", "undecided")


def test_a_roll_that_waits_for_typed_dice_leaves_the_tray_to_the_next(tray):
    first = tray.ask(f"{SKILL} vs skill level=9", source="camera/typed")
    tray.throw(4, 8)
    assert tray.ask(SKILL).prompt == "Throw 2 d10"
    assert tray.table.type_faces(first.id, "10").outcome.key == "success"


def test_a_correction_takes_away_or_brings_a_re_roll(table):
    roll = table.ask(Ask(DEFEND, faces="14/2,5/8"))
    assert with_faces(table, roll, "14/2,20/8").faces == [["14"], ["2", "20"]]
    assert "re-roll" in with_faces(table, roll, "21/2,20").prompt
    table.answer(roll.id, "decline")
    assert with_faces(table, roll, "24/2,20").outcome.key == "failure"


def test_nobody_picks_which_real_dice_an_easier_task_drops(table):
    typed, software = (table.ask(Ask(TASK, faces=faces)) for faces in ("14/2,5,20", None))
    again = with_values(table, typed, difficulty="easy")
    assert (again.faces, again.state) == ([["14"], []], "waiting")
    assert with_values(table, software, difficulty="easy").pools[1] == software.pools[1][:1]
    assert len(with_values(table, software, difficulty="medium").pools[1]) == 2


def test_an_old_roll_that_is_opened_again_has_its_full_time(tmp_path):
    now = [0.0]
    table = make_table(tmp_path, lambda: now[0])
    roll = table.ask(Ask(SKILL, faces="1,2"))
    now[0] = 7200
    with_values(table, roll, aptitude="superior")
    table.tick()
    assert table.roll(roll.id).prompt.startswith("Throw 1 more d10")


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"dificulty": "easy"}, "difficulty"),
        ({"difficulty": "eesy"}, "easy"),
        ({"level": "5 vs skill level=1"}, "one value"),
        ({"level": "5", "side": 1}, "no side"),
    ],
)
def test_a_bad_correction_is_named_and_changes_nothing(table, values, words):
    roll = table.ask(Ask(SKILL))
    with pytest.raises(FaceupError, match=words):
        with_values(table, roll, **values)
    assert table.roll(roll.id) == roll


def test_undo_reaches_only_the_last_open_roll(table):
    first, last = (table.ask(Ask(SKILL)) for _ in range(2))
    table.ask(Ask(SKILL, hidden=True, rights=GAME_MASTER))
    with pytest.raises(FaceupError, match="last"):
        table.undo(first.id)
    assert table.undo().id == last.id
    assert table.undoable() is None


def test_a_roll_can_be_restored_however_far_it_has_been_changed(table):
    roll = table.ask(Ask("synergy skill level=5 aptitude=superior", faces="9,7,2"))
    with_values(table, roll, aptitude="strong")
    with_values(table, roll, aptitude="superior")
    assert table.answer(roll.id, "cancel").undoes_to == roll.revision


@pytest.mark.parametrize(
    ("example", "check", "values", "after"),
    [
        (REEF, f"{GUNS} equipment=scope modifier=2", {"modifier": "-3"}, "modifier -3"),
        (REEF, f"{GUNS} difficulty=easy", {"difficulty": "average"}, ""),
        (REEF, f"{GUNS} +1[high ground]", {"difficulty": "easy"}, "easy, high ground +1"),
        (SHIP, "skill attribute=vision difficulty=hard boost=1", {"boost": "0"}, "hard"),
        (SHIP, "attack weapon=pulse-wave targets=drone vulnerable=all", {"vulnerable": "no"}, ""),
    ],
    ids=range(5),
)
def test_a_title_loses_what_is_no_longer_true(table, example, check, values, after):
    table.campaigns.save("ours", example)
    table.campaigns.use("ours")
    roll = table.ask(Ask(f"campaign {check}", "Mara"))
    assert with_values(table, roll, **values).call.title.partition(", ")[2] == after


def test_a_change_to_the_secret_side_changes_nothing_for_the_table(table):
    secret = Ask(f"{SKILL} vs skill level=9", hidden="opponent", rights=GAME_MASTER)
    roll, last = table.ask(secret), table.ask(Ask(SKILL))
    before = table.view(roll.id)
    assert table.view(with_values(table, roll, 1, level="3").id) == before
    assert table.latest.roll == last
    assert corrections.CORRECTED in table.view(with_values(table, roll, level="3").id)["notes"]


@pytest.mark.parametrize(
    ("check", "faces", "values", "kept"),
    [
        ("genesys ability=1 difficulty=1", "s/f", {"proficiency": "1"}, [[], ["s"], ["f"]]),
        ("genesys ability=1 difficulty=1", "s/t", {"challenge": "1"}, [["s"], [], ["t"]]),
        ("genesys ability=1 boost=1 setback=1", "s/aa/f", {"ability": "0"}, [["aa"], ["f"]]),
        ("vampire pool=2 hunger=2", "10,1", {"pool": "3"}, [[], ["messy", "bestial"]]),
        ("vampire pool=2", "10,10", {"hunger": "2"}, [[]]),
    ],
)
def test_dice_stay_with_their_kind_when_a_pool_comes_or_goes(table, check, faces, values, kept):
    assert with_values(table, table.ask(Ask(check, faces=faces)), **values).faces == kept


def test_the_dice_of_a_pool_that_was_forgotten_are_typed_by_themselves(table):
    roll = table.ask(Ask("genesys ability=1 difficulty=1", faces="s/f"))
    with_values(table, roll, proficiency="1")
    roll = table.type_faces(roll.id, "triumph")
    assert (roll.state, roll.faces) == ("resolved", [["triumph"], ["s"], ["f"]])
