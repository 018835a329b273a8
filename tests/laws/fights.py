"""The random fights that the laws are tried on: the referee's wrestling bouts, and brawls in the whole language.

Some have awkward names, and creatures copied from an earlier encounter.
"""

import re
from functools import lru_cache
from random import Random
from typing import NamedTuple

from ledger.model.events import Rolled
from ledger.session.session import Session
from ledger.views import data
from tests.laws.brawls import RULES, brawl
from tests.referee.drafts import NAMES
from tests.referee.fights import Fight
from tests.scale import seeds

ODD_NAMES = [
    '"Dex"', '"K\'thar the 2nd"', '"T17"', '“Big "Al"”', '"none"', '"a,b"', '"@home"', '"Éowyn"', '"Pins"', '"vs"',
    '"hp=3"', '"# 1"', '"Orc*"', '"because"', '"Goblin 2"', '"Goblin"', '"last"', '"Orc-"', '"竜"', '"<b>{x}%s"',
]  # fmt: skip
EARLIER = [
    'encounter "Last week" rules=holds seed=1',
    "add Veteran str=16 athletics=+5 dex-save=+4 hp=30 ac=17 attacks=2 unarmed=1d4+1 proficient pc",
    'weapon veteran "long sword" hit=+5 damage=1d8+3',
    "weapon veteran dagger damage=1d4",
    "power veteran Roar save=wis dc=12 gives=frightened rounds=1",
    "damage veteran 12",
]


class Case(NamedTuple):
    """`kind` is `bout` or `brawl`."""

    kind: str
    rules: str
    seed: int

    def __str__(self):
        return f"{self.kind}-{self.rules}-{self.seed}"


def cases(kind):
    return [Case(kind, rules, seed) for rules in RULES for seed in seeds(1)]


@lru_cache(maxsize=256)
def lines_of(case):
    """The lines of one fight. Some of them are refused."""
    if case.kind == "bout":
        fight = Fight(case.seed, case.rules, length=35, rulings=0.2)
        lines = [fight.opening, *fight]
    else:
        lines = brawl(case.seed, case.rules, rulings=0.2)
    random = Random(str(case))
    names = dict(zip(NAMES, random.sample(ODD_NAMES, len(NAMES)), strict=True)) if random.random() < 0.35 else {}
    veterans = random.sample([*NAMES, "Rat"], random.randint(0, 2))

    def disguised(line):
        line = re.sub(r"\badd (\w+)", lambda found: found[0] + " from=veteran" * (found[1] in veterans), line)
        return re.sub(r"\b[A-Z][a-z]+\b", lambda found: names.get(found[0], found[0]), line)

    return [*EARLIER, *map(disguised, lines)]


def playing(session, lines):
    """Play the lines, and yield each of the fight's own with its answer, which may be a refusal."""
    for count, line in enumerate(lines):
        answer = session.attempt(line)
        if count > len(EARLIER):
            yield line, answer


def played(lines, path=":memory:"):
    session = Session(path)
    list(playing(session, lines))
    return session


def rows(session):
    return session.store.query("SELECT * FROM events ORDER BY seq")


def story(session):
    """All that is in force: every step with its events, the whole state, and the disputes."""
    fight = session.fight()
    return [(step.number, step.events) for step in fight.timeline.steps()], fight.standing()


def dice(session):
    return {(s.number, die.address): die.face for s in session.fight().timeline.steps() for die in s.each(Rolled)}


def state(session):
    return session.do("show").json()["state"]


def results(session):
    """Each step's outcome, margin and distance, by its number."""
    return {step.number: data.result(step) for step in session.fight().timeline.steps()}
