"""Features that change another action: Metamagic, Cleave, Disciple of Life, and those that ride on a hit unasked.

A power that `amends` puts its other words on top of the action's, but under the line's. It does so when it is named in
`using=` or, if it is `always` on, whenever its `needs` hold.
"""

from collections.abc import Iterator, Sequence

from ledger.base.names import key
from ledger.dice import notation
from ledger.dice.sums import Dice, joined
from ledger.engine import activities, damage, pools, predicates
from ledger.engine.play import Play, Situation
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.events import Remarked
from ledger.model.stats import DAY, Value, items

RULE = "core.amend"
_ITS_OWN = frozenset((
    "amends", "always", "needs", "spends", "uses", "per", "price", "choices", "choice", "unapplied", "plus-damage",
    "plus-heal", "one-of", *w.SELECTORS,
))  # fmt: skip
_CALLED = ("for", "damage", "heal", "temp")  # With one of these, the line has all of that amount.


def waives_the_slot(play: Play, actor: Creature, spell: Activity) -> bool:
    """This is asked before a slot is chosen, and the rest after."""
    found = [each for each in _amendments(play, actor, spell) if "no-slot" in items(each.words["amends"])]
    return any(not each.is_trait or _fits(play, actor, each, spell) for each in found)


def amended(play: Play, actor: Creature, activity: Activity) -> Activity:
    """Those in `using=` come first, and are paid for with the rest of that list."""
    for power in _amendments(play, actor, activity):
        if power.is_trait and not _fits(play, actor, power, activity):
            continue
        changes = _changes(play, actor, power, activity)
        words = {name: value for name, value in changes if name not in play.declaration.words}
        if power.is_trait and (not play.going_on if power.cost.pool else words):
            pools.spend(play, actor, power)
        if words:
            play.applied(RULE)
            activity = activity.with_words(words)
        if power.is_trait and any(w.bare(name) in (*_CALLED, "extra") for name in words):
            play.emit(Remarked(actor.id, "amended", power.name))
    return activity


def _amendments(play: Play, actor: Creature, activity: Activity) -> list[Activity]:
    traits = (each for each in actor.powers if each.is_trait)
    return [each for each in (*activities.used(play, actor, activity), *traits) if each.amends]


def _fits(play: Play, actor: Creature, power: Activity, activity: Activity) -> bool:
    """Its needs must hold for one of the targets."""
    types, targets = damage.types_of(activity), play.each(play.declaration.targets) or [actor]
    return any(
        predicates.holds(play, power.needs, actor, Situation(activity, each, types=types), power.name)
        for each in targets
    )


def _changes(play: Play, actor: Creature, power: Activity, activity: Activity) -> Iterator[tuple[str, Value]]:
    words, how, slot = activity.words, items(power.words["amends"]), activity.level or 0

    def bound(dice: Value) -> str:
        return str(notation.parse(str(dice)).bound(lambda name: slot if name == "slot" else actor.term(name)))

    for name, value in power.words.items():
        lacks_its_roll = (name == "half" and not activity.save) or (name == "miss" and not activity.attack)
        if w.bare(name) not in _ITS_OWN and not lacks_its_roll and not (name == "cost" and play.going_on):
            yield name, bound(value) if w.bare(name) in ("heal", "shelters", "excuses") else value
    if "duration" in how:
        for name in [each for each in words if w.bare(each) in ("rounds", "minutes") and words[each]]:
            most = DAY if w.bare(name) == "rounds" else DAY // 10
            yield name, max(min(2 * int(words[name] or 0), most), int(words[name] or 0))
    if "twin" in how and not play.going_on:
        if not power.is_trait:
            cause = f"{activity.name} cannot gain a target from {power.name}."
            play.require(_may_be_twinned(play, activity) or play.declaration.force, cause, RULE, hint="Leave it out.")
        if activity.attack or words.get("targets"):
            counted = "strikes" if activity.attack else "targets"
            yield counted, int(words.get(counted) or 1) + 1
    for amount in ("damage", "heal", "temp") if play.declaration.words.keys().isdisjoint(_CALLED) else ():
        if not words.get(amount):
            continue
        if f"max-{amount}" in how:
            yield amount, str(_at_its_most(notation.parse(bound(words[amount]))))
        # On an attack it rides with the hit, and in an area or among darts it is for the first roll alone.
        if (more := power.words.get(f"plus-{amount}")) and not (amount == "damage" and activity.attack):
            *rest, (kind, last) = notation.parse(str(words[amount])).parts()
            total = joined([*rest, (kind, last), (kind, notation.parse(bound(more)))])
            yield ("extra", bound(more)) if activity.area or words.get("darts") else (amount, str(total))


