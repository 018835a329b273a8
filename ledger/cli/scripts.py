"""`run` and `test`."""

import click

from ledger.base.refusal import Refusal
from ledger.base.text import counted
from ledger.cli import ending, output
from ledger.cli.context import json_option, opened
from ledger.cli.progress import tracked
from ledger.lab import scripts


@click.command()
@click.argument("script")
@json_option
@click.option("--no-state", is_flag=True, help="Leave the state out of the JSON.")
@click.option("--keep-going", is_flag=True, help="Report refused lines, and keep the rest.")
def run(script: str, as_json: bool, no_state: bool, keep_going: bool) -> None:
    """Play a script into the ledger, all or nothing.

    \b
    ledger run bridge.enc
    ledger run - < bridge.enc
    """
    loaded = scripts.load(script)
    if not loaded.lines:
        output.complain(f"{loaded.name} has no lines to play.")
    played = scripts.run(opened(), loaded, keep_going, lambda lines: tracked(lines, "Playing"))
    refused = [each for each in played if each.answer.refusal]
    if refused:
        ending.note_refusal()
    for each in played:
        if as_json:
            output.say_json(each.answer.json(each.number, not no_state))
        if each.answer.refusal:
            output.complain(each.complaint(loaded))
        elif not as_json and (keep_going or not refused):
            output.say(each.answer.tell())
    if refused and keep_going:
        output.complain(f"Refused {counted(len(refused), 'line')}, and kept the other {len(played) - len(refused)}.")
    elif refused:
        raise Refusal("Nothing was written. Mend that line, or add --keep-going to keep the others.")


@click.command()
@click.argument("paths", nargs=-1, required=True, metavar="PATH...")
def test(paths: tuple[str, ...]) -> None:
    """Check the expect lines of scripts, without touching the ledger.

    \b
    ledger test bridge.enc
    ledger test fights/
    """
    found, failed = list(scripts.found_in(paths)), 0
    for path in found:
        try:
            with scripts.scratch() as session:
                played = scripts.run_through(session, scripts.load(path), lambda lines: tracked(lines, "Playing"))
        except Refusal as refusal:
            failed += 1
            output.say(f"FAIL  {path}")
            output.complain(str(refusal))
        else:
            checks = sum(each.kind == "expect" for each in played)
            output.say(f"ok    {path} ({counted(checks, 'check')})")
    output.say(f"{len(found) - failed} passed, {failed} failed.")
    if failed:
        click.get_current_context().exit(1)
