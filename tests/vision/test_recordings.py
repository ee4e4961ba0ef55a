"""Recorded throws: making them, reading their labels, and replaying them."""

import subprocess

import pytest

from faceup.dice.standard import dice_sets
from faceup.errors import FaceupError
from faceup.vision import recordings
from faceup.vision.tracking.watch import Watch
from tests.support.daemon import FACEUP
from tests.support.phone import THROWS, Phone, frames_of
from training import sets
from training.marking import marked


def replayed(reader, throw):
    """The verdict on each die that a recording's video throws."""
    first, *frames = frames_of(throw.path.with_suffix(".mp4"))
    watch = Watch(reader, first, 0)
    frames = [first] * 25 + frames + frames[-1:] * 30
    rests = [watch.see(frame, at / recordings.RATE) for at, frame in enumerate(frames)]
    thrown = [die for rest in rests if rest for die in rest.thrown]
    return [
        mark.verdict
        for mark in marked(throw, [die.read(dice_sets()[throw.dice]) for die in thrown])
    ]


@pytest.mark.parametrize("throw", sets.trays(THROWS), ids=lambda throw: throw.path.stem)
def test_each_recorded_throw_replays_as_its_labels_say(reader, throw):
    assert replayed(reader, throw) == ["right"] * len(throw.labels)


def test_record_saves_a_throw_with_the_faces_that_were_typed(reader, tmp_path):
    frames = frames_of(THROWS / "synergy.mp4")
    with Phone(frames[0]) as phone:
        words = ["record", tmp_path, "--dice", "d10", "--camera", phone.address, "--count", "1"]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
        with subprocess.Popen([*FACEUP, *words, "--data", tmp_path], **pipes) as process:
            assert "Throw when" in process.stdout.readline()
            phone.play(frames[:1] * 20 + frames)
            said = process.communicate("0,7\n0,7,5\n", timeout=60)[0]
    assert "From left to right: 10, 7, 4" in said
    assert "Give 3 of these" in said
    (throw,) = sets.trays(tmp_path)
    assert replayed(reader, throw) == ["right", "right", "wrong"]


def test_labels_read_alike_after_a_spreadsheet_has_saved_them(tmp_path):
    clean = (THROWS / "labels.csv").read_text()
    saved = "My throws;;\n\n" + clean.replace(",", ";").replace("face", "Face ") + ";;;;;;\n"
    (tmp_path / "labels.csv").write_bytes(saved.replace("\n", "\r\n").encode("utf-8-sig"))
    assert recordings.rows(tmp_path) == recordings.rows(THROWS)


def test_damaged_labels_are_named_and_not_overwritten(tmp_path):
    (tmp_path / "labels.csv").write_text(
        damaged := "file,set,die,face,x,y\na.jpg,d10,d10,7,left,3\n"
    )
    with pytest.raises(FaceupError, match="left"):
        recordings.save(tmp_path, b"", [recordings.Row("b.jpg", "d10", "d10", "1", 0, 0)])
    assert (tmp_path / "labels.csv").read_text() == damaged


def test_a_column_that_someone_added_is_kept(tmp_path):
    labels = tmp_path / "labels.csv"
    labels.write_text('file,My Notes,set,die,face,x,y\na.jpg,"Dim,\nand far",d10,d10,7,1,3\n')
    recordings.save(tmp_path, b"", [recordings.Row("b.jpg", "d10", "d10", "1", 0, 0)])
    assert labels.read_text() == (
        "file,set,die,face,x,y,confirmed,My Notes\n"
        'a.jpg,d10,d10,7,1,3,yes,"Dim,\nand far"\n'
        "b.jpg,d10,d10,1,0,0,yes,\n"
    )


@pytest.mark.parametrize(
    ("cell", "pixels"),
    [
        *((cell, 1079) for cell in ("1,079", "1.079", "1 079", "1'079", "1,079.2", "1.079,2")),
        *((cell, 108) for cell in ("107,9", "107.9", "107.900", "108")),
    ],
)
def test_a_place_is_read_as_a_spreadsheet_wrote_it(tmp_path, cell, pixels):
    (tmp_path / "labels.csv").write_text(f'file,set,die,face,x,y\na.jpg,d10,d10,7,"{cell}",40\n')
    assert recordings.rows(tmp_path)[0].x == pixels
