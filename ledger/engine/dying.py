"""What becomes of a player's character at 0 HP."""

from ledger.engine.play import Play
from ledger.model.creature import Creature
from ledger.model.events import Fated, Healed

RULE = "core.dying"
_ENOUGH = 3  # Of passes to be stable, or of failures to die.


def review(play: Play, creature: Creature) -> None:
    """Bring its fate into line with its HP."""
    is_pc = "pc" in creature.flags
    if (creature.fate in ("dying", "stable") and creature.hp != 0) or (creature.fate == "dying" and not is_pc):
        play.emit(Fated(creature.id, None))
    elif is_pc and creature.hp == 0 and creature.fate is None:
        _count(play, creature, 0, 0)
        play.knock_prone(creature, RULE)


def struck(play: Play, before: Creature, amount: int, beyond: int, critical: bool) -> None:
    """After a blow of that `amount`, of which so much went `beyond` 0 HP."""
    now = play.now(before)
    if amount and now.fate == "stable" and not now.has("pc"):
        play.emit(Fated(now.id, None))
    if not (now.hp == 0 and now.has("pc") and amount) or now.fate == "dead":
        return
    if beyond >= (now.maxhp or 0):
        kill(play, now)
    elif before.hp == 0:
        _count(play, now, now.successes, now.failures + 1 + critical)
    else:
        review(play, now)


def saved(play: Play, creature: Creature, passed: bool, natural: int | None) -> None:
    """After a death save."""
    if passed and natural == 20:
        play.applied(RULE)
        play.emit(Healed(creature.id, 1, 1))
        play.emit(Fated(creature.id, None))
    elif passed:
        _count(play, creature, creature.successes + 1, creature.failures)
    else:
        _count(play, creature, creature.successes, creature.failures + 1 + (natural == 1))


def kill(play: Play, creature: Creature) -> None:
    play.applied(RULE)
    play.emit(Fated(creature.id, "dead", creature.successes, creature.failures))
    play.knock_prone(creature, RULE)


def _count(play: Play, creature: Creature, successes: int, failures: int) -> None:
    play.applied(RULE)
    if successes >= _ENOUGH:
        play.emit(Fated(creature.id, "stable"))
    else:
        play.emit(Fated(creature.id, "dead" if failures >= _ENOUGH else "dying", successes, min(failures, _ENOUGH)))
