"""What an actor did: a blow, a power, a roll or a maneuver. What came of it is in `aftermath`."""

from collections.abc import Sequence
from string import capwords
from typing import NamedTuple

from ledger.base.english import an
from ledger.base.names import key
from ledger.base.text import listed
from ledger.dice.notation import PHYSICAL
from ledger.model import events as e
from ledger.model.stats import items
from ledger.model.words import LEGENDARY
from ledger.recap import english, maneuvers, marks
from ledger.recap.incidents import COMMON, POWERS, Blow, Healing, Incident
from ledger.recap.voice import Clause, Voice

_ABILITIES = {
    "str": "Strength", "dex": "Dexterity", "con": "Constitution", "int": "Intelligence", "wis": "Wisdom",
    "cha": "Charisma",
}  # fmt: skip
_BARE_KINDS = {"unarmed": "", "natural": "", "other": "", "light": "a light weapon", "spell": "a spell"}
# Natural weapons that are verbs of their own.
_BITES = {
    "bite": "bit", "claw": "clawed", "sting": "stung", "stinger": "stung", "gore": "gored", "rend": "tore into",
    "slam": "slammed", "constrict": "crushed", "hoove": "trampled",
}  # fmt: skip
_SLOTS = {"pact": "pact"} | {f"slot{level}": f"{english.ordinal(level)}-level" for level in range(1, 10)}
_DEEDS = {name.lower(): f"took the {name} action" for name in ("Dash", "Dodge", "Disengage", "Hide", "Ready")}
_DEEDS["rage"] = "flew into a rage"


class Told(NamedTuple):
    """Clauses, and those whose damage, healing or fall to 0 HP they have already told. A fall covers its damage."""

    clauses: list[Clause]
    hurt: Sequence[str] = ()
    healed: Sequence[str] = ()
    felled: Sequence[str] = ()


def told(incident: Incident, voice: Voice, named: bool = False) -> Told:
    """`named` says that the sentence has the target in it already."""
    if is_attack(incident):
        return _attack(incident, voice, named)
    if incident.verb in POWERS:
        return _power(incident, voice)
    if incident.verb in ("save", "check"):
        luck = maneuvers.luck(incident) * (incident.outcome != "done")
        return Told([Clause(incident.who, _test(incident, voice) + luck)])
    if incident.verb in COMMON:
        moved = f"moved {incident.frame.step.result.ft} ft"
        return Told([Clause(incident.who, "got up" if incident.verb == "stand" else moved)])
    clause, blows = maneuvers.told(incident, voice, named), blows_on(incident, incident.target)
    if clause.who and blows and not incident.failed and not any(each.felled for each in blows):
        return Told([clause._replace(did=clause.did + for_damage(blows))], [incident.target])
    return Told([clause])


def plainly(incident: Incident, voice: Voice) -> Clause:
    """The action in its plainest words and with no damage, for a list."""
    if is_attack(incident):
        did = f"{'missed' if incident.failed else 'hit'} {_mark(incident, voice)}{means(incident)}"
    elif incident.verb in POWERS:
        did = _use(incident, voice)
    elif incident.verb in ("save", "check"):
        did = _test(incident, voice)
    else:
        return told(incident, voice).clauses[0] if incident.verb in COMMON else maneuvers.plainly(incident, voice)
    return Clause(incident.who, did)


def around(incident: Incident, reactions: list[Clause], voice: Voice) -> Told:
    """An action with the reactions to it in the middle: what was done, the answer, and how it then came out."""
    if is_attack(incident) and incident.failed:
        tried = f"{f'aimed {power_name(incident)} at' if means(incident) else 'attacked'} {_mark(incident, voice)}"
        missed = Clause((), "the attack missed" + maneuvers.luck(incident))
        return Told([Clause(incident.who, tried), *reactions, missed])
    if is_attack(incident):
        hit = f"{'landed a critical hit on' if incident.critical else 'hit'} {_mark(incident, voice)}"
        return Told([Clause(incident.who, hit + means(incident)), *reactions])
    if incident.verb in POWERS:
        unseen = [Clause((), "it was countered", "but")] * (incident.outcome == "countered")
        return Told([Clause(incident.who, _use(incident, voice)), *(reactions or unseen)])
    rest = told(incident, voice)
    return rest._replace(clauses=[*rest.clauses, *reactions])


