"""An encounter's rulings, disputes and bookmarks, for the GM's page to list and restore."""

from bisect import bisect_left
from typing import Any

from ledger.base.text import listed
from ledger.history.fight import Fight, Frame
from ledger.model.operations import Logged, Operation
from ledger.model.step import Step
from ledger.session.session import Session
from ledger.views import phrases
from ledger.views.log import local_time
from ledger.web.board import details
from ledger.web.query import Query

_PLAY = ("encounter", "step", "interrupt", "undo", "redo")
_ON_A_STEP = {
    "overrule": "Changed step {}",
    "replace": "Replaced step {}",
    "insert": "Inserted step {}",
    "void": "Took out step {}",
    "rewind": "Rewound to before step {}",
    "dispute": "Disputed step {}",
    "uphold": "Let step {} stand",
}
_MARKS = {"overrule": "ruled", "replace": "ruled", "insert": "inserted", "void": "taken out", "uphold": "upheld"}
_OTHERS = {"encounter": "Started the fight", "restore": "Restored an earlier state", "undo": "Undo", "redo": "Redo"}


def listing(session: Session, query: Query) -> dict[str, Any]:
    fight = session.fight()
    found = [each for each in reversed(fight.operations) if query.text("all") or each.operation.kind not in _PLAY]
    in_force, standing = {each.number for each in fight.in_force}, dict(fight.timeline.versions())

    def entry(logged: Logged) -> dict[str, Any]:
        operation = logged.operation
        step = operation.about if operation.kind in _ON_A_STEP and operation.about in standing else None
        undone = logged.number not in in_force and operation.kind not in ("undo", "redo")
        return {
            "number": logged.number,
            "before": logged.number - 1,
            "told": told(fight, logged),
            "about": _about(fight, operation),
            "reason": operation.reason,
            "by": operation.by,
            "time": local_time(logged.at),
            "undone": undone,
            "step": step,
            "open": operation.kind == "dispute" and not undone and step in fight.timeline.disputes,
        }

    bookmarks = [
        {"name": each.name, "about": f"after: {told(fight, fight.operations[each.op - 1])}"}
        for each in reversed(session.encounters.campaign.bookmarks(fight.number))
    ]
    return {"bookmarks": bookmarks, "operations": list(map(entry, found[: query.number("most")])), "total": len(found)}


def told(fight: Fight, logged: Logged) -> str:
    """An operation in plain words."""
    operation = logged.operation
    if operation.kind in _ON_A_STEP:
        return _ON_A_STEP[operation.kind].format(listed(map(str, (operation.about, *operation.voided)), most=6))
    if operation.kind in _OTHERS:
        return _OTHERS[operation.kind]
    return _headline(frame_after(fight, logged.number, operation.steps))


def _about(fight: Fight, operation: Operation) -> list[str]:
    """The step that was ruled on, as it stood before and as a change left it; or the one that was inserted."""
    kind, step = operation.kind, operation.about
    if kind not in _ON_A_STEP or step is None:
        return []
    if kind not in ("overrule", "replace"):
        return [_headline(frame_after(fight, operation.head if kind == "insert" else operation.parent, step))]
    sides = {"Was": frame_after(fight, operation.parent, step), "Now": frame_after(fight, operation.head, step)}
    return [f"{when}: {_in_full(frame)}" for when, frame in sides.items()]


def frame_after(fight: Fight, operation: int, step: int) -> Frame:
    then = Fight(fight.number, fight.name, fight.timeline.after(operation))
    return then.frame(then.timeline.find(str(step)))


def _in_full(frame: Frame) -> str:
    return " ".join([phrases.headline(frame), *details(frame)])


def _headline(frame: Frame) -> str:
    verb, headline = frame.step.declaration.verb, phrases.headline(frame)
    if verb in ("damage", "heal"):  # Their headlines leave out how much.
        return next(iter(details(frame)), headline)
    return f"Next turn: {headline}" if verb == "next" else headline


def marked(kind: str, reason: str | None) -> str:
    """What a step that was ruled on is marked with."""
    return ": ".join(filter(None, [_MARKS[kind], reason]))


def undoes(fight: Fight) -> str | None:
    head = fight.timeline.head
    return told(fight, head) if head.operation.parent else None


def redoes(fight: Fight) -> str | None:
    journal, pending = fight.timeline.journal, fight.timeline.latest.operation.redo
    return told(fight, journal.operation(journal.operation(pending).operation.about or 0)) if pending else None


def dispute_of(fight: Fight, step: int) -> Operation | None:
    """The latest dispute of a step."""
    timeline = fight.timeline
    operations = (timeline.journal.operation(number).operation for number in range(timeline.head.number, 0, -1))
    return next((each for each in operations if (each.kind, each.about) == ("dispute", step)), None)


def proposer(fight: Fight, step: Step) -> str | None:
    """The character whose player proposed it. That is on the operation which first had the step."""
    journal = fight.timeline.journal
    operation = journal.operation(step.op).operation
    if operation.kind != "step":
        first = bisect_left(range(1, step.op), step.number, key=lambda op: journal.operation(op).operation.steps)
        operation = journal.operation(first + 1).operation
    return operation.by
