"""Completing the lines that are not steps: history, questions and `encounter`."""

import re
from collections.abc import Iterator

from ledger.language.completion import suggestions as s
from ledger.language.completion.steps import StepWalker
from ledger.language.completion.suggestions import Cursor, Suggestion
from ledger.language.history_lines import PREVIEWED
from ledger.language.resolver import NameResolver
from ledger.library import powers as library
from ledger.model import phrasebook
from ledger.model.stats import LASTING

_ON_A_STEP = ("rewind", "overrule", "replace", "insert", "void", "dispute", "uphold", "why")
_WORDS_IN_USAGE = re.compile(r"--\w+|(?<=\| )[a-z]+")


def suggestions(cursor: Cursor) -> list[Suggestion]:
    resolver, typed = cursor.scene.resolver, cursor.typed
    first = typed.popleft().word if typed and typed[0].word in phrasebook.LINES else ""
    if first == "preview":
        return s.described(PREVIEWED) if not typed else suggestions(cursor) if typed[0].word in PREVIEWED else []
    if first == "encounter":
        return _encounter(cursor) if typed else []
    if first == "use":
        return [] if typed else [s.named(name) for name in cursor.scene.encounters()]
    if first == "help":
        return [] if typed else list(_topics(cursor))
    if resolver is None:
        return [] if first or typed else s.described(["encounter", "help"])
    if first:
        return _after(first, cursor, resolver)
    lines = [] if typed or cursor.key else s.described(phrasebook.LINES)
    return StepWalker(cursor, resolver).suggestions() + lines


def _encounter(cursor: Cursor) -> list[Suggestion]:
    given = {pair[0]: pair[1].word for token in cursor.typed if (pair := token.pair)}
    rulesets, resolver = {each.name: each for each in cursor.scene.rulesets()}, cursor.scene.resolver
    # Without rules=, it has those of the current encounter.
    chosen = rulesets.get(given["rules"]) if "rules" in given else resolver.lexicon.vocabulary if resolver else None
    if cursor.key == "rules":
        files = (s.named(name) if " " in name else Suggestion(name, "", name) for name in cursor.scene.rules_files())
        return [*(Suggestion(each.name, each.title) for each in rulesets.values()), *files]
    if cursor.key:
        option = chosen.options.get(cursor.key) if chosen else None
        return s.plain(option.choices if option else s.KEYS.get(cursor.key, ()))
    rest = [*s.plain(["seed=", "dice=", "secret"]), *(s.options(chosen) if chosen else ())]
    return [each for each in (Suggestion("rules="), *rest) if each.text[:-1] not in given]


def _topics(cursor: Cursor) -> Iterator[Suggestion]:
    resolver = cursor.scene.resolver
    for each in [resolver.lexicon.vocabulary] if resolver else cursor.scene.rulesets():
        yield from s.plain([*each.actions, *each.gm_lines, *phrasebook.LINES, *phrasebook.WORDS, *each.options])
        yield from s.plain(each.rules)
        yield from (s.named(power.name) for power in each.powers.values())
    yield from (*map(s.named, phrasebook.TOPICS), *s.plain(["powers", "stats", *LASTING]))
    yield from s.fallback(map(s.named, library.names()))


def _after(first: str, cursor: Cursor, resolver: NameResolver) -> list[Suggestion]:
    scene, typed = cursor.scene, cursor.typed
    if (first in _ON_A_STEP and not typed) or (typed and typed[-1].word in ("--at", "step")):
        return s.steps(scene) + s.plain(["conflicts"] * bool(first == "void" and resolver.state.conflicts))
    if (first == "restore" and not typed) or (first == "compare" and len(typed) < 2):
        return [s.named(name) for name in scene.bookmarks()]
    if first == "odds":
        return StepWalker(cursor, resolver).suggestions(gm_lines=False)
    if first in ("replace", "insert"):
        typed.popleft()
        return StepWalker(cursor, resolver, now=False).suggestions()
    if first == "overrule":
        verb = resolver.lexicon.vocabulary.verb(scene.verb_of(typed.popleft().text))
        reason = s.described(["because"] * (not cursor.key))
        return StepWalker(cursor, resolver).words(verb, ruling=True) + reason if verb else []
    if first == "expect" and typed:
        return (
            s.plain(resolver.lexicon.vocabulary.condition_names)
            if resolver.starts_name(typed)
            else s.creatures(resolver)
        )
    reasoned = first in (*_ON_A_STEP, "restore") and first != "why" and len(typed) == 1
    words = _WORDS_IN_USAGE.findall(phrasebook.LINES[first].usage) if first != "void" else []
    named = s.creatures(resolver) if first in ("can", "show", "expect") and not typed else []
    said = {token.word for token in typed}
    return named + s.described(word for word in (*words, *["because"] * reasoned) if word not in said)
