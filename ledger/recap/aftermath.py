"""What came of an incident, besides what its own words told: saves, damage, grips, conditions, falls and deaths."""

from collections.abc import Iterable, Iterator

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

_NOTHING = Told([])
_CAUGHT = "caught"
_BECAME = {"unconscious": "fell unconscious", "invisible": "turned invisible"}


def clauses(incident: Incident, voice: Voice, told: Told = _NOTHING) -> list[Clause]:
    return [
        *_saves(incident, voice),
        *_damage(incident, voice, told),
        *_grabs(incident, voice),
        *_conditions(incident, voice),
        *_falls(incident, voice),
        *_downfalls(incident, voice, told),
        *_recoveries(incident, voice, told),
        *_endings(incident, voice),
        *_partings(incident, voice),
    ]


def is_eventful(incident: Incident) -> bool:
    """Whether more came of it than damage, healing and effects that only change numbers."""
    if incident.felled or incident.revived or incident.killed or _stabilised(incident) or broken_spells(incident):
        return True
    changed = any(isinstance(event, e.GripSet | e.GripEnded | e.Fell) for event in incident.events)
    return changed or bool(_gained(incident) or _shed(incident) or _moved_by_rule(incident))


def changed_state(text: str, on: bool, many: bool = False) -> str:
    """A tag or an effect that came or went, as what its bearer did."""
    kind, was = english.state_of(text), "were" if many else "was"
    if kind is None:
        return f"{'gained' if on else 'lost'} {marks.quoted(text)}"
    word = marks.typed(text[:1].lower() + text[1:] if text[1:].islower() else text)
    return f"{'started' if on else 'stopped'} {word}" if kind == "doing" else f"{was} {'no longer ' * (not on)}{word}"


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


def grouped(incident: Incident, voice: Voice, pairs: Iterable[tuple[str, str]]) -> Iterator[tuple[str, str, bool]]:
    """For each thing that befell some creatures: their names, the thing, and whether they are several."""
    groups: dict[str, list[str]] = {}
    for creature, what in pairs:
        groups.setdefault(what, []).append(creature)
    return (
        (voice.names(incident, each), what, len(set(map(incident.name, each))) > 1) for what, each in groups.items()
    )


def _saves(incident: Incident, voice: Voice) -> Iterator[Clause]:
    if passed := [each for each, won in incident.saves.items() if won and each not in incident.felled]:
        unharmed = not any(blow.lost for blow in incident.blows if blow.on in passed)
        all_saved = len(passed) == len(incident.saves)
        did = "resisted" if unharmed and all_saved else "made the save"
        yield Clause(voice.names(incident, passed), did, "but" if all_saved else "though")


def _damage(incident: Incident, voice: Voice, told: Told) -> Iterator[Clause]:
    blows = [each for each in incident.blows if each.on not in told.hurt and each.hurt.cause != "fall"]
    pairs = ((each.on, _loss(each)) for each in blows if each.lost)
    passed = incident.verb == "save" and not incident.failed
    for who, harm, many in grouped(incident, voice, pairs):
        yield Clause(who, f"{'each ' * many}{'still ' * passed}{harm}", "but" if passed else "and")


def _loss(blow: Blow) -> str:
    return f"lost the last {blow.lost:,} HP" if blow.lost < blow.hurt.amount else f"took {actions.damage([blow])}"


def _grabs(incident: Incident, voice: Voice) -> Iterator[Clause]:
    if incident.kind == "action" and maneuvers.has_story(incident):
        return
    grips = {(event.grip.by, event.grip.on): event.grip for event in incident.each(e.GripSet)}
    told_later = {on for on, name in _gained(incident) if name == _CAUGHT}
    own = [grip for grip in grips.values() if grip.by == incident.actor and grip.on not in told_later]
    words = ((grip.on, held(grip, incident.frame.after.vocabulary)) for grip in own)
    for whom, how, _ in grouped(incident, voice, words):
        by = voice.name(incident, incident.actor)
        if how != "grappled":
            yield Clause(by, f"{how} {whom}") if how.endswith("ed") and not incident.own else Clause(whom, f"was {how}")
        elif incident.own and incident.target:
            yield Clause(by, voice.pick("held on", "did not let go"))
        else:
            yield Clause(by, voice.pick("took hold of {t}", "caught {t} fast", t=whom))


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


def _conditions(incident: Incident, voice: Voice) -> Iterator[Clause]:
    for who, names, many in grouped(incident, voice, _by_creature(_gained(incident))):
        yield Clause(who, _BECAME.get(names, f"{'were' if many else 'was'} {names}"))
    if incident.verb not in POWERS:  # The power's name says enough.
        others = [event for event in incident.each(e.EffectGiven) if not event.effect.conditions]
        for who, name, many in grouped(incident, voice, ((each.creature, each.effect.name) for each in others)):
            yield Clause(who, changed_state(name, True, many))


