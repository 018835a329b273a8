"""Reading dice, as people write them for Avrae, Roll20 and Foundry."""

import re
from functools import lru_cache

from ledger.base import limits
from ledger.base.names import did_you_mean
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS, shortened
from ledger.dice.pool import Pool
from ledger.dice.sums import Ability, Dice, Part, joined, scaled, signed, within_limits

__all__ = ["ABILITY_TERMS", "DAMAGE_TYPES", "Dice", "parse"]

DAMAGE_TYPES = (
    "acid", "bludgeoning", "cold", "fire", "force", "lightning", "necrotic", "piercing", "poison", "psychic",
    "radiant", "slashing", "thunder",
)  # fmt: skip
PHYSICAL = ("bludgeoning", "piercing", "slashing")
ABILITY_TERMS = ("str", "dex", "con", "int", "wis", "cha", "pb", "spell", "slot")
_DEEPEST = 20

_VALUE = re.compile(r"(?P<number>[0-9]*)d(?P<sides>[0-9]+|%)|(?P<flat>[0-9]+)|(?P<name>[a-z]+)")
_SUFFIX = re.compile(r"(kh|kl|k)([0-9]*)|(min|mi|ro<=|ro=?|rr<=|rr=?)([0-9]+)|!")
_DISPUTED = re.compile(r"(ro|rr|r)(<=|<|=|)([0-9]{1,7})")
_LABEL = re.compile(r" ?\[([^\[\]]*)\]")
_OPERATOR = re.compile(r"[a-z]+|\S")
_NOT_ROLLED = {
    "e": "exploding, which is ! here", "x": "exploding or multiplying, which are ! and * here",
    "ra": "rerolling and adding", "d": "dropping", "dl": "dropping", "dh": "dropping", "p": "dropping",
    "pl": "dropping", "ph": "dropping", "{": "grouping", "ma": "a maximum", "max": "a maximum",
    ">": "counting successes", "<": "counting successes", "cs": "counting successes",
}  # fmt: skip
_WHAT_WORKS = "Write a sum of numbers and dice, such as 7, 2d6+3 or 2d20kh1."


@lru_cache(maxsize=1024)
def parse(text: str) -> Dice:
    """Read a dice expression, or refuse it with the part that was not understood."""
    if len(text) > limits.LINE_LENGTH:
        raise Refusal(f"That dice expression is over {limits.LINE_LENGTH:,} characters long.")
    dice = within_limits(_Reader(text).whole())
    if len(str(dice)) > limits.LINE_LENGTH:
        raise Refusal(f"Written out, that dice expression is over {limits.LINE_LENGTH:,} characters long.")
    return dice


