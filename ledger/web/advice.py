"""The ledger's text as rows for the page, with a button for each fix."""

from typing import Any

from ledger.base import advice
from ledger.base.advice import Fix
from ledger.base.refusal import MissingDice, Refusal
from ledger.model.operations import RULINGS

_PREVIEWED = (*RULINGS, "rewind", "restore")


def rows(text: str) -> list[dict[str, Any]]:
    found, fixes = [], advice.fixes(text)
    for index, line in enumerate(text.split("\n") if text else ()):
        row = {"text": (told := line.strip()), "depth": min((len(line) - len(line.lstrip())) // 2, 2)}
        if fix := fixes.get(index):
            row |= {"text": told.rpartition(fix.line)[0].rstrip(), "advice": button(fix)}
        found.append(row)
    return found


def for_a_form(refusal: Refusal) -> str:
    """With nothing to type."""
    return refusal.cause + " Type it in, or press Roll the blanks." * isinstance(refusal, MissingDice)


def refused(refusal: Refusal) -> list[dict[str, Any]]:
    return rows(for_a_form(refusal)) + (rows(advice.advised("", refusal.fix)) if refusal.fix else [])


def button(fix: Fix) -> dict[str, Any]:
    if fix.opens:
        return {"title": f"Open step {fix.opens}", "step": fix.opens}
    return {"title": fix.title, "line": fix.line, "previewed": fix.line.partition(" ")[0] in _PREVIEWED}
