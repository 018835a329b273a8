"""Applying a payload. Whatever an action, a check, a maneuver or a GM line does to a creature comes through here."""

from collections.abc import Sequence
from typing import NamedTuple

from ledger.base.refusal import Refusal
from ledger.engine import blows, effects, harms
from ledger.engine.base_play import Purpose
from ledger.engine.play import Play
from ledger.engine.probe import Harm, Probed
from ledger.engine.saving import Saved, target_saves
from ledger.engine.settling import let_drop
from ledger.model.creature import SIZES, Creature
from ledger.model.events import Remarked
from ledger.model.payload import Gift, Grab, Payload

RULE = "core.power"


class Hit(NamedTuple):
    """An attack roll that hit. `riders` come with it, and `limb` is whom the limb that it struck is holding."""

    critical: bool
    melee: bool
    riders: Sequence[Payload] = ()
    limb: Creature | None = None


def apply(
    play: Play, payload: Payload, actor: Creature, targets: Sequence[Creature], cause: str, hit: Hit | None = None,
    implied: str | None = None, purpose: Purpose = "damage", ruling: str | None = None,
) -> list[Saved]:  # fmt: skip
    """The saves, the blow, and then the rest. It gives each target's first save.

    `implied` is the type of untyped damage, and `ruling` decides the saves.
    """
    payloads, limb = [payload, *hit.riders] if hit else [payload], hit.limb if hit else None
    saves: dict[tuple[int, str], Saved] = {}
    for place, each in enumerate(payloads, 1):
        if each.save:
            payloads[place - 1] = with_dc(each, actor)
            saves |= {} if limb else _saves(play, place, payloads[place - 1], targets, ruling)
    found = _harms(play, payloads, play.now(actor), targets, hit, purpose)
    if cause == "power":
        found = [each._replace(attack=False) for each in found]
    if play.probe:
        _foresee(play, payloads, found, implied)
    critical, dealt = bool(hit and hit.critical), 0
    for target, portions in zip(
        targets, harms.shared_out(play, found, payloads, targets, saves, critical), strict=True
    ):
        if portions and limb:
            blows.cut(play, play.now(target), limb, portions)
        elif portions:
            dealt += blows.land(play, target, portions, cause, actor.id, implied, None, critical)
            # With no attack roll, the save has already had its say on the damage.
            if payload.saps and not (hit and payload.save and saves[1, target.id].passed):
                blows.sap(play, target, portions, payload.saps, implied)
    for place, each in enumerate(payloads, 1):
        if dealt and (each.drain or each.on_self or each.does_more) and _any_down(play, targets):
            let_drop(play)
        if each.does_more and not limb:
            failed = [target for target in targets if not (each.save and saves[place, target.id].passed)]
            _the_rest(play, each, actor, failed, purpose)
    for each in payloads:
        if each.drain and dealt:
            blows.heal(play, actor, dealt // 2, actor.id)
            break
    for each in payloads:
        if each.on_self:
            own = each.on_self._replace(magical=each.on_self.magical or each.magical)
            apply(play, own, actor, [play.now(actor)], "power", purpose="self")
    return [saved for (place, _), saved in saves.items() if place == 1] if saves else []


def _any_down(play: Play, targets: Sequence[Creature]) -> bool:
    return any(play.now(each).hp == 0 for each in targets)


def _saves(
    play: Play, place: int, payload: Payload, targets: Sequence[Creature], ruling: str | None
) -> dict[tuple[int, str], Saved]:
    assert payload.save is not None
    return {(place, each.id): target_saves(play, play.now(each), payload.save, ruling) for each in targets}


def concentrate(play: Play, actor: Creature, payloads: Sequence[Payload]) -> None:
    """Before any roll, so that it lets go of the last spell whatever comes of this one."""
    gifts = [each.gift for payload in payloads for each in (payload, payload.on_self) if each]
    if any(gift and gift.concentrate for gift in gifts):
        effects.stop_concentrating(play, actor.id)
        play.concentrator = actor.id


def require_sense(play: Play, payload: Payload) -> None:
    for each in (payload, payload.on_self):
        if each and each.gift:
            holding = [name for name in each.gift.names if each.grab and play.ruleset.hold_for(name)]
            names = tuple(name for name in each.gift.names if name not in holding)
            effects.require_sense(play, each.gift._replace(names=names), each.save)


def require_grippable(play: Play, creature: Creature) -> None:
    if not is_grippable(creature):
        mend = "set it ungrappleable=no" if creature.has("ungrappleable") else "take grappled out of its immune="
        raise Refusal(f"{creature.name} cannot be grappled. To allow it, {mend}.", "core.grip")


def is_grippable(creature: Creature) -> bool:
    return not creature.has("ungrappleable") and "grappled" not in creature.defences("immune")


def as_hold(play: Play, target: Creature, gift: Gift | None) -> tuple[str | None, Gift | None]:
    """The hold that takes the place of one of a grab's conditions, and the effects that are left."""
    for name in gift.names if gift and not gift.has_ending else ():
        if gift and (hold := play.ruleset.hold_for(name)):
            rest = gift._replace(names=tuple(each for each in gift.names if each != name))
            return None if play.shrugs_off(target, name) else hold, rest
    return None, gift


def with_dc(payload: Payload, actor: Creature) -> Payload:
    if payload.save is None or payload.save.dc is not None:
        return payload
    dc = 8 + actor.pb + actor.term("spell") if actor.spell_dc is None else actor.spell_dc
    return payload._replace(save=payload.save._replace(dc=dc))


def _harms(
    play: Play, payloads: Sequence[Payload], actor: Creature, targets: Sequence[Creature], hit: Hit | None,
    purpose: Purpose,
) -> list[Harm]:  # fmt: skip
    main = payloads[0]
    found = harms.of_payloads(actor, payloads, bool(hit), purpose)
    target = play.now(targets[0])
    if main.called is None and not (actor.effects or target.effects):
        return found
    adding = harms.adding_to_a_hit(play, actor, target, hit.melee) if hit else []
    play.used_up += [(bearer.id, effect) for bearer, effect, _ in adding if effect.once]
    if main.called is not None:
        counted = [effect.name for _, effect, _ in adding] + ["a critical"] * bool(hit and hit.critical)
        return harms.as_called(play, main, found, bool(hit), counted)
    if adding:
        play.applied(effects.RULE)
    return found + harms.of_effects(adding, main)


def _foresee(play: Play, payloads: Sequence[Payload], found: list[Harm], implied: str | None) -> None:
    probe = play.probe
    if probe and not probe.preparing:
        probe.harms, probe.implied, probe.saves = found, implied, [each.save for each in payloads]
        probe.others = [
            (what, dice) for each in payloads for what, dice in (("heal", each.heal), ("temp", each.temp)) if dice
        ]
        raise Probed


def _the_rest(play: Play, payload: Payload, actor: Creature, targets: Sequence[Creature], purpose: Purpose) -> None:
    if not targets:
        return
    of = "self" if purpose == "self" else ""
    if payload.heal:
        amount = play.roll(payload.heal, "heal", of=of, source=actor)
        for target in targets:
            blows.heal(play, target, amount, actor.id)
    if payload.temp:
        amount = play.roll(payload.temp, "temp", of=of, source=actor)
        for target in targets:
            blows.bolster(play, target, amount)
    for target in targets:
        for name in payload.ends:
            effects.end_named(play, target, name)
        if payload.frees:
            play.free(target, RULE)
        if payload.dashes:
            play.spend(target, "dashes")
        gift, gripped = payload.gift, False
        too_large = bool(payload.upto and SIZES.index(play.now(target).current_size) > SIZES.index(payload.upto))
        if not too_large:
            _move(play, payload, actor, target)
        if payload.grab:
            gripped, gift = _grab(play, payload.grab, play.now(actor), play.now(target), gift, too_large)
        elif too_large:
            play.emit(Remarked(target.id, "unchanged", "is too large for the rest"))
            gift = None
        if gift:
            effects.give(play, target, actor, gift, payload, gripped)


def _move(play: Play, payload: Payload, actor: Creature, target: Creature) -> None:
    if payload.push:
        play.ruleset.push(play, actor, target, payload.push)
    if payload.pull:
        play.displace(actor, target, payload.pull)


def _grab(
    play: Play, grab: Grab, actor: Creature, target: Creature, gift: Gift | None, too_large: bool
) -> tuple[bool, Gift | None]:
    """Whether it took hold, and the effects that are still to be given."""
    if too_large:
        why = "is too large to be grabbed"
    elif target.id == actor.id or actor.incapacitated or not is_grippable(target):
        why = "cannot be grabbed"
    else:
        hold, rest = as_hold(play, target, gift)
        play.applied("core.grip")
        if play.ruleset.grab(play, actor, target, hold, grab.dc):
            return True, rest
        why = "cannot be grabbed as things stand"
    play.emit(Remarked(target.id, "ungrabbed", why))
    return False, gift if gift and gift.has_ending else None
