"""What other rules would have done to each fight, and to all of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

import attrs

from ledger.base.text import counted, listed
from ledger.history.difference import Change
from ledger.history.fight import Fight
from ledger.history.regression import Regression
from ledger.model.events import Conflicted
from ledger.views import differences, happenings, phrases, rolls
from ledger.views.layout import indented, titled
from ledger.views.words import stats

_MOST_TOLD = 8


class Report(NamedTuple):
    """One fight's result, small enough to pass between processes. One that could not be re-run has an `error`."""

    encounter: str
    first: int | None = None
    changed: Sequence[int] = ()
    conflicts: Sequence[int] = ()
    rules: Sequence[str] = ()
    text: str = ""
    error: str | None = None

    def json(self) -> dict[str, Any]:
        return {key: getattr(self, key) for key in ("encounter", "first", "changed", "conflicts", "rules")}


def reported(fight: Fight, ruleset: str, regression: Regression, source: str = "") -> Report:
    difference, first = regression.difference, regression.first
    under = fight.setup.rules if ruleset == fight.setup.rules else f"{fight.setup.rules}, re-run under {ruleset}"
    title = f"{fight.name} ({f'{source}, ' if source else ''}{under})"
    seeded = _seeded(difference.changes)
    if first is None:
        return Report(fight.name, text="\n".join([f"{title}: the same.", *indented(seeded)]))
    later = [each for each in difference.changes if each is not first]
    conflicts = [each for each in difference.changes if each.flipped and each.step.first(Conflicted)]
    flipped = [each for each in later if each.flipped and not each.step.first(Conflicted)]
    others = [str(each.step.number) for each in later if not each.flipped]
    # That the options differ is the premise, and not a finding.
    ending = differences.ending(difference.old_end, attrs.evolve(difference.new_end, options={}))
    lines = [
        *differences.change_lines(first._replace(seeded=())),
        *_responsible(regression),
        *titled("Later outcomes:", _some(flipped)),
        *titled("Later conflicts:", _some([each for each in conflicts if each is not first])),
        *([f"Same outcome, other details: step {listed(others, most=12)}."] if others else []),
        *seeded,
        *(titled("In the end:", ending) or ["It ends the same."]),
    ]
    return Report(
        fight.name,
        first.step.number,
        difference.changed,
        sorted(each.step.number for each in conflicts),
        [rule.id for rule in regression.rules],
        "\n".join([f"{title}: differs from step {first.step.number}.", *indented(lines)]),
    )


def _responsible(regression: Regression) -> list[str]:
    rules = listed(dict.fromkeys(f"{rule.title} [{rule.id}]" for rule in regression.rules))
    options = f", through {stats(regression.options)}" if regression.options else ""
    return [f"Responsible: {rules}{options}."] if rules else []


def _some(changes: Sequence[Change]) -> list[str]:
    lines = []
    for change in changes[:_MOST_TOLD]:
        old, new = differences.frames(change)
        assert old and new
        went = f"{phrases.verdict(old) or 'done'}, and now {phrases.verdict(new) or 'done'}."
        now = happenings.why_refused(new) or went
        lines.append(f"{change.step.number}. {phrases.what(old, trying=True)}: {now}")
    rest = [str(change.step.number) for change in changes[_MOST_TOLD:]]
    return lines + ([f"And step {listed(rest, most=20)}."] if rest else [])


def _seeded(changes: Sequence[Change]) -> list[str]:
    dice = []
    for change in changes:
        _, new = differences.frames(change) if change.seeded else (None, None)
        dice += [f"{die.face} for {rolls.purpose(die, new)} at step {new.step.number}" for die in change.seeded if new]
    return [f"Rolled anew: {listed(dice, most=_MOST_TOLD)}."] if dice else []


class Summary:
    """Running totals, so that no report has to be kept."""

    def __init__(self) -> None:
        self.fights = self.differing = self.failed = self.outcomes = self.conflicts = 0
        self.rules: Counter[str] = Counter()

    def add(self, report: Report) -> None:
        self.failed += report.error is not None
        self.fights += report.error is None
        self.differing += report.first is not None
        self.outcomes += len(report.changed) - len(report.conflicts)
        self.conflicts += len(report.conflicts)
        self.rules.update(set(report.rules))

    def __str__(self) -> str:
        failed = f" {self.failed} could not be re-run." * bool(self.failed)
        if not self.differing:
            return f"No difference in {counted(self.fights, 'fight')}.{failed}"
        ranked = sorted(self.rules.items(), key=lambda pair: (-pair[1], pair[0]))
        rules = listed((f"{rule} ({counted(fights, 'fight')})" for rule, fights in ranked), most=6)
        return (
            f"{counted(self.differing, 'fight')} of {self.fights:,} would differ, with "
            f"{counted(self.outcomes, 'changed outcome')} and {counted(self.conflicts, 'new conflict')}.{failed}"
        ) + (f"\nResponsible: {rules}." if rules else "")
