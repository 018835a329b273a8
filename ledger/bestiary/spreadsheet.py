"""Tables of creatures, from CSV, TSV, Markdown or a workbook's rows."""

import csv
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import islice, zip_longest
from typing import NamedTuple

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.base.text import listed, shortened
from ledger.bestiary import party
from ledger.bestiary.columns import OTHER_GAMES, Columns, bare
from ledger.bestiary.record import Found, damaged

FORMAT = "sheet"
_SEPARATORS = ",\t;|"
# A title and notes may stand above the header.
_ROWS_SEARCHED = 60


class Row(NamedTuple):
    where: str
    cells: list[str]
    fault: str = ""


class Sheet(NamedTuple):
    columns: Columns
    rows: list[Row]


def parse(text: str, source: str) -> Sheet | None:
    """The table that the text holds, or None if no row looks like a header of stats."""
    top = text[:200_000].split("\n")[:_ROWS_SEARCHED]
    best: tuple[str, int, Columns] | None = None
    for separator in _SEPARATORS:
        if (header := _header(list(_rows(top, separator)))) and (not best or header[1].stats > best[2].stats):
            best = (separator, *header)
    if best:
        separator, at, columns = best
        limits.check_count(text.count(separator), limits.VALUES, "cells", source)
        return _under(columns, islice(_rows(text.split("\n"), separator, source), at + 1, None), source)
    for separator in _SEPARATORS[:3]:
        if _is_transposed(_rows(top, separator)):
            limits.check_count(text.count(separator), limits.VALUES, "cells", source)
            return _transposed(_rows(text.split("\n"), separator, source), source)
    return None


def of_rows(rows: list[Row], source: str) -> Sheet | None:
    """The same for cells that are already apart."""
    top = rows[:_ROWS_SEARCHED]
    if header := _header(top):
        return _under(header[1], rows[header[0] + 1 :], source)
    return _transposed(rows, source) if _is_transposed(top) else None


def _header(rows: list[Row]) -> tuple[int, Columns] | None:
    """The row that names the most stats, and its place."""
    headers = [(at, Columns(row.cells[: limits.COLUMNS])) for at, row in enumerate(rows)]
    usable = [(at, columns) for at, columns in headers if _names_its_rows(columns, rows[at + 1 :])]
    return max(usable, key=lambda header: header[1].stats, default=None)


def _under(columns: Columns, rows: Iterable[Row], source: str) -> Sheet:
    if foreign := [header for header in columns.headers if bare(header) in OTHER_GAMES]:
        raise Refusal(f"{source} is from another game system ({listed(foreign, most=4)}). The ledger reads D&D 5e.")
    rows = list(islice(rows, limits.RECORDS + 1))
    limits.check_count(len(rows), limits.RECORDS, "rows", source)
    return Sheet(columns, rows)


def _names_its_rows(columns: Columns, below: list[Row]) -> bool:
    if "name" not in columns.places and columns.stats >= 7 and not columns.headers[0]:
        first = below[0].cells[0] if below else ""
        if re.search(r"[^\W\d]", first):  # Names often stand under an empty corner.
            columns.places["name"], columns.ranks[0] = [0], 0
    if columns.places.get("name") == [columns.pc] and below and party.answer(columns.name(below[0].cells)) is not None:
        return False
    return "name" in columns.places and columns.stats >= 2


def _is_transposed(top: Iterable[Row]) -> bool:
    """Whether it has a column for each creature, as a party is often kept."""
    columns = Columns([row.cells[0] for row in top if len(row.cells) > 1])
    return "name" in columns.places and columns.stats >= 4


def _transposed(rows: Iterable[Row], source: str) -> Sheet:
    wide = list(islice((row.cells for row in rows if len(row.cells) > 1), limits.COLUMNS + 1))
    limits.check_count(len(wide), limits.COLUMNS, "rows for a sheet with a column for each creature", source)
    limits.check_count(len(wide) * max(map(len, wide)), limits.ELEMENTS, "cells", source)
    headers, *creatures = zip_longest(*wide, fillvalue="")
    turned = [Row(f"column {at}", list(cells)) for at, cells in enumerate(creatures, 2) if any(cells)]
    return Sheet(Columns(headers), turned)


def lacks_names(text: str) -> bool:
    """Whether it would be a sheet, if only a column were called Name."""
    top = text[:200_000].split("\n")[:_ROWS_SEARCHED]
    return any(Columns(row.cells[: limits.COLUMNS]).stats >= 3 for mark in _SEPARATORS[:3] for row in _rows(top, mark))


def _rows(lines: list[str], separator: str, source: str = "") -> Iterator[Row]:
    """Every row that is not empty. A stray quote costs its own row, and swallows no others."""
    mark = re.escape(separator)
    curly = re.compile(rf'(^|{mark}) ?“([^“”"]*)” ?(?={mark}|$)')
    if separator == "|":
        lines = [line.replace("**", "") if "|" in line and line.strip(" \t|:-") else "" for line in lines]
    at = read_again = 0
    while at < len(lines):
        start = at
        rest = (curly.sub(r'\1"\2"', lines[n]) + "\n" for n in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=separator, skipinitialspace=True, strict=True)
        try:
            for cells in reader:
                if any(cells := [cell.strip() for cell in cells]):
                    yield Row(f"line {at + 1}", cells)
                at = start + reader.line_num
        except csv.Error:
            read_again += start + reader.line_num - at
            limits.check_count(read_again, limits.LINES, "lines inside quotation marks that never close", source)
            yield _loose_row(lines[at], f"line {at + 1}", separator)
            at += 1


def _loose_row(line: str, where: str, separator: str) -> Row:
    if len(line) > csv.field_size_limit():
        return Row(where, [""], f"a cell is over {csv.field_size_limit():,} characters long")
    cells = next(csv.reader([line.replace("\r", " ")], delimiter=separator, skipinitialspace=True), [""])
    fault = "a quotation mark is never closed" if line.count('"') % 2 else ""
    return Row(where, [cell.strip() for cell in cells], fault)


def find(sheet: Sheet, notes: list[str]) -> Iterator[Found]:
    columns = sheet.columns
    rows = [row.cells for row in sheet.rows if row.cells[: len(columns.headers)] != columns.headers]
    columns.notice_names(rows)
    columns.notice_modifiers(rows)
    if columns.unused:
        notes.append(f"Columns not used: {listed((shortened(name, 30) for name in columns.unused), most=12)}.")
    width = max(at for at, header in enumerate(columns.headers) if header) + 1
    for where, cells, fault in sheet.rows:
        name = columns.name(cells)
        if [" ".join(cell.split()) for cell in cells[:width]] == columns.headers[:width]:
            continue
        if fault:
            yield damaged(where, shortened(str(name), 30), fault)
        elif str(name).lower().rstrip(":") in ("total", "totals", "sum", "average"):
            notes.append(f"The row called {name} ({where}) is not a creature.")
        elif any(cells[len(columns.headers) :]):
            yield damaged(where, name, "it has more cells than the header; put quotes round one with a comma")
        else:
            yield Found(where, name, FORMAT, partial(columns.record, cells))
