"""A whole fight as the players saw it."""

from bisect import bisect_left, bisect_right, insort
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

import attrs

from ledger.base import collector
from ledger.base.names import key
from ledger.history.fight import Fight, Frame, Standing
from ledger.history.timeline import Place
from ledger.model import events as e
from ledger.model.evolve import folded
from ledger.model.operations import Logged
from ledger.model.state import State
from ledger.model.stats import LASTING
from ledger.players import prep, secrets, withholding
from ledger.players.known import Known
from ledger.players.names import HiddenNames
from ledger.players.secrets import Secrets
from ledger.players.steps import StepFilter, at_last_turn, parties

UNTITLED = "An encounter"

_SHEET_LINES = ("add", "set", "weapon", "power", "effect")


class _Moment(NamedTuple):
    """Just after one step: what the players know, the state as they see it, and the last step that they saw.

    `place` is that step's position. If it is `merged`, it stands for the one that they saw before it too.
    """

    known: Known
    state: State
    latest: Frame | None = None
    place: int = -1
    merged: bool = False


class PlayerView:
    """Its frames have the players' own step numbers, which leave no gap for what they did not see.

    `true_frames` are the GM's, with the prep summed up. `withheld` has the hidden name that each withheld step had.
    """

    @collector.paused()
    def __init__(self, fight: Fight) -> None:
        self.fight, self.withheld = fight, dict[int, str]()
        self.elsewhere = withholding.hidden_elsewhere(fight)
        self._adders = secrets.adders(fight.operations)
        stored = fight.frames
        self._secrets = _secrets_of(fight, stored)
        frames = list(self._secrets.applied(stored))
        start = prep.start_of(frames)
        self._begun, start = start is not None, len(frames) if start is None else start
        self._early = _hidden_in_time(frames, start)
        self._names = self._hidden_names(frames, start)

        self.true_frames = prep.summed_up(self._prepared(frames[:start]))
        self._start = len(self.true_frames)
        self._prep = {frame.step.number for frame in frames[:start]}
        self._moments = [_Moment(Known(), Known().state(fight.timeline.start()))]  # One more than there are steps.
        self._places: dict[int, int] = {}
        self._seen_steps = [frame.step.number for frame in self.true_frames if self._moved_on(frame)]
        self._extend(frames[start:])
        self._first_step = min(self._places, default=max(self._prep, default=0) + 1)
        self._in_order = sorted(self._places)
        dropped = self._adders.keys() - self._places.keys() - self._prep
        self._seen_steps += [each for each in dropped if each > self._first_step and self._was_seen(each)]
        self._seen_steps.sort()

    def follow(self, fight: Fight) -> bool:
        """Catch up with a later state of the encounter, if it has only gained steps that bear on no earlier one."""
        timeline, known = fight.timeline, self.fight.timeline
        operations = list(map(timeline.journal.operation, range(known.latest.number + 1, timeline.latest.number + 1)))
        if any(each.operation.kind not in ("step", "dispute", "uphold") for each in operations):
            return False
        steps = timeline.steps(len(known))
        if (steps and not self._begun) or any(map(secrets.bears_on_secrets, steps)):
            return False
        if withholding.hidden_elsewhere(fight) != self.elsewhere:
            return False
        self.fight = fight
        self._adders |= secrets.adders(operations)
        for step in steps:
            self._extend([secrets.replayed(self._state(len(self.true_frames)), step)])
            insort(self._in_order, step.number)
        return True

    @property
    def is_public(self) -> bool:
        """Whether it has begun, and is not concealed."""
        return self._begun and not self._state(len(self.true_frames)).secret

    @property
    def title(self) -> str:
        return UNTITLED if self.name_in(self.fight.name) else self.fight.name

    @property
    def frames(self) -> list[Frame]:
        return list(self._backwards())[::-1]

    def last(self, count: int) -> list[Frame]:
        return list(islice(self._backwards(), count))[::-1]

    def name_in(self, text: str, written: str = "") -> str | None:
        """A name in the text that is hidden from the players now."""
        return self._names.find(text, self._moments[-1].known.names.keys(), written)

    def number(self, step: int) -> int | None:
        """The players' number for one of the GM's steps, in force or not, if they saw it."""
        place = bisect_left(self._seen_steps, step)
        return place + 1 if self._seen_steps[place : place + 1] == [step] else None

    def is_prep(self, place: Place | None) -> bool:
        return place is not None and place.step not in self._places

    def follows_prep(self, logged: Logged) -> bool:
        """Whether the operation was made once the fight had begun."""
        return logged.operation.steps >= self._first_step

    def standing(self, after: Place | None = None) -> Standing:
        length = self._places[after.step] + 1 if after else len(self.true_frames)
        whole = self._state(length)
        state = self._moments[length].known.whole(whole)
        state.conflicts = tuple(filter(None, (self.number(step) for step in whole.conflicts if step in self._places)))
        disputed = (step for step in self.fight.timeline.disputes if self._places.get(step, length) < length)
        return Standing(self.title, self.fight.setup.rules, state, tuple(filter(None, map(self.number, disputed))))

    def number_at(self, place: Place) -> int | None:
        """That of the last step that the players had seen by then."""
        latest = self._moments[self._places[place.step] + 1].latest
        return self.number(latest.step.number) if latest else None

    def version(self, frame: Frame) -> Frame | None:
        """Any version of a step, in force or not. What is secret now stays so in it."""
        number = self.number(frame.step.number)
        seen = self._any_version(frame) if number else None
        return self._numbered(seen) if seen else None

    def reason(self, logged: Logged, about: Sequence[Frame]) -> str | None:
        """The reason given for a ruling on these versions of a step, unless it or any of them has something to hide."""
        text = logged.operation.reason
        for frame in about if text else ():
            seen, declared = self._filter(frame), frame.step.declaration
            whose = {*declared.subjects, *(event.creature.id for event in frame.step.each(e.Joined))}
            numbers = declared.verb in _SHEET_LINES and not all(map(seen.is_pc, whose))
            if numbers or seen.touches_a_secret() or not self.version(frame):
                return None
        # To withhold a player's own words would tell them that they had guessed a hidden name.
        return None if text and not logged.operation.by and self.name_in(text, logged.at) else text

    def ending(self, state: State, met: Iterable[str]) -> State:
        """How another timeline ended, for those of the creatures that the players have `met` who are not hidden now."""
        return self._within(state, met).state(state)

    # The steps in force.

    def _hidden_names(self, frames: Sequence[Frame], start: int) -> HiddenNames:
        """Those of creatures that were ever secret, and those that were dropped in prep."""
        kept = self._secrets
        cast = frames[start - 1].after.creatures.values() if start else ()
        played: set[tuple[str, str]] = {(each.id, each.name) for each in cast}
        prepared = {pair for frame in frames[:start] for pair in secrets.names_in(frame.step)}
        secret = {each for step in kept.steps for each in secrets.hidden_by(step)}
        for frame in frames[start:]:
            if frame.step.declaration.verb in ("add", "rename", "conceal"):
                played.update(secrets.names_in(frame.step))
                secret.update(secrets.hidden_by(frame.step))
        shown = {name for creature, name in played if creature not in secret}
        own = [name for each in sorted(secret) for name in kept.names.get(each, ())]
        own += sorted({name for _, name in prepared - played} - shown)
        return withholding.hidden_names(own, self.elsewhere, shown)

    def _prepared(self, frames: Sequence[Frame]) -> list[Frame]:
        """The prep, with any tag or effect that names a hidden creature made secret."""
        if not (frames and self._names.hidden):
            return list(frames)
        end, found = frames[-1].after, list[Frame]()
        known = Known().updated(end, end.creatures, self._early)
        for frame in frames:
            found.append(self._withheld(frame, found[-1].after if found else frame.before, known))
        return found

    def _extend(self, frames: Iterable[Frame]) -> None:
        for frame in frames:
            before = self.true_frames[-1].after if self.true_frames else frame.before
            frame = self._withheld(frame, before, self._moments[-1].known)
            number = frame.step.number
            self._places |= {number: len(self.true_frames)} if number else {}
            self.true_frames.append(frame)
            self._seen_steps += [number] * (self._moved_on(frame) and bool(number))

    def _withheld(self, frame: Frame, before: State, known: Known) -> Frame:
        step = frame.step
        if self._names.hidden and step.number:
            step, name = withholding.withheld(frame, self._names, known.names.keys(), self._adders[step.number].at)
            self.withheld |= {step.number: name} if name else {}
        return secrets.refolded(frame, before, step)

    def _moved_on(self, frame: Frame) -> bool:
        """Add the moment after the next step, and say whether the players saw that as a step of its own."""
        last, place = self._moments[-1], len(self._moments) - 1
        declared = frame.step.declaration
        if declared.verb == "note" and declared.words.get("secret") and frame.after is frame.before:
            self._moments.append(last)
            return False
        touched = _touched(frame)
        self._early -= set(secrets.hidden_by(frame.step)) if self._early and place >= self._start else set()
        known = last.known.updated(frame.after, touched, self._early)
        state = known.state(frame.after)
        seen, merged = StepFilter(frame, last.known, known).seen(last.state, state), None
        if seen and _stands_still(seen):
            merged = _merged(last.latest, seen)
            only_turns = all(isinstance(each, e.TurnStarted) for each in seen.step.events[1:-1])
            seen = merged or (None if only_turns else seen)
        elif seen and _ends_a_secret_turn(frame, last.known):  # The next creature fell as its turn began.
            merged = _merged(last.latest, seen)
            seen = merged or seen
        moment = _Moment(known, state, seen, place, bool(merged)) if seen else last._replace(known=known, state=state)
        self._moments.append(moment)
        return bool(seen and not merged)

    def _state(self, length: int) -> State:
        return self.true_frames[length - 1].after if length else self.fight.timeline.start()

    def _numbered(self, seen: Frame) -> Frame:
        """With the players' numbers, for it and for any step that it answers."""
        step = seen.step._replace(number=self.number(seen.step.number) or 0)
        if cause := step.declaration.reacts_to:
            declared = attrs.evolve(step.declaration, reacts_to=self.number(cause))
            step = step._replace(events=(attrs.evolve(step.declared, declaration=declared), *step.events[1:]))
        return seen._replace(step=step)

    def _backwards(self) -> Iterator[Frame]:
        moment, replaced = self._moments[-1], False
        while seen := moment.latest:
            if not replaced:
                yield self._numbered(seen)
            moment, replaced = self._moments[moment.place], moment.merged

    # The versions that are not.

    def _was_seen(self, step: int) -> bool:
        seen = self._any_version(secrets.as_added(self.fight, self._adders[step], step))
        return seen is not None and not _stands_still(seen)

    def _any_version(self, frame: Frame) -> Frame | None:
        """Words of the GM's that were taken back are not shown, since that may be why they were."""
        step, declared = frame.step, frame.step.declaration
        place = self._places.get(step.number)
        current = None if place is None else self.true_frames[place].step
        if current and place is not None and current.op == step.op:
            return self._moments[place + 1].latest
        never_public = step.number < self._first_step or step.number in self._prep or frame.before.secret
        if (current is None and never_public) or "secret" in declared.words:
            return None
        text = secrets.text_of(declared)
        same = current and secrets.text_of(current.declaration) == text and "secret" not in current.declaration.words
        if (text and not same and text not in LASTING) or (declared.verb, key(text)) in self._secrets.texts:
            return None
        if declared.verb in ("reveal", "rename"):
            return None
        if self._names.hidden:
            known, written = self._moments[-1].known.names.keys(), self._adders[step.number].at
            frame = secrets.refolded(frame, frame.before, withholding.withheld(frame, self._names, known, written)[0])
        seen = self._filter(frame)
        return seen.seen(seen.before.state(seen.frame.before), seen.after.state(seen.frame.after))

    def _filter(self, frame: Frame) -> StepFilter:
        """For a version that is not in force, a creature is known only if it was at the time, and still is."""
        place = self._places.get(frame.step.number)
        if place is None:
            following = self._in_order[(at := bisect_right(self._in_order, frame.step.number)) : at + 1]
            known = list(self._moments[self._places[following[0]] if following else -1].known.creatures)
        else:
            before, after = (moment.known for moment in self._moments[place : place + 2])
            if self.true_frames[place].step.op == frame.step.op:
                return StepFilter(self.true_frames[place], before, after)
            known = list(before.creatures | after.creatures)
        frame = frame._replace(before=self._with_secrets(frame.before), after=self._with_secrets(frame.after))
        return StepFilter(frame, self._within(frame.before, known), self._within(frame.after, known))

    def _with_secrets(self, state: State) -> State:
        """Another timeline's state, with the effects that are secret in this one marked so."""
        hidden = {text for verb, text in self._secrets.texts if verb == "effect"}
        marked = [
            secrets.with_secret_effect(e.EffectChanged(sheet.id, effect))
            for sheet in (state.creatures.values() if hidden or self.withheld else ())
            for effect in sheet.effects
            if key(effect.name) in hidden or (self.withheld and not effect.conditions and self.name_in(effect.name))
        ]
        return folded(state, marked) if marked else state

    def _within(self, state: State, creatures: Iterable[str]) -> Known:
        """What both another timeline's state and the current one allow of these creatures."""
        now, here = self._moments[-1].known, self._state(len(self.true_frames)).creatures
        sheets = {
            each.id: each.with_stats({"pc": False})
            if each.has("pc") and each.id in here and not now.is_pc(each.id)
            else each
            for each in filter(None, map(state.creatures.get, creatures))
            if key(each.name) in now.names and (each.id in now.creatures or each.id not in here)
        }
        return Known({}, now.names).updated(attrs.evolve(state, creatures=state.creatures | sheets), sheets, ())


