"""The rulings that the players' page tells of. All of it comes through the players' view."""

from collections.abc import Iterator

from ledger import players
from ledger.base.text import listed
from ledger.history.fight import Frame
from ledger.model.operations import Logged
from ledger.model.state import State
from ledger.players.following import Snapshot
from ledger.players.view import PlayerView
from ledger.views import status
from ledger.web import history

_STEPS_TOLD_FOR = 3  # A ruling stays at the top until so many steps have followed it.
_DID = {"overrule": "changed", "replace": "changed", "insert": "put in", "void": "took out", "uphold": "upheld"}


def marks(seen: Snapshot) -> dict[int, str]:
    """By the players' number, for each of the latest steps that was ruled on."""
    view, found = seen.view, {}
    for step, operations in view.fight.rulings(_latest_steps(seen, len(seen.frames))).items():
        for operation in operations:
            if (ruling := _seen(view, view.fight.timeline.journal.operation(operation.head))) and (
                n := view.number(step)
            ):
                found[n] = history.marked(operation.kind, ruling[0])
    return found


def latest(seen: Snapshot) -> list[str]:
    """What the last one was, and what it changed."""
    view, timeline = seen.view, seen.view.fight.timeline
    since, logged = _latest_steps(seen, _STEPS_TOLD_FOR), timeline.head
    while logged.operation.parent and logged.operation.steps >= since and logged.operation.kind != "restore":
        operation = logged.operation
        if operation.kind in _DID and (ruling := _seen(view, logged)):
            reason, lines = ruling
            title = f"The GM {_DID[operation.kind]} step {view.number(operation.about or 0)}"
            met = list(seen.standing.state.creatures)
            old, new = (view.ending(timeline.after(each).state(), met) for each in (operation.parent, logged.number))
            return [f"{title}: {reason}" if reason else f"{title}.", *lines, *_changes(old, new)]
        logged = timeline.journal.operation(operation.parent)
    return []


def _latest_steps(seen: Snapshot, count: int) -> int:
    """The GM's number for the earliest of them."""
    wanted = min((each.step.number for each in seen.frames[-count:]), default=0)
    steps = (frame.step.number for frame in reversed(seen.view.true_frames))
    return next((step for step in steps if seen.view.number(step) == wanted), 0)


def _seen(view: PlayerView, logged: Logged) -> tuple[str | None, list[str]] | None:
    """Its reason, and its step before and after. None if the players can tell no difference, and had not asked."""
    operation, step = logged.operation, logged.operation.about or 0
    if not (view.number(step) and view.follows_prep(logged)):
        return None
    sides = {"Was": operation.parent, "Now": logged.number}
    sides.pop({"insert": "Was", "void": "Now"}.get(operation.kind, ""), None)
    frames = {when: history.frame_after(view.fight, number, step) for when, number in sides.items()}
    told = {when: _told(view, frame) for when, frame in frames.items()}
    is_same = told.get("Was") == told.get("Now")
    disputed = step in view.fight.timeline.journal.operation(operation.parent).operation.disputes
    if None in told.values() or (is_same and not disputed):
        return None
    lines = [] if is_same else [f"{when}: {text}" for when, text in told.items()]
    return view.reason(logged, list(frames.values())), lines


def _told(view: PlayerView, frame: Frame) -> str | None:
    seen = view.version(frame)
    return players.line(seen).partition(" ")[2] if seen else None


def _changes(old: State, new: State) -> Iterator[str]:
    for now in new.creatures.values():
        if was := old.creatures.get(now.id):
            before, after = (status.notes(each, now.id, pools=False) for each in (old, new))
            gained, lost = (
                [each for each in after if each not in before],
                [each for each in before if each not in after],
            )
            parts = [f"{now.hp} HP, not {was.hp}"] * (now.has("pc") and now.hp != was.hp)
            parts += [f"now {listed(gained)}"] * bool(gained) + [f"no longer {listed(lost, 'or')}"] * bool(lost)
            yield from [f"{now.name}: {'; '.join(parts)}."] * bool(parts)
