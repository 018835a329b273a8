"""What each option is worth at one moment, in points of damage dealt.

Damage that is kept off a side buys it time, so a round of the foes' damage is worth a round of its own.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from operator import attrgetter
from typing import NamedTuple

from ledger.lab.simulation.auto.kit import Kit, Option, is_a_plain_weapon
from ledger.lab.simulation.auto.trials import CALM, Outcome, Stance, Trials
from ledger.model.effect import Effect
from ledger.model.values import changed

MOST_ROUNDS = 5  # Nobody looks further ahead.
# The chance that it lasts another round.
_CONCENTRATION_HOLDS, _GRIP_HOLDS = 0.85, 0.5
_HP, WORTH = attrgetter("hp"), attrgetter("worth")


class Foe(NamedTuple):
    """Its HP are known only to a power of two, so that few moments differ. `bits` is their `bit_length`."""

    kit: Kit
    bits: int
    is_helpless: bool

    @property
    def hp(self) -> float:
        return min(0.75 * 2**self.bits, self.kit.hp)


class Choice(NamedTuple):
    """With no `option`, it is the creature's attacks. It `aims` at those places among the foes, or at those kinds."""

    worth: float
    option: Option | None
    aims: Sequence[int] = ()
    kinds: Sequence[Kit] = ()


class Ranking(NamedTuple):
    """Choices that are worth making, best first: by what they take, and for each part of the creature's attacks."""

    by_time: dict[str, list[Choice]]
    parts: list[list[Choice]]


