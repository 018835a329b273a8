"""One version of one step."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeVar

from ledger.model.declaration import Declaration
from ledger.model.events import Contested, Declared, Event, Resolved

E = TypeVar("E", bound=Event)
T = TypeVar("T")


class Step(NamedTuple):
    """`op` is the operation that wrote this version, or 0 while it is not stored."""

    number: int
    op: int
    events: tuple[Event, ...]

    @property
    def declared(self) -> Declared:
        return self.events[0]  # type: ignore[return-value]

    @property
    def declaration(self) -> Declaration:
        return self.declared.declaration

    @property
    def label(self) -> str | None:
        return self.declared.label

    @property
    def result(self) -> Resolved:
        return self.events[-1]  # type: ignore[return-value]

    def each(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def first(self, kind: type[E]) -> E | None:
        return next((event for event in self.events if isinstance(event, kind)), None)

    @property
    def contests(self) -> list[Contested]:
        return self.each(Contested)

    @property
    def own_contest(self) -> Contested | None:
        """The actor's attack, maneuver, check or save."""
        return next((each for each in self.contests if each.contest.role == "action"), None)

    @property
    def saves(self) -> dict[str, bool]:
        """Whether each target that had to save against it passed."""
        found: dict[str, bool] = {}
        for each in self.contests:
            if each.contest.role == "save":
                found.setdefault(each.contest.roll.roller, each.verdicts[0].won)
        return found

    @property
    def is_idle(self) -> bool:
        """Whether it is in conflict or has lapsed, and so did nothing."""
        return self.result.outcome in ("conflict", "lapsed")

    @property
    def was_cast(self) -> bool:
        """Whether its spell came off, whatever it then hit or missed."""
        failed = (not each.verdicts[0].won for each in self.contests if each.contest.role == "casting")
        return not (self.is_idle or self.result.outcome == "countered" or any(failed))

    def same_as(self, other: "Step") -> bool:
        """Whether it says the same, whichever revision of the rules decided it."""
        return (self.declaration, self.label, self.events[1:]) == (
            other.declaration,
            other.label,
            other.events[1:],
        )


def cause_first(items: Iterable[T], step_of: Callable[[T], Step]) -> Iterator[T]:
    """In the order for telling. A reaction is played before the step that it answers, but was typed after it."""
    waiting: list[T] = []
    for item in items:
        if step_of(item).declaration.reacts_to:
            waiting.append(item)
            continue
        waiting.sort(key=lambda each: step_of(each).number)
        orphans = [each for each in waiting if step_of(each).number < step_of(item).number and step_of(each).is_idle]
        yield from (*orphans, item, *(each for each in waiting if not any(each is other for other in orphans)))
        waiting = []
    yield from waiting
