import shutil

import pytest

from tests.trust.ledgers import three_fights


@pytest.fixture(scope="session")
def _three_fights(tmp_path_factory):
    return three_fights(tmp_path_factory.mktemp("trust") / "campaign.db")


@pytest.fixture
def campaign(_three_fights, run, tmp_path):
    """campaign.db in the current folder, with the encounters First, Second and Third."""
    return shutil.copy(_three_fights, tmp_path / "campaign.db")
