"""What an actor did: a blow, a power, a roll or a maneuver. What came of it is in `aftermath`."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.base.english import an
from ledger.base.names import key
from ledger.base.text import listed
from ledger.dice.notation import PHYSICAL
from ledger.model import events as e
from ledger.model.creature import items
from ledger.recap import english, maneuvers, marks
from ledger.recap.beats import COMMON, POWERS, Beat, Blow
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
_STANDARD_ACTIONS = ("dash", "dodge", "disengage", "hide", "ready")


class Told(NamedTuple):
    """Clauses, and those whose damage, healing or fall to 0 HP they have already told."""

    clauses: list[Clause]
    hurt: Sequence[str] = ()
    healed: Sequence[str] = ()
    felled: Sequence[str] = ()


def told(beat: Beat, voice: Voice, named: bool = False) -> Told:
    """`named` says that the sentence has the target in it already."""
    who = voice.name(beat, beat.actor)
    if is_attack(beat):
        return _attack(beat, voice, named)
    if beat.verb in POWERS:
        return _power(beat, voice)
    if beat.verb in ("save", "check"):
        return Told([Clause(who, _test(beat, voice) + maneuvers.luck(beat) * (beat.outcome != "done"))])
    if beat.verb in COMMON:
        moved = f"moved {beat.frame.step.result.ft} ft"
        return Told([Clause(who, voice.pick("got up", "stood up") if beat.verb == "stand" else moved)])
    clause, blows = maneuvers.told(beat, voice, named), blows_on(beat, beat.target)
    if clause.who and blows and not beat.failed and not any(each.felled for each in blows):
        return Told([clause._replace(did=clause.did + toll(blows))], [beat.target])
    return Told([clause])


def plainly(beat: Beat, voice: Voice) -> Clause:
    """With no colour and no damage, for a list."""
    who, target = voice.name(beat, beat.actor), voice.name(beat, beat.target)
    if is_attack(beat):
        power = f" with {power_name(beat)}" if beat.verb in POWERS else ""
        return Clause(who, f"{'missed' if beat.failed else 'hit'} {_mark(beat, target)}{power}")
    if beat.verb in POWERS:
        return Clause(who, _use(beat, voice))
    if beat.verb in ("save", "check"):
        return Clause(who, _test(beat, voice))
    return told(beat, voice).clauses[0] if beat.verb in COMMON else maneuvers.plainly(beat, voice)


def is_attack(beat: Beat) -> bool:
    return beat.kind == "deed" and (beat.verb == "attack" or (beat.verb in POWERS and beat.own is not None))


def blows_on(beat: Beat, creature: str) -> list[Blow]:
    """The deed's own, and not a fall that followed."""
    return [each for each in beat.blows if each.on == creature and each.hurt.cause != "fall"]


def toll(blows: Sequence[Blow]) -> str:
    lost = sum(each.lost for each in blows)
    return f" for {damage(blows)}" if lost else ""


def damage(blows: Sequence[Blow]) -> str:
    """`9 fire damage`, if it is all of one type that is worth naming."""
    types = {kind for each in blows for part in each.hurt.parts or [e.Part((), 1, 1)] for kind in part.types or [""]}
    named = types.pop() if len(types) == 1 else ""
    kind = f"{named} " if named not in ("", *PHYSICAL) else ""
    return f"{sum(each.lost for each in blows):,} {kind}damage"


def power_name(beat: Beat) -> str:
    name = str(beat.declared.words.get("name", ""))
    if not name:
        return {"cast": "a spell", "item": "an item"}.get(beat.verb, "a power")
    return english.thing(name) if beat.verb == "item" else marks.typed(name)


def ability(name: object) -> str:
    return _ABILITIES.get(str(name), str(name).replace("-", " ").title().replace(" Of ", " of "))


def _mark(beat: Beat, target: str) -> str:
    return f"{target}'s limb" if "limb" in beat.declared.words or beat.each(e.LimbHurt) else target


