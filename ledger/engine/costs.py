"""Paying for what is done in a turn."""

from ledger.base.refusal import Refusal
from ledger.engine.effects import require_able_to
from ledger.engine.play import Cost, Play
from ledger.model.activity import Activity, Time
from ledger.model.creature import Creature
from ledger.model.events import Spent
from ledger.model.words import LEGENDARY

RULE = "core.cost"
SURGES, MULTIATTACK = "surges", "multiattack"
_EXTRA_ACTION = "extra action"


class Unaffordable(Refusal):
    """The actor has not what the action costs, so no other target would do."""


class UsedUp(Unaffordable):
    """What the actor has spent in this turn is the whole reason."""


class OutOfTurn(Unaffordable):
    """It is someone else's turn."""


class Limit:
    """A once-a-turn limit among a verb's costs. Unlike them, it still holds for a bonus action."""

    def __init__(self, check: Cost) -> None:
        self.check = check

    def __call__(self, play: Play, actor: Creature) -> None:
        self.check(play, actor)


def counting(play: Play) -> bool:
    """Whether turns and costs apply: not before `order` or after `end`, and not with `force`."""
    return play.state.round is not None and not (play.state.ended or play.declaration.force)


def pay(play: Play, actor: Creature, *costs: Cost) -> None:
    """Take a verb's usual costs, unless the step has paid in some other way."""
    if counting(play) and play.paying in ("action", "bonus"):
        _require_turn(play, actor)
        for cost in costs:
            if play.paying == "action" or isinstance(cost, Limit):
                _pay_or_surge(play, actor, cost)


def _pay_or_surge(play: Play, actor: Creature, cost: Cost) -> None:
    """With its action gone, it takes one that Haste or Action Surge has given it."""
    try:
        cost(play, actor)
    except UsedUp:
        hastened = _has_an_extra_action(play, actor)
        if isinstance(cost, Limit) or not (hastened or play.state.used(actor.id, SURGES)):
            raise
        play.spend(actor, *((_EXTRA_ACTION, 1) if hastened else (SURGES, -1)))
        play.emit(Spent(actor.id, dict.fromkeys(play.ruleset.action_totals, 0)))
        cost(play, actor)
        if hastened and play.state.used(actor.id, "attacks"):
            play.emit(Spent(actor.id, {"attacks": actor.attacks}))
    if actor.effects:
        _require_unhindered(play, actor)


def _has_an_extra_action(play: Play, actor: Creature) -> bool:
    """Haste's is for one attack or the like. That may as well be what the turn began with."""
    if not actor.changes("extra-action") or play.state.used(actor.id, _EXTRA_ACTION):
        return False
    is_quick = play.declaration.verb not in ("cast", "act") or play.activity.name in ("Dash", "Disengage", "Hide")
    return is_quick or play.state.used(actor.id, "attacks") == 1 or bool(play.state.used(actor.id, "dashes"))


def _require_unhindered(play: Play, actor: Creature) -> None:
    """Refuse what it has just paid, if an effect forbids that."""
    totals = (play.ruleset.action_totals[0], "bonus action", "attacks")
    action, bonus, attacks = (play.state.used(actor.id, each) for each in totals)
    acts, hurries, strikes = (play.state.used(actor.id, each) > play.before.used(actor.id, each) for each in totals)
    both = (acts or hurries) and action and bonus
    for what, is_done in (
        ("act", acts),
        ("bonus", hurries),
        ("both-actions", both),
        ("multiattack", strikes and attacks > 1),
    ):
        if is_done:
            require_able_to(play, actor, what)


