"""Nothing that a ruleset declares goes untested, and nothing outside a ruleset depends on which one it is."""

import ast
import importlib
from pathlib import Path

import pytest

from ledger import rulesets
from ledger.lab import scripts

ROOT = Path(__file__).resolve().parents[2]
each_ruleset = pytest.mark.parametrize("name", rulesets.names())


@pytest.fixture(scope="module")
def claims():
    """What every `@proves` test shows. Each of those checks its own claims as it runs."""
    folders = ("combat", "engine", "rulesets")
    paths = [path for folder in folders for path in (ROOT / "tests" / folder).rglob("test_*.py")]
    modules = [importlib.import_module(".".join(path.relative_to(ROOT).with_suffix("").parts)) for path in paths]
    return [claim for module in modules for test in vars(module).values() for claim in getattr(test, "claims", ())]


@each_ruleset
def test_every_rule_has_a_test(claims, name):
    proved = {rule for claim in claims for rule in claim.rules}
    assert set(rulesets.get(name).vocabulary.rules) - proved == set()


@each_ruleset
def test_every_value_of_an_option_has_a_test_and_so_do_two_of_each_number(claims, name):
    for option in rulesets.get(name).options:
        own = [claim.options for claim in claims if claim.ruleset == name]
        tried = {options[option.name] for options in own if option.name in options}
        assert tried >= {option.default, *option.choices} and len(tried) > 1, option.name


@each_ruleset
def test_the_replays_are_full_fights_that_use_every_verb(name):
    paths, verbs = sorted((ROOT / "replays" / name).glob("*.enc")), set()
    for path in paths:
        with scripts.scratch() as session:
            scripts.run_through(session, scripts.load(str(path)))
            verbs |= {step.declaration.verb for step in session.fight().timeline.steps()}
            assert session.standing().state.round >= 3, path.name
    assert len(paths) >= 3
    # These have no rule of their own in any ruleset, and `tests/combat` plays them under each.
    assert set(rulesets.get(name).actions) - verbs <= {"act", "multiattack", "recharge"}


@pytest.mark.parametrize("room", ["engine", "history", "language", "model", "store", "session", "views"])
def test_no_other_room_tests_for_a_ruleset_or_one_of_its_rules(room):
    own = {rule.id for name in rulesets.names() for rule in rulesets.get(name).rules}
    own |= set(rulesets.names()) - {"holds"}  # A grip has `holds` too.
    paths = list((ROOT / "ledger" / room).rglob("*.py"))
    assert paths
    for path in paths:
        texts = {node.value for node in ast.walk(ast.parse(path.read_bytes())) if isinstance(node, ast.Constant)}
        assert texts & own == set(), path
