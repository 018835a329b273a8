"""Lines as people say them, rewritten into the plain language.

Only a line that the parser has refused comes here. The parser then judges each rewriting, so a reading
that makes no sense does no harm. No word that could change a step is ever dropped.
"""

from collections.abc import Iterator, Sequence

from ledger.language.resolver import NameResolver
from ledger.language.sayings import actions, details, gm_lines, news
from ledger.language.sayings.speech import Speech
from ledger.language.tokens import Token
from ledger.model.declaration import Declaration
from ledger.model.vocabulary import Verb

_MOST_WORDS = 100  # No one says more in a breath, and each word is tried against every name.


def readings(resolver: NameResolver, tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """Each plain line that these words might stand for."""
    seen = [list(tokens)]
    readers = (gm_lines.read, news.read, actions.read) if len(tokens) <= _MOST_WORDS else ()
    found = [*gm_lines.with_text(Speech(resolver, tokens))]
    found += [reading for read in readers for reading in read(Speech.unpunctuated(resolver, tokens))]
    for reading in found:
        if reading not in seen:
            seen.append(reading)
            yield reading


def of_ruling(resolver: NameResolver, verb: Verb, step: Declaration, tokens: Sequence[Token]) -> Iterator[list[Token]]:
    """The same for the words of an `overrule` on that step."""
    if len(tokens) <= _MOST_WORDS:
        speech = Speech.unpunctuated(resolver, tokens)
        is_gm_line = verb.name in speech.vocabulary.gm_lines
        yield from gm_lines.of_ruling(speech, verb) if is_gm_line else details.of_ruling(speech, step)
