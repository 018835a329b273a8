"""An activity's damage: which dice it has, what a critical does to them, and what a save lets through."""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache
from typing import NamedTuple

from ledger.base import limits
from ledger.base.refusal import Refusal
from ledger.dice import notation
from ledger.dice.notation import Dice
from ledger.dice.pool import Pool
from ledger.engine import predicates
from ledger.engine.base_play import Purpose
from ledger.engine.defences import Halving
from ledger.engine.play import Play, Situation
from ledger.model.activity import Activity, Branch, CalledPart, Damage, Save
from ledger.model.creature import Creature
from ledger.model.events import CalledDamage, Remarked


class Part(NamedTuple):
    """A branch that is in play. `place` counts its activity among the step's, from 0 for the step's own."""

    place: int
    activity: Activity
    branch: Branch


class DamageRoll(NamedTuple):
    """Dice that are still to be rolled, for those whom their `part` reaches; or with none, for every target."""

    dice: Dice
    type: str | None
    magical: bool
    part: Part | None
    purpose: Purpose = "damage"
    of: str = ""
    is_called: bool = False
    is_undoubled: bool = False  # A critical has added it.
    best_of: int = 1

    @property
    def hangs_on_a_save(self) -> bool:
        return self.part is not None and self.part.branch.on_failed_save


def of_branches(actor: Creature, main: Activity, parts: Sequence[Part], purpose: Purpose, of: str) -> list[DamageRoll]:
    """In the order of `rolled=`. A rider's damage has the type of the step's own, unless it names one."""
    found = []
    for part in parts:
        rides, magical = part.place > 0, part.activity.magical or main.magical
        for damage in part.branch.damage:
            kind = damage.type or (first_type(main) if rides else None)
            own: Purpose = "extra" if (rides or damage.extra) and purpose == "damage" else purpose
            for label, dice in notation.parse(damage.dice).bound(actor.term).parts():
                found.append(DamageRoll(dice, label or kind, magical, part, own, part.activity.name if rides else of))
    if len(found) > 1 and sum(bool(each.branch.stake and each.branch.damage) for each in parts) > 1:
        found.sort(key=lambda each: not each.type)  # The order in which a maneuver's dice have their addresses.
    return found


def first_type(activity: Activity) -> str | None:
    damage, named = activity.damage, activity.words.get("type")
    return (notation.parse(damage[0].dice).parts()[0][0] if damage else None) or (str(named) if named else None)


def types_of(activity: Activity) -> frozenset[str]:
    return _types(activity.damage, first_type(activity))


@lru_cache(maxsize=1024)
def _types(damage: tuple[Damage, ...], first: str | None) -> frozenset[str]:
    labels = (label or each.type for each in damage for label, _ in notation.parse(each.dice).parts())
    return frozenset(filter(None, (*labels, first)))


def of_effects(play: Play, actor: Creature, target: Creature, situation: Situation) -> list[DamageRoll]:
    """What effects add to a hit, oldest first."""
    assert situation.activity
    deals = [(actor, *each) for each in predicates.modifiers(play, actor, ("deals",), situation)]
    takes = predicates.modifiers(play, target, ("takes",), situation._replace(other=actor))
    found = deals + [(target, effect, modifier) for effect, modifier in takes if effect.by == actor.id]
    found.sort(key=lambda each: play.state.age([each[0].id], each[1].name, each[1].by))
    for bearer, effect, modifier in found:
        predicates.note_use(play, bearer, effect, modifier.predicate)
    return [
        DamageRoll(
            dice, label or first_type(situation.activity), situation.activity.magical, None, "damage", effect.name
        )
        for _, effect, modifier in found
        for label, dice in notation.parse(modifier.value).bound(actor.term).parts()
    ]


def with_weapon_dice(play: Play, actor: Creature, rolls: list[DamageRoll], situation: Situation) -> list[DamageRoll]:
    """With more of the weapon's first die, or with its dice rolled twice."""
    for effect, modifier in predicates.modifiers(play, actor, ("weapon-dice",), situation):
        die = next((each for each in rolls[0].dice.terms if isinstance(each, Pool)), None) if rolls else None
        if die is None:
            break
        predicates.note_use(play, actor, effect, modifier.predicate)
        if modifier.value == "twice":
            rolls = [rolls[0]._replace(best_of=2), *rolls[1:]]
        elif (more := min(int(modifier.value), limits.DICE)) > 0:
            dice = Dice((die._replace(number=more, keep=more),))
            rolls = [*rolls, rolls[0]._replace(dice=dice, of=effect.name, is_undoubled=True, best_of=1)]
    return rolls


