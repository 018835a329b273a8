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
from ledger.model.stats import Value
from ledger.model.values import changed

RULE = "core.class"
EXHAUSTED = "core.exhaustion"
_DEADLY = 6
_SLOTS = re.compile(r"[0-9]{1,2}(?:/[0-9]{1,2}){0,8}")


def stats_for(old: Creature, typed: Mapping[str, Value]) -> dict[str, Value]:
    """The line's stats with its class written out, and the proficiency bonus of its level unless it gives one."""
    stats, level = dict(typed), typed.get("level")
    assert level is None or isinstance(level, int)
    if level and level > classes.TOP_LEVEL:
        raise Refusal(f"level={level} is too high. The highest is {classes.TOP_LEVEL}.", RULE)
    if level and "class" not in typed and old.classes:
        if len(old.class_levels) > 1:
            raise Refusal(f"{old.name} has several classes, so give each its level.", example="class=fighter:3,rogue:2")
        stats["class"] = next(iter(old.class_levels))
    if stats.get("class"):
        stats["class"] = classes.read(str(stats["class"]), level)
        stats.pop("level", None)
    if stats.get("class") or level:
        stats.setdefault("pb", classes.proficiency_bonus(old.with_stats(stats).character_level))
    if int(stats.get("exhaustion") or 0) > _DEADLY:
        raise Refusal(f"Exhaustion goes up to {_DEADLY}, which is death.", EXHAUSTED)
    return stats


def follow_class(play: Play, old: Creature, typed: Mapping[str, Value]) -> None:
    """Give it what its classes now give and did not before, so that whatever the GM changed or spent stays so."""
    new = play.now(old)
    was, now = classes.gains(old, play.edition), classes.gains(new, play.edition)
    stats = {name: value for name, value in now.stats.items() if value != was.stats.get(name)}
    for ability in dict.fromkeys((*was.saves, *now.saves)):
        more = new.pb * (ability in now.saves) - old.pb * (ability in was.saves)
        stats |= {f"{ability}-save": new.bonus(f"{ability}-save") + more} if more else {}
    blank = Creature("")
    stats |= {name: getattr(blank, name, False) for name in was.stats if name not in now.stats}
    if stats := {name: value for name, value in stats.items() if name not in typed}:
        play.emit(e.StatsSet(new.id, stats, None, play.applied(RULE)))
    for feature in was.features:
        if all(key(each.name) != key(feature.name) for each in now.features) and new.power(feature.name):
            play.emit(e.Empowered(new.id, feature, False))
    for feature in [each for each in now.features if each not in was.features]:
        play.emit(e.Empowered(new.id, feature))
    _resize(play, new, _pools_of(was), _pools_of(now))


def _pools_of(gains: classes.Gains) -> list[Pool]:
    own = [Pool(each.name, each.uses.max, each.uses.max, each.uses.per) for each in gains.features if each.uses]
    return [*gains.pools, *own]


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