def _may_be_twinned(play: Play, spell: Activity) -> bool:
    """In 2014 it must have one target, and in 2024 gain more from a higher slot."""
    words = spell.words
    if play.edition.year > 2014:
        return words.get("more") == "targets"
    most = words.get("strikes") or words.get("targets") or (1 if spell.attack or not spell.is_aimed else None)
    return most == 1 and not (spell.area or words.get("darts"))


def _at_its_most(dice: Dice) -> Dice:
    plain = dice.with_each_pool(lambda pool: pool._replace(explodes=False, rerolled=range(0)))
    return joined((kind, Dice((), part.roll(lambda sides: sides))) for kind, part in plain.parts())


def priced(power: Activity, spell: Activity) -> Activity:
    """One whose `price=` goes by the spell's level, as Twinned Spell's does. A cantrip pays the first."""
    prices = str(power.words["price"]).split("/")
    return power.with_words({"spends": f"{power.cost.pool}:{prices[min(spell.level or 1, len(prices)) - 1]}"})


def unasked(play: Play, actor: Creature, attack: Activity, named: Sequence[Activity]) -> Iterator[Activity]:
    """What rides on its hit with no word on the line."""
    for power in actor.powers:
        more = power.words.get("plus-damage") if power.is_trait and attack.dice else None
        if not (more or power.words.get("unasked")) or any(each.name == power.name for each in named):
            continue
        pool = actor.pool_for(power)
        if _fits(play, actor, power, attack) and (pool is None or pool.left >= power.cost.amount):
            if not more:
                yield activities.as_chosen(play, actor, power) if power.words.get("choices") else power
            elif "damage" not in play.declaration.words:
                yield Activity(power.name, words={"extra": more, "needs": power.words.get("needs")})


def with_dice_forgone(play: Play, riders: Sequence[Activity]) -> Iterator[Activity]:
    """A rider that `forgoes` dice takes them from the one that it is `using`, as Cunning Strike does."""
    for rider in riders:
        takers = [each for each in riders if each.words.get("forgoes") and key(rider.name) in map(key, each.using)]
        if not takers:
            yield rider
            continue
        cost, dice = (
            sum(int(each.words["forgoes"] or 0) for each in takers),
            notation.parse(str(rider.words.get("extra") or 0)),
        )
        left = len(dice.sides) - cost
        play.require(left >= 0, f"That takes {cost} dice, and {rider.name} has {len(dice.sides)}.", RULE)
        fewer = dice.with_each_pool(lambda pool: pool._replace(number=left, keep=left)) if left else 0  # noqa: B023
        yield rider.with_words({"extra": str(fewer)})


def spared(play: Play, number: Value, actor: Creature, targets: Sequence[Creature]) -> list[Creature]:
    """That `number` of the others on its side among the targets, but for any whom the line says `fails`."""
    most = max(notation.parse(str(number)).bound(actor.term).flat, 1)
    called = {side.creature for side in play.declaration.versus if "fails" in side.flags}
    return [each for each in targets if each.team == actor.team and each.id not in (actor.id, *called)][:most]
