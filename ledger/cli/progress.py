"""A progress bar, for work that turns out to be slow, on a terminal."""

import sys
import time
from collections.abc import Iterable, Iterator, Sized
from typing import TypeVar

T = TypeVar("T")

_PATIENCE = 0.5  # Seconds before the bar appears, so that quick work never imports rich or flickers.


def tracked(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    total = len(items) if total is None and isinstance(items, Sized) else total
    rest, done = iter(items), 0
    if not sys.stderr.isatty():
        yield from rest
        return
    deadline = time.monotonic() + _PATIENCE
    for item in rest:
        yield item
        done += 1
        if time.monotonic() > deadline:
            break
    else:
        return
    from rich.console import Console
    from rich.progress import Progress

    # What is printed meanwhile goes above the bar, unless it is bound for a file or a pipe.
    with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
        yield from progress.track(rest, total, completed=done, description=label)
