import pytest

from tests.laws.fights import cases, lines_of
from tests.scale import either, some

pytest.register_assert_rewrite("tests.laws.exports")


def pytest_generate_tests(metafunc):
    name = metafunc.function.__name__
    # A short run leaves the bouts, and the rulings in them, to the referee.
    brawls, bouts = some(cases("brawl"), 1, name), either([], cases("bout"))
    if "lines" in metafunc.fixturenames:
        metafunc.parametrize("lines", [*brawls, *bouts], ids=str, indirect=True)
    if "case" in metafunc.fixturenames:
        metafunc.parametrize("case", brawls, ids=str)


@pytest.fixture
def lines(request):
    return lines_of(request.param)
