"""A request from the GM's page: its query string, and the progress of a slow answer."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from typing import Any, NamedTuple, TypeVar

T = TypeVar("T")


class Progress:
    """How far a slow answer has come. The page reads it while the ledger is busy."""

    def __init__(self) -> None:
        self.label, self.done, self.total = "", 0, 0

    def counting(self, items: Iterable[T], label: str, total: int = 0) -> Iterator[T]:
        self.label, self.done, self.total = label, 0, len(items) if isinstance(items, Sized) else total
        try:
            for item in items:
                yield item
                self.done += 1
        finally:
            self.label, self.total = "", 0

    def json(self) -> dict[str, Any]:
        return {"label": self.label, "done": self.done, "total": self.total}


class Query(NamedTuple):
    """The parameters of one request.

    A long answer reports its `progress`.
    """

    parameters: Mapping[str, str]
    progress: Progress

    def text(self, name: str) -> str | None:
        return self.parameters.get(name)

    def number(self, name: str) -> int | None:
        """Anything but a plain number counts as not given."""
        typed = self.parameters.get(name, "")
        return int(typed) if typed.isascii() and typed.isdecimal() and len(typed) < 10 else None
