"""Carrying out an action: who acts, on whom, for what cost, and what it does to the offers."""

from operator import attrgetter
from typing import cast

from ledger.base.names import key
from ledger.base.refusal import Barred, Refusal
from ledger.base.text import listed
from ledger.engine import casting, costs, pools, recharging, sustaining
from ledger.engine.activities import bare
from ledger.engine.declaring import arguments
from ledger.engine.effects import require_able_to, require_not_charmed_by
from ledger.engine.performing import require_needs, use_on_self
from ledger.engine.play import ActionRule, Play, Uncalled
from ledger.engine.verbs.escaping import for_a_bond
from ledger.engine.verbs.multiattack import multiattack, pay_as_a_part
from ledger.engine.verbs.powers import countered_by
from ledger.engine.verbs.saves import NotDue, is_answer
from ledger.model.activity import Activity, Time
from ledger.model.creature import Creature
from ledger.model.events import OfferClosed
from ledger.model.state import Offer
from ledger.model.stats import Value, items
from ledger.model.vocabulary import Verb
from ledger.model.words import LEGENDARY

_AMOUNTS = ("heal", "temp", "hp-pool", "lessens", "adds")
_AMENDS = attrgetter("amends")
_SCALED = frozenset(("strikes", "again", "price"))


def act(play: Play) -> None:
    action = _action(play)
    actor = _actor(play, action.verb)
    if action is multiattack:  # It is only the next of its attacks.
        action.run(play, actor)
        action = _action(play)
    elif action.verb.name in ("escape", "release") and play.has_effects:
        action = for_a_bond(play, action, actor)
    verb = action.verb
    play.rule = play.applied(verb.rule)
    if actor.incapacitated and not _takes_no_action(play, action, actor):
        raise _down(actor)
    target = _target(play, action, actor)
    if actor is target:
        raise Refusal(f"{actor.name} cannot {verb.name} itself. Name someone else.", "core.grip")
    if target and actor.effects and verb.opposed and verb.name not in ("escape", "check"):
        require_not_charmed_by(play, actor, [target])
    if (actor.id, target and target.id) != (play.declaration.actor, play.declaration.target):
        play.resolve(actor=actor.id, target=target.id if target else play.declaration.target)
    _take_activity(play, action, actor)
    activity = play.activity
    if activity.answers:
        from ledger.engine import reactions  # Most steps start sooner without it.

        reactions.begin(play, actor)
    if play.state.due and activity.cost.pool and not recharging.is_ready(play, actor, activity):
        play.outcome = "failure"
        return
    if play.paying == "reaction":
        _require_reactive(play, action)
        play.ruleset.reacting(play, actor, verb.name)
    aside = action.aside and not target and play.paying == "action"
    if verb.offered:
        play.emit(OfferClosed(taken_offer(play), taken=True))
        play.close_offers(offer for offer in play.state.offers if offer.to == actor.id)
    elif activity.is_passive:
        _take_offered_power(play, actor)
    elif play.state.offers and not (aside or play.interrupting):
        play.close_offers(each for each in play.state.offers if not each.power)
    _pay(play, action, actor, [target] if target else play.subjects)
    if activity.using and not action.activity:
        use_on_self(play, actor)
    action.run(play, actor, *([target] if target else []), **arguments(play, verb))
    if play.has_effects and actor.id in play.state.creatures:
        sustaining.note_action(play, actor, bool(target and verb.opposed) and verb.name not in ("escape", "check"))
    play.ruleset.acted(play, actor, aside)


def _pay(play: Play, action: ActionRule, actor: Creature, targets: list[Creature]) -> None:
    activity, is_a_power = play.activity, action.verb.target == "list"
    if is_a_power and actor.powers and play.paying == "action" and _may_be_a_bonus_action(play, actor):
        play.paying = "bonus"
    if play.paying != "action":
        costs.pay_with(play, actor, play.paying)
    elif is_a_power and activity.words.get("as-attack"):
        costs.pay(play, actor, play.ruleset.pay_attack)
        play.paying = "free"
    elif is_a_power and actor.powers:
        pay_as_a_part(play, actor)
    if action.cost is not None:
        costs.pay(play, actor, *action.cost)
    if activity.cost.pool == LEGENDARY:
        costs.pay_legendary(play, actor)
    if activity.needs and not activity.answers:
        require_needs(play, activity, actor, targets)
    if is_a_power:
        if activity.is_spell and not play.going_on:
            require_able_to(play, actor, "cast")
        is_refunded = play.edition.countered_spell_keeps_slot and countered_by(play, actor)
        if is_refunded and casting.takes_a_slot(actor, activity):
            return
        casting.note_use(play, actor, activity)
    if activity.cost.pool or activity.needs:
        pools.spend(play, actor, activity)


