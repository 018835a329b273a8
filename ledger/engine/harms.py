"""An action's damage: which dice it has, what a critical does to them, and what a save lets through."""

from collections.abc import Mapping, Sequence

from ledger.dice import notation
from ledger.dice.notation import Dice
from ledger.engine.base_play import Purpose
from ledger.engine.defences import Halving, Portion
from ledger.engine.play import Play
from ledger.engine.probe import Harm
from ledger.engine.saving import Saved
from ledger.model.creature import Creature
from ledger.model.effect import Effect
from ledger.model.events import CalledDamage
from ledger.model.payload import Payload, Save


def of_payloads(actor: Creature, payloads: Sequence[Payload], attack: bool, purpose: Purpose) -> list[Harm]:
    """In the order of `rolled=`. The first payload is the action's own, and any others ride on it."""
    main, found = payloads[0], []
    for place, payload in enumerate(payloads, 1):
        hangs_on, magical, rider = place if payload.save else 0, payload.magical or main.magical, place > 1
        kind = payload.type or (first_type(main) if rider else None)
        of = payload.name if rider else ""
        for dice, hangs, is_extra in (
            (payload.damage, 0 if attack else hangs_on, rider),
            (payload.extra, hangs_on, True),
        ):
            for label, part in notation.parse(dice).bound(actor.term).parts() if dice else ():
                own: Purpose = "extra" if is_extra and purpose == "damage" else purpose
                found.append(Harm(part, label or kind, magical, attack and not hangs, hangs, own, of))
    return found


def first_type(payload: Payload) -> str | None:
    dice = payload.damage or payload.extra
    return (notation.parse(dice).parts()[0][0] if dice else None) or payload.type


def adding_to_a_hit(play: Play, actor: Creature, target: Creature, melee: bool) -> list[tuple[Creature, Effect, str]]:
    """Each effect that adds damage to a hit, oldest first, with its bearer and its dice."""
    deals = [(actor, each, each.changes.get("deals")) for each in actor.in_force() if melee or not each.melee]
    takes = [(target, each, each.changes.get("takes")) for each in target.in_force() if each.by == actor.id]
    found = [(bearer, effect, dice) for bearer, effect, dice in (*deals, *takes) if dice]
    if len(found) > 1:
        found.sort(key=lambda each: play.state.age([each[0].id], each[1].name, each[1].by))
    return found


def of_effects(adding: Sequence[tuple[Creature, Effect, str]], main: Payload) -> list[Harm]:
    return [
        Harm(part, label or first_type(main), main.magical, True, 0, "damage", effect.name)
        for _, effect, dice in adding
        for label, part in notation.parse(dice).parts()
    ]


def as_called(play: Play, main: Payload, harms: list[Harm], attack: bool, counted: Sequence[str]) -> list[Harm]:
    """With `for=`, the number takes the place of everything that a player would have added up."""
    assert main.called is not None
    play.emit(CalledDamage(main.called, tuple(counted)))
    hangs_on = int(bool(main.save) and not attack)
    called = Harm(Dice((), main.called), first_type(main), main.magical, False, hangs_on)
    return [called, *(each for each in harms if each.hangs_on and each.purpose == "extra")]


def critical_dice(dice: Dice, rule: str) -> tuple[Dice, int]:
    """The dice that a critical rolls under that value of the option, and what their total is multiplied by."""
    return dice.doubled() if rule == "dice" else dice.maxed() if rule == "max" else dice, 2 if rule == "total" else 1


def rolled(play: Play, harm: Harm, critical: bool) -> int:
    dice, times = critical_dice(harm.dice, play.option("critical")) if critical and harm.doubles else (harm.dice, 1)
    return times * play.roll(dice, harm.purpose, None, harm.of)


def share(play: Play, target: Creature, place: int, save: Save, passed: bool) -> Halving | bool:
    """How much of what hangs on a save gets through: all, none, or half and why."""
    evades = target.has("evasion") and (play.edition.evades_while_incapacitated or not target.incapacitated)
    if (
        passed
        and target.has("object")
        and save.ability not in ("str", "dex")
        and not play.edition.objects_fail_every_save
    ):
        return False
    if save.half and save.ability == "dex" and evades:
        return False if passed else (place, "evasion")
    return ((place, "saved") if save.half else False) if passed else True


def portion(harm: Harm, amount: int, through: Halving | bool) -> Portion:
    return Portion(amount, harm.type, harm.magical, through if isinstance(through, tuple) else None, harm.attack)


def shared_out(
    play: Play, harms: Sequence[Harm], payloads: Sequence[Payload], targets: Sequence[Creature],
    saves: Mapping[tuple[int, str], Saved], critical: bool,
) -> list[list[Portion]]:  # fmt: skip
    """Each target's blow. Dice are rolled once for all, and not at all if nobody is to take them.

    What hangs on a save that was not made, as by a limb, reaches nobody.
    """
    blows: list[list[Portion]] = [[] for _ in targets]
    for harm in harms:
        amount, save = None, payloads[harm.hangs_on - 1].save if harm.hangs_on else None
        for target, blow in zip(targets, blows, strict=True):
            saved = saves.get((harm.hangs_on, target.id))
            if through := not save or (saved and share(play, target, harm.hangs_on, save, saved.passed)):
                amount = rolled(play, harm, critical) if amount is None else amount
                blow.append(portion(harm, amount, through))
    return blows
