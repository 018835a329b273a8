"""Multiattack: a creature's attacks in its stat block's order, and what else comes with them."""

from ledger.base.names import key
from ledger.engine import costs
from ledger.engine.declaring import action
from ledger.engine.play import Play
from ledger.engine.verbs.attacks import ATTACK
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.model.stats import Value, items
from ledger.model.words import ANY_SPELL

RULE = "core.multiattack"


@action(
    "multiattack",
    "troll multiattack ana 15/9/12",
    cost=None,
    is_for=lambda _, actor: actor.attacks > 1,
    is_rare=True,
    **ATTACK | {"rule": RULE, "target": "list", "deed": "make its attacks {at}"},
)
def multiattack(play: Play, actor: Creature, **_: Value) -> None:
    """Make several attacks, each a step. With no faces, it makes all that are left."""
    declared = play.declaration
    play.require(declared.targets, "multiattack needs a target.", hint="Put a name after it, or one for each attack.")
    made = attacks_made(play.state, actor, declared.force) or declared.strike
    play.require(made < actor.attacks or declared.force, f"{actor.name} has no more attacks.", hint="Give fewer.")
    weapon = weapon_for(actor, made)
    words = {"with": weapon.name} | declared.words if weapon else declared.words
    play.resolve(verb="attack", actor=actor.id, target=declared.targets[0], subjects=(), words=words)


def attacks_made(state: State, actor: Creature, forced: bool) -> int:
    return state.used(actor.id, "attacks") if state.turn == actor.id and not forced else 0


def _parts(actor: Creature) -> list[list[str]]:
    """The keys of what each part of its Multiattack may be."""
    power = actor.power(costs.MULTIATTACK)
    return [list(map(key, each.split("|"))) for each in items(power.words.get("makes"))] if power else []


def _weapons(actor: Creature, part: list[str]) -> list[Activity]:
    return [weapon for name in part for weapon in actor.weapons if key(weapon.name) == name]


def weapon_for(actor: Creature, made: int) -> Activity | None:
    """That of its next attack, if its stat block says."""
    order = [found[0] for part in _parts(actor) if (found := _weapons(actor, part))]
    return order[min(made, len(order) - 1)] if order else None


def pay_as_a_part(play: Play, actor: Creature) -> None:
    """A power in its Multiattack comes with the attacks, or takes the place of one."""
    called = {key(play.activity.name), *[ANY_SPELL] * play.activity.is_spell}
    parts = [each for each in _parts(actor) if called.intersection(each)]
    what = f"{costs.MULTIATTACK} {'|'.join(parts[0])}" if parts else ""
    if costs.counting(play) and play.state.used(actor.id, what) < len(parts):
        costs.pay(play, actor, play.ruleset.pay_attack if _weapons(actor, parts[0]) else costs.begin_attacks)
        play.spend(actor, what)
        play.spend(actor, costs.MULTIATTACK)
        play.applied(RULE)
        play.paying = "free"
