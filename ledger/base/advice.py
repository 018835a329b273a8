"""Advice that ends in a line to type. A terminal prints the line, and a page makes a button of it."""

from collections.abc import Iterable
from typing import NamedTuple


class Fix(NamedTuple):
    """`lead` introduces the line, as in "To show it", and `title` is for its button.

    A line that has a blank to fill in, or only looks at a step, `opens` that step in a page.
    """

    lead: str
    line: str
    title: str
    opens: int | None = None


class Advised(str):
    """Text in which some rows end with a fix, kept by the row's index. Put such text together with `joined`."""

    fixes: dict[int, Fix]


def advised(text: str, fix: Fix) -> str:
    whole = " ".join(filter(None, [text, fix.lead and f"{fix.lead}:", fix.line]))
    return _with(whole, {whole.count("\n"): fix})


def fixes(text: str) -> dict[int, Fix]:
    return text.fixes if isinstance(text, Advised) else {}


def without_fix(row: str) -> str:
    fix = fixes(row).get(0)
    return row.removesuffix(advised("", fix)).rstrip() if fix else row


def joined(parts: Iterable[str], between: str = "\n") -> str:
    """As `str.join`, but it keeps their fixes."""
    texts, found, row = list(parts), dict[int, Fix](), 0
    for text in texts:
        found |= {row + index: fix for index, fix in fixes(text).items()}
        row += text.count("\n") + between.count("\n")
    return _with(between.join(texts), found)


def rows(text: str) -> list[str]:
    """The reverse of `joined`."""
    found = fixes(text)
    return [_with(row, {0: found[index]}) if index in found else row for index, row in enumerate(text.split("\n"))]


def _with(text: str, found: dict[int, Fix]) -> str:
    if not found:
        return text
    marked = Advised(text)
    marked.fixes = found
    return marked
