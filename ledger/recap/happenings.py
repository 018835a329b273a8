"""What befell creatures without anyone acting: the GM's own lines, saves that fell due, and ongoing damage."""

from collections.abc import Iterator, Sequence

from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.model.effect import BONDS
from ledger.players.steps import Revealed
from ledger.recap import actions, aftermath, english, maneuvers, marks
from ledger.recap.actions import Told
from ledger.recap.incidents import Incident
from ledger.recap.voice import Clause, Voice

_FLAGS = {
    "secret": ("came into view", "slipped out of sight"), "incapacitated": ("could act again", "could no longer act"),
    "prone": ("got up", "hit the ground"), "underwater": ("surfaced", "went under the water"),
}  # fmt: skip


def told(incident: Incident, voice: Voice) -> Told:
    """Nothing, if it is bookkeeping or if its aftermath says it all."""
    if incident.kind == "ongoing":
        return ongoing([incident], voice)
    if incident.kind == "due":
        return Told([Clause(incident.who, due(incident) + maneuvers.luck(incident))])
    if incident.verb in ("damage", "heal") and (sourced := _by_someone(incident, voice)):
        return sourced
    return Told(list(_line(incident, voice)))


def joined(incidents: Sequence[Incident], voice: Voice) -> Clause:
    who = voice.crowd(event.creature.name for incident in incidents for event in incident.each(e.Joined))
    return Clause((), f"{who} {voice.pick('joined the fight', 'arrived')}")


def ongoing(incidents: Sequence[Incident], voice: Voice) -> Told:
    """What one cause took from a creature or from like ones, or what an effect gave back."""
    incident, blows = incidents[-1], [blow for each in incidents for blow in actions.blows_on(each, each.target)]
    if gains := [one for each in incidents for one in each.healings if one.on == each.target and one.gained]:
        who, source = incident.names(*(each.on for each in gains)), incident.each(e.Healed)[0].effect or ""
        gained = f"{sum(each.gained for each in gains):,} HP{' between them' * bool(who[1:])}"
        return Told([Clause(who, f"regained {gained} from {marks.quoted(source)}")], healed=[incident.target])
    who, lost = incident.names(*(each.on for each in blows if each.lost)), f"{sum(each.lost for each in blows):,}"
    if not who:
        return Told([], [incident.target])
    wording, effect = incident.story.ongoing.get(incident.verb), blows[0].hurt.effect
    cause = "a lingering effect" if incident.verb in ("ongoing", "trigger") else f"the {incident.verb}"
    cause = marks.quoted(effect) if effect else cause
    cause = voice.name(incident, incident.actor) if incident.actor and str(effect).lower() in BONDS else cause
    if incident.target in incident.felled:
        return Told([Clause(who, f"succumbed to {cause}")], [incident.target])
    if wording and incident.actor and not who[1:]:
        took = voice.pick(*wording.took, by=voice.name(incident, incident.actor), on=voice.several(who), n=lost)
        return Told([Clause((), took)], [incident.target])
    return Told([Clause(who, f"lost {lost} HP{' between them' * bool(who[1:])} to {cause}")], [incident.target])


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
        by, on = incident.names(blows[0].by or ""), voice.name(incident, blows[0].on)
        if blows[0].felled and not incident.killed:
            return Told([Clause(by, f"brought {on} down")], felled=[blows[0].on])
        return Told([Clause(by, f"dealt {actions.damage(blows)} to {on}")], [blows[0].on])
    if len(healings) == 1:
        did = actions.healed(incident, healings[0], voice)
        return Told([Clause(incident.names(healings[0].by or ""), did)], healed=[healings[0].on])
    return None


def _line(incident: Incident, voice: Voice) -> Iterator[Clause]:
    who, words = incident.names(*incident.declared.subjects), incident.declared.words
    match incident.verb:
        case "add" if incident.each(e.Joined):
            yield joined([incident], voice)
        case "remove":
            gone = (each.creature for each in incident.each(e.Left) if each.creature in incident.declared.subjects)
            if left := [each for each in gone if not incident.frame.before.creatures[each].is_down]:
                yield Clause(incident.names(*left), "left the fight")
        case "tag" if tagged := incident.each(e.Tagged):
            who = incident.names(*(each.creature for each in tagged))
            yield aftermath.changed_state(who, tagged[0].tag, tagged[0].on)
        case "set" | "reveal" | "conceal":
            yield from (Clause(*each) for each in incident.grouped(_changes(incident, voice)))
        case "rename":
            for each in incident.each(e.Named):
                yield Clause((incident.frame.before.name(each.creature),), f"became known as {voice.called(each.name)}")
        case "separate" if incident.each(e.GripEnded):
            yield Clause(who, voice.pick("came apart", "were parted"))
        case "enter" | "leave" if words.get("area"):
            yield Clause(who, ("entered " if incident.verb == "enter" else "left ") + marks.quoted(words["area"]))
        case "rest":
            yield Clause(who, f"{'the party ' * (not who)}took a {words['length']} rest")
        case "wait":
            unit = str(words["unit"]).removesuffix("s")
            yield Clause((), f"{words['amount']} {unit}{'s' * (words['amount'] != '1')} passed")
        case "roll" if words.get("label") and (totals := incident.each(e.Totalled)):
            secret = "secret " * bool(words.get("secret"))
            yield Clause((), f"a {secret}roll for {marks.quoted(words['label'])} came up {totals[0].total}")


def _changes(incident: Incident, voice: Voice) -> Iterator[tuple[str, str]]:
    """Those that a watcher would notice."""
    before, after = incident.frame.before.creatures, incident.frame.after.creatures
    yield from ((event.creature, _FLAGS["secret"][False]) for event in incident.each(Revealed))
    for each in dict.fromkeys(event.creature for event in incident.each(e.StatsSet)):
        if each in before and each in after:
            yield from ((each, did) for did in _differences(before[each], after[each], incident, voice))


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
