import pytest

from ledger import rulesets
from ledger.lab.scripts import scratch
from tests.combat.scene import Scene


@pytest.fixture(params=rulesets.names())
def given(request):
    with scratch() as session:
        yield Scene(session, request.param, {})
