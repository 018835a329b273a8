"""Random steps for a whole fight, drafted from nothing but its JSON state. A d20 is left as a `Roll`."""

from collections import defaultdict
from typing import NamedTuple

from tests.laws.wording import CONDITIONS, EFFECTS, PLAIN_DICE, SKILLS, TYPES, Wording

NAMES = ["Ana", "Bo", "Cy", "Dov", "Eli", "Fay", "Gus"]
# Each stock power's verb, how many targets it takes at most, and whether they save.
STOCK = {
    "Dash": ("act", 0, False), "Dodge": ("act", 0, False), "Help": ("act", 1, False), "Hide": ("act", 0, False),
    "Disengage": ("act", 0, False), "Ready": ("act", 0, False), '"Reckless Attack"': ("act", 0, False),
    "Rage": ("act", 0, False), "Bless": ("cast", 3, False), "Enlarge": ("cast", 1, False),
    "Fireball": ("cast", 3, True), '"Healing Word"': ("cast", 1, False), '"Hold Person"': ("cast", 2, True),
    '"Misty Step"': ("cast", 0, False),
}  # fmt: skip
GM_WEIGHTS = {
    "add": 1.5, "set": 4, "weapon": 1, "power": 1, "remove": 1.2, "order": 0.7, "delay": 1.2, "damage": 5, "heal": 2,
    "impose": 4, "separate": 0.5, "effect": 7, "rename": 0.5, "houserule": 0.5, "aside": 1, "fall": 0.2,
}  # fmt: skip
ACTION_WEIGHTS = {"attack": 8, "deed": 7, "own": 3, "stock": 5, "check": 1.5, "save": 1, "wrestle": 4, "walk": 1}
HOLDS = {"levels": ["dominated", "restrained"], "holds": ["pin", "choke"]}
IN_A_GRIP = {"levels": ["raise", "throw", "move", "release"], "holds": ["pin", "choke", "throw", "release"]}


class Roll(NamedTuple):
    """Where the faces of one d20 roll go. `who` is None for the actor's own."""

    who: str | None = None


def word(name):
    return name.replace(" ", "")


def has(words, *keys):
    return any(isinstance(each, str) and each.split("=")[0] in keys for each in words)