def as_called(
    play: Play, main: Activity, rolls: Sequence[DamageRoll], counted: Sequence[str],
    fate: Callable[[DamageRoll], Hashable],
) -> list[DamageRoll]:  # fmt: skip
    """With `for=`, its numbers take the place of what a player would have added up.

    `fate` tells apart the rolls that the targets' saves and defences treat differently.
    """
    assert main.called is not None
    play.require("/" not in str(main.words["for"]), f"{main.name} is one blow, so for= has no /.", "core.damage")
    play.emit(CalledDamage(sum(each.amount or 0 for each in main.called), tuple(dict.fromkeys(counted))))
    part = Part(0, main, Branch(on_failed_save=bool(main.save) and not main.attack))
    usual = DamageRoll(Dice(()), first_type(main), main.magical, part)
    if len(main.called) == 1 and main.called[0].amount is not None and not main.called[0].type:
        return _shared_out(
            play, main.called[0].amount, [each for each in rolls if each.dice != usual.dice] or [usual], fate
        )
    # A number stands for all the dice of its type that hang on the same thing, the sure ones first.
    left, found = sorted(rolls, key=lambda each: each.hangs_on_a_save), []
    for called in [each for each in main.called if each != CalledPart(None, None)]:
        kind = called.type or usual.type
        like = next((each for each in left if each.type == kind), usual._replace(type=kind))
        own = [each for each in left if (each.type, each.hangs_on_a_save) == (kind, like.hangs_on_a_save)]
        found += own if called.amount is None else [_with_amount(like, called.amount)]
        left = [each for each in left if each not in own]
    return found + [each for each in left if each.hangs_on_a_save and each.purpose == "extra"]


def _with_amount(roll: DamageRoll, amount: int) -> DamageRoll:
    return roll._replace(dice=Dice((), amount), purpose="damage", of="", is_called=True)


def _shared_out(
    play: Play, total: int, rolls: Sequence[DamageRoll], fate: Callable[[DamageRoll], Hashable]
) -> list[DamageRoll]:
    """One number is all of it. Where its parts fare differently, only the table knows the split."""
    if len(set(map(fate, rolls))) == 1:
        others = {each.type: each for each in rolls if each.type != rolls[0].type}
        return [_with_amount(rolls[0], total), *(_with_amount(each, 0) for each in others.values())]
    if not play.past.events:
        split = "+".join(dict.fromkeys(f"N[{each.type}]" if each.type else "N" for each in rolls))
        cause = f"Not all of those {total} would be taken alike, so each part needs its own number."
        raise Refusal(cause, "core.damage", example=f"for={split if '+' in split else split + '+' + split}")
    from ledger.dice.spread import mean

    play.emit(Remarked(play.declaration.actor or play.declaration.targets[0], "needs-split"))
    means = [max(float(mean(each.dice)), 0) for each in rolls]
    later = [int(total * each / (sum(means) or 1)) for each in means[1:]]
    return [_with_amount(each, amount) for each, amount in zip(rolls, (total - sum(later), *later), strict=True)]


def on_a_critical(dice: Dice, rule: str) -> tuple[Dice, int]:
    """The dice that it rolls under that value of the option, and what their total is multiplied by."""
    return dice.doubled() if rule == "dice" else dice.maxed() if rule == "max" else dice, 2 if rule == "total" else 1


def share(play: Play, target: Creature, place: int, save: Save, passed: bool) -> Halving | bool:
    """How much of what hangs on a save gets through: all, none, or half and why."""
    if passed and target.has("object") and save.ability not in ("str", "dex"):
        return False
    evades = target.has("evasion") and (play.edition.evades_while_incapacitated or not target.incapacitated)
    if save.half and save.ability == "dex" and evades:
        return False if passed else (place, "evasion")
    return ((place, "saved") if save.half else False) if passed else True
