"""Copies the firmware to a board, reads it back, and sees that it starts."""

import ast
import io
import re
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout, suppress
from pathlib import Path

from mpremote.transport import TransportError
from mpremote.transport_serial import SerialTransport

from faceup.box.ports import WRITE_SECONDS, Finder, ListPorts, open_port, system_ports
from faceup.box.session import BOX
from faceup.box.wire import VERSION, LineReader, frame
from faceup.errors import FaceupError
from faceup.shipped import shipped

OLDEST = (1, 24)  # MicroPython's first for the Pico 2; before 1.20, USB is never ready to write
PROMPT_SECONDS = 10
START_SECONDS = 20
INSTALL = (
    "Hold the board's BOOTSEL button while you plug it in. It appears as a drive, RPI-RP2 or "
    "RP2350. Copy the .uf2 file for your board from micropython.org/download on to that, and run "
    "faceup flash again."
)

Say = Callable[[str], None]


def find_board(wanted: str, list_ports: ListPorts = system_ports) -> str:
    devices = [port.device for port in Finder(wanted, list_ports).candidates()]
    if not devices:
        raise FaceupError(
            "No Pico with MicroPython is plugged in. Use a data cable: some only charge. "
            f"A new board has no MicroPython yet. {INSTALL}"
        )
    if len(devices) > 1:
        raise FaceupError(f"There are Picos on {' and '.join(devices)}. Name one with --box.")
    return devices[0]


def flash(device: str, screen: str | None, config: str | None, say: Say) -> None:
    """`config` is the text of a config.py to use in place of the board's own."""
    with _prompt(device) as board:
        version = tuple(board.eval("sys.implementation.version[:2]"))
        if version < OLDEST:
            have, need = (".".join(map(str, each)) for each in (version, OLDEST))
            raise FaceupError(f"The board has MicroPython {have}, and needs {need}. {INSTALL}")
        files = _files(_config(board, screen, config, say))
        if not board.fs_isdir("dicebox"):
            board.fs_mkdir("dicebox")
        for entry in board.fs_listdir("dicebox"):
            if f"dicebox/{entry.name}" not in files and entry.name.endswith((".py", ".mpy")):
                board.fs_rmfile(f"dicebox/{entry.name}")
        _set_aside(board, "main.py", b"dicebox", say)
        for number, (name, content) in enumerate(files.items(), start=1):
            say(f"[{number}/{len(files)}] {name}")
            _copy(board, name, content)
        say(f"The copy is verified, and box {_start(board)} answers. Now run faceup serve.")


@contextmanager
def _prompt(device: str) -> Iterator[SerialTransport]:
    open_port(device, 0).close()  # mpremote would not say why a port fails to open
    board = None
    try:
        board = SerialTransport(device)
        board.serial.timeout, board.serial.write_timeout = 1, WRITE_SECONDS
        try:
            with redirect_stdout(io.StringIO()):
                board.enter_raw_repl(soft_reset=False, timeout_overall=PROMPT_SECONDS)
        except TransportError as error:
            message = f"MicroPython does not answer on {device}. Plug the board in again."
            raise FaceupError(f"{message} If it has no MicroPython yet: {INSTALL}") from error
        board.exec("import os, sys")
        yield board
    except (TransportError, OSError) as error:
        cause = str(error).strip().rpartition("\n")[2]
        raise FaceupError(
            f"The copy to {device} broke off ({cause}). Check the cable, and flash it again."
        ) from error
    finally:
        if board:
            with suppress(OSError):
                board.serial.close()


def _config(board: SerialTransport, screen: str | None, config: str | None, say: Say) -> str:
    usual = (shipped("firmware") / "config.py").read_text(encoding="utf-8")
    _set_aside(board, "config.py", b"ENCODER_A", say)
    if config is None and board.fs_exists("config.py"):
        config = bytes(board.fs_readfile("config.py")).decode(errors="replace")
        if config != usual:
            say("Keeping the box's own config.py. --config FILE replaces it.")
    return completed(usual if config is None else config, usual, screen)


def _files(config: str) -> dict[str, bytes]:
    """main.py comes last, so that a first copy that breaks off leaves nothing to start."""
    folder: Path = shipped("firmware")
    modules = {f"dicebox/{path.name}": path for path in sorted(folder.glob("dicebox/*.py"))}
    files = {name: path.read_bytes() for name, path in modules.items()}
    return files | {"config.py": config.encode(), "main.py": (folder / "main.py").read_bytes()}


def _set_aside(board: SerialTransport, name: str, sign: bytes, say: Say) -> None:
    """Keep a file of some other project, which lacks the `sign` of ours."""
    if not board.fs_exists(name) or sign in (content := board.fs_readfile(name)) or not content:
        return
    kept = f"{name}.old"
    while board.fs_exists(kept):
        kept += ".old"
    board.exec(f"os.rename({name!r}, {kept!r})")
    say(f"The board had another program's {name}. It is now {kept}.")


def _copy(board: SerialTransport, name: str, content: bytes) -> None:
    # Under another name first, so that a pulled cable cannot cost the user's config.py.
    draft = "faceup.new"
    board.fs_writefile(draft, content)
    if board.fs_readfile(draft, chunk_size=1024) != content:
        raise FaceupError(
            f"{name} did not read back as it was written. Try another cable or board."
        )
    board.exec(f"os.rename({draft!r}, {name!r})")


def _start(board: SerialTransport) -> str:
    """Restart MicroPython, which keeps USB up, and give the name of the box that answers."""
    board.exit_raw_repl()
    board.read_until(1, b">>> ")
    line, reader, heard = board.serial, LineReader(), b""
    line.write(b"\x04")
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        received = line.read(1)
        received += line.read(line.in_waiting)
        heard += received
        if crash := re.search(rb"^(\w*Error\b.*)\n", heard, re.MULTILINE):
            raise FaceupError(
                f"The firmware is copied, but stops with {crash[1].decode('latin-1').strip()!r}. "
                f"If config.py is at fault, start again from the usual one: "
                f"faceup flash --config {shipped('firmware') / 'config.py'}"
            )
        for message in reader.feed(received):
            if isinstance(message, str) and (box := BOX.fullmatch(message)):
                line.write(frame("bye"))
                time.sleep(0.1)  # flush() has no time limit
                return box[2]
        if not received:
            line.write(b"\r\n" + frame(f"hello {VERSION} 0"))
    raise FaceupError("The firmware is copied, but does not answer. Plug the box in again.")


def completed(config: str, usual: str, screen: str | None) -> str:
    """`config`, with any settings that it lacks taken from `usual`, and with this screen.

    The file is the user's, so it is only ever added to.
    """
    lines, own = config.splitlines(), _settings(config)
    added = {name: ast.unparse(node) for name, node in _settings(usual).items() if name not in own}
    if screen and "SCREEN" in own:
        lines[own["SCREEN"].lineno - 1 : own["SCREEN"].end_lineno] = [f'SCREEN = "{screen}"']
    elif screen:
        added["SCREEN"] = f'SCREEN = "{screen}"'
    return "\n".join([*lines, *added.values(), ""])


def _settings(config: str) -> dict[str, ast.Assign]:
    try:
        statements = ast.parse(config).body
    except (SyntaxError, ValueError) as error:
        raise FaceupError(
            f"config.py has a mistake: {error}. Give a sound one with --config FILE."
        ) from error
    return {
        name.id: statement
        for statement in statements
        if isinstance(statement, ast.Assign)
        for target in statement.targets
        for name in ast.walk(target)
        if isinstance(name, ast.Name)
    }
