"""Splitting a line into words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS, shortened

_QUOTES = '"“”„‟＂'
_RUN = re.compile(rf"[^\s{_QUOTES}]+")
_ANY_QUOTE = re.compile(f"[{_QUOTES}]")
_COMMENT = re.compile(r"(?:^|\s)#(?:\s|$)")
_SPACES = re.compile(r"\s+")
_BREAK, _GOES_ON = " \\", "..."
_LONGEST_CONTINUED = 20_000_000
_INVISIBLE = str.maketrans("", "", "\ufeff\u200b\u2060\u00ad")


class Token(NamedTuple):
    """One word. `pieces` are its runs of text, each with whether it stood in quotes."""

    pieces: tuple[tuple[str, bool], ...]

    @property
    def text(self) -> str:
        return "".join(run for run, _ in self.pieces)

    @property
    def quoted(self) -> bool:
        return any(quoted for _, quoted in self.pieces)

    @property
    def word(self) -> str:
        """What it says as a word of the language. Nothing in quotes is one."""
        return _word(self)

    @property
    def pair(self) -> "tuple[str, Token] | None":
        """The two halves of `key=value`."""
        (first, quoted), *rest = self.pieces
        if quoted or "=" not in first:
            return None
        name, value = first.split("=", 1)
        pieces = ((value, False), *rest) if value or not rest else tuple(rest)
        return name.lower().translate(MINUS_SIGNS), Token(pieces)

    def items(self) -> "list[Token]":
        """The parts of `ana,"Sister Maren",bo`."""
        items: list[list[tuple[str, bool]]] = [[]]
        for run, quoted in self.pieces:
            first, *rest = [run] if quoted else run.split(",")
            items[-1].append((first, quoted))
            items += [[(part, False)] for part in rest]
        kept = (tuple(piece for piece in item if piece != ("", False)) for item in items)
        return [Token(item) for item in kept if item]

    def __str__(self) -> str:
        return shortened("".join(f'"{run}"' if quoted else run for run, quoted in self.pieces))


@lru_cache(maxsize=512)
def _word(token: Token) -> str:
    return "" if token.quoted else token.text.lower().translate(MINUS_SIGNS)


def plain(*words: str) -> list[Token]:
    """Words that stand in no quotes."""
    return [Token(((word, False),)) for word in words]


def text(words: str) -> Token:
    """Words in quotes, as one."""
    return Token(((words, True),))


class Words(NamedTuple):
    """A line's tokens, and the reason after `because`, which is None without that word."""

    tokens: list[Token]
    reason: str | None = None


class Continued(str):
    """A script's line that was written over several. It may be longer than one that is typed."""


def continued(line: str) -> Iterator[str]:
    """The line, or if it is too long, its pieces. Each but the last ends in ` \\`, and the next starts with `...`."""
    if len(line) <= limits.LINE_LENGTH:
        yield line
        return
    size = limits.LINE_LENGTH - len(_BREAK + _GOES_ON)
    for start in range(0, len(line), size):
        yield _GOES_ON * bool(start) + line[start : start + size] + _BREAK * (start + size < len(line))


def joined(numbered: Iterable[tuple[int, str]]) -> Iterator[tuple[int, str]]:
    """A script's numbered lines, with those that `continued` broke put together again."""
    first, pieces = 0, list[str]()
    for number, line in chain(numbered, [(0, "")]):
        if pieces and pieces[-1].endswith(_BREAK) and line.startswith(_GOES_ON):
            pieces[-1:] = [pieces[-1].removesuffix(_BREAK), line.removeprefix(_GOES_ON)]
            continue
        if pieces:
            yield first, Continued("".join(pieces)) if len(pieces) > 1 else pieces[0]
        first, pieces = number, [line]


def is_blank(line: str) -> bool:
    """Whether the line is empty or a comment."""
    return line.translate(_INVISIBLE).lstrip()[:1] in ("", "#")


def cleaned(line: str) -> str:
    """The line as it is kept: one line, within the limit, with accents composed."""
    most = _LONGEST_CONTINUED if isinstance(line, Continued) else limits.LINE_LENGTH
    if len(line) > most:
        raise Refusal(f"That line has {len(line):,} characters. The most is {most:,}.")
    line = unicodedata.normalize("NFC", line.translate(_INVISIBLE)).strip()
    if "\n" in line or "\r" in line:
        raise Refusal("That is more than one line. Give them one at a time, or run them as a script.")
    if re.search("[\ud800-\udfff]", line):
        raise Refusal("That line has bytes that are not text. Set the terminal to UTF-8, and type it again.")
    return line


def split(line: str) -> Words:
    """The words of a cleaned line, up to any comment."""
    tokens: list[Token] = []
    at = len(line) if is_blank(line) else 0
    while at < len(line):
        pieces = []
        while at < len(line) and not line[at].isspace():
            if run := _RUN.match(line, at):
                pieces.append((run[0], False))
                at = run.end()
            else:
                end = _closing(line, at)
                pieces.append((line[at + 1 : end], True))
                at = end + 1
        token = Token(tuple(pieces))
        if token.word == "#":
            break
        if token.word == "because":
            return Words(tokens, _reason(line[at:].strip()))
        tokens.append(token)
        at = spaces.end() if (spaces := _SPACES.match(line, at)) else at
    return Words(tokens)


def _closing(line: str, start: int) -> int:
    """Where a quotation ends. Its own kind of mark comes first, so that the other kind can stand inside."""
    end = line.find('"' if line[start] == '"' else "”", start + 1)
    if end < 0:
        found = _ANY_QUOTE.search(line, start + 1)
        if not found:
            raise Refusal(f"The quotation mark in {shortened(line[start:])} is never closed. Add another.")
        end = found.start()
    return end


def _reason(rest: str) -> str:
    """The rest of the line, less any comment, and less its quotes if they go round all of it."""
    at = 0
    for mark in _COMMENT.finditer(rest):
        if len(_ANY_QUOTE.findall(rest, 0, mark.start())) % 2 == 0:
            at = len(rest) - mark.start()
            break
    rest = rest[: len(rest) - at].strip()
    if len(rest) > 1 and rest[0] in _QUOTES and rest[-1] in _QUOTES and _closing(rest, 0) == len(rest) - 1:
        return rest[1:-1]
    return rest
