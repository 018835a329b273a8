"""Checking a house's classes, subclasses and weapons, which the library's own code then reads."""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import partial
from typing import Any

from ledger.base.names import did_you_mean, key
from ledger.base.refusal import Refusal
from ledger.base.text import listed, shortened
from ledger.engine.activities import require_sense
from ledger.engine.ruleset import Ruleset
from ledger.house.tables import under
from ledger.language import values
from ledger.library import classes, weapons
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.edition import Edition
from ledger.model.limits import POWERS
from ledger.model.stats import ABILITIES

Place = tuple[str, ...]

_NAME = re.compile(r"[^\W\d_][\w' -]{0,39}")
_YEARS = ("2014", "2024")
_GROWING = ("features", "stats", "pools", "more-saves")
_OF_A_PART = (*_GROWING, "options", "with", "others")
_KEYS = {
    "classes": ("hit-die", "saves", "caster", "slots", *_OF_A_PART, *_YEARS),
    "subclasses": ("class", "also", "caster", "slots", *_OF_A_PART, *_YEARS),
}
_STATS = ("attacks", "ac", "speed", "unarmed", "evasion")
_SAMPLE = Creature("Sample")


def require_sound(ruleset: Ruleset) -> None:
    """For a new encounter alone, since it tries every level."""
    edition = ruleset.edition
    for heading, keys in _KEYS.items():
        for name, table in edition.homebrew.table(heading).items():
            with under(heading, name):
                if not _NAME.fullmatch(name):
                    raise Refusal("its name is one or two short words, such as witch or blood-hunter.")
            _check_part(ruleset, (heading, name), table, keys)
            with under(heading, name):
                _check_header(edition, heading, table)
    for name in classes.names(edition) if edition.homebrew.tables.keys() & _KEYS.keys() else ():
        _try_every_level(ruleset, name)
    for name, table in edition.homebrew.table("weapons").items():
        with under("weapons", name):
            _require_keys(table, ("words", "mastery", *(f"in-{year}" for year in _YEARS)))
            if "words" not in table or not all(isinstance(each, str) for each in table.values()):
                raise Refusal('a weapon reads { words = "damage=1d8 type=slashing", mastery = "sap" }.')
            for each in _editions(ruleset):
                require_sense(ruleset, Activity(name, "attack", weapons.words_for(name, each) or {}))


def _editions(ruleset: Ruleset) -> Collection[Edition]:
    return ruleset.vocabulary.editions.values() or [ruleset.edition]


def _require_keys(table: object, keys: Collection[str]) -> None:
    for name in _table(table):
        if name not in keys:
            raise Refusal(f"{shortened(name)} is not a key here.{did_you_mean(name, keys)} They are {listed(keys)}.")


def _table(value: object) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise Refusal(f"it must be a table, not {shortened(str(value))}.")
    return value


def _require_among(name: str, value: object, choices: Collection[object]) -> None:
    if not any(value == each for each in choices):
        found = f"{name} is missing." if value is None else f"{name} cannot be {shortened(str(value))}."
        raise Refusal(f"{found} Use {listed(map(str, choices), 'or')}.")


def _texts(name: str, value: object) -> list[str]:
    if not (isinstance(value, list) and all(isinstance(each, str) for each in value)):
        raise Refusal(f'{name} must be a list of texts, such as ["a", "b"].')
    return value


def _require_abilities(value: object) -> None:
    for each in _texts("saves", value):
        _require_among("a save", each, ABILITIES)


def _check_header(edition: Edition, heading: str, table: Mapping[str, Any]) -> None:
    if heading == "classes":
        _require_among("hit-die", table.get("hit-die"), (4, 6, 8, 10, 12))
    else:
        _require_among("class", table.get("class"), classes.names(edition))
    _require_among("caster", table.get("caster", "int"), ABILITIES)
    _require_among("slots", table.get("slots", "full"), classes.SLOTS)
    _require_abilities(table.get("saves", []))
    _texts("also", table.get("also", []))


