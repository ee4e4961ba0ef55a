"""The camera that a command is to use: the one that is named, or else the one remembered."""

from faceup.camera import sources
from faceup.camera.sources import Source
from faceup.journal.settings import Settings
from faceup.vision.area import Corners


def chosen(settings: Settings, given: str | None) -> tuple[Settings, Source | None]:
    """The settings as they are if this choice is remembered, and the source."""
    if given is None:
        return settings, None if settings.camera == "none" else sources.recall(settings.camera)
    if given.strip().lower() == "none":
        return settings, None
    source = sources.choose(given.strip())
    if source.remembered not in (None, settings.camera):
        settings = settings.model_copy(update={"camera": source.remembered or "none", "tray": None})
    return settings, source


def tray_of(settings: Settings, source: Source | None) -> Corners | None:
    """A tray's corners hold only for the camera in whose picture they were marked."""
    return settings.tray if source and source.remembered == settings.camera else None
