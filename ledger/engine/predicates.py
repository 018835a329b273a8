"""Whether a predicate holds, and so which modifiers count and which triggers are set off."""

from collections.abc import Collection, Iterator

from ledger.dice.notation import DAMAGE_TYPES
from ledger.engine.play import Play, SetOff, Situation
from ledger.model.activity import Modifier
from ledger.model.creature import Creature
from ledger.model.effect import Effect
from ledger.model.predicates import AT_LEAST, ONCE_A_TURN, Fact, Predicate, facts
from ledger.model.stats import ABILITIES, CREATURE_TYPES, SIZES
from ledger.model.words import Event

NOTHING = Situation()


def holds(play: Play, predicate: Predicate, creature: Creature, situation: Situation, name: str = "") -> bool:
    """`name` is that of the effect that asks, by which `once-a-turn` is counted."""
    return all(
        any(_is_so(play, fact, play.now(creature), situation, name) != fact.negated for fact in facts(test))
        for test in predicate
    )


def modifiers(
    play: Play, bearer: Creature, selectors: Collection[str], situation: Situation
) -> Iterator[tuple[Effect, Modifier]]:
    """Those of its effects and traits that count here."""
    for effect in bearer.in_force() if bearer.is_affected else ():
        for each in effect.modifiers:
            if each.selector in selectors and holds(play, each.predicate, bearer, situation, effect.name):
                yield effect, each


def notice(play: Play, event: Event, bearer: Creature, situation: Situation = NOTHING) -> None:
    """Set off its triggers for this event. They take effect as the step settles, after its own results."""
    for effect in bearer.in_force() if bearer.is_affected else ():
        for trigger in effect.triggers:
            aimed = situation.other if trigger.on_other else bearer
            if trigger.event != event or not aimed or (effect.once and (bearer.id, effect) in play.used_up):
                continue
            if holds(play, trigger.predicate, bearer, situation, effect.name):
                note_use(play, bearer, effect, trigger.predicate)
                play.set_off.append(SetOff(bearer.id, effect, trigger, aimed.id, play.trigger_depth + 1))


def note_use(play: Play, bearer: Creature, effect: Effect, predicate: Predicate) -> None:
    """An effect has counted, which may be its one time in all or in this turn."""
    if effect.once:
        play.used_up.append((bearer.id, effect))
    count_use(play, bearer, effect.name, predicate)


def count_use(play: Play, user: Creature, name: str, predicate: Predicate) -> None:
    if ONCE_A_TURN in predicate and play.state.turn:
        play.spend(play.now(play.state.turn), _once(user, name))


def _once(bearer: Creature, name: str) -> str:
    return f"once {bearer.id} {name}"


def _is_so(play: Play, fact: Fact, creature: Creature, situation: Situation, asker: str) -> bool:
    activity, other, name = situation.activity, situation.other, fact.name
    attack = activity.attack if activity else None
    if fact.against:
        return name in situation.against
    if name in DAMAGE_TYPES:
        return name in situation.types
    if name in ABILITIES:
        return name == situation.ability
    if name.startswith(AT_LEAST):
        return situation.amount >= int(name.removeprefix(AT_LEAST))
    match name:
        case "melee" | "ranged":
            return attack is not None and attack.ranged == (name == "ranged")
        case "weapon":
            return bool(activity and attack and not activity.is_spell)
        case "spell":
            return bool(activity and activity.is_spell)
        case "magical":
            return situation.magical or bool(activity and activity.magical)
        case "critical":
            return situation.critical
        case "grip":
            return bool(other and play.grip(creature, other))
        case "held":
            return bool(other and play.grip(other, creature))
        case "source":
            return any(other and each.is_like(asker, other.id) for each in creature.effects)
        case "once-a-turn":
            return not play.state.used(play.state.turn or "", _once(creature, asker))
    about = other if fact.other else creature
    return about is not None and _is(play, play.now(about), name)


def _is(play: Play, creature: Creature, name: str) -> bool:
    match name:
        case "hurt":
            return (creature.hp or 0) < (creature.maxhp or 0)
        case "bloodied":
            return creature.hp is not None and 2 * creature.hp <= (creature.maxhp or 0)
        case "standing":
            return not creature.prone
        case "free-hand":
            return play.ruleset.has_free_hand(play, creature)
    if name in CREATURE_TYPES:
        return creature.creature_type == name
    return creature.current_size == name if name in SIZES else play.has(creature, name)
