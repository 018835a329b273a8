"""What a turn has: a standard action, a move action and one grapple check."""

from ledger.engine.costs import Limit, Unaffordable, begin_attacks, require_left, use_once
from ledger.engine.play import Play
from ledger.model.creature import Creature
from ledger.rulesets.levels.pairs import level

RULE = "levels.actions"


def standard_action(play: Play, actor: Creature) -> None:
    use_once(play, actor, "standard", "has used its standard action", RULE)


def the_move_action(play: Play, actor: Creature) -> None:
    require_left(_has_a_move(play, actor), actor, "has used its move action", RULE)
    play.spend(actor, "move")


def _has_a_move(play: Play, actor: Creature) -> bool:
    """Each Dash gives it another."""
    return play.state.used(actor.id, "move") <= play.state.used(actor.id, "dashes")


def move_action(play: Play, actor: Creature) -> None:
    """The move action, or else the standard action."""
    if not _has_a_move(play, actor):
        use_once(play, actor, "standard", "has used both its move action and its standard action", RULE)
    else:
        play.spend(actor, "move")


def an_attack(play: Play, actor: Creature) -> None:
    """The first attack takes the standard action. More are a full attack, which takes the move too."""
    made = play.state.used(actor.id, "attacks")
    if not made:
        begin_attacks(play, actor)
        if level(play, actor):
            play.spend(actor, "attack in a grapple")
    else:
        require_left(made < actor.attacks, actor, "has no attacks left", RULE, True)
        free = not level(play, actor) and not play.state.used(actor.id, "attack in a grapple")
        if not free:
            hint = "End the turn with next, or add force."
            raise Unaffordable(f"{actor.name} cannot make a full attack in a grapple.", RULE, hint=hint)
        if made == 1:
            require_left(_has_a_move(play, actor), actor, "has used the move action that a full attack needs", RULE)
            play.spend(actor, "move")
    play.spend(actor, "attacks")


@Limit
def grapple_check(play: Play, actor: Creature) -> None:
    if play.state.used(actor.id, "grapple checks") and play.option("check_limit") == "turn":
        require_left(False, actor, "has made its one grapple check", "levels.grapple-check")
    play.spend(actor, "grapple checks")


@Limit
def first_grab(play: Play, actor: Creature) -> None:
    """Whatever `check_limit` says, a turn has one grapple or tackle."""
    use_once(play, actor, "grab", "has tried its one grapple or tackle", "levels.grapple-check")
