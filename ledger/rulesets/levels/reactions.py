"""Answers to a failed maneuver: the attack of opportunity and the counter."""

from ledger.base.refusal import Refusal
from ledger.engine.actions import taken_offer
from ledger.engine.costs import pay_reaction
from ledger.engine.declaring import Grammar, action
from ledger.engine.play import Play
from ledger.engine.verbs.attacks import ATTACK, chosen_weapon, strike
from ledger.engine.verbs.walking import FEET
from ledger.model.creature import Creature
from ledger.model.stats import Value
from ledger.model.words import Word
from ledger.rulesets.levels.checks import OPPOSED
from ledger.rulesets.levels.spells import VS_FLAGS

_COUNTER_WORDS = (
    Word("text", "text", bare=True),
    FEET,
    Word("along", "flag"),
    Word("opposite", "flag"),
    Word("keep", "flag"),
)


_AOO: Grammar = ATTACK | {
    "rule": "levels.provoke",
    "target": "implied",
    "offered": True,
    "vs_flags": VS_FLAGS,
    "title": "Opportunity attack",
    "deed": "make an opportunity attack on {target}",
    "offer": "attack {target}",
}


@action("aoo", "aoo with=dagger 14", cost=None, activity=chosen_weapon, **_AOO)
def aoo(play: Play, actor: Creature, target: Creature, **_: Value) -> None:
    """Take the attack of opportunity that a failed maneuver offered."""
    require_standing(play, actor)
    pay_reaction(play, actor)
    strike(play, actor, target)


@action(
    "counter",
    "counter 12 vs 10",
    rule="levels.counter",
    cost=None,
    target="implied",
    offered=True,
    words=_COUNTER_WORDS,
    **OPPOSED,
)
def counter(play: Play, actor: Creature, target: Creature, **words: Value) -> None:
    """Answer a catastrophic failure with the same maneuver."""
    maneuver = play.ruleset.actions[taken_offer(play).maneuver or ""]
    for word in words:
        if not maneuver.verb.word(word):
            raise Refusal(f"This counter is a {maneuver.verb.name}, which takes no {word}.", play.rule)
    pay_reaction(play, actor)
    play.rule = play.applied(maneuver.verb.rule)
    maneuver.run(play, actor, target, **words)


def require_standing(play: Play, actor: Creature) -> None:
    play.require(not actor.prone, f"{actor.name} is prone, so makes no attacks of opportunity.", "levels.ground")


VERBS = (aoo, counter)
