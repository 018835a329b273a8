"""The re-run that rulings, previews, what-ifs and `regress` all share, and the comparison of two runs."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from ledger.engine.decide import Decision, decide_again
from ledger.engine.play import Table
from ledger.history.difference import Change, Difference, differs
from ledger.model import events as e
from ledger.model.evolve import folded
from ledger.model.state import Offer, State
from ledger.model.step import Step

_GM_CHECKS = ("damage", "heal", "remove")


class Run(NamedTuple):
    """Some steps in order, from the state before the first."""

    start: State
    decisions: Sequence[Decision]

    @property
    def end(self) -> State:
        return self.decisions[-1].state if self.decisions else self.start

    def frames(self) -> Iterator[tuple[State, Decision]]:
        """Each decision, with the state before it."""
        return zip((self.start, *(each.state for each in self.decisions)), self.decisions, strict=False)


def as_stored(start: State, steps: Iterable[Step]) -> Run:
    """Replay: no rule runs and no die is rolled."""
    decisions, state = [], start
    for step in steps:
        state = folded(state, step.events)
        decisions.append(Decision(step, state))
    return Run(start, decisions)


def rerun(table: Table, start: State, steps: Iterable[Step], edited: Decision | None = None) -> Run:
    """Decide each step again, after the `edited` one if there is one. Illegal steps become conflicts."""
    decisions = [edited] if edited else []
    state = edited.state if edited else start
    for step in steps:
        decisions.append(decide_again(table, state, step))
        state = decisions[-1].state
    return Run(start, decisions)


def compare(old: Run, new: Run, edited: int | None = None) -> Difference:
    """What is different in the new run. The `edited` step is listed even if it comes out the same."""
    was = {decision.step.number: (state, decision) for state, decision in old.frames()}
    kept = {decision.step.number for decision in new.decisions}
    changes = [
        Change(decision.step, None, state, None) for state, decision in old.frames() if decision.step.number not in kept
    ]
    involved = {creature for change in changes for creature in change.creatures}
    to_check: list[Step] = []
    for state, decision in new.frames():
        step = decision.step
        old_state, earlier = was.get(step.number, (None, None))
        old_step = earlier.step if earlier else None
        if involved.intersection(step.declaration.subjects) and step.declaration.verb in _GM_CHECKS:
            to_check.append(step)
        if old_step is None or step.number == edited or decision.seeded or differs(old_step, step):
            changes.append(Change(old_step, step, old_state, state, decision.seeded, decision.options))
            involved |= changes[-1].creatures
    return Difference(changes, _untaken(old, new), to_check, old.end, new.end)


def _untaken(old: Run, new: Run) -> list[tuple[int, Offer]]:
    """The offers that only the new run opens, and that their holder then did nothing with."""
    known = {(each.step.number, event.offer) for each in old.decisions for event in each.step.each(e.OfferOpened)}
    lapsed: list[tuple[int, Offer]] = []
    waiting: dict[Offer, int] = {}
    for decision in new.decisions:
        closed = decision.step.each(e.OfferClosed)
        takers = {event.offer.to for event in closed if event.taken}
        for offer in (event.offer for event in closed if event.offer in waiting):
            opened = waiting.pop(offer)
            lapsed += [] if offer.to in takers else [(opened, offer)]
        for event in decision.step.each(e.OfferOpened):
            if (decision.step.number, event.offer) not in known:
                waiting[event.offer] = decision.step.number
    return lapsed + [(opened, offer) for offer, opened in waiting.items()]
