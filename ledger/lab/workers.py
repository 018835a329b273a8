"""Sharing work among processes, in the same way on every system."""

import os
import signal
import sys
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple, TypeVar

from ledger.base.refusal import Refusal

T = TypeVar("T")
R = TypeVar("R")

MOST = 61  # Windows can wait on no more processes than this.
_GLANCE = 0.1  # Seconds.


class Workers(NamedTuple):
    """`submit` is an executor's, or a Dask client's. `size` says how many there are now, since a cluster may grow."""

    submit: Callable[..., Any]
    size: Callable[[], int]

    def in_order(self, work: Callable[[T], R], items: Iterable[T], stop: threading.Event | None = None) -> Iterator[R]:
        """The result for each item, until `stop` is set. Only a few are under way at once, so memory stays flat."""
        waiting: deque[Future[R]] = deque()
        to_do = (self.submit(work, item) for item in items)
        while not (stop and stop.is_set()):
            while len(waiting) < 3 * self.size() and (future := next(to_do, None)):
                waiting.append(future)
            if not waiting:
                return
            if waiting[0].done():
                yield waiting.popleft().result()
            else:  # The two kinds of future have no wait in common, and on Windows, Ctrl-C would not end one.
                time.sleep(_GLANCE / 5)


def cores() -> int:
    return min(len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1, MOST)


@contextmanager
def pool(count: int) -> Iterator[Workers]:
    """Processes on this machine. loky neither forks, which is unsafe beside threads, nor runs a user's script again."""
    from loky import ProcessPoolExecutor

    count = min(count, MOST)
    executor = ProcessPoolExecutor(count, initializer=_follow_parent, initargs=(os.getpid(),))
    try:
        with _interrupts_put_off():
            executor.submit(int)  # The first job starts every worker.
        yield Workers(executor.submit, lambda: count)
    except BrokenExecutor:
        raise Refusal("A worker process was stopped, perhaps for want of memory. Try again, with less.") from None
    finally:
        executor.shutdown(kill_workers=True)


@contextmanager
def _interrupts_put_off() -> Iterator[None]:
    """Workers inherit the blocked signal, so that Ctrl-C cannot make one print a traceback as it starts."""
    if sys.platform == "win32":
        yield
        return
    from multiprocessing import resource_tracker

    resource_tracker.ensure_running()  # Starting it later would unblock the signal.
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _follow_parent(parent: int) -> None:
    """Leave Ctrl-C to the parent, and end with it even if it is killed."""
    import psutil

    def watch() -> None:
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_GLANCE)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()
