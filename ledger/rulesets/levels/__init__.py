"""Combat Maneuvers: a grapple is a pair of grips that rise and fall through three levels."""

from collections.abc import Sequence

from ledger.engine.play import ActionRule, ContestResult, Play, Terms
from ledger.engine.rules import EDITION_OPTION
from ledger.engine.ruleset import Ruleset
from ledger.engine.verbs.attacks import attack
from ledger.engine.verbs.checks import check
from ledger.engine.verbs.powers import act
from ledger.engine.verbs.saves import save
from ledger.engine.verbs.walking import require_movement, stand, walk
from ledger.model.contest import Stake
from ledger.model.creature import Creature
from ledger.model.declaration import Side
from ledger.model.state import State
from ledger.rulesets.levels import (
    checks,
    conditions,
    costs,
    grappling,
    maneuvers,
    pairs,
    reactions,
    restraint,
    spells,
)
from ledger.rulesets.levels.rules import OPTIONS, RULES
from ledger.rulesets.levels.story import STORY


class Levels(Ruleset):
    name = "levels"
    title = "Combat Maneuvers"
    revision = 3
    rules = RULES
    options = (*OPTIONS, EDITION_OPTION)
    story = STORY
    conditions = pairs.CONDITIONS
    holds = pairs.HOLDS
    marks = ((restraint.OPENING, "an opening to escape"),)
    action_totals = ("standard", "attacks", "attack in a grapple")
    wrestle = ("follow", "counter", "aoo", "escape", "raise", "grapple", "attack")
    size_limit = None
    paired = True

    def verbs(self) -> Sequence[ActionRule]:
        return (
            *maneuvers.VERBS,
            *grappling.VERBS,
            *reactions.VERBS,
            *spells.VERBS,
            *(each._replace(verb=each.verb._replace(vs_flags=spells.VS_FLAGS)) for each in (act, attack)),
            save._replace(verb=save.verb._replace(own_flags=("undefended", "resists"))),
            check,
            walk,
            stand,
        )

    def pay_action(self, play: Play, actor: Creature) -> None:
        costs.standard_action(play, actor)

    def pay_attack(self, play: Play, actor: Creature) -> None:
        costs.an_attack(play, actor)

    def pay_walk(self, play: Play, actor: Creature, ft: int) -> None:
        require_movement(play, actor, ft, actor.pace)
        costs.move_action(play, actor)

    def pay_stand(self, play: Play, actor: Creature) -> None:
        costs.move_action(play, actor)

    def impose(self, play: Play, by: Creature, on: Creature, hold: str | None, dc: int | None) -> None:
        pairs.impose(play, by, on, pairs.level_of(hold), dc)

    def grab(self, play: Play, by: Creature, on: Creature, hold: str | None, dc: int | None) -> bool:
        return pairs.grab(play, by, on, pairs.level_of(hold), dc)

    def hold_for(self, condition: str) -> str | None:
        return "dominated" if condition in ("restrained", "dominated") else None

    def sever(self, play: Play, by: Creature, on: Creature) -> None:
        play.separate(by, on, "core.limb")

    def push(self, play: Play, actor: Creature, target: Creature, ft: int) -> None:
        maneuvers.displace(play, target, ft)

    def maneuver(self, play: Play, actor: Creature, target: Creature, stakes: Sequence[Stake] = ()) -> ContestResult:
        pairs.require_level(play, actor, 1)
        return checks.check(play, actor, [target], None, stakes=stakes)

    def fall(self, play: Play, creature: Creature) -> None:
        play.require(False, "The levels rules have nothing on falling.", hint="Use damage, and set it prone.")

    def require_able_to_attack(self, play: Play, actor: Creature) -> None:
        conditions.require_able_to_attack(play, actor)

    def attack_terms(self, play: Play, actor: Creature, target: Creature) -> Terms:
        return conditions.attack_terms(play, actor, target)

    def weapon_limit(self, play: Play, actor: Creature) -> tuple[tuple[str, ...], str, str] | None:
        return conditions.weapon_limit(play, actor)

    def fails_outright(self, play: Play, creature: Creature, ability: str, side: Side) -> tuple[str, str] | None:
        return conditions.fails_outright(play, creature, ability, side)

    def checks_to_cast(self, state: State, caster: str) -> bool:
        return bool(state.level(caster))

    def reacting(self, play: Play, actor: Creature, verb: str) -> None:
        if verb not in ("cast", "act"):
            reactions.require_standing(play, actor)

    def acted(self, play: Play, actor: Creature, aside: bool) -> None:
        restraint.acted(play, actor)

    def turn_started(self, play: Play, creature: Creature) -> None:
        restraint.turn_started(play, creature)
        conditions.end_struggle(play, creature)

    def turn_ended(self, play: Play, creature: Creature) -> None:
        restraint.turn_ended(play, creature)
        conditions.end_struggle(play, creature)

    def let_go(self, play: Play) -> None:
        pairs.let_go_when_down(play, play.settled)
        play.settled = play.state.copy()  # That moment has passed, so a grip that is taken later in the step lasts.

    def settle(self, play: Play, before: State) -> None:
        pairs.let_go_when_down(play, before)
        restraint.close_needless_openings(play)

    def violations(self, state: State) -> list[str]:
        return pairs.violations(state)


RULESET = Levels()
