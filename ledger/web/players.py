"""What the players' page is sent. All of it comes through the players' view."""

import json
import threading
from collections.abc import Callable
from functools import cached_property
from hashlib import blake2b
from typing import Any

from ledger import players, recap
from ledger.base.refusal import Refusal
from ledger.history.fight import Frame
from ledger.model.events import Hurt
from ledger.players.following import Follower, Snapshot
from ledger.session.session import Session
from ledger.web import board


class Audience:
    """The data for every players' page.

    Works each thing out once for each change, however many pages ask, and not at all if none does.

    Any thread may call it. `connect` gives the session that it reads.
    """

    def __init__(self, connect: Callable[[], Session]) -> None:
        self._connect, self._follower, self._lock = connect, Follower(), threading.Lock()
        self._stamp: object = None
        self._seen: Snapshot | None = None
        self._table: tuple[str, bytes] | None = None
        self._recap: str | None = None

    @cached_property
    def _session(self) -> Session:
        return self._connect()

    def table(self) -> tuple[str, bytes]:
        """A tag and the JSON. The tag is made from the JSON, so a secret step does not show even as a change."""
        with self._lock:
            seen = self._look()
            if self._table is None:
                body = json.dumps({"fight": _shown(seen) if seen else None}).encode()
                self._table = f'"{blake2b(body, digest_size=12).hexdigest()}"', body
            return self._table

    def recap(self) -> str:
        with self._lock:
            seen = self._look()
            if seen is None:
                raise Refusal(players.NOTHING_YET)
            self._recap = self._recap or recap.of(seen.fight, "html", player=True)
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
            self._stamp, self._table, self._recap = stamp, None, None
        return self._seen


def _shown(seen: Snapshot) -> dict[str, Any]:
    standing = seen.standing
    return {
        "name": standing.name,
        "board": board.of(standing.state, player=True),
        "steps": [_step(frame) | {"disputed": frame.step.number in standing.disputes} for frame in seen.frames],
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
