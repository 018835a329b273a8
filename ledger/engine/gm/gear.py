"""The GM's lines about what a creature can use: its weapons, its powers and its pools."""

from typing import cast

from ledger.base.names import key, matches
from ledger.engine import activities, pools
from ledger.engine.declaring import gm_line, text
from ledger.engine.play import Play
from ledger.model import events as e
from ledger.model import limits
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import Creature, Pool
from ledger.model.stats import WEAPON_KINDS, Value, items
from ledger.model.values import changed
from ledger.model.words import Word

_OFF, _FROM = Word("off", "flag"), Word("from", "choice", ("none",))


@gm_line(
    "weapon",
    "weapon bo longsword hit=+4 damage=1d8+1",
    subjects="list",
    inert=True,
    words=(
        text("weapon"),
        w.ACTION["hit"],
        w.ACTION["damage"],
        Word("kind", "choice", WEAPON_KINDS),
        w.ACTION["ranged"],
        _OFF,
    ),
    shared=w.STORED | w.WIELDING | {"from": _FROM},
)
def weapon(play: Play, *creatures: Creature, weapon: str, off: bool = False, **_: Value) -> None:
    """Give a creature a weapon, with all that a hit does. Its first usable one is what it attacks with."""
    words = {name: value for name, value in play.words.items() if name not in ("weapon", "off", "from")}
    if not off:
        words = _with_the_librarys(play, weapon, words)
    grabs = words.get("grab", False) is not False
    kind = "natural" if grabs else "dagger" if key(weapon) == "dagger" else "other"
    new = Activity(weapon, "attack", {"kind": kind} | words)
    activities.require_sense(play.ruleset, new)
    for creature in creatures:
        if not off or _has(play, creature, weapon, creature.weapons):
            play.emit(e.Armed(creature.id, new, not off))
            _keep_its_pool(play, creature, creature.weapons, new, off)


def _with_the_librarys(play: Play, name: str, typed: dict[str, Value]) -> dict[str, Value]:
    """A weapon with no numbers is the library's. It is kept with the step, as a spell is."""
    kept = play.declaration.library
    if not kept and typed.keys().isdisjoint(("hit", "damage")) and "from" not in play.words:
        from ledger.library.weapons import words_for

        if words := words_for(name, play.edition):
            kept = (Activity(name, "attack", words),)
            if key(name) not in map(key, play.edition.homebrew.table("weapons")):
                play.resolve(library=kept)
    words = {**(kept[0].words if kept else {}), **typed}
    if typed.get("mastery") is True:
        hint = "Name it, as in mastery=topple."
        play.require(
            kept and "mastery" in kept[0].words, f"The library does not know the mastery of this {name}.", hint=hint
        )
        words["mastery"] = kept[0].words["mastery"]
    elif not typed.get("mastery"):
        words.pop("mastery", None)
    return words


@gm_line(
    "power",
    "power dragon breath save=dex dc=14 damage=4d6 type=fire half",
    subjects="list",
    inert=True,
    words=(text("name", greedy=True), Word("verb", "choice", ("cast", "item", "act"), bare=True), _OFF),
    shared=w.POWER | {"from": Word("from", "text")},
)
def power(play: Play, *creatures: Creature, name: str, verb: str | None = None, off: bool = False) -> None:
    """Store an action's words under a name, which can then stand for the verb. They go on top of the library's."""
    words = {word: value for word, value in play.words.items() if word not in ("name", "verb", "off", "from")}
    known = None if off else _known(play, name)
    if known and not words.keys().isdisjoint(("damage", "heal", "temp", "extra")):  # Its own dice are all its dice.
        words = {word: None for word in ("higher", "darts") if word in known.words} | words
    for creature in creatures:
        new = _as_its_own(play, creature, known, words, verb) if known else Activity(name, verb or "act", words)
        activities.require_sense(play.ruleset, new)
        play.require(
            key(name) not in map(key, new.using), f"{name} uses itself.", activities.RULE, hint="Take it out of using=."
        )
        if not off or _has(play, creature, name, creature.powers):
            play.emit(e.Empowered(creature.id, new, not off))
            _keep_its_pool(play, creature, creature.powers, new, off)
            if not off and (attacks := _attacks_in(new, creature)) > creature.attacks:
                play.emit(e.StatsSet(creature.id, {"attacks": attacks}))
        if (known or off) and (creature.classes or creature.level):
            from ledger.engine.characters import follow_class

            follow_class(play, creature, {}, but=new.name)
        message = f"{creature.name} has {limits.POWERS} powers, which is the most. Take one away with power and off."
        play.require(len(play.now(creature).powers) <= limits.POWERS, message, activities.RULE)


