"""Recaps. Stored events become `incidents`, then a `summary`, then an `outline`, and then each of the `formats`."""

from collections.abc import Iterable
from datetime import datetime

from ledger.base import collector, dates
from ledger.history.fight import Fight
from ledger.players import NOTHING_YET, prep, secrets
from ledger.players.view import PlayerView
from ledger.recap import formats
from ledger.recap.summary import Recap, account_of, gathered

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
    account = account_of(fight, view, dice, short)
    return _written(Recap(account.title, view is not None, [account], short), form)


def of_nothing(form: str, *, player: bool, short: bool) -> str:
    gms = "No fight has begun yet. To tell one that is still prep, name it with -e."
    return _written(Recap("Recap", player, [], short, NOTHING_YET if player else gms), form)


def of_many(
    fights: Iterable[Fight],
    form: str = "md",
    *,
    player: bool = False,
    dice: bool = False,
    short: bool = False,
    since: datetime | None = None,
) -> str:
    """The campaign, or the encounters played from `since` on, with totals and records. Prep is left out."""
    player, accounts = player or form == "discord", []
    for fight in fights:
        if since is None or datetime.fromisoformat(fight.timeline.latest.at) >= since:
            view = PlayerView(fight) if player else None
            if (view.is_public if view else has_begun(fight)) and (since is None or _played_since(fight, view, since)):
                accounts.append(account_of(fight, view, dice, short))
    title = f"Since {dates.written(since)}" if since else "The campaign"
    return _written(gathered(title, player, accounts, short), form)


def has_begun(fight: Fight) -> bool:
    """Whether it is more than prep. A concealed fight may be, for the GM."""
    return any(map(prep.begins, fight.each_frame()))


def _played_since(fight: Fight, view: PlayerView | None, since: datetime) -> bool:
    """A ruling on an old fight does not make it one of tonight's, and nor for the players does a secret step."""
    for logged in fight.in_force:
        if logged.operation.kind in ("encounter", "step", "interrupt") and datetime.fromisoformat(logged.at) >= since:
            step = secrets.added(logged)
            if view is None or step is None or view.number(step):
                return True
    return False


def _written(recap: Recap, form: str) -> str:
    if form != "html":
        return _WRITERS[form](recap)
    from ledger.recap import page  # Jinja is slow to import.

    return page.html(recap)
