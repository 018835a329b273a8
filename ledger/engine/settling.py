"""What follows from a change, until nothing more does: triggers, fates, endings, dropped saves, falls."""

from ledger.base.names import key
from ledger.engine import areas, bonds, dying, effects, endings, shapes, triggers
from ledger.engine.play import Play
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.model.effect import Due, Effect
from ledger.model.state import State


def settle(play: Play) -> None:
    while play.unsettled or play.falling or play.set_off:
        while play.set_off:
            triggers.play_next(play)
        before = play.settled
        _review(play)
        if before.given and before.given != play.state.given:
            endings.follow(play, before)
        play.settled = play.state.copy()
        play.ruleset.settle(play, before)


def repeating(creature: Creature, due: Due) -> list[Effect]:
    """The effects that a repeated save would end."""
    repeats = [each for each in creature.effects if each.by == due.by and each.repeat]
    return [each for each in repeats if each.repeat and key(due.about) in map(key, each.repeat.group.split(","))] or [
        each for each in repeats if key(each.name) == key(due.about)
    ]


def _review(play: Play) -> None:
    state = play.state
    while play.unsettled:
        play.unsettled = False
        # A crowd has many fallen, and nothing more can become of most of them.
        restless = [
            each
            for each in state.creatures.values()
            if each.effects or each.shape or each.raised
            or (each.fate != "dead" if each.fate else each.hp == 0 and "pc" in each.flags)
        ]  # fmt: skip
        for creature in restless:
            if creature.shape:
                shapes.review(play, creature)
            dying.review(play, play.now(creature))
        for creature in restless:
            if creature.raised or creature.effects:
                endings.follow_maximum(play, play.now(creature))
        if play.has_effects:
            effects.review(play)
            areas.review(play)
            bonds.review(play)
        for due in (*state.due, *state.deferred):
            if not _matters(state, due):
                play.emit(e.DueClosed(due, "dropped"))


def _matters(state: State, due: Due) -> bool:
    creature = state.creatures.get(due.to)
    if creature is None or creature.is_out:
        return False
    if due.kind == "death":
        return creature.fate == "dying"
    if due.kind == "trigger":
        return True
    if due.kind == "recharge":
        return (pool := creature.pool(due.pool or "")) is not None and pool.left < pool.max
    if due.kind == "mount":
        return creature.mount is not None
    return bool(state.concentrating(due.to) if due.kind == "concentration" else repeating(creature, due))