def _secrets_of(fight: Fight, frames: Sequence[Frame]) -> Secrets:
    steps = {(frame.step.number, frame.step.op): frame.step for frame in frames}
    typed = [version for logged in fight.operations for version in secrets.typed(logged)]
    steps |= {
        (each.number, each.op): each for each in fight.timeline.journal.steps([v for v in typed if v not in steps])
    }
    return Secrets(fight, list(filter(secrets.bears_on_secrets, map(steps.__getitem__, typed))))


def _hidden_in_time(frames: Sequence[Frame], start: int) -> set[str]:
    """Those who were concealed before they had any part in the fight. They count as secret from when they joined."""
    found, busy = set[str](), set[str]()
    for frame in frames[start:]:
        step = frame.step
        if step.declaration.actor or step.first(e.GripSet) or (frame.before.round and step.first(e.Hurt)):
            busy |= parties(step)
        for event in step.each(e.StatsSet) if secrets.bears_on_secrets(step) else ():
            if event.stats.get("secret") is not None and event.creature not in busy:
                was_secret = frame.before.creatures[event.creature].has("secret")
                found |= {event.creature} if event.stats["secret"] and not was_secret else set()
                busy |= {event.creature} if was_secret != event.stats["secret"] else set()
    return found


def _touched(frame: Frame) -> dict[str, None]:
    """Those whose sheets the step changed."""
    before, after = frame.before.creatures, frame.after.creatures
    named = (
        event.creature.id if isinstance(event, e.Joined) else getattr(event, "creature", "")
        for event in frame.step.events
    )
    return dict.fromkeys(each for each in named if before.get(each) is not after.get(each))


def _stands_still(seen: Frame) -> bool:
    """Whether it is a `next` to a turn that the players were told of when a secret creature's began."""
    same = (seen.before.round, seen.before.turn) == (seen.after.round, seen.after.turn)
    return same and seen.step.declaration.verb == "next"


def _ends_a_secret_turn(frame: Frame, known: Known) -> bool:
    declared = frame.step.declaration
    return declared.verb == "next" and not declared.subjects and frame.before.turn not in known.creatures


def _merged(first: Frame | None, second: Frame) -> Frame | None:
    """The `next` into a secret creature's turn and the one out of it, as the one step that they seem to be."""
    ending, told, brought = at_last_turn(first.step.events[:-1] if first else ())
    later = second.step.events[1:-1]
    starts = ((place, each) for place, each in enumerate(later) if isinstance(each, e.TurnStarted))
    at = next((place for place, each in starts if attrs.evolve(each, resumed=False) == told), None)
    if first is None or at is None:
        return None
    events = (*ending, *later[: at + 1], *brought, *later[at + 1 :], first.step.result)
    return Frame(first.step._replace(events=events), first.before, second.after)