def _may_be_a_bonus_action(play: Play, actor: Creature) -> bool:
    """One that is among the choices of a feature such as Cunning Action is, unless the line says `action`."""
    if "cost" in play.declaration.words or play.activity.verb != "act" or play.state.used(actor.id, "bonus action"):
        return False
    quick = (each for each in actor.powers if each.cost.time == "bonus" and not each.cost.pool)
    return any(key(play.activity.name) in map(key, items(each.words.get("choices"))) for each in quick)


def _take_offered_power(play: Play, actor: Creature) -> None:
    power = play.activity
    if offer := next((each for each in play.state.offers if (each.to, each.power) == (actor.id, power.name)), None):
        play.applied("core.offer")
        play.emit(OfferClosed(offer, taken=True))
    elif not play.declaration.force:
        cause = f"Nothing has set off {actor.name}'s {power.name} in this turn."
        raise Uncalled(cause, "core.offer", hint="Add force to allow it anyway.")


def _take_activity(play: Play, action: ActionRule, actor: Creature, placed: bool = True) -> None:
    """Put the line's words on top of its weapon or power, and settle how it is paid for."""
    verb = action.verb
    stored = action.activity(play, actor) if action.activity else bare(verb.name, verb.name)
    typed = play.declaration.words  # Finding it may have put its whole name there.
    is_named = verb.target == "list"
    more = {name: value for name, value in typed.items() if name != ("name" if is_named else "with")}
    if more.get("for") is not None and stored.verb != "attack":
        more = _as_its_amount(stored, more)
    may_amend = bool(actor.powers or "using" in more) and _may_amend(actor, stored, more)
    if may_amend:
        from ledger.engine import amending  # Most steps start sooner without it.

        if stored.level and "spends" not in more and amending.waives_the_slot(play, actor, stored.with_words(more)):
            more["spends"] = None
    has_levels = stored.level is not None or more.get("level") or not _SCALED.isdisjoint(stored.words)
    if is_named and has_levels and (not stored.adds_to_a_hit or verb.name == "cast"):
        stored = casting.at_its_level(play, actor, stored.with_words({}, verb.name), more)
        play.activity = stored
    else:
        play.activity = stored.with_words(more, verb.name if is_named else None) if more or is_named else stored
    if is_named and "," in (actor.classes or ""):
        play.activity = casting.by_its_class(play, actor, play.activity)
    if may_amend and action.activity and not play.only_recorded:
        stored = play.activity = amending.amended(play, actor, play.activity)
    if play.declaration.reaction or play.activity.cost.time or "interrupt" in play.activity.words:
        _choose_cost(play, stored, placed)


def _may_amend(actor: Creature, stored: Activity, typed: dict[str, Value]) -> bool:
    return bool(stored.using or typed.get("using")) or any(map(_AMENDS, actor.powers))


def _as_its_amount(stored: Activity, typed: dict[str, Value]) -> dict[str, Value]:
    """The number that a player calls for a power with no damage is its healing, or whatever else it rolls."""
    word = next((each for each in _AMOUNTS if stored.words.get(each) and each not in typed), None)
    if word is None or stored.with_words(typed).damage or stored.words.get("with"):
        return typed
    amount = sum(each.amount or 0 for each in stored.with_words(typed).called or ())
    return typed | {"for": None, word: f"{'-' * str(stored.words[word]).startswith('-')}{amount}"}


def _choose_cost(play: Play, stored: Activity, placed: bool) -> None:
    """The line's cost beats the stored one, and an interrupt is a reaction unless it has another."""
    typed, reaction, usual = play.declaration.words, play.declaration.reaction, stored.cost
    if reaction and "cost" in typed:
        raise Refusal(f"It cannot be both reaction and {typed['cost']}. Keep one.", costs.RULE)
    play.interrupting = bool(typed.get("interrupt", usual.interrupt and typed.get("cost") in (None, "free")))
    if (
        play.interrupting and placed and not play.declaration.reacts_to
    ):  # So that it stays where it is when it is written out and played again.
        play.resolve(words=play.declaration.words | {"in-place": True})
    reacting = reaction or (play.interrupting and ("interrupt" in typed or not usual.time))
    play.paying = cast(Time, typed.get("cost") or ("reaction" if reacting else usual.time or "action"))


def interrupts(play: Play) -> bool:
    """Whether the action is one that goes before the last, by its own word or its power's."""
    action = play.ruleset.actions.get(play.declaration.verb)
    if action is None or not (action.activity or "interrupt" in play.words):
        return False
    _take_activity(play, action, _actor(play, action.verb), placed=False)
    return play.interrupting and not play.words.get("in-place")


def taken_offer(play: Play) -> Offer:
    """The offer that this step takes."""
    declared = play.declaration
    for offer in play.before.offers:
        if (offer.to, offer.verb, offer.target) == (declared.actor, declared.verb, declared.target):
            play.applied("core.offer")
            return offer
    on = f" on {play.state.name(declared.target)}" if declared.target else ""
    raise _no_offer(play, f"{play.state.name(declared.actor or '')} has no offer to {declared.verb}{on}.")


