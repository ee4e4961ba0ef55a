"""The demo teaches itself a game's die from rendered pictures, the first time that it is needed."""

from collections.abc import Mapping, Sequence

import numpy as np

from faceup.dice.declared import Declared, is_game_die, is_numeral
from faceup.dice.faces import DieType
from faceup.dice.store import DiceStore
from faceup.simulator.dice import Placed
from faceup.simulator.game_dice import die_for
from faceup.simulator.stage import Stage
from faceup.vision.reading.reader import Reader
from faceup.vision.teaching.face_pictures import FacePicture, apart, flaw
from faceup.vision.teaching.lesson import USUAL_VIEWS, Lesson

PLACES = [(x, y) for x in (-75, -45, -15, 15, 45, 75) for y in (-32, 0, 32)]
NEAR = 0.5  # die widths between a die and what was seen of it


class DemoLessons:
    """Its pictures are of a tray of its own, so no throw in play is ever known to the reader."""

    def __init__(self, store: DiceStore, reader: Reader) -> None:
        self._store, self._reader = store, reader

    def untaught(self, dice: Sequence[DieType]) -> list[DieType]:
        known = self._store.names()
        return [d for d in dict.fromkeys(dice) if is_game_die(d.set) and d.set.name not in known]

    def saved(self, dice: Mapping[str, DieType]) -> list[DieType]:
        """Of these, by the names under which they were taught."""
        return [dice[name] for name in self._store.names() if name in dice]

    def teach(self, dice: Sequence[DieType]) -> None:
        stage = Stage(np.random.default_rng(0))
        for die in self.untaught(dice):
            lesson, plain = Lesson(self._store, die.set.name, Declared.of(die.set)), []
            symbols = [face for face in die.set.faces if not is_numeral(face, die.shape)]
            faces = (symbols or die.faces[:1]) * USUAL_VIEWS
            for start in range(0, len(faces), len(PLACES)):
                for face, picture in self._pictures(stage, die, faces[start:][: len(PLACES)]):
                    if symbols:
                        lesson.add(face, picture)
                    else:
                        plain.append(picture)
            lesson.save(plain)

    def _pictures(
        self, stage: Stage, die: DieType, faces: Sequence[str]
    ) -> list[tuple[str, FacePicture]]:
        made, places = die_for(die), stage.rng.permutation(PLACES)
        lying = [
            Placed.resting(made, die.faces.index(face), x, y, stage.rng.uniform(0, 360))
            for face, (x, y) in zip(faces, places, strict=False)
        ]
        return [
            (face, FacePicture.of(seen))
            for seen in self._reader.sight(stage.frame(lying))
            for face, placed in zip(faces, lying, strict=True)
            if apart(seen, *stage.lens.project(placed.position)) < NEAR
            and not flaw(seen, die.shape)
        ]
