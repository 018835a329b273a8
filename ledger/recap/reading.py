"""Reading frames as beats."""

from collections import Counter
from collections.abc import Iterable, Iterator

import attrs

from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.players.steps import InRound, SeenContest
from ledger.recap.beats import POWERS, Beat, Blow, Cure, Trial

_OF_A_DEED = (e.Spent, e.Hurt, e.LimbHurt, e.EffectGiven, e.GripSet, e.Moved)


def beats_of(frames: Iterable[Frame]) -> list[Beat]:
    """A step that lapsed or is in conflict has no beat of its own, though it may still have ended a turn."""
    found = [
        beat for frame in frames if not frame.step.is_idle or frame.step.first(e.TurnStarted) for beat in _read(frame)
    ]
    failures: Counter[tuple[str, str, str]] = Counter()
    for beat in found:
        if beat.kind == "deed":
            beat.failures = failures[beat.attempt]
            failures[beat.attempt] = beat.failures + 1 if beat.failed else 0
        for ended in beat.each(e.GripEnded):  # A new grip is a new struggle.
            for attempt in [each for each in failures if each[0] == ended.on and each[2] in ("", ended.by)]:
                del failures[attempt]
    for later, earlier in zip(found[::-1], found[-2::-1], strict=False):
        earlier.round = min(earlier.round, later.round)  # The players' turn can run ahead of a secret creature's.
    return found


def _read(frame: Frame) -> list[Beat]:
    beats = list(_split(frame))
    pools: dict[str, int | None] = {}
    for beat in beats:
        for event in beat.events:
            if isinstance(event, e.Hurt | e.Healed | e.StatsSet):
                _count(beat, event, pools)
    return beats


def _split(frame: Frame) -> Iterator[Beat]:
    """The step's own part, and each turn's start, due save and toll, in the round that it fell in."""
    declared, marker = frame.step.declaration, frame.step.first(InRound)
    number = marker.round if marker else frame.before.round or 0
    turns = len(frame.step.each(e.TurnStarted))
    # An action that was inserted on a turn of its own comes after the turns that lead there.
    waiting = bool(declared.actor and turns)
    beat = Beat(frame, "turn", number) if waiting else _own(frame, number)
    for event in frame.step.events[1:-1]:
        trial, following = _trial(event), None
        if isinstance(event, e.TurnStarted):
            number, turns = event.round, turns - 1
            following = Beat(frame, "turn", number)
        elif trial and trial.role == "due" and (beat.kind != "due" or beat.trials):
            following = Beat(frame, "due", number)
        elif isinstance(event, e.Hurt) and _is_toll(event, frame):
            following = Beat(frame, "toll", number, verb=event.cause, actor=event.by or "", target=event.creature)
        elif waiting and not turns and (trial or isinstance(event, _OF_A_DEED)):
            following, waiting = _own(frame, number), False
        if following:
            if following.kind == "toll":  # Its dice come just before it.
                while beat.events and isinstance(beat.events[-1], e.Totalled | e.Rolled):
                    following.events.insert(0, beat.events.pop())
            yield from [beat] if beat.kind == "line" or beat.actor or beat.events else []
            beat = following
        beat.events.append(event)
        if trial:
            if trial.role == "action" and beat.verb in POWERS and not trial.attack:
                trial = attrs.evolve(trial, role="casting")  # Format 1 has no roles.
            beat.trials.append(trial)
            if beat.kind == "due":
                beat.actor, beat.outcome = trial.roller, "success" if trial.won else "failure"
    yield beat
    if waiting:
        yield _own(frame, number)


def _own(frame: Frame, number: int) -> Beat:
    step, declared = frame.step, frame.step.declaration
    if step.is_idle or declared.verb == "next":
        return Beat(frame, "turn", number)
    if declared.actor is None:
        by, on = declared.subjects if declared.verb == "impose" else ("", "")
        return Beat(frame, "line", number, verb=declared.verb, actor=by, target=on)
    if declared.verb == "save" and any(trial.role == "due" for trial in filter(None, map(_trial, step.events))):
        return Beat(frame, "due", number)
    target = declared.targets[0] if len(declared.targets) == 1 else ""
    beat = Beat(frame, "deed", number, [], declared.verb, declared.actor, target, step.result.outcome)
    if answer := beat.story.answers.get(declared.verb):
        taken = [event.offer for event in step.each(e.OfferClosed) if event.taken]
        beat.answer, beat.verb = answer, (taken and taken[0].maneuver) or answer.verb or declared.verb
    return beat


def _is_toll(hurt: e.Hurt, frame: Frame) -> bool:
    vocabulary = frame.after.vocabulary
    declared = (each.toll.cause for each in vocabulary.conditions.values() if each.toll)
    return hurt.cause == "ongoing" or hurt.cause in vocabulary.story.tolls or hurt.cause in declared


def _trial(event: e.Event) -> Trial | None:
    if isinstance(event, SeenContest):
        return Trial(*attrs.astuple(event, recurse=False))
    if not isinstance(event, e.Contested):
        return None
    contest, roller = event.contest, event.contest.roll.roller
    pairs = list(zip(contest.pairings, event.verdicts, strict=True))
    sums = [*((each.opponent, went.against) for each, went in pairs), *((roller, went.own) for _, went in pairs[::-1])]
    return Trial(
        roller,
        contest.role,
        contest.about,
        {each.opponent: went.won for each, went in pairs},
        {who: total for who, total in sums if who and total},
        any(went.ruled for went in event.verdicts),
        any(each.label == "willing" for each in contest.pairings),
        any(each.kind == "ac" for each in contest.pairings),
        contest,
        any(not stake.won and stake.met(went.won, went.margin) for stake in contest.stakes for went in event.verdicts),
    )


def _count(beat: Beat, event: e.Hurt | e.Healed | e.StatsSet, pools: dict[str, int | None]) -> None:
    """`pools` has the HP of those whom the step has already hurt or healed."""
    creature = event.creature
    sheet = beat.frame.before.creatures.get(creature) or beat.frame.after.creatures[creature]
    was = pools.get(creature, sheet.hp)
    if isinstance(event, e.StatsSet):
        sets_hp = beat.kind == "line" or "hp" in event.stats
        now = beat.frame.after.creatures.get(creature, sheet).hp if sets_hp else was
    elif isinstance(event, e.Hurt):
        now = event.hp
        lost = event.amount if was is None else min(event.amount, was + event.absorbed)
        beat.blows.append(Blow(creature, event.by, lost, event, now == 0 and was != 0, was == 0))
    else:
        now = event.hp if event.amount else was
        gained = event.amount if was is None or now is None else now - was
        beat.cures.append(Cure(creature, event.by, gained, was == 0 and now != 0))
    pools[creature] = now
    if (was == 0) != (now == 0):
        (beat.felled if now == 0 else beat.revived).append(creature)
