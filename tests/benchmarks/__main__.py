"""`make bench`: print every measure as a row of the table in docs/performance.md. Arguments pick benchmarks."""

import importlib
import sys
import tempfile
from pathlib import Path


def main(wanted):
    missed = 0
    print("| Measure | Result | Target | Figures |\n| --- | --- | --- | --- |")
    for path in sorted(Path(__file__).parent.glob("bench_*.py")):
        if wanted and path.stem.removeprefix("bench_") not in wanted:
            continue
        with tempfile.TemporaryDirectory() as folder:
            for each in importlib.import_module(f"{__package__}.{path.stem}").measures(Path(folder)):
                result, target = f"{each.value:,.0f}", "none"
                if each.target is not None:
                    result = f"{each.value:.2f}×{'' if each.holds else ' (missed)'}"
                    target = f"at {'least' if each.at_least else 'most'} {each.target:g}×"
                missed += not each.holds
                print(f"| {each.name} | {result} | {target} | {each.detail} |", flush=True)
    return bool(missed)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
