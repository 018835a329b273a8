"""What differs on Windows and on older systems, as far as it can be tried here."""

import os
import sqlite3
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from ledger import Ledger, Refusal
from ledger.cli.wildcards import expanded
from ledger.store import faults
from ledger.store.connection import uri_of
from tests.trust.ledgers import assert_refused
from tests.trust.test_bad_files import READS, START


@pytest.mark.parametrize(
    "path", [r"\\server\share\x.db", r"\\?\UNC\server\x.db", "//server/x.db", r"C:\Zoë\#1 100%?.db"]
)
def test_sqlite_is_given_a_path_as_it_is_and_never_a_host(path):
    parts = urlsplit(uri_of(path))
    assert (parts.netloc, parts.query, parts.fragment, unquote(parts.path)) == ("", "", "", path)


@pytest.mark.parametrize("name", [r"\\server\share\x.db", "a?mode=ro#%41 é.db", "file:x.db", "\udce9.db"])
def test_any_name_is_the_file_of_that_name(run, tmp_path, name):
    for path in (name, f"/{tmp_path}/{name}"):
        with Ledger(path) as book:
            book.do("encounter Bridge rules=holds")
    assert os.listdir() == [name]
    assert run("-f", name, "backup", f"/{tmp_path}/copy.db").exit_code == 0
    assert "2 encounters" in run("-f", "copy.db", "verify").stdout


def test_a_name_with_a_null_is_not_cut_short_there(run):
    with pytest.raises(Refusal, match="null"):
        Ledger("a\0.db")


def test_a_pipe_is_not_waited_on(run):
    os.mkfifo("campaign.db")
    assert_refused(run, *START, saying="is not a Grapple Ledger file")


def test_an_old_sqlite_is_named_as_the_cause(campaign, run, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    for command in (*READS, START, ["-f", "new.db", *START], ["backup", "copy.db"]):
        assert_refused(run, *command, saying="is version 3.31.1, and the ledger needs 3.37")


def test_so_is_one_without_json():
    assert "without JSON" in str(faults.explained(sqlite3.OperationalError("no such table: json_each"), "x.db"))


def test_on_windows_file_patterns_are_expanded_but_never_a_line(run, monkeypatch):
    for name in ("b.enc", "a [old].enc", "goblin 1"):
        Path(name).write_text("encounter A rules=holds\n")
    monkeypatch.setenv("HOME", "/home/gm")
    assert expanded(["bestiary", "load", "*.enc", "*.csv"]) == ["bestiary", "load", "a [old].enc", "b.enc", "*.csv"]
    assert expanded(["test", "a [old]*"]) == ["test", "a [old].enc"]
    assert expanded(["export", "-o", "~/*.enc"]) == ["export", "-o", "/home/gm/*.enc"]
    for command in (["do", "damage", "goblin*", "1"], ["bestiary", "list", "*"], ["backup", "*"]):
        assert expanded(command) == command
    with monkeypatch.context() as windows:
        windows.setattr("ledger.cli.sys", type("Windows", (), {"platform": "win32"}))
        assert run("test", "*.enc").stdout.endswith("2 passed, 0 failed.\n")
