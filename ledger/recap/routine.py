"""The routine of a fight, folded together: blows that changed nothing but HP, tries that failed, and ongoing damage."""

from collections.abc import Iterable, Sequence

from ledger.model import events as e
from ledger.players.steps import Revealed
from ledger.recap import actions, aftermath, english, happenings, maneuvers
from ledger.recap.incidents import POWERS, Incident
from ledger.recap.voice import Clause, Voice

Streak = list[Incident]

_MORE = (e.LimbHurt, e.EffectGiven)  # An incident with one of these is too much for a folded sentence.


def kind_of(incident: Incident) -> tuple[str, ...] | None:
    """What it has in common with the incidents that it may be folded with. A turning point has nothing."""
    if (
        aftermath.is_eventful(incident)
        or incident.overruled
        or incident.answer
        or incident.critical
        or incident.blundered
    ):
        return None
    if incident.kind == "ongoing":
        effect = incident.blows[0].hurt.effect if incident.blows else incident.each(e.Healed)[0].effect
        return "ongoing", incident.target, incident.actor, incident.verb, effect or ""
    if incident.kind == "due":
        return "due", incident.actor, incident.tests[0].about, incident.outcome
    if incident.verb == "add":
        return ("add",)
    if (
        incident.kind != "action"
        or incident.saves
        or incident.healings
        or any(isinstance(each, _MORE) for each in incident.events)
    ):
        return None
    if incident.verb == "attack":
        plain = all(each.on == incident.target and not each.was_down for each in incident.blows)
        special = "limb" in incident.declared.words or ("using" in incident.declared.words and not incident.failed)
        return ("attack", incident.target) if plain and not special else None
    if incident.verb in ("save", "check"):
        alone = incident.blows or incident.target
        return None if alone else ("test", incident.verb, str(incident.declared.words.get("ability")), incident.outcome)
    failed = incident.failed and incident.opponents and incident.verb not in POWERS and not incident.blows
    return ("try", *incident.attempt) if failed else None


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
    for event in incident.events:
        if isinstance(event, e.GripSet | e.GripEnded):
            grip = event.grip if isinstance(event, e.GripSet) else event
            found += [grip.by, grip.on]
        elif isinstance(event, e.EffectGiven | e.EffectEnded | e.StatsSet | e.Named | e.Fated | e.Left | Revealed):
            found.append(event.creature)
    return found


def told(streak: Sequence[Incident], voice: Voice) -> list[Clause]:
    """One sentence for a streak of two incidents or more."""
    incident = streak[-1]
    who = voice.several(each.name(each.actor) for each in streak)
    if incident.kind == "ongoing":
        return happenings.ongoing(streak, voice).clauses
    if incident.verb == "add":
        return [happenings.joined(streak, voice)]
    if incident.kind == "due":
        return [Clause(who, happenings.due(incident, len(streak)))]
    if incident.verb == "attack":
        return [Clause(who, _blows(streak, voice, len({each.name(each.actor) for each in streak})))]
    if incident.verb in ("save", "check"):
        return [Clause(who, f"{'both' if len(streak) == 2 else 'all'} {actions.plainly(incident, voice).did}")]
    ways = ("tried {times} in vain to {do}", "failed {times} to {do}")
    return [Clause(who, voice.pick(*ways, do=maneuvers.aim(incident, voice), times=english.times(len(streak))))]


def _blows(streak: Sequence[Incident], voice: Voice, attackers: int) -> str:
    target, hits = voice.name(streak[-1], streak[-1].target), sum(not each.failed for each in streak)
    harm = actions.for_damage([blow for each in streak for blow in each.blows])
    each_once = attackers == len(streak)
    if not hits:
        return (
            f"{'both' if attackers == 2 else 'all'} missed {target}"
            if attackers > 1
            else (f"missed {target} {english.times(len(streak))}")
        )
    if hits < len(streak):
        return f"landed {english.number(hits)} of {english.number(len(streak))} blows on {target}{harm}"
    if attackers == 1:
        return f"hit {target} {english.times(hits)}{harm}"
    if each_once:
        return f"{'both' if attackers == 2 else 'all'} hit {target}{harm and harm + ' between them'}"
    return f"landed all {english.number(hits)} of their blows on {target}{harm}"
