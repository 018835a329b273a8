"""Losing HP and regaining them, with all that follows at once."""

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

from ledger.dice import notation
from ledger.engine import bonds, defences, dying, effects, predicates, saving, shapes, sustaining
from ledger.engine.base_play import Purpose
from ledger.engine.defences import Defence, Defences, Portion
from ledger.engine.play import Play, Situation
from ledger.engine.probe import Blow
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.effect import Due
from ledger.model.ids import CreatureId
from ledger.model.stats import items

RULE = "core.damage"
BLUDGEONING = "bludgeoning"  # What an attack, a maneuver or a fall deals, if it names no type.
_DEFENCES: tuple[Defence, ...] = ("resist", "immune", "vulnerable")
_LEAST_DC = 10
FLEETING = "_temp "  # With an effect's name, the mark of temporary HP that end with it.
RISEN = "_risen "  # With a trait's name, the mark that counts its saves since the last rest.


class Source(NamedTuple):
    """Where a blow comes from. `effect` is the name of the one that deals it, if any does."""

    cause: str
    by: CreatureId | None = None
    effect: str | None = None
    activity: Activity | None = None
    critical: bool = False


def rolled_on(
    play: Play, target: Creature, dice: str, purpose: Purpose, of: str = "", source: Creature | None = None,
    implied: str | None = None,
) -> list[Portion]:  # fmt: skip
    """Damage whose dice belong to the one who takes it, as a fall's do."""
    parts = (notation.parse(dice).bound(source.term) if source else notation.parse(dice)).parts()
    return [
        Portion(play.roll(part, purpose, target, of), kind, attack=False, rolled=(part, 1), implied=implied)
        for kind, part in parts
    ]


def land(
    play: Play, target: Creature, portions: Sequence[Portion], source: Source, saps: Sequence[str] = (),
    drains: Sequence[str] = (),
) -> int:  # fmt: skip
    """Deal one blow, and give its damage after defences.

    That of the types in `saps` also lowers the HP maximum, and that of those in `drains` heals its source.
    """
    target = play.now(target)
    dealer = play.state.creatures.get(source.by or "") if play.has_effects else None
    is_enfeebled = dealer and dealer.effects and not dealer.concerns.isdisjoint(("enfeebled", "least-dealt"))
    if dealer and is_enfeebled and source.activity and source.activity.called is None:
        portions = _enfeebled(play, dealer, portions, _situation(play, portions, source)._replace(other=target))
    if "lessens" in target.concerns:
        portions = _lessened(play, target, portions, source)
    if "shares" in target.concerns and _shields_of(play, target):
        portions = [each if each.halved else each._replace(halved=(-1, "lessened")) for each in portions]
    guard = _defences(play, target, portions, source)
    amount, parts = _reckoned(play, target, guard, portions)
    if play.probe:
        play.probe.blows.append(Blow(target.id, portions, guard))
    absorbed = min(amount, target.temp)
    left = None if target.hp is None else target.hp - amount + absorbed
    if left is not None and target.hp and source.activity and (least := source.activity.words.get("leaves")):
        left = max(left, min(int(least), target.hp))
    shed = 0
    if left is not None and left <= 0 and target.true_form and target.true_form.hp is not None:
        shed, left = target.hp or 0, left + target.true_form.hp
        shapes.revert(play, target)
        target = play.now(target)
    if left is not None and left <= 0 and target.hp and "would-drop" in target.concerns and not play.probe:
        massive = target.has("pc") and -left >= (target.maxhp or 0)
        left = (
            _stays_up(play, target, _situation(play, portions, source)._replace(amount=amount, massive=massive)) or left
        )
    if left is not None and left <= 0 and not target.has("pc"):
        play.applied("core.down")
    hp = left and max(left, 0)
    play.emit(e.Hurt(target.id, amount, hp, source.cause, source.by, absorbed, parts, source.effect, shed))
    if target.fate or (left is not None and left <= 0):
        dying.struck(play, target, amount, -min(left or 0, 0), source.critical)
    if amount:
        _test_concentration(play, target, amount)
        if target.effects:
            sustaining.note(play, target, "takes-damage")
        _notice(play, target, portions, source, amount, guard)
    if saps:
        kept = int(source.activity.words.get("least-max") or 0) if source.activity else 0
        wither(play, target, min(_dealt(guard, portions, saps), max((target.maxhp or 0) - kept, 0)))
    if amount and play.has_effects:
        _pass_on(play, target, amount, source)
    if drains and source.by and (drawn := _dealt(guard, portions, drains)):
        feed(play, play.now(source.by), drawn, source.activity)
    absorbs = "absorbs" in target.concerns and not play.now(target).is_down
    if absorbs and (taken_in := _dealt({}, portions, _absorbed(target))):
        heal(play, target, taken_in)
    return amount


