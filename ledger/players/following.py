"""Which encounter the players follow, and what has lately happened in it."""

from collections.abc import Callable, Iterable
from hashlib import blake2b
from typing import NamedTuple

from ledger.history.fight import Fight, Frame, Standing
from ledger.players import wording
from ledger.players.view import PlayerView

STEPS_SHOWN = 30


class Snapshot(NamedTuple):
    """What the players' page shows now.

    `token` is made from what is shown alone, so a secret step does not show even as a change.
    """

    view: PlayerView
    standing: Standing
    frames: list[Frame]
    token: str


class Follower:
    """Caches the players' views between looks, so that a new step costs no more in a long fight than in a short one."""

    def __init__(self) -> None:
        self._views: dict[int, PlayerView] = {}
        self._hidden: dict[int, str] = {}  # The hash of the operation at which each was found not to be public.

    def look(self, current: Fight | None, fights: Callable[[], Iterable[Fight]]) -> Snapshot | None:
        view = self.followed(current, fights)
        if view is None:
            return None
        standing, frames = view.standing(), view.last(STEPS_SHOWN)
        shown = [wording.table(standing), repr(wording.data(standing)), *map(wording.line, frames)]
        token = blake2b("\n".join(shown).encode(errors="replace"), digest_size=12).hexdigest()
        return Snapshot(view, standing, frames, token)

    def followed(self, current: Fight | None, fights: Callable[[], Iterable[Fight]]) -> PlayerView | None:
        """The current encounter; or while that is prep or concealed, the public one that was last played."""
        if current is None:
            return None
        own = self._view(current)
        found = own if own.is_public else None
        if found is None:
            others = latest_first(each for each in fights() if each.number != current.number)
            found = next(filter(None, map(self._if_public, others)), None)
        self._views = {each.fight.number: each for each in (own, found) if each}
        return found

    def _if_public(self, fight: Fight) -> PlayerView | None:
        latest = fight.timeline.latest.hash
        if self._hidden.get(fight.number) != latest:
            if (view := self._view(fight)).is_public:
                return view
            self._hidden[fight.number] = latest
        return None

    def _view(self, fight: Fight) -> PlayerView:
        view = self._views.pop(fight.number, None)  # One that fails halfway must not be used again.
        return view if view and _leads_to(view.fight, fight) and view.follow(fight) else PlayerView(fight)


def latest_first(fights: Iterable[Fight]) -> list[Fight]:
    return sorted(fights, key=lambda each: (each.timeline.latest.at, each.number), reverse=True)


def _leads_to(earlier: Fight, later: Fight) -> bool:
    """It does not if the file has been replaced by one with another history."""
    last, timeline = earlier.timeline.latest, later.timeline
    return last.number <= timeline.latest.number and timeline.journal.operation(last.number).hash == last.hash
