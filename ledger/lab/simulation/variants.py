"""Where each variant starts: the same moment of the fight, under other rules or after a ruling."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import takewhile
from typing import NamedTuple

import attrs

from ledger.base import limits, names
from ledger.base.refusal import Refusal
from ledger.base.text import counted, listed, shortened
from ledger.engine.decide import decide
from ledger.history.difference import differs
from ledger.history.edits import Edit
from ledger.history.rerun import as_stored, rerun
from ledger.lab.simulation.plan import AS_PLAYED, Question
from ledger.language import encounter_line, tokens
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.operations import RULINGS, Setup
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.model.step import Step
from ledger.model.vocabulary import Vocabulary
from ledger.session import house_rules, party
from ledger.session.rulebooks import game_under, lexicon_for, vocabulary_of
from ledger.session.session import Session

MOST_SWEPT = 50


class Prelude(NamedTuple):
    """A variant's rules, the steps that lead to its start, and the state that they leave."""

    name: str
    setup: Setup
    steps: Sequence[Step]
    state: State
    kind: str = ""

    @property
    def next_step(self) -> int:
        return max((step.number for step in self.steps), default=0) + 1

    def with_options(self, options: Mapping[str, Value]) -> "Prelude":
        """They hold from here on, by a `houserule` step, so what has happened stands."""
        now = self.state.vocabulary.defaults | self.state.options
        if not (changed := {name: value for name, value in options.items() if value != now[name]}):
            return self
        return self.then(Declaration("houserule", options=changed))

    def then(self, line: Declaration) -> "Prelude":
        decision = decide(game_under(self.setup), self.state, self.next_step, line)
        return self._replace(steps=[*self.steps, decision.step], state=decision.state)


