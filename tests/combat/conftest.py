import pytest

from ledger import rulesets
from ledger.lab.scripts import scratch
from tests.combat.scene import Scene
from tests.scale import some


def pytest_generate_tests(metafunc):
    """Unless a test says `@under`, a short run tries it under one ruleset."""
    chosen = any(mark.args[0] == "given" for mark in metafunc.definition.iter_markers("parametrize"))
    if "given" in metafunc.fixturenames and not chosen:
        metafunc.parametrize("given", some(rulesets.names(), 1, metafunc.function.__name__), indirect=True)


@pytest.fixture
def given(request):
    with scratch() as session:
        yield Scene(session, request.param, {})
