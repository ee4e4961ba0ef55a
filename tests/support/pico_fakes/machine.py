"""Pins, PWM and I2C for MicroPython's unix port, worked by tests/support/pico.py through two pipes.

In:  "PIN LEVEL" sets a pin; "wait MS" holds up the main loop;
     "screen 0|1" unplugs or plugs the screen; "skip MS" moves the clock on;
     "sync" is echoed, and "heap" answered, once the screen is at rest.
Out: "i2c ADDRESS HEX" for each write, and "frame" when a turn of the main loop brings no more;
     "out PIN LEVEL"; "tone HERTZ"; "heap BYTES"; "reset".
"""

# ruff: noqa: PTH123, SIM115
import gc
import os
import select
import sys
import time

import micropython

_orders = open(int(os.getenv("PICO_ORDERS")), "rb")
_reports = open(int(os.getenv("PICO_REPORTS")), "wb")
_poll = select.poll()
_poll.register(_orders, select.POLLIN)


def _report(text):
    _reports.write(f"{text}\n".encode())


class _Bench:
    def __init__(self):
        self.pins = {}
        self.screen = True
        self.written = self.drawing = False
        self.awaited = ""

    def turned(self):
        time.turn()
        if self.drawing and not self.written:
            _report("frame")
        self.drawing, self.written = self.written, False
        if self.awaited and not self.drawing:
            if self.awaited == "heap":
                gc.collect()
                _report(f"heap {gc.mem_alloc()}")
            _report("sync")
            self.awaited = ""
        while not self.awaited and _poll.poll(0):
            self.obey(_orders.readline().decode().split())

    def obey(self, words):
        if not words:
            sys.exit()
        elif words[0] in ("sync", "heap"):
            self.awaited = words[0]
        elif words[0] == "skip":
            time.skip(int(words[1]))
        elif words[0] == "wait":
            # Half is slept. With no sleep at all, the host would seem silent.
            time.sleep_ms(int(words[1]) // 2)
            time.skip(int(words[1]))
        elif words[0] == "screen":
            self.screen = words[1] == "1"
        else:
            number, level = map(int, words)
            pin = self.pins[number]
            changed, pin.level = pin.level != level, level
            if changed and pin.handler:
                self.interrupt(pin)

    def interrupt(self, pin):
        micropython.heap_lock()  # as in a hard interrupt
        try:
            pin.handler(pin)
        finally:
            micropython.heap_unlock()


_bench = _Bench()


class Pin:
    IN, OUT, PULL_UP, IRQ_FALLING, IRQ_RISING = 0, 1, 1, 4, 8

    def __init__(self, number, mode=None, pull=None, value=None):
        if number not in range(30):
            raise ValueError("invalid pin")
        self.number, self.mode = number, mode
        self.level = int(pull == Pin.PULL_UP)
        self.handler = None
        _bench.pins[number] = self

    def value(self, level=None):
        if level is not None:
            _report(f"out {self.number} {int(level and self.mode == Pin.OUT)}")
        return self.level

    def irq(self, handler, trigger, hard=False):
        self.handler = handler


class PWM:
    def __init__(self, pin):
        self.hertz = self.sounding = 0

    def freq(self, hertz):
        if hertz < 8:
            raise ValueError("freq too small")
        self.hertz = hertz

    def duty_u16(self, duty):
        tone = self.hertz if duty else 0
        if tone or self.sounding:
            _report(f"tone {tone}")
        self.sounding = tone


class I2C:
    def __init__(self, bus, *, sda, scl, freq):
        pass

    def writeto(self, address, data):
        if not _bench.screen:
            raise OSError(5)
        _bench.written = True
        _report(f"i2c {address} {bytes(data).hex()}")

    def writevto(self, address, buffers):
        self.writeto(address, b"".join(bytes(buffer) for buffer in buffers))


def disable_irq():
    """The main loop calls this once in each turn."""
    _bench.turned()


def enable_irq(state):
    pass


def unique_id():
    return bytes.fromhex(os.getenv("PICO_ID"))


def reset():
    _report("reset")
    sys.exit(1)
