"""`expect`: a script's checks. One that fails is a refusal."""

from collections import deque
from collections.abc import Callable, Mapping
from typing import Any

from ledger.base import limits
from ledger.base.names import did_you_mean, key
from ledger.base.refusal import LedgerFault, Refusal, Unknown
from ledger.base.text import MINUS_SIGNS, listed, shortened
from ledger.history.fight import Fight
from ledger.language import history_lines, values
from ledger.language.resolver import NameResolver
from ledger.language.tokens import Token, Words
from ledger.model.phrasebook import LINES
from ledger.model.words import Word
from ledger.session.opened import OpenLedger
from ledger.session.questions import resolver_for
from ledger.session.rulebooks import vocabularies
from ledger.views import data

_OUTCOME = Word("outcome", "choice", ("success", "failure", "partial", "done", "conflict", "lapsed", "countered"))


def check(session: OpenLedger, words: Words, plan: Callable[[Words], object]) -> None:
    """`plan` works out another line without playing it, for `expect refused`."""
    if len(words.tokens) < 2:
        raise Refusal(f"expect needs something to check, as in: {LINES['expect'].example}")
    kind, rest = words.tokens[0].word, deque(words.tokens[1:])
    if kind == "refused":
        _refused(plan, Words(list(rest), words.reason))
        return
    history_lines.refuse_reason(words)
    checks = {"step": _step, "grip": _grip, "offers": _offers, "due": _due, "turn": _turn, "pool": _pool}
    fight = session.fight()
    if kind in checks:
        checks[kind](fight, rest)
    else:
        _creature(fight, deque(words.tokens))


def _refused(plan: Callable[[Words], object], words: Words) -> None:
    if [token.word for token in words.tokens[:2]] == ["expect", "refused"]:
        raise Unknown("expect refused cannot check another expect refused. Keep one.")
    try:
        plan(words)
    except LedgerFault:
        raise
    except Unknown as typo:
        raise Unknown(f"Expected a refusal by the rules, but this looks like a typo: {typo.message}") from None
    except Refusal:
        return
    raise Refusal("Expected that line to be refused, but it would be played.")


def _creature(fight: Fight, tokens: deque[Token]) -> None:
    resolver = resolver_for(fight)
    creature = resolver.take(tokens)
    name = resolver.state.name(creature)
    if not tokens:
        raise Refusal(f"expect needs something to check about {name}, such as hp=8 or grappled.")
    found = {name: value for name, value in data.creature(resolver.state, creature).items() if name != "pools"}
    found |= {
        condition: condition in found["conditions"]
        for each in (resolver.lexicon.vocabulary, *vocabularies())
        for condition in each.condition_names
    }
    _compare(name, found, tokens, resolver)


def _step(fight: Fight, tokens: deque[Token]) -> None:
    step = fight.timeline.step(fight.timeline.find(tokens.popleft().text))
    if not tokens or tokens[0].pair:
        raise Refusal("expect step needs an outcome, as in: expect step last success")
    outcome = values.read(_OUTCOME, tokens.popleft().text)
    result = step.result
    if outcome != result.outcome:
        margin = "" if result.margin is None else f", with a margin of {result.margin}"
        raise Refusal(f"Expected step {step.number} to be {outcome}, but it is {result.outcome}{margin}.")
    _compare(f"step {step.number}", {"margin": result.margin, "ft": result.ft}, tokens)


def _grip(fight: Fight, tokens: deque[Token]) -> None:
    resolver = resolver_for(fight)
    pair = [resolver.take(tokens) for _ in range(2) if tokens]
    if not tokens:
        raise Refusal("expect grip needs two creatures and a level, as in: expect grip ana bo level=1")
    grip = next((each for each in resolver.state.every_grip() if [each.by, each.on] == pair), None)
    found = {"level": grip.level if grip else 0, "holds": list(grip.holds) if grip else []}
    _compare("{}'s grip on {}".format(*map(resolver.state.name, pair)), found, tokens)


def _pool(fight: Fight, tokens: deque[Token]) -> None:
    resolver = resolver_for(fight)
    creature = resolver.state.creatures[resolver.take(tokens)]
    if len(tokens) < 2:
        raise Refusal("expect pool needs a creature, a pool and what to check, as in: expect pool ana ki left=2")
    name = tokens.popleft().text
    if (pool := creature.pool(name)) is None:
        raise Refusal(
            f"{creature.name} has no pool called {name}.{did_you_mean(name, [each.name for each in creature.pools])}"
        )
    _compare(f"{creature.name}'s {pool.name}", {"left": pool.left, "max": pool.max}, tokens)


