"""`help`: a few lines, with an example."""

from collections.abc import Sequence

from ledger.base.names import did_you_mean
from ledger.base.refusal import Unknown
from ledger.base.text import listed, shortened
from ledger.model import phrasebook
from ledger.model.vocabulary import Verb, Vocabulary
from ledger.views import reference
from ledger.views.layout import columns, indented, paragraphs

_PHRASES = phrasebook.LINES | phrasebook.WORDS
_STATS = ("add", "set")


def overview(own: Vocabulary | None, everyone: Sequence[Vocabulary]) -> str:
    """`own` is the current encounter's ruleset, if there is one."""
    if own is None:
        opening = [
            f"Start a fight: {phrasebook.HISTORY['encounter'].example}",
            f"The rules may be {listed((each.name for each in everyone), 'or')}.",
        ]
    else:
        opening = ["An action reads [ACTOR] VERB [TARGET] [DICE] [vs DICE]: ana grapple bo 14 vs 9"]
    rows = [("Actions", ", ".join(own.actions))] if own else []
    rows += [
        ("GM lines", ", ".join((own or everyone[0]).gm_lines)),
        ("Words", ", ".join(phrasebook.WORDS)),
        ("History", ", ".join(phrasebook.HISTORY)),
        ("Questions", ", ".join(phrasebook.QUESTIONS)),
    ]
    return paragraphs(opening, columns(rows), ["For more on any of them: help overrule"])


def on(topic: str, own: Vocabulary | None, everyone: Sequence[Vocabulary]) -> str:
    word = topic.lower().removesuffix("=")
    if word in _PHRASES:
        return _entry(_PHRASES[word].usage, [_PHRASES[word].summary], _PHRASES[word].example)
    for vocabulary in [own, *everyone] if own else everyone:
        if text := _in(vocabulary, word):
            generic = word in vocabulary.gm_lines or word.startswith("core.") or word == "stats"
            return text if vocabulary is own or generic else f"Under the {vocabulary.name} rules:\n{text}"
    known = [*_PHRASES, "stats"]
    known += [name for each in everyone for name in (*each.actions, *each.gm_lines, *each.options, *each.rules)]
    raise Unknown(f"There is no help on {shortened(topic)}.{did_you_mean(word, known)} help alone lists the words.")


def _in(vocabulary: Vocabulary, word: str) -> str | None:
    verbs = (*vocabulary.actions.values(), *vocabulary.gm_lines.values())
    if verb := vocabulary.gm_lines.get("set" if word == "stats" else word) or vocabulary.action(word):
        return _verb(verb)
    if word in vocabulary.options:
        first, *rest = reference.option(vocabulary.options[word], {})
        return _entry(first, [line.strip() for line in rest], f"houserule {first.split()[0]}")
    if word in vocabulary.rules:
        return "\n".join(reference.rule(vocabulary.rules[word]))
    owners = (verb for verb in verbs if verb.word(word) or word in (*verb.own_flags, *verb.vs_flags))
    return next(map(_verb, owners), None)


def _verb(verb: Verb) -> str:
    lines = [verb.summary + (f" See: help {verb.rule}" if verb.rule else "")]
    if verb.name in _STATS:
        stats = [word for word in verb.words if word.kind != "text" and word.name != "count"]
        lines.append(f"Stats: {' '.join(f'{word.name}=' for word in stats if word.kind != 'flag')}")
        lines.append(f"Flags: {' '.join(word.name for word in stats if word.kind == 'flag')}")
    return _entry(verb.usage + " [count=N] [from=NAME]" * bool(verb.word("from")), lines, verb.example)


def _entry(usage: str, lines: list[str], example: str) -> str:
    return "\n".join([usage, *indented([*lines, f"Example: {example}"])])
