"""What to tell a GM when SQLite cannot do its job."""

import os
import sqlite3

from ledger.base.refusal import LedgerFault

_KEPT = "Nothing was written."


def explained(error: sqlite3.Error, path: str) -> LedgerFault:
    code = getattr(error, "sqlite_errorname", "")
    folder = os.path.dirname(os.path.abspath(path))
    if code == "SQLITE_FULL":
        return LedgerFault(f"The disk that holds {path} is full. {_KEPT} Free some space, and try again.")
    if code == "SQLITE_NOTADB":
        return foreign(path)
    if code.startswith("SQLITE_BUSY"):
        return LedgerFault(f"Another program has kept {path} locked. {_KEPT} Close it, and try again.")
    if os.path.isdir(path):
        return LedgerFault(f"{path} is a folder. Name a ledger file, such as campaign.db.")
    if not os.path.isdir(folder):
        return LedgerFault(f"There is no folder {folder} to keep {path} in. Create it, or name another file.")
    if code.startswith(("SQLITE_READONLY", "SQLITE_CANTOPEN", "SQLITE_PERM")):
        return LedgerFault(
            f"{path} or its folder is read-only, or not yours to open. {_KEPT} "
            "Change the permissions, or work on a copy in another folder."
        )
    if code.startswith("SQLITE_IOERR"):
        return LedgerFault(f"The disk failed to read or write {path}, and may be full. {_KEPT} Check it.")
    return damaged(path, str(error))


def foreign(path: str) -> LedgerFault:
    return LedgerFault(f"{path} is not a Grapple Ledger file, and was left alone. Name another with -f.")


def damaged(path: str, cause: str) -> LedgerFault:
    return LedgerFault(
        f"{path} is damaged ({cause}). Run ledger verify, and then export the encounters that are whole, "
        "or go back to a backup."
    )
