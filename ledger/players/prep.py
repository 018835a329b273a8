"""A fight is private until it begins, and the players' record starts from the cast as it stands then."""

from collections.abc import Iterator, Sequence

from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.model.declaration import Declaration
from ledger.model.evolve import folded
from ledger.model.step import Step


def begins(frame: Frame) -> bool:
    """Whether the players may see the fight from this step on. While it is concealed, an order is only more prep."""
    after = frame.after
    in_order = after.round and not after.secret and not all(each.has("secret") for each in after.creatures.values())
    return bool(in_order) or _opens(frame)


def start_of(frames: Sequence[Frame]) -> int | None:
    """How many of the steps are prep, if the fight has begun. An `insert` among them does not show those after it."""
    start = next((place for place, frame in enumerate(frames) if begins(frame)), None)
    if start is not None:
        first = frames[start].step.number
        for place, frame in enumerate(frames[start + 1 :], start + 1):
            if 0 < frame.step.number < first:
                if frame.step.declaration.verb == "order" or _opens(frame):
                    break
                start = place + 1
    return start


def summed_up(prep: Sequence[Frame]) -> list[Frame]:
    """Steps that add those who are there at the end of prep, as they then are, and put them in any order."""
    if not prep:
        return []
    state, end = prep[0].before, prep[-1].after
    lines: list[tuple[Declaration, Sequence[e.Event]]] = []
    for frame in prep:
        ids = (event.creature.id for event in frame.step.each(e.Joined))
        if sheets := [end.creatures[each] for each in ids if each in end.creatures]:
            lines.append((Declaration("add"), [e.Joined(each) for each in sheets]))
    if end.turn and end.round:
        lines.append((Declaration("order"), [e.OrderSet(end.order), e.TurnStarted(end.turn, end.round)]))
    frames = []
    for number, (declared, events) in zip(sorted({each.step.number for each in prep} - {0}), lines, strict=False):
        step = Step(number, 0, (e.Declared(declared, 0), *events, e.Resolved("done")))
        frames.append(Frame(step, state, state := folded(state, events)))
    return [*frames[:-1], *(frame._replace(after=end) for frame in frames[-1:])]


def _opens(frame: Frame) -> bool:
    """Whether it is a bare `reveal`, or one creature attacks, contests or harms another and not both are hidden."""
    if e.Concealed(False) in frame.step.each(e.Concealed):
        return True
    fighters = [each for one, other in _clashes(frame.step) if one and other and one != other for each in (one, other)]
    return any(not sheet.has("secret") for sheet in filter(None, map(frame.after.creatures.get, fighters)))


def _clashes(step: Step) -> Iterator[tuple[str | None, str | None]]:
    actor = step.declaration.actor
    for event in step.events:
        match event:
            case e.Contested(contest) if contest.role == "save":
                yield actor, contest.roll.roller
            case e.Contested(contest):
                yield from ((contest.roll.roller, each.opponent) for each in contest.pairings)
            case e.Hurt() if event.cause != "ongoing":
                yield event.by, event.creature
            case e.LimbHurt():
                yield actor, event.creature
            case e.GripSet(grip) if actor:
                yield grip.by, grip.on
