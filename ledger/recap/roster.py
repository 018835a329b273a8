"""Who took part, and on which side."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import inf

from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.players.known import SOMETHING
from ledger.players.steps import Revealed
from ledger.recap import english
from ledger.recap.incidents import Incident, by_key

_PARTY, _FOES = "side party", "side foes"
_AIMED = 10  # What is done to one creature counts for so much more than a blast, which may catch a friend.

Dealing = tuple[str, str, int]  # Who did something to whom, and the goodwill in it, which is below 0 for harm.


class Roster:
    """The creatures that took part, and their sides.

    `sheets` has each as it last stood, but for those that the players never saw. `sides` has the side that each last
    fought on, if it had one. `involved` are those who did something to another, or had something done to them.
    """

    def __init__(self, incidents: Sequence[Incident]) -> None:
        self.sheets: dict[str, Creature] = {}
        self.left: set[str] = set()
        for incident in incidents:
            for event in incident.events:
                self._meet(incident, event)
        self.sheets |= incidents[-1].frame.after.creatures if incidents else {}
        self._is_duel = False
        done = [(each, at) for at in incidents for each in _dealings(at) if self._is_between_creatures(each)]
        harm = {self._band(by, at) == self._band(on, at) for (by, on, goodwill), at in done if goodwill < 0}
        self._is_duel = harm == {True}  # The sheets put all who fought on one side, so they are no guide.
        bands = [(self._band(by, at), self._band(on, at), goodwill) for (by, on, goodwill), at in done]
        bands += [(self._band(each.id), self._band(each.mount), _AIMED) for each in self.sheets.values() if each.mount]
        self._camps = _camps(bands, not self._is_duel and any(map(self.is_pc, self.sheets)))
        self.involved = {each: self._band(each, at) for (by, on, _), at in done for each in (by, on)}
        last = {each.id: self._band(each.id) for each in self.sheets.values() if each.team} | self.involved
        self.sides = {each: self._camps[band] for each, band in last.items() if band in self._camps}
        self._sure = {by for by, _, _ in bands} | {band for band in self._camps if band.startswith("side ")}
        self._sure |= {on for by, on, goodwill in bands if abs(goodwill) == _AIMED and self._camps.get(by) == _PARTY}

    def friends(self, one: str, other: str, at: Incident | None = None) -> bool:
        """At that moment, or else at the end."""
        own, theirs = (self._camps.get(band, band) for band in (self._band(one, at), self._band(other, at)))
        return own == theirs

    def names(self, *creatures: str) -> tuple[str, ...]:
        """Those that they ended with."""
        return tuple(dict.fromkeys(self.sheets[each].name if each in self.sheets else SOMETHING for each in creatures))

    def is_pc(self, creature: str) -> bool:
        return creature in self.sheets and self.sheets[creature].has("pc")

    def by_side(self) -> list[list[str]]:
        """Those who fought, with the players' side first. A victim, or one caught in a blast, may be on any side."""
        found = by_key((side, each) for each, side in self.sides.items()).values()
        sure = ([each for each in side if self._band(each) in self._sure] or side for side in found)
        return sorted(sure, key=lambda side: not any(map(self.is_pc, side)))

    def _band(self, creature: str, at: Incident | None = None) -> str:
        """Those who are taken to stand together: a side that the GM gave, or else a numbered pack."""
        if self._is_duel or creature not in self.sheets:
            return creature
        sheet = (at and at.frame.before.creatures.get(creature)) or self.sheets[creature]
        if (summoner := sheet.summoner) and summoner != creature:
            return self._band(summoner, at)
        given = sheet.side or (sheet.has("pc") and sheet.team)
        return f"side {given}" if given else f"pack {english.stem(self.sheets[creature].name)}"

    def _is_between_creatures(self, dealing: Dealing) -> bool:
        return dealing[0] != dealing[1] and all(self.sheets[each].team for each in dealing[:2] if each in self.sheets)

    def _meet(self, incident: Incident, event: e.Event) -> None:
        before, after = incident.frame.before.creatures, incident.frame.after.creatures
        if isinstance(event, e.Joined):
            self.sheets[event.creature.id] = after.get(event.creature.id, event.creature)
        elif isinstance(event, e.Left | Revealed | e.Hurt | e.Healed | e.Named | e.StatsSet | e.Fated | e.Shifted):
            self.sheets[event.creature] = after.get(event.creature) or before[event.creature]
            if isinstance(event, e.Left) and not before[event.creature].summoner:
                self.left.add(event.creature)


def _camps(dealings: Sequence[Dealing], has_party: bool) -> dict[str, str]:
    """The side of each band that had a part, working outwards from the party, and from the clearest cases first."""
    links: dict[str, Counter[str]] = defaultdict(Counter)
    for by, on, goodwill in dealings:
        links[by][on] += goodwill
        links[on][by] += goodwill
    camps = {_PARTY: _PARTY, _FOES: _FOES}
    # Where nothing else tells two apart, the one who struck first is the foe.
    strikers = {by: place for place, by in enumerate(dict.fromkeys(by for by, _, goodwill in dealings if goodwill < 0))}

    def goodwill_to(band: str) -> list[int]:
        return [sum(n for other, n in links[band].items() if camps.get(other) == side) for side in (_PARTY, _FOES)]

    def spread(wave: Iterable[str]) -> None:
        while wave := list(dict.fromkeys(other for band in wave for other in links[band] if other not in camps)):
            for band in sorted(wave, key=lambda band: (-max(map(abs, goodwill_to(band))), strikers.get(band, inf))):
                party, foes = goodwill_to(band)
                against_both = _FOES if has_party and not band.startswith("side ") else band
                camps[band] = against_both if max(party, foes) <= -_AIMED else _PARTY if party > foes else _FOES

    spread(list(camps))
    for band in (each for each in strikers if each not in camps):
        camps[band] = _FOES
        spread([band])
    return camps


def _dealings(incident: Incident) -> Iterator[Dealing]:
    actor, before = incident.actor, incident.frame.before.creatures
    found = {(blow.by, blow.on): -1 for blow in incident.blows if blow.by and blow.hurt.cause != "fall"}
    if incident.kind in ("action", "line") and actor:
        grips = [incident.target] if incident.target and incident.each(e.GripSet) else []
        for each in (*incident.opponents, *incident.saves, *grips):
            if (actor, each) not in found and not (each in before and before[each].is_down):
                found[actor, each] = 1 if incident.own and incident.own.willing else -1
    weight = _AIMED if len(found) == 1 and incident.kind != "ongoing" else 1
    yield from ((by, on, sign * weight) for (by, on), sign in found.items())
    yield from ((healing.by, healing.on, _AIMED) for healing in incident.healings if healing.by)
    if incident.kind == "action" and not found:  # An effect that needed no roll, as Bless and Sleep do not.
        yield from ((actor, one.creature, -1 if one.effect.conditions else 1) for one in incident.each(e.EffectGiven))
