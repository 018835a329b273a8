"""The built-in monsters. `monsters/YEAR/` has a TOML file for each first letter, and a line parses only one entry.

An entry has its `stats`, as an `add` line would give them, and tables of `weapons`, `powers` and `pools` by name.
The words under `library` go on top of the library's power of that name, and `spells` are the library's as they stand.
With `components`, its spells need only those, unless one says otherwise.
`notes` say in a few words what needs a map or a judgement, and `others` name the traits that need nothing else.
"""

import re
from collections.abc import Iterator, Mapping
from functools import cache
from typing import Any, cast

from ledger.base.names import key
from ledger.library.powers import FOLDER, YEARS, words_of
from ledger.model.activity import Activity
from ledger.model.creature import Creature, Pool
from ledger.model.edition import Edition, Homebrew
from ledger.model.entry import DEPTH, Entry, Passage
from ledger.model.stats import Value, items
from ledger.model.values import changed
from ledger.model.words import Recovery

SOURCE, HOUSE = "the library", "the house rules"
_AS_WRITTEN = Homebrew()
_HEADING = re.compile(r'\n\["?([^"\]\n]+)"?\]\n')
_LETTERS = "abcdefghijklmnopqrstuvwxyz"


def entry(name: str, edition: Edition) -> Entry | None:
    """The one with that whole name: the house's, or else the library's."""
    for own, table in edition.homebrew.table("monsters").items():
        if key(own) == key(name):
            return entry_from(own, table, HOUSE, edition.homebrew)
    for own in _file(edition.year, key(name)[:1]):
        if key(own) == key(name):
            return _built_in(own, edition.year)
    return None


@cache
def _built_in(name: str, year: int) -> Entry:
    import tomllib

    return entry_from(name, tomllib.loads(_file(year, key(name)[:1])[name]), f"{SOURCE} of {year}")


def find(name: str, edition: Edition) -> Creature | None:
    found = entry(name, edition)
    return in_edition(found.sheet, edition) if found else None


def is_built_in(entry: Entry) -> bool:
    return entry.source in (f"{SOURCE} of {year}" for year in YEARS)


def names(edition: Edition) -> list[str]:
    built_in = (name for letter in _LETTERS for name in _file(edition.year, letter))
    return list({key(name): name for name in (*built_in, *edition.homebrew.table("monsters"))}.values())


@cache
def _file(year: int, letter: str) -> dict[str, str]:
    """The text of each entry in it."""
    path = FOLDER / "monsters" / str(year) / f"{letter}.toml"
    pieces = _HEADING.split(path.read_text(encoding="utf-8")) if letter in _LETTERS and path.exists() else []
    return dict(zip(pieces[1::2], pieces[2::2], strict=True))


def entry_from(name: str, table: Mapping[str, Any], source: str, home: Homebrew = _AS_WRITTEN) -> Entry:
    """A power that is the library's has only `from=` and its own words, until it is `in_edition`.

    A house's words are read as a line's are, since a person wrote them.
    """

    def each_of(title: str) -> list[tuple[str, dict[str, Value]]]:
        read = (home.read_weapon if title == "weapons" else home.read) or words_of
        return [(each, read(words)) for each, words in table.get(title, {}).items()]

    weapons = [Activity(each, "attack", {"kind": "natural"} | words) for each, words in each_of("weapons")]
    powers = [Activity(each, "act", words) for each, words in each_of("powers")]
    shared = [*each_of("library"), *((each, {}) for each in table.get("spells", ()))]
    powers += [Activity(each, "act", {"from": each} | words) for each, words in shared]
    if needed := table.get("components"):
        powers = [
            Activity(e.name, e.verb, {"components": needed} | e.words) if "from" in e.words else e for e in powers
        ]
    stats = home.read_stats(table["stats"]) if home.read_stats else dict(map(_stat, table["stats"].split()))
    slots = enumerate(str(stats.pop("slots", 0)).split("/"), 1)
    sized = [(f"slot{level}", most, "long") for level, most in slots if int(most)]
    sized += [(each, *text.split()) for each, text in table.get("pools", {}).items()]
    pools = [Pool(each, int(most), int(most), cast(Recovery, per)) for each, most, per in sized]
    sheet = changed(Creature(name).with_stats(stats), weapons=tuple(weapons), powers=tuple(powers), pools=tuple(pools))
    became = {each.name: "weapon" for each in weapons} | {each.name: "power" for each in powers}
    notes = {**dict.fromkeys(table.get("others", ()), ""), **table.get("notes", {})}
    passages = [Passage(each, "trait", became.get(each, ""), note) for each, note in notes.items()]
    return Entry(sheet.with_own_pools(), source, (), tuple(passages), DEPTH)


def sheet(name: str, table: Mapping[str, Any], edition: Edition) -> Creature:
    return in_edition(entry_from(name, table, SOURCE).sheet, edition)


def in_edition(creature: Creature, edition: Edition) -> Creature:
    """With that edition's words under each power that is `from=` the library."""
    if not any("from" in each.words for each in creature.powers):
        return creature
    powers = (
        whole for each in creature.powers for whole in (_whole(each, edition) if "from" in each.words else [each])
    )
    return changed(creature, powers=tuple(powers)).with_own_pools()


def _whole(power: Activity, edition: Edition) -> Iterator[Activity]:
    """Under another name, it needs the words of its choices under that name too."""
    own, source = {name: value for name, value in power.words.items() if name != "from"}, str(power.words["from"])
    known = edition.homebrew.powers.get(key(source)) or edition.library.get(key(source))
    known = known or Activity(power.name, "cast", {"unapplied": "all but its cost, since the library lacks it"})
    words = known.words | own
    if not known.is_spell:
        words.pop("components", None)
    elif "components" in own:  # Those that it needs, of any that the spell has.
        both = set(str(known.words.get("components"))) & set(str(own["components"]))
        words["components"] = "".join(each for each in "vsm" if each in both)
    if not words.get("save"):  # A stat block gives one DC for a whole list of spells.
        words.pop("dc", None)
    yield Activity(power.name, known.verb, words)
    for choice in items(words.get("choices")) if key(source) != key(power.name) else ():
        if variant := edition.library.get(key(f"{source} ({choice})")):
            yield Activity(f"{power.name} ({choice})", variant.verb, variant.words)


def _stat(token: str) -> tuple[str, Value]:
    name, _, text = token.partition("=")
    return name, int(text) if name != "cr" and text.lstrip("+-").isdigit() else text or True
