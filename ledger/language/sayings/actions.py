"""Who acts, and with which verb: `bonus attack`, `ana grabs`, `roper con save`, `elric casts hold person`."""

from collections.abc import Iterator

from ledger.base.names import slip_for
from ledger.language.lexicon import ARTICLES
from ledger.language.sayings.details import UNARMED, Details
from ledger.language.sayings.speech import SAVES, Speech
from ledger.language.tokens import Token, plain, text
from ledger.model.creature import Creature
from ledger.model.stats import ALL_SKILLS

# What people say for a verb. Each is read with and without its final s, and only if the ruleset has no such verb.
_MEANS = {
    "grab": "grapple", "seize": "grapple", "shoot": "attack", "stab": "attack", "strike": "attack",
    "swing": "attack", "shot": "attack", "slash": "attack", "move": "walk", "run": "walk", "step": "walk",
    "fire": "attack", "drink": "item", "quaff": "item",
}  # fmt: skip
# The verbs that name their weapon, for a creature that was not given it.
_STRIKES = {
    "punch": "unarmed", "kick": "unarmed", "headbutt": "unarmed", "elbow": "unarmed",
    **{each: each for each in ("bite", "claw", "sting", "slam", "gore")},
}  # fmt: skip
_PHRASES = {
    "stand": ("stands up", "stand up", "gets up", "get up", "gets back up", "stands back up"),
    "release": ("lets go", "let go"),
    "escape": ("breaks free from", "breaks free", "break free", "escapes from", "escape from"),
    "aoo": ("aoo", "opportunity attack", "opportunity attacks", "attack of opportunity"),
}
_OUTCOMES = {"hit": "success", "crit": "success", "kill": "success", "miss": "failure"}
_RESULTS = {"pass": "success", "succeed": "success", "fail": "failure"}
_COSTS = {
    "bonus action": "bonus", "bonus": "bonus", "offhand": "bonus", "off-hand": "bonus", "free action": "free",
    "free": "free", "legendary action": "free", "lair action": "free", "reaction": "reaction",
    "action surge": "free", "readied action": "reaction", "readied": "reaction", "held action": "reaction",
}  # fmt: skip
_LEAD_INS = (
    "tries to", "attempts to", "makes a", "makes an", "makes", "takes a", "takes an", "takes the", "rolls a",
    "rolls an", "rolls",
)  # fmt: skip
_MOVES = ("flies", "fly", "swims", "swim", "climbs", "climb", "crawls", "crawl")
_HOLDS = tuple(f"holds {whose}{what}" for whose in ("", "an ", "his ", "her ", "its ") for what in ("action", "attack"))
_BEFORE_A_POWER = ("gives", "puts", "places", "moves", "activates", "invokes", "channels", "enters a", "goes into a")


def read(speech: Speech) -> Iterator[list[Token]]:
    state, after_name, after_power = speech.resolver.state, speech.copy(), speech.copy()
    whose_turn = state.creatures.get(state.turn or "")
    named, power = after_name.creature(), after_power.power(whose_turn)
    # A creature called Web beats the spell, but the Shield Guardian does not beat Shield of Faith.
    beaten = named and power and len(after_name.left) <= len(after_power.left)
    if named:
        yield from ([named[0], *line] for line in _action(after_name, named[1]))
    if not beaten:
        yield from _action(speech, whose_turn)


def _stem(word: str, among: dict[str, str]) -> str:
    return next((form for form in (word, word.removesuffix("s"), word.removesuffix("es")) if form in among), "")


def _action(speech: Speech, actor: Creature | None) -> Iterator[list[Token]]:
    speech.take(*_LEAD_INS)
    # Action Surge with nothing after it is the power.
    cost = _COSTS.get(speech.take(*_COSTS), "") if speech.peek(2) or speech.peek() != "action" else ""
    details = Details(speech, actor, plain(cost) if cost else [])
    speech.skip(*["and"] * bool(cost))
    if speech.peek(1) in ("attack", "swing", "shot"):
        speech.take("first", "second", "third", "another", "extra")
    if (ahead := speech.copy()).take(*_BEFORE_A_POWER) and ahead.copy().power(actor):
        speech.left = ahead.left
    if speech.take("recklessly"):
        speech.left += plain("recklessly")
    if any(way(speech, details) for way in (_roll, _throw, _rider, _healing, _verb, _power)):
        yield from details.lines()


def _roll(speech: Speech, details: Details) -> bool:
    """A save or a check that is named before its verb, or a check with no verb."""
    ahead = speech.copy()
    result = _stem(ahead.peek(), _RESULTS)
    ahead.drop(bool(result))
    ahead.skip("on", *ARTICLES)
    dc = [ahead.pop(), ahead.pop()] if ahead.peek() == "dc" and ahead.peek(1) else []
    verb = "save" if ahead.take(*SAVES) else "check" if ahead.take("check", "checks") else ""
    what = ahead.ability() or ahead.take("death", "concentration", "animal handling", "sleight of hand", *ALL_SKILLS)
    what = what.replace(" ", "-")
    verb = verb or ("save" if ahead.take(*SAVES) else "check" if ahead.take("check") or what in ALL_SKILLS else "")
    if not verb or not (what or result):
        return False
    ahead.left.extendleft(reversed(dc))
    speech.left, details.outcome = ahead.left, _RESULTS.get(result, "")
    return details.begin("save" if what == "concentration" else verb, plain(what) if what else [])


