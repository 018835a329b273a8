"""Playing: what a step and a ruling cost, and how that grows with the fight and with the ledger."""

import os
import shutil
import subprocess
import sys
import time

from ledger import Ledger
from ledger.session.opened import IN_MEMORY
from ledger.session.session import Session
from tests.benchmarks import ledgers
from tests.benchmarks.harness import Measure, Prepared, timed_ratio

LIBRARIES = "import click, attrs, cattrs, sqlite_utils"


def measures(folder):
    short, middling, long = (ledgers.long_fight(folder / f"{steps}.db", steps) for steps in (100, 1_000, 10_000))
    yield whole_process(folder, shutil.copy(short, folder / "process.db"))
    yield whole_process(folder, shutil.copy(short, folder / "spell.db"), "ana cast fireball di force", "casts a spell")
    yield whole_process(
        folder, shutil.copy(short, folder / "monster.db"), "add Troll count=2", "adds a library monster"
    )
    yield overrule_many(middling, long)
    yield overrule_near_the_end(short, long)
    yield bytes_a_step(long)
    yield large_ledger(folder, short)
    yield late_step(short, long)
    yield from steps_a_second(folder)


def whole_process(folder, ledger, line=ledgers.STEP, does=""):
    """A new Python for each, with bytecode cached for both, as it is after an install. The step is durable."""
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    environment["PYTHONPYCACHEPREFIX"] = str(folder / "bytecode")

    def python(*arguments):
        def job():
            subprocess.run([sys.executable, *arguments], check=True, stdout=subprocess.DEVNULL, env=environment)

        job()
        return job

    ours, theirs = python("-m", "ledger", "-f", ledger, "do", line), python("-c", LIBRARIES)
    name = (
        f"The same when the line {does}" if does else "`ledger do`, as a whole process, against importing its libraries"
    )
    return timed_ratio(name, ours, theirs, 1.2, rounds=21)


def _open_and_play(path):
    def job():
        with Ledger(path) as book:
            assert book.do(ledgers.STEP).text

    return job


def late_step(short, long):
    """Open the file, play a contest durably, write its answer and close. 48 rounds pass three checkpoints."""
    name = "Open and play one step: at step 10,000 against step 100"
    return timed_ratio(name, _open_and_play(long), _open_and_play(short), 1.5, rounds=48)


def large_ledger(folder, fight):
    """The same, in the last of many encounters of 100 steps."""
    large, small = (ledgers.campaign(folder / f"campaign-{size}.db", fight, size) for size in (1_000_000, 10_000))
    name = "The same in a ledger of 1,000,000 events against one of 10,000"
    return timed_ratio(name, _open_and_play(large), _open_and_play(small), 1.2, rounds=48)


def _overrule(path, line):
    """All that a GM waits for: open the file, rule, commit, write the answer and close. Each round has a new copy."""
    copy = path.with_suffix(".ruled")

    def prepare():
        shutil.copy(path, copy)
        with open(copy, "r+b") as file:
            os.fsync(file.fileno())  # Or the ruling's commit would have to write out the whole copy.

    def job():
        with Session(copy) as session:
            answer = session.do(line)
            assert answer.tell() and answer.edit.steps

    return Prepared(prepare, job)


def overrule_many(middling, long):
    """The first creature's Strength changes, so that three steps in ten are stored anew."""
    jobs = (_overrule(path, "overrule 1 str=20") for path in (long, middling))
    return timed_ratio("Overrule with ten times the later steps (10,000 against 1,000)", *jobs, 12, rounds=3, pick=min)


def overrule_near_the_end(short, long):
    """A contest gets a bonus."""
    jobs = (_overrule(path, f"overrule {steps - 9} bonus=+5") for path, steps in ((long, 10_000), (short, 100)))
    return timed_ratio("Overrule ten steps from the end: of 10,000 against of 100", *jobs, 2, rounds=31)


def bytes_a_step(long):
    """The whole file, with its indexes and checkpoints."""
    with Session(long) as session:
        events = session.store.last_seq()
    return Measure("Bytes a step", long.stat().st_size / 10_000, detail=f"{events / 10_000:.1f} events a step")


def steps_a_second(folder):
    """Through `Ledger.do`: parse, decide, append and write the answer."""
    for path, how in ((folder / "durable.db", "each one durable"), (IN_MEMORY, "in memory")):
        with Ledger(path) as book:
            book.do(ledgers.START)
            start = time.perf_counter()
            assert all(book.do(line).text for line in ledgers.lines(1_000))
            seconds = time.perf_counter() - start
        yield Measure(f"Whole steps a second, {how}", 1_000 / seconds, detail=f"{seconds:.2f} ms a step")
