"""The d6 that brings back a power with `recharge=`."""

from ledger.engine import pools
from ledger.engine.play import Play
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.effect import Due
from ledger.model.events import DueClosed, DueOpened, Recharged

RULE = "core.recharge"


def open_dues(play: Play, creature: Creature) -> None:
    for pool in creature.pools:
        if pool.recharge and pool.left < pool.max and not creature.is_out:
            play.applied(RULE)
            play.emit(DueOpened(Due(creature.id, "recharge", "recharge", pool.recharge, pool=pool.name)))


def roll(play: Play, due: Due, answered: bool = False, back: bool | None = None) -> bool:
    """With `back`, the table has said how it went, and no die is rolled."""
    creature, name = play.now(due.to), due.pool or ""
    play.applied(RULE)
    play.emit(DueClosed(due, "answered") if answered else DueClosed(due, "rolled", play.tray.step))
    face = play.roll("1d6", "recharge", creature, name) if back is None else None
    if face is not None:
        back = face >= due.dc or bool(play.probe)  # Odds are for a power that has come back.
    play.emit(Recharged(creature.id, name, due.dc, face, bool(back)))
    if back and (pool := creature.pool(name)):
        pools.regain(play, creature, name, pool.max)
    return bool(back)


def is_ready(play: Play, actor: Creature, activity: Activity) -> bool:
    """Trying a power rolls its d6, if that is still due. If it fails, the die is kept, and nothing is spent."""
    pool = actor.pool_for(activity)
    due = next((each for each in play.state.due if pool and (each.to, each.pool) == (actor.id, pool.name)), None)
    return due is None or play.declaration.force or roll(play, due)
