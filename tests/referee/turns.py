"""The order, and the passing of turns."""

from collections import Counter

from tests.referee.table import Due, need, same_order


def rank(creature):
    return creature.init, creature.scores["dex"]


class Turns:
    def join_order(self, new):
        table = self.table
        ranks = [rank(table.creatures[id]) for id in table.order]
        lower = (at for at, its in enumerate(ranks) if None not in (its[0], new.init) and its < rank(new))
        table.order.insert(next(lower, len(ranks)), new.id)
        table.turn = table.turn or new.id

    def initiative(self, creature):
        modes = self.initiative_modes(creature)
        self.reached |= {f"initiative at {mode}" for mode in modes}
        return self.d20(creature.id, "d20", modes) + creature.mod("dex")

    def initiative_modes(self, creature):
        return creature.check_modes()

    def gm_order(self):
        table = self.table
        need(table.creatures and not self.words, "nobody is in the fight, or a name is unknown")
        if self.line.names:
            need(len(set(self.line.names)) == len(self.line.names), "a name comes twice")
            first = [id for id in self.line.names if id in table.creatures]
            table.order = first + [id for id in table.creatures if id not in first]
        else:
            for c in table.creatures.values():
                if c.init is None:
                    c.init = self.initiative(c)
            table.order = sorted(table.creatures, key=lambda id: rank(table.creatures[id]), reverse=True)
            if table.order != sorted(table.creatures, key=lambda id: -table.creatures[id].init):
                self.reach("tie broken by Dex")
        if table.turn is None:
            table.round, table.turn = table.round or 1, table.order[0]
            self.start_turn()
            self.pass_on()

    def gm_delay(self):
        table, waiting = self.table, self.table.turn
        need(waiting, "there are no turns")
        after, at = self.creature(self.only(self.line.names)).id, table.order.index(waiting)
        need(table.order.index(after) > at, "it has had its turn")
        table.order.remove(waiting)
        place, ahead = table.order.index(after) + 1, {after}
        while place < len(table.order) and table.delayed.get(table.order[place]) in ahead:
            self.reach("two delay for one")
            ahead.add(table.order[place])
            place += 1
        table.order.insert(place, waiting)
        table.delayed[waiting] = after
        table.turn, table.offers = table.order[at], []
        self.start_turn()
        self.pass_on()

    def gm_next(self):
        table = self.table
        need(table.turn, "there are no turns")
        until = [self.creature(id).id for id in self.line.names]
        if self.goal:
            return self.pass_until(self.goal)
        self.pass_turn()
        while until not in ([], [table.turn]):
            self.pass_turn()
        if not until:
            self.pass_the_fallen()
        return None

    def gm_remove(self):
        table, leaving = self.table, self.named()
        gone = {creature.id for creature in leaving}
        had_turn = table.turn in gone
        while table.turn in gone and not gone >= set(table.order):
            self.step_on()
        for creature in leaving:
            table.cut_loose(creature)
            del table.creatures[creature.id]
        table.order = [id for id in table.order if id not in gone]
        table.offers = [offer for offer in table.offers if not gone & {offer.to, offer.target}]
        for rider in table.creatures.values():
            rider.mount = None if rider.mount in gone else rider.mount
        self.settle()
        if not table.order:
            table.turn = None
        elif had_turn:
            self.start_turn()
            self.pass_on()

    def pass_on(self):
        """After a line other than `next` has started a turn. A newcomer may make it another's."""
        goal, order = self.goal, self.table.order
        if goal and same_order(goal.order, order) and (self.line.verb == "remove" or set(order) <= set(goal.order)):
            self.pass_until(goal)
        else:
            self.goal = None
            self.pass_the_fallen()

    def pass_until(self, goal):
        """Go to the turn that this step first went to, unless that has come already."""
        table, passed = self.table, 0
        while table.is_before(goal):
            self.unplayed += [table.now] * (passed > 0 and not table.creatures[table.turn].fallen)
            self.pass_turn()
            passed += 1
        self.reach("turn had come", not passed and self.line.verb == "next")
        self.reach("turn left unplayed", self.unplayed)
        if self.line.verb != "next" or (passed and not self.line.names):
            self.pass_the_fallen()

    def pass_into(self, turn):
        """The part of a `next` that comes before an action which was put into one of the turns that it passes."""
        while turn.creature in self.table.order and self.table.is_before(turn):
            self.pass_turn()
        return self.table

    def pass_the_fallen(self):
        table = self.table
        while table.creatures[table.turn].fallen and not all(c.fallen for c in table.creatures.values()):
            self.reach(f"{self.line.verb} passed the fallen")
            self.pass_turn()

    def pass_turn(self):
        self.table.offers = []
        self.roll_dues()
        self.turn_ends(self.table.creatures[self.table.turn])
        self.step_on()
        self.start_turn()

    def step_on(self):
        table = self.table
        at = (table.order.index(table.turn) + 1) % len(table.order)
        table.turn, table.round = table.order[at], table.round + (at == 0)

    def start_turn(self):
        table, creature = self.table, self.table.creatures[self.table.turn]
        table.passing = Counter({key: n for key, n in table.passing.items() if key[0] in table.delayed})
        if table.turn in table.delayed:
            del table.delayed[table.turn]
            return
        table.spent = Counter({key: n for key, n in table.spent.items() if key[0] != table.turn})
        if creature.fate == "dying":
            table.dues.append(Due(creature.id, "death", 10))
        self.turn_starts(creature)

    def turn_starts(self, creature):
        pass

    def turn_ends(self, creature):
        pass
