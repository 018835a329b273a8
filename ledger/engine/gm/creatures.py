"""The GM's lines about who is in the fight, and their stats."""

import re

from ledger.base import limits
from ledger.base.names import key
from ledger.engine import dying, effects
from ledger.engine.declaring import gm_line, text
from ledger.engine.gm import turns
from ledger.engine.play import Play
from ledger.model import events as e
from ledger.model.activity import Activity, NewEffect
from ledger.model.creature import FLAGS, Creature
from ledger.model.declaration import Party
from ledger.model.ids import CreatureId
from ledger.model.stats import ABILITIES, BONUSES, CHALLENGE_RATINGS, CREATURE_TYPES, DEFENCES, LASTING, SIZES, Value
from ledger.model.values import changed
from ledger.model.words import Word

# Flags that stand for something that befalls a creature, and are not kept on its sheet.
_STATES = (*(name for name in LASTING if name not in FLAGS), "stable", "dead")
STATS = (
    Word("size", "choice", SIZES),
    *(Word(name, "score") for name in ABILITIES),
    *(Word(name, "bonus", least=None) for name in BONUSES),
    *(Word(name, "total") for name in ("hp", "maxhp", "temp", "ac", "speed", "hands", "carrying", "altitude")),
    Word("attacks", "total", least=1),
    Word("pb", "bonus"),
    Word("unarmed", "dice", clearable=True),
    Word("init", "total", least=None, clearable=True),
    Word("mount", "creature", clearable=True),
    *(Word(name, "defences", clearable=True) for name in DEFENCES),
    Word("caster", "choice", ABILITIES, clearable=True),
    Word("spell-hit", "bonus", least=None, clearable=True),
    *(Word(name, "total", clearable=True) for name in ("spell-dc", "grapple-dc", "limb-ac", "limb-hp")),
    Word("side", "text", clearable=True),
    *(Word(name, "text", clearable=True) for name in ("class", "subclass")),
    Word("level", "total", least=1, clearable=True),
    Word("slots", "text"),
    Word("cr", "choice", CHALLENGE_RATINGS, clearable=True),
    Word("type", "choice", CREATURE_TYPES, clearable=True),
    *(Word(name, "total") for name in ("exhaustion", "drained", "halved", "weakened", "raised")),
    *(Word(name, "flag") for name in (*FLAGS, *_STATES)),
)
_SEEN = "_seen"  # The mark of a numbered creature that was on show before it was hidden.
_NOT_STATS = ("name", "count", "from", "first", "slots", "features")
_GROWN_FROM = frozenset(("class", "subclass", "level", "pb", *ABILITIES))
_OFF = Word("off", "flag")


def _sheet_stats(play: Play, old: Creature) -> dict[str, Value]:
    words = play.words
    stats = {name: value for name, value in words.items() if name not in (*_STATES, *_NOT_STATS)}
    if words.keys().isdisjoint(("class", "subclass", "level", "exhaustion")):
        return stats
    from ledger.engine.characters import stats_for  # Most lines start sooner without the classes.

    return stats_for(old, stats, play.edition, words.get("features") is not False)


def _follow_stats(play: Play, old: Creature) -> None:
    """What follows from the line's stats, which it now has."""
    words, new = play.words, play.now(old)
    has_class = (old.classes or new.classes or (new.level and new.powers)) and not _GROWN_FROM.isdisjoint(words)
    if not has_class and words.keys().isdisjoint(("slots", "exhaustion")):
        return
    from ledger.engine import characters

    if has_class and words.get("features") is not False:
        characters.follow_class(play, old, words)
    if "slots" in words:
        characters.give_slots(play, old, str(words["slots"]))
    if "exhaustion" in words:
        characters.follow_exhaustion(play, old)


@gm_line(
    "add",
    "add Ana str=16 hp=24 pc",
    words=(text("name", greedy=True), Word("count", "number", least=1), Word("from", "text"), *STATS),
    # An exported script has these two. With features=no, its class gives nothing, since lines of their own do.
    shared={"first": Word("first", "number", least=1), "features": Word("features", "flag")},
)
def add(play: Play, name: str, count: int | None = None, **_: Value) -> None:
    """A creature joins. count=3 adds three, and from= copies a bestiary entry or an old friend."""
    if party := play.declaration.party:
        _add_party(play, party)
        return
    play.require(
        len(play.state.creatures) + (count or 1) <= limits.CREATURES,
        f"An encounter holds at most {limits.CREATURES} creatures. Remove some, or start another.",
    )
    copied = play.declaration.sheet or Creature(name)
    stats = _sheet_stats(play, copied)
    sheet = copied.with_stats(stats)
    if "maxhp" in stats and "hp" not in stats:
        sheet = changed(sheet, hp=sheet.maxhp)
    elif sheet.hp is not None:
        _require_hp_within_maximum(play)
        sheet = changed(sheet, maxhp=max(sheet.hp, sheet.maxhp or 0))
    first = first_number(play, name, count, sheet.has("secret")) if count else 1
    taken = {key(each.name): each.name for each in play.state.creatures.values()}
    for ordinal in range(count or 1):
        full = f"{name} {first + ordinal}" if count else name
        play.require(key(full) not in taken, f"{taken.get(key(full))} is already here. Choose another name.")
        creature = changed(sheet, name=full, id=CreatureId(f"{play.tray.step}.{ordinal + 1}"))
        play.emit(e.Joined(_completed(play, changed(copied, id=creature.id), creature)))
        _set_states(play, creature)
    turns.seat_newcomers(play)


