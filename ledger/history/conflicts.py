"""Why a step is a conflict. The step stores only the rule, so the rules are asked again for their refusal."""

from ledger.base.refusal import Refusal
from ledger.engine.decide import decide_again
from ledger.engine.play import Game
from ledger.engine.ruleset import Ruleset
from ledger.model.events import Conflicted
from ledger.model.state import State
from ledger.model.step import Step


def refusal_of(step: Step, before: State) -> Refusal | None:
    """None if it is no conflict."""
    stored, ruleset = step.first(Conflicted), before.vocabulary.owner
    if stored is None:
        return None
    if stored.refusal is None and isinstance(ruleset, Ruleset):
        # The step has its own dice, and a refusal seldom waits for any more, so the seed does not matter.
        again = decide_again(Game(ruleset, 0), before, step).step.first(Conflicted)
        stored = again if again and again.rule == stored.rule else stored
    return stored.refusal or Refusal(stored.note or "The rules refused it, as they then were.", stored.rule)