class Variants:
    """`preludes` has one for each variant. `where` is the start in words, and `notes` are for the reader."""

    def __init__(self, session: Session, question: Question) -> None:
        self.session, self.fight = session, session.fight()
        game_under(self.fight.setup)  # It refuses rules that this release lacks.
        self.notes: list[str] = []
        self.is_prep = not party.has_begun(self.fight)
        self.steps = self.fight.timeline.steps()
        line, ruling = (None, None) if question.ruling is None else self._previewed(question.ruling)
        if self.is_prep and not ruling and (update := party.update_of(session.encounters, self.fight)):
            self.steps = self._after(update)
        length, self.where = self._start(question.at, ruling)
        self.later = {step.number for step in self.steps[length:]}
        self.own = self._replayed(AS_PLAYED, self.steps[:length])
        if self.is_prep and not ruling and len(_standing(self.own.state)) == 1:
            self._bring_the_party()
        self.preludes = [self.own]
        if question.rules or question.settings:
            self.preludes.append(self._proposed(question.rules, question.settings))
        if question.sweep is not None:
            self.preludes += self._swept(question.sweep)
        if line and ruling:
            self.preludes.append(self._ruled(line, ruling))

    def _start(self, at: str | None, ruling: Edit | None) -> tuple[int, str]:
        """How many steps come before it, and what to call it."""
        timeline = self.fight.timeline
        if at is not None:
            if at.strip().lower() == "start":
                return self._beginning(), "the start"
            return self._just_after(timeline.find(at.strip()).position)
        if ruling:
            operation, known = ruling.operation, {step.number for step in self.steps}
            ruled = [
                timeline.find(str(each)).position for each in (operation.about, *operation.voided) if each in known
            ]
            last, beginning = max(ruled, default=operation.keep - 1), self._beginning()
            return self._just_after(last) if last >= beginning else (beginning, "the start")
        if not self.is_prep and (timeline.state().ended or len(_standing(timeline.state())) < 2):
            return self._beginning(), "the start, since the fight is over"
        return len(self.steps), "the start" if self.is_prep else "the fight as it stands"

    def _just_after(self, position: int) -> tuple[int, str]:
        """A reaction is not parted from the step that it answers."""
        while self.steps[position].declaration.reacts_to and position + 1 < len(self.steps):
            position += 1
        return position + 1, f"just after step {self.steps[position].number}"

    def _beginning(self) -> int:
        """Just before the first action, or later if two sides have yet to meet by then."""
        gm_lines = vocabulary_of(self.fight.setup).gm_lines
        length = len(list(takewhile(lambda step: step.declaration.verb in gm_lines, self.steps)))
        state = as_stored(self.fight.timeline.start(), self.steps[:length]).end
        for met in range(length, len(self.steps) + 1):
            if len(_standing(state)) > 1:
                return met
            state = as_stored(state, self.steps[met : met + 1]).end
        return length

    def _bring_the_party(self) -> None:
        """For a prepared fight that has only its monsters, if there is a party to bring."""
        with suppress(Refusal):
            if not any(each.has("pc") for each in self.own.state.creatures.values()):
                found = party.found(self.session.encounters, self.fight.number)
                self.own = self.own.then(Declaration("add", words={"name": "party"}, party=found))
                self.notes.append(f"The party is as {found.title} left it.")

    def _replayed(self, name: str, steps: Sequence[Step]) -> Prelude:
        return Prelude(name, self.fight.setup, steps, as_stored(self.fight.timeline.start(), steps).end)

    def _proposed(self, rules: str | None, settings: Sequence[str]) -> Prelude:
        prelude, options, named = self.own, {}, []
        if rules:
            house = house_rules.find(rules, self.session.folder)
            prelude = self._under(house)
            # As in `regress`, the rules take the place of the starting options, and `houserule` lines stay.
            ruled = {
                name
                for step in prelude.steps
                if step.declaration.verb == "houserule"
                for name in step.declaration.options
            }
            options = {name: value for name, value in prelude.state.vocabulary.defaults.items() if name not in ruled}
            options |= house.options
            named.append(house.name or house.base)
        given: dict[str, Value] = {}
        for setting in settings:
            name, text = _halves(setting, "--set takes OPTION=VALUE, as in --set escape_tie=escaper")
            if name in given:
                raise Refusal(f"--set gives {name} twice. Keep one.")
            given[name] = encounter_line.read_option(lexicon_for(prelude.setup), name, text)
            named.append(f"{name}={given[name]}")
        proposed = prelude.with_options(options | given)._replace(name=" ".join(named))
        self._note_defaults(proposed, set(options) - set(given) - set(house.options if rules else ()))
        return proposed

    def _note_defaults(self, proposed: Prelude, unnamed: set[str]) -> None:
        was, now = self.own.state.options, proposed.state.options
        if reset := [f"{name}={now[name]}" for name in was if name in unnamed and was[name] != now[name]]:
            self.notes.append(f"{proposed.name} also goes back to {listed(reset)}. To keep an option, add --set.")

    def _under(self, house: house_rules.HouseRules) -> Prelude:
        """Other verbs may make the steps so far mean something else, so they are re-run."""
        own = self.own
        setup = attrs.evolve(own.setup, rules=house.base, house_rules=house.text)
        if setup == own.setup:
            return own
        vocabulary = vocabulary_of(setup)
        setup = attrs.evolve(setup, house=house.name, options=vocabulary.defaults | _known(setup.options, vocabulary))
        pairs = [(old, new) for old in own.steps if (new := _reworded(old, vocabulary))]
        run = rerun(game_under(setup), setup.start(vocabulary), [new for _, new in pairs])
        steps = [decision.step for decision in run.decisions]
        same = sum(not differs(old, new) for (old, _), new in zip(pairs, steps, strict=True))
        if changed := len(own.steps) - same:
            self.notes.append(
                f"Under {house.name or house.base} the fight so far goes another way, in {counted(changed, 'step')}. "
                "ledger regress shows how."
            )
        return Prelude("", setup, steps, run.end)

    def _swept(self, sweep: str) -> Iterator[Prelude]:
        name, texts = _halves(sweep, "--sweep takes OPTION=A,B,..., as in --sweep attack_penalty=0,2,4")
        if texts.count(",") >= MOST_SWEPT:
            raise Refusal(f"--sweep takes {MOST_SWEPT} values at most. Try a coarse one first.")
        group = [] if name in self.own.state.vocabulary.options else self._called(name)
        for text in texts.rstrip(", ").split(","):
            if group:
                value: Value = _count(text)
                prelude = self._with_so_many(group, _count(text))
            else:
                value = encounter_line.read_option(lexicon_for(self.own.setup), name, text)
                prelude = self.own.with_options({name: value})
            yield prelude._replace(name=f"{name}={value}", kind="sweep")

    def _called(self, typed: str) -> list[Creature]:
        """Those standing who have that name, but for a number after it."""
        standing = [each for each in self.own.state.creatures.values() if each.team and each.hp]
        stems, typed = dict.fromkeys(stem(each.name) for each in standing), typed.strip('"*')
        found = names.matches(typed, stems) or names.matches(typed.removesuffix("s"), stems) if typed else []
        if found[1:]:
            raise Refusal(f"--sweep {shortened(typed)} could be {listed(found, 'or', most=8)}. Type more of the name.")
        return [each for each in standing if stem(each.name) in found]

    def _with_so_many(self, group: Sequence[Creature], count: int) -> Prelude:
        """The last ones leave, or fresh copies of the first one join."""
        if count < len(group):
            return self.own.then(Declaration("remove", subjects=tuple(each.id for each in group[count:])))
        if count == len(group):
            return self.own
        name, here = stem(group[0].name), self.own.state.creatures.values()
        numbers = (each.name.removeprefix(name).strip() or "1" for each in here if stem(each.name) == name)
        words: dict[str, Value] = {"name": name, "count": count - len(group), "first": max(map(int, numbers)) + 1}
        return self.own.then(Declaration("add", words=words, sheet=group[0].rested()))

    def _previewed(self, typed: str) -> tuple[str, Edit]:
        line = tokens.cleaned(typed)
        words = [token.word for token in tokens.split(line).tokens]
        if words[:1] == ["preview"]:
            line, words = line.split(maxsplit=1)[-1], words[1:]
        if not words or words[0] not in RULINGS:
            raise Refusal(f'--ruling takes {listed(RULINGS, "or")}, as in --ruling "overrule 4 adv".')
        edit = self.session.do(f"preview {line}").edit
        assert edit is not None
        return line, edit

    def _after(self, edit: Edit) -> list[Step]:
        versions = {step.number: step for step in (*self.steps, *edit.steps)}
        return [*self.steps[: edit.operation.keep], *(versions[number] for number, _ in edit.operation.tail)]

    def _ruled(self, line: str, edit: Edit) -> Prelude:
        if edit.operation.keep > len(self.own.steps) - (edit.operation.kind != "insert"):
            self.notes.append("The ruling is about a step that comes after the start, so it changes nothing.")
            return self.own._replace(name=line, kind="ruling")
        steps = takewhile(lambda step: step.number not in self.later, self._after(edit))
        return self._replayed(line, list(steps))._replace(kind="ruling")


