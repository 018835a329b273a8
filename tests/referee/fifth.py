"""What `holds` and the SRD rulesets share, and the SRD rulesets themselves."""

from typing import ClassVar

from tests.referee.common import CRITICALS, KINDS, SHARED_VERBS, Common, Pairing
from tests.referee.table import Due, modes, need

SKILLS = ("athletics", "acrobatics")


class Fifth(Common):
    VERBS: ClassVar = SHARED_VERBS | dict.fromkeys(("grapple", "escape", "release", "stand", "cast", "item"), "")
    VERBS |= {"drag": "ft"}

    def __init__(self, *args):
        super().__init__(*args)
        self.dropped = set()

    def charge(self, cost):
        if cost == "attack" and self.used("attacks"):
            need(self.used("attacks") < self.actor.attacks, "no attacks are left")
        elif cost != "free":
            need(not self.used("action"), "its action is spent")
            self.spend("action")
        self.spend("attacks", cost == "attack")

    def pay_walk(self, ft):
        self.on_turn()
        if self.counted:
            self.spend("ft", ft)
            need(self.used("ft") <= self.actor.speed, "it has too little movement left")

    def walk(self):
        super().walk()
        self.table.let_go(self.actor)

    def drag(self):
        table, actor, self.ft = self.table, self.actor, int(self.words["ft"])
        held = table.held(actor)
        need(held and all(self.creature(id) in held for id in self.line.names), "it has no such grip")
        need(self.ft >= 1 and table.speed(actor), "it cannot move")
        self.pay_walk(self.ft * (self.drag_cost(held) + self.foot_cost() - 1))
        party = {creature.id for creature in (actor, *held)}
        table.grips = {ends: grip for ends, grip in table.grips.items() if len(party & set(ends)) != 1}
        for creature in held:
            creature.mount = None

    def release(self):
        target = self.target(self.table.held(self.actor))
        grip = self.table.grip(self.actor, target)
        holds = self.words.keys() & {"pin", "choke"}
        need(grip and holds <= grip.holds, "it has no such grip")
        if holds:
            self.table.set_grip(self.actor, target, holds=grip.holds - holds)
        else:
            del self.table.grips[self.actor.id, target.id]

    def cast(self):
        self.pay("action")
        self.table.passing[self.actor.id, "cast"] = 1

    def item(self):
        self.pay("action")

    def can_seize(self, target, grips_a_hand=1):
        actor = self.actor
        need("ungrappleable" not in target.flags and not self.table.grip(actor, target), "no new grip")
        need(len(self.table.held(actor)) < (actor.hands - actor.carrying) * grips_a_hand, "no hand is free")

    def gm_fall(self):
        creature = self.creature(self.only(self.line.names))
        need(creature.altitude, "it is on the ground")
        self.dropped.add(creature)

    def settle(self):
        while True:
            self.settle_health()
            for creature in self.table.creatures.values():
                if creature.incapacitated:
                    self.table.let_go(creature)
            falling = self.falling()
            if not falling:
                break
            for creature in (c for c in self.table.creatures.values() if c in falling):
                amount = self.cup.sum(creature.id, "fall", [(1, 6)] * min(20, creature.altitude // 10))
                if self.blow(creature, amount, "bludgeoning"):
                    creature.knock_prone()
                creature.altitude = 0


class Srd(Fifth):
    VERBS: ClassVar = Fifth.VERBS | {"push": "", "trip": ""}
    ALIASES: ClassVar = {"shove": "push"}

    def __init__(self, *args):
        super().__init__(*args)
        self.settled = False  # One who joins lying down has not been knocked down.
        self.lying = {c.id for c in self.before.creatures.values() if c.prone}

    def usable_kinds(self):
        return KINDS

    def attack_terms(self, target, ranged):
        return modes(target.prone and not ranged, target.prone and ranged), 0

    def proficiency(self):
        return self.actor.pb

    def unarmed(self):
        self.reach("unarmed strike")
        strength = self.actor.mod("str")
        return strength + self.actor.pb, self.actor.unarmed or f"1{strength:+}"

    def foot_cost(self):
        self.reach("crawl", self.actor.prone and self.counted)
        return 1 + self.actor.prone

    def drag_cost(self, held):
        return 1 if all(self.actor.size - creature.size >= 2 for creature in held) else 2

    def impose(self, by, on, holds):
        need(not holds, "there are no holds")
        self.table.set_grip(by, on)

    def overpower(self):
        target = self.target()
        need(target.size - self.actor.size <= 1, "it is too large")
        self.pay("attack")
        return target if self.beats(target) else None

    def grapple(self):
        self.can_seize(self.target())
        if target := self.overpower():
            self.table.set_grip(self.actor, target)

    def trip(self):
        if target := self.overpower():
            target.knock_prone()

    def push(self):
        if target := self.overpower():
            self.ft = 5
            self.reach("push parted the two", self.table.grip(self.actor, target))
            self.table.cut_loose(target)
            self.jolt(target)

    def escape(self):
        holder = self.target(self.table.holders(self.actor))
        grip = self.table.grip(holder, self.actor)
        need(grip, "it is not held by that one")
        self.pay("action")
        dc = self.escape_dc(holder) if grip.dc is None else grip.dc
        pairing = Pairing(holder, self.HOLDS_WITH, tie_wins=self.options.get("tie") == "actor", dc=dc)
        if self.contest(SKILLS, [pairing]):
            del self.table.grips[holder.id, self.actor.id]

    def drag(self):
        super().drag()
        for creature in self.table.held(self.actor):
            self.jolt(creature)

    def jolt(self, mount):
        for rider in self.table.creatures.values():
            if rider.mount == mount.id:
                self.unsettle(rider)

    def unsettle(self, rider):
        self.reach("rider unsettled")
        if rider.out:
            rider.fall_off()
        elif (due := Due(rider.id, "mount", 10)) not in self.table.dues:
            self.table.dues.append(due)

    def settle(self):
        table = self.table
        self.lying |= {
            id for id, c in table.creatures.items() if c.prone and id not in self.before.creatures and not self.settled
        }
        self.settled = True
        super().settle()
        floored = {id for id, c in table.creatures.items() if c.prone} - self.lying
        self.lying |= floored
        for rider in table.creatures.values():
            if rider.mount in floored:
                self.mount_falls(rider)
            elif rider.mount and rider.id in floored:
                self.unsettle(rider)
        if floored:
            self.settle()

    def falling(self):
        table, falling = self.table, {c for c in self.dropped if c.altitude}
        for _ in table.creatures:
            for c in table.creatures.values():
                held_up = any(holder.altitude and holder not in falling for holder in table.holders(c))
                if c.altitude and self.grounded(c) and (c.fallen or "hovers" not in c.flags) and not held_up:
                    self.reach("flier fell", not table.level(c))
                    falling.add(c)
        return falling

    def grounded(self, creature):
        table = self.table
        return table.level(creature) or (creature.has("flies") and (creature.prone or not table.speed(creature)))


class Srd51(Srd):
    OPTIONS: ClassVar = CRITICALS | {"tie": ("defender", "actor")}
    HOLDS_WITH = ("athletics",)

    def beats(self, target):
        return self.contest(SKILLS[:1], [Pairing(target, SKILLS, tie_wins=self.options["tie"] == "actor")])

    def escape_dc(self, holder):
        return None

    def mount_falls(self, rider):
        rider.fall_off()


class Srd52(Srd):
    OPTIONS: ClassVar = CRITICALS | {"dc_base": ("8", "10", "5")}
    REACTIONS = ("attack", "cast", "grapple", "push", "trip")
    HOLDS_WITH = ("str",)
    POISON_HURTS_STONE = True
    HIGHEST_CONCENTRATION_DC = 30

    def grounded(self, creature):
        return super().grounded(creature) or (creature.has("flies") and creature.incapacitated)

    def mount_falls(self, rider):
        self.unsettle(rider)

    def evades(self, creature):
        return super().evades(creature) and not creature.incapacitated

    def initiative_modes(self, creature):
        return super().initiative_modes(creature) | modes(creature.has("invisible"), creature.incapacitated)

    def water_hinders(self, said):
        if said["kind"] in ("unarmed", "natural"):
            return False
        return "ranged" in said or not (self.actor.has("swims") or said.get("type") == "piercing")

    def escape_dc(self, holder):
        return self.number("dc_base") + holder.mod("str") + holder.pb

    def beats(self, target):
        self.oppose([target])
        side = self.side(target)
        modifier = self.choose(target, side, ("str", "dex"), "-save")
        ability = side.skill or ("str" if modifier == target.mod("str-save") else "dex")
        fails, with_modes = self.save_terms(target, ability)
        if side.yields or fails:
            return self.conclude(True, 0, outright=True)
        self.call_for_dice(self.actor, target)
        margin = self.escape_dc(self.actor) - self.roll(target, side, modifier, [with_modes])[0][1]
        return self.conclude(margin > 0, margin)

    def attack_terms(self, target, ranged):
        hampered = self.table.level(self.actor) and not self.table.grip(target, self.actor)
        return super().attack_terms(target, ranged)[0] | modes(dis=hampered), 0

    def drag_cost(self, held):
        return 1 if all(creature.size == 0 for creature in held) else super().drag_cost(held)
