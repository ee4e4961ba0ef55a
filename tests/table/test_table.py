"""A roll's life apart from the tray: sources, the queue, keys, and refusals."""

from collections import Counter

import pytest

from faceup.campaign.plain import Play
from faceup.errors import FaceupError, OutOfDateError
from faceup.fight.scene import Scene
from faceup.journal import database
from faceup.table.ask import Ask, Moment
from faceup.table.rights import GAME_MASTER
from faceup.table.storage import Search
from faceup.table.table import MOST_OPEN
from faceup.vision.teaching.own_dice_reader import OwnDiceReader
from tests.support.table import make_table

SKILL = "synergy skill level=5"


@pytest.fixture
def table(tmp_path):
    table = make_table(tmp_path)
    table.camera_changed("ok")
    return table


@pytest.mark.parametrize(("camera", "words"), [("none", "no camera"), ("lost", "camera is lost")])
def test_software_dice_stand_in_and_say_so(table, camera, words):
    table.camera_changed(camera)
    roll = table.ask(Ask(SKILL))
    assert (roll.state, roll.pools[0][0].source) == ("resolved", "rng")
    assert words in roll.notes[0]


def test_software_dice_show_every_face_of_their_own_die_and_no_other(tmp_path):
    seen = Counter()
    for _ in range(600):
        request = Ask("spaceship47 attack attribute=2 defence=1")
        (roll,) = request.rolls(1, Moment(0, Play(None), OwnDiceReader(tmp_path), Scene(), "none"))
        (special, attack), (defence,) = roll.faces
        seen.update([("special", special), ("attack", attack), ("defence", defence)])
    assert len(seen) == 36
    assert ("special", "*") in seen
    assert ("special", "24") not in seen


def test_software_and_typed_rolls_do_not_wait_behind_the_camera(table):
    waiting = table.ask(Ask(SKILL))
    assert table.ask(Ask(SKILL, source="rng")).state == "resolved"
    assert table.ask(Ask(SKILL, faces="3")).outcome.key == "success"
    assert table.queue.owner == waiting


def test_one_roll_at_a_time_owns_the_tray(table):
    first, second = (table.ask(Ask(SKILL, who=who)) for who in ("A", "B"))
    assert (first.prompt, second.prompt) == ("Throw 1 d10", "Waiting for the tray")
    table.answer(first.id, "skip")
    assert (table.queue.owner.call.who, table.queue.owner.prompt) == ("B", "Throw 1 d10")
    assert table.answer(second.id, "cancel").state == "void"
    assert table.queue.owner.call.who == "A"


def test_a_lost_camera_offers_software_dice_but_never_takes_over(table):
    roll = table.ask(Ask(SKILL))
    table.camera_changed("lost")
    assert "camera is lost" in table.roll(roll.id).prompt
    assert table.answer(roll.id, "software").pools[0][0].source == "rng"


def test_each_side_may_have_its_own_source(table):
    roll = table.ask(Ask(f"{SKILL} vs skill level=4", source="rng/camera"))
    assert (roll.pools[0][0].source, roll.prompt) == ("rng", "Throw 1 d10 for the second side")
    roll = table.type_faces(roll.id, f"{roll.faces[0][0]}/3")
    assert [pool[0].source for pool in roll.pools] == ["rng", "typed"]


def test_keys_and_waiting_rolls_outlast_a_restart_until_they_expire(tmp_path):
    now = [0.0]
    table = make_table(tmp_path, lambda: now[0])
    table.camera_changed("ok")
    done, waiting = table.ask(Ask(SKILL, source="rng", key="k")), table.ask(Ask(SKILL))
    table.journal.close()
    table = make_table(tmp_path, lambda: now[0])
    assert table.ask(Ask(SKILL, source="rng", key="k")) == done
    assert table.queue.owner == waiting
    now[0] = 30 * 60 + 1
    table.tick()
    assert table.roll(waiting.id).state == "void"


def test_a_roll_is_in_the_journal_before_anyone_hears_of_it(table):
    heard = []
    table.listen(lambda news: heard.append(table.journal.record(news.roll.id) == news))
    table.answer(table.ask(Ask(SKILL)).id, "software")
    assert heard == [True, True]


def test_a_roll_that_fits_neither_disk_nor_memory_is_not_announced(table, monkeypatch):
    heard = []
    table.listen(heard.append)
    table.journal._db._disk.execute("PRAGMA query_only = ON")
    monkeypatch.setattr(database, "MOST_UNSAVED", 1)
    roll = table.ask(Ask(SKILL))
    heard.clear()
    with pytest.raises(FaceupError, match=r"journal.*No more fit in memory"):
        table.answer(roll.id, "software")
    assert (heard, table.queue.owner) == ([], roll)


def test_an_answer_to_an_old_revision_is_refused(table):
    roll = table.ask(Ask(SKILL))
    table.camera_changed("lost")
    with pytest.raises(OutOfDateError):
        table.answer(roll.id, "cancel", roll.revision)


def test_the_queue_has_a_limit(table):
    for _ in range(MOST_OPEN):
        table.ask(Ask(SKILL))
    with pytest.raises(FaceupError, match="limit"):
        table.ask(Ask(SKILL))
    assert table.ask(Ask(SKILL, source="rng")).state == "resolved"


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (Ask("synergy skil level=5"), "skill"),
        (Ask(SKILL, faces="11"), "no face"),
        (Ask(SKILL, faces="1,2"), "needs 1 die"),
        (Ask(SKILL, faces=""), "face"),
        (Ask(SKILL, faces="1", source="rng"), "typed"),
        (Ask(SKILL, source="dice"), "camera, rng or typed"),
        (Ask(SKILL, source="rng/rng"), "opposed"),
        (Ask(SKILL, source="camera", hidden=True, rights=GAME_MASTER), "hidden"),
        (Ask(SKILL, who="x" * 81), "limit"),
        (Ask(SKILL, who="\ud800"), "character"),
    ],
)
def test_bad_input_is_named_and_changes_nothing(table, bad, words):
    with pytest.raises(FaceupError, match=words):
        table.ask(bad)
    assert table.journal.newest(Search(1, game_master=True)) == []


def test_typed_dice_are_offered_the_re_roll(table):
    roll = table.ask(Ask("spaceship47 defend attack=1 attribute=1 reroll=yes", source="typed"))
    assert "re-roll" in table.type_faces(roll.id, "14/9").prompt
    assert table.type_faces(roll.id, "20").outcome.key == "success"


def test_the_queue_keeps_its_order_through_a_restart(table, tmp_path):
    first, second = (table.ask(Ask(SKILL)) for _ in range(2))
    table.answer(first.id, "skip")
    table.journal.close()
    assert make_table(tmp_path).queue.owner.id == second.id
