"""A damaged encounter, rebuilt in a scratch ledger so that what was played after the damage is kept.

Each later operation is kept as it was stored if it still fits, or else played again from the line that was typed.
A note takes the place of a step that is lost, since the ids of creatures and the seeded dice go by step numbers.
"""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from typing import NamedTuple

import attrs

from ledger.base.refusal import Refusal
from ledger.base.text import listed, shortened
from ledger.engine.decide import decide_again
from ledger.history.edits import Editor
from ledger.history.fight import Fight
from ledger.history.timeline import Timeline
from ledger.model.operations import Operation, Shelved
from ledger.model.step import Step
from ledger.session import import_checks
from ledger.session.rulebooks import game_of
from ledger.session.session import Session
from ledger.store import audit
from ledger.store.campaign import Campaign
from ledger.store.chain import Numbered, digest, follows
from ledger.store.database import MEMORY, Store
from ledger.store.journal import StoredJournal

_ONLY = 1  # The encounter's number in the scratch ledger.
_PLACEHOLDER = 'note "This step was lost from a damaged file" secret'
_MOVES_HEAD = ("undo", "redo", "restore")


class _Remains(NamedTuple):
    """What is left of one operation: its own row if that is sound, and those of its steps that are whole."""

    number: int
    operation: Operation | None
    steps: list[Step]
    at: str


