"""A real table and journal post to a stand-in for Discord."""

from contextlib import ExitStack, closing, contextmanager

import httpx
import pytest

from benchmarks import discord_posts
from faceup.engine.faces import parse_faces
from faceup.errors import FaceupError
from faceup.outputs import discord as webhook
from faceup.outputs import outbox
from faceup.outputs.discord import REPEATED
from faceup.settings import SettingsFile
from faceup.table import corrections
from faceup.table.ask import Ask
from faceup.table.rights import GAME_MASTER
from tests.support.daemon import eventually, faceup, serve
from tests.support.discord import TOKEN, Discord
from tests.support.table import make_table


class Game:
    def __init__(self, table, folder, discord, given):
        self.table, self.discord = table, discord
        self.outbox = outbox.Outbox(
            "discord", webhook.Discord, table, SettingsFile(folder / "settings.json"), given
        )

    def ask(self, check, **fields):
        return self.table.ask(Ask(check, rights=GAME_MASTER, **fields)).id

    def correct(self, number, faces):
        self.table.correct(number, lambda roll: corrections.with_faces(roll, parse_faces(faces)))

    def void(self, number):
        self.table.correct(number, lambda roll: corrections.voided(roll, "Undone."))

    def shown(self):
        """The channel, once it has caught up: posts keep their order."""
        mark = f"Mark {self.table.journal.next_id()} "
        self.ask("d6", who=mark)
        eventually(lambda: any(text.startswith(mark) for text in self.discord.shown()))
        return [text for text in self.discord.shown() if not text.startswith("Mark")]


@pytest.fixture
def discord(monkeypatch):
    monkeypatch.setattr(outbox, "FIRST_RETRY", 0.01)
    monkeypatch.setattr(outbox, "SLOWEST_RETRY", 0.05)
    with Discord() as discord:
        yield discord
    assert not discord.offences


@contextmanager
def playing(folder, discord, table=None, given=None):
    game = Game(table or make_table(folder), folder, discord, given)
    with closing(game.table.journal):
        game.outbox.start()
        yield game
        game.outbox.stop()


@pytest.fixture
def game(tmp_path, discord):
    with playing(tmp_path, discord) as game:
        game.outbox.connect(discord.address)
        yield game


def test_symbols_are_posted_in_words(game):
    game.ask("genesys check ability=2 difficulty=1", faces="sa,ss/tt")
    game.ask("fate action opposition=0", faces="+,-,0,+")
    genesys, fate = game.shown()
    assert "Success with 3 successes, 1 threat" in genesys
    assert "Faces: success and advantage, 2 successes / 2 threats" in genesys
    assert "\n+, −, blank, +" in fate


def test_a_roll_is_posted_once_and_each_change_edits_it(game):
    number = game.ask("2d20kh1+5 vs 15 # the mast", who="Mara", source="typed")
    assert game.shown() == []
    game.table.type_faces(number, "3,17")
    assert game.shown() == [
        "Mara · “the mast” 2d20kh1+5 vs 15\nSuccess with 22\n"
        "2d20kh1 (3 dropped, 17) + 5 = 22, needing 15 or more. Success.\nFaces: 3, 17\nTyped faces"
    ]
    game.correct(number, "3,7")
    (text,) = game.shown()
    assert "Failure with 12" in text and "Faces corrected from 3,17 to 3,7." in text
    game.void(number)
    assert game.shown() == ["Mara · “the mast” 2d20kh1+5 vs 15\nVoid\nUndone.\nTyped faces"]


def test_a_correction_that_needs_more_dice_takes_the_outcome_back(game):
    game.correct(game.ask("d6!", faces="2"), "6")
    assert "\nNot settled yet\n" in game.shown()[0]


