"""Each dispute and ruling written up: what it was about, what was decided, and what that changed."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.base.text import listed
from ledger.history.fight import Fight, Frame
from ledger.model import events as e
from ledger.model.declaration import PLAIN_SIDE, Declaration, Side
from ledger.model.operations import RULINGS, Logged, Operation, Version
from ledger.model.state import State
from ledger.model.step import Step
from ledger.players import secrets
from ledger.players.view import PlayerView
from ledger.recap import actions, english, grapples, happenings, maneuvers, marks
from ledger.recap.incidents import POWERS, Incident, by_key, d20_test
from ledger.recap.voice import Voice, sentence
from ledger.views.words import stats

_MOST_TOLD = 3
_DECISIONS = {
    "overrule": "overruled", "replace": "replaced", "insert": "inserted", "void": "voided", "uphold": "upheld",
    "rewind": "rewound", "restore": "restored",
}  # fmt: skip
_BECAME = {
    "success": "succeeded after all", "failure": "failed after all", "partial": "worked only in part",
    "conflict": "could no longer happen", "lapsed": "fell away with its cause", "done": "went ahead after all",
    "countered": "was countered", "hit": "became a hit", "miss": "became a miss",
}  # fmt: skip
_LINES = {
    "add": "{who}'s place in the fight", "set": "a change to {who}", "weapon": "{who}'s weapon",
    "power": "{who}'s power", "tag": "a condition on {who}", "effect": "an effect on {who}", "remove": "{who}'s exit",
    "damage": "the damage to {who}", "heal": "the healing of {who}", "separate": "the parting of {who}",
    "fall": "{who}'s fall", "rename": "{who}'s name", "order": "the turn order", "next": "the end of a turn",
    "delay": "a delayed turn", "houserule": "a house rule", "roll": "a roll", "note": "a note", "end": "the ending",
}  # fmt: skip
_TERMS = {
    "dc": "DC {}", "damage": "{} damage", "for": "{} damage", "extra": "{} extra damage", "ft": "a distance of {} ft",
    "hit": "{} to hit", "cover": "+{} AC from cover", "heal": "{} healing", "ac": "AC {}", "hp": "{} HP",
    "level": "level {}",
}  # fmt: skip
_SAVE_WORDS = {"passes": "a passed save", "fails": "a failed save", "resists": "Legendary Resistance"}


class Ruling(NamedTuple):
    """A dispute or a ruling, as the recap words it.

    `decision` is `open` for a dispute that still waits. `terms` is a phrase, and `changes` are sentences.
    `turned` says that it changed its step's outcome to the one in force, and `decided` whom it put down or kept up.
    """

    step: int | None
    about: str
    disputed: bool
    objections: Sequence[str]
    decision: str
    reason: str | None = None
    terms: str = ""
    changes: Sequence[str] = ()
    turned: bool = False
    decided: str = ""


class Case(NamedTuple):
    """`settled` is None while it is open. `old` has the version that each step had before, of those that it wrote
    anew or took away."""

    disputes: list[Logged]
    settled: Logged | None = None
    old: dict[int, int] = {}  # noqa: RUF012


class Rulings:
    """Writes up each case, as the players' view allows if there is one. `frames` are the GM's."""

    def __init__(self, fight: Fight, frames: Sequence[Frame], view: PlayerView | None, voice: Voice) -> None:
        self.fight, self.view, self.voice, self._steps = fight, view, voice, fight.timeline.journal.steps
        self.in_force = {frame.step.number: frame for frame in frames}
        self.settings = dict(self.in_force)
        self._ever_felled = _felled(frame.step for frame in frames)
        self._adders = secrets.adders(fight.operations)
        self._number: Callable[[int], int | None] = view.number if view else lambda step: step
        self._seen: Callable[[Frame], Frame | None] = view.version if view else lambda frame: frame
        self._end = lru_cache(2)(self._state_after)  # One ruling often starts from where the last one ended.

    def all(self) -> list[Ruling]:
        return list(filter(None, map(self._written, _cases(self.fight))))

    def _written(self, case: Case) -> Ruling | None:
        logged = case.settled or case.disputes[0]
        operation, decision = logged.operation, _DECISIONS.get(logged.operation.kind, "open")
        if self.view and not self.view.follows_prep(logged):
            return None
        if operation.kind in ("rewind", "restore"):
            return self._gone_back(case, logged, decision)
        steps = [step for step in (operation.about or 0, *operation.voided) if self._number(step)]
        if not steps:
            return None
        step, ruled = steps[0], operation.kind in RULINGS
        wanted = [(step, op) for op in (case.old.get(step), dict(operation.tail).get(step)) if op]
        frames = list(map(self._framed, self._steps(wanted))) if ruled else [self._setting(step)]
        seen = list(filter(None, map(self._seen, frames)))
        if len(seen) < len(frames):
            return None
        about = _in_its_round(seen[0], self.voice)
        about += f", and {english.several(len(steps) - 1, 'other step')}" if steps[1:] else ""
        objections, reason = self._reasons(case, frames)
        found = Ruling(self._number(step), about, bool(case.disputes), objections, decision, reason)
        return self._with_changes(found, case, logged, seen) if ruled else found

    def _with_changes(self, found: Ruling, case: Case, logged: Logged, seen: Sequence[Frame]) -> Ruling:
        operation, voice = logged.operation, self.voice
        was, now = (_as_a_noun(frame, voice) for frame in (seen[0], seen[-1]))
        if was != now:
            found = found._replace(terms=f"with {now}")
        elif operation.kind == "overrule":
            found = found._replace(terms=_overruled_with(seen[0], seen[-1], voice))
        outcome, current = seen[-1].step.result.outcome, self.in_force.get(operation.about or 0)
        subject = "it" if seen[-1].step.is_idle or _is_a_blow(seen[-1].step) else "the attempt"
        told = [_became(seen[0].step, seen[-1], subject, voice)] if was == now else []
        flipped = was == now and seen[0].step.result.outcome != outcome
        found = found._replace(turned=flipped and current is not None and current.step.result.outcome == outcome)
        # The operation lists the steps that it turned, so the rest of what it re-ran need not be read.
        turned = case.old if operation.turned is None else {operation.about or 0, *operation.voided, *operation.turned}
        versions = ([each for each in pairs if each[0] in turned] for pairs in (case.old.items(), operation.tail))
        before, after = (list(self._steps(each)) for each in versions)
        told = [*filter(None, told), *self._flips(before, after, operation.about, "in turn, " * any(told))]
        old, new = (self._end(number) for number in (operation.parent, logged.number))
        fates = list(_fates(old, new, voice))
        left = [*fates, *_wounds(old, new, voice), *_grips(old, new, voice)][: _MOST_TOLD + 1]
        told += [f"that left {_by_creature(left)}"] * bool(left)
        # A later ruling may have put things back as they were.
        latest = (self.in_force[each].step for each in turned if each in self.in_force)
        stands = (_felled(latest) ^ _felled(after)).isdisjoint(_felled(before) ^ _felled(after))
        spared = list(filter((_felled(before) - _felled(after) - self._ever_felled).__contains__, new.creatures))
        decided = f"left {_by_creature(fates[:_MOST_TOLD])}" if fates and stands else ""
        decided = f"kept {voice.several(map(new.name, spared))} from going down" if spared else decided
        changes = told or [f"that {decided}" if decided else "no outcome changed"]
        return found._replace(changes=list(map(sentence, changes)), decided=decided)

    def _gone_back(self, case: Case, logged: Logged, decision: str) -> Ruling | None:
        count = sum(map(bool, map(self._number, case.old)))
        if case.old and not count:
            return None
        lost = list(map(self._framed, self._steps(list(case.old.items())))) if self.view else []
        lost = [frame for frame in lost if self._number(frame.step.number) or frame.step.declaration.verb != "next"]
        (objections, reason), number = self._reasons(case, lost), self._end(logged.number).round
        about = "going back" + f" to round {number}" * bool(number)
        changes = [sentence(f"that took back {english.several(count, 'step')}")] * bool(count)
        return Ruling(None, about, bool(case.disputes), objections, decision, reason, changes=changes)

    def _flips(self, before: Sequence[Step], after: Sequence[Step], about: int | None, lead: str) -> list[str]:
        """The later steps that came out otherwise."""
        earlier, found = {step.number: step for step in before}, Counter[str]()
        for new in (step for step in after if step.number != about and step.number in earlier):
            old = earlier[new.number]
            if (old.result.outcome, old.saves) != (new.result.outcome, new.saves) and self._number(new.number):
                was, now = (self._seen(self._framed(each)) for each in (old, new))
                if was and (named := was if new.is_idle else now):
                    now = now if now and not new.is_idle else was._replace(step=new)
                    found[_became(was.step, now, _in_its_round(named, self.voice), self.voice)] += 1
        flips = [(text + f" {english.times(count)}" * (count > 1), count) for text, count in found.items() if text]
        if flips[_MOST_TOLD:]:
            more = english.several(sum(count for _, count in flips[_MOST_TOLD - 1 :]), "more step")
            flips[_MOST_TOLD - 1 :] = [(f"{more} came out otherwise", 0)]
        return [lead + english.series(text for text, _ in flips)] if flips else []

    def _framed(self, step: Step) -> Frame:
        """Any version of a step has the same names and round about it, so its own states need not be folded."""
        return self._setting(step.number)._replace(step=step)

    def _setting(self, step: int) -> Frame:
        if step not in self.settings:
            self.settings[step] = secrets.as_added(self.fight, self._adders[step], step)
        return self.settings[step]

    def _state_after(self, operation: int) -> State:
        state = self.fight.timeline.after(operation).state()
        return self.view.ending(state, self.voice.roster.sheets) if self.view else state

    def _reasons(self, case: Case, about: Sequence[Frame]) -> tuple[list[str], str | None]:
        """The objections, and the reason for the decision."""
        given = (*case.disputes, case.settled)
        *objections, reason = (
            each and (self.view.reason(each, about) if self.view else each.operation.reason) for each in given
        )
        return list(dict.fromkeys(filter(None, objections))), reason or None


def _became(old: Step, new: Frame, subject: str, voice: Voice) -> str:
    """A save that went the other way is told of the saver, since its pass is the caster's failure."""
    was, now, outcome = _saves(old), _saves(new.step), str(new.step.result.outcome)
    changed = [each for each in now if was.get(each, now[each]) != now[each]]
    if changed and (outcome == old.result.outcome or not _is_a_blow(new.step)):
        against = f" against {subject}" * (subject not in ("it", "the attempt"))
        groups = Incident(new, "action", 0).grouped((each, now[each]) for each in changed)
        told = (f"{voice.several(who)} {'made' if won else 'failed'} the save{against}" for who, won in groups)
        return f"{listed(told)} after all"
    if outcome == old.result.outcome:
        return ""
    if _is_a_blow(new.step):
        outcome = {"success": "hit", "failure": "miss"}.get(outcome, outcome)
    elif now and not new.step.is_idle:  # It was not rolled for before.
        outcome = "done"
    return f"{subject} {_BECAME[outcome]}"


