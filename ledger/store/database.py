"""The connection to one ledger file, and its transactions."""

import os
import sqlite3
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

import sqlite_utils

from ledger.base.refusal import LedgerFault
from ledger.store import faults, schema
from ledger.store.chain import Row

T = TypeVar("T")

MEMORY = ":memory:"
# The rollback journal keeps the whole ledger in the one file that a GM copies or syncs. WAL would not.
PRAGMAS = ("synchronous = EXTRA", "fullfsync = ON")
_PATIENCE = 60  # Seconds to wait for another process's lock.
_BATCH = 2000
_INSERT = "INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?)"


class Store:
    """Until the first write succeeds there is no file, and the ledger reads as empty.

    A read takes no transaction. Rows never change, so a series of short queries is as consistent as one
    long one, and it never keeps a writer waiting.
    """

    def __init__(self, path: str) -> None:
        self.path = path
        # Counts the writes taken back, after which nothing that was read during them can be trusted.
        self.rollbacks = 0
        self._db: sqlite_utils.Database | None = None
        self._closed = False
        if path == MEMORY:
            self._start_in_memory()

    def close(self) -> None:
        self._disconnect()
        self._closed = True

    @property
    def exists(self) -> bool:
        """Whether there is a ledger to read. It refuses a file that is something else."""
        if self._closed:
            raise LedgerFault(f"{self.path} has been closed. Open it again.")
        if self._db is None and os.path.exists(self.path):
            self._connect("rw")
        return self._db is not None

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        return self._execute(sql, parameters) if self.exists else []

    def rows(self, encounter: int) -> Iterator[tuple[int, Row]]:
        """An encounter's rows as they stand now, each with its `seq`, a batch at a time."""
        after, last = 0, self.last_seq()
        while batch := self.query(
            "SELECT seq, op, step, type, data, at, hash FROM events "
            f"WHERE encounter = ? AND seq > ? AND seq <= ? ORDER BY seq LIMIT {_BATCH}",
            (encounter, after, last),
        ):
            yield from ((seq, Row(*rest)) for seq, *rest in batch)
            after = batch[-1][0]

    def last_seq(self) -> int:
        found = self.query("SELECT max(seq) FROM events")
        return (found[0][0] or 0) if found else 0

    def chain_end(self, encounter: int) -> tuple[int, str]:
        """The operation and the hash of an encounter's last row."""
        found = self.query("SELECT op, hash FROM events WHERE encounter = ? ORDER BY seq DESC LIMIT 1", [encounter])
        return found[0] if found else (0, "")

    def append(self, encounter: int, rows: Sequence[Row]) -> None:
        """Only inside `writing`."""
        self._insert([(seq, encounter, *row) for seq, row in enumerate(rows, self.last_seq() + 1)])

    def writing(self, work: Callable[[], T]) -> T:
        """Do the work as one transaction, on the latest rows. It is durable on return, or else undone.

        The work may be run twice, if another process creates the ledger at the same moment.
        """
        if not self.exists:
            done = self._first_write(work)
            if done:
                return done[0]
        if self._connection.in_transaction:
            return work()
        # IMMEDIATE, since a reader that turns writer can fail at once, and would have read a stale state.
        self._execute("BEGIN IMMEDIATE")
        changes = self._connection.total_changes
        try:
            result = work()
            self._execute("COMMIT")
        except BaseException:
            self.rollbacks += self._connection.total_changes != changes
            if self._connection.in_transaction:  # A failed commit may have rolled back already.
                self._execute("ROLLBACK")
            raise
        return result

    def _first_write(self, work: Callable[[], T]) -> tuple[T] | None:
        """Do the work in memory and then copy it, so that a refusal leaves no file behind."""
        self._start_in_memory()
        draft = self._connection
        try:
            result = self.writing(work)
            self._db = self._wrapped(self._open("rwc"))
            if self.writing(lambda: self._copy(draft)):
                return (result,)
        except BaseException:
            self.rollbacks += 1
            self._disconnect()
            raise
        finally:
            draft.close()
        self.rollbacks += 1
        return None

    def _copy(self, draft: sqlite3.Connection) -> bool:
        if self._has_ledger():
            return False
        self._create()
        self._insert(draft.execute("SELECT * FROM events ORDER BY seq"))
        self._insert(draft.execute("SELECT * FROM checkpoints"), "INSERT INTO checkpoints VALUES (?, ?, ?, ?, ?)")
        return True

    def _start_in_memory(self) -> None:
        self._db = self._wrapped(sqlite3.connect(MEMORY, isolation_level=None, check_same_thread=False))
        self._create()

    def _create(self) -> None:
        for statement in schema.STATEMENTS:
            self._execute(statement)

    def _connect(self, mode: str) -> None:
        self._db = self._wrapped(self._open(mode))
        try:
            if not self._has_ledger():
                self._disconnect()
        except BaseException:
            self._disconnect()
            raise

    def _open(self, mode: str) -> sqlite3.Connection:
        # Even to read, `rw`: only a writer can roll back the journal that a crash left.
        uri = f"{Path(self.path).absolute().as_uri()}?mode={mode}"
        try:
            connection = sqlite3.connect(uri, 0, isolation_level=None, check_same_thread=False, uri=True)
        except sqlite3.Error as error:
            raise faults.explained(error, self.path) from None
        try:
            for pragma in PRAGMAS:
                self._patiently(connection.execute, f"PRAGMA {pragma}", ())
        except BaseException:
            connection.close()
            raise
        return connection

    def _wrapped(self, connection: sqlite3.Connection) -> sqlite_utils.Database:
        return sqlite_utils.Database(connection, execute_plugins=False, recursive_triggers=False)

    def _has_ledger(self) -> bool:
        """False for an empty file. Someone else's, or a newer one, is refused."""
        ((owner, version, tables),) = self._execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
        )
        if not (owner or version or tables):
            return False
        if owner != schema.APPLICATION_ID:
            raise faults.foreign(self.path)
        if version > schema.VERSION:
            raise LedgerFault(
                f"{self.path} is in format {version}, which is newer than this release reads. "
                "It was left alone. Upgrade Grapple Ledger to open it."
            )
        return True

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None

    @property
    def _connection(self) -> sqlite3.Connection:
        assert self._db is not None
        connection: sqlite3.Connection = self._db.conn
        return connection

    def _insert(self, rows: Any, sql: str = _INSERT) -> None:
        try:
            self._connection.executemany(sql, rows)
        except sqlite3.Error as error:
            raise faults.explained(error, self.path) from None

    def _execute(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        assert self._db is not None
        return self._patiently(self._db.execute, sql, parameters)

    def _patiently(self, execute: Callable[..., Any], sql: str, parameters: Sequence[object]) -> list[Any]:
        """SQLite's own wait backs off in step, so a busy writer can starve the others. Ours has jitter."""
        deadline = None
        while True:
            try:
                rows: list[Any] = execute(sql, parameters).fetchall()
                return rows
            except sqlite3.Error as error:
                deadline = deadline or time.monotonic() + _PATIENCE
                busy = getattr(error, "sqlite_errorname", "").startswith("SQLITE_BUSY")
                if not busy or time.monotonic() > deadline:
                    raise faults.explained(error, self.path) from None
            time.sleep(0.001 + os.urandom(1)[0] / 25_000)
