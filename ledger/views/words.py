"""Stats and other words, shown as a line would give them, or as the reader's front puts them."""

from collections.abc import Callable, Mapping

from ledger.base.english import an, plural
from ledger.base.text import quoted
from ledger.model.stats import BONUSES, Value
from ledger.model.words import in_order
from ledger.views.dialect import PHRASING, for_typists

Namer = Callable[[str], str]
_UNITS = {"pact": "pact slot", "hit-dice": "hit die", "legendary": "legendary action"}


def stat(name: str, value: Value, names: Namer = str) -> str:
    word, given = (str(value), "") if name == "cost" else (name, value_of(name, value, names))
    if phrase := PHRASING.get():
        return phrase(word, given)
    return f"{word}={quoted(given) if name == 'unapplied' else given}" if given else word


def stats(given: Mapping[str, Value], names: Namer = str) -> str:
    return for_typists(" ", ", ").join(stat(name, value, names) for name, value in in_order(given))


def pool_name(pool: str) -> str:
    """`slot3` as `level 3 slots`."""
    return "hit dice" if pool == "hit-dice" else plural(unit) if (unit := _unit(pool)) else pool


def from_pool(amount: int, pool: str) -> str:
    """`a level 3 slot`, `2 hit dice`, or `5 of Lay on Hands`."""
    unit = _unit(pool)
    return f"{amount} of {pool}" if not unit else an(unit) if amount == 1 else f"{amount} {pool_name(pool)}"


def _unit(pool: str) -> str | None:
    level = pool.removeprefix("slot")
    return f"level {level} slot" if level.isdigit() and level != pool else _UNITS.get(pool)


def value_of(name: str, value: Value, names: Namer) -> str:
    if isinstance(value, bool):
        return "" if value else "no"
    if name in ("mount", "by") and value:
        return names(str(value))
    signed = isinstance(value, int) and (name in BONUSES or name in ("hit", "pb", "spell-hit", "armor", "grows"))
    return f"{value:+}" if signed else "none" if value is None else str(value)
