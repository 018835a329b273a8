"""The command that puts the table in a browser."""

import click

from ledger.cli import output
from ledger.cli.context import opened


@click.command()
@click.option(
    "--host", default="127.0.0.1", metavar="H", show_default=True, help="0.0.0.0 lets phones on your network in."
)
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8420, metavar="P", show_default=True, help="0 picks a free one."
)
def serve(host: str, port: int) -> None:
    """The table in a browser, with a page for the players.

    It prints the address of each page. Keep the GM's to yourself.

    \b
    ledger serve
    ledger serve --host 0.0.0.0
    """
    from ledger.web.server import serve_until_stopped

    serve_until_stopped(opened(), host, port, output.say)
