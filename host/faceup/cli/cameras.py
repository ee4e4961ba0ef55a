"""The camera that a command is to use: the one that is named, or else the one remembered."""

from faceup.camera import sources
from faceup.camera.feed import Source
from faceup.camera.framing import Framing
from faceup.settings import Settings, SettingsFile
from faceup.vision.area import ordered


def chosen(settings: Settings, given: str | None) -> tuple[Source | None, Framing]:
    """What is remembered of a camera's picture holds for no other camera."""
    if (settings.camera if given is None else given).strip().lower() == "none":
        return None, Framing()
    source = sources.recall(settings.camera) if given is None else sources.choose(given.strip())
    if given is not None and source.remembered != settings.camera:
        return source, Framing()
    size = (settings.tray_picture[0], settings.tray_picture[1]) if settings.tray_picture else None
    corners = ordered(settings.tray) if settings.tray else None
    return source, Framing(corners, size, settings.mirrored, settings.sender)


def remember(settings: SettingsFile, camera: str, framing: Framing) -> None:
    settings.change(
        camera=camera,
        tray=framing.corners,
        tray_picture=framing.size,
        mirrored=framing.mirrored,
        sender=framing.sender,
    )
