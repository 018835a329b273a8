"""Real processes, forked so that dozens cost little, and the limits that they can be put under."""

import ctypes
import multiprocessing
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from ledger.cli import cli

resource = pytest.importorskip("resource", reason="these tests fork, and set POSIX limits")
FORK = multiprocessing.get_context("fork")


def started(work, *arguments):
    process = FORK.Process(target=work, args=arguments, daemon=True)
    process.start()
    return process


def run_limited(limit, *arguments, input=None):
    """Run a command in a process that has first called `limit`. A traceback or a kill fails the test."""
    ours, theirs = FORK.Pipe()

    def command():
        limit()
        result = CliRunner().invoke(cli, list(map(str, arguments)), input, prog_name="ledger", catch_exceptions=False)
        theirs.send(SimpleNamespace(exit_code=result.exit_code, stdout=result.stdout, stderr=result.stderr))

    process = started(command)
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        process.join()
        pytest.fail(f"the command died with status {process.exitcode}")
    finally:
        process.join()


def disk_of(size):
    """No file can grow past that size."""
    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def a_second_and_little_memory():
    """The kernel kills the process after a second of CPU, which a busy machine does not stretch."""
    resource.setrlimit(resource.RLIMIT_CPU, (1, 1))
    if sys.platform == "linux":
        mapped = int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        resource.setrlimit(resource.RLIMIT_AS, (mapped + 200_000_000,) * 2)


def unprivileged():
    """Root gives up its capabilities, so that permissions bind it like any owner of a file."""
    if os.geteuid() == 0:
        header, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
        assert ctypes.CDLL(None).capset(header, none) == 0
