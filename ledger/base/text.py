"""Small helpers for text that people will read."""

import errno
import re
import unicodedata
from collections.abc import Iterable

# Controls, and the marks that reorder or break a line on screen.
_UNPRINTABLE = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_MANY_ACCENTS = re.compile(r"([^\w\s\x00-\x7f]{64})")
MINUS_SIGNS = str.maketrans("−–—‐‑﹣－", "-------")


def printable(text: str) -> str:
    """The text with each control character but the newline spelled out, so that it cannot act."""
    return _UNPRINTABLE.sub(lambda found: found[0].encode("unicode_escape").decode(), text)


def composed(text: str) -> str:
    """With each accent joined to its letter. A long run of them is done in pieces, since sorting it is quadratic."""
    if text.isascii():
        return text
    return "".join(unicodedata.normalize("NFC", piece) for piece in _MANY_ACCENTS.split(text))


def listed(items: Iterable[str], last: str = "and", most: int | None = None) -> str:
    """`a, b and c`; past `most` items, the rest are counted."""
    parts = list(items)
    if most is not None and len(parts) > most:
        parts = [*parts[: most - 1], f"{len(parts) - most + 1} more"]
    return f"{', '.join(parts[:-1])} {last} {parts[-1]}" if len(parts) > 1 else "".join(parts)


def counted(number: int, noun: str, plural: str | None = None) -> str:
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def shortened(text: str, length: int = 60) -> str:
    """For quoting input back in a refusal."""
    return text if len(text) <= length else text[: length - 3] + "..."


def cause_of(error: OSError) -> str:
    return "it is closed" if error.errno == errno.EBADF else error.strerror or str(error)


def quoted(text: str) -> str:
    """The text as one quoted word of a line."""
    if '"' not in text:
        return f'"{text}"'
    return "“" + text.replace("”", '"') + "”"


def typed(name: str) -> str:
    """A name as a line would give it."""
    return name if name.isalpha() else quoted(name)
