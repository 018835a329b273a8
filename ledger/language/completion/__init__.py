"""What may come next in a line that is half typed."""

import re
from collections import deque
from collections.abc import Iterable

from ledger.base import names
from ledger.base.refusal import Refusal
from ledger.base.text import quoted
from ledger.language import tokens as lexer
from ledger.language.completion import lines
from ledger.language.completion.suggestions import Cursor, Noted, Scene, Suggestion

__all__ = ["Noted", "Scene", "Suggestion", "complete"]

# The word being typed: its key, the items of its list so far, and the fragment, whose quote may be open.
_LAST_WORD = re.compile(r'(?:(?P<key>[\w-]+)=)?(?:(?:[^\s",]|"[^"]*")*,)*(?P<fragment>"[^"]*"?|[^\s",]*)')
_WORDS = re.compile(r'(?:[^\s"]|"[^"]*"?)+')
_STRAIGHT = str.maketrans("“”„‟＂", '"""""')


def complete(line: str, scene: Scene) -> tuple[str, list[Suggestion]]:
    """The fragment at the end of the line, and what could stand in its place."""
    line = line.translate(_STRAIGHT)
    start = next((found.start() for found in _WORDS.finditer(line) if found.end() == len(line)), len(line))
    last = _LAST_WORD.fullmatch(line, start)
    if last is None:
        return "", []
    fragment, key = last["fragment"], last["key"] and last["key"].lower()
    try:
        before = lexer.split(line[:start].strip())
        if before.reason is not None or "#" in _WORDS.findall(line) or line.lstrip().startswith("#"):
            return "", []
        in_list = not key and last.start("fragment") > start
        found = _fitting(fragment, lines.suggestions(Cursor(scene, deque(before.tokens), key, in_list)))
    except Refusal:  # What is typed so far means nothing.
        return "", []
    begun = names.key(fragment.strip('"'))
    from_its_start = [each for each in found if names.key(each.name or each.text).startswith(begun)]
    return fragment, [each for each in found if not each.fallback] or from_its_start or found


def _fitting(fragment: str, suggestions: Iterable[Suggestion]) -> list[Suggestion]:
    in_quotes, fitting = fragment.startswith('"'), dict[str, Suggestion]()
    for each in suggestions:
        if not in_quotes and each.text.lower().startswith(fragment.lower()):
            each = each._replace(text=fragment + each.text[len(fragment) :])
        elif not each.name or (fragment != '"' and not names.matches(fragment.strip('"'), [each.name])):
            continue
        elif in_quotes:
            each = each._replace(text=quoted(each.name))
        fitting.setdefault(each.text.lower(), each)
    return list(fitting.values())
