"""The commands that look at a ledger."""

import sys
from contextlib import suppress

import click

from ledger import players
from ledger.cli import output
from ledger.cli.context import json_option, opened
from ledger.cli.progress import waiting
from ledger.players import notices
from ledger.views import data, status, steps
from ledger.views import log as lists

_player = click.option("--player", is_flag=True, help="Only what may be shown to the table.")


@click.command()
@click.option("--at", metavar="STEP", help="Just after this step, and not now.")
@_player
@json_option
def show(at: str | None, player: bool, as_json: bool) -> None:
    """How the fight stands.

    \b
    ledger show
    ledger show --at 12
    ledger show --player
    """
    fight = opened(existing=True).fight()
    place = fight.timeline.find(at) if at else None
    if as_json:
        with waiting("Reading"):
            state = players.state(fight, place) if player else data.state(fight.standing(place))
        output.say_json(state)
        return
    with waiting("Reading"):
        told = (
            players.shown(fight, place)
            if player
            else status.shown(fight.standing(place), place.step if place else None)
        )
        hidden = [] if player or place else list(notices.still_hidden(fight))
    output.say("\n".join([told, *[""] * bool(hidden), *hidden]))


@click.command()
@click.option("--all", "everything", is_flag=True, help="The undone and superseded steps too.")
@_player
@json_option
def log(everything: bool, player: bool, as_json: bool) -> None:
    """The steps of the fight, a line each.

    \b
    ledger log
    ledger -e "The bridge" log --all
    """
    fight = opened(existing=True).fight()
    view = players if player else lists
    if as_json:
        with waiting("Reading"):
            listing = view.steps_json(fight, everything)
        output.say_json(listing)
        return
    with waiting("Reading"):
        lines = list(view.steps(fight, everything))
    output.say_each(lines)


@click.command()
def history() -> None:
    """Every line that wrote something, numbered for restore.

    \b
    ledger history
    ledger do restore 12
    """
    with waiting("Reading"):
        lines = lists.operations(opened(existing=True).fight())
    output.say_each(lines)


@click.command()
def encounters() -> None:
    """The ledger's encounters. A * marks the current one.

    \b
    ledger encounters
    ledger do use 2
    """
    found = opened(existing=True).encounters
    with waiting("Reading"):
        lines = lists.encounters(found.fights(), found.campaign.current())
    output.say_each(lines or ["There are no encounters yet."])


@click.command()
@click.option("--pause", is_flag=True, help="Wait for Enter after each step.")
def replay(pause: bool) -> None:
    """The fight again, step by step, from its stored events.

    \b
    ledger replay --pause
    """
    fight = opened(existing=True).fight()
    output.say(f"{fight.name} ({fight.setup.rules})")
    if pause:
        output.complain("Press Enter for each step, or Ctrl-C to stop.")
    for frame in fight.each_frame():
        pause = pause and _waited()
        output.say_each(steps.told(frame))
    output.say("\n" + status.shown(fight.standing()))


def _waited() -> bool:
    """False once there is no more input to wait for."""
    with suppress(OSError):
        return bool(sys.stdin.buffer.readline())
    return False
