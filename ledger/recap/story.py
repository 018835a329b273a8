"""The story, round by round: which beats are told, and which of them share a sentence."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil
from typing import NamedTuple

from ledger.base.names import key
from ledger.model import events as e
from ledger.model.conditions import LASTING
from ledger.players.known import SOMETHING
from ledger.players.steps import Revealed, SeenContest
from ledger.recap import aftermath, deeds, english, escaping, happenings, maneuvers, marks, routine
from ledger.recap.beats import POWERS, Beat
from ledger.recap.routine import Streak
from ledger.recap.voice import Clause, Voice, sentences
from ledger.views import rolls

_PARAGRAPH = 6  # Sentences.
_ALWAYS_TOLD = ("note", "end", "tag", "roll", "damage", "heal", "impose")
_NEVER_TOLD = ("order", "delay", "weapon", "power", "houserule", "walk")


class Sentence(NamedTuple):
    """A `note` is in the GM's own words."""

    text: str
    note: bool = False


class Chapter(NamedTuple):
    """One round, or several in which nothing gave. Round 0 is whatever came before there was an order."""

    first: int
    last: int
    paragraphs: list[list[Sentence]]


def noticed(beats: Sequence[Beat]) -> list[Beat]:
    """Without the bookkeeping, and without the setting up that comes before anyone acts."""
    found, begun = [], False
    for beat in beats:
        begun = begun or beat.kind in ("deed", "due", "toll") or beat.verb == "impose"
        if beat.kind == "turn" or beat.verb in _NEVER_TOLD:
            wanted = aftermath.is_eventful(beat) or bool(beat.blows)
        else:
            wanted = begun or beat.verb in _ALWAYS_TOLD or beat.verb == "effect" or _is_a_sight(beat)
        found += [beat] * wanted
    return found


def chapters(beats: Sequence[Beat], voice: Voice, dice: bool) -> list[Chapter]:
    """With `dice` nothing is folded or left out, so that every roll has a sentence."""
    ending = next((beat for beat in reversed(beats) if beat.verb == "end"), None)  # The opening tells it.
    told = [beat for beat in noticed(beats) if beat is not ending and (dice or not _is_trifle(beat))]
    spells: list[list[Beat]] = []
    quiet = False
    for number, group in groupby(told, lambda beat: beat.round):
        now, was_quiet = list(group), quiet
        quiet = bool(number) and not dice and all(routine.kind_of(beat) and beat.verb != "add" for beat in now)
        if quiet and was_quiet:
            spells[-1] += now
        else:
            spells.append(now)
    found = []
    for spell in spells:
        if said := list(_told([[beat] for beat in spell] if dice else routine.folded(spell), voice, dice)):
            size = ceil(len(said) / ceil(len(said) / _PARAGRAPH))
            paragraphs = [said[start : start + size] for start in range(0, len(said), size)]
            found.append(Chapter(spell[0].round, spell[-1].round, paragraphs))
    return found


def alone(beat: Beat, voice: Voice, dice: bool) -> list[Sentence]:
    return list(_told([[beat]], voice, dice))


def as_written(beat: Beat) -> Sentence:
    """A note, or how the fight ended. Only a name that was blotted out at its start is given a capital."""
    text = str(beat.declared.words["text"]).strip()
    text = text.capitalize()[:1] + text[1:] if text.startswith(SOMETHING) else text
    stop = "" if english.ends_a_sentence(text) or escaping.ends_in_link(text) else "."
    return Sentence("Secret note: " * bool(beat.declared.words.get("secret")) + marks.typed(text + stop), True)


def _is_a_sight(beat: Beat) -> bool:
    revealed = any(event.stats.get("secret") is False for event in beat.each(e.StatsSet))
    return bool(revealed or beat.each(Revealed) or beat.each(e.Fell))


def _is_trifle(beat: Beat) -> bool:
    """Whether a reader would never miss it."""
    if aftermath.is_eventful(beat) or beat.overruled:
        return False
    if beat.kind == "due":
        about = beat.trials[0].about  # The end of a condition tells of the save that ended it.
        return about == "concentration" or (key(about) in LASTING and not beat.failed)
    makes_way = beat.kind == "deed" and not beat.failed and maneuvers.wording(beat).kind == "effort"
    return makes_way or beat.verb == "stand"


