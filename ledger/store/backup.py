"""`backup`: a consistent copy of the whole ledger, checked before it takes its name."""

import os
import sqlite3
from contextlib import closing, suppress
from typing import NamedTuple

from ledger.base import saving
from ledger.base.refusal import LedgerFault, Refusal
from ledger.base.text import counted
from ledger.store import faults
from ledger.store.audit import Track, untracked
from ledger.store.connection import Connection
from ledger.store.database import Store, existing
from ledger.store.verify import verified


class Backup(NamedTuple):
    message: str
    is_damaged: bool = False


def backed_up(ledger: str, path: str, track: Track = untracked) -> Backup:
    """Write the copy, and say what it holds. The only file that it replaces is an earlier copy of this ledger."""
    with closing(existing(Store(ledger))) as store:
        replacing = _check_target(store, path)
        # A copy holds the same secrets, so nobody may read it who may not read the ledger.
        with saving.drafted(path, os.stat(ledger).st_mode & 0o666 | 0o600) as draft:
            _snapshot(store, draft, path)
            report = verified(draft, track)
            if not report.faults or not replacing:
                _check_target(store, path)  # Again, since the check of the copy may have taken long.
                saving.put_in_place(draft, path)
    if report.faults and replacing:
        raise LedgerFault(f"{ledger} is damaged. The earlier backup in {path} was kept. Run ledger verify.")
    if report.faults:
        return Backup(f"{ledger} is damaged. {path} is a copy of it, damage and all. Run ledger verify.", True)
    size = f"{counted(len(report.whole), 'encounter')}, {counted(report.events, 'event')}"
    return Backup(f"Brought the backup {path} up to date: {size}." if replacing else f"Backed up to {path}: {size}.")


def _snapshot(store: Store, draft: str, name: str) -> None:
    """Write the ledger as it stands between two operations to a new file, durably. Messages call it `name`."""
    with closing(Connection.to(draft, name, "rwc")) as copy, store.connection.reading():
        try:
            store.connection.raw.backup(copy.raw)
        except sqlite3.Error as error:
            damage = faults.code_of(error).startswith("SQLITE_CORRUPT")
            raise faults.explained(error, store.path if damage else name) from None


def _contains(store: Store, earlier: Store) -> bool:
    """Whether it has every event of the other, which is then an earlier copy of it."""
    ends = earlier.query("SELECT max(seq), encounter, hash FROM events GROUP BY encounter")
    return all(store.query("SELECT seq, encounter, hash FROM events WHERE seq = ?", end[:1]) == [end] for end in ends)


def _check_target(store: Store, path: str) -> bool:
    """Whether there is an earlier backup to replace."""
    if os.path.isdir(path):
        raise Refusal(f"{path} is a folder. Name a file in it, such as {os.path.join(path, 'backup.db')}.")
    own = {os.path.realpath(store.path) + ending for ending in ("", *saving.COMPANIONS)}
    if os.path.realpath(path) in own or (os.path.exists(path) and os.path.samefile(path, store.path)):
        raise Refusal(f"{path} is the ledger itself. Name another file for the backup.")
    saving.check_place(path)
    if not os.path.exists(path):
        if os.path.exists(f"{path}-journal"):  # SQLite would play it into the copy.
            raise Refusal(f"{path}-journal is left from another database. Remove it, or name another file.")
        return False
    with suppress(LedgerFault), closing(Store(path)) as earlier:
        if os.path.isfile(path) and (_contains(store, earlier) if earlier.exists else not os.path.getsize(path)):
            return earlier.exists
    raise Refusal(
        f"{path} already exists, and is not an earlier backup of {store.path}. It was left alone. Name another file."
    )
