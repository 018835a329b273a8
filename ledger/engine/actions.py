"""Carrying out an action: who acts, on whom, for what cost, and what it does to the offers."""

from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.engine import turns
from ledger.engine.play import Play
from ledger.engine.ruleset import Action
from ledger.model.creature import Creature, Value
from ledger.model.events import OfferClosed
from ledger.model.state import Offer
from ledger.model.vocabulary import Verb


def act(play: Play) -> None:
    action = _action(play)
    verb = action.verb
    play.rule = play.applied(verb.rule)
    actor = _actor(play, verb)
    play.require(
        not actor.incapacitated or verb.name == "save",
        f"{actor.name} is incapacitated, and can only make a save. Heal it, or set it incapacitated=no.",
        "core.down",
    )
    target = _target(play, action, actor)
    play.require(actor is not target, f"{actor.name} cannot {verb.name} itself. Name someone else.", "core.grip")
    if (actor.id, target and target.id) != (play.declaration.actor, play.declaration.target):
        play.resolve(actor=actor.id, target=target.id if target else None)
    if play.declaration.reaction:
        _require_reactive(play, action)
        play.ruleset.reacting(play, actor, verb.name)
    if verb.offered:
        play.emit(OfferClosed(taken_offer(play), taken=True))
        play.close_offers(offer for offer in play.state.offers if offer.to == actor.id)
    elif not action.aside:
        play.close_offers(play.state.offers)
    if action.cost is not None:
        turns.pay(play, actor, *action.cost)
    action.run(play, actor, *([target] if target else []), **arguments(play, verb))
    play.ruleset.acted(play, actor, action)


def arguments(play: Play, verb: Verb) -> dict[str, Value]:
    """The verb's words as keywords. Those of another ruleset's verb of that name are passed over."""
    given = play.declaration.words
    for word in verb.words:
        play.require(word.name in given or not word.required, f"{verb.name} needs {word.usage}.")
    return {word.argument: given[word.name] for word in verb.words if word.name in given}


def taken_offer(play: Play) -> Offer:
    """The offer that this step takes."""
    declared = play.declaration
    for offer in play.before.offers:
        if (offer.to, offer.verb, offer.target) == (declared.actor, declared.verb, declared.target):
            play.applied("core.offer")
            return offer
    on = f" on {play.state.name(declared.target)}" if declared.target else ""
    raise _no_offer(play, f"{play.state.name(declared.actor or '')} has no offer to {declared.verb}{on}.")


def _no_offer(play: Play, cause: str) -> Refusal:
    offers = [f"{play.state.name(offer.to)} may {offer.verb}" for offer in play.before.offers]
    return Refusal(f"{cause} {listed(offers, most=6) if offers else 'No offer is open'}.", "core.offer")


def _action(play: Play) -> Action:
    ruleset, name = play.ruleset, play.declaration.verb
    if name in ruleset.actions:
        return ruleset.actions[name]
    if verb := ruleset.vocabulary.action(name):
        return ruleset.actions[verb.name]
    raise Refusal(f"The {ruleset.name} rules have no {name}.")


def _require_reactive(play: Play, action: Action) -> None:
    verbs = [name for name, each in play.ruleset.actions.items() if each.reactive]
    play.require(
        action.reactive,
        f"{action.verb.name} cannot be a reaction; only {listed(verbs)} can. Use force to act out of turn.",
        play.ruleset.rule("actions"),
    )


def _actor(play: Play, verb: Verb) -> Creature:
    if play.declaration.actor:
        return play.now(play.declaration.actor)
    if verb.offered:
        holders = play.each(offer.to for offer in play.state.offers if offer.verb == verb.name)
        if not holders:
            raise _no_offer(play, f"Nobody has an offer to {verb.name}.")
        names = listed((each.name for each in holders), most=8)
        play.require(len(holders) == 1, f"{names} may each {verb.name}. Start with the name.", "core.offer")
        return holders[0]
    play.require(
        play.state.turn,
        f"Who is to {verb.name}? It is nobody's turn before order, so start with a name.",
        "core.turn",
    )
    return play.now(play.state.turn or "")


def _target(play: Play, action: Action, actor: Creature) -> Creature | None:
    verb = action.verb
    if verb.target == "none":
        return None
    if play.declaration.target:
        return play.now(play.declaration.target)
    if verb.target == "optional":
        return None
    fitting = candidates(play, action, actor)
    if len(fitting) == 1 and verb.target == "implied":
        return fitting[0]
    if verb.offered and not fitting:
        raise _no_offer(play, f"{actor.name} has no offer to {verb.name}.")
    play.require(fitting or verb.target == "needed", f"{actor.name} is in no grip that allows {verb.name}.")
    choices = f": {listed((each.name for each in fitting), 'or', most=8)}" if fitting else ""
    raise Refusal(f"{verb.name} needs a target. Put a name after it{choices}.")


def candidates(play: Play, action: Action, actor: Creature) -> list[Creature]:
    """Who might be the target: those with the grip or the offer, or else everyone else."""
    if action.verb.offered:
        offers = play.state.offers
        return play.each(o.target for o in offers if (o.to, o.verb) == (actor.id, action.verb.name))
    if action.fits:
        return action.fits(play, actor)
    return [each for each in play.state.creatures.values() if each.id != actor.id]
