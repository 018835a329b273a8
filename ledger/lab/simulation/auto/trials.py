"""Trying things out by the real rules, with no dice, to learn what they do on average.

They are tried on one rested creature of each kind, so what is learnt holds in every run, whichever worker plays it.
"""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from functools import cache, partial
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.dice.spread import mean
from ledger.engine import defences, odds
from ledger.engine.decide import probed
from ledger.engine.play import Game, Play
from ledger.engine.probe import Blow
from ledger.lab.simulation.auto.kit import Kit, Option, is_an_attack
from ledger.model import events as e
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.effect import Effect
from ledger.model.evolve import folded
from ledger.model.ids import CreatureId
from ledger.model.state import Grip, State
from ledger.model.stats import Value
from ledger.model.values import changed

Marks = tuple[tuple[CreatureId, str, int], ...]


class Stance(NamedTuple):
    """All that lasts and bears on rolls: effects with their bearers, who is prone, grips, and a ruleset's marks."""

    effects: tuple[tuple[CreatureId, Effect], ...] = ()
    prone: tuple[CreatureId, ...] = ()
    grips: tuple[Grip, ...] = ()
    marks: Marks = ()


CALM = Stance()


class Outcome(NamedTuple):
    """One way that a step can go: what its target loses and gains in HP, what the actor loses, and what it leaves."""

    chance: float
    dealt: float
    healed: float
    suffered: float
    stance: Stance
    play: Play


class Pace(NamedTuple):
    """What a creature can do in every turn: the mean damage, in so many strikes, and the marks that it leaves."""

    damage: float = 0
    strikes: int = 0
    marks: Marks = ()


def stance_between(state: State, kinds: Mapping[CreatureId, CreatureId]) -> Stance:
    """What the grips among those creatures have done to them, with the id of its kind in the place of each."""
    here = [state.creatures[each] for each in kinds]
    held = ((each, effect) for each in here for effect in each.effects if effect.gripped and effect.by in kinds)
    grips = (each for each in state.grips if each.by in kinds and each.on in kinds)
    marks = ((kinds[each], *mark) for each in kinds for mark in state.marks.get(each, {}).items())
    return Stance(
        tuple((kinds[each.id], changed(effect, by=kinds[effect.by])) for each, effect in held),
        tuple(sorted(kinds[each.id] for each in here if each.prone)),
        tuple(sorted((changed(each, by=kinds[each.by], on=kinds[each.on], wounds=0) for each in grips), key=_by)),
        tuple(sorted(each for each in marks if each[2] and not each[1].startswith("_"))),
    )


def _by(grip: Grip) -> str:
    return grip.by


def _mean(outcomes: Iterable[Outcome]) -> float:
    return sum(each.chance * (each.dealt - each.suffered) for each in outcomes)


def _mean_of(blow: Blow) -> float:
    """In thousandths, so that halving loses nothing. To follow each rounding, as `odds` does, would take too long."""

    def amount(portion: defences.Portion) -> int:
        rolled = mean(portion.rolled[0]) * portion.rolled[1] if portion.rolled else portion.amount
        return int(1000 * (rolled - portion.less))

    pools = defences.pooled(blow.defences, blow.portions)
    dealt = (
        defences.dealt(met, [(amount(each), each.halved) for each in pool], partial(max, 0)) for met, pool in pools
    )
    return sum(dealt) / 1000


