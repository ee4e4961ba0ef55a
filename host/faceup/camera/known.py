"""The cameras that have been used: each keeps its corners, and a stream its address."""

from faceup.camera import sources
from faceup.camera.certificates import Certificates
from faceup.camera.feed import Source
from faceup.camera.framing import Framing
from faceup.settings import CameraSettings, Settings, SettingsFile
from faceup.vision.area import ordered


def chosen(settings: Settings, given: str | None, certificates: Certificates) -> Source | None:
    """The camera that is named, or else the one that is remembered."""
    if (settings.camera if given is None else given).strip().lower() == "none":
        return None
    if given is None:
        return sources.recall(settings.camera, certificates)
    return sources.choose(given.strip(), certificates)


def framing_of(settings: Settings, source: Source) -> Framing:
    kept = settings.cameras.get(source.remembered or "", {})
    tray, size = kept.get("tray"), kept.get("tray_picture")
    return Framing(
        ordered(tray) if tray else None,
        (size[0], size[1]) if size else None,
        kept.get("mirrored", False),
    )


class KnownCameras:
    def __init__(self, settings: SettingsFile, certificates: Certificates) -> None:
        self._settings, self.certificates = settings, certificates

    def streams(self) -> dict[str, str]:
        """Their addresses, which may hold passwords, by names that don't."""
        found: dict[str, str] = {}
        for address in (each for each in self._settings.now.cameras if "://" in each):
            name = first = sources.recall(address).name
            twins = 1
            while name in found:
                twins += 1
                name = f"{first} #{twins}"
            found[name] = address
        return found

    def named(self, name: str) -> Source:
        return sources.choose(self.streams().get(name, name), self.certificates, files=False)

    def framing(self, source: Source) -> Framing:
        return framing_of(self._settings.now, source)

    def remember(self, source: Source, framing: Framing) -> None:
        """As the camera that is in use. A video is not remembered."""
        if not (name := source.remembered):
            return
        kept = CameraSettings(
            tray=[list(corner) for corner in framing.corners] if framing.corners else None,
            tray_picture=list(framing.size) if framing.size else None,
            mirrored=framing.mirrored,
        )
        self._settings.change(camera=name, cameras=self._settings.now.cameras | {name: kept})

    def use_none(self) -> None:
        self._settings.change(camera="none")

    def forget(self, address: str) -> None:
        now = self._settings.now
        self._settings.keep(
            camera="none" if now.camera == address else now.camera,
            cameras={name: kept for name, kept in now.cameras.items() if name != address},
        )
