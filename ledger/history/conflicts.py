"""Why a step is a conflict. It stores only the rule, so the rules are asked again for their refusal."""

from ledger.engine.decide import decide_again
from ledger.engine.play import Game
from ledger.history.fight import Frame
from ledger.model.events import Conflicted


def explained(game: Game, frame: Frame) -> Frame:
    """With the refusal in its `Conflicted`, if it has one and today's rules still refuse it by the same rule."""
    step, stored = frame.step, frame.step.first(Conflicted)
    again = decide_again(game, frame.before, step).step.first(Conflicted) if stored else None
    if not (stored and again and again.rule == stored.rule):
        return frame
    return frame._replace(step=step._replace(events=tuple(again if each is stored else each for each in step.events)))
