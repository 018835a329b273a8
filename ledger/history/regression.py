"""A whole fight, re-run under other rules on its recorded dice."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ledger.engine.play import Game
from ledger.history.comparing import compare
from ledger.history.difference import Change, Difference, differs
from ledger.history.fight import Fight
from ledger.history.rerun import as_stored, rerun
from ledger.model import events as e
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.model.step import Step
from ledger.model.vocabulary import Rule


class Regression(NamedTuple):
    """The result of re-running one fight under other rules.

    `first` is the first step that a GM would see differ. `options` and `rules` are what made it.
    """

    difference: Difference
    first: Change | None = None
    options: Mapping[str, Value] = {}
    rules: Sequence[Rule] = ()


def regressed(fight: Fight, game: Game, options: Mapping[str, Value] | None = None) -> Regression:
    """`options` take the place of those that the encounter started with."""
    steps, stored = fight.timeline.steps(), fight.timeline.start()
    start = State(
        stored.options if options is None else dict(options), secret=stored.secret, vocabulary=game.ruleset.vocabulary
    )
    difference = compare(as_stored(stored, steps), rerun(game, start, steps))
    first = next((each for each in difference.changes if each.old and each.new and differs(each.old, each.new)), None)
    if first is None or first.old is None or first.new is None:
        return Regression(difference)
    vocabulary = game.ruleset.vocabulary
    blamed = _options_behind(first, game, fight, steps) if game.ruleset.name == fight.setup.rules else {}
    ids = [vocabulary.options[name].rule for name in blamed] or _rules_behind(first.old, first.new)
    return Regression(difference, first, blamed, [vocabulary.rules[each] for each in ids if each in vocabulary.rules])


def _options_behind(first: Change, game: Game, fight: Fight, steps: list[Step]) -> dict[str, Value]:
    """The changed options that make this step differ alone; or, if none does, those that it read.

    It takes a trial, since an option may act through an earlier step that shows no difference itself.
    """
    assert first.old and first.old_state and first.new_state
    was = game.ruleset.vocabulary.defaults | first.old_state.options
    now = first.new_state.options | dict(game.forced)
    changed = {name: value for name, value in now.items() if name in was and value != was[name]}
    so_far = steps[: steps.index(first.old) + 1]

    def enough(forced: dict[str, Value]) -> bool:
        run = rerun(game._replace(forced=forced), fight.timeline.start(), so_far)
        return differs(so_far[-1], run.decisions[-1].step)

    if not changed or enough({}):  # It differs under the old options too, so newer code did it.
        return {}
    alone = {name: value for name, value in changed.items() if enough({name: value})}
    return alone or {name: value for name, value in changed.items() if name in first.options} or changed


def _rules_behind(old: Step, new: Step) -> list[str]:
    """The rule that now refuses the step; or those that only one version applied; or its verb's own."""
    if conflict := new.first(e.Conflicted):
        return [conflict.rule] if conflict.rule else []
    was, now = old.result.rules, new.result.rules
    return [each for each in (*now, *was) if (each in was) != (each in now)] or list(now[:1])
