"""What a grapple, a pin and a choke do to those in them."""

from ledger.engine.play import Play
from ledger.engine.ruleset import Terms
from ledger.model.contest import Edge, Modifier
from ledger.model.creature import Creature
from ledger.model.state import Grip

_CONFERS = {"choke": ("choking",), "pin": ("pinned", "restrained")}


def grip_with(by: Creature, on: Creature, holds: set[str], dc: int | None) -> Grip:
    conditions = ("grappled", *(name for hold in sorted(holds) for name in _CONFERS[hold]))
    return Grip(by.id, on.id, 1, tuple(sorted(holds)), conditions, dc)


def take_hold(play: Play, by: Creature, on: Creature, hold: str | None = None, dc: int | None = None) -> None:
    """Form a grip, or add a hold to the one it has."""
    old = play.grip(by, on)
    holds = set(old.holds if old else ())
    if hold:
        holds = {hold} if holds - {hold} and play.option("holds_stack") == "no" else holds | {hold}
    play.set_grip(grip_with(by, on, holds, old.dc if old and dc is None else dc))


def attack_terms(play: Play, actor: Creature, target: Creature) -> Terms:
    play.require(
        not play.has(actor, "pinned"),
        f"{actor.name} is pinned, and cannot attack. Escape first.",
        "holds.pinned",
    )
    terms: Terms = []
    if play.has(actor, "grappled"):
        terms.append(Modifier(-play.number("attack_penalty"), "grappled", "holds.grappled"))
    if play.has(target, "pinned"):
        terms.append(Edge(True, "pinned target", "holds.pinned"))
    return terms


def weapon_limit(play: Play, actor: Creature) -> tuple[tuple[str, ...], str, str] | None:
    if play.state.grips_by(actor.id):
        return ("unarmed", "natural", "dagger"), "is holding someone", "holds.weapons"
    return None


def pinned(play: Play, creature: Creature) -> Terms:
    """The disadvantage that a pin gives to escapes and Dex saves."""
    return [Edge(False, "pinned", "holds.pinned")] if play.has(creature, "pinned") else []


def choke(play: Play, creature: Creature, moment: str) -> None:
    """Take the turn's HP from a choking creature, once however many choke it."""
    chokes = [grip for grip in play.state.grips_on(creature.id) if "choke" in grip.holds]
    if chokes and creature.hp != 0 and play.option("choke_timing") == moment:
        play.applied("holds.choke")
        play.hurt(creature, play.roll(play.option("choke_damage"), "choke", creature), "choke", chokes[0].by)
