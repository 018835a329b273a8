"""Spell slots: which one a spell takes, and what its level and its caster's add to it."""

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import counted, listed
from ledger.dice import notation
from ledger.dice.pool import Pool as DicePool
from ledger.dice.sums import Dice
from ledger.engine import activities, costs, effects
from ledger.engine.play import Play
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import CREATED, Creature
from ledger.model.declaration import Tie
from ledger.model.events import Reacted
from ledger.model.stats import Value, items

RULE = "core.slot"
TOP_SLOT = 9
_AMOUNTS = ("damage", "heal", "temp", "extra", "hp-pool")
_GROWING = (*_AMOUNTS, "ongoing", "raises", "deals", "instead")
# What is left of a spell that is cast now and used later.
_OF_THE_CASTING = ("cost", "level", "school", "components", "uses", "per", "spends", "recharge", "again", "choice")
_SLOTS = {key(f"slot{at}{kind}"): (f"slot{at}{kind}", at) for at in range(1, TOP_SLOT + 1) for kind in (CREATED, "")}
_CANTRIP_STEPS = (5, 11, 17)


def at_its_level(play: Play, actor: Creature, power: Activity, typed: dict[str, Value]) -> Activity:
    """The power as it is cast now, with the words that were `typed` on top.

    Dice that were typed are all of its dice, whatever the level.
    """
    if power.words.get("regains") in ("slot", "new-slot"):
        return _buying_a_slot(play, actor, power, typed)
    least, wanted = power.level, typed.get("level")
    assert wanted is None or isinstance(wanted, int)
    least = wanted or 0 if least is None else least
    if wanted is not None and (wanted < least or wanted > TOP_SLOT):
        cause = f"{power.name} takes a slot of level {max(least, 1)} to {TOP_SLOT}, not {wanted}."
        raise Refusal(cause, RULE, hint="Leave out level=, and it takes the lowest that will do.")
    words: dict[str, Value] = {}
    if wanted is None and (level := _going_on(play, actor, power, words)) is not None:
        power = _without_self(power)
    else:
        is_further = play.declaration.tie and play.declaration.tie.is_strike
        play.require(not is_further, f"{power.name} has no more strikes than that.", RULE, hint="Give fewer.")
        level = _choose_slot(play, actor, power, least, wanted, typed, words)
        power = _as_first_cast(power, bool(play.declaration.subjects)) if power.words.get("again") else power
    if tiers := [
        each for each in map(int, items(power.words.get("tiers"))) if each <= (level or actor.character_level)
    ]:
        power = power.with_words(activities.variant(play, actor, power, f"level {max(tiers)}"))
    steps = level - least if least else sum(actor.character_level >= each for each in _CANTRIP_STEPS)
    own_dice = not typed.keys().isdisjoint(_AMOUNTS)
    words |= _raised(power, steps, own_dice) | typed | {"level": level}
    return power.with_words(words | ({"darts": None} if own_dice and "darts" in power.words else {}))


def by_its_class(play: Play, actor: Creature, power: Activity) -> Activity:
    """One with several classes casts by the ability of the class that has this spell or feature."""
    from ledger.library.classes import ability_for  # Few steps need the classes.

    ability = ability_for(power.name, actor, play.edition)
    if ability is None or not (less := actor.term("spell") - actor.bonus(ability)):
        return power
    words: dict[str, Value] = {"modifier": ability}
    for name, value in power.words.items():
        word = w.EVERY.get(w.bare(name))
        if word and word.kind in ("dice", "roll") and isinstance(value, str):
            words[name] = value.replace("spell", ability)
        elif word and word.name in ("save", "escape") and value and actor.spell_dc is None:
            dc = name.removesuffix("save") + "dc" if word.name == "save" else f"{name}-dc"
            if not (power.words.get(dc) or (word.name == "escape" and power.save)):
                words[dc] = actor.spell_save_dc - less
    if power.attack and power.attack.bonus == "spell" and actor.spell_hit is None and "with" not in power.words:
        words["hit"] = actor.spell_attack_bonus - less
    return power.with_words(words)


def _as_first_cast(spell: Activity, is_aimed: bool) -> Activity:
    """One that lasts may be cast at nobody, for later. If it is used at once, that takes one of any charges."""
    words = spell.words
    waits = words.get("prepares") or spell.needs_a_target
    if spell.on_self and (words.get("lends") or (waits and not is_aimed)):
        kept = {name: value for name, value in words.items() if name in _OF_THE_CASTING}
        return Activity(spell.name, spell.verb, kept | w.on_self(words))
    if charges := words.get(f"{w.SELF}charges"):
        return spell.with_words({f"{w.SELF}charges": int(charges) - 1}) if charges != 1 else _without_self(spell)
    return spell


