"""Casting and using items, in a grapple or out of one."""

from ledger.engine import turns
from ledger.engine.attacks import note_cast
from ledger.engine.contests import contest, fixed, roll_of, skill, skip_roll
from ledger.engine.play import Play
from ledger.engine.ruleset import action
from ledger.model.contest import Modifier, Pairing
from ledger.model.creature import Creature
from ledger.model.vocabulary import Word
from ledger.rulesets.levels.conditions import spend_struggle
from ledger.rulesets.levels.costs import move_action, standard_action
from ledger.rulesets.levels.pairs import level as grapple_level
from ledger.rulesets.levels.restraint import USUAL_COMPONENTS

_NAME = Word("name", "text", bare=True, required=True)
_TIMES = {"standard": (standard_action,), "move": (move_action,), "free": ()}


@action(
    "cast",
    'bo cast "Misty Step" level=2 components=v 13',
    rule="levels.cast",
    cost=None,
    reactive=True,
    rolls=True,
    words=(
        _NAME,
        Word("level", "number"),
        Word("components", "letters", ("v", "s", "m")),
        Word("time", "choice", tuple(_TIMES)),
    ),
)
def cast(
    play: Play,
    actor: Creature,
    name: str,
    level: int = 0,
    components: str = USUAL_COMPONENTS,
    time: str = "standard",
) -> None:
    """Cast a spell. In a grapple it takes a concentration check."""
    turns.pay(play, actor, *_TIMES[time])
    if grapple_level(play, actor) == 3 and components not in ("", "v"):
        play.require(
            "v" in components and play.option("restrained_casting") == "has-verbal",
            f"{actor.name} is restrained, so can cast only by voice. If that is so, add components=v.",
        )
    spend_struggle(play, actor)
    roll = roll_of(play, actor, [skill(play, actor, ["concentration"], play.rule)])
    if not grapple_level(play, actor):
        skip_roll(play, roll)
        note_cast(play, actor)
        return
    parts = [Modifier(play.number("concentration_dc"), "DC", play.rule)]
    parts += [Modifier(level, "spell level", play.rule)] if level else []
    if contest(play, roll, [Pairing("", "dc", fixed(None, *parts))]).won:
        note_cast(play, actor)


@action(
    "item",
    'bo item "Potion of healing"',
    rule="levels.item",
    cost=(standard_action,),
    words=(_NAME, Word("hands", "number"), Word("stowed", "flag")),
)
def item(play: Play, actor: Creature, name: str, hands: int = 1, stowed: bool = False) -> None:
    """Use an item. In a grapple it must be within reach, and take one hand."""
    level = grapple_level(play, actor)
    play.require(level < 3, f"{actor.name} is restrained, and cannot use items.", "levels.restrained")
    if level:
        play.require(not stowed, f"{actor.name} cannot get at a stowed item in a grapple. Escape first.")
        play.require(hands < 2 or actor.has("extra-arms"), f"{actor.name} has one hand to spare in a grapple.")
    spend_struggle(play, actor)


VERBS = (cast, item)
