"""Checking an encounter from its first row: the chain, each payload, and that each operation fits those before it."""

import re
from collections import OrderedDict
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any, NamedTuple, Protocol, TypeVar

from ledger.base.refusal import LedgerFault
from ledger.base.text import shortened
from ledger.history import succession
from ledger.history.fight import Frame
from ledger.history.timeline import CHECKPOINT_EVERY, Timeline
from ledger.model.events import TYPES, Declared, Event, Resolved
from ledger.model.evolve import folded
from ledger.model.operations import KINDS, Logged, Operation, Setup
from ledger.model.state import State
from ledger.model.step import Step
from ledger.model.vocabulary import NO_VOCABULARY, Vocabulary
from ledger.store import codec, faults, schema
from ledger.store.chain import Numbered, Row, follows
from ledger.store.database import Store
from ledger.store.journal import StoredJournal

T = TypeVar("T")

_REMEMBERED = 64
_TIME = re.compile(r"[1-9][0-9]{3}-[0-9]{2}-[0-9]{2}T[0-9]{2}:[0-9]{2}:[0-9]{2}Z")


class Track(Protocol):
    """How a front follows slow work: it is handed the items, what is being done, and their count."""

    def __call__(self, items: Iterable[T], label: str, total: int | None, /) -> Iterable[T]: ...


def untracked(items: Iterable[T], *_: Any) -> Iterable[T]:
    return items


class BadEvent(Exception):
    """The first event of an encounter that cannot be trusted. `cause` follows the words "the event"."""

    def __init__(self, seq: int, op: int, step: int | None, cause: str) -> None:
        super().__init__(cause)
        self.seq, self.op, self.step, self.cause = seq, op, step, cause

    def told(self, where: str) -> str:
        step = f", step {self.step}" if self.step else ""
        return f"Event {self.seq} ({where}, operation {self.op}{step}) {self.cause}."


class Written(NamedTuple):
    """One whole operation. `first` and `last` are the `seq` of its rows, and `events` their count."""

    logged: Logged
    steps: list[Step]
    first: int
    last: int
    events: int


class Audited(NamedTuple):
    """One sound operation, and the timeline that it left. `frames` are the steps of its tail, in their places."""

    written: Written
    timeline: Timeline
    frames: list[Frame]

    def checkpoints(self) -> Iterator[tuple[int, State]]:
        """The lengths in its tail at which a checkpoint may be kept, and the state at each."""
        for length, frame in enumerate(self.frames, self.written.logged.operation.keep + 1):
            if length % CHECKPOINT_EVERY == 0:
                yield length, frame.after


class _Refolded(StoredJournal):
    """A journal that ignores the stored checkpoints. It keeps its own latest, so that an undo need not fold anew."""

    def __init__(self, store: Store, encounter: int) -> None:
        super().__init__(store, encounter, str)
        self._states = OrderedDict[tuple[int, int], State]()

    def checkpoint(self, op: int, length: int) -> State | None:
        state = self._states.get((op, length))
        return state and state.copy()

    def keep_checkpoint(self, op: int, length: int, state: State) -> None:
        self._states[op, length] = state
        if len(self._states) > _REMEMBERED:
            self._states.popitem(last=False)


def audited(
    store: Store,
    encounter: int,
    rows: Iterable[Numbered],
    vocabulary_of: Callable[[Setup], Vocabulary] = lambda _: NO_VOCABULARY,
) -> Iterator[Audited]:
    """Each operation among an encounter's rows, until one raises `BadEvent`."""
    journal, timeline = _Refolded(store, encounter), None
    for written in _operations(rows):
        sound = _start(journal, written, vocabulary_of) if timeline is None else applied(timeline, written)
        for length, state in sound.checkpoints():
            journal.keep_checkpoint(written.logged.number, length, state)
        timeline = sound.timeline
        yield sound


def applied(before: Timeline, written: Written) -> Audited:
    """An operation on top of the timeline before it, or `BadEvent`."""
    try:
        sound = _applied(before, written)
    except faults.Damaged:
        raise
    except (LedgerFault, *codec.UNREADABLE):
        sound = None
    if sound is None:
        raise BadEvent(written.first, written.logged.number, None, "does not fit the history before it")
    return sound


