"""What history needs of storage."""

from collections.abc import Iterator, Sequence
from typing import Protocol

from ledger.model.operations import Logged, Operation
from ledger.model.state import State
from ledger.model.step import Step


class Journal(Protocol):
    """One encounter's events. Nothing that it has returned ever changes."""

    def operation(self, number: int) -> Logged: ...

    def seq(self, number: int) -> int:
        """Where that operation comes among all that the ledger has stored, in any encounter."""

    def steps(self, versions: Sequence[tuple[int, int]], effects_only: bool = False) -> Iterator[Step]:
        """Those versions of those steps. With `effects_only`, just the events that change the state."""

    def labelled(self, label: str) -> set[tuple[int, int]]:
        """The versions of steps that have ever carried a label."""

    def of_the_cast(self, since: int = 0) -> list[tuple[int, int]]:
        """Each version of a step that adds, renames or removes a creature or says `secret`, after that operation."""

    def checkpoint(self, op: int, length: int) -> State | None:
        """The state after the first `length` steps of an operation's timeline, if it has been kept."""

    def append(self, number: int, operation: Operation, steps: Sequence[Step]) -> Logged: ...

    def keep_checkpoint(self, op: int, length: int, state: State) -> None: ...
