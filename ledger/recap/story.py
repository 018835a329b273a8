"""The story, round by round: which incidents are told, and which of them share a sentence."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from ledger.base.names import key
from ledger.base.text import listed
from ledger.model import events as e
from ledger.model.stats import LASTING
from ledger.players.steps import Revealed
from ledger.recap import actions, aftermath, english, escaping, happenings, maneuvers, marks, routine
from ledger.recap.incidents import Incident
from ledger.recap.routine import Streak
from ledger.recap.voice import Clause, Sentence, Voice, sentence
from ledger.views import rolls

_PARAGRAPH = 6  # Sentences.
_ALWAYS_TOLD = ("note", "end", "tag", "roll", "damage", "heal", "impose", "rest", "wait")
_NEVER_TOLD = ("order", "delay", "weapon", "power", "houserule", "walk")


class Chapter(NamedTuple):
    """One round, or several in which nothing changed but HP. Round 0 is whatever came before there was an order."""

    first: int
    last: int
    afterwards: bool
    paragraphs: list[list[Sentence]]


def noticed(incidents: Sequence[Incident]) -> list[Incident]:
    """Without the bookkeeping, and without the setting up that comes before anyone acts."""
    found, begun = [], False
    for incident in incidents:
        begun = begun or incident.kind in ("action", "due", "ongoing") or incident.verb == "impose"
        if incident.kind == "turn" or incident.verb in _NEVER_TOLD:
            wanted = aftermath.is_eventful(incident) or bool(incident.blows)
        else:
            wanted = begun or incident.verb in _ALWAYS_TOLD or incident.verb == "effect" or _is_a_sight(incident)
        found += [incident] * (wanted and not incident.cause)  # A reaction is told with its cause.
    return found


def chapters(incidents: Sequence[Incident], voice: Voice, dice: bool) -> list[Chapter]:
    """With `dice` nothing is folded or left out, so that every roll has a sentence."""
    ending = next((each for each in reversed(incidents) if each.verb == "end"), None)  # The opening tells it.
    told = [each for each in noticed(incidents) if each is not ending and (dice or not _is_trifle(each))]
    spells: list[list[Incident]] = []
    quiet = False
    for number, group in groupby(told, lambda incident: None if incident.afterwards else incident.round):
        now, was_quiet = list(group), quiet
        quiet = bool(number) and not dice and all(routine.kind_of(each) and each.verb != "add" for each in now)
        if quiet and was_quiet:
            spells[-1] += now
        else:
            spells.append(now)
    found = []
    for spell in spells:
        if said := list(sentences([[each] for each in spell] if dice else routine.folded(spell), voice, dice)):
            size = ceil(len(said) / ceil(len(said) / _PARAGRAPH))
            paragraphs = [said[start : start + size] for start in range(0, len(said), size)]
            found.append(Chapter(spell[0].round, spell[-1].round, spell[0].afterwards, paragraphs))
    return found


def as_written(incident: Incident) -> Sentence:
    """A note, or how the fight ended."""
    text = str(incident.declared.words["text"]).strip()
    stop = "" if english.ends_a_sentence(text) or escaping.ends_in_link(text) else "."
    return Sentence("Secret note: " * bool(incident.declared.words.get("secret")) + marks.typed(text + stop), True)


def _is_a_sight(incident: Incident) -> bool:
    revealed = any(event.stats.get("secret") is False for event in incident.each(e.StatsSet))
    return bool(revealed or incident.each(Revealed) or incident.each(e.Fell))


def _is_trifle(incident: Incident) -> bool:
    """Whether a reader would never miss it."""
    if aftermath.is_eventful(incident) or incident.overruled or incident.reactions or incident.blows:
        return False
    if incident.kind == "due":
        about = incident.tests[0].about  # The end of a condition tells of the save that ended it.
        hurts = any(each.effect == about for each in incident.frame.step.each(e.Hurt))  # So does an area's damage.
        return hurts or about == "concentration" or (key(about) in LASTING and not incident.failed)
    makes_way = incident.kind == "action" and not incident.failed and maneuvers.wording(incident).kind == "effort"
    return makes_way or incident.verb == "stand"


def sentences(streaks: Sequence[Streak], voice: Voice, dice: bool) -> Iterator[Sentence]:
    clauses: list[Clause] = []
    last: Streak = []
    heard: Counter[tuple[tuple[str, ...], str]] = Counter()
    for streak in streaks:
        incident = streak[-1]
        if incident.verb in ("note", "end"):
            yield from voice.sentences(clauses)
            yield from [as_written(incident)] if incident.declared.words.get("text") else []
            clauses, heard = [], Counter()
            continue
        whole = bool(incident.reactions) or _is_blast(incident)
        has_room = 0 < len(clauses) < 3 and not (dice or whole)
        link = _link(last, streak) if has_room else None
        follows = last[-1] if link and not clauses[1:] else None
        more = routine.told(streak, voice) if streak[1:] else _clauses(incident, voice, follows)
        steps = tuple(each.step for each in (*incident.reactions, *streak))
        more = [_anew(each._replace(steps=each.steps or steps), heard) for each in dict.fromkeys(more)]
        if not more:
            continue
        if has_room and not link and more[0].who and all(each.who == more[0].who for each in clauses):
            link = "and" if incident.kind != "action" else "then"
        if link:
            clauses += [more[0]._replace(link=link), *more[1:]]
        elif dice or whole:
            first, *rest = [voice.sentence(more)] if whole else voice.sentences(more)
            sums = dice and "; ".join(map(marks.typed, _sums(incident)))
            first = first._replace(text=sentence(f"{first.text.removesuffix('.')} ({sums})")) if sums else first
            yield from (*voice.sentences(clauses), first, *rest)
            clauses = []
        else:
            yield from voice.sentences(clauses)
            clauses = more
        last = streak
    yield from voice.sentences(clauses)


def _anew(clause: Clause, heard: Counter[tuple[tuple[str, ...], str]]) -> Clause:
    """So that nothing is said twice in the same words."""
    count = heard[clause[:2]] = heard[clause[:2]] + 1
    return clause._replace(did=clause.did + (" again", " once more", " yet again")[(count - 2) % 3] * (count > 1))


def _is_blast(incident: Incident) -> bool:
    """What befalls several at once is kept to one sentence."""
    return len({*incident.saves, *(each.on for each in incident.blows if each.hurt.cause != "fall")}) > 1


def _link(earlier: Streak, later: Streak) -> str | None:
    """The word that joins two streaks in one sentence, if they belong in one."""
    last, incident = earlier[-1], later[0]
    if incident.answer and incident.answer.lead and incident.target == last.actor:
        return "and" if last.failed else "but"
    if incident.kind == "line" and last.kind == "action" and not earlier[1:]:
        tie, bearer = incident.declared.tie, last.actor if last.verb in ("save", "check") else last.target
        about = incident.verb in ("damage", "heal", "tag", "set", "effect") or incident.actor == last.actor
        follows = bearer in incident.declared.subjects and last.failed == (bearer == last.actor)
        return "and" if about and (follows or (tie and tie.step == last.step)) else None
    if last.kind != "action" or incident.kind != "action" or len({each.actor for each in (*earlier, *later)}) > 1:
        return None
    if last.round != incident.round or last.felled:
        return None
    return "but" if incident.failed and not last.failed and incident.target == last.target and not later[1:] else "then"


def _clauses(incident: Incident, voice: Voice, follows: Incident | None = None) -> list[Clause]:
    if countering := actions.counter(incident):
        first, *rest = *actions.price(incident, voice), countering
        return [first._replace(link="and" if incident.failed else "but"), *rest]
    answers = [each for each in incident.reactions if all(each.actor != test.resister for test in incident.tests)]
    helps = [one for one in answers if one.actor == incident.actor and one.declared.reacts_to and not one.reactions]
    reactions = [one for each in answers if each not in helps for one in _clauses(each, voice)]
    if incident.kind != "action":
        told = happenings.told(incident, voice) if incident.kind != "turn" else actions.Told([])
        told.clauses.extend(reactions)
    elif reactions or incident.outcome == "countered":
        told = actions.around(incident, reactions, voice)
    elif incident.answer and incident.answer.failed and incident.failed:
        told = actions.Told([Clause((), incident.answer.failed.format(who=voice.name(incident, incident.actor)))])
    else:
        whom = [incident.target] if incident.target else [each.creature for each in incident.each(e.Moved)][1:]
        named = follows is not None and (follows.actor, [follows.target]) == (incident.actor, whom)
        told = actions.told(incident, voice, named)
        if incident.answer and incident.answer.lead:
            told.clauses.insert(0, Clause(incident.who, voice.pick(*incident.answer.lead)))
    if helps and told.clauses:  # It added to its own roll, or made it again.
        how = f"{'in spite of' if incident.failed else 'with the help of'} {listed(map(actions.power_name, helps))}"
        told.clauses[0] = told.clauses[0]._replace(did=f"{told.clauses[0].did} {how}")
    found = [*told.clauses, *(after := aftermath.clauses(incident, voice, told))]
    if told.clauses and found[1:] and _is_blast(incident):
        found[1] = found[1]._replace(link=":")
    # That a spell was lost, or a save resisted, says how the save went.
    implied = incident.kind == "due" and (aftermath.broken_spells(incident) or incident.tests[0].resister)
    return after if implied else [*actions.price(incident, voice), *found]


def _sums(incident: Incident) -> Iterator[str]:
    step, thrown = incident.frame.step, [test.contest for test in incident.tests if test.rolls or not test.ruled]
    contests = (each for each in incident.each(e.Contested) if each.contest in thrown)
    own = incident.frame._replace(step=step._replace(events=(step.events[0], *contests, step.events[-1])))
    yield from (" ".join(line.split()).rstrip(".") for line in rolls.sums(own))
    for who, total in (pair for test in incident.tests if not test.contest for pair in test.rolls.items()):
        yield f"{incident.name(who)} {f'{total.kept} on the die, ' if total.kept else ''}{total.total} in all"
    yield from (rolls.dice(each) for each in incident.each(e.Totalled) if each.faces and not rolls.is_bonus(each))
    yield from (line for each in incident.reactions for line in _sums(each))
