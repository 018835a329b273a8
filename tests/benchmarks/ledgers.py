"""Ledgers of any size for the benchmarks, all of one long fight played through the real rules."""

import shutil
from contextlib import closing
from itertools import chain, cycle, islice

from ledger.model.operations import Used
from ledger.session.session import Session
from ledger.store.database import Store

START = 'encounter "Long fight" rules=holds seed=1'
CAST = (*(f"add {name} str=14 dex=12 hp=900000" for name in ("Ana", "Bo", "Cy", "Di")), "order ana bo cy di")
STEP = "ana grapple di force outcome=failure"
# One lap, which is legal whatever the dice say. Half of its steps are contests.
LAP = (
    "ana grapple bo force outcome=success",
    "ana pin bo force",
    "next",
    "bo escape force",
    "separate ana bo",
    "cy grapple di force outcome=success",
    "cy choke di force",
    "next",
    "damage ana 1d6",
    "separate cy di",
)


def lines(steps):
    return islice(chain(CAST, cycle(LAP)), steps)


def long_fight(path, steps):
    """One encounter of that many steps."""
    with Session(path) as session:
        session.do(START)
        session.writing(lambda: all(session.do(line) for line in lines(steps)))
    return path


def campaign(path, fight, events):
    """Copies of the encounter in the ledger `fight`, until there are that many events."""
    shutil.copy(fight, path)
    with Session(path) as session, closing(Store(str(fight))) as source:
        store, rows = session.store, [row for _, row in source.rows(1)]

        def fill():
            number = 1
            while store.last_seq() < events:
                number += 1
                store.append(number, rows)
                session.encounters.journal(number).copy_checkpoints(source)
                session.encounters.campaign.append([Used(number)])

        session.writing(fill)
    return path
