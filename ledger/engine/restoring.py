"""Results that need no damage and no dice: death, life, full HP, and the undoing of spells."""

from ledger.engine import dying, effects, hit_points, pools, predicates, shapes
from ledger.engine.contests import contest
from ledger.engine.play import Play
from ledger.engine.saving import against_dc
from ledger.engine.terms import casting_ability
from ledger.model import events as e
from ledger.model.activity import Activity, Results
from ledger.model.creature import Creature
from ledger.model.effect import Effect

RULE = "core.power"


def befall(play: Play, activity: Activity, results: Results, actor: Creature, target: Creature) -> bool:
    """It says whether the rest of the results go on."""
    if results.slays is True or (results.slays and target.hp == 0):
        _slay(play, target, outright=results.slays is True)
    if results.revives and not _revive(play, actor, target):
        return False
    if results.stabilizes:
        is_dying = target.hp == 0 and target.fate in (None, "dying")
        play.emit(e.Fated(target.id, "stable") if is_dying else e.Remarked(target.id, "not-dying"))
    if "maxhp" in results.restores:
        _restore_maximum(play, play.now(target))
    if "hp" in results.restores and (now := play.now(target)).hp is not None:
        hit_points.heal(play, now, (now.maxhp or 0) - now.hp, actor.id)
    if "uses" in results.restores:
        pools.after_a_short_rest(play, play.now(target))
    if results.dispels:
        _dispel(play, actor, play.now(target), activity.level or 0)
    return True


def _slay(play: Play, target: Creature, outright: bool) -> None:
    if target.fate == "dead":
        return
    for effect, trigger in predicates.triggers(play, "would-die", target, predicates.NOTHING) if outright else ():
        play.emit(e.Triggered(target.id, effect.name, effect.by, "would-die"))
        predicates.note_use(play, target, effect, trigger.predicate)
        if trigger.ends_effect:
            effects.end_with_siblings(play, target, effect, "trigger")
        return
    shapes.revert(play, target)
    hit_points.drop(play, target)
    dying.kill(play, play.now(target))


def _revive(play: Play, actor: Creature, target: Creature) -> bool:
    """With 1 HP. A monster at 0 HP counts as dead."""
    if target.fate != "dead" and (target.hp != 0 or target.fate or target.has("pc")):
        play.emit(e.Remarked(target.id, "not-dead"))
        return False
    if not target.maxhp:
        _restore_maximum(play, target)
    play.applied(dying.RULE)
    play.emit(e.Healed(target.id, 1, None if target.hp is None else 1, actor.id))
    if target.fate:
        play.emit(e.Fated(target.id, None))
    return True


def _restore_maximum(play: Play, target: Creature) -> None:
    if target.drained and target.maxhp is not None:
        play.change(target, RULE, maxhp=target.maxhp + target.drained, drained=0)


def _dispel(play: Play, actor: Creature, target: Creature, level: int) -> None:
    """A spell above that level takes a check. One that is only around the target is not on it."""
    spells: dict[tuple[object, ...], list[Effect]] = {}
    for effect in target.effects:
        if (effect.level or effect.spell) and not effect.area:
            spells.setdefault((effect.by, effect.spell or min((effect.name, *effect.siblings))), []).append(effect)
    if not spells:
        play.emit(e.Remarked(target.id, "no-spell"))
    for own in spells.values():
        if (theirs := _level_of(play, own[0])) > level:
            basis = casting_ability(play, actor, RULE)
            roll, pairing = against_dc(play, actor, basis, 10 + theirs, play.declaration.own)
            if not contest(play, roll, [pairing]).won:
                continue
        for effect in own:
            effects.end_with_siblings(play, target, effect, "ended")


def _level_of(play: Play, effect: Effect) -> int:
    """What an area has left on someone has the level of that area."""
    caster = play.state.creatures.get(effect.by)
    kept = [each.level for each in caster.effects if each.spell == effect.spell] if caster and effect.spell else []
    return max([effect.level, *kept])
