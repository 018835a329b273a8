"""How each event changes the state. Nothing here knows a rule."""

from collections.abc import Callable, Iterable
from typing import Any

from ledger.base.names import key
from ledger.model import events as e
from ledger.model.activity import replacing
from ledger.model.effect import Effect
from ledger.model.state import State
from ledger.model.values import changed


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


def _change(state: State, creature: str, **changes: Any) -> None:
    state.creatures[creature] = changed(state.creatures[creature], **changes)


def _stop_waiting(state: State, creature: str) -> None:
    state.delayed = {each: after for each, after in state.delayed.items() if each != creature}


def _joined(state: State, event: e.Joined) -> None:
    new = state.creatures[event.creature.id] = event.creature
    state.given += tuple((new.id, each.name, each.by) for each in new.effects)


def _left(state: State, event: e.Left) -> None:
    left = state.creatures.pop(event.creature)
    # `from=` wants only the latest of a name.
    others = {each.id: each for each in state.gone.values() if key(each.name) != key(left.name)}
    state.gone = others | {left.id: left}
    state.order = tuple(each for each in state.order if each != left.id)
    state.given = tuple(each for each in state.given if each[0] != left.id)
    _stop_waiting(state, left.id)
    state.spent.pop(left.id, None)
    state.marks.pop(left.id, None)
    if state.turn == left.id:
        state.turn = None


def _stats_set(state: State, event: e.StatsSet) -> None:
    state.creatures[event.creature] = state.creatures[event.creature].with_stats(event.stats)


def _armed(state: State, event: e.Armed) -> None:
    _change(state, event.creature, weapons=replacing(state.creatures[event.creature].weapons, event.weapon, event.on))


def _empowered(state: State, event: e.Empowered) -> None:
    _change(state, event.creature, powers=replacing(state.creatures[event.creature].powers, event.power, event.on))


def _pool_changed(state: State, event: e.PoolChanged) -> None:
    pools = {key(each.name): each for each in (*state.creatures[event.creature].pools, event.pool)}
    _change(state, event.creature, pools=tuple(each for each in pools.values() if event.on or each is not event.pool))


def _shifted(state: State, event: e.Shifted) -> None:
    state.creatures[event.creature] = event.sheet


def _named(state: State, event: e.Named) -> None:
    _change(state, event.creature, name=event.name)


def _tagged(state: State, event: e.Tagged) -> None:
    creature = state.creatures[event.creature]
    tags = tuple(tag for tag in creature.tags if key(tag) != key(event.tag))
    secret = [each for each in creature.secret_tags if each != key(event.tag)] + [key(event.tag)] * event.secret
    _change(state, creature.id, tags=(*tags, event.tag) if event.on else tags, secret_tags=tuple(secret))


def _hurt(state: State, event: e.Hurt) -> None:
    creature = state.creatures[event.creature]
    if creature.hp != event.hp or event.absorbed:
        state.creatures[creature.id] = changed(creature, hp=event.hp, temp=creature.temp - event.absorbed)


def _limb_hurt(state: State, event: e.LimbHurt) -> None:
    cut = state.grip(event.creature, event.on)
    state.grips = tuple(changed(g, wounds=g.wounds + event.amount) if g is cut else g for g in state.grips)


def _healed(state: State, event: e.Healed) -> None:
    if state.creatures[event.creature].hp != event.hp:
        _change(state, event.creature, hp=event.hp)


def _fated(state: State, event: e.Fated) -> None:
    _change(state, event.creature, fate=event.fate, successes=event.successes, failures=event.failures)


def _effect_given(state: State, event: e.EffectGiven) -> None:
    new = event.effect
    _change(state, event.creature, effects=(*_without(state, event.creature, new.name, new.by), new))
    state.given += ((event.creature, new.name, new.by),)


def _without(state: State, bearer: str, name: str, by: str) -> tuple[Effect, ...]:
    """Its effects but that one, which is forgotten."""
    effects = state.creatures[bearer].effects
    old = next((each for each in effects if each.is_like(name, by)), None)
    if old:
        state.given = tuple([each for each in state.given if each != (bearer, old.name, by)])
    return tuple([each for each in effects if each is not old])


def _effect_changed(state: State, event: e.EffectChanged) -> None:
    new, effects = event.effect, state.creatures[event.creature].effects
    _change(state, event.creature, effects=tuple(new if each.is_like(new.name, new.by) else each for each in effects))


def _effect_ended(state: State, event: e.EffectEnded) -> None:
    _change(state, event.creature, effects=_without(state, event.creature, event.name, event.by))


def _due_opened(state: State, event: e.DueOpened) -> None:
    state.due += (event.due,)
    if event.due.to in state.rolled_for:
        state.rolled_for = {each: step for each, step in state.rolled_for.items() if each != event.due.to}


def _due_deferred(state: State, event: e.DueDeferred) -> None:
    state.deferred += (event.due,)


def _due_closed(state: State, event: e.DueClosed) -> None:
    if event.due.passed is not None:
        state.deferred = tuple(each for each in state.deferred if each != event.due)
        return
    place = state.due.index(event.due)  # Two blows in one step can make two that are alike.
    state.due = state.due[:place] + state.due[place + 1 :]
    if event.how == "rolled":
        state.rolled_for = state.rolled_for | {event.due.to: event.step}


def _fell(state: State, event: e.Fell) -> None:
    _change(state, event.creature, altitude=0)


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
        state.delayed = state.delayed | {event.delayed: event.after}


def _turn_started(state: State, event: e.TurnStarted) -> None:
    state.turn, state.round = event.creature, event.round
    if event.resumed:
        _stop_waiting(state, event.creature)
    else:
        state.spent.pop(event.creature, None)
        state.turns = state.turns | {event.creature: state.turns.get(event.creature, 0) + 1}


def _options_set(state: State, event: e.OptionsSet) -> None:
    state.options = state.options | event.options


def _party_came(state: State, event: e.PartyCame) -> None:
    state.party = event.step, event.encounter


def _ended(state: State, event: e.Ended) -> None:
    state.ended = True


def _concealed(state: State, event: e.Concealed) -> None:
    state.secret = event.on


def _lent(state: State, event: e.Lent) -> None:
    state.loan = event.loan


def _conflicted(state: State, event: e.Conflicted) -> None:
    state.conflicts += (event.step,)


CHANGES: dict[type[e.Event], Callable[[State, Any], None]] = {
    e.Joined: _joined,
    e.Left: _left,
    e.StatsSet: _stats_set,
    e.Armed: _armed,
    e.Tagged: _tagged,
    e.Empowered: _empowered,
    e.PoolChanged: _pool_changed,
    e.Shifted: _shifted,
    e.Named: _named,
    e.Hurt: _hurt,
    e.LimbHurt: _limb_hurt,
    e.Healed: _healed,
    e.Fated: _fated,
    e.EffectGiven: _effect_given,
    e.EffectChanged: _effect_changed,
    e.EffectEnded: _effect_ended,
    e.DueOpened: _due_opened,
    e.DueDeferred: _due_deferred,
    e.DueClosed: _due_closed,
    e.Concealed: _concealed,
    e.Lent: _lent,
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
    e.Ended: _ended,
    e.PartyCame: _party_came,
}
