"""Recaps. Stored events become `incidents`, then a `summary`, then an `outline`, and then each of the `formats`."""

from collections.abc import Iterable
from datetime import datetime

from ledger.base import collector, dates
from ledger.history.fight import Fight
from ledger.model.operations import Logged
from ledger.players import NOTHING_YET, prep
from ledger.players.view import PlayerView
from ledger.recap import formats
from ledger.recap.summary import Account, Recap, gathered

_WRITERS = {
    "md": formats.markdown, "obsidian": formats.obsidian, "text": formats.text, "discord": formats.discord,
    "json": formats.as_json,
}  # fmt: skip


@collector.paused()
def of(fight: Fight, form: str = "md", *, player: bool = False, dice: bool = False, short: bool = False) -> str:
    """One encounter's recap, as `md`, `obsidian`, `text`, `html`, `json` or `discord`, which is for the players."""
    view = PlayerView(fight) if player or form == "discord" else None
    if view and not view.is_public:
        return of_nothing(form, player=True, short=short)
    account = Account(fight, view, dice, short)
    return _written(Recap(account.title, view is not None, [account], short), form)


def of_nothing(form: str, *, player: bool, short: bool) -> str:
    gms = "No fight has begun yet. To tell one that is still prep, name it with -e."
    return _written(Recap("Recap", player, [], short, NOTHING_YET if player else gms), form)


def of_many(
    fights: Iterable[Fight], form: str = "md", *, player: bool = False, dice: bool = False, short: bool = False,
    since: datetime | None = None,
) -> str:  # fmt: skip
    """The campaign, or the encounters played from `since` on, in the order played. Prep is left out."""
    player, found = player or form == "discord", []
    for fight in (each for each in fights if _is_since(each.timeline.latest, since)):
        view = PlayerView(fight) if player else None
        if view.is_public if view else has_begun(fight):
            account = Account(fight, view, dice, short)
            # A ruling on an old fight does not make it one of tonight's.
            if any(_is_since(each, since) and each.operation.kind != "insert" for each in account.played):
                first = account.played[0]  # Its time is to the second, and a script is quicker than that.
                found.append((first.at, fight.timeline.journal.seq(first.number), account))
    title = f"Since {dates.written(since)}" if since else "The campaign"
    return _written(gathered(title, player, [each for *_, each in sorted(found)], short), form)


def has_begun(fight: Fight) -> bool:
    """Whether it is more than prep. A concealed fight may be, for the GM."""
    return any(map(prep.begins, fight.each_frame()))


def _is_since(logged: Logged, since: datetime | None) -> bool:
    return since is None or datetime.fromisoformat(logged.at) >= since


def _written(recap: Recap, form: str) -> str:
    if form != "html":
        return _WRITERS[form](recap)
    from ledger.recap import page  # Jinja is slow to import.

    return page.html(recap)
