"""The 2014 rules: grapples, shoves and escapes are opposed checks."""

from collections.abc import Sequence

from ledger.engine.contests import unresisting
from ledger.engine.kit.one_way import prone
from ledger.engine.kit.unarmed import UnarmedRuleset
from ledger.engine.play import Play
from ledger.engine.terms import roll_of, skill
from ledger.model.contest import Pairing, Roll
from ledger.model.creature import Creature
from ledger.model.stats import SKILLS
from ledger.rulesets.srd51.rules import CREDIT, OPTIONS, RULES

CONTEST = "srd51.contest"


class Srd51(UnarmedRuleset):
    name = "srd51"
    title = "5e SRD 5.1 (2014)"
    revision = 3
    rules = RULES
    options = OPTIONS
    conditions = (prone("srd51.prone"),)
    credit = CREDIT

    def attempt(self, play: Play, actor: Creature, target: Creature) -> tuple[Roll, Pairing]:
        roll = roll_of(play, actor, skill(play, actor, ["athletics"], CONTEST))
        resisted = _opposing(play, target, SKILLS)
        return roll, unresisting(play, target) or resisted

    def holding(self, play: Play, grappler: Creature) -> Pairing:
        return _opposing(play, grappler, ["athletics"])


def _opposing(play: Play, opponent: Creature, skills: Sequence[str]) -> Pairing:
    roll = roll_of(play, opponent, skill(play, opponent, skills, CONTEST))
    return Pairing(opponent.id, "roll", roll, needs=int(play.option("tie") == "defender"), rule=CONTEST)


RULESET = Srd51()