class Lineup:
    """The kinds that are standing on each side, as one side sees them.

    `ours` and `theirs` are the damage in a round, and `rate` is the worth of a point that is kept off this side.
    """

    def __init__(self, trials: Trials, friends: Sequence[Kit], foes: Sequence[Kit]) -> None:
        self.trials, self.friends, self.foes = trials, Counter(friends), Counter(foes)
        self.ours = max(self.damage(CALM, self.friends, max(foes, key=_HP)), 1)
        self.theirs = max(self.damage(CALM, self.foes, max(friends, key=_HP)), 1)
        self.rate, self.size = self.ours / self.theirs, len(friends)
        self.ranking, self.riders = cache(self._ranking), cache(self._riders)
        self.harm, self._swing = cache(self._harm), cache(self._swing_of)

    def damage(self, stance: Stance, attackers: Counter[Kit], target: Kit) -> float:
        return sum(count * self.trials.pace(stance, each, target).damage for each, count in attackers.items())

    def _ranking(self, actor: Kit, foes: Sequence[Foe], rounds: int) -> Ranking:
        """The first of the `foes` is the one that everyone is attacking. The fight has so many `rounds` to go."""

        def ranked(options: Sequence[Option]) -> list[Choice]:
            found = (self.choice(each, actor, foes, rounds) for each in options)
            return sorted((each for each in found if each.worth > 0), key=WORTH, reverse=True)

        best = self.trials.weapons(actor, foes[0].kit)
        parts, attacks = [], 0.0
        for part in actor.parts:
            weapon = next((each for each in best if each in part), None)
            plain = self.harm(weapon, actor, foes[0], rounds, True) if weapon else 0
            others = ranked([each for each in part if not is_a_plain_weapon(each)])
            parts.append([each for each in others if each.worth > plain])
            if weapon and not attacks:
                attacks += sum(each.worth for each in self.riders(weapon, actor, foes[0], rounds)[:1])
            attacks += max([plain, *(each.worth for each in others if each.option and not each.option.pools)])
        if len(foes) == 1:
            attacks = min(attacks, foes[0].hp)
        by_time: dict[str, list[Choice]] = {"action": [Choice(attacks, None)] * bool(parts)}
        for each in ranked(actor.options):
            assert each.option
            by_time.setdefault(each.option.time, []).append(each)
        by_time["action"].sort(key=WORTH, reverse=True)
        return Ranking(by_time, parts)

    def choice(self, option: Option, actor: Kit, foes: Sequence[Foe], rounds: int) -> Choice:
        if option.aim != "foes":
            kinds = [actor] if option.aim == "itself" else list(self.friends)
            gains = {each: self._help(option, actor, each, foes[0].kit, rounds) for each in kinds}
            kinds = sorted((each for each in kinds if gains[each] > 0), key=gains.__getitem__, reverse=True)
            own = 1 if option.aim == "itself" else self.friends[actor] - (option.aim == "others")
            each_one = [gains[each] for each in kinds for _ in range(own if each is actor else self.friends[each])]
            return Choice(sum(each_one[: option.reach]) - option.price, option, kinds=kinds)
        harms = [self.harm(option, actor, each, rounds, not place) for place, each in enumerate(foes)]
        aims = [place for place, each in enumerate(harms) if each > 0]
        if option.price or option.only_gives or option.reach > 1:  # What is free goes to the weakest, as attacks do.
            aims.sort(key=harms.__getitem__, reverse=True)
        worth = option.strikes * sum(harms[each] for each in aims[: option.reach])
        if option.strikes > 1 and len(foes) == 1:
            worth = min(worth, foes[0].hp)
        again = None if option.again or option.only_gives else option.power.words.get("again")
        if worth and again in ("action", "bonus"):
            instead = self.trials.pace(CALM, actor, foes[0].kit).damage if again == "action" else 0
            worth += max(worth - instead, 0) * (_span(rounds, _CONCENTRATION_HOLDS) - 1)
        return Choice(worth - option.price, option, aims)

    def _riders(self, weapon: Option, actor: Kit, foe: Foe, rounds: int) -> list[Choice]:
        """Those that are worth adding to an attack, best first. One that is spent is spent only on a hit."""
        if not actor.riders:
            return []
        bare, found = self.harm(weapon, actor, foe, rounds, True), []
        hits = sum(each.chance for each in self.trials.of(weapon, actor, foe.kit) if each.play.outcome == "success")
        for rider in actor.riders:
            price = rider.price * (hits if rider.power.adds_to_a_hit else 1)
            found.append(Choice(self.harm(weapon, actor, foe, rounds, True, rider) - bare - price, rider))
        return sorted((each for each in found if each.worth > 1e-9), key=WORTH, reverse=True)

    def _harm(
        self, option: Option, actor: Kit, foe: Foe, rounds: int, is_first: bool, rider: Option | None = None
    ) -> float:
        worth = 0.0
        for each in self.trials.of(option, actor, foe.kit, rider):
            gain = min(each.dealt, foe.hp) - self.rate * each.suffered
            if each.stance != CALM and (option.only_gives or not option.again):
                if each.dealt < foe.hp and not foe.is_helpless:
                    gain += self._on_a_foe(each, actor, foe, rounds, is_first)
                gain += self._on_a_friend(each, actor, actor, foe.kit, rounds - 0.5)
            worth += each.chance * gain
        return worth

    def _help(self, option: Option, actor: Kit, friend: Kit, foe: Kit, rounds: int) -> float:
        left = rounds - (option.time == "action") * (1 if friend is actor else 0.5)
        return sum(
            each.chance * (self._on_a_friend(each, actor, friend, foe, left) + self.mended(each.healed) / self.size)
            for each in self.trials.of(option, actor, friend)
        )

    def mended(self, hp: float) -> float:
        """A side that is winning easily does not stop to heal, whatever the time that it would buy."""
        return hp * min(self.rate, 1)

    def _on_a_foe(self, outcome: Outcome, actor: Kit, foe: Foe, rounds: int, is_first: bool) -> float:
        if not (lasting := _Lasting.of(outcome, foe.kit)):
            return 0
        deals, takes, toll = self._swing(outcome.stance, foe.kit, actor, actor, lasting.once)
        # It is open to attack only while it is the one being attacked, but is hindered until it drops.
        attacked = min((foe.hp - outcome.dealt) / self.ours, rounds)
        alive = attacked if is_first else rounds
        if lasting.until_hurt:
            attacked, alive = 0, 0 if is_first else alive
        worn = takes * lasting.span(attacked if is_first or lasting.rounds > 1 else 0) + toll * lasting.span(alive)
        return min(worn, foe.hp - outcome.dealt) - self.rate * deals * lasting.span(alive)

    def _on_a_friend(self, outcome: Outcome, actor: Kit, friend: Kit, foe: Kit, rounds: float) -> float:
        if not (lasting := _Lasting.of(outcome, friend)):
            return 0
        deals, takes, toll = self._swing(outcome.stance, friend, foe, actor, lasting.once)
        return (deals - self.rate * (takes / self.size + toll)) * lasting.span(rounds)

    def _swing_of(self, stance: Stance, bearer: Kit, other: Kit, source: Kit, once: bool) -> tuple[float, float, float]:
        """How much more it deals in a round, takes from those who attack it, and takes as the turns go by."""
        trials, attackers = self.trials, self.foes if bearer in self.friends else self.friends
        stance = stance._replace(effects=tuple((on, _with_its_die_added(each)) for on, each in stance.effects))
        usual = trials.pace(CALM, bearer, other)
        deals = trials.pace(stance, bearer, other).damage - usual.damage
        takes = self.damage(stance, attackers, bearer) - self.damage(CALM, attackers, bearer)
        if once:
            strikes = sum(count * trials.pace(CALM, each, bearer).strikes for each, count in attackers.items())
            deals, takes = deals / max(usual.strikes, 1), takes / max(strikes, 1)
        return deals, takes, trials.toll(stance, bearer, source)


