"""The operations of history. Each is worked out as an `Edit`, which is then written, or only previewed."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

import attrs

from ledger.base.refusal import Refusal
from ledger.engine import activities, strikes
from ledger.engine.decide import Decision, decide, decide_again, with_names
from ledger.engine.play import Game, Past
from ledger.history import causes
from ledger.history.difference import Difference
from ledger.history.fight import of_stored
from ledger.history.timeline import CHECKPOINT_EVERY, Place, Timeline
from ledger.model.activity import Activity
from ledger.model.declaration import Declaration
from ledger.model.operations import LooseEnd, Operation
from ledger.model.state import State
from ledger.model.step import Step


class Edit(NamedTuple):
    """An operation that is ready to write, with the new versions of steps and the state that it leaves.

    `decided` is the step that the line is about, and `before` the state that it began in.
    `drift` is what newer code changed, apart from the `difference` that the line itself makes.
    """

    operation: Operation
    state: State
    steps: Sequence[Step] = ()
    checkpoints: Sequence[tuple[int, State]] = ()
    decided: Step | None = None
    before: State | None = None
    difference: Difference | None = None
    drift: Difference | None = None
    conflicts: Sequence[tuple[Step, State]] = ()  # Those of its re-run, each with the state before it.
    loose_ends: Sequence[LooseEnd] = ()  # Those that were not left to settle before it.


class Editor:
    """Works out what one line would do to a timeline."""

    def __init__(self, timeline: Timeline, line: str, reason: str | None = None) -> None:
        self.timeline, self.line, self.reason = timeline, line, reason or None
        self.number = timeline.latest.number + 1
        self.next_step = timeline.latest.operation.steps + 1

    def write(self, edit: Edit) -> Timeline:
        timeline, journal = self.timeline, self.timeline.journal
        logged = journal.append(self.number, edit.operation, edit.steps)
        for op, length, state in (*timeline.missed, *((self.number, *each) for each in edit.checkpoints)):
            journal.keep_checkpoint(op, length, state)
        return timeline.at(logged, edit.state)

    def play(self, game: Game, declarations: Sequence[Declaration], label: str | None) -> Edit:
        """One operation, of a step for each declaration or for each of its strikes. The label goes on the first.

        A reaction to one of them keeps its number, but goes before that step.
        """
        timeline, before = self.timeline, self.timeline.state()
        self.require_free(label)
        made: list[Decision] = []
        for declared in declarations:
            state, number = made[-1].state if made else before, self.next_step + len(made)
            power = activities.reaction(game.ruleset.vocabulary, state, declared) if made else None
            if power and (answered := self._with_reaction(game, made, power, declared)):
                made = answered
                continue
            declared = self.tied(len(timeline), state, declared)
            made += strikes.decided(game, state, number, declared, None if made else label, timeline.setup.table_dice)
        steps = [each.step for each in made]
        tail = tuple([(step.number, self.number) for step in steps])
        operation = self.operation("step", tail=tail, steps=self.next_step + len(steps) - 1, more=len(steps) - 1)
        lengths = enumerate(made, len(timeline) + 1)
        checkpoints = [(length, each.state) for length, each in lengths if length % CHECKPOINT_EVERY == 0]
        return Edit(operation, made[-1].state, steps, checkpoints, steps[-1], made[-2].state if made[1:] else before)

    def _with_reaction(
        self, game: Game, made: list[Decision], power: Activity, declared: Declaration
    ) -> list[Decision]:
        """A line's steps again, with a reaction before the first that it answers. Only an interrupt may answer none."""
        from ledger.engine import reactions  # Most steps start sooner without these.
        from ledger.history.rerun import Editing, rerun

        state, steps = made[-1].state, [each.step for each in made]
        declared = with_names(attrs.evolve(declared, actor=declared.actor or state.turn), state)
        cause = next((each for each in steps if reactions.has_cause(power, declared, each)), None)
        if cause is None:
            if power.cost.interrupt:
                return []
            raise reactions.nothing_to_answer(power, state.name(next(iter(declared.subjects), declared.actor or "")))
        reaction = attrs.evolve(declared, reacts_to=cause.number)
        past, number = Past(cause=lambda state: decide_again(game, state, cause).trial), self.next_step + len(made)

        def inserted(state: State) -> list[Decision]:
            return [decide(game, state, number, reaction, None, past, self.timeline.setup.table_dice)]

        return list(rerun(game, self.timeline.state(), steps, {cause.number: Editing(inserted=inserted)}).decisions)

    def tied(self, before: int, state: State, declared: Declaration) -> Declaration:
        """With the cause that it names looked up, from a place that has `before` steps ahead of it."""
        if declared.after is None:
            return declared
        return attrs.evolve(declared, tie=causes.tie_for(self.timeline, before, state, declared), after=None)

    # Moving through history.

    def undo(self) -> Edit:
        head = self.timeline.head
        if not head.operation.parent:
            raise Refusal("There is nothing to undo. The start of an encounter stays; start another instead.")
        return self._move_head("undo", head.operation.parent, self.number, head.number, head.operation.keep)

    def redo(self) -> Edit:
        journal, pending = self.timeline.journal, self.timeline.latest.operation.redo
        if not pending:
            raise Refusal("There is nothing to redo. It works only straight after undo; restore goes further.")
        undone = journal.operation(journal.operation(pending).operation.about or 0)
        earlier = journal.operation(pending - 1).operation.redo
        return self._move_head("redo", undone.number, earlier, undone.number, undone.operation.keep)

    def _move_head(self, kind: str, head: int, redo: int, about: int, shared: int) -> Edit:
        then = self.timeline.after(head)
        difference = between(self.timeline, then, shared)
        operation = Operation(kind, self.line, head, self.next_step - 1, redo=redo, about=about)
        return Edit(operation, difference.new_end, difference=difference, loose_ends=self.added(then.loose_ends))

    def restore(self, number: int) -> Edit:
        if not 1 <= number < self.number:
            raise Refusal(f"There is no operation {number}.", hint=f"history lists them, from 1 to {self.number - 1}.")
        then = self.timeline.after(number)
        keep, wanted = shared_length(self.timeline, then), then.versions()
        difference = between(self.timeline, then, keep)
        operation = self.operation(
            "restore",
            keep=keep,
            tail=tuple(wanted[keep:]),
            disputes=then.disputes,
            about=number,
            **self.leaving(then.loose_ends),
        )
        return Edit(operation, difference.new_end, difference=difference, loose_ends=self.added(then.loose_ends))

    def rewind(self, named: Place) -> Edit:
        place = with_its_reactions(self.timeline, named)
        start = self.timeline.state_at(place.position)
        gone = self.timeline.steps(place.position)
        removed = {step.number for step in gone}
        disputes = tuple(step for step in self.timeline.disputes if step not in removed)
        left = self.leaving(each for each in self.timeline.loose_ends if each.step not in removed)
        operation = self.operation("rewind", keep=place.position, disputes=disputes, about=named.step, **left)
        return Edit(operation, start, difference=of_stored(start, gone, []))

    # Disputes.

    def dispute(self, place: Place) -> Edit:
        disputes = tuple(sorted({*self.timeline.disputes, place.step}))
        return Edit(self.operation("dispute", disputes=disputes, about=place.step), self.timeline.state())

    def uphold(self, places: Sequence[Place]) -> Edit:
        """Close their disputes, and drop whatever is left to settle at them."""
        timeline, steps = self.timeline, [each.step for each in sorted(set(places))]
        open_steps = {*timeline.disputes, *(each.step for each in timeline.loose_ends)}
        if closed := next((each for each in steps if each not in open_steps), None):
            cause = f"Step {closed} is not in dispute, and has nothing left to settle, so it stands already."
            raise Refusal(cause, hint="show lists what is open.")
        left = self.leaving(each for each in timeline.loose_ends if each.step not in steps)
        operation = self.operation(
            "uphold", disputes=self.closing(*places), about=steps[0], voided=tuple(steps[1:]), **left
        )
        return Edit(operation, timeline.state())

    def leaving(self, loose_ends: Iterable[LooseEnd]) -> dict[str, Any]:
        """The fields of an operation after which those are left to settle."""
        left = tuple(loose_ends)
        return {"loose_ends": left, "loose_ends_in": self.number if left else 0}

    def added(self, loose_ends: Iterable[LooseEnd]) -> list[LooseEnd]:
        known = {each.identity for each in self.timeline.loose_ends}
        return [each for each in loose_ends if each.identity not in known]

    def closing(self, *places: Place) -> tuple[int, ...]:
        return tuple(step for step in self.timeline.disputes if all(step != place.step for place in places))

    def require_free(self, label: str | None, but: Place | None = None) -> None:
        taken = self.timeline.labelled(label) if label else None
        if taken and taken != but:
            raise Refusal(f"Step {taken.step} is already labelled {label}. Choose another label.")

    def operation(self, kind: str, **changes: Any) -> Operation:
        timeline = self.timeline
        unchanged = Operation(
            kind, self.line, self.number, self.next_step - 1, timeline.head.number, len(timeline),
            disputes=timeline.disputes, reason=self.reason, loose_ends_in=timeline.head.operation.loose_ends_in,
        )  # fmt: skip
        return attrs.evolve(unchanged, **changes)


