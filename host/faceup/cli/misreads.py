"""Saves a roll's photos as recordings, so that a misreading can become a test."""

import io
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from PIL import Image

from faceup.dice.store import DiceStore
from faceup.errors import FaceupError
from faceup.table.records import Records
from faceup.table.roll import Roll
from faceup.vision import recordings
from faceup.vision.recordings import COCKED, FOREIGN, Row


def save_misread(journal: Records, data: Path, roll: Roll, faces: Sequence[str] | None) -> Path:
    """`faces` are what the roll's seen dice truly showed. Without them, nothing is confirmed."""
    seen = [(d.mark, d.face, at) for at, pool in enumerate(roll.pools) for d in pool if d.mark]
    dice, folder = roll.rules.dice_set, data / "recordings"
    if not seen:
        raise FaceupError("The camera saw none of this roll's dice.")
    allowed = (*dice.faces, COCKED, FOREIGN)
    if faces is not None and (len(faces) != len(seen) or not set(faces) <= set(allowed)):
        raise FaceupError(f"Give {len(seen)} of these: {', '.join(allowed)}.")
    by_photo = defaultdict(list)
    for at, (mark, face, pool) in enumerate(seen):
        name, face = dice.name, faces[at] if faces else face
        if roll.own_dice_of(pool):
            # A label says what the die shows, and a roll has what that is worth.
            own = DiceStore(data).own(name := roll.own_dice_of(pool))
            face = next((shown for shown in own.faces if own.worth(shown) == face), face)
        by_photo[mark.photo].append((mark, name, face))
    for photo, labels in by_photo.items():
        if (jpeg := journal.photo(photo)) is None:
            raise FaceupError("This roll's photo is no longer kept.")
        width, height = Image.open(io.BytesIO(jpeg)).size
        file, confirmed = f"roll-{roll.id}-{photo[:6]}.jpg", "yes" if faces else "no"
        rows = [
            Row(
                file,
                name,
                dice.shape,
                face,
                round(m.x * width),
                round(m.y * height),
                confirmed,
            )
            for m, name, face in labels
        ]
        recordings.save(folder, jpeg, rows)
    return folder
