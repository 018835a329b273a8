"""Playing a line from the GM's page, and what the page is told of it."""

from typing import Any

from ledger.base.advice import joined
from ledger.base.advice import rows as rows_of
from ledger.base.refusal import Refusal
from ledger.language.tokens import Continued
from ledger.session.answer import Answer
from ledger.session.session import Session, Stale
from ledger.web import advice, comparisons, drafts, history
from ledger.web.moment import Moment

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
    rows = advice.rows(text)
    return {
        "ok": True,
        "head": seen,
        "after": after,
        "wrote": after != seen,
        "text": text,
        # The page shows the offers and the saves due as buttons.
        "rows": [row for row in rows if not row["text"].startswith(("Open: ", "Due: "))],
        "columns": (line or "").lower().partition(" ")[0] in _IN_COLUMNS,
        **(_parts(answers[-1], rows) if answers else {}),
    }


def _all(session: Session, line: str | None, sent: object, head: str) -> list[Answer]:
    if head != session.head():
        raise Stale("The fight has moved on since you last saw it, so nothing was done. Look, and try again.")
    answers = [] if line is None else [session.do(_whole(line))]
    for draft in map(drafts.read, sent if isinstance(sent, list) else [None]):
        answers += map(session.do, Moment(session).lines(draft))
    return answers


def _told(session: Session, answer: Answer, brief: bool) -> str:
    """An undo names its line, which whoever pressed a button has never seen."""
    first, *rest = rows_of(answer.facts())
    operation = answer.edit.operation if answer.edit else None
    if operation and operation.kind in ("undo", "redo") and operation.about:
        fight = session.fight()
        first = f"{first.partition(':')[0]}: {history.told(fight, fight.timeline.journal.operation(operation.about))}"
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
    return {"comparison": comparison, "gist": [*rows[:1], *advice.rows("\n".join(comparison["ending"]))]}
