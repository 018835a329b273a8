"""Seeded random fights in the whole language, with rulings, played through the public API.

`brawl(seed, rules)` gives the accepted lines of one, its `encounter` line first. To watch one being played,
iterate over `Brawl(seed, rules).play(book)`.
"""

from functools import lru_cache
from random import Random
from typing import NamedTuple

from ledger import Ledger, Refusal
from tests.laws.moves import Moves, Roll, has, word
from tests.laws.wording import PLAIN_DICE, TYPES

RULES = ("levels", "holds", "srd51", "srd52")
HISTORY_WEIGHTS = {
    "overrule": 10, "replace": 2, "insert": 4, "void": 4, "voids": 1, "tie": 1.5, "undo": 2, "rewind": 0.3,
    "restore": 0.7, "bookmark": 1, "dispute": 0.5, "uphold": 0.3,
}  # fmt: skip
OPTIONS = {
    "levels": ["all_actions_need_check=yes", "attack_modes_on_checks=yes", "tie=defender"],
    "holds": ["choke_timing=turn-start", "opposition=passive", "grapple_cost=attack", "flight_control=grappled"],
    "srd51": ["tie=actor"],
    "srd52": ["dc_base=10"],
}
TRIES = 12


class Played(NamedTuple):
    """A step as it was drafted, and the state that it was typed in."""

    draft: list
    before: dict


