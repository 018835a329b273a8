"""Finding the creatures in parsed JSON or YAML, and telling whose format each is in."""

from functools import partial
from typing import Any

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.bestiary import (
    dnd_beyond,
    fivetools,
    improved_initiative,
    json_text,
    misspelt,
    obsidian,
    open5e,
    srd_database,
    tetra_cube,
)
from ledger.bestiary.columns import HEADERS, OTHER_GAMES, Columns, bare
from ledger.bestiary.foundry import actor as foundry
from ledger.bestiary.record import Found, RecordIndex, damaged

_READERS = (
    (dnd_beyond.FORMAT, dnd_beyond.knows, dnd_beyond.read),
    (foundry.FORMAT, foundry.knows, foundry.read),
    (srd_database.FORMAT, srd_database.knows, srd_database.read),
    (open5e.FORMAT, open5e.knows, open5e.read),
    (improved_initiative.FORMAT, improved_initiative.knows, improved_initiative.read),
    (tetra_cube.FORMAT, tetra_cube.knows, tetra_cube.read),
)
# Foundry and D&D Beyond are not here, since nobody types their files.
_KEYS = {each.FORMAT: each.KEYS for each in (srd_database, fivetools, improved_initiative, obsidian, tetra_cube)}
_KEYS |= {open5e.FORMAT: srd_database.KEYS}


class Search:
    """`companions` counts the records that are no creatures but belong with some: a folder, an action."""

    def __init__(self, index: RecordIndex, source: str) -> None:
        self.index, self.source, self.companions, self.creatures, self.others = index, source, 0, 0, 0

    def find(self, documents: list[object]) -> list[Found]:
        found = self._search(documents[0] if len(documents) == 1 else documents)
        return [each._replace(where=f"record {n}" if len(found) > 1 else "") for n, each in enumerate(found, 1)]

    def _search(self, data: object) -> list[Found]:
        """The creatures in a value, whatever page, set or export wraps them."""
        if isinstance(data, list):
            each = [self._search(item) for item in data]
            if not any(each):
                return []
            limits.check_count(len(data) - self.companions, limits.RECORDS, "records", self.source)
            return [f for item, found in zip(data, each, strict=True) for f in found or _not_a_creature(item)]
        if not isinstance(data, dict) or not data:
            return []
        if _is_companion(data):
            open5e.keep_part(data, self.index)
            self.companions += 1
            return []
        if len(data) > 2 and (found := self._creature(data)):
            self.creatures += 1
            limits.check_count(self.creatures, limits.RECORDS, "records", self.source)
            known = _KEYS.get(found.format)
            return [found._replace(misspelt=list(misspelt.keys_in(data, known))) if known else found]
        self.others += 1
        limits.check_count(self.others, limits.OTHER_OBJECTS, "objects that are not stat blocks", self.source)
        if exported := [name for name in data if improved_initiative.EXPORT_KEY.match(name)]:
            return [f for name in exported for f in self._exported(data[name], name)]
        # 5etools' homebrew keeps its items, objects and lore beside its monsters.
        return [
            f
            for value in ([data["monster"]] if "_meta" in data and "monster" in data else data.values())
            if isinstance(value, dict | list)
            for f in self._search(value)
        ]

    def _creature(self, data: dict[str, Any]) -> Found | None:
        name = data.get("name")
        if open5e.is_fixture(data):
            return Found("", data["fields"].get("name"), open5e.FORMAT, partial(open5e.read_fixture, data, self.index))
        for format, knows, read in _READERS:
            if knows(data):
                return Found("", name, format, partial(read, data))
        if fivetools.knows(data):
            self.index.keep(fivetools.FORMAT, name, data, data.get("source"))
            return Found("", name, fivetools.FORMAT, partial(fivetools.read, data, self.index))
        if obsidian.knows(data):
            self.index.keep(obsidian.FORMAT, name, data)
            return Found("", name, obsidian.FORMAT, partial(obsidian.read, data, self.index))
        return _row(data)

    def _exported(self, value: object, name: str) -> list[Found]:
        if isinstance(value, str):  # Older exports hold each creature as a string of JSON.
            try:
                value = json_text.parse(value, name)
            except Refusal:
                return [damaged("", name, "it is not valid JSON")]
        return self._search(value) or _not_a_creature(value)


def _is_companion(data: dict[str, Any]) -> bool:
    return foundry.is_folder(data) or open5e.is_part(data)


def _row(data: dict[str, Any]) -> Found | None:
    """The row of a sheet, saved as JSON."""
    if not 7 <= len(data) <= 200 or any(isinstance(value, dict | list) for value in data.values()):
        return None
    columns, row = Columns(list(data)), list(data.values())
    if "name" not in columns.places or columns.stats < 6:
        return None
    if any(bare(name) in OTHER_GAMES for name in data):
        return damaged("", columns.name(row), "it is from another game system; the ledger reads D&D 5e")
    slips = misspelt.keys_in({bare(name): data.get(name) for name in columns.unused}, HEADERS)
    return Found("", columns.name(row), "JSON sheet", partial(columns.record, row), list(slips))


def _not_a_creature(item: object) -> list[Found]:
    """A problem for an item in a list of stat blocks that is not one."""
    if isinstance(item, dict) and _is_companion(item):
        return []
    name = item.get("name") if isinstance(item, dict) else ""
    return [damaged("", name, "it has no ability scores, AC or hit points in a form that the ledger knows")]
