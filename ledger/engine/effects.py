"""Giving effects, and ending them."""

from collections.abc import Callable, Sequence

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.dice import notation
from ledger.engine import predicates
from ledger.engine.play import Play, Situation
from ledger.model import events as e
from ledger.model import limits
from ledger.model import words as w
from ledger.model.activity import Activity, Modifier, NewEffect, Save
from ledger.model.creature import Creature
from ledger.model.effect import Effect, Moment, Repeat, Role, Timer
from ledger.model.ids import CreatureId
from ledger.model.stats import HOUR, LASTING, Value, items
from ledger.model.values import changed

RULE = "core.effect"
_MAY_BE_DICE = frozenset((*w.ROLLS, "deals", "takes", "ongoing", "lessens", "enfeebled"))
_NO_DICE = ("adv", "dis", "no-adv", "half")


def forbidding(creature: Creature, what: str) -> Effect | None:
    """The effect by which it cannot `stand`, `heal`, `react` or the like."""
    if what not in creature.changes("cannot"):
        return None
    return next(each for each in creature.in_force() if what in each.values("cannot"))


def require_able_to(play: Play, actor: Creature, what: str) -> None:
    if "cannot" in actor.concerns and (effect := forbidding(actor, what)) and not play.declaration.force:
        state = f"in {effect.area}" if effect.area else effect.name
        cause = f"{actor.name} cannot {w.FORBIDDEN[what]} while it is {state}."
        raise Refusal(cause, RULE, hint="End that first, or add force.")


def require_not_charmed_by(play: Play, actor: Creature, targets: Sequence[Creature]) -> None:
    for effect in actor.effects if not play.declaration.force else ():
        charmer = next((each for each in targets if each.id == effect.by != actor.id), None)
        if charmer and "charmed" in effect.conditions and "charmed" not in actor.defences("immune"):
            cause = f"{actor.name} is charmed by {charmer.name}, and cannot harm it."
            raise Refusal(cause, "core.condition", hint="Set it charmed=no, or add force.")


def give(
    play: Play, bearer: Creature, source: Creature, new: NewEffect, activity: Activity, gripped: bool = False,
    role: Role | None = None, area: str | None = None,
) -> None:  # fmt: skip
    """The `activity` that gives it has the spell's name, the save to repeat, and the type of any damage."""
    if new.until == "step" and play.activity.answers and not play.declaration.reacts_to:
        new = new._replace(until="start", once=True)  # It is played ahead of what it answers.
    if hours := activity.words.get("hours"):
        new = new._replace(rounds=HOUR * max(play.roll(str(hours), "amount", source=source), 1))
    lasting = [name for name in new.names if name != "prone"] or [activity.name] * bool(new.modifiers or new.triggers)
    carrier = next((name for name in lasting if name not in LASTING), None) or next(iter(lasting), None)
    ability = new.resave or (activity.save and activity.save.ability)
    has_a_dc = new.escape or any(each.selector == "wards" for each in new.modifiers)
    dc = dc_of(activity.save, source) if has_a_dc or new.repeat else 0
    whole = play.activity if play.activity.name == activity.name else activity  # With the words before `self`.
    shared = Effect(
        "",
        source.id,
        timers=_timers(play, new, bearer, source),
        until_down=new.until in ("down", "incapacitated"),
        until_incapacitated=new.until == "incapacitated",
        step=play.declaration.reacts_to or play.tray.step if new.until == "step" else 0,
        area=area,
        once=new.once,
        repeat=Repeat(ability, dc, ",".join(lasting), new.worsens, new.tally or 1) if new.repeat and ability else None,
        spell=activity.name if new.concentrate else None,
        gripped=gripped and not new.has_ending,
        secret=new.secret,
        level=whole.level or 0 if _is_kept_up(whole) else 0,
        choice=str(whole.words["choice"]) if whole.words.get("again") and whole.words.get("choice") else None,
        escape=new.escape,
        permanent=new.permanent,
        dc=int(activity.words.get("escape-dc") or dc) if has_a_dc else 0,
    )
    for name in lasting:
        if "immune" in bearer.concerns and _is_warded_from(play, bearer, name, Situation(activity, source)):
            play.emit(e.Remarked(bearer.id, "immune", name))
            continue
        effect = changed(shared, name=name)
        if name == carrier:
            modifiers = tuple(changed(each, value=_settled(each, source, activity)) for each in new.modifiers)
            modifiers = tuple(_rolled(play, each, source) if each.selector == "raises" else each for each in modifiers)
            if new.stacks:
                modifiers = _stacked(play.now(bearer), effect, modifiers)
            triggers = tuple(changed(each, activity=_bound(each.activity, source)) for each in new.triggers)
            magical = activity.magical and (bool(triggers) or any(each.selector == "ongoing" for each in modifiers))
            effect = changed(effect, modifiers=modifiers, triggers=triggers, mobile=new.mobile, magical=magical)
            if role or any(each.ends_effect for each in triggers):
                siblings = tuple(each for each in lasting if each != name)
                effect = changed(effect, role=role, activity=role and activity, siblings=siblings)
        _add(play, play.now(bearer), effect)
    if "prone" in new.names:
        play.knock_prone(bearer)


