"""Ledgers keep opening. The files in `samples` are as a release wrote them, and are never made again."""

import json
import re
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger.history.difference import differs
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.model.events import TYPES
from ledger.model.operations import CAMPAIGN_TYPES
from ledger.model.step import Step
from ledger.store import codec, formats, layout, vetting
from tests.store import fields
from tests.trust.ledgers import BRAWL, play, sql

SAMPLES = Path(__file__).parent / "samples"
UPGRADED_TEXT = (
    r"\bweapons?\b|\bpowers?\b|\bstock\b|\bchanges\b|combat|paralyzed|petrified|stunned|unconscious"
    r'|"reason"|"detail"|"counted":\[|"for":'
)
each_format = pytest.mark.parametrize("version", [*range(1, formats.CURRENT + 1), "2-plain"])


def ok(result):
    assert result.exit_code == 0, result.output
    return result.stdout


def read(run, *which):
    return {command: json.loads(ok(run(*which, command, "--json"))) for command in ("show", "log")}


def within(then, now):
    """Later releases may add keys."""
    if isinstance(then, dict):
        return all(key in now and within(value, now[key]) for key, value in then.items())
    if isinstance(then, list):
        return len(then) == len(now) and all(map(within, then, now))
    return then == now


def expected(version):
    return json.loads((SAMPLES / f"format-{version}.json").read_text("utf-8"))


@each_format
def test_a_sample_ledger_reads_as_it_did_and_can_be_played_on(run, version):
    shutil.copy(SAMPLES / f"format-{version}.db", "campaign.db")
    ok(run("verify"))
    assert "No difference" in run("regress").stdout or version != formats.CURRENT  # Rules have been mended since.
    assert within(expected(version)["bestiary"], json.loads(ok(run("bestiary", "list", "--own", "--json"))))
    for name, then in expected(version)["encounters"].items():
        assert within(then, read(run, "-e", name)), name
        ok(run("-e", name, "recap", "--format", "json"))
        ok(run("-e", name, "overrule", "1", "str=20"))
        ok(run("-e", name, "undo"))
        assert within(then, read(run, "-e", name)), name
    ok(run("verify"))


@each_format
def test_a_sample_export_imports_whole(run, version):
    ok(run("import", SAMPLES / f"format-{version}.jsonl"))
    now = read(run)
    assert within(expected(version)["encounters"][now["show"]["encounter"]], now)


def test_the_latest_sample_has_every_type_of_event(run):
    shutil.copy(SAMPLES / f"format-{formats.CURRENT}.db", "campaign.db")
    stored = {kind for (kind,) in sql("campaign.db", "SELECT DISTINCT type FROM events")}
    assert stored == {*TYPES, *CAMPAIGN_TYPES, *codec.OPERATION_TYPES}


def test_no_stored_type_field_or_default_changes_without_the_format():
    """If this fails, see "Changing the format" in docs/development/format.md. No flag accepts the change."""
    assert fields.described() == (SAMPLES / f"format-{formats.CURRENT}.fields").read_text("utf-8")


@each_format
def test_every_stored_event_is_written_back_byte_for_byte(run, version):
    """So a field that was left out has the default that it had, and a re-run finds an old step unchanged."""
    kinds = {**TYPES, **CAMPAIGN_TYPES, **codec.OPERATION_TYPES}
    for kind, data in sql(
        shutil.copy(SAMPLES / f"format-{version}.db", "campaign.db"), "SELECT type, data FROM events"
    ):
        event = codec.decode(kinds[kind], data)
        assert codec.validated(kinds[kind], data) == event == codec.decode(kinds[kind], codec.encode(event))
        written = codec.encode(event)
        if version != formats.CURRENT:  # Labels have become ids.
            written, data = (re.sub(r'"label":"[^"]*"', "", each) for each in (written, data))
        is_upgraded = version != formats.CURRENT and re.search(UPGRADED_TEXT, data)
        assert is_upgraded or re.sub(r'^{"v":\d+,', "{", written) == data or written == data


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET data = '{}' WHERE seq = 2",
        "DELETE FROM events WHERE seq = 2",
        "DELETE FROM events",
        "REPLACE INTO events SELECT * FROM events WHERE seq = 2",
        "INSERT INTO events SELECT * FROM events WHERE seq = 2 ON CONFLICT DO UPDATE SET data = '{}'",
    ],
)
def test_the_triggers_refuse_any_change(tmp_path, statement):
    path = play(tmp_path / "campaign.db", "encounter Bridge rules=holds", *BRAWL)
    with closing(sqlite3.connect(path)) as connection, pytest.raises(sqlite3.IntegrityError, match="append-only"):
        connection.execute(statement)


@pytest.fixture
def next_format(run, monkeypatch):
    """Call it to become a release with a new index, whose older `hurt` events meant one HP more than they said."""

    def release(*statements):
        def migration(db):
            for statement in ("CREATE INDEX new ON events (at)", *statements):
                db.execute(statement)

        monkeypatch.setattr(layout, "MIGRATIONS", layout.MIGRATIONS | {formats.CURRENT + 1: migration})
        monkeypatch.setattr(formats, "CURRENT", formats.CURRENT + 1)
        monkeypatch.setattr(formats, "UPGRADES", formats.UPGRADES | {"hurt": [lambda old: old | {"hp": old["hp"] + 1}]})
        forget_hooks()

    def forget_hooks():
        codec._trusting.clear()
        codec._strict.clear()
        vetting._unknown.cache_clear()
        codec._writer.cache_clear()

    play("campaign.db", "encounter Bridge rules=holds", "add Bo hp=20", "damage bo 5")
    yield release
    forget_hooks()


def hp(run, *which):
    return read(run, *which)["show"]["creatures"]["Bo"]["hp"]


def test_a_read_upgrades_old_events_and_leaves_the_file_alone(run, next_format):
    before = Path("campaign.db").read_bytes()
    next_format()
    assert hp(run) == 16
    ok(run("verify"))
    assert Path("campaign.db").read_bytes() == before


def test_the_first_write_migrates_and_keeps_every_old_row(run, next_format):
    before = sql("campaign.db", "SELECT * FROM events")
    next_format()
    ok(run("do", "damage bo 6"))
    assert hp(run) == 10  # The new event is not upgraded a second time.
    assert sql("campaign.db", "PRAGMA user_version") == [(formats.CURRENT,)]
    assert sql("campaign.db", "SELECT count(*) FROM sqlite_master WHERE name = 'new'") == [(1,)]
    assert sql("campaign.db", "SELECT * FROM events")[: len(before)] == before
    ok(run("verify"))


@pytest.mark.parametrize(("statements", "line"), [((), "damage nobody 1"), (("DROP TABLE missing",), "damage bo 1")])
def test_a_refused_line_or_a_failed_migration_leaves_the_old_format(run, next_format, statements, line):
    before = Path("campaign.db").read_bytes()
    next_format(*statements)
    assert run("do", line).exit_code == 1
    assert Path("campaign.db").read_bytes() == before


def test_an_old_export_is_upgraded_too(run, next_format):
    ok(run("export", "-o", "old.jsonl"))
    next_format()
    ok(run("-f", "new.db", "import", "old.jsonl"))
    assert hp(run, "-f", "new.db") == 16


def test_a_concentration_bonus_that_format_1_left_out_is_no_difference():
    def joining(**training):
        return Step(1, 0, (e.Left("first"), e.Joined(Creature("Bo", training=training)), e.Resolved("done")))

    assert not differs(joining(), joining(concentration=0))
    assert differs(joining(), joining(concentration=1))