def _attacks_in(power: Activity, actor: Creature) -> int:
    """How many a Multiattack makes. A part that can only be a power comes on top of them."""
    parts = (part.split("|") for part in items(power.words.get("makes")))
    return sum(not all(actor.power(name) or key(name) == w.ANY_SPELL for name in part) for part in parts)


def _as_its_own(play: Play, creature: Creature, known: Activity, words: dict[str, Value], verb: str | None) -> Activity:
    """At the creature's level, and with the line's words on top. A trait's choice is made here, once."""
    if creature.classes or creature.level:
        from ledger.library.classes import fitted  # Most lines start sooner without the classes.

        known = fitted(known, creature, play.edition)
    new = known.with_words(words, verb)
    return activities.as_chosen(play, creature, new) if new.is_trait and new.words.get("choices") else new


def _known(play: Play, name: str) -> Activity | None:
    """The shared power of that name or, under that name, the one that `from=` gives."""
    if "from" not in play.words:
        return activities.shared(play, name)
    source = str(play.words["from"])
    if key(source) == "none":
        return None
    found = activities.shared(play, source)
    play.require(found, f"The library has no power called {source}.", activities.RULE, hint="See: help powers")
    return found and Activity(name, found.verb, found.words)


def _has(play: Play, creature: Creature, name: str, held: tuple[Activity, ...]) -> bool:
    """Whether it has the weapon or power that is to be taken away. On a new line, it must."""
    names = [each.name for each in held]
    close = f" Did you mean {found[0]}?" if (found := matches(name, names)) else ""
    has = key(name) in map(key, names)
    play.require(has or play.again, f"{creature.name} has no {play.declaration.verb} called {name}.{close}")
    return has


def _keep_its_pool(play: Play, creature: Creature, held: tuple[Activity, ...], new: Activity, off: bool) -> None:
    """Its own pool comes and goes with it. Mending its other words gives no uses back."""
    old, pool = next((each for each in held if key(each.name) == key(new.name)), None), creature.pool(new.name)
    if old and old.uses and pool and (off or not new.uses):
        play.emit(e.PoolChanged(creature.id, pool, on=False))
    elif not off and not (old and old.uses == new.uses and creature.pool(new.cost.pool or "")):
        pools.provide(play, creature, new)


@gm_line(
    "pool",
    "pool ana grit max=3 per=short",
    subjects="list",
    inert=True,
    words=(text("name", greedy=True), Word("max", "total"), Word("left", "total"), w.PER, w.STORED["recharge"], _OFF),
)
def pool(
    play: Play, *creatures: Creature, name: str, max: int | None = None, left: int | None = None,
    per: str | None = None, off: bool = False, **_: Value,
) -> None:  # fmt: skip
    """Make a pool of something that is spent, or correct one. A new one is full."""
    play.require(":" not in name, "A pool's name has no colon, since spends=NAME:2 takes two.", pools.RULE)
    for creature in creatures:
        power = creature.power(name) or play.ruleset.vocabulary.powers.get(key(name))
        old = creature.pool(name) or (power and power.uses and creature.pool_for(power))
        if not old and (off or max is None):
            raise pools.unknown(creature, name)
        new = old or Pool(name, 0, 0)
        if off:
            play.emit(e.PoolChanged(creature.id, new, on=False))
            continue
        most = new.max if max is None else max
        too_many = left is not None and left > most
        play.require(
            not too_many or play.again,
            f"left={left} is above its maximum of {most}.",
            pools.RULE,
            hint="Give max= too.",
        )
        now = min(most, most - (new.max - new.left) if left is None else left)
        recovery = cast(w.Recovery, per or new.per)
        new = changed(new, recharge=int(play.words.get("recharge", new.recharge) or 0))
        pools.put(play, creature, changed(new, max=most, left=now if now > 0 else 0, per=recovery))


LINES = (weapon, power, pool)
