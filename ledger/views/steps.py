"""One step, as it is answered at the table and as it is replayed."""

from collections.abc import Sequence

from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.views import effects, phrases, rolls, status
from ledger.views.layout import indented


def numbered(frame: Frame) -> str:
    step = frame.step
    return f"{step.number}. {f'@{step.label} ' if step.label else ''}{phrases.headline(frame)}"


def told(frame: Frame, extra: Sequence[str] = ()) -> list[str]:
    """The headline, and under it the dice, the effects and every offer that is open afterwards."""
    joined = frame.step.first(e.Joined)
    details = status.sheet_lines(joined.creature, phrases.namer(frame)) if joined else []
    details += [*rolls.sums(frame), *effects.of(frame), *rolls.unused(frame), *extra]
    if frame.step.declaration.verb == "next":
        details += _at_turn_start(frame)
    details += status.offers(frame.after)
    return [numbered(frame), *indented(details, len(str(frame.step.number)) + 2)]


def answered(frame: Frame, notices: Sequence[str]) -> str:
    return "\n".join(told(frame, notices))


def _at_turn_start(frame: Frame) -> list[str]:
    """A reminder of the grips that the creature starts its turn in."""
    state, told_already = frame.after, set(effects.of(frame))
    own = tuple(grip for grip in state.grips if state.turn in (grip.by, grip.on))
    lines = [f"{effects.grip_between(state, *pair, state.name)}." for pair in effects.pairs(own)]
    return [line for line in lines if line not in told_already]
