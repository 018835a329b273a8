"""The comparison of two runs."""

from ledger.history.difference import Change, Difference, differs
from ledger.history.rerun import Playthrough
from ledger.model.step import cause_first


def compare(old: Playthrough, new: Playthrough, edited: int | None = None) -> Difference:
    """What is different in the new run. The `edited` step is listed even if it comes out the same."""
    was = {each.step.number: (state, each.step) for state, each in old.frames()}
    kept = {each.step.number for each in new.decisions if not each.step.declaration.vestige}
    changes = [
        Change(step, None, state, None)
        for state, step in was.values()
        if step.number not in kept and not step.declaration.vestige
    ]
    for state, decision in cause_first(new.frames(), lambda each: each[1].step):
        step = decision.step
        old_state, old_step = was.get(step.number, (None, None))
        if step.declaration.vestige and not (old_step and old_step.declaration.vestige):
            continue
        if old_step is None or step.number == edited or decision.seeded or differs(old_step, step):
            changes.append(Change(old_step, step, old_state, state, decision.seeded, decision.options))
    return Difference(changes, old, new)
