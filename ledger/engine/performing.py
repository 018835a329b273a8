"""Performing an attack, a spell, an item or a power: its checks, its costs, whom it reaches and its outcome."""

from collections.abc import Collection, Sequence
from itertools import cycle

from ledger.base.names import key
from ledger.base.refusal import Refusal
from ledger.base.text import listed
from ledger.engine import (
    activities,
    areas,
    bonds,
    casting,
    costs,
    damage,
    effects,
    pools,
    predicates,
    results,
    terms,
    wards,
)
from ledger.engine.attack_rolls import RULE, attack_and_burst, roll_attack, speaks_of_a_roll, with_its_dice
from ledger.engine.contests import contest, opposed_by
from ledger.engine.play import Play, Situation, Use
from ledger.engine.results import Occasion
from ledger.model import limits
from ledger.model.activity import Activity
from ledger.model.contest import Bonus, Edge, Pairing
from ledger.model.creature import Creature
from ledger.model.declaration import RESULTS
from ledger.model.events import Remarked
from ledger.model.predicates import HAS, ONCE_A_ROUND, ONCE_A_TURN
from ledger.model.words import SELF

VS_FLAGS = (*RESULTS, "willing")


def of_power(play: Play, actor: Creature, may_roll: bool = False) -> Use:
    """For a `cast`, an `item` or an `act`. With `may_roll`, the line's faces may be for a roll of the verb's own."""
    if not play.activity.words.get("darts") and len(set(play.declaration.subjects)) < len(play.declaration.subjects):
        play.resolve(subjects=tuple(dict.fromkeys(play.declaration.subjects)))
    activity, targets, rule = play.activity, play.subjects, activities.RULE
    if play.only_recorded:
        return Use(Activity(activity.name), actor, targets)
    play.require(len(targets) <= limits.TARGETS, f"An action has at most {limits.TARGETS} targets.", rule)
    if (activity.is_aimed or activity.words.get("grip")) and not activity.area:
        message = f"{activity.name} has an attack roll, a save or damage, so it needs a target. Put a name after it."
        play.require(targets, message, rule)
        effects.require_not_charmed_by(play, actor, targets)
    if activity.attack is None:
        _require_no_attack_words(play, actor, activity, may_roll or activity.has_own_roll)
        return prepared(play, activity, actor, targets if activity.area else targets or [actor])
    is_single = len(targets) == 1 or activity.words.get("bursts")
    play.require(
        is_single, "An attack roll is at one target.", rule, hint="Give each a line, the later ones with free."
    )
    play.require(targets[0].id != actor.id, f"{actor.name} cannot attack itself. Name someone else.", "core.grip")
    play.ruleset.require_able_to_attack(play, actor)
    return prepared(play, activity, actor, targets, [to_hit_of(actor, activity.attack.bonus)])


def _require_no_attack_words(play: Play, actor: Creature, activity: Activity, may_roll: bool) -> None:
    words = activity.words
    if "hit" not in words:
        if words.get("cover") and words.get("save") != "dex":
            hint = "Leave it out, or add hit=+N or save=dex."
            raise Refusal("cover counts only against an attack roll or a Dex save.", activities.RULE, hint=hint)
        for word in ("crit", "ranged"):
            play.require(
                not words.get(word), f"{word} needs an attack roll.", activities.RULE, hint="Add hit=+N or hit=spell."
            )
    if not may_roll and speaks_of_a_roll(play.declaration.own):
        raise Refusal(
            f"{actor.name} rolls no d20 for {activity.name}.",
            hint="For a total of damage or healing, write for=N. For an attack roll, add hit=. "
            "A target's save goes after vs, and a check is a line of its own.",
        )


def to_hit_of(actor: Creature, bonus: object) -> Bonus:
    if isinstance(bonus, int):
        return Bonus(bonus, "to-hit", RULE)
    return Bonus(actor.spell_attack_bonus, "spell-attack", RULE)


