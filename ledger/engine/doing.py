"""An action that carries a payload: an attack, a spell, an item or a power, from its words to its outcome."""

import re
from collections.abc import Sequence
from typing import NamedTuple, cast

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.engine import blows, costs, delivery, effects, harms, powers, terms
from ledger.engine.contests import contest, opposed_by
from ledger.engine.play import Paying, Play
from ledger.engine.probe import preparing
from ledger.model import limits
from ledger.model.contest import Edge, Modifier, Pairing
from ledger.model.creature import Creature, Power
from ledger.model.declaration import Side
from ledger.model.events import Rolled
from ledger.model.payload import Payload
from ledger.model.values import changed

RULE = "core.attack"
VS_FLAGS = ("passes", "fails", "willing")


class Doing(NamedTuple):
    """An action that has passed its checks, and is ready to roll.

    `first` fall on the actor before the roll, and `riders` come with a hit. `to_hit` is None with no attack roll.
    """

    actor: Creature
    targets: Sequence[Creature]
    payload: Payload
    first: Sequence[Payload] = ()
    riders: Sequence[Payload] = ()
    to_hit: Sequence[Modifier] | None = None
    spell: bool = False
    limb: Creature | None = None


def of_power(play: Play, actor: Creature, name: str, may_roll: bool = False) -> Doing:
    """For a `cast`, an `item` or an `act`. With `may_roll`, the line's faces may be for a roll of the verb's own."""
    words, targets, spell = play.words, play.subjects, play.declaration.verb == "cast"
    if play.only_recorded:
        return Doing(actor, targets, Payload(name))
    play.require(len(targets) <= limits.TARGETS, f"An action has at most {limits.TARGETS} targets.", powers.RULE)
    needs_one = f"{name} has an attack roll, a save or damage, so it needs a target. Put a name after it."
    play.require(targets or not powers.is_aimed(words), needs_one, powers.RULE)
    if actor.effects and powers.is_aimed(words):
        effects.require_not_charmed_by(play, actor, targets)
    hit = words.get("hit", "spell" if spell and words.get("ranged") else None)
    if hit is None:
        play.require(
            not words.get("cover") or "hit" in words or words.get("save") == "dex",
            "cover counts only against an attack roll or a Dex save. Leave it out, or add hit=+N or save=dex.",
            powers.RULE,
        )
        for word in ("crit", "ranged"):
            play.require(
                not words.get(word) or "hit" in words,
                f"{word} needs an attack roll. Add hit=+N or hit=spell.",
                powers.RULE,
            )
        if not may_roll and _speaks_of_a_roll(play.declaration.own):
            raise Refusal(
                f"{actor.name} rolls no d20 for {name}. For a total of damage or healing, write for=N. "
                "For an attack roll, add hit=. A target's save goes after vs, and a check is a line of its own."
            )
    else:
        play.require(
            len(targets) == 1,
            "An attack roll is at one target. Give each a line, the later ones with free.",
            powers.RULE,
        )
        play.require(targets[0].id != actor.id, f"{actor.name} cannot attack itself. Name someone else.", "core.grip")
        play.ruleset.require_able_to_attack(play, actor)
    to_hit = None if hit is None else [to_hit_of(actor, hit)]
    return prepared(play, actor, targets or [actor], play.power.name if play.power else name, to_hit, spell)


def to_hit_of(actor: Creature, hit: object) -> Modifier:
    if isinstance(hit, int):
        return Modifier(hit, "to hit", RULE)
    return Modifier(
        actor.pb + actor.term("spell") if actor.spell_hit is None else actor.spell_hit, "spell attack", RULE
    )


def prepared(
    play: Play, actor: Creature, targets: Sequence[Creature], name: str, to_hit: Sequence[Modifier] | None, spell: bool,
    limb: Creature | None = None,
) -> Doing:  # fmt: skip
    """With the payload that the step's words make, and the powers that it is `using`, which are paid for here."""
    payload = powers.sensible(play, play.words, name)
    payload = payload._replace(magical=True) if spell else payload
    first: list[Payload] = []
    riders: list[Payload] = []
    if "using" in play.words:
        for power in powers.used(play, actor, play.words, (key(name),) if play.power else ()):
            (riders if _rides(play, power, to_hit is not None) else first).append(_paid_for(play, actor, power))
    if play.declaration.versus:
        opposed_by(play, targets)
        asked = [
            side
            for side in play.declaration.versus
            if side.typed and (_speaks_of_a_roll(side) or set(side.flags) & set(VS_FLAGS))
        ]
        if asked and not any(each.save for each in (payload, *riders)):
            raise Refusal(f"The target does not roll against {name}. Leave out the vs, or add a save, as in: save=con")
    if to_hit is not None and (named := play.declaration.own.skill):
        raise Refusal(f"An attack has no choice of {named}. Give its whole bonus with hit=.", RULE)
    return Doing(actor, targets, payload, first, riders, to_hit, spell, limb)


def _speaks_of_a_roll(side: Side) -> bool:
    typed = side.typed
    return bool(typed and (typed.faces or typed.total is not None or side.adv or side.dis or side.bonus or side.skill))


