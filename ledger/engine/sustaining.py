"""Effects that end with a turn of their bearer's, unless it has done or suffered what keeps them up, as Rage does."""

from ledger.base.names import key
from ledger.engine import effects, predicates
from ledger.engine.play import Play
from ledger.model.creature import Creature
from ledger.model.effect import Effect
from ledger.model.stats import items

_MARK = "_sustained"  # The number of the creature's turn whose end it will outlast.


def note(play: Play, creature: Creature, *deeds: str) -> None:
    """A deed is `attacks`, `forces-save`, `takes-damage` or the name of an action."""
    creature = play.now(creature)
    if not ("sustained" in creature.concerns and any(map(_is_sustained, creature.effects))):
        return
    found = predicates.modifiers(play, creature, ("sustained",), predicates.NOTHING)
    if not {key(name) for _, each in found for name in items(each.value)}.isdisjoint(map(key, deeds)):
        turn = play.state.turns.get(creature.id, 0) + (play.state.turn != creature.id)
        play.mark(creature, _MARK, turn, effects.RULE)


def _is_sustained(effect: Effect) -> bool:
    return any(each.selector == "sustained" for each in effect.modifiers)


def note_action(play: Play, actor: Creature, is_opposed: bool) -> None:
    """A grapple or a shove is an attack."""
    activity = play.activity
    deed = "attacks" if activity.attack or is_opposed else "forces-save" if activity.save and play.subjects else ""
    note(play, actor, deed, activity.name)


def review(play: Play, creature: Creature) -> None:
    """As its turn ends."""
    for effect in creature.effects if play.state.mark(creature.id, _MARK) != play.state.turns.get(creature.id) else ():
        if _is_sustained(effect):
            effects.end_with_siblings(play, creature, effect, "unsustained")