def _told(streaks: Sequence[Streak], voice: Voice, dice: bool) -> Iterator[Sentence]:
    clauses: list[Clause] = []
    last: Streak = []
    for streak in streaks:
        beat = streak[-1]
        if beat.verb in ("note", "end"):
            yield from map(Sentence, sentences(clauses))
            yield from [as_written(beat)] if beat.declared.words.get("text") else []
            clauses = []
            continue
        has_room = 0 < len(clauses) < 3 and not dice
        link = _link(last, streak) if has_room else None
        more = (
            routine.told(streak, voice)
            if streak[1:]
            else _clauses(beat, voice, last[-1] if link and not clauses[1:] else None)
        )
        if not more:
            continue
        if has_room and not link and more[0].who and all(each.who == more[0].who for each in clauses):
            link = "and" if beat.kind != "deed" else "then"
        if dice:
            yield from map(Sentence, sentences(more, "; ".join(map(marks.typed, _sums(beat)))))
        elif link:
            clauses += [more[0]._replace(link=link), *more[1:]]
        else:
            yield from map(Sentence, sentences(clauses))
            clauses = more
        last = streak
    yield from map(Sentence, sentences(clauses))


def _link(earlier: Streak, later: Streak) -> str | None:
    """The word that joins two streaks in one sentence, if they belong in one."""
    last, beat = earlier[-1], later[0]
    if beat.answer and beat.answer.lead and beat.target == last.actor:
        return "and" if last.failed else "but"
    if _is_reaction(last) and beat.target == last.actor and beat.kind == "deed" and not later[1:]:
        return "and" if beat.failed else "but"
    if beat.kind == "line" and last.kind == "deed" and not earlier[1:]:
        tie, bearer = beat.declared.tie, last.actor if last.verb in ("save", "check") else last.target
        about = beat.verb in ("damage", "heal", "tag", "set", "effect") or beat.actor == last.actor
        follows = bearer in beat.declared.subjects and last.failed == (bearer == last.actor)
        return "and" if about and (follows or (tie and tie.step == last.step)) else None
    if last.kind != "deed" or beat.kind != "deed" or len({each.actor for each in (*earlier, *later)}) > 1:
        return None
    if last.round != beat.round or last.felled:
        return None
    return "but" if beat.failed and not last.failed and beat.target == last.target and not later[1:] else "then"


def _is_reaction(beat: Beat) -> bool:
    """Whether it is a power used on oneself out of turn, as Shield is."""
    return beat.verb in POWERS and not beat.declared.targets and beat.frame.before.turn not in (None, beat.actor)


def _clauses(beat: Beat, voice: Voice, follows: Beat | None) -> list[Clause]:
    if beat.kind != "deed":
        told = happenings.told(beat, voice) if beat.kind != "turn" else deeds.Told([])
    elif beat.answer and beat.answer.failed and beat.failed:
        told = deeds.Told([Clause("", beat.answer.failed.format(who=voice.name(beat, beat.actor)))])
    else:
        whom = [beat.target] if beat.target else [each.creature for each in beat.each(e.Moved)][1:]
        named = follows is not None and (follows.actor, [follows.target]) == (beat.actor, whom)
        told = deeds.told(beat, voice, named)
        if beat.answer and beat.answer.lead:
            told.clauses.insert(0, Clause(voice.name(beat, beat.actor), voice.pick(*beat.answer.lead)))
    after = aftermath.clauses(beat, voice, told)
    # That a spell was lost says that its save was failed.
    return after if beat.kind == "due" and aftermath.broken_spells(beat) else [*told.clauses, *after]


def _sums(beat: Beat) -> Iterator[str]:
    contests = tuple(beat.each(e.Contested))
    step = beat.frame.step
    own = beat.frame._replace(step=step._replace(events=(step.events[0], *contests, step.events[-1])))
    yield from (" ".join(line.split()).rstrip(".") for line in rolls.sums(own))
    for event in beat.each(SeenContest):
        for who, total in event.rolls.items():
            yield f"{beat.name(who)} {f'{total.kept} on the die, ' if total.kept else ''}{total.total} in all"
    yield from (rolls.dice(each) for each in beat.each(e.Totalled) if each.faces and not rolls.is_bonus(each))
