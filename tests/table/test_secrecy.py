"""A marker goes in every field of hidden rolls and a hidden foe, and reaches only the game master.

The fields are found from the types, so a new one is marked unless it is listed here as public.
"""

import random
from collections import abc
from contextlib import suppress
from dataclasses import fields, is_dataclass, replace
from types import UnionType
from typing import Literal, get_args, get_origin, get_type_hints

import pytest

from faceup.errors import FaceupError
from faceup.outputs.discord import Discord as Webhook
from faceup.outputs.outbox import Outbox
from faceup.settings import SettingsFile
from faceup.table import corrections, steps
from faceup.table.ask import Ask
from faceup.table.offers import offers
from faceup.table.rights import GAME_MASTER, TABLE, Rights
from tests.campaign.samples import REEF
from tests.support.daemon import eventually, serve
from tests.support.discord import Discord
from tests.support.table import add_condition, change_fighter, join, pass_turn

MARKER, NUMBER = "Zyxqua", 7_654_321
CAMPAIGN = f"""{REEF}
[[character]]
name = "{MARKER}"
player = false
attributes = {{ Dexterity = 41, Awareness = 41, Toughness = -41, Will = 41 }}
skills = {{ Longarms = 42 }}
equipment = {{ "{MARKER} cloak" = 2 }}
weapons = ["Rifle"]

[[saved]]
name = "{MARKER} looks"
who = "{MARKER}"
check = "campaign attribute attribute=awareness"
"""
OPPOSED = f"campaign attribute attribute=will vs attribute who={MARKER} attribute=awareness"
# What the table reads to decide who may know of a roll, and to find it and its dice again.
STRUCTURE = {"id", "time", "group", "follows", "chain", "campaign", "people", "check", "hidden"}
STRUCTURE |= {"who", "opponent", "thrower", "sources", "state", "pools", "revision", "undoes_to"}
STRUCTURE |= {"private"}
# What all may know of a roll against a hidden opponent, beside the first side's part of the rest.
OPEN_SIDE = {"simulated", "loose", "ignored", "taken", "photo", "prompt", "choices", "about"}
OPEN_SIDE |= {"notes"}
BY_SIDE = {"titles", "conditions"}


def marker(hint):
    """A value of this type with the marker wherever it can be."""
    origin, inner = get_origin(hint), [each for each in get_args(hint) if each is not ...]
    if is_dataclass(hint):
        return hint(**{name: marker(each) for name, each in get_type_hints(hint).items()})
    if origin is Literal:
        return inner[0]
    if origin is UnionType:
        return marker(inner[0])
    if origin in (dict, abc.Mapping):
        return {MARKER: marker(inner[1])}
    if origin is tuple:
        return tuple(map(marker, inner))
    return {int: NUMBER, float: NUMBER, bool: True}.get(hint, MARKER)


def marked(part, public):
    hints, changes = get_type_hints(type(part)), {}
    for name in (field.name for field in fields(part) if field.name not in public):
        value, new = getattr(part, name), marker(hints[name])
        if name in ("request", "call"):
            new = marked(value, public)
        changes[name] = (value[0], new[-1]) if name in BY_SIDE and "notes" in public else new
    return replace(part, **changes)


def mark(roll, number):
    new = marked(roll, STRUCTURE | (OPEN_SIDE if roll.hidden == "opponent" else set()))
    # These have to be of their kind for the roll to be shown at all, or to be the only one.
    request = replace(new.request, key=f"{MARKER}{number}", ranks_by=roll.request.ranks_by)
    ignored = tuple(replace(die, reason=None) for die in new.ignored)
    # A wound that the game master has recorded on a player is theirs to see.
    outcome = roll.outcome and replace(new.outcome, leaves=roll.outcome.leaves)
    new = replace(new, request=request, ignored=ignored, place=roll.place, outcome=outcome)
    if roll.hidden is True:
        mark = replace(new.about, die=f"{MARKER}{number}")
        new = replace(new, taken=(mark.die,), loose=(), about=mark)
    return new.called(check=replace(roll.check, label=MARKER))


