"""What a history line did, or in a preview would do."""

from ledger.base.text import counted, listed
from ledger.history.difference import Difference
from ledger.history.edits import Edit
from ledger.history.fight import Frame
from ledger.model.operations import RULINGS, Logged
from ledger.views import differences, phrases
from ledger.views.layout import indented, paragraphs, titled

_TITLES = {
    "overrule": "Step {} is overruled",
    "replace": "Step {} is replaced",
    "insert": "Step {} is inserted before step {}",
    "void": "Step {} is voided",
    "rewind": "Back to just before step {}",
    "restore": "Back to how things stood after operation {}",
    "dispute": "Step {} is in dispute",
    "uphold": "Step {} stands",
}
_MOST_TOLD = 6  # Past this many steps taken back or brought back, they are only listed.


def told(edit: Edit, preview: bool = False, about: Frame | None = None, moved: Logged | None = None) -> str:
    """`about` is the step of a dispute, and `moved` the operation undone or redone."""
    operation, difference = edit.operation, edit.difference
    if moved:
        title = f"{'Undone' if operation.kind == 'undo' else 'Redone'}: {moved.operation.line}"
    else:
        following = [step for step, _ in operation.tail[1:2]]
        reason = f", because {operation.reason}" if operation.reason else ""
        title = phrases.sentence(_TITLES[operation.kind].format(operation.about, *following) + reason)
    if about:
        step = about.step.number
        hint = f"Play on. To settle it: why {step}, then uphold {step} or overrule {step} WORDS"
        lines = [differences.outcome(about, whole=True), *[hint] * (operation.kind == "dispute")]
        return "\n".join([title, *indented(lines)])
    assert difference is not None
    ending = differences.ending(difference.old_end, difference.new_end)
    heading = ["Preview. Nothing is written.", title] if preview else [title]
    if operation.kind not in RULINGS:
        steps = [] if moved and moved.operation.kind == "step" else _moved(difference)
        return "\n".join([*heading, *indented([*steps, *ending])])
    return paragraphs(
        heading,
        _drift(edit.drift),
        [line for change in difference.changes for line in differences.change_lines(change)],
        titled("In the end:", ending) or ["No HP, grip or condition ends up different."],
        differences.loose_ends(difference),
        ["To make it so, type the line again without preview."] if preview else [],
    )


def _moved(difference: Difference) -> list[str]:
    changes = difference.changes
    if len(changes) > _MOST_TOLD:
        groups = {
            "Taken out": [each for each in changes if not each.new],
            "Brought back": [each for each in changes if not each.old],
            "Changed": [each for each in changes if each.old and each.new],
        }
        return [
            f"{title}: {counted(len(group), 'step')} ({listed((str(each.step.number) for each in group), most=12)})."
            for title, group in groups.items()
            if group
        ]
    lines = []
    for change in changes:
        old, new = differences.frames(change)
        frame = new or old
        assert frame is not None
        state = "is taken out" if new is None else "is back" if old is None else "is now"
        lines.append(f"Step {change.step.number} {state}: {phrases.headline(frame)}")
    return lines


def _drift(drift: Difference | None) -> list[str]:
    if drift is None:
        return []
    return [
        "The rules' code has changed since this was played. That alone, apart from your ruling, gives:",
        *indented(line for change in drift.changes for line in differences.change_lines(change)),
        *indented(differences.ending(drift.old_end, drift.new_end)),
        "Your ruling then gives:",
    ]
