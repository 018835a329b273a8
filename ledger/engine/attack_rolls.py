"""An attack roll: its terms, the AC that it faces, and what a hit, a critical or a miss then does."""

import re

from ledger.engine import (
    activities,
    damage,
    effects,
    pools,
    predicates,
    results,
    terms,
    wards,
)
from ledger.engine.contests import contest
from ledger.engine.play import Play, Situation, Use
from ledger.engine.results import Occasion
from ledger.model.activity import Activity
from ledger.model.contest import Bonus, Edge, Pairing
from ledger.model.creature import Creature
from ledger.model.declaration import Side
from ledger.model.events import Rolled
from ledger.model.predicates import predicate_of
from ledger.model.stats import Value
from ledger.model.values import changed
from ledger.model.words import METALS

RULE = "core.attack"
_GRAZED = Occasion("graze")


def roll_attack(play: Play, use: Use, actor: Creature, target: Creature) -> None:
    activity, attack, words = use.activity, use.activity.attack, use.activity.words
    assert attack
    if actor.effects:
        effects.require_able_to(play, actor, "attack")
        if activity.verb == "attack" and (play.paying == "reaction" or play.declaration.verb == "aoo"):
            effects.require_able_to(play, actor, "opportunity")
    types = damage.types_of(activity) if actor.is_affected or target.is_affected else ()
    at_target, by_actor = Situation(activity, target, False, types), Situation(activity, actor, False, types)
    own, *more = use.to_hit
    assert isinstance(own, Bonus)
    given = [*more, *terms.attacked(play, actor, target, by_actor), *play.ruleset.attack_terms(play, actor, target)]
    if "underwater" in actor.flags and _is_impeded(play, actor, activity, attack.ranged):
        given.append(Edge(False, "underwater", "core.underwater"))
    if (facts := words.get("adv-if")) and _is_so(play, facts, actor, at_target):
        given.append(Edge(True, activity.name, activities.RULE))
    roll = terms.roll_of(play, actor, terms.Basis(own, "to-hit"), given, situation=at_target)
    if use.riders and any(each.words.get("flat") for each in use.riders):
        roll = changed(roll, single=True)
    if len(roll.boons) > 1:
        boons = sorted(roll.boons, key=lambda each: play.state.age((actor.id, target.id), each.label, each.by))
        roll = changed(roll, boons=tuple(boons))
    if use.limb:
        armor = [Bonus(target.armor_class if target.limb_ac is None else target.limb_ac, "limb-ac", "core.limb")]
    else:
        armor = terms.armor(play, target, RULE, by_actor)
    if attack.cover:
        armor.append(Bonus(attack.cover, "cover", RULE))
    pairing = Pairing(target.id, "ac", terms.fixed(target, *armor))
    facts = words.get("hits-if")
    if facts and _is_so(play, facts, actor, at_target) and not speaks_of_a_roll(play.declaration.own):
        pairing = Pairing(target.id, "won", label=activity.name, rule=activities.RULE)
    if target.is_affected and not use.limb:
        pairing = wards.faced(play, activity, actor, target, pairing)
    result = contest(play, roll, [pairing])
    if roll.edges and roll.mode == "advantage":
        at_target = at_target._replace(advantage=True)
    if "attacks" in actor.concerns:
        predicates.notice(play, "attacks", actor, at_target)
    if not result.won:
        if "misses" in actor.concerns:
            predicates.notice(play, "misses", actor, at_target)
        if (graze := words.get("miss")) not in (None, "0") and pairing.live and not use.limb:
            graze = f"({activity.dice or 0})/2" if graze == "half" else graze
            kept = {name: words[name] for name in ("type", "magical", *METALS) if name in words}
            kept |= ({"magical": True} if activity.magical else {}) | {"damage": graze}
            results.apply(play, activities.bare(activity.name, "act").with_words(kept), actor, [target], _GRAZED)
        return
    if target.effects and not use.limb and wards.spends_an_image(play, actor, target, pairing):
        return
    if attack.critical is not None:
        play.critical = attack.critical
    else:
        on_20 = (result.natural or 0) >= roll.critical and not _ruled_on_our_die(play, actor, roll.critical)
        play.critical = on_20 or (not attack.ranged and terms.is_defenceless(play, target))
        play.critical |= bool(facts := words.get("crit-if")) and _is_so(play, facts, actor, at_target)
    if play.critical:
        play.applied("core.critical")
    if "hits" in actor.concerns:
        predicates.notice(play, "hits", actor, at_target._replace(critical=play.critical))
    if "is-hit" in target.concerns:
        predicates.notice(play, "is-hit", target, by_actor._replace(critical=play.critical))
    for rider in use.riders:
        pools.spend(play, actor, rider)
    occasion = Occasion("attack", play.critical, use.riders, use.limb, advantage=at_target.advantage)
    results.apply(play, with_its_dice(play, activity, actor, at_target), actor, [target], occasion)


def attack_and_burst(play: Play, use: Use) -> None:
    """The attack is at the first target. Hit or miss, they all then save against its `extra=`."""
    spell = use.activity
    attack = use._replace(activity=spell.with_words({"save": None, "extra": None}))
    roll_attack(play, attack, play.now(use.actor), play.now(use.targets[0]))
    words = {name: spell.words[name] for name in ("save", "dc", "half", "level") if name in spell.words}
    burst = Activity(spell.name, spell.verb, words | {"damage": spell.words.get("extra")})
    results.apply(play, burst, use.actor, use.targets, Occasion(purpose="extra"))


def speaks_of_a_roll(side: Side) -> bool:
    typed = side.typed
    return bool(typed and (typed.faces or typed.total is not None or side.adv or side.dis or side.bonus or side.skill))


def _is_so(play: Play, facts: Value, actor: Creature, situation: Situation) -> bool:
    return predicates.holds(play, predicate_of(facts), actor, situation)


def with_its_dice(play: Play, weapon: Activity, actor: Creature, situation: Situation) -> Activity:
    """Those of the first `instead=` that holds, unless the line gives its own."""
    for clause, own in weapon.clauses.items() if "damage" not in play.declaration.words else ():
        if "instead" in own and _is_so(play, clause.about, actor, situation):
            return weapon.with_words({"damage": own["instead"]})
    return weapon


def _is_impeded(play: Play, actor: Creature, activity: Activity, ranged: bool) -> bool:
    """Whether the water gives its attack disadvantage."""
    rules = play.edition.underwater
    is_wielded = activity.verb == "attack" and activity.kind not in ("unarmed", "natural")
    if activity.is_spell or not (is_wielded or rules.hinders_unarmed):
        return False
    called = f"{activity.name} {activity.kind}".lower().replace("short sword", "shortsword")
    words = {word.removesuffix("s") for word in re.findall("[a-z]+", called)}
    if ranged:
        return words.isdisjoint(rules.ranged)
    spared = not words.isdisjoint(rules.melee) or damage.first_type(activity) in rules.melee_types
    return not (spared or actor.has("swims"))


def _ruled_on_our_die(play: Play, actor: Creature, critical: int) -> bool:
    """A GM who says only that it hit has not said that it was a 20, whatever the ledger then rolls."""
    dice = [each for each in (*play.events, *play.tray.kept.values()) if isinstance(each, Rolled)]
    called = [die.face for die in dice if (die.roller, die.purpose, die.source) == (actor.id, "d20", "table")]
    return bool(play.declaration.outcome) and max(called, default=0) < critical
