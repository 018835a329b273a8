"""The stated limits on input."""

from ledger.base.refusal import Refusal

LINE_LENGTH = 10_000
DICE = 1_000
SIDES = 1_000
CREATURES = 500
NUMBER = 1_000_000
SEED_BITS = 64
FILE_BYTES = 100_000_000
NESTING = 100


def bounded(digits: str) -> int:
    """The value of an optionally signed run of digits, refused past the limit on numbers."""
    # Length first: int() itself raises on thousands of digits.
    significant = digits.lstrip("+-").lstrip("0") or "0"
    if len(significant) > len(str(NUMBER)) or int(significant) > NUMBER:
        shown = digits if len(digits) < 20 else digits[:16] + "..."
        raise Refusal(f"{shown} is too large. Numbers stay within {NUMBER:,} either way.")
    return -int(significant) if digits.startswith("-") else int(significant)
