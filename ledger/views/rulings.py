"""What a history line did, or in a preview would do."""

from collections import Counter
from collections.abc import Sequence

from ledger.base.advice import Fix, advised, joined
from ledger.base.english import an
from ledger.base.text import counted, listed
from ledger.history.difference import Change, Difference
from ledger.history.edits import Edit
from ledger.history.fight import Frame
from ledger.model.events import Recharged
from ledger.model.evolve import folded
from ledger.model.operations import RULINGS, Logged
from ledger.views import differences, fixes, happenings, loose_ends, news, phrases, steps
from ledger.views.dialect import for_typists
from ledger.views.layout import indented, paragraphs, titled

_TITLES = {
    "overrule": "Step {} is overruled",
    "replace": "Step {} is replaced",
    "insert": "Step {} is inserted before step {}",
    "void": "Step {} is voided",
    "rewind": "Back to just before step {}",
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
        following = [step for step, _ in operation.tail[operation.more + 1 :][:1]]
        reason = f", because {operation.reason}" if operation.reason else ""
        if operation.kind == "restore":
            title = "Back to how things stood " + for_typists(f"after operation {operation.about}", "then")
        elif operation.more:
            title = f"{news.steps(operation.added, 12).capitalize()} are inserted before step {following[0]}"
        elif operation.voided:
            steps_named = news.steps((operation.about or 0, *operation.voided), 12).capitalize()
            title = f"{steps_named} {'are voided' if operation.kind == 'void' else 'stand'}"
        else:
            title = _TITLES[operation.kind].format(operation.about, *following)
        title = phrases.sentence(title + reason)
    if about:
        step = about.step.number
        hint = for_typists(
            f"Play on. To settle it: why {step}, then uphold {step} or overrule {step} WORDS",
            advised("Play on.", fixes.looking("To settle it", step)),
        )
        lines = [differences.outcome(about, whole=True)] * (not operation.voided) + [hint] * (
            operation.kind == "dispute"
        )
        return joined([title, *indented(lines), *loose_ends.listing(operation.loose_ends, edit.state)])
    assert difference is not None
    heading = ["Preview. Nothing is written.", title] if preview else [title]
    if operation.kind not in RULINGS:
        lines = [] if moved and moved.operation.kind == "step" else _moved(difference)
        lines += differences.ending(difference.old_end, difference.new_end)
        return paragraphs([*heading, *indented(lines)], loose_ends.listing(edit.loose_ends, edit.state))
    return paragraphs(
        [*heading, *indented(news.told(difference))],
        _drift(edit.drift),
        *_consequences(difference, (operation.about, *operation.voided)),
        left_to_settle(edit),
        ["To make it so, type the line again without preview."] if preview else [],
    )


def refreshed(edit: Edit, source: str) -> str:
    """The step that brought the party shows no difference of its own."""
    assert edit.difference
    later = [each for each in edit.difference.changes if each.step.number != edit.operation.about]
    consequences = _consequences(edit.difference._replace(changes=later), [])
    heading = [f"The party is now as {source} left it.", *indented(news.told(edit.difference))]
    return paragraphs(heading, _drift(edit.drift), *consequences, left_to_settle(edit))


def interrupted(edit: Edit, notices: Sequence[str]) -> str:
    """An interrupt is told as a step is, and then what it changed as a ruling is."""
    step, difference = edit.decided, edit.difference
    assert step and edit.before and difference
    told = steps.answered(Frame(step, edit.before, folded(edit.before, step.events)), notices)
    later = [each for each in difference.changes if each.step.number != step.number]
    if not later:
        return joined([told, *steps.under(Frame(step, edit.before, edit.state), ["It changes nothing that followed."])])
    consequences = _consequences(difference._replace(changes=later), [later[0].step.number])
    return paragraphs([told], news.told(difference, but=step.number), *consequences, left_to_settle(edit))


def compared(names: Sequence[str], difference: Difference) -> str:
    title = f"From {names[0]} to {names[1] if names[1:] else 'now'}:"
    if not difference.changes and difference.old_end == difference.new_end:
        return f"{title} no difference."
    first = [each.step.number for each in difference.changes[:1]]
    return paragraphs([title, *indented(news.told(difference))], *_consequences(difference, first))


def _consequences(difference: Difference, edited: Sequence[int | None]) -> list[list[str]]:
    """What changed, and how it ends."""
    changes = difference.changes
    if len(changes) > _MOST_IN_FULL:
        lines = _briefly(changes, edited)
    else:
        lines = [line for change in changes for line in differences.change_lines(change, True)]
    ending = differences.ending(difference.old_end, difference.new_end)
    return [lines, titled("In the end:", ending) or ["No HP, grip or condition ends up different."]]


def left_to_settle(edit: Edit) -> list[str]:
    """What this ruling has left, and the steps where earlier ones did."""
    lines = loose_ends.told(edit.loose_ends, edit.state)
    lines += [advised("", loose_ends.ALL_STAND)] * bool(edit.loose_ends)
    if earlier := sorted({each.step for each in set(edit.operation.loose_ends).difference(edit.loose_ends)}):
        lines.insert(
            len(lines) - bool(lines), f"From earlier rulings: {news.steps(earlier)}{for_typists(' (see show)')}."
        )
    if conflicts := edit.state.conflicts:
        fix = Fix("Replace each, or", "void conflicts", "Take them all out")
        lines.insert(0, advised(f"In conflict: {news.steps(conflicts, 12)}.", fix))
    return titled("Left to settle:", lines)


def _briefly(changes: Sequence[Change], edited: Sequence[int | None]) -> list[str]:
    """The step that was ruled on in full, a line for each that went another way, and the rest by number."""
    whole = [each for each in changes if each.step.number in edited][:_MOST_IN_FULL]
    later = [each for each in changes if not any(each is other for other in whole)]
    turned = [each for each in later if each.flipped or not (each.old and each.new) or _new_saves(each)]
    lines = [line for change in whole for line in differences.change_lines(change, True)]
    is_reaction = any(each.step.declaration.reacts_to for each in whole)  # What it answers came first.
    lines += titled("With it:" if is_reaction else "After it:", [_in_a_line(each) for each in turned[:_MOST_IN_BRIEF]])
    rest = [str(each.step.number) for each in later if not any(each is other for other in turned[:_MOST_IN_BRIEF])]
    if rest:
        numbers = listed(rest, most=12)
        lines.append(f"Steps {numbers} also differ." if rest[1:] else f"Step {numbers} also differs.")
    remarks = [line for each in later if (new := differences.frames(each)[1]) for line in differences.remarks(new)]
    rolled = [each.step.number for each in later if each.seeded]
    return [*lines, *remarks, *([f"The ledger rolled new dice for {news.steps(rolled, 12)}."] if rolled else [])]


def _in_a_line(change: Change) -> str:
    old, new = differences.frames(change)
    frame = new if new and not (old and new.step.is_idle) else old
    assert frame is not None
    if old is None or new is None:
        went = "new" if new else "gone"
    elif not change.flipped:
        went = f"now {listed(_new_saves(change), most=4)}"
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


def _new_saves(change: Change) -> list[str]:
    """The saves and recharges in a step that it lacked, or that now go the other way."""
    if not (change.old and change.new and change.new_state):
        return []
    was, now = (
        [each for each in step.contests if each.contest.role in ("save", "due", "blow")]
        for step in (change.old, change.new)
    )
    known = Counter((each.contest.roll.roller, each.contest.about, each.verdicts[0].won) for each in was)
    found = []
    for each in now:
        saver, about, went = each.contest.roll.roller, each.contest.about, each.verdicts[0]
        known[saver, about, went.won] -= 1
        if known[saver, about, went.won] < 0:
            totals = f" ({went.own.total} against {went.against.total})" if went.own and went.against else ""
            result = "passes" if went.won else "fails"
            found.append(f"{change.new_state.name(saver)} {result} {an(loose_ends.save_name(about))}{totals}")
    for die in [each for each in change.new.each(Recharged) if each not in change.old.events]:
        found.append(
            f"{change.new_state.name(die.creature)}'s {die.pool} {'recharges' if die.back else 'does not recharge'}"
        )
    return found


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
