"""One ledger file, and its transactions."""

import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, suppress
from typing import Any, TypeVar

from ledger.base.refusal import LedgerFault
from ledger.store import faults, formats, schema
from ledger.store.chain import Row
from ledger.store.connection import Connection

T = TypeVar("T")

MEMORY = ":memory:"
_BATCH = 500
_MARKS = """SELECT *, (SELECT count(*) FROM sqlite_master)
FROM pragma_application_id, pragma_user_version, pragma_page_size"""


class Store:
    """Until the first write succeeds there is no file, and the ledger reads as empty.

    A read takes no transaction. Rows never change, so a series of short queries is as consistent as one
    long one, and it never keeps a writer waiting.
    """

    def __init__(self, path: str, connection: Connection | None = None) -> None:
        self.path = path
        # Counts the writes taken back, after which nothing that was read during them can be trusted.
        self.rollbacks = 0
        self._db = _created(Connection(MEMORY, path)) if path == MEMORY else connection
        self._closed = False

    def close(self) -> None:
        self._disconnect()
        self._closed = True

    @property
    def exists(self) -> bool:
        """Whether there is a ledger to read. It refuses a file that is something else."""
        if self._closed:
            raise LedgerFault(f"{self.path} has been closed. Open it again.")
        if self._db is None and _is_there(self.path):
            self._db = _opened(self.path)
        return self._db is not None

    @property
    def connection(self) -> Connection:
        assert self._db is not None
        return self._db

    def query(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        return self.connection.execute(sql, parameters) if self.exists else []

    def rows(self, encounter: int, last: int | None = None) -> Iterator[tuple[int, Row]]:
        """An encounter's rows, each with its `seq`, a batch at a time: those up to `last`, or all there are now."""
        after, last = 0, self.last_seq() if last is None else last
        while batch := self.query(
            "SELECT seq, op, step, type, data, at, hash FROM events "
            f"WHERE encounter = ? AND seq > ? AND seq <= ? ORDER BY seq LIMIT {_BATCH}",
            (encounter, after, last),
        ):
            if batch[-1][0] <= after:  # Or a damaged index would keep this loop going for ever.
                raise faults.damaged(self.path, "an index is out of order")
            yield from ((seq, Row(*rest)) for seq, *rest in batch)
            after = batch[-1][0]

    def last_seq(self) -> int:
        found = self.query("SELECT max(seq) FROM events")
        return (found[0][0] or 0) if found else 0

    def count(self, encounter: int) -> int:
        found = self.query("SELECT count(*) FROM events WHERE encounter = ?", [encounter])
        return found[0][0] if found else 0

    def hash_at(self, seq: int) -> str:
        return str(self.connection.value("SELECT hash FROM events WHERE seq = ?", [seq]))

    def chain_end(self, encounter: int) -> tuple[int, str]:
        """The operation and the hash of an encounter's last row."""
        found = self.query("SELECT op, hash FROM events WHERE encounter = ? ORDER BY seq DESC LIMIT 1", [encounter])
        return found[0] if found else (0, "")

    def append(self, encounter: int, rows: Sequence[Row]) -> None:
        """Only inside `writing`."""
        numbered = [(seq, encounter, *row) for seq, row in enumerate(rows, self.last_seq() + 1)]
        self.connection.insert(schema.INSERT_EVENT, numbered)

    def writing(self, work: Callable[[], T]) -> T:
        """Do the work as one transaction, on the latest rows. It is durable on return, or else undone.

        The work may be run twice, if another process creates the ledger at the same moment.
        """
        if not self.exists and (done := self._first_write(work)):
            return done[0]
        if self.connection.raw.in_transaction:
            return work()

        def in_the_latest_format() -> T:
            _migrate(self.connection)
            return work()

        return self._transaction(in_the_latest_format)

    def _transaction(self, work: Callable[[], T]) -> T:
        db = self.connection
        # SQLite trusts its cached pages while the file's count of changes is the same, as a synced copy's may be.
        db.execute("PRAGMA shrink_memory")
        # IMMEDIATE, since a reader that turns writer can fail at once, and would have read a stale state.
        db.execute("BEGIN IMMEDIATE")
        changes = db.raw.total_changes
        try:
            result = work()
            db.execute("COMMIT")
        except BaseException:
            self.rollbacks += db.raw.total_changes != changes
            if db.raw.in_transaction:  # A failed commit may have rolled back already.
                db.execute("ROLLBACK")
            raise
        return result

    def _first_write(self, work: Callable[[], T]) -> tuple[T] | None:
        """Do the work in memory and then copy it, so that a refusal leaves no file behind."""
        with closing(_created(Connection(MEMORY, self.path))) as draft:
            try:
                self._db = draft
                result = self._transaction(work)
                self._db = Connection.to(self.path, "rwc")
                if self._transaction(lambda: _copied(draft, self.connection)):
                    return (result,)
            except BaseException:
                self.rollbacks += 1
                self._disconnect()
                raise
        self.rollbacks += 1
        return None

    def _disconnect(self) -> None:
        if self._db is not None:
            self._db.close()
            self._db = None


def existing(store: Store) -> Store:
    if not store.exists:
        raise LedgerFault(f"There is no ledger at {store.path}. Name one with -f.")
    return store


def _is_there(path: str) -> bool:
    """A file in a folder that we may not enter counts, so that opening it gives the true cause."""
    try:
        os.stat(path)
    except (OSError, ValueError) as error:
        return isinstance(error, PermissionError)
    return True


def _opened(path: str) -> Connection | None:
    """None for an empty file."""
    if os.path.exists(f"{path}-wal"):
        # Closing a database in WAL mode writes to it, so first see whose it is without touching its log.
        with closing(Connection.to(path, "ro&immutable=1", ())) as peek, suppress(faults.Damaged):
            if not holds_ledger(peek):
                raise faults.foreign(path)
    db, found = Connection.to(path), False
    try:
        found = holds_ledger(db)
    finally:
        if not found:
            db.close()
    return db if found else None


def holds_ledger(db: Connection, whole: bool = True) -> bool:
    """False for an empty file. Someone else's is refused, as is a newer one, or one that should be `whole`."""
    ((owner, version, page, tables),) = db.execute(_MARKS)
    # SQLite pads a last page that is cut short, and takes a file of one byte for an empty one.
    ragged = whole and os.path.getsize(db.path) % page
    if not (owner or version or tables or ragged):
        return False
    if owner != schema.APPLICATION_ID:
        raise faults.foreign(db.path)
    if version > formats.current():
        raise faults.newer(db.path, version)
    if ragged or (whole and version < 1):
        raise faults.damaged(db.path, "it has been cut short" if ragged else "it has lost its format number")
    return True


def _created(db: Connection) -> Connection:
    for statement in (*schema.STATEMENTS, *formats.migration(1)):
        db.execute(statement)
    return db


def _copied(draft: Connection, db: Connection) -> bool:
    """False if another process has made the ledger first."""
    if holds_ledger(db):
        return False
    _created(db).insert(schema.INSERT_EVENT, draft.raw.execute("SELECT * FROM events ORDER BY seq"))
    db.insert(schema.INSERT_CHECKPOINT, draft.raw.execute("SELECT * FROM checkpoints"))
    return True


def _migrate(db: Connection) -> None:
    """Asked at every write, since a newer release may have written to the file while it was open here."""
    version = db.value("PRAGMA user_version")
    if version > formats.current():
        raise faults.newer(db.path, version)
    for statement in formats.migration(version) if version < formats.current() else ():
        db.execute(statement)