def test_what_is_hidden_is_posted_when_revealed_and_not_before(game, discord):
    secret = game.ask("d20 # ambush", who="Lurker", hidden=True)
    half = game.ask("synergy skill level=5 vs skill level=9", hidden="opponent", faces="2/1")
    (text,) = game.shown()
    assert "secret dice" in text and "Faces: 2\n" in text and "9" not in text
    game.correct(half, "2/10")
    assert game.shown() == [text] and ("PATCH", 200) not in discord.calls
    for number in (secret, half):
        game.table.correct(number, corrections.revealed)
    first, second = game.shown()
    assert "Faces: 2 / 10\n" in first and second.startswith("Lurker · “ambush”")


@pytest.mark.parametrize(
    "name", ["@everyone", "<@1> <#2>", "**a** _b_ ||c|| `d` ~~e~~", "[x](https://y.example)", "a\\"]
)
def test_names_stay_text(game, discord, name):
    game.ask("d6", who=name)
    assert game.shown()[0].startswith(f"{name} · ")
    assert "s://" not in str(discord.messages)


def test_the_longest_roll_fits(game):
    game.ask("190d1000" + "".join(f"+1[{'_' * 70}{n}]" for n in range(9)), who="*🎲" * 40)
    assert len(game.shown()) == 1


def test_only_what_happens_while_a_webhook_is_set_is_posted(tmp_path, discord):
    with playing(tmp_path, discord) as game:
        old, secret = game.ask("d4", faces="1"), game.ask("d8", hidden=True)
        game.outbox.connect(discord.address)
        game.correct(old, "2")
        game.table.correct(secret, corrections.revealed)
        game.shown()
        game.outbox.connect(None)
        game.ask("d10")
    with playing(tmp_path, discord) as game:
        game.outbox.connect(discord.address)
        game.ask("d12")
        assert [text.split()[0] for text in game.shown()] == ["1d8", "1d12"]


def test_posts_keep_their_order_through_an_outage_and_a_restart(tmp_path, discord):
    discord.fault = lambda: 403
    with playing(tmp_path, discord) as game:
        game.outbox.connect(discord.address)
        late, early = game.ask("d4", source="typed"), game.ask("d8", faces="1")
        game.table.type_faces(late, "3")
        game.correct(early, "5")
        eventually(lambda: "Rolls are kept" in game.outbox.trouble)
    discord.fault = lambda: None
    with playing(tmp_path, discord) as game:
        assert [text.split("\n")[2] for text in game.shown()] == ["1d8 (5) = 5.", "1d4 (3) = 3."]
        assert game.outbox.trouble == "" and REPEATED not in str(game.shown())


def test_a_proxy_that_cant_be_used_is_named_and_loses_nothing(tmp_path, discord, monkeypatch):
    monkeypatch.setattr(webhook.Discord, "proxied", True)
    monkeypatch.setenv("no_proxy", "")
    monkeypatch.setenv("all_proxy", discord.address.replace("http", "odd"))
    monkeypatch.setenv("http_proxy", "")
    with playing(tmp_path, discord, given=discord.address) as game:
        game.ask("d6")
        eventually(lambda: "proxy" in game.outbox.trouble)
        monkeypatch.setenv("no_proxy", "*")
        assert len(game.shown()) == 1


def test_the_rate_limit_is_kept_from_the_headers_and_from_a_429(tmp_path):
    with Discord(rate=(2, 0.3)) as discord, playing(tmp_path, discord) as game:
        faults = iter([429])
        discord.fault = lambda: next(faults, None)
        game.outbox.connect(discord.address)
        for _ in range(5):
            game.ask("d6")
        assert len(game.shown()) == 5
    assert ([status for _, status in discord.calls], discord.offences) == ([429] + [200] * 6, [])


@pytest.mark.parametrize(("fault", "copies"), [("lose", 2), ("drop", 1), (500, 1)])
def test_an_unanswered_post_is_sent_again_and_says_so(tmp_path, discord, fault, copies):
    faults = iter([fault])
    discord.fault = lambda: next(faults, None)
    with playing(tmp_path, discord) as game:
        game.outbox.connect(discord.address)
        number = game.ask("d6", faces="2")
        game.shown()
        game.correct(number, "5")
        *others, last = game.shown()
    assert len(others) + 1 == copies and REPEATED in last and "Faces: 5" in last


