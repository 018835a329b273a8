"""`help`: a few lines, with an example."""

import re
from collections.abc import Sequence

from ledger.base.names import did_you_mean, key
from ledger.base.refusal import Unknown
from ledger.base.text import listed, quoted, shortened
from ledger.library import CREDIT
from ledger.library import powers as library
from ledger.model import phrasebook
from ledger.model.conditions import Condition
from ledger.model.stats import LASTING
from ledger.model.vocabulary import Verb, Vocabulary
from ledger.views import reference
from ledger.views.layout import columns, indented, paragraphs
from ledger.views.words import stats

_PHRASES = phrasebook.LINES | phrasebook.WORDS
_STATS = ("add", "set")


def overview(own: Vocabulary | None, everyone: Sequence[Vocabulary]) -> str:
    """`own` is the current encounter's ruleset, if there is one."""
    if own is None:
        intro = [
            f"Start a fight: {phrasebook.HISTORY['encounter'].example}",
            f"The rules may be {listed((each.name for each in everyone), 'or')}.",
        ]
    else:
        intro = ["An action reads [ACTOR] VERB [TARGET] [DICE] [vs DICE]: ana grapple bo 14 vs 9"]
    rows = [("Actions", ", ".join(own.actions))] if own else []
    rows += [
        ("GM lines", ", ".join((own or everyone[0]).gm_lines)),
        ("Words", ", ".join(phrasebook.WORDS)),
        ("What it does", ", ".join([*phrasebook.TOPICS, "powers"])),
        ("History", ", ".join(phrasebook.HISTORY)),
        ("Questions", ", ".join(phrasebook.QUESTIONS)),
    ]
    return paragraphs(intro, columns(rows), ["For more on any of them: help overrule"])


def on(topic: str, own: Vocabulary | None, everyone: Sequence[Vocabulary]) -> str:
    word = topic.lower().removesuffix("=")
    if text := _found(word, own, everyone):
        return text
    known = [*_PHRASES, *phrasebook.TOPICS, *LASTING, "stats", "powers", *library.names()]
    known += [name for each in everyone for name in (*each.actions, *each.gm_lines, *each.options, *each.rules)]
    raise Unknown(f"There is no help on {shortened(topic)}.{did_you_mean(word, known)} help alone lists the words.")


def knows(topic: str, own: Vocabulary, everyone: Sequence[Vocabulary]) -> bool:
    return _found(topic.lower().removesuffix("="), own, everyone) is not None


def _found(word: str, own: Vocabulary | None, everyone: Sequence[Vocabulary]) -> str | None:
    if word in _PHRASES and word != "help":
        return _phrase(_PHRASES[word])
    vocabularies = [own, *everyone] if own else everyone
    for vocabulary in vocabularies:
        if text := _in(vocabulary, word):
            generic = word in vocabulary.gm_lines or word.startswith("core.") or word == "stats"
            return text if vocabulary is own or generic else f"Under the {vocabulary.name} rules:\n{text}"
    topics = (each for name, each in phrasebook.TOPICS.items() if word in (name, *re.findall(r"[a-z-]+", each.usage)))
    found = [
        *map(_phrase, [_PHRASES[word]] if word in _PHRASES else []),
        *map(_phrase, topics),
        *_power(word, vocabularies[0]),
    ]
    if word in vocabularies[0].edition.conditions:
        found.insert(0, _condition(vocabularies[0].edition.conditions[word]))
    if found:
        return "\n\n".join(found)
    for vocabulary in vocabularies:
        for verb in (*vocabulary.actions.values(), *vocabulary.gm_lines.values()):
            if verb.word(word) or word in (*verb.own_flags, *verb.vs_flags):
                return _verb(verb) if vocabulary is own else f"Under the {vocabulary.name} rules:\n{_verb(verb)}"
    return None


def _in(vocabulary: Vocabulary, word: str) -> str | None:
    if word not in phrasebook.TOPICS and (verb := vocabulary.verb("set" if word == "stats" else word)):
        return _verb(verb)
    if word in vocabulary.options:
        first, *rest = reference.option(vocabulary.options[word], {})
        return _entry(first, [line.strip() for line in rest], f"houserule {first.split()[0]}")
    if word in vocabulary.rules:
        return "\n".join(reference.rule(vocabulary.rules[word]))
    return _powers(vocabulary) if word == "powers" else None


def _phrase(phrase: phrasebook.Phrase) -> str:
    return _entry(phrase.usage, [phrase.summary], phrase.example)


def _condition(condition: Condition) -> str:
    parts = [*condition.implies, stats({each.selector: each.value for each in condition.modifiers})]
    parts += ["it fails Str and Dex saves" * bool(condition.fails), "a hit from close by is critical" * condition.crits]
    return _entry(
        condition.name, [f"It is: {'; '.join(filter(None, parts)) or 'only shown'}."], f"set bo {condition.name}"
    )


def _power(word: str, vocabulary: Vocabulary) -> list[str]:
    if house := vocabulary.powers.get(key(word)):
        return [_entry(house.name, [f"It stands for: {stats(house.words)}"], f"ana {house.verb} {quoted(house.name)}")]
    found = library.find(word, vocabulary.edition.year)
    if found is None:
        return []
    words = found.words
    lines = [found.about, f"It stands for: {words}" if words else "It is only recorded."]
    aimed = vocabulary.edition.library[key(word)].needs_a_target
    return [_entry(found.name, lines, f"ana {found.verb} {quoted(found.name)}{' bo' * bool(aimed)}")]


def _powers(vocabulary: Vocabulary) -> str:
    rows = [("The house's", ", ".join(each.name for each in vocabulary.powers.values()))] if vocabulary.powers else []
    for title, verb in (("Spells", "cast"), ("Features", "act"), ("Items", "item")):
        rows.append((title, ", ".join(sorted(each.name for each in library.listings() if each.verb == verb))))
    return paragraphs(columns(rows), ["For one's words: help fireball"], [CREDIT])


def _verb(verb: Verb) -> str:
    lines = [verb.summary + (f" See: help {verb.rule}" if verb.rule else "")]
    if verb.has_clauses:
        lines.append(f"For its WORDS, ask for help on: {', '.join(phrasebook.TOPICS)}")
    if verb.name in _STATS:
        stats = [word for word in verb.words if word.kind != "text" and word.name != "count"]
        lines.append(f"Stats: {' '.join(f'{word.name}=' for word in stats if word.kind != 'flag')}")
        lines.append(f"Flags: {' '.join(word.name for word in stats if word.kind == 'flag')}")
    return _entry(verb.usage + " [count=N] [from=NAME]" * (verb.name == "add"), lines, verb.example)


def _entry(usage: str, lines: list[str], example: str) -> str:
    return "\n".join([usage, *indented([*lines, f"Example: {example}"])])
