"""The scripts in ../shared: the acceptance scripts, and faults that once gave a wrong result."""

import pytest


@pytest.mark.parametrize(
    "name", ["acceptance", "combat-acceptance", "campaign-acceptance", "faults/rules.enc", "faults/powers.enc"]
)
def test_the_shared_scripts_pass(run, shared, name):
    path = shared / name
    result = run("test", path)
    count = len(list(path.glob("*.enc"))) if path.is_dir() else 1
    assert (result.exit_code, result.stderr, result.stdout.count("ok ")) == (0, "", count), result.output
    assert count
