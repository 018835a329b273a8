"""A second, plain model of the ledger: a timeline of steps, a list of operations, and one re-run."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tests.referee import lines
from tests.referee.cup import Cup
from tests.referee.fifth import Srd51, Srd52
from tests.referee.holds import Holds
from tests.referee.levels import Levels
from tests.referee.table import Refused, Table, need

RULESETS = {"levels": Levels, "holds": Holds, "srd51": Srd51, "srd52": Srd52}
RULINGS = ("overrule", "replace", "insert", "void")


class Result(NamedTuple):
    step: int | None = None
    outcome: str | None = None
    margin: int | None = None
    ft: int | None = None
    changed: tuple = ()


@dataclass(frozen=True)
class Step:
    number: int
    label: str | None
    line: lines.Line
    cup: Cup
    after: Table | None = None
    result: Result | None = None
    opponents: tuple = ()


class Moment(NamedTuple):
    """How things stand after one operation."""

    steps: tuple = ()
    disputes: frozenset = frozenset()


class Referee:
    def __init__(self, opening):
        """`opening` is the `encounter` line."""
        _, _, *words = lines.split(opening)
        said = dict(word.split("=") for word in words)
        self.rules = RULESETS[said["rules"]]
        self.seed, self.table_only = int(said.get("seed", 0)), said.get("dice") == "table"
        options = {name: said.get(name, values[0]) for name, values in self.rules.OPTIONS.items()}
        self.start = Table(said["rules"], options)
        self.in_force, self.undone, self.operations = [Moment()], [], [Moment()]
        self.numbered = 0

    @property
    def steps(self):
        return self.in_force[-1].steps

    @property
    def table(self):
        return self.before(len(self.steps))

    def before(self, at):
        return self.steps[at - 1].after if at else self.start

    def state(self):
        return self.table.json() | {
            "conflicts": sorted(step.number for step in self.steps if step.result.outcome == "conflict"),
            "disputes": sorted(self.in_force[-1].disputes),
        }

    def do(self, text):
        words = lines.split(text.split(" because ")[0])
        result = Result()
        if words == ["undo"]:
            need(len(self.in_force) > 1, "there is nothing to undo")
            self.undone.append(self.in_force.pop())
        elif words == ["redo"]:
            need(self.undone, "there is nothing to redo")
            self.in_force.append(self.undone.pop())
        elif words[0] == "preview":
            return self.consider(words[1:])[1]
        else:
            moment, result = self.consider(words)
            self.in_force, self.undone = [*self.in_force, moment], []
            self.numbered = max(self.numbered, result.step or 0)
        self.operations.append(self.in_force[-1])
        return result

    def consider(self, words):
        """How things would stand after a line, and its result."""
        verb, (steps, disputes) = words[0], self.in_force[-1]
        if verb == "restore":
            need(1 <= int(words[1]) <= len(self.operations), "no such operation")
            return self.operations[int(words[1]) - 1], Result()
        if verb not in (*RULINGS, "rewind", "dispute", "uphold"):
            step = self.typed(words, self.table)
            return Moment((*steps, step), disputes), step.result
        at = self.place(words[1])
        number = steps[at].number
        if verb == "rewind":
            return Moment(steps[:at], disputes & {step.number for step in steps[:at]}), Result()
        if verb == "dispute":
            return Moment(steps, disputes | {number}), Result()
        if verb == "uphold":
            need(number in disputes, "it is not in dispute")
            return Moment(steps, disputes - {number}), Result()
        edited = getattr(self, verb)(steps[at], words[2:], self.before(at))
        timeline = [*steps[:at], *edited]
        for step in steps[at + (verb != "insert") :]:
            timeline.append(self.rerun(step, timeline[-1].after if timeline else self.start))
        was = {step.number: step.result.outcome for step in steps}
        changed = sorted(s.number for s in timeline if was.get(s.number, s.result.outcome) != s.result.outcome)
        result = (edited[0].result if edited else Result())._replace(changed=tuple(changed))
        return Moment(tuple(timeline), disputes if verb == "insert" else disputes - {number}), result

    def place(self, word):
        found = [
            at
            for at, step in enumerate(self.steps)
            if word in (str(step.number), step.label) or (word == "last" and step.line.verb not in ("next", "note"))
        ]
        need(found, "no such step")
        return found[-1]

    def decide(self, step, table, typed=None):
        play = self.rules(table, step.line, step.cup, typed).decide()
        result = Result(step.number, play.outcome, play.margin, play.ft)
        return replace(step, after=play.table, result=result, opponents=tuple(play.opponents))

    def rerun(self, step, table):
        try:
            return self.decide(replace(step, line=step.line.copy(), cup=step.cup.again()), table)
        except Refused:
            return replace(step, after=table, result=Result(step.number, "conflict"))

    def typed(self, words, table, old=None):
        label = None
        if words[0].startswith("@"):
            label, words = words[0][1:], words[1:]
            need(all(step.label != label for step in self.steps), "the label is taken")
        line = lines.read(words, table)
        old = old or Step(self.numbered + 1, label, line, Cup(self.seed, self.numbered + 1))
        if line.rolled is None and old.cup.given:
            trial = replace(old, line=line.copy(), cup=old.cup.again())
            old = replace(old, cup=old.cup.freed(self.decide(trial, table, line.copy()).cup))
        step = replace(old, line=line, cup=old.cup.again(line.rolled, self.table_only))
        return self.decide(step, table, line.copy())

    def overrule(self, step, words, table):
        line = lines.merge(step.line.copy(), words, table)
        typed = lines.merge(lines.Line(line.verb, vs=dict.fromkeys(step.line.vs, lines.Side())), words, table)
        typed.vs = {id: side for id, side in typed.vs.items() if side != lines.Side()}
        # A total is called with the whole of the step's bonus counted.
        typed.own = replace(typed.own, bonus=line.own.bonus)
        typed.vs = {id: replace(side, bonus=line.vs[id].bonus) for id, side in typed.vs.items()}
        return [self.decide(replace(step, line=line, cup=step.cup.again(typed.rolled)), table, typed)]

    def replace(self, step, words, table):
        return [self.typed(words, table, step)]

    def insert(self, step, words, table):
        return [self.typed(words, table)]

    def void(self, step, words, table):
        return []
