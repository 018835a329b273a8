"""One version of one step."""

from typing import NamedTuple, TypeVar, cast

from ledger.model.declaration import Declaration
from ledger.model.events import Declared, Event, Resolved

E = TypeVar("E", bound=Event)


class Step(NamedTuple):
    """`op` is the operation that wrote this version, or 0 while it is not stored."""

    number: int
    op: int
    events: tuple[Event, ...]

    @property
    def declared(self) -> Declared:
        return cast(Declared, self.events[0])

    @property
    def declaration(self) -> Declaration:
        return self.declared.declaration

    @property
    def label(self) -> str | None:
        return self.declared.label

    @property
    def result(self) -> Resolved:
        return cast(Resolved, self.events[-1])

    def each(self, kind: type[E]) -> list[E]:
        return [event for event in self.events if isinstance(event, kind)]

    def first(self, kind: type[E]) -> E | None:
        return next((event for event in self.events if isinstance(event, kind)), None)

    def same_as(self, other: "Step") -> bool:
        """Whether it says the same, whichever revision of the rules decided it."""
        return (self.declaration, self.label, self.events[1:]) == (
            other.declaration,
            other.label,
            other.events[1:],
        )
