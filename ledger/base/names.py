"""Finding a creature, a weapon or an entry by what a GM types."""

import re
from collections.abc import Iterable
from functools import lru_cache
from itertools import accumulate

from ledger.base.text import composed

_APOSTROPHES = str.maketrans("’‘ʼ`´", "'''''")


def _fold(text: str) -> str:
    return composed(text.translate(_APOSTROPHES).casefold())


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What two spellings of one name share: case, spaces and the style of apostrophe do not count."""
    return "".join(_fold(name).split())


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The exact name if there is one; otherwise every name that starts so, or has a word that does."""
    wanted, names = key(typed), list(names)
    if not wanted:
        return []
    return [name for name in names if key(name) == wanted] or [name for name in names if _starts_a_word(wanted, name)]


def _starts_a_word(wanted: str, name: str) -> bool:
    """It may run on into later words, so that `dragon` and `red dragon` both find Adult Red Dragon."""
    words = [key(word) for word in re.split(r"(?<=[\s(-])(?=\w)", name)]
    whole = "".join(words)
    return any(whole.startswith(wanted, start) for start in accumulate(map(len, words), initial=0))


def nearest(typed: str, choices: Iterable[str]) -> str | None:
    """The choice that was most likely meant, if any is close."""
    import difflib

    by_key = {key(choice): choice for choice in choices}
    wanted = key(typed)[:80]
    close = difflib.get_close_matches(wanted, by_key, n=8, cutoff=0.6)
    # Swapped letters are the commonest slip, and difflib does not favour them.
    return by_key[min(close, key=lambda each: sorted(each) != sorted(wanted))] if close else None


def slip_for(word: str, choices: Iterable[str], likeness: float = 0.75) -> str | None:
    """The choice that must have been meant: it is that alike, or has two letters swapped.

    By default one letter in four may be astray, which makes no longsword of a longbow.
    """
    import difflib

    by_key, typed = {key(each): each for each in choices}, key(word)
    close = difflib.get_close_matches(typed, by_key, cutoff=likeness) or [
        each for each in difflib.get_close_matches(typed, by_key, cutoff=0.7) if sorted(each) == sorted(typed)
    ]
    return by_key[close[0]] if close else None


def did_you_mean(typed: str, choices: Iterable[str]) -> str:
    """A sentence to append to a refusal, or nothing."""
    close = nearest(typed, choices)
    return f" Did you mean {close}?" if close else ""
