"""Folded states, kept so that a long fight opens at once. Any of them, or their table, may be dropped."""

from hashlib import blake2b

from ledger.base.refusal import LedgerFault
from ledger.model.operations import Logged
from ledger.model.state import State
from ledger.store import codec, schema
from ledger.store.database import Store

# Raise it with any change to `State` or `evolve`, so that older checkpoints are passed over.
FOLD_VERSION = 1


def read(store: Store, encounter: int, logged: Logged, length: int) -> State | None:
    try:
        found = store.query(
            "SELECT seal, state FROM checkpoints WHERE encounter = ? AND op = ? AND length = ?",
            (encounter, logged.number, length),
        )
    except LedgerFault:  # The events can always stand in.
        return None
    if not found or found[0][0] != seal(logged, length, found[0][1]):
        return None
    return codec.decode(State, found[0][1])


def keep(store: Store, encounter: int, logged: Logged, length: int, state: State) -> None:
    text = codec.encode(state)
    store.query(schema.CHECKPOINTS)
    store.query(
        "INSERT OR REPLACE INTO checkpoints VALUES (?, ?, ?, ?, ?)",
        (encounter, logged.number, length, seal(logged, length, text), text),
    )


def seal(logged: Logged, length: int, text: str) -> str:
    """Ties a checkpoint to its history, its code and its own bytes."""
    return blake2b(f"{FOLD_VERSION}\n{logged.hash}\n{length}\n{text}".encode(), digest_size=16).hexdigest()
