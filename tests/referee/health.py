"""Damage, healing, dying, and the saves that they make due."""

from tests.referee.table import Due

PHYSICAL = ("bludgeoning", "piercing", "slashing")


class Health:
    POISON_HURTS_STONE = False
    HIGHEST_CONCENTRATION_DC = 1_000_000

    def defended(self, victim, amount, type, mundane_attack):
        names = {type, "all"}
        if type in PHYSICAL:
            names |= {"physical", "nonmagical"} if mundane_attack else {"physical"}
        stone = "petrified" in victim.flags
        if names & victim.immune or (stone and type == "poison" and not self.POISON_HURTS_STONE):
            return 0
        if names & victim.resist or stone or (type == "fire" and "underwater" in victim.flags):
            amount //= 2
        return amount * 2 if names & victim.vulnerable else amount

    def blow(self, victim, amount, type=None, critical=False, mundane_attack=False):
        """Deal damage, and return how much got past the victim's defences."""
        rolled, amount = max(0, amount), self.defended(victim, max(0, amount), type, mundane_attack)
        self.reach("defence", amount != rolled)
        absorbed = min(victim.temp, amount)
        victim.temp -= absorbed
        self.reach("temporary HP", absorbed)
        if amount and victim.hp is not None and victim.fate != "dead":
            was, victim.hp = victim.hp, max(0, victim.hp - amount + absorbed)
            if "pc" in victim.flags and victim.hp == 0 and amount - absorbed - was >= victim.maxhp:
                self.reach("massive damage")
                victim.die()
            elif victim.fate:
                self.reach("critical at 0 HP" if critical else "blow at 0 HP")
                victim.fate = "dying"
                victim.fail(2 if critical else 1)
        if amount and victim.focus:
            self.reach("concentration capped", amount // 2 > self.HIGHEST_CONCENTRATION_DC)
            dc = min(max(10, amount // 2), self.HIGHEST_CONCENTRATION_DC)
            self.table.dues.append(Due(victim.id, "concentration", dc, self.cup.step))
        return amount

    def sap(self, victim, amount):
        if victim.maxhp and amount:
            victim.maxhp = max(0, victim.maxhp - amount)
            victim.hp = min(victim.hp, victim.maxhp)
            if not victim.maxhp:
                self.reach("drained to 0")
                victim.die()

    def settle_health(self):
        table = self.table
        for c in table.creatures.values():
            if c.fate != "dead" and (c.hp != 0 or "pc" not in c.flags):
                c.become(None)
            elif not c.fate:
                c.become("dying")
            if c.has("unconscious") and not c.asleep:
                c.knock_prone()
            c.asleep = c.has("unconscious")
            if c.incapacitated:
                c.focus = None
        owing = {(c.id, "death") for c in table.creatures.values() if c.fate == "dying"}
        owing |= {(c.id, "concentration") for c in table.creatures.values() if c.focus}
        owing |= {(c.id, "mount") for c in table.creatures.values() if c.mount and not c.fallen}
        table.dues = [due for due in table.dues if (due.to, due.about) in owing]

    def due_bonus(self, due):
        creature = self.table.creatures[due.to]
        return {"death": 0, "concentration": creature.concentration, "mount": creature.mod("dex-save")}[due.about]

    def due_terms(self, due):
        return self.save_terms(self.table.creatures[due.to], "dex" if due.about == "mount" else "con")

    def answered(self, due, passed, face):
        creature = self.table.creatures[due.to]
        self.table.dues.remove(due)
        if due.about == "concentration":
            creature.focus = creature.focus if passed else None
        elif due.about == "mount":
            if not passed:
                creature.fall_off()
        elif passed and face == 20:
            self.reach("woke on a 20")
            creature.hp = 1
        elif passed:
            creature.successes += 1
            if creature.successes == 3:
                self.reach("three passes")
                creature.become("stable")
        else:
            creature.fail(2 if face == 1 else 1)
            self.reach("died of a death save", creature.fate == "dead")
        self.settle()

    def roll_dues(self):
        """Those that these bring about wait for the end of another turn."""
        for due in list(self.table.dues):
            if due in self.table.dues:
                fails, modes = self.due_terms(due)
                face = None if fails else self.d20(due.to, due.about + " save", modes, (due.about, due.blow))
                self.reach(f"{due.about} save rolled by next")
                self.answered(due, not fails and face + self.due_bonus(due) >= due.dc, face)
