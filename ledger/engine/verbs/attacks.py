"""Attacks, and the choice of weapon."""

import re

from ledger.base import names
from ledger.base.refusal import Refusal, Unknown
from ledger.base.text import listed
from ledger.engine import costs, performing, predicates
from ledger.engine.attack_rolls import RULE
from ledger.engine.declaring import Grammar, action
from ledger.engine.play import Play, Situation
from ledger.engine.wielding import is_too_heavy, wielded
from ledger.model import words as w
from ledger.model.activity import Activity
from ledger.model.contest import Bonus, Edge
from ledger.model.creature import Creature
from ledger.model.stats import WEAPON_KINDS, Value, items
from ledger.model.words import Word

_BARE = {kind: Activity.weapon(kind, kind) for kind in WEAPON_KINDS}
UNARMED = _BARE["unarmed"]
ATTACK: Grammar = {
    "words": (Word("with", "text"), w.ACTION["hit"], w.ACTION["damage"], w.ACTION["ranged"]),
    "shared": w.ACTION
    | {name: w.WIELDING[name] for name in ("two-handed", "off-hand", *w.METALS)}
    | {"mastery": w.WIELDING["mastery"]._replace(optional=False, clearable=True), "choice": w.CASTER_CHOICES["choice"]}
    | {"kind": Word("kind", "choice", WEAPON_KINDS), "limb": Word("limb", "creature", optional=True, clearable=True)},
    "rolls": True,
    "opposed": True,
    "vs_flags": performing.VS_FLAGS,
    "made": True,
}


def chosen_weapon(play: Play, actor: Creature) -> Activity:
    typed = play.declaration.words.get("with")
    return _chosen(play, actor, None if typed is None else str(typed))


@action(
    "attack",
    "ana attack bo with=dagger 14",
    cost=None,
    reactive=True,
    activity=chosen_weapon,
    **ATTACK | {"rule": RULE, "target": "needed"},
)
def attack(play: Play, actor: Creature, target: Creature, **_: Value) -> None:
    """Roll to hit against the target's AC, and deal the weapon's damage."""
    free = play.activity.is_spell and _has_cast(play, actor)
    costs.pay(play, actor, *(() if free else (play.ruleset.pay_attack,)))
    if "loading" in items(play.activity.words.get("properties")) and play.paying == "action" and costs.counting(play):
        _load(play, actor, play.activity)
    strike(play, actor, target)


def _load(play: Play, actor: Creature, weapon: Activity) -> None:
    """Such a weapon shoots once for each action."""
    shot, made = f"shot {weapon.name}", play.state.used(actor.id, "attacks")
    if play.state.used(actor.id, shot) and made > 1 and made == play.before.used(actor.id, "attacks") + 1:
        hint = "Add force, or give the weapon properties=none if a feat lifts that."
        raise costs.Unaffordable(f"The {weapon.name} must be loaded, so shoots once in an action.", RULE, hint=hint)
    play.spend(actor, shot)


def strike(play: Play, actor: Creature, target: Creature) -> None:
    """An attack that has been paid for."""
    weapon = play.activity
    if "wields" in actor.concerns or "school" in weapon.words:
        weapon = _imbued(play, actor, target, weapon)
    assert weapon.attack
    hit = weapon.attack.bonus
    play.ruleset.require_able_to_attack(play, actor)
    if (limit := play.ruleset.weapon_limit(play, actor)) and not _may_use(play, actor, weapon):
        kinds, why, rule = limit
        raise Refusal(
            f"{actor.name} {why}, so attacks only with {listed(kinds, 'or')} weapons, not {weapon.name}.",
            rule,
            hint="Try with=unarmed.",
        )
    if weapon.kind == "unarmed" and not weapon.dice:
        weapon = weapon.with_words({"damage": play.ruleset.unarmed_damage(play, actor)})
    weapon, ability = wielded(play, actor, weapon)
    play.activity = weapon
    if hit is None and not weapon.is_spell:
        to_hit: list[Bonus | Edge] = [Bonus(actor.bonus(ability), ability, RULE), *_proficiency(play, actor, weapon)]
        to_hit += [Bonus(int(magic), "magic", RULE)] if (magic := weapon.words.get("magic")) else []
    else:
        to_hit = [performing.to_hit_of(actor, hit)]
    if "properties" in weapon.words and is_too_heavy(play, actor, weapon):
        to_hit.append(Edge(False, "heavy-weapon", RULE))
    if weapon.name in WEAPON_KINDS and weapon.name != "dagger" and weapon.effects:
        weapon = Activity("attack", "attack", weapon.words)  # An effect with no name of its own takes this one.
    limb = _held_by_limb(play, actor, target) if weapon.words.get("limb") else None
    performing.perform(play, performing.prepared(play, weapon, actor, [target], to_hit, limb))


def _imbued(play: Play, actor: Creature, target: Creature, weapon: Activity) -> Activity:
    """As its wielder's `wields=` makes it. Where a spell guides it, the casting ability stands for Str or Dex."""
    for _, each in predicates.modifiers(play, actor, ("wields",), Situation(weapon, target)):
        words: dict[str, Value] = {"magical": True}
        if each.value != "magical":
            words |= {"damage": each.value, "versatile": None} | ({"hit": "spell"} if "spell" in each.value else {})
        weapon = weapon.with_words({name: value for name, value in words.items() if name not in play.declaration.words})
    if weapon.words.get("hit") != "spell" or "school" not in weapon.words:
        return weapon
    dice = {name: str(weapon.words[name]) for name in ("damage", "versatile") if weapon.words.get(name)}
    return weapon.with_words({name: re.sub(r"\b(str|dex)\b", "spell", each) for name, each in dice.items()})