def secrets(top, rng):
    """What the game master may do with a hidden foe. None of it says that it is to be hidden."""
    table, foe = top.table, rng.choice([MARKER, f"{MARKER} 2"])
    word, dice = foe.replace(" ", "-"), {"source": rng.choice([None, "rng", "typed"])}
    hidden = [roll for roll in top.rolls if roll.hidden]
    pending = [each for each in table.fight().scene.pending if each.hidden]

    def step():
        if pending:
            chosen = rng.choice(pending)
            steps.take(table, chosen.roll, chosen.index, GAME_MASTER, source="rng")

    def change(how):
        if hidden:
            table.correct(rng.choice(hidden).id, how)

    return [
        lambda: top.ask(f"{MARKER} looks +3[{MARKER}] # {MARKER}", foe, **dice),
        lambda: top.ask("campaign attack weapon=rifle target=mara", foe, **dice),
        lambda: top.ask(f"campaign attack weapon=pistol target={word} modifier=20", "Mara", **dice),
        lambda: top.ask(f"{OPPOSED} +3[{MARKER}] # {MARKER}", rng.choice(["Mara", "everyone"])),
        lambda: top.ask(OPPOSED, "Teo", faces="2,3/4,5"),
        lambda: top.ask(f"d20+{NUMBER % 1000}[{MARKER}]", f"{MARKER} guest", hidden=True),
        lambda: add_condition(table, foe, MARKER, -1),
        lambda: change_fighter(table, foe, initiative=rng.choice([777, -777]), damage=7777),
        lambda: steps.roll_initiative(table, "rng"),
        lambda: pass_turn(table, GAME_MASTER),
        lambda: table.stand(Ask(OPPOSED, "Mara", rights=GAME_MASTER), GAME_MASTER),
        lambda: top.throw(2, 9),
        lambda: change(lambda r: corrections.with_values(r, len(r.sources) - 1, {"modifier": "7"})),
        lambda: change(lambda roll: corrections.voided(roll, "Void.")),
        lambda: change(lambda roll: corrections.restored(roll, table.journal)),
        step,
        step,
    ]


def public_now(top):
    table, access = top.table, top.access
    throw = table.unasked
    found = [offers(table, throw, each) for each in (TABLE, Rights(player="Mara")) if throw]
    return [found, access.menu(), access.outlook(), access.showing(), access.undoable()]


@pytest.mark.parametrize("seed", [1, 2])
def test_no_marker_reaches_a_view_export_event_box_or_post(top, tmp_path, seed):
    rng, table, heard = random.Random(seed), top.table, []
    top.play(CAMPAIGN)
    top.with_camera()
    top.access.follow(heard.append)
    join(table, "everyone")
    join(table, MARKER, hidden=True)
    join(table, MARKER, hidden=True)
    with Discord() as discord:
        settings = SettingsFile(tmp_path / "settings.json")
        outbox = Outbox("discord", Webhook, table, settings, discord.address)
        outbox.start()
        for _ in range(120):
            with suppress(FaceupError):
                rng.choice(secrets(top, rng))()
            heard.append(public_now(top))
        resolved = [roll for roll in top.rolls if roll.hidden and roll.outcome]
        assert {roll.hidden for roll in resolved} == {True, "opponent"}
        for roll in resolved:
            table.correct(roll.id, lambda roll: mark(roll, roll.id))
            heard.append(public_now(top))
        top.ask("d6 # The end", source="rng")
        eventually(lambda: any("The end" in text for text in discord.shown()))
        outbox.stop()
        heard.append(discord.messages)
    ids = [roll.id for roll in top.rolls]
    top.close()

    paths = ["rolls?limit=999", "export.csv", "export.json", "people", "results", "fairness"]
    paths += ["status", "fight", "throws", "characters/Mara"]
    paths += [f"rolls/{n}{more}" for n in ids for more in ("", "/revisions")]
    with serve(tmp_path) as daemon:

        def everything(client):
            texts = [client.get(f"/api/{path}").text for path in paths]
            texts.append(client.get("/display/menu").text)
            for path in ("/api/events", "/display/state?secrets=true"):
                with client.stream("GET", path, headers={"Last-Event-ID": "0"}) as stream:
                    for line in stream.iter_lines():
                        texts.append(line)
                        if "The end" in line:
                            break
            return "\n".join(texts).casefold()

        assert everything(daemon.master).count(MARKER.casefold()) > 500
        texts = map(everything, (daemon.anyone, daemon.seat, daemon.player("Mara")))
        for text in (*texts, repr(heard).casefold()):
            for trace in (
                MARKER.casefold(),
                str(NUMBER),
                "score=41",
                'damage":7777',
                'initiative":777',
            ):
                assert trace not in text, text[text.index(trace) - 300 :][:400]