def _moved_by_rule(incident: Incident) -> list[str]:
    return [
        each.creature for each in incident.each(e.StatsSet) if each.stats == {"mount": None} and incident.verb != "set"
    ]


def _falls(incident: Incident, voice: Voice) -> Iterator[Clause]:
    if riders := _moved_by_rule(incident):
        yield Clause(voice.names(incident, riders), "came out of the saddle")
    falls = [(each.creature, str(each.ft)) for each in incident.each(e.Fell)]
    together = len(falls) == 2 and set(falls) == {(each, falls[0][1]) for each in (incident.actor, incident.target)}
    for who, ft, _ in grouped(incident, voice, falls):
        yield Clause("both" if together else who, f"fell {ft} ft")
    landings = [each for each in incident.blows if each.hurt.cause == "fall" and each.lost and not each.felled]
    for who, harm, many in grouped(incident, voice, ((each.on, actions.damage([each])) for each in landings)):
        yield Clause(who, f"{'each ' * many}took {harm}")


def _stabilised(incident: Incident) -> list[str]:
    before = incident.frame.before.creatures
    stable = (event.creature for event in incident.each(e.Fated) if event.fate == "stable")
    return [each for each in stable if each in before and before[each].fate != "stable"]


def _downfalls(incident: Incident, voice: Voice, told: Told) -> Iterator[Clause]:
    if felled := [each for each in incident.felled if each not in told.felled and each not in incident.killed]:
        wording = incident.story.ongoing.get(incident.verb) if incident.kind == "ongoing" else None
        ways = (wording.dropped,) if wording else ("went down", "dropped", "collapsed")
        yield Clause(voice.names(incident, felled), voice.pick(*ways))
    if dead := [each for each in incident.killed if each not in told.felled]:
        yield Clause(voice.names(incident, dead), "died")


def _recoveries(incident: Incident, voice: Voice, told: Told) -> Iterator[Clause]:
    if revived := [each for each in incident.revived if each not in told.healed]:
        yield Clause(voice.names(incident, revived), "came round")
    healings = [each for each in incident.healings if each.gained and not each.revived and each.on not in told.healed]
    for who, gained, many in grouped(incident, voice, ((each.on, f"{each.gained:,}") for each in healings)):
        yield Clause(who, f"{'each ' * many}recovered {gained} HP")
    if stable := _stabilised(incident):
        yield Clause(voice.names(incident, stable), "became stable")


def _endings(incident: Incident, voice: Voice) -> Iterator[Clause]:
    for caster, spell in broken_spells(incident).items():
        yield Clause(voice.name(incident, caster), f"lost concentration on {marks.typed(spell)}")
    shed = _shed(incident)
    saved = {(each.creature, key(each.name)) for each in incident.each(e.EffectEnded) if each.why == "saved"}
    for who, names, many in grouped(incident, voice, _by_creature(each for each in shed if each not in saved)):
        yield Clause(who, f"{'were' if many else 'was'} no longer {names}")
    for who, names, _ in grouped(incident, voice, _by_creature(each for each in shed if each in saved)):
        yield Clause(who, f"shook off being {names}")
    if incident.verb == "effect":
        others = [each for each in incident.each(e.EffectEnded) if key(each.name) not in LASTING]
        for who, name, many in grouped(incident, voice, ((each.creature, each.name) for each in others)):
            yield Clause(who, changed_state(name, False, many))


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
    own = (
        {
            incident.actor,
            incident.target,
            *incident.opponents,
            *incident.declared.subjects,
            *(each.on for each in incident.each(e.LimbHurt)),
        }
        if says_so
        else set()
    )
    # Nobody needs telling that the fallen are no longer held.
    parted = [(by, on) for by, on in ended if not own.issuperset((by, on)) and on not in incident.felled]
    parted = [pair for pair in parted if not (incident.frame.after.grip(*pair) or _fell_out_of_even(incident, *pair))]
    if incident.kind == "action" and (
        holders := [by for by, on in parted if on == incident.actor and by not in incident.felled]
    ):
        yield Clause(voice.name(incident, incident.actor), f"got free of {voice.names(incident, holders)}")
        parted = [pair for pair in parted if not (incident.actor in pair and set(pair) & set(holders))]
    for place, (by, on) in enumerate(parted):
        if (on, by) in parted[place:]:
            yield Clause(voice.names(incident, [by, on]), "came apart")
    one_way = ((on, by) for by, on in parted if (on, by) not in parted)
    for whom, holder, _ in grouped(incident, voice, one_way):
        yield Clause(voice.name(incident, holder), f"lost hold of {whom}")
