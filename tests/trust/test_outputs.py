"""No output replaces a ledger, loosens a file's mode, or leaves a draft behind."""

import os
import shutil
import signal
import stat
from pathlib import Path

import pytest

from ledger import Refusal
from ledger.base.saving import saving
from tests.trust.ledgers import assert_refused, files, sql
from tests.trust.processes import FORK, run_limited, started, unprivileged

each_command = pytest.mark.parametrize("command", [["export", "-o"], ["recap", "-o"]], ids=["export", "recap"])


def mode(path):
    return stat.S_IMODE(os.stat(path).st_mode)


def _headless(campaign, path):
    Path(path).write_bytes(bytes(4096) + campaign.read_bytes()[4096:])


@pytest.mark.parametrize(
    "make",
    [shutil.copy, os.link, os.symlink, _headless, lambda _, path: sql(path, "CREATE TABLE songs (name)")],
    ids=["copy", "link", "symlink", "headless", "another program's"],
)
def test_a_database_is_never_replaced_whatever_its_name(campaign, run, make):
    make(campaign, "notes.md")
    for command in ("export", "recap"):
        assert_refused(run, command, "-o", "notes.md", saying="was left alone")


@pytest.mark.parametrize("command", [["export", "-o"], ["recap", "-o"], ["backup"]], ids=lambda each: each[0])
def test_the_journal_of_any_ledger_is_not_a_name_to_write_to(campaign, run, command):
    shutil.copy(campaign, "other.db")
    assert_refused(run, *command, "other.db-journal", saying="write in progress")


def test_a_ledger_that_takes_the_name_during_the_writing_is_kept(campaign):
    with pytest.raises(Refusal, match="is a ledger"), saving("out.md") as file:
        file.write(b"text")
        shutil.copy(campaign, "out.md")
    assert files() == {Path(name): campaign.read_bytes() for name in ("campaign.db", "out.md")}


@pytest.mark.parametrize(
    ("command", "kept"), [(["export", "-o"], 0o600), (["recap", "-o"], 0o664), (["backup"], 0o664)]
)
def test_a_replaced_file_keeps_its_mode_and_a_link_to_it_stays_a_link(campaign, run, command, kept):
    Path("real").touch()
    os.chmod("real", kept)
    os.symlink("real", "link")
    assert run(*command, "link").exit_code == 0
    assert (mode("real"), os.path.islink("link"), os.path.getsize("real") > 0) == (kept, True, True)
    assert sorted(os.listdir()) == ["campaign.db", "link", "real"]


def test_a_backup_of_a_private_ledger_is_private(campaign, run):
    campaign.chmod(0o600)
    assert run("backup", "copy.db").exit_code == 0 and mode("copy.db") == 0o600


@each_command
def test_a_file_that_is_protected_or_cannot_be_looked_at_is_left_alone(campaign, command):
    for protection, saying in ((0o444, "read-only"), (0o200, "Permission denied")):
        Path("kept.md").write_text("last week's")
        os.chmod("kept.md", protection)
        result = run_limited(unprivileged, *command, "kept.md")
        os.chmod("kept.md", 0o644)
        assert result.exit_code == 1 and saying in result.stderr and Path("kept.md").read_text() == "last week's"


@each_command
@pytest.mark.parametrize(("path", "saying"), [(".", "a folder"), ("new/", "a folder"), ("no/x.md", "no folder")])
def test_a_name_that_can_be_no_file_is_refused(campaign, run, command, path, saying):
    assert_refused(run, *command, path, saying=saying)


def test_the_longest_name_and_a_device_can_be_written(campaign, run):
    assert run("export", "-o", "x" * 255).exit_code == run("export", "-o", os.devnull).exit_code == 0
    assert stat.S_ISCHR(os.stat(os.devnull).st_mode)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
def test_a_write_that_is_stopped_leaves_the_old_file_and_no_draft(run, stop):
    Path("out.md").write_text("last week's")
    writing = FORK.Event()

    def write():
        signal.signal(stop, signal.default_int_handler if stop == signal.SIGINT else signal.SIG_DFL)
        with saving("out.md") as file:
            file.write(b"half")
            writing.set()
            FORK.Event().wait(30)

    writer = started(write)
    writing.wait()
    assert [mode(each) for each in Path().glob("*.part")] == [0o600]
    os.kill(writer.pid, stop)
    writer.join()
    assert files() == {Path("out.md"): b"last week's"}


def test_an_export_holds_what_its_name_says_or_is_refused(campaign, run):
    assert run("export", "-o", "keep.JSON").exit_code == run("-f", "new.db", "import", "keep.JSON").exit_code == 0
    assert_refused(run, "export", "--format", "enc", "-o", "other.json", saying="End its name in .enc")
    assert_refused(run, "export", "--format", "jsonl", "-o", "other.enc", saying="End its name in .jsonl")
    assert_refused(run, "export", "-o", "other.db", saying="ledger backup other.db")
