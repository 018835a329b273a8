"""Playing the triggers that a step has set off. `predicates.notice` finds them."""

from ledger.engine import effects, predicates, results
from ledger.engine.play import Play, SetOff
from ledger.model import events as e
from ledger.model import limits
from ledger.model.activity import Activity, Modifier, Trigger
from ledger.model.creature import Creature
from ledger.model.effect import Due, Effect
from ledger.model.values import changed

RULE = "core.trigger"


def play_next(play: Play) -> None:
    """One with a save falls due, and any other happens at once."""
    fired = play.set_off.pop(0)
    here, effect, trigger = play.state.creatures, fired.effect, fired.trigger
    if fired.bearer not in here or fired.target not in here:
        return
    bearer, target = here[fired.bearer], here[fired.target]
    if trigger.ends_effect and not any(each.is_like(effect.name, effect.by) for each in bearer.in_force()):
        return
    actor, activity = _source_and_activity(play, bearer, effect, trigger)
    if effect.area and results.is_spared(play, activity, actor, target):
        return
    _require_an_end(play, fired)
    if dice := activity.words.get("rolls"):
        face = play.roll(str(dice), "amount", bearer, effect.name, actor)
        play.emit(e.Remarked(bearer.id, "rolled", effect.name))
        if face < int(activity.words.get("least") or 0) or not (activity.branches or trigger.ends_effect):
            return
    play.applied(RULE)
    play.emit(e.Triggered(bearer.id, effect.name, effect.by, trigger.event))
    play.trigger_depth = fired.depth
    if activity.words.get("fades"):
        _fade(play, bearer, effect)
    if activity.save:
        play.emit(e.DueOpened(changed(_due(play, bearer, target, effect, trigger), step=play.tray.step)))
    else:
        if trigger.ends_effect:
            effects.end_with_siblings(play, bearer, effect, "trigger")
        results.apply(play, activity, actor, [target], results.Occasion("trigger", trigger=effect.area or effect.name))
    play.trigger_depth = 0


def _fade(play: Play, bearer: Creature, effect: Effect) -> None:
    """Each of its penalties is one less, and it ends with the last of them."""
    eased = [
        changed(each, value=f"{int(each.value) + 1:+}") if _is_a_penalty(each) else each for each in effect.modifiers
    ]
    if any(map(_is_a_penalty, eased)):
        play.emit(e.EffectChanged(bearer.id, changed(effect, modifiers=tuple(eased))))
    else:
        effects.end_with_siblings(play, bearer, effect, "trigger")


def _is_a_penalty(modifier: Modifier) -> bool:
    return modifier.value[0] == "-" and modifier.value[1:].isdecimal()


def _source_and_activity(play: Play, bearer: Creature, effect: Effect, trigger: Trigger) -> tuple[Creature, Activity]:
    actor = bearer if trigger.on_other else play.state.creatures.get(effect.by, bearer)
    return actor, trigger.activity.with_words({word: True for word in ("magical", "secret") if getattr(effect, word)})


def _due(play: Play, bearer: Creature, target: Creature, effect: Effect, trigger: Trigger) -> Due:
    actor, activity = _source_and_activity(play, bearer, effect, trigger)
    assert activity.save
    dc, about = effects.dc_of(activity.save, actor), effect.area or effect.name
    return Due(target.id, "trigger", about, dc, activity.save.ability, actor.id, 0, activity, effect.secret)


def review_late_saves(play: Play) -> None:
    """A save for the end of the turn is due for as long as that would set it off, so that the table can roll it."""
    state = play.state
    creature = state.creatures.get(state.turn or "")
    wanted: list[Due] = []
    for effect, trigger in predicates.triggers(play, "turn-end", creature, predicates.NOTHING) if creature else ():
        if creature and trigger.activity.save and not creature.is_out:
            actor, activity = _source_and_activity(play, creature, effect, trigger)
            if not results.is_spared(play, activity, actor, creature):
                wanted.append(changed(_due(play, creature, creature, effect, trigger), late=True))
    known = [each for each in (*state.due, *state.deferred) if each.late and each.by]
    for due in known:
        if all(due.identity != each.identity for each in wanted):
            play.emit(e.DueClosed(due, "dropped"))
    for due in wanted:
        if all(due.identity != each.identity for each in known):
            play.applied(RULE)
            play.emit(e.DueOpened(due))


def _require_an_end(play: Play, fired: SetOff) -> None:
    play.triggers_played += 1
    play.require(
        fired.depth <= limits.TRIGGER_DEPTH and play.triggers_played <= limits.TRIGGERS,
        f"{fired.effect.name} is in a chain of triggers that does not end within {limits.TRIGGER_DEPTH} links.",
        RULE,
        hint="End one of them, or give it if=once-a-turn.",
    )
