"""How much the tests try. `make test-long` runs every repeat of a check, and `LEDGER_SCALE` times the random ones."""

import os
import zlib

SCALE = int(os.environ.get("LEDGER_SCALE", 1))


def either(short, long):
    return long if SCALE > 1 else short


def scaled(count, short=None):
    return either(short or count, count * SCALE)


def seeds(count, short=None):
    return range(scaled(count, short))


def some(cases, count, name):
    """All the cases in a long run, and otherwise so many. The test's name says which, so that each gets its share."""
    if SCALE > 1:
        return list(cases)
    start = zlib.crc32(name.encode())
    return [cases[(start + at) % len(cases)] for at in range(count)]
