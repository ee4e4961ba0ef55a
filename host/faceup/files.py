"""Text files: read however they were saved, and written whole or not at all."""

import math
import os
from pathlib import Path

from faceup.errors import StorageError

ENCODINGS = ("utf_8", "utf_16", "cp1252")  # the first that fits


def replace_text(path: Path, text: str, mode: int = 0o666) -> None:
    draft = path.with_name(f".{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode)
        with os.fdopen(descriptor, "w", encoding="utf-8", newline="") as file:
            file.write(text)
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    except OSError as error:
        raise StorageError(f"Can't write {path}: {error.strerror}.") from error


def verbatim(data: bytes) -> str:
    """The characters that were typed, whatever the encoding and the line ends."""
    from charset_normalizer import from_bytes  # a roll that reads no file need not wait for it

    # Each is taken if it decodes at all, however odd the names in a campaign may look.
    found = from_bytes(data, cp_isolation=list(ENCODINGS), threshold=math.inf)
    matches = (each for name in ENCODINGS for each in found if name in each.could_be_from_charset)
    text = str(next(matches, data.decode("cp1252", "replace")))
    return "\n".join(text.splitlines())


def decoded(data: bytes) -> str:
    # Word processors curl quotes and harden spaces.
    return verbatim(data).translate(str.maketrans("“”\u2018\u2019\u00a0", "\"\"'' "))
