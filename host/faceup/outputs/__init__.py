"""Posts open rolls to other services. An output is one file here, and a line in `OUTPUTS`."""

from faceup.outputs.discord import Discord
from faceup.outputs.output import Output

# By the name of the setting that holds each one's address.
OUTPUTS: dict[str, type[Output]] = {"discord": Discord}
