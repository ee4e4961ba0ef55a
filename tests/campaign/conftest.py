import pytest

from faceup.campaign.store import CampaignStore
from faceup.dice.store import DiceStore
from tests.campaign.samples import REEF, SHIP


@pytest.fixture
def campaigns(tmp_path):
    return CampaignStore(tmp_path, DiceStore(tmp_path))


@pytest.fixture
def reef(campaigns):
    campaigns.save("reef", REEF)
    campaigns.use("reef")
    return campaigns


@pytest.fixture
def ship(campaigns):
    campaigns.save("ship", SHIP)
    campaigns.use("ship")
    return campaigns
