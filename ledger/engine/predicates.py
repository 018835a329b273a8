"""Whether a predicate holds, and so which modifiers count and which triggers are set off."""

from collections.abc import Collection, Iterator

from ledger.base.names import key
from ledger.dice.notation import DAMAGE_TYPES
from ledger.engine.play import Play, SetOff, Situation
from ledger.model.activity import Activity, Modifier, Trigger
from ledger.model.creature import Creature, Pool
from ledger.model.effect import Effect
from ledger.model.events import OfferOpened, PoolChanged
from ledger.model.predicates import (
    ABOUT,
    AT_LEAST,
    FAILED_BY,
    HAS,
    HP_AT_MOST,
    KINDS,
    LEVEL_AT_MOST,
    OF_AN_ACTION,
    ONCE_A_ROUND,
    ONCE_A_TURN,
    SAVED,
    WITH,
    Fact,
    Predicate,
    facts,
)
from ledger.model.state import Offer
from ledger.model.stats import ABILITIES, CHALLENGE_RATINGS, CREATURE_TYPES, SIZES, items
from ledger.model.values import changed
from ledger.model.words import Event

NOTHING = Situation()


def holds(play: Play, predicate: Predicate, creature: Creature, situation: Situation, name: str = "") -> bool:
    """`name` is that of the effect that asks, by which `once-a-turn` is counted."""
    return not predicate or all(
        any(_is_so(play, fact, play.now(creature), situation, name) != fact.negated for fact in facts(test))
        for test in predicate
    )


def modifiers(
    play: Play, bearer: Creature, selectors: Collection[str], situation: Situation
) -> Iterator[tuple[Effect, Modifier]]:
    """Those of its effects and traits that count here."""
    for effect in () if bearer.concerns.isdisjoint(selectors) else bearer.in_force():
        for each in effect.modifiers:
            if each.selector in selectors and _counts(play, bearer, effect, each.predicate, situation):
                yield effect, each


def alteration(play: Play, creature: str) -> tuple[Effect, str] | None:
    """What a reaction has made of its roll or its spell in this step, if that is still to be used."""
    for effect in play.now(creature).effects if creature else ():
        if (how := effect.values("alters")) and (creature, effect) not in play.used_up:
            return effect, how[0]
    return None


def triggers(play: Play, event: Event, bearer: Creature, situation: Situation) -> Iterator[tuple[Effect, Trigger]]:
    """Those that this event sets off. One of an effect's source's turn has that creature as the `other`."""
    for effect in bearer.in_force() if event in bearer.concerns else ():
        for trigger in effect.triggers:
            if trigger.event != event or (effect.once and (bearer.id, effect) in play.used_up):
                continue
            if event.startswith("my-") and not (situation.other and situation.other.id == effect.by):
                continue
            if event == "enters" and not (situation.activity and situation.activity.name == effect.area):
                continue
            if _counts(play, bearer, effect, trigger.predicate, situation):
                yield effect, trigger


def notice(play: Play, event: Event, bearer: Creature, situation: Situation = NOTHING) -> None:
    """Set off its triggers for this event. They take effect as the step settles, after its own results."""
    if event not in bearer.concerns:
        return
    for effect, trigger in triggers(play, event, bearer, situation):
        aimed = situation.other if trigger.on_other else bearer
        if aimed and not (event == "turn-end" and trigger.activity.save):  # That save fell due earlier in the turn.
            note_use(play, bearer, effect, trigger.predicate)
            play.set_off.append(SetOff(bearer.id, effect, trigger, aimed.id, play.trigger_depth + 1))
    for power in bearer.powers:
        if power.is_passive and power.words.get("offered") == event:
            play.offering.append(OfferOpened(Offer(bearer.id, power.verb, bearer.id, power=power.name), "core.trigger"))


def _counts(play: Play, bearer: Creature, effect: Effect, predicate: Predicate, situation: Situation) -> bool:
    pool = _pool_of(play, bearer, effect)
    return (pool is None or pool.left > 0) and holds(play, predicate, bearer, situation, effect.name)


def _pool_of(play: Play, bearer: Creature, effect: Effect) -> Pool | None:
    """That of a trait which has only so many uses."""
    trait = next((each for each in bearer.powers if each.is_trait and each.name == effect.name), None)
    return play.now(bearer).pool_for(trait) if trait else None


def note_use(play: Play, bearer: Creature, effect: Effect, predicate: Predicate) -> None:
    """An effect has counted, which may be its one time in all or in this turn, or one of its uses."""
    if effect.once:
        play.used_up.append((bearer.id, effect))
    if (pool := _pool_of(play, bearer, effect)) and pool.left:
        play.emit(PoolChanged(bearer.id, changed(pool, left=pool.left - 1), 1))
    count_use(play, bearer, effect.name, predicate)


