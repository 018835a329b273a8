import pytest

from tests.laws.fights import cases, lines_of

pytest.register_assert_rewrite("tests.laws.exports")


@pytest.fixture(params=cases("brawl", "bout"), ids=str)
def lines(request):
    return lines_of(request.param)
