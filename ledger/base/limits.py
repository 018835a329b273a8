"""The stated limits on input."""

from ledger.base.refusal import Refusal

LINE_LENGTH = 10_000
DICE = 1_000
SIDES = 1_000
CREATURES = 500
NUMBER = 1_000_000
SEED_BITS = 64
NESTING = 100

# Each is several times the largest that GMs bring: every published monster in one file, or a whole Foundry world.
FILE_BYTES = 100_000_000
TEXT_BYTES = 20_000_000  # YAML, CSV and scripts.
PROSE_BYTES = 5_000_000  # Stat blocks as text or Markdown, which are the slowest to search.
HOUSE_BYTES = 1_000_000
HOUSE_ENTRIES = 1_000  # Maneuvers and powers.
RECORDS = 20_000  # Stat blocks in one file.
ACTIONS = 1_000  # Traits and actions of one creature.
LINES = 300_000
ELEMENTS = 1_000_000  # JSON's objects and lists, YAML's values, XML's elements and a workbook's cells.
VALUES = 5_000_000  # JSON's values, and the cells of a CSV.
OTHER_OBJECTS = 100_000  # In JSON or YAML, outside any stat block. Each has to be tried as one.
COLUMNS = 1_000


def check_size(size: int, most: int, name: str) -> None:
    if size > most:
        raise Refusal(f"{name} is too large: the limit is {most // 1_000_000} MB. Split it into smaller files.")


def check_count(count: int, most: int, things: str, name: str) -> None:
    if count > most:
        raise Refusal(f"{name} has too many {things}: the limit is {most:,}. Split it into smaller files.")


def check_text(text: str, name: str) -> None:
    """For a file that is read line by line."""
    check_size(len(text), TEXT_BYTES, name)
    check_count(text.count("\n"), LINES, "lines", name)


def bounded(digits: str) -> int:
    """The value of an optionally signed run of digits, refused past the limit on numbers."""
    # Length first: int() itself raises on thousands of digits.
    significant = digits.lstrip("+-").lstrip("0") or "0"
    if len(significant) > len(str(NUMBER)) or int(significant) > NUMBER:
        shown = digits if len(digits) < 20 else digits[:16] + "..."
        raise Refusal(f"{shown} is too large. Numbers stay within {NUMBER:,} either way.")
    return -int(significant) if digits.startswith("-") else int(significant)
