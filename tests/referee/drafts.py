"""Random lines with no faces in them yet, leaning towards whatever the fight has made possible."""

from collections import defaultdict

from tests.referee.lines import TYPES
from tests.referee.table import CONDITIONS, SIZES

NAMES = ["Ana", "Bo", "Cy", "Dov", "Eli", "Fay", "Gus"]
DICE = ["1d4", "1d6", "1d8+1", "2d6", "1d4-2", "1d6+1d4", "3", "7", "12"]
FLAG_ODDS = {
    "proficient": 0.7, "extra-limbs": 0.12, "extra-arms": 0.2, "limbless": 0.06, "breathless": 0.06,
    "ungrappleable": 0.03, "swims": 0.3, "flies": 0.4, "hovers": 0.15, "underwater": 0.12, "prone": 0.06,
    "incapacitated": 0.02, "pc": 0.55, "evasion": 0.2,
}  # fmt: skip
DEFENDED = (*TYPES, "nonmagical", "nonmagical", "physical")
GM_WEIGHTS = {
    "add": 2, "set": 7, "tag": 0.5, "weapon": 2, "remove": 1, "order": 1.5, "delay": 2, "damage": 3,
    "heal": 3, "impose": 12, "separate": 1, "houserule": 2, "roll": 0.3, "note": 0.5, "effect": 1.5,
}  # fmt: skip
SHARED = {"attack": 3, "act": 1, "save": 0.7, "check": 0.3, "walk": 1, "stand": 0.2, "cast": 0.8, "item": 0.3}
LOOSE = {
    "levels": {"grapple": 5, "tackle": 1, "trip": 1, "push": 1, "shove": 0.2, "rush": 1, "maneuver": 0.5},
    "holds": {"grapple": 5},
    "srd": {"grapple": 5, "trip": 1, "push": 1, "shove": 0.5},
}
HOLDING = {
    "levels": {"raise": 5, "move": 2, "throw": 1.5, "joint": 3, "release": 1, "struggle": 1},
    "holds": {"pin": 3, "choke": 3, "throw": 1.5, "trip": 0.3, "drag": 3, "release": 1},
    "srd": {"drag": 2, "release": 1},
}
HOLDS = {"levels": ["dominated", "restrained"], "holds": ["pin", "choke"], "srd": [""]}