class Trials:
    """Each answer is worked out once."""

    def __init__(self, game: Game, start: State, kits: Sequence[Kit]) -> None:
        self.game, self._chances = game, odds.Chances()
        creatures: dict[str, Creature] = {each.id: each.sheet for each in kits}
        self._rested = State(start.options, creatures, vocabulary=start.vocabulary)
        self._everyone = {each.id: each.id for each in kits}
        # Bound to this object, so that the answers go when it does.
        self.state, self.of, self.strike = cache(self._state), cache(self._of), cache(self._strike)
        self.pace, self.toll, self.stood = cache(self._pace), cache(self._toll), cache(self._stood)
        self.weapons, self.habit, self.free_riders = cache(self._weapons), cache(self._habit), cache(self._free_riders)

    def _state(self, stance: Stance, turn: CreatureId) -> State:
        events: list[e.Event] = [e.OrderSet((turn,)), e.TurnStarted(turn, 1)]
        events += [e.EffectGiven(*each) for each in stance.effects]
        events += [e.StatsSet(each, {"prone": True}) for each in stance.prone]
        events += [e.GripSet(each, "") for each in stance.grips]
        events += [e.Marked(*each, "") for each in stance.marks]
        return folded(self._rested, events)

    def outcomes(self, state: State, declaration: Declaration, target: CreatureId) -> list[Outcome]:
        """There are none if the rules refuse it."""
        try:
            return [self._outcome(each, target) for each in odds.courses(self.game, state, declaration)]
        except Refusal:
            return []

    def _outcome(self, play: Play, target: CreatureId) -> Outcome:
        assert play.probe
        actor, state, taken = play.declaration.actor, play.state, dict[CreatureId | None, float]()
        for blow in play.probe.blows:
            taken[blow.target] = taken.get(blow.target, 0) + _mean_of(blow)
        before, after = play.before.creatures[target], state.creatures.get(target)
        gained = (after.hp or 0) + after.temp - (before.hp or 0) if after else 0
        dealt = max(taken.get(target, 0), -gained if after and after.is_down else 0)
        # Being charmed is left to the table, since the rules do not know when it ends.
        effects = tuple(
            (key, each) for key in self._everyone for each in play.now(key).effects if each.name != "charmed"
        )
        stance = stance_between(state, self._everyone)._replace(effects=effects)
        suffered = 0 if actor == target else taken.get(actor, 0)
        return Outcome(float(self._chances.of(play.probe)), dealt, max(gained, 0), suffered, stance, play)

    def paid(self, state: State, declaration: Declaration) -> State | None:
        """The state once it has been paid for, or None if the rules refuse it."""
        with suppress(Refusal):
            return probed(self.game, state, declaration).state
        return None

    def _of(self, option: Option, actor: Kit, target: Kit, rider: Option | None = None) -> list[Outcome]:
        """What it does, whatever it costs. A friend is taken to be badly hurt."""
        state, more = self.state(CALM, actor.id), dict[str, Value]()
        if option in actor.heals:
            state = folded(state, [e.StatsSet(target.id, {"hp": 1})])
        if option.power.words.get("by-the-point"):
            more = {"heal": str(target.hp)}
        if rider:
            more = {"using": rider.name, **rider.words}
        found = self.outcomes(state, changed(option.declared(actor.id, [target.id], **more), force=True), target.id)
        if rider and rider.power.is_situational:  # Its effect would end with the step.
            return [each._replace(stance=_without(each.stance, actor.id, rider)) for each in found]
        return found

    def _strike(self, stance: Stance, option: Option, actor: Kit, target: Kit, using: str = "") -> list[Outcome]:
        declared = option.declared(actor.id, [target.id], **({"using": using} if using else {}))
        return self.outcomes(self.state(stance, actor.id), declared, target.id)

    def _free_riders(self, weapon: Option, actor: Kit, target: Kit) -> str:
        """Those that add to its damage in every turn."""
        bare = _mean(self.of(weapon, actor, target))
        free = (each for each in actor.riders if each.time == "free" and each.power.words.get("extra"))
        free = (each for each in free if not (each.pools or each.power.words.get("rides")))
        return ",".join(each.name for each in free if _mean(self.of(weapon, actor, target, each)) > bare)

    def _weapons(self, actor: Kit, target: Kit) -> list[Option]:
        """The plain ones, best first."""

        def damage(weapon: Option) -> float:
            using = self.free_riders(weapon, actor, target) if actor.riders else ""
            return _mean(self.strike(CALM, weapon, actor, target, using))

        return sorted(actor.weapons, key=damage, reverse=True)

    def _habit(self, actor: Kit, target: Kit) -> Option | None:
        """The best action besides its attacks that it never runs out of."""
        return max(actor.at_will, key=lambda each: each.strikes * _mean(self.of(each, actor, target)), default=None)

    def _pace(self, stance: Stance, actor: Kit, target: Kit) -> Pace:
        """It gets up first, if it can."""
        state, attacks = self.state(stance, actor.id), Pace()
        if self.stood(stance, actor) != stance:
            stance, state = self.stood(stance, actor), self.paid(state, Declaration("stand", actor.id)) or state
        parts = list(filter(is_an_attack, actor.parts))
        for part in parts + parts[-1:] * bool(state.creatures[actor.id].changes("extra-action")):
            for weapon in self.weapons(actor, target):
                using = self.free_riders(weapon, actor, target) if actor.riders and not attacks.strikes else ""
                is_ready = weapon in part and weapon.is_in_hand(state, actor.id)
                if is_ready and (outcomes := self.strike(stance, weapon, actor, target, using)):
                    break
            else:
                continue
            if stance.grips or state.spent.get(actor.id):  # Either may leave it fewer attacks.
                if not (after := self.paid(state, weapon.declared(actor.id, [target.id]))):
                    break
                state = after
            attacks = Pace(attacks.damage + _mean(outcomes), attacks.strikes + 1, outcomes[-1].stance.marks)
        if (habit := self.habit(actor, target)) and (outcomes := self.strike(stance, habit, actor, target, "")):
            return max(attacks, Pace(habit.strikes * _mean(outcomes), 1, outcomes[-1].stance.marks))
        return attacks

    def _stood(self, stance: Stance, kit: Kit) -> Stance:
        if kit.id in stance.prone and self.paid(self.state(stance, kit.id), Declaration("stand", kit.id)):
            return stance._replace(prone=tuple(each for each in stance.prone if each != kit.id))
        return stance

    def _toll(self, stance: Stance, bearer: Kit, source: Kit) -> float:
        """What effects and grips take from the bearer in a round, as the turns go by."""
        known = self.game.ruleset.vocabulary.conditions
        held = (known.get(name) for each in stance.grips if each.on == bearer.id for name in each.conditions)
        lasting = (each for on, each in stance.effects if on == bearer.id)
        if not (any(each and each.damage for each in held) or any(map(_goes_by_turns, lasting))):
            return 0
        state = folded(self.state(stance, source.id), [e.OrderSet(tuple(dict.fromkeys((source.id, bearer.id))))])
        outcomes = self.outcomes(state, Declaration("next", subjects=(source.id,)), bearer.id)
        return sum(each.chance * (each.dealt - each.healed) for each in outcomes)


def _goes_by_turns(effect: Effect) -> bool:
    return bool(effect.values("ongoing")) or any(each.event.endswith(("start", "end")) for each in effect.triggers)


def _without(stance: Stance, bearer: CreatureId, rider: Option) -> Stance:
    return stance._replace(
        effects=tuple(each for each in stance.effects if each[0] != bearer or each[1].name not in rider.gives)
    )
