"""One encounter's rows as operations and steps, each checked as it is read, and its checkpoints."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import islice, repeat
from typing import Any

from ledger.base import collector
from ledger.base.names import key
from ledger.model.events import TYPES
from ledger.model.evolve import CHANGES
from ledger.model.operations import Logged, Operation, Version
from ledger.model.state import State
from ledger.model.step import Step
from ledger.store import codec, faults, schema
from ledger.store.chain import Row, chained, digest, seal
from ledger.store.database import Store

# Raise it with any change to `State`, `evolve` or `formats.UPGRADES`, so that older checkpoints are passed over.
FOLD_VERSION = 4

_BATCH = 256
_REMEMBERED = 2048
_BEYOND = 1 << 62  # A `seq` past every row.
_OPERATIONS = """SELECT seq FROM events INDEXED BY events_of_operations
WHERE encounter = ? AND step IS NULL AND op BETWEEN ? AND ?"""
_OF_VERSIONS = """FROM json_each(?1) v CROSS JOIN events e INDEXED BY events_of_steps
WHERE e.encounter = ?2 AND e.op = v.value >> 32 AND e.step = v.value & 0xFFFFFFFF"""
# A step's rows come straight after its operation's row or another step, so each follows the `seq` before it.
_STEPS = f"""SELECT iif(e.type = 'declared', (SELECT hash FROM events WHERE seq = e.seq - 1), NULL),
e.type, e.data, e.at, e.hash {_OF_VERSIONS}"""
_CHANGING = frozenset(name for name, kind in TYPES.items() if kind in CHANGES)
_NOT_FOLDED = ", ".join(repr(name) for name in TYPES if name not in _CHANGING)
_FOLDED = f"""SELECT v.key, e.type, e.data, e.at, e.hash, (SELECT hash FROM events WHERE seq = e.seq - 1)
{_OF_VERSIONS} AND e.type NOT IN ({_NOT_FOLDED})"""
# The count of steps, and 0 if the `seq`s of their rows add up to those from each `declared` to its `outcome`.
_COMPLETE = f"""SELECT sum(e.type = 'outcome'), sum(CASE e.type WHEN 'outcome' THEN e.seq * (e.seq - 1) / 2
WHEN 'declared' THEN -e.seq * (e.seq + 1) / 2 ELSE -e.seq END) {_OF_VERSIONS}"""


class StoredJournal:
    def __init__(self, store: Store, encounter: int, clock: Callable[[], str]) -> None:
        self.store, self.encounter, self._clock = store, encounter, clock
        self._operations: dict[int, Logged] = {}
        self._window = 1
        self._has_checkpoints = True
        self._latest: Logged | None = None
        self._last_hash = ""  # That of the last row of `_latest`.

    def latest(self) -> Logged:
        end, known = self.store.last_row(self.encounter), self._latest
        if end is None:
            raise self._damaged("every operation")
        if known and end[1].hash == self._last_hash:
            return known
        # All that is remembered here rests on rows never changing, which a copy over the file would break.
        if known and (known.number > end[1].op or self._between(known.number, known.number) != [known]):
            raise faults.replaced(self.store.path)
        self._latest, self._last_hash = self._remember(*self._between(end[1].op, end[1].op)), end[1].hash
        return self._latest

    def operation(self, number: int) -> Logged:
        if number not in self._operations:
            # History is walked backwards, so read further ahead the longer the walk goes on.
            self._window = min(self._window * 4, _BATCH) if number + 1 in self._operations else 1
            self._remember(*self._between(min(max(number - self._window + 1, 1), number), number))
        return self._operations[number]

    def seq(self, number: int) -> int:
        return int(self.store.query(_OPERATIONS, (self.encounter, number, number))[0][0])

    def steps(self, versions: Sequence[Version], effects_only: bool = False) -> Iterator[Step]:
        # With no checkpoint near, to hash the dice and sums that a fold passes over would double its time.
        far = effects_only and len(versions) > _BATCH
        read = self._folded_events if far else partial(self._all_events, effects_only=effects_only)
        for start in range(0, len(versions), _BATCH):
            batch = versions[start : start + _BATCH]
            with collector.paused():
                rows, counts = read(batch, json.dumps([op << 32 | step for step, op in batch]))
                events = iter(codec.decode_all([TYPES[row[1]] for row in rows], [row[2] for row in rows]))
                steps = [Step(step, op, tuple(islice(events, n))) for (step, op), n in zip(batch, counts, strict=True)]
            yield from steps

    def labelled(self, label: str) -> set[Version]:
        rows = self._matching("events_with_labels", schema.HAS_LABEL)
        labels = (json.loads(row.data).get("label") or "" for row in rows)
        return {(row.step or 0, row.op) for row, each in zip(rows, labels, strict=True) if key(each) == key(label)}

    def of_the_cast(self, since: int = 0) -> list[Version]:
        """Each version of a step that adds, renames or removes a creature or says `secret`, after that operation."""
        rows = self._matching("events_of_cast", f"{schema.OF_CAST} AND op > {since:d}")
        return [(step, op) for op, step in sorted({(row.op, row.step or 0) for row in rows})]

    def append(self, number: int, operation: Operation, steps: Sequence[Step]) -> Logged:
        at, kind = self._clock(), schema.OPERATION + operation.kind
        previous = self.store.previous_hash(self.encounter, _BEYOND)
        if previous != self._last_hash:  # Otherwise `latest` has checked that row, or this journal wrote it.
            self.store.last_row(self.encounter)
        rows = [chained(previous, number, None, kind, codec.encode(operation), at)]
        for step in steps:
            for event in step.events:
                kind, data = codec.NAMES[type(event)], codec.encode(event)
                rows.append(chained(rows[-1].hash, number, step.number, kind, data, at))
        self.store.append(self.encounter, rows)
        self._latest, self._last_hash = self._remember(Logged(number, operation, at, rows[0].hash)), rows[-1].hash
        return self._latest

    def checkpoint(self, op: int, length: int) -> State | None:
        """None if there is none, or if it is not as it was written: the events can always stand in."""
        text, sealed = self.stored_checkpoint(op, length) or ("", None)
        try:
            return codec.decode(State, text) if text and sealed == self._seal(op, length, text) else None
        except codec.UNREADABLE:
            return None

    def stored_checkpoint(self, op: int, length: int) -> tuple[str, str] | None:
        """Its state and its seal, unchecked."""
        sql = "SELECT state, seal FROM checkpoints WHERE encounter = ? AND op = ? AND length = ? AND fold = ?"
        try:
            found = self._has_checkpoints and self.store.query(sql, (self.encounter, op, length, FOLD_VERSION))
        except faults.Damaged as fault:  # Anyone may drop the table.
            self._has_checkpoints = not fault.detail.startswith("no such table")
            return None
        return found[0] if found else None

    def keep_checkpoint(self, op: int, length: int, state: State) -> None:
        text = codec.encode(state)
        self.store.query(schema.CHECKPOINTS)
        self._has_checkpoints = True
        row = (self.encounter, op, length, FOLD_VERSION, self._seal(op, length, text), text)
        self.store.query(schema.INSERT_CHECKPOINT, row)

    def copy_checkpoints(self, source: Store) -> None:
        """Those of a ledger whose only encounter has the same history as this one."""
        self.store.query(schema.CHECKPOINTS)
        found = source.query("SELECT ?, op, length, fold, seal, state FROM checkpoints", [self.encounter])
        self.store.connection.insert(schema.INSERT_CHECKPOINT, found)

    def _seal(self, op: int, length: int, text: str) -> str:
        """Ties a checkpoint to its history, its code and its own bytes."""
        return seal(FOLD_VERSION, self.operation(op).hash, length, text)

    @collector.paused()
    def _between(self, first: int, last: int) -> list[Logged]:
        rows = self.store.checked_columns(self.encounter, _OPERATIONS, (self.encounter, first, last))
        if [row[2] for row in rows if row[3] is None] != list(range(first, last + 1)):
            raise self._damaged(f"operation {last}" if first == last else f"one of operations {first} to {last}")
        operations = codec.decode_all(repeat(Operation, len(rows)), [row[5] for row in rows])
        return [Logged(row[2], each, row[6], row[7]) for row, each in zip(rows, operations, strict=True)]

    def _all_events(self, versions: Sequence[Version], wanted: str, effects_only: bool) -> tuple[list[Any], list[int]]:
        """The rows of some steps, and how many each has. Each step's chain must run from `declared` to `outcome`."""
        rows, counts, at_row = self.store.query(_STEPS, (wanted, self.encounter)), [], 0
        for step, op in versions:
            start, kind, previous = at_row, "", rows[at_row][0] if at_row < len(rows) else None
            while kind != "outcome":
                if previous is None or at_row == len(rows):
                    raise self._damaged(f"step {step}")
                _, kind, data, at, stored = rows[at_row]
                if digest(previous, op, step, kind, data, at) != stored:
                    raise self._damaged(f"step {step}")
                previous, at_row = stored, at_row + 1
            counts.append(sum(row[1] in _CHANGING for row in rows[start:at_row]) if effects_only else at_row - start)
        self.store.require(at_row == len(rows), "an index has rows that no step wrote")
        return [row for row in rows if row[1] in _CHANGING] if effects_only else rows, counts

    def _folded_events(self, versions: Sequence[Version], wanted: str) -> tuple[list[Any], list[int]]:
        """The same for just the rows that change the state. The others need only be there."""
        if self.store.query(_COMPLETE, (wanted, self.encounter)) != [(len(versions), 0)]:
            raise self._damaged(f"a step near step {versions[0][0]}")
        rows, counts = self.store.query(_FOLDED, (wanted, self.encounter)), [0] * len(versions)
        for place, kind, data, at, stored, previous in rows:
            step, op = versions[place]
            if digest(previous, op, step, kind, data, at) != stored:
                raise self._damaged(f"step {step}")
            counts[place] += 1
        return rows, counts

    def _matching(self, index: str, condition: str) -> list[Row]:
        """The rows that meet an index's condition. No hash shows a row that an index has lost, so two must agree."""
        indexes = (index, f"{index}_again") if self.store.format >= 3 else ("events_by_encounter", "events_of_steps")
        where = f"WHERE encounter = ?1 AND {condition}" + " AND step IS NOT NULL" * (self.store.format < 3)
        sql = ", ".join(f"(SELECT json_group_array(seq) FROM events INDEXED BY {each} {where})" for each in indexes)
        one, other = map(json.loads, self.store.query(f"SELECT {sql}", [self.encounter])[0])
        self.store.require(len(one) == len(other) and set(one) == set(other), f"its index {index} is wrong")
        return [row for _, row in self.store.rows_at(self.encounter, one)]

    def _remember(self, *operations: Logged) -> Logged:
        if len(self._operations) >= _REMEMBERED:
            self._operations.clear()
        self._operations.update({logged.number: logged for logged in operations})
        return operations[-1]

    def _damaged(self, what: str) -> faults.Damaged:
        return faults.Damaged(self.store.path, f"{what} of encounter {self.encounter} is not as it was written")
