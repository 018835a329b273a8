"""The highlights: what a table will talk about afterwards. Each is given only when it is true and worth telling."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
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
from ledger.recap.voice import Clause, Voice, sentence
from ledger.views.odds import percent

_MOST = 5
_FEW = 3  # With fewer highlights than this, there is room for a lesser one.
_MOST_OF_A_KIND = 2
_LONG_ODDS = Fraction(1, 4)
_LOW_DIE = 5


class Highlight(NamedTuple):
    """One memorable moment of a fight.

    `weight` ranks it among a fight's highlights, and `size` among its kind, for a campaign's records.
    """

    kind: str
    text: str
    step: int | None = None
    odds: Fraction | None = None
    size: Fraction | int = 0
    weight: int = 0


class _Point(NamedTuple):
    weight: int
    kind: str
    incident: Incident
    text: str


def highlights_of(incidents: Sequence[Incident], grapples: Sequence[Grapple], voice: Voice) -> list[Highlight]:
    """The weightiest, one to a step, in the order that they happened; and then those about the whole fight."""
    grapples = [grapple for grapple in grapples if _was_a_contest(grapple, incidents, voice)]
    places = {id(incident): place for place, incident in enumerate(incidents)}
    points = [point for grapple in grapples if not grapple.even for point in _turn_of(grapple, incidents, voice)]
    points += [
        *_reversals(incidents, grapples, voice),
        *(point for incident in incidents for point in _points(incident, voice)),
    ]
    measured = [*_long_shot(incidents, voice), *_longest_grapple(grapples, voice)]
    best: dict[int, _Point] = {}
    for point in sorted(points, key=lambda point: -point.weight):
        alike = sum(each.kind == point.kind for each in best.values())
        room = _MOST_OF_A_KIND if point.kind == "turning point" else 1
        taken = any(each.step == point.incident.step for each in measured) and point.kind not in ("death", "rescue")
        if (
            point.weight > 1
            and alike < room
            and not taken
            and len(best) + len(measured) < (_MOST if point.weight > 2 else _FEW)
        ):
            best.setdefault(point.incident.step, point)
    return [*map(_highlight, sorted(best.values(), key=lambda point: places[id(point.incident)])), *measured]


def _was_a_contest(grapple: Grapple, incidents: Sequence[Incident], voice: Voice) -> bool:
    """There is no feat in carrying a friend, or in keeping hold of the fallen."""
    last = incidents[max(grapple.stretches[-1].end - 1, grapple.start)].frame.after.creatures.get(grapple.on)
    fell_earlier = last and last.hp == 0 and not (grapple.ended_by and grapple.on in grapple.ended_by.felled)
    return not (fell_earlier or voice.roster.friends(grapple.by, grapple.on))


def _highlight(point: _Point) -> Highlight:
    text = f"in round {point.incident.round}, {point.text}" if point.incident.round else point.text
    return Highlight(point.kind, sentence(text), point.incident.step, weight=point.weight)


def _points(incident: Incident, voice: Voice) -> Iterator[_Point]:
    is_pc, name = voice.roster.is_pc, voice.name
    for healing in (each for each in incident.healings if each.revived and each.by and each.by != each.on):
        means = f" with {actions.power_name(incident)}" if incident.verb in POWERS else ""
        yield _Point(
            7,
            "rescue",
            incident,
            f"{name(incident, healing.by or '')} brought {name(incident, healing.on)} round{means}",
        )
    if incident.kind == "due" and incident.revived and incident.tests[0].about == "death":
        yield _Point(
            8, "rescue", incident, f"{name(incident, incident.actor)} came round on a death save, with a natural 20"
        )
    if dead := list(filter(is_pc, incident.killed)):
        whom, killer = voice.names(incident, dead), incident.kind == "action" and incident.actor not in dead
        yield _Point(
            9, "death", incident, f"{name(incident, incident.actor)} killed {whom}" if killer else f"{whom} died"
        )
    elif felled := [each for each in incident.blows if each.felled]:
        whom, by = voice.names(incident, (each.on for each in felled)), felled[0].by
        weight = 2 + 3 * any(is_pc(each.on) for each in felled) + 2 * min(len(felled) - 1, 2)
        means = f" with {actions.power_name(incident)}" if incident.verb in POWERS else ""
        by_one = by and all(each.by == by != each.on for each in felled)
        text = f"{name(incident, by or '')} brought down {whom}{means}" if by_one else f"{whom} went down"
        yield _Point(weight, "turning point", incident, text)
    if (
        incident.critical
        and (blows := actions.blows_on(incident, incident.target))
        and any(each.lost for each in blows)
    ):
        who, whom = name(incident, incident.actor), name(incident, incident.target)
        text = (
            f"{who} felled {whom}"
            if incident.target in incident.felled
            else f"{who} hit {whom}{actions.for_damage(blows)}"
        )
        yield _Point(4 + (incident.target in incident.felled), "critical hit", incident, text)
    for caster, spell in aftermath.broken_spells(incident).items():
        yield _Point(4, "broken concentration", incident, f"{name(incident, caster)} lost {marks.typed(spell)}")
    if fell := incident.each(e.Fell):
        who = voice.names(incident, (each.creature for each in fell if each.ft == fell[0].ft))
        yield _Point(
            3 + min(fell[0].ft // 20, 3), "turning point", incident, f"{who} fell {fell[0].ft} ft out of the air"
        )
    if incident.blundered:
        lost_by = -(incident.margin or 0)
        how = f", losing by {lost_by}" * (lost_by > 0) + f", and was left {incident.exposed}" * bool(incident.exposed)
        yield _Point(3, incident.story.blunder, incident, f"{actions.plainly(incident, voice)}{how}")


def _turn_of(grapple: Grapple, incidents: Sequence[Incident], voice: Voice) -> Iterator[_Point]:
    """A grapple that was never broken, or the end of a bad one."""
    end, deepest = grapple.ended_by, grapple.deepest
    start, weight = incidents[deepest.start], min(deepest.depth, 3) + min(len(grapple.rounds), 3)
    by, on = (voice.name(end or start, each) for each in (grapple.by, grapple.on))
    if end is None or grapple.on in end.felled:
        if (
            start.kind == "action"
            and start.actor == grapple.by
            and start.target == grapple.on
            and len(grapple.rounds) > 1
        ):
            took = f"{by} caught {on}" if start.verb in COMMON else str(actions.plainly(start, voice))
            kept = f"held on until {on} went down" if end else "never let go"
            yield _Point(weight + 1, "turning point", start, f"{took}, and {kept}")
    elif end.frame.after.grip(grapple.by, grapple.on):
        return
    elif grapple.by in end.felled:
        blow = next((each for each in end.blows if each.felled and each.on == grapple.by and each.by), None)
        text = f"{voice.name(end, blow.by or '')} brought {by} down" if blow else f"{by} went down"
        freed = " and so got free" if blow and blow.by == grapple.on else f", which freed {on}"
        yield _Point(weight + 2, "turning point", end, text + freed)
    elif end.kind == "action" and end.actor == grapple.on:
        after = f", after {english.several(end.failures, 'failed attempt')}" if end.failures > 1 else ""
        said = actions.plainly(end, voice)
        freed = f", and got free of {by}" if end.verb in COMMON else ""
        yield _Point(
            weight + min(end.failures, 3) - 1 - 2 * (end.outcome == "partial"),
            "turning point",
            end,
            f"{said}{freed}{after}",
        )
    elif end.kind == "action" and voice.roster.friends(end.actor, grapple.on):
        yield _Point(weight + 2, "rescue", end, f"{actions.plainly(end, voice)}, which broke {by}'s hold on {on}")


def _reversals(incidents: Sequence[Incident], grapples: Sequence[Grapple], voice: Voice) -> Iterator[_Point]:
    """A counter that came off, or control won over the creature that had it last."""
    in_control: dict[frozenset[str], str] = {}
    for grapple in (grapple for grapple in grapples if not grapple.even):
        pair, incident = frozenset((grapple.by, grapple.on)), incidents[grapple.start]
        if in_control.get(pair) == grapple.on and (incident.actor, incident.target) == (grapple.by, grapple.on):
            by, on = (voice.name(incident, each) for each in (grapple.by, grapple.on))
            yield _Point(4, "reversal", incident, f"{by}, who had been in {on}'s grip, got the upper hand")
        in_control[pair] = grapple.by
    for incident in incidents:
        if incident.answer and incident.answer.exposed and not incident.failed:
            said = actions.plainly(incident, voice)
            yield _Point(5, "reversal", incident, str(Clause(said.who, f"made the most of a blunder and {said.did}")))


def _long_shot(incidents: Sequence[Incident], voice: Voice) -> Iterator[Highlight]:
    if shot := long_shot(incidents):
        incident, test, chance = shot
        text = f"{success(incident, test, voice)}, with a chance of {percent(chance)}"
        highlight = _highlight(_Point(4, "least likely success", incident, text))
        yield highlight._replace(odds=chance, size=1 / chance)
    elif lowest := lucky_break(incidents):
        incident, test = lowest
        text = f"{success(incident, test, voice)}, with only a {test.natural} on the die"
        yield _highlight(_Point(2, "lucky break", incident, text))


def _longest_grapple(grapples: Sequence[Grapple], voice: Voice) -> Iterator[Highlight]:
    grapple = max(grapples, key=lambda grapple: (len(grapple.rounds), not grapple.even, grapple.length), default=None)
    if grapple is None or len(rounds := grapple.rounds) < 3:
        return
    by, on = voice.final([grapple.by]), voice.final([grapple.on])
    text = f"{by} and {on} were locked together" if grapple.even else f"{by} held {on}"
    text += f" from round {rounds[0]} to {f'round {rounds[-1]}' if grapple.ended_by else 'the end'}"
    yield Highlight("longest hold", sentence(text), size=len(rounds), weight=3)


def long_shot(incidents: Sequence[Incident]) -> tuple[Incident, D20Test, Fraction] | None:
    """The least likely success. If the odds of any are hidden or cannot be counted, nobody can say which that was."""
    if not odds_are_known(incidents):
        return None
    chances = ((incident, test, _chance(test.contest) or Fraction(1)) for incident, test in _successes(incidents))
    least = min(chances, key=lambda each: each[2], default=None)
    return least if least and least[2] <= _LONG_ODDS else None


def odds_are_known(incidents: Sequence[Incident]) -> bool:
    return all(_chance(test.contest) is not None for _, test in _successes(incidents))


def lucky_break(incidents: Sequence[Incident]) -> tuple[Incident, D20Test] | None:
    """For the players, who may not have the odds: a success on a very low die."""
    low = [(incident, test) for incident, test in _successes(incidents) if not test.contest and test.natural]
    lowest = min(low, key=lambda each: each[1].natural or 0, default=None)
    return lowest if lowest and (lowest[1].natural or 0) <= _LOW_DIE else None


def success(incident: Incident, test: D20Test, voice: Voice) -> Clause:
    who = voice.name(incident, test.roller)
    if test.role == "save":
        saved = an(f"{actions.ability(test.about)} save")
        source = actions.power_name(incident) if incident.verb in POWERS else voice.name(incident, incident.actor)
        return Clause(who, f"passed {saved} against {source}")
    if test.role == "casting":
        return Clause(who, f"got {actions.power_name(incident)} off in the grapple")
    return Clause(who, happenings.due(incident)) if test.role == "due" else actions.plainly(incident, voice)


def _successes(incidents: Sequence[Incident]) -> Iterator[tuple[Incident, D20Test]]:
    """The successes that the dice decided, and not a ruling or a willing target."""
    for incident in incidents:
        for test in incident.tests:
            if test.won and not (test.ruled or test.willing) and (incident.outcome != "done" or test.role != "action"):
                yield incident, test


@lru_cache(maxsize=1024)
def _chance(contest: Contest | None) -> Fraction | None:
    try:
        return odds_of(attrs.evolve(contest, ruling=None)).outcomes.get("success", Fraction(1)) if contest else None
    except Refusal:  # Too many bonus dice to count exactly.
        return None
