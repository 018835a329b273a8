"""The GM's lines about the turn order."""

from ledger.engine.play import Play
from ledger.engine.turns import end_turn, start_turn
from ledger.model.creature import Creature
from ledger.model.events import OrderSet, StatsSet

RULE = "core.turn"


def order(play: Play, *named: Creature) -> None:
    """Set the turn order and start round 1. With no names, go by initiative."""
    state = play.state
    play.require(state.creatures, "There is nobody to put in order. Add a creature first.", RULE)
    ids = [creature.id for creature in named]
    if not play.declaration.subjects:
        for creature in list(state.creatures.values()):
            if creature.init is None:
                init = play.roll(f"1d20{creature.bonus('dex'):+}", "d20", creature)
                play.emit(StatsSet(creature.id, {"init": init}))
        ids = sorted(state.creatures, key=lambda each: -(state.creatures[each].init or 0))
    play.emit(OrderSet(tuple(dict.fromkeys((*ids, *state.creatures)))))
    if state.round is None:
        start_turn(play, state.order[0], 1)


def next_turn(play: Play, until: Creature | None = None) -> None:
    """Move on to the next turn, or skip ahead to the creature that you name."""
    _require_turns(play)
    play.close_offers(play.state.offers)
    end_turn(play)
    while until and play.state.turn != until.id:
        end_turn(play)


def delay(play: Play, after: Creature) -> None:
    """The creature whose turn it is waits, and goes on with it just after the one named."""
    waiting, round_number = _require_turns(play)
    places = list(play.state.order)
    here, there = places.index(waiting), places.index(after.id)
    play.require(
        there > here,
        f"{after.name} is not still to act in this round. Name someone later in the order.",
        RULE,
    )
    places.insert(there, places.pop(here))
    play.close_offers(play.state.offers)
    play.emit(OrderSet(tuple(places), delayed=waiting))
    start_turn(play, places[here], round_number)


def seat_newcomers(play: Play) -> None:
    """Once turns have started, each new creature goes before the first with a lower initiative."""
    state = play.state
    if state.round is None:
        return
    places = [state.creatures[each] for each in state.order]
    for new in [each for each in state.creatures.values() if each.id not in play.before.creatures]:
        lower = (
            place
            for place, each in enumerate(places)
            if new.init is not None and each.init is not None and each.init < new.init
        )
        places.insert(next(lower, len(places)), new)
    play.emit(OrderSet(tuple(each.id for each in places)))
    if state.turn is None:
        start_turn(play, state.order[0], state.round)


def pass_vacant_turn(play: Play) -> None:
    """Start the next creature's turn, if the one whose turn it was has left."""
    before, state = play.before, play.state
    if before.turn is None or state.round is None or state.turn or not state.order:
        return
    play.ruleset.settle(play, before)
    later = [each for each in before.order[before.order.index(before.turn) :] if each in state.creatures]
    start_turn(play, later[0] if later else state.order[0], state.round + (not later))


def _require_turns(play: Play) -> tuple[str, int]:
    state = play.state
    play.require(state.round, "There are no turns yet. Start them with order.", RULE)
    play.require(state.turn, "Nobody is left to take a turn. Add a creature first.", RULE)
    return state.turn or "", state.round or 1