def _pass_on(play: Play, target: Creature, amount: int, source: Source) -> None:
    """To the count of a spell that deals only so much, and to whoever shares the target's wounds."""
    here, name = play.state.creatures, source.effect or (source.activity.name if source.activity else "")
    for effect in here[source.by].effects if source.by in here and source.by else ():
        if effect.is_like(name, source.by or ""):
            effects.count_down(play, here[effect.by], effect, "at-most", amount)
    for effect in target.in_force():
        is_bound = "damage" in effect.values("shares") and effect.by in here and effect.by != target.id
        sharers = [here[effect.by]] if is_bound else _shields_of(play, target) * ("held" in effect.values("shares"))
        for each in sharers if effect.name != source.effect else ():
            land(play, each, [Portion(amount, attack=False)], Source("trigger", effect=effect.name))


def _shields_of(play: Play, creature: Creature) -> list[Creature]:
    """The one that it holds, if that takes half of its damage."""
    return [*play.held_by(creature), *bonds.held_by(play, creature)][:1] if "held" in creature.changes("shares") else []


def _dealt(guard: Defences, portions: Sequence[Portion], types: Sequence[str]) -> int:
    """How much of a blow is of those types."""
    return sum(
        part.dealt for part in defences.reckoned(guard, [each for each in portions if defences.covers(types, each)])
    )


def _absorbed(creature: Creature) -> list[str]:
    return [kind for each in creature.changes("absorbs") for kind in items(each)]


def felling_types(target: Creature, portions: Sequence[Portion]) -> set[str]:
    """That of the part of a blow that took the last of its HP. `target` is as the blow found it."""
    guard, left = {each: target.defences(each) for each in _DEFENCES}, (target.hp or 0) + target.temp
    ends = (at for at in range(len(portions)) if _dealt(guard, portions[: at + 1], ["all"]) >= left)
    return {kind for kind in [portions[next(ends, -1)].type] if kind}


def _lessened(play: Play, target: Creature, portions: Sequence[Portion], source: Source) -> Sequence[Portion]:
    """Halved or reduced before any defence. With no `if=`, that is for an attack's own damage, and no save's."""
    situation = _situation(play, portions, source)
    for effect, modifier in predicates.modifiers(play, target, ("lessens",), situation):
        if source.cause != "attack" and not modifier.predicate:
            continue
        predicates.note_use(play, target, effect, modifier.predicate)
        portions = _less(play, portions, modifier.value, target, effect.name)
    return portions


def _enfeebled(play: Play, dealer: Creature, portions: Sequence[Portion], situation: Situation) -> Sequence[Portion]:
    """As its dealer's effects leave it. A number that a player called has counted them."""
    for effect, modifier in predicates.modifiers(play, dealer, ("enfeebled", "least-dealt"), situation):
        if modifier.selector == "enfeebled":
            portions = _less(play, portions, modifier.value, dealer, effect.name)
        elif (short := int(modifier.value) - sum(each.amount for each in portions)) > 0:
            portions = [portions[0]._replace(amount=portions[0].amount + short), *portions[1:]]
    return portions


def _less(play: Play, portions: Sequence[Portion], by: str, roller: Creature, effect: str) -> list[Portion]:
    if by == "half":
        return [each if each.halved else each._replace(halved=(-1, "lessened")) for each in portions]
    left, reduced = play.roll(by, "amount", roller, effect, roller), []
    for each in portions:
        less = min(left, max(each.amount - each.less, 0))
        reduced.append(each._replace(less=each.less + less))
        left -= less
    return reduced


