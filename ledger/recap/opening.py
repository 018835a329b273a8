"""The opening lines: who fought, who won, and what it cost."""

from collections.abc import Iterator, Sequence

from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.recap import english, grapples, story
from ledger.recap.incidents import Incident, by_key
from ledger.recap.roster import Roster
from ledger.recap.voice import Clause, Sentence, Voice, sentence

_MOST_HOLDS = 3
_SENSELESS = ("unconscious", "petrified")


def opening(incidents: Sequence[Incident], end: State, rounds: int, voice: Voice) -> tuple[list[Sentence], str]:
    """Its sentences, and the one that says how it came out."""
    roster, sides = voice.roster, voice.roster.by_side()
    endings = [incident for incident in incidents if incident.verb == "end"][-1:]
    own_words = [story.as_written(incident) for incident in endings if incident.declared.words.get("text")]
    if not has_fighting(incidents):
        here = f"{_side(list(roster.sheets), voice)} took the field" if roster.sheets else ""
        idle = "there was no fight" if endings else "nothing has happened yet"
        first = Sentence(sentence(f"{here}, but {idle}" if here else idle))
        return [first, *own_words], (*own_words, first)[0].text
    winners = _winners(sides, end, bool(endings), roster)
    losers = {each for side in sides if side is not winners for each in side}
    won = "held the field" if any(not _fate(roster.sheets[each]) for each in losers & roster.left) else "won"
    who, lasting = _who_fought(sides, voice), f" for {english.several(rounds, 'round')}" * bool(rounds)
    if own_words or winners is None:
        lead = who + lasting
    elif winners is not sides[0] or sides[2:]:
        lead = f"{who}{lasting}, and {_side(winners, voice)} {won}"
    elif rounds and all(roster.sheets[each].hp == 0 for each in losers):
        last = max([1, *(min(each.round, rounds) for each in incidents if not losers.isdisjoint(each.felled))])
        lead = f"{who}, and won in {english.several(last, 'round')}"
    else:
        lead = f"{who}{lasting}, and {won}"
    ending = list(_ending(incidents, end, voice, won=bool(winners and not own_words)))
    if not (ending or own_words or winners or end.every_grip()) and sides[1:]:
        ending = [Clause((), "nobody was left down or held")]
    parts = (list(_onlookers(sides, voice)), ending, _cost(incidents, sides, end, voice))
    facts = [each for part in parts for each in voice.sentences(part)]
    result = sentence(f"{_side(winners, voice)} {won}" if winners else "no winner was recorded")
    return [Sentence(sentence(lead)), *own_words, *facts], own_words[0].text if own_words else result


def has_fighting(incidents: Sequence[Incident]) -> bool:
    return any(incident.actor or incident.blows for incident in incidents)


def _winners(sides: Sequence[list[str]], end: State, ended: bool, roster: Roster) -> list[str] | None:
    """The one side that is left. Someone who has yet to show a side may be an enemy, unless the party is done."""
    up: set[str] = {each.id for each in end.creatures.values() if each.team and not _fate(each)}
    up |= roster.sides.keys() - roster.sheets.keys()  # The players cannot tell what became of one they never saw.
    standing = [side for side in sides if not up.isdisjoint(side)]
    if len(standing) != 1 or len(sides) == 1:
        return None
    others = [each for each in up if not roster.friends(each, standing[0][0])]
    doubt = any(each in roster.sides or not roster.sheets[each].side for each in others)
    return None if doubt and not (ended and any(map(roster.is_pc, standing[0]))) else standing[0]


def _fate(creature: Creature) -> str:
    """How it is out of the fight, if it is."""
    if creature.is_down:
        return {"stable": "down but stable"}.get(creature.fate or "", creature.fate or "down")
    return next((each.name for each in creature.effects if each.name in _SENSELESS), "")


def _side(side: Sequence[str], voice: Voice) -> str:
    seen = [each for each in side if each in voice.roster.sheets]
    return voice.crowd(voice.roster.names(*seen), *["something unseen"] * (len(seen) < len(side)))


def _who_fought(sides: Sequence[Sequence[str]], voice: Voice) -> str:
    if len(sides) == 2:
        return voice.pick("{a} took on {b}", "{a} fought {b}", a=_side(sides[0], voice), b=_side(sides[1], voice))
    everyone = [each for side in sides for each in side] or list(voice.roster.sheets)
    if len(sides) > 2 and len(everyone) > len(sides) and len(sides) < 6:
        return "it was " + " against ".join(_side(side, voice) for side in sides)
    return f"{_side(everyone, voice)} {'fought one another' if len(sides) > 2 else 'took the field'}"


