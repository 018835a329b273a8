"""One creature's turn under the default tactics. It takes the best that is left, and the rules have the last word."""

from collections.abc import Iterable, Sequence
from contextlib import suppress

from ledger.base.refusal import Refusal
from ledger.engine.costs import Unaffordable
from ledger.lab.simulation.auto.choosing import A_LIFE, Chooser, Pick
from ledger.lab.simulation.auto.kit import Option
from ledger.lab.simulation.auto.tactician import side_of
from ledger.lab.simulation.auto.trials import CALM
from ledger.lab.simulation.auto.wrestling import ESCAPE
from ledger.lab.simulation.table import Deed
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.predicates import ONCE_A_TURN
from ledger.model.state import Offer
from ledger.model.stats import Value
from ledger.model.step import Step
from ledger.model.values import changed
from ledger.model.words import LEGENDARY

_FIRST_AID_DC = 10


class Turn(Chooser):
    _has_attacked = False

    def play(self) -> None:
        if not self._look():
            return
        if self.table.state.grips:
            self._wrestle(free=True)
        self._get_ready()
        self._use_all_that_is_free(before=True)
        has_its_bonus = not self._bonus_goes_first() or not self._use_best("bonus")
        self._act()
        for surge in self.kit.surges:
            if surge.is_paid_by(self._left()) and self._look() and self._use(surge, [self.actor]):
                self._act(anew=True)
        if self.actor.effects and self.kit.parts and self.actor.changes("extra-action") and self._look():
            with suppress(Unaffordable):
                self._strike(self.kit.parts[-1])
        if has_its_bonus:
            self._use_best("bonus")
        self._use_all_that_is_free(before=False)
        if self._can_act and self.actor.prone:
            self._stand()

    def take_a_legendary_action(self) -> None:
        """One that costs more must be worth as many, if there are turns enough to use them all."""
        pool = (creature := self.table.state.creatures.get(self.key)) and creature.pool(LEGENDARY)
        if pool and pool.left and self._look():
            share = pool.max / (self.lineup.size - 1 + self.lineup.foes.total())
            picks = self._picks(LEGENDARY)
            self._use_first(
                sorted(
                    picks,
                    key=lambda each: each.worth / max(each.option.amount if each.option else 1, share),
                    reverse=True,
                )
            )

    def strike_back(self, step: Step) -> None:
        """With a reaction that harms, at the foe who has just hurt it."""
        by = step.declaration.actor or ""
        is_hurt = any(each.creature == self.key and each.amount for each in step.each(e.Hurt))
        if is_hurt and not self.table.state.used(self.key, "reaction") and self._look():
            for foe in (each for each in self.foes if each.id == by):
                left = self._left()
                harmful = (each for each in self.kit.ripostes if each.aim == "foes" and each.is_paid_by(left))
                self._use_first(Pick(0, each, [foe]) for each in harmful)

    def take(self, offer: Offer) -> None:
        """Every offer is taken, but for a counter that would leave it worse off."""
        state, table = self.table.state, self.table
        actor, other = state.creatures[self.key], state.creatures.get(offer.target)
        if offer.power:
            foes = [rank[2] for rank in table.roster.against(side_of(actor))]
            for option in self.tactician.kit(actor).offered:
                if option.name == offer.power and (
                    targets := foes[: option.reach] if option.aim == "foes" else [actor.id]
                ):
                    table.attempt(option.declared(actor.id, targets), Deed(actor.id, option.name))
        elif other and self._look() and offer.verb not in self.kit.listed:
            if table.game.ruleset.actions[offer.verb].verb.word("with"):
                for weapon in self.tactician.trials.weapons(self.kit, self.tactician.kit(other)):
                    declared = Declaration(offer.verb, actor.id, other.id, words={"with": weapon.name})
                    if table.attempt(declared, Deed(actor.id, offer.verb, weapon.name)):
                        break
            elif offer.maneuver in (None, ESCAPE, *(each.verb.name for _, each in self._maneuvers(other, 0))):
                table.attempt(Declaration(offer.verb, actor.id, other.id), Deed(actor.id, offer.verb))

    def _get_ready(self) -> None:
        """It gets up, rolls for what may recharge, and brings others into its auras."""
        table, actor = self.table, self.actor
        if actor.prone:
            self._stand()
        for due in table.state.due:
            if due.pool and due.to == actor.id:
                table.attempt(Declaration("recharge", actor.id))
        for aura in self.kit.auras:
            if (actor.id, aura.name) not in table.done and self._look():
                table.done.add((actor.id, aura.name))
                near = self.foes if aura.is_harmful else [each for each in self._friends() if each.id != actor.id]
                if subjects := tuple(each.id for each in near[: self.kit.area]):
                    table.attempt(Declaration("enter", subjects=subjects, words={"area": aura.name, "by": actor.id}))

    def _stand(self) -> None:
        if self._look() and self.actor.prone and self.table.state.speed(self.key) and "stand" not in self.kit.listed:
            self.table.attempt(Declaration("stand", self.actor.id), Deed(self.key, "stand"))

    def _use_all_that_is_free(self, before: bool) -> None:
        """What prepares its action goes `before` that."""
        if "free" in self.kit.times:
            used: set[str] = set()
            while self._look():
                own = (each for each in self._picks("free") if each.option and each.option.only_gives == before)
                if not (name := self._use_first(each for each in own if each.option and each.option.name not in used)):
                    break
                used.add(name)

    def _use_best(self, time: str) -> bool:
        """An attack as a bonus action follows its own attacks."""
        if time not in self.kit.times or not self._look():
            return False
        picks = self._picks(time)
        return bool(
            self._use_first(each for each in picks if self._has_attacked or not (each.option and each.option.is_attack))
        )

    def _use_first(self, picks: Iterable[Pick]) -> str | None:
        """It gives the name of the first that the rules allow."""
        for _, option, targets in picks:
            if option and self._use(option, targets):
                return option.name
        return None

    def _act(self, anew: bool = False) -> None:
        """With `anew`, it has been given another action."""
        if not self._look() or self._break_out():
            return
        used = 0 if anew else self.tactician.maneuvers.attacks_used(self.table.state, self.key)
        if self.table.roster.failing and not used and self._give_first_aid():
            return
        gains = [gain for gain, each in self._maneuvers(self.foes[0], used) if each.attacks]
        wrestling = gains[0] + self.tactician.trials.pace(CALM, self.kit, self.seen[0].kit).damage if gains else 0
        for worth, option, targets in self._picks("action"):
            if (option is None or used or worth < wrestling) and self._attack(used):
                return
            if used or (option and self._use(option, targets)):
                return

    def _give_first_aid(self) -> bool:
        """To a friend who is about to die, unless it can heal, or the fight is all but over."""
        table, actor = self.table, self.actor
        friend = next((each for each in table.roster.failing if table.state.creatures[each].team == actor.team), None)
        if not (friend and actor.has("pc") and self.rounds > 1) or "check" in self.kit.listed:
            return False
        if any(each.worth >= A_LIFE / 2 for time in ("action", "bonus") for each in self._cures(time)):
            return False
        check = Declaration("check", actor.id, friend, words={"ability": "medicine", "dc": _FIRST_AID_DC})
        decision = table.attempt(check, Deed(actor.id, "first aid"))
        if decision and decision.step.result.outcome == "success":
            table.attempt(Declaration("set", subjects=(friend,), words={"stable": True}))
        return bool(decision)

    def _break_out(self) -> bool:
        """From what engulfs it, or from a thing such as a net or a web."""
        state = self.table.state
        holders = [each.by for each in state.grips if each.on == self.key and not state.creatures[each.by].team]
        holders += [each.by for each in self.actor.effects if each.role == "engulfed" or each.escape]
        if not holders or ESCAPE in self.kit.listed:
            return False
        is_named = self.table.game.ruleset.actions[ESCAPE].verb.target != "none"
        declared = Declaration(ESCAPE, self.actor.id, holders[0] if is_named else None)
        if not self.table.attempt(declared, Deed(self.key, ESCAPE)):
            return False
        return not self._look() or bool(self.tactician.maneuvers.attacks_used(self.table.state, self.key))

    def _use(self, option: Option, targets: Sequence[Creature]) -> bool:
        table, actor, more = self.table, self.actor, dict[str, Value]()
        if option.power.words.get("by-the-point"):
            more["heal"] = str(self._most_healed(option, targets[0]))
        is_a_weapon = option.power.verb == "attack"
        deed = Deed(actor.id, "attack", option.name) if is_a_weapon else Deed(actor.id, option.name)
        first = table.attempt(option.declared(actor.id, [each.id for each in targets], **more), deed)
        if first is None:
            return False
        self._has_spent_a_slot |= option.is_slotted and table.state.turn == actor.id
        target = targets[0]
        for _ in range(option.strikes - 1 if option.strikes > 1 and first.step.was_cast else 0):
            if self._look():
                target = next((each for each in self.foes if each.id == target.id), self.foes[0])
                further = changed(option.declared(actor.id, [target.id]), words={"name": option.name})
                table.attempt(further, deed._replace(is_further=True))
        return True

    def _attack(self, used: int) -> bool:
        """All that is left of its attacks, each of which may be a maneuver or a power instead."""
        kit, began, made = self.kit, self.table.step, 0
        for place, part in enumerate(kit.parts):
            takes_one = kit.takes_an_attack[place]
            made += takes_one
            if takes_one and made <= used:
                continue
            if not self._look() or self.kit is not kit:
                break
            if takes_one and (attacks := self._wrestle(False, made - 1)):
                used = made - 1 + attacks
            elif not self._use_first(self._usable(self.ranking.parts[place])) and takes_one:
                try:
                    self._strike(part)
                except Unaffordable:
                    break
        self._has_attacked |= self.table.step > began
        return self.table.step > began

    def _wrestle(self, free: bool, used: int = 0) -> int:
        """It gives the attacks that the maneuver took."""
        other = self.foes[0]
        for _, maneuver in self._maneuvers(other, used):
            if free and maneuver.attacks:
                break
            declared = maneuver.declared(self.actor.id, other.id)
            if free == (not maneuver.attacks) and self.table.attempt(declared, Deed(self.key, declared.verb)):
                return maneuver.attacks
        return 0

    def _strike(self, part: Sequence[Option]) -> None:
        """With the best weapon that the rules allow, and with its riders if they allow those."""
        for foe, seen in zip(self.foes[:2], self.seen, strict=False):
            for weapon in self.tactician.trials.weapons(self.kit, seen.kit):
                if weapon in part and weapon.is_in_hand(self.table.state, self.key):
                    riders = self._riders(weapon, foe, seen) if self.kit.riders else ()
                    if (riders and self._swing(weapon, foe, riders)) or self._swing(weapon, foe, ()):
                        return

    def _swing(self, weapon: Option, foe: Creature, riders: Sequence[Option]) -> bool:
        """It raises `Unaffordable` if the turn has no attack left."""
        names, words = tuple([name for each in riders for name in each.names]), dict[str, Value]()
        for each in riders:
            words |= {"using": ",".join(one.name for one in riders), **each.words}
        declared = weapon.declared(self.actor.id, [foe.id], **words)
        try:
            decision = self.table.tried(declared)
        except Refusal as refusal:
            if isinstance(refusal, Unaffordable) and not riders:
                raise
            return False
        sure = [each for each in riders if not (each.time == "bonus" and each.power.adds_to_a_hit)]
        if len(sure) < len(riders) and decision.step.result.outcome == "failure":  # Such a smite is cast after the hit.
            return self._swing(weapon, foe, sure)
        decision = self.table.keep(declared, decision, Deed(self.key, "attack", weapon.name, names))
        if riders and decision.step.result.outcome == "success":
            self._landed.update(name for each in riders if _is_for_one_hit(each) for name in each.names)
        return True


def _is_for_one_hit(rider: Option) -> bool:
    return ONCE_A_TURN in rider.needs or (rider.power.adds_to_a_hit and not rider.pools)