def shared_length(one: Timeline, other: Timeline) -> int:
    """How many steps the two have in common from the start."""
    ours, theirs = one.versions(), other.versions()
    unlike = (place for place, pair in enumerate(zip(ours, theirs, strict=False)) if pair[0] != pair[1])
    return next(unlike, min(len(ours), len(theirs)))


def between(old: Timeline, new: Timeline, shared: int) -> Difference:
    start = old.state_at(shared)
    return of_stored(start, old.steps(shared), new.steps(shared))


def with_its_reactions(timeline: Timeline, place: Place) -> Place:
    """The place of the first reaction that was put before that step, or else its own."""
    for earlier in timeline.backwards(place.position):
        if not timeline.step(earlier).declaration.reacts_to:
            break
        place = earlier
    return place


def last_action(timeline: Timeline) -> Place:
    """What an interrupt goes before. It passes over GM lines, due saves, and what a secret creature does alone."""
    hidden = {each.id for each in timeline.state().creatures.values() if each.has("secret")}
    for place in timeline.backwards():
        declared = timeline.step(place).declaration
        if declared.actor and not declared.answers and not hidden.issuperset(declared.names):
            return place
    raise Refusal(
        "There is no action yet to interrupt.", "core.reaction", hint="To play it where it is typed, add in-place."
    )
