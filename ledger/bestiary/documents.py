"""JSON files: parsing them as people save them, and finding the creatures inside."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from ledger.base.files import check_nesting
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS
from ledger.bestiary import database, improved_initiative, open5e
from ledger.bestiary.columns import OTHER_GAMES, Columns, bare
from ledger.bestiary.foundry import actor as foundry
from ledger.bestiary.record import Found, damaged

# Homebrewery's Markdown opens with `{{`, and a link with `[name](`.
OPENING = re.compile(r"""(?:\s++|//[^\n]*+|/\*.*?\*/)*+(?:\{(?!\{)|\[\s*+(?:[\[\]{"“\d/-]|null|$))""", re.S)
# What a hand or a word processor adds: comments, a last comma, curly quotes, minus signs and capitals.
_SLIP = re.compile(
    r'("(?:[^"\\\n]++|\\.)*+"?)|[“”„]([^“”\n]*+)[“”]|//[^\n]*+|/\*.*?(?:\*/|\Z)|,(?=\s*+[\]}])'
    r"|([−–]|\b(?i:true|false|null)\b)",
    re.S,
)
_READERS = (
    (foundry.FORMAT, foundry.knows, foundry.read),
    (database.FORMAT, database.knows, database.read),
    (open5e.FORMAT, open5e.knows, open5e.read),
    (improved_initiative.FORMAT, improved_initiative.knows, improved_initiative.read),
)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Keys in lower case, so that letter case never matters."""
    data = {name.strip().lower(): value for name, value in pairs}
    if len(data) < len(pairs):  # Two records kept under one name must both survive.
        for at, (name, value) in enumerate(pairs):
            if isinstance(value, dict) and data[name.strip().lower()] is not value:
                data[f"{name.lower()} {at}"] = value
    return data


def _integer(digits: str) -> float:
    # A monstrous number then costs its own record, and not the file.
    return int(digits) if len(digits) < 20 else float(digits)


_DECODER = json.JSONDecoder(object_pairs_hook=_object, parse_int=_integer, strict=False)


def parse(text: str, source: str) -> list[object]:
    """The file's one value, or its several: a Foundry pack has one on each line."""
    try:
        return _values(text, source)
    except json.JSONDecodeError:
        pass
    try:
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
    return found


def _mended(found: re.Match[str]) -> str:
    if found[2] is not None:
        return '"' + re.sub(r'(?<!\\)"', r'\\"', found[2]) + '"'
    if found[3]:
        return found[3].translate(MINUS_SIGNS).lower()
    return found[1] or re.sub(r"[^\n]", " ", found[0])


def find(documents: list[object], source: str) -> Iterator[Found]:
    found = _search(documents[0] if len(documents) == 1 else documents, source)
    for number, record in enumerate(found, 1):
        yield record._replace(where=f"record {number}" if len(found) > 1 else "")


def _search(data: object, source: str) -> list[Found]:
    """The creatures in a value, whatever page, set or export wraps them."""
    if isinstance(data, list):
        each = [_search(item, source) for item in data]
        if not any(each):
            return []
        return [f for item, found in zip(data, each, strict=True) for f in found or _stranger(item)]
    if not isinstance(data, dict):
        return []
    if found := _creature(data):
        return [found]
    if exported := [name for name in data if improved_initiative.EXPORT_KEY.match(name)]:
        return [f for name in exported for f in _exported(data[name], name, source)]
    return [f for value in data.values() for f in _search(value, source)]


def _creature(data: dict[str, Any]) -> Found | None:
    for name, knows, read in _READERS:
        if knows(data):
            return Found("", data.get("name"), name, partial(read, data))
    # The rows of a sheet, saved as JSON.
    if not 7 <= len(data) <= 200 or any(isinstance(value, dict | list) for value in data.values()):
        return None
    columns, row = Columns(list(data)), list(data.values())
    if "name" not in columns.places or columns.stats < 6:
        return None
    if any(bare(name) in OTHER_GAMES for name in data):
        return damaged("", columns.name(row), "it is from another game system; the ledger reads D&D 5e")
    return Found("", columns.name(row), "JSON sheet", partial(columns.record, row))


def _stranger(item: object) -> list[Found]:
    """What stands among stat blocks and is not one."""
    if isinstance(item, dict) and foundry.is_folder(item):
        return []
    name = item.get("name") if isinstance(item, dict) else ""
    return [damaged("", name, "it has no ability scores, AC or hit points in a form that the ledger knows")]


def _exported(value: object, name: str, source: str) -> list[Found]:
    if isinstance(value, str):  # Older exports hold each creature as a string of JSON.
        try:
            value = parse(value, name)
        except Refusal:
            return [damaged("", name, "it is not valid JSON")]
    return _search(value, source) or _stranger(value)
