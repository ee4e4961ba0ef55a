import pytest

from faceup.campaign.shelf import Shelf
from faceup.dice.store import DiceStore


@pytest.fixture
def shelf(tmp_path):
    return Shelf(tmp_path, DiceStore(tmp_path))


@pytest.fixture
def reef(shelf):
    shelf.save("reef", shelf.example("blue-planet"))
    shelf.use("reef")
    return shelf


@pytest.fixture
def ship(shelf):
    shelf.save("ship", shelf.example("spaceship-47"))
    shelf.use("ship")
    return shelf