def prepared(
    play: Play, activity: Activity, actor: Creature, targets: Sequence[Creature], to_hit: Sequence[Bonus | Edge] = (),
    limb: Creature | None = None,
) -> Use:  # fmt: skip
    activities.require_sense(play.ruleset, activity)
    first, riders = _brought_in(play, activity, actor, targets) if activity.using else ((), ())
    if activity.attack and actor.powers and (riders or any(map(_may_ride, actor.powers))):
        from ledger.engine import amending  # Most steps start sooner without it.

        more = [
            each.with_words({"magical": each.magical}, "attack")
            for each in amending.unasked(play, actor, activity, riders)
        ]
        riders = list(amending.with_dice_forgone(play, [*riders, *more]))
    if activity.words.get("grip"):
        bonds.require_room(play, actor, activity)
    if activity.attack and play.has_effects and bonds.is_walled_off(actor, targets[0]) and not play.declaration.force:
        cause = f"{actor.name} cannot reach {targets[0].name}, since one of them is inside something, or far away."
        raise Refusal(cause, bonds.RULE, hint="Add force to allow it anyway.")
    if play.declaration.versus:
        _require_a_save(play, [activity, *riders], targets)
    if activity.attack and (named := play.declaration.own.skill):
        raise Refusal(f"An attack has no choice of {named}.", RULE, hint="Give its whole bonus with hit=.")
    return Use(activity, actor, targets, first, riders, to_hit, limb)


def _may_ride(power: Activity) -> bool:
    return power.amends or "unasked" in power.words


def _require_a_save(play: Play, played: Sequence[Activity], targets: Sequence[Creature]) -> None:
    """For what follows `vs`. A target's own trait may call for one, as Undead Fortitude does."""
    play.require(targets, "Nobody is named for that vs to be about.", activities.RULE)
    opposed_by(play, targets)
    typed = (side for side in play.declaration.versus if side.typed)
    asked = any(speaks_of_a_roll(side) or set(side.flags) & set(VS_FLAGS) for side in typed)
    own = [
        each.activity
        for one in targets
        for effect in one.in_force()
        for each in effect.triggers
        if each.event == "would-drop"
    ]
    if asked and not any(each.save or each.words.get("contest") for each in (*played, *own)):
        hint = "Leave out the vs, or add a save, as in: save=con"
        raise Refusal(f"The target does not roll against {played[0].name}.", hint=hint)


def use_on_self(play: Play, actor: Creature) -> None:
    """`using=` on a save, a check or a maneuver."""
    _fall_on_actor(play, actor, _brought_in(play, play.activity, actor, [])[0])


def _fall_on_actor(play: Play, actor: Creature, powers: Sequence[Activity]) -> None:
    for each in powers:
        pools.spend(play, actor, each)
        results.apply(play, each, actor, [play.now(actor)], Occasion(purpose="self"))
        effects.review_mobile(play, play.now(actor))


def _brought_in(
    play: Play, activity: Activity, actor: Creature, targets: Sequence[Creature]
) -> tuple[Sequence[Activity], Sequence[Activity]]:
    """The powers that it is `using`, whose time is paid here: those for before the roll, and those for a hit."""
    first: list[Activity] = []
    riders: list[Activity] = []
    within = () if activity.verb == "attack" else (key(activity.name),)
    for power in activities.used(play, actor, activity, within):
        if power.amends and play.going_on:
            continue
        if power.amends and power.words.get("price") and power.cost.pool:
            from ledger.engine.amending import priced

            power = priced(power, activity)
        if power.level and not power.amends:  # An attack's level= is for what rides on it.
            slot = {"level": play.words["level"]} if activity.verb == "attack" and "level" in play.words else {}
            power = casting.at_its_level(play, actor, power, slot)
        _require_fit(play, power, activity)
        activities.require_sense(play.ruleset, power)
        require_needs(play, power, actor, targets)
        play.applied(activities.RULE)
        costs.pay_with(play, actor, power.cost.time or ("reaction" if power.cost.interrupt else "action"))
        pools.require_enough(play, actor, power)
        if power.adds_to_a_hit:
            riders.append(power.with_words({"magical": power.magical}, "attack"))
        else:
            first.append(power)
    groups = [str(group) for each in (*first, *riders) if (group := each.words.get("one-of"))]
    for group in groups if actor.classes and not play.declaration.force else ():
        most = 1 + (group in actor.changes("combines"))
        cause = f"{actor.name} may use only {'two' if most > 1 else 'one'} of {group} at once."
        play.require(groups.count(group) <= most, cause, activities.RULE, hint="Name fewer in using=, or add force.")
    return first, riders