class Drafts:
    def __init__(self, random, rules, options):
        self.random, self.options = random, options
        self.family = "srd" if rules.startswith("srd") else rules
        self.airborne = 0.6 if rules != "levels" and self.chance(0.35) else 0.03
        self.mixed_sizes = self.chance(0.6)
        # Each fight has its own tastes, which takes some much deeper than an even mix would.
        self.taste = defaultdict(lambda: self.pick([0.1, 0.3, 1, 1, 3]))

    def chance(self, odds):
        return self.random.random() < odds

    def pick(self, choices):
        return self.random.choice(list(choices))

    def weighted(self, weights):
        return self.random.choices(list(weights), [weights[key] * self.taste[key] for key in weights])[0]

    def maybe(self, odds, *words):
        return [self.pick(words)] if self.chance(odds) else []

    def option(self):
        name = self.pick(self.options)
        return f"{name}={self.pick(self.options[name])}"

    def stats(self, table, rate):
        between = self.random.randint
        odds = {
            f"size={self.pick(SIZES[:5] + SIZES[1:4] + SIZES[5:])}": 0.7 * self.mixed_sizes,
            f"str={between(3, 20)}": 0.8,
            f"dex={between(3, 20)}": 0.8,
            f"con={between(6, 18)}": 0.3,
            f"athletics={between(-1, 8):+}": 0.5,
            f"acrobatics={between(-1, 8):+}": 0.4,
            f"concentration={between(0, 9):+}": 0.3,
            f"{self.pick(['str', 'dex', 'wis'])}-save={between(-1, 7):+}": 0.3,
            f"hp={between(1, 45)}": 0.85,
            f"maxhp={between(5, 30)}": 0.12,
            f"temp={between(0, 8)}": 0.1,
            f"{self.pick(['resist', 'immune', 'vulnerable'])}={self.pick(DEFENDED)}": 0.3,
            f"ac={between(8, 18)}": 0.3,
            f"speed={self.pick([0, 5, 15, 20, 25, 40, 60])}": 0.3,
            f"hands={between(0, 4)}": 0.15,
            f"carrying={between(0, 2)}": 0.2,
            f"attacks={between(1, 3)}": 0.6,
            f"pb={between(2, 5)}": 0.3,
            f"unarmed={self.pick(DICE)}": 0.4,
            f"init={between(8, 14)}": 0.4,
            f"altitude={self.pick([0, 5, 10, 15, 20, 30, 30, 250])}": self.airborne,
            f"mount={self.pick(['none', *(c.word for c in table.creatures.values())])}": 0.25,
        }
        flags = [f"{flag}{self.pick(['', '=no']) if rate < 1 else ''}" for flag in FLAG_ODDS]
        odds |= dict(zip(flags, FLAG_ODDS.values() if rate == 1 else [0.3] * len(flags), strict=True))
        return [word for word in odds if self.chance(odds[word] * rate)]

    def gm(self, table, verb=None):
        names = [c.word for c in table.creatures.values()]
        verb = verb or (self.weighted(GM_WEIGHTS | {"fall": 0.3 + 8 * self.airborne}) if len(names) > 1 else "add")
        verb = verb if names else "add"
        if verb == "add" and self.chance(0.08):
            return ["add", "Rat", "count=2", *self.stats(table, 1)]
        if verb == "add":
            return ["add", self.pick([n for n in NAMES if n not in names] or NAMES), *self.stats(table, 1)]
        one, other = self.random.sample(names * (1 + (len(names) < 2)), 2)
        some = f"{one},{other}" if one != other and self.chance(0.15) else one
        some = "rat*" if "Rat1" in names and self.chance(0.2) else some
        return [verb, *self.gm_words(table, verb, names, one, other, some)]

    def gm_words(self, table, verb, names, one, other, some):
        match verb:
            case "set":
                return self.restat(table, some)
            case "effect":
                return [one, "Focus", "concentrate"]
            case "tag":
                return [some, self.pick(['"blessed"', '"slowed"']), *self.maybe(0.2, "off")]
            case "weapon":
                kinds = [f"kind={kind}" for kind in ("unarmed", "natural", "light", "spell", "spell", "other")]
                words = self.maybe(0.7, *kinds) + self.maybe(0.7, "hit=+2", "hit=+6") + self.maybe(0.2, "ranged")
                name, words = self.pick(["axe", "dagger", "ray"]), [*words, *self.maybe(0.7, self.damage())]
                is_numbered = any(each.startswith(("hit=", "damage=")) for each in words)
                return [some, name, *words, *["hit=+2"] * (name == "dagger" and not is_numbered)]  # Not the library's.
            case "remove":
                return [table.creatures[table.turn].word if table.turn and self.chance(0.7) else some]
            case "order":
                return self.random.sample(names, self.random.randint(0, len(names)) * self.chance(0.6))
            case "delay":
                awaited = [table.creatures[id].word for id in table.delayed.values() if id in table.creatures]
                return [self.pick(awaited * 3 + [one])]
            case "fall":
                return [self.pick([c.word for c in table.creatures.values() if c.altitude] or [one])]
            case "damage":
                some = self.pick([c.word for c in table.creatures.values() if c.focus] * 3 + [some])
                return [some, self.pick([*DICE, "18", "30", "70", "90", "90"]), *self.maybe(0.5, *TYPES)]
            case "heal":
                return [self.pick([c.word for c in table.creatures.values() if c.out] + [some]), self.pick(DICE)]
            case "impose":
                crowded = [c.word for c in table.creatures.values() if table.level(c) and c.word != one]
                other = self.pick(crowded) if crowded and self.chance(0.4) else other
                dc = self.maybe(0.2, "dc=10", "dc=14")
                return [one, other, *filter(None, self.maybe(0.55, *HOLDS[self.family])), *dc]
            case "separate":
                return [one, other]
            case "houserule":
                return [self.option()]
            case "roll":
                return [self.pick(DICE[:6])]
        return ['"a cheer goes up"']

    def restat(self, table, some):
        if self.chance(0.5):
            return [some, *(self.stats(table, 0.12) or ["prone=no"])]
        suffering = [[c.word, f"{flag}=no"] for c in table.creatures.values() for flag in CONDITIONS if c.has(flag)]
        for c in table.creatures.values():
            suffering += [[c.word, "stable" if c.fate == "dying" else f"{c.fate}=no"]] * bool(c.fate)
        if suffering and self.chance(0.4):
            return self.pick(suffering)
        return [some, self.pick([*CONDITIONS, "incapacitated", "incapacitated", "prone", "dead"])]

    def kind_of_harm(self):
        return self.maybe(0.4, *(f"type={type}" for type in TYPES))

    def damage(self):
        return f"damage={self.pick(DICE)}"

    def action(self, table):
        everyone = list(table.creatures.values())
        if table.dues and self.chance(0.5):
            due = self.pick(table.dues)
            return [table.creatures[due.to].word, "save", *self.maybe(0.7 * (due.about != "mount"), due.about)]
        if table.offers and self.chance(0.75):
            offer = self.pick(table.offers + [offer for offer in table.offers if offer.verb == "counter"])
            actor, verb, target = table.creatures[offer.to], offer.verb, table.creatures[offer.target]
            own = self.own_words(offer.maneuver if verb == "counter" else verb, actor, table)
            own = [word for word in own if word[0] != '"']
            return [*self.maybe(0.8, actor.word), verb, *self.maybe(0.3, target.word), *own]
        on_turn = table.turn and self.chance(0.8)
        actor = table.creatures[table.turn] if on_turn else self.pick(everyone)
        verb = self.weighted(self.verbs(table, actor))
        words = [*self.maybe(0.8 if on_turn else 1, actor.word), verb]
        others = [c for c in everyone if c is not actor] or everyone
        if verb in HOLDING[self.family] and verb != "struggle":
            near = table.held(actor) if self.chance(0.95) else []
            words += self.maybe(0.7, self.pick(near or others).word)
        elif verb == "escape" and self.family == "srd":
            words += self.maybe(0.7, self.pick(table.holders(actor) or others).word)
        elif verb in ("attack", "act") or verb in LOOSE[self.family]:
            words += ['"Blast"'] * (verb == "act")
            words.append(self.pick(others + [c for c in others if table.level(c) or c.incapacitated]).word)
        interrupts = table.turn and not on_turn
        free = verb in ("save", "check")
        forced, own = self.maybe(0.25 if interrupts else 0.06, "force") * (not free), self.own_words(verb, actor, table)
        own += self.maybe(0.4 if interrupts else 0.04, "reaction") * (not free and verb not in ("release", "act"))
        # After damage, `force` could be its type.
        return words + (forced + own if verb in ("attack", "act") else own + forced)

    def verbs(self, table, actor):
        weights = SHARED | LOOSE[self.family] | dict.fromkeys([*HOLDING[self.family], "escape"], 0.1)
        if table.held(actor):
            weights |= {verb: 2 * weight for verb, weight in HOLDING[self.family].items()}
        if table.level(actor):
            weights["escape"] = 3 + 2 * table.level(actor)
            if table.options.get("all_actions_need_check") == "yes":
                weights["struggle"] = 10
        if table.passing[actor.id, "cast"] or table.passing[actor.id, "permit"]:
            weights |= {"attack": 20, "cast": 4, "item": 3}
        if any(c.mount == actor.id for c in table.creatures.values()):
            weights["walk"] = 8
        return weights | ({"stand": 8, "walk": 8} if actor.prone else {})

    def own_words(self, verb, actor, table):
        levels, ft = self.family == "levels", f"ft={self.pick([3, 5, 5, 7, 10, 10, 15, 16, 20, 30, 31])}"
        match verb:
            case "attack" | "aoo":
                weapons = [*actor.weapons, "unarmed", "natural", "dagger", "light", "spell", "other"]
                weapons += ["spell"] * 9 * table.passing[actor.id, "cast"]
                words = self.maybe(0.5, f"with={self.pick(weapons)}") + self.maybe(0.2, "hit=+5", "hit=-1")
                drains = self.maybe(0.12, "damage=7 saps=all", "damage=40 saps=all")
                words += (drains or self.maybe(0.4, self.damage())) + self.maybe(0.15, "ranged") + self.kind_of_harm()
                words += self.maybe(0.3, "crit", "crit=no", "crit=no") + self.maybe(0.1, "cover=2", "cover=5")
                return words + self.maybe(0.1, "magical")
            case "act":
                words = [f"save={self.pick(['dex', 'dex', 'str', 'wis'])}", f"dc={self.random.randint(8, 16)}"]
                words += self.maybe(0.4, "cover=2", "cover=5") * (words[0] == "save=dex")
                return [*words, self.damage(), *self.maybe(0.6, "half"), *self.kind_of_harm()]
            case "save":
                hurts = self.maybe(0.4, self.damage())
                ability = self.pick(["dex", "dex", "str", "con", "wis"])
                return [
                    ability,
                    f"dc={self.random.randint(8, 16)}",
                    *hurts,
                    *(self.maybe(0.5, "half") + self.kind_of_harm()) * len(hurts),
                ]
            case "check":
                return [self.pick(["dex", "str", "int", "athletics", "acrobatics"]), "dc=12"]
            case "walk" | "drag":
                return [ft]
            case "cast" if levels:
                words = self.maybe(0.4, "level=1", "level=3") + self.maybe(0.4, "time=move", "time=free")
                return [
                    '"Spark"',
                    *words,
                    *self.maybe(0.6, *(f"components={c}" for c in ("v", "v", "s", "vsm"))),
                ]
            case "item" if levels:
                return ['"flask"', *self.maybe(0.3, "hands=2"), *self.maybe(0.2, "stowed")]
            case "cast" | "item" | "maneuver":
                return ['"something"']
            case "push" | "shove" | "rush" if levels:
                return self.maybe(0.25, ft)
            case "move":
                return self.maybe(0.3, ft) + self.maybe(0.4, "along") + self.maybe(0.2, "opposite")
            case "throw" if levels:
                return self.maybe(0.5, "keep")
            case "release" if self.family == "holds":
                return self.maybe(0.4, "pin", "choke")
        return []
