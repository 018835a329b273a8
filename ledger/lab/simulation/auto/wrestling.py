"""Whether a grapple, a trip, a hold or an escape pays, under any ruleset and with any house maneuvers.

It looks a few rounds ahead through the stances that the real verbs lead to. The opponent gets up, escapes if that
pays it, and attacks. Friends attack the opponent, with whatever the stance gives them.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from ledger.lab.simulation.auto.kit import MOST_ATTACKS, Kit
from ledger.lab.simulation.auto.trials import CALM, Outcome, Stance, Trials
from ledger.lab.simulation.auto.worth import Lineup
from ledger.model import events as e
from ledger.model.declaration import Declaration
from ledger.model.evolve import folded
from ledger.model.ids import CreatureId
from ledger.model.state import State
from ledger.model.vocabulary import Verb

ESCAPE = "escape"
_WHOLE_ACTION = MOST_ATTACKS
_LONG_SHOT = 0.35  # Nobody starts to wrestle with a lower chance.
_MARGIN = 0.1  # The share of a turn's damage by which a maneuver must beat attacking, since the forecast is rough.


class Maneuver(NamedTuple):
    """It takes so many `attacks`. Each of its `ways` has a chance, the damage dealt and suffered, and a stance."""

    verb: Verb
    attacks: int
    repeats: bool
    ways: Sequence[tuple[float, float, float, Stance]]

    def declared(self, actor: CreatureId, other: CreatureId) -> Declaration:
        return _declared(self.verb, actor, other)


def _declared(verb: Verb, actor: CreatureId, other: CreatureId) -> Declaration:
    return Declaration(verb.name, actor, None if verb.target == "none" else other)


def verbs_of(trials: Trials) -> list[Verb]:
    """Those that are set against one creature, or let it go. Moving someone gains nothing with no map."""
    verbs = (each.verb for each in trials.game.ruleset.actions.values())
    aimed = (
        each for each in verbs if (each.opposed or each.name == "release") and each.target not in ("list", "optional")
    )
    return [
        each
        for each in aimed
        if not (each.offered or each.made or each.word("ft") or any(word.required for word in each.words))
    ]


class Maneuvers:
    """What each verb does from each stance, which is the same whoever else is standing."""

    def __init__(self, trials: Trials) -> None:
        self.trials, self.verbs = trials, verbs_of(trials)
        self.open_to, self.one = cache(self._open_to), cache(self._one)

    def _open_to(self, stance: Stance, actor: Kit, other: Kit) -> list[Maneuver]:
        verbs = [each for each in self.verbs if each.name not in actor.listed]
        if "grapple" in actor.listed:
            verbs = [each for each in verbs if each.name == ESCAPE]
        found = filter(None, (self.one(stance, each.name, actor, other) for each in verbs))
        return [each for each in found if stance.grips or _wins(each) >= _LONG_SHOT]

    def _one(self, stance: Stance, name: str, actor: Kit, other: Kit) -> Maneuver | None:
        """None if it is illegal there, or changes nothing that is weighed."""
        trials, verb = self.trials, self.trials.game.ruleset.actions[name].verb
        declared = _declared(verb, actor.id, other.id)
        outcomes = trials.outcomes(trials.state(stance, actor.id), declared, other.id)
        ways = [way for each in outcomes if each.chance for way in self._with_offers(each, actor, other)]
        if not any(dealt or after != stance for _, dealt, _, after in ways):
            return None
        failed = next((each for each in outcomes if each.play.outcome == "failure"), outcomes[-1]).play.state
        attacks = self.attacks_used(failed, actor.id)
        if attacks and actor.has_a_multiattack:  # A stat block's Multiattack has no room for one.
            attacks = _WHOLE_ACTION
        return Maneuver(verb, attacks, bool(trials.paid(failed, declared)), ways)

    def attacks_used(self, state: State, actor: str) -> int:
        spent = state.spent.get(actor, {})
        return spent.get("attacks") or _WHOLE_ACTION * any(map(spent.get, self.trials.game.ruleset.action_totals))

    def _with_offers(self, outcome: Outcome, actor: Kit, other: Kit) -> Iterator[tuple[float, float, float, Stance]]:
        """The actor takes any that it is made, and the other any attack."""
        trials, (chance, dealt, _, suffered, stance, play) = self.trials, outcome
        for opened in play.offering:
            offer, verb = opened.offer, play.ruleset.actions[opened.offer.verb].verb
            if offer.to == other.id and verb.made:
                pace = trials.pace(stance, other, actor)
                suffered += pace.damage / max(pace.strikes, 1)
            elif offer.to == actor.id and not offer.power:
                state = folded(play.state, [e.OfferOpened(offer, "")])
                if later := trials.outcomes(state, _declared(verb, actor.id, other.id), other.id):
                    yield from ((chance * each.chance, dealt + each.dealt, suffered, each.stance) for each in later)
                    return
        yield chance, dealt, suffered, stance


def _wins(maneuver: Maneuver) -> float:
    """The chance that it leaves a grip, or someone prone, or hurt."""
    return sum(chance for chance, dealt, _, stance in maneuver.ways if dealt or stance != CALM)


class Bout:
    """One kind of creature against one kind of foe, with so many standing on each side."""

    def __init__(self, maneuvers: Maneuvers, lineup: Lineup, actor: Kit, other: Kit) -> None:
        self.maneuvers, self.trials, self.lineup = maneuvers, lineup.trials, lineup
        self.actor, self.other = actor, other
        self.friends, self.foes = lineup.friends - Counter([actor]), lineup.foes - Counter([other])
        self.paying, self._best = cache(self._paying), cache(self._best_of)
        self._reply, self._others = cache(self._reply_of), cache(self._others_of)

    def _paying(self, stance: Stance, used: int, rounds: int) -> list[tuple[float, Maneuver]]:
        """Each that beats attacking, with its gain, best first. So many attacks of this turn are `used`."""
        found = list(self._tried(stance, used, rounds, True))
        attacking = self._attacking(stance, used, rounds) if found else 0
        margin = _MARGIN * max(self.trials.pace(CALM, self.actor, self.other).damage, 1)
        gains = [(worth - attacking, each) for worth, each in found if worth - attacking > margin * bool(each.attacks)]
        return sorted(gains, key=lambda each: -each[0])

    def _tried(self, stance: Stance, used: int, rounds: int, may_be_free: bool) -> Iterator[tuple[float, Maneuver]]:
        left = max(self.trials.pace(stance, self.actor, self.other).strikes, 1) - used
        for each in self.maneuvers.open_to(stance, self.actor, self.other):
            if (left > 0 and not (used and each.attacks == _WHOLE_ACTION)) if each.attacks else may_be_free:
                going_on, worth = each.repeats or not each.attacks, 0.0
                for chance, dealt, suffered, after in each.ways:
                    spent = min(used + each.attacks, _WHOLE_ACTION)
                    rest = (
                        self._best(after, spent, rounds, False) if going_on else self._attacking(after, spent, rounds)
                    )
                    worth += chance * (dealt - self.lineup.rate * suffered + rest)
                yield worth, each

    def _best_of(self, stance: Stance, used: int, rounds: int, may_be_free: bool) -> float:
        tried = self._tried(stance, used, rounds, may_be_free) if used < 4 else ()  # More are surely attacks.
        return max([self._attacking(stance, used, rounds), *(worth for worth, _ in tried)])

    def _attacking(self, stance: Stance, used: int, rounds: int) -> float:
        """The rest of its turn, and all that follows."""
        damage, stance = self._turn(stance, self.actor, self.other, used)
        return damage + self._others(stance) + (self._reply(stance, rounds) if rounds > 1 else 0)

    def _turn(self, stance: Stance, one: Kit, other: Kit, used: int) -> tuple[float, Stance]:
        pace, stance = self.trials.pace(stance, one, other), self.trials.stood(stance, one)
        if used >= pace.strikes:
            return 0, stance
        return pace.damage * (1 - used / pace.strikes), stance._replace(marks=pace.marks)

    def _reply_of(self, stance: Stance, rounds: int) -> float:
        """From the opponent's turn on, if it does what is worst for the actor."""

        def after(stance: Stance, used: int) -> float:
            damage, stance = self._turn(stance, self.other, self.actor, used)
            stance = self.trials.stood(stance._replace(marks=()), self.actor)
            return self._others(stance) - self.lineup.rate * damage + self._best(stance, 0, rounds - 1, True)

        worth = after(stance, 0)
        if stance.grips and (escape := self.maneuvers.one(stance, ESCAPE, self.other, self.actor)):
            worth = min(worth, sum(chance * after(then, escape.attacks) for chance, _, _, then in escape.ways))
        return worth

    def _others_of(self, stance: Stance) -> float:
        """What everyone else, and the grips themselves, do to the two in half a round."""
        lineup, toll, actor, other = self.lineup, self.trials.toll, self.actor, self.other
        dealt = lineup.damage(stance, self.friends, other) + toll(stance, other, actor)
        taken = lineup.damage(stance, self.foes, actor) / lineup.size + toll(stance, actor, other)
        return (dealt - lineup.rate * taken) / 2
