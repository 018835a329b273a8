"""Steps that depend on an earlier one (`then`, `after=`), and whether its outcome still holds after a re-run."""

from ledger.base.refusal import Refusal
from ledger.history.timeline import Place, Timeline
from ledger.model.contest import Outcome
from ledger.model.declaration import THEN, Declaration, Tie
from ledger.model.state import State
from ledger.model.step import Step

RULE = "core.cause"


def tie_for(timeline: Timeline, before: int, state: State, declared: Declaration) -> Tie | None:
    """For a step that will have the first `before` steps ahead of it, and begin in that state."""
    typed = declared.after
    if typed is None or typed == "none":
        return declared.tie if typed is None else None
    place = _then(timeline, before) if typed == THEN else timeline.find(typed, before)
    if place.position >= before:
        raise Refusal(f"Step {place.step} does not come before this one, so it cannot be its cause.", RULE)
    cause = timeline.step(place)
    if cause.is_idle:
        fate = "has lapsed" if cause.result.outcome == "lapsed" else "is in conflict"
        raise Refusal(
            f"Step {cause.number} {fate}, so nothing can follow from it.", RULE, hint="Name another with after=."
        )
    removed = [
        state.creatures[each] for each in declared.subjects if declared.verb == "remove" and each in state.creatures
    ]
    down = tuple(each.id for each in removed if each.hp == 0)
    named = {*declared.subjects, *declared.targets}
    about = [declared.actor] if named.isdisjoint(cause.saves) else [*(named - {cause.declaration.actor} or named)]
    if len(about) == 1 and about[0] and about[0] in cause.saves:
        return Tie(cause.number, _attack_outcome(cause), about[0], cause.saves[about[0]], down)
    return Tie(cause.number, cause.result.outcome, down=down)


def holds(tie: Tie, cause: Step | None) -> bool:
    """`cause` is None if it has been voided."""
    if cause is None or cause.is_idle:
        return False
    if tie.is_strike:
        return cause.was_cast
    if tie.saver:
        return (tie.outcome, tie.saved) == (_attack_outcome(cause), cause.saves.get(tie.saver))
    return tie.outcome == cause.result.outcome


def _attack_outcome(step: Step) -> Outcome | None:
    return step.result.outcome if step.own_contest else None


def _then(timeline: Timeline, before: int) -> Place:
    """As `last`, but past the GM lines that are themselves tied, so that several in a row share a cause."""
    for place in timeline.backwards(before):
        declared = timeline.step(place).declaration
        if declared.verb not in ("next", "note") and (declared.actor or not declared.tie):
            return place
    raise Refusal("There is no step yet for this to follow from. Leave out then.", RULE)
