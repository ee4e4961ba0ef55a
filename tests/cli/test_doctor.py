import json

import numpy as np

from faceup.simulator.sensor import Sensor
from faceup.simulator.stage import Stage
from tests.support.daemon import faceup, serve
from tests.support.phone import Phone
from tests.support.pico import Pico
from tests.support.tray import lying


def doctor(data, *words):
    done = faceup("doctor", "--data", data, *words, "--json")
    findings = json.loads(done.stdout)["findings"]
    return done.returncode, [f"{each['state']} {each['part']}: {each['text']}" for each in findings]


def has(findings, start, words):
    return any(each.startswith(start) and words in each for each in findings)


def test_a_working_table_is_reported_with_the_size_that_the_camera_really_gives(tmp_path):
    frame = Stage(np.random.default_rng(0), 960).frame([lying(3, (0, 0))])
    with Phone(frame) as phone, Pico() as pico:
        _, findings = doctor(tmp_path, "--camera", phone.address, "--box", pico.port)
    assert has(findings, "note camera", "goes on with 960 x 540")
    assert has(findings, "ok camera", "sharp")
    assert has(findings, "ok box", pico.port)
    assert has(findings, "ok models", "")
    assert has(findings, "ok data", "can be written")


def test_each_problem_comes_with_its_cure(tmp_path):
    (tmp_path / "journal.sqlite").write_bytes(b"damaged" * 200)
    (tmp_path / "dice").mkdir()
    (tmp_path / "dice/mine.toml").write_text('shape = "d7"')
    stage = Stage(np.random.default_rng(0), 640)
    stage.sensor = Sensor(exposure=0.03)
    with Phone(stage.frame()) as phone:
        status, findings = doctor(tmp_path, "--camera", phone.address, "--box", tmp_path / "tty")
    assert status == 1
    assert has(findings, "problem data", "move it away")
    assert has(findings, "problem dice", "mine.toml")
    assert has(findings, "problem camera", "Put a lamp")
    assert has(findings, "problem box", "data cable")


def test_a_running_daemon_is_not_disturbed(tmp_path):
    with serve(tmp_path):
        status, findings = doctor(tmp_path, "--box", "none")
    assert (status, has(findings, "note data", "is running")) == (0, True)