class Brawl(Moves):
    def __init__(self, seed, rules, length=40, rulings=0.15, faces=True):
        """Without `faces`, the ledger rolls every die."""
        super().__init__(Random(f"{rules} brawl {seed}"), rules)
        self.length, self.rulings, self.faces = length, rulings, faces
        options = self.maybe(0.25, self.critical()) + self.maybe(0.25, *OPTIONS[rules])
        self.opening = " ".join([f'encounter "Brawl {seed}" rules={rules} seed={seed}', *options])
        self.steps, self.bookmarks, self.last = {}, [], []

    def play(self, book):
        """Play on `book`, and yield each line tried with its `Result` or its `Refusal`. Most tries are not kept."""
        self.book = book
        yield self.opening, book.do(self.opening)
        cast = ["add"] * self.number(3, 5) + ["weapon", "power"] * self.number(1, 3) + ["impose"] * self.number(0, 1)
        for verb in cast + ["effect"] * self.number(0, 2) + ["order"] * self.chance(0.85):
            yield from self.one(lambda state, verb=verb: self.gm(state, verb))
        for _ in range(self.length):
            yield from self.one(self.history if self.steps and self.chance(self.rulings) else self.step)

    def one(self, make):
        state = self.book.state()
        for _ in range(TRIES):
            draft = make(state)
            for line in self.typings(draft):
                try:
                    result = self.book.do(line)
                except Refusal as refusal:
                    yield line, refusal
                    continue
                self.last = draft
                if result.step and draft[0] not in ("overrule", "preview"):
                    self.steps[result.step] = Played(draft[2 * (draft[0] in ("insert", "replace")) :], state)
                yield line, result
                return

    def typings(self, draft):
        """The draft with one face for each roll, then with two for some, then with the ledger's dice."""
        rolled = ["rolled=" + ",".join(self.pick("1234") for _ in range(self.number(1, 4)))]
        rolled *= has(draft, "attack", "cast", "act", "item", "damage", "next") and self.chance(0.3 * self.faces)
        rolls = self.faces and any(isinstance(each, Roll) for each in draft)
        for doubled in (0, 0.6, None) if rolls else (None,):
            words = [self.d20s(doubled) if isinstance(each, Roll) else each for each in draft]
            yield " ".join(words + rolled)

    def d20s(self, doubled):
        if doubled is None:
            return "?"
        return ",".join(str(self.face()) for _ in range(1 + self.chance(doubled)))

    def face(self):
        return self.pick([1, 20, 20]) if self.chance(0.12) else self.number(2, 19)

    def step(self, state):
        names = self.names(state)
        acted = bool(self.last) and self.last[0] in names and not has(self.last, "save", "free", "bonus")
        if len(names) < 2:
            return self.gm(state)
        if state.get("due") and self.chance(0.45):
            return self.answer(state)
        if acted and self.chance(0.22):
            return self.reply(state, names)
        if state["turn"] and self.chance(0.55 if acted else 0.2):
            return ["next", *self.maybe(0.2, *names)]
        if self.chance(0.03):
            return self.saying(state)
        draft = self.gm(state) if self.chance(0.25) else self.action(state)
        return ["then"] * self.chance(0.12 if self.last[:1] != ["then"] else 0.4) + draft

    def reply(self, state, names):
        """What follows at once on an action: a consequence typed by hand, or a Shield."""
        named = [name for name in names if name in str(self.last[1:4])] or names
        target = self.pick(named)
        if self.maybe(0.3, "Shield"):
            parry = ["act", "Parry", "interrupt", "armor=+3", "until=start"]
            return [target, *self.pick([["cast", "Shield"], ["cast", "Shield"], parry])]
        consequences = [
            ["damage", target, self.pick(PLAIN_DICE)],
            ["effect", target, *self.effect([])],
            ["impose", self.last[0], target, "dc=12"],
            ["set", target, "prone"],
            ["note", '"It howls"'],
            self.gm(state, "remove"),
        ]
        return ["then", *self.pick(consequences)]

    def history(self, state):
        verb = "redo" if self.last == ["undo"] and self.chance(0.5) else self.weighted(HISTORY_WEIGHTS)
        numbers = sorted(self.steps)
        number = self.pick(numbers[-10:] if verb == "rewind" or self.chance(0.5) else numbers)
        draft, before = self.steps[number]
        match verb:
            case "undo" | "redo":
                return [verb]
            case "bookmark":
                self.bookmarks.append(self.pick(["dawn", "noon", "dusk"]))
                return [verb, self.bookmarks[-1]]
            case "restore":
                return [verb, self.pick(self.bookmarks or [str(self.number(len(numbers) // 2 + 1, len(numbers) + 1))])]
            case "voids":
                several = ",".join(map(str, self.several(numbers[-15:], 3)))
                return ["void", "conflicts" if state["conflicts"] else several]
            case "tie":
                return ["overrule", str(number), f"after={self.pick(['none', *range(max(1, number - 3), number)])}"]
            case "overrule":
                return [verb, str(number), *self.second_thoughts(draft)]
            case "insert" if has(draft, "next") and len(before["creatures"]) > 1 and self.chance(0.6):
                late = self.pick(self.names(before))
                forgotten = [late, "save", Roll()] if self.chance(0.3) else self.action(before | {"turn": late}, late)
                return [verb, str(number), *forgotten]
            case "insert" | "replace":
                return [verb, str(number), *self.step(before)]
        return [verb, str(number)]

    def second_thoughts(self, draft):
        """Words for an `overrule` of a step that was drafted so."""
        draft = draft[draft[0] == "then" :]
        rolls = [each for each in draft if isinstance(each, Roll)]
        if rolls and self.chance(0.8):
            roll = self.pick(rolls)
            words = [[roll], [roll], ["bonus=+6"], ["bonus=-6"], ["adv"], ["dis"]]
            if roll.who:
                return ["vs", roll.who, *self.pick(words + [["passes"], ["fails"]] * has(draft, "save"))]
            aimed = [["crit"], ["cover=5"]] * has(draft, "attack", "hit")
            return self.pick([*words, ["outcome=success"], ["outcome=failure"], *aimed])
        match draft[0]:
            case "add" | "set":
                return self.pick([[f"hp={self.number(3, 60)}"], self.stats(0.15) or ["con=18"]])
            case "damage" | "heal":
                return [self.pick([*PLAIN_DICE, "30"])]
            case "effect":
                return self.pick([self.changes(), ["rounds=1"], ["until=end"], ["concentrate"]])
            case "order":
                names = [word(name) for name in self.book.state()["creatures"]]
                return self.random.sample(names, len(names))
            case "next":
                return [f"rolled={self.number(1, 4)}"]
        changes = [f"damage={self.harm()}", f"type={self.pick(TYPES)}", "dc=8", "dc=18", "hit=+9"]
        return [self.pick([each for each in changes if has(draft, each.split("=")[0])] or ["after=none"])]


@lru_cache(maxsize=256)
def brawl(seed, rules, *, length=40, rulings=0.15, faces=True):
    with Ledger(":memory:") as book:
        tried = Brawl(seed, rules, length, rulings, faces).play(book)
        return tuple(line for line, answer in tried if not isinstance(answer, Refusal))
