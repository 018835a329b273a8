import io
import sys
import tracemalloc
import unicodedata

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ledger.base import limits
from ledger.base.files import arriving_lines, check_nesting, decode, read_text
from ledger.base.refusal import Refusal

TEXT = "add “Zoë’s CAFÉ” str=–1\n\nnote déjà vu\n"
ENCODINGS = [
    "utf-8",
    "utf-8-sig",
    "cp1252",
    "utf-16",
    "utf-16-le",
    "utf-16-be",
    "utf-32",
    "utf-32-le",
    "utf-32-be",
]


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ENCODINGS)
def test_any_encoding_and_line_ending_gives_the_same_text(encoding, ending):
    assert decode(TEXT.replace("\n", ending).encode(encoding), "f") == TEXT


@pytest.mark.parametrize("encoding", ["utf-16-be", "utf-32-be"])
def test_a_big_endian_mark(encoding):
    assert decode(f"\ufeff{TEXT}".encode(encoding), "f") == TEXT


def test_spaces_are_plain_accents_composed_and_invisible_marks_gone():
    typed = unicodedata.normalize("NFD", "Zoë\xa0a\u202fb\u200b\n\ufeffso\xadft\x1a")
    assert decode((TEXT * 3 + typed).encode(), "f") == TEXT * 3 + "Zoë a b\nsoft"


@pytest.mark.parametrize("line", ["ana attack bo −1", "ana→bo", "add 鬼", "note 🎲🐉", "note Медведь", "?!?!..."])
def test_the_shortest_utf_8_is_not_taken_for_anything_else(line):
    assert decode(f"{line}\n".encode(), "f") == f"{line}\n"


@pytest.mark.parametrize("name", ["Zoë", "Fëanor", "Señor Muñoz", "Søren", "Nazgûl", "Rat ½", "“Snag”"])
def test_one_western_name_is_not_taken_for_another_alphabet(name):
    text = f"Name,AC,HP\n{name},12,30\n"
    assert decode(text.encode("cp1252"), "f") == text


def test_an_accent_far_into_a_file_settles_its_encoding():
    text = "note all is quiet\n" * 20_000 + "add Zoë\n"
    assert decode(text.encode("cp1252"), "f") == decode(text.encode(), "f") == text


@pytest.mark.parametrize("padding", [0, 1])
def test_a_pipe_is_utf_8_though_its_first_piece_ends_inside_a_letter(padding):
    text = "#" * padding + "next\nnote " + "é" * 9000
    assert list(arriving_lines(io.BytesIO(text.encode()), "pipe")) == text.split("\n")


@given(st.text(st.characters(exclude_categories=["Cc", "Cs"]) | st.just("\n")))
def test_lines_keep_their_numbers(text):
    assert decode(f"#{text}".encode(), "f").count("\n") == text.count("\n")


@given(st.binary())
def test_any_bytes_give_text_or_a_refusal(data):
    try:
        assert "\r" not in decode(data, "f")
    except Refusal as refusal:
        assert refusal.message.startswith("f")


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"%PDF-1.7\n", "PDF"),
        (b"PK\x03\x04rest", "Save a sheet as CSV"),
        (b"{\\rtf1 hello}", "RTF"),
        (b"SQLite format 3\x00", "database"),
        (bytes(range(256)), "binary"),
        (bytes(64), "binary"),
        (TEXT.encode("utf-16")[:-1], "damaged text"),
    ],
)
def test_what_is_not_text_is_named(data, said):
    with pytest.raises(Refusal, match=said):
        decode(data, "f")


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(Refusal, match="No such file"):
        read_text(tmp_path / "gone")
    with pytest.raises(Refusal, match="it is a folder"):
        read_text(tmp_path)


def test_a_file_past_the_limit_is_refused_unread(tmp_path):
    with open(tmp_path / "huge", "wb") as file:
        file.truncate(limits.FILE_BYTES + 1)
    (tmp_path / "small").write_text("x")
    tracemalloc.start()
    try:
        with pytest.raises(Refusal, match="100 MB"):
            read_text(tmp_path / "huge")
        assert read_text(tmp_path / "small") == "x"
        assert tracemalloc.get_traced_memory()[1] < 3_000_000
    finally:
        tracemalloc.stop()


def test_standard_input_is_decoded_and_limited_too(monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(TEXT.encode("utf-16"))))
    assert read_text("-") == TEXT
    monkeypatch.setattr(limits, "FILE_BYTES", 10)
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(b"x" * 11)))
    with pytest.raises(Refusal, match="standard input is too large"):
        read_text("-")


@pytest.mark.parametrize(
    ("text", "toml"),
    [
        ("[" * 100 + "]" * 100, False),
        ("[]" * 500, False),
        ('["\\"' + "[" * 500 + '"]', False),
        ("# " + "[" * 500 + "\na = '" + "{" * 500 + "'\nb = '''\n" + "[" * 500 + "'''", True),
        ('a = """"\n' + "[" * 500 + '"""', True),
    ],
    ids=range(5),
)
def test_brackets_within_the_limit_or_inside_text_pass(text, toml):
    assert check_nesting(text, "f", toml=toml) is None


@pytest.mark.parametrize(
    ("text", "toml"),
    [
        ("[" * 101, False),
        ('{"a]":' * 101, False),
        ("# it's\na = " + "[" * 101, True),
        ("a = " + "{b = " * 101, True),
        ("a." * 101 + "b = 1", True),
        ("[" + '"a".' * 101 + "b]", True),
    ],
    ids=range(6),
)
def test_nesting_past_the_limit_is_refused(text, toml):
    with pytest.raises(Refusal, match="100 levels"):
        check_nesting(text, "f", toml=toml)
