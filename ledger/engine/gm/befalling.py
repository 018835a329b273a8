"""The GM's lines that make something befall a creature, with no roll to resist it."""

from collections.abc import Mapping

from ledger.base.names import key, matches
from ledger.base.text import listed
from ledger.dice import notation
from ledger.engine import activities, areas, effects, hit_points, results
from ledger.engine.declaring import gm_line, text
from ledger.engine.defences import Portion
from ledger.engine.play import Play
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.events import Remarked, StatsSet
from ledger.model.stats import LASTING, Value
from ledger.model.words import Word

AMOUNT = Word("amount", "dice", bare=True, required=True)
_BY = Word("by", "creature", clearable=True)


def _source(play: Play, creatures: tuple[Creature, ...]) -> Creature | None:
    """Whose modifiers the dice may name: `by=`, or else the line's one creature."""
    by = play.id_in("by")
    return play.now(by) if by else creatures[0] if len(creatures) == 1 else None


@gm_line(
    "damage",
    "damage bo 2d6+3 fire",
    subjects="list",
    words=(AMOUNT, Word("type", "type", bare=True, clearable=True), _BY),
    shared={"magical": w.DAMAGE_TYPE["magical"]},
)
def damage(play: Play, *creatures: Creature, amount: str, type: str | None = None, **_: Value) -> None:
    """Take HP away, by a number or by dice."""
    source, magical = _source(play, creatures), bool(play.words.get("magical"))
    parts = notation.parse(amount).parts()
    portions = [Portion(play.roll(part, source=source), kind or type, magical) for kind, part in parts]
    for creature in creatures:
        hit_points.land(play, creature, portions, hit_points.Source("damage", play.id_in("by")))


@gm_line("heal", "heal bo 5", subjects="list", words=(AMOUNT, _BY, Word("temporary", "flag")))
def heal(play: Play, *creatures: Creature, amount: str, temporary: bool = False, **_: Value) -> None:
    """Give HP back, up to the maximum. Of temporary ones, a creature keeps whichever is more."""
    total = play.roll(amount, source=_source(play, creatures))
    for creature in creatures:
        if temporary:
            hit_points.give_temporary(play, creature, total)
        else:
            hit_points.heal(play, creature, total, play.id_in("by"))


@gm_line(
    "effect",
    "effect bo Blessed to-hit=+1d4 rounds=10",
    subjects="list",
    words=(text("name", greedy=True), _BY, Word("secret", "flag"), Word("off", "flag")),
    shared=w.CHANGES | w.ENDINGS | w.SAVE | {"type": w.DAMAGE_TYPE["type"]},
)
def effect(play: Play, *creatures: Creature, name: str, off: bool = False, **_: Value) -> None:
    """Give a condition or an effect of your own, with what it changes and what ends it. off ends it."""
    if off:
        play.require(
            set(play.words) <= {"name", "off"}, "off takes no other words. It ends the effect from every source."
        )
        for creature in creatures:
            _end(play, creature, name)
        return
    given = key(name) if key(name) in (*LASTING, "prone") else name
    by, activity = play.id_in("by"), _giving(given, play.words)
    activities.require_sense(play.ruleset, activity, own_dc=True)
    new = activity.effects[0]._replace(names=(given,))
    message = "save= and dc= go here only with repeat."
    play.require(new.repeat or not (activity.save or "dc" in play.words), message, effects.RULE)
    message = "prone only knocks a creature down. Give the other words an effect of their own."
    play.require(given != "prone" or not (new.modifiers or new.triggers), message, effects.RULE)
    play.require(len(activity.branches) == 1, "After if=, an effect takes only what it changes.", effects.RULE)
    for creature in creatures:
        source = play.now(by or creature)
        if new.concentrate and key(play.state.concentrating(source.id) or "") != key(name):
            effects.stop_concentrating(play, source.id)
        effects.give(play, creature, source, new, activity)


