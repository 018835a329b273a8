"""What befell creatures without anyone acting: the GM's own lines, saves that fell due, and ongoing damage."""

from collections.abc import Iterator, Sequence

from ledger.base.text import listed
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.players.steps import Revealed
from ledger.recap import actions, aftermath, english, maneuvers, marks
from ledger.recap.actions import Told
from ledger.recap.incidents import Incident
from ledger.recap.voice import Clause, Voice

_FLAGS = {
    "secret": ("came into view", "slipped out of sight"),
    "incapacitated": ("could act again", "could no longer act"),
    "prone": ("got up", "hit the ground"),
    "underwater": ("surfaced", "went under the water"),
}


def told(incident: Incident, voice: Voice) -> Told:
    """Nothing, if it is bookkeeping or if its aftermath says it all."""
    if incident.kind == "ongoing":
        return ongoing([incident], voice)
    if incident.kind == "due":
        return Told([Clause(voice.name(incident, incident.actor), due(incident) + maneuvers.luck(incident))])
    if incident.verb in ("damage", "heal") and (sourced := _by_someone(incident, voice)):
        return sourced
    return Told(list(_line(incident, voice)))


def joined(incidents: Sequence[Incident], voice: Voice) -> Clause:
    who = voice.crowd(event.creature.name for incident in incidents for event in incident.each(e.Joined))
    return Clause(who, voice.pick("joined the fight", "arrived"))


def ongoing(incidents: Sequence[Incident], voice: Voice) -> Told:
    """One creature's losses to one cause, or what an effect gave back."""
    incident, blows = incidents[-1], [blow for each in incidents for blow in actions.blows_on(each, each.target)]
    who, lost = voice.name(incident, incident.target), sum(each.lost for each in blows)
    if gained := sum(one.gained for each in incidents for one in each.healings if one.on == incident.target):
        source = marks.quoted(incident.each(e.Healed)[0].effect or "")
        return Told([Clause(who, f"regained {gained:,} HP from {source}")], healed=[incident.target])
    if not lost:
        return Told([], [incident.target])
    wording, effect = incident.story.ongoing.get(incident.verb), blows[0].hurt.effect
    amount = "the last" if any(each.felled for each in blows) else f"{lost:,}"
    if wording and incident.actor and amount != "the last":
        clause = Clause("", voice.pick(*wording.took, by=voice.name(incident, incident.actor), on=who, n=amount))
    else:
        cause = (
            marks.quoted(effect)
            if effect
            else "a lingering effect"
            if incident.verb in ("ongoing", "trigger")
            else f"the {incident.verb}"
        )
        clause = Clause(who, f"succumbed to {cause}" if amount == "the last" else f"lost {amount} HP to {cause}")
    return Told([clause], [incident.target])


def due(incident: Incident, count: int = 1) -> str:
    kind, cause = save_for(incident.tests[0].about)
    saves = english.several(count, kind) if count > 1 else f"a {kind}"
    return f"{'failed' if incident.failed else 'passed'} {saves}{cause}"


def save_for(about: str) -> tuple[str, str]:
    """A due save as a noun, and what follows that."""
    if about in ("death", "concentration"):
        return f"{about} save", ""
    if about == "falling off":
        return "save", " to stay in the saddle"
    being = english.state_of(about) == "being"
    return "save", f" against {f'being {marks.typed(about.lower())}' if being else marks.quoted(about)}"


def _by_someone(incident: Incident, voice: Voice) -> Told | None:
    blows = [each for each in incident.blows if each.by and each.by != each.on and each.hurt.cause != "fall"]
    healings = [each for each in incident.healings if each.by and each.by != each.on and each.gained]
    if len(blows) == 1 and blows[0].lost:
        by, on = (voice.name(incident, each or "") for each in (blows[0].by, blows[0].on))
        if blows[0].felled and not incident.killed:
            return Told([Clause(by, f"brought {on} down")], [blows[0].on], (), [blows[0].on])
        return Told([Clause(by, f"dealt {actions.damage(blows)} to {on}")], [blows[0].on])
    if len(healings) == 1:
        by, on = (voice.name(incident, each or "") for each in (healings[0].by, healings[0].on))
        did = f"brought {on} round" if healings[0].revived else f"healed {on} for {healings[0].gained} HP"
        return Told([Clause(by, did)], healed=[healings[0].on])
    return None


def _line(incident: Incident, voice: Voice) -> Iterator[Clause]:
    subjects, words = incident.declared.subjects, incident.declared.words
    match incident.verb:
        case "add" if incident.each(e.Joined):
            yield joined([incident], voice)
        case "remove":
            before = incident.frame.before.creatures
            if left := [each.creature for each in incident.each(e.Left) if before[each.creature].hp != 0]:
                yield Clause(voice.names(incident, left), "left the fight")
        case "tag" if tagged := incident.each(e.Tagged):
            did = aftermath.changed_state(tagged[0].tag, tagged[0].on, len(tagged) > 1)
            yield Clause(voice.names(incident, (each.creature for each in tagged)), did)
        case "set" | "reveal" | "conceal":
            yield from (
                Clause(who, did) for who, did, _ in aftermath.grouped(incident, voice, _changes(incident, voice))
            )
        case "rename":
            for event in incident.each(e.Named):
                was = voice.called(incident.frame.before.name(event.creature))
                yield Clause(was, f"became known as {voice.called(event.name)}")
        case "separate" if incident.each(e.GripEnded):
            yield Clause(voice.names(incident, subjects), voice.pick("came apart", "were parted"))
        case "rest":
            yield Clause(voice.names(incident, subjects) if subjects else "the party", f"took a {words['length']} rest")
        case "wait":
            unit = str(words["unit"]).removesuffix("s")
            yield Clause("", f"{words['amount']} {unit}{'s' * (words['amount'] != '1')} passed")
        case "fall":
            yield Clause(voice.names(incident, subjects), "lost control in the air")
        case "roll" if words.get("label") and (totals := incident.each(e.Totalled)):
            secret = "secret " * bool(words.get("secret"))
            yield Clause("", f"a {secret}roll for {marks.quoted(words['label'])} came up {totals[0].total}")


def _changes(incident: Incident, voice: Voice) -> Iterator[tuple[str, str]]:
    """Those that a watcher would notice."""
    before, after = incident.frame.before.creatures, incident.frame.after.creatures
    yield from ((event.creature, _FLAGS["secret"][False]) for event in incident.each(Revealed))
    for each in dict.fromkeys(event.creature for event in incident.each(e.StatsSet)):
        if (
            each in before
            and each in after
            and (did := listed(_differences(before[each], after[each], incident, voice)))
        ):
            yield each, did


def _differences(was: Creature, now: Creature, incident: Incident, voice: Voice) -> Iterator[str]:
    flags = [flag for flag in _FLAGS if was.has(flag) != now.has(flag)]
    if was.incapacitated == now.incapacitated or now.id in (*incident.felled, *incident.revived):
        flags = [flag for flag in flags if flag != "incapacitated"]
    yield from (_FLAGS[flag][now.has(flag)] for flag in flags if flag != "prone" or now.hp != 0)
    if was.altitude != now.altitude and not incident.each(e.Fell):
        way = "rose" if now.altitude > was.altitude else "came down"
        yield f"{way} to {now.altitude} ft" if now.altitude else "came back to the ground"
    if was.mount != now.mount:
        yield f"mounted {voice.name(incident, now.mount)}" if now.mount else "dismounted"
    if was.size != now.size:
        yield f"became {now.size}"
