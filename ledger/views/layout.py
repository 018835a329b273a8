"""Indenting, aligning and wrapping text."""

import re
from collections.abc import Iterable, Sequence

# A continuation lines up after a step's number, a `was:`, or the last wide gap of a table's row.
_HANG = re.compile(r" *(?:\d+\. |(?:was|now|Book|Our reading): |\S.{0,34}  (?=\S))?")


def indented(lines: Iterable[str], by: int = 2) -> list[str]:
    return [" " * by + line if line else line for line in lines]


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """The rows, aligned. A column that is empty throughout takes no room."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(cell.ljust(width) for cell, width in zip(row, widths, strict=True) if width).rstrip() for row in rows
    ]


def paragraphs(*blocks: Sequence[str]) -> str:
    """The blocks that are not empty, with a blank line between them."""
    return "\n\n".join("\n".join(block) for block in blocks if block)


def titled(title: str, lines: Sequence[str]) -> list[str]:
    return [title, *indented(lines)] if lines else []


def wrapped(text: str, width: int) -> str:
    import textwrap

    lines = []
    for line in text.split("\n"):
        hang = _HANG.match(line)
        indent = " " * min(hang.end() if hang else 0, width // 2)
        long = len(line) > width
        lines += textwrap.wrap(line, width, subsequent_indent=indent, break_on_hyphens=False) if long else [line]
    return "\n".join(lines)
