"""How each event changes the state. Nothing here knows a rule."""

from collections.abc import Callable, Iterable
from typing import Any

import attrs

from ledger.base.names import key
from ledger.model import events as e
from ledger.model.state import State


def evolve(state: State, event: e.Event) -> None:
    """Apply one event, in place."""
    if change := CHANGES.get(type(event)):
        change(state, event)


def folded(state: State, events: Iterable[e.Event]) -> State:
    """A new state, with the events applied."""
    state = state.copy()
    for event in events:
        evolve(state, event)
    return state


def _joined(state: State, event: e.Joined) -> None:
    state.creatures[event.creature.id] = event.creature


def _left(state: State, event: e.Left) -> None:
    left = state.creatures.pop(event.creature)
    # `from=` wants only the latest of a name.
    others = {each.id: each for each in state.gone.values() if key(each.name) != key(left.name)}
    state.gone = others | {left.id: left}
    state.order = tuple(each for each in state.order if each != left.id)
    state.delayed = tuple(each for each in state.delayed if each != left.id)
    state.spent.pop(left.id, None)
    state.marks.pop(left.id, None)
    if state.turn == left.id:
        state.turn = None


def _stats_set(state: State, event: e.StatsSet) -> None:
    state.creatures[event.creature] = state.creatures[event.creature].with_stats(event.stats)


def _armed(state: State, event: e.Armed) -> None:
    state.creatures[event.creature] = state.creatures[event.creature].with_weapon(event.weapon)


def _tagged(state: State, event: e.Tagged) -> None:
    creature = state.creatures[event.creature]
    tags = tuple(tag for tag in creature.tags if key(tag) != key(event.tag))
    state.creatures[creature.id] = attrs.evolve(creature, tags=(*tags, event.tag) if event.on else tags)


def _hp_changed(state: State, event: e.Hurt | e.Healed) -> None:
    creature = state.creatures[event.creature]
    if creature.hp != event.hp:
        state.creatures[creature.id] = attrs.evolve(creature, hp=event.hp)


def _fell(state: State, event: e.Fell) -> None:
    state.creatures[event.creature] = attrs.evolve(state.creatures[event.creature], altitude=0)


def _grip_set(state: State, event: e.GripSet) -> None:
    old = state.grip(event.grip.by, event.grip.on)
    if old is None:
        state.grips += (event.grip,)
    else:
        state.grips = tuple(event.grip if grip is old else grip for grip in state.grips)


def _grip_ended(state: State, event: e.GripEnded) -> None:
    state.grips = tuple([grip for grip in state.grips if grip.by != event.by or grip.on != event.on])


def _offer_opened(state: State, event: e.OfferOpened) -> None:
    state.offers += (event.offer,)


def _offer_closed(state: State, event: e.OfferClosed) -> None:
    state.offers = tuple([offer for offer in state.offers if offer != event.offer])


def _spent(state: State, event: e.Spent) -> None:
    state.spent[event.creature] = state.spent.get(event.creature, {}) | event.totals


def _marked(state: State, event: e.Marked) -> None:
    marks = state.marks.pop(event.creature, {}) | {event.name: event.value}
    if marks := {name: value for name, value in marks.items() if value}:
        state.marks[event.creature] = marks


def _order_set(state: State, event: e.OrderSet) -> None:
    state.order = event.order
    if event.delayed:
        state.delayed += (event.delayed,)


def _turn_started(state: State, event: e.TurnStarted) -> None:
    state.turn, state.round = event.creature, event.round
    if event.resumed:
        state.delayed = tuple(each for each in state.delayed if each != event.creature)
    else:
        state.spent.pop(event.creature, None)


def _options_set(state: State, event: e.OptionsSet) -> None:
    state.options = state.options | event.options


def _conflicted(state: State, event: e.Conflicted) -> None:
    state.conflicts += (event.step,)


CHANGES: dict[type[e.Event], Callable[[State, Any], None]] = {
    e.Joined: _joined,
    e.Left: _left,
    e.StatsSet: _stats_set,
    e.Armed: _armed,
    e.Tagged: _tagged,
    e.Hurt: _hp_changed,
    e.Healed: _hp_changed,
    e.Fell: _fell,
    e.GripSet: _grip_set,
    e.GripEnded: _grip_ended,
    e.OfferOpened: _offer_opened,
    e.OfferClosed: _offer_closed,
    e.Spent: _spent,
    e.Marked: _marked,
    e.OrderSet: _order_set,
    e.TurnStarted: _turn_started,
    e.OptionsSet: _options_set,
    e.Conflicted: _conflicted,
}
