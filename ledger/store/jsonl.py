"""An encounter's rows as JSON Lines: a header, and then a line for each row.

It is all ASCII, so that no terminal acts on it and no editor or code page alters a name.
"""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, NamedTuple

from ledger.base import files, limits
from ledger.base.refusal import Refusal
from ledger.base.text import shortened
from ledger.store import codec, formats
from ledger.store.chain import Row, follows, seal

FORMAT = "grapple-ledger"
# Room for a ruling that re-runs 250,000 steps, and small enough to parse at once in little memory.
LONGEST_LINE = 4_000_000
_CONTENT = re.compile(r"\S[^\n]*")
_SURROGATE = re.compile("[\ud800-\udfff]")
_dumps = json.JSONEncoder(separators=(",", ":")).encode


class BadLine(Refusal):
    def __init__(self, name: str, line: int, cause: str) -> None:
        super().__init__(f"{name}, line {line}: {cause} Nothing was imported.")


class Header(NamedTuple):
    """The first line of an export.

    It says where the rows end, so that a file that was cut short cannot pass for a shorter fight.

    `bookmarks` has the operation that each name stands for. It has a `title` if the encounter was renamed.
    """

    version: int
    events: int
    hash: str
    bookmarks: Mapping[str, int] = {}
    title: str = ""

    def fields(self) -> dict[str, Any]:
        fields = {"format": FORMAT, "version": self.version, "events": self.events, "hash": self.hash}
        # These are no part of the chain, so they have a hash of their own.
        extras = {name: value for name, value in (("bookmarks", self.bookmarks), ("title", self.title)) if value}
        return fields | extras | {"seal": seal(self.hash, *map(_dumps, extras.values()))} if extras else fields


def written(header: Header, rows: Iterable[Row]) -> Iterator[str]:
    yield _dumps(header.fields())
    for row in rows:
        yield _dumps(row._asdict() | {"data": json.loads(row.data)})


def header_of(text: str, name: str) -> Header:
    number, first = next(_lines(text), (1, ""))
    return _header(first, name, number)


def read(text: str, name: str) -> Iterator[tuple[int, Row]]:
    """Each row with its line number. Only if it runs to the end without a refusal is the chain whole."""
    lines = _lines(text)
    number, first = next(lines, (1, ""))
    header, count, previous, last_op = _header(first, name, number), 0, "", 0
    for number, line in lines:
        count += 1
        if count > header.events:
            raise BadLine(name, number, f"the export should have ended, after {header.events:,} events.")
        row = _row(line, name, number)
        if not follows(previous, row):
            raise BadLine(name, number, "it does not match its hash, so it was edited or a line before it is gone.")
        previous, last_op = row.hash, row.op
        yield number, row
    if count < header.events:
        raise BadLine(name, number + 1, f"the file is cut short, with {count:,} of its {header.events:,} events.")
    if previous != header.hash:
        raise BadLine(name, 1, "its hash is not that of the last event.")
    if header.title and not _is_a_name(header.title):
        raise BadLine(name, 1, f"the title {shortened(header.title)} makes no sense.")
    for bookmark, op in header.bookmarks.items():
        if not (type(op) is int and 1 <= op <= last_op and _is_a_name(bookmark) and not bookmark.isdigit()):
            raise BadLine(name, 1, f"the bookmark {shortened(bookmark)} makes no sense.")


def _is_a_name(text: str) -> bool:
    return 0 < len(text.strip()) <= limits.LINE_LENGTH and not _SURROGATE.search(text)


def _lines(text: str) -> Iterator[tuple[int, str]]:
    """Those that are not blank, without a second copy of the whole text."""
    number, start = 1, 0
    for found in _CONTENT.finditer(text):
        number, start = number + text.count("\n", start, found.start()), found.start()
        yield number, found[0]


def _header(line: str, name: str, number: int) -> Header:
    header = _object(line, name, number) if line.startswith("{") else {}
    if header.get("format") != FORMAT:
        hint = "its first line is missing or changed" if "hash" in header else "a script is played with ledger run"
        raise BadLine(name, number, f"this is not the start of a file from ledger export --format jsonl; {hint}.")
    if type(header.get("version")) is int and header["version"] > formats.CURRENT:
        raise BadLine(name, number, f"format {header['version']} is newer than this release reads. Upgrade it.")
    given: dict[str, Any] = {key: header.get(key, Header._field_defaults.get(key)) for key in Header._fields}
    if list(map(type, given.values())) == [int, int, str, dict, str]:
        found = Header(**given)
        if found.fields() == header and min(found.version, found.events) >= 1:
            return found
    raise BadLine(name, number, "the header has been changed.")


def _row(line: str, name: str, number: int) -> Row:
    fields = _object(line, name, number)
    if fields.keys() != set(Row._fields):
        raise BadLine(name, number, f"an event has just these keys: {', '.join(Row._fields)}.")
    return Row(**fields)._replace(data=codec.encode(fields["data"]))


def _object(line: str, name: str, number: int) -> dict[str, Any]:
    if len(line) > LONGEST_LINE:
        raise BadLine(name, number, f"it is too long for an event. The limit is {LONGEST_LINE:,} characters.")
    if line.count("[") + line.count("{") > limits.NESTING:
        files.check_nesting(line, f"{name}, line {number},")
    try:
        found = json.loads(line, object_pairs_hook=_distinct)
    except json.JSONDecodeError as error:
        raise BadLine(name, number, f"it is not whole JSON, at column {error.colno}.") from None
    except ValueError:
        raise BadLine(name, number, "it repeats a key, or has an endless number.") from None
    if not isinstance(found, dict):
        raise BadLine(name, number, "it is not a JSON object.")
    return found


def _distinct(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """With a key given twice, a reader would see one value and the hash another."""
    found = dict(pairs)
    if len(found) != len(pairs):
        raise ValueError
    return found
