"""The routes. Only the two pages' addresses are promised; the rest is between the pages and this module."""

import asyncio
import json
from collections.abc import Awaitable, Callable, Iterator
from concurrent.futures import Executor
from functools import partial
from importlib import resources
from importlib.resources.abc import Traversable
from typing import Any, TypeVar

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, PlainTextResponse, RedirectResponse, Response
from starlette.routing import Route
from starlette.types import ASGIApp

from ledger.base.progress import TRACK
from ledger.base.refusal import Refusal
from ledger.session.opened import IN_MEMORY
from ledger.session.session import Session
from ledger.views.dialect import Phrasing, phrased
from ledger.web import (
    answers,
    campaign,
    comparisons,
    forms,
    gm,
    guards,
    history,
    labels,
    network,
    players,
    recaps,
    sheets,
    steps,
)
from ledger.web.query import Progress, Query
from ledger.web.simulations import Simulations

T = TypeVar("T")
Handler = Callable[[Request], Awaitable[Response]]

# Not left to `mimetypes`, which on Windows may call a script plain text.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript", "svg": "image/svg+xml"}
_STATIC = resources.files(__package__) / "static"

# What the GM's page may ask for, each answered in JSON by a function of the session and the query.
_QUESTIONS: dict[str, Callable[[Session, Query], Any]] = {
    "rulesets": campaign.rulesets,
    "fights": campaign.fights,
    "party": campaign.party,
    "sources": campaign.sources,
    "known": campaign.known,
    "moves": gm.moves_at,
    "creature": sheets.creature,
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
        Route("/players", _file(_STATIC / "players.html"), methods=["GET"]),
        Route("/players/table", site.players_table),
        Route("/players/recap", site.players_recap),
        Route("/gm", _file(_STATIC / "gm.html"), methods=["GET"]),
        Route("/gm/table", site.table),
        Route("/gm/recap", site.recap),
        Route("/gm/share", site.share),
        Route("/gm/progress", site.report_progress),
        *(Route(f"/gm/{name}", site.answering(question)) for name, question in _QUESTIONS.items()),
        Route("/gm/line", site.line, methods=["POST"]),
        Route("/gm/form", site.form, methods=["POST"]),
        Route("/gm/fight", site.fight, methods=["POST"]),
        Route("/gm/house", site.house, methods=["POST"]),
        Route("/gm/bestiary", site.bestiary, methods=["POST"]),
        Route("/gm/simulation", site.simulation, methods=["GET", "POST"]),
        Route("/gm/simulation/stop", site.stop_simulation, methods=["POST"]),
        Route("/gm/simulation/report", site.simulation_report),
        *_assets(_STATIC, "/static"),
    ]
    return guards.Guarded(Starlette(routes=routes, exception_handlers={Refusal: _refused}), access)


def _assets(folder: Traversable, path: str) -> Iterator[Route]:
    for each in folder.iterdir():
        if each.is_dir():
            yield from _assets(each, f"{path}/{each.name}")
        elif each.name.endswith((".css", ".js", ".svg")):
            yield Route(f"{path}/{each.name}", _file(each), methods=["GET"])


def _file(file: Traversable) -> Response:
    return Response(file.read_bytes(), media_type=_TYPES[file.name.rpartition(".")[2]])


def _refused(request: Request, refusal: Exception) -> Response:
    """The cause may name a file or a secret creature, so only the GM is told it."""
    told = str(refusal) if request.scope["path"].startswith("/gm") else "There is nothing to show just now."
    return PlainTextResponse(told.encode(errors="replace"), 409)


