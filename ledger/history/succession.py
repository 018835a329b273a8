"""Whether a stored operation can have followed the one before it.

An operation carries its results, so that the latest alone says where history stands. This works them out again.
"""

from ledger.history.timeline import Timeline
from ledger.model.operations import ADDING, RULINGS, Logged, Operation, Setup


def setup_of(logged: Logged) -> Setup | None:
    """None unless the operation is the start of an encounter."""
    operation = logged.operation
    return operation.setup if operation == Operation("encounter", operation.line, 1, setup=operation.setup) else None


def follows(before: Timeline, logged: Logged) -> bool:
    operation, number = logged.operation, logged.number
    if operation.kind in ("undo", "redo"):
        return operation == _moved_head(before, logged)
    added = len(operation.added)
    if not 0 <= operation.more < max(len(operation.tail), 1):
        return False
    expected = (number, before.head.number, before.latest.operation.steps + added, 0, None)
    if (operation.head, operation.parent, operation.steps, operation.redo, operation.setup) != expected:
        return False
    if not 0 <= operation.keep <= len(before) or not all(1 <= op <= number for _, op in operation.tail):
        return False
    return _tail_fits(before, logged) and _disputes_fit(before, operation) and _loose_ends_fit(before, logged)


def _loose_ends_fit(before: Timeline, logged: Logged) -> bool:
    operation = logged.operation
    if operation.kind in ("step", "dispute"):
        return not operation.loose_ends and operation.loose_ends_in == before.head.operation.loose_ends_in
    return operation.loose_ends_in == (logged.number if operation.loose_ends else 0)


def _moved_head(before: Timeline, logged: Logged) -> Operation | None:
    journal, latest, operation = before.journal, before.latest.operation, logged.operation
    if operation.kind == "undo":
        head, redo, about = before.head.operation.parent, logged.number, before.head.number
    elif latest.redo:
        head = about = journal.operation(latest.redo).operation.about or 0
        redo = journal.operation(latest.redo - 1).operation.redo
    else:
        return None
    return Operation(operation.kind, operation.line, head, latest.steps, redo=redo, about=about) if head else None


def _tail_fits(before: Timeline, logged: Logged) -> bool:
    operation = logged.operation
    kind, about, tail = operation.kind, operation.about, list(operation.tail)
    if kind == "restore":
        if not 1 <= (about or 0) < logged.number:
            return False
        return before.versions()[: operation.keep] + tail == before.after(about or 0).versions()
    old = before.versions(operation.keep)
    if kind == "step":
        return not old and about is None and sorted(tail) == [(step, logged.number) for step in operation.added]
    if kind in ("dispute", "uphold"):
        return not old and not tail and any(place.step == about for place in before.backwards())
    adds, was = kind in ADDING, [step for step, _ in old]
    if not old or about not in (operation.added[:1] if adds else was):
        return False
    if kind not in RULINGS and not adds:
        return kind == "rewind" and not tail
    # A voided step may stay, as a vestige that ends a turn.
    gone = {about, *operation.voided} - {step for step, op in tail if op == logged.number} if kind == "void" else set()
    steps = [*operation.added] + [step for step in was if step not in gone]
    return [step for step, _ in tail] == steps and {each for each in tail if each[1] != logged.number} <= set(old)


def _disputes_fit(before: Timeline, operation: Operation) -> bool:
    kind, about, disputes = operation.kind, operation.about or 0, set(before.disputes)
    if kind == "restore":
        disputes = set(before.after(about).disputes)
    elif kind == "dispute":
        disputes.add(about)
    elif kind == "rewind":
        disputes -= {step for step, _ in before.versions(operation.keep)}
    else:
        disputes -= {about, *operation.voided}
    return operation.disputes == tuple(sorted(disputes))
