"""The ledger's text as rows for the page, with a button for each fix."""

import re
from typing import Any

from ledger.base import advice
from ledger.base.advice import Fix
from ledger.base.refusal import MissingDice, Refusal
from ledger.model.operations import RULINGS
from ledger.web import labels

_PREVIEWED = (*RULINGS, "rewind", "restore")
_WORD = re.compile(r"(?<![\w-])([a-z][a-z-]*)=([^\s,;]*[^\s,;.]|)")


def rows(text: str) -> list[dict[str, Any]]:
    found, fixes = [], advice.fixes(text)
    for index, line in enumerate(text.split("\n") if text else ()):
        row = {"text": (told := line.strip()), "depth": min((len(line) - len(line.lstrip())) // 2, 2)}
        if fix := fixes.get(index):
            row |= {"text": told.rpartition(fix.line)[0].rstrip(), "advice": button(fix)}
        found.append(row)
    return found


def for_a_form(refusal: Refusal) -> str:
    """With nothing to type. A word of the language is called what its box is."""
    cause = _WORD.sub(lambda word: labels.of_box(*word.groups()), refusal.cause)
    cause = cause if cause[:1] == refusal.cause[:1] else labels.capital(cause)
    return cause + " Type it in, or press Roll the blanks." * isinstance(refusal, MissingDice)


def refused(refusal: Refusal) -> list[dict[str, Any]]:
    return rows(for_a_form(refusal)) + (rows(advice.advised("", refusal.fix)) if refusal.fix else [])


def button(fix: Fix) -> dict[str, Any]:
    if fix.opens and fix.line.startswith("insert "):
        return {"title": "Settle it", "settles": True}
    if fix.opens:
        return {"title": f"Open step {fix.opens}", "step": fix.opens}
    return {"title": fix.title, "line": fix.line, "previewed": fix.line.partition(" ")[0] in _PREVIEWED}
