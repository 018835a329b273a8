"""The two contests: taking or advancing a grip, and escaping one."""

from collections.abc import Sequence

from ledger.base.refusal import Refusal
from ledger.engine.contests import contest, grip_dc, opposed_by, unresisting
from ledger.engine.play import ContestResult, Play
from ledger.engine.terms import fixed, is_held, roll_of, skill
from ledger.model.contest import Bonus, Edge, Pairing, Stake
from ledger.model.creature import Creature
from ledger.rulesets.holds.situations import underwater

RULE = "holds.contest"


def overpower(play: Play, actor: Creature, target: Creature) -> bool:
    """The contest for a grapple or a hold."""
    if target.sizes_above(actor) >= 2:
        _require_unpinned(play, actor)
        raise Refusal(
            f"{target.name} is {target.current_size}, too large for {actor.name} ({actor.current_size}). "
            "One size up is the limit.",
            "holds.too-large",
        )
    return wrestle(play, actor, target).won


def _require_unpinned(play: Play, actor: Creature) -> None:
    if is_held(play, actor.id) and play.has(actor, "pinned"):
        raise Refusal(f"{actor.name} is pinned, and must escape first.", "holds.pinned")


def wrestle(play: Play, actor: Creature, target: Creature, stakes: Sequence[Stake] = ()) -> ContestResult:
    _require_unpinned(play, actor)
    opposed_by(play, [target])
    basis, terms, larger = skill(play, actor, ["str"], RULE), underwater(actor), target.sizes_above(actor)
    if larger >= 1:
        terms.append(Edge(False, "larger-target", "holds.larger"))
    pairing = _resisting(play, target, ["str", "dex"], int(play.option("tie") == "defender"))
    if larger <= -2:
        pairing = Pairing(target.id, "won", label="too-small-to-resist", rule="holds.too-small")
    return contest(play, roll_of(play, actor, basis, terms), [unresisting(play, target) or pairing], stakes=stakes)


def break_free(play: Play, actor: Creature, grapplers: Sequence[Creature]) -> ContestResult:
    """The contest for an escape, against every grappler at once."""
    opposed_by(play, grapplers)
    basis, terms = skill(play, actor, ["str", "dex"], play.rule), underwater(actor)
    if play.has(actor, "pinned"):
        terms.append(Edge(False, "pinned", "holds.pinned"))
    if len(grapplers) > 1 and (play.has(actor, "pinned") or play.option("gang_needs_pin") == "no"):
        penalty = play.number("gang_penalty") * (len(grapplers) - 1)
        terms.append(Bonus(-penalty, f"held-by:{len(grapplers)}", "holds.gang"))
    pairings = []
    for grappler in grapplers:
        pairing = _resisting(play, grappler, ["str"], int(play.option("escape_tie") == "grappler"))
        if grappler.sizes_above(actor) >= 2:
            pairing = Pairing(grappler.id, "natural", label="two-sizes-larger", rule="holds.too-small")
        pairings.append(unresisting(play, grappler) or grip_dc(play, grappler, actor) or pairing)
    all_needed = len(grapplers) > 1 and play.option("group_escape") == "all"
    return contest(play, roll_of(play, actor, basis, terms), pairings, all_needed)


def _resisting(play: Play, opponent: Creature, abilities: Sequence[str], needs: int) -> Pairing:
    roll = roll_of(play, opponent, skill(play, opponent, abilities, RULE), underwater(opponent))
    if play.option("opposition") == "rolled":
        return Pairing(opponent.id, "roll", roll, needs=needs, rule=RULE)
    parts = [Bonus(10, "passive", RULE), *roll.modifiers]
    if (mode := roll.mode) != "normal":
        parts.append(Bonus(5 if mode == "advantage" else -5, mode, roll.edges[0].rule or RULE))
    return Pairing(opponent.id, "dc", fixed(opponent, *parts), needs=needs, rule=RULE)