def _without_self(spell: Activity) -> Activity:
    return Activity(spell.name, spell.verb, {k: v for k, v in spell.words.items() if not k.startswith(w.SELF)})


def _buying_a_slot(play: Play, actor: Creature, power: Activity, typed: dict[str, Value]) -> Activity:
    """`price=` lists what each level costs of the power's pool. A `new-slot` may be more than its class gives."""
    if power.words.get("one-rest") and costs.counting(play):
        cause = f"{power.name} comes with a short rest, and the fight is still going on."
        raise Refusal(cause, RULE, hint="Say that it is over with end, or add force.")
    prices = str(power.words.get("price") or "1").split("/")
    level = int(typed.get("level") or len(prices) == 1)
    cause = f"{power.name} needs the slot's level, from 1 to {len(prices)}."
    play.require(0 < level <= len(prices), cause, RULE, hint="Give it as in level=1.")
    pool = actor.pool(f"slot{level}")
    is_spent = pool is not None and pool.left < pool.max
    may_create = power.words["regains"] == "new-slot"
    play.require(is_spent or may_create, f"{actor.name} has spent no slot of level {level}.", RULE)
    word, paying = ("also-spends", also) if (also := power.words.get("also-spends")) else ("spends", power.cost.pool)
    spends = f"{paying}:{prices[level - 1]}" if paying else None
    return power.with_words({word: spends, **typed, "regains": f"slot{level}{'' if is_spent else CREATED}:1"})


def _going_on(play: Play, actor: Creature, power: Activity, words: dict[str, Value]) -> int | None:
    """The level of a casting that this one only goes on with: its next ray, or a spell that still lasts."""
    left, level, first = (play.state.this_turn(each, actor.id) for each in _counts_of(power))
    if left:
        play.going_on = True
        play.resolve(tie=play.declaration.tie or Tie(first, None))
        words |= {"cost": "free", "spends": None, "needs": None}
        return level
    if lasting := activities.lasting(play, actor, power):
        play.going_on = True
        words |= {"cost": power.words["again"], "spends": None}
        if lasting.by != actor.id and power.save and lasting.by in play.state.creatures:
            words["dc"] = play.now(lasting.by).spell_save_dc
        return lasting.level or power.level
    return None


def _choose_slot(
    play: Play, actor: Creature, power: Activity, least: int, wanted: int | None, typed: dict[str, Value],
    words: dict[str, Value],
) -> int:  # fmt: skip
    """A free use pays first, then a pact slot, and then the lowest other. It gives the level."""
    usual = int(power.words.get("upcast") or least)
    level, own = wanted or usual, actor.pool_for(power)
    slots = slots_of(actor)
    if not (least and slots) or "spends" in typed or "spends" in power.words or (own and own.left and level == usual):
        return level
    if power.is_spell and level == least and (arcanum := actor.pool(f"mystic arcanum {level}")) and arcanum.left:
        words["spends"] = arcanum.name
        return level
    fitting = [(name, at) for name, at in slots if at >= level and wanted in (None, at)]
    left = [(name, at) for name, at in fitting if (pool := actor.pool(name)) and pool.left]
    if not left and not play.declaration.force:
        others = [f"{pool.left} of level {at}" for name, at in slots if (pool := actor.pool(name)) and pool.left]
        cause = f"{actor.name} has no slot of level {level}{' or higher' * (wanted is None)} left for {power.name}."
        hint = "Add spends=none for a ritual or a scroll, or force."
        raise costs.Unaffordable(f"{cause} It has {listed(others) or 'none at all'}.", RULE, hint=hint)
    words["spends"], level = left[0] if left else (None, level)
    play.applied(RULE)
    return level


def slots_of(creature: Creature) -> list[tuple[str, int]]:
    """The name and the level of each of its pools of slots, in the order that they are spent."""
    held = {key(each.name) for each in creature.pools}
    found = [_SLOTS[each] for each in filter(held.__contains__, _SLOTS)]
    if "pact" in held:
        from ledger.library.classes import pact_level  # Few steps need the classes.

        found.insert(0, ("pact", pact_level(creature)))
    return found


def _raised(power: Activity, steps: int, own_dice: bool) -> dict[str, Value]:
    """The words that change when it is cast so many levels higher."""
    words, found = power.words, dict[str, Value]()
    if more := words.get("more"):
        found[str(more)] = int(words.get(str(more)) or 1) + steps
    if top := words.get("top"):
        steps = min(steps, int(top) - (power.level or 0))
    steps //= int(words.get("every") or 1)
    for name, higher in words.items() if steps > 0 and not own_dice else ():
        if higher and w.bare(name) == "higher":
            grown = _grown_by(words, name.removesuffix("higher"))
            found |= {each: _plus(str(words[each]), str(higher), steps) for each in grown}
    return found


