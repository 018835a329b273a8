"""One encounter's rows, as operations and steps."""

import json
from collections.abc import Callable, Iterator, Sequence

from ledger.base.names import key
from ledger.model.events import TYPES, Event
from ledger.model.evolve import CHANGES
from ledger.model.operations import Logged, Operation, Version
from ledger.model.state import State
from ledger.model.step import Step
from ledger.store import checkpoints, codec, faults, schema
from ledger.store.chain import chained
from ledger.store.database import Store

_BATCH = 256
_REMEMBERED = 2048
_OPERATIONS = "SELECT op, data, at, hash FROM events WHERE encounter = ? AND step IS NULL"
_STEPS = """SELECT v.key, e.type, e.data FROM json_each(?) v CROSS JOIN events e
WHERE e.encounter = ? AND e.op = v.value >> 32 AND e.step = v.value & 0xFFFFFFFF {} ORDER BY e.seq"""
_EFFECTS = _STEPS.format("AND e.type IN ({})".format(", ".join(repr(codec.NAMES[kind]) for kind in CHANGES)))


class StoredJournal:
    def __init__(self, store: Store, encounter: int, clock: Callable[[], str]) -> None:
        self.store, self.encounter, self._clock = store, encounter, clock
        self._operations: dict[int, Logged] = {}
        self._window = 1
        self._latest: Logged | None = None

    def latest(self) -> Logged:
        found = self.store.query(f"{_OPERATIONS} ORDER BY op DESC LIMIT 1", [self.encounter])
        if not found:
            raise faults.damaged(self.store.path, f"encounter {self.encounter} has no operations")
        known = self._latest
        if known and known.hash == found[0][-1]:
            return known
        # All that is remembered here rests on rows never changing, which a copy over the file would break.
        if known and self._between(known.number, known.number) != [known]:
            raise faults.replaced(self.store.path)
        self._latest = self._remember(self._logged(*found[0]))
        return self._latest

    def operation(self, number: int) -> Logged:
        if number not in self._operations:
            # History is walked backwards, so read further ahead the longer the walk goes on.
            self._window = min(self._window * 4, _BATCH) if number + 1 in self._operations else 1
            for logged in self._between(number - self._window + 1, number):
                self._remember(logged)
        if number not in self._operations:
            raise faults.damaged(self.store.path, f"encounter {self.encounter} lacks operation {number}")
        return self._operations[number]

    def operations(self, last: int) -> Iterator[Logged]:
        for first in range(1, last + 1, _BATCH):
            end = min(first + _BATCH - 1, last)
            batch = self._between(first, end)
            if len(batch) != end - first + 1:
                raise faults.damaged(self.store.path, f"encounter {self.encounter} lacks an operation")
            yield from batch

    def steps(self, versions: Sequence[Version], effects_only: bool = False) -> Iterator[Step]:
        sql = _EFFECTS if effects_only else _STEPS.format("")
        for start in range(0, len(versions), _BATCH):
            batch = versions[start : start + _BATCH]
            events: list[list[Event]] = [[] for _ in batch]
            wanted = json.dumps([op << 32 | step for step, op in batch])
            for place, kind, data in self.store.query(sql, (wanted, self.encounter)):
                try:
                    events[place].append(codec.decode(TYPES[kind], data))
                except codec.UNREADABLE:
                    raise self._unreadable(f"step {batch[place][0]}") from None
            for (step, op), each in zip(batch, events, strict=True):
                ends = [codec.NAMES[type(event)] for event in each[:1] + each[-1:]]
                if not effects_only and ends != ["declared", "outcome"]:
                    raise self._unreadable(f"step {step}")
                yield Step(step, op, tuple(each))

    def labelled(self, label: str) -> set[Version]:
        found = self.store.query(
            "SELECT step, op, json_extract(data, '$.label') FROM events INDEXED BY events_with_labels "
            f"WHERE encounter = ? AND {schema.HAS_LABEL}",
            [self.encounter],
        )
        return {(step, op) for step, op, each in found if each and key(str(each)) == key(label)}

    def of_the_cast(self, since: int = 0) -> list[Version]:
        """Each version of a step that adds, renames or removes a creature or says `secret`, after that operation."""
        sql = (
            "SELECT DISTINCT step, op FROM events WHERE encounter = ? AND op > ? AND step IS NOT NULL "
            "AND (type IN ('joined', 'named', 'left', 'concealed') OR instr(data, '\"secret\"')) ORDER BY op, step"
        )
        return [(step, op) for step, op in self.store.query(sql, (self.encounter, since))]

    def append(self, number: int, operation: Operation, steps: Sequence[Step]) -> Logged:
        at, (_, previous) = self._clock(), self.store.chain_end(self.encounter)
        rows = [chained(previous, number, None, schema.OPERATION + operation.kind, codec.encode(operation), at)]
        for step in steps:
            for event in step.events:
                kind, data = codec.NAMES[type(event)], codec.encode(event)
                rows.append(chained(rows[-1].hash, number, step.number, kind, data, at))
        self.store.append(self.encounter, rows)
        self._latest = self._remember(Logged(number, operation, at, rows[0].hash))
        return self._latest

    def checkpoint(self, op: int, length: int) -> State | None:
        return checkpoints.read(self.store, self.encounter, self.operation(op), length)

    def keep_checkpoint(self, op: int, length: int, state: State) -> None:
        checkpoints.keep(self.store, self.encounter, self.operation(op), length, state)

    def _between(self, first: int, last: int) -> list[Logged]:
        found = self.store.query(f"{_OPERATIONS} AND op BETWEEN ? AND ? ORDER BY op", (self.encounter, first, last))
        return [self._logged(*row) for row in found]

    def _logged(self, number: int, data: str, at: str, digest: str) -> Logged:
        try:
            return Logged(number, codec.decode(Operation, data), at, digest)
        except codec.UNREADABLE:
            raise self._unreadable(f"operation {number}") from None

    def _remember(self, logged: Logged) -> Logged:
        if len(self._operations) >= _REMEMBERED:
            self._operations.clear()
        self._operations[logged.number] = logged
        return logged

    def _unreadable(self, what: str) -> Exception:
        return faults.damaged(self.store.path, f"{what} of encounter {self.encounter} cannot be read")
