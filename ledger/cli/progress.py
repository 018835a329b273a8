"""A progress bar, for work that turns out to be slow. It has a thread, since one call to SQLite can be long."""

import sys
import threading
from collections.abc import Iterable, Iterator, Sized
from contextlib import contextmanager
from typing import TypeVar

T = TypeVar("T")

_PATIENCE = 0.5  # Seconds before the bar appears, so that quick work never imports rich or flickers.


class Bar:
    """Call it to count off some items. Between such counts it only shows that work is going on."""

    def __init__(self, label: str) -> None:
        self._label = label
        self.label, self.done = label, 0
        self.total: int | None = None
        self.finished = threading.Event()

    def __call__(self, items: Iterable[T], label: str, total: int | None, /) -> Iterator[T]:
        self.label, self.done, self.total = label, 0, total
        for item in items:
            yield item
            self.done += 1
        self.label, self.total = self._label, None

    def draw(self) -> None:
        if self.finished.wait(_PATIENCE):
            return
        from rich.console import Console
        from rich.progress import Progress

        # What is printed meanwhile goes above the bar, unless it is bound for a file or a pipe.
        with Progress(console=Console(stderr=True), transient=True, redirect_stdout=sys.stdout.isatty()) as progress:
            task = progress.add_task(self.label, total=None)
            while not self.finished.is_set():
                progress.tasks[0].total = self.total  # `update` cannot take a total away again.
                progress.update(task, description=self.label, completed=self.done)
                self.finished.wait(0.1)


@contextmanager
def waiting(label: str) -> Iterator[Bar]:
    """The bar is drawn only on a terminal, and is gone afterwards."""
    bar = Bar(label)
    drawing = threading.Thread(target=bar.draw, daemon=True)
    if sys.stderr.isatty():
        drawing.start()
    try:
        yield bar
    finally:
        bar.finished.set()
        if drawing.is_alive():
            drawing.join()


def tracked(items: Iterable[T], label: str, total: int | None = None) -> Iterator[T]:
    with waiting(label) as bar:
        yield from bar(items, label, len(items) if total is None and isinstance(items, Sized) else total)
