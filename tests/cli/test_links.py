"""The links are secrets, which only a terminal and `faceup links` are told."""

import json
import os
import socket
import subprocess
import sys

import pytest

from faceup.data_folder import SETTINGS
from tests.support.daemon import FACEUP, PATIENCE, faceup, serve


def links(daemon, data, *more):
    return faceup("links", "--data", data, "--port", daemon.port, *more)


def test_a_services_log_holds_no_key(tmp_path):
    with serve(tmp_path, "none", "none", "--lan") as daemon:
        daemon.ask("d6")
    settings = json.loads((tmp_path / SETTINGS).read_text())
    assert "faceup links" in daemon.said and "key=" not in daemon.said
    assert settings["token"] not in daemon.said and settings["table_key"] not in daemon.said


@pytest.mark.skipif(sys.platform == "win32", reason="it needs a pseudo-terminal")
def test_a_terminal_is_shown_the_links(tmp_path):
    ours, theirs = os.openpty()
    words = ("serve", "--data", tmp_path, "--port", "0", "--box", "none", "--no-browser")
    with subprocess.Popen([*FACEUP, *words], stdout=theirs) as daemon, os.fdopen(ours) as screen:
        os.close(theirs)
        said = "".join(iter(screen.readline, "Ctrl-C stops it.\n"))
        daemon.terminate()
        daemon.wait(PATIENCE)
    settings = json.loads((tmp_path / SETTINGS).read_text())
    assert f"/master#key={settings['token']}" in said and f"/#key={settings['table_key']}" in said


@pytest.mark.parametrize("trouble", ["", "--token", "damaged", "unwritable"])
def test_the_command_finds_the_links_of_this_run(tmp_path, trouble):
    if trouble == "damaged":
        (tmp_path / SETTINGS).write_text("{")
    if trouble == "unwritable":  # a folder in a file's place stops even root
        for name in (SETTINGS, "token-of-this-run"):
            (tmp_path / f".{name}.new").mkdir()
    with serve(
        tmp_path, "none", "none", *(["--token", "t"] if trouble == "--token" else [])
    ) as daemon:
        told = json.loads(links(daemon, tmp_path, "--json").stdout)
    assert (told["master"], told["table"], told["players"]) == (daemon.master_link, daemon.link, {})
    assert not list(tmp_path.glob("token*"))


def test_the_wrong_port_or_folder_is_named(tmp_path):
    with serve(tmp_path / "data") as daemon:
        wrong = links(daemon, tmp_path / "other")
    assert (wrong.returncode, wrong.stdout, "--data" in wrong.stderr) == (2, "", True)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        stopped = faceup("links", "--data", tmp_path / "data", "--port", deaf.getsockname()[1])
    assert (stopped.returncode, "No faceup answers" in stopped.stderr) == (2, True)
