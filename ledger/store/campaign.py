"""What belongs to the ledger as a whole: its encounters, which is current, the bookmarks and the bestiary."""

import json
from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

from ledger.base.names import key
from ledger.model.entry import Entry
from ledger.model.operations import CAMPAIGN_TYPES, Bookmarked, CampaignEvent, Renamed, Shelved, Used
from ledger.store import codec, schema
from ledger.store.chain import Numbered, chained
from ledger.store.database import Store

E = TypeVar("E", bound=CampaignEvent)

_OF_TYPE = f"FROM events INDEXED BY events_of_campaign WHERE encounter = {schema.CAMPAIGN} AND type = ?"
_STARTS = f"FROM events INDEXED BY events_that_start WHERE {schema.IS_START}"
_ALL = "FROM events INDEXED BY events_by_encounter"
# One statement, so that another process cannot write between its parts.
_TALLIES = " UNION ALL ".join(
    f"SELECT count(*), total(seq), max(seq) {source}"
    for source in (f"{_ALL} WHERE encounter = {schema.CAMPAIGN}", *[_OF_TYPE] * len(CAMPAIGN_TYPES))
)


class Campaign:
    def __init__(self, store: Store, clock: Callable[[], str]) -> None:
        self.store, self._clock = store, clock
        self._tallied: tuple[object, dict[str, int | None]] = (None, {})

    def append(self, events: Sequence[CampaignEvent]) -> None:
        """One operation of the campaign's own stream."""
        self._latest_seqs()
        end, at, rows = self.store.last_row(schema.CAMPAIGN), self._clock(), []
        op, previous = (end[1].op, end[1].hash) if end else (0, "")
        for event in events:
            rows.append(chained(previous, op + 1, None, codec.NAMES[type(event)], codec.encode(event), at))
            previous = rows[-1].hash
        self.store.append(schema.CAMPAIGN, rows)

    def last_number(self) -> int:
        found = self.store.query(f"SELECT (SELECT max(encounter) {_ALL}), (SELECT max(encounter) {_STARTS})")
        last, last_started = (each or 0 for each in (found[0] if found else (0, 0)))
        self.store.require(last == last_started and type(last) is int, "its list of encounters is wrong")
        return int(last)

    def current(self) -> int | None:
        seq = self._latest_seqs().get("used")
        rows = self._rows("used", [seq]) if seq else []
        return codec.decode(Used, rows[0][1].data).encounter if rows else self.last_number() or None

    def last_touched(self) -> int | None:
        """The encounter that was last played in or turned to, by any process."""
        seq = self.store.last_seq()
        others = {each for kind in CAMPAIGN_TYPES if kind != "used" for each in self._seqs(kind)}
        while seq in others:
            seq -= 1
        return (self.store.encounter_at(seq) or self.current()) if seq else None

    def last_played(self, passed: Sequence[int]) -> int | None:
        """The encounter, other than these, with the latest new step that was an action, a turn or a rest."""
        sql = """SELECT op.encounter FROM events op NOT INDEXED CROSS JOIN events step ON step.seq = op.seq + 1
            WHERE op.type = ? AND op.encounter NOT IN (SELECT value FROM json_each(?))
            AND (json_extract(step.data, '$.declaration.actor') IS NOT NULL
                OR json_extract(step.data, '$.declaration.verb') IN ('order', 'next', 'rest', 'wait'))
            ORDER BY op.seq DESC LIMIT 1"""
        rows = self.store.query(sql, [schema.OPERATION + "step", json.dumps(passed)])
        return int(rows[0][0]) if rows else None

    def written_since(self, seq: int) -> list[int]:
        """The encounters with a later row than that one."""
        sql = f"SELECT DISTINCT encounter FROM events NOT INDEXED WHERE seq > ? AND encounter != {schema.CAMPAIGN}"
        return [number for (number,) in self.store.query(sql, [seq])]

    def names(self) -> dict[int, str]:
        """Every encounter's name, by its number."""
        starts = {number: json.loads(row.data)["setup"]["name"] for number, (_, row) in self._starts()}
        return starts | self.renamed()

    def starting_with(self, first_hash: str) -> list[int]:
        """The encounters whose first row has that hash."""
        return [number for number, (_, row) in self._starts() if row.hash == first_hash]

    def renamed(self) -> dict[int, str]:
        return {event.encounter: event.name for event in self._events(Renamed)}

    def bookmarks(self, encounter: int) -> list[Bookmarked]:
        """The latest of each name, oldest first."""
        return list({key(each.name): each for each in self._events(Bookmarked) if each.encounter == encounter}.values())

    def shelf(self) -> dict[str, int]:
        """The name of each entry in the bestiary, and the `seq` of its latest version."""
        seqs = self._seqs("shelved")
        sound = [seq for batch in _batches(seqs) for seq, _ in self._rows("shelved", batch)]
        sql = "SELECT json_extract(data, '$.entry.sheet.name'), seq FROM json_each(?) CROSS JOIN events ON seq = value"
        return dict({key(name): (name, seq) for name, seq in self.store.query(sql, [json.dumps(sound)])}.values())

    def entries(self, seqs: Sequence[int]) -> Iterator[Entry]:
        for batch in _batches(seqs):
            yield from (codec.decode(Shelved, row.data).entry for _, row in self._rows("shelved", batch))

    def _starts(self) -> Iterator[tuple[int, Numbered]]:
        """Encounters are numbered from 1 with no gaps, so one that an index has lost is missed."""
        last = self.last_number()
        found = self.store.query(f"SELECT encounter, seq {_STARTS} AND encounter <= ?", [last])
        is_whole = len(found) == last and all(number == place for place, (number, _) in enumerate(found, 1))
        self.store.require(is_whole, "its list of encounters is wrong")
        for number, seq in found:
            for start in self.store.rows_at(number, [seq]):
                self.store.require(start[1].op == 1 and start[1].step is None, f"encounter {number} has lost its start")
                yield number, start

    def _events(self, kind: type[E]) -> list[E]:
        name = codec.NAMES[kind]
        return [codec.decode(kind, row.data) for _, row in self._rows(name, self._seqs(name))]

    def _rows(self, kind: str, seqs: Sequence[int]) -> list[Numbered]:
        rows = self.store.rows_at(schema.CAMPAIGN, seqs)
        self.store.require(all(row.type == kind for _, row in rows), "an index points at the wrong event")
        return rows

    def _seqs(self, kind: str) -> list[int]:
        if not self._latest_seqs().get(kind):
            return []
        return [seq for (seq,) in self.store.query(f"SELECT seq {_OF_TYPE}", [kind])]

    def _latest_seqs(self) -> dict[str, int | None]:
        """The last `seq` of each type, once the index by type is seen to hold the rows that the main index does."""
        store = self.store
        moment = (store.last_seq(), store.rollbacks, store.replacements)
        if self._tallied[0] != moment and store.exists:
            whole, *parts = store.query(_TALLIES, list(CAMPAIGN_TYPES))
            agree = all(whole[column] == sum(part[column] for part in parts) for column in (0, 1))
            store.require(agree, "the indexes of its bestiary, bookmarks and titles disagree")
            self._tallied = moment, {kind: part[2] for kind, part in zip(CAMPAIGN_TYPES, parts, strict=True)}
        return self._tallied[1] if store.exists else {}


def _batches(seqs: Sequence[int]) -> Iterator[Sequence[int]]:
    return (seqs[start : start + 500] for start in range(0, len(seqs), 500))
