"""Exit status 1 means that nothing was written, whatever befalls the streams and whenever Ctrl-C comes."""

import os
import shutil
import signal
import subprocess
import sys
from itertools import cycle
from pathlib import Path

import pytest

from ledger import Refusal
from ledger.cli import main
from ledger.session.answer import Answer
from ledger.store.connection import Connection
from tests.trust.ledgers import history, play, sql, tamper
from tests.trust.processes import started

WRITES = {
    "do": ["do", "damage bo 1"],
    "json": ["do", "damage bo 1", "--json"],
    "overrule": ["overrule", "2", "hp=5"],
    "run": ["run", "more.enc"],
    "import": ["import", "other.jsonl"],
    "load": ["bestiary", "load", "party.csv"],
    "play": ["play"],
}
FAULTS = ("full", "pipe", "closed")
each_fault = pytest.mark.parametrize("fault", FAULTS)
each_write_with_a_fault = pytest.mark.parametrize(
    ("command", "fault"), [*zip(WRITES.values(), cycle(FAULTS))], ids=WRITES
)


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    folder = tmp_path_factory.mktemp("status")
    play(folder / "campaign.db", "encounter Bridge rules=holds", "add Ana hp=9", "add Bo hp=9")
    (folder / "other.jsonl").write_text(history(play(folder / "other.db", "encounter Other rules=holds")))
    return folder


@pytest.fixture(autouse=True)
def table(run, played):
    shutil.copytree(played, ".", dirs_exist_ok=True)
    Path("more.enc").write_text("damage bo 1\ndamage bo 2\n")
    Path("party.csv").write_text("Name,AC,HP\nCy,12,7\n")


def events():
    return sql("campaign.db", "SELECT count(*) FROM events")[0][0]


def _spoil(descriptor, fault):
    if fault == "closed":
        os.close(descriptor)
    elif fault == "full":
        # Where there is no such device, a file that is open only for reading fails a write too.
        full = ("/dev/full", os.O_WRONLY) if os.path.exists("/dev/full") else ("more.enc", os.O_RDONLY)
        os.dup2(os.open(*full), descriptor)
    else:
        unread, end = os.pipe()
        os.close(unread)
        os.dup2(end, descriptor)


def ended(command, faults=None, prepare=lambda: None):
    """The exit status of `main` in a process of its own, whether it wrote, and its standard error."""
    faults, before = faults or {}, events()

    def process():
        signal.signal(signal.SIGINT, signal.default_int_handler)
        for descriptor, name in enumerate(("more.enc", "out.txt", "err.txt")):
            os.dup2(os.open(name, os.O_WRONLY | os.O_CREAT | os.O_TRUNC if descriptor else os.O_RDONLY), descriptor)
        for descriptor, fault in sorted(faults.items(), key=lambda each: each[1] == "closed"):
            _spoil(descriptor, fault)
        for descriptor, name in enumerate(("stdin", "stdout", "stderr")):
            mode = "w" if descriptor else "r"
            setattr(sys, name, None if faults.get(descriptor) == "closed" else os.fdopen(descriptor, mode))
        sys.argv = ["ledger", *command]
        prepare()
        main()

    child = started(process)
    child.join()
    said = Path("err.txt").read_text()
    assert "Traceback" not in said
    return child.exitcode, events() > before, said


def interrupt(sql_text, after):
    def prepare():
        execute = Connection.execute

        def interrupted(self, statement, *rest):
            if statement == sql_text and not after:
                signal.raise_signal(signal.SIGINT)
            rows = execute(self, statement, *rest)
            if statement == sql_text and self.path == "campaign.db":
                signal.raise_signal(signal.SIGINT)
            return rows

        Connection.execute = interrupted

    return prepare


@each_write_with_a_fault
def test_what_was_saved_exits_0_although_its_answer_is_lost(command, fault):
    status, wrote, said = ended(command, {1: fault})
    assert (status, wrote, said.count("That was saved")) == (0, True, 1)


@each_fault
def test_so_it_does_with_no_standard_error_either(fault):
    assert ended(WRITES["do"], {1: fault, 2: fault})[:2] == (0, True)


def test_piped_lines_are_all_played_although_the_answers_are_lost():
    ended(["play"], {1: "pipe"})
    assert sql("campaign.db", "SELECT hp FROM blows") == [(8,), (6,)]