def _saves(step: Step) -> dict[str, bool]:
    return {test.roller: test.won for test in map(d20_test, step.events) if test and test.role == "save"}


def _is_a_blow(step: Step) -> bool:
    return any(test and test.attack for test in map(d20_test, step.events))


def _in_its_round(frame: Frame, voice: Voice) -> str:
    return _as_a_noun(frame, voice) + f" in round {frame.before.round}" * bool(frame.before.round)


def _felled(steps: Iterable[Step]) -> set[str]:
    return {event.creature for step in steps for event in step.each(e.Hurt) if event.hp == 0}


def _fates(old: State, new: State, voice: Voice) -> Iterator[tuple[str, str]]:
    for was, now in ((old.creatures.get(each.id, each), each) for each in new.creatures.values()):
        if (was.fate == "dead") != (now.fate == "dead"):
            yield voice.called(now.name), "dead" if now.fate == "dead" else "alive"
        elif (was.hp == 0) != (now.hp == 0):
            yield voice.called(now.name), "down" if now.hp == 0 else "still in the fight"


def _wounds(old: State, new: State, voice: Voice) -> Iterator[tuple[str, str]]:
    for was, now in ((old.creatures.get(each.id, each), each) for each in new.creatures.values()):
        if was.hp and now.hp and was.hp != now.hp and was.shape == now.shape:
            yield voice.called(now.name), f"on {now.hp} HP instead of {was.hp}"


