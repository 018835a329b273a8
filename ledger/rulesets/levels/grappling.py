"""The grappling process, and the actions open to a wrestler."""

from ledger.base.text import listed
from ledger.engine import costs, results
from ledger.engine.declaring import action
from ledger.engine.play import Play
from ledger.engine.results import require_grippable
from ledger.engine.verbs.walking import FEET
from ledger.model.activity import Activity
from ledger.model.contest import Stake
from ledger.model.creature import Creature
from ledger.model.words import Word
from ledger.rulesets.levels import conditions, pairs, restraint
from ledger.rulesets.levels.checks import OPPOSED, check
from ledger.rulesets.levels.costs import an_attack, first_grab, grapple_check, move_action, standard_action
from ledger.rulesets.levels.pairs import controlled, grip_level, level, partners, require_level

GRAB = (an_attack, grapple_check, first_grab)
STANDARD = (standard_action, grapple_check)


@action(
    "grapple",
    "ana grapple bo 14 vs 9",
    rule="levels.grapple",
    cost=GRAB,
    reactive=True,
    target="needed",
    **OPPOSED,
)
def grapple(play: Play, actor: Creature, target: Creature) -> None:
    """Lock up with the target. Both are grappled, and a wide margin dominates at once."""
    _grab(play, actor, target, "grapple")


@action(
    "tackle",
    "ana tackle bo 14 vs 9",
    rule="levels.tackle",
    cost=GRAB,
    reactive=True,
    target="needed",
    **OPPOSED,
)
def tackle(play: Play, actor: Creature, target: Creature) -> None:
    """Grapple the target, and take both to the ground."""
    if _grab(play, actor, target, "tackle"):
        play.knock_prone(actor)
        play.knock_prone(target)


def _grab(play: Play, actor: Creature, target: Creature, verb: str) -> bool:
    require_level(play, actor, 1)
    play.require(not play.grip(actor, target), f"{actor.name} is already grappling {target.name}. Try raise.")
    require_grippable(play, target)
    require_grippable(play, actor)
    busy, piling_on = bool(controlled(play, actor)), level(play, target) == 3
    outright = "levels.size" if actor.sizes_above(target) >= 2 else None
    outright = outright or ("levels.limbs" if actor.has("extra-limbs") else None)
    domination = Stake("domination", True, 0 if outright or piling_on else play.number("dominate_margin"))
    unopposed = "levels.pile-on" if piling_on else None
    result = check(play, actor, [target], verb, unopposed=unopposed, stakes=[] if busy else [domination])
    if not result.won:
        return False
    pairs.set_level(play, target, actor, 1)
    if busy:
        play.applied("levels.one-at-a-time")
        pairs.set_level(play, actor, target, 1)
    elif piling_on:
        pairs.set_level(play, actor, target, 3, unopposed)
    elif result.met(domination, target):
        pairs.set_level(play, actor, target, 2, outright or "levels.dominate")
    else:
        pairs.set_level(play, actor, target, 1)
        play.offer(actor, "follow", target, "levels.follow-up")
    return True


@action(
    "follow",
    "follow 12 vs 4",
    rule="levels.follow-up",
    cost=None,
    target="implied",
    offered=True,
    deed="follow up on {target}",
    title="Follow up",
    **OPPOSED,
)
def follow(play: Play, actor: Creature, target: Creature) -> None:
    """Take the free second check after a grapple, to dominate the target."""
    raise_.run(play, actor, target)


@action(
    "raise",
    "ana raise bo 14 vs 9",
    rule="levels.raise",
    cost=STANDARD,
    fits=partners,
    deed="tighten the hold on {target}",
    title="Tighten the hold",
    **OPPOSED,
)
def raise_(play: Play, actor: Creature, target: Creature) -> None:
    """Work the grapple: a grappled partner is dominated, and a dominated one restrained."""
    pairs.require_partner(play, actor, target)
    play.require(grip_level(play, target, actor) == 1, f"{target.name} controls {actor.name}, who must escape first.")
    require_level(play, actor, min(level(play, target), 2))
    play.require(grip_level(play, actor, target) < 3, f"{actor.name} already has {target.name} restrained.")
    others = [each.name for each in controlled(play, actor) if each.id != target.id]
    play.require(
        not others,
        f"{actor.name} controls {listed(others)}, and can control only one.",
        "levels.one-at-a-time",
        hint="Use release first.",
    )
    if check(play, actor, [target], "raise").won:
        pairs.set_level(play, actor, target, grip_level(play, actor, target) + 1)


@action("escape", "bo escape 14 vs 9", rule="levels.escape", cost=STANDARD, deed="escape {source}", **OPPOSED)
def escape(play: Play, actor: Creature, countered: Creature | None = None) -> None:
    """One roll against everyone who holds it. Each grip beaten drops a level."""
    holders = [each for each in partners(play, actor) if grip_level(play, actor, each) == 1]
    holders = [each for each in holders if countered is None or each.id == countered.id]
    instead = "It controls its partner, so use release." if level(play, actor) else "It is not in a grapple."
    play.require(holders, f"{actor.name} has nobody to escape from. {instead}")
    restraint.spend_opening(play, actor)
    result = check(play, actor, holders, "escape", escaping=True)
    for holder in filter(result.beat, holders):
        if lower := grip_level(play, holder, actor) - 1:
            pairs.set_level(play, holder, actor, lower)
        else:
            play.separate(actor, holder)


