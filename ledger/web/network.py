"""The socket that the server listens on, the address that reaches it, and a QR code of that for the players."""

import errno
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from ipaddress import ip_address
from typing import Any

import segno

from ledger.base.refusal import Refusal
from ledger.base.text import quoted, shortened

_HOSTS = "Leave --host out for this computer alone, or give --host 0.0.0.0 for your whole network."
_SIOCGIFADDR = 0x8915
_QR_MARGIN = 4  # Modules of blank space, which a scanner needs.


def listening(host: str, port: int) -> socket.socket:
    unknown = Refusal(f"{quoted(shortened(host))} is not an address of this computer. {_HOSTS}")
    try:
        # IPv4 first, since `localhost` often names both kinds.
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM), key=lambda each: each[0])
    except (OSError, ValueError):
        raise unknown from None
    try:
        both = address[0] == "::" and socket.has_dualstack_ipv6()
        listener = socket.create_server(address, family=family, dualstack_ipv6=both)
    except OSError as error:
        if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
            raise unknown from None
        cause = (
            "is already in use, perhaps by another ledger serve"
            if error.errno == errno.EADDRINUSE
            else f"cannot be opened ({error.strerror})"
        )
        raise Refusal(f"Port {port} {cause}. Choose another with --port; --port 0 picks a free one.") from None
    # asyncio sets this only on sockets of its own making, and without it each answer waits 40 ms.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def is_local(listener: socket.socket) -> bool:
    """Whether only this computer can reach it."""
    return ip_address(listener.getsockname()[0]).is_loopback


def origin(listener: socket.socket) -> str:
    """What to type into a browser. For a socket on every network, it is the one that phones most likely share."""
    host, port = listener.getsockname()[:2]
    if ip_address(host).is_unspecified:
        usable = [each for each in _own_addresses() if not each.startswith(("127.", "169.254."))]
        host = min(usable, key=lambda each: not each.startswith("192.168."), default="127.0.0.1")
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _own_addresses() -> Iterator[str]:
    """This computer's IPv4 addresses, from the system itself."""
    if sys.platform == "linux":  # There, its own name usually means loopback.
        import fcntl

        with socket.socket(type=socket.SOCK_DGRAM) as probe:
            for _, name in socket.if_nameindex():
                with suppress(OSError):  # An interface that has no address.
                    yield socket.inet_ntoa(fcntl.ioctl(probe, _SIOCGIFADDR, struct.pack("256s", name.encode()))[20:24])
    else:
        with suppress(OSError):
            yield from socket.gethostbyname_ex(socket.gethostname())[2]


@lru_cache(64)
def coded(address: str) -> dict[str, Any]:
    """An address with its QR code, which is an SVG path with a stroke for each dark module."""
    rows = [list(row) for row in segno.make_qr(address).matrix_iter(border=_QR_MARGIN)]
    path = "".join(f"M{x} {y}.5h1" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return {"address": address, "code": {"size": len(rows), "path": path}}
