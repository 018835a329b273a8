"""One creature's turn under the default tactics. It takes the best that is left, and the rules have the last word."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from heapq import merge
from itertools import chain
from operator import attrgetter, itemgetter
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.engine import bonds, predicates
from ledger.engine.activities import lasting
from ledger.engine.costs import Unaffordable
from ledger.engine.play import Play, Situation
from ledger.engine.tray import Tray
from ledger.lab.simulation.auto.kit import Kit, Option
from ledger.lab.simulation.auto.tactician import Tactician, rounds_of, side_of
from ledger.lab.simulation.auto.trials import CALM, Stance, stance_between
from ledger.lab.simulation.auto.worth import WORTH, Choice, Foe, Lineup, Ranking
from ledger.lab.simulation.auto.wrestling import ESCAPE, Maneuver
from ledger.lab.simulation.table import Deed, Table
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.effect import Effect
from ledger.model.predicates import ONCE_A_TURN
from ledger.model.state import Offer, State
from ledger.model.stats import Value
from ledger.model.step import Step
from ledger.model.values import changed
from ledger.model.words import LEGENDARY

_ID, _HP = attrgetter("id"), itemgetter(0)
_WEAKEST, _STRONGEST = 6, 2  # In a crowd, only so many foes are weighed.
_A_LIFE = 1_000  # Bringing a friend back beats anything else.
_FIRST_AID_DC = 10
_NO_STEP = Declaration("")
_NEEDS_A_FRIEND = ("Pack Tactics", "Martial Advantage")  # With no map, one is beside the target if any is standing.


class Pick(NamedTuple):
    """A choice that can be made now, with its targets. With no `option`, it is the creature's attacks."""

    worth: float
    option: Option | None
    targets: Sequence[Creature] = ()


