"""Who may ask for what. Every request passes here before it is routed."""

import hmac
import io
import json
import re
import secrets
from ipaddress import ip_address
from typing import Any, NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ledger.base import limits

MOST_BYTES = 2_000_000  # Room for an encounter line that carries its house rules.

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^\s:/@\[\]]+))(?::[0-9]{1,5})?")
_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'"
_OWN = "; ".join(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect", "frame"))
PAGE_POLICY = f"{_NOTHING}; frame-ancestors 'none'; {_OWN}"
# A recap is one file, whose own policy narrows this to the hashes of its style and its script. The GM's page frames it.
RECAP_POLICY = (
    f"{_NOTHING}; frame-ancestors 'self'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
)
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": PAGE_POLICY,
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Access(NamedTuple):
    """Who may reach the server.

    `secret` opens everything under /gm. `names` are what the server goes by, and `local` that it is on loopback.

    `origin` is the start of the addresses that it printed.
    """

    secret: str
    names: tuple[str, ...] = ()
    local: bool = True
    origin: str = ""

    def is_own(self, host: str) -> bool:
        """Whether a Host header means this server. A strange name may be another site's, rebound to our address."""
        found = _HOST.fullmatch(host)
        if not found:
            return False
        name = found[1] or found[2]
        try:
            return ip_address(name).is_loopback or not self.local
        except ValueError:
            return name in ("localhost", *map(str.lower, self.names))

    def objection(self, request: Request) -> str | None:
        host = request.headers.get("host", "").lower()
        if not self.is_own(host):
            return "This server does not go by that name. Use an address that ledger serve printed."
        if request.headers.get("origin", f"http://{host}").lower() != f"http://{host}":
            return "Another site may not use the ledger."
        given = request.query_params.get("secret", "")
        if request.scope["path"].startswith("/gm") and not hmac.compare_digest(given.encode(), self.secret.encode()):
            return "The GM's page needs the whole address that ledger serve printed, which is new at each start."
        return None


class Guarded:
    def __init__(self, app: ASGIApp, access: Access) -> None:
        self.app, self.access = app, access
        # By this, a page that has stayed open knows that the server has started again.
        self.headers = _HEADERS | {"ledger-run": secrets.token_hex(4)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in self.headers.items():
                    headers.setdefault(name, value)
            await send(message)

        objection = self.access.objection(Request(scope)) if scope["type"] == "http" else None
        app = PlainTextResponse(objection, 403) if objection else self.app
        await app(scope, receive, send_with_headers)


async def json_of(request: Request, most: int | None = None) -> dict[str, Any]:
    limit = f"The most is {most:,} bytes." if most else f"A line has at most {limits.LINE_LENGTH:,} characters."
    body = await _body_of(request, "application/json", most or MOST_BYTES, f"That is too much. {limit}")
    try:
        sent = json.loads(body)
    except (ValueError, RecursionError):
        sent = None
    if not isinstance(sent, dict):
        raise HTTPException(400, "Send a JSON object.")
    return sent


async def uploads_of(request: Request) -> dict[str, bytes]:
    """Files that come together, by name: a line of JSON with each one's name and size, and then their bytes."""
    too_much = f"That is too large. The most is {limits.FILE_BYTES // 10**6} MB at once."
    body = io.BytesIO(await _body_of(request, "application/octet-stream", limits.FILE_BYTES, too_much))
    try:
        found = {str(name): body.read(size) for name, size in json.loads(body.readline())}
    except (ValueError, TypeError, OverflowError, RecursionError):
        found = {}
    if not found or body.read(1):
        raise HTTPException(400, "It did not arrive whole.")
    return found


async def _body_of(request: Request, kind: str, most: int, too_much: str) -> bytes:
    """It is read no further than the limit. No plain form can send either kind."""
    if request.headers.get("content-type", "").partition(";")[0].strip() != kind:
        raise HTTPException(415, f"This is sent as {kind}.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > most:
                raise HTTPException(413, too_much)
    except ClientDisconnect:
        raise HTTPException(400, "It did not arrive whole.") from None
    return bytes(body)