def _attack(beat: Beat, voice: Voice, named: bool) -> Told:
    who, target = voice.name(beat, beat.actor), _mark(beat, voice.name(beat, beat.target))
    weapon, blows = beat.frame.step.result.weapon or "other", blows_on(beat, beat.target)
    bite = _BITES.get(weapon.lower().removesuffix("s")) if beat.verb == "attack" else None
    if beat.verb in POWERS:
        using = f" with {power_name(beat)}"
        voice.changes_weapon(beat.actor, "")
    else:
        arm = _BARE_KINDS.get(weapon, english.thing(weapon))
        using = f" with {arm}" if voice.changes_weapon(beat.actor, weapon) and arm and not bite else ""
    if riders := [marks.typed(each) for each in items(beat.declared.words.get("using")) if not beat.failed]:
        using = f"{using} and {listed(riders)}" if using else f" with {listed(riders)}"
    luck = maneuvers.luck(beat)
    if severed := next((event for event in beat.each(e.LimbHurt) if event.hp == 0), None):
        whom = "" if severed.on == beat.actor else f" on {voice.name(beat, severed.on)}"
        return Told([Clause(who, f"broke {voice.name(beat, beat.target)}'s hold{whom}{using}{luck}")])
    if beat.failed:
        return Told([Clause(who, f"missed {target}{using}{luck}")])
    if any(each.felled for each in blows):
        ways = ("killed {t}",) if beat.target in beat.killed else ("brought {t} down", "felled {t}")
        ways = ("landed the finishing blow",) if named and not voice.roster.is_pc(beat.target) else ways
        how = f"{' on' if using else ' with'} a critical hit" if beat.critical else ""
        return Told([Clause(who, voice.pick(*ways, t=target) + using + how + luck)], [beat.target], (), [beat.target])
    verb = "landed a critical hit on" if beat.critical else bite or voice.pick("hit", "struck")
    if any(each.was_down for each in blows):
        return Told([Clause(who, f"{verb} {target}{using}{luck} while {target} was down")], [beat.target])
    does_more = any(isinstance(event, e.GripSet | e.EffectGiven | e.StatsSet) for event in beat.events)
    cut = sum(event.amount for event in beat.each(e.LimbHurt))
    harm = f" for {cut} damage" if cut else toll(blows) or " to no effect" * (bool(blows) and not does_more)
    return Told([Clause(who, f"{verb} {target}{using}{harm}{luck}")], [beat.target])


def _use(beat: Beat, voice: Voice) -> str:
    name, targets = power_name(beat), [each for each in beat.declared.targets if each != beat.actor]
    whom, known_as = voice.objects(beat, beat.declared.targets), key(str(beat.declared.words.get("name", "")))
    if beat.verb == "act" and known_as in _STANDARD_ACTIONS:
        return f"took the {known_as.capitalize()} action"
    if beat.verb == "act" and known_as == "rage":
        return "flew into a rage"
    if beat.verb == "act" and known_as == "help" and targets:
        return f"helped {whom}"
    at = "at" if beat.verb == "cast" and beat.blows else "on"
    return f"{'cast' if beat.verb == 'cast' else 'used'} {name}" + f" {at} {whom}" * bool(targets)


def _power(beat: Beat, voice: Voice) -> Told:
    who = voice.name(beat, beat.actor)
    casting = next((each for each in beat.trials if each.role == "casting"), None)
    if casting and beat.failed and not beat.saves:
        return Told([Clause(who, f"could not get {power_name(beat)} off in the grapple")])
    cures = [each for each in beat.cures if each.gained and each.on != beat.actor]
    if len(cures) == len(beat.declared.targets) == 1 and not beat.saves:
        whom, gained = voice.name(beat, cures[0].on), cures[0].gained
        did = f"brought {whom} round" if cures[0].revived else f"healed {whom} for {gained} HP"
        return Told([Clause(who, f"{did} with {power_name(beat)}")], healed=[cures[0].on])
    if beat.target != beat.actor and any(each.felled for each in blows_on(beat, beat.target)):
        whom = voice.name(beat, beat.target)
        did = f"killed {whom}" if beat.target in beat.killed else f"brought {whom} down"
        return Told([Clause(who, f"{did} with {power_name(beat)}")], [beat.target], (), [beat.target])
    did = _use(beat, voice) + " in spite of the grapple" * bool(casting)
    blows = [blow for each in beat.declared.targets for blow in blows_on(beat, each)]
    struck = list(dict.fromkeys(each.on for each in blows))
    if len(struck) == 1 and (struck == [beat.actor] or len(beat.declared.targets) > 1):
        struck = []
    elif struck and (harm := toll(blows)):
        did += harm + " in all" * (len(struck) > 1)
    return Told([Clause(who, did)], struck)


def _test(beat: Beat, voice: Voice) -> str:
    words, other = beat.declared.words, voice.name(beat, beat.target) if beat.target else ""
    what = an(f"{ability(words.get('ability', ''))} {beat.verb}".strip())
    if beat.opponents and other:
        return f"{'lost' if beat.failed else 'won'} {what} against {other}"
    total = beat.own.rolls.get(beat.actor) if beat.own else None
    if total and beat.outcome == "done" and not other:
        return f"rolled {total.total} on {what}"
    did = "made" if beat.outcome == "done" else "failed" if beat.failed else "passed"
    return f"{did} {what}" + f" on {other}" * bool(other and beat.target != beat.actor)