def _start(journal: StoredJournal, written: Written, vocabulary_of: Callable[[Setup], Vocabulary]) -> Audited:
    setup = succession.setup_of(written.logged)
    if setup is None:
        raise BadEvent(written.first, 1, None, "is not the start of an encounter")
    return Audited(written, Timeline(journal, setup, vocabulary_of(setup), written.logged), [])


def _applied(before: Timeline, written: Written) -> Audited | None:
    journal, logged, operation = before.journal, written.logged, written.logged.operation
    if not succession.follows(before, logged):
        return None
    if operation.kind in ("undo", "redo"):
        return Audited(written, before.at(logged), [])
    state, frames = before.state_at(operation.keep), []
    for op, length, missed in before.missed:
        journal.keep_checkpoint(op, length, missed)
    for step in written.steps if len(written.steps) == len(operation.tail) else journal.steps(operation.tail):
        frames.append(Frame(step, state, state := folded(state, step.events)))
    return Audited(written, before.at(logged, state), frames)


def _operations(rows: Iterable[Numbered]) -> Iterator[Written]:
    """An encounter's rows as whole operations, up to the first that raises `BadEvent`."""
    number, group, previous = 1, list[Numbered](), ""
    for seq, row in rows:
        if group and row.step is None and row.op != group[0][1].op:
            yield _written(number, group)
            number, group = number + 1, []
        try:
            check_link(previous, seq, row)
        except BadEvent:
            # The damage may be in the very columns that would have shown the last operation to be complete.
            if group and _is_complete(group):
                yield _written(number, group)
            raise
        previous = row.hash
        group.append((seq, row))
    if group:
        yield _written(number, group)


def check_link(previous: str, seq: int, row: Row) -> None:
    if not follows(previous, row):
        raise _bad(seq, row, "does not match its hash: it was changed, or the one before it is gone")
    if not _TIME.fullmatch(row.at):
        raise _bad(seq, row, "has no proper time")


def _is_complete(group: list[Numbered]) -> bool:
    try:
        _written(group[0][1].op, group)
    except BadEvent:
        return False
    return True


def _written(number: int, group: list[Numbered]) -> Written:
    (first, head), *rest = group
    if head.op != number or head.step is not None or not head.type.startswith(schema.OPERATION):
        raise _bad(first, head, f"stands where operation {number} should begin")
    operation = decoded(Operation, first, head)
    if operation.kind not in KINDS or head.type != schema.OPERATION + operation.kind:
        raise _bad(first, head, "is not an operation of any known kind")
    steps = [whole_step(number, list(rows)) for _, rows in groupby(rest, lambda each: each[1].step)]
    if [step.number for step in steps] != [step for step, op in operation.tail if op == number]:
        raise _bad(first, head, "is not followed by the steps that it wrote")
    return Written(Logged(number, operation, head.at, head.hash), steps, first, group[-1][0], len(group))


def whole_step(op: int, rows: list[Numbered]) -> Step:
    events: list[Event] = []
    for place, (seq, row) in enumerate(rows, 1):
        event = decoded(TYPES.get(row.type), seq, row)
        if row.op != op or row.step is None or isinstance(event, Declared) != (place == 1):
            raise _bad(seq, row, "is out of place")
        if isinstance(event, Resolved) != (place == len(rows)):
            raise _bad(seq, row, "is not followed by the rest of its step" if place == len(rows) else "is out of place")
        events.append(event)
    return Step(rows[0][1].step or 0, op, tuple(events))


def decoded(kind: type[T] | None, seq: int, row: Row) -> T:
    if kind is None:
        raise _bad(seq, row, f"has the unknown type {shortened(row.type)}")
    try:
        return codec.validated(kind, row.data)
    except codec.Invalid as cause:
        raise _bad(seq, row, f"is not a proper {row.type} event ({cause})") from None


def _bad(seq: int, row: Row, cause: str) -> BadEvent:
    return BadEvent(seq, row.op, row.step, cause)
