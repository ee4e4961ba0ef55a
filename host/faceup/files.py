"""Text files: read however they were saved, and written whole or not at all."""

import math
import os
from contextlib import suppress
from pathlib import Path

from faceup.errors import StorageError

ENCODINGS = ["utf_8", "utf_16", "cp1252", "latin_1"]  # the last fits any bytes


def replace_text(path: Path, text: str | bytes, mode: int = 0o666) -> None:
    draft = path.with_name(f".{path.name}.new")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        descriptor = os.open(draft, os.O_WRONLY | os.O_CREAT | os.O_TRUNC, mode)
        with os.fdopen(descriptor, "wb") as file:
            file.write(text.encode() if isinstance(text, str) else text)
            file.flush()
            os.fsync(descriptor)
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise StorageError(f"Can't write {path}: {error.strerror}.") from error


def verbatim(data: bytes) -> str:
    """The characters that were typed, whatever the encoding and the line ends."""
    from charset_normalizer import from_bytes  # a roll that reads no file need not wait for it

    # It is given next to nothing to judge by, as it takes odd names for the wrong encoding.
    text = str(
        from_bytes(
            data,
            steps=1,
            chunk_size=1,
            threshold=math.inf,
            cp_isolation=ENCODINGS,
            preemptive_behaviour=False,
        ).best()
    )
    return "\n".join(text.splitlines())


def decoded(data: bytes) -> str:
    # Word processors curl quotes and harden spaces.
    return verbatim(data).translate(str.maketrans("“”\u2018\u2019\u00a0", "\"\"'' "))
