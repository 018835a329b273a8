"""`python -m tests.store.sampling` writes the latest format's samples. Once it is released, they must never change."""

import json
import sys
import tempfile
from pathlib import Path
from unittest.mock import patch

from click.testing import CliRunner

from ledger.cli import cli
from ledger.store import formats
from tests.store import fields

SAMPLES = Path(__file__).parent / "samples"
RELEASED = 2  # Raise it with each release that has a new format.
BESTIARY = "Name,Size,AC,HP,Str\nReed Troll,Large,14,52,18\n"


def write_samples():
    ledger, export, expected, listing = (
        SAMPLES / f"format-{formats.CURRENT}.{ending}" for ending in ("db", "jsonl", "json", "fields")
    )

    def run(*arguments, input=None, ledger=ledger):
        result = CliRunner().invoke(cli, ["-f", str(ledger), *map(str, arguments)], input, catch_exceptions=False)
        if result.exit_code:
            sys.exit(result.stderr)
        return result.stdout

    ledger.unlink(missing_ok=True)
    run("bestiary", "load", "-", input=BESTIARY)
    run("run", SAMPLES / "sample.txt")
    run("-e", "1", "export", "-o", export)
    with tempfile.TemporaryDirectory() as folder:  # Another fight of the same name, which the import has to rename.
        other = Path(folder, "other.db")
        run("run", "-", input='encounter "The causeway" rules=holds seed=1\nadd Di', ledger=other)
        run("import", "-", input=run("export", "--format", "jsonl", ledger=other))
    names = [json.loads(run("-e", number, "show", "--json"))["encounter"] for number in (1, 2, 3)]
    found = {
        "bestiary": json.loads(run("bestiary", "list", "--json")),
        "encounters": {
            name: {command: json.loads(run("-e", name, command, "--json")) for command in ("show", "log")}
            for name in names
        },
    }
    expected.write_text(json.dumps(found) + "\n", "utf-8", newline="\n")
    listing.write_text(fields.described(), "utf-8", newline="\n")


if __name__ == "__main__":
    if formats.CURRENT <= RELEASED:
        sys.exit(f"Format {formats.CURRENT} has been released. Raise CURRENT first: see docs/development/format.md.")
    with patch("ledger.session.encounters.now", lambda: "2026-01-01T19:00:00Z"):  # So that the bytes repeat.
        write_samples()
