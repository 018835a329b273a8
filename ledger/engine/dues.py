"""Saves that fall due: against death, to keep concentrating, to stay on a mount, and against effects."""

from contextlib import nullcontext

from ledger.engine import dying, effects, results, saving
from ledger.engine.contests import rolled
from ledger.engine.play import ContestResult, Play, Situation
from ledger.engine.predicates import notice
from ledger.engine.settling import is_out, repeating, settle
from ledger.engine.terms import Basis, skill
from ledger.model import events as e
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
    for effect in () if is_out(creature) else creature.effects:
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
            make(play, due, None, due.dc)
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
    if due.activity:
        occasion = results.Occasion("trigger", saved=result.won, trigger=due.about)
        results.apply(play, due.activity, situation.other or creature, [play.now(creature)], occasion)
    elif due.kind == "death":
        dying.saved(play, creature, result.won, result.natural)
    elif due.kind == "concentration" and not result.won:
        effects.stop_concentrating(play, creature.id)
    elif due.kind == "repeat" and result.won:
        _shake_off(play, creature, due)
    elif due.kind == "mount" and not result.won:
        fall_off(play, creature, RULE)
    return result


def _situation(play: Play, creature: Creature, due: Due) -> Situation:
    source = play.state.creatures.get(due.by or "")
    if due.activity:
        return results.saving_against(due.activity, source)
    lasting = repeating(creature, due) if due.kind == "repeat" else []
    magical = any(each.spell or each.magical for each in lasting)
    return Situation(other=source, against={each.name for each in lasting}, magical=magical)


def _basis(play: Play, creature: Creature, due: Due, side: Side) -> Basis:
    if due.ability is None:
        play.require(not side.skill, f"A death save adds no ability, so leave out {side.skill}.", dying.RULE)
        return Basis(None, "saves")
    if due.kind == "concentration" and "concentration" in creature.training:
        return skill(play, creature, ["concentration"], RULE, side=side)._replace(kind="saves")
    return skill(play, creature, [due.ability], saving.RULE, True, side)


def _shake_off(play: Play, creature: Creature, due: Due) -> None:
    """They end as this turn of the bearer's does."""
    timer = Timer(creature.id, "end", play.state.turns.get(creature.id, 1) - 1, saved=True)
    for effect in repeating(creature, due):
        play.emit(e.EffectChanged(creature.id, changed(effect, timers=(*effect.timers, timer))))
