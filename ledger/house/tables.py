"""The tables of a house-rules file, checked for their shape and written back."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from ledger.base import limits, names
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS, listed, printable, shortened
from ledger.model.house import HouseText
from ledger.model.stats import Value

LIBRARY = ("classes", "subclasses", "weapons", "monsters")  # The headings whose entries are in the library's form.
RESULT = re.compile(r"(win|lose)(?:_by_([0-9]+))?")
TOO_LARGE = f"a number is too large. Numbers stay within {limits.NUMBER:,} either way."
_TEXTS = ("about", "told", "cost")
_KEYS = ("about", "told", "needs", "upto", "cost", "win", "lose", "win_by_N", "lose_by_N")
_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")
_EXAMPLE = HouseText(
    {
        "headbutt": {
            "about": "Butt a foe that holds you.",
            "needs": "held",
            "win": "damage=1d4+str",
            "lose": "self damage=1",
        }
    },
    {"Roar": "act save=wis dc=12 gives=frightened until=end"},
)


@contextmanager
def under(*keys: str) -> Iterator[None]:
    """Put the place in the file before any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{'.'.join(_key(shortened(key)) for key in keys)}: {refusal.message}") from None


@contextmanager
def in_file(name: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{name}: {refusal.message}") from None


def require_small_numbers(value: object, *keys: str) -> None:
    """TOML's hexadecimal can give a number that is too long for Python to print, even in a refusal."""
    if isinstance(value, dict):
        for key, item in value.items():
            require_small_numbers(item, *keys, key)
    elif isinstance(value, list):
        for item in value:
            require_small_numbers(item, *keys)
    elif isinstance(value, int) and abs(value) > limits.NUMBER:
        with under(*keys):
            raise Refusal(TOO_LARGE)


def lowered(table: dict[str, Any]) -> dict[str, Any]:
    _require_distinct(table)
    return {key.strip().lower(): value for key, value in table.items()}


def read(document: dict[str, Any]) -> HouseText | None:
    """What the words mean is checked later, against the base."""
    maneuvers, powers = document.get("maneuvers", {}), document.get("powers", {})
    if not isinstance(maneuvers, dict):
        raise Refusal("maneuvers must be headings such as [maneuvers.suplex], each with its keys under it.")
    if not isinstance(powers, dict):
        raise Refusal('powers must be the heading [powers], with lines under it such as "Bear hug" = "act grab".')
    limits.check_count(len(maneuvers) + len(powers), limits.HOUSE_ENTRIES, "maneuvers and powers", "it")
    with under("maneuvers"):
        maneuvers = lowered(maneuvers)
    with under("powers"):
        _require_distinct(powers)
    text = HouseText(
        {name: _maneuver(name, keys) for name, keys in maneuvers.items()},
        {_line(name): _power(name, words) for name, words in powers.items()},
        {heading: _as_the_librarys(heading, document[heading]) for heading in LIBRARY if document.get(heading)},
    )
    return text if text.maneuvers or text.powers or text.tables else None


def _as_the_librarys(heading: str, entries: object) -> dict[str, str]:
    if not (isinstance(entries, dict) and all(isinstance(each, dict) for each in entries.values())):
        raise Refusal(f"{heading} must be headings such as [{heading}.NAME], each with its keys under it.")
    limits.check_count(len(entries), limits.HOUSE_ENTRIES, heading, "it")
    with under(heading):
        _require_distinct(entries)
        return {_line(name): _on_one_line(entry) for name, entry in entries.items()}


def _on_one_line(value: object) -> str:
    if isinstance(value, dict):
        return f"{{{', '.join(f'{_key(name)} = {_on_one_line(each)}' for name, each in value.items())}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_on_one_line, value))}]"
    return json.dumps(value) if isinstance(value, int) else string(_text(value))


def parsed(text: HouseText) -> dict[str, dict[str, Any]]:
    """The entries that are in the library's form. A class goes by its name in lower case, as on a line."""
    if not text.tables:
        return {}
    import tomllib

    found: dict[str, dict[str, Any]] = {}
    for heading, entries in text.tables.items():
        for name, entry in entries.items():
            try:
                table = tomllib.loads(f"entry = {entry}")["entry"]
            except (ValueError, RecursionError):
                raise Refusal(f"{heading}.{shortened(name)} is not valid TOML.") from None
            found.setdefault(heading, {})[name.lower() if heading.endswith("classes") else name] = table
    return found


def sections(text: HouseText | None) -> Iterator[str]:
    """As lines of a file. With none, an example in comments."""
    for heading, lines in _entries(text or _EXAMPLE):
        yield ""
        yield from (line if text else f"# {line}" for line in (f"[{heading}]", *lines))


def inline(text: HouseText | None, name: str | None) -> str:
    """As one TOML table on one line."""
    parts = [f"name = {string(name)}"] if name else []
    parts += [f"{heading} = {{{', '.join(lines)}}}" for heading, lines in _entries(text or HouseText())]
    return f"{{{', '.join(parts)}}}"


def string(text: str) -> str:
    """As TOML, with every character that a line would not keep spelled out."""

    def kept(character: str) -> bool:
        return character.isprintable() and printable(character) == character and character not in "“”„‟＂"

    if "'" not in text and all(map(kept, text)):
        return f"'{text}'"
    spelled = (json.dumps(each, ensure_ascii=False)[1:-1] if kept(each) else f"\\U{ord(each):08X}" for each in text)
    return f'"{"".join(spelled)}"'


def _entries(text: HouseText) -> Iterator[tuple[str, list[str]]]:
    """Each heading, with the `key = value` lines under it."""
    for name, keys in text.maneuvers.items():
        yield f"maneuvers.{_key(name)}", [f"{key} = {_value(key, value)}" for key, value in keys.items()]
    if text.powers:
        yield "powers", [f"{_key(name)} = {string(words)}" for name, words in text.powers.items()]
    for heading, entries in text.tables.items():
        yield heading, [f"{_key(name)} = {entry}" for name, entry in entries.items()]


def _key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else string(key)


def _value(key: str, value: Value) -> str:
    if not isinstance(value, str):
        return str(value)
    items = [string(item) for item in value.splitlines()]
    return f"[{', '.join(items)}]" if key == "needs" or len(items) > 1 else string(value)


def _maneuver(name: str, table: object) -> dict[str, Value]:
    """A list is kept as one text, with an item a line."""
    with under("maneuvers", name):
        if not isinstance(table, dict):
            raise Refusal("a maneuver is a heading such as [maneuvers.suplex], with its keys under it.")
        table = lowered(table)
    found: dict[str, Value] = {}
    for typed, value in table.items():
        key = re.sub(r"[- ]", "_", typed)
        with under("maneuvers", name, typed):
            if key in found:
                raise Refusal("it is given twice. Keep one.")
            found[key] = _checked(key, value)
    return found


def _checked(key: str, value: object) -> Value:
    if key == "upto":
        number = str(value).strip().translate(MINUS_SIGNS)
        if not re.fullmatch(r"[+-]?[0-9]+", number):
            raise Refusal(f"{shortened(str(value))} is not a whole number. Give how many sizes larger, as in upto = 1.")
        return limits.bounded(number)
    if key in _TEXTS:
        return _text(value)
    if key == "needs" or RESULT.fullmatch(key):
        items = [line for item in (value if isinstance(value, list) else [value]) for line in _lines(item)]
        return "\n".join(filter(None, re.split(r"[\s,]+", " ".join(items).lower())) if key == "needs" else items)
    margin = "".join(re.findall(r"[0-9]", key)) or "5"
    close = names.did_you_mean(key, [each.replace("N", margin) for each in _KEYS])
    raise Refusal(f"that is not a key of a maneuver.{close} The keys are {listed(_KEYS)}.")


def _power(name: str, words: object) -> str:
    """A long one may be a list, which reads as if on one line."""
    with under("powers", name):
        return " ".join(map(_text, words if isinstance(words, list) else [words]))


def _text(value: object) -> str:
    return " ".join(_lines(value))


def _lines(value: object) -> list[str]:
    if not isinstance(value, str):
        raise Refusal(f"it must be text in quotes, not {shortened(str(value))}.")
    return [_line(line) for line in value.splitlines() if line.strip()]


def _line(text: str) -> str:
    return " ".join(text.split())


def _require_distinct(table: dict[str, Any]) -> None:
    seen = set()
    for key in table:
        if names.key(key) in seen:
            raise Refusal(f"{shortened(key)} is given twice. Keep one.")
        seen.add(names.key(key))
