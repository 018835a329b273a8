"""Rule tests in the line language: given some lines, when one more is played, then these things are so.

Every fight starts with Ana, Bo, Cy and Di, who are Medium, with +0 in everything, AC 10 and 20 HP. It is on
table dice, so a test must give every die that the rules call for. That makes `5,15` a check in itself: two
faces are refused unless the roll has advantage or disadvantage, and the margin says which it had.
"""

import functools
from typing import NamedTuple

import pytest

from ledger import rulesets
from ledger.base.refusal import Refusal, Unknown
from ledger.lab.scripts import scratch
from tests.scale import some

CAST = ("Ana", "Bo", "Cy", "Di")
OUTCOMES = ("success", "failure", "partial", "done")
IN_TURNS = "order ana bo cy di"
# No event names this rule: it is inside every score.
UNSEEN = {"core.modifier"}


class Claim(NamedTuple):
    """What a test shows under one ruleset."""

    ruleset: str
    rules: frozenset
    options: dict


class Table:
    """`seen` collects the rules that a `when` applied, or that refused a line."""

    def __init__(self, session, ruleset, options):
        self.session, self.ruleset, self.options = session, ruleset, options
        self.seen = set()
        self.step = None

    def __call__(self, *lines):
        """Start a new fight, and play these lines in it."""
        options = " ".join(f"{name}={value}" for name, value in self.options.items())
        self.session.do(f"encounter Test rules={self.ruleset} dice=table {options}")
        for line in (*(f"add {name} hp=20" for name in CAST), *lines):
            self._play(line)
        return self

    def when(self, *lines):
        for line in lines:
            self.step = self._play(line).edit.decided
            self.seen.update(self.step.result.rules)
        return self

    def then(self, *expectations):
        """Each is the rest of an `expect` line. One that starts with an outcome is about the last `when`."""
        for each in expectations:
            about_step = each.split()[0] in OUTCOMES
            self._play(f"expect step {self.step.number} {each}" if about_step else f"expect {each}")
        return self

    def refuses(self, line, rule=None):
        """The line is refused under that rule. `*.size` is the `size` rule of whichever ruleset is playing."""
        refusal = self.session.attempt(line).refusal
        assert refusal, f"`{line}` was played"
        assert not isinstance(refusal, Unknown), f"`{line}` has a typo: {refusal}"
        assert refusal.rule == (rule and rule.replace("*", self.ruleset)), f"`{line}`: {refusal}"
        self.seen.add(refusal.rule)
        return self

    def rejects(self, line):
        """The line is refused, where the sheets name no rule for it."""
        assert self.session.attempt(line).refusal, f"`{line}` was played"
        return self

    def _play(self, line):
        try:
            return self.session.do(line)
        except Refusal as refusal:
            raise AssertionError(f"`{line}`: {refusal}") from None


def proves(*rules, under=None, **options):
    """Run a test, which takes `given`, under each ruleset that its rules belong to, with these options set.

    The claims are checked. The test fails unless each rule was applied or refused a line, and unless the test
    itself would fail with any of the options set otherwise. Shared rules run under every ruleset, or `under` some.
    A short run takes one of them, unless `under` names them.
    """
    owners = [name for name in rulesets.names() if any(rule.startswith(f"{name}.") for rule in rules)]
    claims = [
        Claim(name, frozenset(rule for rule in rules if rule.startswith(("core.", f"{name}."))), options)
        for name in under or owners or rulesets.names()
    ]

    def decorate(test):
        tried = claims if under or owners else some(claims, 1, test.__name__)

        @pytest.mark.parametrize("given", tried, ids=lambda claim: claim.ruleset)
        @functools.wraps(test)
        def run(given, **cases):
            check(functools.partial(test, **cases), given)

        run.claims = claims
        return run

    return decorate


def check(test, claim):
    unseen = claim.rules - _rules_seen(test, claim.ruleset, claim.options) - UNSEEN
    assert not unseen, f"it claims {sorted(unseen)}, which no step applied and no refusal named"
    for name, value in claim.options.items():
        for other in _other_values(rulesets.get(claim.ruleset).vocabulary.options[name], value):
            try:
                _rules_seen(test, claim.ruleset, claim.options | {name: other})
            except AssertionError:
                continue
            raise AssertionError(f"it claims {name}={value}, but passes with {name}={other} too")


def _rules_seen(test, ruleset, options):
    with scratch() as session:
        table = Table(session, ruleset, options)
        test(table)
        return table.seen


def _other_values(option, value):
    if option.choices:
        return [choice for choice in option.choices if choice != value]
    return [value - 1, value + 1] if isinstance(value, int) else [f"{value}+1"]