class _Reader:
    """Each method reads one level of the grammar, and gives its parts, each with its damage type."""

    def __init__(self, text: str) -> None:
        self.written = text
        self.text = " ".join(text.translate(MINUS_SIGNS).replace("×", "*").lower().split())
        self.at = self.dice = self.open = 0
        self.started = False
        self.label: str | None = None

    def whole(self) -> Dice:
        parts = self._sum()
        if self.at < len(self.text):
            raise self._not_dice()
        return joined(parts)

    def _sum(self) -> list[Part]:
        parts: list[Part] = []
        sign = self._take("+-") or "+"
        while sign:
            term, bracketed = self._product()
            kind, self.label = self.label, None
            if kind and not bracketed and not term[0][1].sides:
                start = len(parts)
                while start and parts[start - 1][0] is None:
                    start -= 1
                parts[start:] = [(kind, dice) for _, dice in parts[start:]]
            parts += [(own or kind, signed(dice, -1 if sign == "-" else 1)) for own, dice in term]
            sign = self._take("+-")
        return parts

    def _product(self) -> tuple[list[Part], bool]:
        """Also whether it began with a bracket."""
        bracketed = self._next() == "("
        parts = self._value()
        while operator := self._take("*/"):
            by = self._value()
            if operator == "*" and not any(dice.terms for _, dice in parts):
                parts, by = by, parts
            parts = self._scaled(joined(parts), operator, joined(by))
        return parts, bracketed

    def _scaled(self, dice: Dice, operator: str, by: Dice) -> list[Part]:
        if by.terms or by.typed or by.flat < (operator == "/"):
            verb = "multiply" if operator == "*" else "divide"
            raise self._refusal(f"can {verb} only by a whole number above 0, as in 2d6{operator}2.")
        if operator == "/" and len(dice.parts()) > 1:
            raise self._refusal("divides several damage types at once. Divide each: 2d6/2 [fire]+1d8/2 [cold].")
        if dice.depth >= _DEEPEST:
            raise self._refusal(f"multiplies or divides more than {_DEEPEST} times over.")
        number = limits.bounded(str(by.flat))
        times, over = (number, 1) if operator == "*" else (1, number)
        return [(kind, within_limits(scaled(part, times, over))) for kind, part in dice.parts()]

    def _value(self) -> list[Part]:
        if self._take("("):
            return self._bracket()
        found = _VALUE.match(self.text, self.at)
        if not found or (found["name"] and found["name"] not in ABILITY_TERMS):
            raise self._not_dice()
        self.at, self.started = found.end(), True
        if found["flat"]:
            return [(None, Dice((), limits.bounded(found["flat"])))]
        return [(None, Dice((Ability(1, found["name"]) if found["name"] else self._pool(found),)))]

    def _bracket(self) -> list[Part]:
        self.open += 1
        if self.open > _DEEPEST + 1:
            raise self._refusal(f"has brackets more than {_DEEPEST} deep.")
        label, self.label = self.label, None
        parts = self._sum()
        if not self._take(")"):
            raise self._not_dice()
        self.label, self.open = label, self.open - 1
        return parts

    def _pool(self, found: re.Match[str]) -> Pool:
        suffixes = []
        while suffix := _SUFFIX.match(self.text, self.at):
            suffixes.append((suffix[1] or suffix[3] or "!", suffix[2] or suffix[4] or "1"))
            self.at = suffix.end()
        written = shortened(self.text[found.start() : self.at])
        number = limits.bounded(found["number"] or "1")
        sides = 100 if found["sides"] == "%" else limits.bounded(found["sides"])
        if not 1 <= sides <= limits.SIDES:
            raise Refusal(f"{written} cannot be rolled. A die has from 1 to {limits.SIDES:,} sides.")
        if number < 1:
            raise Refusal(f"{written} rolls no dice. Write 0 for nothing.")
        self.dice += number
        if self.dice > limits.DICE:
            raise Refusal(
                f"{shortened(self.written)} has too many dice. The most in one expression is {limits.DICE:,}."
            )
        if disputed := _DISPUTED.match(self.text, self.at):
            raise _two_readings(written, *disputed.groups())
        if len({word[0] for word, _ in suffixes}) < len(suffixes):
            raise Refusal(f"{written} says one thing twice. Dice take one each of a keep, a minimum, a reroll and !.")
        pool = Pool(1, number, sides, number)
        for word, digits in sorted(suffixes):
            pool = _with_suffix(pool, word, limits.bounded(digits), written)
        return pool

    def _next(self) -> str:
        """The next character that is no space and no part of a label. The first type passed is kept in `label`."""
        while found := _LABEL.match(self.text, self.at):
            self.at = found.end()
            if self.label is None and found[1].strip() in DAMAGE_TYPES:
                self.label = found[1].strip()
        self.at += self.text.startswith(" ", self.at)
        return self.text[self.at : self.at + 1]

    def _take(self, among: str) -> str:
        character = self._next()
        if not character or character not in among:
            return ""
        self.at += 1
        return character

    def _refusal(self, cause: str) -> Refusal:
        return Refusal(f'"{shortened(self.written)}" {cause}')

    def _not_dice(self) -> Refusal:
        found = _OPERATOR.search(self.text[self.at :].lstrip("+- "))
        operator = found[0] if found else ""
        if self.text.count("(") != self.text.count(")") and operator in ("", ")"):
            return self._refusal("has a bracket without its partner.")
        if operator in _NOT_ROLLED and (self.started or not operator.isalpha()):
            cause = f'uses "{operator}" ({_NOT_ROLLED[operator]}), which the ledger does not roll.'
        elif self.started and operator and not operator.isdigit():
            hint = did_you_mean(operator, ABILITY_TERMS) if operator not in ABILITY_TERMS else ""
            hint = f" A damage type is a label, as in 2d6[{operator}]." if operator in DAMAGE_TYPES else hint
            cause = f'has "{shortened(operator)}" in it, which is not part of a sum of dice.{hint}'
        else:
            cause = "is not a number or dice."
        return self._refusal(f"{cause} {_WHAT_WORKS}")


def _with_suffix(pool: Pool, word: str, number: int, written: str) -> Pool:
    if word == "!":
        return pool._replace(explodes=True)
    if word[0] == "k":
        if not 1 <= number <= pool.number - pool.explodes:
            hint = "Keep fewer than it starts with" if pool.explodes else f"Keep from 1 to {pool.number}"
            raise Refusal(f"{written} keeps {number} of {pool.number} dice. {hint}.")
        return pool._replace(keep=number, lowest=word == "kl" and number < pool.number)
    if not 1 <= number <= pool.sides:
        raise Refusal(f"{written} names the face {number}, but a d{pool.sides} shows 1 to {pool.sides}.")
    if word[0] == "m":
        return pool._replace(least=number)
    faces, persists = range(1 if word.endswith("<=") else number, number + 1), word.startswith("rr")
    if persists and len(faces) == pool.sides:
        raise Refusal(f"{written} rerolls every face, so it would never stop. Leave it one, or use ro to reroll once.")
    return pool._replace(rerolled=faces, persists=persists)


def _two_readings(dice: str, word: str, sign: str, digits: str) -> Refusal:
    """Other rollers disagree about `r` and `<`, so neither is guessed at."""
    face = int(digits)
    if word == "r" and sign == "<":
        roll20, others = f"rr<={face}", f"ro<={face - 1}"
        readings = f"rerolls {face} or less until it is more", f"rerolls less than {face}, once"
    elif word == "r":
        roll20, others = f"rr{sign.removeprefix('=')}{face}", f"ro{sign.removeprefix('=')}{face}"
        readings = "rerolls until the face is another", "rerolls once"
    else:
        roll20, others = f"{word}<={face}", f"{word}<={face - 1}"
        readings = f"rerolls {face} or less", f"rerolls less than {face}"
    where = "Foundry" if word == "r" else "Foundry and Avrae"
    return Refusal(
        f"{dice}{word}{sign}{digits} has two readings.",
        hint=f"In Roll20 it {readings[0]}: write {dice}{roll20}. In {where} it {readings[1]}: write {dice}{others}.",
    )