def _is_kept_up(activity: Activity) -> bool:
    """Whether its effects are a spell that is still at work, and so has a level to use again or to dispel."""
    words = activity.words
    return bool(words.get("again") or words.get("school")) and not words.get("instantaneous")


def _is_warded_from(play: Play, bearer: Creature, condition: str, situation: Situation) -> bool:
    """By an immunity that hangs on an `if=`."""
    found = predicates.modifiers(play, bearer, ("immune",), situation)
    return any(each.predicate and condition in items(each.value) for _, each in found)


def _rolled(play: Play, modifier: Modifier, source: Creature) -> Modifier:
    return changed(modifier, value=str(max(play.roll(modifier.value, "amount", source=source), 0)))


def count_down(play: Play, bearer: Creature, effect: Effect, selector: str, by: int = 1) -> None:
    """Take from one of its counts, such as its charges. It ends with the last."""
    for counted in [each for each in effect.modifiers if each.selector == selector][:1]:
        if (left := int(counted.value) - by) > 0:
            modifiers = tuple(changed(each, value=str(left)) if each is counted else each for each in effect.modifiers)
            play.emit(e.EffectChanged(bearer.id, changed(effect, modifiers=modifiers)))
        else:
            end_with_siblings(play, bearer, effect, "used")


def _stacked(bearer: Creature, effect: Effect, modifiers: Sequence[Modifier]) -> tuple[Modifier, ...]:
    """With the dice of the same effect that it has already."""
    old = next((each.modifiers for each in bearer.effects if each.is_like(effect.name, effect.by)), ())
    had = {(each.selector, each.predicate): each.value for each in old}

    def total(new: Modifier) -> Modifier:
        value = had.get((new.selector, new.predicate))
        if value is None or value in _NO_DICE or new.value in _NO_DICE or new.selector not in (*_MAY_BE_DICE, "armor"):
            return new
        summed = str(notation.parse(f"({value})+({new.value})"))
        return changed(new, value=f"+{summed}" if new.value[0] in "+-" and summed[0] != "-" else summed)

    return tuple(map(total, modifiers))


def dc_of(save: Save | None, actor: Creature) -> int:
    return actor.spell_save_dc if save is None or save.dc is None else save.dc


def _settled(modifier: Modifier, source: Creature, activity: Activity) -> str:
    """With the source's modifiers put in, since it may have left by the time that the dice are rolled."""
    selector, value, kind = modifier.selector, modifier.value, activity.words.get("type")
    if selector not in _MAY_BE_DICE or value in _NO_DICE:
        return value
    dice = notation.parse(value).bound(source.term)
    # The type of an activity that deals damage of its own is for that, and for what lingers of it.
    if kind and (selector == "ongoing" or (selector in ("deals", "takes") and not activity.damage)):
        return str(notation.parse("+".join(f"({part}) [{label or kind}]" for label, part in dice.parts())))
    return f"+{dice}" if selector in w.ROLLS and not str(dice).startswith("-") else str(dice)


def _bound(activity: Activity, source: Creature) -> Activity:
    """The same for a trigger's dice and DC."""
    dice = {word: str(activity.words[word]) for word in ("damage", "heal", "temp") if activity.words.get(word)}
    words: dict[str, Value] = {word: str(notation.parse(each).bound(source.term)) for word, each in dice.items()}
    if activity.save and activity.save.dc is None:
        words["dc"] = source.spell_save_dc
    return activity.with_words(words)


