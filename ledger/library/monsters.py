"""The built-in monsters. `monsters/YEAR/` has a TOML file for each first letter, so that a line reads only one.

An entry has its `stats`, as an `add` line would give them, and tables of `weapons`, `powers` and `pools` by name.
The words under `library` go on top of the library's power of that name.
"""

import shlex
from collections.abc import Mapping
from typing import Any

from ledger.base.names import key
from ledger.library.powers import FOLDER, read_toml, words_of
from ledger.model.activity import Activity
from ledger.model.creature import Creature, Pool
from ledger.model.edition import Edition
from ledger.model.stats import Value
from ledger.model.values import changed


def find(name: str, edition: Edition) -> Creature | None:
    """The one with that whole name."""
    letter = key(name)[:1]
    path = f"monsters/{edition.year}/{letter}.toml"
    entries = read_toml(path) if letter.isascii() and letter.isalpha() and (FOLDER / path).exists() else {}
    return next((_sheet(own, entry, edition) for own, entry in entries.items() if key(own) == key(name)), None)


def names(edition: Edition) -> list[str]:
    files = sorted((FOLDER / "monsters" / str(edition.year)).glob("*.toml"))
    return [name for path in files for name in read_toml(f"monsters/{edition.year}/{path.name}")]


def _sheet(name: str, entry: Mapping[str, Any], edition: Edition) -> Creature:
    def table(title: str) -> list[tuple[str, dict[str, Value]]]:
        return [(each, words_of(words)) for each, words in entry.get(title, {}).items()]

    weapons = [Activity(each, "attack", {"kind": "natural"} | words) for each, words in table("weapons")]
    powers = [Activity(each, "act", words) for each, words in table("powers")]
    powers += [edition.library[key(each)].with_words(words) for each, words in table("library")]
    sized = [(each, *text.split()) for each, text in entry.get("pools", {}).items()]
    pools = [Pool(each, int(most), int(most), per) for each, most, per in sized]
    sheet = Creature(name).with_stats(dict(map(_stat, shlex.split(entry["stats"]))))
    return changed(sheet, weapons=tuple(weapons), powers=tuple(powers), pools=tuple(pools)).with_own_pools()


def _stat(token: str) -> tuple[str, Value]:
    name, _, text = token.partition("=")
    return name, int(text) if name != "cr" and text.lstrip("+-").isdigit() else text or True
