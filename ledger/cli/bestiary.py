"""`bestiary`."""

import sys
from functools import partial

import click

from ledger.cli import ending, output
from ledger.cli.context import json_option, opened
from ledger.cli.lines import joined
from ledger.cli.progress import tracked
from ledger.session import bestiary as shelf
from ledger.session import corrections
from ledger.views import bestiary as view


@click.group()
def bestiary() -> None:
    """Load your own stat blocks, to add them by name.

    \b
    ledger bestiary load monsters.json party.csv
    ledger bestiary show ogre
    ledger do add Brute from=ogre
    """


@bestiary.command()
@click.argument("paths", nargs=-1, required=True, metavar="FILE...")
def load(paths: tuple[str, ...]) -> None:
    """Read stat blocks into the ledger.

    A file may be from 5e-database, Open5e, 5etools, Foundry, Fight Club, Fantasy Statblocks, Improved Initiative,
    Tetra-cube or D&D Beyond, a spreadsheet, or stat blocks as text or Markdown. A folder, such as an Obsidian
    vault, is searched for them. - is standard input.

    \b
    ledger bestiary load monsters.json party.csv
    ledger bestiary load - < ogre.txt
    """
    session = opened()
    if "-" in paths and sys.stdin.isatty():
        output.complain("Paste the stat blocks. Then press Ctrl-D on an empty line (on Windows, Ctrl-Z and Enter).")
    readings, problems = shelf.read(paths, partial(tracked, label="Reading"), partial(tracked, label="Opening"))
    if problems:
        ending.note_refusal()
    for report in shelf.shelve(session, readings):
        output.say(view.loaded(report))
    output.complain("\n".join(problems))


@bestiary.command("list")
@click.argument("words", nargs=-1, metavar="[TEXT]")
@json_option
def list_(words: tuple[str, ...], as_json: bool) -> None:
    """List the entries, or those with TEXT in their name.

    \b
    ledger bestiary list
    ledger bestiary list dragon
    """
    encounters, text = opened().encounters, " ".join(words)
    entries = shelf.search(encounters, text)
    if as_json:
        output.say_json([view.json(entry) for entry in entries])
    else:
        output.say_each(view.table(entries) if entries else [view.missing(text, encounters.campaign.shelf())])


@bestiary.command()
@click.argument("words", nargs=-1, required=True, metavar="NAME")
def show(words: tuple[str, ...]) -> None:
    """Print one entry, with what its actions became.

    Each is shown as a line, or as text that is not automated.

    \b
    ledger bestiary show ogre
    ledger bestiary show adult red
    """
    output.say(corrections.shown(opened(), " ".join(words)))


@bestiary.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="LINE")
@click.option("--forget", is_flag=True, help="Take back every correction to the entry that is named.")
def correct(words: tuple[str, ...], forget: bool) -> None:
    """Change an entry with a set, weapon or power line. It still holds when the file is loaded again.

    Only the words that you give change. none or no takes one away.

    \b
    ledger bestiary correct weapon crocodile bite grab=13 gives=none
    ledger bestiary correct set ogre hp=70
    ledger bestiary correct --forget ogre
    """
    session = opened()
    output.say(corrections.forget(session, " ".join(words)) if forget else corrections.correct(session, joined(words)))
