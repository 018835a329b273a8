"""The operations that change a step in the middle of a fight, and re-run the rest."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import islice

import attrs

from ledger.base import collector
from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.engine import activities, reactions, strikes
from ledger.engine.costs import OutOfTurn
from ledger.engine.decide import Decision, decide, decide_again
from ledger.engine.play import Game, Past
from ledger.engine.verbs.saves import NotDue
from ledger.history import causes, loose_ends
from ledger.history.comparing import compare
from ledger.history.edits import Edit, Editor, last_action, with_its_reactions
from ledger.history.places import turn_line
from ledger.history.rerun import Editing, as_stored, rerun
from ledger.history.timeline import Place, Timeline, worth_keeping
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.declaration import THEN, Declaration
from ledger.model.operations import ADDING
from ledger.model.state import State
from ledger.model.step import Step

_REACH = 30  # How many steps back a reaction looks, where no turn bounds it.
Read = Callable[[State], Declaration]  # It reads the typed words, in the state at that point in the fight.


class Rulings:
    def __init__(self, editor: Editor, game: Game) -> None:
        self.editor, self.game, self.timeline = editor, game, editor.timeline
        self.table_dice = editor.timeline.setup.table_dice

    def overrule(self, place: Place, read: Callable[[State, Step], Declaration]) -> Edit:
        step = self.timeline.step(place)

        def decided(state: State, declared: Declaration, past: Past) -> Decision:
            ruling = read(state, step)
            merged = self.editor.tied(place.position, state, attrs.evolve(declared.merged(ruling), after=ruling.after))
            if turn_line(merged) != turn_line(declared):
                merged = attrs.evolve(merged, reaches=None)
            past = past._replace(uncaused=past.uncaused and ruling.after is None)
            return decide(self.game, state, step.number, merged, step.label, past)

        return self._rerun("overrule", [place], {place.step: Editing(decided)})

    def replace(self, place: Place, label: str | None, read: Read) -> Edit:
        self.editor.require_free(label, but=place)
        step = self.timeline.step(place)

        def decided(state: State, old: Declaration, past: Past) -> Decision:
            new, kept = _in_place_of(old, self.editor.tied(place.position, state, read(state))), label or step.label
            if strikes.of_a_line(self.game, state, new)[1:]:
                raise Refusal("One step is replaced by one strike.", hint="Put the others in with insert.")
            if old.reacts_to and activities.reaction(self.game.ruleset.vocabulary, state, new):
                new = attrs.evolve(new, reacts_to=old.reacts_to)
            inherited = step._replace(events=_reassigned(step, state))
            past = past._replace(events=inherited.events, uncaused=False)
            trial = decide(self.game, state, step.number, new, kept, past)
            past = past._replace(events=_freed(inherited, trial)) if new.rolled is None else past
            return decide(self.game, state, step.number, new, kept, past, self.table_dice)

        return self._rerun("replace", [place], {place.step: Editing(decided)})

    def insert(self, place: Place, label: str | None, read: Read) -> Edit:
        """Where earlier insertions have taken over turns that the step passed, it may go before one of those."""
        self.editor.require_free(label)
        state = self.timeline.state_at(place.position)
        if edit := self._react("insert", label, read(state), state, place):
            return edit
        place = with_its_reactions(self.timeline, place)
        try:
            return self._insert(place, label, read)
        except (OutOfTurn, NotDue):
            for earlier in self._borrowers(place):
                with suppress(OutOfTurn, NotDue):
                    return self._insert(earlier, label, read)
            raise

    def _borrowers(self, lender: Place) -> Iterator[Place]:
        """The steps that were given turns which this one passed, latest first."""
        for place in self.timeline.backwards(lender.position):
            step = self.timeline.step(place)
            if step.declaration.borrows == lender.step:
                yield place
            elif step.each(e.TurnStarted):
                return

    def _insert(self, place: Place, label: str | None, read: Read, kind: str = "insert") -> Edit:
        following, number = self.timeline.step(place), self.editor.next_step

        def inserted(state: State) -> list[Decision]:
            new = self.editor.tied(place.position, state, read(state))
            try:
                return strikes.decided(self.game, state, number, new, label, self.table_dice)
            except Refusal as refusal:
                # Whatever else stops it here, such as a stun, may be over by its turn.
                lends = following.declaration.verb not in ("order", "delay")  # Their turns come in a new order.
                passed = [each.creature for each in following.each(e.TurnStarted)[:-1] if lends]
                at_any_time = kind == "interrupt" or new.reaction or new.force or new.words.get("cost") == "free"
                waits = new.actor != state.turn and not at_any_time
                if new.actor not in passed or not (waits or isinstance(refusal, NotDue)):
                    raise
            lender = following.declaration.borrows or following.number
            new = attrs.evolve(new, borrows=lender)
            return strikes.decided(self.game, state, number, new, label, self.table_dice, following.events)

        return self._rerun(kind, [place], {place.step: Editing(inserted=inserted)})

    def interrupt(self, label: str | None, declared: Declaration) -> Edit:
        """A reaction goes before the step that it answers. Any other interrupt goes before the last action."""
        timeline = self.timeline
        self.editor.require_free(label)
        if edit := self._react("interrupt", label, declared, timeline.state()):
            return edit
        if key(declared.after or "") in (THEN, "@last"):
            cause = "An interrupt goes before the last action, so cannot follow from it."
            raise Refusal(cause, causes.RULE, hint="Leave out then or after=.")
        return self._insert(with_its_reactions(timeline, last_action(timeline)), label, lambda _: declared, "interrupt")

    def _react(
        self, kind: str, label: str | None, declared: Declaration, state: State, at: Place | None = None
    ) -> Edit | None:
        """None unless it is a reaction that answers a step."""
        power = activities.reaction(self.game.ruleset.vocabulary, state, declared)
        declared = attrs.evolve(declared, actor=declared.actor or state.turn)
        if not (found := power and reaction_to(self.timeline, self.game, power, declared, at)):
            return None
        place, reaction, past = found

        def inserted(state: State) -> list[Decision]:
            return [decide(self.game, state, self.editor.next_step, reaction, label, past, self.table_dice)]

        return self._rerun(kind, [place], {place.step: Editing(inserted=inserted)})

    def void(self, places: Sequence[Place]) -> Edit:
        return self._rerun("void", sorted(set(places)), {each.step: Editing(lambda *_: None) for each in places})

    @collector.paused()
    def _rerun(self, kind: str, places: Sequence[Place], edits: Mapping[int, Editing]) -> Edit:
        editor, adds = self.editor, kind in ADDING
        # Reactions to a step that is ruled on may lose their cause, or gain it again.
        position = (places[0] if adds else with_its_reactions(self.timeline, places[0])).position
        start, stored = self.timeline.state_at(position), self.timeline.steps(position)
        run = rerun(self.game, start, stored, edits)
        # Whatever differs in a run with no edit is the doing of newer code, and not of this ruling.
        baseline, drift = rerun(self.game, start, stored), None
        if not all(old.same_as(new.step) for old, new in zip(stored, baseline.decisions, strict=True)):
            drift = compare(as_stored(start, stored), baseline)
        old = {step.number: step for step in stored}
        steps = [each.step for each in run.decisions]
        steps = [old[step.number] if step.number in old and step.same_as(old[step.number]) else step for step in steps]
        lengths = range(position + 1, position + 1 + len(steps))
        added = sum(step.number >= editor.next_step for step in steps)
        left = loose_ends.left_by(baseline, run, self.timeline.loose_ends, () if adds else edits, self.table_dice)
        operation = editor.operation(
            kind,
            keep=position,
            tail=tuple((step.number, step.op or editor.number) for step in steps),
            steps=editor.next_step - 1 + added,
            more=max(added - 1, 0),
            disputes=self.timeline.disputes if adds else editor.closing(*places),
            about=editor.next_step if adds else places[0].step,
            drift=tuple(sorted(change.step.number for change in drift.changes)) if drift else (),
            voided=tuple(each.step for each in places[1:]),
            turned=tuple(each.number for each in steps if not each.op and _gist(each) != _gist(old.get(each.number))),
            **editor.leaving(left),
        )
        ruled = ((before, each.step) for before, each in run.frames() if each.step.number == operation.about)
        before, decided = (start, None) if kind == "void" else next(ruled)
        return Edit(
            operation,
            run.end,
            [step for step in steps if not step.op],
            [(n, each.state) for n, each in zip(lengths, run.decisions, strict=True) if worth_keeping(n, lengths[-1])],
            decided,
            before,
            compare(baseline, run, operation.about),
            drift if drift and drift.changes else None,
            [(each.step, before) for before, each in run.frames() if each.step.result.outcome == "conflict"],
            editor.added(left),
        )


def reaction_to(
    timeline: Timeline, game: Game, power: Activity, declared: Declaration, at: Place | None = None
) -> tuple[Place, Declaration, Past] | None:
    """Where a new reaction goes, and what deciding it there needs. Only an interrupt may answer no step."""
    state = timeline.state()
    declared = attrs.evolve(declared, actor=declared.actor or state.turn)
    if place := _answered_by(timeline, power, declared, at):
        cause = timeline.step(place)
        # A spell is countered before anyone has to answer what it does.
        for earlier in timeline.backwards(place.position) if power.answers == "casts" else ():
            other = timeline.step(earlier).declaration
            answer = other.reacts_to == cause.number and activities.reaction(game.ruleset.vocabulary, state, other)
            if not answer or answer.answers == "casts":
                break
            place = earlier
        past = Past(cause=lambda state: decide_again(game, state, cause).trial)
        return place, attrs.evolve(declared, reacts_to=cause.number, after=None), past
    if not power.cost.interrupt:
        raise reactions.nothing_to_answer(power, state.name(next(iter(declared.subjects), declared.actor or "")))
    return None


def _answered_by(timeline: Timeline, power: Activity, declared: Declaration, at: Place | None) -> Place | None:
    """The step that a reaction answers: the one named, the one that it is inserted `at`, or the turn's latest before.

    Of several strikes from one line, it is the first that will do.
    """
    if declared.after not in (None, THEN, "none"):
        return timeline.find(declared.after or "")
    if at and reactions.has_cause(power, declared, timeline.step(at)):
        return at
    earlier = timeline.backwards(at.position) if at else timeline.backwards()
    found, recent = None, [(place, timeline.step(place)) for place in islice(earlier, _REACH)]
    own = (
        step
        for _, step in recent
        if (step.declaration.actor, step.declaration.words.get("name")) == (declared.actor, power.name)
    )
    answered = {step.declaration.reacts_to for step in own if not step.is_idle}
    for place, step in recent:
        if step.number not in answered and reactions.has_cause(power, declared, step):
            found = place
        is_within_a_line = step.declaration.strike or (step.declaration.reacts_to and found is not place)
        if step.first(e.TurnStarted) or (found and not is_within_a_line):
            break
    return found


def _gist(step: Step | None) -> object:
    """Its outcome, its saves, and whom it left at 0 HP."""
    return step and (step.result.outcome, step.saves, [each.creature for each in step.each(e.Hurt) if each.hp == 0])


def _in_place_of(old: Declaration, new: Declaration) -> Declaration:
    """A step that does to the turns just what the old one did keeps its place among them."""
    same_turn = turn_line(old) == turn_line(new) and old.verb == new.verb and old.verb in ("next", "remove")
    if same_turn or (old.borrows and old.actor == new.actor):
        return attrs.evolve(new, reaches=old.reaches, borrows=old.borrows)
    return new


def _reassigned(old: Step, state: State) -> tuple[e.Event, ...]:
    """A replaced step's dice, where those of a creature that has gone pass to the one that now has its name."""
    was = {key(name): each for each, name in old.declaration.names.items() if each not in state.creatures}
    heirs = {was[key(each.name)]: each.id for each in state.creatures.values() if key(each.name) in was}
    return tuple(
        attrs.evolve(event, roller=heirs[event.roller])
        if isinstance(event, e.Rolled | e.Called) and event.roller in heirs
        else event
        for event in old.events
    )


def _freed(old: Step, trial: Decision) -> Sequence[e.Event]:
    """A replaced step's dice, with the `rolled=` faces that the new line has no use for made spare again.

    So a 3 that was typed for a fall serves the `damage` line that takes its place.
    """
    idle = [die for die in trial.step.each(e.Rolled) if not die.used]
    idle_addresses = {die.address for die in idle if die.source == "table" and not die.is_d20}
    needed = {(die.roller, die.purpose) for die in trial.step.each(e.Rolled) if die.used}
    freed = [die for die in old.each(e.Rolled) if die.address in idle_addresses and die.address[:2] not in needed]
    if not freed or all(die.is_d20 for die in trial.seeded):
        return old.events
    return [*(event for event in old.events if event not in freed), e.Spare(tuple(die.face for die in freed))]
