"""`play`."""

import click

from ledger.cli.context import opened
from ledger.cli.prompt import piped


@click.command()
def play() -> None:
    """Run a fight at a prompt, with completion and a status bar.

    \b
    ledger play
    ledger -e "The bridge" play
    """
    if not piped.play(opened()):
        click.get_current_context().exit(1)
