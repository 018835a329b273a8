"""A format 1 ledger is read as it is, and upgraded by its first write, all at once."""

import os
import shutil
import signal
from itertools import count
from pathlib import Path

import pytest

from ledger import Ledger
from ledger.session.session import Session
from tests.trust.ledgers import play, sql
from tests.trust.processes import started

SAMPLES = Path(__file__).parent / "samples"
OLD, NOTICE = (SAMPLES / "format-1.db").read_bytes(), "upgraded from format 1 to format 3"


@pytest.fixture(autouse=True)
def old(run):
    Path("campaign.db").write_bytes(OLD)


def version():
    return sql("campaign.db", "PRAGMA user_version")[0][0]


def test_whatever_writes_nothing_leaves_every_byte(run):
    current = sql("campaign.db", "SELECT json_extract(data, '$.encounter') FROM events WHERE type = 'used'")[-1][0]
    run("export", "-o", "same.jsonl")
    for command in (
        ["show"], ["log", "--all"], ["history"], ["verify"], ["regress"], ["backup", "copy.db"],
        ["do", "preview void 1"], ["do", "damage nobody 1"], ["do", f"use {current}"], ["import", "same.jsonl"],
    ):  # fmt: skip
        result = run(*command)
        assert NOTICE not in result.output
        assert result.exit_code == (command in (["regress"], ["do", "damage nobody 1"])), result.output
    assert run("run", "-", input="note one\ndamage nobody 1\n").exit_code == 1
    assert Path("campaign.db").read_bytes() == OLD


@pytest.mark.parametrize(
    ("command", "piped"),
    [
        (["do", "note one"], None),
        (["do", "note one", "--json"], None),
        (["run", "-", "--json", "--keep-going"], "note one\nnonsense\n"),
        (["play"], "show\nnote one\nnote two\n"),
        (["bestiary", "load", "-"], "Name,AC,HP\nCy,12,7\n"),
        (["import", "other.jsonl"], None),
    ],
    ids=str,
)
def test_the_first_write_upgrades_it_keeps_every_row_and_says_so_once(run, command, piped):
    run("-f", play("other.db", "encounter Other rules=holds"), "export", "-o", "other.jsonl")
    rows = sql("campaign.db", "SELECT * FROM events")
    assert run(*command, input=piped).output.count(NOTICE) == 1
    assert version() == 3 and sql("campaign.db", "SELECT * FROM events")[: len(rows)] == rows
    assert NOTICE not in run("do", "note again").output


def test_a_program_finds_it_in_the_text_of_that_one_result():
    with Ledger("campaign.db") as book:
        assert [NOTICE in book.do(line).text for line in ("show", "note one", "note two")] == [False, True, False]


def test_a_table_of_the_gms_own_survives_even_with_the_name_of_a_new_view(run):
    sql("campaign.db", "CREATE TABLE Effects AS SELECT 'mine' AS name")
    assert run("do", "note one").exit_code == 0
    assert sql("campaign.db", "SELECT * FROM effects") == [("mine",)]


@pytest.mark.parametrize("old_format", [1, 2])
def test_an_old_history_goes_out_and_comes_in_again_with_its_hashes_whole(run, old_format):
    stored = "SELECT op, step, type, data, at, hash FROM events WHERE encounter = 1"
    shutil.copy(SAMPLES / f"format-{old_format}.db", "campaign.db")
    play("campaign.db", "encounter Later rules=holds")
    exported = run("-e", "1", "export", "--format", "jsonl").stdout
    assert run("-f", "new.db", "import", "-", input=exported).exit_code == 0
    assert run("-f", "new.db", "export", "--format", "jsonl").stdout == exported
    assert sql("new.db", stored) == sql(shutil.copy(SAMPLES / f"format-{old_format}.db", "old.db"), stored)


def test_a_kill_during_the_upgrade_leaves_the_old_ledger(run):
    def write(fatal):
        statements = count()
        with Session("campaign.db") as session:
            session.store.query("PRAGMA cache_size = 1")  # So that pages reach the file before the commit.
            session.store.connection.raw.set_trace_callback(
                lambda sql: (
                    sql.startswith(("CREATE INDEX", "REPLACE", "PRAGMA user_version =", "COMMIT"))
                    and next(statements) == fatal
                    and os.kill(os.getpid(), signal.SIGKILL)
                )
            )
            session.do("note one")

    play(shutil.copy("campaign.db", "warm.db"), "note one")  # So that no child has to import anything.
    for fatal in count():
        writer = started(write, fatal)
        writer.join()
        if writer.exitcode == 0:
            break
        assert writer.exitcode == -signal.SIGKILL
        assert run("encounters").exit_code == 0 and Path("campaign.db").read_bytes() == OLD
    assert fatal > 5 and version() == 3 and run("verify").exit_code == 0
