"""GM lines that start with their verb, and are said loosely from there on."""

import re
from collections.abc import Iterable, Iterator, Sequence

from ledger.base import names
from ledger.base.english import singular
from ledger.base.names import slip_for
from ledger.dice.notation import DAMAGE_TYPES
from ledger.language import values
from ledger.language.lexicon import bare_words
from ledger.language.resolver import NameResolver
from ledger.language.sayings import keys, news
from ledger.language.sayings.speech import Speech, keyed, name_from
from ledger.language.tokens import Token, plain, text
from ledger.model.stats import SIZES
from ledger.model.vocabulary import Verb

_NEXT = ("end turn", "end of turn", "end the turn", "next turn")
_ORDER = ("roll for initiative", "roll initiative", "initiative", "init", "order")
_COUNTS = ("a", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_TIMES = re.compile(r"[x×]([0-9]+)|([0-9]+)[x×]")
_DICE = re.compile(r"[0-9]*d[0-9]")
_WITH_TEXT = ("note", "end", "roll", "tag")


def read(speech: Speech) -> Iterator[list[Token]]:
    if speech.take(*_NEXT):
        yield [*plain("next"), *speech.left]
    elif speech.take(*_ORDER):
        yield [*plain("order"), *_initiatives(speech)]
    elif verb := speech.vocabulary.gm_lines.get(speech.peek()):
        speech.pop()
        if verb.name == "add":
            yield [*plain("add"), *_newcomers(speech, verb), *_words(speech, verb)]
        elif verb.name in ("damage", "heal"):
            named = speech.creatures()
            yield from news.hurt_or_healed(speech, verb.name, named) if named else ()
        elif verb.name not in _WITH_TEXT:
            yield [*plain(verb.name), *_subjects(speech, verb), *_own_name(speech, verb), *_words(speech, verb)]


def of_ruling(speech: Speech, verb: Verb) -> Iterator[list[Token]]:
    """The words of an `overrule` on a GM line."""
    if verb.name == "order":
        yield [*_initiatives(speech)]
    elif verb.name in ("damage", "heal"):
        speech.take(verb.name, "to")
        yield from (line[2:] for line in news.hurt_or_healed(speech, verb.name, text("")))
    else:
        yield [*_words(speech, verb)]


def with_text(speech: Speech) -> Iterator[list[Token]]:
    """Text that lacks its quotes. If a tag's ends in `off`, that is read both ways."""
    verb = speech.peek()
    if verb not in _WITH_TEXT or speech.copy().take(*_NEXT, *_ORDER):
        return
    start, words, end = around_text(speech.resolver, speech.left)
    if words and words[-1].word == "secret":  # `secrecy` has made sure that it is the flag.
        end.append(words.pop())
    if len(start) < 1 + (verb in ("tag", "roll")) or not words or words[0].quoted:
        return
    if (verb == "end" and not (words[1:] or end)) or (
        verb == "roll" and not words[0].word.isalpha()
    ):  # More likely a slip.
        return
    if words[1:] or words[0].word != "off":
        yield [*start, as_text(words), *end]
    if verb == "tag" and words[1:] and words[-1].word == "off":
        yield [*start, as_text(words[:-1]), words[-1], *end]


def around_text(resolver: NameResolver, line: Iterable[Token]) -> tuple[list[Token], list[Token], list[Token]]:
    """A GM line in three parts: its verb with any creatures or dice, its text or new name, and the words after that."""
    speech = Speech(resolver, list(line))
    verb = speech.vocabulary.gm_lines[speech.peek()]
    start = [speech.pop()]
    if verb.subjects == "list":
        start += filter(None, [speech.creatures()])
    elif verb.name == "roll" and speech:
        start.append(speech.pop())
        while speech and (speech.peek()[:1] in ("+", "-") or start[-1].word.endswith(("+", "-"))):
            start.append(speech.pop())
    words, end = list(speech.left), list[Token]()
    if verb.name not in _WITH_TEXT:
        ends_name = (each.pair or (each.word != "secret" and verb.word(each.word)) for each in words[1:])
        length = next((place for place, ends in enumerate(ends_name, 1) if ends), len(words))
        return start, words[:length], words[length:]
    while words:
        pair, is_last = words[-1].pair, not end
        follows_key = is_last and words[-1].word == "secret" and words[1:] and words[-2].pair
        if not (follows_key or (pair and pair[0] in ("after", "rolled", "secret"))):
            break
        end.insert(0, words.pop())
    return start, words, end


def as_text(words: Sequence[Token]) -> Token:
    """The words as one quoted text."""
    if len(words) == 1 and len(words[0].pieces) == 1:
        return text(words[0].text)
    return text(" ".join("".join(f"“{run}”" if quoted else run for run, quoted in word.pieces) for word in words))


def _initiatives(speech: Speech) -> Iterator[Token]:
    while speech:
        speech.skip("and")
        named = speech.creature()
        if named and values.NUMBER.fullmatch(speech.peek()):
            yield keyed(named[0].word or names.key(named[1].name), speech.pop())
        elif named or speech:
            yield named[0] if named else speech.pop()


def _newcomers(speech: Speech, verb: Verb) -> list[Token]:
    """`2 giant rats`, or a name of several words. Uncounted, each needs a capital, or a typo would join the name."""
    said, times = speech.peek(), _TIMES.fullmatch(speech.peek())
    count = str(max(_COUNTS.index(said), 1)) if said in _COUNTS else "1" if said == "an" else ""
    count = said if said.isascii() and said.isdigit() else (times[1] or times[2]) if times else count
    if count and _in_a_name(speech.copy(), verb, 1):
        speech.pop()
    else:
        count = ""
    if not speech:
        return []
    words = [speech.pop()]
    while words[-1].word and _in_a_name(speech, verb, 0) and speech.peek() not in (*SIZES, "and", "with"):
        if not _goes_on(speech, verb, words[-1], count):
            break
        words.append(speech.pop())
    name = " ".join(word.text for word in words)
    if count and not words[0].quoted:
        name = " ".join(map(_capital, (name if count == "1" else singular(name)).split()))
    elif len(words) == 1:
        return [*words, *([keyed("count", count)] if count not in ("", "1") else [])]
    return [text(name) if " " in name else plain(name)[0], *([keyed("count", count)] if count not in ("", "1") else [])]


def _goes_on(speech: Speech, verb: Verb, last: Token, count: str) -> bool:
    if speech.left[0].text[0].isupper() or last.word in ("of", "the"):
        return True
    if speech.peek() in ("of", "the"):
        return _in_a_name(speech, verb, 1)
    if count not in ("", "1") and singular(last.text) == last.text:  # The plural is still to come.
        return True
    return bool(count) and not names.nearest(speech.peek(), [word.name for word in verb.words if word.kind == "flag"])


def _capital(word: str) -> str:
    return word if word in ("of", "the") else word[0].upper() + word[1:]


def _in_a_name(speech: Speech, verb: Verb, ahead: int) -> bool:
    """Whether that word could be part of a newcomer's name, and is no stat."""
    if ahead >= len(speech.left) or speech.left[ahead].pair or not speech.left[ahead].text[:1].isalpha():
        return False
    rest = speech.copy()
    rest.drop(ahead)
    return not (verb.word(rest.peek()) or _TIMES.fullmatch(rest.peek()) or keys.pair(rest, verb))


def _subjects(speech: Speech, verb: Verb) -> Iterator[Token]:
    if verb.subjects == "list" and (several := speech.creatures()):
        yield several
    for _ in range({"one": 1, "optional": 1, "two": 2}.get(verb.subjects, 0)):
        speech.skip("and", "from", "on")
        if named := speech.creature():
            yield named[0]


def _own_name(speech: Speech, verb: Verb) -> list[Token]:
    """The name of a weapon, a power or an effect stays as it is, even if it is called Temp."""
    first = next(iter(verb.words), None)
    if not (speech and first and first.bare and first.kind == "text"):
        return []
    words = [speech.pop()]
    while words[0].word and _in_a_name(speech, verb, 0) and not _is_about_it(speech.peek(), verb):
        words.append(speech.pop())
    return [name_from(words, bare_words(verb))]


def _is_about_it(word: str, verb: Verb) -> bool:
    """Whether a word that follows a name says something of it, or is a slip for one that does."""
    meaningful = (*DAMAGE_TYPES, *bare_words(verb), *(each.name for each in verb.every_word), "self")
    return word in ("for", "and", "with", "from") or bool(
        slip_for(word, (each for each in meaningful if each != "per"))
    )


def _words(speech: Speech, verb: Verb) -> Iterator[Token]:
    while speech:
        times = _TIMES.fullmatch(speech.peek())
        if speech.take("and", "with"):
            continue
        if found := keys.pair(speech, verb):
            yield found
        elif speech.peek() in SIZES and verb.word("size"):
            yield keyed("size", speech.pop().word)
        elif verb.name == "weapon" and (found := _as_in_a_stat_block(speech)):
            yield found
        elif times and verb.word("count"):
            speech.pop()
            yield keyed("count", times[1] or times[2])
        else:
            yield speech.pop()


def _as_in_a_stat_block(speech: Speech) -> Token | None:
    """One part of `+5 to hit, 1d8+3 slashing damage`."""
    word = speech.peek()
    if word[:1] in ("+", "-") and values.NUMBER.fullmatch(word):
        found = keyed("hit", speech.pop())
    elif word in DAMAGE_TYPES:
        found = keyed("type", speech.pop())
    elif _DICE.match(word):
        found = keyed("damage", speech.pop())
    else:
        return None
    speech.take("to hit", "damage")
    return found
