"""Lines as people say them, rewritten as one or more lines of the plain language.

Only a line that the plain parser has refused comes here, and that parser then judges the rewriting. Each sentence is
tried as news (`news`), as a GM line (`gm_lines`), and as an action (`openings`, then `details`). Those are tables of
phrases, in the notation of `patterns`. A word that no phrase takes is refused by name, so none is ever passed over.
"""

from collections import deque
from collections.abc import Callable, Iterator, Sequence

from ledger.base.refusal import Refusal, Unknown
from ledger.language import refusals
from ledger.language.lexicon import ARTICLES, bare_words
from ledger.language.resolver import NameResolver
from ledger.language.sayings import details, gm_lines, openings, texts
from ledger.language.sayings.action import Action
from ledger.language.sayings.heard import hear, spelled
from ledger.language.sayings.line import rest_as_typed
from ledger.language.sayings.news import NEWS, News
from ledger.language.sayings.slots import SLOTS, unknown
from ledger.language.sayings.speech import Speech
from ledger.language.tokens import Token, split
from ledger.model.declaration import Declaration
from ledger.model.stats import ABILITIES
from ledger.model.vocabulary import Verb

Reading = list[list[Token]]  # The plain lines, in order.

_MOST_WORDS = 100  # No one says more in a breath, and each word is tried against every phrase.
_MOST_READINGS = 8


def readings(resolver: NameResolver, tokens: Sequence[Token]) -> Iterator[Reading | Refusal]:
    """Each thing that these words might stand for, or why they were not understood. Nothing, if they are no speech."""
    found = list(_each_way(resolver, tokens, _sentences))
    if tokens[0].word in texts.VERBS and all(isinstance(each, Refusal) for each in found):
        return iter([[line] for line in texts.readings(resolver, tokens)])
    return iter(found)


def of_ruling(
    resolver: NameResolver, verb: Verb, step: Declaration, tokens: Sequence[Token]
) -> Iterator[Reading | Refusal]:
    """The same for the words of an `overrule` on that step."""

    def read(speech: Speech) -> list[str]:
        if verb.name == "order":
            words = [(speech.take("{initiatives}") or {}).get("initiatives", "")]
        elif verb.name in ("damage", "heal") and (
            said := speech.take("[damage|heal] [to|for] {amounts} [from|by {one}]")
        ):
            words = [gm_lines.amounts(said), speech.filled("by={one}", said), *gm_lines.stats(speech, verb.name)]
        elif verb.name in speech.vocabulary.gm_lines:
            words = gm_lines.stats(speech, verb.name)
        else:
            speech.actor = speech.state.creatures.get(step.actor or "")
            action, power = Action(speech, step), str(step.words.get("name", ""))
            action.begin(verb.name)
            action.power = speech.power(power)
            details.read(action)
            words = action.lines()[:1] if not speech else []
        if speech:
            raise _out_of_place(speech, verb, ruling=True)
        return [" ".join(words)]

    return _each_way(resolver, tokens, read)


def _each_way(
    resolver: NameResolver, tokens: Sequence[Token], read: Callable[[Speech], list[str]]
) -> Iterator[Reading | Refusal]:
    """Read the line once for each way that its choices can go."""
    words = hear(tokens) if len(tokens) <= _MOST_WORDS else []
    to_try: list[tuple[int, ...]] = [()] if 0 < len(words) <= 2 * _MOST_WORDS else []
    for choices in to_try:
        speech = Speech(resolver, words, SLOTS, choices)
        try:
            if lines := read(speech):
                yield [split(line).tokens for line in lines]
        except Refusal as refusal:
            yield refusal
        for place in range(len(choices), len(speech.forks)):
            start = (*choices, *[0] * (place - len(choices)))
            to_try += [(*start, way) for way in range(1, speech.forks[place])][: _MOST_READINGS - len(to_try)]


