"""`verify`: whether a ledger still holds what was written to it, and if not, where the damage starts."""

from collections.abc import Iterator
from contextlib import closing
from itertools import chain
from typing import NamedTuple

from ledger.base.text import counted, listed, shortened
from ledger.model.operations import CAMPAIGN_TYPES, Bookmarked, Renamed, Used
from ledger.model.state import State
from ledger.store import codec, faults, layout, schema, vetting
from ledger.store.audit import BadEvent, Track, audited, check_link, decoded, untracked
from ledger.store.campaign import Campaign
from ledger.store.database import Store, existing
from ledger.store.journal import StoredJournal
from ledger.store.salvage import salvaged

_FIRST_GAP = """SELECT a.seq + 1 FROM (SELECT 0 AS seq UNION ALL SELECT seq FROM events) a
WHERE NOT EXISTS (SELECT 1 FROM events WHERE seq = a.seq + 1) LIMIT 1"""
_MOST_TOLD = 10


class Report(NamedTuple):
    """What `verify` found.

    `faults` are sentences, and `stale` those about checkpoints. `whole` names the sound encounters.
    """

    path: str
    events: int
    whole: dict[int, str]
    faults: list[str]
    stale: list[str]

    @property
    def sound(self) -> bool:
        return not self.faults and not self.stale

    def told(self) -> str:
        if self.sound:
            size = f"{counted(len(self.whole), 'encounter')}, {counted(self.events, 'event')}"
            return f"{self.path} is sound: {size}. The file, its triggers, hashes and checkpoints all check out."
        found = [*self.faults, *self.stale]
        more = [f"And {len(found) - _MOST_TOLD} more."] if len(found) > _MOST_TOLD else []
        return "\n  ".join([f"{self.path} is damaged.", *found[:_MOST_TOLD], *more]) + "\n" + self._advice()

    def _advice(self) -> str:
        if not self.faults:
            return f"No event is lost. To have checkpoints made again: sqlite-utils drop-table {self.path} checkpoints"
        whole = listed((f"{number} ({name})" for number, name in self.whole.items()), most=20)
        return (
            (f"These encounters are whole: {whole}.\n" if whole else "No encounter is whole.\n")
            + "Go back to a backup, or move each encounter to a new ledger:\n"
            f"  ledger -f {self.path} -e NUMBER export --format jsonl -o fight.jsonl\n"
            "  ledger -f new.db import fight.jsonl\n"
            "For a damaged encounter add --partial, which keeps the steps before and after the damage."
        )


def verified(path: str, track: Track = untracked) -> Report:
    try:
        with closing(existing(Store(path, tolerant=True))) as store:
            _check_pages(store)
            missing = _first_missing(store)
            found = [*layout.changed_objects(store.connection), *[f"Event {missing} is missing."] * bool(missing)]
            return _surveyed(store, found, set(), track)
    except faults.Damaged as damage:
        found = [f"Not all of it can be read: {damage.cause}."]
    salvage = salvaged(path)
    with closing(salvage.store):
        found += [f"Event {salvage.lost} is the first that is lost."] if salvage.lost else []
        return _surveyed(salvage.store, found, salvage.cut, track)


def first_bad_in_campaign(store: Store, last: int) -> BadEvent | None:
    """In the stream of the bestiary, the bookmarks and the choice of encounter."""
    previous = ""
    last_ops = dict(store.query("SELECT encounter, max(op) FROM events WHERE step IS NULL GROUP BY encounter"))
    try:
        for seq, row in store.rows(schema.CAMPAIGN, last):
            check_link(previous, seq, row)
            event, previous = decoded(CAMPAIGN_TYPES.get(row.type), seq, row), row.hash
            if isinstance(event, Used | Renamed | Bookmarked) and event.encounter not in last_ops:
                return BadEvent(seq, row.op, None, f"names encounter {event.encounter}, which is not there")
            if isinstance(event, Bookmarked) and not 1 <= event.op <= last_ops[event.encounter]:
                return BadEvent(seq, row.op, None, f"marks operation {event.op}, which is not there")
    except BadEvent as bad:
        return bad
    return None


def _check_pages(store: Store) -> None:
    """SQLite's own check of its tables and indexes, and that the last write is still there."""
    verdict = store.connection.value("PRAGMA integrity_check(1)")
    if verdict != "ok":
        raise faults.Damaged(store.path, shortened(str(verdict).splitlines()[-1]))
    if vetting.last_recorded(store.connection) > store.last_seq():
        raise faults.Damaged(store.path, "its last events are lost")


def _first_missing(store: Store) -> int | None:
    """The first `seq` that has no row, although later ones have."""
    ((count, last),) = store.query("SELECT (SELECT count(*) FROM events), (SELECT max(seq) FROM events)")
    return None if count == (last or 0) else int(store.connection.value(_FIRST_GAP))


def _names(store: Store) -> dict[int, str]:
    try:
        return Campaign(store, str).names()
    except codec.UNREADABLE:  # A row that matches its hash but not its type, which the survey will name.
        return {}


def _checkpoint_agrees(journal: StoredJournal, op: int, length: int, state: State) -> bool:
    if journal.stored_checkpoint(op, length) is None:
        return True
    kept = journal.checkpoint(op, length)
    return kept is not None and kept == state and list(kept.creatures) == list(state.creatures)


def _surveyed(store: Store, found: list[str], cut: set[int], track: Track) -> Report:
    last, names = store.last_seq(), _names(store)
    sql = "SELECT DISTINCT encounter FROM events WHERE encounter != ? ORDER BY 1"
    numbers = [number for (number,) in store.query(sql, [schema.CAMPAIGN])]
    bad: dict[int, BadEvent] = {}
    stale: list[str] = []

    def events_of(number: int) -> Iterator[int]:
        """It yields once for each event, so that a front can count them off."""
        journal = StoredJournal(store, number, str)
        try:
            for each in audited(store, number, store.rows(number, last)):
                for length, state in each.checkpoints():
                    if not _checkpoint_agrees(journal, each.written.logged.number, length, state):
                        stale.append(f"A checkpoint of encounter {number}, {length} steps in, differs from its events.")
                yield from range(each.written.events)
        except BadEvent as error:
            bad[number] = error

    for _ in track(chain.from_iterable(map(events_of, numbers)), "Verifying", last):
        pass
    if error := first_bad_in_campaign(store, last):
        bad[schema.CAMPAIGN] = error
    places = {number: f"encounter {number}" + f", {names.get(number)}" * bool(names.get(number)) for number in numbers}
    places[schema.CAMPAIGN] = "the bestiary, the bookmarks and the choice of encounter"
    found += [error.told(places[number]) for number, error in sorted(bad.items(), key=lambda each: each[1].seq)]
    found += [f"The end of {places[number]} may be lost." for number in sorted(cut - set(bad))]
    whole = {number: names.get(number, "") for number in numbers if number not in bad and number not in cut}
    return Report(store.path, last, whole, found, stale[:1])