def require_needs(play: Play, activity: Activity, actor: Creature, targets: Sequence[Creature]) -> None:
    for target in (targets or [actor]) if activity.needs else ():
        for test in activity.needs:
            situation = Situation(play.activity, target, types=damage.types_of(play.activity))
            if not predicates.holds(play, (test,), actor, situation, activity.name):
                if test in (ONCE_A_TURN, ONCE_A_ROUND):
                    if play.declaration.force:
                        continue
                    since = "in this turn" if test == ONCE_A_TURN else "since its last turn"
                    cause = f"{actor.name} has used {activity.name} {since}."
                    raise Refusal(cause, activities.RULE, hint="Leave it out, or add force.")
                lack = _LACKS.get(test, "that is not so").format(actor=actor.name, target=target.name)
                raise Refusal(_needs(activity.name, test, lack, target), play.rule or activities.RULE)


_LACKS = {
    "grip": "{actor} has no grip on {target}",
    "not-grip": "{actor} has a grip on {target}",
    "held": "{target} has no grip on {actor}",
    "free-hand": "{actor} has no free hand",
    "standing": "{actor} is prone",
    "not-holding": "{actor} has swallowed someone, or clings to them",
}


def _needs(name: str, test: str, lack: str, target: Creature) -> str:
    if test.startswith(HAS) and "|" not in test:
        return f"{name} needs the effect {test.removeprefix(HAS).replace('-', ' ').title()}."
    if test.startswith("other-") and "|" not in test:
        return f"{name} needs a target that is {test.removeprefix('other-')}, and {target.name} is not."
    if test.startswith("with-") and "|" not in test:
        return f"{name} needs to be part of {test.removeprefix('with-').replace('-', ' ').title()}."
    return f"{name} needs {test.replace('not-grip', 'no-grip').replace('|', ' or ')}, and {lack}."


def _require_fit(play: Play, power: Activity, activity: Activity) -> None:
    if power.adds_to_a_hit:
        play.require(activity.attack, f"{power.name} adds to a hit, and this has no attack roll.", activities.RULE)
    elif rolls := [word for word, roll in (("hit=", power.attack), ("save=", power.save)) if roll]:
        message = f"{power.name} has {listed(rolls)} and no extra=, so it cannot be part of another step."
        raise Refusal(f"{message} Give it a line.", activities.RULE)


def perform(play: Play, use: Use, ruled: bool = True) -> None:
    """Roll it and apply it. If it is `ruled` and has only saves, the line's `outcome=` decides them."""
    activity, actor = use.activity, use.actor
    if play.only_recorded:
        return
    if not play.going_on:
        results.concentrate(play, actor, (activity, *use.first, *use.riders))
    if use.first:
        _fall_on_actor(play, actor, use.first)
    if activity.attack and activity.words.get("bursts"):
        attack_and_burst(play, use)
        return
    if activity.attack:
        roll_attack(play, use, play.now(actor), play.now(use.targets[0]))
        return
    targets = _past_their_wards(play, activity, actor, use.targets) if play.has_effects else use.targets
    if activity.words.get("darts"):
        _throw_darts(play, activity, actor, {each.id for each in targets})
        return
    if activity.words.get("form") and not (activity.words.get("shape") or activity.words.get("summons")):
        play.emit(Remarked(actor.id, "no-summons"))
        targets = targets if play.concentrator else []
    if activity.words.get("summons") and (play.declaration.sheet or activity.words.get("scaled-summons")):
        from ledger.engine import summons  # Most steps start sooner without these.

        summons.summon(play, actor, activity)
        return
    if activity.answers:
        from ledger.engine import reactions

        if (rolled := reactions.rolled_for(play, actor, activity)) is None:
            return
        activity = rolled
    elif activity.area:
        activity, targets = _lay_area(play, activity, actor, targets)
    elif activity.words.get("hp-pool"):
        targets = _within_the_pool(play, activity, actor, targets)
    elif against := activity.words.get("contest"):
        targets = [each for each in targets if _wins_a_contest(play, actor, each, str(against))]
    elif len(targets) == 1:
        activity = with_its_dice(play, activity, actor, Situation(activity, targets[0]))
    ruling = {"success": "failure", "failure": "success"}.get(play.declaration.outcome or "") if ruled else None
    if saves := results.apply(play, activity, actor, targets, Occasion(ruling=ruling)):
        play.applied(activities.RULE)
        failed = [not each.passed for each in saves]
        play.outcome = "success" if all(failed) else "partial" if any(failed) else "failure"
        if any(each.margin is not None for each in saves):
            play.margin = min(-int(each.passed) if each.margin is None else each.margin for each in saves)