@pytest.mark.parametrize(
    ("command", "fault"),
    [*zip([["do", "damage nobody 1"], ["do", "nonsense", "--json"], ["show"], ["export"]], cycle(FAULTS))],
)
def test_a_refusal_or_a_reading_that_is_lost_exits_1(command, fault):
    assert ended(command, {1: fault})[:2] == ended(command, {1: fault, 2: fault})[:2] == (1, False)


def test_a_backup_is_saved_too_and_help_is_not():
    assert ended(["backup", "copy.db"], {1: "closed"})[0] == 0
    assert ended(["shwo"], {2: "pipe"})[0] in (1, 2)
    assert ended(["--help"], {1: "full"})[0] == 1


@pytest.mark.parametrize("command", [["run", "-"], ["import", "-"], ["bestiary", "load", "-"], ["play"]])
def test_a_closed_standard_input_is_named(command):
    assert ended(command, {0: "closed"}) == (1, False, "Cannot read standard input: it is closed.\n")


def test_a_command_that_needs_no_input_does_without():
    assert ended(["replay", "--pause"], {0: "closed"})[0] == ended(WRITES["do"], {0: "closed"})[0] == 0


@pytest.mark.parametrize("command", [WRITES[name] for name in ("do", "run", "import", "load", "play")], ids=" ".join)
def test_ctrl_c_before_the_commit_writes_nothing_and_after_it_is_no_failure(command):
    assert ended(command, prepare=interrupt("COMMIT", after=False)) == (1, False, "\nStopped. Nothing was written.\n")
    assert ended(command, prepare=interrupt("COMMIT", after=True))[:2] == (130 if command == ["play"] else 0, True)


@pytest.mark.parametrize(
    ("command", "error"),
    [(WRITES["json"], MemoryError), (WRITES["json"], KeyError), (["run", "more.enc", "--json"], Refusal("No words."))],
)
def test_a_failure_in_telling_a_saved_step_is_reported_but_exits_0(command, error):
    def fail(*_):
        raise error

    status, wrote, said = ended(command, prepare=lambda: setattr(Answer, "json", fail))
    assert (status, wrote) == (0, True) and "That was saved" in said


@pytest.mark.parametrize("redirection", [">&- 2>&- <&-", "1<more.enc"])
def test_the_status_survives_the_end_of_a_real_process(redirection):
    before, environment = events(), os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])}
    line = f'"{sys.executable}" -m ledger do damage bo 1 {redirection}'
    assert subprocess.run(line, shell=True, env=environment, stderr=subprocess.DEVNULL).returncode == 0
    assert events() > before


@pytest.mark.parametrize(
    ("command", "good", "idle", "bad"),
    [
        (["run", "-", "--keep-going"], "damage bo 1\n", "show\n", "damage nobody 1\n"),
        (["play"], "damage bo 1\n", "show\n", "damage nobody 1\n"),
        (["bestiary", "load", "-"], "Name,AC,HP\nCy,12,7\n", "Name,AC,HP\nCy,12,7\n", "Di,12,#REF!\n"),
    ],
    ids=["run", "play", "load"],
)
def test_keeping_some_and_refusing_some_exits_3_and_keeping_none_exits_1(run, command, good, idle, bad):
    before = events()
    assert run(*command, input=good + bad).exit_code == 3 and events() > before
    before = events()
    assert run(*command, input=idle + bad).exit_code == 1 and events() == before


def test_it_exits_3_although_its_answer_is_lost():
    Path("more.enc").write_text("damage bo 1\nnonsense\n")
    assert ended(["run", "more.enc", "--keep-going"], {1: "pipe", 2: "full"})[:2] == (3, True)


def test_piped_play_that_meets_damage_after_saving_a_line_exits_3(run):
    play("campaign.db", *["roll d6"] * 16)
    file = Path("campaign.db")
    file.write_bytes(file.read_bytes().replace(b"add Ana", b"add Ann"))
    result = run("play", input="damage bo 1\nhistory\n")
    assert result.exit_code == 3 and "is damaged" in result.stderr and "were saved" in result.stderr


def test_a_backup_of_a_damaged_ledger_exits_3_if_it_wrote_a_copy_and_1_if_it_kept_the_earlier_one(run):
    run("backup", "earlier.db")
    earlier = Path("earlier.db").read_bytes()
    tamper("campaign.db", "UPDATE events SET data = '{' WHERE type = 'joined'")
    assert run("backup", "new.db").exit_code == 3 and Path("new.db").exists()
    assert run("backup", "earlier.db").exit_code == 1 and Path("earlier.db").read_bytes() == earlier