def _stays_up(play: Play, target: Creature, situation: Situation) -> int:
    """The HP that a trigger leaves it with in place of 0, if one does."""
    for effect, trigger in predicates.triggers(play, "would-drop", target, situation):
        words, save = trigger.activity.words, trigger.activity.save
        play.applied("core.trigger")
        play.emit(e.Triggered(target.id, effect.name, effect.by, "would-drop"))
        predicates.note_use(play, target, effect, trigger.predicate)
        if trigger.ends_effect:
            effects.end_with_siblings(play, target, effect, "trigger")
        more, tries = words.get("dc-plus") or 0, play.state.mark(target.id, RISEN + effect.name)
        if more and more != "damage":
            play.mark(target, RISEN + effect.name, tries + 1, RULE)
        more = situation.amount if more == "damage" else int(more) * tries
        if not save or saving.withstands(play, target, save._replace(dc=(save.dc or 0) + more), situation, effect.name):
            return int(words.get("stays") or 1)
    return 0


def _test_concentration(play: Play, target: Creature, amount: int) -> None:
    concentrating = target.id == play.concentrator or (play.has_effects and play.state.concentrating(target.id))
    if concentrating and concentrating not in target.changes("steadies") and not play.now(target).incapacitated:
        play.applied("core.due")
        dc = max(amount // 2, _LEAST_DC)
        dc = min(dc, play.edition.concentration_dc_cap or dc)
        play.emit(e.DueOpened(Due(target.id, "concentration", "concentration", dc, "con", step=play.tray.step)))


def _notice(
    play: Play, target: Creature, portions: Sequence[Portion], source: Source, amount: int, guard: Defences
) -> None:
    """`target` is as the blow found it."""
    dealer = play.state.creatures.get(source.by or "")
    for kind in _tallied(target) if target.is_affected else ():
        taken = play.state.this_turn(f"{kind} taken", target.id) if play.state.turn else 0
        play.count_this_turn(f"{kind} taken", target, taken + _dealt(guard, portions, [kind]))
    if not target.concerns.isdisjoint(("takes-damage", "drops")) or (dealer and "deals-damage" in dealer.concerns):
        felt = [each for each in portions if not defences.covers(guard.get("immune", ()), each)]
        situation = _situation(play, felt, source)._replace(amount=amount)
        predicates.notice(play, "takes-damage", target, situation)
        if target.hp and play.now(target).hp == 0:
            predicates.notice(play, "drops", target, situation)
        if dealer and dealer.id != target.id:
            fells = bool(target.hp) and play.now(target).hp == 0
            predicates.notice(play, "deals-damage", dealer, situation._replace(other=target, fells=fells))
    if dealer and dealer.effects and dealer.id != target.id:
        bonds.hurt_from_within(play, target, dealer, amount)


def _tallied(creature: Creature) -> list[str]:
    """The types of damage whose total in a turn one of its triggers asks about."""
    asked = ",".join(test for effect in creature.in_force() for each in effect.triggers for test in each.predicate)
    return [kind for kind in notation.DAMAGE_TYPES if f"{kind}>=" in asked] if ">=" in asked else []


def _situation(play: Play, portions: Sequence[Portion], source: Source) -> Situation:
    types = {kind for each in portions if (kind := each.type or each.implied)}
    dealer, magical = play.state.creatures.get(source.by or ""), any(each.magical for each in portions)
    return Situation(source.activity, dealer, source.critical, types, magical=magical, about=source.cause)


def wither(play: Play, target: Creature, amount: int) -> None:
    """Lower its HP maximum. With none left, it dies."""
    now = play.now(target)
    if amount and (bar := effects.forbidding(now, "be-drained")):
        play.emit(e.Remarked(now.id, "ignores", bar.area or bar.name))
    elif amount and now.maxhp and now.hp is not None:
        most = max(now.maxhp - amount, 0)
        play.change(
            now, RULE, maxhp=most, drained=now.drained + now.maxhp - most, **({"hp": most} if now.hp > most else {})
        )
        if not most and now.fate != "dead":
            dying.kill(play, play.now(now))


def weaken(play: Play, target: Creature, amount: int) -> None:
    """Lower its Strength until it rests. With none left, it dies."""
    score = max(target.score("str") - amount, 0)
    play.change(target, RULE, str=score, weakened=target.weakened + target.score("str") - score)
    if not score and target.fate != "dead":
        drop(play, target)
        dying.kill(play, play.now(target))


def drop(play: Play, target: Creature) -> None:
    """To 0 HP, with no damage."""
    if play.now(target).hp:
        play.change(play.now(target), RULE, hp=0)


def cut(play: Play, holder: Creature, victim: Creature, portions: Sequence[Portion]) -> None:
    """Deal a blow to the limb with which one holds the other."""
    guard = _defences(play, holder, portions, Source("attack"))
    grip, (amount, parts) = play.grip(holder, victim), _reckoned(play, holder, guard, portions)
    if play.probe:
        play.probe.blows.append(Blow(holder.id, portions, guard))
    if grip:
        left = max((holder.limb_hp or 0) - grip.wounds - amount, 0)
        play.emit(e.LimbHurt(holder.id, victim.id, amount, left, parts))
        if not left:
            play.ruleset.sever(play, holder, victim)


def _defences(play: Play, target: Creature, portions: Sequence[Portion], source: Source) -> Defences:
    """Those that it has against this blow. It notes each effect that the blow meets."""
    if not target.may_have_defences:
        return {}
    found = {each: target.defences(each) for each in _DEFENCES}
    found["immune"] += _absorbed(target) if "absorbs" in target.concerns else ()
    if target.has("underwater") and source.activity and source.activity.words.get("scalds"):
        found["resist"].remove("fire")
    dealer = play.state.creatures.get(source.by or "")
    if target.has("object") and dealer and "siege" in dealer.changes("style"):
        found["vulnerable"].append("all")
    if target.concerns.isdisjoint(_DEFENCES):
        return found
    for effect, modifier in predicates.modifiers(play, target, _DEFENCES, _situation(play, portions, source)):
        listing = items(modifier.value)
        found |= {each: [*found[each], *listing] for each in _DEFENCES if each == modifier.selector}
        if any(defences.covers(listing, each) for each in portions):
            predicates.note_use(play, target, effect, modifier.predicate)
    return found


def _reckoned(
    play: Play, target: Creature, guard: Defences, portions: Sequence[Portion]
) -> tuple[int, tuple[e.Part, ...]]:
    is_simple = len(portions) == 1 and not (portions[0].halved or portions[0].less or target.temp)  # As most are.
    if is_simple and not (any(guard.values()) and defences.covers(chain(*guard.values()), portions[0])):
        rolled, kind = portions[0][:2]
        return max(rolled, 0), (e.Part((kind,), rolled, max(rolled, 0)),) if kind else ()
    parts = defences.reckoned(guard, portions)
    if target.temp or any(reason != "saved" for part in parts for reason in part.reasons):
        play.applied(RULE)
    worth_telling = any(part.types or part.reasons for part in parts)
    return sum(part.dealt for part in parts), tuple(parts) if worth_telling else ()


def heal(play: Play, creature: Creature, amount: int, by: CreatureId | None = None, effect: str | None = None) -> None:
    creature, amount = play.now(creature), max(amount, 0)
    if creature.fate == "dead":
        play.emit(e.Remarked(creature.id, "dead-unhealed"))
    elif creature.is_affected and (bar := effects.forbidding(creature, "heal")) and not play.declaration.force:
        play.emit(e.Remarked(creature.id, "healing-barred", bar.name))
    elif creature.hp is None:
        play.emit(e.Healed(creature.id, amount, None, by, effect))
    else:
        gained = max(min(amount, (creature.maxhp or 0) - creature.hp), 0)
        play.emit(e.Healed(creature.id, gained, creature.hp + gained, by, effect))
        dying.review(play, play.now(creature))
        if gained and creature.is_affected:
            predicates.notice(play, "healed", play.now(creature))


def feed(play: Play, creature: Creature, amount: int, activity: Activity | None) -> None:
    """What it has drained from another heals it or, with `as-temp`, gives it temporary HP."""
    if activity and activity.words.get("as-temp"):
        give_temporary(play, creature, amount)
    else:
        heal(play, creature, amount, creature.id)


def give_temporary(play: Play, creature: Creature, temp: int, effect: str | None = None) -> None:
    """It keeps whichever is more, the temporary HP that it has or these. They last only as long as any `effect`."""
    if creature.is_affected and (bar := effects.forbidding(creature, "temp")) and not play.declaration.force:
        play.emit(e.Remarked(creature.id, "barred", bar.name))
    elif temp > play.now(creature).temp:
        play.change(creature, RULE, temp=temp)
        for mark in [each for each in play.state.marks.get(creature.id, {}) if each.startswith(FLEETING)]:
            play.mark(creature, mark, 0, RULE)
        if effect:
            play.mark(creature, FLEETING + effect, 1, RULE)
    else:
        play.emit(e.Remarked(creature.id, "no-more-temp"))
