"""Saves that fall due: against death, to keep concentrating, to stay on a mount, and against effects."""

from contextlib import nullcontext

from ledger.dice import notation
from ledger.engine import dying, effects, recharging, results, saving
from ledger.engine.contests import rolled
from ledger.engine.play import ContestResult, Play, Situation
from ledger.engine.predicates import notice
from ledger.engine.saving import Saved
from ledger.engine.settling import repeating, settle
from ledger.engine.terms import Basis, skill
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.contest import Contest
from ledger.model.creature import Creature
from ledger.model.declaration import PLAIN_SIDE, Side
from ledger.model.effect import Due, Timer
from ledger.model.values import changed

RULE = "core.due"
_DEATH_DC = _MOUNT_DC = 10


def open_death_save(play: Play, creature: Creature) -> None:
    if creature.fate == "dying":
        play.applied(RULE)
        play.emit(e.DueOpened(Due(creature.id, "death", "death", _DEATH_DC)))


def open_mount_save(play: Play, rider: Creature, rule: str) -> None:
    due = Due(rider.id, "mount", "falling off", _MOUNT_DC, "dex")
    if rider.is_down:
        fall_off(play, rider, rule)
    elif due not in play.state.due:
        play.applied(rule)
        play.emit(e.DueOpened(due))


def fall_off(play: Play, rider: Creature, rule: str) -> None:
    play.unseat(rider, rule)
    play.knock_prone(rider, rule)


def open_repeats(play: Play, creature: Creature) -> None:
    """One for each group of effects that were given together."""
    groups: dict[object, Due] = {}
    for effect in () if creature.is_out else creature.effects:
        if repeat := effect.repeat:
            due = Due(creature.id, "repeat", effect.name, repeat.dc, repeat.ability, effect.by)
            groups.setdefault((effect.by, repeat), due)
    for due in groups.values():
        play.applied(RULE)
        play.emit(e.DueOpened(due))


def roll_those_left(play: Play) -> None:
    """As a turn ends. A save may make the later ones needless.

    The players do not know of a secret creature's turn, so the saves of others wait for the end of the next.
    """
    turn = play.state.turn
    unseen = turn is not None and play.now(turn).has("secret")
    for due in play.state.due:
        if due in play.state.due and (due.to == turn or not unseen):
            if due.kind == "recharge":
                recharging.roll(play, due)
            else:
                make(play, due, None, due.dc)
            settle(play)
    while play.state.deferred:
        due = play.state.deferred[0]
        play.emit(e.DueClosed(due, "applied"))
        _take_effect(play, due, Saved(bool(due.passed), None))
        settle(play)


def make(play: Play, due: Due, side: Side | None, dc: int) -> ContestResult:
    """Make the save, by the words of a line's `side`; or, with none, as the ledger rolls it."""
    creature, words = play.now(due.to), side or PLAIN_SIDE
    play.applied(RULE)
    play.emit(e.DueClosed(due, "answered") if side else e.DueClosed(due, "rolled", play.tray.step))
    situation = _situation(play, creature, due)
    roll, pairing = saving.against_dc(play, creature, _basis(play, creature, due, words), dc, words, 0, situation)
    if due.kind == "death":
        pairing = changed(pairing, kind="death")
    if side is None:
        roll = changed(roll, purpose=f"{due.kind} save")
    ruling = play.declaration.outcome if side else None
    with nullcontext() if side else play.tray.rolling_for(due):
        result = rolled(play, Contest(roll, (pairing,), ruling=ruling, role="due", about=due.about), side)
    if not result.won:
        notice(play, "fails-save", creature, situation._replace(ability=due.ability))
    if side and due.activity and (called := play.words.get("damage")):
        given = {"for": int(called)} if str(called).isdigit() else {"damage": called}
        due = changed(due, activity=due.activity.with_words(given))
    if due.activity and due.late and side:
        play.emit(e.DueDeferred(changed(due, passed=result.won, activity=_with_dice_given(play, due.activity))))
    elif due.activity:
        _take_effect(play, due, Saved(result.won, -result.margin))
    elif due.kind == "death":
        dying.saved(play, creature, result.won, 20 if (result.natural or 0) >= roll.critical else result.natural)
    elif due.kind == "concentration" and not result.won:
        effects.stop_concentrating(play, creature.id)
    elif due.kind == "repeat":
        _time_its_end(play, creature, due, result.won)
    elif due.kind == "mount" and not result.won:
        fall_off(play, creature, RULE)
    return result


def _with_dice_given(play: Play, activity: Activity) -> Activity:
    """Faces that come with an early answer are its damage, which is kept for the end of the turn."""
    given = play.declaration.rolled or any(not die.is_d20 for die in play.tray.kept.values())
    if not (given and activity.dice):
        return activity
    parts = notation.parse(activity.dice).parts()
    amounts = (f"{max(play.roll(dice), 0)}{f'[{kind}]' if kind else ''}" for kind, dice in parts)
    return activity.with_words({"for": "+".join(amounts)})


def _take_effect(play: Play, due: Due, saved: Saved) -> None:
    """A trigger's save. If the trigger ends its effect, it does so on a pass."""
    assert due.activity
    creature = play.now(due.to)
    source = play.state.creatures.get(due.by or "", creature)
    results.apply(play, due.activity, source, [creature], results.Occasion("trigger", saved=saved, trigger=due.about))
    for effect in play.now(creature).effects if saved.passed and due.activity.words.get("off") else ():
        if effect.name == due.about:
            effects.end_with_siblings(play, creature, effect, "saved")


def _situation(play: Play, creature: Creature, due: Due) -> Situation:
    source = play.state.creatures.get(due.by or "")
    if due.activity:
        return results.saving_against(due.activity, source)
    lasting = repeating(creature, due) if due.kind == "repeat" else []
    magical = any(each.spell or each.magical for each in lasting)
    return Situation(other=source, against={each.name for each in lasting}, magical=magical, kinds=(due.kind,))


def _basis(play: Play, creature: Creature, due: Due, side: Side) -> Basis:
    if due.ability is None:
        play.require(not side.skill, f"A death save adds no ability, so leave out {side.skill}.", dying.RULE)
        return Basis(None, "saves")
    if due.kind == "concentration" and "concentration" in creature.training:
        return skill(play, creature, ["concentration"], RULE, side=side)._replace(kind="saves")
    return skill(play, creature, [due.ability], saving.RULE, True, side)


def _time_its_end(play: Play, creature: Creature, due: Due, passed: bool) -> None:
    """They end, or grow worse, as this turn of the bearer's ends."""
    timer = Timer(creature.id, "end", play.state.turns.get(creature.id, 1) - 1, saved=passed, worsens=not passed)
    for effect in repeating(creature, due):
        assert effect.repeat
        repeat = effect.repeat
        counted = changed(repeat, passes=repeat.passes + passed, failures=repeat.failures + (not passed))
        if max(counted.passes, counted.failures) < repeat.tally:
            play.emit(e.EffectChanged(creature.id, changed(effect, repeat=counted)))
        elif passed or repeat.worsens:
            play.emit(e.EffectChanged(creature.id, changed(effect, timers=(*effect.timers, timer))))
        elif repeat.tally > 1:  # It has come to stay.
            play.emit(e.EffectChanged(creature.id, changed(effect, repeat=None)))
