"""The GM's lines about the turn order."""

from ledger.base.refusal import Refusal
from ledger.engine import terms, turns
from ledger.engine.declaring import gm_line
from ledger.engine.play import Play, Situation
from ledger.engine.predicates import notice
from ledger.engine.settling import settle
from ledger.model.contest import Edge
from ledger.model.creature import Creature
from ledger.model.events import OrderSet, StatsSet
from ledger.model.ids import CreatureId
from ledger.model.words import Word

RULE = "core.turn"
ROUND = Word("round", "number", least=1)
GOING_ON = {"next": Word("next", "creature"), "round": ROUND}  # How an exported script says which turn a line reached.
_MOST_ROUNDS = 100
_LAIR_INITIATIVE = 20
_D20S = {"normal": "1d20", "advantage": "2d20kh1", "disadvantage": "2d20kl1"}


@gm_line("order", "order ana bo", subjects="many", shared=GOING_ON)
def order(play: Play, *named: Creature) -> None:
    """Set the turn order and start round 1.

    With no names, or with numbers as in ana=18, go by initiative.
    """
    state, given = play.state, play.declaration.initiatives
    takers = [each for each in state.creatures.values() if each.takes_turns]
    play.require(takers, "There is nobody to put in order. Add a creature first.", RULE)
    if not play.declaration.subjects:
        for creature in takers:
            if creature.id in given:
                play.emit(StatsSet(creature.id, {"init": given[creature.id]}))
            elif creature.init is None and not (creature.has("lair") or creature.summoner):
                play.emit(StatsSet(creature.id, {"init": _initiative(play, creature)}))
        named = tuple(sorted(map(play.now, takers), key=_rank))
    places = list({each.id: play.now(each) for each in (*named, *state.creatures.values())}.values())
    play.emit(
        OrderSet(_with_summons_seated(places, [each for each in places if each.id not in play.declaration.subjects]))
    )
    if state.round is None:
        for creature in takers:
            notice(play, "initiative", play.now(creature))
        if play.set_off:
            settle(play)
        turns.start_from(play, 0, 1)
        _pass_on(play)


def _init(creature: Creature) -> int | None:
    return _LAIR_INITIATIVE if creature.init is None and creature.has("lair") else creature.init


def _rank(creature: Creature) -> tuple[int, bool, int]:
    """Equal initiatives go to the higher Dex, and a lair loses them."""
    return -(_init(creature) or 0), creature.has("lair"), -creature.score("dex")


def _with_summons_seated(places: list[Creature], free: list[Creature]) -> tuple[CreatureId, ...]:
    """Those of the `free` who were summoned with no initiative go just after their summoner."""
    order = [each.id for each in places]
    for each in reversed(free):
        if each.init is None and each.summoner in order:
            order.remove(each.id)
            order.insert(order.index(each.summoner) + 1, each.id)
    return tuple(order)


def _initiative(play: Play, creature: Creature) -> int:
    """It is a Dex check, so whatever bears on those bears on it."""
    conditions = [each for each in terms.conditions_of(play, creature) if each.initiative]
    edges = [Edge(each.initiative == "adv", each.name, each.rule) for each in conditions]
    if creature.has("surprised") and not play.edition.surprise_costs_the_turn:
        edges.append(Edge(False, "surprised", play.applied("core.surprise")))
    bonus = "initiative" if "initiative" in creature.training else "dex"
    roll = terms.roll_of(
        play, creature, terms.skill(play, creature, [bonus], RULE), edges, situation=Situation(kinds=("initiative",))
    )
    terms.use_up(play, roll)
    boons = sum(play.roll(each.dice, "bonus", creature, each.text) for each in roll.boons)
    return play.roll(f"{_D20S[roll.mode]}{roll.flat + boons:+}", "d20", creature)


def _pass_on(play: Play) -> None:
    """From the turn that a new order has started, go on past the fallen, or in a re-run as far as before."""
    state, goal = play.state, play.declaration.reaches
    if goal and goal.round == state.round and state.order[: len(goal.ahead) + 1] == (*goal.ahead, goal.creature):
        turns.go_to(play, goal)
    elif named := play.id_in("next"):
        _go_on_to(play, named)
        return
    turns.pass_the_fallen(play)


