"""The routes of a seat's page, and those by which the GM gives out seats."""

import json
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from ledger.base import names
from ledger.base.refusal import Refusal
from ledger.session.session import Session
from ledger.web import guards, network, players
from ledger.web.seats import proposals
from ledger.web.seats.links import Links, Seat
from ledger.web.seats.proposals import Proposal, Proposals
from ledger.web.seats.view import SeatView
from ledger.web.threads import Threads, json_response, unchanged

MOST_BYTES = 4_000
# So many in so many seconds, for each seat: requests of any kind, and those that the GM has to see.
REQUESTS, SENDINGS = (150, 10), (30, 60)


class _Rate:
    def __init__(self, most: int, seconds: int) -> None:
        self.seconds = seconds
        self.times: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=most))

    def count(self, seat: Seat) -> None:
        times, now = self.times[seat.secret], time.monotonic()
        if len(times) == times.maxlen and now - times[0] < self.seconds:
            raise HTTPException(429, "That is too much at once. Wait a moment, and try again.")
        times.append(now)


class Seats:
    def __init__(self, threads: Threads, audience: players.Audience, links: Links) -> None:
        self.threads, self.audience, self.links, self.proposals = threads, audience, links, Proposals()
        self._requests, self._sendings = _Rate(*REQUESTS), _Rate(*SENDINGS)

    def routes(self) -> list[Route]:
        posts = {"form": self.form, "line": self.propose, "withdraw": self.withdraw, "dispute": self.dispute}
        return [
            Route("/seat/table", self.table),
            Route("/seat/known", self.known),
            *(Route(f"/seat/{name}", self._posted(each), methods=["POST"]) for name, each in posts.items()),
        ]

    def _seat(self, request: Request) -> Seat:
        seat = self.links.opened_by(request.query_params.get("secret", ""))
        if seat is None:
            raise HTTPException(403, "This link is no seat at the table, or no longer is. Ask the GM for a new one.")
        self._requests.count(seat)
        return seat

    def _posted(self, work: Callable[[Seat, dict[str, Any]], Awaitable[Any]]) -> Callable[[Request], Any]:
        async def handle(request: Request) -> Response:
            seat = self._seat(request)
            return json_response(await work(seat, await guards.json_of(request, MOST_BYTES)) or {})

        return handle

    async def _with_view(self, seat: Seat, work: Callable[[SeatView], Any]) -> Any:
        return await self.threads.for_players(partial(self.audience.at_seat, seat.name, work))

    async def table(self, request: Request) -> Response:
        seat = self._seat(request)
        # The status is read first, so that a phone is never told "accepted" beside a table that lacks the step.
        own = {"name": seat.name, "trusted": seat.trusted, "proposal": self.proposals.status(seat)}
        shown = await self.threads.for_players(partial(self.audience.seat, seat.name))
        tag = players.tag_of(json.dumps([shown["head"], own]).encode())
        return unchanged(request, tag) or json_response(shown | own, etag=tag)

    async def known(self, request: Request) -> Response:
        asked = [request.query_params.get(each, "")[:100] for each in ("what", "verb", "text")]
        return json_response(await self._with_view(self._seat(request), lambda view: view.known(*asked)))

    async def form(self, seat: Seat, sent: dict[str, Any]) -> Any:
        return await self._with_view(seat, lambda view: view.form(sent.get("draft")))

    async def propose(self, seat: Seat, sent: dict[str, Any]) -> None:
        self._sendings.count(seat)
        match sent:
            case {"drafts": [draft], "ticket": str(ticket), "head": str(head)} if "line" not in sent:
                pass
            case _:
                raise HTTPException(400, "A seat sends one form at a time.")

        if self.proposals.has_had(seat, ticket):
            return

        def proposed(view: SeatView) -> tuple[Proposal, bool]:
            latest, up_to_date = view.fight.timeline.latest.number, head == self.audience.seat(seat.name)["head"]
            return Proposal(seat.name, tuple(view.own), view.fight.number, latest, *view.whole(draft)), up_to_date

        proposal, up_to_date = await self._with_view(seat, proposed)
        await self.threads.on_the_ledger(self._propose, seat, proposal, ticket, up_to_date)

    def _propose(self, session: Session, seat: Seat, proposal: Proposal, ticket: str, up_to_date: bool) -> None:
        """The GM may have revoked the seat, or its trust, while this waited."""
        if now := self.links.opened_by(seat.secret):
            self.proposals.propose(session, now, proposal, ticket, up_to_date)

    async def withdraw(self, seat: Seat, _: dict[str, Any]) -> None:
        self._sendings.count(seat)
        await self.threads.on_the_ledger(self.proposals.withdraw, seat.name)

    async def dispute(self, seat: Seat, sent: dict[str, Any]) -> None:
        self._sendings.count(seat)
        number, reason = sent.get("step"), sent.get("reason")
        if not (isinstance(number, int) and isinstance(reason, str) and reason.strip()):
            raise Refusal("Say what you think went wrong.")
        if len(reason) > proposals.REASON_LENGTH:
            raise Refusal(f"A reason has at most {proposals.REASON_LENGTH} characters.")
        fight, step = await self._with_view(seat, lambda view: (view.fight.number, view.to_dispute(number)))
        await self.threads.on_the_ledger(proposals.dispute, seat, fight, step, reason)

    # The GM's side.

    def listed(self, session: Session, origin: str) -> list[dict[str, Any]]:
        """Each character of the present fight, and any other that has a seat."""
        fight, seats = session.current(), {names.key(each.name): each for each in self.links.all()}
        pcs = [each.name for each in fight.timeline.state().creatures.values() if each.has("pc")] if fight else []
        everyone = {names.key(name): name for name in (*pcs, *(each.name for each in seats.values()))}
        return [
            {"name": name}
            | ({"trusted": seat.trusted, **network.coded(f"{origin}/seat?secret={seat.secret}")} if seat else {})
            for name, seat in ((name, seats.get(key)) for key, name in everyone.items())
        ]

    def change(self, session: Session, sent: dict[str, Any]) -> dict[str, Any]:
        pcs = [each.name for each in session.fight().timeline.state().creatures.values() if each.has("pc")]
        match sent:
            case {"name": str(name), "link": True} if name in pcs:
                self.links.give(name)
            case {"name": str(name), "link": False}:
                self.links.revoke(name)
                self.proposals.withdraw(session, name)
            case {"name": str(name), "trusted": bool(trusted)}:
                self.links.trust(name, trusted)
            case _:
                raise Refusal("A seat is for a player character of this fight.")
        self.proposals.version += 1
        return {}
