"""The lines typed in earlier runs."""

import os
from collections.abc import Iterable
from contextlib import suppress
from itertools import islice
from pathlib import Path

from prompt_toolkit.history import FileHistory, History, InMemoryHistory

_LINES_RECALLED = 1000


class _Forgiving(FileHistory):
    """A history that cannot be kept is no reason to stop a fight."""

    def load_history_strings(self) -> Iterable[str]:
        with suppress(OSError):
            return list(islice(super().load_history_strings(), _LINES_RECALLED))
        return []

    def store_string(self, string: str) -> None:
        with suppress(OSError, UnicodeError):
            # Only its owner may read it, since it holds secret notes.
            Path(str(self.filename)).parent.mkdir(0o700, parents=True, exist_ok=True)
            super().store_string(string)


def history() -> History:
    folder = os.environ.get("XDG_STATE_HOME", "")
    if not os.path.isabs(folder):
        folder = (os.name == "nt" and os.environ.get("LOCALAPPDATA")) or os.path.expanduser("~/.local/state")
    return _Forgiving(os.path.join(folder, "grapple-ledger", "history")) if os.path.isabs(folder) else InMemoryHistory()
