"""The lines that ask, and write nothing."""

from collections import deque
from collections.abc import Collection, Sequence
from fractions import Fraction

from ledger.base.advice import joined
from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import typed
from ledger.engine import choices as engine
from ledger.engine import strikes
from ledger.engine.odds import forecast
from ledger.history.edits import between, shared_length
from ledger.history.fight import Fight
from ledger.language import history_lines, steps
from ledger.language.resolver import NameResolver
from ledger.language.tokens import Token, Words
from ledger.model.choice import Choice
from ledger.model.phrasebook import LINES
from ledger.model.state import State
from ledger.session.answer import Answer, saying
from ledger.session.dry_runs import where_it_goes
from ledger.session.mending import mends
from ledger.session.opened import OpenLedger
from ledger.session.rulebooks import game_of, lexicon_for, vocabularies


def answered(session: OpenLedger, words: Words) -> Answer:
    kind, rest = words.tokens[0].word, words.tokens[1:]
    if kind == "help":
        return saying(_help(session, [token.text for token in rest] + ["because"] * (words.reason is not None)))
    history_lines.refuse_reason(words)
    if kind == "odds":
        return _odds(session.fight(), rest)
    if kind in ("compare", "history"):
        return saying((_compare if kind == "compare" else _history)(session, rest))
    asked = {"why": _why, "can": _can, "show": _show, "log": _log}
    return saying(asked[kind](session.fight(), rest))


def resolver_for(fight: Fight) -> NameResolver:
    game_of(fight)  # It refuses rules that this release lacks.
    return NameResolver(fight.timeline.state(), lexicon_for(fight.setup))


def choices(
    fight: Fight, actor: str, among: Collection[str] | None = None, state: State | None = None, weapons: bool = False
) -> list[Choice]:
    """What that creature may do, now or in another state, and what it may not."""
    return list(engine.choices(game_of(fight), state or fight.timeline.state(), actor, among, weapons))


def _why(fight: Fight, tokens: Sequence[Token]) -> str:
    from ledger.history.conflicts import explained
    from ledger.history.whatif import what_ifs
    from ledger.views import why

    history_lines.refuse_more("why", tokens[1:])
    frame, game = fight.frame(fight.timeline.find(tokens[0].text if tokens else "last")), game_of(fight)
    rulings = fight.rulings(frame.step.number).get(frame.step.number, [])
    told = why.explained(explained(game, frame), game.ruleset.vocabulary, what_ifs(game, frame), rulings)
    return joined([told, *mends(fight, [frame[:2]], fight.timeline.state())], "\n\n")


def _odds(fight: Fight, tokens: Sequence[Token]) -> Answer:
    from ledger.views import odds

    resolver = resolver_for(fight)
    declared = steps.read_line(resolver, tokens)[0] if tokens else None
    if declared is None or declared.verb in resolver.lexicon.vocabulary.gm_lines:
        raise Refusal("odds needs an action.", example=LINES["odds"].example)
    game = game_of(fight)
    state, declared, past = where_it_goes(fight, game, declared)
    each = [forecast(game, state, strike, past) for strike in strikes.each_alone(game, state, declared)]
    hurt = dict.fromkeys(target for one in each for target in one.damage)
    damage = {target: Fraction(sum(one.damage.get(target, 0) for one in each)) for target in hurt}
    found = each[0]._replace(damage=damage)
    return Answer(
        lambda: "\n".join(dict.fromkeys(odds.told(state, one) for one in each)),
        odds=found.odds,
        hints=lambda: odds.means(state, found),
        forecast=found,
    )


def _compare(session: OpenLedger, tokens: Sequence[Token]) -> str:
    from ledger.session.history_lines import bookmarked
    from ledger.views import rulings

    fight, names = session.fight(), [token.text for token in tokens]
    if not 1 <= len(names) <= 2:
        raise Refusal("compare takes one bookmark or two.", example=LINES["compare"].example)
    old, new, *_ = (*(fight.timeline.after(bookmarked(session, fight, name)) for name in names), fight.timeline)
    return rulings.compared(names, between(old, new, shared_length(old, new)))


def _can(fight: Fight, tokens: Sequence[Token]) -> str:
    from ledger.library import spells
    from ledger.views import odds

    resolver, rest = resolver_for(fight), deque(tokens)
    actor = resolver.take(rest) if rest else resolver.state.turn
    history_lines.refuse_more("can", rest)
    if actor is None:
        raise Refusal("It is nobody's turn before order, so name a creature.", example=LINES["can"].example)
    state = resolver.state
    known = spells.known_to(state.creatures[actor], state.vocabulary.edition_under(state.options))
    return odds.can(state, actor, choices(fight, actor), known)


def _show(fight: Fight, tokens: Sequence[Token]) -> str:
    from ledger.views import status

    flags, rest = _flags(tokens, "--player")
    place = None
    if "--at" in (words := [token.word for token in rest])[:-1]:
        at = words.index("--at")
        place = fight.timeline.find(rest[at + 1].text)
        del rest[at : at + 2]
    if flags and not rest:
        from ledger import players

        return players.shown(fight, place)
    standing = fight.standing(place)
    if not rest:
        return status.shown(standing, place.step if place else None)
    named = deque(rest)
    if flags or rest[0].word.startswith("-"):
        history_lines.refuse_more("show", rest)
    creature = NameResolver(standing.state, lexicon_for(fight.setup)).take(named)
    history_lines.refuse_more("show", named)
    return status.sheet(standing.state, creature)


def _log(fight: Fight, tokens: Sequence[Token]) -> str:
    from ledger import players
    from ledger.views import log

    flags, rest = _flags(tokens, "--all", "--player")
    history_lines.refuse_more("log", rest)
    return "\n".join((players.steps if "--player" in flags else log.steps)(fight, "--all" in flags))


def _history(session: OpenLedger, tokens: Sequence[Token]) -> str:
    from ledger.views import log

    fight = session.fight()
    history_lines.refuse_more("history", tokens)
    return "\n".join(log.operations(fight, session.encounters.campaign.bookmarks(fight.number)))


def _help(session: OpenLedger, topics: Sequence[str]) -> str:
    from ledger.views import help

    fight = session.current()
    own = resolver_for(fight).lexicon.vocabulary if fight else None
    own = own._replace(edition=own.edition_under(fight.timeline.state().options)) if own and fight else None
    if not topics:
        return help.overview(own, vocabularies())
    topic, rules = " ".join(topics), own or vocabularies()[0]
    if not help.knows(topic, rules, vocabularies()) and (monster := monster_called(session, topic)):
        return _monster(session, monster, fight.timeline.state() if fight else None)
    return help.on(topic, own, vocabularies())


def monster_called(session: OpenLedger, name: str) -> str | None:
    """The entry of that whole name."""
    from ledger.session import bestiary

    known = bestiary.every_name(session.encounters, bestiary.edition_of(session))
    return next((each for each in known if key(each) == key(name)), None)


def _monster(session: OpenLedger, name: str, state: State | None) -> str:
    """Its entry, and how to bring it in; or, if it is in the fight, the line that may have been meant."""
    from ledger.session import corrections

    hint = f"To bring one into the fight: add {typed(name)}"
    if state and state.turn and any(key(each.name) == key(name) for each in state.creatures.values()):
        hint = f"For the Help action: act help {typed(name)}"
    return f"{corrections.shown(session, name)}\n{hint}"


def _flags(tokens: Sequence[Token], *known: str) -> tuple[set[str], list[Token]]:
    flags = {token.word for token in tokens if token.word in known}
    return flags, [token for token in tokens if token.word not in known]
