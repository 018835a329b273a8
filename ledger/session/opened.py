"""One open ledger file, and the encounter that it is on."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar, cast

from ledger.base.refusal import Refusal
from ledger.history.fight import Fight, Standing
from ledger.model import phrasebook
from ledger.session.encounters import Encounters
from ledger.store import formats
from ledger.store.database import MEMORY, Store
from ledger.store.journal import StoredJournal

if TYPE_CHECKING:  # Only an encounter line needs it, and every other line starts sooner without.
    from ledger.session.house_rules import HouseRules

T = TypeVar("T")

DEFAULT_FILE = "campaign.db"
IN_MEMORY = MEMORY


def file_named(path: str | os.PathLike[str] | None) -> str:
    return os.fspath(path or os.environ.get("GRAPPLE_LEDGER") or DEFAULT_FILE)


class OpenLedger:
    """An open ledger file, and the encounter that it is on.

    It stays on its encounter whatever another process does, but always plays on that one's latest state.

    `folder` is where a line looks first for a file that it names; with None, lines read no files. `seed` is for
    encounters that give none, and `imposed` rules are laid over each encounter that uses their base. While there is an
    `author`, what is written is recorded as that character's player's. It is not safe for two threads at once.
    """

    def __init__(self, path: str | os.PathLike[str] | None = None, encounter: str | int | None = None) -> None:
        self.store = Store(file_named(path))
        self.encounters = Encounters(self.store)
        self.folder: Path | None = Path()
        self.seed: int | None = None
        self.author: str | None = None
        self.imposed: HouseRules | None = None
        self._fight: Fight | None = None
        self._first_hash = ""
        self._rollbacks = self._replacements = self._arrivals = 0
        self._told_of_upgrade = False
        try:
            self.store.refresh()
            chosen = None if encounter is None else self.encounters.find(str(encounter))
            self.number = chosen or self.encounters.campaign.current()
        except BaseException:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.store.close()

    def current(self) -> Fight | None:
        """Its encounter as it stands in the file now, or None before any."""
        store = self.store
        store.refresh()
        if self._replacements != store.replacements:
            self._find_again()
        self.number = self.number or self.encounters.campaign.current()
        fight = self._fight
        if self.number is None:
            return None
        if fight is None or fight.number != self.number or self._rollbacks != store.rollbacks:
            return self.turn_to(self.encounters.fight(self.number))
        name, latest = fight.name, cast(StoredJournal, fight.timeline.journal).latest()
        if self._arrivals != store.arrivals:
            name, self._arrivals = self.encounters.campaign.renamed().get(fight.number, name), store.arrivals
        if latest.number != fight.timeline.latest.number:
            return self.turn_to(Fight(fight.number, name, fight.timeline.at(latest)))
        return fight if name == fight.name else self.turn_to(Fight(fight.number, name, fight.timeline))

    def _find_again(self) -> None:
        """In another copy of the file its encounter may have another number, or not be there at all."""
        campaign = self.encounters.campaign
        found = campaign.starting_with(self._first_hash) if self._first_hash else list(campaign.names())
        if self.number not in found:
            self.number = found[0] if found and self._first_hash else None
        self._fight, self._replacements = None, self.store.replacements

    def fight(self) -> Fight:
        fight = self.current()
        if fight is None:
            example = phrasebook.HISTORY["encounter"].example
            where = "" if self.store.path == MEMORY else f" in {self.store.path}"
            raise Refusal(f"There is no encounter{where} yet.", hint=f"Start one with a line such as: {example}")
        return fight

    def turn_to(self, fight: Fight) -> Fight:
        fight.others = self.encounters.kept
        if self._fight is None or self._fight.timeline.journal is not fight.timeline.journal:
            self._first_hash = fight.timeline.journal.operation(1).hash
        self.number, self._fight, self._rollbacks = fight.number, fight, self.store.rollbacks
        return fight

    def standing(self) -> Standing | None:
        fight = self.current()
        return fight.standing() if fight else None

    def head(self) -> str:
        """A token that changes with every write to its encounter, and differs between copies that have gone apart."""
        fight = self.current()
        return f"{fight.number}.{fight.timeline.latest.number}.{fight.timeline.latest.hash[:8]}" if fight else ""

    def take_notices(self) -> list[str]:
        """What the GM has yet to be told about the file. Each is given once, and only after its write is durable."""
        if self._told_of_upgrade or not self.store.upgraded_from:
            return []
        self._told_of_upgrade = True
        return [self.upgrade_notice]

    @property
    def upgrade_notice(self) -> str:
        return (
            f"{self.store.path} was upgraded from format {self.store.upgraded_from} to format {formats.CURRENT}, "
            "with all its history. An older release of Grapple Ledger can no longer open it."
        )

    def writing(self, work: Callable[[], T]) -> T:
        """Do the work as one transaction. If it fails, the session is back on the encounter that it was on."""
        number = self.number

        def from_the_start() -> T:
            self.number = number
            return work()

        try:
            return self.store.writing(from_the_start)
        except BaseException:
            self.number = number
            raise
