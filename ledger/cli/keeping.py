"""The commands that check, copy and move a ledger."""

import click

from ledger.book import export as exporting
from ledger.cli import output
from ledger.cli.context import opened


@click.command()
@click.option("-o", "--output", "path", metavar="FILE", help="Write to this file.")
def export(path: str | None) -> None:
    """Write the encounter out, as a script.

    \b
    ledger export -o bridge.enc
    """
    session = opened(existing=True)
    output.deliver(exporting.script(session.fight()), path, session.store.path)
