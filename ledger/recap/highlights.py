"""The highlights: what a table will talk about afterwards. Each is given only when it is true and worth telling."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

import attrs

from ledger.base.english import an
from ledger.base.refusal import Refusal
from ledger.model import events as e
from ledger.model.chance import odds_of
from ledger.model.contest import Contest
from ledger.recap import actions, aftermath, english, happenings, marks
from ledger.recap.grapples import Grapple
from ledger.recap.incidents import COMMON, POWERS, D20Test, Incident
from ledger.recap.voice import Voice, sentence
from ledger.views.odds import percent

_MOST = 5
_FEW = 3  # With fewer highlights than this, there is room for a lesser one.
_MOST_OF_A_KIND = 2
_LONG_ODDS = Fraction(1, 4)
_LOW_DIE = 5
LONG_SHOT = ("long shot", "least likely success")  # It is the second only if the odds of every success are known.


class Highlight(NamedTuple):
    """`weight` ranks it among a fight's highlights, and `size` among its kind, for a campaign's records."""

    kind: str
    text: str
    step: int | None = None
    odds: Fraction | None = None
    size: Fraction | int = 0
    weight: int = 0


def highlights_of(incidents: Sequence[Incident], grapples: Sequence[Grapple], voice: Voice) -> list[Highlight]:
    """The weightiest, one to a step, in the order that they happened; and then those about the whole fight."""
    grapples = [grapple for grapple in grapples if _was_a_contest(grapple, incidents)]
    points = [point for grapple in grapples if not grapple.even for point in _turn_of(grapple, incidents, voice)]
    points += [*_reversals(incidents, grapples, voice), *(one for each in incidents for one in _points(each, voice))]
    measured = [*_long_shot(incidents, voice), *_longest_grapple(grapples, voice)]
    best: dict[int | None, Highlight] = {}
    for point in sorted(points, key=lambda point: -point.weight):
        alike = sum(each.kind == point.kind for each in best.values())
        room = _MOST_OF_A_KIND if point.kind == "turning point" else 1
        taken = any(each.step == point.step for each in measured) and point.kind not in ("death", "rescue")
        full = len(best) + len(measured) >= (_MOST if point.weight > 2 else _FEW)
        if point.weight > 1 and alike < room and not (taken or full):
            best.setdefault(point.step, point)
    return [*(best[step] for step in dict.fromkeys(each.step for each in incidents) if step in best), *measured]


def _was_a_contest(grapple: Grapple, incidents: Sequence[Incident]) -> bool:
    """There is no feat in keeping hold of the fallen."""
    last = incidents[max(grapple.stretches[-1].end - 1, grapple.start)].frame.after.creatures.get(grapple.on)
    return not (last and last.hp == 0 and not (grapple.ended_by and grapple.on in grapple.ended_by.felled))


def _point(incident: Incident, weight: int, kind: str, text: str) -> Highlight:
    when = "afterwards, " if incident.afterwards else f"in round {incident.round}, " * bool(incident.round)
    return Highlight(kind, sentence(when + text), incident.step, weight=weight)


def _points(incident: Incident, voice: Voice) -> Iterator[Highlight]:
    is_pc, name, means = voice.roster.is_pc, partial(voice.name, incident), actions.means(incident)
    point = partial(_point, incident)
    for healing in (each for each in incident.healings if each.revived and each.by and each.by != each.on):
        yield point(7, "rescue", f"{name(healing.by or '')} {actions.healed(incident, healing, voice)}{means}")
    if incident.kind == "due" and incident.actor in incident.revived and incident.tests[0].about == "death":
        yield point(8, "rescue", f"{name(incident.actor)} came round on a death save, with a natural 20")
    if dead := list(filter(is_pc, incident.killed)):
        killer = incident.kind == "action" and incident.actor not in dead
        yield point(9, "death", f"{name(incident.actor)} killed {name(*dead)}" if killer else f"{name(*dead)} died")
    elif felled := [each for each in incident.blows if each.felled]:
        whom, by = name(*(each.on for each in felled)), felled[0].by
        weight = 2 + 3 * any(is_pc(each.on) for each in felled) + 2 * min(len(felled) - 1, 2)
        by_one = all(each.by == by != each.on for each in felled)
        text = f"{name(by)} brought down {whom}{means}" if by and by_one else f"{whom} went down"
        yield point(weight, "turning point", text)
    if incident.critical and (harm := actions.for_damage(actions.blows_on(incident, incident.target))):
        whom, fatal = name(incident.target), incident.target in incident.felled
        did = f"felled {whom}" if fatal else f"hit {whom}{harm}"
        yield point(4 + fatal, "critical hit", f"{name(incident.actor)} {did}")
    for caster, spell in aftermath.broken_spells(incident).items():
        yield point(4, "broken concentration", f"{name(caster)} lost concentration on {marks.typed(spell)}")
    if incident.cause and (stop := actions.counter(incident)) and not incident.failed:
        spell = f"{name(incident.cause.actor)}'s {actions.power_name(incident.cause)}"
        yield point(6, "countered spell", f"{voice.several(stop.who)} stopped {spell}")
    if fell := incident.each(e.Fell):
        who = name(*(each.creature for each in fell if each.ft == fell[0].ft))
        yield point(3 + min(fell[0].ft // 20, 3), "turning point", f"{who} fell {fell[0].ft} ft")
    if incident.blundered:
        lost_by = -(incident.margin or 0)
        how = f", losing by {lost_by}" * (lost_by > 0) + f", and was left {incident.exposed}" * bool(incident.exposed)
        yield point(3, incident.story.blunder, voice.said(actions.plainly(incident, voice)) + how)


def _turn_of(grapple: Grapple, incidents: Sequence[Incident], voice: Voice) -> Iterator[Highlight]:
    """A grapple that was never broken, or the end of a bad one."""
    end, deepest = grapple.ended_by, max(grapple.stretches, key=lambda each: each.depth)
    start, weight = incidents[deepest.start], min(deepest.depth, 3) + min(len(grapple.rounds), 3)
    by, on = (voice.name(end or start, each) for each in (grapple.by, grapple.on))
    if end is None or grapple.on in end.felled:
        if start.kind == "action" and (start.actor, start.target) == (grapple.by, grapple.on) and grapple.rounds[1:]:
            took = f"{by} caught {on}" if start.verb in COMMON else voice.said(actions.plainly(start, voice))
            kept = f"held on until {on} went down" if end else "never let go"
            yield _point(start, weight + 1, "turning point", f"{took}, and {kept}")
    elif end.frame.after.grip(grapple.by, grapple.on):
        return
    elif grapple.by in end.felled:
        blow = next((each for each in end.blows if each.felled and each.on == grapple.by and each.by), None)
        text = f"{voice.name(end, blow.by or '')} brought {by} down" if blow else f"{by} went down"
        freed = " and so got free" if blow and blow.by == grapple.on else f", which freed {on}"
        yield _point(end, weight + 2, "turning point", text + freed)
    elif end.kind == "action" and end.actor == grapple.on:
        after = f", after {english.several(end.failures, 'failed attempt')}" * (end.failures > 1)
        text = voice.said(actions.plainly(end, voice)) + f", and got free of {by}" * (end.verb in COMMON) + after
        yield _point(end, weight + min(end.failures, 3) - 1 - 2 * (end.outcome == "partial"), "turning point", text)
    elif end.kind == "action" and voice.roster.friends(end.actor, grapple.on, end):
        text = f"{voice.said(actions.plainly(end, voice))}, which broke {by}'s hold on {on}"
        yield _point(end, weight + 2, "rescue", text)


def _reversals(incidents: Sequence[Incident], grapples: Sequence[Grapple], voice: Voice) -> Iterator[Highlight]:
    """A counter that came off, or control won over the creature that had it last."""
    in_control: dict[frozenset[str], str] = {}
    for grapple in (grapple for grapple in grapples if not grapple.even):
        pair, incident = frozenset((grapple.by, grapple.on)), incidents[grapple.start]
        if in_control.get(pair) == grapple.on and (incident.actor, incident.target) == (grapple.by, grapple.on):
            by, on = (voice.name(incident, each) for each in (grapple.by, grapple.on))
            yield _point(incident, 4, "reversal", f"{by}, who had been in {on}'s grip, got the upper hand")
        in_control[pair] = grapple.by
    for incident in incidents:
        if incident.answer and incident.answer.exposed and not incident.failed:
            who, did, *_ = actions.plainly(incident, voice)
            yield _point(incident, 5, "reversal", f"{voice.several(who)} made the most of a blunder and {did}")


def _long_shot(incidents: Sequence[Incident], voice: Voice) -> Iterator[Highlight]:
    """The players may not have the odds, and so get a success on a very low die."""
    successes = [(_chance(test), incident, test) for incident, test in _successes(incidents)]
    known = [(chance, incident, test) for chance, incident, test in successes if chance]
    hidden = [(test.natural, incident, test) for _, incident, test in successes if test.natural and not test.contest]
    if known and (least := min(known, key=itemgetter(0)))[0] <= _LONG_ODDS and not hidden:
        chance, incident, test = least
        kind = LONG_SHOT[len(known) == len(successes)]
        point = _point(incident, 4, kind, f"{_success(incident, test, voice)}, with a chance of {percent(chance)}")
        yield point._replace(odds=chance, size=1 / chance)
    elif hidden and (lowest := min(hidden, key=itemgetter(0)))[0] <= _LOW_DIE:
        face, incident, test = lowest
        yield _point(incident, 2, "lucky break", f"{_success(incident, test, voice)}, with only a {face} on the die")


def _longest_grapple(grapples: Sequence[Grapple], voice: Voice) -> Iterator[Highlight]:
    grapple = max(grapples, key=lambda grapple: (len(grapple.rounds), not grapple.even), default=None)
    if grapple is None or len(rounds := grapple.rounds) < 3:
        return
    by, on = (voice.several(voice.roster.names(each)) for each in (grapple.by, grapple.on))
    text = f"{by} and {on} were locked together" if grapple.even else f"{by} held {on}"
    text += f" from round {rounds[0]} to {f'round {rounds[-1]}' if grapple.ended_by else 'the end'}"
    yield Highlight("longest hold", sentence(text), size=len(rounds), weight=3)


def odds_are_known(incidents: Sequence[Incident]) -> bool:
    return all(_chance(test) for _, test in _successes(incidents))


def _success(incident: Incident, test: D20Test, voice: Voice) -> str:
    did = happenings.due(incident) if test.role == "due" else actions.plainly(incident, voice).did
    if test.role == "save":
        source = actions.power_name(incident) if incident.verb in POWERS else voice.name(incident, incident.actor)
        did = f"passed {an(f'{actions.ability(test.about)} save')} against {source}"
    elif test.role == "casting":
        did = f"got {actions.power_name(incident)} off in the grapple"
    return f"{voice.name(incident, test.roller)} {did}"


def _successes(incidents: Sequence[Incident]) -> Iterator[tuple[Incident, D20Test]]:
    """The successes that the dice decided, and not a ruling or a willing target."""
    for incident in incidents:
        for test in incident.tests:
            at_stake = test.role != "blow" and (incident.outcome != "done" or test.role != "action")
            if test.won and at_stake and not (test.ruled or test.willing or test.resister or incident.reactions):
                yield incident, test


def _chance(test: D20Test) -> Fraction | None:
    """A called total may hold a bonus that the ledger never knew."""
    return None if not test.contest or any(each.called for each in test.rolls.values()) else _odds(test.contest)


@lru_cache(maxsize=1024)
def _odds(contest: Contest) -> Fraction | None:
    try:
        return odds_of(attrs.evolve(contest, ruling=None)).outcomes.get("success") or Fraction(1)
    except Refusal:  # Too many bonus dice to count exactly.
        return None
