"""A second, plain model of the ledger: a timeline of steps, a list of operations, and one re-run."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from tests.referee import lines
from tests.referee.cup import Cup
from tests.referee.fifth import Srd51, Srd52
from tests.referee.holds import Holds
from tests.referee.levels import Levels
from tests.referee.table import Lapsed, Refused, Table, Turn, need, same_order

RULESETS = {"levels": Levels, "holds": Holds, "srd51": Srd51, "srd52": Srd52}
RULINGS = ("overrule", "replace", "insert", "void")
TURN_LINES = ("next", "remove", "order", "delay")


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
    contested: bool = False  # whether it has a d20 roll, or would have but for the GM's word
    opponents: tuple = ()
    goal: Turn | None = None  # the turn that it first went to, if it ended one
    lender: int | None = None  # the `next` that passes the turn which it was put into, which is then its goal
    loan: Cup | None = None  # that one's dice, as it left them
    vestige: bool = False  # the `next` that a voided `remove` left, which no line can name
    unplayed: tuple = ()
    reached: frozenset = frozenset()


class Moment(NamedTuple):
    """How things stand after one operation."""

    steps: tuple = ()
    disputes: frozenset = frozenset()


def turn_lines(steps):
    """What these steps say about whose turn it is."""
    return [(step.line.verb, step.line.names) for step in steps if step.line.verb in ("next", "delay")]


def last_loan(steps, lender):
    return next((step.loan for step in reversed(steps) if step.lender == lender and step.loan), None)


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
        self.numbered, self.ruled = 0, False

    @property
    def steps(self):
        return self.in_force[-1].steps

    @property
    def table(self):
        return self.before(len(self.steps))

    def before(self, at):
        return self.after(self.steps[:at])

    def after(self, steps):
        return steps[-1].after if steps else self.start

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
            self.ruled |= words[0] in RULINGS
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
            step = self.typed(words, len(steps))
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
        if verb == "insert":
            at, edited = self.insert(at, words[2:])
        else:
            edited = getattr(self, verb)(at, words[2:])
        rest = at + (verb != "insert")
        timeline = [*steps[:at], *edited]
        old, new = turn_lines(steps[at:rest]), turn_lines(step for step in edited if not step.vestige)
        anew = old != new
        for then, step in enumerate(steps[rest:], rest):
            table = self.after(timeline)
            anew = anew or not same_order(table.order, self.before(then).order)
            # A turn that went in an earlier ruling has no place among those who join in this one.
            old = self.before(then + 1).order
            lost = step.goal and step.goal.creature not in (*table.order, *old) and set(table.order) - set(old)
            if anew or lost:
                has_turn = step.lender and step.line.actor in table.order
                step = replace(step, goal=table.coming(step.line.actor) if has_turn else None)
            timeline.append(self.rerun(step, timeline, steps[then:]))
        was = {step.number: step.result.outcome for step in steps}
        changed = sorted(s.number for s in timeline if was.get(s.number, s.result.outcome) != s.result.outcome)
        result = (Result() if verb == "void" else edited[0].result)._replace(changed=tuple(changed))
        return Moment(tuple(timeline), disputes if verb == "insert" else disputes - {number}), result

    def place(self, word):
        found = [
            at
            for at, step in enumerate(self.steps)
            if word in (str(step.number), step.label) or (word == "last" and step.line.verb not in ("next", "note"))
        ]
        need(found and not self.steps[found[-1]].vestige, "no such step")
        return found[-1]

    def decide(self, step, earlier, later=(), typed=None):
        table, loan = self.after(earlier), None
        if step.lender and step.goal:
            lender = next((each for each in later if each.number == step.lender), None)
            loan = lender and lender.cup.continued(last_loan(earlier, lender.number))
            table = self.rules(table, lines.Line("next"), loan or step.cup, None).pass_into(step.goal)
        play = self.rules(table, step.line, step.cup, typed, step.goal).decide()
        ended = step.line.verb in TURN_LINES and (play.table.round, play.table.turn) != (table.round, table.turn)
        ended = ended or step.line.verb == "delay"
        return replace(
            step,
            after=play.table,
            result=Result(step.number, play.outcome, play.margin if play.measured else None, play.ft),
            contested=play.margin is not None,
            opponents=tuple(play.opponents),
            goal=play.goal or (play.table.now if ended else None),
            loan=loan,
            unplayed=tuple(play.unplayed),
            reached=frozenset(play.reached | ({"played in a passed turn"} if loan else set())),
        )

    def rerun(self, step, earlier, later):
        cup = step.cup.continued(last_loan(earlier, step.number))
        try:
            return self.decide(replace(step, line=step.line.copy(), cup=cup), earlier, later)
        except Refused as refusal:
            result = Result(step.number, "lapsed" if isinstance(refusal, Lapsed) else "conflict")
            return replace(step, after=self.after(earlier), result=result, contested=False, loan=None, unplayed=())

    def typed(self, words, at, old=None):
        label, earlier, later = None, self.steps[:at], self.steps[at:]
        if words[0].startswith("@"):
            label, words = words[0][1:], words[1:]
            need(all(step.label != label for step in self.steps), "the label is taken")
        line = lines.read(words, self.before(at))
        old = old or self.blank(label)
        if line.rolled is None and old.cup.given:
            trial = replace(old, line=line.copy(), cup=old.cup.again())
            old = replace(old, cup=old.cup.freed(self.decide(trial, earlier, later, line.copy()).cup))
        step = replace(old, line=line, cup=old.cup.again(line.rolled, self.table_only))
        return self.decide(step, earlier, later, line.copy())

    def blank(self, label=None, **more):
        return Step(self.numbered + 1, label, None, Cup(self.seed, self.numbered + 1), **more)

    def overrule(self, at, words):
        step, table = self.steps[at], self.before(at)
        line = lines.merge(step.line.copy(), words, table)
        typed = lines.merge(lines.Line(line.verb, vs=dict.fromkeys(step.line.vs, lines.Side())), words, table)
        typed.vs = {id: side for id, side in typed.vs.items() if side != lines.Side()}
        # A total is called with the whole of the step's bonus counted.
        typed.own = replace(typed.own, bonus=line.own.bonus)
        typed.vs = {id: replace(side, bonus=line.vs[id].bonus) for id, side in typed.vs.items()}
        step = replace(step, line=line, cup=step.cup.again(typed.rolled))
        try:
            return [self.decide(step, self.steps[:at], self.steps[at:], typed)]
        except Lapsed:
            return [self.rerun(step, self.steps[:at], self.steps[at:])]

    def replace(self, at, words):
        old = self.steps[at]
        if old.line.verb in ("next", "delay"):
            line = lines.read(words, self.before(at))
            if (line.verb, line.names) == (old.line.verb, old.line.names):
                return [self.typed(words, at, old)]
        return [self.typed(words, at, replace(old, goal=None, lender=None))]

    def insert(self, at, words):
        """Where the new step goes, and the step. An action that needs its turn goes into one that `next` passes."""
        try:
            return at, [self.typed(words, at)]
        except Refused:
            passing, actor = self.steps[at], lines.read(words, self.before(at)).actor
            if passing.line.verb != "next" or not passing.goal or not actor or "reaction" in words:
                raise
        first = at
        while first and self.steps[first - 1].lender == passing.number:
            first -= 1
        table = self.before(first)
        need(table.turn, "there are no turns")
        turn = table.coming(actor)
        need(passing.after.place(turn) < passing.after.place(passing.after.now), "that turn is not passed")
        at = next((n for n in range(first, at) if table.place(self.steps[n].goal) > table.place(turn)), at)
        return at, [self.typed(words, at, self.blank(goal=turn, lender=passing.number))]

    def void(self, at, words):
        """A `remove` that ended a turn leaves a `next` behind."""
        step = self.steps[at]
        if step.line.verb != "remove" or not step.goal:
            return []
        return [self.rerun(replace(step, line=lines.Line("next"), label=None, vestige=True), self.steps[:at], ())]
