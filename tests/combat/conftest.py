import pytest

from ledger import rulesets
from ledger.lab.scripts import scratch
from tests.combat.scene import Scene
from tests.scale import some


def pytest_generate_tests(metafunc):
    """Unless a test says `@under`, it runs under the 2024 edition, and under a ruleset that has the 2014 one."""
    chosen = any(mark.args[0] == "given" for mark in metafunc.definition.iter_markers("parametrize"))
    if "given" in metafunc.fixturenames and not chosen:
        older = [name for name in rulesets.names() if name != "srd52"]
        metafunc.parametrize("given", ["srd52", *some(older, 1, metafunc.function.__name__)], indirect=True)


@pytest.fixture
def given(request):
    with scratch() as session:
        yield Scene(session, request.param, {})
