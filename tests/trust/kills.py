"""Kill a writer at random moments, and check what is left. For a long run: python -m tests.trust.kills 1000"""

import os
import random
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from ledger.lab import scripts
from ledger.session.session import Session
from ledger.store.verify import verified
from tests.trust.ledgers import sql
from tests.trust.processes import FORK, started

OPENING = "encounter Crash rules=holds seed=1\nadd Ana hp=900000\nadd Bo hp=900000\norder ana bo"
# Each is one transaction: steps, a script, a ruling that writes many steps anew, and moves through history.
PLAYS = (
    "next",
    "damage bo 1d6",
    "separate ana bo\nana grapple bo force\nnext\nnext\nroll 40d6",
    "overrule 2 hp={number}",
    "next\nundo",
    "dispute 1",
)
KILLS_A_LEDGER = 12


def _write(path, seed, pipe):
    """Say what is about to be played, and afterwards the hash that acknowledges it."""
    chance = random.Random(seed)
    with Session(path) as session:
        while True:
            text = chance.choice(PLAYS) if session.current() else OPENING
            script = scripts.parsed(text.format(number=chance.randint(800_000, 900_000)), "play")
            pipe.send(len(script.lines))
            assert not any(each.answer.refusal for each in scripts.run(session, script))
            latest = session.fight().timeline.latest
            pipe.send((latest.number, latest.hash))


def _operations(path):
    """The first to open the file after a kill is a command that only reads."""
    with Session(path) as session:
        fight = session.current()
        return [(logged.number, logged.hash) for logged in fight.operations] if fight else []


def kill_once(path, chance, tally):
    before = _operations(path)
    ours, theirs = FORK.Pipe(duplex=False)
    writer = started(_write, path, chance.random(), theirs)
    theirs.close()
    # Some transactions first, so that a slow machine is not always killed in the same place.
    heard = [ours.recv() for _ in range(1 + 2 * chance.randrange(4))]
    time.sleep(chance.uniform(0, 0.02))
    writer.kill()
    writer.join()
    assert writer.exitcode == -9, "the writer stopped by itself"
    try:
        while True:
            heard.append(ours.recv())
    except (EOFError, OSError):
        ours.close()
    tally["kills"] += 1
    tally["kills inside a transaction"] += os.path.exists(f"{path}-journal")

    acknowledged, after = heard[1::2], _operations(path)
    assert after[: len(before)] == before and set(acknowledged) <= set(after), "an acknowledged operation is lost"
    unacknowledged = len(after) - (acknowledged[-1][0] if acknowledged else len(before))
    assert unacknowledged in (0, heard[-1] if len(heard) % 2 else 0), "part of a transaction shows"
    if after:
        report = verified(str(path))
        assert report.sound, report.told()
        assert sql(path, "PRAGMA integrity_check") == [("ok",)]
    tally["transactions acknowledged"] += len(acknowledged)
    tally["committed, but killed before the answer"] += bool(unacknowledged)


def kill_often(folder, kills, seed=0):
    chance, tally = random.Random(seed), Counter()
    for number in range(kills):
        kill_once(folder / f"{number // KILLS_A_LEDGER}.db", chance, tally)
    return tally


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for what, count in kill_often(Path(scratch), int(sys.argv[1])).items():
            print(f"{count:>6,} {what}")
    print("Nothing acknowledged was lost, nothing half-written showed, and every ledger verified.")