def _add_party(play: Play, party: Party) -> None:
    """An effect whose source stayed behind is now its bearer's own."""
    play.require(len(play.words) == 1, "The party comes as it stands.", hint="Change any of them afterwards with set.")
    play.require(play.state.party is None, "The party has already come.", hint="refresh party brings it up to date.")
    room = limits.CREATURES - len(play.state.creatures)
    play.require(len(party.members) <= room, f"An encounter holds at most {limits.CREATURES} creatures.")
    taken = {key(each.name) for each in play.state.creatures.values()}
    ids = {each.id: CreatureId(f"{play.tray.step}.{party.seats.index(each.name) + 1}") for each in party.members}
    play.emit(e.PartyCame(play.tray.step, party.encounter))
    for each in party.members:
        play.require(key(each.name) not in taken, f"{each.name} is already here. Rename or remove that one first.")
        play.emit(e.Joined(changed(each, id=ids[each.id], effects=())))
    later = (play.state.round or 1) - 1
    for each in party.members:
        for effect in each.effects:
            timers = tuple(changed(timer, round=timer.round + later) for timer in effect.timers)
            play.emit(e.EffectGiven(ids[each.id], changed(effect, by=ids.get(effect.by, ids[each.id]), timers=timers)))
    turns.seat_newcomers(play)


def _completed(play: Play, copied: Creature, new: Creature) -> Creature:
    """With all that follows from its stats, so that it joins as one whole sheet."""
    trial = Play(play.game, play.state, play.declaration, play.tray)
    trial.emit(e.Joined(new))
    _follow_stats(trial, copied)
    play.rules |= trial.rules
    return trial.now(new)


def first_number(play: Play, name: str, count: int, secret: bool) -> int:
    """It is 1, or past the highest if that would clash. It is stored, so that no re-run renumbers anyone.

    Those whom the players have never seen give up their numbers to ones on show, since a gap would tell of them.
    """
    pattern = re.compile(re.escape(key(name)) + "([0-9]{1,6})")
    found = ((pattern.fullmatch(key(each.name)), each) for each in play.state.creatures.values())
    numbered = {int(number[1]): each for number, each in found if number}
    unseen = {
        number
        for number, each in numbered.items()
        if not secret and each.has("secret") and not play.state.mark(each.id, _SEEN)
    }
    first, kept = int(play.words.get("first") or 1), numbered.keys() - unseen
    if not (play.again or "first" in play.words or kept.isdisjoint(range(1, count + 1))):
        first = max(kept) + 1
        play.resolve(words=play.declaration.words | {"first": first})
    spare = max([*numbered, first + count - 1])
    for later, number in enumerate(sorted(unseen.intersection(range(first, first + count))), spare + 1):
        play.emit(e.Named(numbered[number].id, f"{name} {later}"))
    return first


@gm_line("set", "set bo hp=9 prone", subjects="list", words=STATS)
def set_(play: Play, *creatures: Creature, **_: Value) -> None:
    """Change stats or flags. prone=no clears a flag."""
    play.require(play.words, "set needs something to change.", example="set bo hp=9")
    for creature in creatures:
        stats = _sheet_stats(play, creature)
        play.require(stats.get("mount") != creature.id, f"{creature.name} cannot ride itself. Name another mount.")
        lowered = "maxhp" in stats and int(stats["maxhp"] or 0) < min(creature.hp or 0, creature.maxhp or 0)
        if lowered and "hp" not in stats:
            stats["hp"] = stats["maxhp"]
        _require_hp_within_maximum(play)
        if creature.fate == "dead" and play.words.get("dead") is not False and stats.pop("hp", None):
            play.emit(e.Remarked(creature.id, "dead-stays-down"))
        if stats.get("secret"):
            _note_seen(play, creature)
        if stats:
            play.emit(e.StatsSet(creature.id, stats))
        if stats.get("hp") and ((now := play.now(creature)).hp or 0) > (now.maxhp or 0):
            play.change(now, "core.damage", maxhp=now.hp)
        _follow_stats(play, creature)
        _set_states(play, creature)