def _offers(fight: Fight, tokens: deque[Token]) -> None:
    resolver, wanted = resolver_for(fight), set()
    for token in [] if [each.word for each in tokens] == ["none"] else tokens:
        name, colon, word = token.text.rpartition(":")
        verb = resolver.lexicon.vocabulary.action(word.lower())
        powers = {key(each.power): each.power for each in resolver.state.offers if each.power}
        if not colon or not name or not (verb or key(word) in powers):
            raise Unknown(f"{token} is not an offer. Write each as NAME:VERB, as in bo:aoo, or write none.")
        wanted.add(
            f"{resolver.state.name(resolver.find(Token(((name, True),))))}:{verb.name if verb else powers[key(word)]}"
        )
    found = {f"{resolver.state.name(offer.to)}:{offer.power or offer.verb}" for offer in resolver.state.offers}
    if wanted != found:
        expected, actual = (" ".join(sorted(each)) or "none" for each in (wanted, found))
        raise Refusal(f"Expected the offers to be {expected}, but they are {actual}.")


def _due(fight: Fight, tokens: deque[Token]) -> None:
    resolver, wanted = resolver_for(fight), dict[str, str]()
    for token in [] if [each.word for each in tokens] == ["none"] else tokens:
        name, colon, about = token.text.rpartition(":")
        if not (colon and name and about):
            raise Unknown(f"{token} is not a due save. Write each as NAME:WHAT, as in bo:death, or write none.")
        text = f"{resolver.state.name(resolver.find(Token(((name, True),))))}:{about}"
        wanted[key(text)] = text
    found = {key(text): text for due in resolver.state.due if (text := f"{resolver.state.name(due.to)}:{due.about}")}
    if wanted.keys() != found.keys():
        expected, actual = (" ".join(sorted(each.values())) or "none" for each in (wanted, found))
        raise Refusal(f"Expected the saves due to be {expected}, but they are {actual}.")


def _turn(fight: Fight, tokens: deque[Token]) -> None:
    resolver = resolver_for(fight)
    state, nobody = resolver.state, tokens[0].word == "none"
    if nobody:
        tokens.popleft()
    wanted = None if nobody else resolver.take(tokens)
    if wanted != state.turn:
        expected, actual = (state.name(each) if each else "nobody" for each in (wanted, state.turn))
        raise Refusal(f"Expected it to be {expected}'s turn, but it is {actual}'s.")
    _compare("the turn", {"round": state.round}, tokens)


def _compare(
    subject: str, found: Mapping[str, Any], tokens: deque[Token], resolver: NameResolver | None = None
) -> None:
    """Check each KEY=VALUE, and report all that are wrong at once."""
    wrong = []
    while tokens:
        token = tokens.popleft()
        name, value = token.pair or (token.word, None)
        if name not in found:
            raise Unknown(f"{token} cannot be checked.{did_you_mean(name, found)} Use {listed(found, 'or')}.")
        actual = found[name]
        if value is None and not isinstance(actual, bool):
            raise Refusal(f"{name} needs a value to check, as in {name}={_written(actual)}.")
        if name == "mount" and resolver and value and value.word != "none":
            tokens.appendleft(value)
            wanted: Any = resolver.state.name(resolver.take(tokens))
        else:
            wanted = True if value is None else _read(name, value, actual)
        if _plain(wanted) != _plain(actual):
            wrong.append((f"{name}={_written(wanted)}", f"{name}={_written(actual)}"))
    if wrong:
        expected, actual = (" ".join(each) for each in zip(*wrong, strict=True))
        raise Refusal(f"Expected {subject} to have {expected}, but found {actual}.")


def _read(name: str, value: Token, actual: object) -> object:
    if isinstance(actual, bool):
        return values.read(Word(name, "flag"), value.text)
    if isinstance(actual, list):
        return [] if value.word == "none" else [item.text for item in value.items()]
    text = value.text.translate(MINUS_SIGNS)
    return None if value.word == "none" else limits.bounded(text) if values.NUMBER.fullmatch(text) else text


def _plain(value: object) -> object:
    return set(map(key, value)) if isinstance(value, list) else key(value) if isinstance(value, str) else value


def _written(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return shortened(",".join(value) if isinstance(value, list) else "" if value is None else str(value)) or "none"
