"""Files and folders of stat blocks, as entries."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

import attrs

from ledger.base import files
from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import counted, listed, shortened
from ledger.bestiary import formats, markup, obsidian, record, spreadsheet
from ledger.bestiary.formats import Contents, NoStatBlocks
from ledger.bestiary.record import Found, RecordIndex
from ledger.bestiary.values import Unreadable
from ledger.model.entry import Entry

_NOTES = (".md", ".markdown", ".txt")
_SUFFIXES = (*_NOTES, ".json", ".yml", ".yaml", ".xml", ".csv", ".tsv", ".xlsx", ".monster", ".db")


class Reading(NamedTuple):
    """`problems` has a sentence for each record that could not be read. No two entries share a name."""

    format: str
    entries: list[Entry]
    problems: list[str]
    notes: list[str]


Track = Callable[[Sequence[Found]], Iterable[Found]]


def read(content: str, source: str, track: Track = iter) -> Reading:
    """Every creature in one decoded file. Raises `Refusal` if it holds none at all."""
    batch = Batch()
    batch.groups[source] = [formats.of_text(content, source, batch.index)]
    readings, problems = batch.read(track)
    if source not in readings:
        raise Refusal(problems[0])
    return readings[source]


class Batch:
    """Files that are loaded together. A record may build on one in another, so all are opened before any is read."""

    def __init__(self) -> None:
        self.index = RecordIndex()
        # The files under each name that was given: one, or those of a folder.
        self.groups: dict[str, list[Contents]] = {}
        self._folders: dict[str, int] = {}
        self._refusals: list[tuple[str, Refusal]] = []

    def add_bytes(self, data: bytes, source: str) -> None:
        self._add(source, lambda: data)

    def add_path(self, path: str, track: Callable[[Sequence[str]], Iterable[str]] = iter) -> None:
        if path == "-" or not os.path.isdir(path):
            self._add(files.name_of(path), lambda: files.read_bytes(path))
            return
        paths = list(_files_under(path))
        self.groups[path], self._folders[path] = [], len(paths)
        for each in track(paths):
            try:
                self.groups[path].append(_in_a_folder(self._opened(each, lambda: files.read_bytes(each))))  # noqa: B023
            except NoStatBlocks:
                pass
            except Refusal as refusal:
                # A vault's notes hold anything at all, and a .db may be this ledger.
                if not each.lower().endswith((*_NOTES, ".db")) or _is_marked(each):
                    self._refusals.append((each, refusal))

    def _add(self, source: str, data: Callable[[], bytes]) -> None:
        try:
            self.groups[source] = [self._opened(source, data)]
        except Refusal as refusal:
            self._refusals.append((source, refusal))

    def _opened(self, source: str, data: Callable[[], bytes]) -> Contents:
        try:
            return formats.of_bytes(data(), source, self.index)
        except MemoryError:
            raise files.out_of_memory(source) from None

    def read(self, track: Track = iter) -> tuple[dict[str, Reading], list[str]]:
        """A reading for each name that held any records, and a sentence for each file or record that was not read."""
        everything = [found for group in self.groups.values() for each in group for found in each.found]
        tracked = iter(track(everything))
        readings = {source: self._reading(source, tracked) for source in self.groups}
        next(tracked, None)
        in_a_vault = any(found.format == obsidian.FORMAT for found in everything)
        problems = [
            str(refusal)
            for source, refusal in self._refusals
            if not (in_a_vault and isinstance(refusal, NoStatBlocks) and source.lower().endswith(".md"))
        ]
        for source, reading in list(readings.items()):
            problems += reading.problems
            if not (reading.entries or reading.problems):
                del readings[source]
                if source in self._folders:
                    problems.append(f"{source} is a folder with no stat blocks in it.")
                elif not everything:
                    problems.append(f"{source} holds no creatures. Load it with the file of those that it belongs to.")
        return readings, problems

    def _reading(self, source: str, tracked: Iterator[Found]) -> Reading:
        entries, problems, notes, kinds, used = [], [], [], [], 0
        for contents in self.groups[source]:
            reading = _read(contents, tracked)
            if reading.entries or contents.marked or source not in self._folders:
                entries += reading.entries
                problems += reading.problems
                notes += reading.notes
                kinds += [found.format for found in contents.found if found.format]
                used += bool(contents.found)
        if others := self._folders.get(source, used) - used:
            notes.append(f"Passed over {counted(others, 'other file')}.")
        return Reading(listed(dict.fromkeys(kinds)), _numbered(entries, notes), problems, list(dict.fromkeys(notes)))


def _files_under(folder: str) -> Iterator[str]:
    """Without hidden folders, which hold an Obsidian vault's settings and its bin."""
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            path = os.path.join(parent, name)
            if name.lower().endswith(_SUFFIXES) and not name.startswith((".", "~$")) and os.path.isfile(path):
                yield path


def _is_marked(path: str) -> bool:
    try:
        return obsidian.is_note(files.read_text(path))
    except Refusal:
        return path.lower().endswith(".md")


def _in_a_folder(contents: Contents) -> Contents:
    """A table in a note is more often an evening's initiative than a bestiary."""
    if contents.source.lower().endswith(_NOTES) and any(found.format == spreadsheet.FORMAT for found in contents.found):
        raise NoStatBlocks(contents.source)
    return contents


def _read(contents: Contents, tracked: Iterator[Found]) -> Reading:
    entries, problems = [], []
    label = markup.clean_name(re.split(r"[/\\]", contents.source)[-1])
    for _, found in zip(contents.found, tracked, strict=False):
        try:
            entries.append(record.entry(found, label))
        except Unreadable as fault:
            place = f"{contents.source}, {found.where}" if found.where else contents.source
            name = shortened(markup.clean_name(found.name)) or "a record"
            problems.append(f"{place}: {name} was not loaded: {fault.message}.")
        except MemoryError:
            raise files.out_of_memory(contents.source) from None
    return Reading("", entries, problems, contents.notes)


def _numbered(entries: list[Entry], notes: list[str]) -> list[Entry]:
    """A name that repeats gets a number, as the second `Goblin` in a fight would."""
    taken = {key(entry.sheet.name) for entry in entries}
    counts: dict[str, int] = {}
    renamed = []
    for at, entry in enumerate(entries):
        name = key(entry.sheet.name)
        counts[name] = counts.get(name, 0) + 1
        if counts[name] > 1:
            while f"{name}{counts[name]}" in taken:
                counts[name] += 1
            taken.add(f"{name}{counts[name]}")
            renamed.append(f"{entry.sheet.name} {counts[name]}")
            entries[at] = attrs.evolve(entry, sheet=attrs.evolve(entry.sheet, name=renamed[-1]))
    if renamed:
        notes.append(f"Names that repeat were numbered: {listed(renamed, most=8)}.")
    return entries
