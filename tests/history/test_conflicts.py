"""A step stores ids and the users' own words, and none of our sentences."""

import json
import re

import pytest

from ledger.rulesets.srd51 import Srd51
from tests.laws.brawls import RULES, brawl
from tests.scale import some

FIGHT = (
    "encounter Ford rules=srd51", "add Ana hp=20 pc", "add Bo hp=20", "bo grapple ana 15 vs 2", "ana escape 3 vs 9",
    "overrule 3 2 vs 15",
)  # fmt: skip
DICE_ADDRESS = "^d20| save$"
CAUSE = "has no grip on Ana"


def texts(value):
    if isinstance(value, dict | list):
        return [text for each in (value.values() if isinstance(value, dict) else value) for text in texts(each)]
    return [value] if isinstance(value, str) else []


def test_a_conflict_stores_its_rule_and_is_explained_when_it_is_read(run):
    assert CAUSE in run("run", "-", input="\n".join(FIGHT)).stdout
    assert CAUSE in run("why", "4").stdout and CAUSE not in run("export", "--format", "jsonl").stdout


def test_a_conflict_that_todays_rules_would_allow_is_told_by_its_rule(run, monkeypatch):
    run("run", "-", input="\n".join([*FIGHT[:3], "order ana bo", "next", "bo grapple ana 15 vs 2", "void 4"]))
    monkeypatch.setattr("ledger.engine.costs._require_turn", lambda *_: None)
    monkeypatch.setattr(Srd51, "revision", Srd51.revision + 1)
    assert re.search(r'It breaks the rule "[^"]+". \[core.turn\]', run("why", "5").stdout)


@pytest.mark.parametrize("rules", some(RULES, 1, "phrases"))
def test_no_label_or_remark_of_a_random_fight_is_a_phrase_of_ours(run, rules):
    lines = list(brawl(5, rules, length=60, rulings=0.15))
    run("run", "--keep-going", "-", input="\n".join(lines))
    typed, rows = " ".join(lines).lower(), map(json.loads, run("export", "--format", "jsonl").stdout.splitlines())
    stored = texts([row["data"] for row in rows if row.get("type") in ("contest", "remark", "conflict")])
    phrases = {text for text in stored if " " in text and not re.search(DICE_ADDRESS, text)}
    assert stored and {text for text in phrases if text.lower() not in typed} == set()
