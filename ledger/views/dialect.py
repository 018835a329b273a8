"""Whether the reader types lines or presses buttons. One who presses is shown nothing to type."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

from ledger.base.refusal import Refusal

Phrasing = Callable[[str, str], str]  # From a word and its value, as a line would give them. A flag has no value.

# As with a program's language, a front sets it once, and every view follows.
PHRASING: ContextVar[Phrasing | None] = ContextVar("phrasing", default=None)


@contextmanager
def phrased(phrasing: Phrasing | None) -> Iterator[None]:
    token = PHRASING.set(phrasing)
    try:
        yield
    finally:
        PHRASING.reset(token)


def for_typists(text: str, otherwise: str = "") -> str:
    return otherwise if PHRASING.get() else text


def refused(refusal: Refusal) -> str:
    return for_typists(refusal.message, refusal.cause)


def cited(rule: str | None) -> str:
    """A rule's id, which is there to be typed after `help`."""
    return for_typists(f" [{rule}]") if rule else ""
