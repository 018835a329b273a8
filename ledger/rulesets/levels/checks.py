"""The opposed check behind every combat maneuver, and what failing it provokes."""

from collections.abc import Sequence
from typing import TypedDict

from ledger.engine.contests import contest, grip_dc, opposed_by, unresisting
from ledger.engine.play import ContestResult, Play, Terms
from ledger.engine.terms import roll_of, skill
from ledger.model.contest import Edge, Pairing, Stake
from ledger.model.creature import Creature
from ledger.model.stats import SKILLS
from ledger.rulesets.levels import restraint
from ledger.rulesets.levels.pairs import grip_level, level

RULE = "levels.check"


class _Opposed(TypedDict):
    opposed: bool
    vs_flags: tuple[str, ...]


# The grammar that every maneuver shares.
OPPOSED: _Opposed = {"opposed": True, "vs_flags": ("willing", "undefended")}


def check(
    play: Play,
    actor: Creature,
    opponents: Sequence[Creature],
    counter: str | None,
    *,
    grappling: bool = True,
    escaping: bool = False,
    unopposed: str | None = None,
    stakes: Sequence[Stake] = (),
) -> ContestResult:
    """Roll a maneuver, and offer reactions to those who win. `counter` is the verb they may counter with.

    Only an escape can succeed against some. `unopposed` is the rule, if any, that spares the roll.
    """
    opposed_by(play, opponents)
    either = escaping and level(play, actor) < 3 and play.option("escape_skill") == "either"
    basis = skill(play, actor, SKILLS if either else SKILLS[:1], RULE)
    terms: Terms = []
    if (level(play, actor) > 1 or actor.prone) and play.option("attack_modes_on_checks") == "yes":
        terms.append(Edge(False, "prone" if actor.prone else "dominated", RULE))
    pairings = [_pairing(play, actor, each, grappling, escaping, unopposed) for each in opponents]
    catastrophe = Stake("catastrophe", False, play.number("catastrophe_margin"))
    if grappling:
        play.applied("levels.grapple-check")
    if len(opponents) > 1:
        play.applied("levels.several")
    stakes = [*stakes, catastrophe] if counter else stakes
    result = contest(play, roll_of(play, actor, basis, terms), pairings, not escaping, stakes)
    for winner in (each for each in opponents if not result.beat(each)):
        if not play.grip(actor, winner) or play.option("failures_provoke") == "always":
            play.offer(winner, "aoo", actor, "levels.provoke")
        if counter and result.met(catastrophe, winner):
            play.offer(winner, "counter", actor, "levels.counter", counter)
    return result


def _pairing(
    play: Play, actor: Creature, opponent: Creature, grappling: bool, escaping: bool, unopposed: str | None
) -> Pairing:
    restrained = level(play, opponent) == 3
    chosen = skill(play, opponent, SKILLS[:1] if restrained else SKILLS, "levels.restrained" if restrained else RULE)
    undefended = restraint.undefended(play, opponent, play.side(opponent))
    larger = actor.sizes_above(opponent) if grappling else 0
    own: list[Edge] = [Edge(larger > 0, "larger" if larger > 0 else "smaller", "levels.size")] if larger else []
    if level(play, opponent) > 1 and play.option("attack_modes_on_checks") == "yes":
        own.append(Edge(True, "dominated-opponent", RULE))
    if escaping and opponent.has("extra-limbs") and grip_level(play, opponent, actor) > 1:
        own.append(Edge(False, "extra-limbs", "levels.limbs"))
    if unopposed:
        return Pairing(opponent.id, "won", None, tuple(own), label="already-restrained", rule=unopposed)
    if undefended:
        return Pairing(opponent.id, "won", None, tuple(own), label="undefended", rule="levels.undefended")
    if pairing := unresisting(play, opponent):
        return Pairing(opponent.id, "won", None, tuple(own), label=pairing.label, rule=pairing.rule)
    restraint.defends(play, opponent, actor)
    if escaping and (pairing := grip_dc(play, opponent, actor)):
        return Pairing(opponent.id, "dc", pairing.against, tuple(own))
    theirs: Terms = []
    if larger and play.option("size_applies_to") == "both":
        theirs.append(Edge(larger < 0, "larger" if larger < 0 else "smaller", "levels.size"))
    needs = int(play.option("tie") == "defender")
    return Pairing(opponent.id, "roll", roll_of(play, opponent, chosen, theirs), tuple(own), needs, rule=RULE)
