"""Ledgers to test on, and ways to damage them."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

from ledger.session import exporting
from ledger.session.session import Session
from ledger.store import codec, formats, jsonl, schema
from ledger.store.chain import chained

BRAWL = (
    "add Ana str=16 hp=900",
    "add Bo str=12 dex=14 hp=900",
    "order ana bo",
    "@grab ana grapple bo 10 vs 11",
    "next ana",
    "ana choke bo 14 vs 8",
    "next ana rolled=3",
    "dispute grab because Bo was greased",
    "overrule grab vs bonus=+2",
    "undo",
)


def play(path, *lines):
    with Session(path) as session:
        session.writing(lambda: [session.do(line) for line in lines])
    return path


def three_fights(path):
    """Each fills several pages of the file, and has checkpoints."""
    for name in ("First", "Second", "Third"):
        play(path, f"encounter {name} rules=holds seed=7", *BRAWL, *["next"] * 30)
    return path


def sql(path, statement, *parameters):
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        return connection.execute(statement, parameters).fetchall()


def tamper(path, statement, *parameters):
    """Get round the triggers, and put them back."""
    for name in schema.TRIGGERS:
        sql(path, f"DROP TRIGGER {name}")
    sql(path, statement, *parameters)
    for trigger in schema.TRIGGERS.values():
        sql(path, trigger)


def seq_of(path, encounter, kind):
    return sql(path, "SELECT min(seq) FROM events WHERE encounter = ? AND type = ?", encounter, kind)[0][0]


def events_in(export):
    return [json.loads(line) for line in export.splitlines()[1:]]


def forged(events, bookmarks=None):
    """An export of these events, with every hash made right."""
    rows = []
    for each in events:
        previous = rows[-1].hash if rows else ""
        rows.append(chained(previous, each["op"], each["step"], each["type"], codec.encode(each["data"]), each["at"]))
    return (
        "\n".join(jsonl.written(jsonl.Header(formats.CURRENT, len(rows), rows[-1].hash, bookmarks or {}), rows)) + "\n"
    )


def files():
    return {path: path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def assert_refused(call, *arguments, saying):
    before, result = files(), call(*arguments)
    assert (result.exit_code, result.stdout) == (1, "")
    assert saying in result.stderr and len(result.stderr.splitlines()) == 1
    assert files() == before


def history(path, encounter=None):
    with exporting.checked(str(path), encounter) as sound:
        return "".join(f"{line}\n" for line in sound.history())