def _with_its_die_added(effect: Effect) -> Effect:
    """A die that is held for later is weighed as if it went on attack rolls."""
    if not (dice := effect.values("die")):
        return effect
    return changed(effect, modifiers=(changed(effect.modifiers[0], selector="to-hit", value=f"+{dice[0]}"),))


class _Lasting(NamedTuple):
    """What a step leaves on one creature: for so many `rounds` at most, each with a chance that it `holds`."""

    rounds: float
    holds: float = 1
    once: bool = False
    until_hurt: bool = False

    @classmethod
    def of(cls, outcome: Outcome, bearer: Kit) -> "_Lasting | None":
        return max(cls._each(outcome, bearer), key=lambda each: each.span(MOST_ROUNDS), default=None)

    @classmethod
    def _each(cls, outcome: Outcome, bearer: Kit) -> Iterator["_Lasting"]:
        stance = outcome.stance
        if bearer.id in stance.prone:
            yield cls(0.5)  # Until it gets up.
        if any(each.on == bearer.id for each in stance.grips):
            yield cls(MOST_ROUNDS, _GRIP_HOLDS)
        for effect in (each for on, each in stance.effects if on == bearer.id and not each.gripped):
            if effect.triggers or effect.conditions or any(each.selector != "ignores" for each in effect.modifiers):
                rounds = min((max(each.round - 1, 1) for each in effect.timers), default=MOST_ROUNDS)
                holds = (outcome.chance if effect.repeat else 1) * (_CONCENTRATION_HOLDS if effect.spell else 1)
                holds *= _GRIP_HOLDS if effect.escape else 1
                ends_on = {each.event for each in effect.triggers if each.ends_effect}
                once = effect.once or "attacks" in ends_on
                yield cls(1 if once or effect.values("die") else rounds, holds, once, "takes-damage" in ends_on)

    def span(self, rounds: float) -> float:
        return _span(min(rounds, self.rounds), self.holds)


def _span(rounds: float, holds: float) -> float:
    """The mean number of those rounds that something lasts for."""
    return rounds if holds > 0.999 or rounds <= 1 else float((1 - holds**rounds) / (1 - holds))
