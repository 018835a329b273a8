"""The built-in powers. The TOML files in `data/` have each under its verb and its name.

Their words are those of a `power` line, written in full. The files are read when a power is first asked for.
"""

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


class Listing(NamedTuple):
    """One entry of the files. `about` says what is left to the GM, and `also` are its other names."""

    name: str
    verb: str
    about: str
    words_by_year: Mapping[int, str]
    also: tuple[str, ...] = ()

    def words(self, year: int) -> str:
        """For showing, so without those that say only how it is cast."""
        words = self.words_by_year.get(year, self.words_by_year[2014])
        return re.sub(r" ?\b(?:targeted|level=\d|components=\w+)(?= |$)", "", words).strip()


class Library(Mapping[str, Activity]):
    """One edition's powers, under the key of each of their names."""

    def __init__(self, year: int) -> None:
        self.year = year

    def __getitem__(self, name: str) -> Activity:
        return _activity(_by_key()[name].name, self.year)

    def __iter__(self) -> Iterator[str]:
        return iter(_by_key())

    def __len__(self) -> int:
        return len(_by_key())


def find(name: str) -> Listing | None:
    """The entry with that whole name."""
    return _by_key().get(key(name))


@cache
def listings() -> tuple[Listing, ...]:
    """All of them, by name."""
    found = (
        Listing(
            name,
            verb,
            entry["about"],
            {2014: entry["words"], 2024: entry.get("words-2024", entry["words"])},
            tuple(entry.get("also", ())),
        )
        for path in (FOLDER / "data").glob("*.toml")
        for verb, entries in read_toml(f"data/{path.name}").items()
        for name, entry in entries.items()
    )
    return tuple(sorted(found, key=lambda each: each.name))


@cache
def read_toml(name: str) -> dict[str, Any]:
    import tomllib

    return tomllib.loads((FOLDER / name).read_text(encoding="utf-8"))


@cache
def _by_key() -> dict[str, Listing]:
    return {key(name): entry for entry in listings() for name in (entry.name, *entry.also)}


@cache
def _activity(name: str, year: int) -> Activity:
    entry = _by_key()[key(name)]
    return Activity(entry.name, entry.verb, words_of(entry.words_by_year[year]))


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
            known = Word("kind", "choice") if word == "kind" else place.word(word, words) or w.EVERY[word]
            words[place.key(word, words)] = _value(known, text)
    return words


def _value(word: Word, text: str) -> Value:
    if text == "none" and word.clearable:
        return None
    if word.kind in ("number", "bonus", "total") and text.lstrip("+-").isdigit():
        return int(text)
    return str(parse(text)) if word.kind == "dice" and text not in word.choices else text or True
