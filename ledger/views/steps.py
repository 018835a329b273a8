"""One step, as it is answered at the table and as it is replayed."""

from collections.abc import Sequence

from ledger.base.advice import joined
from ledger.base.text import counted, listed
from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.views import grips, happenings, phrases, rolls, status
from ledger.views.layout import indented


def numbered(frame: Frame, more: str = "") -> str:
    step = frame.step
    return f"{step.number}. {f'@{step.label} ' if step.label else ''}{phrases.sentence(phrases.summary(frame) + more)}"


def told(frame: Frame, extra: Sequence[str] = (), is_last: bool = True) -> list[str]:
    """The headline, and under it the dice, what it did, and every offer and save that is open afterwards."""
    joined = frame.step.first(e.Joined)
    details = (
        status.sheet_lines(joined.creature, phrases.namer(frame)) if joined and not frame.step.declaration.actor else []
    )
    if frame.step.declaration.party:
        details = [status.in_brief(frame.after, each.creature.id) for each in frame.step.each(e.Joined)]
    details += [*rolls.sums(frame), *happenings.of(frame), *rolls.unused(frame), *extra]
    if frame.step.declaration.verb == "next":
        details += _at_turn_start(frame)
    still_open = [*status.offers(frame.after), *status.dues(frame.after)] if is_last else []
    return [numbered(frame), *under(frame, [*details, *still_open])]


def under(frame: Frame, lines: Sequence[str]) -> list[str]:
    return indented(lines, len(str(frame.step.number)) + 2)


def answered(frame: Frame, notices: Sequence[str]) -> str:
    return joined(told(frame, notices))


def answered_together(frames: Sequence[Frame], notices: Sequence[str]) -> str:
    """The steps of one line, with any reaction after its cause."""
    *earlier, last = sorted(frames, key=lambda each: each.step.number)
    lines = [*(line for each in earlier for line in told(each, is_last=False)), *told(last, notices, is_last=False)]
    return joined([*lines, *under(last, [*status.offers(frames[-1].after), *status.dues(frames[-1].after)])])


def _at_turn_start(frame: Frame) -> list[str]:
    """A reminder of the grips and the effects that the creature starts its turn in."""
    state, told_already = frame.after, set(happenings.of(frame))
    own = tuple(grip for grip in state.grips if state.turn in (grip.by, grip.on))
    lines = [f"{grips.between(state, *pair, state.name)}." for pair in grips.pairs(own)]
    if creature := state.creatures.get(state.turn or ""):
        # A player knows their own class's features.
        borne = [each.name for each in creature.in_force() if not creature.classes or each in creature.effects]
        lines += [f"On {creature.name}: {listed(borne, most=8)}."] if borne else []
    lines += [f"{each.name} has {counted(left, 'legendary action')} left." for each, left in state.legendary()]
    return [line for line in lines if line not in told_already]
