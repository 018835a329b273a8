"""`decide`: from a declaration, a state and some dice to the events of one step. It is pure."""

from collections.abc import Sequence
from typing import NamedTuple

import attrs

from ledger.base.refusal import Refusal
from ledger.engine import gm_lines
from ledger.engine.actions import act
from ledger.engine.contests import Probed
from ledger.engine.play import Play, Table
from ledger.engine.tray import Tray
from ledger.model import events as e
from ledger.model.creature import Value
from ledger.model.declaration import Declaration, Side
from ledger.model.evolve import folded
from ledger.model.state import Offer, State
from ledger.model.step import Step


class Decision(NamedTuple):
    """A step, the state after it, the dice that the seed had to supply, and the options that it read."""

    step: Step
    state: State
    seeded: Sequence[e.Rolled] = ()
    options: dict[str, Value] = {}  # noqa: RUF012


def decide(
    table: Table,
    state: State,
    number: int,
    declaration: Declaration,
    label: str | None = None,
    recorded: Sequence[e.Event] = (),
    table_dice: bool = False,
) -> Decision:
    """Decide one step on the dice that it has `recorded`, or raise a `Refusal`."""
    play = Play(table, state, declaration, Tray(table.seed, number, recorded, declaration.rolled, table_dice))
    _perform(play)
    table.ruleset.settle(play, state)
    _review_offers(play)
    events = (
        e.Declared(_as_stored(play), table.ruleset.revision, label),
        *play.events,
        *play.tray.leftovers(),
        e.Resolved(play.outcome, play.margin, play.ft, tuple(play.rules), play.weapon),
    )
    return Decision(Step(number, 0, events), play.state, play.tray.seeded, play.options_read)


def decide_again(table: Table, state: State, step: Step) -> Decision:
    """Decide a stored step in a new state. If it is illegal there, it is a conflict, and keeps its dice."""
    try:
        return decide(table, state, step.number, step.declaration, step.label, step.events)
    except Refusal as refusal:
        events = (
            e.Declared(step.declaration, table.ruleset.revision, step.label),
            *Tray(table.seed, step.number, step.events, None, False).leftovers(),
            e.Conflicted(step.number, refusal.message, refusal.rule),
            e.Resolved("conflict"),
        )
        return Decision(Step(step.number, 0, events), folded(state, events))


def probe(table: Table, state: State, declaration: Declaration) -> tuple[Declaration, Probed | None]:
    """Run an action as far as its contest, if it has one. It raises a `Refusal` if it is illegal."""
    play = Play(table, state, declaration, Tray(table.seed, 0, (), declaration.rolled, False), probing=True)
    try:
        _perform(play)
    except Probed as probed:
        return play.declaration, probed
    return play.declaration, None


def _perform(play: Play) -> None:
    declared = play.declaration
    missing = [each for each in _named(declared) if each not in play.state.creatures]
    if gm_lines.goes_on_without(declared.verb) and (
        declared.verb == "order" or any(each in play.state.creatures for each in declared.subjects)
    ):
        missing = [each for each in missing if each == declared.words.get("mount")]
    if missing:
        raise Refusal(f"{declared.names.get(missing[0], 'That creature')} is not in the fight.")
    if gm_lines.is_gm_line(declared.verb):
        gm_lines.run(play)
    else:
        act(play)


def _named(declared: Declaration) -> list[str]:
    sides = (side.creature for side in declared.versus)
    named = (declared.actor, declared.target, *declared.subjects, *sides, declared.words.get("mount"))
    return [each for each in named if isinstance(each, str)]


def _as_stored(play: Play) -> Declaration:
    """The declaration without what was typed for its dice, which are events of their own by now."""

    def bare(side: Side) -> Side:
        return attrs.evolve(side, typed=None) if side.typed else side

    declared, here = play.declaration, play.before.creatures
    return attrs.evolve(
        declared,
        own=bare(declared.own),
        versus=tuple(map(bare, declared.versus)),
        rolled=None,
        names={each: here[each].name if each in here else declared.names[each] for each in _named(declared)},
    )


def _review_offers(play: Play) -> None:
    """Close the offers that could no longer be taken, and open the new ones that could."""
    play.close_offers([offer for offer in play.state.offers if not _legal(play, offer)])
    for opened in play.offering:
        offer = opened.offer
        if _legal(play, offer):
            same = (offer.to, offer.verb, offer.target)
            play.close_offers(old for old in play.state.offers if (old.to, old.verb, old.target) == same)
            play.applied(opened.rule)
            play.emit(opened)


def _legal(play: Play, offer: Offer) -> bool:
    state = attrs.evolve(play.state, offers=(offer,))
    try:
        probe(play.table, state, Declaration(offer.verb, offer.to, offer.target))
    except Refusal:
        return False
    return True
