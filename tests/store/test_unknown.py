"""A ledger that holds a kind of event or a field that this release does not know is refused, wherever that is."""

import json
import shutil
from pathlib import Path

import pytest

from ledger import Ledger, Refusal
from ledger.session.session import Session
from ledger.store import vetting
from ledger.store.chain import chained
from tests.trust.ledgers import BRAWL, play, sql

COMMANDS = (["show"], ["bestiary", "list"], ["do", "encounter New rules=holds"], ["-e", "2", "do", "next"])


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return play(tmp_path_factory.mktemp("unknown") / "campaign.db", *["encounter Bridge rules=holds", *BRAWL] * 3)


@pytest.fixture
def ledger(played, run):
    return Path(shutil.copyfile(played, "campaign.db"))


def append(path, encounter, step, kind, data):
    """As a later release would: with the right hash."""
    ((op, previous),) = sql(
        path, "SELECT op, hash FROM events WHERE encounter = ? ORDER BY seq DESC LIMIT 1", encounter
    )
    row = chained(previous, op + (step is None), step, kind, json.dumps(data), "2030-01-01T00:00:00Z")
    sql(path, "INSERT INTO events VALUES ((SELECT max(seq) + 1 FROM events), ?, ?, ?, ?, ?, ?, ?)", encounter, *row)


def assert_refused(run, ledger, naming):
    before = ledger.read_bytes()
    for command in COMMANDS:
        result = run(*command)
        assert (result.exit_code, result.stdout) == (1, ""), command
        assert naming in result.stderr and "upgrade Grapple Ledger" in result.stderr
    assert run("verify").exit_code == 1 and ledger.read_bytes() == before


@pytest.mark.parametrize(
    ("encounter", "step", "kind", "data", "naming"),
    [
        (1, 1, "teleported", {}, "(teleported)"),
        (1, None, "op.merge", {}, "(op.merge)"),
        (0, None, "archived", {"encounter": 1}, "(archived)"),
        (0, None, "used", {"encounter": 1, "by": "Ana"}, "unknown field by"),
        (0, None, "left", {"creature": "1.1"}, "(left)"),
        (1, 1, "joined", {"creature": {"name": "Cy", "mana": 1}}, "unknown field mana"),
        (1, 1, "moved", {"creature": "1.1", "ft": 2.5}, "2.5 does not belong"),
        (1, 1, "options-set", {"v": 99, "options": {}}, "no version 99"),
    ],
)
def test_a_row_that_a_later_release_added(run, ledger, encounter, step, kind, data, naming):
    append(ledger, encounter, step, kind, data)
    assert_refused(run, ledger, naming)


def test_so_it_is_in_a_file_of_an_older_format(run):
    ledger = Path(shutil.copy(Path(__file__).parent / "samples" / "format-1.db", "campaign.db"))
    append(ledger, 1, 1, "teleported", {})
    assert_refused(run, ledger, "(teleported)")


def test_a_row_that_arrives_while_the_ledger_is_open(ledger):
    with Ledger(ledger) as book:
        book.do("note one")
        append(ledger, 0, None, "archived", {})
        for attempt in (book.state, lambda: book.do("note two"), book.state):
            with pytest.raises(Refusal, match="archived"):
                attempt()


def test_what_a_release_with_more_fields_has_vetted_is_vetted_again(run, played, monkeypatch):
    ledger = Path(shutil.copy(played, "campaign.db"))
    append(ledger, 0, None, "used", {"encounter": 3, "by": "Ana"})
    with monkeypatch.context() as later:
        later.setattr(vetting, "_known_fields", lambda: "more")
        later.setattr(vetting, "_unknown", lambda *_: None)
        with Session(ledger, 3) as session:
            session.do("roll d6")
    assert_refused(run, ledger, "unknown field by")


def test_the_encounters_that_are_wholly_known_can_still_be_exported(run, ledger):
    whole = run("-e", "2", "export").stdout
    append(ledger, 1, 1, "teleported", {})
    assert run("-e", "1", "export").exit_code == 1
    assert run("-e", "2", "export").stdout == whole


@pytest.mark.parametrize("change", ["SELECT 1", "DROP TABLE IF EXISTS ledger_vetted", "VACUUM"])
def test_after_one_write_no_row_is_vetted_again(ledger, monkeypatch, change):
    sql(ledger, change)
    play(ledger, "note one")
    monkeypatch.setattr(vetting, "_unknown", lambda *row: pytest.fail(f"{row} was vetted"))
    play(ledger, "note two")


@pytest.mark.parametrize("batch", [1, 7, 1000])
def test_every_row_is_vetted_whatever_the_batch(ledger, monkeypatch, batch):
    vetted = []
    monkeypatch.setattr(vetting, "_BATCH", batch)
    monkeypatch.setattr(vetting, "_unknown", lambda *row: vetted.append(row[-1:]))
    sql(ledger, "DROP TABLE ledger_vetted")
    Ledger(ledger).close()
    assert vetted == sql(ledger, "SELECT data FROM events")
