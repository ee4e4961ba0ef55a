"""The manual's commands, checks and Python are run as written, and its links lead somewhere."""

import doctest
import os
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import cv2
import numpy as np
import pytest

import faceup as library
from faceup.engine.notation import is_check
from faceup.simulator.stage import Stage
from tests.support.daemon import faceup, serve
from tests.support.phone import write_video
from tests.support.symbol_games import declare
from tests.support.tray import lying, with_symbols

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("*/README.md")), *sorted(ROOT.glob("docs/*.md"))]
PAGES = [page for page in PAGES if not page.parent.name.startswith(".")]
BLOCK = re.compile(r"^ *```(\w*)\n(.*?)^ *```", re.M | re.S)


def examples(page, program="faceup"):
    """Each command in a console block, and what it is shown to print."""
    for kind, block in BLOCK.findall(page.read_text()):
        for part in re.split(r"^\$ ", block, flags=re.M) if kind == "console" else ():
            if part.startswith(f"{program} "):
                yield part.strip().partition("\n")[::2]


def inline(page):
    return re.findall(r"`([^`\n]+)`", BLOCK.sub("", page.read_text()))


def assert_prints(command, shown, **options):
    """An ellipsis stands for any text."""
    both = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    done = subprocess.run(command, shell=True, timeout=120, **both, **options)
    pattern = ".*".join(map(re.escape, shown.split("…")))
    assert re.fullmatch(pattern, done.stdout.removesuffix("\n"), re.S), (command, done.stdout)
    assert done.returncode == (2 if shown.startswith("faceup: ") else 0), command


@pytest.fixture(scope="module")
def pictures(tmp_path_factory):
    folder, stage = tmp_path_factory.mktemp("pictures"), Stage(np.random.default_rng(2))
    (folder / "pictures/logo").mkdir(parents=True)
    for name in ("photo", "a", "b", "tray"):
        cv2.imwrite(str(folder / f"{name}.jpg"), stage.frame([lying(4, (0, 0))]))
    film = [*[stage.frame()] * 15, *stage.throw([lying(4, (0, 0))], frames=6)]
    write_video(folder / "throw.avi", film + film[-1:] * 15)
    stage.dice = []
    for n in (1, 2, 3):
        logo = with_symbols(lying(10, (20 * n - 40, 0), spin=100 * n), {"10": "&"})
        cv2.imwrite(str(folder / f"pictures/logo/{n}.jpg"), stage.frame([logo]))
    return folder


@pytest.mark.parametrize(
    "page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.stem
)
def test_the_commands_print_what_is_shown(page, pictures, tmp_path):
    shutil.copytree(pictures, tmp_path, dirs_exist_ok=True)
    home = os.environ | {"HOME": str(tmp_path), "XDG_DATA_HOME": str(tmp_path)}
    if page.stem == "python":
        install = ["install", "--quiet", "--target", tmp_path, ROOT / "host/examples/blades"]
        subprocess.run([sys.executable, "-m", "pip", *install], check=True)
    if page.stem == "symbol-games":
        declare(tmp_path / "faceup")
    for command, shown in examples(page):
        assert_prints(f"{shlex.quote(sys.executable)} -m {command}", shown, cwd=tmp_path, env=home)


def test_no_command_is_shown_without_what_it_prints():
    for page in PAGES:
        for kind, block in BLOCK.findall(page.read_text()):
            assert kind == "console" or not re.search(r"^ *(faceup|curl) ", block, re.M), page


def test_the_curl_example_prints_what_is_shown(tmp_path):
    ((command, shown),) = examples(ROOT / "docs/http.md", "curl")
    with serve(tmp_path) as daemon:
        known = os.environ | {"TOKEN": daemon.token, "no_proxy": "*"}
        assert_prints(command.replace("4747", str(daemon.port)), shown, env=known)


def test_the_python_prints_what_is_shown(pictures, monkeypatch):
    monkeypatch.chdir(pictures)
    text = (ROOT / "docs/python.md").read_text().replace("```", "")
    results = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, "", "", 0))
    assert (results.failed, results.attempted) == (0, text.count(">>>"))


def test_each_example_of_the_notation_has_its_total():
    text = (ROOT / "docs/dice.md").read_text()
    rows = re.findall(r"\| `([^`]+)` \| `([^`]+)` \| (\d+) \|$", text, re.M)
    assert len(rows) == text.partition("## Notation")[2].partition("\n\n-")[0].count("\n| ") - 1
    for check, faces, total in rows:
        assert library.roll(check, faces).total == int(total), check


def test_each_check_in_the_text_can_be_rolled(tmp_path):
    (tmp_path / "dice").mkdir()
    for name in ("red", "blue"):
        (tmp_path / f"dice/{name}.toml").write_text('shape = "d10"')
    whole = re.compile(r"\d*d[\d%F]|\w+ \w+ \w+=")
    checks = {
        text for page in PAGES for text in inline(page) if whole.match(text) and is_check(text)
    }
    assert len(checks) > 20
    for check in checks:
        assert library.roll(check, data=tmp_path).state == "resolved", check


def test_each_command_in_the_text_exists_with_its_options():
    """Many need a device or run until they are stopped. Those have journeys of their own."""
    options = {}
    for text in (text for page in PAGES for text in inline(page) if text.startswith("faceup ")):
        words = re.match(r"faceup ((?:campaign|lesson) \w+|\S+)", text)[1]
        options.setdefault(words, set()).update(re.findall(r"--[\w-]+", text))
    for words, wanted in options.items():
        done = faceup(*words.split(), "--help")
        assert done.returncode == 0 and wanted <= set(re.findall(r"--[\w-]+", done.stdout)), words


def test_the_service_starts_the_daemon_with_options_that_it_has():
    (line,) = re.findall(
        r"^ExecStart=\S+ (.*)", (ROOT / "scripts/faceup@.service").read_text(), re.M
    )
    assert faceup(*line.split(), "--help").returncode == 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
def test_the_links_lead_somewhere(page):
    for link in re.findall(r'(?:\]\(|src=")([^)":]+)[)"]', page.read_text()):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text().lower(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link
