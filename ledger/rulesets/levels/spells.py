"""Casting and using items, in a grapple or out of one."""

import attrs

from ledger.engine import costs, performing
from ledger.engine.activities import named_power
from ledger.engine.contests import rolled, skip_roll
from ledger.engine.declaring import action
from ledger.engine.play import Play
from ledger.engine.rollers import CASTING
from ledger.engine.terms import fixed, roll_of, skill
from ledger.engine.verbs.attacks import note_cast
from ledger.engine.verbs.powers import CAST, ITEM, NAME, use
from ledger.model.contest import Bonus, Contest, Pairing, Role
from ledger.model.creature import Creature
from ledger.model.declaration import Side
from ledger.model.ids import NOBODY
from ledger.model.words import CASTING as CASTING_WORDS
from ledger.model.words import Word
from ledger.rulesets.levels.conditions import spend_struggle
from ledger.rulesets.levels.costs import move_action, standard_action
from ledger.rulesets.levels.pairs import level as grapple_level
from ledger.rulesets.levels.restraint import USUAL_COMPONENTS

VS_FLAGS = (*performing.VS_FLAGS, "undefended")
_TIMES = {"standard": (standard_action,), "move": (move_action,), "free": ()}
_CASTING = (
    *CASTING_WORDS.values(),
    Word("time", "choice", tuple(_TIMES)),
)


@action(
    "cast",
    'bo cast "Misty Step" level=2 components=v 13',
    cost=None,
    reactive=True,
    activity=named_power,
    **CAST | {"rule": "levels.cast", "words": (NAME, *_CASTING), "vs_flags": VS_FLAGS},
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
    costs.pay(play, actor, *_TIMES[time])
    if grapple_level(play, actor) == 3 and components not in ("", "v"):
        play.require(
            "v" in components and play.option("restrained_casting") == "has-verbal",
            f"{actor.name} is restrained, so can cast only by voice.",
            hint="If that is so, add components=v.",
        )
    spend_struggle(play, actor)
    spell = None if play.activity.words.get("with") else performing.of_power(play, actor, may_roll=True)
    if play.going_on or _concentrates(play, actor, level, (spell.activity if spell else play.activity).has_own_roll):
        note_cast(play, actor)
        use(play, actor, spell, ruled=not grapple_level(play, actor))


def _concentrates(play: Play, actor: Creature, level: int, attacks: bool) -> bool:
    """Make the check, if it is in a grapple. With a roll of its own to follow, the line's words are for that."""
    own = play.declaration.own
    words = Side() if attacks else own
    roll = roll_of(play, actor, skill(play, actor, ["concentration"], play.rule, side=words), side=words)
    roll = attrs.evolve(roll, purpose=CASTING) if attacks else roll
    if not grapple_level(play, actor):
        if not attacks or (own.typed and own.typed.later):
            skip_roll(play, roll)
        return True
    parts = [Bonus(play.number("concentration_dc"), "DC", play.rule)]
    parts += [Bonus(level, "spell-level", play.rule)] if level else []
    pairing, ruling = Pairing(NOBODY, "dc", fixed(None, *parts)), None if attacks else play.declaration.outcome
    role: Role = "casting" if attacks or play.activity.save else "action"
    result = rolled(play, Contest(roll, (pairing,), ruling=ruling, role=role), own)
    play.outcome, play.margin = result.outcome, result.rolled_margin
    return result.won


@action(
    "item",
    'bo item "Potion of healing"',
    cost=(standard_action,),
    activity=named_power,
    **ITEM
    | {"rule": "levels.item", "words": (NAME, Word("hands", "number"), Word("stowed", "flag")), "vs_flags": VS_FLAGS},
)
def item(play: Play, actor: Creature, name: str, hands: int = 1, stowed: bool = False) -> None:
    """Use an item. In a grapple it must be within reach, and take one hand."""
    level = grapple_level(play, actor)
    play.require(level < 3, f"{actor.name} is restrained, and cannot use items.", "levels.restrained")
    if level:
        play.require(not stowed, f"{actor.name} cannot get at a stowed item in a grapple. Escape first.")
        play.require(hands < 2 or actor.has("extra-arms"), f"{actor.name} has one hand to spare in a grapple.")
    spend_struggle(play, actor)
    use(play, actor)


VERBS = (cast, item)
