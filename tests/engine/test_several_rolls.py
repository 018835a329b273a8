"""A step is a sequence of rolls, and no two of them share a die."""

from ledger import rulesets
from ledger.engine.decide import decide
from ledger.engine.declaring import action
from ledger.engine.play import Game
from ledger.lab.scripts import scratch
from ledger.model.declaration import Declaration, Side, Typed
from ledger.model.edition import Homebrew
from ledger.model.events import Rolled


@action("flurry", "ana flurry bo", cost=None, target="needed", opposed=True)
def flurry(play, actor, target):
    """Two contests in one step."""
    for _ in range(2):
        play.ruleset.maneuver(play, actor, target)


def flurried(own=Side(), versus=()):  # noqa: B008
    with scratch() as session:
        for line in ("encounter Test rules=srd51", "add Ana", "add Bo"):
            session.do(line)
        state = session.standing().state
    game = Game(rulesets.get("srd51").extended([flurry], [], Homebrew()), seed=4)
    return decide(game, state, 3, Declaration("flurry", "1.1", "2.1", own=own, versus=versus)).step


def test_a_second_contest_has_dice_of_its_own_and_the_first_keeps_its_address():
    dice = [(die.roller, die.purpose, die.ordinal) for die in flurried().each(Rolled)]
    assert dice == [("1.1", "d20", 0), ("2.1", "d20", 0), ("1.1", "d20 2", 0), ("2.1", "d20 2", 0)]


def test_typed_faces_go_to_each_roll_in_turn():
    own, theirs = Side(typed=Typed((13,), later=(Typed((17,)),))), Side(typed=Typed((2,), later=(Typed(total=19),)))
    totals = [
        (each.verdicts[0].own.total, each.verdicts[0].against.total) for each in flurried(own, (theirs,)).contests
    ]
    assert totals == [(13, 2), (17, 19)]
