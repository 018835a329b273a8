"""A file past a limit is refused under a cap on memory and time."""

import io
import zipfile
from pathlib import Path

import pytest

from ledger.base import limits
from tests.bestiary.samples import DATABASE, SHEET, problem, workbook
from tests.trust.processes import resource, run_limited

MANY = limits.ELEMENTS + 2
HEADER = "Name,AC,HP\n"


def workbook_with(before, more):
    saved = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(workbook(SHEET))) as plain, zipfile.ZipFile(saved, "w") as archive:
        for name in plain.namelist():
            archive.writestr(name, plain.read(name).decode().replace(before, more + before))
    return saved.getvalue()


def far_cells():
    return "".join(f'<row r="{row}"><c r="XFD{row}"/></row>' for row in range(5, 1000))


TOO_MANY = {
    "cells in a row": lambda: workbook_with("</sheetData>", f"<row>{'<c/>' * 2 * MANY}</row>"),
    "cells in gaps": lambda: workbook_with("</sheetData>", far_cells()),
    "rows in a workbook": lambda: workbook_with("</sheetData>", f"<row>{'<c><v>1</v></c>' * 20}</row>" * 21_000),
    "styles in a workbook": lambda: workbook_with("</cellXfs>", "<xf/>" * (MANY // 4)),
    "objects in JSON": lambda: "[" + "{}," * MANY + "{}]",
    "objects of no use in JSON": lambda: "[" + '{"a":1},' * (limits.OTHER_OBJECTS + 1) + "{}]",
    "values in JSON": lambda: "[" + "1," * (limits.VALUES + 1) + "1]",
    "records in JSON lines": lambda: "{}\n" * (limits.RECORDS + 1),
    "values in YAML": lambda: "stats: [" + "1," * MANY + "1]",
    "values in a note": lambda: ("```statblock\nstats: [" + "1," * (MANY // 10) + "1]\n```\n") * 11,
    "elements in XML": lambda: "<compendium>" + "<a/>" * MANY,
    "attributes in XML": lambda: "<compendium>" + "&" * MANY,
    "records in XML": lambda: "<compendium>" + "<monster/>" * (limits.RECORDS + 1) + "</compendium>",
    "rows in CSV": lambda: HEADER + "Rat,1,1\n" * (limits.RECORDS + 1),
    "cells in CSV": lambda: HEADER + "," * limits.VALUES,
    "lines in open quotes": lambda: HEADER + 'a","b\n' * 9000,
    "cells on its side": lambda: "Name" + ",Rat" * 9000 + "\nAC,1\nHP,1\nStr,1\nDex,1\n" + "a,b\n" * 900,
    "lines of text": lambda: "a\n" * (limits.LINES + 1),
    "lines of HTML": lambda: "a<br>" * (limits.LINES + 1),
}


def capped():
    resource.setrlimit(resource.RLIMIT_CPU, (4, 4))
    if (status := Path("/proc/self/statm")).exists():
        mapped = int(status.read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (mapped + 300_000_000,) * 2)


def refusal(content, *command):
    Path("file.x").write_bytes(content if isinstance(content, bytes) else content.encode())
    result = run_limited(capped, *command, "file.x")
    assert (result.exit_code, Path("campaign.db").exists()) == (1, False)
    return result.stderr


@pytest.fixture(autouse=True)
def imported(run):
    """So that no capped process spends its time on imports."""
    run("bestiary", "load", "-", input="?")


@pytest.mark.parametrize("what", TOO_MANY)
def test_stat_blocks(what):
    assert f"has too many {what.split()[0]}" in refusal(TOO_MANY[what](), "bestiary", "load")


def test_text_scripts_and_house_files():
    assert "the limit is 20 MB" in refusal("a" * (limits.TEXT_BYTES + 1), "bestiary", "load")
    assert "the limit is 5 MB" in refusal("a" * (limits.PROSE_BYTES + 1), "bestiary", "load")
    assert "too many lines" in refusal("next\n" * (limits.LINES + 1), "run")
    assert "the limit is 1 MB" in refusal("#" * (limits.HOUSE_BYTES + 1), "rules")


def test_a_creature_with_endless_actions():
    assert "more than 1,000 traits and actions" in problem(DATABASE | {"actions": [{"name": "Bite"}] * 1001})
