"""`faceup campaign`: start, choose, check and look at campaigns. A running daemon follows."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from faceup.api import OwnFiles
from faceup.campaign.names import NONE, folded
from faceup.campaign.plain import NONE_IN_USE
from faceup.campaign.store import CampaignStore, example_of
from faceup.cli.output import AsJson, Data, say
from faceup.cli.roll_options import own_files
from faceup.errors import FaceupError

if TYPE_CHECKING:
    from faceup.campaign.campaign import Campaign

app = typer.Typer(rich_markup_mode=None)


@app.callback(invoke_without_command=True)
def campaign(context: typer.Context, data: Data = None, json: AsJson = False) -> None:
    """Start, choose and check campaigns, which let you roll by name."""
    # Options that come before the command hold for it too.
    context.default_map = {name: {"data": data, "json": json} for name in COMMANDS}
    if context.invoked_subcommand is None:
        listed(data, json)


def listed(data: Data = None, json: AsJson = False) -> None:
    """List your campaigns."""
    campaigns = OwnFiles(data).campaigns
    state = campaigns.describe()
    lines = [f"{name}  (in use)" if name == state["in_use"] else name for name in state["names"]]
    lines.append(f"Campaigns are kept in {campaigns.folder.path}")
    if not state["names"]:
        lines.append("There are none yet. Start from an example:")
        lines += [
            f"  faceup campaign start {example}" for example in state["examples"] + state["blanks"]
        ]
    say(json, state, "\n".join([*lines, *campaigns.troubles()]))


def start(
    example: Annotated[
        str, typer.Argument(help="An example, or a game. 'campaign list' names them.")
    ],
    name: Annotated[str | None, typer.Argument(help="What to call your copy.")] = None,
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Make a campaign from an example, and use it."""
    campaigns = OwnFiles(data).campaigns
    stem, text = example_of(example, campaigns.data)
    campaigns.save(name or stem, text, stamp="")
    use(name or stem, data, json)


def use(
    name: Annotated[str, typer.Argument(help="One of your campaigns, or none.")],
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Choose the campaign to play."""
    campaigns = OwnFiles(data).campaigns
    campaigns.use(None if folded(name) == NONE else name)
    path = campaigns.folder.chosen()
    text = f"{path.stem} is in use. To change it, edit {path}" if path else "No campaign is in use."
    say(json, campaigns.describe(), text)


def check(
    file: Annotated[
        str | None, typer.Argument(help="A file or a campaign; otherwise the one in use.")
    ] = None,
    data: Data = None,
    json: AsJson = False,
) -> None:
    """Look for mistakes in a campaign, and show what it holds."""
    campaigns = OwnFiles(data).campaigns
    if not (path := _file(campaigns, file) if file else campaigns.folder.chosen()):
        raise FaceupError(NONE_IN_USE)
    found = campaigns.vetted(path)
    game, sections = found.game, found.rules.summary() | {"saved": _saved_lines(found)}
    secret = [person.name for person in found.rules.characters if not person.player]
    for name in secret:
        sections["characters"][name] = f"(the game master's) {sections['characters'][name]}"
    lines = [f"{found.title}, for {game.title}"]
    lines += [f"{name}={value}" for name, value in found.settings.items()]
    for sort, things in sections.items():
        lines += [f"\n{sort.capitalize()}", *_indented(things)] if things else []
    answer = {"title": found.title, "game": game.name, **found.settings, **sections}
    say(json, answer, "\n".join([*lines, f"\nNo mistakes were found in {path.name}."]))


def saved(data: Data = None, json: AsJson = False) -> None:
    """List the saved checks of the campaign in use."""
    from faceup.campaign.campaign import Campaign

    with own_files(data) as files:
        if not isinstance(found := files.campaigns.now(), Campaign):
            raise FaceupError(NONE_IN_USE)
    lines = _indented(_saved_lines(found), "") or ["This campaign has no saved checks."]
    say(json, {"saved": [each.model_dump() for each in found.saved]}, "\n".join(lines))


COMMANDS: dict[str, Callable[..., None]] = {
    "list": listed,
    "start": start,
    "use": use,
    "check": check,
    "saved": saved,
}
for word, command in COMMANDS.items():
    app.command(word)(command)


def _file(campaigns: CampaignStore, given: str) -> Path:
    path = Path(given)
    meant_as_file = path.name != given or path.suffix.lower() == ".toml"
    return path if meant_as_file else campaigns.folder.find(given)


def _saved_lines(found: "Campaign") -> dict[str, str]:
    hidden = {False: "", True: " (hidden)", "opponent": " (opponent hidden)"}
    return {
        each.name: f"{each.check}{each.who and f', for {each.who}'}{hidden[each.hidden]}"
        for each in found.saved
    }


def _indented(things: dict[str, str], margin: str = "  ") -> list[str]:
    return [f"{margin}{name}: {line}" for name, line in things.items()]