def test_an_answer_is_not_awaited_for_ever(tmp_path, discord, monkeypatch):
    faults = iter([600.0])
    discord.fault = lambda: next(faults, 500)
    with monkeypatch.context() as patch, playing(tmp_path, discord, given=discord.address) as game:
        patch.setattr(webhook, "TIMEOUT", httpx.Timeout(None, read=0.2))
        game.ask("d6", faces="2")
        eventually(lambda: ("POST", 500) in discord.calls)
    discord.forgive()
    discord.fault = lambda: None
    with playing(tmp_path, discord, given=discord.address) as game:
        assert [REPEATED in text for text in game.shown()] == [False, True]


def test_a_deleted_webhook_is_never_called_again(tmp_path, discord):
    discord.exists = False
    for _ in range(2):
        with playing(tmp_path, discord) as game:
            game.outbox.connect(discord.address)
            game.ask("d6")
            eventually(lambda: "deleted" in game.outbox.trouble)
            with pytest.raises(FaceupError, match="deleted"):
                game.outbox.test()
    assert [status for _, status in discord.calls] == [404]


@pytest.mark.parametrize("between", ["nothing", "a restart", "no webhook"])
@pytest.mark.parametrize(
    ("right", "wrong"),
    [(TOKEN, TOKEN[:-1]), ("/47/", "/4/"), ("?thread_id=9", ""), ("id=9", "id=8")],
)
def test_rolls_made_under_a_mistyped_webhook_are_posted_once_it_is_put_right(
    tmp_path, right, wrong, between
):
    with Discord(thread="9") as discord, ExitStack() as stack:
        address = f"{discord.address}?thread_id=9"
        game = stack.enter_context(playing(tmp_path, discord))
        game.ask("d20")
        game.outbox.connect(address.replace(right, wrong))
        game.ask("d4")
        eventually(lambda: "Rolls are kept" in game.outbox.trouble)
        game.ask("d6")
        if between == "no webhook":
            game.outbox.connect(None)
            game.ask("d20")
        if between != "nothing":
            stack.close()
            given = address if between == "a restart" else None
            game = stack.enter_context(playing(tmp_path, discord, given=given))
        game.outbox.connect(address)
        game.ask("d8")
        assert [text.split()[0] for text in game.shown()] == ["1d4", "1d6", "1d8"]
    assert not discord.offences


@pytest.mark.parametrize("fault", [403, 404])
def test_a_mistyped_host_is_put_right_and_its_rolls_follow(tmp_path, discord, fault):
    with Discord() as elsewhere, playing(tmp_path, discord) as game:
        elsewhere.fault = lambda: fault
        game.outbox.connect(elsewhere.address)
        game.ask("d4")
        eventually(lambda: game.outbox.trouble)
        game.outbox.connect(discord.address)
        game.outbox.test()
        assert sorted(text.split()[0] for text in game.shown()) == ["1d4", "faceup"]
        assert game.outbox.trouble == ""


def test_another_webhook_starts_afresh_and_the_last_is_left_alone(game, discord):
    old = game.ask("d4", faces="1")
    before = game.shown()
    with Discord(thread="9") as game.discord:
        game.outbox.connect(f"{game.discord.address}?thread_id=9")
        game.void(old)
        game.ask("d8")
        assert [text.split()[0] for text in game.shown()] == ["1d8"]
    assert discord.shown()[:-1] == before


def test_a_message_that_someone_deleted_stays_so(game, discord):
    number = game.ask("d6", faces="1")
    game.shown()
    discord.messages.clear()
    for face in "23":
        game.correct(number, face)
        assert game.shown() == []
    assert discord.calls.count(("PATCH", 404)) == 1


