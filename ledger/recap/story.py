"""The story, round by round: which incidents are told, and which of them share a sentence."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from ledger.base.names import key
from ledger.model import events as e
from ledger.model.stats import LASTING
from ledger.players.steps import Revealed, SeenContest
from ledger.recap import actions, aftermath, english, escaping, happenings, maneuvers, marks, routine
from ledger.recap.incidents import POWERS, Incident
from ledger.recap.routine import Streak
from ledger.recap.voice import Clause, Voice, sentences
from ledger.views import rolls

_PARAGRAPH = 6  # Sentences.
_ALWAYS_TOLD = ("note", "end", "tag", "roll", "damage", "heal", "impose", "rest", "wait")
_NEVER_TOLD = ("order", "delay", "weapon", "power", "houserule", "walk")


class Sentence(NamedTuple):
    """A `note` is in the GM's own words."""

    text: str
    note: bool = False


class Chapter(NamedTuple):
    """One round, or several in which nothing changed but HP. Round 0 is whatever came before there was an order."""

    first: int
    last: int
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
        found += [incident] * wanted
    return found


def chapters(incidents: Sequence[Incident], voice: Voice, dice: bool) -> list[Chapter]:
    """With `dice` nothing is folded or left out, so that every roll has a sentence."""
    ending = next((each for each in reversed(incidents) if each.verb == "end"), None)  # The opening tells it.
    told = [
        incident for incident in noticed(incidents) if incident is not ending and (dice or not _is_trifle(incident))
    ]
    spells: list[list[Incident]] = []
    quiet = False
    for number, group in groupby(told, lambda incident: incident.round):
        now, was_quiet = list(group), quiet
        quiet = (
            bool(number) and not dice and all(routine.kind_of(incident) and incident.verb != "add" for incident in now)
        )
        if quiet and was_quiet:
            spells[-1] += now
        else:
            spells.append(now)
    found = []
    for spell in spells:
        if said := list(_told([[incident] for incident in spell] if dice else routine.folded(spell), voice, dice)):
            size = ceil(len(said) / ceil(len(said) / _PARAGRAPH))
            paragraphs = [said[start : start + size] for start in range(0, len(said), size)]
            found.append(Chapter(spell[0].round, spell[-1].round, paragraphs))
    return found


def alone(incident: Incident, voice: Voice, dice: bool) -> list[Sentence]:
    return list(_told([[incident]], voice, dice))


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
    if aftermath.is_eventful(incident) or incident.overruled:
        return False
    if incident.kind == "due":
        about = incident.tests[0].about  # The end of a condition tells of the save that ended it.
        return about == "concentration" or (key(about) in LASTING and not incident.failed)
    makes_way = incident.kind == "action" and not incident.failed and maneuvers.wording(incident).kind == "effort"
    return makes_way or incident.verb == "stand"


def _told(streaks: Sequence[Streak], voice: Voice, dice: bool) -> Iterator[Sentence]:
    clauses: list[Clause] = []
    last: Streak = []
    for streak in streaks:
        incident = streak[-1]
        if incident.verb in ("note", "end"):
            yield from map(Sentence, sentences(clauses))
            yield from [as_written(incident)] if incident.declared.words.get("text") else []
            clauses = []
            continue
        has_room = 0 < len(clauses) < 3 and not dice
        link = _link(last, streak) if has_room else None
        more = (
            routine.told(streak, voice)
            if streak[1:]
            else _clauses(incident, voice, last[-1] if link and not clauses[1:] else None)
        )
        if not more:
            continue
        if has_room and not link and more[0].who and all(each.who == more[0].who for each in clauses):
            link = "and" if incident.kind != "action" else "then"
        if dice:
            yield from map(Sentence, sentences(more, "; ".join(map(marks.typed, _sums(incident)))))
        elif link:
            clauses += [more[0]._replace(link=link), *more[1:]]
        else:
            yield from map(Sentence, sentences(clauses))
            clauses = more
        last = streak
    yield from map(Sentence, sentences(clauses))


def _link(earlier: Streak, later: Streak) -> str | None:
    """The word that joins two streaks in one sentence, if they belong in one."""
    last, incident = earlier[-1], later[0]
    if incident.answer and incident.answer.lead and incident.target == last.actor:
        return "and" if last.failed else "but"
    if _is_reaction(last) and incident.target == last.actor and incident.kind == "action" and not later[1:]:
        return "and" if incident.failed else "but"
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


def _is_reaction(incident: Incident) -> bool:
    """Whether it is a power used on oneself out of turn, as Shield is."""
    return (
        incident.verb in POWERS
        and not incident.declared.targets
        and incident.frame.before.turn not in (None, incident.actor)
    )


def _clauses(incident: Incident, voice: Voice, follows: Incident | None) -> list[Clause]:
    if incident.kind != "action":
        told = happenings.told(incident, voice) if incident.kind != "turn" else actions.Told([])
    elif incident.answer and incident.answer.failed and incident.failed:
        told = actions.Told([Clause("", incident.answer.failed.format(who=voice.name(incident, incident.actor)))])
    else:
        whom = [incident.target] if incident.target else [each.creature for each in incident.each(e.Moved)][1:]
        named = follows is not None and (follows.actor, [follows.target]) == (incident.actor, whom)
        told = actions.told(incident, voice, named)
        if incident.answer and incident.answer.lead:
            told.clauses.insert(0, Clause(voice.name(incident, incident.actor), voice.pick(*incident.answer.lead)))
    after = aftermath.clauses(incident, voice, told)
    # That a spell was lost says that its save was failed.
    return after if incident.kind == "due" and aftermath.broken_spells(incident) else [*told.clauses, *after]


def _sums(incident: Incident) -> Iterator[str]:
    contests = tuple(incident.each(e.Contested))
    step = incident.frame.step
    own = incident.frame._replace(step=step._replace(events=(step.events[0], *contests, step.events[-1])))
    yield from (" ".join(line.split()).rstrip(".") for line in rolls.sums(own))
    for event in incident.each(SeenContest):
        for who, total in event.rolls.items():
            yield f"{incident.name(who)} {f'{total.kept} on the die, ' if total.kept else ''}{total.total} in all"
    yield from (rolls.dice(each) for each in incident.each(e.Totalled) if each.faces and not rolls.is_bonus(each))
