"""`demo`."""

import tempfile
from pathlib import Path

import click

from ledger import recap
from ledger.cli import output
from ledger.lab import scripts
from ledger.lab.scripts import exchanges
from ledger.session.session import Session


@click.command()
def demo() -> None:
    """Play a fight with a disputed ruling, and print its recap.

    It uses a temporary file, and leaves your ledger alone.

    \b
    ledger demo
    """
    script = scripts.load(str(Path(__file__).with_name("demo.enc")))
    with tempfile.TemporaryDirectory() as folder, Session(Path(folder, "demo.db")) as session:
        output.say("Lines after > are what the GM types.\n")
        for _, text in exchanges(scripts.run_through(session, script), endings=False):
            output.say(text + "\n")
        output.say(f"$ ledger recap --format text\n{recap.of(session.fight(), 'text', player=True)}\n")
    output.say("To run a fight of your own: ledger play")
