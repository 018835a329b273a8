"""The one re-run, which rulings, interrupts, previews, what-ifs and `regress` all share."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ledger.base.progress import tracked
from ledger.engine.decide import Decision, decide_again
from ledger.engine.play import Game, Past, Trial
from ledger.history import causes
from ledger.history.places import Places, turn_line
from ledger.model import events as e
from ledger.model.declaration import Declaration
from ledger.model.evolve import folded
from ledger.model.state import State
from ledger.model.step import Step


class Playthrough(NamedTuple):
    """Some steps in order, from the state before the first."""

    start: State
    decisions: Sequence[Decision]

    @property
    def end(self) -> State:
        return self.decisions[-1].state if self.decisions else self.start

    def frames(self) -> Iterator[tuple[State, Decision]]:
        """Each decision, with the state before it."""
        return zip((self.start, *(each.state for each in self.decisions)), self.decisions, strict=False)


def as_stored(start: State, steps: Iterable[Step]) -> Playthrough:
    """Replay: no rule runs and no die is rolled."""
    decisions, state = [], start
    for step in steps:
        state = folded(state, step.events)
        decisions.append(Decision(step, state))
    return Playthrough(start, decisions)


class Editing(NamedTuple):
    """What a ruling does to one old step. It is given the state, and the step's declaration and past.

    It gives the decision that takes the step's place, or None to void it. Or else it leaves the step as it is, and
    gives those that are `inserted` before it.
    """

    decided: Callable[[State, Declaration, Past], Decision | None] | None = None
    inserted: Callable[[State], Sequence[Decision]] | None = None


_UNEDITED = Editing()


def rerun(game: Game, start: State, steps: Sequence[Step], edits: Mapping[int, Editing] | None = None) -> Playthrough:
    """Decide each step again, with any `edits`, by step number. Illegal steps become conflicts."""
    decisions: list[Decision] = []
    state, places, old = start, Places(start), {step.number: step for step in steps}
    new: dict[int, Step | None] = {}
    edits = edits or {}

    def past_of(step: Step) -> Past:
        past, cause = _past(step, old, new), old.get(step.declaration.reacts_to or 0)
        return past._replace(cause=partial(tried, cause)) if cause else past

    def tried(step: Step, state: State) -> Trial | None:
        """The step that a reaction answers, with any edit."""
        ruled = edits.get(step.number, _UNEDITED).decided
        past = past_of(step)
        decision = ruled(state, step.declaration, past) if ruled else decide_again(game, state, step, None, past)
        return decision.trial if decision else None

    for step in tracked(steps, "Re-running the fight"):
        past, edit = past_of(step), edits.get(step.number, _UNEDITED)
        for inserted in edit.inserted(state) if edit.inserted else ():
            decisions.append(inserted)
            state = inserted.state
            places.reordered |= bool(turn_line(inserted.step.declaration))
            places.compare(state)
        declared = places.declaration(step)
        if edit.decided:
            decision = edit.decided(state, declared, past)
            places.reordered |= turn_line(decision and decision.step.declaration) != turn_line(declared)
            new[step.number] = decision and decision.step
            decision = decision or _pass_turn_anyway(game, state, step, declared)
        else:
            decision = decide_again(game, state, step, declared, past)
            new[step.number] = None if declared.vestige else decision.step
        if decision:
            decisions.append(decision)
            state = decision.state
        places.compare(state)
    return Playthrough(start, decisions)


def _past(step: Step, old: Mapping[int, Step], new: Mapping[int, Step | None]) -> Past:
    declared, uncaused = step.declaration, False
    if tie := declared.tie:
        # A cause from before the re-run is as it was, and the step already shows whether that holds.
        uncaused = not causes.holds(tie, new[tie.step]) if tie.step in new else e.Lapsed("cause") in step.events
    lender = old.get(declared.borrows or 0)
    return Past(step.events, lender.events if lender else (), uncaused=uncaused)


def _pass_turn_anyway(game: Game, state: State, voided: Step, declared: Declaration) -> Decision | None:
    """A voided `remove` that had ended a turn leaves a `next` in its place, which is stored as a `vestige`."""
    if declared.verb != "remove" or not (declared.reaches and declared.reaches.round):
        return None
    passing = Declaration("next", reaches=declared.reaches, vestige=True)
    return decide_again(game, state, voided._replace(events=(e.Declared(passing, 0), *voided.events[1:])))
