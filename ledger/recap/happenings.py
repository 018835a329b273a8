"""What befell creatures without anyone acting: the GM's own lines, saves that fell due, and the toll of a turn."""

from collections.abc import Iterator, Sequence

from ledger.base.text import listed
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.players.steps import Revealed
from ledger.recap import aftermath, deeds, english, maneuvers, marks
from ledger.recap.beats import Beat
from ledger.recap.deeds import Told
from ledger.recap.voice import Clause, Voice

_FLAGS = {
    "secret": ("came into view", "slipped out of sight"),
    "incapacitated": ("could act again", "could no longer act"),
    "prone": ("got up", "hit the ground"),
    "underwater": ("surfaced", "went under the water"),
}


def told(beat: Beat, voice: Voice) -> Told:
    """Nothing, if it is bookkeeping or if its aftermath says it all."""
    if beat.kind == "toll":
        return tolls([beat], voice)
    if beat.kind == "due":
        return Told([Clause(voice.name(beat, beat.actor), due(beat) + maneuvers.luck(beat))])
    if beat.verb in ("damage", "heal") and (sourced := _by_someone(beat, voice)):
        return sourced
    return Told(list(_line(beat, voice)))


def joined(beats: Sequence[Beat], voice: Voice) -> Clause:
    who = voice.crowd(event.creature.name for beat in beats for event in beat.each(e.Joined))
    return Clause(who, voice.pick("joined the fight", "arrived"))


def tolls(beats: Sequence[Beat], voice: Voice) -> Told:
    """One creature's losses to one cause."""
    beat, blows = beats[-1], [blow for each in beats for blow in deeds.blows_on(each, each.target)]
    who, lost = voice.name(beat, beat.target), sum(each.lost for each in blows)
    if not lost:
        return Told([], [beat.target])
    wear, effect = beat.story.tolls.get(beat.verb), blows[0].hurt.effect
    amount = "the last" if any(each.felled for each in blows) else f"{lost:,}"
    if wear and beat.actor and amount != "the last":
        clause = Clause("", voice.pick(*wear.took, by=voice.name(beat, beat.actor), on=who, n=amount))
    else:
        cause = (
            marks.quoted(effect) if effect else "a lingering effect" if beat.verb == "ongoing" else f"the {beat.verb}"
        )
        clause = Clause(who, f"succumbed to {cause}" if amount == "the last" else f"lost {amount} HP to {cause}")
    return Told([clause], [beat.target])


def due(beat: Beat, count: int = 1) -> str:
    kind, cause = save_for(beat.trials[0].about)
    return (
        f"{'failed' if beat.failed else 'passed'} {english.several(count, kind) if count > 1 else f'a {kind}'}{cause}"
    )


def save_for(about: str) -> tuple[str, str]:
    """A due save as a noun, and what follows that."""
    if about in ("death", "concentration"):
        return f"{about} save", ""
    if about == "falling off":
        return "save", " to stay in the saddle"
    being = english.state_of(about) == "being"
    return "save", f" against {f'being {marks.typed(about.lower())}' if being else marks.quoted(about)}"


def _by_someone(beat: Beat, voice: Voice) -> Told | None:
    blows = [each for each in beat.blows if each.by and each.by != each.on and each.hurt.cause != "fall"]
    cures = [each for each in beat.cures if each.by and each.by != each.on and each.gained]
    if len(blows) == 1 and blows[0].lost:
        by, on = (voice.name(beat, each or "") for each in (blows[0].by, blows[0].on))
        if blows[0].felled and not beat.killed:
            return Told([Clause(by, f"brought {on} down")], [blows[0].on], (), [blows[0].on])
        return Told([Clause(by, f"dealt {deeds.damage(blows)} to {on}")], [blows[0].on])
    if len(cures) == 1:
        by, on = (voice.name(beat, each or "") for each in (cures[0].by, cures[0].on))
        did = f"brought {on} round" if cures[0].revived else f"healed {on} for {cures[0].gained} HP"
        return Told([Clause(by, did)], healed=[cures[0].on])
    return None


def _line(beat: Beat, voice: Voice) -> Iterator[Clause]:
    subjects, words = beat.declared.subjects, beat.declared.words
    match beat.verb:
        case "add" if beat.each(e.Joined):
            yield joined([beat], voice)
        case "remove":
            before = beat.frame.before.creatures
            if left := [each.creature for each in beat.each(e.Left) if before[each.creature].hp != 0]:
                yield Clause(voice.names(beat, left), "left the fight")
        case "tag" if tagged := beat.each(e.Tagged):
            did = aftermath.changed_state(tagged[0].tag, tagged[0].on, len(tagged) > 1)
            yield Clause(voice.names(beat, (each.creature for each in tagged)), did)
        case "set" | "reveal" | "conceal":
            yield from (Clause(who, did) for who, did, _ in aftermath.grouped(beat, voice, _changes(beat, voice)))
        case "rename":
            for event in beat.each(e.Named):
                was = voice.called(beat.frame.before.name(event.creature))
                yield Clause(was, f"became known as {voice.called(event.name)}")
        case "separate" if beat.each(e.GripEnded):
            yield Clause(voice.names(beat, subjects), voice.pick("came apart", "were parted"))
        case "fall":
            yield Clause(voice.names(beat, subjects), "lost control in the air")
        case "roll" if words.get("label") and (totals := beat.each(e.Totalled)):
            secret = "secret " * bool(words.get("secret"))
            yield Clause("", f"a {secret}roll for {marks.quoted(words['label'])} came up {totals[0].total}")


def _changes(beat: Beat, voice: Voice) -> Iterator[tuple[str, str]]:
    """Those that a watcher would notice."""
    before, after = beat.frame.before.creatures, beat.frame.after.creatures
    yield from ((event.creature, _FLAGS["secret"][False]) for event in beat.each(Revealed))
    for each in dict.fromkeys(event.creature for event in beat.each(e.StatsSet)):
        if each in before and each in after and (did := listed(_differences(before[each], after[each], beat, voice))):
            yield each, did


def _differences(was: Creature, now: Creature, beat: Beat, voice: Voice) -> Iterator[str]:
    flags = [flag for flag in _FLAGS if was.has(flag) != now.has(flag)]
    if was.incapacitated == now.incapacitated or now.id in (*beat.felled, *beat.revived):
        flags = [flag for flag in flags if flag != "incapacitated"]
    yield from (_FLAGS[flag][now.has(flag)] for flag in flags if flag != "prone" or now.hp != 0)
    if was.altitude != now.altitude and not beat.each(e.Fell):
        way = "rose" if now.altitude > was.altitude else "came down"
        yield f"{way} to {now.altitude} ft" if now.altitude else "came back to the ground"
    if was.mount != now.mount:
        yield f"mounted {voice.name(beat, now.mount)}" if now.mount else "dismounted"
    if was.size != now.size:
        yield f"became {now.size}"