def _grips(old: State, new: State, voice: Voice) -> Iterator[tuple[str, str]]:
    def name(creature: str) -> str:
        return voice.called((new if creature in new.creatures else old).name(creature))

    before, after = (grapples.standing(state.grips, state.vocabulary) for state in (old, new))
    for (by, on, even), (how, _) in after.items():
        if before.get((by, on, even), ("", 0))[0] != how:
            yield (f"{name(by)} and {name(on)}", how) if even else (name(on), f"{how} by {name(by)}")
    still = {frozenset(pair[:2]) for pair in after}
    for by, on, even in (pair for pair in before if frozenset(pair[:2]) not in still):
        yield (f"{name(by)} and {name(on)}", "apart") if even else (name(on), f"free of {name(by)}")


def _by_creature(left: Sequence[tuple[str, str]]) -> str:
    return english.series(f"{who} {listed(hows)}" for who, hows in by_key(left).items())


def _cases(fight: Fight) -> list[Case]:
    """A ruling with no reason and no dispute is a quiet correction, and no case.

    A rewind takes with it the cases on the steps that it removes, and answers those that were open.
    """
    found: list[Case] = []
    waiting: dict[int | None, list[Logged]] = {}
    timeline: list[Version] = []
    for logged in fight.in_force:
        operation = logged.operation
        if operation.kind == "restore":  # The operations before it here are those that it went back to.
            before = fight.timeline.after(operation.parent).versions(operation.keep)
        else:
            before = timeline[operation.keep :]
        timeline[operation.keep :] = operation.tail
        if operation.kind == "dispute":
            waiting.setdefault(operation.about, []).append(logged)
        elif operation.kind in (*RULINGS, "uphold"):
            disputes = [each for step in (operation.about, *operation.voided) for each in waiting.pop(step, [])]
            if disputes or operation.reason:
                found.append(Case(disputes, logged, dict(set(before).difference(operation.tail))))
        elif operation.kind in ("rewind", "restore"):
            lost = dict(before)
            if operation.kind == "rewind":
                found = [
                    each
                    for each in found
                    if each.settled and not _is_lost(each.settled.operation, lost, operation.keep)
                ]
            dropped = [each for step in list(waiting) if step not in operation.disputes for each in waiting.pop(step)]
            if dropped or operation.reason:
                kept = dict(operation.tail)
                found.append(Case(dropped, logged, {step: op for step, op in lost.items() if step not in kept}))
    return found + [Case(disputes) for disputes in waiting.values()]


