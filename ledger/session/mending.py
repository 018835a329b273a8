"""Lines that mend a step whose creature's `add` was voided, when another of that name has joined since."""

from collections.abc import Iterable

from ledger.base.advice import advised
from ledger.base.names import key
from ledger.history.fight import Fight
from ledger.language import script
from ledger.model.events import Conflicted
from ledger.model.state import State
from ledger.model.step import Step
from ledger.session.rulebooks import lexicon_for
from ledger.views.fixes import replacing

_MOST = 6


def mends(fight: Fight, steps: Iterable[tuple[Step, State]], end: State) -> list[str]:
    """Each step comes with the state before it. It reads nothing from the file."""
    namesakes, found = {key(each.name): each for each in end.creatures.values()}, list[str]()
    for step, before in steps:
        names = step.declaration.names.items() if step.first(Conflicted) else ()
        lost = [name for each, name in names if each not in before.creatures and each not in before.gone]
        heir = next(filter(None, (namesakes.get(key(name)) for name in lost)), None)
        if heir is None:
            continue
        line = script.retyped(step, before, lexicon_for(fight.setup), fight.setup.table_dice)
        cause = f"Step {step.number} is about an earlier {heir.name}, whose add was voided."
        if heir.id in before.creatures:
            found.append(advised(cause, replacing("To make it about this one, on the same dice", step.number, line)))
        else:
            joined = heir.id.partition(".")[0]
            found.append(
                f"{cause} This one joins later, in step {joined}. To mend it: void {joined}, then add {heir.name} "
                f"again with insert {step.number} in front, and then: replace {step.number} {line}"
            )
    return found[:_MOST]