class Moves(Wording):
    def __init__(self, random, rules):
        super().__init__(random)
        self.rules = rules
        self.kit = defaultdict(dict)  # (creature, "weapon" or "power" or "rider") -> {name: words}

    def names(self, state):
        return [word(name) for name in state["creatures"]]

    def several(self, names, most):
        return self.random.sample(names, self.number(1, min(most, len(names))))

    def gm(self, state, verb=None):
        names = self.names(state)
        verb = (verb or self.weighted(GM_WEIGHTS)) if len(names) > 1 else "add"
        if verb == "add":
            return ["add", *self.newcomer(names)]
        one, other = self.random.sample(names, 2)
        some = f"{one},{other}" if one != other and self.chance(0.15) else one
        by = self.maybe(0.5, f"by={other}")
        match verb:
            case "set":
                return [verb, some, *self.restat()]
            case "weapon" | "power":
                return [verb, one, *self.equip(one, verb)]
            case "remove":
                down = [word(name) for name, each in state["creatures"].items() if each["hp"] == 0]
                return [verb, self.pick(down * 4 + [one, word(state["turn"] or one)])]
            case "order":
                numbered = [f"{name}={self.number(9, 14)}" for name in self.several(names, len(names))]
                return [verb, *self.pick([self.random.sample(names, len(names))] * 3 + [numbered, numbered, []])]
            case "damage":
                return [verb, some, self.pick([*PLAIN_DICE, "14", "25"]), *self.maybe(0.5, *TYPES), *by]
            case "heal":
                return [verb, some, self.pick(PLAIN_DICE), *by]
            case "impose":
                hold = self.maybe(0.4, *HOLDS[self.rules]) if self.rules in HOLDS else []
                gives = self.maybe(0.4, "gives=restrained", "gives=blinded", "gives=Marked")
                return [verb, one, other, *hold, *self.maybe(0.5, "dc=10", "dc=14"), *gives]
            case "separate":
                return [verb, one, other]
            case "effect":
                return [verb, some, *self.effect(by)]
            case "rename":
                return [verb, one, self.pick(["Zed", "Yan", "Quin"])]
            case "houserule":
                return [verb, self.critical()]
            case "aside":
                asides = [["note", '"A bell rings"'], ["roll", self.pick(PLAIN_DICE[:4])], ["tag", one, '"muddy"']]
                return self.pick([[*each, *self.maybe(0.3, "secret")] for each in asides] + [["end", '"A truce"']])
        return [verb, one]

    def critical(self):
        return f"critical={self.pick(['dice', 'max', 'total', 'none'])}"

    def newcomer(self, names):
        hp = [f"hp={self.pick([self.number(4, 14), self.number(15, 60)])}"] * self.chance(0.95)
        if len(names) > 1 and self.chance(0.15):
            return self.pick([["Rat", "count=2", *hp], ["Net", "object", "ac=10", *hp]])
        name = self.pick([name for name in NAMES if name not in names] or NAMES)
        return [name, *hp, *self.stats(), *["pc"] * self.chance(0.55)]

    def restat(self):
        flag = self.pick([*CONDITIONS, "dead", "stable", "stable"])
        health = [f"temp={self.number(0, 9)}", f"maxhp={self.number(3, 30)}", f"hp={self.number(0, 20)}"]
        return self.pick([[flag], [f"{flag}=no"], [self.pick(health)], self.stats(0.15) or ["prone=no"]])

    def equip(self, owner, verb):
        if verb == "weapon":
            kind, name = verb, self.pick(["bite", "axe", "sling"])
            words = [f"hit={self.number(2, 7):+}", *["ranged"] * (name == "sling"), *self.strike(1.4)]
            words += self.maybe(0.3, "kind=natural", "kind=other", "kind=spell")
        elif self.chance(0.45):
            kind, name, words = "rider", self.pick(["Sneak", "Wallop"]), self.rider()
        else:
            kind, name = verb, self.pick(["Breath", "Gaze"])
            words = [*self.maybe(0.4, "cast", "item", "act"), *self.maybe(0.3, "bonus", "free"), *self.deed()]
            words += self.on_self()
        self.kit[owner, kind][name] = words
        return [name, *words]

    def effect(self, by):
        if self.chance(0.15):
            return [self.pick([*EFFECTS, "concentration", "concentration", "restrained", "stunned"]), "off"]
        saved = self.chance(0.2)
        again = ["repeat", f"save={self.pick(['con', 'wis', 'dex'])}", "dc=12"] * saved
        what = [self.pick(CONDITIONS)] if self.chance(0.35) else [self.pick(EFFECTS), *self.changes()]
        return [*what, *self.endings(False), *again, *by, *self.maybe(0.04, "secret")]

    def action(self, state, actor=None):
        names = self.names(state)
        if state["offers"] and not actor and self.chance(0.6):
            offer = self.pick(state["offers"])
            rest = self.strike(0.7) if offer["verb"] == "aoo" else ["vs", Roll(word(offer["target"]))]
            return [word(offer["to"]), offer["verb"], word(offer["target"]), Roll(), *rest]
        on_turn = state["turn"] and self.chance(0.75)
        actor = actor or (word(state["turn"]) if on_turn else self.pick(names))
        others = [name for name in names if name != actor] or names
        kind = self.weighted(ACTION_WEIGHTS)
        head, rest = getattr(self, "_" + kind)(state, actor, others)
        waits = state["turn"] and actor != word(state["turn"]) and kind != "save"
        cost = [self.pick(["free", "free", "reaction", "force", "interrupt"])] if waits else []
        return [actor, *head, *(cost or self.maybe(0.2, "bonus", "bonus", "free", "action")), *rest]

    def roll(self, who=None):
        rare = self.maybe(0.06, "adv", "dis", "flat") + self.maybe(0.06, "bonus=+2", "bonus=-3", "bonus=+1d4")
        return [Roll(who), *rare]

    def saves(self, targets):
        said = [self.maybe(0.1, "passes", "fails") or self.roll(target) for target in targets]
        return [each for target, words in zip(targets, said, strict=True) for each in ("vs", target, *words)]

    def aim(self, actor):
        """The words that go with an attack roll."""
        powers = [*self.kit[actor, "rider"], *self.maybe(0.15, '"Reckless Attack"', "Rage")]
        using = [f"using={self.pick(powers)}"] if powers and self.chance(0.6) else []
        odds = {"crit": 0.07, "cover=2": 0.07, f"for={self.number(1, 15)}": 0.07, self.critical(): 0.04}
        return [*self.roll(), *using, *self.some(odds), *self.maybe(0.04, "outcome=success", "outcome=failure")]

    def _attack(self, state, actor, others):
        target, weapons = self.pick(others), self.kit[actor, "weapon"]
        grips = [grip for grip in state["grips"] if word(grip["by"]) != actor]
        limb = []
        if grips and self.maybe(0.3, "limb"):
            grip = self.pick(grips)
            target, limb = word(grip["by"]), [self.pick(["limb", f"limb={word(grip['on'])}"])]
        if weapons and self.chance(0.75):
            name = self.pick(weapons)
            words, stored = [f"with={name}"] * self.chance(0.7), weapons[name]
        else:
            stored = [*self.maybe(0.15, "ranged"), *self.strike()] if self.chance(0.8) else []
            words = ["with=unarmed", *self.maybe(0.6, "hit=+6"), *stored]
        aim = self.aim(actor)
        ridden = [each for name, rider in self.kit[actor, "rider"].items() if f"using={name}" in aim for each in rider]
        saves = self.saves([target]) if has(stored + ridden, "save") else []
        return ["attack", target], [*limb, *aim, *words, *self.on_self(), *saves]

    def aimed(self, actor, others, words):
        """The targets of a deed with these words, the words for the actor's roll, and those for the saves."""
        words = words[: words.index("self")] if "self" in words else words
        attack = has(words, "hit", "ranged")
        targets = [self.pick(others)] if attack else self.several(others + [actor] * self.chance(0.3), 3)
        own = self.aim(actor) if attack else [Roll()] * (self.rules == "levels")
        if not has(words, "hit", "ranged", "save", "damage", "grab") and self.chance(0.3):
            return [], own, []
        return [",".join(targets)], own, self.saves(targets) if has(words, "save") else []

    def _deed(self, state, actor, others):
        words = self.deed()
        targets, own, saves = self.aimed(actor, others, words)
        head = [self.pick(["cast", "cast", "act", "item"]), self.pick(["Zap", "Mend", "Jinx"]), *targets]
        return head, [*own, *words, *self.on_self(), *saves]

    def _own(self, state, actor, others):
        if not (powers := self.kit[actor, "power"]):
            return self._deed(state, actor, others)
        name = self.pick(powers)
        targets, own, saves = self.aimed(actor, others, powers[name])
        louder = self.maybe(0.2, f"damage={self.harm()}") if has(powers[name], "damage") else []
        return [*self.maybe(0.5, "act", "cast"), name, *targets], [*own, *louder, *saves]

    def _stock(self, state, actor, others):
        name = self.pick(STOCK)
        verb, most, saved = STOCK[name]
        targets = self.several(others + [actor] * (name != "Help"), most) if most and self.chance(0.97) else []
        own = [Roll()] * (self.rules == "levels" and verb == "cast")
        return [verb, name, *[",".join(targets)] * bool(targets)], [*own, *self.saves(targets * saved)]

    def _check(self, state, actor, others):
        head, target = ["check", self.pick(SKILLS)], self.pick(others)
        if self.chance(0.35):
            return head, [*self.maybe(0.8, "dc=12"), *self.roll()]
        words = [*self.roll(), *self.follows(1.2)]
        if self.chance(0.5):
            return [*head, target], [f"against={self.pick(SKILLS)}", *words, "vs", *self.roll(target)]
        return [*head, target], [*["dc=11"] * self.chance(0.8), *words]

    def _save(self, state, actor, others):
        hurts = [*self.damage(), *self.maybe(0.6, "half")] * self.chance(0.7)
        return ["save", self.pick(["dex", "dex", "str", "con", "wis"])], ["dc=12", *self.roll(), *hurts]

    def _wrestle(self, state, actor, others):
        held = [word(grip["on"]) for grip in state["grips"] if word(grip["by"]) == actor]
        holders = [word(grip["by"]) for grip in state["grips"] if word(grip["on"]) == actor]
        if holders and self.chance(0.6):
            against = holders if self.rules in HOLDS else [self.pick(holders)]
            rolls = [each for holder in against for each in ("vs", holder, Roll(holder))]
            return ["escape", *against * (self.rules not in HOLDS)], [*self.roll(), *rolls]
        if held and self.chance(0.6):
            verb, target = self.pick(IN_A_GRIP.get(self.rules, ["release", "push"])), self.pick(held)
        else:
            verb = self.pick(["grapple"] if self.rules == "holds" else ["grapple", "grapple", "trip", "push"])
            target = self.pick(others)
        own = self.roll() * (self.rules != "srd52")
        return [verb, target], [*own, "vs", *self.roll(target)] * (verb != "release")

    def _walk(self, state, actor, others):
        if self.chance(0.4):
            return ["stand"], []
        return ["walk"], [f"ft={self.pick([5, 10, 15, 20, 30, 40])}"]

    def answer(self, state):
        """A save that has fallen due."""
        due = self.pick(state["due"])
        about = f'"{due["about"]}"' if " " in due["about"] else due["about"]
        return [word(due["to"]), "save", *self.maybe(0.5, about), *self.roll()]

    def saying(self, state):
        one, other = self.random.sample(self.names(state), 2)
        actor, amount = word(state["turn"] or one), str(self.number(1, 12))
        return self.pick(
            [
                [one, "takes", amount, self.pick(TYPES)],
                [one, "heals", amount],
                [actor, "hits", other, "for", amount],
                [actor, "misses", other],
                [actor, "dodge"],
                ["end", "turn"],
            ]
        )
