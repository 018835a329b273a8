"""Laws of what a ruling does to the rest of a fight."""

import re
from random import Random

import pytest

from ledger.model.operations import RULINGS
from ledger.session.session import Session
from ledger.views import data
from tests.laws.brawls import brawl
from tests.laws.fights import cases, dice, lines_of, played, results, state

IDLE = ("conflict", "lapsed")


def unruled(case):
    """A brawl with no rulings, in which line N is step N and the ledger rolled every die."""
    lines = brawl(case.seed, case.rules, rulings=0, faces=False)
    opening, *steps = lines
    # An interrupt goes before an earlier step, unless it is told to stay where it is typed.
    steps = [re.sub(r" interrupt|cast Shield", r"\g<0> in-place", line) for line in steps]
    session = Session(":memory:")
    session.do(opening)
    return session, opening, [line for line in steps if not session.attempt(line).refusal]


def rolls_of(session, steps, case):
    """A few steps whose own d20 the GM has said nothing about."""
    plain = [
        number
        for number, result in results(session).items()
        if result["margin"] is not None
        and re.search(r"\?", own := steps[number - 1].split(" vs ")[0].split(" self ")[0])
        and not re.search(r" (adv|dis|flat|bonus=|outcome=)", own)
    ]
    if not plain:
        pytest.skip("this fight has no roll to rule on")
    return Random(str(case)).sample(plain, min(3, len(plain)))


def test_the_fights_give_the_laws_something_to_hold_of():
    verbs = {line.split()[0] for case in (*cases("brawl"), *cases("bout")) for line in lines_of(case)}
    assert verbs >= {*RULINGS, "undo"}


def test_a_ruling_that_changes_nothing_changes_nothing(lines):
    with played(lines) as session:
        before, rolled, stood = results(session), dice(session), state(session)
        for number in list(before)[::12]:
            inserted = session.do(f'insert {number} note "Nothing happens"').json(state=False)
            assert (inserted["changed"], dice(session), state(session)) == ([], rolled, stood), number
            assert session.do(f"void {inserted['step']}").json(state=False)["changed"] == []
            assert (results(session), dice(session), state(session)) == (before, rolled, stood), number


def test_a_ruling_and_its_reverse_restore_every_die_and_every_outcome(case):
    session, _, steps = unruled(case)
    with session:
        before, rolled, stood = results(session), dice(session), state(session)
        pairs = [("bonus=+15", "bonus=+0"), ("dis", "normal"), ("bonus=-15", "bonus=+0")]
        for number, (ruling, reverse) in zip(rolls_of(session, steps, case), pairs, strict=False):
            session.do(f"overrule {number} {ruling}")
            session.do(f"overrule {number} {reverse}")
            assert rolled.items() <= dice(session).items(), (number, ruling)
            assert (results(session), state(session)) == (before, stood), (number, ruling)


def test_a_fight_after_a_ruling_is_the_fight_played_that_way_from_the_start(case):
    session, opening, steps = unruled(case)
    with session:
        for number in rolls_of(session, steps, case):
            word = "bonus=-15" if results(session)[number]["outcome"] == "success" else "bonus=+15"
            session.do(f"overrule {number} {word}")
            with Session(":memory:") as fresh:
                fresh.do(opening)
                retyped = [line.replace("?", f"? {word}", at == number) for at, line in enumerate(steps, 1)]
                assert_plays_as(session, fresh, retyped)
            session.do("undo")


def assert_plays_as(ruled, fresh, lines):
    """Type the lines as a table would have that knew the ruling: it leaves out what no longer happens."""
    fight = ruled.fight()
    for (number, result), line in zip(results(ruled).items(), lines, strict=True):
        after = data.state(fight.standing(fight.timeline.find(str(number)))) | {"conflicts": [], "unsettled": []}
        turn = (after["round"], after["turn"])
        passes = bool(re.match(r"(then )?(next|end turn)", line))
        if result["outcome"] in IDLE and "remove" in line:
            return  # It may still end a turn, which no typed line does in one step.
        if result["outcome"] in IDLE or (passes and turn == (state(fresh)["round"], state(fresh)["turn"])):
            fresh.do('note "Left out"')
            continue
        if passes:
            line = f'next "{after["turn"]}"'
        typed = fresh.do(line.removeprefix("then ")).json()
        if (passes or "remove" in line) and turn != (typed["state"]["round"], typed["state"]["turn"]):
            return  # It kept its place past a turn that came back.
        assert {key: typed[key] for key in result} == result, line
        assert typed["state"] == after, line
