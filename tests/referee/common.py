"""The rules common to every ruleset. A ruleset is a subclass, and an instance decides one step."""

from dataclasses import dataclass
from typing import ClassVar

from tests.referee.cup import terms
from tests.referee.gm import GmLines
from tests.referee.health import Health
from tests.referee.lines import GM_VERBS, Side
from tests.referee.table import HELPLESS, Creature, Lapsed, modes, need
from tests.referee.turns import Turns

KINDS = ("unarmed", "natural", "dagger", "light", "spell", "other")
CRITICALS = {"critical": ("dice", "max", "total", "none")}
STRIKE = "with hit damage ranged type magical crit cover saps"
SHARED_VERBS = {
    "attack": STRIKE,
    "act": "save dc damage half type cover",
    "save": "ability dc damage half type",
    "check": "ability dc",
    "walk": "ft",
}
ROLLLESS = ("walk", "stand", "drag", "release", "item")


def kept(faces, modes):
    return max(faces) if modes == {"adv"} else min(faces) if modes == {"dis"} else faces[0]


@dataclass
class Pairing:
    """The actor against one opponent."""

    opponent: Creature
    skills: tuple = ()
    own_modes: frozenset = frozenset()
    its_modes: frozenset = frozenset()
    tie_wins: bool = True
    dc: int | None = None
    automatic: bool = False
    needs_20: bool = False
    passive: bool = False
    won: bool = True
    margin: int = 0


