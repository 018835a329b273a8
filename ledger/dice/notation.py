"""Sums of dice, as people write them for Avrae, Roll20 and Foundry."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS, shortened

_TERM = re.compile(r"\s*([+-]?)\s*(?:([0-9]*)d([0-9]+|%)(?:(kh|kl|k)([0-9]*))?|([0-9]+))\s*")
_LABEL = re.compile(r"\[[^\[\]]*\]")
_OPERATOR = re.compile(r"[a-z]+|\S")
_OPERATORS = {
    "!": "exploding", "e": "exploding", "x": "exploding or multiplying", "r": "rerolling",
    "ro": "rerolling", "rr": "rerolling", "ra": "rerolling", "d": "dropping", "dl": "dropping",
    "dh": "dropping", "p": "dropping", "pl": "dropping", "ph": "dropping", "*": "multiplying",
    "×": "multiplying", "/": "dividing", "(": "grouping", ")": "grouping", "{": "grouping",
    "mi": "a minimum", "min": "a minimum", "ma": "a maximum", "max": "a maximum",
    ">": "counting successes", "<": "counting successes", "cs": "counting successes",
}  # fmt: skip
_WHAT_WORKS = "Write a sum of numbers and dice, such as 7, 2d6+3 or 2d20kh1."


class Term(NamedTuple):
    """`number` dice of one kind, of which the `keep` highest or lowest count."""

    sign: int
    number: int
    sides: int
    keep: int
    lowest: bool = False

    def total(self, faces: Sequence[int]) -> int:
        return self.sign * sum(sorted(faces, reverse=not self.lowest)[: self.keep])

    def __str__(self) -> str:
        kept = f"k{'l' if self.lowest else 'h'}{self.keep}" if self.keep < self.number else ""
        return f"{'-' if self.sign < 0 else '+'}{self.number}d{self.sides}{kept}"


class Dice(NamedTuple):
    terms: tuple[Term, ...] = ()
    flat: int = 0

    @property
    def sides(self) -> list[int]:
        """The sides of each die, in the order rolled."""
        return [term.sides for term in self.terms for _ in range(term.number)]

    def total(self, faces: Sequence[int]) -> int:
        total, start = self.flat, 0
        for term in self.terms:
            total += term.total(faces[start : start + term.number])
            start += term.number
        return total

    def __str__(self) -> str:
        flat = f"{self.flat:+}" if self.flat or not self.terms else ""
        return ("".join(map(str, self.terms)) + flat).removeprefix("+")


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """Read a dice expression, or refuse it with the part that was not understood."""
    if len(text) > limits.LINE_LENGTH:
        raise Refusal(f"That dice expression is over {limits.LINE_LENGTH:,} characters long.")
    plain = " ".join(_LABEL.sub(" ", text).translate(MINUS_SIGNS).lower().split())
    terms: list[Term] = []
    flat = at = 0
    while at < len(plain) or not at:
        found = _TERM.match(plain, at)
        if not found or (at and not found[1]):
            raise _not_dice(text, plain[at:], started=at > 0)
        sign = -1 if found[1] == "-" else 1
        if found[6]:
            flat += sign * limits.bounded(found[6])
        else:
            terms.append(_term(sign, found))
        at = found.end()
    if sum(term.number for term in terms) > limits.DICE:
        raise Refusal(f"{shortened(text)} has too many dice. The most in one expression is {limits.DICE:,}.")
    return Dice(tuple(terms), limits.bounded(str(flat)))


def _term(sign: int, found: re.Match[str]) -> Term:
    written = shortened(found[0].strip())
    number = limits.bounded(found[2] or "1")
    sides = 100 if found[3] == "%" else limits.bounded(found[3])
    keep = limits.bounded(found[5] or "1") if found[4] else number
    if not 1 <= sides <= limits.SIDES:
        raise Refusal(f"{written} cannot be rolled. A die has from 1 to {limits.SIDES:,} sides.")
    if number < 1:
        raise Refusal(f"{written} rolls no dice. Write 0 for nothing.")
    if not 1 <= keep <= number:
        raise Refusal(f"{written} keeps {keep} of {number} dice. Keep from 1 to {number}.")
    return Term(sign, number, sides, keep, found[4] == "kl" and keep < number)


def _not_dice(text: str, rest: str, started: bool) -> Refusal:
    found = _OPERATOR.search(rest.lstrip("+- "))
    operator = found[0] if found else ""
    if operator in _OPERATORS and (started or not operator.isalpha()):
        cause = f'uses "{operator}" ({_OPERATORS[operator]}), which the ledger does not roll'
    elif started and operator and not operator.isdigit():
        cause = f'has "{shortened(operator)}" in it, which is not part of a sum of dice'
    else:
        cause = "is not a number or dice"
    return Refusal(f'"{shortened(text)}" {cause}. {_WHAT_WORKS}')
