"""The GM's lines. They cost nothing, and may come at any time."""

from collections.abc import Sequence

from ledger.engine.declaring import GmLine, arguments
from ledger.engine.gm import befalling, creatures, gear, record, resting, turns
from ledger.engine.play import Play
from ledger.model.conditions import Hold
from ledger.model.vocabulary import Verb
from ledger.model.words import Word

LINES = {each.verb.name: each for part in (creatures, gear, turns, befalling, resting, record) for each in part.LINES}


def grammar(holds: Sequence[Hold]) -> dict[str, Verb]:
    """Every GM line, with the holds that this ruleset lets `impose` name."""
    verbs = {name: line.verb for name, line in LINES.items()}
    if holds:
        hold = Word("hold", "choice", tuple(each.name for each in holds), bare=True)
        verbs["impose"] = verbs["impose"]._replace(words=(hold, *verbs["impose"].words))
    return verbs


def run(play: Play, line: GmLine) -> None:
    line.run(play, *(play.subjects if play.declaration.subjects else ()), **arguments(play, line.verb))
