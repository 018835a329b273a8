"""An activity's damage: which dice it has, what a critical does to them, and what a save lets through."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.dice import notation
from ledger.dice.notation import Dice
from ledger.engine import predicates
from ledger.engine.base_play import Purpose
from ledger.engine.defences import Halving
from ledger.engine.play import Play, Situation
from ledger.model.activity import Activity, Branch, Save
from ledger.model.creature import Creature
from ledger.model.events import CalledDamage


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
    damage = activity.damage
    return (notation.parse(damage[0].dice).parts()[0][0] if damage else None) or _named_type(activity)


def types_of(activity: Activity) -> set[str]:
    labels = (label or each.type for each in activity.damage for label, _ in notation.parse(each.dice).parts())
    return set(filter(None, (*labels, first_type(activity))))


def _named_type(activity: Activity) -> str | None:
    kind = activity.words.get("type")
    return str(kind) if kind else None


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


def as_called(play: Play, main: Activity, rolls: Sequence[DamageRoll], counted: Sequence[str]) -> list[DamageRoll]:
    """With `for=`, the number takes the place of everything that a player would have added up."""
    assert main.called is not None
    play.emit(CalledDamage(main.called, tuple(dict.fromkeys(counted))))
    part = Part(0, main, Branch(on_failed_save=bool(main.save) and not main.attack))
    called = DamageRoll(Dice((), main.called), first_type(main), main.magical, part)
    return [called, *(each for each in rolls if each.hangs_on_a_save and each.purpose == "extra")]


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
