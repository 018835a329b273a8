"""Whose turn it is, and paying for what is done in it."""

from ledger.engine.play import Play
from ledger.engine.ruleset import Cost
from ledger.model.creature import Creature
from ledger.model.events import TurnStarted


def counting(play: Play) -> bool:
    """Whether turns and costs apply: not before `order`, and not with `force`."""
    return play.state.round is not None and not play.declaration.force


def pay(play: Play, actor: Creature, *costs: Cost) -> None:
    """Require the actor's turn and take the costs; or, with the word `reaction`, take only that."""
    if play.declaration.reaction:
        pay_reaction(play, actor)
    elif counting(play):
        require_turn(play, actor)
        for cost in costs:
            cost(play, actor)


def require_turn(play: Play, actor: Creature) -> None:
    whose = play.state.name(play.state.turn or "")
    play.require(
        play.state.turn == actor.id,
        f"It is {whose}'s turn, not {actor.name}'s. Pass the turn with next, or add force.",
        "core.turn",
    )


def pay_reaction(play: Play, actor: Creature) -> None:
    if counting(play):
        play.require(
            not play.state.used(actor.id, "reaction"),
            f"{actor.name} has no reaction until its turn starts. Add force to allow it anyway.",
            "core.reaction",
        )
        play.applied("core.reaction")
        play.spend(actor, "reaction")


def use_once(play: Play, actor: Creature, what: str, refusal: str, rule: str) -> None:
    """Spend something that a turn has one of. `refusal` follows the actor's name."""
    play.require(not play.state.used(actor.id, what), spent_message(actor, refusal), rule)
    play.spend(actor, what)


def spent_message(actor: Creature, refusal: str) -> str:
    return f"{actor.name} {refusal}. End the turn with next, or add force."


def start_turn(play: Play, creature: str, round_number: int) -> None:
    resumed = creature in play.state.delayed
    play.emit(TurnStarted(creature, round_number, resumed))
    if not resumed:
        before = play.state.copy()
        play.ruleset.turn_started(play, play.now(creature))
        play.ruleset.settle(play, before)


def end_turn(play: Play) -> None:
    """End the current turn, and start the next."""
    state = play.state
    assert state.turn is not None and state.round is not None
    before = state.copy()
    play.ruleset.turn_ended(play, play.now(state.turn))
    play.ruleset.settle(play, before)
    wrapped, place = divmod(state.order.index(state.turn) + 1, len(state.order))
    start_turn(play, state.order[place], state.round + wrapped)