def _throw(speech: Speech, details: Details) -> bool:
    """`throws a dagger at bo`, which no ruleset's own `throw` can mean."""
    ahead = speech.copy()
    if not ahead.take("throws", "throw", "hurls", "hurl") or ahead.copy().creature():
        return False
    if all(token.word != "at" for token in ahead.left):
        return False
    speech.left, details.ranged = ahead.left, True
    return details.begin("attack")


def _rider(speech: Speech, details: Details) -> bool:
    """`sneak attack bo`, where what goes with an attack stands for the verb."""
    ahead = speech.copy()
    power = ahead.power(details.actor)
    if not power or not ahead.copy().creature() or any(key in power.words for key in ("hit", "ranged", "damage")):
        return False
    if "extra" not in power.words and not power.name.lower().endswith(" attack"):
        return False
    name = [*speech.left][: len(speech.left) - len(ahead.left)]
    speech.left = ahead.left
    speech.left += [*plain("using"), *name]
    return details.begin("attack")


def _healing(speech: Speech, details: Details) -> bool:
    """`heals bo with cure wounds`, where the power comes later."""
    details.heals = speech.peek() in ("heals", "heal") and any(each.word in ("with", "using") for each in speech.left)
    return details.heals and details.begin("act")


def _verb(speech: Speech, details: Details) -> bool:
    for meant, phrases in _PHRASES.items():
        if speech.take(*phrases):
            if meant == "aoo" and not speech.vocabulary.action(meant):
                details.costs, meant = plain("reaction"), "attack"
            return details.begin(meant)
    if speech.take(*UNARMED):
        details.weapon = "unarmed"
        return details.begin("attack")
    if speech.take(*_HOLDS):
        return details.begin("act", [text("Ready")])
    if speech.take("readies", *["ready"] * bool(speech.peek(1))):
        return details.begin("act", [text(" ".join(["Ready", *(speech.pop().text for _ in list(speech.left))]))])
    if speech.peek(1)[:1].isdigit() and speech.take(*_MOVES):
        return details.begin("walk")
    word, ahead = speech.peek(), speech.copy()
    verb = speech.vocabulary.action(word)
    if not verb and ahead.power(details.actor):
        return False
    details.weapon = "" if verb else speech.weapon(details.actor)
    if not (verb or details.weapon) and _stem(word, _STRIKES):
        details.weapon = _STRIKES[_stem(speech.pop().word, _STRIKES)]
    if details.weapon:
        return details.begin("attack")
    told = "" if verb else _stem(word, _OUTCOMES)
    name = verb.name if verb else "attack" if told else _MEANS.get(_stem(word, _MEANS))
    if word in ("knock", "knocks", "shove", "shoves", "push", "pushes") and _takes_prone(speech):
        name = "trip"
    if not name:
        return False
    speech.pop()
    details.outcome, details.critical, details.downs = _OUTCOMES.get(told, ""), told == "crit", told == "kill"
    details.struck, details.ranged = bool(told), _stem(word, _MEANS) in ("shoot", "shot", "fire")
    found = speech.vocabulary.action(name)
    return details.begin(name, _name(speech, details) if found and found.target == "list" else [])


def _takes_prone(speech: Speech) -> bool:
    found = next((token for token in speech.left if token.word in ("prone", "down", "over")), None)
    if found:
        speech.left.remove(found)
    return found is not None


def _power(speech: Speech, details: Details) -> bool:
    """A power's name in place of the verb. After `uses` or a cost, it need not be a known one."""
    announced = speech.take("uses", "use") or details.costs
    if not (announced and speech) and not speech.copy().power(details.actor):
        return False
    first = speech.left[0]
    name = _name(speech, details)
    if details.power:
        speech.take("action")
    elif details.costs and first.word == first.text and slip_for(first.word, _verbs(speech)):
        return False
    return details.begin(details.power.verb if details.power else "act", name)


def _verbs(speech: Speech) -> list[str]:
    return [*speech.vocabulary.actions, *_MEANS, *_STRIKES, *_OUTCOMES]


def _name(speech: Speech, details: Details) -> list[Token]:
    """The name after `cast`, `item` or `act`. One that is not known runs up to a word that means something."""
    if speech.peek() in ARTICLES and len(speech.left) > 1:
        speech.pop()
    details.level = speech.level()
    details.power = speech.power(details.actor)
    if details.power or not speech:
        return [text(details.power.name)] if details.power else []
    return [speech.unknown_name()]
