"""The routine of a fight, folded together: blows that changed nothing but HP, tries that failed, and tolls."""

from collections.abc import Iterable, Sequence

from ledger.model import events as e
from ledger.players.steps import Revealed
from ledger.recap import aftermath, deeds, english, happenings, maneuvers
from ledger.recap.beats import POWERS, Beat
from ledger.recap.voice import Clause, Voice

Streak = list[Beat]

_MORE = (e.LimbHurt, e.EffectGiven)  # Than a folded sentence would tell.


def kind_of(beat: Beat) -> tuple[str, ...] | None:
    """What it has in common with the beats that it may be folded with. A turning point has nothing."""
    if aftermath.is_eventful(beat) or beat.overruled or beat.answer or beat.critical or beat.blundered:
        return None
    if beat.kind == "toll":
        return "toll", beat.target, beat.actor, beat.verb, beat.blows[0].hurt.effect or ""
    if beat.kind == "due":
        return "due", beat.actor, beat.trials[0].about, beat.outcome
    if beat.verb == "add":
        return ("add",)
    if beat.kind != "deed" or beat.saves or beat.cures or any(isinstance(each, _MORE) for each in beat.events):
        return None
    if beat.verb == "attack":
        plain = all(each.on == beat.target and not each.was_down for each in beat.blows)
        special = "limb" in beat.declared.words or ("using" in beat.declared.words and not beat.failed)
        return ("attack", beat.target) if plain and not special else None
    if beat.verb in ("save", "check"):
        alone = beat.blows or beat.target
        return None if alone else ("test", beat.verb, str(beat.declared.words.get("ability")), beat.outcome)
    failed = beat.failed and beat.opponents and beat.verb not in POWERS and not beat.blows
    return ("try", *beat.attempt) if failed else None


def folded(beats: Iterable[Beat]) -> list[Streak]:
    """Each streak stands where its first beat did, and takes in no beat from after a note or a turning point for any
    of those in it."""
    streaks: list[Streak] = []
    going: dict[tuple[str, ...], Streak] = {}
    since: dict[str, int] = {}  # How many streaks there were when each creature last had a turning point.
    places: dict[tuple[str, ...], int] = {}
    for beat in beats:
        kind = kind_of(beat)
        if kind is None:
            streaks.append([beat])
            since |= dict.fromkeys(_changed(beat), len(streaks))
            if beat.verb in ("note", "end"):
                going.clear()
        elif kind in going and _may_join(beat, going[kind], places[kind], since, len(streaks)):
            going[kind].append(beat)
        else:
            going[kind], places[kind] = [beat], len(streaks)
            streaks.append(going[kind])
            since |= {event.creature.id: len(streaks) for event in beat.each(e.Joined)}
    return streaks


def _may_join(beat: Beat, streak: Streak, place: int, since: dict[str, int], length: int) -> bool:
    if beat.verb in ("add", "save", "check"):
        return place == length - 1 and (beat.verb == "add" or all(each.actor != beat.actor for each in streak))
    return all(since.get(each, 0) <= place for each in (beat.actor, beat.target))


def _changed(beat: Beat) -> list[str]:
    """Its actor and those whose place in the fight it changed. What they did next cannot be told before it."""
    found = [*beat.felled, *beat.revived, *[beat.actor] * (beat.kind == "deed")]
    for event in beat.events:
        if isinstance(event, e.GripSet | e.GripEnded):
            grip = event.grip if isinstance(event, e.GripSet) else event
            found += [grip.by, grip.on]
        elif isinstance(event, e.EffectGiven | e.EffectEnded | e.StatsSet | e.Named | e.Fated | e.Left | Revealed):
            found.append(event.creature)
    return found


def told(streak: Sequence[Beat], voice: Voice) -> list[Clause]:
    """Of two beats or more."""
    beat = streak[-1]
    who = voice.several(each.name(each.actor) for each in streak)
    if beat.kind == "toll":
        return happenings.tolls(streak, voice).clauses
    if beat.verb == "add":
        return [happenings.joined(streak, voice)]
    if beat.kind == "due":
        return [Clause(who, happenings.due(beat, len(streak)))]
    if beat.verb == "attack":
        return [Clause(who, _blows(streak, voice, len({each.name(each.actor) for each in streak})))]
    if beat.verb in ("save", "check"):
        return [Clause(who, f"{'both' if len(streak) == 2 else 'all'} {deeds.plainly(beat, voice).did}")]
    ways = ("tried {times} in vain to {do}", "failed {times} to {do}")
    return [Clause(who, voice.pick(*ways, do=maneuvers.aim(beat, voice), times=english.times(len(streak))))]


def _blows(streak: Sequence[Beat], voice: Voice, attackers: int) -> str:
    target, hits = voice.name(streak[-1], streak[-1].target), sum(not each.failed for each in streak)
    harm = deeds.toll([blow for each in streak for blow in each.blows])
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
