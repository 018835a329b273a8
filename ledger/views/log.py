"""Lists: an encounter's steps and operations, and a ledger's encounters."""

from collections.abc import Iterable, Iterator, Sequence
from datetime import datetime
from operator import attrgetter
from typing import Any

from ledger.base.text import counted, listed
from ledger.history.fight import Fight, Frame
from ledger.model.operations import Bookmarked, Logged, Operation
from ledger.model.step import cause_first
from ledger.views import data, happenings, rolls
from ledger.views.layout import columns, indented
from ledger.views.steps import numbered

_RULED = {"overrule": "overruled", "replace": "replaced", "insert": "inserted", "void": "voided", "uphold": "upheld"}


def steps(fight: Fight, everything: bool = False) -> Iterator[str]:
    """A line for each step in force; and with `everything`, for each version that no longer is."""
    if not len(fight.timeline):
        yield "No steps are in force."
    rulings = fight.rulings()
    for frame in cause_first(fight.each_frame(), attrgetter("step")):
        number = frame.step.number
        marks = [*map(ruled, rulings.get(number, ())), *["in dispute"] * (number in fight.timeline.disputes)]
        yield line(frame) + "".join(f" [{each}]" for each in marks)
    if everything and (gone := list(fight.set_aside())):
        yield from ("", "No longer in force:")
        voided = {step: ruled(found[-1]) for step, found in rulings.items() if found[-1].kind == "void"}
        fates = ((frame, voided.get(frame.step.number, fate)) for frame, fate in gone)
        yield from indented(f"{line(frame)} [{fate}; from operation {frame.step.op}]" for frame, fate in fates)


def ruled(operation: Operation) -> str:
    """As in `overruled, because she had help`."""
    return _RULED[operation.kind] + (f", because {operation.reason}" if operation.reason else "")


def steps_json(fight: Fight, everything: bool = False) -> list[dict[str, Any]]:
    found = [(step, "in force") for step in fight.timeline.steps() if not step.declaration.vestige]
    found += [(frame.step, fate) for frame, fate in fight.set_aside()] if everything else []
    rulings = {
        step: {"rulings": [{"kind": each.kind, "reason": each.reason} for each in own]}
        for step, own in fight.rulings().items()
    }
    return [
        data.logged(step) | rulings.get(step.number, {}) | ({"status": fate} if everything else {})
        for step, fate in found
    ]


def line(frame: Frame) -> str:
    totals = rolls.totals(frame)
    return " ".join([numbered(frame, f", {totals}" if totals else ""), *happenings.of(frame)])


def operations(fight: Fight, bookmarks: Sequence[Bookmarked] = ()) -> list[str]:
    in_force = {logged.number for logged in fight.in_force}

    def row(logged: Logged) -> tuple[str, ...]:
        operation = logged.operation
        added = f"steps {operation.added[0]}-{operation.steps}" if operation.more else f"step {operation.steps}"
        note = added if operation.kind in ("step", "interrupt") else ""
        if operation.kind in ("undo", "redo"):
            note = f"of {operation.about}"
        elif logged.number not in in_force:
            note = f"{note}, undone".removeprefix(", ")
        drift = f" (newer rules also changed step {listed(map(str, operation.drift), most=8)})" * bool(operation.drift)
        marks = "".join(f" [bookmark {each.name}]" for each in bookmarks if each.op == logged.number)
        return str(logged.number), local_time(logged.at), note, operation.line + drift + marks

    return columns([row(logged) for logged in fight.operations])


def encounters(fights: Iterable[Fight], current: int | None) -> list[str]:
    rows = [
        (
            "*" if fight.number == current else " ",
            str(fight.number),
            fight.name,
            fight.setup.rules,
            counted(len(fight.timeline), "step"),
            local_time(fight.timeline.latest.at),
            counted(len(fight.timeline.disputes), "open dispute") if fight.timeline.disputes else "",
        )
        for fight in fights
    ]
    return columns(rows)


def local_time(at: str) -> str:
    try:
        return f"{datetime.fromisoformat(at).astimezone():%Y-%m-%d %H:%M}"
    except (ValueError, OverflowError, OSError):
        return at
