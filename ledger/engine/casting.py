"""Spell slots: which one a spell takes, and what its level and its caster's add to it."""

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import counted, listed
from ledger.dice import notation
from ledger.dice.pool import Pool as DicePool
from ledger.dice.sums import Dice
from ledger.engine import costs
from ledger.engine.play import Play
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.creature import Creature
from ledger.model.stats import Value

RULE = "core.slot"
TOP_SLOT = 9
_AMOUNTS = ("damage", "heal", "temp", "extra")
_CANTRIP_STEPS = (5, 11, 17)


def at_its_level(play: Play, actor: Creature, power: Activity, typed: dict[str, Value]) -> Activity:
    """The power as it is cast now, with the words that were `typed` on top.

    Dice that were typed are all of its dice, whatever the level.
    """
    least, wanted = power.level, typed.get("level")
    assert wanted is None or isinstance(wanted, int)
    least = wanted or 0 if least is None else least
    if wanted is not None and (wanted < least or wanted > TOP_SLOT):
        cause = f"{power.name} takes a slot of level {max(least, 1)} to {TOP_SLOT}, not {wanted}."
        raise Refusal(cause, RULE, hint="Leave out level=, and it takes the lowest that will do.")
    words: dict[str, Value] = {}
    if wanted is None and (level := _going_on(play, actor, power, words)) is not None:
        power = Activity(power.name, power.verb, {k: v for k, v in power.words.items() if not k.startswith(w.SELF)})
    else:
        level = _choose_slot(play, actor, power, least, wanted, typed, words)
    steps = level - least if least else sum(actor.character_level >= each for each in _CANTRIP_STEPS)
    own_dice = not typed.keys().isdisjoint(_AMOUNTS)
    words |= _raised(power, steps, own_dice) | typed | {"level": level}
    return power.with_words(words | ({"darts": None} if own_dice and "darts" in power.words else {}))


def _going_on(play: Play, actor: Creature, power: Activity, words: dict[str, Value]) -> int | None:
    """The level of a casting that this one only goes on with: its next ray, or a spell that still lasts."""
    if play.state.used(actor.id, _strikes_left(power)):
        play.going_on = True
        words |= {"cost": "free", "spends": None}
        return play.state.used(actor.id, _level_of(power))
    lasting = next((each for each in actor.effects if each.is_like(power.name, actor.id)), None)
    if lasting and power.words.get("again"):
        play.going_on = True
        words |= {"cost": power.words["again"], "spends": None}
        return lasting.level or power.level
    return None


def _choose_slot(
    play: Play, actor: Creature, power: Activity, least: int, wanted: int | None, typed: dict[str, Value],
    words: dict[str, Value],
) -> int:  # fmt: skip
    """A free use pays first, then a pact slot, and then the lowest other. It gives the level."""
    level, own = wanted or least, actor.pool_for(power)
    slots = _slots(actor)
    if not (least and slots) or "spends" in typed or "spends" in power.words or (own and own.left and level == least):
        return level
    fitting = [(name, at) for name, at in slots if at >= level and wanted in (None, at)]
    left = [(name, at) for name, at in fitting if (pool := actor.pool(name)) and pool.left]
    if not left and not play.declaration.force:
        others = [f"{pool.left} of {name}" for name, _ in slots if (pool := actor.pool(name)) and pool.left]
        cause = f"{actor.name} has no slot of level {level}{' or higher' * (wanted is None)} left for {power.name}."
        hint = "Add spends=none for a ritual or a scroll, or force."
        raise costs.Unaffordable(f"{cause} It has {listed(others) or 'none at all'}.", RULE, hint=hint)
    words["spends"], level = left[0] if left else (None, level)
    play.applied(RULE)
    return level


def _slots(creature: Creature) -> list[tuple[str, int]]:
    """The name and the level of each of its pools of slots, in the order that they are spent."""
    found = [(f"slot{level}", level) for level in range(1, TOP_SLOT + 1) if creature.pool(f"slot{level}")]
    if creature.pool("pact"):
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
    amount = next((each for each in _AMOUNTS if words.get(each)), None)
    if steps > 0 and amount and words.get("higher") and not own_dice:
        found[amount] = _plus(str(words[amount]), str(words["higher"]), steps)
    return found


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
    """Count its rays, and hold it to the limits on targets and on spells in one turn."""
    if (most := power.words.get("targets")) and len(set(play.declaration.subjects)) > int(most):
        cause = f"At level {power.level}, {power.name} has {counted(int(most), 'target')} at most."
        play.require(play.declaration.force, cause, RULE, hint="Give a higher level=, or add force.")
    if (strikes := int(power.words.get("strikes") or 1)) > 1:
        left = play.state.used(actor.id, _strikes_left(power))
        play.spend(actor, _strikes_left(power), -1 if play.going_on else strikes - 1 - left)
        play.spend(actor, _level_of(power), (power.level or 0) - play.state.used(actor.id, _level_of(power)))
    if power.is_spell and not play.going_on and play.state.turn and _slots(actor):
        _limit_spells(play, actor, power, play.now(play.state.turn))


def _limit_spells(play: Play, actor: Creature, spell: Activity, whose_turn: Creature) -> None:
    slot, bonus, other = (f"{each} by {actor.id}" for each in ("slot", "bonus spell", "other spell"))
    if play.edition.one_slot_a_turn:
        if key(spell.cost.pool or "") not in (key(name) for name, _ in _slots(actor)):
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


def _strikes_left(power: Activity) -> str:
    return f"strikes of {power.name}"


def _level_of(power: Activity) -> str:
    return f"level of {power.name}"
