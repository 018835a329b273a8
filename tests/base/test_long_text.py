"""No text, however it repeats itself, takes long to read."""

import unicodedata
from contextlib import suppress
from datetime import date

import pytest

from ledger import Refusal
from ledger.base import dates, files, names, text
from ledger.cli.lines import joined
from ledger.store import jsonl
from tests.trust.processes import resource, started

READERS = {
    "json": lambda typed: files.check_nesting(typed, "file"),
    "toml": lambda typed: files.check_nesting(typed, "file", toml=True),
    "fence": lambda typed: files.unfenced("```" + typed),
    "decode": lambda typed: files.decode(typed.encode(), "file"),
    "date": lambda typed: dates.moment(typed, date(2026, 3, 20)),
    "name": lambda typed: names.matches("zz", [typed]),
    "nearest": lambda typed: names.nearest(typed, [typed + "x"]),
    "printable": text.printable,
    "export": lambda typed: list(jsonl.read(typed, "file")),
    "arguments": lambda typed: joined(["note", typed + ' "', typed]),
}
UNITS = (" ", "a", "1", '"', "'", "\\", "\n", " \n", "a.", "a ", "(a", '\\"', ',"', ",'", '{"', '"""', "'''", "#", ",a",
         "“a", "1 ", "1:", "at ", "[]", "\n[", "\u0301\u0323", "\u0f73")  # fmt: skip


@pytest.mark.parametrize("reader", READERS)
def test_a_long_repetition_is_read_or_refused_within_a_cap_on_cpu_time(reader):
    """Each takes milliseconds. One that was quadratic would take longer than all of them are given."""

    def read_all():
        resource.setrlimit(resource.RLIMIT_CPU, (6, 6))
        for unit in UNITS:
            with suppress(Refusal):
                READERS[reader](unit * (120_000 // len(unit)))

    process = started(read_all)
    process.join()
    assert process.exitcode == 0


def test_text_is_composed_as_unicode_says():
    decomposed = unicodedata.normalize("NFD", "Épée of Nguyễn, 한국어" * 40 + "★" * 200 + "é")
    assert text.composed(decomposed) == unicodedata.normalize("NFC", decomposed)


@pytest.mark.parametrize("typed", ["adult", "red dragon", "reddr", "DRAGON", "old", "wyrm"])
def test_a_name_is_found_from_any_of_its_words_on(typed):
    assert names.matches(typed, ["Adult Red Dragon (Old-Wyrm)", "Bored Snapdragon"]) == ["Adult Red Dragon (Old-Wyrm)"]
