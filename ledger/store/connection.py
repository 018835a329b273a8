"""One SQLite connection, which waits its turn and raises only what a GM can read."""

import os
import sqlite3
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import sqlite_utils

from ledger.store import faults

# The rollback journal keeps the whole ledger in the one file that a GM copies or syncs. WAL would not.
PRAGMAS = ("synchronous = EXTRA", "fullfsync = ON")
PATIENCE = 60  # Seconds to wait for another process's lock.
_ERRORS = (sqlite3.Error, UnicodeDecodeError)  # SQLite's message may quote damaged bytes.


class Connection:
    """`path` is the file that messages name."""

    def __init__(self, uri: str, path: str) -> None:
        self.path = path
        try:
            self.raw = sqlite3.connect(uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True)
        except sqlite3.Error as error:
            raise faults.explained(error, path) from None
        self._db = sqlite_utils.Database(self.raw, execute_plugins=False, recursive_triggers=False)

    @classmethod
    def to(cls, path: str, mode: str = "rw", pragmas: Sequence[str] = PRAGMAS) -> "Connection":
        """Even a reader opens the file `rw`, since only a writer can roll back the journal that a crash left."""
        connection = cls(f"{Path(path).absolute().as_uri()}?mode={mode}", path)
        try:
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}")
        except BaseException:
            connection.close()
            raise
        return connection

    def close(self) -> None:
        self._db.close()

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """SQLite's own wait backs off in step, so a busy writer can starve the others. Ours has jitter."""
        deadline = None
        while True:
            try:
                rows: list[Any] = self._db.execute(sql, parameters).fetchall()
                return rows
            except _ERRORS as error:
                deadline = deadline or time.monotonic() + PATIENCE
                if not faults.code_of(error).startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise faults.explained(error, self.path) from None
            time.sleep(0.001 + os.urandom(1)[0] / 25_000)

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        found = self.execute(sql, parameters)
        return found[0][0] if found else None

    def insert(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        """Only with the write lock held, so that there is nothing to wait for."""
        try:
            self.raw.executemany(sql, rows)
        except _ERRORS as error:
            raise faults.explained(error, self.path) from None
