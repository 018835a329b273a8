"""Grapple Rules: a grip runs one way, and is advanced by pins, chokes and throws."""

from collections.abc import Sequence

from ledger.engine import costs
from ledger.engine.kit.one_way import OneWayRuleset
from ledger.engine.play import ActionRule, ContestResult, Play
from ledger.engine.rules import EDITION_OPTION
from ledger.model.contest import Stake
from ledger.model.creature import Creature
from ledger.model.state import State
from ledger.rulesets.holds import contests, grappling, situations
from ledger.rulesets.holds.conditions import CONDITIONS, HOLDS, take_hold
from ledger.rulesets.holds.rules import OPTIONS, RULES
from ledger.rulesets.holds.story import STORY


class Holds(OneWayRuleset):
    name = "holds"
    title = "Grapple Rules"
    revision = 3
    rules = RULES
    options = (*OPTIONS, EDITION_OPTION)
    story = STORY
    conditions = CONDITIONS
    holds = HOLDS
    wrestle = ("escape", "choke", "pin", "grapple", "attack")
    unseating = "mounted"

    def verbs(self) -> Sequence[ActionRule]:
        return (*grappling.VERBS, *self.common_verbs())

    def impose(self, play: Play, by: Creature, on: Creature, hold: str | None, dc: int | None) -> None:
        if hold == "choke":
            grappling.require_breath(play, on)
        take_hold(play, by, on, hold, dc)

    def maneuver(self, play: Play, actor: Creature, target: Creature, stakes: Sequence[Stake] = ()) -> ContestResult:
        return contests.wrestle(play, actor, target, stakes)

    def has_free_hand(self, play: Play, creature: Creature) -> bool:
        return grappling.has_free_hand(play, creature)

    def require_able_to_attack(self, play: Play, actor: Creature) -> None:
        if play.state.grips and play.has(actor, "pinned"):
            play.require(False, f"{actor.name} is pinned, and cannot attack. Escape first.", "holds.pinned")

    def weapon_limit(self, play: Play, actor: Creature) -> tuple[tuple[str, ...], str, str] | None:
        if play.state.grips_by(actor.id):
            return ("unarmed", "natural", "dagger"), "is holding someone", "holds.weapons"
        return None

    def walked(self, play: Play, actor: Creature) -> None:
        super().walked(play, actor)
        situations.carry_riders(play, actor)

    def acted(self, play: Play, actor: Creature, aside: bool) -> None:
        on_turn = costs.counting(play) and play.state.turn == actor.id
        if on_turn and not aside and not play.state.used(actor.id, grappling.ACTED):
            play.spend(actor, grappling.ACTED)

    def fallers(self, play: Play, before: State) -> set[str]:
        return situations.fallers(play, before)


RULESET = Holds()