class Common(GmLines, Turns, Health):
    OPTIONS: ClassVar = {}  # name -> the values to try, default first
    VERBS: ClassVar = {}  # verb -> its own words
    ALIASES: ClassVar = {}
    REACTIONS = ("attack", "cast")
    OFFERS = ()
    ACTION = "action"

    def __init__(self, before, line, cup, typed, goal=None):
        self.before, self.table, self.line, self.cup = before, before.copy(), line, cup
        self.typed = typed  # the line that is being typed, or None in a re-run
        self.words, self.options = line.words, before.options | line.options
        self.outcome, self.margin, self.ft = "done", None, None
        self.by_word = False  # the GM's word stands in for dice that nobody has given
        self.measured = True  # false if that word alone decided it, which leaves no margin to tell
        self.reaction = "reaction" in line.words
        self.counted = before.round is not None and "force" not in line.words
        self.goal = goal  # in a re-run, the turn that this step first went to
        self.opponents, self.unplayed = [], []
        self.reached = set()  # the rarer rules that came into it, so that the tests can ask for each

    def decide(self):
        line = self.line
        if line.verb in GM_VERBS:
            getattr(self, "gm_" + line.verb)()
        else:
            self.take_action()
        self.settle()
        self.cup.close()
        return self

    def take_action(self):
        line, table = self.line, self.table
        verb = line.verb = self.ALIASES.get(line.verb, line.verb)
        need(verb in self.VERBS, "no such verb")
        need(set(self.words) <= {*self.VERBS[verb].split(), "force", "outcome", "reaction"}, "a stray word")
        need(not self.reaction or verb in self.REACTIONS, "it cannot be a reaction")
        need(verb not in ROLLLESS or (line.own == Side() and not line.vs), "it never rolls")
        if line.actor is None and verb in self.OFFERS:
            line.actor = self.only({offer.to for offer in table.offers if offer.verb == verb})
        line.actor = line.actor or table.turn
        self.actor = self.creature(line.actor)
        for id in line.vs.keys() - {None}:
            self.creature(id)
        need(verb == "act" or line.actor not in line.names, "no action targets its own actor")
        need(verb == "save" or not self.actor.out, "it is down")
        need(verb in ("save", "check", "walk", "stand") or not self.actor.incapacitated, "it is incapacitated")
        if self.typed:
            self.cup.take(line.actor, self.typed.own)
        if verb not in (*self.OFFERS, "save", "check"):
            table.offers = []
        getattr(self, verb)()
        need(not self.typed or self.opponents or not self.typed.vs, "nobody opposes it")
        if self.counted and verb not in ("save", "check"):
            self.spend("acted")

    def reach(self, rule, applies=True):
        if applies:
            self.reached.add(rule)

    def only(self, fitting):
        need(len(fitting) == 1, "exactly one must fit")
        return next(iter(fitting))

    def target(self, fitting=()):
        self.line.names = self.line.names or [self.only(fitting).id]
        return self.creature(self.only(self.line.names))

    def number(self, option):
        return int(self.options[option])

    # Costs

    def used(self, what):
        return self.table.spent[self.actor.id, what]

    def spend(self, what, amount=1):
        self.table.spent[self.actor.id, what] += amount

    def on_turn(self):
        need(not self.counted or self.table.turn == self.actor.id, "it is not its turn")

    def pay(self, cost):
        if self.counted and self.reaction:
            need(not self.used("reaction"), "its reaction is spent")
            self.spend("reaction")
        elif self.counted:
            self.on_turn()
            self.charge(cost)

    # Rolls

    def side(self, opponent):
        return self.line.vs.get(opponent.id, Side())

    def oppose(self, opponents):
        """Settle whom each `vs` means."""
        self.opponents, ids = opponents, [opponent.id for opponent in opponents]
        if not self.typed:
            return
        for vs in (self.line.vs, self.typed.vs):
            if None in vs:
                vs[self.only(ids)] = vs.pop(None)
        for id, side in self.typed.vs.items():
            need(id in ids, "it does not oppose this")
            self.cup.take(id, side)

    def choose(self, creature, side, skills, suffix=""):
        need(side.skill in (None, *skills), "it cannot use that")
        return max(creature.mod(skill + suffix) for skill in ([side.skill] if side.skill else skills))

    def call_for_dice(self, *rollers):
        self.by_word = "outcome" in self.words and not any(self.cup.has_dice(each.id) for each in rollers)
        self.reach("decided by word", self.by_word)

    def roll(self, creature, side, modifier, readings):
        """One roll, read once for each set of modes: a list of (kept face or None, total)."""
        flat, dice = terms(side.bonus)
        modifier += flat
        count = 2 if any(len(side.modes | reading) == 1 for reading in readings) else 1
        if self.by_word:
            self.cup.d20s[creature.id] = count
            return [(None, 0)] * len(readings)
        if creature.id in self.cup.called:
            need(creature.id in self.cup.typed or not self.cup.table_only, "the table rolls its own dice")
            total, then, included = self.cup.called[creature.id]
            then = modifier if then is None else then
            self.cup.called[creature.id] = (total, then, included)
            more = 0 if dice == included else self.cup.sum(creature.id, "bonus", dice)
            return [(None, total + modifier - then + more)] * len(readings)
        readings = [side.modes | reading for reading in readings]
        faces = self.cup.d20(creature.id, count)
        modifier += self.cup.sum(creature.id, "bonus", dice)
        return [(kept(faces, reading), kept(faces, reading) + modifier) for reading in readings]

    def d20(self, roller, purpose, modes, due=None):
        """A roll whose faces come from `rolled=`."""
        return kept([self.cup.sum(roller, purpose, [(1, 20)], due) for _ in range(1 + (len(modes) == 1))], modes)

    def ruled(self, won, margin):
        ruling = self.words.get("outcome")
        if ruling and (self.by_word or won != (ruling == "success")):
            return (True, 0) if ruling == "success" else (False, -1)
        return won, margin

    def turned_over(self, won):
        return self.ruled(won, 0)[0] != won

    def conclude(self, won, margin, outright=False):
        self.measured = not (self.turned_over(won) if outright else self.by_word)
        won, self.margin = self.ruled(won, margin)
        self.outcome = "success" if won else "failure"
        return won

    def contest(self, skills, pairings, penalty=0, all_or_nothing=False):
        self.oppose([pairing.opponent for pairing in pairings])
        modifier = self.choose(self.actor, self.line.own, skills) - penalty
        for p in pairings:
            self.choose(p.opponent, self.side(p.opponent), p.skills)
        live = [p for p in pairings if not (p.automatic or p.opponent.incapacitated or self.side(p.opponent).yields)]
        self.reach(
            "contest lost while incapacitated",
            any(p.opponent.incapacitated and not p.opponent.helpless for p in pairings),
        )
        readings = [p.own_modes | self.actor.check_modes() for p in live]
        self.call_for_dice(self.actor, *(p.opponent for p in live if p.dc is None and not (p.needs_20 or p.passive)))
        rolls = self.roll(self.actor, self.line.own, modifier, readings) if live else []
        for p, (face, total) in zip(live, rolls, strict=True):
            if p.dc is not None:
                p.margin, p.tie_wins = total - p.dc, True
            elif p.needs_20:
                p.margin, p.tie_wins = 0 if face == 20 else -1, True
            else:
                p.margin = total - self.resistance(p)
            p.won = p.margin > 0 or (p.margin == 0 and p.tie_wins)
        self.measured = not all(self.by_word if p in live else self.turned_over(True) for p in pairings)
        for p in pairings:
            p.won, p.margin = self.ruled(p.won, p.margin)
        wins = [p.won for p in pairings]
        self.margin = min(p.margin for p in pairings)
        self.outcome = "success" if all(wins) else "failure" if all_or_nothing or not any(wins) else "partial"
        return all(wins)

    def resistance(self, pairing):
        side = self.side(pairing.opponent)
        modifier = self.choose(pairing.opponent, side, pairing.skills)
        its_modes = pairing.its_modes | pairing.opponent.check_modes()
        if pairing.passive:
            both = side.modes | its_modes
            return 10 + modifier + terms(side.bonus)[0] + 5 * (("adv" in both) - ("dis" in both))
        return self.roll(pairing.opponent, side, modifier, [its_modes])[0][1]

    def against_dc(self, modifier, dc, with_modes=frozenset()):
        need(not self.line.own.skill, "there is no choice")
        self.call_for_dice(self.actor)
        [(_, total)] = self.roll(self.actor, self.line.own, modifier, [with_modes])
        return self.conclude(total >= dc, total - dc)

    def damage(self, victim, expression):
        self.blow(victim, self.cup.roll("", "damage", expression), "bludgeoning", mundane_attack=True)

    # Actions

    def weapon(self):
        allowed = (*self.usable_kinds(), "spell")
        if name := self.words.get("with"):
            need(name in self.actor.weapons or name in KINDS, "it has no such weapon")
            weapon = self.actor.weapons.get(name, {"kind": name})
            need(weapon["kind"] in allowed, "it cannot use that weapon now")
            return weapon
        return next((w for w in self.actor.weapons.values() if w["kind"] in allowed), {"kind": "unarmed"})

    def attack(self):
        target, weapon = self.target(), self.weapon()
        if self.reaction or weapon["kind"] != "spell" or not self.table.passing[self.actor.id, "cast"]:
            self.pay("attack")
        else:
            self.on_turn()
        self.strike(target, weapon)

    def proficiency(self):
        return 0

    def unarmed(self):
        """The bonus to hit and the damage of an unarmed strike."""
        return self.actor.mod("str"), self.actor.unarmed or "1"

    def strike(self, target, weapon):
        actor, said = self.actor, weapon | self.words
        self.oppose([target])
        with_modes, penalty = self.attack_terms(target, "ranged" in said)
        with_modes |= modes(
            adv=actor.has("invisible") or target.has("blinded", "restrained", *HELPLESS),
            dis=actor.has("prone", "blinded", "restrained", "frightened", "poisoned") or target.has("invisible"),
        )
        if actor.has("underwater") and weapon["kind"] != "spell" and self.water_hinders(said):
            self.reach("attack under water")
            with_modes.add("dis")
        hit, damage = actor.mod("dex" if "ranged" in said else "str"), "0"
        hit += self.proficiency() if any(weapon is each for each in actor.weapons.values()) else 0
        if weapon["kind"] == "unarmed":
            hit, damage = self.unarmed()
        elif weapon["kind"] == "spell":
            hit = actor.pb + max(map(actor.mod, ("int", "wis", "cha")))
        need(not self.line.own.skill, "there is no choice")
        self.call_for_dice(actor)
        [(face, total)] = self.roll(actor, self.line.own, int(said.get("hit", hit)) - penalty, [with_modes])
        margin = total - target.armor - int(said.get("cover", 0))
        if not self.conclude(face == 20 or (face != 1 and margin >= 0), margin):
            return
        critical = self.is_critical(target, said, face)
        amount = self.harm(said.get("damage", damage), self.options["critical"] if critical else "none")
        mundane = weapon["kind"] != "spell" and "magical" not in said
        taken = self.blow(target, amount, said.get("type", "bludgeoning"), critical, mundane)
        if "saps" in said:
            self.sap(target, taken)

    def water_hinders(self, said):
        return "ranged" in said or not (self.actor.has("swims") or "dagger" in (said["kind"], said.get("name")))

    def is_critical(self, target, said, face):
        natural = face == 20 and not ("outcome" in said and self.actor.id not in self.cup.told)
        exposed = target.has("paralyzed", "unconscious") and "ranged" not in said
        causes = {"natural 20": natural, "exposed": exposed, "said": "crit" in said}
        verdict = "ruled out" if said.get("crit") == "no" else "critical"
        self.reached |= {f"{verdict}: {cause}" for cause in causes if causes[cause]}
        return any(causes.values()) and verdict == "critical"

    def harm(self, expression, critical):
        flat, dice = terms(expression)
        total = flat + self.cup.sum("", "damage", [die for die in dice for _ in range(1 + (critical == "dice"))])
        return total + {"max": sum(sign * sides for sign, sides in dice), "total": total}.get(critical, 0)

    def save_terms(self, creature, ability):
        """Whether the creature fails that save outright, and its modes if not."""
        fails = creature.helpless and ability in ("str", "dex")
        self.reach("save while incapacitated", creature.incapacitated and not fails and ability in ("str", "dex"))
        return fails, modes(dis=ability == "dex" and "restrained" in self.table.conditions(creature))

    def evades(self, creature):
        return creature.has("evasion")

    def suffer(self, victim, ability, passed):
        """Take the damage that hangs on a save."""
        if "damage" not in self.words:
            return
        half = "half" in self.words
        halvings = passed + (half and ability == "dex" and self.evades(victim))
        self.reach("evasion", halvings > passed)
        if halvings <= half:
            amount = self.cup.roll("", "damage", self.words["damage"])
            self.blow(victim, max(0, amount) >> halvings, self.words.get("type"))

    def cover(self, ability):
        self.reach("cover on a save", ability == "dex" and "cover" in self.words)
        return int(self.words.get("cover", 0)) * (ability == "dex")

    def save(self):
        ability = self.words.get("ability")
        if "dc" not in self.words:
            return self.answer(ability)
        fails, with_modes = self.save_terms(self.actor, ability)
        if fails:
            won = self.conclude(False, -1, outright=True)
        else:
            won = self.against_dc(self.actor.mod(ability + "-save"), int(self.words["dc"]), with_modes)
        return self.suffer(self.actor, ability, won)

    def answer(self, about):
        """Make a save that has fallen due."""
        owed = (due for due in self.table.dues if due.to == self.actor.id and about in (None, due.about))
        due = next((due for due in owed if self.line.blow in (None, due.blow)), None)
        if not due:
            raise Lapsed("no such save is due")
        self.words["ability"], self.line.blow = due.about, due.blow
        fails, with_modes = self.due_terms(due)
        if fails:
            return self.answered(due, self.conclude(False, -1, outright=True), None)
        self.call_for_dice(self.actor)
        [(face, total)] = self.roll(self.actor, self.line.own, self.due_bonus(due), [with_modes])
        passed = {1: False, 20: True}.get(face, total >= due.dc) if due.about == "death" else total >= due.dc
        self.reach(f"{due.about} save answered")
        return self.answered(due, self.conclude(passed, total - due.dc), face)

    def act(self):
        """`act`, as something that calls for one creature's save."""
        target, ability = self.target(), self.words["save"]
        self.pay(self.ACTION)
        self.oppose([target])
        side, (fails, with_modes) = self.side(target), self.save_terms(target, ability)
        margin = 0
        if not fails:
            self.call_for_dice(target)
            modifier = target.mod(ability + "-save") + self.cover(ability)
            margin = int(self.words["dc"]) - self.roll(target, side, modifier, [with_modes])[0][1]
        self.suffer(target, ability, not self.conclude(fails or margin > 0, margin, outright=fails))

    def check(self):
        self.against_dc(self.actor.mod(self.words["ability"]), int(self.words["dc"]), self.actor.check_modes())

    def walk(self):
        actor, table, self.ft = self.actor, self.table, int(self.words["ft"])
        need(self.ft >= 1 and table.speed(actor), "it cannot move")
        self.reach("walk while incapacitated", actor.incapacitated)
        if self.counted and table.turn and table.creatures[table.turn].mount == actor.id:
            table.passing[actor.id, "ridden"] += self.ft
            need(table.passing[actor.id, "ridden"] <= actor.speed, "the mount has gone far enough")
        else:
            self.pay_walk(self.ft * self.foot_cost())

    def stand(self):
        need(self.actor.prone and self.table.speed(self.actor), "it cannot stand")
        self.pay_walk(self.actor.speed // 2)
        self.actor.flags -= {"prone"}

    def foot_cost(self):
        return 1
