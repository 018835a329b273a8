"""What the players see of a state or a step, as text and as JSON."""

import re
from collections.abc import Iterator, Sequence
from typing import Any

from ledger.base.text import listed
from ledger.history.fight import Frame, Standing
from ledger.model import events as e
from ledger.model.contest import Contest, Pairing, Roll, Verdict
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.players.known import HIDDEN_DC, SOMETHING
from ledger.players.steps import Revealed, SeenContest
from ledger.views import data as json
from ledger.views import effects, grips, happenings, log, phrases, status
from ledger.views.layout import columns, paragraphs
from ledger.views.words import stats

_ANYONES = ("size", "speed", "altitude", "mount", "level", "conditions", "tags", "effects", "concentrating", "shape")
_SENTENCE_START = re.compile(f"(?:^|(?<=[.:] )){SOMETHING}")


def table(standing: Standing, after: int | None = None) -> str:
    now = standing.state
    rows = [
        (">" if each.id == now.turn else " ", each.name, *_numbers(each), ", ".join(status.notes(now, each.id)))
        for each in status.in_order(now)
    ]
    business = [f"In dispute: step {listed(map(str, standing.disputes), most=12)}."] if standing.disputes else []
    lines = [*map(_capitalised, grips.standing(now)), *status.offers(now), *dues(now), *business]
    return paragraphs([_title(standing, after)], columns(rows) or ["Nobody is here yet."], lines)


def data(standing: Standing) -> dict[str, Any]:
    """The shape of `show --json`, with null for each number of a creature that is not a pc."""
    found = json.state(standing)
    for each in standing.state.creatures.values():
        if not each.has("pc"):
            sheet = found["creatures"][each.name]
            found["creatures"][each.name] = {name: sheet[name] if name in _ANYONES else None for name in sheet}
    found["due"] = [due | {"dc": None} if due["dc"] == HIDDEN_DC else due for due in found["due"]]
    return found


def dues(state: State) -> Iterator[str]:
    for due in state.due:
        if due.pool:
            yield f"Due: {effects.due(due, state.name)}."
            continue
        dc = "" if due.dc == HIDDEN_DC else f" (DC {due.dc})"
        yield f"Due: {state.name(due.to)}'s {effects.save_for(due.about, due.kind)}{dc}."


def line(frame: Frame) -> str:
    """One of a `PlayerView`'s frames, as a line of the log."""
    step, name = frame.step, phrases.namer(frame)
    declared = step.declaration
    if declared.verb in ("set", "reveal"):
        by_hand = [each for each in step.each(e.StatsSet) if not each.rule]
        told = [f"{name(event.creature)} is revealed." for event in step.each(Revealed)]
        told += [f"Set {name(each.creature)}: {stats(each.stats, name)}." for each in by_hand]
        rest = [each for each in step.events[1:] if each not in by_hand]
        told += happenings.of(_with(frame, [e.Declared(Declaration(""), 0), *rest]))
    elif declared.verb == "roll":
        purpose = f" for {declared.words['label']}" if "label" in declared.words else ""
        told = [f"A roll{purpose} comes to {each.total}." for each in step.each(e.Totalled)] or [f"A roll{purpose}."]
    elif step.first(SeenContest) or step.first(e.LimbHurt):
        bare = _with(frame, [_as_contest(each) for each in step.events if not isinstance(each, e.LimbHurt)])
        told = [_headline(bare), *_rolls(frame), *_cuts(frame), *happenings.of(bare)]
    else:
        return _capitalised(log.line(frame))
    return _capitalised(" ".join([f"{step.number}.", *([f"@{step.label}"] if step.label else []), *told]))


def _with(frame: Frame, events: Sequence[e.Event]) -> Frame:
    return frame._replace(step=frame.step._replace(events=tuple(events)))


def _as_contest(event: e.Event) -> e.Event:
    """With no numbers in it, so that the GM's views can say who won."""
    if not isinstance(event, SeenContest):
        return event
    pairings = tuple(Pairing(CreatureId(each), "ac" if event.attack else "dc") for each in event.beaten)
    contest = Contest(Roll(CreatureId(event.roller)), pairings, role=event.role, about=event.about)
    verdicts = (Verdict(won, 0, ruled=event.ruled, resisted=bool(event.resister)) for won in event.beaten.values())
    return e.Contested(contest, tuple(verdicts))


def _headline(frame: Frame) -> str:
    result, deciding = frame.step.result, phrases.deciding(frame.step)
    went = phrases.verdict(frame)
    if went and deciding and result.outcome != "partial" and not any(each.ruled for each in deciding.verdicts):
        blow = "a miss" if result.outcome == "failure" else "a critical hit" if result.critical else "a hit"
        went = blow if deciding.contest.pairings[0].kind == "ac" else result.outcome
    clause = phrases.what(frame) + " (reaction)" * frame.step.declaration.reaction
    return phrases.sentence(f"{clause}: {went}" if went else clause)


def _rolls(frame: Frame) -> Iterator[str]:
    name = phrases.namer(frame)
    for event in frame.step.each(SeenContest):
        yield from (f"{name(who)} rolled {own.total}." for who, own in event.rolls.items())


def _cuts(frame: Frame) -> Iterator[str]:
    for event in frame.step.each(e.LimbHurt):
        yield f"The limb takes {event.amount} damage{'' if event.hp else ', and is cut through'}."


def _title(standing: Standing, after: int | None) -> str:
    now = standing.state
    when = f"round {now.round}" if now.round else "no turn order yet"
    when += f", {now.name(now.turn)}'s turn" if now.turn else ""
    return _capitalised(f"{standing.name} ({standing.rules}){f', after step {after}' if after else ''}: {when}")


def _numbers(creature: Creature) -> tuple[str, str]:
    return (status.hit_points(creature), f"AC {creature.armor_class}") if creature.has("pc") else ("", "")


def _capitalised(text: str) -> str:
    return _SENTENCE_START.sub(SOMETHING.capitalize(), text)
