import pytest

from ledger.cli.prompt import memory


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("XDG_STATE_HOME", raising=False)


def test_lines_are_kept_under_home_where_only_their_owner_can_read_them(tmp_path):
    for line in ("add Zoé", "next"):
        memory.history().append_string(line)
    assert list(memory.history().load_history_strings()) == ["next", "add Zoé"]
    assert (tmp_path / ".local" / "state" / "grapple-ledger").stat().st_mode & 0o077 == 0


@pytest.mark.parametrize("obstacle", ["grapple-ledger", "grapple-ledger/history/file"])
def test_a_history_that_cannot_be_kept_still_serves_this_run(tmp_path, monkeypatch, obstacle):
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path))
    (tmp_path / obstacle).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / obstacle).touch()
    history = memory.history()
    history.append_string("next")
    assert (history.get_strings(), list(history.load_history_strings())) == (["next"], [])
