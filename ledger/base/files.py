"""The one place where a user's file becomes text."""

import sys
from pathlib import Path

from ledger.base import limits
from ledger.base.refusal import Refusal


def read_text(path: str | Path) -> str:
    """The text of a file, or of standard input for `-`."""
    try:
        if str(path) == "-":
            return decode(sys.stdin.buffer.read(limits.FILE_BYTES + 1), "standard input")
        with open(path, "rb") as file:
            return decode(file.read(limits.FILE_BYTES + 1), str(path))
    except OSError as error:
        raise Refusal(f"Cannot read {path}: {error.strerror}.") from None


def decode(data: bytes, name: str) -> str:
    """Bytes as saved by any editor, as text whose lines end in a plain newline."""
    try:
        return data.decode("utf-8-sig").replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError:
        raise Refusal(f"{name} is not UTF-8 text.") from None
