"""The text of a note, a tag, a roll or an ending, typed without its quotes."""

from collections.abc import Iterator, Sequence

from ledger.language.resolver import NameResolver
from ledger.language.sayings.heard import hear
from ledger.language.sayings.slots import SLOTS
from ledger.language.sayings.speech import Speech
from ledger.language.tokens import Token, split, text

VERBS = ("note", "end", "roll", "tag")


def readings(resolver: NameResolver, line: Sequence[Token]) -> Iterator[list[Token]]:
    """If a tag's text ends in `off`, that is read both ways."""
    verb = line[0].word
    start, words, end = around_text(resolver, line)
    if words and words[-1].word == "secret":  # `secrecy` has made sure that it is the flag.
        end.append(words.pop())
    if len(start) < 1 + (verb in ("tag", "roll")) or not words or words[0].quoted:
        return
    is_slip = not (words[1:] or end) if verb == "end" else verb == "roll" and not words[0].word.isalpha()
    if is_slip:
        return
    if words[1:] or words[0].word != "off":
        yield [*start, as_text(words), *end]
    if verb == "tag" and words[1:] and words[-1].word == "off":
        yield [*start, as_text(words[:-1]), words[-1], *end]


def around_text(resolver: NameResolver, line: Sequence[Token]) -> tuple[list[Token], list[Token], list[Token]]:
    """A GM line in three parts: its verb with any creatures or dice, its text or new name, and the words after that."""
    verb = resolver.lexicon.vocabulary.gm_lines[line[0].word]
    start, words, end = [line[0]], list(line[1:]), list[Token]()
    if verb.subjects == "list":
        speech = Speech(resolver, hear(words[:100]), SLOTS)
        if said := speech.take("{who}"):
            start += split(speech.listed(said["who"])).tokens
            words = words[speech.words[speech.at - 1].place + 1 :]
    elif verb.name == "roll" and words:
        start.append(words.pop(0))
        while words and (words[0].word[:1] in ("+", "-") or start[-1].word.endswith(("+", "-"))):
            start.append(words.pop(0))
    if verb.name not in VERBS:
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
