"""An undo or a ruling never reveals a secret to the players.

A step that hid something goes on hiding it once it is undone, voided or replaced. A step that showed something stops
showing it once it is taken back, even if it then returns. This module puts that into the steps themselves, so the
rest of the players' view need know nothing of history.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from itertools import takewhile
from weakref import WeakKeyDictionary

from ledger.base.names import key
from ledger.history.fight import Fight, Frame
from ledger.history.journal import Journal
from ledger.model import events as e
from ledger.model.declaration import Declaration
from ledger.model.evolve import CHANGES, folded
from ledger.model.ids import CreatureId
from ledger.model.operations import Logged, Version
from ledger.model.state import State
from ledger.model.step import Step
from ledger.model.values import changed
from ledger.players import prep

# The lines that carry the GM's own words and can be marked `secret`, with the word that holds the text.
TEXT_WORDS = {"note": "text", "tag": "text", "end": "text", "effect": "name", "roll": "label"}

_read: WeakKeyDictionary[Journal, tuple[int, list[Step]]] = WeakKeyDictionary()


def adders(operations: Iterable[Logged]) -> dict[int, Logged]:
    """The operation that added each step."""
    return {step: logged for logged in operations for step in logged.operation.added}


def typed(logged: Logged) -> list[Version]:
    """The versions of steps that the operation's own line wrote, as opposed to those that it only re-ran."""
    operation = logged.operation
    steps = [operation.about or 0] if operation.kind in ("overrule", "replace") else operation.added
    return [(step, logged.number) for step in steps if (step, logged.number) in operation.tail]


def as_added(fight: Fight, logged: Logged, number: int | None = None) -> Frame:
    """A step that the operation added, as things then stood."""
    operation = logged.operation
    version = number or operation.steps, logged.number
    before = fight.timeline.at(logged).state_at(operation.keep + operation.tail.index(version))
    step = next(fight.timeline.journal.steps([version]))
    return Frame(step, before, folded(before, step.events))


def bears_on_secrets(step: Step) -> bool:
    declared = step.declaration
    return "secret" in declared.words or declared.verb in ("add", "rename", "remove", "reveal", "conceal")


def text_of(declared: Declaration) -> str:
    return str(declared.words.get(TEXT_WORDS.get(declared.verb, ""), ""))


def names_in(step: Step) -> Iterator[tuple[str, str]]:
    """The id and name of each creature that the step adds or renames."""
    for event in step.events:
        match event:
            case e.Joined(creature):
                yield creature.id, creature.name
            case e.Named(creature, name):
                yield creature, name


def hidden_by(step: Step) -> list[CreatureId]:
    joined = [event.creature.id for event in step.each(e.Joined) if event.creature.has("secret")]
    return joined + [event.creature for event in step.each(e.StatsSet) if event.stats.get("secret")]


def reworded(step: Step, without: str = "", **words: bool) -> Step:
    declared = step.declaration
    kept = {word: value for word, value in declared.words.items() if word != without}
    first = changed(step.declared, declaration=changed(declared, words=kept | words))
    return step._replace(events=(first, *step.events[1:]))


def made_secret(step: Step) -> Step:
    """As if it had been typed with `secret`."""
    events = (
        changed(event, secret=event.on) if isinstance(event, e.Tagged) else with_secret_effect(event)
        for event in step.events
    )
    return reworded(step._replace(events=tuple(events)), secret=True)


def with_secret_effect(event: e.Event) -> e.Event:
    if isinstance(event, e.EffectGiven | e.EffectChanged):
        return changed(event, effect=changed(event.effect, secret=True))
    return event


def refolded(frame: Frame, before: State, step: Step) -> Frame:
    """The frame with another step or state in it, which differ from its own only in what is secret."""
    if before is frame.before and (step is frame.step or step.events[1:] == frame.step.events[1:]):
        return frame if step is frame.step else frame._replace(step=step)
    return replayed(before, step)


def replayed(before: State, step: Step) -> Frame:
    """An effect that is secret in that state stays so when the step changes it."""
    if step.first(e.EffectChanged):
        events = (with_secret_effect(each) if _changes_a_secret(each, before, step) else each for each in step.events)
        step = step._replace(events=tuple(events))
    changes = any(type(event) in CHANGES for event in step.events)
    return Frame(step, before, folded(before, step.events) if changes else before)