def _takes_no_action(play: Play, action: ActionRule, actor: Creature) -> bool:
    """Whether the incapacitated may try it. At 0 HP, only a save is left."""
    free = action.movement or (action.aside and not play.declaration.target)
    power = actor.power(str(play.declaration.words.get("name")))
    is_reflex = action.verb.name in ("save", "recharge") or (power is not None and costs.needs_no_action(power))
    return is_reflex or (free and not actor.is_down)


def _down(actor: Creature) -> Refusal:
    """Why it cannot act, and what would change that."""
    if actor.fate == "dead":
        return Refusal(f"{actor.name} is dead.", "core.down", hint="If it should not be, set it dead=no.")
    effect = next((each.name for each in actor.effects if "incapacitated" in each.conditions), None)
    cause = f"{actor.name} is {effect or 'incapacitated'}, and can take no action."
    if actor.is_down and not effect:
        return Refusal(f"{cause} Heal it first.", "core.down")
    return Refusal(cause, "core.down", hint=f"If that is over, set it {effect or 'incapacitated'}=no.")


def _no_offer(play: Play, cause: str, general: str = "") -> Refusal:
    offers = [
        f"{play.state.name(offer.to)} may {f'use {offer.power}' if offer.power else offer.verb}"
        for offer in play.before.offers
    ]
    others = listed(offers, most=6) if offers else "No offer is open"
    return Barred(f"{cause} {others}.", "core.offer", f"{general or cause} {others}.")


def _action(play: Play) -> ActionRule:
    ruleset, name = play.ruleset, play.declaration.verb
    if name in ruleset.actions:
        return ruleset.actions[name]
    if verb := ruleset.vocabulary.action(name):
        return ruleset.actions[verb.name]
    raise Refusal(f"The {ruleset.name} rules have no {name}.")


def _require_reactive(play: Play, action: ActionRule) -> None:
    if not action.reactive:
        verbs = [name for name, each in play.ruleset.actions.items() if each.reactive]
        cause = f"{action.verb.name} cannot be a reaction; only {listed(verbs)} can."
        raise Refusal(cause, play.ruleset.rule("actions"), hint="Use force to act out of turn.")


def _actor(play: Play, verb: Verb) -> Creature:
    state = play.state
    if play.declaration.actor:
        return play.now(play.declaration.actor)
    if verb.offered:
        holders = play.each(offer.to for offer in state.offers if offer.verb == verb.name)
        if not holders:
            raise _no_offer(play, f"Nobody has an offer to {verb.name}.")
        names = listed((each.name for each in holders), most=8)
        play.require(len(holders) == 1, f"{names} may each {verb.name}. Start with the name.", "core.offer")
        return holders[0]
    owing = play.each(due.to for due in state.due if not due.pool) if is_answer(play) else []
    if len(owing) == 1:
        return owing[0]
    if owing:
        raise Refusal(
            f"{listed((each.name for each in owing), most=8)} each owe a save. Start with the name.", "core.due"
        )
    if is_answer(play) and not state.turn:
        raise NotDue(
            "No save is due.",
            "core.due",
            hint="For any other, give its roller, ability and DC, as in: bo save dex dc=13",
        )
    play.require(
        state.turn, f"Who is to {verb.name}? It is nobody's turn before order, so start with a name.", "core.turn"
    )
    return play.now(state.turn or "")


def _target(play: Play, action: ActionRule, actor: Creature) -> Creature | None:
    verb = action.verb
    if verb.target in ("none", "list"):
        return None
    if play.declaration.target:
        return play.now(play.declaration.target)
    if verb.target == "optional":
        return None
    fitting = candidates(play, action, actor)
    if len(fitting) == 1 and verb.target == "implied":
        return fitting[0]
    if verb.offered and not fitting:
        raise _no_offer(play, f"{actor.name} has no offer to {verb.name}.", f"{actor.name} has no offer to do so.")
    if not fitting and verb.target != "needed":
        lack = f"{actor.name} is in no grip that allows"
        raise Barred(f"{lack} {verb.name}.", play.rule or None, f"{lack} it.")
    choices = f": {listed((each.name for each in fitting), 'or', most=8)}" if fitting else ""
    raise Refusal(f"{verb.name} needs a target.", hint=f"Put a name after it{choices}.")


def candidates(play: Play, action: ActionRule, actor: Creature) -> list[Creature]:
    """Who might be the target: those with the grip or the offer, or else everyone else."""
    if action.verb.offered:
        offers = play.state.offers
        return play.each(o.target for o in offers if (o.to, o.verb) == (actor.id, action.verb.name))
    if action.fits:
        return action.fits(play, actor)
    return [each for each in play.state.creatures.values() if each.id != actor.id]
