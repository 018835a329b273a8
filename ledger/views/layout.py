"""Indenting, aligning and wrapping text."""

import re
from collections.abc import Iterable, Sequence

from ledger.base.advice import joined

# A continuation lines up after a step's number, a `was:`, or the last wide gap of a table's row.
_HANG = re.compile(r" *(?:\d+\. |(?:was|now|new|gone|Book|Our reading): |\S.{0,34}  (?=\S))?")


def indented(lines: Iterable[str], by: int = 2) -> list[str]:
    return [joined([" " * by, line], "") if line else line for line in lines]


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """The rows, aligned. A column that is empty throughout takes no room."""
    widths = [max(map(cells, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(cell + " " * (width - cells(cell)) for cell, width in zip(row, widths, strict=True) if width).rstrip()
        for row in rows
    ]


def paragraphs(*blocks: Sequence[str]) -> str:
    """The blocks that are not empty, with a blank line between them."""
    return joined((joined(block) for block in blocks if block), "\n\n")


def titled(title: str, lines: Sequence[str]) -> list[str]:
    return [title, *indented(lines)] if lines else []


def cells(text: str) -> int:
    """How wide it is in a terminal, where an ideograph takes two cells and an accent none."""
    if text.isascii():
        return len(text)
    from rich.cells import cell_len

    return cell_len(text)


def wrapped(text: str, width: int) -> str:
    return "\n".join(piece for line in text.split("\n") for piece in _broken(line, width))


def _broken(line: str, width: int) -> list[str]:
    if cells(line) <= width:
        return [line]
    hang = _HANG.match(line)
    indent = " " * min(cells(hang[0]) if hang else 0, width // 2)
    own, versus, other = line.partition("  vs  ")
    if versus and max(cells(own), cells(other) + len(own) - len(own.lstrip()) + 5) <= width:
        return [own, f"{own[: len(own) - len(own.lstrip())]}  vs {other}"]
    pieces = [""]
    for word in re.findall(r" *[^ ]+", line):
        if pieces[-1] and cells(pieces[-1] + word) > width:
            pieces.append(indent + word.lstrip(" "))
        else:
            pieces[-1] += word
    return pieces
