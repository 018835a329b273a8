"""GM lines, other than those about turns."""

from tests.referee.table import ABILITIES, CONDITIONS, FLAGS, SIZES, SKILLS, Creature, need


def apply_stats(creature, stats):
    need("maxhp" not in stats or int(stats.get("hp", 0)) <= int(stats["maxhp"]), "HP cannot pass the maximum")
    if creature.fate == "dead" and stats.get("dead") != "no":
        stats = {key: value for key, value in stats.items() if key != "hp"}
    for key, value in stats.items():
        if key in ABILITIES:
            creature.scores = creature.scores | {key: int(value)}
        elif key in ("resist", "immune", "vulnerable"):
            setattr(creature, key, frozenset(value.split(",")) - {"none"})
        elif key in FLAGS or key in CONDITIONS:
            creature.flags = creature.flags - {key} if value == "no" else creature.flags | {key}
        elif key == "size":
            creature.size = SIZES.index(value)
        elif key in ("mount", "unarmed"):
            setattr(creature, key, value)
        elif key not in SKILLS and key not in ("count", "dead", "stable"):
            need(hasattr(creature, key), "no such stat")
            setattr(creature, key, int(value))
    for key in stats.keys() & SKILLS.keys():
        creature.extra = creature.extra | {key: int(stats[key]) - creature.mod(SKILLS[key])}
    creature.maxhp = creature.hp if creature.maxhp is None else creature.maxhp
    creature.hp = creature.maxhp if creature.hp is None else creature.hp
    if "maxhp" in stats:
        creature.hp = min(creature.hp, creature.maxhp)
    elif "hp" in stats:
        creature.maxhp = max(creature.hp, creature.maxhp)
    if True in (stats.get("unconscious"), stats.get("stable")):
        creature.asleep = False
    if stats.get("dead") == "no" and creature.fate == "dead":
        creature.become(None)
    elif stats.get("dead") is True or creature.fate == "dead":
        creature.die()
    elif stats.get("stable") is True and creature.fate:
        creature.become("stable")
    elif stats.get("stable") == "no" and creature.fate == "stable":
        creature.become("dying")


class GmLines:
    def creature(self, id):
        need(id in self.table.creatures, "it is not in the fight")
        return self.table.creatures[id]

    def named(self):
        """Those in a list who are in the fight."""
        present = [self.table.creatures[id] for id in self.line.names if id in self.table.creatures]
        need(present, "nobody is left in the list")
        return present

    def two(self):
        need(len(set(self.line.names)) == 2, "it takes two")
        return map(self.creature, self.line.names)

    def restat(self, creature):
        if self.words.get("mount"):
            need(self.creature(self.words["mount"]) is not creature, "nobody rides itself")
        poisoned, hp = "poisoned" in creature.flags, creature.hp
        apply_stats(creature, self.words)
        self.reach("maxhp lowered HP", "maxhp" in self.words and hp and creature.hp < hp)
        if creature.has("petrified") and not poisoned:
            creature.flags -= {"poisoned"}

    def gm_add(self):
        table, [name], count = self.table, self.line.texts, int(self.words.get("count", 0))
        if count and self.line.numbered_after is None:
            numbers = (c.name.removeprefix(f"{name} ") for c in table.creatures.values())
            taken = [int(number) for number in numbers if number.isdigit()]
            self.line.numbered_after = max(taken) if any(number <= count for number in taken) else 0
        for ordinal in range(1, max(count, 1) + 1):
            number = ordinal + (self.line.numbered_after or 0)
            new = Creature(f"{self.cup.step}.{ordinal}", f"{name} {number}" if count else name)
            need(not table.find(new.name), "the name is taken")
            self.restat(new)
            table.creatures[new.id] = new
            if table.round is not None:
                self.join_order(new)

    def gm_set(self):
        for creature in self.named():
            self.restat(creature)

    def gm_tag(self):
        [tag] = self.line.texts
        for creature in self.named():
            others = tuple(other for other in creature.tags if other != tag)
            creature.tags = others if "off" in self.words else (*others, tag)

    def gm_weapon(self):
        [name] = self.line.texts
        for creature in self.named():
            weapon = {"kind": "dagger" if name == "dagger" else "other", "name": name} | self.words
            creature.weapons = creature.weapons | {name: weapon}

    def gm_damage(self):
        victims, amount = self.named(), self.cup.roll("", "damage", self.line.texts[0])
        for creature in victims:
            self.blow(creature, amount, self.words.get("type"), mundane_attack=True)

    def gm_heal(self):
        patients, amount = self.named(), self.cup.roll("", "damage", self.line.texts[0])
        for creature in patients:
            if creature.hp is not None and creature.fate != "dead":
                creature.hp = max(creature.hp, min(creature.maxhp, creature.hp + amount))

    def gm_effect(self):
        for creature in self.named():
            creature.focus = self.line.texts[0].title()

    def gm_roll(self):
        self.cup.roll("", "damage", self.line.texts[0])

    def gm_note(self):
        pass

    def gm_houserule(self):
        self.table.options |= self.line.options

    def gm_separate(self):
        self.table.separate(*self.two())

    def gm_impose(self):
        by, on = self.two()
        need(not by.incapacitated and "ungrappleable" not in on.flags, "no grip can form")
        self.impose(by, on, self.words.keys() - {"dc"})
        if "dc" in self.words:
            self.table.set_grip(by, on, dc=int(self.words["dc"]))
