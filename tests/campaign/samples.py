"""The shipped examples, as text to be changed and read."""

from pathlib import Path

from faceup.campaign.store import example_of, read

STORED = Path(__file__).parents[1] / "fixtures/stored/campaigns-1"
REEF, SHIP = (example_of(name)[1] for name in ("blue-planet", "spaceship-47"))


def opened(text):
    return read(text, "ours.toml")


def changed(text, old, new):
    assert old in text
    return text.replace(old, new, 1)
