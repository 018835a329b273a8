"""The GM's lines: their grammar, and what each does. Those about turns are in `gm_turns`."""

from collections.abc import Callable
from typing import Any

import attrs

from ledger.base import limits
from ledger.base.names import key
from ledger.base.text import listed
from ledger.engine import gm_turns
from ledger.engine.play import Play
from ledger.model import events as e
from ledger.model.creature import ABILITIES, BONUSES, FLAGS, SIZES, WEAPON_KINDS, Creature, Value, Weapon
from ledger.model.vocabulary import Verb, Word

STATS = (
    Word("size", "choice", SIZES),
    *(Word(name, "score") for name in ABILITIES),
    *(Word(name, "bonus", least=None) for name in BONUSES),
    *(Word(name, "total") for name in ("hp", "maxhp", "ac", "speed", "hands", "carrying", "altitude")),
    Word("attacks", "total", least=1),
    Word("pb", "bonus"),
    Word("unarmed", "dice"),
    Word("init", "total", least=None, clearable=True),
    Word("mount", "creature", clearable=True),
    *(Word(name, "flag") for name in FLAGS),
)
_AMOUNT = Word("amount", "dice", bare=True, required=True)
_LINES: dict[str, tuple[Verb, Callable[..., None]]] = {}


def _text(name: str, required: bool = True) -> Word:
    return Word(name, "text", bare=True, required=required)


def _line(name: str, example: str, **grammar: Any) -> Callable[[Callable[..., None]], Callable[..., None]]:
    def declare(run: Callable[..., None]) -> Callable[..., None]:
        _LINES[name] = Verb(name, run.__doc__ or "", example, **grammar), run
        return run

    return declare


def grammar(holds: tuple[str, ...]) -> dict[str, Verb]:
    """Every GM line, with the holds that this ruleset lets `impose` name."""
    verbs = {name: verb for name, (verb, _) in _LINES.items()}
    if holds:
        words = (Word("hold", "choice", holds, bare=True), *verbs["impose"].words)
        verbs["impose"] = verbs["impose"]._replace(words=words)
    return verbs


def is_gm_line(verb: str) -> bool:
    return verb in _LINES


def goes_on_without(verb: str) -> bool:
    """Whether the line names a list, which goes on without a creature that is no longer there."""
    return verb in _LINES and _LINES[verb][0].subjects in ("list", "many")


def run(play: Play) -> None:
    declared = play.declaration
    subjects = [play.now(each) for each in declared.subjects if each in play.state.creatures]
    _LINES[declared.verb][1](play, *subjects, **declared.words)


@_line(
    "add",
    "add Ana str=16 hp=24 pc",
    inert=True,
    words=(_text("name"), Word("count", "number", least=1), Word("from", "text"), *STATS),
)
def _add(play: Play, name: str, count: int | None = None, **stats: Value) -> None:
    """A creature joins. count=3 adds three, and from= copies a bestiary entry or an old friend."""
    stats.pop("from", None)
    play.require(
        len(play.state.creatures) + (count or 1) <= limits.CREATURES,
        f"An encounter holds at most {limits.CREATURES} creatures. Remove some, or start another.",
    )
    sheet = (play.declaration.sheet or Creature(name)).with_stats(stats)
    if "maxhp" in stats and "hp" not in stats:
        sheet = attrs.evolve(sheet, hp=sheet.maxhp)
    elif "maxhp" not in stats and sheet.hp is not None:
        sheet = attrs.evolve(sheet, maxhp=max(sheet.hp, sheet.maxhp or 0))
    taken = {key(each.name): each.name for each in play.state.creatures.values()}
    for ordinal in range(1, (count or 1) + 1):
        full = f"{name} {ordinal}" if count else name
        play.require(key(full) not in taken, f"{taken.get(key(full))} is already here. Choose another name.")
        play.emit(e.Joined(attrs.evolve(sheet, name=full, id=f"{play.tray.step}.{ordinal}")))
    gm_turns.seat_newcomers(play)


@_line("set", "set bo hp=9 prone", subjects="list", words=STATS)
def _set(play: Play, *creatures: Creature, **stats: Value) -> None:
    """Change stats or flags. prone=no clears a flag."""
    play.require(stats, "set needs something to change, as in: set bo hp=9")
    for creature in creatures:
        play.require(stats.get("mount") != creature.id, f"{creature.name} cannot ride itself. Name another mount.")
        play.emit(e.StatsSet(creature.id, stats))


@_line("tag", 'tag bo "poisoned"', subjects="list", inert=True, words=(_text("text"), Word("off", "flag")))
def _tag(play: Play, *creatures: Creature, text: str, off: bool = False) -> None:
    """Show a condition of your own, which has no effect. off takes it away."""
    for creature in creatures:
        if (key(text) in map(key, creature.tags)) == off:
            play.emit(e.Tagged(creature.id, text, not off))


