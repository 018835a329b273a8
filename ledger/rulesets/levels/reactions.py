"""Answers to a failed maneuver: the attack of opportunity and the counter."""

from typing import Any

from ledger.base.refusal import Refusal
from ledger.engine.actions import taken_offer
from ledger.engine.attacks import ATTACK_WORDS, choose_weapon, strike
from ledger.engine.play import Play
from ledger.engine.ruleset import action
from ledger.engine.turns import pay_reaction
from ledger.engine.walking import FEET
from ledger.model.creature import Creature, Value
from ledger.model.vocabulary import Word
from ledger.rulesets.levels.checks import OPPOSED

_COUNTER_WORDS = (
    Word("text", "text", bare=True),
    FEET,
    Word("along", "flag"),
    Word("opposite", "flag"),
    Word("keep", "flag"),
)


@action(
    "aoo",
    "aoo with=dagger 14",
    rule="levels.provoke",
    cost=None,
    target="implied",
    offered=True,
    words=ATTACK_WORDS,
    rolls=True,
    vs_flags=("undefended",),
)
def aoo(play: Play, actor: Creature, target: Creature, with_: str | None = None, **words: Any) -> None:
    """Take the attack of opportunity that a failed maneuver offered."""
    require_standing(play, actor)
    pay_reaction(play, actor)
    strike(play, actor, target, choose_weapon(play, actor, with_), **words)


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
