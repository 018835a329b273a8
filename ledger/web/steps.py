"""Steps, as the GM's page lists them, rules on them and mends those in conflict."""

from collections.abc import Iterator
from typing import Any

import attrs

from ledger.base.advice import Fix
from ledger.history.conflicts import explained
from ledger.history.fight import Fight, Frame
from ledger.model.events import Conflicted
from ledger.model.evolve import folded
from ledger.model.operations import LooseEnd
from ledger.model.state import State
from ledger.session.rulebooks import game_of
from ledger.session.session import Session
from ledger.views import loose_ends
from ledger.web import advice, board, history, rulings
from ledger.web.drafts import Draft
from ledger.web.moment import Moment
from ledger.web.query import Query

_WAIVERS = {"reaction": "Make it a reaction", "force": "Allow it anyway"}


def frames(fight: Fight, start: int, end: int) -> Iterator[Frame]:
    timeline = fight.timeline
    state = timeline.state_at(start)
    for each in timeline.journal.steps(timeline.versions(start)[: end - start]):
        before, state = state, folded(state, each.events)
        yield Frame(each, before, state)


def to_rule_on(session: Session, query: Query) -> dict[str, Any]:
    """A step, with the draft that made it."""
    moment = Moment(session, query.text("step") or "last")
    fight, place = moment.fight, moment.place
    assert place is not None
    frame = _with_cause(fight, fight.frame(place))
    draft, disputed = rulings.draft_of(moment, frame.step), place.step in fight.timeline.disputes
    dispute = history.dispute_of(fight, place.step) if disputed else None
    return board.step(frame) | {
        "at": place.position + 1,
        "following": next((step for step, _ in fight.timeline.versions(place.position + 1)), None),
        "version": place.version[1],
        "disputed": disputed,
        "rulings": [history.marked(each.kind, each.reason) for each in fight.rulings(place.step).get(place.step, ())],
        "objection": ": ".join(filter(None, [dispute.by, dispute.reason])) if dispute else None,
        "draft": draft.json(),
        "mends": _fixes(moment, frame, draft)[1:],
    }


def why(session: Session, query: Query) -> dict[str, Any]:
    timeline = session.fight().timeline
    step = timeline.step(timeline.find(query.text("step") or "last"))
    return {"rows": advice.rows(session.do(f"why {step.number}").tell())}


def conflicts(session: Session, query: Query) -> dict[str, Any]:
    numbers, found = sorted(session.fight().timeline.state().conflicts), []
    for number in query.progress.counting(numbers[: query.number("most")], "Trying each conflict"):
        moment = Moment(session, str(number))
        assert moment.place is not None
        frame = _with_cause(moment.fight, moment.fight.frame(moment.place))
        found.append(board.step(frame) | {"mends": _fixes(moment, frame, rulings.draft_of(moment, frame.step))})
    timeline = session.fight().timeline
    loose = [_loose_end(each, timeline.state()) for each in timeline.loose_ends[: query.number("most")]]
    return {"steps": found, "total": len(numbers), "looseEnds": loose, "looseTotal": len(timeline.loose_ends)}


def _loose_end(item: LooseEnd, state: State) -> dict[str, Any]:
    """What is to be inserted opens its creature's buttons, at that moment."""
    fix = loose_ends.fix(item, state)
    settle = advice.button(fix)
    if fix.line.startswith("insert "):
        title = f"Play {state.name(item.creature)}'s turn" if item.kind == "turn" else "Play it"
        settle = {"title": title, "step": item.step, "actor": item.creature}
    stand = advice.button(Fix("", f"uphold {item.step}", "Let it stand"))
    return {"text": loose_ends.sentence(item, state), "mends": [settle, stand]}


def _with_cause(fight: Fight, frame: Frame) -> Frame:
    return explained(game_of(fight), frame) if frame.step.first(Conflicted) else frame


def _fixes(moment: Moment, frame: Frame, draft: Draft) -> list[Any]:
    """Buttons for a step in conflict: first to void it, and then each ruling that would make it legal."""
    number, conflict = frame.step.number, frame.step.first(Conflicted)
    if conflict is None:
        return []
    plain = attrs.evolve(draft, rolls={}).saying(rolled="")
    lines = {f"void {number}": "Take it out"}
    for word, title in _WAIVERS.items() if draft.actor else ():
        if moment.allows(plain.saying(**{word: True})):
            lines[f"overrule {number} {word}"] = title
    if len(lines) == 1:
        lines |= {f"insert {number} {line}": title for line, title in _enabling_lines(moment, plain)}
    own = [fix] if conflict.refusal and (fix := conflict.refusal.fix) and not fix.opens else []
    return list(map(advice.button, [*(Fix("", line, title) for line, title in lines.items()), *own]))


def _enabling_lines(moment: Moment, draft: Draft) -> Iterator[tuple[str, str]]:
    """Each GM line that would make an action legal if it came just before, with what to call it."""
    state, actor = moment.state, draft.actor
    if actor is None or not {actor, *draft.targets} <= state.creatures.keys():
        return
    tried = {f"Bring {state.name(actor)} to 1 HP first": Draft("heal", targets=(actor,), words={"amount": "1"})}
    for target in draft.targets[:1]:
        tried[f"Put {state.name(target)} in its grip first"] = Draft("impose", targets=(actor, target))
        tried[f"Have {state.name(target)} seize it first"] = Draft("impose", targets=(target, actor))
        tried[f"Part it from {state.name(target)} first"] = Draft("separate", targets=(actor, target))
    for title, earlier in tried.items():
        if (later := moment.after(earlier)) and later.allows(draft):
            yield moment.written(earlier), title
