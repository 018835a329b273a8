"""Excel workbooks, as rows of text."""

import io
import warnings
import zipfile
from collections.abc import Iterator
from typing import Any

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.bestiary.spreadsheet import Row

FORMAT = "workbook"


def is_one(data: bytes) -> bool:
    return data.startswith(b"PK\x03\x04") and b"xl/workbook" in data


def sheets(data: bytes, source: str) -> list[tuple[str, list[Row]]]:
    """Each sheet's name and rows. A formula gives the value that was last saved for it."""
    import openpyxl

    try:
        _check_parts(data, source)
        with warnings.catch_warnings(action="ignore"):
            book = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            return list(_sheets(book, source))
    except (Refusal, MemoryError):
        raise
    except Exception:  # openpyxl lets through whatever its zip and XML parsers raise.
        raise Refusal(f"{source} is a damaged workbook. Save it again, or save its sheet as CSV.") from None


def _check_parts(data: bytes, source: str) -> None:
    """Before openpyxl sees them, since it builds a whole row, or all the styles, at once."""
    cells = others = 0
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        parts = archive.infolist()
        limits.check_count(len(parts), limits.RECORDS, "parts", source)
        limits.check_size(sum(part.file_size for part in parts), limits.FILE_BYTES, f"{source}, unpacked,")
        for part in (each for each in parts if each.filename.endswith((".xml", ".rels"))):
            xml = archive.read(part)
            elements = xml.count(b"<") - xml.count(b"</")
            if part.filename.startswith(("xl/worksheets/", "xl/calcChain", "xl/pivotCache/")):
                cells += elements
                filled = sum(b"</v>" in row or b"</is>" in row for row in xml.split(b"</row>", limits.ELEMENTS))
                limits.check_count(filled, limits.RECORDS, "rows", source)
            else:
                others += elements // 2 if "sharedStrings" in part.filename else elements
    limits.check_count(cells // 2, limits.ELEMENTS, "cells", source)
    limits.check_count(others, limits.ELEMENTS // 5, "styles and different texts", source)


def _sheets(book: Any, source: str) -> Iterator[tuple[str, list[Row]]]:
    cells = 0
    for page in book.worksheets:
        page.reset_dimensions()  # Some programs save a wrong size.
        rows = []
        for number, row in enumerate(page.iter_rows(values_only=True), 1):
            # The gaps before a far cell or row take no room in the file, but openpyxl fills them in.
            # They cost about a fifth of what a cell does.
            cells += len(row) or 1
            limits.check_count(cells // 5, limits.ELEMENTS, "cells", source)
            if row.count(None) < len(row) and any(texts := [_text(cell) for cell in row]):
                rows.append(Row(f"{page.title} row {number}", texts))
        yield page.title, rows


def _text(cell: object) -> str:
    if isinstance(cell, float) and cell.is_integer():
        cell = int(cell)
    return "" if cell is None else str(cell).replace("_x000D_", "").strip()
