"""A file or a disk that cannot be used gives one message and exit 1, and is left as it was."""

import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from ledger import Refusal
from ledger.session.session import Session
from tests.trust.ledgers import assert_refused, files, sql
from tests.trust.processes import disk_of, run_limited, unprivileged

READS = (["show"], ["log"], ["encounters"], ["verify"], ["export"])
START = ["do", "encounter New rules=holds"]


def without_privilege(*arguments):
    return run_limited(unprivileged, *arguments)


@pytest.fixture
def read_only(campaign, tmp_path):
    tmp_path.chmod(0o555)
    yield campaign
    tmp_path.chmod(0o755)


def test_a_full_disk_refuses_the_line_and_keeps_the_file(campaign, run):
    full = disk_of(campaign.stat().st_size)
    assert_refused(lambda *line: run_limited(full, *line), "do", "roll 900d6", saying="full")
    assert run("do", "roll 900d6").exit_code == run("verify").exit_code == 0


def test_a_disk_that_fills_in_the_middle_of_a_long_script_is_the_same(campaign):
    """The script outgrows SQLite's cache, so the write fails inside a line, and not at the commit."""
    Path("long.enc").write_text("roll 900d6\n" * 14)
    full = disk_of(campaign.stat().st_size)
    assert_refused(lambda *line: run_limited(full, *line), "run", "long.enc", "--keep-going", saying="full")


def test_a_disk_too_full_for_the_journal_is_the_same(campaign):
    assert_refused(lambda *line: run_limited(disk_of(600), *line), "do", "next", saying="full")


def test_a_full_disk_leaves_no_partial_backup_or_export(campaign):
    for command in (["backup", "copy.db"], ["export", "-o", "third.jsonl"]):
        assert_refused(lambda *line: run_limited(disk_of(9000), *line), *command, saying=command[-1])


def test_a_new_ledger_that_did_not_fit_can_be_started_again(run):
    assert run_limited(disk_of(9000), *START).exit_code == 1
    assert run(*START).exit_code == run("verify").exit_code == 0


def test_an_open_ledger_plays_on_correctly_once_there_is_room_again(campaign):
    with Session(campaign) as session:
        before = session.do("damage bo 1").json()
        session.store.query("PRAGMA max_page_count = 1")
        with pytest.raises(Refusal, match="is full"):
            session.do("damage bo 900d1")
        session.store.query("PRAGMA max_page_count = 100000")
        after = session.do("damage bo 1").json()
    assert after["step"] == before["step"] + 1
    assert after["state"]["creatures"]["Bo"]["hp"] == before["state"]["creatures"]["Bo"]["hp"] - 1


@pytest.mark.parametrize(("mode", "commands"), [(0o644, READS[:1]), (0o444, (*READS, ["why", "grab"]))])
def test_a_ledger_in_a_read_only_folder_can_be_read_but_not_written(read_only, mode, commands):
    read_only.chmod(mode)
    for command in commands:
        assert without_privilege(*command).exit_code == 0, command
    assert_refused(without_privilege, "do", "next", saying="read-only")


def test_nothing_new_can_be_made_in_a_read_only_folder(read_only):
    assert_refused(without_privilege, "-f", "new.db", *START, saying="read-only")
    assert_refused(without_privilege, "backup", "copy.db", saying="Permission denied")


def test_a_file_that_is_not_ours_to_read_is_not_taken_for_a_missing_one(campaign):
    campaign.chmod(0)
    result = without_privilege("show")
    campaign.chmod(0o644)
    assert result.exit_code == 1 and "not yours to open" in result.stderr


def test_a_missing_folder_is_named_and_not_made(run):
    assert_refused(run, "-f", "nowhere/campaign.db", *START, saying="There is no folder")
    assert os.listdir() == []


def test_a_folder_is_not_a_ledger(run):
    os.mkdir("fights")
    assert_refused(run, "-f", "fights", *START, saying="is a folder")


@pytest.mark.parametrize("command", [*READS, ["backup", "copy.db"], ["do", "next"]], ids=" ".join)
def test_only_a_line_that_writes_creates_a_ledger(run, command):
    assert_refused(run, *command, saying="There is no")


def test_reading_changes_nothing_even_with_checkpoints_to_make(campaign, run):
    sql(campaign, "DROP TABLE checkpoints")
    before = files()
    for command in (*READS, ["why", "grab"], ["do", "preview void grab"]):
        assert run(*command).exit_code == 0
    assert files() == before


@pytest.mark.parametrize("size", [50, 5000, -4096, -1])
def test_a_truncated_file_is_neither_read_nor_written(campaign, run, size):
    data = campaign.read_bytes()
    campaign.write_bytes(data[: int(size * len(data)) if isinstance(size, float) else size])
    for command in (["show"], ["do", "next"], START, ["backup", "copy.db"]):
        assert_refused(run, *command, saying="campaign.db is ")
    assert run("verify").exit_code == 1


def _other_database(path):
    sql(path, "CREATE TABLE events (name)")


def _other_database_with_a_log(path):
    """As a program that crashed, or is still running, leaves one in WAL mode."""
    with closing(sqlite3.connect("source.db", isolation_level=None)) as source:
        source.executescript("PRAGMA journal_mode = WAL; CREATE TABLE songs (name)")
        shutil.copy("source.db", path)
        shutil.copy("source.db-wal", f"{path}-wal")


@pytest.mark.parametrize(
    "make",
    [
        _other_database,
        _other_database_with_a_log,
        lambda path: sql(path, "PRAGMA application_id = 7"),
        lambda path: path.write_text("Session notes\n" * 500),
        lambda path: path.write_text("\n"),
    ],
)
def test_someone_elses_file_is_left_alone(run, make):
    make(Path("campaign.db"))
    for command in (*READS, START, ["backup", "copy.db"]):
        assert_refused(run, *command, saying="is not a Grapple Ledger file")


def test_a_newer_format_is_left_alone(campaign, run):
    sql(campaign, "PRAGMA user_version = 99")
    for command in (*READS, START, ["do", "next"], ["backup", "copy.db"]):
        assert_refused(run, *command, saying="format 99, which is newer")


def test_a_file_that_a_newer_release_upgrades_while_it_is_open_is_not_written(campaign):
    with Session(campaign) as session:
        sql(campaign, "PRAGMA user_version = 99")
        with pytest.raises(Refusal, match="newer"):
            session.do("next")
