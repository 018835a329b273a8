"""What befalls a creature, told with its name first: `croc takes 7 fire`, `bo is stunned`."""

from collections.abc import Iterator

from ledger.base import names
from ledger.language.sayings import keys
from ledger.language.sayings.speech import SELVES, Speech, keyed, labelled
from ledger.language.tokens import Token, plain, text
from ledger.model.stats import LASTING

_STATES = (*LASTING, "prone", "stable", "dead")
_OWN_TURN = tuple(f"ends {whose}turn" for whose in ("", "his ", "her ", "its ", "their "))


def read(speech: Speech) -> Iterator[list[Token]]:
    if speech.peek().endswith(("'s", "’s")) and speech.peek(1) == "turn":
        yield from _turn_of(Speech(speech.resolver, plain(speech.peek()[:-2])), [*speech.left][2:])
    one = speech.copy().creature()
    named = speech.creatures()
    if named is None:
        return
    if speech.take("drops concentration", "loses concentration", "stops concentrating"):
        yield [*plain("effect"), named, *plain("concentration", "off"), *speech.left]
    elif speech.take("takes", "take", "loses", "lose", "suffers", "suffer"):
        yield from hurt_or_healed(speech, "damage", named)
    elif speech.take("heals", "heal"):
        patients = named if speech.take(*SELVES) else speech.creatures()
        for line in hurt_or_healed(speech, "heal", patients or named):
            yield [*line, keyed("by", named)] if patients else line
    elif speech.take("regains", "regain", "recovers", "recover", "is healed", "are healed"):
        yield from hurt_or_healed(speech, "heal", named)
    elif said := speech.take("gains", "gain", "gets", "get", "gives"):
        named = speech.creatures() if said == "gives" else named
        amount = speech.amount()
        if named and amount and not amount.type and (amount.noun or speech.take("temp")) == "temp":
            yield [*plain("set"), named, keyed("temp", amount.dice), *speech.left]
    elif speech.take("dies", "die"):
        yield [*plain("set"), named, *plain("dead"), *speech.left]
    elif speech.take("stabilizes", "stabilises"):
        yield [*plain("set"), speech.creatures() or named, *plain("stable"), *speech.left]
    elif speech.take("leaves", "leave"):
        yield [*plain("remove"), named, *speech.left]
    elif speech.take(*_OWN_TURN):
        if one and one[1].id == speech.resolver.state.turn:
            yield [*plain("next"), *speech.left]
    elif speech.peek(1)[:1].isdigit() and speech.take("falls", "fall"):
        height = keys.measure(speech, speech.vocabulary.gm_lines["fall"])
        yield from [[*plain("fall"), named, height, *speech.left]] if height else ()
    elif speech.take("is", "are", "falls", "fall", "drops", "drop", "goes", "go"):
        yield from _conditions(speech, named)


def hurt_or_healed(speech: Speech, verb: str, named: Token) -> Iterator[list[Token]]:
    """From the amount on: `for 7 slashing and 3 fire damage from ana`."""
    speech.take("for", "by")
    amounts = speech.amounts()
    if (
        not amounts
        or amounts[0].noun == "temp"
        or (verb == "heal" and any(each.type or each.noun == "damage" for each in amounts))
    ):
        return
    line = plain(labelled(amounts)) if amounts[1:] else plain(amounts[0].dice, *amounts[0].type.split())
    ahead = speech.copy()
    source = ahead.creature() if ahead.take("from", "by") else None
    yield [*plain(verb), named, *line, *([keyed("by", source[0]), *ahead.left] if source else speech.left)]


def _conditions(speech: Speech, named: Token) -> Iterator[list[Token]]:
    ended = speech.take("no longer", "not")
    if speech.take("knocked out"):
        speech.left.extendleft(plain("unconscious"))
    speech.take("knocked")
    states = []
    while state := speech.take(*_STATES):
        states.append(keyed(state, "no") if ended else plain(state)[0])
        speech.take("and")
    if states and not speech:
        yield [*plain("set"), named, *states]
    elif ended and not states:
        borne = {effect.name for each in speech.members(named) for effect in each.effects}
        for name in names.matches(" ".join(each.text for each in speech.left), sorted(borne)):
            yield [*plain("effect"), named, text(name), *plain("off")]


def _turn_of(name: Speech, rest: list[Token]) -> Iterator[list[Token]]:
    """On that creature's own turn, `next NAME` would pass a whole round, which nobody means by it."""
    named = name.creature()
    if named and named[1].id != name.resolver.state.turn:
        yield [*plain("next"), named[0], *rest]
