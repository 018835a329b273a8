import pytest

from ledger.lab import scripts
from tests.players.outputs import Table


@pytest.fixture
def table():
    with scripts.scratch() as session:
        yield Table(session)
