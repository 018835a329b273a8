"""The ruleset `holds`."""

from typing import ClassVar

from tests.referee.common import CRITICALS, KINDS, Pairing
from tests.referee.fifth import Fifth
from tests.referee.table import modes, need


def floundering(creature):
    return "underwater" in creature.flags and "swims" not in creature.flags


class Holds(Fifth):
    OPTIONS: ClassVar = CRITICALS | {
        "tie": ("actor", "defender"),
        "escape_tie": ("grappler", "escaper"),
        "opposition": ("rolled", "passive"),
        "grapple_cost": ("action", "attack"),
        "escape_cost": ("free", "action"),
        "holds_stack": ("yes", "no"),
        "choke_timing": ("turn-end", "turn-start"),
        "choke_damage": ("1d4", "1d6", "2d4+1", "2"),
        "throw_damage": ("1d6", "1d8", "2d6"),
        "attack_penalty": ("2", "0", "4"),
        "gang_penalty": ("2", "0", "3"),
        "gang_needs_pin": ("no", "yes"),
        "group_escape": ("each", "all"),
        "flight_control": ("pinned", "grappled", "gm"),
    }
    VERBS: ClassVar = Fifth.VERBS | {"pin": "", "choke": "", "throw": "", "release": "pin choke"}
    ALIASES: ClassVar = {"trip": "throw"}

    def pairing(self, opponent, skills, hampered, **terms):
        return Pairing(
            opponent,
            skills,
            own_modes=modes(dis=hampered or floundering(self.actor)),
            its_modes=modes(dis=floundering(opponent)),
            passive=self.options["opposition"] == "passive",
            **terms,
        )

    def wrestle(self, target):
        gap = target.size - self.actor.size
        need(gap < 2 and not self.table.under(self.actor, "pin"), "too large, or it is pinned")
        self.pay(self.options["grapple_cost"])
        tie_wins = self.options["tie"] == "actor"
        pairing = self.pairing(target, ("str", "dex"), gap == 1, tie_wins=tie_wins, automatic=gap <= -2)
        return self.contest(("str",), [pairing])

    def grapple(self):
        target = self.target()
        self.can_seize(target, 2 if self.actor.size >= 3 else 1)
        if self.wrestle(target):
            self.table.set_grip(self.actor, target)

    def gripped(self, without=None):
        target = self.target(self.table.held(self.actor))
        grip = self.table.grip(self.actor, target)
        need(grip and without not in grip.holds, "it has no grip, or has that hold already")
        return target

    def pin(self):
        target = self.gripped("pin")
        if self.wrestle(target):
            self.impose(self.actor, target, {"pin"})

    def choke(self):
        target = self.gripped("choke")
        need("breathless" not in target.flags, "it does not breathe")
        if self.wrestle(target):
            self.impose(self.actor, target, {"choke"})

    def impose(self, by, on, holds):
        need(holds <= {"pin", "choke"}, "no such hold")
        need("choke" not in holds or "breathless" not in on.flags, "it does not breathe")
        grip = self.table.grip(by, on)
        stay = grip.holds if grip and (self.options["holds_stack"] == "yes" or not holds) else frozenset()
        self.table.set_grip(by, on, holds=stay | holds)

    def throw(self):
        target = self.gripped()
        if self.wrestle(target):
            self.damage(target, self.options["throw_damage"])
            self.table.separate(self.actor, target)
            target.knock_prone()
            target.mount = None
            self.dropped.add(target)

    def escape(self):
        table, actor, option = self.table, self.actor, self.options.get
        holders, pinned = table.holders(actor), table.under(actor, "pin")
        need(holders and not self.line.names, "it is not grappled")
        need(not self.counted or not self.used("acted"), "an escape comes first")
        self.pay(option("escape_cost"))
        gang = len(holders) - 1 if pinned or option("gang_needs_pin") == "no" else 0
        pairings = [
            self.pairing(
                holder,
                ("str",),
                pinned,
                tie_wins=option("escape_tie") == "escaper",
                dc=table.grip(holder, actor).dc,
                needs_20=holder.size - actor.size >= 2,
            )
            for holder in holders
        ]
        self.contest(("str", "dex"), pairings, gang * self.number("gang_penalty"), option("group_escape") == "all")
        for pairing in pairings:
            if pairing.won and self.outcome != "failure":
                del table.grips[pairing.opponent.id, actor.id]

    def drag_cost(self, held):
        return 2

    def walk(self):
        super().walk()
        riders = [c for c in self.table.creatures.values() if c.mount == self.actor.id]
        for rider, held in [(rider, self.table.level(rider)) for rider in riders]:
            if held:
                rider.mount = None
            else:
                self.table.let_go(rider)

    def usable_kinds(self):
        return KINDS[:3] if self.table.held(self.actor) else KINDS

    def attack_terms(self, target, ranged):
        table = self.table
        need(not table.under(self.actor, "pin"), "it is pinned")
        with_modes = modes(table.under(target, "pin") or (target.prone and not ranged), target.prone and ranged)
        return with_modes, self.number("attack_penalty") * table.level(self.actor)

    def turn_starts(self, creature):
        self.gasp(creature, "turn-start")

    def turn_ends(self, creature):
        self.gasp(creature, "turn-end")

    def gasp(self, creature, moment):
        if self.options["choke_timing"] == moment and self.table.under(creature, "choke") and not creature.out:
            self.blow(creature, self.cup.roll(creature.id, "choke", self.options["choke_damage"]))
            self.settle()

    def out_of_control(self, table, id):
        creature, when = table.creatures.get(id), self.options["flight_control"]
        if not creature or not creature.altitude or not table.level(creature) or when == "gm":
            return False
        return when == "grappled" or creature.incapacitated or table.under(creature, "pin")

    def falling(self):
        table, before, chain = self.table, self.before, set()
        for id, creature in table.creatures.items():
            lost = self.out_of_control(table, id) and not self.out_of_control(before, id)
            left = any(id in ends for ends in before.grips) and not any(id in ends for ends in table.grips)
            if creature.altitude and (lost or creature in self.dropped or (left and "flies" not in creature.flags)):
                chain.add(id)
        for _ in table.creatures:
            chain |= {id for ends in table.grips if chain & set(ends) for id in ends}
        return {table.creatures[id] for id in chain if table.creatures[id].altitude}
