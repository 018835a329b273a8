"""Playing all the runs of a plan: here, in a pool of processes, or on a cluster."""

import operator
import threading
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from functools import partial
from uuid import uuid4

from ledger.base.refusal import Refusal
from ledger.lab import workers as working
from ledger.lab.cluster import cluster
from ledger.lab.simulation.findings import Findings, found
from ledger.lab.simulation.plan import Plan
from ledger.lab.simulation.scoring import Job, Tally, tallied

# In seconds. A batch is short enough for a prompt stop, and long enough to be worth sending.
_BATCH = 0.2
_CLUSTER_BATCH = 0.5
_WORTH_A_POOL = 1.0
_PACING_RUNS = 8


def simulated(
    plan: Plan,
    workers: int | None = None,
    scheduler: str | None = None,
    progress: Callable[[int, int], object] | None = None,
    stop: threading.Event | None = None,
) -> Findings:
    """`progress` is told the runs done and wanted. After Ctrl-C, or once `stop` is set, it gives the runs so far.

    Those are always the first so many, so the result is the same as if no more had been asked for.
    """
    if workers is not None and workers < 1:
        raise Refusal(f"--workers cannot be {workers}. Give 1 or more, or leave it out to use every core.")
    if workers and scheduler:
        raise Refusal("--workers is for this machine, and --scheduler for a cluster. Keep one.")
    totals = [Tally() for _ in plan.variants]
    try:
        with closing(_batches(plan, workers, scheduler, stop or threading.Event())) as batches:
            for tallies in batches:
                totals = list(map(operator.add, totals, tallies))
                if progress:
                    progress(totals[0].runs, plan.question.runs)
    except KeyboardInterrupt:
        if not totals[0].runs:
            raise
    return found(plan, totals)


def _batches(
    plan: Plan, workers: int | None, scheduler: str | None, stop: threading.Event
) -> Generator[Sequence[Tally], None, None]:
    question = plan.question
    work = partial(tallied, Job(uuid4().hex, [each.start for each in plan.variants], question.seed, question.rounds))
    runs = range(1, question.runs + 1)
    # The first few runs are played here, to learn how long one takes. The very first has more to find out.
    yield work([1])
    began, done = time.perf_counter(), 1
    while done < min(_PACING_RUNS, len(runs)) and time.perf_counter() - began < _BATCH:
        done += 1
        yield work([done])
    pace, runs = (time.perf_counter() - began) / max(done - 1, 1), runs[done:]
    if not runs:
        return
    count = workers or (working.cores() if pace * len(runs) > _WORTH_A_POOL else 1)
    if scheduler or count > 1:
        with cluster(scheduler) if scheduler else working.pool(count) as pool:
            size = min((_CLUSTER_BATCH if scheduler else _BATCH) / pace, len(runs) / (4 * pool.size()))
            yield from pool.in_order(work, _cut(runs, size), stop)
        return
    for batch in _cut(runs, _BATCH / pace):
        if stop.is_set():
            return
        yield work(batch)


def _cut(runs: range, size: float) -> Iterator[range]:
    step = max(int(size), 1)
    return (runs[start : start + step] for start in range(0, len(runs), step))