class _Site:
    def __init__(self, session: Session, worker: Executor, access: guards.Access, simulations: Simulations) -> None:
        self.session, self.worker, self.access = session, worker, access
        self.progress, self.simulations = Progress(), simulations
        # The players read the file by themselves, so the GM never waits for them. Nor does their page wait for a recap.
        self.apart = session.store.path != IN_MEMORY
        self.audience, self.readers = (
            players.Audience(partial(Session, session.store.path) if self.apart else lambda: session) for _ in range(2)
        )

    async def _ask(self, work: Callable[..., T], *given: Any, phrasing: Phrasing | None = labels.phrase) -> T:
        def tracked() -> T:
            TRACK.set(self.progress.counting)
            with phrased(phrasing):
                return work(self.session, *given)

        return await asyncio.wrap_future(self.worker.submit(tracked))

    async def _for_players(self, work: Callable[[], T]) -> T:
        return await (run_in_threadpool(work) if self.apart else self._ask(lambda _: work(), phrasing=None))

    async def players_table(self, request: Request) -> Response:
        tag, body = await self._for_players(self.audience.table)
        return _unchanged(request, tag) or Response(body, headers={"etag": tag}, media_type="application/json")

    async def players_recap(self, _: Request) -> Response:
        return _recap(await self._for_players(self.readers.recap))

    def answering(self, question: Callable[[Session, Query], Any]) -> Handler:
        async def answer(request: Request) -> Response:
            return _json(await self._ask(question, Query(request.query_params, self.progress)))

        return answer

    async def table(self, request: Request) -> Response:
        tag, asked = await self._ask(gm.tag), Query(request.query_params, self.progress)
        return _unchanged(request, tag) or _json(await self._ask(gm.table, asked), etag=tag)

    async def recap(self, request: Request) -> Response:
        return _recap(await self._ask(recaps.page, Query(request.query_params, self.progress)))

    async def share(self, request: Request) -> Response:
        origin = self.access.origin or str(request.base_url).removesuffix("/")
        return _json(network.invitation(origin, self.access.local, await self._for_players(self.audience.following)))

    async def report_progress(self, _: Request) -> Response:
        return _json(self.progress.json())

    async def line(self, request: Request) -> Response:
        match await guards.json_of(request):
            case {"head": str(head), **sent} if isinstance(sent.get("line", ""), str) and {"line", "drafts"} & set(
                sent
            ):
                typed = not (sent.get("pressed") or sent.get("drafts"))
                asked = sent.get("line"), sent.get("drafts", []), head, typed
                return _json(await self._ask(answers.played, *asked, phrasing=None if typed else labels.phrase))
        raise HTTPException(400, "Send a line, and the head that the page saw.")

    async def form(self, request: Request) -> Response:
        sent = await guards.json_of(request)
        return _json(await self._ask(forms.described, sent.get("draft"), sent.get("ruling")))

    async def fight(self, request: Request) -> Response:
        return _json(await self._ask(campaign.amended, await guards.json_of(request)))

    async def house(self, request: Request) -> Response:
        name, data = request.query_params.get("name", "House rules"), await guards.upload_of(request)
        return _json(await run_in_threadpool(campaign.house, name, data))

    async def bestiary(self, request: Request) -> Response:
        name, data = request.query_params.get("name", "the upload"), await guards.upload_of(request)
        return _json(await self._ask(campaign.load_bestiary, name, data, self.progress))

    async def simulation(self, request: Request) -> Response:
        if request.method == "POST":
            return _json(await self._ask(self.simulations.start, await guards.json_of(request)))
        return _json(self.simulations.find(request.query_params.get("id")).json())

    async def stop_simulation(self, request: Request) -> Response:
        self.simulations.find((await guards.json_of(request)).get("id")).stop.set()
        return _json({})

    async def simulation_report(self, request: Request) -> Response:
        return _recap(await run_in_threadpool(self.simulations.find(request.query_params.get("id")).report))


def _json(found: object, **headers: str) -> Response:
    """In ASCII, since a refusal may quote half of a surrogate pair."""
    return Response(json.dumps(found, separators=(",", ":")), headers=headers, media_type="application/json")


def _unchanged(request: Request, tag: str) -> Response | None:
    return Response(status_code=304, headers={"etag": tag}) if request.headers.get("if-none-match") == tag else None


def _recap(page: str) -> Response:
    return HTMLResponse(page, headers={"content-security-policy": guards.RECAP_POLICY})