class Rebuilder:
    """Rebuilds a damaged encounter in a scratch ledger.

    `sound` is the encounter in `source` as far as the damage, and ends on the `seq` that is `last`.
    """

    def __init__(self, source: Store, sound: Fight, last: int) -> None:
        self._source, self._sound, self._last = source, sound, last
        self.session = Session(MEMORY)
        self.session.folder = None
        self._done = sound.timeline.latest.number  # The last of the old operations to have been dealt with.
        self._new_numbers: dict[int, int] = {}
        self._lost: list[str] = []
        self._replayed: list[str] = []

    def close(self) -> None:
        self.session.close()

    def rebuild(self) -> str:
        """It says what became of the damaged operations."""
        self.session.writing(self._copy_sound_part)
        last = self._done
        for remains in self._remains():
            last = remains.number
            if operation := remains.operation or self._guessed(remains):
                self._fill_in(remains.number, operation.steps - len(operation.added))
                self._add(remains, operation)
        self._fill_in(last + 1, 0)
        told = [f"The rest of {self._sound.name} was kept, with what came after the damage."]
        if self._replayed:
            told.append(f"Played again from the line as typed: {listed(self._replayed, most=8)}.")
        if self._lost:
            told.append(f"Lost: {listed(self._lost, most=8)}. Check the fight with log before you play on.")
        return " ".join(told)

    def renumbered(self, op: int) -> int:
        return self._new_numbers.get(op, op)

    def last_seq(self) -> int:
        end = self.session.store.last_row(_ONLY)
        return end[0] if end else 0

    @property
    def _timeline(self) -> Timeline:
        return self.session.fight().timeline

    def _copy_sound_part(self) -> None:
        """With the bestiary, which an `add` that is played again may need."""
        self.session.store.append(_ONLY, [row for _, row in self._source.rows(self._sound.number, self._last)])
        campaign = Campaign(self._source, str)
        entries = campaign.entries(list(campaign.shelf().values()))
        self.session.encounters.campaign.append([Shelved(entry) for entry in entries])

    def _sound_rows(self) -> Iterator[Numbered]:
        """Those after the sound part that match their hashes. One that follows a lost row has to be taken on trust."""
        hashes = ("", "")
        for seq, row in self._source.rows(self._sound.number):
            if seq > self._last and (
                any(follows(each, row) for each in hashes)
                or not self._source.query("SELECT 1 FROM events WHERE seq = ?", [seq - 1])
            ):
                yield seq, row
            hashes = row.hash, digest(hashes[0], *row[:-1])  # The second is for when only its hash was damaged.

    def _remains(self) -> Iterator[_Remains]:
        for number, group in groupby(self._sound_rows(), lambda each: each[1].op):
            operation, steps, rows = None, [], list(group)
            for step, part in ((step, list(part)) for step, part in groupby(rows, lambda each: each[1].step)):
                with suppress(audit.BadEvent):
                    if step is None:
                        operation = audit.decoded(Operation, *part[0])
                    elif part[-1][0] - part[0][0] + 1 == len(part):
                        steps.append(audit.whole_step(number, part))
            if number > self._done:
                yield _Remains(number, operation, steps, rows[0][1].at)

    def _guessed(self, remains: _Remains) -> Operation | None:
        """An operation that has lost its own row, but wrote one new step, is taken to be that step."""
        if len(remains.steps) != 1 or remains.steps[0].number <= self._timeline.latest.operation.steps:
            return None
        return Operation("step", "(a line that was lost)", remains.number, remains.steps[0].number)

    def _fill_in(self, number: int, steps: int) -> None:
        """Account for the lost operations before that one, by which time there had been that many steps."""
        for lost in range(self._done + 1, number):
            self._lost.append(f"operation {lost}")
            self._pad(min(steps, self._timeline.latest.operation.steps + 1))
            self._new_numbers[lost] = self._timeline.head.number
        self._pad(steps)
        self._done = number

    def _pad(self, steps: int) -> None:
        for _ in range(steps - self._timeline.latest.operation.steps):
            self.session.do(_PLACEHOLDER)

    def _add(self, remains: _Remains, operation: Operation) -> None:
        described = f"operation {remains.number} ({shortened(operation.line)})"
        if operation.parent:  # A lost `undo` shows in what the next operation was built on.
            self._go_to(operation.parent)
        try:
            self.session.writing(lambda: self._keep(remains, operation))
        except (audit.BadEvent, Refusal):
            if operation.kind in _MOVES_HEAD:
                self._go_to(operation.about or 1 if operation.kind == "restore" else operation.head)
            elif remains.operation and not self.session.attempt(operation.line).refusal:
                self._replayed.append(described)
            else:
                self._lost.append(described)
                self._pad(operation.steps)
        self._new_numbers[remains.number] = self._timeline.latest.number

    def _go_to(self, op: int) -> None:
        """Restore the fight to how it stood after one of the old operations, unless it stands so already."""
        timeline, number = self._timeline, self.renumbered(op)
        if timeline.after(number).head.number != timeline.head.number:
            editor = Editor(timeline, f"restore {number}")
            self._new_numbers[op] = self.session.writing(lambda: editor.write(editor.restore(number))).head.number

    def _keep(self, remains: _Remains, old: Operation) -> None:
        """Append it as it was stored, but for the numbers of operations. It raises if that does not fit."""
        timeline = self._timeline
        number = timeline.latest.number + 1
        self._new_numbers[remains.number], new = number, self.renumbered
        if old.kind == "step":
            editor = Editor(timeline, old.line, old.reason)
            operation = editor.operation(
                "step", tail=tuple((step, number) for step, _ in old.tail), steps=old.steps, more=old.more
            )
        else:
            operation = attrs.evolve(
                old,
                head=new(old.head),
                parent=new(old.parent),
                tail=tuple((step, new(op)) for step, op in old.tail),
                redo=new(old.redo),
                loose_ends_in=new(old.loose_ends_in),
                about=new(old.about or 0) if old.kind in _MOVES_HEAD else old.about,
            )
        steps = [step._replace(op=number) for step in remains.steps]
        if self._lost and old.kind == "step":
            steps = [self._forced(step) for step in steps]
        if [step.number for step in steps] != [step for step, op in operation.tail if op == number]:
            raise Refusal("One of its steps is damaged.")
        journal = StoredJournal(self.session.store, _ONLY, lambda: remains.at)
        kept = audit.applied(timeline, audit.Written(journal.append(number, operation, steps), steps, 0, 0, 0))
        import_checks.check(kept)
        for length, state in kept.checkpoints():
            journal.keep_checkpoint(number, length, state)

    def _forced(self, step: Step) -> Step:
        """An action may have been legal only by a lost step, such as a `next`. `force` lets it stand in a re-run."""
        fight = self.session.fight()
        if not step.declaration.actor or not decide_again(game_of(fight), fight.timeline.state(), step).step.is_idle:
            return step
        declared = attrs.evolve(step.declared, declaration=attrs.evolve(step.declaration, force=True))
        return step._replace(events=(declared, *step.events[1:]))
