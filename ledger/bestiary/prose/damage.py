"""Amounts of damage, such as `7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage`."""

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.base.text import shortened
from ledger.dice import spread
from ledger.dice.notation import DAMAGE_TYPES, parse
from ledger.model.stats import Value

_SUM = r"\d{0,4} ?d ?\d{1,4}(?: ?[+-] ?\d{1,4}(?: ?d ?\d{1,4})?){0,6}"
AMOUNT = re.compile(
    rf"(?i)(?:(?P<mean>\d{{1,4}}) ?\((?P<dice>[^()]{{1,60}})\)|\(?(?P<bare>{_SUM}|\d{{1,4}})\b\)?)"
    r"(?P<what>(?: ?(?!plus\b|and\b)[a-z]{1,20}+,?){0,6}? ?damage\b|(?: (?!plus\b)[a-z]{1,20}+)?)"
)
_JOINER = re.compile(r"(?i),? ?(?:plus|and|\+) (?:an (?:extra|additional) )?")
# Other dice for two hands or a wounded swarm, in the middle of a hit that goes on.
_ALTERNATIVE = re.compile(r"(?i)[, (-]{1,3}(or \d[^.]{1,120}?)[,)-] ?(?=plus |and (?:the target|it|if) )")
_CONDITION = re.compile(r"(?i),? (?:if|when|while|against|to|on a(?! failed save)|at the|for e)")
_PRINTED = re.compile(r"(?i)[\dd +-]{1,200}")
_TYPE = re.compile("|".join(DAMAGE_TYPES))


class Part(NamedTuple):
    dice: str
    type: str | None = None


class Amounts(NamedTuple):
    """`passed` is the text between the amounts that was not read."""

    parts: list[Part]
    end: int
    passed: list[str]


def starting_with(first: re.Match[str], name: str, assumed: list[str]) -> Amounts:
    """One amount, and each that is added to it with no condition."""
    text, found = first.string, first
    parts, passed = [], []
    while True:
        parts.append(Part(_dice(found, name, assumed), _type(found["what"], name, assumed)))
        end = found.end() if "damage" in found["what"].lower() or parts[-1].type else found.start("what")
        if other := _ALTERNATIVE.match(text, end):
            passed.append(other[1].strip())
            end = other.end()
        joiner = _JOINER.match(text, end)
        more = AMOUNT.match(text, joiner.end()) if joiner else None
        if (
            not more
            or not ("damage" in more["what"].lower() or _TYPE.fullmatch(more["what"].strip()))
            or "ongoing" in more["what"]
            or _CONDITION.match(text, more.end())
        ):
            return Amounts(parts, end, passed)
        found = more


def _type(what: str, name: str, assumed: list[str]) -> str | None:
    named: list[str] = _TYPE.findall(what.lower())
    if len(named) > 1:
        assumed.append(f"{name} deals {named[0]} damage, the first of its choices")
    return named[0] if named else None


def _dice(found: re.Match[str], name: str, assumed: list[str]) -> str:
    if found["bare"]:
        return found["bare"].lower().replace(" ", "")
    written = found["dice"].lower().replace("plus", "+").replace(" ", "")
    try:
        if abs(mean(written) - int(found["mean"])) > 1:
            assumed.append(f"{name} deals {written}, though its average is printed as {found['mean']}")
    except Refusal:
        assumed.append(f"{name} deals its average of {found['mean']} (its dice could not be read)")
        return found["mean"]
    return written


def mean(text: str) -> int:
    """The average of some dice, rounded down as the books print it."""
    if not _PRINTED.fullmatch(text):
        raise Refusal(f"{shortened(text)} is not a plain sum of dice.")
    return math.floor(spread.mean(parse(text)))


def checked(parts: Sequence[Part], name: str, assumed: list[str]) -> list[Part]:
    """The parts, or none if they cannot be rolled."""
    try:
        return parts_of(labelled(parts)) if parts else []
    except Refusal:
        assumed.append(f"{name} deals no damage (its damage could not be read)")
        return []


def parts_of(dice: str) -> list[Part]:
    return [Part(str(part), kind) for kind, part in parse(dice).parts()]


def labelled(parts: Sequence[Part]) -> str:
    """`1d8+3 [piercing]+1d6 [fire]`."""
    return str(parse("+".join(f"({dice})[{kind or ''}]" for dice, kind in parts)))


def words(parts: Sequence[Part]) -> dict[str, Value]:
    """`damage=`, with `type=` if one type serves for all of it."""
    if len({part.type for part in parts}) != 1:
        return {"damage": labelled(parts)} if parts else {}
    return {"damage": total(parts), "type": parts[0].type} if parts[0].type else {"damage": total(parts)}


def total(parts: Sequence[Part]) -> str:
    return labelled([Part(part.dice) for part in parts])
