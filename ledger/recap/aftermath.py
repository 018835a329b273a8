"""What came of an incident, besides what its own words told: saves, damage, grips, conditions, falls and deaths."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain

from ledger.base.english import article
from ledger.base.names import key
from ledger.base.text import listed
from ledger.model import events as e
from ledger.model.state import State
from ledger.model.stats import LASTING
from ledger.recap import actions, english, maneuvers, marks
from ledger.recap.actions import Told
from ledger.recap.grapples import depth
from ledger.recap.incidents import POWERS, Blow, Incident, by_key
from ledger.recap.voice import Clause, Voice, each_of
from ledger.views.grips import held

_MOST_APART = 2  # Different amounts of damage or healing, past which they are added up.
_CAUGHT = "caught"
_INSIDE = ("swallowed", "engulfed")
_BECAME = {"unconscious": "fell unconscious", "invisible": "turned invisible"}


def clauses(incident: Incident, voice: Voice, told: Told) -> list[Clause]:
    blows = (each for each in incident.blows if each.on not in (*told.hurt, *told.felled))
    found = [*_saves(incident, voice), *_damage(incident, (each for each in blows if each.hurt.cause != "fall"))]
    found += [*_grabs(incident, voice), *_conditions(incident), *_wonders(incident, voice), *_falls(incident)]
    found += [*_downfalls(incident, voice, told), *_recoveries(incident, told)]
    return [*found, *_endings(incident), *_partings(incident, voice)]


def is_eventful(incident: Incident) -> bool:
    """Whether more came of it than damage, healing and effects that only change numbers."""
    if incident.felled or incident.revived or incident.killed or incident.became("stable") or broken_spells(incident):
        return True
    changed = any(map(incident.each, (e.GripSet, e.GripEnded, e.Fell, e.Shifted, e.Left)))
    saved = any(test.resister for test in incident.tests) or _stayed_up(incident)
    return bool(changed or saved or _gained(incident) or _shed(incident) or _unbound(incident) or _unseated(incident))


def changed_state(who: tuple[str, ...], text: str, on: bool) -> Clause:
    """A tag or an effect that came or went, as what its bearers did."""
    kind = english.state_of(text)
    if kind is None:
        return Clause(who, f"{'gained' if on else 'lost'} {marks.quoted(text)}")
    verb = ("started" if on else "stopped") if kind == "doing" else english.was(who) + " no longer" * (not on)
    return Clause(who, f"{verb} {marks.typed(text[:1].lower() + text[1:] if text[1:].islower() else text)}")


def broken_spells(incident: Incident) -> dict[str, str]:
    """Each caster who lost concentration by a failed save or by being put out of action, and on what."""
    found, (_, before, after) = dict[str, str](), incident.frame
    for ended in (each for each in incident.each(e.EffectEnded) if each.why == "concentration"):
        caster, bearer = after.creatures.get(ended.by), before.creatures.get(ended.creature)
        if bearer and ((incident.kind, incident.actor) == ("due", ended.by) or (caster and caster.incapacitated)):
            found.update((each.by, each.spell) for each in bearer.effects if each.spell and each.by == ended.by)
    return found


def _saves(incident: Incident, voice: Voice) -> Iterator[Clause]:
    resisters = [test.resister for test in incident.tests if test.resister]
    for who in resisters:
        paid = next((each for each in incident.reactions if each.actor == who), incident)
        name = "Legendary Resistance" if paid is incident else actions.power_name(paid)
        last = any(each.creature == who and each.spent and not each.pool.left for each in paid.each(e.PoolChanged))
        did = f"turned a failed save into a success with {f'{voice.whose(incident.name(who))} last ' * last}{name}"
        yield Clause(incident.names(who), did, "though" if incident.felled else "but")
    passed = incident.names(*(each for each, won in incident.saves.items() if won and each not in resisters))
    touched = incident.each(e.EffectGiven) or any(each.lost for each in incident.blows)
    if passed[2:] and len(passed) == len(incident.saves):
        yield Clause((), "they all made the save")
    elif passed and all(incident.saves.values()) and not touched:
        yield Clause(passed, "resisted", "but")
    elif passed and (incident.verb != "attack" or "using" in incident.declared.words):  # A bite's own save is a trifle.
        yield Clause(passed, "made the save", "though")


def _damage(incident: Incident, blows: Iterable[Blow]) -> Iterator[Clause]:
    """Each creature's blows are added up, and so are the creatures' if they make a long list."""
    struck = by_key((each.on, each) for each in blows if each.lost)
    groups = incident.grouped((on, _loss(each)) for on, each in struck.items())
    parried = actions.is_attack(incident) and any(each.actor == incident.target for each in incident.reactions)
    passed = parried or (incident.verb == "save" and not incident.failed)
    if groups[_MOST_APART:] or (groups[1:] and incident.felled):
        yield Clause(incident.names(*struck), f"took {actions.damage([*chain(*struck.values())])} between them")
    else:
        yield from (each_of(who, "still " * passed + harm, "but" if passed else "and") for who, harm in groups)


def _loss(blows: Sequence[Blow]) -> str:
    lost, overkill = sum(each.lost for each in blows), blows[-1].felled and blows[-1].lost < blows[-1].hurt.amount
    return f"lost the last {lost:,} HP" if overkill else f"took {actions.damage(blows)}"


def _grabs(incident: Incident, voice: Voice) -> Iterator[Clause]:
    if incident.kind == "action" and maneuvers.has_story(incident):
        return
    own = {each.grip.on: each.grip for each in incident.each(e.GripSet) if each.grip.by == incident.actor}
    untold = (grip for on, grip in own.items() if (on, _CAUGHT) not in _gained(incident))
    for whom, how in incident.grouped((grip.on, held(grip, incident.frame.after.vocabulary)) for grip in untold):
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
    before = incident.frame.before
    given = (each for each in incident.each(e.EffectGiven) if each.effect.conditions or each.effect.role in _INSIDE)
    pairs = ((str(each.creature), each.effect.name.lower()) for each in given)
    found = [(on, name) for on, name in pairs if not _has(before, on, name)]
    if incident.verb not in ("", "set") and not (maneuvers.has_story(incident) or incident.each(e.Fell)):
        flat = (event.creature for event in incident.each(e.StatsSet) if event.stats.get("prone"))
        explained = [*(on for on, name in found if name == "unconscious"), *dict(_unbound(incident))]
        found += [(each, "knocked prone") for each in flat if each not in explained]
    if incident.verb in ("attack", *POWERS) and incident.target in dict(found):
        grabbed = any(each.grip.on == incident.target and depth(each.grip) == 1 for each in incident.each(e.GripSet))
        found[:0] = [(incident.target, _CAUGHT)] * grabbed
    return [(on, name) for on, name in found if on not in incident.felled and on not in incident.killed]


def _shed(incident: Incident) -> dict[tuple[str, str], bool]:
    """The conditions that ended, on those who are still up, and whether a save ended each."""
    after = incident.frame.after
    ended = (each for each in incident.each(e.EffectEnded) if each.why != "grip" and key(each.name) in LASTING)
    ended = (each for each in ended if (each.creature, each.by) not in _unbound(incident))
    up = (each for each in ended if each.creature in after.creatures and after.creatures[each.creature].hp != 0)
    return {(one.creature, key(one.name)): one.why == "saved" for one in up if not _has(after, one.creature, one.name)}


def _has(state: State, creature: str, condition: str) -> bool:
    return creature in state.creatures and key(condition) in state.conditions(creature)


def _by_conditions(incident: Incident, pairs: Iterable[tuple[str, str]]) -> list[tuple[tuple[str, ...], str]]:
    return incident.grouped((creature, listed(names)) for creature, names in by_key(pairs).items())


def _conditions(incident: Incident) -> Iterator[Clause]:
    for who, names in _by_conditions(incident, _gained(incident)):
        yield Clause(who, _BECAME.get(names, f"{english.was(who)} {names}"))
    if incident.verb not in (*POWERS, "enter"):  # The name of the power or the area says enough.
        others = [event for event in incident.each(e.EffectGiven) if not (event.effect.conditions or event.effect.role)]
        for who, name in incident.grouped((each.creature, each.effect.name) for each in others):
            yield changed_state(who, name, True)


def _wonders(incident: Incident, voice: Voice) -> Iterator[Clause]:
    """Shapes, summons and the like."""
    for who, shape in incident.grouped({each.creature: each.sheet.shape for each in incident.each(e.Shifted)}.items()):
        yield Clause(who, f"took the shape of {article(shape)} {marks.typed(shape)}" if shape else "changed back")
    for who, name in incident.grouped(_stayed_up(incident)):
        yield Clause(who, f"stayed up thanks to {marks.typed(name)}", "but")
    if clung := [each.creature for each in incident.each(e.EffectGiven) if each.effect.role == "attached"]:
        yield Clause(incident.who, f"latched on to {voice.name(incident, *clung)}")
    if incident.kind == "action" and (came := incident.each(e.Joined)):
        yield Clause(incident.who, f"summoned {voice.crowd(each.creature.name for each in came)}")


def _stayed_up(incident: Incident) -> list[tuple[str, str]]:
    saved = (each for each in incident.each(e.Triggered) if each.event == "would-drop")
    return [*{each.creature: each.name for each in saved if each.creature not in incident.felled}.items()]


def _unbound(incident: Incident) -> list[tuple[str, str]]:
    """Each creature that was swallowed, engulfed or clung to and no longer is, with the one that had it."""
    ended = {(each.creature, each.name, each.by) for each in incident.each(e.EffectEnded)}
    bonds = incident.frame.before.bonds() if ended else ()
    return [(each.id, bond.by) for each, bond in bonds if (each.id, bond.name, bond.by) in ended]


def _unseated(incident: Incident) -> Sequence[str]:
    unseated = [each.creature for each in incident.each(e.StatsSet) if each.stats == {"mount": None}]
    return unseated * (incident.verb != "set")


def _falls(incident: Incident) -> Iterator[Clause]:
    if riders := _unseated(incident):
        yield Clause(incident.names(*riders), "came out of the saddle")
    for who, ft in incident.grouped((each.creature, str(each.ft)) for each in incident.each(e.Fell)):
        yield Clause(who, f"fell {ft} ft")
    yield from _damage(incident, (each for each in incident.blows if each.hurt.cause == "fall" and not each.felled))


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
    untold = (each for each in incident.healings if each.gained and each.on not in (*incident.revived, *told.healed))
    gains = {on: sum(each) for on, each in by_key((each.on, each.gained) for each in untold).items()}
    if (groups := incident.grouped(gains.items()))[_MOST_APART:]:
        yield Clause(incident.names(*gains), f"recovered {sum(gains.values()):,} HP between them")
    else:
        yield from (each_of(who, f"recovered {gained:,} HP") for who, gained in groups)
    if stable := incident.became("stable"):
        yield Clause(incident.names(*stable), "became stable")


def _endings(incident: Incident) -> Iterator[Clause]:
    for caster, spell in broken_spells(incident).items():
        yield Clause(incident.names(caster), f"lost concentration on {marks.typed(spell)}")
    for saved, shed in by_key((saved, pair) for pair, saved in _shed(incident).items()).items():
        for who, names in _by_conditions(incident, shed):
            yield Clause(who, f"shook off being {names}" if saved else f"{english.was(who)} no longer {names}")
    removed = incident.declared.subjects * (incident.verb == "remove")
    if vanished := [each.creature for each in incident.each(e.Left) if each.creature not in removed]:
        yield Clause(incident.names(*vanished), "vanished")
    if incident.verb == "effect" and not incident.each(e.Shifted):
        others = [each for each in incident.each(e.EffectEnded) if key(each.name) not in (*LASTING, "summoned")]
        for who, name in incident.grouped((each.creature, each.name) for each in others):
            yield changed_state(who, name, False)


def _partings(incident: Incident, voice: Voice) -> Iterator[Clause]:
    _, before, after = incident.frame
    cut_loose = [each.on for each in incident.each(e.LimbHurt) if each.hp == 0]
    is_its_aim = incident.verb == "separate" or (incident.kind == "action" and maneuvers.wording(incident).parts)
    own = {incident.actor, incident.target, *incident.opponents, *incident.declared.subjects, *cut_loose}
    inside = {each.creature for each in incident.each(e.EffectGiven) if each.effect.role in _INSIDE}

    def is_news(by: str, on: str) -> bool:
        """Nobody needs telling that the fallen are no longer held, or have stopped holding back."""
        told = (cut_loose or is_its_aim) and own.issuperset((by, on))
        even = by in incident.felled and 0 < depth(before.grip(by, on)) <= depth(before.grip(on, by))
        return not (told or even or on in incident.felled or inside & {by, on} or after.grip(by, on))

    for who, holder in incident.grouped((on, by) for on, by in _unbound(incident) if is_news(by, on)):
        yield Clause(who, f"came free of {voice.name(incident, holder)}")
    parted = [*dict.fromkeys((each.by, each.on) for each in incident.each(e.GripEnded) if is_news(each.by, each.on))]
    holders = [by for by, on in parted if on == incident.actor and by not in incident.felled]
    if incident.kind == "action" and holders:
        yield Clause(incident.who, f"got free of {voice.name(incident, *holders)}")
        parted = [pair for pair in parted if not (incident.actor in pair and set(pair) & set(holders))]
    mutual = (pair for place, pair in enumerate(parted) if pair[::-1] in parted[place:])
    yield from (Clause(incident.names(*pair), "came apart") for pair in mutual)
    for whom, holder in incident.grouped((on, by) for by, on in parted if (on, by) not in parted):
        yield Clause(incident.names(holder), f"lost hold of {voice.several(whom)}")