class Turn:
    # What it sees, as of `_look`. The first of the `foes` is the one to attack.
    actor: Creature
    kit: Kit
    foes: list[Creature]
    seen: tuple[Foe, ...]
    lineup: Lineup
    ranking: Ranking
    rounds: int

    def __init__(self, tactician: Tactician, table: Table, key: str) -> None:
        self.tactician, self.table, self.key = tactician, table, key
        self._state: State | None = None
        self._can_act = self._has_attacked = self._has_spent_a_slot = False
        self._landed: set[str] = set()  # The riders that have had their one hit.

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

    # Looking

    def _look(self) -> bool:
        """Whether it can act, and has a foe to act on."""
        state, roster = self.table.state, self.table.roster
        if state is self._state:
            return self._can_act
        self._state, actor = state, state.creatures.get(self.key)
        self._can_act = False
        if (
            actor is None
            or actor.incapacitated
            or len(roster.sides) < 2
            or (side := side_of(actor)) not in roster.sides
        ):
            return False
        kit_of, ranks = self.tactician.kit, roster.against(side)
        self.actor, self.kit = actor, kit_of(actor)
        if (lineup := roster.known.get(side)) is None:
            kits = ([kit_of(state.creatures[each[2]]) for each in one] for one in (roster.sides[side], ranks))
            lineup = roster.known[side] = self.tactician.lineup(*(tuple(sorted(each, key=_ID)) for each in kits))
        self.lineup, most = lineup, max(_WEAKEST, self.kit.area)
        weighed = ranks if len(ranks) <= most + _STRONGEST else ranks[:most] + ranks[-_STRONGEST:]
        self.foes = foes = self._in_order(state, [state.creatures[each[2]] for each in weighed])
        if foes:
            self.seen = tuple([Foe(kit_of(each), (each.hp or 0).bit_length(), each.incapacitated) for each in foes])
            ours, theirs = sum(map(_HP, roster.sides[side])), sum(map(_HP, ranks))
            self.rounds = rounds_of(min(theirs / lineup.ours, ours / lineup.theirs))
            self.ranking, self._can_act = lineup.ranking(self.kit, self.seen, self.rounds), True
        return self._can_act

    def _in_order(self, state: State, foes: list[Creature]) -> list[Creature]:
        """Whoever it is locked with comes first. One that it cannot hurt, or would wake, comes last."""
        actor, pace, kit_of = self.actor, self.tactician.trials.pace, self.tactician.kit
        if foes[1:] and (
            any(each.effects and _would_wake(each) for each in foes) or not pace(CALM, self.kit, kit_of(foes[0])).damage
        ):
            foes.sort(key=lambda each: (_would_wake(each), pace(CALM, self.kit, kit_of(each)).damage <= 0))
        is_any_inside = state.given and any(map(_walls_off, chain(actor.effects, *(each.effects for each in foes))))
        if state.grips or is_any_inside:
            grips = [each for each in state.every_grip() if actor.id in (each.by, each.on)]
            partners = [state.creatures[each.by if each.on == actor.id else each.on] for each in grips]
            partners = [each for each in partners if each.hp and each.team not in (None, actor.team)]
            foes = list({each.id: each for each in (*partners, *foes)}.values())
        if is_any_inside:
            swallowed = [each for each in foes if any(bond.role != "attached" for bond in bonds.bonds_on(each))]
            foes = [each for each in foes if not (bonds.is_walled_off(actor, each) or each in swallowed)]
        return foes

    def _left(self) -> dict[str, int]:
        return {each.name: each.left for each in self.table.state.creatures.get(self.key, self.actor).pools}

    def _friends(self) -> list[Creature]:
        """Those who are standing, the weakest first."""
        state = self.table.state
        return [state.creatures[each[2]] for each in self.table.roster.sides[side_of(self.actor)]]

    # Choosing

    def _picks(self, time: str) -> Iterator[Pick]:
        picks = self._usable(self.ranking.by_time.get(time, ()))
        if self.kit.heals and (cures := self._cures(time)):
            return merge(cures, picks, key=WORTH, reverse=True)
        return picks

    def _usable(self, choices: Sequence[Choice]) -> Iterator[Pick]:
        left = self._left() if choices else {}
        for worth, option, aims, kinds in choices:
            if option is None:
                yield Pick(worth, None)
            elif option.is_paid_by(left) and self._may_use(option):
                targets = [self.foes[each] for each in aims] if option.aim == "foes" else self._helped(option, kinds)
                wanted = min(option.reach, len(targets))
                if option.needs or (option.only_gives and not option.power.area):
                    targets = [each for each in targets if self._suits(option, each)]
                if targets and 2 * len(targets) > wanted:
                    yield Pick(worth, option, targets[: option.reach])

    def _may_use(self, option: Option) -> bool:
        if option.is_slotted and self._has_spent_a_slot:
            return False
        if "again" in option.power.words and bool(lasting(self._asking(), self.actor, option.power)) != option.again:
            return False
        return not (option.concentrates and self.table.state.concentrating(self.key))

    def _helped(self, option: Option, kinds: Sequence[Kit]) -> list[Creature]:
        if option.aim == "itself":
            return [self.actor]
        friends = [each for each in self._friends() if option.aim == "friends" or each.id != self.key]
        return [each for kind in kinds for each in friends if self.tactician.kit(each) is kind]

    def _suits(self, option: Option, target: Creature) -> bool:
        if option.only_gives:
            has = {each.name for each in target.effects}.union(target.flags)
            has_it = bool(option.gives) and option.gives <= has and not option.power.words.get("grip")
            if has_it or f"Immune to {option.name}" in has or (option.gives_temp and target.temp):
                return False
        return not option.needs or self._holds(option.needs, option, option.power, target)

    def _holds(self, needs: tuple[str, ...], option: Option, activity: Activity, target: Creature) -> bool:
        return predicates.holds(self._asking(), needs, self.actor, Situation(activity, target), option.name)

    def _asking(self) -> Play:
        game = self.table.game
        return Play(game, self.table.state, _NO_STEP, Tray(game.source, 0))

    def _cures(self, time: str) -> list[Pick]:
        """For the dying, or else for those who have lost half of their HP."""
        options = [each for each in self.kit.heals if each.time == time]
        side, left, found = side_of(self.actor), self._left(), []
        among = self.table.state.creatures.values() if any(each.aim != "itself" for each in options) else [self.actor]
        hurt = [each for each in among if 2 * (each.hp or 0) <= (each.maxhp or 0) and each.team == side]
        hurt = sorted((each for each in hurt if not each.is_out), key=lambda each: each.hp or 0)
        for option in options if hurt else ():
            if option.is_paid_by(left) and self._may_use(option):
                targets = [each for each in hurt if option.aim != "itself" or each.id == self.key]
                worths = [(worth, each) for each in targets if (worth := self._cure(option, each))][: option.reach]
                if (total := sum(worth for worth, _ in worths) - option.price) > 0:
                    found.append(Pick(total, option, [each for _, each in worths]))
        return sorted(found, key=WORTH, reverse=True)

    def _cure(self, option: Option, friend: Creature) -> float:
        outcomes = self.tactician.trials.of(option, self.kit, self.tactician.kit(friend))
        healed = min(sum(each.chance * each.healed for each in outcomes), self._most_healed(option, friend))
        if not (healed and self._suits(option, friend)):
            return 0
        return self.lineup.mended(healed) if friend.hp else _A_LIFE + healed / _A_LIFE

    def _most_healed(self, option: Option, friend: Creature) -> int:
        lost = (friend.maxhp or 0) - (friend.hp or 0)
        by_the_point = option.power.words.get("by-the-point") and option.pools
        return min(lost, self._left().get(option.pools[0], lost)) if by_the_point else lost

    def _bonus_goes_first(self) -> bool:
        """It does if it prepares the action, or takes the turn's one slot to better use."""
        bonus = next(self._picks("bonus"), None) if "bonus" in self.kit.times and self._look() else None
        if not (bonus and bonus.option):
            return False
        if bonus.option.is_slotted and (action := next(self._picks("action"), None)) and action.option:
            usual = self.tactician.trials.pace(CALM, self.kit, self.seen[0].kit).damage
            return not action.option.is_slotted or bonus.worth + usual >= action.worth
        return bonus.option.is_slotted or bonus.option.only_gives

    def _maneuvers(self, other: Creature, used: int) -> list[tuple[float, Maneuver]]:
        """Those on that foe that pay, with their gains."""
        tactician, state, kit = self.tactician, self.table.state, self.tactician.kit(other)
        is_locked = state.grips and (state.grip(self.key, other.id) or state.grip(other.id, self.key))
        if kit is self.kit or not (is_locked or tactician.wrestles(self.kit, kit)):
            return []
        stance: Stance = CALM
        if is_locked or other.prone or self.actor.prone:
            stance = stance_between(state, {self.actor.id: self.kit.id, other.id: kit.id})
        rounds = min(rounds_of((other.hp or 0) / self.lineup.ours), self.rounds)
        return tactician.bout(self.lineup, self.kit, kit).paying(stance, used, rounds)

    # Doing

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
        if any(each.worth >= _A_LIFE / 2 for time in ("action", "bonus") for each in self._cures(time)):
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

    def _riders(self, weapon: Option, foe: Creature, seen: Foe) -> list[Option]:
        """Each once, and only one that takes a slot."""
        state, left, found = self.table.state, self._left(), dict[object, Option]()
        taken = set(self._landed)
        for _, rider, _, _ in self.lineup.riders(weapon, self.kit, seen, self.rounds):
            assert rider
            slot = "slot" if rider.power.level else rider.name
            if slot in found or not (taken.isdisjoint(rider.names) and rider.is_paid_by(left)):
                continue
            if (rider.time == "bonus" and state.used(self.key, "bonus action")) or not self._may_use(rider):
                continue
            needs = tuple(each for each in rider.needs if each != ONCE_A_TURN)
            if self._stands_right_for(rider) and (not needs or self._holds(needs, rider, weapon.power, foe)):
                found[slot] = rider
                taken.update(rider.names)
        return list(found.values())

    def _stands_right_for(self, rider: Option) -> bool:
        """A monster charges or pounces only as it first closes in."""
        if rider.power.words.get("rides") and not (rider.pools or rider.needs or self.actor.classes):
            return self.table.state.turns.get(self.key, 0) <= 1
        return rider.name not in _NEEDS_A_FRIEND or self.lineup.size > 1


def _is_for_one_hit(rider: Option) -> bool:
    return ONCE_A_TURN in rider.needs or (rider.power.adds_to_a_hit and not rider.pools)


def _walls_off(effect: Effect) -> bool:
    return effect.is_bond or "interact" in effect.values("cannot")


def _would_wake(foe: Creature) -> bool:
    ends = (each for effect in foe.effects for each in effect.triggers if each.ends_effect)
    return any(each.event == "takes-damage" for each in ends) and foe.incapacitated