def count_use(play: Play, user: Creature, name: str, predicate: Predicate) -> None:
    if ONCE_A_TURN in predicate and play.state.turn:
        play.spend(play.now(play.state.turn), _once(user, name))
    if ONCE_A_ROUND in predicate and play.state.turn:
        play.spend(user, f"{ONCE_A_ROUND} {name}")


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
        return name == (situation.ability or _attacks_with(activity))
    if name in KINDS:
        return name in situation.kinds if situation.kinds else bool(activity and _calls_for(activity, name))
    if name == "escape":
        return play.declaration.verb == name
    if name in OF_AN_ACTION:
        return activity is not None and _is_of_the_action(play, activity, name)
    if name in ABOUT:
        return name == situation.about
    if name.startswith(FAILED_BY):
        return (situation.failed_by or 0) >= int(name.removeprefix(FAILED_BY))
    if name.startswith(AT_LEAST):
        return situation.amount >= int(name.removeprefix(AT_LEAST))
    if name.startswith(LEVEL_AT_MOST):
        return bool(activity and (activity.level or 0) <= int(name.removeprefix(LEVEL_AT_MOST)))
    if name.startswith(WITH):
        power = play.declaration.words.get("name", "") if activity and activity.verb == "attack" else ""
        return any(_is_named(str(each), name.removeprefix(WITH)) for each in (activity.name if activity else "", power))
    if (kind := name.partition(">="))[1]:
        return play.state.this_turn(f"{kind[0]} taken", creature.id) >= int(kind[2])
    match name:
        case "advantage":
            return situation.advantage
        case "silvered" | "adamantine":
            return bool(activity and activity.words.get(name))
        case "fells":
            return situation.fells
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
        case "ally":
            return bool(other and other.team == creature.team)
        case "self":
            return other is not None and other.id == creature.id
        case "first":
            return other is not None and other.id in play.declaration.targets[:1]
        case "fighting":
            return bool(other and other.team != creature.team and play.state.round and not play.state.ended)
        case "massive":
            return situation.massive
        case "once-a-turn":
            return not play.state.used(play.state.turn or "", _once(creature, asker))
    if name == ONCE_A_ROUND:
        return not play.state.used(creature.id, f"{ONCE_A_ROUND} {asker}")
    if name == SAVED:
        return situation.failed_by is not None and situation.failed_by < 0
    about = other if fact.other else creature
    return about is not None and _is(play, play.now(about), name)


def _attacks_with(activity: Activity | None) -> object:
    """The ability of a weapon's attack."""
    if activity is None or activity.attack is None or activity.is_spell:
        return None
    return activity.words.get("modifier") or ("dex" if activity.attack.ranged else "str")


def _calls_for(activity: Activity, roll: str) -> object:
    return activity.attack if roll == "attack" else activity.save if roll == "save" else None


def _is_of_the_action(play: Play, activity: Activity, name: str) -> bool:
    words = activity.words
    match name:
        case "cantrip":
            return activity.is_spell and activity.level == 0
        case "heals":
            return bool(words.get("heal"))
        case "opportunity":
            return bool(activity.attack) and (play.declaration.reaction or play.declaration.verb == "aoo")
        case "two-handed" | "off-hand":
            return bool(words.get(name))
    return name in (words.get("school"), words.get("mastery"), activity.kind, *items(words.get("properties")))


def _is_named(name: str, hyphenated: str) -> bool:
    return key(name).replace("-", "") == hyphenated.replace("-", "")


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
        case "holding":
            return any(bond.by == creature.id for _, bond in play.state.bonds())
        case "surprised" | "breathless":
            return creature.has(name)
        case "concentrating":
            return play.state.concentrating(creature.id) is not None
        case "unready":
            return play.state.round is not None and not play.state.turns.get(creature.id)
        case "its-turn":
            return play.state.turn in (None, creature.id)
    if name.startswith("cr<="):
        ratings = CHALLENGE_RATINGS[: CHALLENGE_RATINGS.index(name[4:]) + 1 if name[4:] in CHALLENGE_RATINGS else None]
        return creature.cr in ratings
    if name.startswith("pool-"):
        pool, _, most = name.removeprefix("pool-").rpartition("<=")
        return any(_is_named(each.name, pool) and each.left <= int(most) for each in creature.pools)
    if name.startswith(HP_AT_MOST):
        return (creature.hp or 0) <= int(name.removeprefix(HP_AT_MOST))
    if name.startswith(HAS):
        names = [each.name for each in creature.effects] + [each.name for each in creature.powers]
        return any(_is_named(each, name.removeprefix(HAS)) for each in names)
    if name in CREATURE_TYPES:
        return creature.creature_type == name
    return creature.current_size == name if name in SIZES else play.has(creature, name)
