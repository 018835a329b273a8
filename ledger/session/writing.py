"""The last part of a plan: writing an edit to the ledger."""

from ledger.base.advice import joined
from ledger.history.edits import Edit, Editor
from ledger.history.fight import Fight
from ledger.model.events import Joined
from ledger.model.step import Step
from ledger.model.values import changed
from ledger.session.answer import Answer, Plan
from ledger.session.opened import OpenLedger
from ledger.views.layout import indented

_MAY_HIDE = ("note", "tag", "end", "effect", "roll", "act", "add", "rename", "remove", "reveal", "conceal")


class Writing:
    """A plan whose answer can be read before it is written."""

    def __init__(self, answer: Answer, write: Plan) -> None:
        self.answer, self._write = answer, write

    def __call__(self) -> Answer:
        return self._write()


def writing(session: OpenLedger, fight: Fight, editor: Editor, answer: Answer) -> Plan:
    def write() -> Answer:
        edit = answer.edit
        assert edit is not None
        if session.author:
            edit = edit._replace(operation=changed(edit.operation, by=session.author))
        written = session.turn_to(Fight(fight.number, fight.name, editor.write(edit)))
        uncovers = _may_uncover(fight, edit)
        if not (uncovers or edit.operation.reason or _may_withhold(edit)):
            return answer._replace(standing=written.standing())
        from ledger.players import notices  # Most lines start sooner without it.

        found = notices.on_going_back(fight, written, edit) if uncovers else []
        hidden = indented([*found, *notices.on_words(written, edit)], _indent(edit))
        return answer._replace(
            facts=lambda: joined([answer.facts(), *hidden]),
            hints=lambda: [*answer.hints(), *indented(notices.on_prep(written, edit), _indent(edit))],
            standing=written.standing(),
        )

    return Writing(answer, write)


def _may_withhold(edit: Edit) -> bool:
    """An `add` has no words to withhold, so it matters only where a creature is secret."""
    step = edit.decided
    if step and edit.before and step.declaration.verb == "add" and "secret" not in step.declaration.words:
        sheets = (*edit.before.creatures.values(), *(each.creature for each in step.each(Joined)))
        return any(each.has("secret") for each in sheets)
    return bool(step and _may_hide(step))


def _may_hide(step: Step) -> bool:
    return step.declaration.verb in _MAY_HIDE or "secret" in step.declaration.words


def _may_uncover(fight: Fight, edit: Edit) -> bool:
    """Whether a history line took away or brought back such a step. A reworded one is not among its changes."""
    operation = edit.operation
    if operation.kind in ("undo", "redo"):
        operation = fight.timeline.journal.operation(operation.about or 0).operation
        if operation.kind in ("overrule", "replace"):
            return True
    changes = edit.difference.changes if edit.difference else ()
    return operation.kind == "restore" or any(
        _may_hide(step) for each in changes for step in (each.old, each.new) if step
    )


def _indent(edit: Edit) -> int:
    return len(str(edit.operation.steps)) + 2 if edit.operation.kind == "step" else 0
