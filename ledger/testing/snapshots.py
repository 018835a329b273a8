"""Comparing a script's transcript with its snapshot, and naming the first line that differs."""

import difflib
from pathlib import Path

from syrupy.assertion import SnapshotAssertion
from syrupy.extensions.single_file import SingleFileSnapshotExtension, WriteMode

from ledger.base.text import printable
from ledger.lab.scripts import Played, Script, exchanges
from ledger.views.layout import wrapped

_WIDTH = 100
_MOST_SHOWN = 40


class Transcript(SingleFileSnapshotExtension):
    file_extension = "txt"
    _write_mode = WriteMode.TEXT


def mismatch(snapshot: SnapshotAssertion, script: Script, played: list[Played]) -> list[str]:
    """What to report, if anything. A script that was cut short by a refusal never replaces its snapshot."""
    snapshot = snapshot.use_extension(Transcript)
    lines = [(each, line) for each, text in exchanges(played) for line in wrapped(printable(text), _WIDTH).split("\n")]
    now = [line for _, line in lines]
    path = Path(Transcript.get_location(test_location=snapshot.test_location, index=0))
    stored = path.read_text("utf-8", "replace") if path.is_file() else None
    was = (stored or "").split("\n")
    if played and played[-1].answer.refusal:
        if stored is None or snapshot != stored:  # Compared, so that syrupy does not delete it as unused.
            return []
        was = was[: len(now)]
    elif snapshot == "\n".join(now):
        return []
    elif stored is None:
        return [f"{script.name} has no snapshot yet. Record one with: pytest --snapshot-update"]
    if was == now:
        return []
    at = next((at for at, pair in enumerate(zip(was, now, strict=False)) if pair[0] != pair[1]), len(now) - 1)
    where = f"{script.name}:{lines[at][0].number}" if lines else script.name
    diff = list(difflib.unified_diff(was, now, "snapshot", "now", lineterm="", n=2))
    shown = [*diff[:_MOST_SHOWN], *["..."] * (len(diff) > _MOST_SHOWN)]
    accept = "If that is what you meant, accept it with --snapshot-update."
    return ["\n".join([f"{where}: the transcript first differs at this line.", *shown, accept])]
