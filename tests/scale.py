"""How much the random tests try: a little in `make test`, and `LEDGER_SCALE` times that in `make test-long`."""

import os

SCALE = int(os.environ.get("LEDGER_SCALE", 1))


def scaled(count):
    return count * SCALE


def seeds(count):
    return range(scaled(count))
