"""What to tell a GM when SQLite cannot do its job."""

import os

from ledger.base.refusal import LedgerFault
from ledger.base.text import shortened

_KEPT = "Nothing was written."


class Damaged(LedgerFault):
    """The file does not hold what was written to it. Some of it may still be read."""

    def __init__(self, path: str, cause: str) -> None:
        super().__init__(
            f"{path} is damaged ({cause}). Run ledger verify, which says what is whole and how to save the rest."
        )
        self.detail = cause


class Unfamiliar(LedgerFault):
    """The file holds something that this release cannot read, and so cannot safely pass over."""

    def __init__(self, path: str, seq: int, what: str) -> None:
        super().__init__(
            f"{path} holds {what} that this release does not know, at event {seq}. It was left alone. "
            "If a newer release wrote it, upgrade Grapple Ledger. If not, the file is damaged: run ledger verify."
        )


def code_of(error: Exception) -> str:
    return getattr(error, "sqlite_errorname", "")


def explained(error: Exception, path: str) -> LedgerFault:
    if str(error).startswith(("no such function: json", "no such table: json_each")):
        return old_sqlite("was built without JSON")
    if str(error).startswith("no such table"):
        return Damaged(path, shortened(str(error)))
    code, folder = code_of(error), os.path.dirname(os.path.abspath(path))
    if code == "SQLITE_FULL":
        return LedgerFault(f"The disk that holds {path} is full. {_KEPT} Free some space, and try again.")
    if code in ("SQLITE_NOTADB", "SQLITE_READONLY") and has_bad_header(path):
        return Damaged(path, "its header is wrong")
    if code == "SQLITE_NOTADB":
        return foreign(path)
    if code.startswith("SQLITE_BUSY"):
        return LedgerFault(f"Another program has kept {path} locked. {_KEPT} Close it, and try again.")
    if code == "SQLITE_READONLY_DBMOVED":
        return LedgerFault(f"{path} was moved or replaced while it was open, as by a sync. {_KEPT} Try again.")
    if code in ("SQLITE_IOERR_LOCK", "SQLITE_IOERR_RDLOCK", "SQLITE_PROTOCOL", "SQLITE_NOLFS"):
        return LedgerFault(f"The disk that holds {path} cannot lock it. {_KEPT} Work on a copy on this machine's disk.")
    if os.path.isdir(path):
        return LedgerFault(f"{path} is a folder. Name a ledger file, such as campaign.db.")
    if not os.path.isdir(folder):
        return LedgerFault(f"There is no folder {folder} to keep {path} in. Create it, or name another file.")
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM", "SQLITE_IOERR_DELETE")):
        journal = f", with {path}-journal beside it," if os.path.exists(f"{path}-journal") else ""
        return LedgerFault(
            f"{path} or its folder is read-only, or not yours to open. {_KEPT} "
            f"Change the permissions, or work on a copy{journal} in another folder."
        )
    if code.startswith("SQLITE_IOERR"):
        return LedgerFault(f"The disk failed to read or write {path}, and may be full. {_KEPT} Check it.")
    return Damaged(path, shortened(str(error)) or "SQLite cannot read it")


def has_bad_header(path: str) -> bool:
    """Whether it is marked as a ledger, but its header has values that SQLite never writes."""
    try:
        with open(path, "rb") as file:
            header = file.read(100)
    except OSError:
        return False
    is_usual = header.startswith(b"SQLite format 3\0") and header[18:24] in (b"\1\1\0@  ", b"\2\2\0@  ")
    return header[68:72] == b"GRPL" and not (is_usual and int.from_bytes(header[16:18]).bit_count() == 1)


def beyond_saving(path: str) -> LedgerFault:
    return LedgerFault(f"{path} is damaged, and no encounter can be read from it. Go back to a backup.")


def foreign(path: str) -> LedgerFault:
    return LedgerFault(f"{path} is not a Grapple Ledger file, and was left alone. Name another with -f.")


def newer(path: str, version: int) -> LedgerFault:
    return LedgerFault(
        f"{path} is in format {version}, which is newer than this release reads. "
        "It was left alone. Upgrade Grapple Ledger to open it. If no newer release wrote it, the file is damaged."
    )


def old_sqlite(how: str) -> LedgerFault:
    return LedgerFault(
        f"The SQLite in this Python {how}, and the ledger needs 3.37 or later, with JSON. Your ledger was left "
        "alone. Install a newer Python, or on Linux a newer SQLite library."
    )


def replaced(path: str) -> LedgerFault:
    return LedgerFault(
        f"{path} was replaced while it was open, as by a sync, and this copy lacks lines that the other had. "
        f"{_KEPT} See how the fight stands with show, and then type the line again."
    )


def gone(path: str) -> LedgerFault:
    return LedgerFault(f"{path} was moved or removed while it was open. {_KEPT} Put it back, or open it again.")
