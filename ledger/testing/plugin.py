"""The hooks that pytest loads in every run, whatever it tests. So this imports nothing until it meets a script."""

from pathlib import Path

import pytest


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("grapple-ledger").addoption(
        "--house-rules",
        metavar="FILE",
        help="Play .enc scripts with this house-rules file's options, wherever an encounter uses its base ruleset.",
    )


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.suffix.lower() != ".enc":
        return None
    from ledger.testing.scripts import collected

    return collected(file_path, parent)
