"""The scripts in ../shared: the campaign's acceptance scripts, and faults that once gave a wrong result."""

import pytest


@pytest.mark.parametrize(
    ("path", "count"), [("faults/rules.enc", 1), ("faults/powers.enc", 1), ("campaign-acceptance", 8)]
)
def test_the_shared_scripts_pass(run, shared, path, count):
    result = run("test", shared / path)
    assert (result.exit_code, result.stderr, result.stdout.count("ok ")) == (0, "", count), result.output
