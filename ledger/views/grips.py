"""Who holds whom, and how that has changed."""

from collections.abc import Iterator, Sequence

from ledger.base.text import listed
from ledger.model.conditions import Condition
from ledger.model.effect import Effect
from ledger.model.state import Grip, State
from ledger.model.vocabulary import Vocabulary
from ledger.views.words import Namer


def held(grip: Grip, vocabulary: Vocabulary) -> str:
    """The most that a grip does, as in "Bo is grappled by Ana"."""
    return _most(grip.conditions, vocabulary) or "grappled"


def _most(names: Sequence[str], vocabulary: Vocabulary) -> str:
    conditions = [vocabulary.conditions.get(name) or Condition(name) for name in names if name != "grappled"]
    implied = {name for each in conditions for name in each.implies}
    return listed(each.held or each.name for each in conditions if each.name not in implied)


def between(state: State, one: str, other: str, name: Namer, still: str | None = None) -> str:
    """How two creatures stand, as a clause; nothing if neither has a grip on the other.

    With `still`, the clause goes on from one about that creature, whose grip has eased.
    """
    vocabulary = state.vocabulary
    found = [grip for grip in (state.grip(one, other), state.grip(other, one)) if grip]
    notable = [grip for grip in found if held(grip, vocabulary) != "grappled" or grip.dc is not None]
    if len(found) == 2 and not notable:
        return f"{listed(map(name, in_order_added(one, other)))} are {'still ' * bool(still)}grappling"
    # Where grips come in pairs, the plain one of the two goes without saying.
    clauses = []
    for place, grip in enumerate(notable if vocabulary.paired and notable else found):
        subject = "is still" if grip.on == still and not place else f"{name(grip.on)} is"
        dc = f" (DC {grip.dc})" if grip.dc is not None else ""
        clauses.append(f"{subject} {held(grip, vocabulary)} by {name(grip.by)}{dc}")
    return ", and ".join(clauses)


def pairs(grips: tuple[Grip, ...]) -> list[tuple[str, str]]:
    """Each two creatures with a grip between them, once."""
    found: dict[frozenset[str], tuple[str, str]] = {}
    for grip in grips:
        found.setdefault(frozenset((grip.by, grip.on)), (grip.by, grip.on))
    return list(found.values())


def standing(state: State) -> list[str]:
    bonds = [f"{bond(victim.id, effect, state.name)}." for victim, effect in state.bonds()]
    return [f"{between(state, *pair, state.name)}." for pair in pairs(state.grips)] + bonds


def bond(victim: str, effect: Effect, name: Namer) -> str:
    if effect.role == "attached":
        return f"{name(effect.by)} is attached to {name(victim)}"
    return f"{name(victim)} is {effect.role} by {name(effect.by)}"


def changed(before: State, after: State, name: Namer) -> Iterator[str]:
    if before.grips == after.grips:
        return
    freed: dict[str, list[str]] = {}
    for one, other in pairs((*before.grips, *after.grips)):
        was, now = (between(state, one, other, name) for state in (before, after))
        if now and now != was:
            eased = [grip for grip in before.grips if {grip.by, grip.on} == {one, other} and _eased(grip, after)]
            if eased:
                who, lost = eased[0].on, _eased(eased[0], after)
                yield f"{name(who)} is no longer {lost}, but {between(after, one, other, name, who)}."
            else:
                yield f"Now {now}." if was else f"{now}."
        elif any({victim.id, effect.by} == {one, other} for victim, effect in after.bonds()):
            continue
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
    return _most([each for each in grip.conditions if each not in now.conditions], after.vocabulary)


def in_order_added(*creatures: str) -> list[str]:
    """So that a pair is always named the same way round, whoever's grip came first."""
    return sorted(creatures, key=lambda each: (len(each), each))
