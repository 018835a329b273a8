"""The built-in powers. The TOML files under `data/` have each under its verb and its name, as in `[cast.Fireball]`.

An entry has `about`, one plain line, and `words`, which are those of a `power` line, written in full. It may have other
names in `also`, the `classes` that list it, and `choices`: a table of the words that go on top for each.
A key that ends in `-2014` or `-2024` is that edition's own, so an entry with only `words-2024` is not in the 2014 SRD.

To parse every file would slow each line down. So the files are only searched for headings, and an entry is parsed when
it is asked for.
"""

import os
import re
from collections.abc import Iterator, Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from ledger.base.names import key
from ledger.dice.notation import parse
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.stats import Value
from ledger.model.words import Word

FOLDER = Path(__file__).parent
YEARS = (2014, 2024)
_HEADING = re.compile(r'\n\[(cast|act|item)\."?([^"\]\n]+)"?\]\n(?:also = \["(.*)"\]\n)?')


class Listing(NamedTuple):
    """One entry, as an edition has it. `years` are the editions whose SRD it is in."""

    name: str
    verb: str
    about: str
    written: str
    years: tuple[int, ...]
    classes: tuple[str, ...]
    choices: Mapping[str, str]

    @property
    def words(self) -> str:
        """For showing, so without those that say only how it is cast."""
        return re.sub(r" ?\b(?:targeted|level=\d|(?:school|components)=\w+)(?= |$)", "", self.written).strip()


class Library(Mapping[str, Activity]):
    """One edition's powers, under the key of each of their names.

    What only the other edition has is found too, but not listed. So is `NAME (CHOICE)`, for the words of a choice.
    """

    def __init__(self, year: int) -> None:
        self.year = year

    def __getitem__(self, name: str) -> Activity:
        if found := _index().get(name):
            return _activity(found[1], self.year)
        whole, _, choice = name.removesuffix(")").rpartition("(")
        entry = _listing(_index()[whole][1], self.year)
        return _activity(entry.name, self.year, {key(each): each for each in entry.choices}[choice])

    def __iter__(self) -> Iterator[str]:
        return (key(each.name) for each in listings(self.year))

    def __len__(self) -> int:
        return len(listings(self.year))


def find(name: str, year: int = YEARS[0]) -> Listing | None:
    """The entry with that whole name: as that edition has it, or else as the other does."""
    found = _index().get(key(name))
    return _listing(found[1], year) if found else None


def names(also: bool = False) -> list[str]:
    """Those of both editions, for which no entry is parsed. With `also`, their other names too."""
    return sorted(called for called, name, _ in _index().values() if also or called == name)


@cache
def listings(year: int | None = None) -> tuple[Listing, ...]:
    """That edition's entries, or else all, by name. This parses them all, so no step should wait for it."""
    found = (_listing(name, year or YEARS[0]) for name in names())
    return tuple(each for each in found if year is None or year in each.years)


@cache
def read_toml(name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))


@cache
def _index() -> dict[str, tuple[str, str, str]]:
    """By the key of each name: that name, its entry's own name, and the file. The names are ASCII."""
    found = {}
    for folder, _, files in os.walk(FOLDER / "data"):
        for file in (f"{folder}/{each}" for each in files if each.endswith(".toml")):
            for _, name, also in _HEADING.findall(_text(file)):
                for called in (name, *also.split('", "')) if also else (name,):
                    found[called.lower().replace(" ", "")] = called, name, file
    return found


@cache
def _cut(file: str) -> dict[str, tuple[str, str]]:
    """Each of its entries' verb and text."""
    pieces = _HEADING.split(_text(file))
    return {pieces[at + 1]: (pieces[at], pieces[at + 3]) for at in range(1, len(pieces), 4)}


def _text(file: str) -> str:
    with open(file, encoding="utf-8") as opened:
        return "\n" + opened.read()


@cache
def _listing(name: str, year: int) -> Listing:
    import tomllib

    file = _index()[key(name)][2]
    verb, text = _cut(file)[name]
    entry = tomllib.loads(text)
    years = tuple(each for each in YEARS if "words" in entry or f"words-{each}" in entry)

    def field(title: str, default: Any = "") -> Any:
        return entry.get(f"{title}-{year if year in years else years[0]}", entry.get(title, default))

    classes = tuple(field("classes").split())
    choices = entry.get("choices", {}) | field("choices", {})
    return Listing(name, verb, field("about"), field("words"), years, classes, choices)


@cache
def _activity(name: str, year: int, choice: str = "") -> Activity:
    entry = _listing(name, year)
    if choice:
        return Activity(f"{name} ({choice})", entry.verb, words_of(entry.choices[choice]))
    return Activity(name, entry.verb, words_of(entry.written))


def words_of(written: str) -> dict[str, Value]:
    """A test holds this to what the same words mean on a line, so the engine needs no parser."""
    import shlex

    place, words = w.Place(), dict[str, Value]()
    for token in shlex.split(written):
        word, _, text = token.partition("=")
        if word in w.STORED["cost"].choices:
            words["cost"] = word
        elif word == "self":
            place = w.Place(on_self=True)
        elif place.is_opened_by(word):
            place = place.opening(word, text, words)
        else:
            known = Word(word, "text") if word in ("kind", "from") else place.word(word, words) or w.EVERY[word]
            words[place.key(word, words)] = _value(known, text)
    return words


def _value(word: Word, text: str) -> Value:
    if text == "none" and word.clearable:
        return None
    if word.kind == "flag":
        return text != "no"
    if word.kind in ("number", "bonus", "total") and text.lstrip("+-").isdigit():
        return int(text)
    return str(parse(text)) if word.kind == "dice" and text not in word.choices else text or True