def stem(name: str) -> str:
    """Without the number that tells it from others of its kind."""
    return re.sub(r"(?<=\D) ?[0-9]{1,6}$", "", name).rstrip()


def _count(typed: str) -> int:
    if not (typed.strip().isascii() and typed.strip().isdigit()):
        raise Refusal(f"--sweep takes how many there are of a creature, as in goblin=2,4,6; not {shortened(typed)}.")
    return limits.bounded(typed.strip())


def _standing(state: State) -> set[str]:
    """The sides. One with no HP stated counts, since it is refused for that."""
    return {each.team for each in state.creatures.values() if each.team and each.hp != 0}


def _reworded(step: Step, vocabulary: Vocabulary) -> Step | None:
    """Without what these rules have no words for, and with their own library, as a script would play it."""
    declared = step.declaration
    verb, options = vocabulary.verb(declared.verb), _known(declared.options, vocabulary)
    if verb is None or (verb.name == "houserule" and not options):
        return None
    flags = (*verb.own_flags, *verb.vs_flags)
    own, *versus = (
        attrs.evolve(side, flags=tuple(each for each in side.flags if each in flags))
        for side in (declared.own, *declared.versus)
    )
    declared = attrs.evolve(declared, verb=verb.name, options=options, own=own, versus=tuple(versus), library=())
    return step._replace(events=(attrs.evolve(step.declared, declaration=declared), *step.events[1:]))


def _known(options: Mapping[str, Value], vocabulary: Vocabulary) -> dict[str, Value]:
    known = vocabulary.options
    return {name: value for name, value in options.items() if name in known and known[name].allows(value)}


def _halves(typed: str, usage: str) -> tuple[str, str]:
    name, sign, value = typed.partition("=")
    if not sign:
        raise Refusal(f"{usage}; not {shortened(typed)}.")
    return name.strip().lower(), value