def _rides(play: Play, power: Power, attacks: bool) -> bool:
    if power.words.get("extra"):
        play.require(attacks, f"{power.name} adds to a hit, and this has no attack roll.", powers.RULE)
        return True
    needs = [f"{word}=" for word in ("hit", "save") if power.words.get(word) is not None]
    message = f"{power.name} has {listed(needs)} and no extra=, so it cannot be part of another step. Give it a line."
    play.require(not needs, message, powers.RULE)
    return False


def _paid_for(play: Play, actor: Creature, power: Power) -> Payload:
    play.applied(powers.RULE)
    costs.pay_with(
        play, actor, cast(Paying, power.words.get("cost") or ("reaction" if power.words.get("interrupt") else "action"))
    )
    payload = powers.sensible(play, power.words, power.name)
    return payload._replace(magical=payload.magical or power.verb == "cast")


def carry_out(play: Play, doing: Doing, ruled: bool = True) -> None:
    """Roll it and apply it. If it is `ruled` and has only saves, the line's `outcome=` decides them."""
    actor, payload = doing.actor, doing.payload
    if play.only_recorded:
        return
    if payload.gift or payload.on_self or doing.first or doing.riders:
        delivery.concentrate(play, actor, [payload, *doing.first, *doing.riders])
    for each in doing.first:
        with preparing(play.probe):
            delivery.apply(play, each, actor, [play.now(actor)], "power", purpose="self")
        effects.review_mobile(play, play.now(actor))
    if doing.to_hit is not None:
        _attack(play, doing, play.now(actor), play.now(doing.targets[0]))
        return
    ruling = {"success": "failure", "failure": "success"}.get(play.declaration.outcome or "") if ruled else None
    if saves := delivery.apply(play, payload, actor, doing.targets, "power", ruling=ruling):
        play.applied(powers.RULE)
        failed = [not each.passed for each in saves]
        play.outcome = "success" if all(failed) else "partial" if any(failed) else "failure"
        play.margin = min(each.margin for each in saves)


def _attack(play: Play, doing: Doing, actor: Creature, target: Creature) -> None:
    words, ranged = play.words, bool(play.words.get("ranged"))
    own, *more = doing.to_hit or []
    given = [*more, *terms.attacked(play, actor, target, ranged), *play.ruleset.attack_terms(play, actor, target)]
    if actor.has("underwater") and not doing.spell and _is_impeded(play, actor, doing.payload, ranged):
        given.append(Edge(False, "underwater", "core.underwater"))
    roll = terms.roll_of(play, actor, terms.Basis(own, "to-hit"), given)
    if len(roll.boons) > 1:
        boons = sorted(roll.boons, key=lambda each: play.state.age((actor.id, target.id), each.label, each.by))
        roll = changed(roll, boons=tuple(boons))
    if doing.limb:
        armor = [Modifier(target.armor_class if target.limb_ac is None else target.limb_ac, "limb's AC", "core.limb")]
    else:
        armor = terms.armor(play, target, RULE)
    if (cover := words.get("cover")) and not words.get("ignores-cover"):
        armor.append(Modifier(int(cover), "cover", RULE))
    on_20 = words.get("crit") is not False
    always = bool(words.get("crit")) or (on_20 and not ranged and terms.is_defenceless(play, target))
    if play.probe:
        play.probe.crits_on_hit, play.probe.crits_on_20 = always, on_20
    result = contest(play, roll, [Pairing(target.id, "ac", terms.fixed(target, *armor))])
    if result.outcome == "success":
        play.critical = always or (on_20 and result.natural == 20 and not _ruled_on_our_die(play, actor))
        if play.critical:
            play.applied("core.critical")
        hit = delivery.Hit(play.critical, not ranged and not doing.spell, doing.riders, doing.limb)
        delivery.apply(play, doing.payload, actor, [target], "attack", hit, blows.BLUDGEONING)


def _is_impeded(play: Play, actor: Creature, payload: Payload, ranged: bool) -> bool:
    """Whether the water gives its attack disadvantage."""
    rules, weapon = play.edition.underwater, play.weapon
    if not (rules.hinders_unarmed or (weapon and weapon.kind not in ("unarmed", "natural"))):
        return False
    called = f"{weapon.name} {weapon.kind}" if weapon else payload.name
    words = {
        word.removesuffix("s") for word in re.findall("[a-z]+", called.lower().replace("short sword", "shortsword"))
    }
    if ranged:
        return words.isdisjoint(rules.ranged)
    return (
        not actor.has("swims") and words.isdisjoint(rules.melee) and harms.first_type(payload) not in rules.melee_types
    )


def _ruled_on_our_die(play: Play, actor: Creature) -> bool:
    """A GM who says only that it hit has not said that it was a 20, whatever the ledger then rolls."""
    dice = [
        each for each in play.events if isinstance(each, Rolled) and (each.roller, each.purpose) == (actor.id, "d20")
    ]
    return bool(play.declaration.outcome) and not any(die.face == 20 and die.source == "table" for die in dice)
