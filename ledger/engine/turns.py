"""Passing from one turn to the next. This is the one place that says what ends, and what falls due, as it does."""

from ledger.engine import dues, dying, effects, hit_points, pools, recharging, sustaining, triggers
from ledger.engine.play import Play, Situation
from ledger.engine.predicates import notice
from ledger.engine.settling import settle
from ledger.engine.terms import grip_conditions, is_held
from ledger.model.creature import Creature
from ledger.model.declaration import Turn
from ledger.model.effect import Moment
from ledger.model.events import StatsSet, TurnStarted
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.model.words import Event


def takers(state: State) -> list[CreatureId]:
    """Those in the order who take turns, which an object does only as a lair."""
    return [each for each in state.order if state.creatures[each].takes_turns]


def start_from(play: Play, place: int, round_number: int) -> None:
    """Start the first turn at or after that place in the order, if anyone is left to take one."""
    order = play.state.order
    for count in range(place, place + len(order)):
        wrapped, index = divmod(count, len(order))
        if play.state.creatures[order[index]].takes_turns:
            _start(play, order[index], round_number + wrapped)
            return


def advance(play: Play) -> None:
    """End the current turn, and start the next."""
    state = play.state
    assert state.turn is not None and state.round is not None
    if state.creatures[state.turn].is_affected:
        _notice_turn(play, state.creatures[state.turn], "turn-end")
        sustaining.review(play, state.creatures[state.turn])
    if "surprised" in state.creatures[state.turn].flags:
        play.emit(StatsSet(state.turn, {"surprised": False}, None, play.applied("core.surprise")))
    if play.has_effects:
        _notice_for_others(play, state.creatures[state.turn], "my-end")
    if state.due or state.deferred:
        dues.roll_those_left(play)
    if state.grips and is_held(play, state.turn):
        _take_grip_damage(play, state.creatures[state.turn], "end")
    play.ruleset.turn_ended(play, state.creatures[state.turn])
    if play.has_effects:
        effects.run_out(play, state.turn, "end")
    settle(play)
    start_from(play, state.order.index(state.turn) + 1, state.round)


def advance_to(play: Play, creature: str) -> None:
    while play.state.turn != creature:
        advance(play)


def pass_the_fallen(play: Play) -> None:
    """Go on past those at 0 HP who are not dying, unless there is nobody else."""
    state = play.state
    standing = None
    while state.turn and state.creatures[state.turn].has_fallen:
        if standing is None or state.creatures.get(standing.id) is not standing:
            standing = _anyone_standing(state)
        if standing is None:
            return
        advance(play)


def _anyone_standing(state: State) -> Creature | None:
    """A secret creature does not count, or the players could tell from whose turns are passed that it is there."""
    hidden, is_any_seen = None, False
    for each in map(state.creatures.__getitem__, state.order):
        if "object" not in each.flags:
            is_any_seen |= "secret" not in each.flags
            if not each.has_fallen:
                if "secret" not in each.flags:
                    return each
                hidden = each
    return None if is_any_seen else hidden


def go_to(play: Play, goal: Turn, named: bool = False) -> None:
    """Go on to a turn, or the one that follows where it was. If it has already come, do nothing.

    One that was `named` is not passed over.
    """
    state = play.state
    if has_come(state, goal) or not takers(state):
        return
    while not has_come(state, goal):
        advance(play)
    if not named:
        pass_the_fallen(play)


def has_come(state: State, goal: Turn) -> bool:
    if state.turn is None or state.round is None:
        return True
    if state.round != goal.round:
        return state.round > goal.round
    if goal.creature in state.order:
        return state.order.index(state.turn) >= state.order.index(goal.creature)
    return state.order.index(state.turn) > max(
        (at for at, each in enumerate(state.order) if each in goal.ahead), default=-1
    )


def _start(play: Play, creature: CreatureId, round_number: int) -> None:
    here, resumed = play.state.creatures, creature in play.state.delayed
    if play.state.round is None and play.has_effects:
        seen = (each for each in takers(play.state) if not here[each].has("secret"))
        effects.pin_to_first_turn(play, next(seen, creature))
    play.emit(TurnStarted(creature, round_number, resumed))
    if resumed:
        return
    if play.has_effects:
        effects.run_out(play, creature, "start")
        settle(play)
    if here[creature].pools:
        pools.refill(play, here[creature], "turn")
        recharging.open_dues(play, here[creature])
    if affected := here[creature].is_affected:
        _notice_turn(play, here[creature], "turn-start")
        if here[creature].hp == 0 and here[creature].may_rise and not here[creature].has("pc"):
            dying.kill(play, here[creature])
    if play.has_effects:
        _notice_for_others(play, here[creature], "my-start")
    if here[creature].fate:
        dues.open_death_save(play, here[creature])
    if affected and "ongoing" in here[creature].concerns:
        _take_ongoing(play, here[creature])
    if play.state.grips and is_held(play, creature):
        _take_grip_damage(play, here[creature], "start")
    play.ruleset.turn_started(play, here[creature])
    settle(play)
    if here[creature].effects:
        dues.open_repeats(play, here[creature])
    if affected:
        triggers.review_late_saves(play)


def _notice_turn(play: Play, creature: Creature, event: Event) -> None:
    if not creature.is_out:
        notice(play, event, creature)
        settle(play)


def _notice_for_others(play: Play, source: Creature, event: Event) -> None:
    """For the effects that it has given, and that wait for its turn."""
    for bearer in play.each(bearer for bearer, _, by in play.state.given if by == source.id):
        if not bearer.is_out:
            notice(play, event, bearer, Situation(other=source))
    settle(play)


def _take_ongoing(play: Play, creature: Creature) -> None:
    """Each is a blow of its own, and may end the next."""
    for effect in creature.in_force():
        for dice in effect.values("ongoing"):
            if effect in play.now(creature).in_force() and not play.now(creature).is_out:
                play.applied(effects.RULE)
                portions = hit_points.rolled_on(play, creature, dice, "ongoing", effect.name, creature)
                portions = [each._replace(magical=effect.magical) for each in portions]
                hit_points.land(play, creature, portions, hit_points.Source("ongoing", effect.by, effect.name))
                play.used_up += [(creature.id, effect)] * effect.once
                settle(play)


def _take_grip_damage(play: Play, creature: Creature, moment: Moment) -> None:
    """It is taken once, however many have such a grip. The first of them is its cause."""
    for condition in grip_conditions(play, creature):
        damage = condition.damage
        if damage and creature.hp != 0 and play.option(damage.moment_option) == f"turn-{moment}":
            play.applied(condition.rule)
            holder = play.now(next(g.by for g in play.state.grips_on(creature.id) if condition.name in g.conditions))
            portions = hit_points.rolled_on(
                play, creature, play.option(damage.dice_option), "toll", damage.cause, holder
            )
            hit_points.land(play, creature, portions, hit_points.Source(damage.cause, holder.id))
