"""`play`."""

import sys

import click

from ledger.cli.context import opened


@click.command()
def play() -> None:
    """Run a fight at a prompt, with completion and a status bar.

    Tab completes, Up recalls a line, Ctrl-C clears it and Ctrl-D leaves. Every line is saved when it is
    answered. Lines may be piped in too.

    \b
    ledger play
    ledger -e "The bridge" play
    """
    if sys.stdin and sys.stdin.isatty():
        from ledger.cli.prompt import table

        table.play(opened())
    else:
        from ledger.cli.prompt import piped

        piped.play(opened())
