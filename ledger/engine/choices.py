"""What a creature may do, and with what odds, found by trying the real rules."""

from collections.abc import Collection, Iterator
from fractions import Fraction

from ledger.base.refusal import Refusal
from ledger.engine.actions import candidates
from ledger.engine.decide import decide, probe
from ledger.engine.play import Play, Table
from ledger.engine.ruleset import Action
from ledger.engine.tray import Tray
from ledger.model.chance import Odds, odds_of
from ledger.model.choice import Choice
from ledger.model.contest import Contest
from ledger.model.creature import Value
from ledger.model.declaration import Declaration
from ledger.model.state import State
from ledger.model.vocabulary import Word


def chances(table: Table, state: State, declaration: Declaration) -> tuple[Declaration, Contest | None, Odds]:
    """The action with its defaults filled in, its contest if it has one, and the odds."""
    resolved, probed = probe(table, state, declaration)
    if probed:
        return resolved, probed.contest, odds_of(probed.contest, probed.known)
    return resolved, None, Odds({decide(table, state, 0, declaration).step.result.outcome: Fraction(1)}, {})


def choices(table: Table, state: State, actor: str, among: Collection[str] | None = None) -> Iterator[Choice]:
    """Every verb, against each creature that could be its target, or only those `among` some."""
    play = Play(table, state, Declaration("", actor), Tray(table.seed, 0, (), None, False), probing=True)
    for action in table.ruleset.actions.values():
        aimed = action.verb.target in ("needed", "implied")
        targets: list[str | None] = [each.id for each in candidates(play, action, play.now(actor))] if aimed else []
        for target in targets or [None]:
            if target is None or among is None or target in among:
                yield _tried(table, state, action, actor, target)


def _tried(table: Table, state: State, action: Action, actor: str, target: str | None) -> Choice:
    verb = action.verb
    required = [word for word in verb.words if word.required]
    declaration = Declaration(verb.name, actor, target, words={word.name: _least(word) for word in required})
    try:
        _, probed = probe(table, state, declaration)
    except Refusal as refusal:
        return Choice(verb, target, refusal=refusal)
    # A word that is still to be given, such as a DC or a spell's level, may move the odds.
    settled = not required or all(word.kind == "text" for word in verb.words)
    return Choice(verb, target, odds_of(probed.contest) if probed and settled else None)


def _least(word: Word) -> Value:
    """A stand-in for a required word that is as likely as any to be legal."""
    return word.choices[0] if word.choices else word.name if word.kind == "text" else word.least or 1