def counter(reaction: Incident) -> Clause | None:
    """Its part in its cause's sentence, if it was a try at stopping a spell, and was not itself stopped."""
    cause = reaction.cause
    if not (cause and cause.verb == "cast" and reaction.target == cause.actor and reaction.declared.reacts_to):
        return None
    stopped = cause.outcome == "countered" != reaction.outcome
    did = "failed to stop it" if reaction.failed else "stopped it" * stopped
    return Clause(reaction.who, did + means(reaction)) if did else None


def price(incident: Incident, voice: Voice) -> list[Clause]:
    """A legendary action, or the last slot of a kind. The players are given only their own characters' pools."""
    sheet = incident.frame.after.creatures.get(incident.actor)
    spent = [each.pool for each in incident.each(e.PoolChanged) if each.spent and each.creature == incident.actor]
    found = ["took a legendary action" for each in spent if each.name == LEGENDARY]
    for name in (_SLOTS[each.name] for each in spent if each.name in _SLOTS and not each.left):
        any_left = sheet and any(each.left for each in sheet.pools if each.name in _SLOTS)
        found.append(f"spent {voice.whose(incident.who[0])} last {name if any_left else 'spell'} slot")
    return [Clause(incident.who, did) for did in found[:1]]


def is_attack(incident: Incident) -> bool:
    aimed = incident.verb in POWERS and incident.own is not None and incident.own.attack
    return incident.kind == "action" and (incident.verb == "attack" or aimed)


def blows_on(incident: Incident, creature: str) -> list[Blow]:
    """The blows that the action itself dealt, and not a fall that followed."""
    return [each for each in incident.blows if each.on == creature and each.hurt.cause != "fall"]


def for_damage(blows: Sequence[Blow]) -> str:
    """` for 9 fire damage`, or nothing if no HP were lost."""
    return f" for {damage(blows)}" if any(each.lost for each in blows) else ""


def damage(blows: Sequence[Blow]) -> str:
    """`9 fire damage`, if it is all of one type that is worth naming."""
    types = {kind for each in blows for part in each.hurt.parts or [e.Part((), 1, 1)] for kind in part.types or [""]}
    named = types.pop() if len(types) == 1 else ""
    kind = f"{named} " if named not in ("", *PHYSICAL) else ""
    return f"{sum(each.lost for each in blows):,} {kind}damage"


def power_name(incident: Incident) -> str:
    name = str(incident.declared.words.get("name", ""))
    if not name:
        return {"cast": "a spell", "item": "an item"}.get(incident.verb, "a power")
    return english.thing(name) if incident.verb == "item" else marks.typed(name)


def means(incident: Incident) -> str:
    return f" with {power_name(incident)}" if incident.verb in POWERS else ""


def ability(name: object) -> str:
    return _ABILITIES.get(str(name), str(name).replace("-", " ").title().replace(" Of ", " of "))


def _mark(incident: Incident, voice: Voice) -> str:
    target = voice.name(incident, incident.target)
    return f"{target}'s limb" if "limb" in incident.declared.words or incident.each(e.LimbHurt) else target


def weapon_of(incident: Incident, voice: Voice) -> str:
    """` with a club`, if that is news. A spell is named again in each round."""
    weapon = incident.frame.step.result.weapon or "other"
    if incident.verb in POWERS:
        return means(incident) * voice.changes_weapon(incident.actor, f"{means(incident)} {incident.round}")
    arm = _BARE_KINDS.get(weapon, english.thing(weapon))
    return f" with {arm}" if voice.changes_weapon(incident.actor, weapon) and arm else ""


