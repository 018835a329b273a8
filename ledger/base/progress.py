"""Progress bars for slow work, without passing a callback down through every layer."""

from collections.abc import Callable, Collection, Iterable
from contextvars import ContextVar
from typing import Any, TypeVar

T = TypeVar("T")

# The terminal or the server sets it to a function that takes the items and a label, and yields each in turn.
TRACK: ContextVar[Callable[[Collection[Any], str], Iterable[Any]] | None] = ContextVar("track", default=None)


def tracked(items: Collection[T], label: str) -> Iterable[T]:
    track = TRACK.get()
    return track(items, label) if track else items