def _grown_by(words: dict[str, Value], place: str) -> list[str]:
    """The dice that the `higher=` in that place adds to.

    The spell's own also adds to any that are the same as its first, or to its triggers' if it has no others.
    """
    order = ("extra",) if words.get("bursts") else _GROWING
    first = next((place + each for each in order if words.get(place + each)), None)
    if place:
        return [first] if first else []
    others = tuple(name.removesuffix("higher") for name in words if name.endswith(": higher"))
    free = [name for name in words if w.bare(name) in _GROWING and not name.startswith(others)]
    return [name for name in free if (words[name] == words[first] if first else name.startswith("when "))]


def _plus(dice: str, more: str, times: int) -> str:
    """With like dice put together, so that 8d6 and two more read 10d6."""
    parts: dict[str | None, Dice] = {}
    for kind, part in (*notation.parse(dice).parts(), *notation.parse(more).parts() * times):
        terms, flat = list(parts.get(kind, Dice(())).terms), parts.get(kind, Dice(())).flat + part.flat
        for term in part.terms:
            for place, each in enumerate(terms):
                if isinstance(term, DicePool) and isinstance(each, DicePool) and _alike(term, each):
                    terms[place] = each._replace(number=each.number + term.number, keep=each.keep + term.keep)
                    break
            else:
                terms.append(term)
        parts[kind] = Dice(tuple(terms), flat)
    return str(notation.parse("+".join(f"({part}) [{kind}]" if kind else f"({part})" for kind, part in parts.items())))


def _alike(one: DicePool, other: DicePool) -> bool:
    keep_all = one.keep == one.number and other.keep == other.number
    return keep_all and one._replace(number=1, keep=1) == other._replace(number=1, keep=1)


def note_use(play: Play, actor: Creature, power: Activity) -> None:
    """Hold it to the limits on targets and on spells in one turn."""
    if (most := power.words.get("targets")) and len(set(play.declaration.subjects)) > int(most):
        cause = f"At level {power.level}, {power.name} has {counted(int(most), 'target')} at most."
        play.require(play.declaration.force, cause, RULE, hint="Give a higher level=, or add force.")
    if "v" in str(power.words.get("components") or "") and not play.going_on:
        effects.require_able_to(play, actor, "speak")
    if power.is_spell and not play.going_on and play.state.turn and slots_of(actor):
        _limit_spells(play, actor, power, play.now(play.state.turn))


def takes_a_slot(actor: Creature, spell: Activity) -> bool:
    return key(spell.cost.pool or "") in (key(name) for name, _ in slots_of(actor))


def count_strikes(play: Play, actor: Creature, power: Activity) -> None:
    """So that the rest may follow in this turn, at no cost."""
    if (strikes := int(power.words.get("strikes") or 1)) > 1:
        left, level, first = _counts_of(power)
        if play.going_on and (count := play.state.this_turn(left, actor.id)):
            play.count_this_turn(left, actor, count - 1)
            return
        for what, total in ((left, strikes - 1), (level, power.level or 0), (first, play.tray.step or 1)):
            play.count_this_turn(what, actor, total)


def _limit_spells(play: Play, actor: Creature, spell: Activity, whose_turn: Creature) -> None:
    if any(isinstance(each, Reacted) and each.legendary for each in play.events):
        return
    slot, bonus, other = (f"{each} by {actor.id}" for each in ("slot", "bonus spell", "other spell"))
    if play.edition.one_slot_a_turn:
        if not takes_a_slot(actor, spell):
            return
        made, barred, cause = slot, slot, "has spent a slot on a spell in this turn, and may spend only one."
    else:
        if spell.level == 0 and play.paying == "action":
            return
        made, barred = (bonus, other) if play.paying == "bonus" else (other, bonus)
        cause = "may cast only a cantrip that takes an action in the same turn as a spell that takes a bonus action."
    if play.state.used(whose_turn.id, barred) and costs.counting(play):
        raise costs.Unaffordable(f"{actor.name} {cause}", RULE, hint="Add force to allow it anyway.")
    play.spend(whose_turn, made)


def _counts_of(power: Activity) -> tuple[str, str, str]:
    """What is kept of a casting with several strikes: how many are left, its level, and its first step."""
    return f"strikes of {power.name}", f"level of {power.name}", f"step of {power.name}"
