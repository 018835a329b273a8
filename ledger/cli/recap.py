"""`ledger recap`."""

import os
import sys
from datetime import date

import click

from ledger.base import dates
from ledger.base.saving import check_output
from ledger.cli import output
from ledger.cli.context import opened, selection
from ledger.cli.progress import waiting
from ledger.history.fight import Fight
from ledger.session.session import Session

_FORMATS = ("md", "html", "text", "discord", "obsidian", "json")
_ENDINGS = {".html": "html", ".htm": "html", ".txt": "text", ".json": "json"}


@click.command()
@click.option(
    "--format", "form", type=click.Choice(_FORMATS, case_sensitive=False), help="[default: md, or as FILE ends]"
)
@click.option("--gm", is_flag=True, help="The GM's copy, with every secret and number. [default for json]")
@click.option("--player", is_flag=True, help="Only what may be shown to the table. [default, except for json]")
@click.option("--short", is_flag=True, help="A paragraph and the highlights, for each fight.")
@click.option("--dice", is_flag=True, help="Give the dice and sums too.")
@click.option("--since", metavar="DATE", help='Every encounter played since then: today, friday, "3 March".')
@click.option("--all", "everything", is_flag=True, help="The whole campaign, with totals and records.")
@click.option("-o", "--output", "path", metavar="FILE", help="Write to this file.")
def recap(
    form: str | None,
    gm: bool,
    player: bool,
    short: bool,
    dice: bool,
    since: str | None,
    everything: bool,
    path: str | None,
) -> None:
    """The story of a fight, an evening or the campaign, to post.

    \b
    ledger recap
    ledger recap --since today --short --format discord
    ledger recap --all --gm -o campaign.html
    """
    from ledger import recap as recaps

    if sum([selection().encounter is not None, since is not None, everything]) > 1:
        raise click.UsageError("Choose one of -e, --since and --all: each says which encounters to tell.")
    start = None if since is None else dates.moment(since, date.today())
    form = form or _ENDINGS.get(os.path.splitext(path or "")[1].lower(), "md")
    if gm and (player or form == "discord"):
        other = "--player" if player else "--format discord, which is always for the players"
        raise click.UsageError(f"Choose one of --gm and {other}.")
    player = player or not (gm or form == "json")
    if path not in (None, "-"):
        check_output(path or "")
    session = opened(existing=True)
    with waiting("Writing") as track:
        if start or everything:
            fights = track(session.encounters.fights(), "Reading", len(session.encounters.campaign.names()))
            text = recaps.of_many(fights, form, player=player, dice=dice, short=short, since=start)
        else:
            fight = session.fight() if selection().encounter is not None else _last_played(session, player)
            text = (
                recaps.of(fight, form, player=player, dice=dice, short=short)
                if fight
                else recaps.of_nothing(form, player=player, short=short)
            )
    if form == "text" and path is None and sys.stdout.isatty():
        output.say(text)
    else:
        output.deliver([text], path)


def _last_played(session: Session, player: bool) -> Fight | None:
    """With next week's fight prepared, the one to tell is still tonight's."""
    from ledger.players.following import Follower, latest_first
    from ledger.recap import has_begun

    current, fights = session.fight(), session.encounters.fights
    if player:
        view = Follower().followed(current, fights)
        return view.fight if view else None
    return current if has_begun(current) else next(filter(has_begun, latest_first(fights())), None)
