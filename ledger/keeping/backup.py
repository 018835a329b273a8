"""`backup`: a consistent copy of the whole ledger, checked before it takes its name."""

import os
from contextlib import closing, suppress
from typing import NamedTuple

from ledger.base import saving
from ledger.base.refusal import LedgerFault, Refusal
from ledger.base.text import counted
from ledger.keeping.audit import Track, untracked
from ledger.keeping.verify import verified
from ledger.store import copying
from ledger.store.database import Store, existing


class Backup(NamedTuple):
    message: str
    is_damaged: bool = False


def backed_up(ledger: str, path: str, track: Track = untracked) -> Backup:
    """Write the copy, and say what it holds. The only file that it replaces is an earlier copy of this ledger."""
    with closing(existing(Store(ledger))) as store:
        replacing = _check_target(store, path)
        # A copy holds the same secrets, so nobody may read it who may not read the ledger.
        with saving.drafted(path, os.stat(ledger).st_mode & 0o666 | 0o600) as draft:
            copying.snapshot(store, draft, path)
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
        if os.path.isfile(path) and (copying.contains(store, earlier) if earlier.exists else not os.path.getsize(path)):
            return earlier.exists
    raise Refusal(
        f"{path} already exists, and is not an earlier backup of {store.path}. It was left alone. Name another file."
    )
