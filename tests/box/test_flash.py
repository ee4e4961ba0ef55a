"""`faceup flash`, through mpremote, against MicroPython's prompt on a pty."""

import os
import subprocess
import sys
import tty

import pytest
from mpremote.transport_serial import SerialTransport

from faceup.box import flashing
from faceup.box.flashing import completed
from faceup.box.ports import PICO, Port
from faceup.errors import FaceupError
from tests.box.tabletop import linked
from tests.support.daemon import faceup
from tests.support.pico import FIRMWARE, Pico

USUAL = (FIRMWARE / "config.py").read_text()


@pytest.fixture
def blank():
    with Pico(blank=True, screen="sh1106") as pico:
        yield pico


def test_a_new_board_becomes_a_box_that_rolls_and_loses_no_file(blank, top):
    (blank.flash / "main.py").write_text("print('a weather camera')")
    done = faceup("flash", "--box", blank.port, "--screen", "SH1106")
    assert (done.returncode, done.stderr) == (0, "")
    assert f"box {blank.unique_id} answers" in done.stdout
    assert "weather" in (blank.flash / "main.py.old").read_text()
    with linked(top, blank.port):
        blank.wait_for("Odds 50%")
        blank.press("roll")
        blank.wait_for("Roll again")


def test_a_new_copy_keeps_the_boxs_own_wiring_and_reports_a_mistake_in_it():
    with Pico() as pico:
        pico.interrupt()
        edited = USUAL.replace("ENCODER_A = 6", "ENCODER_A = 66  # mine").replace("BUZZER", "# ")
        (pico.flash / "config.py").write_text(edited)
        (pico.flash / "dicebox" / "obsolete.py").touch()
        (pico.flash / "dicebox" / "box.py").write_text("damaged")
        with pytest.raises(FaceupError, match=r"invalid pin.*--config"):
            flashing.flash(pico.port, None, None, print)
        assert (pico.flash / "config.py").read_text() == edited + "BUZZER = 14\n"
        copied, shipped = (
            {path.name: path.read_bytes() for path in folder.glob("dicebox/*.py")}
            for folder in (pico.flash, FIRMWARE)
        )
        assert copied == shipped


def test_a_copy_that_does_not_read_back_is_not_put_in_place(blank, monkeypatch):
    write = SerialTransport.fs_writefile
    monkeypatch.setattr(
        SerialTransport, "fs_writefile", lambda board, name, data: write(board, name, data[:-1])
    )
    with pytest.raises(FaceupError, match="did not read back"):
        flashing.flash(blank.port, None, None, print)
    assert not list(blank.flash.rglob("*.py"))


def test_an_old_micropython_is_left_untouched(blank, monkeypatch):
    monkeypatch.setattr(flashing, "OLDEST", (9, 0))
    with pytest.raises(FaceupError, match=r"needs 9\.0.*BOOTSEL"):
        flashing.flash(blank.port, None, None, print)
    assert not list(blank.flash.iterdir())


def test_it_says_when_the_daemon_holds_the_port(top):
    with Pico() as pico, linked(top, pico.port):
        pico.wait_for("Odds 50%")
        with pytest.raises(FaceupError, match=r"in use.*faceup serve"):
            flashing.flash(pico.port, None, None, print)


def test_a_board_without_micropython_gets_instructions(monkeypatch):
    monkeypatch.setattr(flashing, "PROMPT_SECONDS", 0.1)
    ends = os.openpty()
    tty.setraw(ends[1])
    with pytest.raises(FaceupError, match=r"does not answer.*BOOTSEL"):
        flashing.flash(os.ttyname(ends[1]), None, None, print)
    for end in ends:
        os.close(end)


def test_it_picks_a_board_only_when_there_is_just_one():
    printer, one, two = Port("P", (0x1A86, 0x7523)), Port("A", PICO), Port("B", PICO)
    assert flashing.find_board("auto", lambda: [printer, one]) == "A"
    with pytest.raises(FaceupError, match="BOOTSEL"):
        flashing.find_board("auto", lambda: [printer])
    with pytest.raises(FaceupError, match="A and B"):
        flashing.find_board("auto", lambda: [one, two])


def test_a_config_with_a_mistake_is_refused():
    with pytest.raises(FaceupError, match="line 2"):
        completed("BUZZER = 14\nLED = {", USUAL, None)


def test_the_udev_rule_names_the_picos_id():
    rule = faceup("flash", "--udev-rule").stdout
    assert 'ATTRS{{idVendor}}=="{:04x}", ATTRS{{idProduct}}=="{:04x}"'.format(*PICO) in rule


def test_the_command_loads_its_libraries_only_when_it_runs():
    code = "import sys, faceup.cli.flash; sys.exit(bool({'mpremote', 'serial'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
