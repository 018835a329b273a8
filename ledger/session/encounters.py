"""The encounters of one ledger file."""

import time
from collections.abc import Iterable, Iterator

from ledger.base import names
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed, shortened
from ledger.history.fight import Fight
from ledger.history.timeline import Timeline
from ledger.model.operations import Operation, Setup, Used
from ledger.session.rulebooks import vocabulary_of
from ledger.store import faults
from ledger.store.campaign import Campaign
from ledger.store.database import Store
from ledger.store.journal import StoredJournal


def now() -> str:
    return time.strftime("%Y-%m-%dT%H:%M:%SZ", time.gmtime())


def free_name(name: str, taken: Iterable[str]) -> str:
    """The name, with a number added if it is taken."""
    keys, number, free = set(map(names.key, taken)), 1, name
    while names.key(free) in keys:
        number += 1
        free = f"{name} {number}"
    return free


class Encounters:
    def __init__(self, store: Store) -> None:
        self.store, self.campaign = store, Campaign(store, lambda: now())
        self._kept: dict[int, Fight] = {}
        self._kept_at = (0, 0, 0)

    def journal(self, number: int) -> StoredJournal:
        return StoredJournal(self.store, number, lambda: now())

    def fight(self, number: int) -> Fight:
        journal = self.journal(number)
        setup = journal.operation(1).operation.setup
        if setup is None:
            raise faults.Damaged(self.store.path, f"encounter {number} has lost its start")
        name = self.campaign.renamed().get(number, setup.name)
        fight = Fight(number, name, Timeline(journal, setup, vocabulary_of(setup), journal.latest()))
        fight.others = self.kept
        return fight

    def fights(self) -> Iterator[Fight]:
        """Every encounter, oldest first, one in memory at a time."""
        return map(self.fight, self.campaign.names())

    def kept(self) -> list[Fight]:
        """Every encounter. One stays the same object until it changes."""
        store, (seq, *file) = self.store, self._kept_at
        if file != [store.rollbacks, store.replacements]:
            self._kept, seq = {}, 0
        last, titles = store.last_seq(), self.campaign.renamed()
        retitled = [number for number, each in self._kept.items() if titles.get(number, each.name) != each.name]
        for number in [*self.campaign.written_since(seq), *retitled] if seq else self.campaign.names():
            self._kept[number] = self.fight(number)
        self._kept_at = last, store.rollbacks, store.replacements
        return list(self._kept.values())

    def find(self, typed: str) -> int:
        """The encounter with that number, or else with that name, matched as a creature's is."""
        known = self.campaign.names()
        if typed in map(str, known):
            return int(typed)
        found = names.matches(typed, known.values())
        if len(found) > 1:
            raise Refusal(f"{typed} could be {listed(found, 'or', most=8)}. Type more, or give its number.")
        if not found:
            close = names.did_you_mean(typed, known.values())
            raise Unknown(f"There is no encounter {shortened(typed)}.{close} ledger encounters lists them.")
        return next(number for number, name in known.items() if name == found[0])

    def start(self, line: str, setup: Setup) -> Fight:
        number = self.campaign.last_number() + 1
        journal = self.journal(number)
        logged = journal.append(1, Operation("encounter", line, 1, setup=setup), ())
        self.campaign.append([Used(number)])
        return Fight(number, setup.name, Timeline(journal, setup, vocabulary_of(setup), logged))