@_line(
    "weapon",
    "weapon bo longsword hit=+4 damage=1d8+1",
    subjects="list",
    inert=True,
    words=(
        _text("weapon"),
        Word("hit", "bonus", least=None),
        Word("damage", "dice"),
        Word("kind", "choice", WEAPON_KINDS),
        Word("ranged", "flag"),
    ),
)
def _weapon(play: Play, *creatures: Creature, weapon: str, **words: Any) -> None:
    """Give a creature a weapon. Its first usable one is what it attacks with."""
    words.setdefault("kind", "dagger" if key(weapon) == "dagger" else "other")
    for creature in creatures:
        play.emit(e.Armed(creature.id, Weapon(weapon, **words)))


@_line("remove", "remove goblin*", subjects="list")
def _remove(play: Play, *creatures: Creature) -> None:
    """It leaves the fight, and its grips end."""
    for creature in creatures:
        play.end_grips(grip for grip in play.state.grips if creature.id in (grip.by, grip.on))
        play.close_offers(offer for offer in play.state.offers if creature.id in (offer.to, offer.target))
        for rider in [each for each in play.state.creatures.values() if each.mount == creature.id]:
            play.unseat(rider)
        play.emit(e.Left(creature.id))
    gm_turns.pass_vacant_turn(play)


_line("order", "order ana bo", subjects="many")(gm_turns.order)
_line("delay", "delay bo", subjects="one")(gm_turns.delay)
_line("next", "next", subjects="optional")(gm_turns.next_turn)


@_line("damage", "damage bo 2d6+3", subjects="list", words=(_AMOUNT,))
def _damage(play: Play, *creatures: Creature, amount: str) -> None:
    """Take HP away, by a number or by dice."""
    total = play.roll(amount)
    for creature in creatures:
        play.hurt(creature, total, "damage")


@_line("heal", "heal bo 5", subjects="list", words=(_AMOUNT,))
def _heal(play: Play, *creatures: Creature, amount: str) -> None:
    """Give HP back, up to the maximum."""
    total = max(play.roll(amount), 0)
    for creature in creatures:
        if creature.hp is None:
            play.emit(e.Healed(creature.id, total, None))
        else:
            gained = max(min(total, (creature.maxhp or 0) - creature.hp), 0)
            play.emit(e.Healed(creature.id, gained, creature.hp + gained))


@_line("impose", "impose roper ana dc=15", subjects="two", words=(Word("dc", "number"),))
def _impose(play: Play, by: Creature, on: Creature, hold: str | None = None, dc: int | None = None) -> None:
    """A has B in a grip by your word, with no roll. With dc=, that is what an escape must meet."""
    ruleset = play.ruleset
    play.require(by is not on, f"{by.name} cannot hold itself. Name two creatures.", "core.grip")
    play.require(not by.incapacitated, f"{by.name} is incapacitated, and can hold nobody.", "core.down")
    play.require(
        hold is None or hold in ruleset.holds,
        f"The {ruleset.name} rules have no {hold}. They have {listed(ruleset.holds) or 'plain grips only'}.",
    )
    require_grippable(play, on)
    play.rule = "core.grip"
    ruleset.impose(play, by, on, hold, dc)


def require_grippable(play: Play, creature: Creature) -> None:
    play.require(
        not creature.has("ungrappleable"),
        f"{creature.name} cannot be grappled. To allow it, set it ungrappleable=no.",
        "core.grip",
    )


@_line("separate", "separate ana bo", subjects="two")
def _separate(play: Play, one: Creature, other: Creature) -> None:
    """End every grip between the two."""
    play.require(one is not other, "separate needs two different creatures.", "core.grip")
    play.separate(one, other, "core.grip")


@_line("fall", "fall harpy", subjects="one")
def _fall(play: Play, creature: Creature) -> None:
    """A creature in the air loses control."""
    play.ruleset.fall(play, creature)


@_line("houserule", "houserule tie=defender")
def _houserule(play: Play) -> None:
    """Change rule options from here on."""
    play.require(play.declaration.options, "houserule needs an option, as in: houserule tie=defender")
    play.emit(e.OptionsSet(play.declaration.options))


@_line("roll", 'roll 2d6 "morale"', words=(_AMOUNT, _text("label", required=False)))
def _roll(play: Play, amount: str, label: str = "") -> None:
    """Roll dice for the record."""
    play.roll(amount)


@_line("note", 'note "The rope snaps"', inert=True, words=(_text("text"), Word("secret", "flag")))
def _note(play: Play, text: str, secret: bool = False) -> None:
    """Write something down for the recap. A secret note is kept from the players."""