def _onlookers(sides: Sequence[Sequence[str]], voice: Voice) -> Iterator[Clause]:
    roster = voice.roster
    fighters = set(roster.names(*(each for side in sides for each in side)))
    others = [each.id for each in roster.sheets.values() if each.team and sides and each.name not in fighters]
    if caught := [each for each in others if each in roster.involved]:
        yield Clause((), f"{_side(caught, voice)} {english.was(roster.names(*caught))} caught up in it")
    if idle := [each for each in others if each not in roster.involved]:
        yield Clause((), f"{_side(idle, voice)} had no part in the fighting")


def _ending(incidents: Sequence[Incident], end: State, voice: Voice, won: bool) -> Iterator[Clause]:
    """With `won`, the reader has been told who did, and so knows that a whole side is out."""
    roster = voice.roster
    here = {each.name for each in end.creatures.values()}
    gone = {each for each in roster.left if roster.sheets[each].name not in here}
    cast = (each for each in roster.sheets.values() if each.team and (each.id in end.creatures or each.id in gone))
    fates = by_key((_fate(each) or "gone", each.id) for each in cast if _fate(each) or each.id in gone)
    for fate, creatures in fates.items():
        who = roster.names(*creatures)
        did = {"gone": "left the fight", "dead": "died"}.get(fate, f"{english.was(who)} left {fate}")
        yield _downfall(creatures, incidents, voice, won) if fate == "down" else Clause(who, did)
    out = {each for creatures in fates.values() for each in creatures}
    grips = grapples.standing(end.grips, end.vocabulary).items()
    groups = by_key(((on, how), by) for (by, on, _), (how, _) in grips if on not in out and not roster.friends(by, on))
    groups |= {(each.id, bond.name.lower()): [bond.by] for each, bond in end.bonds() if bond.role != "attached"}
    for (on, how), holders in list(groups.items())[:_MOST_HOLDS]:
        held = f"{'held' if how == 'grappled' else how} {'with' if how == grapples.LOCKED else 'by'}"
        yield Clause(roster.names(on), f"ended it {held} {voice.several(roster.names(*holders))}")


def _downfall(down: Sequence[str], incidents: Sequence[Incident], voice: Voice, won: bool) -> Clause:
    roster, fallen = voice.roster, set(down)
    last = next((incident for incident in reversed(incidents) if not fallen.isdisjoint(incident.felled)), None)
    blow = next((each for each in last.blows[::-1] if each.felled and each.on in fallen), None) if last else None
    who, by = roster.names(*down), roster.names(blow.by) if blow and blow.by and blow.by != blow.on else ()
    if who[1:]:
        routed = won and list(down) in roster.by_side() and not any(map(roster.is_pc, down))
        return Clause(by, "dealt the last blow") if routed and by else Clause(who, "went down" if last else "were down")
    if blow and blow.hurt.cause == "fall":
        return Clause(who, "was brought down by a fall")
    if last and blow and by:
        wording = last.story.ongoing.get(blow.hurt.cause)
        return Clause(who, "was " + (wording.ended if wording else "brought down by {by}").format(by=voice.several(by)))
    return Clause(who, "went down" if last else "was down")


def _cost(incidents: Sequence[Incident], sides: Sequence[Sequence[str]], end: State, voice: Voice) -> list[Clause]:
    """The damage that the players' characters took, since the whole table may know their HP."""
    roster = voice.roster
    pcs = dict.fromkeys(filter(roster.is_pc, roster.sheets))
    if not (pcs and sides[1:] and set(sides[0]).issuperset(pcs)):
        return []
    lost = sum(blow.lost for incident in incidents for blow in incident.blows if blow.on in pcs)
    felled = dict.fromkeys(each for incident in incidents for each in incident.felled if each in pcs)
    party = "the party" if len(pcs) > 1 else voice.several(roster.names(*pcs))
    if not lost:
        by_hand = felled or any(each.hp != each.maxhp for each in end.creatures.values() if each.id in pcs)
        return [] if by_hand else [Clause((), f"{party} took no damage")]
    back = roster.names(*(each for each in felled if not roster.sheets[each].is_down))
    return [Clause((), f"it cost {party} {lost:,} HP"), *[Clause(back, "went down but came round")] * bool(back)]