def pay_with(play: Play, actor: Creature, paying: Time) -> None:
    """Take the action, the bonus action, the reaction or nothing."""
    if paying == "reaction":
        require_able_to(play, actor, "react")
    if not counting(play):
        return
    if not (paying == "free" and needs_no_action(play.activity)):
        _require_unsurprised(play, actor)
    if paying == "reaction":
        if "reactive" in actor.changes("style"):  # It has one in every turn.
            require_left(not play.state.this_turn("reaction", actor.id), actor, "has reacted in this turn", RULE)
            play.count_this_turn("reaction", actor, 1)
            return
        if play.state.used(actor.id, "reaction"):
            cause = f"{actor.name} has no reaction until its turn starts."
            raise Unaffordable(cause, "core.reaction", hint="Add force to allow it anyway.")
        play.applied("core.reaction")
        play.spend(actor, "reaction")
    elif paying == "action":
        _require_turn(play, actor)
        _pay_or_surge(play, actor, the_action)
    elif paying == "bonus":
        _require_turn(play, actor)
        use_once(play, actor, "bonus action", "has used its bonus action", play.applied(RULE))
        _require_unhindered(play, actor)
    else:
        play.applied(RULE)


def needs_no_action(power: Activity) -> bool:
    """Whether even the incapacitated have it, as they do Legendary Resistance and Death Burst."""
    return power.cost.time == "free" and bool(power.answers or power.words.get("offered"))


def pay_reaction(play: Play, actor: Creature) -> None:
    """For a verb whose usual cost is the reaction."""
    if play.paying == "action":
        pay_with(play, actor, "reaction")


def the_action(play: Play, actor: Creature) -> None:
    play.ruleset.pay_action(play, actor)
    if play.edition.year > 2014 and play.activity.is_spell and any("surges" in each.words for each in actor.powers):
        if play.state.used(actor.id, "magic action"):  # Either of its actions may be the surge's, but not both.
            cause = f"{actor.name} has used an action for magic, and that of a surge cannot be."
            raise Unaffordable(cause, RULE, hint="Add force to allow it anyway.")
        play.spend(actor, "magic action")


def begin_attacks(play: Play, actor: Creature) -> None:
    """Its attacks, and all else in its Multiattack, take one action between them."""
    if not (play.state.used(actor.id, "attacks") or play.state.used(actor.id, MULTIATTACK)):
        the_action(play, actor)


def pay_legendary(play: Play, actor: Creature) -> None:
    """One in each of the other creatures' turns."""
    if counting(play):
        if play.state.turn == actor.id or play.state.this_turn(LEGENDARY, actor.id):
            lack = "in its own turn" if play.state.turn == actor.id else "twice in one turn"
            cause = f"{actor.name} cannot take a legendary action {lack}."
            raise Unaffordable(cause, "core.legendary", hint="Pass the turn with next, or add force.")
        play.applied("core.legendary")
        play.count_this_turn(LEGENDARY, actor, 1)


def use_once(play: Play, actor: Creature, what: str, lack: str, rule: str) -> None:
    """Spend something that a turn has one of."""
    require_left(not play.state.used(actor.id, what), actor, lack, rule, play.paying == "action")
    play.spend(actor, what)


def require_left(left: object, actor: Creature, lack: str, rule: str, other_costs: bool = False) -> None:
    """`left` must go by the turn's spending alone. `lack` follows the actor's name in the refusal.

    That may suggest `other_costs`.
    """
    if not left:
        words = "bonus, free or force" if other_costs else "force"
        raise UsedUp(f"{actor.name} {lack}.", rule, hint=f"End the turn with next, or add {words}.")


def _require_unsurprised(play: Play, actor: Creature) -> None:
    if "surprised" in actor.flags and play.edition.surprise_costs_the_turn:
        if any("surprised" in each.ends for each in play.activity.results):
            return
        cause = f"{actor.name} is surprised, and can do nothing until its first turn is over."
        raise Unaffordable(cause, "core.surprise", hint="Pass the turn with next, or add force.")


def _require_turn(play: Play, actor: Creature) -> None:
    _require_unsurprised(play, actor)
    if play.state.turn != actor.id:
        whose = play.state.name(play.state.turn or "")
        raise OutOfTurn(
            f"It is {whose}'s turn, not {actor.name}'s.", "core.turn", hint="Pass the turn with next, or add force."
        )
