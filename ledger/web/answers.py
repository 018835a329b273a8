"""Playing a line from the GM's page, and what the page is told of it."""

import re
from typing import Any

from ledger.base import advice as advised
from ledger.base.advice import joined
from ledger.base.refusal import Refusal
from ledger.history.fight import Frame
from ledger.language import tokens
from ledger.language.tokens import Continued
from ledger.model.evolve import folded
from ledger.session import lines
from ledger.session.answer import Answer
from ledger.session.session import Session, Stale
from ledger.views import happenings, news, steps
from ledger.web import advice, comparisons, drafts, history
from ledger.web.moment import Moment

_HAS_A_BUTTON = re.compile(r"Open: |Due: |.* could answer with .*\. To do so:$")
_IN_COLUMNS = ("show", "can", "help", "history", "odds")


def played(session: Session, line: str | None, sent: object, head: str, typed: bool = True) -> dict[str, Any]:
    """Play the line and then the drafts that were `sent`, all or none.

    `head` in the answer is what it was worked out on, and so what the line that confirms a preview must carry.
    `after` is the head that it left. Only a line that was `typed` is answered in the language.
    """
    try:
        seen = session.head()
        if sent or line is None:
            answers = session.writing(lambda: _all(session, line, sent, head))
        else:
            answers = [session.do(_whole(line), head)]
        after = session.head()
    except Refusal as refusal:
        text = str(refusal) if typed else advice.for_a_form(refusal)
        rows = advice.rows(text) if typed else advice.refused(refusal)
        return {"ok": False, "stale": isinstance(refusal, Stale), "text": text, "rows": rows}
    # Where the page shows the whole table anyway, a line for each step is enough.
    brief = not typed and (len(answers) > 1 or (line or "").startswith(("use ", "encounter ")))
    text = joined(
        [*(each.tell() if typed else _told(session, each, brief) for each in answers), *session.take_notices()]
    )
    rows = rows_of(answers[-1], text) if answers else []
    return {
        "ok": True,
        "head": seen,
        "after": after,
        "wrote": after != seen,
        "text": text,
        "rows": rows,
        "columns": (line or "").lower().partition(" ")[0] in _IN_COLUMNS,
        **(_parts(answers[-1], rows) if answers else {}),
    }


def rows_of(answer: Answer, text: str) -> list[dict[str, Any]]:
    """Without what the page has as buttons anyway. A small screen folds away each `detail`."""
    rows = [row for row in advice.rows(text) if not _HAS_A_BUTTON.match(row["text"])]
    edit, results = answer.edit, set[str]()
    if not (edit and edit.before and edit.operation.kind == "step"):
        return rows
    state = edit.before
    for step in edit.steps:
        frame = Frame(step, state, state := folded(state, step.events))
        results.update([steps.numbered(frame), *happenings.of(frame)])
    return [row | ({"detail": True} if row["depth"] and row["text"] not in results else {}) for row in rows]


def require_fit_for_the_past(line: str | None) -> None:
    """A page that looks back shows the past, and any other line would write to the present."""
    words = tokens.split(tokens.cleaned(line or ""))
    if line is None or (lines.writes(words) and words.tokens[0].word not in ("insert", "rewind", "use")):
        raise Refusal("You are looking back, so nothing was done. Go back to now first.")


def _all(session: Session, line: str | None, sent: object, head: str) -> list[Answer]:
    if head != session.head():
        raise Stale("The fight has moved on since you last saw it, so nothing was done. Look, and try again.")
    answers = [] if line is None else [session.do(_whole(line))]
    for draft in map(drafts.read, sent if isinstance(sent, list) else [None]):
        answers += map(session.do, Moment(session).lines(draft))
    return answers


def _told(session: Session, answer: Answer, brief: bool) -> str:
    """An undo names its line, which whoever pressed a button has never seen."""
    first, *rest = advised.rows(answer.facts())
    operation = answer.edit.operation if answer.edit else None
    if operation and operation.kind in ("undo", "redo") and operation.about:
        fight = session.fight()
        first = f"{first.partition(':')[0]}: {history.told(fight, fight.timeline.journal.operation(operation.about))}"
    elif operation and operation.kind == "restore":
        first = f"{history.told(session.fight(), session.fight().timeline.latest)}."
    return joined([first, *([] if brief else rest), *answer.hints()])


def _whole(line: str) -> str:
    """House rules that were uploaded make a line longer than anyone could type."""
    return Continued(line) if line.startswith("encounter ") and " house=" in line else line


def _parts(answer: Answer, rows: list[dict[str, Any]]) -> dict[str, Any]:
    """The `gist` of a ruling is for a GM who has just read its preview."""
    edit = answer.edit
    if not (edit and edit.difference) or edit.operation.kind in ("undo", "redo", "interrupt"):
        return {}
    comparison = comparisons.of(edit.difference, edit)
    return {
        "comparison": comparison,
        "gist": [*rows[:1], *advice.rows("\n".join(news.told(edit.difference) or comparison["ending"]))],
    }
