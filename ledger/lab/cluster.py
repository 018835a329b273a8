"""Workers on a Dask cluster."""

import logging
import time
import warnings
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cache, lru_cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

from ledger.base.refusal import Refusal
from ledger.base.text import shortened
from ledger.lab.workers import Workers

PATIENCE = 10  # Seconds to wait for the scheduler, and then for its first worker.


@contextmanager
def cluster(address: str) -> Iterator[Workers]:
    """Dask gives the work of a worker that dies to another.

    Its own executor is not used. That fetches results in the background, where a lost scheduler cannot be caught.
    """
    client = _connected(address)
    from distributed import KilledWorker

    @lru_cache(maxsize=1)
    def threads(_second: int) -> int:
        return max(sum(client.nthreads().values()), 1)

    with _unlogged():
        try:
            _require_same_dask(client, address)
            _require_workers(client, address)
            yield Workers(partial(client.submit, pure=False), lambda: threads(int(time.monotonic())))
        except Refusal:
            raise
        except KilledWorker:
            raise Refusal(f"The workers at {address} keep dying, perhaps for want of memory.") from None
        except Exception as error:
            # A client that has lost its scheduler fails in many ways, by how far it has got in closing.
            if client.status == "running" and not isinstance(error, CancelledError | OSError):
                raise
            raise Refusal(f"The Dask scheduler at {address} has gone. Start it again.") from None
        finally:
            with suppress(OSError):  # It cannot always take its leave of a scheduler that has gone.
                client.close()


@contextmanager
def _unlogged() -> Iterator[None]:
    """Dask's client logs a traceback when it loses its scheduler. The refusal says all that is needed."""
    loggers = [logging.getLogger(f"distributed.{name}") for name in ("client", "batched")]
    silenced = [logger for logger in loggers if not logger.disabled]
    for logger in silenced:
        logger.disabled = True
    try:
        yield
    finally:
        for logger in silenced:
            logger.disabled = False


def _connected(address: str) -> Any:
    try:
        from distributed import Client
    except ImportError:
        raise Refusal("A scheduler needs Dask.", hint='In the checkout, run: pip install ".[dask]"') from None
    try:
        with _unlogged(), warnings.catch_warnings(action="ignore"):  # It warns of other versions, which are refused.
            return Client(address, timeout=PATIENCE, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError):
        raise Refusal(
            f"No Dask scheduler answers at {shortened(address)}. Give the address that `dask scheduler` prints."
        ) from None
    except Exception:  # Whatever the scheduler raised, when it did not understand the greeting.
        raise _other_dask(address, "another version of Dask") from None


def _require_same_dask(client: Any, address: str) -> None:
    """Dask's messages change between versions, so a mix fails in the middle of the work, or hangs."""
    ours, found = _our_dask(), client.get_versions()
    for machine in (found["scheduler"], *found["workers"].values()):
        if (theirs := machine.get("packages", {}).get("distributed", ours)) != ours:
            raise _other_dask(address, f"Dask {shortened(str(theirs))}")


def _our_dask() -> str:
    from importlib.metadata import version

    return version("distributed")


def _other_dask(address: str, theirs: str) -> Refusal:
    ours = _our_dask()
    return Refusal(
        f"The cluster at {shortened(address)} runs {theirs}, and this machine has {ours}.",
        hint=f'Install the same one on each: pip install "dask[distributed]=={ours}"',
    )


def _require_workers(client: Any, address: str) -> None:
    try:
        client.wait_for_workers(1, PATIENCE)
    except TimeoutError:
        raise Refusal(
            f"The scheduler at {address} has no workers.", hint=f"Start some: dask worker {address}"
        ) from None
    try:
        theirs = client.run(fingerprint, on_error="return")
    except ImportError:
        theirs = {address: None}
    for worker, found in theirs.items():
        # A worker that cannot be reached is dying, and will be given no work.
        if found != fingerprint() and not isinstance(found, OSError):
            raise Refusal(f"The worker at {worker} lacks this release of Grapple Ledger. Install the same one there.")


@cache
def fingerprint() -> str:
    """A digest of this release's code and library, since others could play the same dice to another end."""
    digest, root = blake2b(digest_size=16), Path(__file__).parents[1]
    for path in sorted((*root.rglob("*.py"), *root.rglob("*.toml")), key=Path.as_posix):
        digest.update(path.read_text("utf-8").encode())  # As text, so that Windows' line ends do not count.
    return digest.hexdigest()
