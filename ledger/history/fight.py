"""A whole encounter, opened for reading: every step with the state around it, and every operation."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from ledger.history.difference import Difference
from ledger.history.timeline import Place, Timeline
from ledger.model.evolve import CHANGES, folded
from ledger.model.operations import RULINGS, Logged, LooseEnd, Operation
from ledger.model.state import State
from ledger.model.step import Step

REFRESH = "refresh party"  # It is stored as an overrule of the step that brought the party.


class Frame(NamedTuple):
    """A step, with the states before and after it."""

    step: Step
    before: State
    after: State


class Standing(NamedTuple):
    """How an encounter stands at one moment."""

    name: str
    rules: str
    state: State
    disputes: tuple[int, ...]
    loose_ends: tuple[LooseEnd, ...] = ()


class Fight:
    """It reads stored events alone, so it runs no rule and rolls no die."""

    def __init__(self, number: int, name: str, timeline: Timeline) -> None:
        self.number, self.name, self.timeline, self.setup = number, name, timeline, timeline.setup
        # Every encounter of its ledger, since a name that one hides must not slip out in another.
        self.others: Callable[[], Iterable[Fight]] = tuple

    def standing(self, after: Place | None = None) -> Standing:
        """Now, or just after a step."""
        timeline = self.timeline
        if after is None:
            return Standing(self.name, self.setup.rules, timeline.state(), timeline.disputes, timeline.loose_ends)
        later = {step for step, _ in timeline.versions(after.position + 1)}
        disputes = tuple(step for step in timeline.disputes if step not in later)
        left = tuple(each for each in timeline.loose_ends if each.step not in later)
        return Standing(self.name, self.setup.rules, timeline.state_at(after.position + 1), disputes, left)

    def frame(self, place: Place) -> Frame:
        step, before = self.timeline.step(place), self.timeline.state_at(place.position)
        return Frame(step, before, folded(before, step.events))

    @property
    def frames(self) -> list[Frame]:
        """The current timeline. It is not kept here, since the collector would then walk every state in it."""
        return list(self.each_frame())

    def each_frame(self) -> Iterator[Frame]:
        """The current timeline, one step in memory at a time."""
        state = self.timeline.start()
        for step in self.timeline.journal.steps(self.timeline.versions()):
            # Frames may all be kept, so one that changes nothing shares its state.
            changes = any(type(event) in CHANGES for event in step.events)
            before, state = state, folded(state, step.events) if changes else state
            yield Frame(step, before, state)

    @cached_property
    def operations(self) -> list[Logged]:
        """Every operation ever made, undone or not."""
        # Read backwards, as a timeline is, so that the journal decodes each only once for both.
        return list(map(self.timeline.journal.operation, range(self.timeline.latest.number, 0, -1)))[::-1]

    @cached_property
    def in_force(self) -> list[Logged]:
        """The operations that the fight now rests on: none that was undone, or that a `restore` passed over."""
        return list(self._back_through_force())[::-1]

    def _back_through_force(self) -> Iterator[Logged]:
        read, number = self.timeline.journal.operation, self.timeline.head.number
        while number:
            yield (logged := read(number))
            restored = logged.operation.about if logged.operation.kind == "restore" else None
            number = read(restored).operation.head if restored else logged.operation.parent

    def rulings(self, since: int = 0) -> dict[int, list[Operation]]:
        """By step, the rulings in force on it, and any `uphold` that gave a reason. The oldest come first.

        It reads back only as far as the step `since` was played.
        """
        found: dict[int, list[Operation]] = {}
        for _, operation, *_ in takewhile(lambda each: each.operation.steps >= since, self._back_through_force()):
            by_the_gm = operation.kind in RULINGS and operation.line != REFRESH
            if by_the_gm or (operation.kind == "uphold" and operation.reason):
                for step in (operation.about or 0, *operation.voided):
                    found.setdefault(step, []).insert(0, operation)
        return found

    def set_aside(self) -> Iterator[tuple[Frame, str]]:
        """Each version of a step that is not in force, and whether it is `superseded` or `undone`."""
        current = dict(self.timeline.versions())
        for logged in self.operations:
            operation = logged.operation
            gone = {step for step, op in operation.tail if op == logged.number and current.get(step) != op}
            if gone:
                then = self.timeline.after(logged.number)
                after = then.state_at(operation.keep)
                for step in then.steps(operation.keep):
                    before, after = after, folded(after, step.events)
                    if step.number in gone:
                        yield Frame(step, before, after), "superseded" if step.number in current else "undone"

    def difference(self, logged: Logged) -> Difference:
        """What a ruling, a rewind or a restore changed when it was made."""
        operation = logged.operation
        old, new = self.timeline.after(operation.parent), self.timeline.after(logged.number)
        start = old.state_at(operation.keep)
        edited = None if operation.kind == "restore" else operation.about
        return of_stored(start, old.steps(operation.keep), new.steps(operation.keep), edited)


def of_stored(start: State, old: list[Step], new: list[Step], edited: int | None = None) -> Difference:
    """How two runs of stored steps from one state differ."""
    from ledger.history.comparing import compare  # A plain step starts sooner without these.
    from ledger.history.rerun import as_stored

    return compare(as_stored(start, old), as_stored(start, new), edited)
