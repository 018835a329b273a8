"""How two runs of a fight differ, for a ruling's preview."""

from collections.abc import Iterator
from typing import Any

from ledger.base.advice import joined, without_fix
from ledger.base.text import listed
from ledger.history.difference import Change, Difference
from ledger.history.edits import Edit, between, shared_length
from ledger.history.fight import Frame
from ledger.history.news import corrections
from ledger.model.state import State
from ledger.session.history_lines import bookmarked
from ledger.session.session import Session
from ledger.views import differences, happenings, loose_ends, news, rolls
from ledger.views.layout import titled
from ledger.web import advice, board
from ledger.web.query import Query

MOST_CHANGES = 50
_BECOMES = {
    "success": ("now succeeds", "now succeed"),
    "failure": ("now fails", "now fail"),
    "partial": ("now partly succeeds", "now partly succeed"),
    "done": ("counts again", "count again"),
    "conflict": ("no longer fits, and has no effect", "no longer fit, and have no effect"),
    "lapsed": ("lapses, since its cause has changed", "lapse, since their causes have changed"),
    "gone": ("is taken out", "are taken out"),
    "new": ("is put in", "are put in"),
    "countered": ("is now countered", "are now countered"),
}


def with_bookmark(session: Session, query: Query) -> dict[str, Any]:
    """From the bookmark of that `name` to the present."""
    fight = session.fight()
    then = fight.timeline.after(bookmarked(session, fight, query.text("name") or ""))
    return of(between(then, fight.timeline, shared_length(then, fight.timeline)))


def of(difference: Difference, edit: Edit | None = None) -> dict[str, Any]:
    old, new = difference.old_end, difference.new_end
    differing = {each for each in (*old.creatures, *new.creatures) if _lot(old, each) != _lot(new, each)}
    drift = edit.drift if edit else None
    loose = joined(titled("Left to settle:", loose_ends.told(edit.loose_ends, new) if edit else []))
    return {
        "summary": [*_corrections(difference), *news.told(difference), *_summary(difference)],
        "changes": [_change(each) for each in difference.changes[:MOST_CHANGES]],
        "more": max(len(difference.changes) - MOST_CHANGES, 0),
        "drift": sorted(each.step.number for each in drift.changes) if drift else [],
        "conflicts": len(set(new.conflicts) - set(old.conflicts)),
        "before": board.of(old),
        "after": board.of(new),
        "differing": sorted(differing),
        "ending": differences.ending(old, new),
        "toCheck": advice.rows(loose),
    }


def _corrections(difference: Difference) -> list[str]:
    return news.corrected([each for change in difference.changes[:1] for each in corrections(change)], difference.name)


def _summary(difference: Difference) -> Iterator[str]:
    kinds: dict[str, list[str]] = {}
    for each in difference.changes:
        outcome: str = each.step.result.outcome if each.flipped else "same"
        kind = "gone" if not each.new else "new" if not each.old else outcome
        kinds.setdefault(kind, []).append(str(each.step.number))
    for kind, (one, several) in _BECOMES.items():
        if numbers := kinds.get(kind):
            yield f"Steps {listed(numbers, most=10)} {several}." if numbers[1:] else f"Step {numbers[0]} {one}."


def _lot(state: State, creature: str) -> object:
    return creature in state.creatures and (state.creatures[creature], state.conditions(creature))


def _change(change: Change) -> dict[str, Any]:
    old, new = differences.frames(change)
    dice = [f"Newly rolled: {die.face} for {rolls.purpose(die, new)}." for die in change.seeded[:8] if old and new]
    return {
        "number": change.step.number,
        "before": _side(old) if old else None,
        "after": _side(new, *dice, *map(without_fix, rolls.remarks(new))) if new else None,
    }


def _side(frame: Frame, *remarks: str) -> dict[str, Any]:
    told = board.step(frame)
    return told | {"details": [*told["details"], *happenings.offers(frame), *remarks]}
