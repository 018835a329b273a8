"""Foundry's formulas, such as `1d6 + @mod` and `10 + max(@abilities.dex.mod, 1)`."""

import ast
import math
import re
from collections.abc import Callable

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS
from ledger.dice.notation import Dice, parse

_FUNCTIONS: dict[str, Callable[..., float]] = {
    "max": max, "min": min, "floor": math.floor, "ceil": math.ceil, "abs": abs,
    "round": lambda number: math.floor(number + 0.5),
}  # fmt: skip
_DIE = re.compile(r"(?<![a-z])(\d*d\d+(?:(?:k[hl]?|min|ro<=|rr<=|ro|rr)\d*|!){0,4})")
_MODIFIER = re.compile(r"(?<=\d)(?:(rr?)(<=|<|=|)(\d{1,4})|x(?![\w<>=]))")
# A number of dice that is itself a formula, as in `(ceil(@classes.rogue.levels / 2))d6`.
_COUNT = re.compile(r"(?<![a-z])\(((?:[^()]|\((?:[^()]|\([^()]*+\))*+\))++)\)(?=d\d)")
LONGEST = 400


class Unworkable(Exception):
    """A formula needs something that only a running Foundry has."""


def evaluate(formula: object, look_up: Callable[[str], object]) -> Dice:
    """A formula as a sum of dice, with each `@path` filled in by `look_up`."""
    text = str(formula).translate(MINUS_SIGNS).lower()
    if len(text) > LONGEST:
        raise Unworkable
    text = re.sub(r"\[[^\[\]]*+\]", "", text)
    text = re.sub(r"@([a-z_][\w.]*(?:-[a-z][\w.]*)*)", lambda found: f"({look_up(found[1])})", text)
    if len(text) > 4 * LONGEST:
        raise Unworkable
    text = re.sub(r"\(\((\d++)\)\)", r"(\1)", text)
    text = _COUNT.sub(lambda found: f"({evaluate(found[1], look_up)})", text)
    # `(2)d6`, and the `1(d8)` that `1@scale.monk.die` has become.
    text = re.sub(
        r"\((\d+)\)(?=d\d)|(?<=\d)\((d\d+)\)|(?<=d)\((\d+)\)", lambda found: found[found.lastindex or 0], text
    )
    text = _MODIFIER.sub(_in_our_notation, text)
    # A die stands in the arithmetic as a string, which only addition accepts.
    source = _DIE.sub(r'"\1"', " ".join(text.split())) or "0"
    if len(source) > 4 * LONGEST or re.search(r"[^\w\s+*/(),.-]|\d[a-z_]", _DIE.sub("", text)):
        raise Unworkable
    try:
        dice, flat = _sum(ast.parse(source, mode="eval").body)
        if abs(flat) > limits.NUMBER:
            raise Unworkable
        return parse(f"{''.join(dice)}{math.floor(flat):+}")
    except (SyntaxError, ArithmeticError, TypeError, ValueError, RecursionError, Refusal):
        raise Unworkable from None


def _in_our_notation(found: re.Match[str]) -> str:
    """Foundry's `r` rerolls once, its `<` means less than, and its `x` explodes."""
    if not found[1]:
        return "!"
    face = int(found[3]) - (found[2] == "<")
    return f"{'ro' if found[1] == 'r' else 'rr'}{'<=' if '<' in found[2] else ''}{face}"


def _sum(node: ast.expr) -> tuple[list[str], float]:
    match node:
        case ast.Constant(value=str(die)):
            return [f"+{die}"], 0
        case ast.Constant(value=int(number) | float(number)):
            return [], number
        case ast.UnaryOp(op=ast.UAdd(), operand=operand):
            return _sum(operand)
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            dice, flat = _sum(operand)
            return [("-" if die[0] == "+" else "+") + die[1:] for die in dice], -flat
        case ast.BinOp(left=left, op=ast.Add() | ast.Sub() as sign, right=right):
            first = _sum(left)
            second = _sum(right if isinstance(sign, ast.Add) else ast.UnaryOp(ast.USub(), right))
            return first[0] + second[0], first[1] + second[1]
        case ast.BinOp(left=left, op=ast.Mult(), right=right):
            return [], _number(left) * _number(right)
        case ast.BinOp(left=left, op=ast.Div(), right=right):
            return [], _number(left) / _number(right)
        case ast.Call(func=ast.Name(id=name), args=arguments) if name in _FUNCTIONS:
            return [], _FUNCTIONS[name](*map(_number, arguments))
    raise Unworkable


def _number(node: ast.expr) -> float:
    dice, flat = _sum(node)
    if dice:
        raise Unworkable
    return flat
