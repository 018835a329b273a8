"""The routes. Only the pages' addresses are promised; the rest is between the pages and this module."""

from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Executor
from functools import cache
from hashlib import blake2b
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ledger.base.refusal import LedgerFault, Refusal
from ledger.session.session import Session
from ledger.web import (
    advice,
    answers,
    campaign,
    comparisons,
    forms,
    gm,
    guards,
    history,
    labels,
    library,
    network,
    party,
    players,
    recaps,
    sheets,
    steps,
)
from ledger.web.query import Query
from ledger.web.seat_routes import Seats
from ledger.web.seats.links import Links
from ledger.web.simulations import Simulations
from ledger.web.threads import Threads, json_response, unchanged

Handler = Callable[[Request], Awaitable[Response]]

# Not left to `mimetypes`, which on Windows may call a script plain text.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_STATIC = resources.files(__package__) / "static"

# What the GM's page may ask for, each answered in JSON by a function of the session and the query.
_QUESTIONS: dict[str, Callable[[Session, Query], Any]] = {
    "rulesets": campaign.rulesets,
    "fights": campaign.fights,
    "party": party.page,
    "known": library.known,
    "moves": gm.moves_at,
    "creature": sheets.creature,
    "traits": sheets.traits,
    "step": steps.to_rule_on,
    "why": steps.why,
    "conflicts": steps.conflicts,
    "history": history.listing,
    "compared": comparisons.with_bookmark,
    "recap/file": recaps.file,
}


def application(
    session: Session, worker: Executor, access: guards.Access, simulations: Simulations | None = None
) -> ASGIApp:
    """`worker` does all that touches the session, one job at a time. Whoever gives `simulations` closes them."""
    session.folder = None
    site = _Site(session, worker, access, simulations or Simulations())
    routes = [
        Route("/", RedirectResponse("/players"), methods=["GET"]),
        Route("/players/table", site.players_table),
        Route("/players/recap", site.players_recap),
        *site.seats.routes(),
        Route("/gm/table", site.table),
        Route("/gm/recap", site.recap),
        Route("/gm/share", site.share),
        Route("/gm/progress", site.report_progress),
        *(Route(f"/gm/{name}", site.answering(question)) for name, question in _QUESTIONS.items()),
        Route("/gm/proposals", site.answering(site.seats.proposals.cards)),
        Route("/gm/decline", site.decline, methods=["POST"]),
        Route("/gm/seat", site.seat, methods=["POST"]),
        Route("/gm/line", site.line, methods=["POST"]),
        Route("/gm/form", site.form, methods=["POST"]),
        Route("/gm/fight", site.fight, methods=["POST"]),
        Route("/gm/house", site.house, methods=["POST"]),
        Route("/gm/bestiary", site.bestiary, methods=["POST"]),
        Route("/gm/simulation", site.simulation, methods=["GET", "POST"]),
        Route("/gm/simulation/stop", site.stop_simulation, methods=["POST"]),
        Route("/gm/simulation/report", site.simulation_report),
        *_files(),
    ]
    return guards.Guarded(Starlette(routes=routes, exception_handlers={Refusal: _refused}), access)


@cache
def _files() -> list[Route]:
    """The pages, and what they load. That has its hash in its address, so a phone fetches it once for each release."""
    assets = dict(_assets(_STATIC, ""))
    folder = f"/static/{blake2b(repr(sorted(assets.items())).encode(), digest_size=6).hexdigest()}"
    found = {folder + name: _file(name, data, "max-age=31536000, immutable") for name, data in assets.items()}
    for name in ("gm", "players", "seat"):
        page = (_STATIC / f"{name}.html").read_bytes().replace(b'"/static/', f'"{folder}/'.encode())
        found[f"/{name}"] = _file(".html", page, "no-store")
    return [Route(path, response, methods=["GET"]) for path, response in found.items()]


def _assets(folder: Traversable, path: str) -> Iterator[tuple[str, bytes]]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _assets(each, f"{path}/{each.name}")
        elif each.name.endswith((".css", ".js", ".svg")):
            yield f"{path}/{each.name}", each.read_bytes()


def _file(name: str, data: bytes, kept: str) -> Response:
    return Response(data, headers={"cache-control": kept}, media_type=_TYPES[name.rpartition(".")[2]])


def _refused(request: Request, refusal: Exception) -> Response:
    """The cause may name a file or a secret creature. A seat is told those that were worked out for it."""
    assert isinstance(refusal, Refusal)
    path, told = request.scope["path"], "There is nothing to show just now."
    if path.startswith("/gm"):
        told = str(refusal) if isinstance(refusal, LedgerFault) else advice.for_a_form(refusal)
    elif path.startswith("/seat") and not isinstance(refusal, LedgerFault):
        told = advice.for_a_form(refusal)
    return PlainTextResponse(told.encode(errors="replace"), 409)


