"""Seeded random fights with random rulings, as lines of the language."""

from random import Random
from typing import NamedTuple

from tests.referee import lines
from tests.referee.drafts import DICE, HOLDS, Drafts
from tests.referee.referee import RULESETS, Referee
from tests.referee.table import Refused

HISTORY_WEIGHTS = {
    "overrule": 9, "replace": 3, "insert": 4, "void": 3, "undo": 3, "rewind": 0.5, "restore": 0.7,
    "dispute": 2, "uphold": 2,
}  # fmt: skip
DICELESS = ("add", "tag", "weapon", "note", "effect")


class Theme(NamedTuple):
    """What a fight leans towards, since an even mix seldom gets as far as a third death save."""

    stats: tuple = ()  # most of its creatures are given one of these
    favours: tuple = ()  # the verbs that it uses more
    hurry: float = 0.05  # the chance that a turn is passed before anything is done in it


THEMES = (
    Theme(),
    Theme(("pc maxhp=40 hp=0", "pc maxhp=40 hp=0", "pc maxhp=4 hp=3"), ("attack",), hurry=0.4),
    Theme(
        ("init=12", "init=12 pc=no hp=0", "pc=no hp=0", "init=20 dead", "poisoned", "invisible", "incapacitated"),
        ("delay", "remove", "void", "overrule"),
        hurry=0.3,
    ),
    Theme(),
    Theme(("maxhp=400 hp=400 evasion", "maxhp=400 hp=400 temp=5"), ("effect", "damage", "act")),
    Theme(
        ("incapacitated", "prone", "prone", "flies altitude=20", "paralyzed evasion"), ("walk", "stand", "set", "save")
    ),
)