def strike_as(play: Play, actor: Creature, power: Activity) -> None:
    """For a power whose attack is made `with=` a weapon. Its other words go on top of the weapon's."""
    play.require(len(play.subjects) == 1, f"{power.name} is an attack, so it needs one target.", RULE)
    play.require(play.subjects[0].id != actor.id, f"{actor.name} cannot attack itself. Name someone else.", "core.grip")
    weapon = _chosen(play, actor, str(power.words["with"]))
    words = {name: value for name, value in power.words.items() if name not in ("name", "level", "strikes")}
    play.activity = weapon.with_words(words)
    if any(each.amends for each in actor.powers):
        from ledger.engine.amending import amended

        play.activity = amended(play, actor, play.activity)
    strike(play, actor, play.subjects[0])


def _proficiency(play: Play, actor: Creature, weapon: Activity) -> list[Bonus]:
    """A weapon that it was not given, but that is named by its kind alone, is improvised."""
    if weapon.words.get("trained") or (weapon.kind == "unarmed" and actor.classes):
        return [Bonus(actor.pb, "proficiency", RULE)]
    is_own = weapon.name not in WEAPON_KINDS[1:] or any(each.name == weapon.name for each in actor.weapons)
    return play.ruleset.proficiency(play, actor) if is_own else []


def _held_by_limb(play: Play, actor: Creature, target: Creature) -> Creature:
    """Whom the limb that is aimed at holds: the one named, or else the actor, or else the only one held."""
    rule, held = play.applied("core.limb"), play.held_by(target)
    play.require(held, f"{target.name} holds nobody, so has no limb to cut.", rule)
    play.require(
        target.limb_hp, f"{target.name}'s limbs have no HP.", rule, hint="Give them some with set and limb-hp=."
    )
    named = play.id_in("limb") or (actor.id if play.grip(target, actor) else held[0].id if len(held) == 1 else None)
    holds = f"{target.name} holds {listed((each.name for each in held), most=8)}"
    play.require(named and play.state.grip(target.id, named), f"{holds}.", rule, hint="Say which limb with limb=NAME.")
    play.resolve(words=play.declaration.words | {"limb": named})
    return play.now(named or "")


def _chosen(play: Play, actor: Creature, typed: str | None) -> Activity:
    """The weapon named, or a bare kind; by default, the first that it may use now."""
    if typed in (None, "weapon"):
        usable = (weapon for weapon in actor.weapons if _may_use(play, actor, weapon))
        return next(usable, UNARMED)
    assert typed is not None
    own = {weapon.name: weapon for weapon in actor.weapons}
    if typed in own:
        return own[typed]
    found = names.matches(typed, own)
    kind = names.key(typed)
    if kind in WEAPON_KINDS and kind not in map(names.key, found):
        return _BARE[kind]
    if len(found) > 1:
        raise Refusal(f"with={typed} could be {listed(found, 'or')}. Type more of the name.")
    if not found and (undeclared := _undeclared(play, actor, typed)):
        play.resolve(words=play.declaration.words | {"kind": undeclared})
        return Activity(typed, "attack", {"kind": undeclared})
    if not found:
        choices = [*own, *WEAPON_KINDS]
        raise Unknown(
            f"{actor.name} has no weapon called {typed}.{names.did_you_mean(typed, choices)}",
            hint=f"Use {listed(dict.fromkeys(choices), 'or')}, or give it one with a weapon line. "
            "For just this once, add its hit= and damage=, or kind=other.",
        )
    if "with" in play.declaration.words:
        play.resolve(words=play.declaration.words | {"with": found[0]})
    return own[found[0]]


def _undeclared(play: Play, actor: Creature, typed: str) -> str | None:
    """The kind of a weapon that the actor was never given, if the line has numbers for it and it is no typo."""
    declared = play.declaration
    if "kind" in declared.words:
        return str(declared.words["kind"])
    called = declared.own.typed is not None and declared.own.typed.total is not None
    hits = called or declared.outcome or "hit" in declared.words
    hurts = "for" in declared.words or "damage" in declared.words
    slip = names.slip_for(typed, (each.name for each in actor.weapons))
    return "other" if (hits or hurts) and not (play.again or slip) else None


def note_cast(play: Play, caster: Creature) -> None:
    """A spell was cast, so its attack is free until this turn ends, whoever's turn it is."""
    if play.state.turn:
        play.spend(play.now(play.state.turn), f"cast by {caster.id}")


def _has_cast(play: Play, caster: Creature) -> bool:
    return bool(play.state.turn and play.state.used(play.state.turn, f"cast by {caster.id}"))


def _may_use(play: Play, actor: Creature, weapon: Activity) -> bool:
    limit = play.ruleset.weapon_limit(play, actor)
    return limit is None or weapon.kind == "spell" or weapon.kind in limit[0]