def _giving(name: str, words: Mapping[str, Value]) -> Activity:
    """A comma in the name does not make it a list."""
    return Activity(name, "effect", {**words, "gives": name.replace(",", " ").strip() or "effect"})


def _end(play: Play, creature: Creature, name: str) -> None:
    count, own = len(play.events), [each.name for each in creature.effects]
    if key(name) == "concentration":
        effects.stop_concentrating(play, creature.id)
    elif not play.again and len(found := set(matches(name, own))) == 1 and len(play.declaration.subjects) == 1:
        name = found.pop()
        play.resolve(words=play.declaration.words | {"name": name})
    effects.end_named(play, creature, name)
    if len(play.events) == count:
        idle = key(name) == "concentration"
        play.emit(Remarked(creature.id, "not-concentrating") if idle else Remarked(creature.id, "no-effect", name))


@gm_line(
    "impose", "impose roper ana dc=15", subjects="two", words=(Word("dc", "number"), w.GIVING["gives"]), shared=w.GIVING
)
def impose(play: Play, by: Creature, on: Creature, dc: int | None = None, gives: str | None = None) -> None:
    """A has B in a grip by your word, with no roll.

    With dc=, that is what an escape must meet.
    """
    ruleset, hold = play.ruleset, play.words.get("hold")
    holds = ruleset.vocabulary.holds
    play.require(by is not on, f"{by.name} cannot hold itself. Name two creatures.", "core.grip")
    play.require(not by.incapacitated, f"{by.name} is incapacitated, and can hold nobody.", "core.down")
    play.require(
        hold is None or hold in holds,
        f"The {ruleset.name} rules have no {hold}. They have {listed(holds) or 'plain grips only'}.",
    )
    results.require_grippable(play, on)
    play.rule = "core.grip"
    activity = Activity("Held", "impose", {**play.words, "grab": True})
    activities.require_sense(ruleset, activity, own_dc=True)
    results.concentrate(play, by, [activity])
    instead, new = results.as_hold(play, on, next(iter(activity.effects), None))
    ruleset.impose(play, by, on, str(hold) if hold else instead, dc)
    if new:
        effects.give(play, on, by, new, activity, gripped=True)


@gm_line("separate", "separate ana bo", subjects="two")
def separate(play: Play, one: Creature, other: Creature) -> None:
    """End every grip between the two."""
    play.require(one is not other, "separate needs two different creatures.", "core.grip")
    play.separate(one, other, "core.grip")


@gm_line("fall", "fall harpy", subjects="one", words=(Word("ft", "number", least=1),))
def fall(play: Play, creature: Creature, ft: int | None = None) -> None:
    """A creature in the air loses control.

    With ft=, it falls that far, wherever it was.
    """
    if ft:
        play.emit(StatsSet(creature.id, {"altitude": ft}))
    play.ruleset.fall(play, play.now(creature))


_AREA = (text("area", greedy=True), _BY)


@gm_line("enter", 'enter bo "spirit guardians"', subjects="list", words=_AREA)
def enter(play: Play, *creatures: Creature, area: str, **_: Value) -> None:
    """A creature comes into a spell's area or an aura, or that comes over it."""
    source, found = areas.find(play, area, play.id_in("by"))
    play.resolve(words=play.declaration.words | {"area": found.name})
    for creature in creatures:
        areas.enter(play, creature, source, found, moving=True)


@gm_line("leave", 'leave bo "spirit guardians"', subjects="list", words=_AREA)
def leave(play: Play, *creatures: Creature, area: str, **_: Value) -> None:
    """A creature is no longer in a spell's area or an aura."""
    source, found = areas.find(play, area, play.id_in("by"))
    play.resolve(words=play.declaration.words | {"area": found.name})
    for creature in creatures:
        areas.leave(play, creature, source, found)


LINES = (damage, heal, effect, enter, leave, impose, separate, fall)
