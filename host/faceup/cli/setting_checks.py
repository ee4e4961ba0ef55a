"""The parts' own checks of the stored settings that they will be given."""

from faceup.camera import sources
from faceup.outputs import OUTPUTS
from faceup.settings import Checks
from faceup.vision.area import ordered
from faceup.web.origins import origins_of

CHECKS: Checks = {
    "camera": sources.recall,
    "tray": ordered,
    **OUTPUTS,
    "origins": origins_of,
}
