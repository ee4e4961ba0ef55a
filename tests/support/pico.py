"""The unchanged firmware on real MicroPython, behind a pty. Only the pins and I2C are faked."""

import itertools
import os
import runpy
import shutil
import signal
import subprocess
import tempfile
import threading
import tty
from pathlib import Path

from faceup.box import flashing
from faceup.shipped import shipped
from tests.support import pico_menu
from tests.support.pico_fakes.panel import Panel, read_text

FIRMWARE = shipped("firmware")
WIRING = runpy.run_path(str(FIRMWARE / "config.py"))
HEAP = "192K"  # a Pico has about 220K, and its objects are half the size of these
PATIENCE = 30


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH. 'make test' installs it."
    return path


def _press(name, bounces=0):
    down, up = (f"{WIRING['BUTTONS'][name]} {level}" for level in (0, 1))
    chatter = [down, "skip 2", up, "skip 2"] * bounces
    return [*chatter, down, "wait 10", up, *chatter, "wait 32"]


def _click(way):
    first, second = [WIRING["ENCODER_A"], WIRING["ENCODER_B"]][:: 1 if way > 0 else -1]
    bounce = [f"{first} 0", f"{first} 1"]
    return [*bounce, f"{first} 0", f"{second} 0", f"{first} 1", f"{second} 1"]