def _require_hp_within_maximum(play: Play) -> None:
    hp, most = play.words.get("hp"), play.words.get("maxhp")
    fits = hp is None or most is None or int(hp) <= int(most)
    play.require(fits or play.again, f"hp={hp} is above maxhp={most}.", hint="Swap them, or give the rest with temp=.")


def _set_states(play: Play, creature: Creature) -> None:
    for name, value in play.words.items():
        if name in LASTING and not value:
            effects.end_named(play, creature, name)
        elif name in LASTING and name in _STATES:
            effects.give(play, creature, creature, NewEffect((name,)), Activity(name))
    creature, dead, stable = play.now(creature), play.words.get("dead"), play.words.get("stable")
    drained = play.declaration.verb == "set" and play.words.get("maxhp") == 0
    if (dead or drained) and creature.fate != "dead":
        if creature.hp:
            play.change(creature, dying.RULE, hp=0)
        dying.kill(play, creature)
    elif (dead is False and creature.fate == "dead") or (stable is False and creature.fate == "stable"):
        play.emit(e.Fated(creature.id, None))
    creature = play.now(creature)
    if stable and creature.hp == 0 and creature.fate != "dead":
        play.emit(e.Fated(creature.id, "stable"))
        play.knock_prone(creature, dying.RULE)
    elif stable:
        play.emit(e.Remarked(creature.id, "not-dying"))
    if creature.fate == "dead" and play.words.get("prone") is False:
        play.emit(e.Remarked(creature.id, "dead-stays-prone"))
        play.knock_prone(creature, dying.RULE)


@gm_line("tag", 'tag bo "muddy"', subjects="list", inert=True, words=(text("text"), _OFF, Word("secret", "flag")))
def tag(play: Play, *creatures: Creature, text: str, off: bool = False, secret: bool = False) -> None:
    """Show a note of your own beside a creature. It changes nothing, and off takes it away."""
    for creature in creatures:
        if (key(text) in map(key, creature.tags)) == off or (not off and secret != (key(text) in creature.secret_tags)):
            play.emit(e.Tagged(creature.id, text, not off, secret and not off))


@gm_line("rename", 'rename goblin2 "Old Snag"', subjects="one", inert=True, words=(text("name", greedy=True),))
def rename(play: Play, creature: Creature, name: str) -> None:
    """Call a creature something else from here on."""
    others = [
        each.name for each in play.state.creatures.values() if key(each.name) == key(name) and each is not creature
    ]
    play.require(not others, f"{name} is already here. Choose another name.")
    play.emit(e.Named(creature.id, name))


@gm_line("reveal", "reveal lurker", subjects="many", inert=True)
def reveal(play: Play, *creatures: Creature) -> None:
    """Let the players know of secret creatures. With no names, let them see the encounter."""
    _keep_secret(play, creatures, False)


@gm_line("conceal", "conceal lurker", subjects="many", inert=True)
def conceal(play: Play, *creatures: Creature) -> None:
    """Keep creatures from the players. With no names, keep the whole encounter from them."""
    _keep_secret(play, creatures, True)


def _note_seen(play: Play, creature: Creature) -> None:
    if not creature.has("secret") and creature.name[-1].isdecimal():
        play.emit(e.Marked(creature.id, _SEEN, 1, ""))


def _keep_secret(play: Play, creatures: tuple[Creature, ...], secret: bool) -> None:
    for creature in creatures:
        if secret:
            _note_seen(play, creature)
        play.emit(e.StatsSet(creature.id, {"secret": secret}))
    if not play.declaration.subjects:
        play.require(play.again or not (secret and play.state.secret), "This encounter is already secret.")
        play.emit(e.Concealed(secret))


@gm_line("remove", "remove goblin*", subjects="list", shared=turns.GOING_ON)
def remove(play: Play, *creatures: Creature) -> None:
    """It leaves the fight, and its grips end."""
    for creature in creatures:
        take_out(play, creature)
    turns.pass_vacant_turn(play)


def take_out(play: Play, creature: Creature) -> None:
    play.free(creature)
    play.close_offers(offer for offer in play.state.offers if creature.id in (offer.to, offer.target))
    for rider in [each for each in play.state.creatures.values() if each.mount == creature.id]:
        play.unseat(rider)
    effects.hand_on_timers(play, creature)
    play.emit(e.Left(creature.id))


LINES = (add, set_, tag, rename, reveal, conceal, remove)
