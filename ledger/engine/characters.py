"""What follows from a creature's class, level, slots and exhaustion, when it joins or they change."""

import re
from collections.abc import Mapping

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.engine import dying, pools
from ledger.engine.play import Play
from ledger.library import classes
from ledger.model import events as e
from ledger.model.activity import Activity
from ledger.model.creature import EXHAUSTION, Creature, Pool
from ledger.model.edition import Edition
from ledger.model.stats import Value, items
from ledger.model.values import changed

RULE = "core.class"
EXHAUSTED = "core.exhaustion"
_DEADLY = 6
_SLOTS = re.compile(r"[0-9]{1,2}(?:/[0-9]{1,2}){0,8}")


def stats_for(old: Creature, typed: Mapping[str, Value], edition: Edition, is_new: bool) -> dict[str, Value]:
    """The line's stats with its class written out, and the proficiency bonus of its level unless it gives one.

    A class that is not new comes of an export, and may be a house's that this fight's rules lack.
    """
    stats, level = dict(typed), typed.get("level")
    assert level is None or isinstance(level, int)
    if level and level > classes.TOP_LEVEL:
        raise Refusal(f"level={level} is too high. The highest is {classes.TOP_LEVEL}.", RULE)
    if level and "class" not in typed and old.classes:
        if len(old.class_levels) > 1:
            raise Refusal(f"{old.name} has several classes, so give each its level.", example="class=fighter:3,rogue:2")
        stats["class"] = next(iter(old.class_levels))
    if stats.get("class"):
        stats["class"] = classes.read(str(stats["class"]), level, edition if is_new else None)
        stats.pop("level", None)
    new = old.with_stats(stats)
    if stats.get("subclass") and is_new:
        stats["subclass"] = classes.read_subclasses(str(stats["subclass"]), new, edition)
    elif new.subclass and "class" in stats and is_new:  # One goes with its class.
        kept = [
            one
            for one in items(new.subclass)
            for name in new.class_levels
            if classes.subclass_named(name, one, edition)
        ]
        stats |= {} if kept == items(new.subclass) else {"subclass": ",".join(kept) or None}
    if stats.get("class") or level:
        stats.setdefault("pb", classes.proficiency_bonus(new.character_level))
    if int(stats.get("exhaustion") or 0) > _DEADLY:
        raise Refusal(f"Exhaustion goes up to {_DEADLY}, which is death.", EXHAUSTED)
    return stats


def follow_class(play: Play, old: Creature, typed: Mapping[str, Value], but: str = "") -> None:
    """Give it what its classes now give and did not before, so that whatever the GM changed or spent stays so.

    `but` is a power that the line has just given or taken, and so is as it should be.
    """
    new = play.now(old)
    was, now = classes.gains(old, play.edition), classes.gains(new, play.edition)
    if stats := {name: value for name, value in _stats(old, new, was, now).items() if name not in typed}:
        play.emit(e.StatsSet(new.id, stats, None, play.applied(RULE)))
    before, after = ({key(each.name): each for each in gains.features} for gains in (was, now))
    taken_away = {key(but)} | {name for name in before if not new.power(name)}
    for name in [each for each in {**before, **after} if each not in taken_away]:
        held = new.power(name)
        if name not in after:
            play.emit(e.Empowered(new.id, before[name], False))
        elif name not in before or not held:
            play.emit(e.Empowered(new.id, after[name]))
        elif before[name] != after[name]:
            play.emit(e.Empowered(new.id, _grown(held, before[name], after[name])))
    _resize(play, new, *([each for each in gains.pools if key(each.name) not in taken_away] for gains in (was, now)))


def _stats(old: Creature, new: Creature, was: classes.Gains, now: classes.Gains) -> dict[str, Value]:
    stats = {name: value for name, value in now.stats.items() if value != was.stats.get(name)}
    if isinstance(ac := stats.get("ac"), int) and isinstance(had := was.stats.get("ac"), int):
        stats["ac"] = new.bare_armor + ac - had  # It keeps its shield.
    for ability in dict.fromkeys((*was.saves, *now.saves)):
        more = new.pb * (ability in now.saves) - old.pb * (ability in was.saves)
        stats |= {f"{ability}-save": new.bonus(f"{ability}-save") + more} if more else {}
    blank = Creature("")
    return stats | {name: getattr(blank, name, False) for name in was.stats if name not in now.stats}


def _grown(held: Activity, was: Activity, now: Activity) -> Activity:
    """Only the words that the level changes, so that it keeps a player's choice and the GM's corrections."""
    kept = {name: value for name, value in held.words.items() if name in now.words or name not in was.words}
    changes = {name: value for name, value in now.words.items() if (name, value) not in was.words.items()}
    return Activity(held.name, held.verb, kept | changes)


def give_slots(play: Play, creature: Creature, typed: str) -> None:
    if not _SLOTS.fullmatch(typed):
        raise Refusal("slots= counts the slots of each level, from 1st up.", RULE, example="slots=4/3/2")
    old = [each for each in play.now(creature).pools if re.fullmatch("slot[1-9]", each.name)]
    _resize(play, creature, old, classes.slot_pools(list(map(int, typed.split("/")))))


def _resize(play: Play, creature: Creature, was: list[Pool], now: list[Pool]) -> None:
    """What has been spent stays spent."""
    for pool in was:
        if all(each.name != pool.name for each in now) and (held := play.now(creature).pool(pool.name)):
            play.emit(e.PoolChanged(creature.id, held, on=False))
    for pool in now:
        held = play.now(creature).pool(pool.name)
        if all((each.name, each.max, each.per) != (pool.name, pool.max, pool.per) for each in was):
            pools.put(play, creature, changed(pool, left=max(pool.max - (held.max - held.left if held else 0), 0)))


def follow_exhaustion(play: Play, creature: Creature) -> None:
    creature, edition = play.now(creature), play.edition
    level, old = creature.exhaustion, creature.power(EXHAUSTION)
    play.applied(EXHAUSTED)
    if level:
        words = edition.exhaustion[min(level, len(edition.exhaustion)) - 1]
        play.emit(e.Empowered(creature.id, Activity(EXHAUSTION, "act", {"always": True, **words})))
    elif old:
        play.emit(e.Empowered(creature.id, old, False))
    halves = level >= (edition.exhaustion_halves_hp or _DEADLY + 1)
    if creature.maxhp and halves != bool(creature.halved):
        most = creature.maxhp // 2 if halves else creature.maxhp + creature.halved
        lost = max(creature.maxhp - most, 0)
        play.change(creature, EXHAUSTED, maxhp=most, hp=min(creature.hp or 0, most), halved=lost)
    if level >= _DEADLY and creature.fate != "dead":
        if creature.hp:
            play.change(creature, EXHAUSTED, hp=0)
        dying.kill(play, play.now(creature))
