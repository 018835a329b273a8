"""Grappling levels: partners each have a grip on the other."""

from ledger.engine.play import Play
from ledger.engine.results import is_grippable, require_grippable
from ledger.model.activity import Modifier
from ledger.model.conditions import Condition, Hold
from ledger.model.creature import Creature
from ledger.model.state import State

CONDITIONS = (
    Condition(
        "dominated",
        "levels.dominated",
        (Modifier("to-hit", "dis"), Modifier("attacked", "adv"), Modifier("dex-saves", "dis")),
    ),
    Condition("restrained", "levels.restrained", implies=("dominated", "helpless")),
)
HOLDS = (Hold("dominated", ("dominated",)), Hold("restrained", ("dominated", "restrained", "helpless")))


def level_of(hold: str | None) -> int:
    return [None, *(each.name for each in HOLDS)].index(hold) + 1


def level(play: Play, creature: Creature) -> int:
    return play.state.level(creature.id)


def grip_level(play: Play, by: Creature, on: Creature) -> int:
    grip = play.grip(by, on)
    return grip.level if grip else 0


def partners(play: Play, creature: Creature) -> list[Creature]:
    return play.held_by(creature)


def controlled(play: Play, creature: Creature) -> list[Creature]:
    """The partner that it dominates or restrains, if any."""
    return [each for each in partners(play, creature) if grip_level(play, creature, each) > 1]


def require_level(play: Play, actor: Creature, most: int) -> None:
    own = level(play, actor)
    if own > most:
        state = ("in a grapple", "dominated", "restrained")[own - 1]
        play.require(False, f"{actor.name} is {state}, so cannot do that. It must escape first.")


def require_partner(play: Play, actor: Creature, target: Creature) -> None:
    play.require(play.grip(actor, target), f"{actor.name} is not grappling {target.name}. Grapple first.")


def require_control(play: Play, actor: Creature, target: Creature) -> None:
    require_partner(play, actor, target)
    play.require(
        grip_level(play, actor, target) > 1, f"{actor.name} does not dominate {target.name}.", hint="Use raise first."
    )


def set_level(play: Play, by: Creature, on: Creature, to: int, rule: str | None = None, dc: int | None = None) -> None:
    play.set_grip(by, on, rule, dc, level=to, conditions=("grappled", *(HOLDS[to - 2].conditions if to > 1 else ())))
    if to == 3:
        for victim in controlled(play, on):
            set_level(play, on, victim, 1, "levels.restrained")


def end_pairs(play: Play, creature: Creature, rule: str | None = None, but: Creature | None = None) -> None:
    for partner in partners(play, creature):
        if but is None or partner.id != but.id:
            play.separate(creature, partner, rule)


def impose(play: Play, by: Creature, on: Creature, to: int, dc: int | None) -> None:
    require_grippable(play, by)
    if others := [each for each in controlled(play, by) if each.id != on.id]:
        play.require(
            not play.grip(by, on),
            f"{by.name} controls {others[0].name}, and can control only one. Separate them first.",
            "levels.one-at-a-time",
        )
        play.applied("levels.one-at-a-time")
        to = 1
    set_level(play, on, by, 1)
    if to > 1 and level(play, by) == 3:
        play.applied("levels.restrained")
        to = 1
    set_level(play, by, on, to, dc=dc)


def grab(play: Play, by: Creature, on: Creature, to: int, dc: int | None) -> bool:
    if not is_grippable(by) or (play.grip(by, on) and any(each.id != on.id for each in controlled(play, by))):
        return False
    if grip_level(play, on, by) > 1:  # Only one of a pair can be in control, and a grab lowers no grip.
        set_level(play, by, on, 1, dc=dc)
    else:
        impose(play, by, on, max(to, grip_level(play, by, on)), dc)
    return True


def let_go_when_down(play: Play, before: State) -> None:
    for creature in play.each(grip.by for grip in play.state.grips if play.now(grip.by).incapacitated):
        if creature.id in before.creatures and not before.creatures[creature.id].incapacitated:
            for partner in partners(play, creature):
                if grip_level(play, partner, creature) == 1:
                    play.separate(creature, partner, "levels.down")


def violations(state: State) -> list[str]:
    found = []
    for grip in state.grips:
        back = state.grip(grip.on, grip.by)
        if back is None or min(grip.level, back.level) != 1:
            found.append(f"{grip} lacks a grip back, or neither is at level 1")
        if grip.level > 1 and state.level(grip.by) == 3:
            found.append(f"{grip} is control by the restrained")
        if grip.level > 1 and sum(each.level > 1 for each in state.grips_by(grip.by)) > 1:
            found.append(f"{grip} is one of two controls")
    return found
