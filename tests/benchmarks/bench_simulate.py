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
from tests.benchmarks.harness import Measure, peak_megabytes, side_by_side, timed_ratio

ROOT = Path(__file__).parents[2]
BASELINE = "4d75a2a"
BRAWL = ["*=brawl"]
SECONDS = 30  # For one worker. Starting the processes is then a small part of it.
DRAGON = """encounter Dragon rules=srd52
add Ana class=fighter:5 str=18 con=16 hp=49 ac=18 pc
add Maren class=cleric:5 wis=18 con=14 hp=38 ac=18 pc
add Pip class=rogue:5 dex=18 con=14 hp=38 ac=16 pc
add Odo class=wizard:5 int=18 dex=14 con=14 hp=32 ac=15 pc
weapon ana greatsword
weapon maren mace
weapon pip rapier
add Dragon from="young green dragon"
"""
# It prints the CPU seconds of the quickest batch. Both releases are run so, each from its own folder.
_BRAWLER = """import sys, time
from ledger.lab.simulation import Question, planning, simulated
plan, times = planning.of_script(sys.argv[1], Question(runs=50, tactics=["*=brawl"])), []
for _ in range(3):
    began = time.process_time()
    simulated(plan, workers=1)
    times.append(time.process_time() - began)
print(min(times) / 50)"""


def saved(folder, name, script):
    (folder / f"{name}.enc").write_text(script, "utf-8")
    return str(folder / f"{name}.enc")


def brawl(folder, heroes=4, orcs=4, rules="srd52"):
    lines = [
        f"encounter Brawl rules={rules}",
        f"add Hero count={heroes} str=16 hp=22 ac=13 pc",
        f"add Orc count={orcs} str=16 hp=22 ac=13",
        "weapon hero*,orc* Javelin hit=+5 damage=1d6+3",
    ]
    return saved(folder, f"{heroes}-{orcs}-{rules.replace(' ', '-')}", "\n".join(lines))


def cpu(plan):
    began = time.process_time()
    found = simulated(plan, workers=1)
    return time.process_time() - began, found


def against_the_baseline(folder):
    """Its code comes from this repository's history. It had criticals and dying only with combat=full."""
    archive = subprocess.run(["git", "archive", "--format=zip", BASELINE, "ledger"], cwd=ROOT, capture_output=True)
    assert archive.returncode == 0, f"This needs a clone with its whole history, as far back as {BASELINE}."
    zipfile.ZipFile(io.BytesIO(archive.stdout)).extractall(folder / "baseline")

    def seconds(root, rules):
        command = [sys.executable, "-c", _BRAWLER, brawl(folder, rules=rules)]
        return float(subprocess.check_output(command, cwd=root, env=os.environ | {"PYTHONPATH": str(root)}))

    turns = [(seconds(ROOT, "srd52"), seconds(folder / "baseline", "srd52 combat=full")) for _ in range(3)]
    ours, theirs = map(min, zip(*turns, strict=True))
    detail = f"{1 / ours:,.0f} fights a second against {1 / theirs:,.0f}"
    return Measure(f"Speed of a brawl, against commit {BASELINE}", theirs / ours, 3, True, detail)


def step_ratio(name, plan, other, target):
    """Each simulation is whole, so what it works out before its first run is counted."""
    turns = [[seconds / found.steps for seconds, found in (cpu(plan), cpu(other))] for _ in range(3)]
    ours, theirs = map(min, zip(*turns, strict=True))
    return Measure(name, ours / theirs, target, detail=f"{ours * 1e6:.0f} µs against {theirs * 1e6:.0f} µs")


def default_tactics(folder, runs=2000):
    dragon = planning.of_script(saved(folder, "dragon", DRAGON), Question(runs=runs))
    plain = planning.of_script(brawl(folder), Question(runs=runs // 4, tactics=BRAWL))
    return step_ratio("A step of four level 5 characters against a young dragon, against a brawl's", dragon, plain, 3)


def crowds(folder, tactics, kind):
    many = planning.of_script(brawl(folder, 77, 78), Question(runs=8, rounds=100, tactics=tactics))
    few = planning.of_script(brawl(folder, 10, 10), Question(runs=60, rounds=100, tactics=tactics))
    return step_ratio(f"A step among 155 creatures, against one among 20, {kind}", many, few, 1.5)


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
    plan = planning.of_script(brawl(folder), Question(runs=200, tactics=BRAWL))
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


def command(path, runs, *flags):
    return [sys.executable, "-m", "ledger", "simulate", path, "--runs", str(runs), "--json", *flags]


def twice_the_workers(name, one, two):
    """Both are commands, and must print the same."""
    printed = set()
    jobs = (lambda each=each: printed.add(subprocess.check_output(each)) for each in (one, two))
    alone, shared = side_by_side(*jobs, rounds=2, pick=min)
    assert len(printed) == 1, "The result depends on the workers."
    return Measure(name, alone / shared, 1.8, True, f"{shared:.1f} s against {alone:.1f} s, with the same result")


def on_dask(path, runs):
    from distributed import LocalCluster

    here = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_kwargs": {"dashboard": False}}
    one, two = (LocalCluster(n_workers=count, threads_per_worker=1, **here) for count in (1, 2))
    with one, two:
        commands = (command(path, runs, "--scheduler", each.scheduler_address) for each in (one, two))
        return twice_the_workers("`simulate` with two Dask workers", *commands)


def whole_commands(folder):
    path = brawl(folder)
    seconds, found = cpu(planning.of_script(path, Question(runs=300)))
    runs = int(SECONDS * found.runs / seconds)
    one, two, short = (
        command(path, *each) for each in ((runs, "--workers=1"), (runs, "--workers=2"), (runs // 10, "--workers=2"))
    )
    yield twice_the_workers("`simulate` with two workers", one, two)
    yield on_dask(path, runs)
    jobs = (lambda each=each: subprocess.check_output(each) for each in (two, short))
    yield timed_ratio("`simulate` with ten times the runs", *jobs, 11, rounds=1)
    more, less = map(peak_megabytes, (two, short))
    yield Measure("Its peak memory", more / less, 1.5, detail=f"{more:.0f} MB against {less:.0f} MB")


def measures(folder):
    """Steps and fights are in CPU time on one core, and commands are whole, by the clock."""
    yield against_the_baseline(folder)
    yield default_tactics(folder)
    yield crowds(folder, BRAWL, "in a brawl")
    yield crowds(folder, [], "under the default tactics")
    yield from beside_others(folder)
    yield from whole_commands(folder)
