"""The scripts in ../shared/faults, each of which once gave a wrong result."""

import pytest


@pytest.mark.parametrize("name", ["rules.enc"])
def test_a_mended_fault_stays_mended(run, shared, name):
    result = run("test", shared / "faults" / name)
    assert (result.exit_code, result.stderr, result.stdout.count("ok ")) == (0, "", 1), result.output
