"""How a command ends. Status 1 means that nothing was written, so a command that has saved anything never gives it."""

import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

import click

KEPT_SOME = 3  # The status of a command that saved some of its input and refused the rest.
_WATCHED = "ledger.saved"
_REFUSED = "ledger.refused"
_owns_process = _leaves_nothing_open = False


def own_process() -> None:
    """Take charge of the standard streams and of Ctrl-C, which a command that is called from Python must not."""
    global _owns_process, _leaves_nothing_open
    _owns_process, _leaves_nothing_open = True, False
    for name, mode, unusable in (
        ("stdin", "r", os.O_WRONLY),
        ("stdout", "w", os.O_RDONLY),
        ("stderr", "w", os.O_RDONLY),
    ):
        if getattr(sys, name) is None:
            # It was closed. Its stand-in fails as any broken stream does, and keeps a file from taking its number.
            descriptor = os.open(os.devnull, unusable)
            os.set_inheritable(descriptor, True)
            setattr(sys, name, open(descriptor, mode, encoding="utf-8"))  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        # A console or a pipe that is not UTF-8 gets an escape for a letter that it lacks, and not a crash.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def watch(has_saved: Callable[[], bool] = lambda: True) -> None:
    """Count the command's work as saved whenever that says so."""
    click.get_current_context().meta.setdefault(_WATCHED, []).append(has_saved)


def is_saved() -> bool:
    context = click.get_current_context(silent=True)
    return context is not None and any(has_saved() for has_saved in context.meta.get(_WATCHED, ()))


def note_refusal() -> None:
    """For a command that goes on after it has refused part of its input."""
    click.get_current_context().meta[_REFUSED] = True


def status() -> int:
    """The exit status of a command that has run to its end, or has saved its work."""
    if not click.get_current_context().meta.get(_REFUSED):
        return 0
    return KEPT_SOME if is_saved() else 1


def ignore_interrupts() -> None:
    """The exit status is settled, and a late Ctrl-C must not change it."""
    if _owns_process:
        signal.signal(signal.SIGINT, signal.SIG_IGN)


def abandon(stream: TextIO) -> None:
    """Send the rest of a broken stream nowhere. Or Python would try it again at exit, and end with status 120."""
    with suppress(OSError, ValueError):
        descriptor, nowhere = stream.fileno(), os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, descriptor)
        os.close(nowhere)


def note_nothing_is_left_open() -> None:
    """For a command that starts no thread or process, and whose ledger is closed as it ends."""
    global _leaves_nothing_open
    _leaves_nothing_open = True


def exit_at_once(status: object) -> None:
    """If that is safe. For Python to take itself apart would be a twentieth of a short command."""
    if _leaves_nothing_open and status == 0:
        flush_streams()
        os._exit(0)


def flush_streams() -> None:
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except (OSError, ValueError):
            abandon(stream)