def _add(play: Play, bearer: Creature, effect: Effect) -> None:
    if condition := play.edition.conditions.get(effect.name):
        if play.shrugs_off(bearer, condition.name):
            return
        modifiers = tuple(dict.fromkeys((*effect.modifiers, *condition.modifiers)))
        effect = changed(effect, modifiers=modifiers, conditions=(condition.name, *condition.implies))
    others = [each for each in bearer.effects if not each.is_like(effect.name, effect.by)]
    message = f"{bearer.name} has {limits.EFFECTS} effects, which is the most. End some with effect and off."
    play.require(len(others) < limits.EFFECTS, message, RULE)
    for due in play.state.due:
        if due.kind == "repeat" and due.to == bearer.id and due.by and effect.is_like(due.about, due.by):
            play.emit(e.DueClosed(due, "dropped"))
    play.applied("core.condition" if condition else RULE)
    play.emit(e.EffectGiven(bearer.id, effect))
    if effect.name == "unconscious":
        play.knock_prone(bearer, "core.condition")


def _timers(play: Play, new: NewEffect, bearer: Creature, source: Creature) -> tuple[Timer, ...]:
    state, timers = play.state, []
    if new.rounds:
        timers.append(Timer(state.turn, "start", round=(state.round or 1) + new.rounds))
    if new.until == "turn":
        timers.append(Timer(state.turn, "end", state.turns.get(state.turn or "", 1) - 1, current=True))
    elif new.until and new.until.endswith(("start", "end")):
        whose = source.id if new.until.startswith("my-") else bearer.id
        timers.append(Timer(whose, "start" if new.until.endswith("start") else "end", state.turns.get(whose, 0)))
    return tuple(timers)


def pin_to_first_turn(play: Play, first: CreatureId) -> None:
    """Rounds that were counted before there was an order run from the turn that opens the fight."""
    _retime(play, lambda timer: changed(timer, creature=first) if timer.creature is None and timer.round else timer)


def _retime(play: Play, retimed: Callable[[Timer], Timer], but: CreatureId | None = None) -> None:
    for bearer in list(play.state.creatures.values()):
        for effect in bearer.effects if bearer.id != but else ():
            if (timers := tuple(map(retimed, effect.timers))) != effect.timers:
                play.emit(e.EffectChanged(bearer.id, changed(effect, timers=timers)))


def review(play: Play) -> None:
    """End those whose bearer has dropped or whose source can no longer concentrate, and wake or still the mobile."""
    here = play.state.creatures
    end(play, "down", lambda on, effect: effect.until_down and _is_felled(play, on, effect))
    end(play, "concentration", lambda _, each: each.spell and (each.by not in here or here[each.by].incapacitated))
    end(
        play,
        "down",
        lambda _, each: (each.by not in here or here[each.by].hp == 0) and "damage" in each.values("shares"),
    )
    for bearer in [each for each in here.values() if each.effects and any(effect.mobile for effect in each.effects)]:
        review_mobile(play, bearer)


def _is_felled(play: Play, bearer: Creature, effect: Effect) -> bool:
    return bearer.hp == 0 or (bearer.incapacitated if effect.until_incapacitated else play.has(bearer, "unconscious"))


def review_mobile(play: Play, bearer: Creature) -> None:
    """Those effects do not count towards its speed here, or one could turn itself on and off for ever."""
    steady = changed(bearer, effects=tuple(changed(each, dormant=each.mobile) for each in bearer.effects))
    stopped = bool(bearer.incapacitated or not steady.pace or play.state.grips_on(bearer.id))
    for effect in bearer.effects:
        if effect.mobile and effect.dormant != stopped:
            play.emit(e.EffectChanged(bearer.id, changed(effect, dormant=stopped)))


def end(play: Play, why: e.Ending, test: Callable[[Creature, Effect], object]) -> None:
    """End every effect, on anyone, that passes the test."""
    found = [(each, effect) for each in play.state.creatures.values() for effect in each.effects if test(each, effect)]
    for bearer, effect in found:
        play.applied(RULE)
        play.emit(e.EffectEnded(bearer.id, effect.name, effect.by, why))


def end_with_siblings(play: Play, bearer: Creature, effect: Effect, why: e.Ending) -> None:
    names = (effect.name, *effect.siblings)
    end(play, why, lambda on, each: on.id == bearer.id and each.by == effect.by and each.name in names)