def _is_lost(ruling: Operation, removed: dict[int, int], keep: int) -> bool:
    return ruling.keep > keep if ruling.kind == "void" else ruling.about in removed


def _as_a_noun(frame: Frame, voice: Voice) -> str:
    """The step, in words that do not say that it happened."""
    declared = frame.step.declaration
    target = declared.targets[0] if len(declared.targets) == 1 else ""
    incident = Incident(frame, "action", 0, [], declared.verb, declared.actor or "", target, "failure")
    if declared.verb == "impose":
        return "{}'s grip on {}".format(*(voice.name(incident, each) for each in declared.subjects))
    if declared.actor is None:
        joined = [event.creature.name for event in frame.step.each(e.Joined)]
        who = voice.several(joined or map(incident.name, declared.subjects)) or "a creature"
        return _LINES.get(declared.verb, "a step").format(who=who)
    whom = voice.name(incident, target)
    if answer := incident.story.answers.get(declared.verb):
        noun = answer.noun.format(t=whom)
    elif declared.verb in ("save", "check"):
        plain = f"{actions.ability(declared.words.get('ability', ''))} {declared.verb}".strip()
        noun = "".join(happenings.save_for(declared.answers.about)) if declared.answers else plain
    elif declared.verb in POWERS:
        noun = marks.typed(declared.words["name"]) if declared.words.get("name") else "action"
    else:
        nouns = {"attack": f"attack on {whom}", "walk": "move", "stand": "getting up"}
        noun = nouns.get(declared.verb) or f"attempt to {maneuvers.plain_try(incident, voice)}"
    return f"{voice.name(incident, incident.actor)}'s {noun}"


def _overruled_with(before: Frame, after: Frame, voice: Voice) -> str:
    """What an `overrule` put in place of what was there."""
    old, new = before.step.declaration, after.step.declaration
    terms, name = [], Incident(after, "action", 0).name
    for creature, side in _sides(new).items():
        if edges := listed(_edges(_sides(old).get(creature, PLAIN_SIDE), side)):
            terms.append(f"{edges} for {voice.called(name(creature))}" if creature else edges)
    given = (old.words | old.options).items()
    words = {word: value for word, value in (new.words | new.options).items() if (word, value) not in given}
    for word in [word for word in _TERMS if words.get(word) is not None]:
        value = words.pop(word)
        terms.append(
            _TERMS[word].format(
                f"{value:+}" if word == "hit" and isinstance(value, int) else str(value).removesuffix("+?")
            )
        )
    terms += [marks.typed(stats(words, name))] if words else []
    terms += [f"the outcome set to {new.outcome}"] if new.outcome and new.outcome != old.outcome else []
    return f"with {listed(terms)}" if terms else ""


def _sides(declared: Declaration) -> dict[str, Side]:
    return {declared.actor or "": declared.own} | {side.creature or "": side for side in declared.versus}


def _edges(old: Side, new: Side) -> Iterator[str]:
    for was, now, word in ((old.adv, new.adv, "advantage"), (old.dis, new.dis, "disadvantage")):
        if was != now:
            yield word if now else f"no {word}"
    if new.bonus and new.bonus != old.bonus:
        yield new.bonus if new.bonus[0] in "+-" else f"+{new.bonus}"
    if new.skill and new.skill != old.skill:
        yield actions.ability(new.skill)
    yield from (told for flag, told in _SAVE_WORDS.items() if flag in new.flags and flag not in old.flags)
