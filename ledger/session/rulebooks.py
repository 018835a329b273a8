"""The ruleset that an encounter is played under, and its language. Every front gets them here."""

import json
from functools import lru_cache

from ledger import rulesets
from ledger.base.refusal import LedgerFault, Refusal
from ledger.dice.address import ALGORITHM
from ledger.engine.play import Game
from ledger.engine.ruleset import Ruleset
from ledger.history.fight import Fight
from ledger.language.lexicon import Lexicon
from ledger.model.house import HouseText
from ledger.model.operations import Setup
from ledger.model.vocabulary import NO_VOCABULARY, Vocabulary


def vocabularies() -> list[Vocabulary]:
    return [rulesets.get(name).vocabulary for name in rulesets.names()]


def ruleset_of(setup: Setup) -> Ruleset:
    return ruleset_for(setup.rules, setup.house_rules)


def ruleset_for(rules: str, house: HouseText | None) -> Ruleset:
    """With the house's own maneuvers and powers, if it has any."""
    return _extended(rules, json.dumps([house.maneuvers, house.powers, house.tables])) if house else rulesets.get(rules)


def vocabulary_of(setup: Setup) -> Vocabulary:
    """The words in which a fight is told. One under rules that this release lacks can still be read."""
    try:
        return ruleset_of(setup).vocabulary
    except Refusal:
        return NO_VOCABULARY


def lexicon_for(setup: Setup) -> Lexicon:
    return _lexicon(ruleset_of(setup))


def lexicon_of(rules: str) -> Lexicon:
    """That of a ruleset as it comes, with nothing of a house's."""
    return _lexicon(rulesets.get(rules))


def game_of(fight: Fight) -> Game:
    return game_under(fight.setup, fight.name)


def game_under(setup: Setup, name: str | None = None) -> Game:
    """Today's code for a fight's rules. Reading a fight never needs it."""
    if setup.rules not in rulesets.names() or setup.algorithm != ALGORITHM:
        raise LedgerFault(
            f"{name or setup.name} uses rules or dice that this release lacks ({setup.rules}, {setup.algorithm}). "
            "It can be read, but to play on, upgrade Grapple Ledger."
        )
    return Game(ruleset_of(setup), setup.seed)


@lru_cache(maxsize=64)
def _extended(rules: str, house: str) -> Ruleset:
    from ledger.house.maneuvers import extended

    return extended(rulesets.get(rules), lexicon_of(rules), HouseText(*json.loads(house)))


@lru_cache(maxsize=64)
def _lexicon(ruleset: Ruleset) -> Lexicon:
    return Lexicon(ruleset.vocabulary, vocabularies)