class Secrets:
    """All that was ever hidden or shown in a fight, on any timeline.

    `steps` are the versions that `bears_on_secrets` picks out of all that were typed, oldest first.
    """

    def __init__(self, fight: Fight, steps: Sequence[Step]) -> None:
        self.fight, self.steps = fight, steps

    @classmethod
    def of(cls, fight: Fight) -> "Secrets":
        """It decodes none of the fight's other steps, and none twice."""
        journal, latest = fight.timeline.journal, fight.timeline.latest.number
        since, steps = _read.get(journal, (0, []))
        if since < latest:
            versions = [each for each in journal.of_the_cast(since) if each[1] <= latest]
            versions = [each for each in versions if each in typed(journal.operation(each[1]))]
            steps = [*steps, *filter(bears_on_secrets, journal.steps(versions))]
            _read[journal] = latest, steps
        return cls(fight, steps if since <= latest else [step for step in steps if step.op <= latest])

    @cached_property
    def names(self) -> dict[str, list[str]]:
        """Each creature's names, by its id."""
        found = defaultdict(list)
        for step in self.steps:
            for creature, name in names_in(step):
                found[creature].append(name)
        return found

    @cached_property
    def texts(self) -> set[tuple[str, str]]:
        """The verb and the key of each text that was marked `secret`."""
        marked = (step.declaration for step in self.steps if step.declaration.words.get("secret"))
        return {(each.verb, key(text_of(each))) for each in marked if text_of(each)}

    @cached_property
    def outlast_history(self) -> bool:
        """Whether any step hides or shows less than it would if the GM had never gone back."""
        latest = self.fight.timeline.latest
        gone_back = latest.number > latest.operation.steps + 1
        return gone_back and bool(self._taken_back or self._returned)

    def applied(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """The steps in force, as they must be for the players. A `conceal` numbered 0 stands for each that was lost."""
        if not self.outlast_history:
            yield from frames
            return
        state, lost = self.fight.timeline.start(), self._lost_conceals
        for place, frame in enumerate(frames):
            for each in self._concealing(state, lost.get(0, ())) if not place else ():
                yield each
                state = each.after
            before = frame.before if not place and 0 not in lost else state
            yield (frame := refolded(frame, before, self._kept_secret(frame.step, state)))
            state = frame.after
            for each in self._concealing(state, lost.get(place + 1, ())):
                yield each
                state = each.after

    @cached_property
    def _in_force(self) -> dict[int, tuple[int, Version]]:
        """The position and version of each step."""
        return {each[0]: (position, each) for position, each in enumerate(self.fight.timeline.versions())}

    @cached_property
    def _taken_back(self) -> list[Step]:
        """The steps that hid something, and no longer do."""
        hiding = [step for step in self.steps if _hides(step) or step.declaration.verb in ("remove", "rename")]
        now = {step.number: step for step in self._current(step.number for step in hiding)}

        def is_lost(step: Step) -> bool:
            current = now.get(step.number)
            if not _hides(step):
                return (not current or _line(current) != _line(step)) and self._unmasks(step)
            if current and _shows(current) and step.number not in self._returned:
                return _line(current)[1:] != _line(step)[1:]
            return not (current and _hides(current) and _line(current) == _line(step)) or current.is_idle

        return list(filter(is_lost, hiding))

    def _current(self, numbers: Iterable[int]) -> Iterator[Step]:
        known = {(step.number, step.op): step for step in self.steps}
        versions = [self._in_force[number][1] for number in set(numbers) if number in self._in_force]
        yield from (known[each] for each in versions if each in known)
        yield from self.fight.timeline.journal.steps([each for each in versions if each not in known])

    def _unmasks(self, step: Step) -> bool:
        """Whether a ruling took away this `remove` or `rename` from the prep of a fight that had begun."""
        fight = self.fight
        for logged in fight.operations[step.op :]:
            operation = logged.operation
            if operation.kind in ("void", "replace") and step.number in (operation.about, *operation.voided):
                then = Fight(fight.number, fight.name, fight.timeline.after(operation.parent))
                before = [each.step for each in takewhile(lambda frame: not prep.begins(frame), then.each_frame())]
                hidden = step.declaration.verb == "rename" and self._was_hidden(step)
                return hidden or (len(before) < len(then.timeline) and step.number in (each.number for each in before))
        return False

    def _was_hidden(self, step: Step) -> bool:
        return self.fight.timeline.after(step.op).state().creatures[step.declaration.subjects[0]].has("secret")

    @cached_property
    def _returned(self) -> set[int]:
        """The steps that show something, and came back by `undo`, `redo` or `restore` since they were last typed."""
        showing = {step.number: step.op for step in self.steps if _shows(step)}
        timeline, found = self.fight.timeline, set[int]()
        for number, operation, *_ in self.fight.operations[min(showing.values()) :] if showing else ():
            if operation.kind == "overrule" and "secret" in operation.line:  # It may have had nothing new to write.
                found.discard(operation.about or 0)
            elif operation.kind in ("undo", "redo", "restore"):
                moved = (
                    operation if operation.kind == "restore" else self.fight.operations[(operation.about or 1) - 1][1]
                )
                old, new = (dict(timeline.after(each).versions(moved.keep)) for each in (number - 1, number))
                for step in (each for each in new if showing.get(each, number) < number and old.get(each) != new[each]):
                    versions = [(step, each[step]) for each in (old, new) if step in each]
                    if len({(_shows(each), _line(each)) for each in timeline.journal.steps(versions)}) > (step in old):
                        found.add(step)
        return found

    @cached_property
    def _lost_conceals(self) -> dict[int, list[Step]]:
        """The lost steps that hid a creature or the fight, by how many of the steps in force come before each."""
        found = defaultdict(list)
        for step in self._taken_back:
            if step.declaration.verb == "add":
                for each in filter(lambda each: each.number in self._in_force, [step, *self._retyped(step)]):
                    found[self._in_force[each.number][0] + 1].append(each)
            elif step.declaration.verb not in TEXT_WORDS:
                then = self.fight.timeline.after(step.op)
                operation = then.latest.operation
                earlier = then.backwards(operation.keep + operation.tail.index((step.number, step.op)))
                kept = (self._in_force[place.step][0] + 1 for place in earlier if place.step in self._in_force)
                found[next(kept, 0)].append(step)
        return found

    def _retyped(self, add: Step) -> list[Step]:
        """The earlier lines that added the same name openly, and had been taken back when this one was typed."""
        name = key(str(add.declaration.words["name"]))
        adds = (each for each in self.steps if each.declaration.verb == "add" and each.number < add.number)
        found = [each for each in adds if key(str(each.declaration.words["name"])) == name]
        then = dict(self.fight.timeline.after(add.op).versions()) if found else {}
        return [each for each in found if each.number not in then]

    def _concealing(self, state: State, lost: Iterable[Step]) -> Iterator[Frame]:
        for step in lost:
            # A replaced `add` may bring more creatures than it did.
            joined = (each.id for each in state.creatures.values() if each.id.startswith(f"{step.number}."))
            named = joined if step.declaration.verb == "add" else step.declaration.subjects
            whom = tuple(each for each in named if each in state.creatures and not state.creatures[each].has("secret"))
            events: list[e.Event] = [e.StatsSet(each, {"secret": True}) for each in whom]
            events += [e.Concealed(True)] * (bool(step.first(e.Concealed)) and not state.secret)
            if events:
                declared = Declaration("conceal", subjects=whom, names={each: state.name(each) for each in whom})
                conceal = Step(0, 0, (e.Declared(declared, 0), *events, e.Resolved("done")))
                yield Frame(conceal, state, state := folded(state, events))

    def _kept_secret(self, step: Step, before: State) -> Step:
        declared = step.declaration
        if _shows(step):
            if step.number not in self._returned and not self._shows_an_old_name(step, before):
                return step
            step = reworded(step._replace(events=tuple(filter(None, map(_unshown, step.events)))), "secret")
        if declared.verb in TEXT_WORDS and any(_covers(lost, step) for lost in self._taken_back):
            return made_secret(step)
        return step

    def _shows_an_old_name(self, step: Step, before: State) -> bool:
        """Whether it revealed a creature by a name whose `rename` has since been taken away."""
        for lost in (each for each in self._taken_back if each.declaration.verb == "rename"):
            said = [each.declaration.names for each in self.steps if each.number == step.number][-1:]
            if any(said[0].get(each) == name != before.name(each) for each, name in names_in(lost) if said):
                return True
        return False


def _hides(step: Step) -> bool:
    return step.declaration.verb == "conceal" or bool(step.declaration.words.get("secret") or hidden_by(step))


def _shows(step: Step) -> bool:
    return step.declaration.verb == "reveal" or step.declaration.words.get("secret") is False


def _line(step: Step) -> tuple[str, frozenset[str]]:
    """Its verb, and whom it is about."""
    return step.declaration.verb, frozenset(step.declaration.subjects)


def _covers(lost: Step, step: Step) -> bool:
    """Whether the lost step was this one, or said the same thing later and in secret."""
    was, now = lost.declaration, step.declaration
    alike = (was.verb, key(text_of(was))) == (now.verb, key(text_of(now)))
    alike = alike and (not was.subjects or not set(was.subjects).isdisjoint(now.subjects))
    return was.verb in TEXT_WORDS and (lost.number == step.number or (lost.number > step.number and alike))


def _unshown(event: e.Event) -> e.Event | None:
    if isinstance(event, e.StatsSet):
        return changed(event, stats={name: value for name, value in event.stats.items() if name != "secret"})
    return None if isinstance(event, e.Concealed) else event


def _changes_a_secret(event: e.Event, before: State, step: Step) -> bool:
    if not isinstance(event, e.EffectChanged):
        return False
    given = [each.effect for each in step.each(e.EffectGiven) if each.creature == event.creature]
    effects = (*(before.creatures[event.creature].effects if event.creature in before.creatures else ()), *given)
    return any(each.secret and each.is_like(event.effect.name, event.effect.by) for each in effects)
