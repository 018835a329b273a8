"""What the GM's page shows."""

from typing import Any

from ledger.players import prep
from ledger.session.session import Session
from ledger.web import board, history, moves, steps
from ledger.web.moment import Moment
from ledger.web.query import Query

# The timeline lists only these, round the step that is looked at, so a long fight costs what a short one does.
STEPS_BEFORE, STEPS_AFTER = 40, 10


def stamp(session: Session) -> str:
    """It changes whenever `table` may have."""
    return f"{session.head()}.{session.store.last_seq()}.{session.store.replacements}"


def table(session: Session, query: Query) -> dict[str, Any]:
    """`at` asks for it after so many steps, and `back` for more of the timeline."""
    # The head is read first, so that it is never newer than what the page shows.
    head = session.head()
    fight, campaign = session.current(), session.encounters.campaign
    return {
        "head": head,
        "encounters": [{"number": number, "name": name} for number, name in campaign.names().items()],
        "current": campaign.current(),
        "fight": _fight(Moment(session), query) if fight else None,
    }


def _fight(moment: Moment, query: Query) -> dict[str, Any]:
    fight, now = moment.fight, moment.state
    timeline, wanted = fight.timeline, query.number("at")
    at = len(timeline) if wanted is None else min(wanted, len(timeline))
    start = max(at - (query.number("back") or STEPS_BEFORE), 0)
    frames = list(steps.frames(fight, start, at + STEPS_AFTER))
    ruled = fight.rulings(min((frame.step.number for frame in frames), default=0))
    marks = {step: history.marked(each[-1].kind, each[-1].reason) for step, each in ruled.items()}
    return {
        "number": fight.number,
        "name": fight.name,
        "tableDice": fight.setup.table_dice,
        "secret": now.secret,
        "shown": not now.round and any(map(prep.begins, frames)) and not now.secret,
        "undoes": history.undoes(fight),
        "redoes": history.redoes(fight),
        "disputes": timeline.disputes,
        "conflicts": sorted(now.conflicts),
        "looseEnds": len(timeline.loose_ends),
        "length": len(timeline),
        "at": at,
        "steps": [
            board.step(frame)
            | {"at": place, "by": history.proposer(fight, frame.step), "ruled": marks.get(frame.step.number)}
            for place, frame in enumerate(frames, start + 1)
        ],
        "board": board.of(frames[at - start - 1].after if at else timeline.state_at(0)),
        "turn": now.turn,
        **moves.of(moment, None, [frame.step for frame in frames]),
    }


def moves_at(session: Session, query: Query) -> dict[str, Any]:
    """Any creature's buttons, now or just before a `step`."""
    moment, actor = Moment(session, query.text("step")), query.text("actor")
    return moves.of(moment.for_inserting(actor) if query.text("kind") == "insert" else moment, actor)
