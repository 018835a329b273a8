"""The 2024 rules: the target of a grapple or a shove saves against a DC, and escapes against the same."""

from collections.abc import Sequence

from ledger.engine.kit.one_way import prone
from ledger.engine.kit.unarmed import UnarmedRuleset
from ledger.engine.play import Play, Terms
from ledger.engine.saving import against_dc
from ledger.engine.terms import fixed, skill
from ledger.library.editions import EDITION_2024
from ledger.model.contest import Bonus, Edge, Pairing, Roll
from ledger.model.creature import Creature
from ledger.rulesets.srd52.rules import CREDIT, OPTIONS, RULES

DC = "srd52.dc"


class Srd52(UnarmedRuleset):
    name = "srd52"
    title = "5e SRD 5.2 (2024)"
    revision = 3
    rules = RULES
    options = OPTIONS
    conditions = (prone("srd52.prone"),)
    credit = CREDIT
    edition = EDITION_2024
    maneuvers_react = True

    def attempt(self, play: Play, actor: Creature, target: Creature) -> tuple[Roll, Pairing]:
        save, own = against_dc(play, target, skill(play, target, ["str", "dex"], DC, saving=True), 0, play.side(target))
        if "willing" in play.side(target).flags:
            return _dc(play, actor), Pairing(target.id, "won", label="willing", rule="core.contest")
        if not own.live:
            return _dc(play, actor), Pairing(target.id, "won", label=own.label, rule=own.rule)
        return _dc(play, actor), Pairing(target.id, "roll", save, needs=1, rule=DC)

    def holding(self, play: Play, grappler: Creature) -> Pairing:
        return Pairing(grappler.id, "dc", _dc(play, grappler), rule=DC)

    def attack_terms(self, play: Play, actor: Creature, target: Creature) -> Terms:
        by_another = play.state.grips and play.state.grips_on(actor.id) and not play.grip(target, actor)
        return [Edge(False, "grappled-by-another", "srd52.grappled")] if by_another else []

    def drag_cost(self, actor: Creature, held: Sequence[Creature]) -> int:
        return 1 if all(each.current_size == "tiny" for each in held) else super().drag_cost(actor, held)


def _dc(play: Play, creature: Creature) -> Roll:
    if creature.grapple_dc is not None:
        return fixed(creature, Bonus(creature.grapple_dc, "DC", DC))
    abilities = ["str", "dex"] if "martial-arts" in creature.changes("style") else ["str"]
    base = Bonus(play.number("dc_base"), "DC", DC)
    return fixed(creature, base, skill(play, creature, abilities, DC).modifier, Bonus(creature.pb, "proficiency", DC))


RULESET = Srd52()
