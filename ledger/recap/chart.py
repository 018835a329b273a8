"""The charts and the replay of one encounter. Every place along the fight is a percentage of the width."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby
from math import ceil
from typing import NamedTuple

from ledger.model import events as e
from ledger.model.state import State
from ledger.recap import grapples, marks, story
from ledger.recap.incidents import Incident, by_key
from ledger.recap.summary import Account
from ledger.recap.voice import Voice, sentence
from ledger.views import status

_MOST_LANES = 24
_MOST_TICKS = 12

Row = tuple[str, int | None, int | None, str]  # A name, its HP and maximum, and its notes.


class Bar(NamedTuple):
    start: float
    width: float
    depth: int
    how: str


class Line(NamedTuple):
    """One creature's HP, as an SVG path in a box 100 by 100, and as a number at the end of each labelled round."""

    name: str
    path: str
    first: int
    last: int
    readings: list[tuple[float, int]]


class ReplayStep(NamedTuple):
    """One step of the replay. `rows` has only the creatures that changed, with None for one that left."""

    place: float
    round: int
    text: str
    rows: dict[str, Row | None]
    grips: str


class Chart(NamedTuple):
    """`ticks` are where each labelled round starts, with its label."""

    ticks: list[tuple[float, str]]
    lanes: dict[str, list[Bar]]
    legend: dict[int, list[str]]
    lines: list[Line]
    left_out: int
    steps: list[ReplayStep]


def chart_of(account: Account) -> Chart:
    told = story.noticed(account.incidents)
    first = 0 if not account.rounds or any(incident.actor and not incident.round for incident in told) else 1
    columns = range(first, account.rounds + 1)
    places = _places(account.incidents, told, columns)
    ticks = [(_across(number, columns), str(number or "")) for number in columns[:: ceil(len(columns) / _MOST_TICKS)]]
    lanes, lines = _lanes(account, places), list(_lines(account, places, ticks))
    longest = sorted(lanes, key=lambda label: -sum(bar.width for bar in lanes[label]))[:_MOST_LANES]
    shown = {label: bars for label, bars in lanes.items() if label in longest}
    legend = by_key(sorted({(bar.depth, bar.how) for bars in shown.values() for bar in bars}))
    left_out = len(lanes) - len(shown) + len(lines[_MOST_LANES:])
    return Chart(ticks, shown, legend, lines[:_MOST_LANES], left_out, list(_steps(account, told, places)))


def _across(position: float, columns: range) -> float:
    return round(min(max((position - columns.start) / len(columns), 0), 1) * 100, 2)


def _places(incidents: Sequence[Incident], told: Sequence[Incident], columns: range) -> list[float]:
    """Rounds are of one width, and each round's story is spread evenly over it. The last place is the end."""
    counts, done, wanted = Counter(incident.round for incident in told), Counter[int](), set(map(id, told))
    places = []
    for incident in incidents:
        done[incident.round] += id(incident) in wanted
        places.append(_across(incident.round + done[incident.round] / (counts[incident.round] + 1), columns))
    return [*places, 100.0]


def _lanes(account: Account, places: Sequence[float]) -> dict[str, list[Bar]]:
    """A lane for each holder and victim. Time locked together goes in the lane of whoever took control."""
    controls = {(grapple.by, grapple.on) for grapple in account.grapples if not grapple.even}
    lanes: dict[str, list[Bar]] = {}
    for grapple in account.grapples:
        pair = (grapple.by, grapple.on)
        by, on = pair[::-1] if pair not in controls and pair[::-1] in controls else pair
        label = f"{_name(account, by)} {'holds' if (by, on) in controls else 'and'} {_name(account, on)}"
        for each in grapple.stretches:
            start, end = places[each.start], places[each.end]
            bar = Bar(start, round(max(end - start, 0.5), 2), min(each.depth, 3), each.how)
            lanes.setdefault(label, []).append(bar)
    return lanes


