"""Where the work of a request is done, and how it is answered. The GM's work always goes first."""

import asyncio
import json
import time
from collections.abc import Callable
from concurrent.futures import Executor
from typing import Any, TypeVar

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from ledger.base.progress import TRACK
from ledger.session.opened import IN_MEMORY
from ledger.session.session import Session
from ledger.views.dialect import Phrasing, phrased
from ledger.web import labels
from ledger.web.query import Progress

T = TypeVar("T")

# One click of the GM's is several requests. The players' work waits for a gap that long, but not for ever.
_LULL, _LONGEST_WAIT = 0.02, 0.5


class Threads:
    """`worker` does all that touches the session. The players read the file by themselves, unless there is none."""

    def __init__(self, session: Session, worker: Executor) -> None:
        self._session, self._worker, self.progress = session, worker, Progress()
        self._apart = session.store.path != IN_MEMORY
        self._jobs, self._idle_since, self._players_turn = 0, 0.0, asyncio.Lock()

    def reader(self) -> Session:
        return Session(self._session.store.path) if self._apart else self._session

    async def on_the_ledger(self, work: Callable[..., T], *given: Any, phrasing: Phrasing | None = labels.phrase) -> T:
        def tracked() -> T:
            TRACK.set(self.progress.counting)
            with phrased(phrasing):
                return work(self._session, *given)

        self._jobs += 1
        try:
            return await asyncio.wrap_future(self._worker.submit(tracked))
        finally:
            self._jobs, self._idle_since = self._jobs - 1, time.monotonic()

    async def for_players(self, work: Callable[[], T]) -> T:
        """One at a time, and while the ledger is idle: Python runs one thread at once, so they would slow the GM."""
        deadline = time.monotonic() + _LONGEST_WAIT
        async with self._players_turn:
            while (now := time.monotonic()) < deadline and (self._jobs or now < self._idle_since + _LULL):
                await asyncio.sleep(_LULL)
            return await self.apart(work)

    async def apart(self, work: Callable[[], T]) -> T:
        return await (run_in_threadpool(work) if self._apart else self.on_the_ledger(lambda _: work(), phrasing=None))


def json_response(found: object, **headers: str) -> Response:
    """In ASCII, since a refusal may quote half of a surrogate pair."""
    return Response(json.dumps(found, separators=(",", ":")), headers=headers, media_type="application/json")


def unchanged(request: Request, tag: str) -> Response | None:
    return Response(status_code=304, headers={"etag": tag}) if request.headers.get("if-none-match") == tag else None
