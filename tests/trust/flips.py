"""Flip one random bit of a ledger, and see what each command says. For a long run: python -m tests.trust.flips 5000

A command must print what it prints for the sound file, or say that the file is damaged.
"""

import os
import random
import re
import sys
import tempfile
from collections import Counter
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from ledger.cli import cli
from tests.trust.ledgers import BRAWL, play

LEDGER = Path("campaign.db")
# Between them they read every kind of row. The later ones write, and then read what they wrote.
COMMANDS = (
    ["show", "--json"],
    ["-e", "the ford", "log", "--all"],
    ["history"],
    ["encounters"],
    ["bestiary", "list"],
    ["why", "grab"],
    ["show", "--player"],
    ["export", "--format", "jsonl"],
    ["do", "add Grub from=troll"],
    ["do", "@again damage bo 1d6"],
    ["do", "overrule grab adv"],
    ["do", "restore lull"],
    ["show", "--json"],
    ["do", "encounter Third rules=holds seed=3"],
)


def run(command, input=None):
    with patch("ledger.session.encounters.now", lambda: "2026-01-01T19:00:00Z"):
        return CliRunner().invoke(cli, command, input, prog_name="ledger")


def make_ledger():
    """Its current encounter is not its last, has a checkpoint, and ends on an operation of one row."""
    run(["bestiary", "load", "-"], "Name,AC,HP\nTroll,14,52\nImp,12,7\n")
    run(["bestiary", "correct", "set troll hp=60"])
    play(LEDGER, "encounter First rules=holds seed=7", *BRAWL, "bookmark lull", *["damage bo 1d6", "next"] * 6)
    play(LEDGER, "encounter Second rules=srd51 seed=2", "add Cy hp=30", "add Shade secret", "damage cy 7")
    play(LEDGER, "retitle The ford", "use first", "damage ana 7", "damage ana 2", "undo")
    return LEDGER.read_bytes()


def verdicts(data, right):
    """What came of each command on a file of those bytes, up to the first write that was refused."""
    LEDGER.write_bytes(data)
    for command, expected in zip(COMMANDS, right, strict=True):
        result = run(command)
        if result.exception and not isinstance(result.exception, SystemExit):
            yield command, f"traceback: {result.exception!r}"
        elif (result.exit_code, _answer(result.stdout)) == (0, _answer(expected)):
            yield command, "right"
        elif result.exit_code == 1 and "is damaged" in result.stderr and expected.startswith(result.stdout):
            yield command, "damaged"
            if command[0] == "do":
                return
        elif result.exit_code == 0 and re.sub(r".*Run ledger verify.*\n", "", result.stdout) == expected:
            yield command, "damaged"  # The right answer, with a warning about another encounter.
        elif command[0] == "export" and "may be missing" in result.stderr and _rows(result.stdout) == _rows(expected):
            yield command, "damaged"
        else:
            yield command, f"wrong: {result.exit_code} {result.stderr[:200] or result.stdout[:200]}"


def _answer(output):
    """A flip in the format's number adds the notice of an upgrade, or takes it away."""
    return re.sub(r".* was upgraded from format .*\n", "", output)


def _rows(export):
    return export.splitlines()[1:]


def flip_often(sound, count, seed=0):
    """The count of each verdict, and the faults. Half of the flips are aimed at what finds the rows on a page."""
    LEDGER.write_bytes(sound)
    results = [run(command) for command in COMMANDS]
    assert not any(each.exit_code for each in results), [each.output for each in results if each.exit_code]
    chance, tally, faults = random.Random(seed), Counter(), []
    used = [place for place in range(len(sound)) if any(sound[max(place - 4, 0) : place + 4])]
    page_headers = [place for place in range(len(sound)) if place % 4096 < 24 or place < 124]
    short_cells = [place for place in used if sum(byte < 32 for byte in sound[place : place + 8]) > 2]
    for _ in range(count):
        place, bit = chance.choice(chance.choice([used, used, page_headers, short_cells])), chance.randrange(8)
        flipped = sound[:place] + bytes([sound[place] ^ 1 << bit]) + sound[place + 1 :]
        found = list(verdicts(flipped, [each.stdout for each in results]))
        tally.update(verdict.partition(":")[0] for _, verdict in found)
        faults += [(place, bit, *each) for each in found if each[1] not in ("right", "damaged")][:1]
    return tally, faults


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        tally, faults = flip_often(make_ledger(), *map(int, sys.argv[1:]))
    print(dict(tally), *faults, sep="\n")
    sys.exit(bool(faults))
