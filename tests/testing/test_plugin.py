"""The plugin as a user meets it: plain pytest, in a folder of their own."""

import subprocess
import sys

import pytest

FIGHT = """\
encounter Cellar rules=holds
add Ana dex=16
add Bo str=16
bo grapple ana 15 vs 6
ana escape 11 vs 11
bo pin ana 18 vs 2
expect ana pinned
"""
# Escapes are played with the wrong tie rule.
BROKEN_RULE = """\
from ledger.engine.play import Play

option = Play.option
Play.option = lambda play, name: "escaper" if name == "escape_tie" else option(play, name)
"""


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "cellar.enc").write_text(FIGHT)
    return tmp_path


def pytest_in(folder, *flags):
    unused = [f"-pno:{name}" for name in ("cacheprovider", "hypothesispytest", "xdist", "anyio")]
    command = [sys.executable, "-m", "pytest", "-q", *unused, *flags]
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8")
    return done.returncode, done.stdout


def test_a_snapshot_is_asked_for_and_recorded_and_a_broken_rule_fails_it_and_cannot_replace_it(folder):
    status, told = pytest_in(folder)
    assert (status, "--snapshot-update" in told) == (1, True)
    assert pytest_in(folder, "--snapshot-update")[0] == 0
    snapshot = folder / "__snapshots__/cellar/transcript.txt"
    recorded = snapshot.read_text()
    assert "> ana escape 11 vs 11\n4. Ana tries to escape: failure on a tie.\n" in recorded
    assert pytest_in(folder)[0] == 0

    (folder / "conftest.py").write_text(BROKEN_RULE)
    status, told = pytest_in(folder)
    assert status == 1
    assert "cellar.enc:5: the transcript first differs at this line." in told
    assert "+4. Ana escapes: success on a tie." in told
    assert "cellar.enc:6: Bo has no grip on Ana." in told
    assert pytest_in(folder, "--snapshot-update")[0] == 1
    assert snapshot.read_text() == recorded


def test_house_rules_fail_only_the_fights_that_they_change(folder):
    (folder / "calm.enc").write_text("encounter Calm rules=holds\nadd Ana\n")
    (folder / "pit.enc").write_text("encounter Pit rules=levels\nadd Ana\n")
    (folder / "ours.toml").write_text('base = "holds"\n[options]\nescape_tie = "escaper"\n')
    pytest_in(folder, "--snapshot-update")
    assert "1 failed, 2 passed" in pytest_in(folder, "--house-rules", "ours.toml")[1]


def test_a_failed_expectation_names_its_line_without_a_traceback(folder):
    (folder / "cellar.enc").write_text(FIGHT + "expect bo prone\n")
    status, told = pytest_in(folder, "--snapshot-update")
    assert status == 1
    assert "cellar.enc:8: Expected Bo to have prone=yes" in told
    assert "Traceback" not in told and not (folder / "__snapshots__").exists()


def test_an_unrelated_suite_loads_none_of_the_ledger_and_keeps_its_encrypted_files(tmp_path):
    (tmp_path / "test_theirs.py").write_text(
        "import sys\nLOADED = {name for name in sys.modules if name.split('.')[0] in ('ledger', 'cattrs')}\n"
        "def test_it(): assert LOADED == {'ledger', 'ledger.testing', 'ledger.testing.plugin'}\n"
    )
    (tmp_path / "zz-keys.enc").write_bytes(bytes(range(256)))
    (tmp_path / "zz-token.enc").write_text("U2FsdGVkX19hYmNk\n")
    status, told = pytest_in(tmp_path)
    assert (status, "1 passed" in told) == (0, True)
