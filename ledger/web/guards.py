"""Who may ask for what. Every request passes here before it is routed."""

import hmac
import re
from ipaddress import ip_address
from typing import NamedTuple

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from ledger.base import limits

# JSON may spell one character as a pair of six-byte escapes.
MOST_BYTES = 12 * limits.LINE_LENGTH + 1000

_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([^\s:/@\[\]]+))(?::[0-9]{1,5})?")
_NOTHING = "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
PAGE_POLICY = f"{_NOTHING}; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'"
# A recap is one file, whose own policy narrows this to the hashes of its style and its script.
RECAP_POLICY = f"{_NOTHING}; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:"
_HEADERS = {
    "cache-control": "no-store",
    "content-security-policy": PAGE_POLICY,
    "cross-origin-opener-policy": "same-origin",
    "cross-origin-resource-policy": "same-origin",
    "referrer-policy": "same-origin",
    "x-content-type-options": "nosniff",
}


class Access(NamedTuple):
    """`secret` opens everything under /gm. `names` are what the server goes by, and `local` that it is on loopback."""

    secret: str
    names: tuple[str, ...] = ()
    local: bool = True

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

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in _HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        objection = self.access.objection(Request(scope)) if scope["type"] == "http" else None
        app = PlainTextResponse(objection, 403) if objection else self.app
        await app(scope, receive, send_with_headers)


async def body_of(request: Request) -> bytes:
    """A JSON body, read no further than the limit. No plain form can send that type."""
    if request.headers.get("content-type", "").partition(";")[0].strip() != "application/json":
        raise HTTPException(415, "A line is sent as application/json.")
    body = bytearray()
    try:
        async for chunk in request.stream():
            body += chunk
            if len(body) > MOST_BYTES:
                raise HTTPException(413, f"That is too much. A line has at most {limits.LINE_LENGTH:,} characters.")
    except ClientDisconnect:
        raise HTTPException(400, "The line did not arrive whole.") from None
    return bytes(body)