def end_named(play: Play, bearer: Creature, name: str) -> None:
    """From every source. Prone and incapacitated may be flags as well."""
    if key(name) == "concentration":
        stop_concentrating(play, bearer.id)
    play.end_bonds(lambda by, on: on == bearer.id and any(b.is_bond and b.is_like(name, by) for b in bearer.effects))
    role = "shape" if key(name) == "shape" else ""
    end(play, "ended", lambda on, each: on.id == bearer.id and (key(each.name) == key(name) or each.role == role))
    if key(name) in ("prone", "incapacitated", "surprised") and play.now(bearer).has(key(name)):
        play.change(bearer, RULE, **{key(name): False})


def stop_concentrating(play: Play, source: str) -> None:
    end(play, "concentration", lambda _, effect: effect.spell and effect.by == source)
    for due in play.state.due:
        if (due.to, due.kind) == (source, "concentration"):
            play.emit(e.DueClosed(due, "dropped"))


def run_out(play: Play, creature: str, moment: Moment) -> None:
    """End whatever waits for this moment of the creature's turn."""
    turns, round_number = play.state.turns.get(creature, 0), play.state.round or 0

    def is_up(timer: Timer) -> bool:
        mine = timer.moment == moment and timer.creature in (None, creature)
        return mine and turns > timer.turns and round_number >= timer.round

    for bearer in list(play.state.creatures.values()):
        for effect in bearer.effects:
            if effect.permanent and any(timer.round and is_up(timer) for timer in effect.timers):
                _make_permanent(play, bearer, effect)
            elif effect.timers and (up := [timer for timer in effect.timers if is_up(timer)]):
                play.applied(RULE)
                why: e.Ending = "saved" if any(timer.saved for timer in up) else "time"
                play.emit(e.EffectEnded(bearer.id, effect.name, effect.by, why))
                if effect.repeat and effect.repeat.worsens and all(timer.worsens for timer in up):
                    timers = tuple(each for each in effect.timers if not each.worsens)
                    worse = changed(effect, name=effect.repeat.worsens, modifiers=(), timers=timers, repeat=None)
                    _add(play, play.now(bearer), worse)


def _make_permanent(play: Play, bearer: Creature, effect: Effect) -> None:
    play.emit(e.EffectChanged(bearer.id, changed(effect, timers=(), spell=None, permanent=False)))


def let_time_pass(play: Play, rounds: int) -> None:
    """Outside the turn order, so the timers move and the round does not. Whatever waits for a turn ends."""
    now = (play.state.round or 1) + rounds
    for bearer, effect in [(one, each) for one in play.state.creatures.values() for each in one.effects]:
        if effect.permanent and not effect.repeat and any(0 < timer.round <= now for timer in effect.timers):
            _make_permanent(play, bearer, effect)
    end(play, "time", lambda _, effect: any(timer.round <= now for timer in effect.timers))
    _retime(play, lambda timer: changed(timer, round=timer.round - rounds))


def end_used(play: Play) -> None:
    """End those that last `once`, and have borne on this step, unless it has given them anew."""
    given = [event.effect for event in play.events if isinstance(event, e.EffectGiven)]

    def is_spent(bearer: Creature, effect: Effect) -> bool:
        used = [each for on, each in play.used_up if on == bearer.id and effect.is_like(each.name, each.by)]
        renewed = any(effect is each for each in given) and not any(effect is each for each in used)
        return bool(used) and not renewed and not effect.step

    end(play, "used", is_spent)
    play.used_up = []


def hand_on_timers(play: Play, leaver: Creature) -> None:
    """What waits for a turn of someone who is leaving will end as the turn after that one starts."""
    state = play.state
    # An ending in a secret creature's turn would show that it has one.
    unseen = {each.id for each in state.creatures.values() if each.has("object") or each.has("secret")}
    order = [each for each in state.order if each == leaver.id or each not in unseen]

    def handed_on(timer: Timer) -> Timer:
        if timer.creature != leaver.id:
            return timer
        if state.round is None or len(order) < 2:
            return Timer(None, "start", round=timer.round)
        place, turn = order.index(leaver.id), state.turn or play.before.turn
        still_to_come = turn not in order or place > order.index(turn)
        begun = state.turns.get(leaver.id, 0) > timer.turns and timer.moment == "end"
        wrapped, after = divmod(place + 1, len(order))
        awaited = timer.round or state.round + (not still_to_come and not begun)
        return Timer(order[after], "start", round=awaited + wrapped)

    _retime(play, handed_on, but=leaver.id)
