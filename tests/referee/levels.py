"""The ruleset `levels`."""

from typing import ClassVar

from tests.referee.common import CRITICALS, KINDS, SHARED_VERBS, STRIKE, Common, Pairing
from tests.referee.table import Offer, Refused, modes, need

GRAPPLE_CHECKS = ("grapple", "tackle", "raise", "escape", "move", "throw", "joint", "struggle")
COSTS = dict.fromkeys(("trip", "push", "maneuver", "grapple", "tackle"), "attack")
COSTS |= dict.fromkeys(("raise", "escape", "throw", "joint"), "standard") | {"rush": "both", "move": "move"}


class Levels(Common):
    OPTIONS: ClassVar = CRITICALS | {
        "tie": ("actor", "defender"),
        "catastrophe_margin": ("10", "1", "4"),
        "dominate_margin": ("10", "3", "15"),
        "concentration_dc": ("15", "10"),
        "joint_damage": ("1d4", "2d6", "3"),
        "check_limit": ("turn", "action"),
        "size_applies_to": ("both", "actor"),
        "attack_modes_on_checks": ("no", "yes"),
        "failures_provoke": ("always", "outside-grapple"),
        "escape_skill": ("athletics", "either"),
        "restrained_escape": ("opening", "always"),
        "restrained_casting": ("verbal-only", "has-verbal"),
        "all_actions_need_check": ("no", "yes"),
    }
    VERBS: ClassVar = SHARED_VERBS | dict.fromkeys((*COSTS, "follow", "release", "struggle", "stand"), "")
    VERBS |= {
        "push": "ft",
        "rush": "ft",
        "move": "ft along opposite",
        "throw": "keep",
        "counter": "ft along opposite keep",
        "aoo": STRIKE,
        "cast": "level components time",
        "item": "hands stowed",
    }
    ALIASES: ClassVar = {"shove": "push"}
    REACTIONS = ("attack", "cast", "trip", "push", "maneuver", "grapple", "tackle")
    OFFERS = ("follow", "aoo", "counter")
    ACTION = "standard"

    def __getattr__(self, verb):
        if verb not in COSTS:
            raise AttributeError(verb)
        return self.declared_maneuver

    def take_action(self):
        super().take_action()
        verb, words = self.line.verb, self.words
        need(not self.reaction or verb in ("cast", *self.OFFERS) or not self.was(self.actor).prone, "prone")
        still = (
            verb in ("release", "check")
            or (verb == "save" and (words["ability"] != "dex" or self.line.own.yields))
            or (verb == "cast" and words.get("components") == "v")
        )
        if not still:
            self.open(self.victims(self.actor))
        for opponent in self.opponents:
            victims, yields = self.victims(opponent), self.side(opponent).yields
            need(yields != "undefended" or victims, "it restrains nobody")
            defends = words["save"] == "dex" if verb == "act" else self.actor.id not in victims
            if defends and not yields:
                self.open(victims)

    def was(self, creature):
        return self.before.creatures[creature.id]

    def victims(self, creature):
        return [c.id for c in self.before.held(creature) if self.before.grip_level(creature, c) == 3]

    def open(self, victims):
        self.table.openings |= dict.fromkeys(victims, False)

    def controlled(self, creature):
        return [c for c in self.table.held(creature) if self.table.grip_level(creature, c) > 1]

    def turn_starts(self, creature):
        if creature.id in self.table.openings:
            self.table.openings[creature.id] = True

    def turn_ends(self, creature):
        if self.table.openings.get(creature.id):
            del self.table.openings[creature.id]

    def settle(self):
        table = self.table
        self.settle_health()
        for c in table.creatures.values():
            if c.incapacitated and c.id in self.before.creatures and not self.was(c).incapacitated:
                for partner in table.holders(c):
                    if table.grip_level(partner, c) == 1:
                        table.separate(partner, c)
        for c in table.creatures.values():
            if table.level(c) == 3:
                for partner in table.held(c):
                    table.set_grip(c, partner, level=1)
        for c in table.creatures.values():
            if table.level(c) < 3:
                table.openings.pop(c.id, None)
        self.options = table.options
        table.offers = [offer for offer in table.offers if self.stands(offer)]

    def stands(self, offer):
        taker, target = self.table.creatures[offer.to], self.table.creatures[offer.target]
        if taker.incapacitated or (offer.verb != "follow" and self.table.spent[taker.id, "reaction"]):
            return False
        if offer.verb == "aoo":
            return not taker.prone and self.table.level(taker) < 3
        try:
            self.needs(offer.maneuver, taker, target, {})
        except Refused:
            return False
        return True

    # Costs

    def charge(self, cost):
        grappling = bool(self.table.level(self.actor))
        if cost == "attack" and self.used("attacks"):
            need(self.used("attacks") < self.actor.attacks, "no attacks are left")
            need(not grappling and not self.used("began grappling"), "no full attack in a grapple")
            if self.used("attacks") == 1:
                self.take("move")
        elif cost == "move":
            self.take("standard" if self.used("move") else "move")
        elif cost != "free":
            self.take("standard")
            if cost == "both":
                self.take("move")
        if cost == "attack":
            self.spend("attacks")
            self.spend("began grappling", grappling)

    def take(self, action):
        need(not self.used(action), f"its {action} action is spent")
        self.spend(action)

    def pay_walk(self, ft):
        need(not self.counted or ft <= self.actor.speed, "that is too far")
        self.pay("move")

    def count_check(self, verb):
        if self.counted and not self.reaction and verb in GRAPPLE_CHECKS:
            starts = verb in ("grapple", "tackle")
            limited = self.used("checks") if self.options["check_limit"] == "turn" else 0
            need(not limited and not (starts and self.used("grapples")), "one grapple check a turn")
            self.spend("checks")
            self.spend("grapples", starts)

    def permit(self):
        needed = self.options["all_actions_need_check"] == "yes" and self.table.level(self.actor) in (1, 2)
        if needed and not self.reaction:
            need(self.table.passing[self.actor.id, "permit"], "it must struggle first")
            self.table.passing[self.actor.id, "permit"] = 0

    # Maneuvers

    def needs(self, verb, actor, target, words):
        table, level = self.table, self.table.level(actor)
        partner = bool(target and table.grip(actor, target))
        if verb == "raise":
            need(partner and table.grip_level(target, actor) == 1, "it has no footing")
            need(level < 3 and level <= table.level(target), "its level is too high")
            need(table.grip_level(actor, target) < 3, "there is no higher level")
            need(self.controlled(actor) in ([], [target]), "one at a time")
        elif verb == "escape":
            loose = [c for c in table.held(actor) if c not in self.controlled(actor)]
            need(target in loose if target else loose, "there is nobody to escape")
            free = self.options["restrained_escape"] == "always"
            need(level < 3 or free or actor.id in table.openings, "there is no opening")
        else:
            need(level <= (0 if verb == "rush" else 1), "its level is too high")
        if verb in ("push", "rush", "grapple", "tackle", "move", "throw"):
            need(partner == (verb in ("move", "throw")), "a partner, or not one")
        need(verb != "trip" or not target.prone, "it is prone already")
        need(verb not in ("rush", "throw") or not actor.prone, "not from the ground")
        need(verb not in ("throw", "joint") or "proficient" in actor.flags, "it takes proficiency")
        need(verb not in ("joint", "release") or target in self.controlled(actor), "it takes control")
        need(int(words.get("ft", 1)) >= 1, "no distance")
        if verb in ("grapple", "tackle"):
            need("ungrappleable" not in actor.flags | target.flags, "no pair can form")
        if verb == "joint":
            need("limbless" not in target.flags and (actor.id, target.id) not in table.joints, "no joint")
        if verb == "move":
            ft = int(words.get("ft", 10 if "opposite" in words else 5))
            need(ft <= table.normal_speed(actor) // 2 and ("opposite" not in words or ft == 10), "the wrong distance")
            need(not actor.prone or (ft <= 5 and "along" not in words), "only a shift on the ground")

    def declared_maneuver(self):
        verb, actor = self.line.verb, self.actor
        if verb == "escape":
            need(not self.line.names, "an escape has no target")
            target = None
        elif verb == "joint":
            target = self.target(self.controlled(actor))
        else:
            target = self.target(self.table.held(actor) if verb in ("raise", "move", "throw") else ())
        self.needs(verb, actor, target, self.words)
        self.count_check(verb)
        self.pay(COSTS[verb])
        self.perform(verb, target)

    def accept(self):
        table, actor = self.table, self.actor
        mine = [offer for offer in table.offers if (offer.to, offer.verb) == (actor.id, self.line.verb)]
        target = self.target({table.creatures[offer.target] for offer in mine})
        mine = [offer for offer in mine if offer.target == target.id]
        need(mine, "there is no such offer")
        table.offers = [offer for offer in table.offers if offer.to != actor.id]
        if self.line.verb != "follow":
            self.reaction = True
            self.pay("reaction")
        return mine[-1].maneuver, target

    def follow(self):
        self.perform(*self.accept())

    def counter(self):
        verb, target = self.accept()
        need(set(self.words) <= {*self.VERBS[verb].split(), "force", "outcome"}, "a stray word")
        self.needs(verb, self.actor, target, self.words)
        self.perform(verb, target)

    def aoo(self):
        self.strike(self.accept()[1], self.weapon())

    def release(self):
        target = self.target(self.controlled(self.actor))
        self.needs("release", self.actor, target, {})
        self.on_turn()
        self.table.separate(self.actor, target)

    def struggle(self):
        need(self.options["all_actions_need_check"] == "yes", "nothing needs a struggle")
        need(self.table.level(self.actor) in (1, 2) and not self.line.names, "it has no struggle to make")
        self.on_turn()
        self.count_check("struggle")
        if all(p.won for p in self.checks("struggle", self.table.held(self.actor))):
            self.table.passing[self.actor.id, "permit"] = 1
        elif self.counted:
            self.spend("standard")

    def checks(self, verb, opponents):
        table, actor, option = self.table, self.actor, self.options.get
        pairings = []
        for other in opponents:
            gap = actor.size - other.size if verb in GRAPPLE_CHECKS else 0
            own = modes(gap > 0, gap < 0)
            if option("attack_modes_on_checks") == "yes":
                own |= modes(table.level(other) > 1, table.level(actor) > 1 or actor.prone)
            if verb == "escape":
                own |= modes(dis="extra-limbs" in other.flags and table.grip_level(other, actor) > 1)
            pairings.append(
                Pairing(
                    other,
                    skills=("athletics",) if table.level(other) == 3 else ("athletics", "acrobatics"),
                    own_modes=own,
                    its_modes=modes(gap < 0, gap > 0) if option("size_applies_to") == "both" else set(),
                    tie_wins=option("tie") == "actor",
                    dc=table.grip(other, actor).dc if verb == "escape" else None,
                    automatic=verb in ("grapple", "tackle") and table.level(other) == 3,
                )
            )
        either = verb == "escape" and option("escape_skill") == "either" and table.level(actor) < 3
        self.contest(("athletics", "acrobatics")[: 1 + either], pairings, all_or_nothing=verb != "escape")
        for p in (p for p in pairings if not p.won):
            if option("failures_provoke") == "always" or not table.grip(actor, p.opponent):
                table.offers.append(Offer(p.opponent.id, "aoo", actor.id))
            if -p.margin >= self.number("catastrophe_margin") and verb != "struggle":
                table.offers.append(Offer(p.opponent.id, "counter", actor.id, verb.replace("rush", "push")))
        return pairings

    def perform(self, verb, target):
        table, actor, words = self.table, self.actor, self.words
        if verb == "escape":
            table.openings.pop(actor.id, None)
            loose = [c for c in table.held(actor) if c not in self.controlled(actor)]
            for beaten in [p.opponent for p in self.checks(verb, [target] if target else loose) if p.won]:
                table.set_grip(beaten, actor, level=table.grip_level(beaten, actor) - 1)
                if not table.grip_level(beaten, actor):
                    table.separate(beaten, actor)
            return
        moving = [target, actor][: 1 + ("along" in words)] if verb == "move" else []
        others = [c for c in table.creatures.values() if any(table.grip(c, mover) for mover in moving)]
        others = [c for c in others if c not in (actor, target)]
        if verb == "joint":
            table.joints.add((actor.id, target.id))
        if not all(p.won for p in self.checks(verb, [target, *others])):
            return
        if verb in ("trip", "tackle", "throw"):
            target.knock_prone()
        if verb == "tackle" or "keep" in words:
            actor.knock_prone()
        if verb in ("push", "rush"):
            self.ft = int(words.get("ft", max(5, self.margin) if verb == "rush" else 5))
            table.cut_loose(target)
        elif verb in ("grapple", "tackle"):
            self.seize(target)
        elif verb == "raise":
            table.set_grip(actor, target, level=table.grip_level(actor, target) + 1)
        elif verb == "move":
            self.ft = int(words.get("ft", 10 if "opposite" in words else 5))
            for mover in moving:
                table.cut_loose(mover, but=actor if mover is target else target)
        elif verb == "throw":
            self.damage(target, self.unarmed()[1])
            if "keep" not in words:
                table.separate(actor, target)
        elif verb == "joint":
            loss = max(0, self.cup.roll("", "damage", self.options["joint_damage"]))
            target.scores = target.scores | {key: max(0, target.scores[key] - loss) for key in ("str", "dex")}

    def seize(self, target):
        table, actor = self.table, self.actor
        overwhelms = actor.size - target.size >= 2 or "extra-limbs" in actor.flags
        level = 2 if overwhelms or self.margin >= self.number("dominate_margin") else 1
        level = 1 if self.controlled(actor) else 3 if table.level(target) == 3 else level
        if level == 1 and not self.controlled(actor):
            table.offers.append(Offer(actor.id, "follow", target.id, "raise"))
        table.set_grip(actor, target, level=level)
        table.set_grip(target, actor, level=1)

    def impose(self, by, on, holds):
        need(holds <= {"dominated", "restrained"} and "ungrappleable" not in by.flags, "no such pair")
        busy = self.controlled(by) not in ([], [on])
        need(not busy or not self.table.grip(by, on), "one at a time")
        self.table.set_grip(on, by, level=1)
        plain = busy or not holds or self.table.level(by) == 3
        self.table.set_grip(by, on, level=1 if plain else 2 if "dominated" in holds else 3)

    def gm_fall(self):
        raise Refused("nothing flies under these rules")

    # Other actions

    def usable_kinds(self):
        return KINDS[:4] if self.table.level(self.actor) else KINDS

    def attack(self):
        need(self.table.level(self.actor) < 3, "it is restrained")
        self.permit()
        super().attack()

    def attack_terms(self, target, ranged):
        exposed = self.table.level(target) > 1 or self.side(target).yields == "undefended"
        return modes(exposed, self.table.level(self.actor) > 1), 0

    def save(self):
        if self.line.own.yields:
            need(self.words.get("ability") == "dex" and self.victims(self.actor), "it restrains nobody")
        super().save()

    def save_terms(self, creature, ability):
        fails, with_modes = super().save_terms(creature, ability)
        level = self.table.level(creature) * (ability == "dex")
        return fails or level == 3 or self.line.own.yields, with_modes | modes(dis=level > 1)

    def check(self):
        if self.table.level(self.actor) == 3 and self.words["ability"] in ("dex", "acrobatics"):
            self.conclude(False, -1, outright=True)
        else:
            super().check()

    def cast(self):
        level, components = self.table.level(self.actor), self.words.get("components", "vs")
        lenient = self.options["restrained_casting"] == "has-verbal" and "v" in components
        need(level < 3 or components == "v" or lenient, "it is restrained")
        self.permit()
        self.pay(self.words.get("time", "standard"))
        dc = self.number("concentration_dc") + int(self.words.get("level", 0))
        if not level or self.against_dc(self.actor.concentration, dc, self.actor.check_modes()):
            self.table.passing[self.actor.id, "cast"] = 1

    def item(self):
        level = self.table.level(self.actor)
        awkward = self.words.get("hands") == "2" and "extra-arms" not in self.actor.flags
        need(level < 3 and not (level and (awkward or "stowed" in self.words)), "not in this grapple")
        self.permit()
        self.pay("standard")