class Fight(Drafts):
    """Iterate for the lines after `opening`. `expected` is then the referee's result, or its refusal."""

    def __init__(self, seed, rules, length=50, rulings=0.15):
        super().__init__(Random(f"{rules} {seed}"), rules, RULESETS[rules].OPTIONS)
        self.rules, self.length, self.rulings = rules, length, rulings
        self.theme = THEMES[seed % len(THEMES)]
        self.taste |= dict.fromkeys(self.theme.favours, 8)
        rate = self.pick([0, 0.15, 0.5])
        options = [f"{name}={self.pick(self.options[name])}" for name in self.options if self.chance(rate)]
        self.seeded = self.pick([0.02, 0.02, 0.5])
        table = self.maybe(0.15 * (self.seeded < 0.5), "dice=table")
        self.opening = " ".join([f'encounter "Fight {seed}" rules={rules} seed={seed}', *table, *options])
        self.referee, self.expected = Referee(self.opening), None

    def __iter__(self):
        cast, ordered = self.random.randint(2, 5), self.chance(0.7) or bool(self.theme.stats)
        weapons, grips = self.random.randint(0, 3), self.pick([0, 1, 2, 4])
        for verb in ["add"] * cast + ["weapon"] * weapons + ["impose"] * grips:
            yield self.played(self.with_dice([], self.gm(self.referee.table, verb)))
        for creature in list(self.referee.table.creatures.values()):
            if self.theme.stats and self.chance(0.75):
                yield self.played(["set", creature.word, self.pick(self.theme.stats)])
            if "effect" in self.theme.favours:
                yield self.played(["effect", creature.word, "Focus", "concentrate"])
        if ordered:
            yield self.played(self.with_dice([], self.gm(self.referee.table, "order")))
        for _ in range(self.length):
            make = self.history if self.chance(0.6 if self.referee.undone else self.rulings) else self.step
            while not self.probe(words := make()) and self.chance(0.92):
                pass
            yield self.played(words)

    def played(self, words):
        line = " ".join(words)
        try:
            self.expected = self.referee.do(line)
        except Refused as refusal:
            self.expected = refusal
        return line

    def probe(self, words):
        """The step that these words would decide, True for another legal line, or None."""
        referee, words = self.referee, lines.split(" ".join(words))
        if words[0] in ("undo", "redo"):
            return referee.undone if words[0] == "redo" else True
        table_only, referee.table_only = referee.table_only, False
        try:
            moment, result = referee.consider(words[words[0] == "preview" :])
        except Refused:
            return None
        finally:
            referee.table_only = table_only
        return next((step for step in moment.steps if step.number == result.step), True)

    def step(self, prefix=(), table=None):
        table = table or self.referee.table
        acted = table.spent[table.turn, "acted"] and not table.offers
        if table.turn and "delay" in self.theme.favours and self.chance(0.7 if table.delayed else 0.15):
            words = self.gm(table, "delay")
        elif table.turn and self.chance(0.35 + self.theme.hurry if acted else self.theme.hurry):
            words = ["next", *self.maybe(0.3, *(c.word for c in table.creatures.values()))]
        elif len(table.creatures) < 2 or self.chance(0.22):
            words = self.gm(table)
        else:
            words = self.action(table)
        label = self.maybe(0.05, "@mark", "@swing", "@slip") * (not prefix)
        return self.with_dice([*prefix, *label], words)

    def with_dice(self, prefix, words):
        """Add the GM's words for each roll, and then as many faces as the referee finds it needs."""
        step = self.probe(prefix + words)
        if not step:
            return prefix + words
        own, tail, vs = [], [], {}
        if step.contested:
            own, tail = self.roll_words(step, None), self.maybe(0.05, "outcome=success", "outcome=failure")
            vs = {opponent: self.roll_words(step, opponent) for opponent in step.opponents}
        if step.line.verb not in lines.GM_VERBS:
            tail += self.maybe(0.03, self.option())
        return self.with_faces(prefix + words, own, vs, tail, 1 - self.seeded)

    def with_faces(self, head, own, vs, tail, odds):
        def line():
            named = [["vs", *[c.word] * (c in naming), *words] for c, words in vs.items() if words]
            return [*head, *own, *(word for words in named for word in words), *tail]

        naming = vs if len(vs) > 1 or self.chance(0.3) else ()
        on_its_own = any(word.startswith("outcome=") for word in tail) and self.chance(0.5)
        if not on_its_own and (step := self.probe(line())):
            if step.contested or (step.line.verb, self.rules) == ("cast", "levels"):
                skips = self.only_the_target_rolls(step.line.verb)
                own += self.d20s(step.cup.d20s.get(step.line.actor), odds, 0.6) * (not skips)
            for opponent, words in vs.items():
                if step.line.verb not in ("attack", "aoo"):
                    words += self.d20s(step.cup.d20s.get(opponent.id), odds, 0.45)
        if (step := self.probe(line())) and self.chance(odds):
            faces = [str(self.random.randint(1, die.sides)) for die in step.cup.others]
            faces = [face if self.chance(0.95) else "?" for face in faces]
            if step.line.verb not in DICELESS:
                faces += [self.pick("1234") for _ in range(self.pick([0, 0, 0, 1, 4]))]
            faces = faces[: -1 if self.chance(0.03) else None] + self.maybe(0.01, "21") * bool(faces)
            tail += ["rolled=" + ",".join(faces)] * bool(faces)
        return line()

    def only_the_target_rolls(self, verb):
        return verb == "act" or (self.rules == "srd52" and verb in ("grapple", "push", "trip"))

    def d20s(self, count, odds, luck):
        """Faces, a called total or nothing. Now and then they are for a skipped roll, or miscounted."""
        if not self.chance(odds if count else 0.15 * odds):
            return []
        if self.chance(0.08):
            return [f"t{self.random.randint(2, 26)}"]
        count = self.pick([1, 2]) if not count or self.chance(0.01) else count
        spread = range(9, 21) if self.chance(luck) else range(1, 13)
        faces = [self.pick([1, 20] if self.chance(0.1) else spread) for _ in range(count)]
        return [",".join(str(face) if self.chance(0.97) else "?" for face in faces)]

    def roll_words(self, step, opponent, rate=1):
        verb, levels = step.line.verb, self.rules == "levels"
        restrains = levels and any(grip.level == 3 for grip in step.after.grips.values())
        if opponent and verb in ("attack", "aoo"):
            return self.maybe(0.3 * restrains, "undefended")
        if not opponent and self.only_the_target_rolls(verb):
            return []
        words = self.maybe(0.06 * rate, "adv") + self.maybe(0.06 * rate, "dis")
        words += self.maybe(0.08 * rate, "bonus=+2", "bonus=-3", "bonus=+6", "bonus=+1d4", "bonus=-1d4")
        if step.opponents and verb not in ("attack", "aoo", "act"):
            saves = self.rules == "holds" or (self.rules == "srd52" and verb != "escape")
            words += self.maybe(0.12 * rate, *(("str", "dex") if saves else ("athletics", "acrobatics")))
        if opponent and verb != "act":
            words += self.maybe(0.04 * rate, "willing") or self.maybe(0.15 * restrains, "undefended")
        return words + self.maybe(0.3 * (verb == "save" and restrains), "undefended")

    def history(self):
        referee = self.referee
        unplayed = [(step, turn) for step in referee.steps for turn in step.unplayed if step.line.verb == "next"]
        if unplayed and self.chance(0.3):
            step, turn = self.pick(unplayed)
            table = step.after.copy()
            table.turn, table.offers, table.dues = turn.creature, [], []
            return self.with_dice(["insert", str(step.number)], self.action(table))
        verb = self.weighted(HISTORY_WEIGHTS | {"redo": 20 if referee.undone else 0.5})
        if verb in ("undo", "redo") or not referee.steps:
            return ["redo" if verb == "redo" else "undo"]
        if verb == "restore":
            return [verb, str(max(1, len(referee.operations) - self.random.randint(-1, 8)))]
        if verb == "uphold" and (disputes := referee.state()["disputes"]):
            return [verb, str(self.pick(disputes))]
        count = len(referee.steps)
        at = self.random.randrange(max(0, count - 8) if verb == "rewind" or self.chance(0.5) else 0, count)
        step = referee.steps[at]
        head = [verb, step.label or ("last" if at == count - 1 and self.chance(0.5) else str(step.number))]
        if verb == "overrule":
            words = self.overrule(head, referee.place(head[1]) if step.line.verb not in ("next", "note") else at)
        elif verb in ("replace", "insert"):
            words = self.step(head, referee.before(at))
        elif verb == "uphold" and referee.ruled:  # It might have something left to settle, which is not modelled.
            words = [verb, "0"]
        else:
            words = head
        return self.maybe(0.08 * (verb not in ("dispute", "uphold")), "preview") + words

    def overrule(self, head, at):
        step, table = self.referee.steps[at], self.referee.before(at)
        verb, head = step.line.verb, [head[0], str(step.number)]
        actor = table.creatures.get(step.line.actor)
        if verb in ("add", "set"):
            return head + (self.stats(table, 0.15) or ["str=18"])
        if verb == "impose":
            return [*head, self.pick(["dc=8", "dc=16", *filter(None, HOLDS[self.family])])]
        if verb in ("damage", "heal") and self.chance(0.6):
            return [*head, self.pick(DICE)]
        if verb == "weapon":
            return [*head, self.pick([self.damage(), "hit=+3", "kind=light", "kind=other", "ranged"])]
        if verb in ("houserule", "next") and self.chance(0.6):
            return [*head, self.option()]
        if not actor:
            faces = ",".join(str(self.random.randint(1, die.sides)) for die in step.cup.others)
            return [*head, f"rolled={faces}"] if faces else ["void", head[1]]
        tail = self.maybe(0.2, self.option()) + self.maybe(0.1 * (verb not in ("save", "check")), "force")
        if verb in ("attack", "aoo", "walk", "drag", "move", "push", "rush", "throw", "cast") and self.chance(0.25):
            tail += [word for word in self.own_words(verb, actor, table) if word[0] != '"']
        own, vs = [], {}
        if step.contested:
            tail += self.maybe(0.2, "outcome=success", "outcome=failure")
            tail = ["outcome=none"] if step.result.margin is None and self.chance(0.5) else tail
            own = self.maybe(0.1, "normal") or self.roll_words(step, None, 2)
            vs = {opponent: self.roll_words(step, opponent, 2) for opponent in step.opponents}
        words = self.with_faces(head, own, vs, tail, 0.3)
        return words if words != head else self.overrule(head, at)