class Pico:
    """`screen` is the chip that is fitted. A `blank` board has MicroPython and no firmware."""

    def __init__(self, unique_id="e66138528361a52f", screen="ssd1306", blank=False):
        self.unique_id = unique_id
        self.beats = []  # the LED's colours, each time that they are set
        self.screens = []  # each that it has shown, as pixels
        self.tones = []  # in hertz, with 0 for silence
        self._screen, self._blank = screen, blank
        self._changed = threading.Condition()
        self._board_end = None

    def __enter__(self):
        self._micropython = program("micropython")
        self.flash = Path(tempfile.mkdtemp(prefix="faceup-pico-"))
        if not self._blank:
            skipped = shutil.ignore_patterns("__pycache__")
            shutil.copytree(FIRMWARE, self.flash, ignore=skipped, dirs_exist_ok=True)
            usual = (FIRMWARE / "config.py").read_text()
            (self.flash / "config.py").write_text(flashing.completed(usual, usual, self._screen))
        self.plug_in()
        return self

    def __exit__(self, *_):
        self.unplug()
        shutil.rmtree(self.flash)

    def plug_in(self):
        # Our own hold on the far end keeps the pty alive while no host has it open.
        self._board_end, self._host_end = os.openpty()
        tty.setraw(self._host_end)
        self.port = os.ttyname(self._host_end)
        self._boot()

    def unplug(self):
        if self._board_end is not None:
            self._halt()
            os.close(self._board_end)
            os.close(self._host_end)
            self._board_end = None

    def restart(self):
        self._halt()
        self._boot()

    def interrupt(self):
        """What byte 3 does on a real board, and cannot do through a raw pty."""
        self._process.send_signal(signal.SIGINT)

    def press(self, name, bounces=0):
        """Press and release "roll", "back" or "push". The firmware has seen it on return."""
        self._order(*_press(name, bounces))

    def turn(self, steps):
        """Turn the encoder by so many clicks; clockwise is positive."""
        self._order(*_click(steps) * abs(steps))

    def click(self, steps):
        """Turn so slowly that it is no spin."""
        self.while_busy(*[1 if steps > 0 else -1] * abs(steps))

    def while_busy(self, *actions):
        """Buttons' names, and slow clicks as 1 or -1, all within one turn of the main loop."""
        each = (_press(it) if isinstance(it, str) else ["wait 50", *_click(it)] for it in actions)
        self._order(*itertools.chain(*each))

    def choose(self, check, who=None):
        """Dial a check in a game's own notation, such as "synergy skill level=6", from any screen.

        Fields that it leaves out go back to their starting values. Gives the screen's lines.
        """
        return self.dial(*[("Who", who)] * bool(who), *pico_menu.rows_for(check))

    def dial(self, *rows):
        """Set rows of the menu, each a (title, label), from the top down and from any screen."""
        busy = ("No host", "Host gone", "Connecting", "Asking...")
        self.wait_until(lambda: not any(word in " ".join(self.lines()) for word in busy))
        pico_menu.dial(self, rows)
        self.wait_until(lambda: self.lines()[0] != "Odds ...")
        return self.lines()

    def skip(self, seconds):
        self._order(f"skip {round(1000 * seconds)}")

    def heap(self):
        """The bytes that are in use, after a collection."""
        self._order(last="heap")
        return self._heap

    def plug_screen(self, plugged):
        self._order(f"screen {int(plugged)}")
        if not plugged:
            self.cut_screens_power()

    def cut_screens_power(self):
        """So briefly that no write fails."""
        with self._changed:
            self._panel = Panel(self._screen)
            self._latch()

    def babble(self, data):
        """Send bytes to the host as if the board had."""
        os.write(self._board_end, data)

    def hear(self, data):
        """Send bytes to the board as if the host had."""
        os.write(self._host_end, data)

    def pixels(self):
        return self._pixels

    def lines(self):
        return read_text(self._pixels)

    def wait_for(self, text):
        """Wait until the screen has this text, even across lines, and give all its lines."""
        with self._changed:
            self._changed.wait_for(lambda: text in " ".join(self.lines()) or self._dead, PATIENCE)
            lines = self.lines()
        assert text in " ".join(lines), f"{text!r} is not in {lines}{self._dead}"
        return lines

    def has_shown(self, text):
        """As `wait_for`, for a screen that may have gone by now. Looks at all of `screens`."""
        self.wait_until(lambda: any(text in " ".join(read_text(each)) for each in self.screens))

    def wait_until(self, condition):
        """Wait for something that the screen, the LED or the buzzer will do."""
        with self._changed:
            met = self._changed.wait_for(condition, PATIENCE)
        assert met, f"it never happened, and the screen has {self.lines()}{self._dead}"

    def _order(self, *orders, last="sync"):
        with self._changed:
            self._synced = False
        self._orders.write("\n".join([*orders, last, ""]).encode())
        with self._changed:
            self._changed.wait_for(lambda: self._synced or self._dead, PATIENCE)
            assert self._synced, f"the firmware does not read its pins{self._dead}"

    def _boot(self):
        self._panel, self._dead, self._halting = Panel(self._screen), "", False
        self._latch()
        self._watcher = threading.Thread(target=self._watch, args=(self._start(),), daemon=True)
        self._watcher.start()
        if not self._blank:
            self.wait_until(lambda: any(self._pixels))

    def _start(self):
        orders_in, orders_out = os.pipe()
        reports_in, reports_out = os.pipe()
        main = ["-i", "main.py"] if (self.flash / "main.py").exists() else []
        self._process = subprocess.Popen(
            [self._micropython, "-X", f"heapsize={HEAP}", *main],
            cwd=self.flash,
            stdin=self._board_end,
            stdout=self._board_end,
            stderr=self._board_end,
            pass_fds=(orders_in, reports_out),
            env={
                "MICROPYPATH": f"{Path(__file__).with_name('pico_fakes')}:.frozen",
                "PICO_ORDERS": str(orders_in),
                "PICO_REPORTS": str(reports_out),
                "PICO_ID": self.unique_id,
            },
        )
        os.close(orders_in)
        os.close(reports_out)
        self._orders = os.fdopen(orders_out, "wb", buffering=0)
        return reports_in

    def _halt(self):
        with self._changed:
            self._halting = True
            self._process.kill()
        self._watcher.join()

    def _watch(self, descriptor):
        while descriptor is not None:
            with os.fdopen(descriptor) as reports:
                for report in reports:
                    if report.endswith("\n"):
                        with self._changed:
                            self._note(*report.split())
                            self._changed.notify_all()
            with self._changed:
                # Ctrl-D at the prompt ends the unix port, where it restarts a board.
                restarted = self._process.wait() == 0 and not self._halting
                self._orders.close()
                descriptor = self._start() if restarted else None
                self._dead = "" if restarted else "; the firmware has stopped"
                self._changed.notify_all()

    def _note(self, kind, *words):
        if kind == "sync":
            self._synced = True
        elif kind == "i2c" and int(words[0]) == 0x3C:
            self._panel.write(bytes.fromhex(words[1]))
        elif kind == "frame":
            self._latch()
        elif kind == "reset":
            self._dead = "; the firmware has crashed"
        elif kind == "heap":
            self._heap = int(words[0])
        elif kind == "tone":
            self.tones.append(int(words[0]))
        elif kind == "out":
            self._led[int(words[0])] = words[1] == "1"
            if len(self._led) == len(WIRING["LED"]):
                self.beats.append({name for name, pin in WIRING["LED"].items() if self._led[pin]})
                self._led.clear()

    def _latch(self):
        self._pixels, self.contrast = self._panel.pixels(), self._panel.contrast
        self._led = {}
        if self._pixels not in self.screens[-1:]:
            self.screens.append(self._pixels)