def test_a_forum_needs_its_thread_for_posts_and_edits(tmp_path):
    with Discord(thread="9") as discord, playing(tmp_path, discord) as game:
        game.outbox.connect(discord.address)
        number = game.ask("d4")
        eventually(lambda: "thread_id" in game.outbox.trouble)
        game.outbox.connect(f"{discord.address}?thread_id=9")
        game.shown()
        game.void(number)
        assert "\nVoid\n" in game.shown()[0] and game.outbox.trouble == ""


def test_the_photo_goes_with_real_dice_unless_it_is_off_or_refused(tmp_path, discord, tray):
    def files():
        game.shown()
        return next(iter(discord.messages.values()))["files"]

    with playing(tmp_path, discord, tray.table) as game:
        game.outbox.connect(discord.address)
        tray.ask("d10")
        roll = tray.throw(7)
        tray.table.camera_changed("none")
        assert files() == {"tray.jpg": tray.table.journal.photo(roll.photo)}
        assert game.shown()[0].endswith("Faces: 7\nReal dice, seen by the camera")
        game.outbox.show_photos(False)
        game.correct(roll.id, "8")
        assert files() == {}
        game.outbox.show_photos(True)
        discord.largest_file = 10
        game.correct(roll.id, "9")
        assert files() == {} and "Faces: 9" in game.shown()[0]


@pytest.mark.parametrize(
    ("typed", "called"),
    [
        (" https://discord.com/api/webhooks/1/a-b\n", "https://discord.com/api/v10/webhooks/1/a-b"),
        (
            "<https://ptb.discordapp.com/api/v8/webhooks/1/a/?thread_id=2&wait=false>",
            "https://ptb.discordapp.com/api/v10/webhooks/1/a?thread_id=2",
        ),
    ],
)
def test_an_address_is_taken_as_it_is_pasted(typed, called):
    assert webhook.Discord(typed).address == called


@pytest.mark.parametrize(
    "typed",
    [
        *("", TOKEN, "https://discord.com/channels/1/2", "https://discord.com/api/webhooks/1"),
        *(f"{start}/api/webhooks/1/{TOKEN}" for start in ("http://discord.com", "https://a:b")),
        *(f"https://{host}/api/webhooks/1/{TOKEN}" for host in ("a..b", "a:99999", "\ud800")),
    ],
)
def test_any_other_text_is_refused_without_being_quoted(typed):
    with pytest.raises(FaceupError, match="webhook's address") as refusal:
        webhook.Discord(typed)
    assert TOKEN not in str(refusal.value)


def test_a_mistyped_option_stops_the_daemon(tmp_path):
    done = faceup("serve", "--data", tmp_path, "--port", 0, "--box", "none", "--discord", TOKEN)
    assert (done.returncode, "webhook" in done.stderr, TOKEN in done.stderr) == (2, True, False)


def test_a_kill_between_a_post_and_its_answer_leaves_a_copy_and_a_stop_does_not(tmp_path, discord):
    def daemon():
        return serve(tmp_path, "none", "none", "--discord", discord.address)

    discord.fault = lambda: 60.0
    with daemon() as first:
        first.ask("d6", who="Mara")
        eventually(discord.shown)
        first.ask("d8", who="Teo")  # play does not wait
        discord_posts.kill(first, discord, set())
    discord.fault = lambda: 1.0
    with daemon():
        eventually(lambda: len(discord.messages) == 3)
    discord.fault = lambda: None
    with playing(tmp_path, discord, given=discord.address) as game:
        copies = [(text.split()[0], REPEATED in text) for text in game.shown()]
    assert copies == [("Mara", False), ("Mara", True), ("Teo", False)]


def test_a_short_evening_of_faults_and_a_kill(tmp_path):
    found, counts = discord_posts.run(tmp_path, rolls=24, kills=1, seed=47)
    assert found.passed and found.open > 15 and found.hidden and counts["correct"], found
