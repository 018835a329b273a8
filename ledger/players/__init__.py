"""`--player`: what may be shown to the table.

`known` and `steps` list it, `view` applies that to a whole fight, and `wording` puts it in words. Before that, `prep`,
`secrets` and `withholding` mark what else must be kept back.
"""

from collections.abc import Iterator
from operator import attrgetter
from typing import Any

from ledger.base import collector
from ledger.history.fight import Fight, Frame, Standing
from ledger.history.timeline import Place
from ledger.model import events as e
from ledger.model.state import State
from ledger.model.step import cause_first
from ledger.players import wording
from ledger.players.secrets import Secrets
from ledger.players.view import PlayerView
from ledger.players.wording import line
from ledger.views import data
from ledger.views.layout import indented

__all__ = ["NOTHING_YET", "frames_with_secrets", "line", "shown", "state", "steps", "steps_json"]

# It is the same for prep and for a concealed encounter, so that it tells of neither.
NOTHING_YET = "There is nothing to show the players yet."


@collector.paused()
def shown(fight: Fight, after: Place | None = None) -> str:
    view = PlayerView(fight)
    if not view.is_public or view.is_prep(after):
        return NOTHING_YET
    return wording.table(view.standing(after), view.number_at(after) if after else None)


@collector.paused()
def state(fight: Fight, after: Place | None = None) -> dict[str, Any]:
    view = PlayerView(fight)
    if not view.is_public or view.is_prep(after):
        return wording.data(Standing("", "", State(), ())) | {"encounter": None, "rules": None}
    return wording.data(view.standing(after))


def steps(fight: Fight, everything: bool = False) -> Iterator[str]:
    view = PlayerView(fight)
    if not view.is_public:
        yield NOTHING_YET
        return
    disputes = set(view.standing().disputes)
    for frame in cause_first(view.frames, attrgetter("step")):
        yield line(frame) + (" [in dispute]" if frame.step.number in disputes else "")
    if everything and (gone := _set_aside(view)):
        yield from ("", "No longer in force:")
        yield from indented(f"{line(frame)} [{fate}]" for frame, fate in gone)


@collector.paused()
def steps_json(fight: Fight, everything: bool = False) -> list[dict[str, Any]]:
    view = PlayerView(fight)
    if not view.is_public:
        return []
    found = [(frame, "in force") for frame in view.frames] + (_set_aside(view) if everything else [])
    return [data.logged(frame.step) | ({"status": fate} if everything else {}) for frame, fate in found]


def frames_with_secrets(fight: Fight) -> Iterator[Frame]:
    """The GM's steps, with all that stays hidden after an undo or a ruling marked so. A script needs these."""
    for frame in Secrets.of(fight).applied(fight.each_frame()):
        step, verb = frame.step, frame.step.declaration.verb
        shows = step.first(e.Concealed) or any(event.stats for event in step.each(e.StatsSet))
        # A `reveal` that no longer counts would count again if it were typed.
        if shows or not (verb == "reveal" or (verb == "set" and not step.declaration.words)):
            yield frame


def _set_aside(view: PlayerView) -> list[tuple[Frame, str]]:
    """Without any version that reads like another, since only something secret can have changed in it."""
    told, found = set(map(line, view.frames)), []
    for frame, fate in view.fight.set_aside():
        seen = view.version(frame)
        re_run = fate == "superseded" and frame.step.declaration.verb == "next"
        if seen and not re_run and (text := line(seen)) not in told:
            told.add(text)
            found.append((seen, fate))
    return found
