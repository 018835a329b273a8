"""What the players' page is sent. All of it comes through the players' view."""

import json
import threading
from collections.abc import Callable
from functools import cached_property
from hashlib import blake2b
from typing import Any, TypeVar

from ledger import players, recap
from ledger.base.refusal import Refusal
from ledger.history.fight import Frame
from ledger.model.events import Hurt
from ledger.players.following import Follower, Snapshot
from ledger.session.session import Session
from ledger.views.dialect import phrased
from ledger.web import board, labels, seen_rulings
from ledger.web.seats.view import SeatView

T = TypeVar("T")


class Audience:
    """The data for every players' page.

    Works each thing out once for each change, however many pages ask, and not at all if none does.

    Any thread may call it. `connect` gives the session that it reads.
    """

    def __init__(self, connect: Callable[[], Session]) -> None:
        self._connect, self._follower, self._lock = connect, Follower(), threading.RLock()
        self._stamp: object = None
        self._seen: Snapshot | None = None
        self._table: tuple[str, bytes] | None = None
        self._recap: str | None = None
        self._shown: dict[str, Any] | None = None
        self._views: dict[str, SeatView] = {}
        self._seats: dict[str, dict[str, Any]] = {}

    @cached_property
    def _session(self) -> Session:
        return self._connect()

    def table(self) -> tuple[str, bytes]:
        """A tag and the JSON. The tag is made from the JSON, so a secret step does not show even as a change."""
        with self._lock:
            self._look()
            if self._table is None:
                body = json.dumps({"fight": self._shown}).encode()
                self._table = tag_of(body), body
            return self._table

    def seat(self, name: str) -> dict[str, Any]:
        """The table, and what that character's seat has besides. `head` changes with them, and with nothing else."""
        with self._lock, phrased(labels.phrase):
            seen = self._look()
            if name not in self._seats:
                found = {"fight": self._shown, "seat": self._view(seen, name).table if seen else None}
                tag = tag_of(json.dumps(found).encode())
                self._seats[name] = found | {"head": tag, "stamp": tag}
            return self._seats[name]

    def at_seat(self, name: str, work: Callable[[SeatView], T]) -> T:
        with self._lock, phrased(labels.phrase):
            seen = self._look()
            if not (seen and (view := self._view(seen, name)).own):
                raise Refusal(f"{name} is not in the fight.")
            return work(view)

    def _view(self, seen: Snapshot, name: str) -> SeatView:
        if name not in self._views:
            self._views[name] = SeatView(self._session, seen, name)
        return self._views[name]

    def recap(self) -> str:
        with self._lock:
            seen = self._look()
            if seen is None:
                raise Refusal(players.NOTHING_YET)
            self._recap = self._recap or recap.of(seen.view.fight, "html", player=True)
            return self._recap

    def following(self) -> str | None:
        with self._lock:
            seen = self._look()
            return seen.standing.name if seen else None

    def _look(self) -> Snapshot | None:
        """The fight that was last played or turned to, by whichever process."""
        session = self._session
        stamp = session.head(), session.store.last_seq(), session.store.replacements
        if stamp != self._stamp:
            number = session.encounters.campaign.last_touched()
            fight = session.encounters.fight(number) if number else None
            self._seen = self._follower.look(fight, session.encounters.fights)
            with phrased(labels.phrase):
                self._shown = _shown(self._seen) if self._seen else None
            self._stamp, self._table, self._recap, self._views, self._seats = stamp, None, None, {}, {}
        return self._seen


def tag_of(body: bytes) -> str:
    return f'"{blake2b(body, digest_size=12).hexdigest()}"'


def _shown(seen: Snapshot) -> dict[str, Any]:
    standing, marks = seen.standing, seen_rulings.marks(seen)
    ended = any(frame.step.declaration.verb == "end" and not frame.step.is_idle for frame in seen.frames)
    return {
        "name": standing.name,
        "board": board.of(standing.state, player=True) | {"ended": ended},
        "steps": [
            _step(frame) | {"disputed": frame.step.number in standing.disputes, "ruled": marks.get(frame.step.number)}
            for frame in seen.frames
        ],
        "rulings": seen_rulings.latest(seen),
    }


def _step(frame: Frame) -> dict[str, Any]:
    step, text = frame.step, players.line(frame)
    return {
        "text": text,
        "number": step.number,
        "headline": text.removeprefix(f"{step.number}. "),
        "outcome": step.result.outcome,
        "passing": step.declaration.verb == "next" and not step.contests and not step.first(Hurt),
    }
