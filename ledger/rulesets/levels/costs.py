"""What a turn has: a standard action, a move action and one grapple check."""

from ledger.engine.play import Play
from ledger.engine.turns import spent_message, use_once
from ledger.model.creature import Creature
from ledger.rulesets.levels.pairs import level

RULE = "levels.actions"


def standard_action(play: Play, actor: Creature) -> None:
    use_once(play, actor, "standard", "has used its standard action", RULE)


def the_move_action(play: Play, actor: Creature) -> None:
    use_once(play, actor, "move", "has used its move action", RULE)


def move_action(play: Play, actor: Creature) -> None:
    """The move action, or else the standard action."""
    if play.state.used(actor.id, "move"):
        use_once(play, actor, "standard", "has used both its move action and its standard action", RULE)
    else:
        play.spend(actor, "move")


def an_attack(play: Play, actor: Creature) -> None:
    """The first attack takes the standard action. More are a full attack, which takes the move too."""
    made = play.state.used(actor.id, "attacks")
    if not made:
        standard_action(play, actor)
        if level(play, actor):
            play.spend(actor, "attack in a grapple")
    else:
        play.require(made < actor.attacks, spent_message(actor, "has no attacks left"), RULE)
        play.require(
            not level(play, actor) and not play.state.used(actor.id, "attack in a grapple"),
            spent_message(actor, "cannot make a full attack in a grapple"),
            RULE,
        )
        if made == 1:
            use_once(play, actor, "move", "has used the move action that a full attack needs", RULE)
    play.spend(actor, "attacks")


def grapple_check(play: Play, actor: Creature) -> None:
    if play.state.used(actor.id, "grapple checks") and play.option("check_limit") == "turn":
        play.require(False, spent_message(actor, "has made its one grapple check"), "levels.grapple-check")
    play.spend(actor, "grapple checks")


def first_grab(play: Play, actor: Creature) -> None:
    """Whatever `check_limit` says, a turn has one grapple or tackle."""
    use_once(play, actor, "grab", "has tried its one grapple or tackle", "levels.grapple-check")
