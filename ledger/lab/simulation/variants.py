"""Where each variant starts: the same moment of the fight, under other rules or after a ruling."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple

import attrs

from ledger.base.refusal import Refusal
from ledger.base.text import counted, listed, shortened
from ledger.engine.decide import decide
from ledger.history.difference import differs
from ledger.history.rerun import as_stored, rerun
from ledger.lab.simulation.plan import AS_PLAYED, Question
from ledger.language import encounter_line, tokens
from ledger.model.declaration import Declaration
from ledger.model.operations import RULINGS, Setup
from ledger.model.state import State
from ledger.model.stats import Value
from ledger.model.step import Step
from ledger.model.vocabulary import Vocabulary
from ledger.session import house_rules
from ledger.session.rulebooks import game_under, lexicon_for, vocabulary_of
from ledger.session.session import Session

MOST_SWEPT = 50


class Prelude(NamedTuple):
    """A variant's rules, the steps that lead to its start, and the state that they leave."""

    name: str
    setup: Setup
    steps: Sequence[Step]
    state: State
    swept: bool = False

    @property
    def next_step(self) -> int:
        return max((step.number for step in self.steps), default=0) + 1

    def with_options(self, options: Mapping[str, Value]) -> "Prelude":
        """They hold from here on, by a `houserule` step, so what has happened stands."""
        now = self.state.vocabulary.defaults | self.state.options
        if not (changed := {name: value for name, value in options.items() if value != now[name]}):
            return self
        decision = decide(game_under(self.setup), self.state, self.next_step, Declaration("houserule", options=changed))
        return self._replace(steps=[*self.steps, decision.step], state=decision.state)


class Variants:
    """`preludes` has one for each variant. `where` is the start in words, and `notes` are for the reader."""

    def __init__(self, session: Session, question: Question) -> None:
        self.session, self.fight = session, session.fight()
        game_under(self.fight.setup)  # It refuses rules that this release lacks.
        self.notes: list[str] = []
        steps = self.fight.timeline.steps()
        length, self.where = self._start(steps, question.at)
        self.later = {step.number for step in steps[length:]}
        self.own = self._replayed(AS_PLAYED, steps[:length])
        self.preludes = [self.own]
        if question.rules or question.settings:
            self.preludes.append(self._proposed(question.rules, question.settings))
        if question.sweep is not None:
            self.preludes += self._swept(question.sweep)
        if question.ruling is not None:
            self.preludes.append(self._ruled(question.ruling))

    def _start(self, steps: Sequence[Step], at: str | None) -> tuple[int, str]:
        """How many steps come before it, and what to call it."""
        if at is None:
            return len(steps), "the fight as it stands"
        if at.strip().lower() == "start":
            gm_lines = vocabulary_of(self.fight.setup).gm_lines
            return len(list(takewhile(lambda step: step.declaration.verb in gm_lines, steps))), "the start"
        place = self.fight.timeline.find(at.strip())
        return place.position + 1, f"just after step {place.step}"

    def _replayed(self, name: str, steps: Sequence[Step]) -> Prelude:
        return Prelude(name, self.fight.setup, steps, as_stored(self.fight.timeline.start(), steps).end)

    def _proposed(self, rules: str | None, settings: Sequence[str]) -> Prelude:
        prelude, options, names = self.own, {}, []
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
            names.append(house.name or house.base)
        given: dict[str, Value] = {}
        for setting in settings:
            name, text = _halves(setting, "--set takes OPTION=VALUE, as in --set escape_tie=escaper")
            if name in given:
                raise Refusal(f"--set gives {name} twice. Keep one.")
            given[name] = encounter_line.read_option(lexicon_for(prelude.setup), name, text)
            names.append(f"{name}={given[name]}")
        proposed = prelude.with_options(options | given)._replace(name=" ".join(names))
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
        for text in texts.rstrip(", ").split(","):
            value = encounter_line.read_option(lexicon_for(self.own.setup), name, text)
            yield self.own.with_options({name: value})._replace(name=f"{name}={value}", swept=True)

    def _ruled(self, typed: str) -> Prelude:
        line = tokens.cleaned(typed)
        words = [token.word for token in tokens.split(line).tokens]
        if words[:1] == ["preview"]:
            line, words = line.split(maxsplit=1)[-1], words[1:]
        if not words or words[0] not in RULINGS:
            raise Refusal(f'--ruling takes {listed(RULINGS, "or")}, as in --ruling "overrule 4 adv".')
        edit, timeline = self.session.do(f"preview {line}").edit, self.fight.timeline
        assert edit is not None
        new = {step.number: step for step in edit.steps}
        old = timeline.steps()
        versions = {step.number: step for step in old} | new
        steps = [*old[: edit.operation.keep], *(versions[number] for number, _ in edit.operation.tail)]
        if edit.operation.keep > len(self.own.steps) - (words[0] != "insert"):
            self.notes.append("The ruling is about a step that comes after the start, so it changes nothing.")
            return self.own._replace(name=line)
        return self._replayed(line, list(takewhile(lambda step: step.number not in self.later, steps)))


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
