"""What a step did, a sentence at a time."""

from collections.abc import Iterator

from ledger.base.text import listed
from ledger.history.fight import Frame
from ledger.model import events as e
from ledger.model.state import Grip, State
from ledger.views import rolls
from ledger.views.phrases import Namer, namer, offered, stats

_CAUSES = {"choke": " to the choke", "fall": " to the fall"}
_HELD = {"choking": "choked"}
_IMPLIES = {"restrained": "dominated", "pinned": "restrained"}
_NO_HOLD = ("grappled", "helpless")


def held(grip: Grip) -> str:
    """`grappled`, `dominated`, `pinned and choked`: the most that a grip does."""
    conditions = [each for each in grip.conditions if each not in _NO_HOLD]
    implied = [_IMPLIES.get(each) for each in conditions]
    conditions = [each for each in conditions if each not in implied]
    return listed(_HELD.get(each, each) for each in conditions) or "grappled"


def grip_between(state: State, one: str, other: str, name: Namer) -> str:
    """How two creatures stand, as a clause; nothing if neither has a grip on the other."""
    found = [grip for grip in (state.grip(one, other), state.grip(other, one)) if grip]
    telling = [grip for grip in found if held(grip) != "grappled" or grip.dc is not None]
    if len(found) == 2 and not telling:
        return f"{listed(map(name, in_order_added(one, other)))} are grappling"
    if len(found) == 2 and any(grip.holds for grip in found):
        telling = found
    return ", and ".join(
        f"{name(grip.on)} is {held(grip)} by {name(grip.by)}" + (f" (DC {grip.dc})" if grip.dc is not None else "")
        for grip in telling or found
    )


def pairs(grips: tuple[Grip, ...]) -> list[tuple[str, str]]:
    """Each two creatures with a grip between them, once."""
    found: dict[frozenset[str], tuple[str, str]] = {}
    for grip in grips:
        found.setdefault(frozenset((grip.by, grip.on)), (grip.by, grip.on))
    return list(found.values())


def grips(state: State) -> list[str]:
    return [f"{grip_between(state, *pair, state.name)}." for pair in pairs(state.grips)]


def grips_changed(before: State, after: State, name: Namer) -> Iterator[str]:
    if before.grips == after.grips:
        return
    freed: dict[str, list[str]] = {}
    for one, other in pairs((*before.grips, *after.grips)):
        was, now = (grip_between(state, one, other, name) for state in (before, after))
        if now and now != was:
            eased = [grip for grip in before.grips if {grip.by, grip.on} == {one, other} and _eased(grip, after)]
            if eased:
                who = name(eased[0].on)
                still = now.replace(f"{who} is ", "is still ", 1) if now.startswith(f"{who} is ") else now
                yield f"{who} is no longer {_eased(eased[0], after)}, but {still.replace(' are ', ' are still ')}."
            else:
                yield f"Now {now}." if was else f"{now}."
        elif not now and before.grip(one, other) and before.grip(other, one):
            yield f"{listed(map(name, in_order_added(one, other)))} are apart."
        elif not now:
            freed.setdefault(other, []).append(name(one))
    yield from (f"{name(each)} is free of {listed(holders, most=8)}." for each, holders in freed.items())


def _eased(grip: Grip, after: State) -> str:
    """What a grip that still stands has stopped doing."""
    now = after.grip(grip.by, grip.on)
    if now is None or not set(now.conditions) < set(grip.conditions):
        return ""
    lost = tuple(each for each in grip.conditions if each not in now.conditions and each not in _NO_HOLD)
    return held(Grip(grip.by, grip.on, conditions=lost)) if lost else ""


def in_order_added(*creatures: str) -> list[str]:
    """So that a pair is always named the same way round, whoever's grip came first."""
    return sorted(creatures, key=lambda each: (len(each), each))


def of(frame: Frame) -> list[str]:
    """Everything that a GM should hear about but the offers. The headline has told some of it."""
    name, verb = namer(frame), frame.step.declaration.verb
    lines, total = list[str](), None
    turn = frame.step.each(e.TurnStarted)[-1:]
    earlier = bool(turn) and verb == "next"  # The headline is the new turn, which these came before.
    for event in frame.step.events:
        earlier = earlier and event is not turn[0]
        if isinstance(event, e.Totalled) and event.purpose != "bonus":
            total = event
        elif line := _effect(event, frame, name, f" ({rolls.dice(total)})" if total else ""):
            lines.append(f"Before that, {line}" if earlier and not lines else line)
            total = total if verb in ("damage", "heal") else None
    if verb == "roll" and total:
        lines.append(f"It comes to {total.total} ({rolls.dice(total)}).")
    lines += grips_changed(frame.before, frame.after, name)
    if turn and verb != "next":
        lines.append(f"Round {turn[0].round}, {name(turn[0].creature)}'s turn.")
    return lines


def offers(frame: Frame) -> list[str]:
    """The offers that this step opened."""
    return [f"{offered(event.offer, namer(frame))}." for event in frame.step.each(e.OfferOpened)]


def _effect(event: e.Event, frame: Frame, name: Namer, dice: str) -> str | None:
    declared = frame.step.declaration
    match event:
        case e.Hurt(creature, amount, None, cause):
            return f"{name(creature)} takes {amount} damage{_CAUSES.get(cause, '').replace(' to ', ' from ')}{dice}."
        case e.Hurt(creature, amount, hp, cause):
            left = f"has {hp} left" if hp else "is down"
            return f"{name(creature)} loses {amount} HP{_CAUSES.get(cause, '')}{dice}, and {left}."
        case e.Healed(creature, amount, hp):
            return f"{name(creature)} regains {amount} HP{dice}" + ("." if hp is None else f", and has {hp}.")
        case e.Moved(creature, ft) if declared.verb != "drag" and (
            declared.verb != "walk" or creature != declared.actor
        ):
            return f"{name(creature)} moves {ft} ft."
        case e.Fell(creature, ft):
            return f"{name(creature)} falls {ft} ft."
        case e.Marked(creature, mark, value) if value and not mark.startswith("_"):
            return None if frame.before.mark(creature, mark) else f"{name(creature)} has {marked(mark)}."
        case e.StatsSet(creature, given, _, rule) if rule or declared.verb != "set":
            return None if declared.verb == "stand" else _stats_set(name(creature), given, dice)
        case e.Conflicted(_, reason, rule):
            return f"{reason} [{rule}]" if rule else reason
    return None


def marked(mark: str) -> str:
    return "an opening to escape" if mark == "opening" else mark


def _stats_set(who: str, given: dict[str, bool | int | str | None], dice: str) -> str:
    match given:
        case {"prone": prone}:
            return f"{who} is {'prone' if prone else 'standing'}."
        case {"mount": None}:
            return f"{who} is unseated."
        case {"init": init}:
            return f"{who} has initiative {init}{dice}."
        case {"str": strength, "dex": dexterity}:
            return f"{who} is down to Str {strength} and Dex {dexterity}{dice}."
    return f"{who} now has {stats(given)}{dice}."
