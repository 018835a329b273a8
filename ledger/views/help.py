"""`help`: a few lines, with an example."""

import re
from collections import Counter
from collections.abc import Sequence
from string import digits

from ledger.base.names import did_you_mean, key, matches
from ledger.base.refusal import Unknown
from ledger.base.text import listed, quoted, shortened
from ledger.library import CREDIT, spells
from ledger.library import powers as library
from ledger.model import phrasebook
from ledger.model.activity import Activity
from ledger.model.conditions import Condition
from ledger.model.stats import LASTING, items
from ledger.model.vocabulary import Verb, Vocabulary
from ledger.views import powers, reference
from ledger.views.layout import columns, indented, paragraphs
from ledger.views.words import stats

_PHRASES = phrasebook.LINES | phrasebook.WORDS
_MOST_FOUND = 15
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
        ("What it does", ", ".join([*phrasebook.TOPICS, "powers", "spells"])),
        ("History", ", ".join(phrasebook.HISTORY)),
        ("Questions", ", ".join(phrasebook.QUESTIONS)),
    ]
    return paragraphs(intro, columns(rows), ["For more on any of them: help overrule"])


def on(topic: str, own: Vocabulary | None, everyone: Sequence[Vocabulary]) -> str:
    word = topic.lower().removesuffix("=")
    if text := _found(word, own, everyone) or _search(word, own or everyone[0]):
        return text
    known = [*_PHRASES, *phrasebook.TOPICS, *LASTING, "stats", "powers", "spells", *library.names()]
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
    if "spells" in word.split():
        return _spells(word.split(), vocabulary)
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
    year = vocabulary.edition.year
    if house := vocabulary.powers.get(key(word)):
        power, lines, written = house, powers.described(house), stats(house.words)
    elif found := library.find(word, year):
        power, written = vocabulary.edition.library[key(word)], found.written
        lines = [found.about, *_plainly(power, found)]
        lines += [f"Classes: {', '.join(found.classes)}."] if found.classes else []
        lines += [f"It is from the {found.years[0]} SRD."] if year not in found.years else []
    else:
        return []
    lines += [f"Its words: {written}"] if written else []
    name = quoted(power.name)
    if power.is_passive:
        return [_entry(power.name, lines, f"power ana {name}")]
    use = f"ana {power.verb} {name}{' bo' * bool(power.needs_a_target or power.area)}"
    return [_entry(power.name, lines, use if power.stands_alone else f"ana attack bo using={name}")]


def _plainly(power: Activity, entry: library.Listing) -> list[str]:
    """With what each choice, and each higher level, adds."""
    lines, choices = powers.described(power), items(power.words.get("choices"))
    lines += [f"With choice=, it is {listed(choices, 'or')}. The first is the default."] if choices else []
    for name, written in entry.choices.items():
        more = Activity(power.name, "act", library.words_of(written))
        lines.append(f"{'From ' * (name not in choices)}{name}: {powers.what_it_does(more)}")
    return lines


def _powers(vocabulary: Vocabulary) -> str:
    entries = library.listings(vocabulary.edition.year)
    kinds = Counter("cast" if each.classes else each.verb for each in entries if each.classes or each.verb != "cast")
    held = [f"{kinds[verb]} {title}" for verb, title in (("cast", "spells"), ("act", "features"), ("item", "items"))]
    own = [f"The house's: {', '.join(each.name for each in vocabulary.powers.values())}"] * bool(vocabulary.powers)
    hints = [("help fireball", "one of them"), ("help fire", "those with that in their name"), ("help spells", "lists")]
    return paragraphs([*own, f"The {vocabulary.edition.year} library has {listed(held)}."], columns(hints), [CREDIT])


def _spells(asked: Sequence[str], vocabulary: Vocabulary) -> str | None:
    """`spells`, with a class, a level or both."""
    known = sorted({name for each in library.listings(vocabulary.edition.year) for name in each.classes})
    named, levels = [each for each in asked if each in known], [int(each) for each in asked if each in set(digits)]
    if set(asked) - {"spells", "level", *named, *map(str, levels)}:
        return None
    found = spells.of_class(next(iter(named), None), vocabulary.edition)
    if named or levels:
        rows = powers.by_level([each for each in found if not levels or each.level in levels])
        return "\n".join(columns(rows)) or "There are none."
    hints = [("help wizard spells", f"or {listed([each for each in known if each != 'wizard'], 'or')}")]
    hints += [("help spells 3", "those of a level"), ("help fire", "by part of a name"), ("can ana", "one caster's")]
    intro = f"The {vocabulary.edition.year} library has {len(found)} spells. Cast one by its name: ana fireball bo,cy"
    return paragraphs([intro], columns(hints))


def _search(word: str, vocabulary: Vocabulary) -> str | None:
    """The entries with a word that starts so. If there is only one, it is told."""
    year = vocabulary.edition.year
    found = [each for name in matches(word, library.names()) if len(word) > 2 and (each := library.find(name, year))]
    found = [each for each in found if year in each.years] or found
    if len(found) < 2:
        return _power(found[0].name, vocabulary)[0] if found else None
    more = [f"And {len(found) - _MOST_FOUND} more. Type more of the name."] * (len(found) > _MOST_FOUND)
    return "\n".join([*columns([(each.name, each.about) for each in found[:_MOST_FOUND]]), *more])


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