def _sentences(speech: Speech) -> list[str]:
    """`runs 30 feet and attacks` is two. A later one with no name has the same actor."""
    told: list[list[str]] = []
    speech.take("!{one} [so|and|well [,]] [let 's] &{word}")
    before: Action | None = None
    before_lines: list[str] = []
    while speech:
        start, actor, news = speech.at, speech.actor, News(speech)
        speech.reached, speech.verb = start, None
        if NEWS.follow(speech, news):
            if before and _is_told_twice(before, news):
                said = spelled(speech.words[start : speech.at])
                raise Unknown(f"{said} would come on top of what the action does.", hint="Give its total with for.")
            told.append(news.lines)
            speech.rested = news.lines[-1].startswith("rest short")
        elif not told and (found := _gm_line(speech)) is not None:
            return found
        else:
            speech.at, speech.actor, action = start, actor, Action(speech)
            if not openings.read(action):
                raise _not_begun(speech, start, action, before)
            action.names_actor = action.names_actor or bool(before and before.names_actor)
            if before and before.has("save") and action.verb.name == "save" and action.name in ("", *ABILITIES):
                said = spelled(speech.words[start : speech.at])
                raise Unknown(f"{said} is not said of one of the targets.", hint="Name them all first.")
            details.read(action)
            if speech and before and action.has("answers"):  # What follows a reaction may be about its cause.
                reactor, speech.actor, speech.verb = speech.actor, actor, before.verb
                details.read(before)
                before_lines[:], speech.actor = before.lines(), reactor
            # The details have taken any `and` or comma before the next sentence.
            if speech and speech.word(speech.at - 1) not in (",", "and", "then", "but") and not action.has("surges"):
                raise _out_of_place(speech, action.verb, has_target=bool(action.aimed_at))
            told.append(before_lines := action.lines())
            speech.mentioned = action.targets or speech.named_since(start)
            before = action
        speech.take("[,] [and|but] [then]")
    return [line for lines in told for line in lines]


def _gm_line(speech: Speech) -> list[str] | None:
    """What is left over is for the plain parser, which knows best what is wrong with it."""
    if speech.word(speech.at) not in speech.vocabulary.gm_lines or speech.sees("{one} {verb}"):
        return None
    if speech.word(speech.at) in texts.VERBS:
        raise unknown(speech, speech.at + 1)
    lines = gm_lines.read(speech)
    speech.take("[,] [and]")
    return [*lines[:-1], " ".join([lines[-1], *rest_as_typed(speech)])] if lines else []


def _is_told_twice(action: Action, news: News) -> bool:
    """Whether the news may be only what the action did, which must not be applied again."""
    verb = news.lines[0].partition(" ")[0]
    is_its_kind = (verb == "heal" and action.has("heal")) or (verb == "damage" and action.is_hostile)
    reached = action.targets or list(filter(None, [action.actor]))
    return is_its_kind and any(each in reached for each in news.speech.mentioned)


def _out_of_place(speech: Speech, verb: Verb, ruling: bool = False, has_target: bool = True) -> Refusal:
    speech.take("[,] [and] [{article} &{word}]")
    if not speech or speech.at in speech.doubts:
        return unknown(speech, speech.at)
    token = speech.words[speech.at].token
    if verb.target == "needed" and not has_target and token.word.isalpha():
        speech.resolver.find(token)
    # The plain parser's advice is of use only for a word that may have been meant as one of its own.
    if token.pair or ruling or token.word in ("everyone", "against") or speech.resolver.quoting_hint(token):
        return refusals.bad_word(speech.resolver, verb, token, False, ruling)
    return unknown(speech, speech.at, bare_words(verb))


def _not_begun(speech: Speech, start: int, action: Action, before: Action | None) -> Refusal:
    """Name the first word that nothing could make sense of."""
    if start in speech.doubts:
        return speech.doubts[start]
    got_further = speech.reached > speech.at + (not speech.sees("{is} | 's|have~"))
    is_any_deed = action.names_actor and speech.sees("{any_verb}") and speech.reached >= len(speech.words)
    if got_further and not is_any_deed:
        return unknown(speech, speech.reached, speech.vocabulary.condition_names)
    if before and not action.names_actor:
        speech.at = start
        return _out_of_place(speech, before.verb)
    if speech.word(speech.at) in ARTICLES and speech.word(speech.at + 1):
        speech.at += 1
    rest = deque(each.token for each in speech.words[speech.at :])
    if action.names_actor and speech.actor:
        return refusals.bad_verb(speech.resolver, speech.actor.id, rest)
    is_doubted = speech.at in speech.doubts
    return refusals.bad_start(speech.resolver, rest) if rest and not is_doubted else unknown(speech, speech.at)
