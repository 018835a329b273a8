"""What a history line did, or in a preview would do."""

from collections.abc import Sequence

from ledger.base.advice import Fix, advised, joined
from ledger.base.text import counted, listed
from ledger.history.difference import Change, Difference
from ledger.history.edits import Edit
from ledger.history.fight import Frame
from ledger.model.evolve import folded
from ledger.model.operations import RULINGS, Logged
from ledger.views import differences, fixes, happenings, phrases, rolls, steps
from ledger.views.dialect import for_typists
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
_MOST_IN_FULL, _MOST_IN_BRIEF = 3, 8
_MOST_TOLD = 6  # Past this many steps taken back or brought back, they are only listed.


def told(edit: Edit, preview: bool = False, about: Frame | None = None, moved: Logged | None = None) -> str:
    """`about` is the step of a dispute, and `moved` the operation undone or redone."""
    operation, difference = edit.operation, edit.difference
    if moved:
        title = f"{'Undone' if operation.kind == 'undo' else 'Redone'}: {moved.operation.line}"
    else:
        following = [step for step, _ in operation.tail[1:2]]
        reason = f", because {operation.reason}" if operation.reason else ""
        title = _TITLES[operation.kind].format(operation.about, *following)
        if operation.voided:
            title = f"Steps {listed(map(str, (operation.about, *operation.voided)), most=12)} are voided"
        title = phrases.sentence(title + reason)
    if about:
        step = about.step.number
        hint = for_typists(
            f"Play on. To settle it: why {step}, then uphold {step} or overrule {step} WORDS",
            advised("Play on.", fixes.looking("To settle it", step)),
        )
        lines = [differences.outcome(about, whole=True), *[hint] * (operation.kind == "dispute")]
        return joined([title, *indented(lines)])
    assert difference is not None
    heading = ["Preview. Nothing is written.", title] if preview else [title]
    if operation.kind not in RULINGS:
        lines = [] if moved and moved.operation.kind == "step" else _moved(difference)
        return "\n".join([*heading, *indented([*lines, *differences.ending(difference.old_end, difference.new_end)])])
    return paragraphs(
        heading,
        _drift(edit.drift),
        *_consequences(difference, (operation.about, *operation.voided)),
        ["To make it so, type the line again without preview."] if preview else [],
    )


def refreshed(edit: Edit, source: str) -> str:
    """The step that brought the party shows no difference of its own."""
    assert edit.difference
    later = [each for each in edit.difference.changes if each.step.number != edit.operation.about]
    consequences = _consequences(edit.difference._replace(changes=later), [])
    return paragraphs([f"The party is now as {source} left it."], _drift(edit.drift), *consequences)


def interrupted(edit: Edit, notices: Sequence[str]) -> str:
    """An interrupt is told as a step is, and then what it changed as a ruling is."""
    step, difference = edit.decided, edit.difference
    assert step and edit.before and difference
    told = steps.answered(Frame(step, edit.before, folded(edit.before, step.events)), notices)
    later = [each for each in difference.changes if each.step.number != step.number]
    if not later:
        return joined([told, *steps.under(Frame(step, edit.before, edit.state), ["It changes nothing that followed."])])
    return paragraphs([told], *_consequences(difference._replace(changes=later), [later[0].step.number]))


def compared(names: Sequence[str], difference: Difference) -> str:
    title = f"From {names[0]} to {names[1] if names[1:] else 'now'}:"
    if not difference.changes and difference.old_end == difference.new_end:
        return f"{title} no difference."
    first = [each.step.number for each in difference.changes[:1]]
    return paragraphs([title], *_consequences(difference, first)[:2])


def _consequences(difference: Difference, edited: Sequence[int | None]) -> list[list[str]]:
    """What changed, how it ends, and what is left to decide."""
    changes = difference.changes
    if len(changes) > _MOST_IN_FULL:
        lines = _briefly(changes, edited)
    else:
        lines = [line for change in changes for line in differences.change_lines(change, True)]
    to_check = [*differences.to_settle(difference), *differences.standing(difference.to_check)]
    if conflicts := difference.new_end.conflicts:
        fix = Fix("Replace each, or", "void conflicts", "Take them all out")
        to_check.append(advised(f"In conflict: step {listed(map(str, conflicts), most=12)}.", fix))
    ending = differences.ending(difference.old_end, difference.new_end)
    return [
        lines,
        titled("In the end:", ending) or ["No HP, grip or condition ends up different."],
        titled("To check:", to_check),
    ]


def _briefly(changes: Sequence[Change], edited: Sequence[int | None]) -> list[str]:
    """The step that was ruled on in full, a line for each that went another way, and the rest by number."""
    whole = [each for each in changes if each.step.number in edited][:_MOST_IN_FULL]
    later = [each for each in changes if not any(each is other for other in whole)]
    turned = [each for each in later if each.flipped or not (each.old and each.new)]
    lines = [line for change in whole for line in differences.change_lines(change, True)]
    lines += titled("After it:", [_in_a_line(each) for each in turned[:_MOST_IN_BRIEF]])
    rest = [str(each.step.number) for each in later if not any(each is other for other in turned[:_MOST_IN_BRIEF])]
    if rest:
        numbers = listed(rest, most=12)
        lines.append(f"Steps {numbers} also differ." if rest[1:] else f"Step {numbers} also differs.")
    remarks = [line for each in later if (new := differences.frames(each)[1]) for line in rolls.remarks(new)]
    rolled = [str(each.step.number) for each in later if each.seeded]
    return [*lines, *remarks, *([f"The ledger rolled new dice for step {listed(rolled, most=12)}."] if rolled else [])]


def _in_a_line(change: Change) -> str:
    old, new = differences.frames(change)
    frame = new if new and not (old and new.step.is_idle) else old
    assert frame is not None
    if old is None or new is None:
        went = "new" if new else "gone"
    else:
        conflict = happenings.why_refused(new)
        went = (
            f"now a conflict. {conflict}"
            if conflict
            else f"now {phrases.verdict(new)}"
            if phrases.verdict(new)
            else "it happens again"
        )
    return phrases.sentence(f"{frame.step.number}. {phrases.what(frame, trying=True)}: {went}")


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
