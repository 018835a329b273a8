"""Finding the power that a line names, and checking that words make sense together."""

from collections.abc import Mapping

from ledger.base import names
from ledger.base.names import key
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, shortened
from ledger.engine import delivery
from ledger.engine.play import Game, Play
from ledger.model import limits
from ledger.model.creature import Creature, Power, Value, items
from ledger.model.declaration import Declaration
from ledger.model.events import Remarked
from ledger.model.payload import Payload

RULE = "core.power"
_AIMED = ("hit", "ranged", "save", "damage", "extra", "for")


def known(game: Game, creature: Creature, name: str) -> Power | None:
    """By its whole name: the creature's own, or else the house's, or else the stock's."""
    found = _own(creature, name) or game.ruleset.vocabulary.powers.get(key(name))
    return found or (game.stock(name) if game.stock else None)


def declared(power: Power, actor: Creature, targets: tuple[Creature, ...] = ()) -> Declaration:
    """The step that uses it."""
    return Declaration(power.verb, actor.id, subjects=tuple(each.id for each in targets), words={"name": power.name})


def is_aimed(words: Mapping[str, Value]) -> bool:
    """Whether they have an attack roll, a save or damage, so do not fall on the actor for want of a target."""
    return any(words.get(word) is not None and words[word] is not False for word in _AIMED)


def words_of_power(play: Play, actor: Creature) -> Mapping[str, Value]:
    """The stored words for a `cast`, an `item` or an `act`. It leaves in `play.power` the one that it found."""
    declaration = play.declaration
    name = str(declaration.words.get("name", ""))
    if own := _own(actor, name):
        play.resolve(own_power=True)
    elif declaration.own_power:
        play.emit(Remarked(actor.id, "no-power", name))
        play.only_recorded = True
        return {}
    power = own or _shared(play, name)
    if power is None:
        return {}
    from_stock = any(power is each for each in play.declaration.stock)
    if (
        from_stock
        and (power.targeted or is_aimed(power.words))
        and not (declaration.subjects or is_aimed(declaration.words))
    ):
        play.emit(Remarked(actor.id, "no-target", power.name))
        play.only_recorded = True
        return {}
    play.power = power
    if name != power.name:
        play.resolve(words=declaration.words | {"name": power.name})
    play.applied(RULE)
    return power.words


def used(play: Play, actor: Creature, words: Mapping[str, Value], within: tuple[str, ...] = ()) -> list[Power]:
    """The powers that `using=` brings in, and those that they bring in."""
    found: dict[str, Power] = {}
    for name in items(words.get("using")):
        power = _own(actor, name) or _shared(play, name) or _by_prefix(play, actor, name)
        if power is None:
            play.emit(Remarked(actor.id, "no-power", name))
            continue
        play.require(key(power.name) not in within, f"{power.name} uses itself. Take it out of using=.", RULE)
        for each in (power, *used(play, actor, power.words, (*within, key(power.name)))):
            found.setdefault(key(each.name), each)
        message = f"One step can use {limits.LISTED} powers at most."
        play.require(max(len(found), len(within)) <= limits.LISTED, message, RULE)
    return list(found.values())


def sensible(play: Play, words: Mapping[str, Value], name: str, own_dc: bool = False) -> Payload:
    """The payload, unless some word lacks another that it needs.

    One that is cleared, as by `save=none`, is not lacking. With `own_dc`, the verb reads `dc=` itself.
    """
    if "save" not in words and (
        word := "half" if words.get("half") else "dc" if words.get("dc") and not own_dc else ""
    ):
        raise Refusal(f"{word} needs save= and its ability, as in: save=dex dc=13 damage=8d6 half.", RULE)
    payload = Payload.of(words, name)
    if payload.upto and not (payload.gift or words.keys() & {"grab", "gives", "push", "pull"}):
        raise Refusal("upto needs a grab, a push or an effect to limit, as in: grab upto=large", RULE)
    if payload.gift or payload.on_self:
        delivery.require_sense(play, payload)
    return payload


def _own(creature: Creature, name: str) -> Power | None:
    return next((each for each in creature.powers if key(each.name) == key(name)), None)


def _shared(play: Play, name: str) -> Power | None:
    """The house's, or the stock's. That one is kept with the step, so that a later stock changes no history."""
    if house := play.ruleset.vocabulary.powers.get(key(name)):
        return house
    power = next((each for each in play.declaration.stock if key(each.name) == key(name)), None)
    if power is None and play.game.stock and (power := play.game.stock(name)):
        play.resolve(stock=(*play.declaration.stock, power))
    return power


def _by_prefix(play: Play, actor: Creature, name: str) -> Power | None:
    """A power that has gone is left out, unless it has only now been typed, and so is a mistake."""
    own = {each.name: each for each in actor.powers}
    found = names.matches(name, own)
    if len(found) == 1:
        return own[found[0]]
    if play.again or name not in items(play.declaration.words.get("using")):
        return None
    if found:
        raise Refusal(f"using={shortened(name)} could be {listed(found, 'or', most=8)}. Type more of the name.", RULE)
    raise Unknown(
        f"{actor.name} has no power called {shortened(name)}.{names.did_you_mean(name, own)} "
        "Give it one with a power line, or see: help powers"
    )
