"""Which version of which step is in force, and the state at any point along the way.

An operation keeps the start of its parent's timeline and gives the rest, so a timeline is read from its end.
What is near the end costs the same however long the fight has been.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ledger.base.names import did_you_mean
from ledger.base.refusal import LedgerFault, Refusal, Unknown
from ledger.base.text import shortened
from ledger.history.journal import Journal
from ledger.model.evolve import evolve
from ledger.model.operations import Logged, LooseEnd, Setup, Version
from ledger.model.state import State
from ledger.model.step import Step
from ledger.model.vocabulary import Vocabulary

CHECKPOINT_EVERY = 16


class Place(NamedTuple):
    """A step on the timeline. `placed_by` is the operation that put it there, which fixes all before it."""

    position: int
    version: Version
    placed_by: int

    @property
    def step(self) -> int:
        return self.version[0]


class Timeline:
    """An encounter as it stood after one operation."""

    def __init__(
        self, journal: Journal, setup: Setup, vocabulary: Vocabulary, latest: Logged, state: State | None = None
    ) -> None:
        self.journal, self.setup, self.vocabulary, self.latest = journal, setup, vocabulary, latest
        head = latest.operation.head
        self.head = latest if head == latest.number else journal.operation(head)
        self._state = state
        # Checkpoints found missing on the way, for the next write to keep.
        self.missed: list[tuple[int, int, State]] = []

    def __len__(self) -> int:
        return self.head.operation.length

    @property
    def disputes(self) -> tuple[int, ...]:
        return self.head.operation.disputes

    @property
    def loose_ends(self) -> tuple[LooseEnd, ...]:
        """What rulings have left to settle."""
        number = self.head.operation.loose_ends_in
        return self.journal.operation(number).operation.loose_ends if number else ()

    def after(self, number: int) -> "Timeline":
        """The timeline as another operation left it."""
        return self.at(self.journal.operation(number))

    def at(self, logged: Logged, state: State | None = None) -> "Timeline":
        """The timeline after that operation, with its state if that is known."""
        return Timeline(self.journal, self.setup, self.vocabulary, logged, state)

    def start(self) -> State:
        return self.setup.start(self.vocabulary)

    def backwards(self, length: int | None = None) -> Iterator[Place]:
        """The places from the end, or from the end of the first `length` steps."""
        logged, limit = self.head, len(self) if length is None else length
        while limit:
            operation = logged.operation
            for position in range(limit - 1, operation.keep - 1, -1):
                yield Place(position, operation.tail[position - operation.keep], logged.number)
            limit = min(limit, operation.keep)
            if limit:
                parent = self.journal.operation(operation.parent)
                if parent.number >= logged.number or parent.operation.length < limit:
                    raise LedgerFault(f"Operation {logged.number} does not fit its history. Run ledger verify.")
                logged = parent

    def versions(self, start: int = 0) -> list[Version]:
        """The versions in force, from that position to the end."""
        places = zip(range(len(self) - start), self.backwards(), strict=False)
        return [place.version for _, place in places][::-1]

    def steps(self, start: int = 0) -> list[Step]:
        return list(self.journal.steps(self.versions(start)))

    def step(self, place: Place) -> Step:
        return next(self.journal.steps([place.version]))

    def state(self) -> State:
        if self._state is None:
            self._state = self.state_at(len(self))
        return self._state

    def state_at(self, length: int, checkpoints: bool = True) -> State:
        """The state after the first `length` steps, folded from the nearest checkpoint."""
        if length == len(self) and self._state is not None and checkpoints:
            return self._state
        state, places = self.start(), []
        for place in self.backwards(length):
            due = checkpoints and (place.position + 1) % CHECKPOINT_EVERY == 0
            if due and (kept := self.journal.checkpoint(place.placed_by, place.position + 1)):
                state, kept.vocabulary = kept, self.vocabulary
                break
            places.append(place)
        places.reverse()
        steps = self.journal.steps([place.version for place in places], effects_only=True)
        for place, step in zip(places, steps, strict=True):
            try:
                for event in step.events:
                    evolve(state, event)
            except (LookupError, TypeError, ValueError):
                raise LedgerFault(f"Step {step.number} does not fit the fight. Run ledger verify.") from None
            if checkpoints and worth_keeping(place.position + 1, length):
                self.missed.append((place.placed_by, place.position + 1, state.copy()))
        return state

    def labelled(self, label: str) -> Place | None:
        """The step on this timeline that carries the label."""
        if versions := self.journal.labelled(label):
            oldest = min(op for _, op in versions)
            for place in self.backwards():
                if place.version in versions:
                    return place
                if place.placed_by < oldest:
                    break
        return None

    def find(self, typed: str, before: int | None = None) -> Place:
        """The step that a number, a label or `last` means. `last` looks back from the first `before` steps."""
        word = typed.removeprefix("@")
        if word.lower() == "last":
            for place in self.backwards(before):
                if self.step(place).declaration.verb not in ("next", "note"):
                    return place
            raise Refusal("There is no step yet for last to mean.")
        if word.isascii() and word.isdigit():
            number = int(word) if len(word) < 19 else 0
            exists = 0 < number <= self.latest.operation.steps
            found = next((place for place in self.backwards() if place.step == number), None) if exists else None
        else:
            found, exists = self.labelled(word), bool(self.journal.labelled(word))
        if found and not self.step(found).declaration.vestige:
            return found
        if exists:
            raise Refusal(f"Step {word} was undone, rewound or voided.", hint="log lists the steps in force.")
        if word.isdigit():
            raise Refusal(f"There is no step {shortened(word)}.", hint="log lists the steps.")
        labels = [step.label for step in self.steps() if step.label]
        raise Unknown(
            f"No step is labelled {shortened(word)}.{did_you_mean(word, [*labels, 'last'])} "
            "A step is a number from log, a label, or last."
        )


def worth_keeping(length: int, end: int) -> bool:
    """Whether to checkpoint at `length` on the way to `end`: often near the end, and seldom before."""
    return length % (CHECKPOINT_EVERY if end - length < 4 * CHECKPOINT_EVERY else 16 * CHECKPOINT_EVERY) == 0