def _lines(account: Account, places: Sequence[float], ticks: Sequence[tuple[float, str]]) -> Iterator[Line]:
    """A monster that the players saw go down has an HP of 0 and no maximum, and gets no line."""
    points: dict[str, list[tuple[float, int]]] = {}
    for incident, place in zip(account.incidents, places, strict=False):
        for creature, hp in _hit_points(incident):
            line = points.setdefault(creature, [])
            line[:] = line if line and line[-1][0] < place else line[:-1]
            line += [(place, hp)] if not line or hp != line[-1][1] else []
    ends = [*(place for place, _ in ticks[1:]), 100.0]
    for creature, line in points.items():
        top = max(1, *(hp for _, hp in line))
        steps = "".join(f"H{place}V{round(100 - 100 * hp / top, 1)}" for place, hp in line)
        readings = [(end, line[at - 1][1]) for end in ends if (at := bisect_left(line, (end + (end == 100), -1)))]
        yield Line(_name(account, creature), f"M{line[0][0]} 100{steps}H100", line[0][1], line[-1][1], readings)


def _name(account: Account, creature: str) -> str:
    return marks.name(*account.voice.roster.names(creature))


def _hit_points(incident: Incident) -> Iterator[tuple[str, int]]:
    after = incident.frame.after.creatures
    for event in () if incident.afterwards else incident.events:  # A rest would hide how the fight ended.
        sheet = after.get(_whose(event))
        if sheet and sheet.hp is not None and sheet.maxhp is not None:
            if isinstance(event, e.Hurt | e.Healed) and event.hp is not None:
                yield sheet.id, event.hp
            elif incident.kind == "line" or isinstance(event, e.Shifted) or "hp" in getattr(event, "stats", ()):
                yield sheet.id, sheet.hp


def _whose(event: e.Event) -> str:
    return event.creature.id if isinstance(event, e.Joined) else getattr(event, "creature", "")


def _steps(account: Account, told: Sequence[Incident], places: Sequence[float]) -> Iterator[ReplayStep]:
    """One for each step that has something to tell. What a silent step changes shows in the next one."""
    wanted, voice = set(map(id, told)), account.voice
    shown: dict[str, Row | None] = {}
    changed: dict[str, None] = {}
    seats: dict[str, int] = {}
    begun = False
    for _, group in groupby(zip(account.incidents, places, strict=False), lambda pair: id(pair[0].frame)):
        pairs = list(group)
        (incident, place), frame = pairs[-1], pairs[0][0].frame
        streaks = [[one] for one, _ in pairs if id(one) in wanted]
        said = [each.text for each in story.sentences(streaks, voice, account.dice)]
        said += _hp_set(pairs[0][0], voice) if begun else []
        begun = begun or bool(said)
        held = (grip.on for state in (frame.before, frame.after) for grip in state.grips)
        changed |= dict.fromkeys([*filter(None, map(_whose, frame.step.events)), *held])
        if said or (begun and incident is account.incidents[-1]):
            rows = {each: row for each in changed if (row := _row(frame.after, each)) != shown.get(each)}
            shown |= rows
            changed = {}
            if said or rows:
                text = " ".join(said) or "So it stood at the end."
                # An id tells when its creature was added, so the page gets places in a list.
                placed = {str(seats.setdefault(each, len(seats))): row for each, row in rows.items()}
                yield ReplayStep(place, min(pairs[0][0].round, account.rounds), text, placed, _grips(incident, voice))


def _hp_set(incident: Incident, voice: Voice) -> list[str]:
    given = (event for event in incident.each(e.StatsSet) if incident.verb == "set" and event.stats.get("hp"))
    return [sentence(f"the GM set {voice.name(incident, each.creature)} to {each.stats['hp']} HP") for each in given]


def _grips(incident: Incident, voice: Voice) -> str:
    state, name = incident.frame.after, partial(voice.name, incident)
    grips = grapples.standing(state.grips, state.vocabulary).items()
    pairs = ((name(by, on) * even, name(by), name(on), how) for (by, on, even), (how, _) in grips)
    told = (f"{both} are {how}" if both else f"{on} is {how} by {by}" for both, by, on, how in pairs)
    return " ".join(marks.plain(sentence(each)) for each in told)


def _row(state: State, creature: str) -> Row | None:
    if (sheet := state.creatures.get(creature)) is None:
        return None
    return sheet.name, None if sheet.maxhp is None else sheet.hp, sheet.maxhp, ", ".join(status.notes(state, creature))
