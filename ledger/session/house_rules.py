"""What `rules=` names: a ruleset, or a house-rules file on top of one."""

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from ledger import rulesets
from ledger.base import files, limits
from ledger.base.names import did_you_mean
from ledger.base.refusal import Refusal
from ledger.base.text import MINUS_SIGNS, listed, quoted, shortened
from ledger.house import characters, maneuvers, monsters, tables
from ledger.language import encounter_line, tokens
from ledger.model.house import HouseText
from ledger.model.operations import Setup
from ledger.model.stats import Value
from ledger.session.rulebooks import lexicon_of, ruleset_for

_KEYS = ("name", "base", "options", "maneuvers", "powers", *tables.LIBRARY)
_STRAIGHT = str.maketrans("“”„‘’", '"""\'\'') | MINUS_SIGNS


class HouseRules(NamedTuple):
    """A base ruleset, and a table's changes to it.

    `options` are only those that it sets. A plain ruleset has none, and no `name` or `text`.
    """

    base: str
    options: dict[str, Value]
    name: str | None = None
    text: HouseText | None = None


def find(typed: str, folder: Path | None = Path()) -> HouseRules:
    """A file is looked for in `folder`, and then from the working folder. With None, none is read."""
    if typed.lower() in rulesets.names():
        return HouseRules(typed.lower(), {})
    is_path = "." in typed or "/" in typed or "\\" in typed
    if folder is None and is_path:
        raise Refusal(f"Files cannot be read from here. Use {listed(rulesets.names(), 'or')}, or the terminal.")
    paths = [] if folder is None else [str(folder / os.path.expanduser(typed)), typed]
    path = next(filter(os.path.isfile, paths), typed if is_path else None)
    return load(path) if path else HouseRules(rulesets.get(typed).name, {})


def load(path: str) -> HouseRules:
    return _of_file(files.read_text(path), path)


def read(data: bytes, name: str) -> HouseRules:
    """A file that was sent, and so has a name but no path."""
    return _of_file(files.decode(data, name), name)


def inline(house: HouseRules) -> str:
    """The words that give an `encounter` line these rules, with no file."""
    words = [f"rules={house.base}", *(f"{name}={quoted(str(value))}" for name, value in house.options.items())]
    return " ".join([*words, _house_word(house.text, house.name)])


def first_lines(setup: Setup, name: str) -> Iterator[str]:
    """The `encounter` line of a script. It carries the house's maneuvers and powers, so needs no file."""
    house = [_house_word(setup.house_rules, setup.house)] if setup.house_rules else []
    return tokens.continued(" ".join([encounter_line.written(setup, name), *house]))


def require_sound(setup: Setup) -> None:
    """For an imported encounter: its maneuvers and powers must be such as a file could have given."""
    if text := setup.house_rules:
        as_read = with_word(HouseRules(setup.rules, {}), tables.inline(text, None))
        if as_read.text != text:
            raise Refusal("its house rules are not as a file gives them.")


def _house_word(text: HouseText | None, name: str | None) -> str:
    return f"house={quoted(tables.inline(text, name))}"


def with_word(house: HouseRules, typed: str) -> HouseRules:
    """With what `house=` gives on an `encounter` line in place of its own maneuvers and powers."""
    document = _parsed(f"house = {typed}", "house=")
    if list(document) != ["house"] or not isinstance(document["house"], dict):
        raise Refusal("house= takes a TOML table, as an export writes it. For a file, write rules=FILE.")
    given = _checked(document["house"] | {"base": house.base}, "house=", house.name)
    return given._replace(options=house.options | given.options)


def _of_file(text: str, path: str) -> HouseRules:
    """Slips are looked for here alone, so that the rules which an encounter already has are never refused for one."""
    house = _checked(_parsed(files.unfenced(text), path), path, Path(path).stem)
    if house.text:
        with tables.in_file(path):
            maneuvers.require_no_slips(lexicon_of(house.base), house.text)
    return house


def _parsed(text: str, source: str) -> dict[str, Any]:
    import tomllib

    limits.check_size(len(text), limits.HOUSE_BYTES, source)
    files.check_nesting(text, source, toml=True)
    # A word processor's quotes and dashes are straightened only if they are in the way, so a name keeps its own.
    for attempt in (text, text.translate(str.maketrans("“”„", '"""')), text.translate(_STRAIGHT)):
        try:
            document = tomllib.loads(attempt)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            cause = shortened(str(error), 120)
        except ValueError:  # Python will not read a number of thousands of digits.
            raise Refusal(f"{source}: {tables.TOO_LARGE}") from None
        else:
            with tables.in_file(source):
                tables.require_small_numbers(document)
            return document
    raise Refusal(f'{source} is not valid TOML: {cause}. A line reads key = "value", with any text in quotes.')


def _checked(document: dict[str, Any], source: str, default_name: str | None) -> HouseRules:
    with tables.in_file(source):
        document = tables.lowered(document)
        for key in document:
            if key not in _KEYS:
                hint = did_you_mean(key, _KEYS) or " An option goes under the line [options]."
                raise Refusal(f"{shortened(key)} is not a key here.{hint} The keys are {listed(_KEYS)}.")
        base = _base(document.get("base"))
        text = tables.read(document)
        if text:
            maneuvers.require_free_names(lexicon_of(base), text)
            ruleset = ruleset_for(base, text)  # It refuses a word that makes no sense.
            characters.require_sound(ruleset)
            monsters.require_sound(ruleset)
        options = _options(base, document.get("options", {}))
        return HouseRules(base, options, _name(document.get("name", default_name)), text)


def _base(base: object) -> str:
    if isinstance(base, str) and base.strip().lower() in rulesets.names():
        return base.strip().lower()
    close = did_you_mean(str(base), rulesets.names())
    cause = "base is missing." if base is None else f"base cannot be {shortened(str(base))}.{close}"
    raise Refusal(f'{cause} The choices are {listed(rulesets.names())}, as in base = "holds".')


def _name(name: object) -> str | None:
    if not isinstance(name, str | None):
        raise Refusal('name must be text in quotes, as in name = "Tuesday table".')
    return name and " ".join(name.split())


def _options(base: str, table: object) -> dict[str, Value]:
    if not isinstance(table, dict):
        raise Refusal("options must be the heading [options], with one option a line under it.")
    options = {key: _option(base, key, value) for key, value in tables.lowered(table).items()}
    options.pop("combat", None)  # `combat = "full"` is legal, and sets nothing.
    return options


def _option(base: str, key: str, value: object) -> Value:
    text = ("yes" if value else "no") if isinstance(value, bool) else str(value)
    try:
        return encounter_line.read_option(lexicon_of(base), key, text)
    except Refusal as refusal:
        named = "" if key in refusal.message else f"{shortened(key)}: "
        raise Refusal(f"{named}{refusal.message}") from None
