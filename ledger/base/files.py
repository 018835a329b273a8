"""The one place where a user's file becomes text."""

import io
import os
import re
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any, BinaryIO

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.base.text import cause_of, composed

# Among more code pages than this one, a file with one accented name is too often taken for the wrong one.
_ENCODINGS = [
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be", "cp1252",
]  # fmt: skip
_NOT_TEXT = {
    b"%PDF-": "a PDF. Copy the text out of it into a text file",
    b"PK\x03\x04": "a workbook, a document or a zip archive. Save a sheet as CSV, or a document as text",
    b"\xd0\xcf\x11\xe0": "an old Excel or Word file. Save a sheet as .xlsx or CSV, or a document as text",
    b"{\\rtf": "rich text (RTF). Save it as plain text",
    b"SQLite format 3\x00": "a database, such as a ledger. A ledger is opened with -f",
    b"\x1f\x8b": "compressed. Unpack it first",
    b"\x89PNG": "a picture. The ledger reads only text",
    b"\xff\xd8\xff": "a picture. The ledger reads only text",
}
_SPACES = ("\xa0", *map(chr, range(0x2000, 0x200B)), "\u202f", "\u205f", "\u3000")
_PLAINER = {"\xad\n": "-\n"} | dict.fromkeys(_SPACES, " ") | dict.fromkeys("\xad\u200b\u2060\ufeff", "")

# Each pattern skips strings and comments, and stops at the next bracket.
_STRING = r'"(?:[^"\\\n]++|\\.?)*+"?'
_JSON_BRACKET = rf'(?s)(?:[^\[\]{{}}"]++|{_STRING})*+(.|\Z)'
_TOML_BRACKET = (
    r"(?s)(?:[^\[\]{}\"'#]++|#[^\n]*+|'''.*?(?:'{3,5}|\Z)|'[^'\n]*+'?"
    rf'|"""(?:[^"\\]++|\\.?|"(?!""))*+"{{0,5}}|{_STRING})*+(.|\Z)'
)
_TOML_KEY = rf"""(?:[\w-]++|{_STRING}|'[^'\n]*+')[ \t]*+"""
_TOML_DEEP_KEY = rf"(?m)(?:^\[{{0,2}}|[{{,])[ \t\[]{{0,80}}+(?:{_TOML_KEY}\.[ \t]*+){{{limits.NESTING}}}"


def name_of(path: str | Path) -> str:
    return "standard input" if str(path) == "-" else str(path)


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for `-`."""
    try:
        return decode(read_bytes(path), name_of(path))
    except MemoryError:
        raise out_of_memory(name_of(path)) from None


def read_bytes(path: str | Path) -> bytes:
    name = name_of(path)
    try:
        if str(path) != "-":
            with open(path, "rb") as file:
                limits.check_size(os.fstat(file.fileno()).st_size, limits.FILE_BYTES, name)
                return _read(file, name)
        if sys.stdin is None:
            raise Refusal("Cannot read standard input: it is closed.")
        return _read(sys.stdin.buffer, name)
    except OSError as error:
        cause = "it is a folder" if os.path.isdir(path) else cause_of(error)
        raise Refusal(f"Cannot read {name}: {cause}.") from None
    except ValueError:
        raise Refusal(f"Cannot read {name}: no file can have that name.") from None
    except MemoryError:
        raise out_of_memory(name) from None


def arriving_lines(stream: Any, name: str) -> Iterator[str]:
    """The lines of a pipe, each as soon as it has arrived. Those that arrive first settle the encoding.

    A later line that does not fit it keeps its bytes as surrogates, so that it alone is refused.
    """
    stream = stream if hasattr(stream, "peek") else io.BufferedReader(stream)
    try:
        start = stream.peek()
    except OSError as error:
        raise Refusal(f"Cannot read {name}: {cause_of(error)}.") from None
    if not start[-1:].isascii():  # It may end inside a letter.
        start = start[: start.rfind(b"\n") + 1] or start
    text = io.TextIOWrapper(stream, _encoding(start, name).replace("ascii", "utf-8"), "surrogateescape")
    try:
        while line := text.readline(limits.FILE_BYTES + 1):
            limits.check_size(len(line), limits.FILE_BYTES, name)
            yield _plain(line).removesuffix("\n")
    except UnicodeError:
        raise _not_text(name) from None
    finally:
        text.detach()  # The stream is not ours to close.


def out_of_memory(name: str) -> Refusal:
    return Refusal(f"There is not enough memory to read {name}. Split it into smaller files.")


def _read(file: BinaryIO, name: str) -> bytes:
    """In pieces, since a pipe has no size and one large read reserves all its memory at once."""
    pieces, size = [], 0
    while piece := file.read(1 << 20):
        size += len(piece)
        limits.check_size(size, limits.FILE_BYTES, name)
        pieces.append(piece)
    return b"".join(pieces)


def decode(data: bytes, name: str) -> str:
    """Bytes as saved by any editor, as composed text with plain spaces and newlines. Every line keeps its number."""
    limits.check_size(len(data), limits.FILE_BYTES, name)
    try:
        return _plain(data.decode(_encoding(data, name)))
    except UnicodeError:
        raise _not_text(name) from None


def _encoding(data: bytes, name: str) -> str:
    import chardet

    for start, what in _NOT_TEXT.items():
        if data.startswith(start):
            raise Refusal(f"{name} is {what}.")
    found = chardet.detect(data, max_bytes=limits.FILE_BYTES, include_encodings=_ENCODINGS, no_match_encoding="utf-8")
    if found["encoding"] is None:
        raise _not_text(name)
    return found["encoding"]


def _not_text(name: str) -> Refusal:
    return Refusal(f"{name} is a binary file, or damaged text. Save it again as UTF-8 text.")


def _plain(text: str) -> str:
    # Ctrl-Z ends what is typed into a Windows console, or joined by its `copy`.
    text = text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")
    if text.isascii():
        return text
    for old, new in _PLAINER.items():  # On a large file, many times quicker than a pattern or a translation table.
        text = text.replace(old, new)
    return composed(text)


def unfenced(text: str) -> str:
    """Without the code fence that comes along from a chat, and with its lines still in place."""
    return re.sub(r"(?m)^ {0,3}```.*", "", text) if text.lstrip().startswith("```") else text


def check_nesting(text: str, name: str, *, toml: bool = False) -> None:
    """Refuse JSON or TOML that is nested past the limit, before a parser recurses into it."""
    too_deep = Refusal(f"{name} is nested too deeply: the limit is {limits.NESTING} levels.")
    depth = 0
    for found in re.finditer(_TOML_BRACKET if toml else _JSON_BRACKET, text):
        depth = depth + 1 if found[1] in ("[", "{") else max(depth - 1, 0)
        if depth > limits.NESTING:
            raise too_deep
    if toml and re.search(_TOML_DEEP_KEY, text):
        raise too_deep
