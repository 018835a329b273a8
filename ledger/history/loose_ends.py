"""What a re-run cannot settle, and leaves to the table.

Each finder looks at the new run, and says of each thing it finds whether the old run lacked it. One that an earlier
ruling left stays for as long as it is found, so it goes by itself once it is settled or its cause is reversed.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple

from ledger.history.difference import differs
from ledger.history.fight import Frame
from ledger.history.rerun import Playthrough
from ledger.model import events as e
from ledger.model.effect import Due
from ledger.model.ids import CreatureId
from ledger.model.operations import DICE, SPLIT, LooseEnd
from ledger.model.state import Offer, State
from ledger.model.stats import LASTING
from ledger.model.step import Step
from ledger.model.values import changed

# The GM lines that tell what befell a creature, as opposed to what it is or has.
_BEFALLING = ("damage", "heal", "impose", "separate", "fall", "effect", "tag", "remove")
_STATES = frozenset(("hp", "temp", "prone", "altitude", "mount", "dead", "stable", "exhaustion", *LASTING))

Found = Iterator[tuple[LooseEnd, bool]]


class _Run(NamedTuple):
    start: State
    frames: dict[int, Frame]  # By step, in order.


def left_by(
    old: Playthrough, new: Playthrough, known: Sequence[LooseEnd], ruled: Collection[int], table_dice: bool
) -> tuple[LooseEnd, ...]:
    """All that is left to settle after a ruling on those steps, of which the `known` were left before it."""
    was, now = (
        _Run(run.start, {each.step.number: Frame(each.step, before, each.state) for before, each in run.frames()})
        for run in (old, new)
    )
    # To rule on a step and change nothing is to let it stand.
    upheld = {
        n for n in ruled if n in was.frames and n in now.frames and not differs(was.frames[n][0], now.frames[n][0])
    }
    earlier = {each.identity: each for each in known if each.step in was.frames and each.step not in upheld}
    found = (
        *_turns(was, now),
        *_saves(was, now, table_dice),
        *_numbers(was, now),
        *_offers(was, now, known),
        *_pointless(was, now),
        *_following(was, now, known, ruled),
    )
    left = {each.identity: each for each in known if each.step not in was.frames}
    for item, is_new in found:
        first = earlier.get(item.identity)
        item = changed(item, was=first.was) if first else item
        restored = item.kind in ("number", "follows") and item.was == item.now
        if (first or is_new) and not restored and not now.frames[item.step].step.declaration.vestige:
            left.setdefault(item.identity, item)
    places = {number: place for place, number in enumerate(now.frames)}
    return tuple(sorted(left.values(), key=lambda each: places.get(each.step, -1)))


# Turns.


class _Turn(NamedTuple):
    ended_by: Step
    able: bool
    played: bool


def _turns(old: _Run, new: _Run) -> Found:
    """Those in which a creature does nothing although it could, and before the ruling could not."""
    before = _ended_turns(old)
    for (creature, number), (step, able, played) in _ended_turns(new).items():
        if able and not played:
            was = before.get((creature, number))
            item = LooseEnd(step.number, "turn", creature, round=number, forced=step.declaration.verb == "delay")
            yield item, not (was and was.able)


def _ended_turns(run: _Run) -> dict[tuple[CreatureId, int], _Turn]:
    start, turns, last_actor = run.start, dict[tuple[CreatureId, int], _Turn](), None
    played = {(start.turn, start.round)} if start.spent.get(start.turn or "") else set()
    for step, before, after in run.frames.values():
        declared, started = step.declaration, [(each.creature, each.round) for each in step.each(e.TurnStarted)]
        if declared.verb in ("order", "delay"):  # They end no turn of their own, and lend none that they pass.
            played |= {each for each in started[:-1] if each[0] == last_actor}
        elif started and before.turn and before.round:
            started.insert(0, (before.turn, before.round))
        for turn in started[:-1]:
            turns[turn] = _Turn(step, _can_act(before, turn[0]), turn in played)
        if after.turn in (declared.actor, declared.words.get("by")) and declared.verb != "save":
            played.add((after.turn, after.round))
        last_actor = declared.actor
    return turns


def _can_act(state: State, creature: str) -> bool:
    sheet = state.creatures.get(creature)
    if sheet is None or sheet.incapacitated:
        return False
    return not (sheet.has("surprised") and state.vocabulary.edition_under(state.options).surprise_costs_the_turn)


# Saves.


def _saves(old: _Run, new: _Run, table_dice: bool) -> Found:
    """Saves and recharges that the ledger has had to roll for a player, or for anyone under table dice."""
    before = {item.identity for frame in old.frames.values() for item, _ in _rolled_saves(frame)}
    for frame in new.frames.values():
        for item, seeded in _rolled_saves(frame):
            saver = frame.before.creatures.get(item.creature)
            was_asked_for = frame.step.declaration.verb == "save"  # Its own line left the die to the ledger.
            if seeded and saver and (table_dice or saver.has("pc")) and not was_asked_for:
                yield item, item.identity not in before and item.key[0] in old.frames


def _rolled_saves(frame: Frame) -> Found:
    """Each with whether the ledger rolled it. A due one is the same save in a step that has borrowed its turn."""
    step, declared, seen = frame.step, frame.step.declaration, Counter[object]()
    due, seeded = None, False
    for event in step.events:
        if isinstance(event, e.DueClosed):
            due = event.due if event.how == "rolled" else None
        elif isinstance(event, e.Rolled) and (event.sides == 20 or event.purpose.startswith("recharge")):
            seeded |= event.source == "seed"
        elif isinstance(event, e.Recharged):
            if due and event.face:
                key = (declared.borrows or step.number,)
                item = LooseEnd(step.number, "recharge", event.creature, None, event.pool, key)
                yield changed(item, total=event.face, dc=event.needs, passed=event.back), seeded
            due, seeded = None, False
        elif isinstance(event, e.Contested):
            contest, went = event.contest, event.verdicts[0]
            saver, own = contest.roll.roller, contest.role == "action" or bool(declared.answers)
            # A blow's save has a place on the line only if its roller is a target.
            typed = contest.role == "blow" and contest.roll.purpose.startswith("d20")
            if (typed or contest.role in ("save", "due") or declared.verb == "save") and went.own and went.against:
                kind = (saver, due and due.identity)
                seen[kind] += 1
                home = (declared.borrows or step.number, due.step) if due else (step.number,)
                item = LooseEnd(
                    step.number, "due" if due else "save", saver, None if due or own else declared.actor, contest.about,
                    key=(*home, seen[kind]), which=_which(frame.before, due) if due else seen[kind],
                    total=went.own.total, dc=went.against.total, passed=went.won,
                )  # fmt: skip
                yield item, seeded
            due, seeded = None, False


def _which(state: State, due: Due) -> int:
    alike = [each for each in state.due if (each.to, each.about) == (due.to, due.about)]
    return alike.index(due) + 1 if due in alike else 1


# Called numbers.


def _numbers(old: _Run, new: _Run) -> Found:
    """Those that would now count other things than they did when they were called."""
    for number, frame in new.frames.items():
        was = {each.identity: each.now for each in _called(old.frames[number].step)} if number in old.frames else {}
        for item in _called(frame.step):
            yield changed(item, was=was.get(item.identity, item.now)), True


def _called(step: Step) -> Iterator[LooseEnd]:
    """Each with what bears on it that a re-run cannot add or take away."""
    calls = {(each.roller, each.purpose): each.total for each in step.each(e.Called) if each.used}
    damage, actor = step.first(e.CalledDamage), step.declaration.actor
    if not (calls or damage):
        return
    remarks = {(each.creature, str(each.about)) for each in step.each(e.Remarked)}
    if damage and actor:
        counts = (*sorted(damage.counted), *[SPLIT] * any(about == "needs-split" for _, about in remarks))
        yield LooseEnd(step.number, "number", actor, actor, "damage", (step.number,), total=damage.total, now=counts)
    for contest in (each.contest for each in step.contests):
        for roll in (contest.roll, *(each.against for each in contest.pairings)):
            if roll and roll.d20 and (total := calls.get((roll.roller, roll.purpose))) is not None:
                counts = (
                    *sorted(each.label for each in roll.boons),
                    *[DICE] * ((roll.roller, "needs-dice") in remarks),
                )
                yield LooseEnd(
                    step.number, "number", roll.roller, actor, "total", (step.number,), total=total, now=counts
                )


# Offers.


def _offers(old: _Run, new: _Run, known: Sequence[LooseEnd]) -> Found:
    """Those that only the new run opens, and that closed with their holder taking none."""
    before = {(n, each.offer) for n, frame in old.frames.items() for each in frame.step.each(e.OfferOpened)}
    waiting: dict[Offer, int] = {
        each.offer: each.cause
        for each in known
        if each.offer and each.step in old.frames and each.cause not in old.frames
    }
    for number, frame in new.frames.items():
        closed = frame.step.each(e.OfferClosed)
        takers = {each.offer.to for each in closed if each.taken}
        for offer in (each.offer for each in closed):
            if (opened := waiting.pop(offer, None)) and offer.to not in takers:
                is_new = opened in new.frames and (opened, offer) not in before
                yield LooseEnd(number, "offer", offer.to, key=(opened,), cause=opened, offer=offer), is_new
        waiting |= {each.offer: number for each in frame.step.each(e.OfferOpened)}


# Steps that may no longer be meant.


def _pointless(old: _Run, new: _Run) -> Found:
    """Help for someone who is no longer down, a blow at someone who already is, and a cure with nothing to cure."""
    for number, (step, before, _) in new.frames.items():
        declared, was = step.declaration, old.frames.get(number)
        named = [before.creatures[each] for each in declared.targets or declared.subjects if each in before.creatures]
        if not (named and was) or step.is_idle:
            continue
        then = [was.before.creatures.get(each.id) for each in named]
        what = str(declared.words.get("name", declared.verb))
        item = LooseEnd(number, "up", named[0].id, declared.actor, what, (number,), shared=len(named) > 1)
        helps = bool(step.each(e.Healed)) or any(each.about == "not-dying" for each in step.each(e.Remarked))
        if declared.verb == "remove":
            for each, earlier in zip(named, then, strict=True):
                if not each.is_down:
                    yield changed(item, creature=each.id), bool(earlier and earlier.is_down)
        elif helps or (declared.verb == "set" and {"dead", "stable"} & declared.words.keys()):
            if not any(each.is_down for each in named):
                yield item, any(each and each.is_down for each in then)
        elif declared.actor and all(each.is_down for each in named):
            yield changed(item, kind="down"), not all(each and each.is_down for each in then)
        elif declared.actor and not step.contests and not step.first(e.EffectEnded):
            yield changed(item, kind="cured"), any(each.why == "ended" for each in was.step.each(e.EffectEnded))


def _following(old: _Run, new: _Run, known: Sequence[LooseEnd], ruled: Collection[int]) -> Found:
    """GM lines with no stated cause, which came straight after an action on their creatures, or during a grip."""
    earlier = {each.step: each for each in known if each.kind == "follows"}
    latest: Step | None = None
    for number, was in old.frames.items():
        declared, now = was.step.declaration, new.frames.get(number)
        if declared.actor or was.step.first(e.TurnStarted):
            latest = latest if declared.answers else was.step if declared.actor else None
        elif now and number not in ruled and _befalls(now.step):
            first, near = earlier.get(number), latest and not _involved(latest).isdisjoint(declared.names)
            cause = first.cause if first and first.cause else latest.number if latest and near else 0
            # A cause from before the re-run stays as the last one left it.
            before = "".join(first.now[:1]) if first else ""
            then, since = (
                (_went(run.frames.get(cause)) if cause in old.frames else before, *_grounds(frame))
                for run, frame in ((old, was), (new, now))
            )
            word = next((declared.words[each] for each in ("amount", "name", "text") if each in declared.words), "")
            item = LooseEnd(number, "follows", declared.subjects[0], None, f"{declared.verb} {word}".strip(), (number,))
            yield changed(item, cause=cause, was=then, now=since), True


def _befalls(step: Step) -> bool:
    declared = step.declaration
    befalls = declared.verb in _BEFALLING or (declared.verb == "set" and not _STATES.isdisjoint(declared.words))
    return befalls and bool(declared.subjects) and not (declared.tie or step.is_idle)


def _involved(action: Step) -> set[str]:
    opponents = (each.opponent for event in action.contests for each in event.contest.pairings)
    return {*action.declaration.names, *opponents, *(each.creature for each in action.each(e.Hurt))}


def _went(cause: Frame | None) -> str:
    saves = cause.step.saves if cause else {}
    return " ".join([cause.step.result.outcome, *filter(saves.get, saves)]) if cause else ""


def _grounds(frame: Frame) -> list[str]:
    """The grips on a GM line's creatures, and whom it is `by` if they can act, in a form that is only compared."""
    declared, state = frame.step.declaration, frame.before
    by = str(declared.words.get("by") or "")
    grips = sorted(f"{each.by}>{each.on}" for each in state.grips if each.on in declared.subjects)
    return grips + [by] * _can_act(state, by)
