"""The commands that check, copy and move a ledger."""

import os
import sys
from contextlib import ExitStack

import click

from ledger.base.refusal import LedgerFault, Refusal
from ledger.base.text import printable
from ledger.cli import ending, output
from ledger.cli.context import opened, selection
from ledger.cli.progress import tracked, waiting
from ledger.session.opened import file_named

_EXPORT_ENDINGS = {".enc": "enc", ".jsonl": "jsonl", ".json": "jsonl", ".ndjson": "jsonl"}
_LEDGER_ENDINGS = (".db", ".sqlite", ".sqlite3")


def _ledger() -> str:
    """These commands open the file themselves, since a session would stop at the first damage."""
    return file_named(selection().file)


@click.command()
def verify() -> None:
    """Check the file, its hashes and its caches.

    \b
    ledger verify
    ledger -f backup.db verify
    """
    from ledger.store.verify import verified

    with waiting("Verifying") as track:
        report = verified(_ledger(), track)
    if not report.sound:
        raise LedgerFault(report.told())
    output.say(report.told())


@click.command()
@click.argument("file")
def backup(file: str) -> None:
    """Write a checked copy of the ledger, even during play.

    It replaces FILE only if that is an earlier backup of this ledger.

    \b
    ledger backup tuesday.db
    """
    from ledger.store.backup import backed_up

    with waiting("Copying") as track:
        copy = backed_up(_ledger(), file, track)
    ending.watch()
    if copy.is_damaged:
        ending.note_refusal()
        output.complain(copy.message)
    else:
        output.say(copy.message)


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(["enc", "jsonl"], case_sensitive=False),
    help="enc is the steps in force, as a script. jsonl is the whole history, for import. "
    "[default: enc, unless FILE ends in .jsonl or .json]",
)
@click.option("-o", "--output", "path", metavar="FILE", help="Write to this file.")
@click.option("--partial", is_flag=True, help="Of a damaged encounter, write all that can be saved.")
def export(form: str | None, path: str | None, partial: bool) -> None:
    """Write the encounter out, as a script or with its history.

    \b
    ledger export -o bridge.enc
    ledger -e "The bridge" export --format jsonl -o bridge.jsonl
    """
    from ledger.base import saving
    from ledger.session import exporting

    if path is not None and path != "-":
        saving.check_output(path)
    form = _export_format(form, path or "")
    with ExitStack() as stack:
        with waiting("Checking") as track:
            sound = stack.enter_context(exporting.checked(_ledger(), selection().encounter, partial, track))
        lines = sound.history() if form == "jsonl" else exporting.script(sound.fight)
        total = sound.events if form == "jsonl" else len(sound.fight.timeline)
        if path in (None, "-"):  # A script has no way to escape a control character, and a pipe may end on a screen.
            lines = map(printable, lines)
        on_screen = path in (None, "-") and sys.stdout.isatty()
        output.deliver(lines if on_screen else tracked(lines, "Writing", total), path)
    if sound.notice:
        output.complain(sound.notice)


def _export_format(asked: str | None, path: str) -> str:
    """A file must hold what its name says, or the GM finds out only when it is needed."""
    suffix = os.path.splitext(path)[1].lower()
    if suffix in _LEDGER_ENDINGS:
        raise Refusal(f"An export is not a ledger. Name it .enc or .jsonl, or copy the ledger: ledger backup {path}")
    named = _EXPORT_ENDINGS.get(suffix)
    if asked and named and asked != named:
        raise Refusal(f"A file that ends in {suffix} cannot be in the {asked} format. End its name in .{asked}.")
    return asked or named or "enc"


@click.command("import")
@click.argument("file")
def import_(file: str) -> None:
    """Add an encounter from a jsonl export, or bring one up to date.

    \b
    ledger import bridge.jsonl
    """
    from ledger.session.importing import imported

    with waiting("Importing") as track:
        told = imported(opened(), file, track)
    output.say(told)
