"""What a grapple, a pin and a choke do to those in them."""

from ledger.engine.kit.one_way import prone
from ledger.engine.play import Play
from ledger.model.activity import Modifier
from ledger.model.conditions import Condition, GripDamage, Hold
from ledger.model.creature import Creature

CONDITIONS = (
    Condition("grappled", "holds.grappled", (Modifier("to-hit", "-{attack_penalty}"),)),
    Condition(
        "pinned", "holds.pinned", (Modifier("attacked", "adv"), Modifier("dex-saves", "dis")), implies=("restrained",)
    ),
    Condition("choking", "holds.choke", held="choked", damage=GripDamage("choke", "choke_damage", "choke_timing")),
    prone("holds.prone"),
)
HOLDS = (Hold("pin", ("pinned", "restrained")), Hold("choke", ("choking",)))


def set_holds(play: Play, by: Creature, on: Creature, holds: set[str], dc: int | None = None) -> None:
    conferred = (name for each in sorted(HOLDS) if each.name in holds for name in each.conditions)
    play.set_grip(by, on, dc=dc, holds=tuple(sorted(holds)), conditions=("grappled", *conferred))


def take_hold(play: Play, by: Creature, on: Creature, hold: str | None = None, dc: int | None = None) -> None:
    """Form a grip, or add a hold to the one it has."""
    old = play.grip(by, on)
    holds = set(old.holds if old else ())
    if hold:
        holds = {hold} if holds - {hold} and play.option("holds_stack") == "no" else holds | {hold}
    set_holds(play, by, on, holds, dc)