@gm_line("delay", "delay bo", subjects="one", shared=GOING_ON)
def delay(play: Play, after: Creature) -> None:
    """The creature whose turn it is waits, and goes on with it just after the one named."""
    waiting, round_number = _require_turns(play)
    places = list(play.state.order)
    here, there = places.index(waiting), places.index(after.id)
    message = f"{after.name} is not still to act in this round. Name someone later in the order."
    play.require(there > here and after.takes_turns, message, RULE)
    queue = {after.id}
    while there + 1 < len(places) and play.state.delayed.get(places[there + 1]) in queue:
        there += 1
        queue.add(places[there])
    places.insert(there, places.pop(here))
    play.close_offers(play.state.offers)
    play.emit(OrderSet(tuple(places), waiting, after.id))
    turns.start_from(play, here, round_number)
    _pass_on(play)


@gm_line("next", "next", subjects="optional", shared={"round": ROUND})
def next_turn(play: Play, until: Creature | None = None) -> None:
    """Move on to the next turn, or skip ahead to the creature that you name."""
    current, _ = _require_turns(play)
    if not play.state.creatures[current].takes_turns:
        play.require(turns.takers(play.state), "Nobody is left to take a turn. Add a creature first.", RULE)
    if until and not until.takes_turns:
        play.require(False, f"{until.name} is an object, and takes no turn.", "core.limb")
    if not until and "round" in play.declaration.words:
        raise Refusal("round= needs a name too.", RULE, example="next ana round=5")
    goal = play.declaration.reaches
    if goal and turns.has_come(play.state, goal):
        return
    if play.state.offers:
        play.close_offers(play.state.offers)
    if goal:
        turns.go_to(play, goal, named=bool(until))
        return
    turns.advance(play)
    if until:
        _go_on_to(play, until.id)
    else:
        turns.pass_the_fallen(play)


def seat_newcomers(play: Play) -> None:
    """Once turns have started, each new creature goes before the first with a lower initiative."""
    state = play.state
    if state.round is None:
        return
    places = [state.creatures[each] for each in state.order]
    newcomers = [each for each in state.creatures.values() if each.id not in play.before.creatures]
    for new in newcomers:
        lower = (
            place
            for place, each in enumerate(places)
            if None not in (_init(new), _init(each)) and _rank(each) > _rank(new)
        )
        places.insert(next(lower, len(places)), new)
    play.emit(OrderSet(_with_summons_seated(places, newcomers)))
    if state.turn is None:
        turns.start_from(play, 0, state.round)


def pass_vacant_turn(play: Play) -> None:
    """Start the next creature's turn, if the one whose turn it was has left. Its own has no end."""
    before, state = play.before, play.state
    if before.turn and state.round and not state.turn and state.order:
        settle(play)
        ahead = [each for each in before.order[: before.order.index(before.turn)] if each in state.creatures]
        turns.start_from(play, len(ahead), state.round)
        turns.pass_the_fallen(play)
    if play.declaration.reaches:
        turns.go_to(play, play.declaration.reaches)
    elif named := play.id_in("next"):
        _go_on_to(play, named)


def _go_on_to(play: Play, creature: CreatureId) -> None:
    """To its next turn or, with `round=`, to its turn in that round."""
    wanted, state = int(play.words.get("round") or 0), play.state
    play.require(
        state.turn and creature in turns.takers(state), f"{state.name(creature)} has no turn to go on to.", RULE
    )
    play.require(wanted - (state.round or 0) <= _MOST_ROUNDS, f"One line passes {_MOST_ROUNDS} rounds at most.", RULE)
    turns.advance_to(play, creature)
    while (state.round or 0) < wanted:
        turns.advance(play)
        turns.advance_to(play, creature)


def end_as_if_removed(play: Play) -> None:
    """A `remove` that ended a turn still ends it when it lapses."""
    goal, state = play.declaration.reaches, play.state
    if goal:
        turns.go_to(play, goal)
    elif state.turn in play.declaration.subjects:
        turns.advance(play)
        turns.pass_the_fallen(play)


def _require_turns(play: Play) -> tuple[CreatureId, int]:
    state = play.state
    if not state.round:
        raise Refusal("There are no turns yet. Start them with order.", RULE)
    if not state.turn:
        raise Refusal("Nobody is left to take a turn. Add a creature first.", RULE)
    return state.turn, state.round


LINES = (order, delay, next_turn)
