"""Any input is answered or refused, and soon."""

import importlib
import pkgutil
import re
from contextlib import suppress
from itertools import product
from random import Random

import pytest

import ledger.dice
import ledger.language
from ledger import Refusal
from ledger.base import limits
from ledger.cli.prompt.scene import SessionScene
from ledger.dice.notation import parse
from ledger.dice.pool import MOST_EXTRA_DICE
from ledger.dice.spread import mean, spread
from ledger.lab import scripts
from ledger.language.completion import complete
from tests.fuzz import inputs
from tests.fuzz.inputs import capped
from tests.scale import either, seeds

each_seed = pytest.mark.parametrize("seed", seeds(2))
SCENE = [
    "add Ana str=16 hp=200 attacks=9 pc", "add Bo hp=90 pc", "add Goblin count=2 hp=7", 'add "Sister Maren"',
    "add Ogre size=large hp=59", "weapon ana dagger damage=1d4", "order ana bo", "ana attack ogre 15",
]  # fmt: skip


@each_seed
def test_dice_are_read_or_refused_and_what_is_read_can_be_used(seed):
    random = Random(seed)
    for _ in range(150):
        text = inputs.dice(random)
        with capped(text):
            try:
                dice = parse(text)
            except Refusal as refusal:
                assert refusal.message.strip()
                continue
            assert parse(str(dice)) == dice
            with suppress(Refusal):
                mean(dice)
                check_rolls(dice.bound(lambda name: 3), random)


def check_rolls(dice, random):
    faces = []
    total = dice.roll(lambda sides: faces.append(random.randint(1, sides)) or faces[-1])
    assert len(dice.sides) <= len(faces) <= len(dice.sides) + MOST_EXTRA_DICE
    assert len(dice.doubled().sides) == 2 * len(dice.maxed().sides) == 2 * len(dice.sides)
    left = iter(faces)
    assert sum(part.roll(lambda sides: next(left)) for _, part in dice.parts()) == total
    assert list(spread(dice, faces)) == [total]
    assert total in spread(dice)


@each_seed
def test_a_line_is_completed_and_then_answered_or_refused(seed):
    random, session = Random(seed), scripts.scratch()
    rules = ("levels", "srd52", "holds", "srd51")[seed % 4]
    for line in (f"encounter Scene rules={rules} seed=1", *SCENE):
        session.do(line)
    for _ in range(either(50, 120)):
        line = inputs.line(random)
        with capped(line):
            start = line[: random.choice([len(line), random.randint(0, len(line))])]
            assert start.translate(str.maketrans("“", '"')).endswith(complete(start, SessionScene(session))[0])
        with capped(line):
            try:
                answer = session.do(line)
            except Refusal as refusal:
                assert refusal.message.strip()
            else:
                assert isinstance(answer.tell(), str)
        if random.random() < 0.2:
            with suppress(Refusal):
                session.do("next")


@pytest.mark.parametrize("run", ["(", "*", "-", ": ", "secret ", "(secret) ", '"a" '])
def test_looking_for_a_secret_is_quick_in_the_longest_line(run):
    session, text = scripts.scratch(), run * (9000 // len(run))
    session.do("encounter Scene rules=holds")
    for line in (f"note a {text} secret b", f"note “{text}”", f"void 1 because {text}"):
        with capped(line), suppress(Refusal):
            session.do(line)


def patterns():
    seen = set()
    for package in (ledger.dice, ledger.language):
        for found in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
            for name, value in vars(importlib.import_module(found.name)).items():
                if isinstance(value, re.Pattern) and value not in seen:
                    seen.add(value)
                    yield pytest.param(value, id=f"{found.name}.{name}")


@pytest.mark.parametrize("pattern", list(patterns()))
def test_no_pattern_backtracks_on_a_long_run_that_nearly_fits(pattern):
    runs = ["1", "a", "d", " ", "(", "[", '"', '""', "1,", "a,", "1d", "1+", "?/", "a=", '"a",', "a-", " #", "1."]
    for run, end in product(runs, ["", "\0", '"', " x"]):
        text = run * (limits.LINE_LENGTH // len(run) - 2) + end
        with capped(text):
            pattern.match(text)
            pattern.fullmatch(text)
