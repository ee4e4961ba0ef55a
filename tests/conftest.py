import os
from contextlib import closing

import cv2
import pytest

from faceup.vision.reading.reader import Reader
from tests.box.tabletop import Tabletop
from tests.support.browser import chromium
from tests.support.tray import Tray
from training import sets

cv2.setNumThreads(1)


@pytest.fixture(scope="session", autouse=True)
def no_own_files(tmp_path_factory):
    """The dice and campaigns of whoever runs the tests must not change their answers."""
    with pytest.MonkeyPatch.context() as patch:
        for name in ("XDG_DATA_HOME", "XDG_STATE_HOME"):
            patch.setenv(name, str(tmp_path_factory.mktemp("home")))
        yield


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture
def tray(tmp_path, reader):
    tray = Tray(tmp_path, reader)
    yield tray
    tray.table.journal.close()


@pytest.fixture
def top(tmp_path):
    with closing(Tabletop(tmp_path)) as top:
        yield top


@pytest.fixture(scope="session")
def photos():
    if not (sets.PHOTOS / "labels.csv").is_file():
        reason = f"there are no real photographs in {sets.PHOTOS}; set FACEUP_PHOTOS"
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    return sets.PHOTOS


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def page(browser):
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    page, errors = context.new_page(), []
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    context.close()
    assert not errors
