"""Names and the GM's own words stay marked inside a sentence, until a format writes them in its own way.

The marks are control characters, which `printable` has spelled out of the text between them.
"""

import re
import unicodedata
from collections.abc import Iterator
from typing import Literal, NamedTuple

from ledger.base.text import printable

_NAME, _TYPED, _END = "\x01", "\x02", "\x03"
_MARKED = re.compile(f"([{_NAME}{_TYPED}][^{_END}]*{_END})")
_LEFT_TO_RIGHT = "\u200e"


class Span(NamedTuple):
    kind: Literal["ours", "name", "typed"]
    text: str

    @property
    def right_to_left(self) -> bool:
        return not self.text.isascii() and any(unicodedata.bidirectional(each) in ("R", "AL") for each in self.text)

    def fenced(self, written: str) -> str:
        """Without a left-to-right mark on each side, two Arabic or Hebrew names change places on the screen."""
        return f"{_LEFT_TO_RIGHT}{written}{_LEFT_TO_RIGHT}" if self.right_to_left else written


def name(text: str) -> str:
    return f"{_NAME}{printable(text)}{_END}"


def typed(text: object) -> str:
    return f"{_TYPED}{printable(str(text))}{_END}"


def quoted(text: object) -> str:
    return f"“{typed(text)}”"


def spans(text: str) -> Iterator[Span]:
    kinds: dict[str, Literal["name", "typed"]] = {_NAME: "name", _TYPED: "typed"}
    for piece in filter(None, _MARKED.split(text)):
        yield Span(kinds[piece[0]], piece[1:-1]) if _MARKED.fullmatch(piece) else Span("ours", piece)


def bare(text: str) -> str:
    """Just the words."""
    return text.replace(_NAME, "").replace(_TYPED, "").replace(_END, "")


def plain(text: str) -> str:
    """The words, safe to show in a line of English."""
    return bare(text) if text.isascii() else "".join(span.fenced(span.text) for span in spans(text))


def ours(text: str) -> str:
    """Without the names and the GM's words, which must have no say in how a sentence is put together."""
    return _MARKED.sub("", text)
