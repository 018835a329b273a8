"""Playing the triggers that a step has set off. `predicates.notice` finds them."""

from ledger.engine import effects, results
from ledger.engine.play import Play, SetOff
from ledger.model import events as e
from ledger.model import limits
from ledger.model.effect import Due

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
    _require_an_end(play, fired)
    play.applied(RULE)
    play.emit(e.Triggered(bearer.id, effect.name, effect.by, trigger.event))
    if trigger.ends_effect:
        effects.end(play, "trigger", lambda on, each: on.id == bearer.id and each.is_like(effect.name, effect.by))
    actor = bearer if trigger.on_other else here.get(effect.by, bearer)
    activity = trigger.activity.with_words({word: True for word in ("magical", "secret") if getattr(effect, word)})
    play.trigger_depth = fired.depth
    if save := activity.save:
        dc = results.dc_of(save, actor)
        play.emit(
            e.DueOpened(
                Due(
                    target.id,
                    "trigger",
                    effect.name,
                    dc,
                    save.ability,
                    actor.id,
                    play.tray.step,
                    activity,
                    effect.secret,
                )
            )
        )
    else:
        results.apply(play, activity, actor, [target], results.Occasion("trigger", trigger=effect.name))
    play.trigger_depth = 0


def _require_an_end(play: Play, fired: SetOff) -> None:
    play.triggers_played += 1
    play.require(
        fired.depth <= limits.TRIGGER_DEPTH and play.triggers_played <= limits.TRIGGERS,
        f"{fired.effect.name} is in a chain of triggers that does not end within {limits.TRIGGER_DEPTH} links.",
        RULE,
        hint="End one of them, or give it if=once-a-turn.",
    )
