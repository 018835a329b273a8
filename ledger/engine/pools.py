"""Spending from pools, and filling them again."""

from ledger.base.names import did_you_mean
from ledger.base.refusal import Unknown
from ledger.base.text import shortened
from ledger.engine.costs import Unaffordable
from ledger.engine.play import Play, Situation
from ledger.engine.predicates import count_use, holds
from ledger.model import limits
from ledger.model.activity import Activity
from ledger.model.creature import CREATED, Creature, Pool
from ledger.model.events import PoolChanged
from ledger.model.stats import items
from ledger.model.values import changed

RULE = "core.pool"


def require_enough(play: Play, actor: Creature, activity: Activity) -> None:
    if activity.amends and _waiver(play, actor, activity):
        return
    if also := activity.words.get("also-spends"):
        require_enough(play, actor, Activity(activity.name, words={"spends": also}))
    activity = _as_paid(play.now(actor), activity)
    pool, cost = play.now(actor).pool_for(activity), activity.cost
    if pool is None and cost.pool and "spends" in play.declaration.words and not play.again:
        raise unknown(actor, cost.pool)
    if pool and pool.left < cost.amount and not play.declaration.force:
        lack = f"{pool.left} of {pool.max} left, and this takes {cost.amount}" if pool.left else "none left"
        lack = "not recharged" if pool.recharge else lack
        raise Unaffordable(f"{actor.name}'s {pool.name} has {lack}.", RULE, hint="Add force to allow it anyway.")


def spend(play: Play, actor: Creature, activity: Activity) -> None:
    """A pool that nobody stated is not counted. With `force`, it spends what is there."""
    require_enough(play, actor, activity)
    if activity.needs:
        count_use(play, actor, activity.name, activity.needs)
    if activity.amends and (waiver := _waiver(play, actor, activity)):
        count_use(play, actor, waiver.name, waiver.needs)
        return
    if also := activity.words.get("also-spends"):
        spend(play, actor, Activity(activity.name, words={"spends": also}))
    activity = _as_paid(play.now(actor), activity)
    if pool := play.now(actor).pool_for(activity):
        spent = min(activity.cost.amount, pool.left)
        put(play, actor, changed(pool, left=pool.left - spent), spent)


def _waiver(play: Play, actor: Creature, amendment: Activity) -> Activity | None:
    """The trait by which one in `using=` costs nothing now."""
    for trait in actor.powers if amendment.cost.pool and not amendment.is_trait else ():
        waives = trait.amends and "no-price" in items(trait.words["amends"])
        if waives and holds(play, trait.needs, actor, Situation(play.activity), trait.name):
            return trait
    return None


def _as_paid(actor: Creature, activity: Activity) -> Activity:
    """With its own uses gone, it takes what it `else-spends`."""
    other = activity.words.get("else-spends")
    if other and (own := actor.pool_for(activity)) and not own.left and actor.pool(str(other).partition(":")[0]):
        return Activity(activity.name, words={"spends": other})
    return activity


def provide(play: Play, creature: Creature, activity: Activity) -> None:
    """Make the pool that comes with a weapon or a power, full."""
    if activity.uses and activity.cost.pool:
        put(play, creature, Pool(activity.cost.pool, activity.uses.max, *activity.uses))


def refill(play: Play, creature: Creature, *per: str) -> None:
    for pool in creature.pools:
        if pool.per in per and pool.left < pool.max:
            put(play, creature, changed(pool, left=pool.max))


def after_a_short_rest(play: Play, creature: Creature) -> None:
    refill(play, creature, "short")
    for pool in creature.pools:
        if pool.per == "short-one" and pool.left < pool.max:
            put(play, creature, changed(pool, left=pool.left + 1))
    for power in creature.powers:
        own = creature.pool_for(power) if power.words.get("one-rest") else None
        if own and own.per == "long" and 0 < own.left < own.max:  # It was used in an earlier rest.
            put(play, creature, changed(own, left=0))


def regain(play: Play, creature: Creature, what: str, usual: int) -> None:
    """`what` is a pool, perhaps with how many after a colon."""
    name, _, amount = what.partition(":")
    pool = play.now(creature).pool(name)
    if name.endswith(CREATED):
        left = pool.left + 1 if pool else 1
        put(play, creature, Pool(name, left, left))
    elif pool:
        put(play, creature, changed(pool, left=min(pool.left + int(amount or usual), pool.max)))


def top_up(play: Play, creature: Creature, what: str) -> None:
    """To the number after the colon, or else to the full."""
    name, _, amount = what.partition(":")
    if (pool := play.now(creature).pool(name)) and pool.left < (wanted := min(int(amount or pool.max), pool.max)):
        put(play, creature, changed(pool, left=wanted))


def put(play: Play, creature: Creature, pool: Pool, spent: int = 0) -> None:
    play.applied(RULE)
    play.emit(PoolChanged(creature.id, pool, spent))
    message = f"{creature.name} has {limits.POOLS} pools, which is the most. Take one away with pool and off."
    play.require(len(play.now(creature).pools) <= limits.POOLS, message, RULE)


def unknown(creature: Creature, name: str) -> Unknown:
    close = did_you_mean(name, [each.name for each in creature.pools])
    return Unknown(
        f"{creature.name} has no pool called {shortened(name)}.{close}", RULE, hint="Make one with pool and max=."
    )
