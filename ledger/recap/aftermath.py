"""What came of an incident, besides what its own words told: saves, damage, grips, conditions, falls and deaths."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

from ledger.base.names import key
from ledger.base.text import listed
from ledger.model import events as e
from ledger.model.stats import LASTING
from ledger.recap import actions, english, maneuvers, marks
from ledger.recap.actions import Told
from ledger.recap.grapples import depth
from ledger.recap.incidents import POWERS, Blow, Incident
from ledger.recap.voice import Clause, Voice
from ledger.views.grips import held

T = TypeVar("T")

_MOST_APART = 3  # Different amounts of damage or healing, past which they are added up.
_CAUGHT = "caught"
_BECAME = {"unconscious": "fell unconscious", "invisible": "turned invisible"}


def clauses(incident: Incident, voice: Voice, told: Told) -> list[Clause]:
    return [
        *_saves(incident),
        *_damage(incident, (each for each in incident.blows if each.on not in told.hurt and each.hurt.cause != "fall")),
        *_grabs(incident, voice),
        *_conditions(incident),
        *_falls(incident),
        *_downfalls(incident, voice, told),
        *_recoveries(incident, told),
        *_endings(incident),
        *_partings(incident, voice),
    ]


def is_eventful(incident: Incident) -> bool:
    """Whether more came of it than damage, healing and effects that only change numbers."""
    if incident.felled or incident.revived or incident.killed or _stabilised(incident) or broken_spells(incident):
        return True
    changed = any(isinstance(event, e.GripSet | e.GripEnded | e.Fell) for event in incident.events)
    return changed or bool(_gained(incident) or _shed(incident) or _moved_by_rule(incident))


def changed_state(who: tuple[str, ...], text: str, on: bool) -> Clause:
    """A tag or an effect that came or went, as what its bearers did."""
    kind = english.state_of(text)
    if kind is None:
        return Clause(who, f"{'gained' if on else 'lost'} {marks.quoted(text)}")
    verb = ("started" if on else "stopped") if kind == "doing" else english.was(who) + " no longer" * (not on)
    return Clause(who, f"{verb} {marks.typed(text[:1].lower() + text[1:] if text[1:].islower() else text)}")


def broken_spells(incident: Incident) -> dict[str, str]:
    """Each caster who lost concentration by a failed save or by being put out of action, and on what."""
    found: dict[str, str] = {}
    for ended in incident.each(e.EffectEnded):
        caster, bearer = (
            incident.frame.after.creatures.get(ended.by),
            incident.frame.before.creatures.get(ended.creature),
        )
        forced = (incident.kind == "due" and incident.actor == ended.by) or (caster and caster.incapacitated)
        if ended.why == "concentration" and forced and bearer:
            found.update((each.by, each.spell) for each in bearer.effects if each.spell and each.by == ended.by)
    return found


def grouped(incident: Incident, pairs: Iterable[tuple[str, T]]) -> list[tuple[tuple[str, ...], T]]:
    """Each thing that befell some creatures, after their names."""
    groups: dict[T, list[str]] = {}
    for creature, what in pairs:
        groups.setdefault(what, []).append(creature)
    return [(incident.names(*each), what) for what, each in groups.items()]


def _saves(incident: Incident) -> Iterator[Clause]:
    if passed := [each for each, won in incident.saves.items() if won]:
        untouched = all(incident.saves.values()) and not (
            incident.each(e.EffectGiven) or any(each.lost for each in incident.blows)
        )
        yield Clause(
            incident.names(*passed), "resisted" if untouched else "made the save", "but" if untouched else "though"
        )


def _damage(incident: Incident, blows: Iterable[Blow]) -> Iterator[Clause]:
    """Each creature's blows are added up, and so are the creatures' if they make a long list."""
    struck: dict[str, list[Blow]] = {}
    for blow in (each for each in blows if each.lost):
        struck.setdefault(blow.on, []).append(blow)
    groups = grouped(incident, ((on, _loss(each)) for on, each in struck.items()))
    passed = incident.verb == "save" and not incident.failed
    if groups[_MOST_APART:]:
        total = actions.damage([blow for each in struck.values() for blow in each])
        yield Clause(incident.names(*struck), f"took {total} between them")
        return
    for who, harm in groups:
        yield Clause(who, f"{_each(who)}{'still ' * passed}{harm}", "but" if passed else "and")


def _loss(blows: Sequence[Blow]) -> str:
    lost, overkill = sum(each.lost for each in blows), blows[-1].felled and blows[-1].lost < blows[-1].hurt.amount
    return f"lost the last {lost:,} HP" if overkill else f"took {actions.damage(blows)}"


def _each(who: Sequence[str]) -> str:
    return "each " * bool(who[1:])


def _grabs(incident: Incident, voice: Voice) -> Iterator[Clause]:
    if incident.kind == "action" and maneuvers.has_story(incident):
        return
    grips = {(event.grip.by, event.grip.on): event.grip for event in incident.each(e.GripSet)}
    told_later = {on for on, name in _gained(incident) if name == _CAUGHT}
    own = [grip for grip in grips.values() if grip.by == incident.actor and grip.on not in told_later]
    words = ((grip.on, held(grip, incident.frame.after.vocabulary)) for grip in own)
    for whom, how in grouped(incident, words):
        if how != "grappled" and (incident.own or not how.endswith("ed")):
            yield Clause(whom, f"{english.was(whom)} {how}")
        elif how != "grappled":
            yield Clause(incident.who, f"{how} {voice.several(whom)}")
        elif incident.own and incident.target:
            yield Clause(incident.who, voice.pick("held on", "did not let go"))
        else:
            yield Clause(incident.who, f"took hold of {voice.several(whom)}")


def _gained(incident: Incident) -> list[tuple[str, str]]:
    """Conditions from effects that their bearers did not have, and knock-downs that no wording tells."""
    before = incident.frame.before.creatures
    given = [(event.creature, event.effect.name) for event in incident.each(e.EffectGiven) if event.effect.conditions]
    found: list[tuple[str, str]] = [
        (on, name) for on, name in given if on not in before or not _has(incident, on, name, now=False)
    ]
    if (
        incident.kind in ("action", "line")
        and incident.verb != "set"
        and not (maneuvers.has_story(incident) or incident.each(e.Fell))
    ):
        flat = (event.creature for event in incident.each(e.StatsSet) if event.stats.get("prone"))
        unconscious = {on for on, name in found if name == "unconscious"}
        found += [(each, "knocked prone") for each in flat if each not in unconscious]
    if actions.is_attack(incident) and any(on == incident.target for on, _ in found):
        grabbed = any(each.grip.on == incident.target and depth(each.grip) == 1 for each in incident.each(e.GripSet))
        found[:0] = [(incident.target, _CAUGHT)] * grabbed
    return [(on, name) for on, name in found if on not in incident.felled and on not in incident.killed]


def _shed(incident: Incident) -> list[tuple[str, str]]:
    ended = [(event.creature, key(event.name)) for event in incident.each(e.EffectEnded) if event.why != "grip"]
    ended = [(on, name) for on, name in ended if name in LASTING]
    up = {each for each, _ in ended if (sheet := incident.frame.after.creatures.get(each)) and sheet.hp != 0}
    return [(on, name) for on, name in dict.fromkeys(ended) if on in up and not _has(incident, on, name, now=True)]


def _has(incident: Incident, creature: str, condition: str, now: bool) -> bool:
    return condition in (incident.frame.after if now else incident.frame.before).conditions(creature)


def _by_creature(pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str]]:
    found: dict[str, list[str]] = {}
    for creature, name in pairs:
        found.setdefault(creature, []).append(name)
    return ((creature, listed(names)) for creature, names in found.items())


def _conditions(incident: Incident) -> Iterator[Clause]:
    for who, names in grouped(incident, _by_creature(_gained(incident))):
        yield Clause(who, _BECAME.get(names, f"{english.was(who)} {names}"))
    if incident.verb not in POWERS:  # The power's name says enough.
        others = [event for event in incident.each(e.EffectGiven) if not event.effect.conditions]
        for who, name in grouped(incident, ((each.creature, each.effect.name) for each in others)):
            yield changed_state(who, name, True)


def _moved_by_rule(incident: Incident) -> list[str]:
    return [
        each.creature for each in incident.each(e.StatsSet) if each.stats == {"mount": None} and incident.verb != "set"
    ]


def _falls(incident: Incident) -> Iterator[Clause]:
    if riders := _moved_by_rule(incident):
        yield Clause(incident.names(*riders), "came out of the saddle")
    for who, ft in grouped(incident, ((each.creature, str(each.ft)) for each in incident.each(e.Fell))):
        yield Clause(who, f"fell {ft} ft")
    yield from _damage(incident, (each for each in incident.blows if each.hurt.cause == "fall" and not each.felled))


def _stabilised(incident: Incident) -> list[str]:
    before = incident.frame.before.creatures
    stable = (event.creature for event in incident.each(e.Fated) if event.fate == "stable")
    return [each for each in stable if each in before and before[each].fate != "stable"]


def _downfalls(incident: Incident, voice: Voice, told: Told) -> Iterator[Clause]:
    if felled := [each for each in incident.felled if each not in told.felled and each not in incident.killed]:
        wording = incident.story.ongoing.get(incident.verb) if incident.kind == "ongoing" else None
        ways = (wording.dropped,) if wording else ("went down", "dropped", "collapsed")
        saved = all(map(incident.saves.get, felled))
        yield Clause(incident.names(*felled), voice.pick(*ways), "but" if saved else "and")
    if dead := [each for each in incident.killed if each not in told.felled]:
        yield Clause(incident.names(*dead), "died")


def _recoveries(incident: Incident, told: Told) -> Iterator[Clause]:
    if revived := [each for each in incident.revived if each not in told.healed]:
        yield Clause(incident.names(*revived), "came round")
    gains: Counter[str] = Counter()
    for each in incident.healings:
        if each.gained and each.on not in (*incident.revived, *told.healed):
            gains[each.on] += each.gained
    groups = grouped(incident, ((on, f"{gained:,}") for on, gained in gains.items()))
    if groups[_MOST_APART:]:
        yield Clause(incident.names(*gains), f"recovered {gains.total():,} HP between them")
    else:
        yield from (Clause(who, f"{_each(who)}recovered {gained} HP") for who, gained in groups)
    if stable := _stabilised(incident):
        yield Clause(incident.names(*stable), "became stable")


def _endings(incident: Incident) -> Iterator[Clause]:
    for caster, spell in broken_spells(incident).items():
        yield Clause(incident.names(caster), f"lost concentration on {marks.typed(spell)}")
    shed = _shed(incident)
    saved = {(each.creature, key(each.name)) for each in incident.each(e.EffectEnded) if each.why == "saved"}
    for who, names in grouped(incident, _by_creature(each for each in shed if each not in saved)):
        yield Clause(who, f"{english.was(who)} no longer {names}")
    for who, names in grouped(incident, _by_creature(each for each in shed if each in saved)):
        yield Clause(who, f"shook off being {names}")
    if incident.verb == "effect":
        others = [each for each in incident.each(e.EffectEnded) if key(each.name) not in LASTING]
        for who, name in grouped(incident, ((each.creature, each.name) for each in others)):
            yield changed_state(who, name, False)


def _fell_out_of_even(incident: Incident, by: str, on: str) -> bool:
    before = incident.frame.before
    return by in incident.felled and depth(before.grip(by, on)) <= depth(before.grip(on, by))


def _partings(incident: Incident, voice: Voice) -> Iterator[Clause]:
    ended = dict.fromkeys((event.by, event.on) for event in incident.each(e.GripEnded))
    says_so = (
        incident.verb == "separate"
        or any(each.hp == 0 for each in incident.each(e.LimbHurt))
        or (incident.kind == "action" and maneuvers.wording(incident).parts)
    )
    cut_loose = (each.on for each in incident.each(e.LimbHurt))
    own = {incident.actor, incident.target, *incident.opponents, *incident.declared.subjects, *cut_loose}
    # Nobody needs telling that the fallen are no longer held.
    parted = [(by, on) for by, on in ended if not (says_so and own.issuperset((by, on))) and on not in incident.felled]
    parted = [pair for pair in parted if not (incident.frame.after.grip(*pair) or _fell_out_of_even(incident, *pair))]
    holders = [by for by, on in parted if on == incident.actor and by not in incident.felled]
    if incident.kind == "action" and holders:
        yield Clause(incident.who, f"got free of {voice.name(incident, *holders)}")
        parted = [pair for pair in parted if not (incident.actor in pair and set(pair) & set(holders))]
    for place, (by, on) in enumerate(parted):
        if (on, by) in parted[place:]:
            yield Clause(incident.names(by, on), "came apart")
    for whom, holder in grouped(incident, ((on, by) for by, on in parted if (on, by) not in parted)):
        yield Clause(incident.names(holder), f"lost hold of {voice.several(whom)}")
