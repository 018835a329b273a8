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

edition_option = click.option(
    "--edition",
    type=click.Choice(["2014", "2024"]),
    callback=lambda _, __, year: year and int(year),
    help="Whose library to use. It is the open encounter's, unless you say.",
)


@click.group()
def bestiary() -> None:
    """Look up the SRD's monsters, and load your own.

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
@click.option("--own", is_flag=True, help="Leave out the library's monsters.")
@click.option("--all", "everything", is_flag=True, help="With no TEXT, list the library's as well as your own.")
@edition_option
@json_option
def list_(words: tuple[str, ...], own: bool, everything: bool, edition: int | None, as_json: bool) -> None:
    """List the entries, yours and the library's, with TEXT in their name or as their type.

    With no TEXT it lists your own, or the library's if you have none.

    \b
    ledger bestiary list
    ledger bestiary list dragon
    """
    session, text = opened(), " ".join(words)
    rules = shelf.edition_of(session, edition)
    entries = shelf.search(session.encounters, text, rules, own or not (text or everything))
    more = [] if own or text or everything else ["The library has more: ledger bestiary list --all"]
    if more and not entries:
        entries, more = shelf.search(session.encounters, text, rules), []
    if as_json:
        output.say_json([view.json(entry) for entry in entries])
    elif entries:
        output.say_each(view.table(entries) + more)
    elif own:
        output.say("You have no such entry. Load your own with: ledger bestiary load FILE")
    else:
        output.say(shelf.missing(session.encounters, text, rules))


@bestiary.command()
@click.argument("words", nargs=-1, required=True, metavar="NAME")
@edition_option
def show(words: tuple[str, ...], edition: int | None) -> None:
    """Print one entry, with what its actions became.

    Each is shown as a line, or as text that is not automated.

    \b
    ledger bestiary show ogre
    ledger bestiary show adult red
    """
    output.say(corrections.shown(opened(), " ".join(words), edition))


@bestiary.command(context_settings={"ignore_unknown_options": True})
@click.argument("words", nargs=-1, required=True, metavar="LINE")
@click.option("--forget", is_flag=True, help="Take back every correction to the entry that is named.")
@edition_option
def correct(words: tuple[str, ...], forget: bool, edition: int | None) -> None:
    """Change an entry with a set, weapon or power line. It still holds when the file is loaded again.

    Only the words that you give change. none or no takes one away.

    \b
    ledger bestiary correct weapon crocodile bite grab=13 gives=none
    ledger bestiary correct set ogre hp=70
    ledger bestiary correct --forget ogre
    """
    if forget:
        output.say(corrections.forget(opened(), " ".join(words), edition))
    else:
        output.say(corrections.correct(opened(), joined(words), edition))
