"""The routine of a fight, folded together: blows that changed nothing but HP, tries that failed, and ongoing damage."""

from collections import Counter
from collections.abc import Iterable, Sequence

from ledger.model import events as e
from ledger.model.state import Grip
from ledger.model.words import LEGENDARY
from ledger.players.steps import Revealed
from ledger.recap import actions, aftermath, english, happenings, maneuvers
from ledger.recap.incidents import POWERS, Incident
from ledger.recap.voice import Clause, Voice, each_of

Streak = list[Incident]

_MORE = (e.LimbHurt, e.EffectGiven)  # An incident with one of these is too much for a folded sentence.
_TURNING = (e.EffectGiven, e.EffectEnded, e.StatsSet, e.Named, e.Fated, e.Left, e.Shifted, Revealed)


def kind_of(incident: Incident) -> tuple[str, ...] | None:
    """What it has in common with the incidents that it may be folded with. A turning point has nothing."""
    notable = incident.overruled or incident.answer or incident.reactions or incident.critical or incident.blundered
    if notable or aftermath.is_eventful(incident) or any(isinstance(each, _MORE) for each in incident.events):
        return None
    pack = english.stem(incident.name(incident.target if incident.kind == "ongoing" else incident.actor))
    if incident.kind == "ongoing":
        effect = incident.blows[0].hurt.effect if incident.blows else incident.each(e.Healed)[0].effect
        return "ongoing", pack, incident.actor, incident.verb, effect or ""
    if incident.verb == "add":
        return ("add",)
    spent = (each.pool for each in incident.each(e.PoolChanged) if each.spent)
    if incident.saves or incident.healings or any(each.name == LEGENDARY or not each.left for each in spent):
        return None
    if actions.is_attack(incident):
        plain = all(each.on == incident.target and not (each.was_down or incident.failed) for each in incident.blows)
        special = "limb" in incident.declared.words or ("using" in incident.declared.words and not incident.failed)
        return ("attack", pack, incident.target, actions.means(incident)) if plain and not special else None
    if incident.blows or incident.kind not in ("action", "due"):
        return None
    if incident.kind == "due":
        return "due", pack, incident.tests[0].about, incident.outcome
    if incident.verb in ("save", "check"):
        alone = incident.target or incident.outcome == "done"  # Each has a number of its own.
        return None if alone else ("test", incident.verb, str(incident.declared.words.get("ability")), incident.outcome)
    failed = incident.failed and incident.opponents and incident.verb not in POWERS
    return ("try", incident.actor, incident.verb, incident.target, *incident.opponents) if failed else None


def folded(incidents: Iterable[Incident]) -> list[Streak]:
    """Group like incidents into streaks, each told where its first incident was.

    A note ends every streak, and a turning point ends those of the creatures in it, so that nothing is told too early.
    """
    streaks: list[Streak] = []
    going: dict[tuple[str, ...], Streak] = {}
    since: dict[str, int] = {}  # How many streaks there were when each creature last had a turning point.
    places: dict[tuple[str, ...], int] = {}
    for incident in incidents:
        kind = kind_of(incident)
        if kind is None:
            streaks.append([incident])
            since |= dict.fromkeys(_changed(incident), len(streaks))
            if incident.verb in ("note", "end"):
                going.clear()
        elif kind in going and _may_join(incident, going[kind], places[kind], since, len(streaks)):
            going[kind].append(incident)
        else:
            going[kind], places[kind] = [incident], len(streaks)
            streaks.append(going[kind])
            since |= {event.creature.id: len(streaks) for event in incident.each(e.Joined)}
    return streaks


def _may_join(incident: Incident, streak: Streak, place: int, since: dict[str, int], length: int) -> bool:
    if incident.verb in ("add", "save", "check"):
        return place == length - 1 and (incident.verb == "add" or all(each.actor != incident.actor for each in streak))
    return all(since.get(each, 0) <= place for each in (incident.actor, incident.target))


def _changed(incident: Incident) -> list[str]:
    """Its actor and those whose place in the fight it changed. What they did next cannot be told before it."""
    found = [*incident.felled, *incident.revived, *[incident.actor] * (incident.kind == "action")]
    found += [event.creature.id for event in incident.each(e.Joined)] + [each.actor for each in incident.reactions]
    grips: list[Grip | e.GripEnded] = [*(each.grip for each in incident.each(e.GripSet)), *incident.each(e.GripEnded)]
    found += [who for each in grips for who in (each.by, each.on)]
    return found + [event.creature for event in incident.events if isinstance(event, _TURNING)]


def told(streak: Sequence[Incident], voice: Voice) -> list[Clause]:
    """A streak of two incidents or more. Creatures share a clause only if it is true of each of them."""
    incident, who = streak[-1], streak[-1].names(*(each.actor for each in streak))
    if incident.kind == "ongoing":
        return happenings.ongoing(streak, voice).clauses
    if incident.verb == "add":
        return [happenings.joined(streak, voice)]
    if incident.kind == "due":
        counts = incident.grouped(Counter(each.actor for each in streak).items())
        return [(each_of if count > 1 else Clause)(names, happenings.due(incident, count)) for names, count in counts]
    if incident.verb in ("save", "check"):
        return [Clause(who, actions.plainly(incident, voice).did)]
    if actions.is_attack(incident):
        landed = {each.actor for each in streak if not each.failed}
        parts = ([each for each in streak if (each.actor in landed) == wanted] for wanted in (True, False))
        return [_blows(part, voice) for part in parts if part]
    ways = ("tried {times} in vain to {do}", "failed {times} to {do}")
    return [Clause(who, voice.pick(*ways, do=maneuvers.aim(incident, voice), times=english.times(len(streak))))]


def _blows(streak: Sequence[Incident], voice: Voice) -> Clause:
    who, hits = streak[-1].names(*(each.actor for each in streak)), sum(not each.failed for each in streak)
    target, tries = voice.name(streak[-1], streak[-1].target), len(streak)
    using = actions.means(streak[-1]) and actions.weapon_of(streak[-1], voice)
    harm = actions.for_damage([blow for each in streak for blow in each.blows])
    harm += " between them" * bool(harm and who[1:])
    if tries == len(who) or (who[1:] and not hits):
        did = f"{'hit' if hits else 'missed'} {target}"
    elif hits in (0, tries) and not who[1:]:
        did = f"{'hit' if hits else 'missed'} {target} {english.times(tries)}"
    else:
        share = f"{english.number(hits)} of " if hits < tries else "all "
        did = f"landed {share}{english.number(tries)} {'attacks' if streak[-1].verb in POWERS else 'blows'} on {target}"
    return Clause(who, did + using + harm, steps=tuple(each.step for each in streak))
