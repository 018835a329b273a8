"""JSON as people save it, with keys in lower case."""

import json
import re
from typing import Any

from ledger.base import limits
from ledger.base.files import check_nesting
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS

REPEATED = " \0"
# Homebrewery's Markdown opens with `{{`, and a link with `[name](`.
START = re.compile(r"""(?:\s++|//[^\n]*+|/\*.*?\*/)*+(?:\{(?!\{)|\[\s*+(?:[\[\]{"“\d/-]|null|$))""", re.S)
# What a hand or a word processor adds: comments, a last comma, curly quotes, minus signs and capitals.
_SLIP = re.compile(
    r'("(?:[^"\\\n]++|\\.)*+"?)|[“”„]([^“”\n]*+)[“”]|//[^\n]*+|/\*.*?(?:\*/|\Z)|,(?=\s*+[\]}])'
    r"|([−–]|\b(?i:true|false|null)\b)",
    re.S,
)


def keep_repeated(data: dict[str, Any], name: str, earlier: object, last: object) -> None:
    """Of a key's two values the last counts. The earlier gets a key of its own, since it may be a whole creature."""
    if earlier and earlier is not last and (isinstance(earlier, dict) or earlier != last):
        data[f"{name}{REPEATED}{len(data)}"] = earlier


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keys in lower case, so that letter case never matters."""
    data = {name.strip().lower(): value for name, value in pairs}
    if len(data) < len(pairs):
        for name, value in pairs:
            keep_repeated(data, name.strip().lower(), value, data[name.strip().lower()])
    return data


def _integer(digits: str) -> float:
    # A monstrous number then costs its own record, and not the file.
    return int(digits) if len(digits) < 20 else float(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, strict=False)


def parse(text: str, source: str) -> list[object]:
    """The file's one value, or its several: a Foundry pack has one on each line."""
    # Counting marks is instant, where parsing is not. The few that stand inside strings do no harm.
    limits.check_count(sum(map(text.count, "{}[]")) // 2, limits.ELEMENTS, "objects and lists", source)
    limits.check_count(text.count(","), limits.VALUES, "values", source)
    try:
        try:
            return _values(text, source)
        except json.JSONDecodeError:
            if len(text) > limits.TEXT_BYTES:  # No hand has edited it.
                raise
            return _values(_SLIP.sub(_mended, text), source)
    except json.JSONDecodeError as error:
        ended = error.pos >= len(error.doc.rstrip()) or error.msg.startswith("Unterminated")
        cause = "it ends too soon" if ended else error.msg.removesuffix(" at").lower()
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"{source}, {where}: this is not valid JSON ({cause}). Export it again.") from None


def _values(text: str, source: str) -> list[object]:
    check_nesting(text, source)
    found, at = [], 0
    space = re.compile(r"\s*")
    while (gap := space.match(text, at)) and gap.end() < len(text):
        value, at = _DECODER.raw_decode(text, gap.end())
        found.append(value)
        limits.check_count(len(found), limits.RECORDS, "records", source)
    return found


def _mended(found: re.Match[str]) -> str:
    if found[2] is not None:
        return '"' + re.sub(r'(?<!\\)"', r'\\"', found[2]) + '"'
    if found[3]:
        return found[3].translate(MINUS_SIGNS).lower()
    return found[1] or re.sub(r"[^\n]", " ", found[0])