def _past_their_wards(play: Play, spell: Activity, actor: Creature, targets: Sequence[Creature]) -> Sequence[Creature]:
    """A ward bars a harmful spell that picks its targets, and not one that fills an area."""
    if not (spell.is_spell and spell.is_harmful and (spell.words.get("targets") or spell.words.get("darts"))):
        return targets
    distinct = {each.id: each for each in targets}.values()
    return [each for each in distinct if not wards.turning_aside(play, spell, actor, each)]


def _wins_a_contest(play: Play, actor: Creature, target: Creature, against: str) -> bool:
    """Its casting ability against that one of the target's."""
    own = terms.roll_of(play, actor, terms.casting_ability(play, actor, activities.RULE))
    theirs = terms.roll_of(play, target, terms.skill(play, target, [against], activities.RULE))
    return contest(play, own, [Pairing(target.id, "roll", theirs, needs=1, rule=activities.RULE)]).won


def _lay_area(
    play: Play, area: Activity, actor: Creature, targets: Sequence[Creature]
) -> tuple[Activity, Sequence[Creature]]:
    """Those named are in it. It gives what lands now, and on whom: those for whom the line calls a result, or all."""
    assert area.area
    if not play.going_on:
        areas.lay(play, actor, area)
    for target in targets:
        areas.enter(play, target, play.now(actor), area)
    at_once = play.going_on or "cast" in area.area.moments or area.called or play.declaration.outcome
    called = {side.creature for side in play.declaration.versus}
    caught = [each for each in targets if at_once or each.id in called]
    for target in caught:
        predicates.count_use(play, target, area.name, (ONCE_A_TURN,))
    own = {name: value for name, value in area.words.items() if not name.startswith((SELF, "when ", "area"))}
    return activities.bare(area.name, area.verb).with_words(own), caught


def _within_the_pool(play: Play, activity: Activity, actor: Creature, targets: Sequence[Creature]) -> list[Creature]:
    """It reaches the weakest first, for as long as what was rolled covers their HP."""
    left, reached = play.roll(str(activity.words["hp-pool"]), "amount", source=actor), []
    for target in sorted(targets, key=lambda each: each.hp or 0):
        if play.has(target, "unconscious") or results.is_spared(play, activity, actor, target):
            reached.append(target)
        elif (target.hp or 0) > left:
            play.emit(Remarked(target.id, "too-many-hp"))
        else:
            left -= target.hp or 0
            reached.append(target)
    return reached


def _throw_darts(play: Play, activity: Activity, actor: Creature, reached: Collection[str]) -> None:
    """One for each time that a target is named, and the rest at the first. Each is a blow of its own.

    Any `extra=` comes with the first.
    """
    named, darts = play.subjects, int(activity.words["darts"] or 0)
    cause = f"At level {activity.level}, {activity.name} has {darts} darts, and that names {len(named)}."
    play.require(len(named) <= darts, cause, casting.RULE, hint="Name fewer, or give a higher level=.")
    struck, called = [*named, *named[:1] * (darts - len(named))], str(activity.words.get("for", "?")).split("/")
    if activity.called and len(called) == 1:
        hint = "Give each dart its number, as in for=4/3/3."
        play.require(len({each.id for each in named}) == 1, "One total cannot be shared out.", casting.RULE, hint=hint)
        struck = named[:1]
    cause = f"{activity.name} has {darts} darts, and for= has {len(called)} numbers."
    play.require(len(called) in (1, darts), cause, casting.RULE)
    for place, (target, amount) in enumerate(zip(struck, cycle(called if activity.called else ["?"]))):
        dart = activity.with_words({"for": None if amount == "?" else amount, **({"extra": None} if place else {})})
        results.apply(play, dart, actor, [play.now(target)] * (target.id in reached))
