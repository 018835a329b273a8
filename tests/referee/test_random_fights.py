"""The ledger and the referee play the same random fights, and must agree after every line."""

from functools import cache

import pytest

from ledger import Ledger, rulesets
from tests.referee.compare import disagreement
from tests.referee.fights import HISTORY_WEIGHTS, Fight
from tests.referee.referee import RULESETS
from tests.referee.table import CONDITIONS, Refused
from tests.scale import scaled

SAMPLE = {"levels": 20, "holds": 12, "srd51": 14, "srd52": 12}
# The first to beat some of its opponents and not all; and one where a `next` loses the first of two saves.
FURTHER = {"levels": [33], "srd51": [190]}
# These are left to `tests/combat` and `tests/laws`.
UNKNOWN = {
    "power", "pool", "rename", "reveal", "conceal", "end", "rest", "wait", "enter", "leave", "multiattack", "recharge",
    "combat", "edition", "numbers",
}  # fmt: skip
RARER_RULES = [
    "critical: natural 20", "critical: exposed", "critical: said", "ruled out: natural 20", "ruled out: exposed",
    "defence", "temporary HP", "evasion", "cover on a save", "attack under water", "maxhp lowered HP", "drained to 0",
    "massive damage", "blow at 0 HP", "critical at 0 HP", "woke on a 20", "three passes", "died of a death save",
    "death save answered", "death save rolled by next", "concentration save answered", "lapsed",
    "concentration save rolled by next", "rider unsettled", "crawl", "push parted the two", "flier fell",
    "save while incapacitated", "walk while incapacitated", "contest lost while incapacitated",
    "tie broken by Dex", "initiative at dis", "two delay for one", "order passed the fallen",
    "delay passed the fallen", "remove passed the fallen", "turn had come", "played in a passed turn",
    "decided by word",
]  # fmt: skip


def seeds(rules):
    return sorted({*range(scaled(SAMPLE[rules])), *FURTHER.get(rules, ())})


@cache
def played(rules, seed):
    """The fight's lines, each with the referee's answer and state, and the words for all that happened in it."""
    fight, lines, reached = Fight(seed, rules), [], set()
    for line in fight:
        table = fight.referee.table
        lines.append((line, fight.expected, fight.referee.state()))
        if isinstance(fight.expected, Refused):
            reached.add("refusal")
            continue
        reached |= {line.split()[0], *(offer.verb + " offered" for offer in table.offers)}
        reached |= {condition for each in table.creatures.values() for condition in table.conditions(each)}
        for step in fight.referee.steps:
            reached |= {*step.reached, step.result.outcome, *(die.purpose + " die" for die in step.cup.faces)}
            reached |= {step.line.verb} if step.result.outcome != "conflict" else set()
    return fight.opening, lines, reached


@pytest.mark.parametrize(("rules", "seed"), [(rules, seed) for rules in RULESETS for seed in seeds(rules)])
def test_the_ledger_agrees_with_the_referee(rules, seed):
    opening, lines, _ = played(rules, seed)
    with Ledger(":memory:") as book:
        book.do(opening)
        for count, (line, expected, state) in enumerate(lines, 1):
            found = disagreement(book, line, expected, state)
            assert not found, "\n".join([opening, *(line for line, *_ in lines[:count]), found])


def reached(*names):
    return set().union(*(played(rules, seed)[2] for rules in names for seed in seeds(rules)))


@pytest.mark.parametrize(
    ("rules", "events"),
    [
        ("levels", {"follow offered", "aoo offered", "counter offered", "dominated", "helpless", "partial"}),
        ("holds", {"pinned", "choking", "choke die", "fall die"}),
        ("srd51", {"fall die", "unarmed strike"}),
        ("srd52", {"fall die", "unarmed strike", "concentration capped"}),
    ],
)
def test_the_sample_reaches_every_action_and_what_follows_from_it(rules, events):
    common = {"refusal", "conflict", "success", "failure", "prone", "incapacitated", "bonus die", "damage die"}
    common |= {"dying", "dead", "next passed the fallen", "turn left unplayed"}
    assert {*rulesets.get(rules).vocabulary.actions, *common, *events} - reached(rules) - UNKNOWN == set()


def test_the_sample_reaches_every_gm_line_and_history_line():
    lines = {*rulesets.get("holds").vocabulary.gm_lines, *HISTORY_WEIGHTS, "redo", "preview"}
    assert lines - reached(*RULESETS) - UNKNOWN == set()


def test_the_sample_reaches_the_rarer_rules():
    assert {*RARER_RULES, *CONDITIONS} - reached(*RULESETS) == set()


@pytest.mark.parametrize("rules", RULESETS)
def test_the_referee_knows_every_option_and_its_default(rules):
    options = rulesets.get(rules).vocabulary.options
    declared = {name: option for name, option in options.items() if name not in UNKNOWN}
    known = RULESETS[rules].OPTIONS
    assert {name: values[0] for name, values in known.items()} == {n: str(o.default) for n, o in declared.items()}
    assert all(set(option.choices) <= set(known[name]) for name, option in declared.items())