def _attack(incident: Incident, voice: Voice, named: bool) -> Told:
    who, target = incident.who, _mark(incident, voice)
    weapon, blows = incident.frame.step.result.weapon or "other", blows_on(incident, incident.target)
    bite = _BITES.get(weapon.lower().removesuffix("s")) if incident.verb == "attack" else None
    using = weapon_of(incident, voice) * (not bite)
    typed = () if incident.failed else items(incident.declared.words.get("using"))
    if riders := [marks.typed(capwords(each) if each.islower() else each) for each in typed]:
        using = f"{using} and {listed(riders)}" if using else f" with {listed(riders)}"
    luck = maneuvers.luck(incident)
    if severed := next((event for event in incident.each(e.LimbHurt) if event.hp == 0), None):
        whom = "" if severed.on == incident.actor else f" on {voice.name(incident, severed.on)}"
        return Told([Clause(who, f"broke {voice.name(incident, incident.target)}'s hold{whom}{using}{luck}")])
    if incident.failed:
        return Told([Clause(who, f"missed {target}{using}{luck}")])
    if any(each.felled for each in blows):
        ways = ("killed {t}",) if incident.target in incident.killed else ("brought {t} down", "felled {t}")
        ways = ("landed the finishing blow",) if named and not voice.roster.is_pc(incident.target) else ways
        how = f"{' on' if using else ' with'} a critical hit" if incident.critical else ""
        return Told([Clause(who, voice.pick(*ways, t=target) + using + how + luck)], felled=[incident.target])
    verb = "landed a critical hit on" if incident.critical else bite or voice.pick("hit", "struck")
    if any(each.was_down for each in blows):
        already = Clause(incident.names(incident.target), "was already down", "though")
        return Told([Clause(who, f"{verb} {target}{using}{luck}"), already], [incident.target])
    does_more = any(isinstance(event, e.GripSet | e.EffectGiven | e.StatsSet) for event in incident.events)
    cut = sum(event.amount for event in incident.each(e.LimbHurt))
    harm = f" for {cut} damage" if cut else for_damage(blows) or " to no effect" * (bool(blows) and not does_more)
    return Told([Clause(who, f"{verb} {target}{using}{harm}{luck}")], [incident.target])


def _use(incident: Incident, voice: Voice) -> str:
    name, targets = power_name(incident), [each for each in incident.declared.targets if each != incident.actor]
    whom, known_as = voice.objects(incident, incident.declared.targets), key(marks.bare(name))
    if incident.verb == "act" and (known_as in _DEEDS or (known_as == "help" and targets)):
        return _DEEDS.get(known_as, f"helped {whom}")
    verb = "tried to cast" if incident.outcome == "countered" else "cast" if incident.verb == "cast" else "used"
    return f"{verb} {name}" + f" {'at' if incident.verb == 'cast' and incident.blows else 'on'} {whom}" * bool(targets)


def _power(incident: Incident, voice: Voice) -> Told:
    who = incident.who
    casting = next((each for each in incident.tests if each.role == "casting"), None)
    if casting and incident.failed and not incident.saves:
        return Told([Clause(who, f"could not get {power_name(incident)} off in the grapple")])
    healings = [each for each in incident.healings if each.gained and each.on != incident.actor]
    if len(healings) == len(incident.declared.targets) == 1 and not incident.saves:
        return Told([Clause(who, healed(incident, healings[0], voice) + means(incident))], healed=[healings[0].on])
    if incident.target != incident.actor and any(each.felled for each in blows_on(incident, incident.target)):
        whom = voice.name(incident, incident.target)
        did = f"killed {whom}" if incident.target in incident.killed else f"brought {whom} down"
        return Told([Clause(who, did + means(incident))], felled=[incident.target])
    did = _use(incident, voice) + " in spite of the grapple" * bool(casting)
    blows = [blow for each in dict.fromkeys(incident.declared.targets) for blow in blows_on(incident, each)]
    struck = list(dict.fromkeys(each.on for each in blows))
    if len(struck) == 1 and (struck == [incident.actor] or not incident.target):
        struck = []
    elif struck and (harm := for_damage(blows)):
        did += harm + " in all" * (len(struck) > 1)
    return Told([Clause(who, did)], struck)


def healed(incident: Incident, healing: Healing, voice: Voice) -> str:
    whom = voice.name(incident, healing.on)
    return f"brought {whom} round" if healing.revived else f"healed {whom} for {healing.gained:,} HP"


def _test(incident: Incident, voice: Voice) -> str:
    what = an(f"{ability(incident.declared.words.get('ability', ''))} {incident.verb}".strip())
    other = voice.name(incident, incident.target) if incident.target else ""
    if incident.opponents and other:
        return f"{'lost' if incident.failed else 'won'} {what} against {other}"
    total = incident.own.rolls.get(incident.actor) if incident.own else None
    if total and incident.outcome == "done" and not other:
        return f"rolled {total.total} on {what}"
    did = "made" if incident.outcome == "done" else "failed" if incident.failed else "passed"
    return f"{did} {what}" + f" on {other}" * bool(other and incident.target != incident.actor)
