"""The Pico's clock, which wraps. Here it does so soon after the start, and can be moved on.

A real board has its processor to itself. So this clock stands still within a turn of the main loop,
and leaves out the time for which a busy computer has kept the firmware waiting.
"""

from utime import sleep_ms  # noqa: F401
from utime import ticks_ms as _real_ms

_PERIOD = 1 << 30
_LONGEST_TURN_MS = 8
_now, _turned = [_PERIOD - 1500], [_real_ms()]


def ticks_ms():
    return _now[0]


def ticks_diff(later, earlier):
    return (later - earlier + _PERIOD // 2) % _PERIOD - _PERIOD // 2


def skip(ms):
    _now[0] = (_now[0] + ms) % _PERIOD


def turn():
    before, _turned[0] = _turned[0], _real_ms()
    skip(min(_turned[0] - before, _LONGEST_TURN_MS))
