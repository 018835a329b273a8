"""Walking and standing up."""

from ledger.base.text import listed
from ledger.engine import costs
from ledger.engine.declaring import action
from ledger.engine.effects import require_able_to
from ledger.engine.play import Play
from ledger.model.creature import Creature
from ledger.model.words import Word

RULE = "core.walk"
FEET = Word("ft", "number", least=1)


@action(
    "walk",
    "ana walk ft=20",
    rule=RULE,
    cost=None,
    movement=True,
    words=(FEET._replace(required=True),),
    deed="walk {ft} ft",
)
def walk(play: Play, actor: Creature, ft: int) -> None:
    """Move up to its speed. A mount may also walk on its rider's turn."""
    require_speed(play, actor)
    rider = play.state.creatures.get(play.state.turn or "")
    if rider and rider.mount == actor.id and costs.counting(play) and play.paying == "action":
        # Counted on the rider's turn, so that the mount's own turn keeps its movement.
        ridden = f"ridden on {actor.id}"
        require_movement(play, actor, ft, actor.pace - play.state.used(rider.id, ridden))
        play.spend(rider, ridden, ft)
    else:
        costs.pay(play, actor, lambda play, actor: play.ruleset.pay_walk(play, actor, ft))
    play.move([actor], ft)
    play.ruleset.walked(play, actor)


@action(
    "stand",
    "bo stand",
    rule=RULE,
    cost=None,
    movement=True,
    is_for=lambda _, actor: actor.prone,
    deed="stand up",
    title="Stand up",
)
def stand(play: Play, actor: Creature) -> None:
    """Get up from prone."""
    play.require(actor.prone, f"{actor.name} is not prone, so has no need to stand.")
    require_speed(play, actor)
    require_able_to(play, actor, "stand")
    costs.pay(play, actor, play.ruleset.pay_stand)
    play.change(actor, prone=False)


def require_speed(play: Play, actor: Creature) -> None:
    holders = listed(each.name for each in play.holders_of(actor))
    slowing = listed(each.name for each in actor.in_force() if each.values("speed"))
    why = f" while it is {slowing}. End that first" if slowing else ". Give it one with set"
    why = f" while held by {holders}. It must escape first" if holders else why
    play.require(play.state.speed(actor.id), f"{actor.name} has speed 0{why}.")


def require_movement(play: Play, actor: Creature, cost: int, left: int) -> None:
    play.require(
        cost <= left,
        f"That takes {cost} ft of movement, and {actor.name} has {max(left, 0)} ft left.",
        hint="Go less far, or add force.",
    )
