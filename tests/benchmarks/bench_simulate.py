import importlib.util
import io
import os
import random
import subprocess
import sys
import time
import zipfile
from pathlib import Path

from ledger.lab.simulation import Question, planning, simulated
from ledger.lab.simulation.script import script
from tests.benchmarks.harness import Measure, peak_megabytes, side_by_side, timed_ratio

ROOT = Path(__file__).parents[2]
FIRST_RELEASE = "1f0225d"
RUNS = 4000
CAST = [
    "add Hero count=4 str=16 hp=22 ac=13 pc",
    "add Orc count=4 str=16 hp=22 ac=13",
    "weapon hero*,orc* Javelin hit=+5 damage=1d6+3",
]
# It reads fights from standard input, and prints the CPU seconds of a step. Adding the creatures is not timed.
_PLAYER = f"""import sys, time, ledger
assert not hasattr(ledger, "simulate"), "this is not the first release"
seconds = steps = 0
for fight in sys.stdin.read().split("\\n\\n"):
    lines, book = fight.splitlines(), ledger.Ledger(":memory:")
    for line in lines[:{len(CAST) + 1}]:
        book.do(line)
    began = time.process_time()
    for line in lines[{len(CAST) + 1}:]:
        book.do(line)
        steps += 1
    seconds += time.process_time() - began
print(seconds / steps)"""


def saved(folder, rules, cast=CAST):
    path = folder / f"{rules.replace(' ', '-')}.enc"
    path.write_text("\n".join([f"encounter Brawl rules={rules}", *cast]), "utf-8")
    return str(path)


def cpu(plan):
    began = time.process_time()
    found = simulated(plan, workers=1)
    return time.process_time() - began, found


def first_release(folder):
    """Its code, from this repository's history."""
    archive = subprocess.run(["git", "archive", "--format=zip", FIRST_RELEASE, "ledger"], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, f"This needs a clone with its whole history, as far back as {FIRST_RELEASE}."
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder / "first")
    return folder / "first"


def against_the_first_release(name, folder, release, tactics):
    """It is given the lines of the very runs that are simulated, so it has no steps to choose. We choose ours.

    It knew no criticals and no dying, so these fights have neither.
    """
    path = saved(folder, "holds critical=none", [each.replace(" pc", " side=heroes") for each in CAST])
    plan = planning.of_script(path, Question(runs=100, tactics=tactics))
    runs = ([line for line in script(plan, run)[len(CAST) + 1 :] if line and line[0] != "#"] for run in range(1, 21))
    fights = "\n\n".join("\n".join(["encounter Brawl rules=holds", *CAST, *lines]) for lines in runs)
    command, ours, theirs = [sys.executable, "-c", _PLAYER], [], []
    for _ in range(5):
        seconds, found = cpu(plan)
        ours.append(seconds / found.steps)
        theirs.append(float(subprocess.check_output(command, input=fights, text=True, cwd=release)))
    detail = f"{min(ours) * 1e6:.0f} µs against {min(theirs) * 1e6:.0f} µs"
    return Measure(name, min(theirs) / min(ours), 5, at_least=True, detail=detail)


def bare_brawl(dice):
    """The same dice and the same choice of target, with no rules, no events and no tactics."""
    hp = [22] * 8
    order = sorted(range(8), key=lambda _: -dice.randint(1, 20))
    while any(hp[:4]) and any(hp[4:]):
        for actor in order:
            foes = [each for each in (range(4, 8) if actor < 4 else range(4)) if hp[each]]
            if hp[actor] and foes and (face := dice.randint(1, 20)) + 5 >= 13:
                target = min(foes, key=hp.__getitem__)
                hp[target] = max(hp[target] - 3 - sum(dice.randint(1, 6) for _ in range(1 + (face == 20))), 0)


def beside_others(folder):
    """dnd5e-engine needs Python 3.12. PEER_PYTHON may name another interpreter that has it."""
    plan = planning.of_script(saved(folder, "srd52"), Question(runs=200))
    seconds, found = min((cpu(plan) for _ in range(3)), key=lambda each: each[0])
    ours, dice = found.runs / seconds, random.Random(0)
    (floor,) = side_by_side(lambda: [bare_brawl(dice) for _ in range(2000)], rounds=3, pick=min)
    detail = f"{2000 / floor:,.0f} fights a second against {ours:,.0f}"
    yield Measure("How many times as fast a bare loop of the same dice is", 2000 / floor / ours, detail=detail)
    if python := os.environ.get("PEER_PYTHON") or (importlib.util.find_spec("dnd5e_engine") and sys.executable):
        command = [python, Path(__file__).with_name("peer_brawl.py"), "100"]
        theirs, _, rounds = max(list(map(float, subprocess.check_output(command).split())) for _ in range(3))
        lengths = f"{found.variants[0].rounds:.1f} and {rounds:.1f} rounds"
        detail = f"{ours:,.0f} fights a second against {theirs:,.0f}, of {lengths}"
        yield Measure("How many times as fast as dnd5e-engine it brawls", ours / theirs, detail=detail)


def whole_commands(folder):
    path = saved(folder, "holds")

    def command(runs, workers):
        return [sys.executable, "-m", "ledger", "simulate", path, "--runs", str(runs), "--workers", str(workers)]

    def job(runs, workers):
        return lambda: subprocess.run(command(runs, workers), stdout=subprocess.DEVNULL, check=True)

    one, two = side_by_side(job(RUNS, 1), job(RUNS, 2), rounds=2, pick=min)
    yield Measure("`simulate` with two workers", one / two, 1.7, True, f"{two:.1f} s against {one:.1f} s")
    yield timed_ratio("`simulate` with ten times the runs", job(RUNS, 2), job(RUNS // 10, 2), 11, rounds=1)
    more, less = (peak_megabytes(command(runs, 2)) for runs in (RUNS, RUNS // 10))
    yield Measure("Its peak memory", more / less, 1.5, detail=f"{more:.0f} MB against {less:.0f} MB")


def measures(folder):
    """Four against four. Steps and fights are in CPU time on one core, and commands are whole, by the clock."""
    release = first_release(folder)
    for kind, tactics in (("a brawl", []), ("wrestling", ["hero*=wrestle"])):
        name = f"Speed of a simulated step, against the first release's `Ledger.do`, in {kind}"
        yield against_the_first_release(name, folder, release, tactics)
    yield from beside_others(folder)
    yield from whole_commands(folder)