class _Site:
    def __init__(self, session: Session, worker: Executor, access: guards.Access, simulations: Simulations) -> None:
        self.threads, self.access, self.simulations = Threads(session, worker), access, simulations
        self._ask, self.progress = self.threads.on_the_ledger, self.threads.progress
        # There are two, so that the players' page does not wait for a recap.
        self.audience, self.readers = (players.Audience(self.threads.reader) for _ in range(2))
        self.seats = Seats(self.threads, self.audience, Links(session.store.path))

    async def players_table(self, request: Request) -> Response:
        tag, body = await self.threads.for_players(self.audience.table)
        return unchanged(request, tag) or Response(body, headers={"etag": tag}, media_type="application/json")

    async def players_recap(self, _: Request) -> Response:
        return _recap(await self.threads.apart(self.readers.recap))

    def answering(self, question: Callable[[Session, Query], Any]) -> Handler:
        async def answer(request: Request) -> Response:
            return json_response(await self._ask(question, Query(request.query_params, self.progress)))

        return answer

    async def table(self, request: Request) -> Response:
        proposals, asked = self.seats.proposals, Query(request.query_params, self.progress)

        def answer(session: Session) -> Response:
            tag = f'"{gm.stamp(session)}.{proposals.version}"'
            return unchanged(request, tag) or json_response(
                gm.table(session, asked) | {"stamp": tag, "proposals": len(proposals.waiting)}, etag=tag
            )

        return await self._ask(answer)

    async def recap(self, request: Request) -> Response:
        return _recap(await self._ask(recaps.page, Query(request.query_params, self.progress)))

    async def share(self, request: Request) -> Response:
        origin = self.access.origin or str(request.base_url).removesuffix("/")
        found = {"local": self.access.local, "following": await self.threads.apart(self.audience.following)}
        return json_response(
            found | network.coded(f"{origin}/players") | {"seats": await self._ask(self.seats.listed, origin)}
        )

    async def seat(self, request: Request) -> Response:
        return json_response(await self._ask(self.seats.change, await guards.json_of(request)))

    async def decline(self, request: Request) -> Response:
        match await guards.json_of(request):
            case {"proposal": int(number), "reason": str(reason)}:
                return json_response(await self._ask(self.seats.proposals.decline, number, reason))
        raise HTTPException(400, "Send the proposal's number, and a reason, which may be blank.")

    async def report_progress(self, _: Request) -> Response:
        return json_response(self.progress.json())

    async def line(self, request: Request) -> Response:
        sent = await guards.json_of(request)
        head, line, drafts = sent.get("head"), sent.get("line"), sent.get("drafts", [])
        if not (isinstance(head, str) and (isinstance(line, str) or (line is None and "drafts" in sent))):
            raise HTTPException(400, "Send a line, and the head that the page saw.")
        if sent.get("past"):
            answers.require_fit_for_the_past(line)
        if isinstance(number := sent.get("proposal"), int):
            return json_response(await self._ask(self.seats.proposals.accept, number, drafts, head))
        typed = not (sent.get("pressed") or drafts)
        return json_response(
            await self._ask(answers.played, line, drafts, head, typed, phrasing=None if typed else labels.phrase)
        )

    async def form(self, request: Request) -> Response:
        sent = await guards.json_of(request)
        return json_response(await self._ask(forms.described, sent.get("draft"), sent.get("ruling")))

    async def fight(self, request: Request) -> Response:
        return json_response(await self._ask(campaign.amended, await guards.json_of(request)))

    async def house(self, request: Request) -> Response:
        name, data = next(iter((await guards.uploads_of(request)).items()))
        return json_response(await run_in_threadpool(campaign.house, name, data))

    async def bestiary(self, request: Request) -> Response:
        return json_response(await self._ask(campaign.load_bestiary, await guards.uploads_of(request), self.progress))

    async def simulation(self, request: Request) -> Response:
        if request.method == "POST":
            return json_response(await self._ask(self.simulations.start, await guards.json_of(request)))
        return json_response(self.simulations.find(request.query_params.get("id")).json())

    async def stop_simulation(self, request: Request) -> Response:
        self.simulations.find((await guards.json_of(request)).get("id")).stop.set()
        return json_response({})

    async def simulation_report(self, request: Request) -> Response:
        return _recap(await run_in_threadpool(self.simulations.find(request.query_params.get("id")).report))


def _recap(page: str) -> Response:
    return HTMLResponse(page, headers={"content-security-policy": guards.RECAP_POLICY})