@action(
    "move",
    "ana move bo ft=10 along 14 vs 9",
    rule="levels.move",
    cost=(move_action, grapple_check),
    fits=partners,
    words=(FEET, Word("along", "flag"), Word("opposite", "flag")),
    **OPPOSED,
)
def move(
    play: Play,
    actor: Creature,
    target: Creature,
    ft: int | None = None,
    along: bool = False,
    opposite: bool = False,
) -> None:
    """Shift a partner by up to half its own speed, going along or swinging it to the opposite side."""
    pairs.require_partner(play, actor, target)
    require_level(play, actor, 1)
    play.require(not opposite or ft in (None, 10), "opposite is always 10 ft.", hint="Leave out ft=.")
    ft = ft or (10 if opposite else 5)
    play.require(
        not actor.prone or (ft <= 5 and not along),
        f"{actor.name} is prone, so can only shift {target.name} 5 ft, and cannot go along.",
        "levels.ground",
    )
    play.require(ft <= actor.pace // 2, f"{actor.name} can move a partner {actor.pace // 2} ft at most.")
    moved = [actor, target] if along else [target]
    others = {each.id for one in moved for each in partners(play, one)} - {actor.id, target.id}
    if check(play, actor, [target, *play.each(others)], "move").won:
        play.move(moved, ft)
        pairs.end_pairs(play, target, but=actor)
        if along:
            pairs.end_pairs(play, actor, but=target)


@action(
    "throw",
    "ana throw bo keep 14 vs 9",
    rule="levels.throw",
    cost=STANDARD,
    fits=partners,
    words=(Word("keep", "flag"),),
    **OPPOSED,
)
def throw(play: Play, actor: Creature, target: Creature, keep: bool = False) -> None:
    """Throw a partner to the ground, and either let go or, with keep, go down with it."""
    pairs.require_partner(play, actor, target)
    require_level(play, actor, 1)
    _require_proficient(play, actor)
    play.require(not actor.prone, f"{actor.name} is prone, and nobody throws from the ground.", "levels.ground")
    if check(play, actor, [target], "throw").won:
        thrown = Activity("throw", "throw", {"damage": actor.unarmed or "1", "gives": "prone"})
        results.apply(play, thrown, actor, [target], results.Occasion("throw"))
        if keep:
            play.knock_prone(actor)
        else:
            play.separate(actor, target)


@action(
    "joint",
    "ana joint bo 14 vs 9",
    rule="levels.joint",
    cost=STANDARD,
    fits=controlled,
    deed="wrench {target}'s joint",
    title="Wrench a joint",
    **OPPOSED,
)
def joint(play: Play, actor: Creature, target: Creature) -> None:
    """Wrench a dominated partner's limb, for Str and Dex damage. There is one try on each opponent."""
    pairs.require_control(play, actor, target)
    require_level(play, actor, 1)
    _require_proficient(play, actor)
    play.require(not target.has("limbless"), f"{target.name} has no limbs to wrench.")
    tried = f"_joint {target.id}"
    play.require(not play.state.mark(actor.id, tried), f"{actor.name} has had its one try on {target.name}.")
    play.mark(actor, tried, 1)
    if check(play, actor, [target], "joint").won:
        harm = max(play.roll(play.option("joint_damage"), source=actor), 0)
        play.change(target, str=max(target.score("str") - harm, 0), dex=max(target.score("dex") - harm, 0))


@action("release", "ana release bo", rule="levels.release", cost=(), fits=controlled)
def release(play: Play, actor: Creature, target: Creature) -> None:
    """Let a dominated partner go, which frees both."""
    pairs.require_control(play, actor, target)
    require_level(play, actor, 1)
    play.separate(actor, target)


@action(
    "struggle",
    "bo struggle 14 vs 9",
    rule="levels.struggle",
    cost=(grapple_check,),
    deed="struggle for room to act",
    **OPPOSED,
)
def struggle(play: Play, actor: Creature) -> None:
    """Earn one attack, spell or item while in a grapple.

    It is for all_actions_need_check=yes.
    """
    play.require(
        play.option("all_actions_need_check") == "yes",
        "No struggle is needed to act.",
        hint="It is for tables that play with all_actions_need_check=yes.",
    )
    play.require(level(play, actor), f"{actor.name} is not in a grapple, so can simply act.")
    require_level(play, actor, 2)
    if check(play, actor, partners(play, actor), None).won:
        play.mark(actor, conditions.STRUGGLED, 1)
    elif costs.counting(play) and play.paying == "action":
        play.spend(actor, "standard")


def _require_proficient(play: Play, actor: Creature) -> None:
    play.require(
        actor.has("proficient"),
        f"That takes Unarmed Combat proficiency. If {actor.name} has it, set it proficient.",
    )


VERBS = (grapple, tackle, follow, raise_, escape, move, throw, joint, release, struggle)
