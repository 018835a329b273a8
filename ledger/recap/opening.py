"""The opening lines: who fought, who won, and what it cost."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.recap import english, grapples, story
from ledger.recap.incidents import Incident
from ledger.recap.story import Sentence
from ledger.recap.voice import Clause, Voice, sentence, sentences

_MOST_HOLDS = 3
_SENSELESS = ("unconscious", "petrified")


class Opening(NamedTuple):
    """`result` is the one sentence that says how it came out."""

    sentences: list[Sentence]
    result: Sentence


def opening(incidents: Sequence[Incident], end: State, rounds: int, voice: Voice) -> Opening:
    roster = voice.roster
    endings = [incident for incident in incidents if incident.verb == "end"][-1:]
    own_words = [story.as_written(incident) for incident in endings if incident.declared.words.get("text")]
    if not has_fighting(incidents):
        here = f"{voice.final(roster.sheets)} took the field" if roster.sheets else ""
        idle = "there was no fight" if endings else "nothing has happened yet"
        first = Sentence(sentence(f"{here}, but {idle}" if here else idle))
        return Opening([first, *own_words], (*own_words, first)[0])
    sides = roster.by_side()
    standing = [side for side in sides if not all(_is_out(each, end, voice) for each in side)]
    winners = standing[0] if len(standing) == 1 and sides[1:] else None
    routed = not any(each in roster.left and not _fate(roster.sheets[each]) for side in sides for each in side)
    won = "won" if routed else "held the field"
    who = _who_fought(sides, voice)
    length = f" in {english.several(rounds, 'round')}" if rounds else ""
    lasting = f" for {english.several(rounds, 'round')}" if rounds else ""
    if own_words or winners is None:
        lead = [Clause("", who + lasting)]
    elif winners is sides[0] and len(sides) == 2:
        lead = [Clause("", f"{who}{'' if routed else lasting}, and {won}{length * routed}")]
    else:
        lead = [Clause("", who + lasting), Clause(_side(winners, voice), won)]
    told = [*sentences(lead)]
    ending = list(_ending(incidents, end, voice, won=bool(winners and not own_words)))
    if not (ending or own_words or winners) and sides[1:]:
        ending = [Clause("nobody", "was left down or held")]
    facts = [*sentences(ending), *_cost(incidents, sides, end, voice)]
    result = sentence(f"{_side(winners, voice)} {won}" if winners else "no winner was recorded")
    return Opening([*map(Sentence, told), *own_words, *map(Sentence, facts)], (*own_words, Sentence(result))[0])


def has_fighting(incidents: Sequence[Incident]) -> bool:
    return any(incident.actor or incident.blows for incident in incidents)


def _fate(creature: Creature) -> str:
    """How it is out of the fight, if it is."""
    if creature.fate:
        return {"stable": "down but stable"}.get(creature.fate, creature.fate)
    if creature.hp == 0:
        return "down"
    return next((each.name for each in creature.effects if each.name in _SENSELESS), "")


def _is_out(creature: str, end: State, voice: Voice) -> bool:
    if creature in end.creatures:
        return bool(_fate(end.creatures[creature]))
    return creature in voice.roster.left


def _side(side: Sequence[str], voice: Voice) -> str:
    sheets = voice.roster.sheets
    unseen = ["something unseen"] * any(each not in sheets for each in side)
    return voice.crowd((sheets[each].name for each in side if each in sheets), *unseen)


def _who_fought(sides: Sequence[Sequence[str]], voice: Voice) -> str:
    if len(sides) == 2:
        return voice.pick("{a} took on {b}", "{a} fought {b}", a=_side(sides[0], voice), b=_side(sides[1], voice))
    everyone = [each for side in sides for each in side] or list(voice.roster.sheets)
    if len(sides) > 2 and len(everyone) > len(sides) and len(sides) < 6:
        return "it was " + " against ".join(_side(side, voice) for side in sides)
    return f"{_side(everyone, voice)} {'fought one another' if len(sides) > 2 else 'held the stage'}"


def _ending(incidents: Sequence[Incident], end: State, voice: Voice, won: bool) -> Iterator[Clause]:
    """With `won`, the reader has been told who did, and so knows that a whole side is out."""
    roster = voice.roster
    here = {each.name for each in end.creatures.values()}
    sheets = [each for each in roster.sheets.values() if each.id in end.creatures or each.id in roster.left]
    fates: dict[str, list[str]] = {}
    for each in sheets:
        gone = each.id in roster.left and each.name not in here
        if each.team and (each.id in end.creatures or gone) and (fate := _fate(each) or "gone" * gone):
            fates.setdefault(fate, []).append(each.id)
    for fate, creatures in fates.items():
        was = "were" if len({roster.sheets[each].name for each in creatures}) > 1 else "was"
        did = {"gone": "left the fight", "dead": "died"}.get(fate, f"{was} left {fate}")
        yield _downfall(creatures, incidents, voice, won) if fate == "down" else Clause(voice.final(creatures), did)
    out = {each for creatures in fates.values() for each in creatures}
    groups: dict[tuple[str, str], list[str]] = {}
    for (by, on, _), (how, _) in grapples.standing(end.grips, end.vocabulary).items():
        if on not in out and not roster.friends(by, on):
            groups.setdefault((on, how), []).append(by)
    for (on, how), holders in list(groups.items())[:_MOST_HOLDS]:
        if how == grapples.LOCKED:
            yield Clause(voice.final([*holders, on]), f"ended it {how}")
        else:
            yield Clause(
                voice.final([on]), f"ended it {'held' if how == 'grappled' else how} by {voice.final(holders)}"
            )


def _downfall(down: Sequence[str], incidents: Sequence[Incident], voice: Voice, won: bool) -> Clause:
    who, fallen = voice.final(down), set(down)
    last = next((incident for incident in reversed(incidents) if not fallen.isdisjoint(incident.felled)), None)
    blow = next((each for each in last.blows if each.felled and each.on in fallen), None) if last else None
    by = voice.final([blow.by]) if blow and blow.by and blow.by != blow.on else ""
    if len({voice.roster.sheets[each].name for each in down}) > 1:
        if won and by and list(down) in voice.roster.by_side() and not any(map(voice.roster.is_pc, down)):
            return Clause(by, "dealt the last blow")
        return Clause(who, "went down")
    if blow and blow.hurt.cause == "fall":
        return Clause(who, "was brought down by a fall")
    if last and blow and by:
        wording = last.story.ongoing.get(blow.hurt.cause)
        return Clause(who, "was " + (wording.ended if wording else "brought down by {by}").format(by=by))
    return Clause(who, "went down" if last else "was down")


def _cost(incidents: Sequence[Incident], sides: Sequence[Sequence[str]], end: State, voice: Voice) -> list[str]:
    """The damage that the players' characters took, since the whole table may know their HP."""
    pcs = dict.fromkeys(filter(voice.roster.is_pc, voice.roster.sheets))
    if not (pcs and sides[1:] and set(sides[0]).issuperset(pcs)):
        return []
    lost = sum(blow.lost for incident in incidents for blow in incident.blows if blow.on in pcs)
    felled = dict.fromkeys(each for incident in incidents for each in incident.felled if each in pcs)
    party = "the party" if len(pcs) > 1 else voice.final(pcs)
    if not lost:
        by_hand = felled or any(each.hp != each.maxhp for each in end.creatures.values() if each.id in pcs)
        return [] if by_hand else [sentence(f"{party} took no damage")]
    cost = [Clause("it", f"cost {party} {lost:,} HP")]
    if back := [each for each in felled if voice.roster.sheets[each].hp != 0]:
        cost.append(Clause(voice.final(back), "went down but came round"))
    return sentences(cost)