def _check_part(ruleset: Ruleset, place: Place, table: Any, keys: Collection[str]) -> None:
    with under(*place):
        _require_keys(table, keys)
        _texts("others", table.get("others", []))
    for year in table.keys() & _YEARS:
        _check_part(ruleset, (*place, year), table[year], _OF_A_PART)
    for inner, _, each in _entries(place, table, "with"):
        _check_part(ruleset, inner, each, _GROWING)
    _check_rows((*place, "more-saves"), table.get("more-saves", {}), _require_abilities)
    for inner, _, each in _entries(place, table, "pools"):
        _check_rows(inner, each, _check_pool)
    for inner, name, each in _entries(place, table, "stats"):
        _check_rows(inner, each, partial(_check_stat, ruleset, name))
    for inner, name, each in (*_entries(place, table, "features"), *_entries(place, table, "options")):
        _check_feature(ruleset.edition, inner, name, {str(each): ""} if type(each) is int else each)


def _entries(place: Place, table: Mapping[str, Any], section: str) -> Iterator[tuple[Place, str, Any]]:
    with under(*place, section):
        entries = _table(table.get(section, {}))
        if len(entries) > POWERS or any(not 0 < len(name) <= 80 or {",", ":"} & set(name) for name in entries):
            raise Refusal(f"it has up to {POWERS} names, of 1 to 80 characters, with no comma or colon.")
    return (((*place, section, name), name, each) for name, each in entries.items())


def _check_rows(place: Place, by_level: object, check: Callable[[Any], object]) -> None:
    with under(*place):
        for level, value in _table(by_level).items():
            if level not in map(str, range(1, classes.TOP_LEVEL + 1)):
                raise Refusal(f"{shortened(level)} is not a level. They go from 1 to {classes.TOP_LEVEL}.")
            check(value)


def _filled(value: object) -> str:
    if not isinstance(value, str):
        raise Refusal(f"it must be text in quotes, not {shortened(str(value))}.")
    return classes.filled(value, classes.TOP_LEVEL, _SAMPLE)


def _check_pool(value: object) -> None:
    most, _, per = _filled(value).partition(" ")
    if not re.fullmatch("[0-9]{1,6}", most):
        raise Refusal('a pool has its size and when it fills, as in "{level} short".')
    _require_among("when it fills", per or None, w.PER.choices)


def _check_stat(ruleset: Ruleset, name: str, value: object) -> None:
    _require_among("a class's stat", name, _STATS)
    word = ruleset.vocabulary.gm_lines["add"].word(name)
    assert word
    if (name == "evasion") != isinstance(value, bool):
        raise Refusal("evasion alone is true or false.")
    values.read(word, str(value) if isinstance(value, int) and name != "unarmed" else _filled(value))


def _check_feature(edition: Edition, place: Place, name: str, by_level: Any) -> None:
    home = edition.homebrew
    assert home.read
    read = home.read
    _check_rows(place, by_level, lambda text: read(_filled(text)))
    if not (any(by_level.values()) or key(name) in home.powers or key(name) in edition.library):
        known = [each.name for each in (*home.powers.values(), *edition.library.values())]
        with under(*place):
            raise Refusal(f"no power has that name.{did_you_mean(name, known)} Give it words, here or in [powers].")


def _try_every_level(ruleset: Ruleset, name: str) -> None:
    """Words that make sense alone may not on top of one another."""
    home = ruleset.edition.homebrew
    own: list[str | None] = [each for each, table in home.table("subclasses").items() if table["class"] == name]
    for subclass in [None] * (name in home.table("classes")) + own:
        for edition in _editions(ruleset):
            for level in range(1, classes.TOP_LEVEL + 1):
                with under(*(("subclasses", subclass) if subclass else ("classes", name))):
                    sheet = Creature("Sample", classes=f"{name}:{level}", subclass=subclass)
                    for feature in classes.gains(sheet, edition).features:
                        with under(feature.name):
                            require_sense(ruleset, feature)
