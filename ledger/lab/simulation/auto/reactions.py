"""Which reactions are worth making to a step. Each goes by what the table could see of it, and not by dice to come."""

from collections.abc import Iterator

from ledger.dice import notation
from ledger.dice.spread import mean
from ledger.engine import reactions
from ledger.engine.decide import Decision
from ledger.lab.simulation.auto.kit import Option
from ledger.lab.simulation.auto.tactician import Tactician
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.declaration import Declaration
from ledger.model.state import State
from ledger.model.step import Step
from ledger.model.values import changed

_WORTH_COUNTERING = 2  # The least level of a spell.
_WORTH_RESISTING = 0.25  # The least share of the HP that it has left.


class Reactions:
    def __init__(self, tactician: Tactician) -> None:
        self.tactician = tactician
        known = [(key, each.power) for key, kit in tactician.reacting for each in kit.reactions]
        self._involved = {key for key, _ in known}
        self._onlookers = list({key: 0 for key, power in known if power.words.get("targeted")})
        self._counterers = list({key: 0 for key, power in known if power.answers == "casts"})

    def wanted(self, state: State, cause: Decision) -> Iterator[Declaration]:
        """`state` is the one before the step."""
        step = cause.step
        declared = step.declaration
        holders = [each for each in (*declared.targets, declared.actor) if each in self._involved] + self._onlookers
        for key in holders + self._counterers if declared.verb == "cast" else holders:
            holder = state.creatures.get(key or "")
            for option in self.tactician.kit(holder).reactions if holder and holder.hp else ():
                assert holder
                if (about := _about(state, holder, option.power, cause)) and _is_left(state, holder, option, step):
                    is_named = option.power.answers == "casts" or option.power.words.get("targeted")
                    reaction = changed(
                        option.declared(holder.id, [about.id] if is_named else []), reacts_to=step.number
                    )
                    if reactions.has_cause(option.power, reaction, step):
                        yield reaction


def _is_left(state: State, holder: Creature, option: Option, step: Step) -> bool:
    is_ready = option.time == "free" or not state.used(holder.id, "reaction")
    is_in_place = any(each.step == step.number and each.by == holder.id for each in holder.effects)
    return is_ready and not is_in_place and option.is_paid_by({each.name: each.left for each in holder.pools})


def _about(state: State, holder: Creature, power: Activity, cause: Decision) -> Creature | None:
    """Whose spell, hit, save or roll it would be worth answering."""
    step = cause.step
    actor = state.creatures[step.declaration.actor or ""]
    if power.answers == "casts":
        trial = cause.trial if actor.team != holder.team else None
        return actor if trial and (trial.activity.level or 0) >= _WORTH_COUNTERING else None
    if power.answers == "is-hit" and (actor.team == holder.team or step.result.outcome == "failure"):
        return None
    if power.words.get("adds") == "held" and not (holder.effects and holder.changes("die")):
        return None
    others = [actor, *map(state.creatures.__getitem__, step.declaration.targets)]
    for each in others if power.words.get("targeted") else [holder]:
        is_a_friend = each.team == holder.team
        if power.answers == "rolls":
            if _may_turn_a_roll(holder, power, each, is_a_friend, step):
                return each
        elif is_a_friend and (_may_turn_a_hit(power, step) if power.answers == "is-hit" else _is_badly_hit(each, step)):
            return each
    return None


def _may_turn_a_hit(power: Activity, step: Step) -> bool:
    """Anything that lessens a hit is worth it. Armor is, only if it makes a miss."""
    armor, attack = power.words.get("armor"), step.own_contest
    return not (armor and attack) or (attack.verdicts[0].margin < int(armor) and not step.result.critical)


def _is_badly_hit(saver: Creature, step: Step) -> bool:
    hurt = sum(each.amount for each in step.each(e.Hurt) if each.creature == saver.id)
    is_afflicted = any(each.creature == saver.id for each in step.each(e.EffectGiven))
    return is_afflicted or hurt >= _WORTH_RESISTING * (saver.hp or 0)


def _may_turn_a_roll(holder: Creature, power: Activity, roller: Creature, is_a_friend: bool, step: Step) -> bool:
    """A friend's that has failed, or a foe's that has not, by no more than the die that it adds usually shows."""
    for each in step.contests:
        verdict = each.verdicts[0]
        if "check" in power.needs and (each.contest.role == "save" or each.contest.pairings[0].kind == "ac"):
            continue
        if each.contest.roll.roller == roller.id and verdict.won != is_a_friend:
            adds = power.words.get("adds")
            dice = holder.changes("die")[0] if adds == "held" else adds
            if not dice:
                return power.words.get("alters") is not None
            swing = mean(notation.parse(str(dice)).bound(holder.term))
            return (swing > 0) == is_a_friend and abs(verdict.margin) <= abs(swing)
    return False
