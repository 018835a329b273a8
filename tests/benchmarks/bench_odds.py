import subprocess
import sys

from ledger import Ledger
from tests.benchmarks.harness import timed_ratio


def measures(folder):
    """Whole processes on one ledger: `odds` for an escape from six grapplers of mixed sizes, and a plain step."""
    path = folder / "odds.db"
    with Ledger(path) as book:
        book.do("encounter Pile rules=levels seed=1")
        book.do("add Bo athletics=+3")
        for number, size in enumerate(("small", "medium", "large") * 2):
            book.do(f"add Thug{number} size={size} athletics=+{number}")
            book.do(f"impose thug{number} bo")

    def do(line):
        return lambda: subprocess.run(
            [sys.executable, "-m", "ledger", "-f", path, "do", line], check=True, capture_output=True
        )

    name = "`odds` of an escape from six grapplers, against a plain `do`"
    yield timed_ratio(name, do("odds bo escape bonus=1d4"), do("bo check str dc=10"), 3, rounds=15)
