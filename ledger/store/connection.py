"""One SQLite connection, which waits its turn and raises only what a GM can read, and opening a file as a ledger."""

import os
import sqlite3
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from typing import Any

from ledger.base.refusal import LedgerFault
from ledger.store import faults, formats, schema

MEMORY = ":memory:"
# The rollback journal keeps the whole ledger in the one file that a GM copies or syncs. WAL would not.
PRAGMAS = ("synchronous = EXTRA", "fullfsync = ON", "cell_size_check = ON")
PATIENCE = 60  # Seconds to wait for another process's lock.
OLDEST_SQLITE = (3, 37)  # The first that has STRICT tables.
_ERRORS = (sqlite3.Error, UnicodeDecodeError)  # SQLite's message may quote damaged bytes.
_MARKS = """SELECT *, (SELECT count(*) FROM sqlite_master),
(SELECT count(*) FROM sqlite_master WHERE name = 'events_that_start')
FROM pragma_application_id, pragma_user_version, pragma_page_size"""

Stamp = tuple[int, ...]


def uri_of(file: str) -> str:
    """With every byte escaped, separators too, so that SQLite never takes the server of a network path for a host."""
    return "file:%" + os.fsencode(file).hex("%")


class Connection:
    """`path` is the file that messages name."""

    def __init__(self, uri: str, path: str) -> None:
        self.path = path
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise faults.old_sqlite("is version {}.{}.{}".format(*sqlite3.sqlite_version_info))
        with self.explaining():
            self.raw = sqlite3.connect(uri, timeout=0, isolation_level=None, check_same_thread=False, uri=True)

    @classmethod
    def to(cls, file: str, path: str, mode: str = "rw", pragmas: Sequence[str] = PRAGMAS) -> "Connection":
        """Even a reader opens the file `rw`, since only a writer can roll back the journal that a crash left."""
        connection = cls(f"{uri_of(file)}?mode={mode}", path)
        try:
            for pragma in pragmas:
                connection.execute(f"PRAGMA {pragma}")
        except BaseException:
            connection.close()
            raise
        return connection

    def close(self) -> None:
        self.raw.close()

    def execute(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """SQLite's own wait has fixed delays, so a busy writer can starve the others. Ours are random."""
        deadline = None
        while True:
            try:
                return self.raw.execute(sql, parameters).fetchall()
            except _ERRORS as error:
                deadline = deadline or time.monotonic() + PATIENCE
                if not faults.code_of(error).startswith("SQLITE_BUSY") or time.monotonic() > deadline:
                    raise faults.explained(error, self.path) from None
            time.sleep(0.001 + os.urandom(1)[0] / 25_000)

    def scan(self, sql: str, parameters: Sequence[object] = ()) -> list[Any]:
        """As `execute`, but text that is not UTF-8 is returned, so that one garbled row does not hide the others."""
        self.raw.text_factory = lambda raw: raw.decode(errors="surrogateescape")
        try:
            return self.execute(sql, parameters)
        finally:
            self.raw.text_factory = str

    def value(self, sql: str, parameters: Sequence[object] = ()) -> Any:
        """The first column of the first row, or None."""
        found = self.execute(sql, parameters)
        return found[0][0] if found else None

    def insert(self, sql: str, rows: Iterable[Sequence[Any]]) -> None:
        """Only with the write lock held, so that there is nothing to wait for."""
        with self.explaining():
            self.raw.executemany(sql, rows)

    @contextmanager
    def reading(self) -> Iterator[None]:
        """Wait for the read lock and hold it, for work on `raw`, which would not wait."""
        self.execute("BEGIN")
        try:
            self.execute("SELECT count(*) FROM sqlite_master")
            yield
        finally:
            if self.raw.in_transaction:
                self.execute("ROLLBACK")

    @contextmanager
    def explaining(self) -> Iterator[None]:
        try:
            yield
        except _ERRORS as error:
            raise faults.explained(error, self.path) from None


def full_name(path: str) -> str:
    """The name that goes on meaning this file if the program changes its folder."""
    if "\0" in path:
        raise LedgerFault("No file can have a name with a null character in it.")
    return os.path.abspath(path) if os.name == "nt" else path if os.path.isabs(path) else f"{os.getcwd()}/{path}"


def stamp_of(file: str) -> Stamp | None:
    """What changes when the file is written to or replaced. None if there is no file."""
    try:
        found = os.stat(file)
    except PermissionError:  # Its folder is closed to us. Opening it will give that cause.
        return ()
    except (OSError, ValueError):
        return None
    return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns


def opened(file: str, path: str) -> Connection | None:
    """None if there is no file, or an empty one."""
    if stamp_of(file) is None:
        return None
    if os.path.exists(file) and not os.path.isfile(file) and not os.path.isdir(file):
        raise faults.foreign(path)  # A device, or a pipe, on which SQLite would wait for ever.
    if os.path.exists(f"{file}-wal"):
        # Closing a database in WAL mode writes to it, so first see whose it is without touching its log.
        with closing(Connection.to(file, path, "ro&immutable=1", ())) as peek, suppress(faults.Damaged):
            if not holds_ledger(peek, file):
                raise faults.foreign(path)
    db, found = Connection.to(file, path), False
    try:
        found = holds_ledger(db, file)
    finally:
        if not found:
            db.close()
    return db if found else None


def holds_ledger(db: Connection, file: str, whole: bool = True) -> bool:
    """False for an empty file. Someone else's is refused, as is a newer one, or one that should be `whole`."""
    ((owner, version, page, tables, our_indexes),) = db.execute(_MARKS)
    # SQLite pads a last page that is cut short, and takes a file of one byte for an empty one.
    stamp = stamp_of(file)
    ragged = whole and stamp and stamp[2] % page
    if not (owner or version or tables or ragged):
        return False
    if owner != schema.APPLICATION_ID and not our_indexes:
        raise faults.foreign(db.path)
    if version > formats.CURRENT:
        raise faults.newer(db.path, version)
    if ragged or (whole and (version < 1 or owner != schema.APPLICATION_ID)):
        raise faults.Damaged(db.path, "it has been cut short" if ragged else "its header is wrong")
    return True
